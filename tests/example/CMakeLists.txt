# A stand-in for MIOpen; see README.md. It builds inside abicheck's tree, or alone against an
# installed abicheck.
cmake_minimum_required(VERSION 3.22)
project(miopen_stand_in LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
    find_package(abicheck REQUIRED)
    enable_testing()
endif()

set(miopen "${PROJECT_SOURCE_DIR}/projects/miopen")
file(CONFIGURE OUTPUT include/miopen/export.h
    CONTENT "#define MIOPEN_EXPORT __attribute__((visibility(\"default\")))\n")

# As the real library's: every name is at one version.
file(CONFIGURE OUTPUT lib.def CONTENT [[
MIOPEN_HIP_1 {
    global: miopen*; extern "C++" { miopen::*; };
    local: extern "C++" { std::*; };
};
]])

function(add_stand_in_library target folder name)
    add_library(${target} SHARED ${ARGN})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} VERSION 1.0 SOVERSION 1
        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}"
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_compile_features(${target} PRIVATE cxx_std_17)
    target_compile_options(${target} PRIVATE -g)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/lib.def")
    target_compile_definitions(${target} PRIVATE MIOPEN_BETA_API)
    target_include_directories(${target} PRIVATE "${miopen}/include" "${miopen}/include_wrapper"
        "${miopen}/src/include" "${PROJECT_BINARY_DIR}/include")
endfunction()

function(add_private_library target folder)
    add_stand_in_library(${target} ${folder} MIOpen_private ${ARGN})
    target_compile_definitions(${target} PRIVATE MIOPEN_BUILDING_PRIVATE)
    target_compile_options(${target} PRIVATE
        -include "${miopen}/src/private/miopen_private_rename.h")
endfunction()

set(common "${miopen}/src/handle_api.cpp" "${miopen}/src/convolution_api.cpp")
add_stand_in_library(MIOpen_plain plain MIOpen ${common} "${miopen}/src/shape_api.cpp")
add_private_library(MIOpen_private wrapper ${common} "${miopen}/src/shape_api.cpp")
add_stand_in_library(MIOpen wrapper MIOpen "${miopen}/src/private/wrapper.cpp")
target_link_libraries(MIOpen PRIVATE MIOpen_private)

abicheck_add_test(TARGET MIOpen_plain NAME public_abi_check
    SOURCE_ROOT "${miopen}" CHECK_HEADERS
    ARGS --require-debug-info)

abicheck_add_test(TARGET MIOpen PRIVATE_TARGET MIOpen_private NAME wrapper_abi_check
    SOURCE_ROOT "${miopen}"
    LABELS quick standard comprehensive full TIMEOUT 300
    ARGS --require-debug-info)

add_test(NAME solver_id_check COMMAND abicheck::abicheck check-ids --source-root "${miopen}")

# The twin of wrapper_abi_check: the same wrapper, held against a private library that drifted.
add_private_library(MIOpen_private_drifted drifted ${common} drift/shape_api.cpp)
add_test(NAME wrapper_abi_check_can_fail
    COMMAND sh "${PROJECT_SOURCE_DIR}/drift/expect_finding" wrapper-types miopenGetShapeBytes
        $<TARGET_FILE:abicheck::abicheck> check-wrapper $<TARGET_FILE:MIOpen>
        --private-lib $<TARGET_FILE:MIOpen_private_drifted> --source-root "${miopen}")
