find_path(CRITERION_INCLUDE_DIR criterion/criterion.h)
find_library(CRITERION_LIBRARY criterion)
if(CRITERION_INCLUDE_DIR AND CRITERION_LIBRARY)
    file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.c support/*.c)
    add_executable(abicheck_tests ${test_sources})
    target_include_directories(abicheck_tests PRIVATE . "${PROJECT_SOURCE_DIR}/src")
    target_include_directories(abicheck_tests SYSTEM PRIVATE "${CRITERION_INCLUDE_DIR}")
    target_compile_definitions(abicheck_tests PRIVATE
        ABICHECK_BINARY="$<TARGET_FILE:abicheck>" ABICHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(abicheck_tests PRIVATE abicheck_core "${CRITERION_LIBRARY}")
    add_dependencies(abicheck_tests abicheck)
    add_test(NAME abicheck_tests COMMAND abicheck_tests)
    # Criterion exits 0 when it finds no test.
    set_tests_properties(abicheck_tests PROPERTIES
        TIMEOUT 1200 FAIL_REGULAR_EXPRESSION "Synthesis: Tested: 0 ")
else()
    message(STATUS "Criterion not found: abicheck_tests will not be built")
endif()

file(GLOB_RECURSE case_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cases)
# Those need wine or other build systems, which the `run` beside them installs.
list(FILTER case_files EXCLUDE REGEX "^(recipes|release)/")
foreach(cases IN LISTS case_files)
    add_test(NAME "${cases}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/support/run-cases"
        $<TARGET_FILE:abicheck> "${CMAKE_CURRENT_SOURCE_DIR}/${cases}")
    set_tests_properties("${cases}" PROPERTIES ENVIRONMENT "SANITIZED=${ABICHECK_SANITIZE}")
endforeach()

if(ABICHECK_FUZZ)
    file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
    add_custom_target(fuzzers)
    foreach(source IN LISTS fuzz_sources)
        get_filename_component(stem "${source}" NAME_WLE)
        add_executable(fuzz_${stem} "${source}")
        target_include_directories(fuzz_${stem} PRIVATE . "${PROJECT_SOURCE_DIR}/src")
        target_compile_options(fuzz_${stem} PRIVATE -fsanitize=fuzzer)
        target_link_options(fuzz_${stem} PRIVATE -fsanitize=fuzzer)
        target_link_libraries(fuzz_${stem} PRIVATE abicheck_core)
        set_target_properties(fuzz_${stem} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
        add_dependencies(fuzzers fuzz_${stem})
    endforeach()
endif()

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    add_subdirectory(example "${PROJECT_BINARY_DIR}/example")
else()
    message(STATUS "No C++ compiler found: the example will not be built")
    # Look again next time; one may have been installed by then.
    unset(CMAKE_CXX_COMPILER CACHE)
endif()
