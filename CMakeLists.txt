cmake_minimum_required(VERSION 3.22)
project(abicheck VERSION 0.3.0 LANGUAGES C
    DESCRIPTION "Check that a library keeps its ABI, and that its headers and binaries agree")

option(ABICHECK_WERROR "Make compiler warnings errors" OFF)
option(ABICHECK_STATIC "Link the tool with no shared library, not even libc" OFF)
option(ABICHECK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ABICHECK_FUZZ "Build the libFuzzer targets (needs clang; implies ABICHECK_SANITIZE)" OFF)
option(ABICHECK_COVERAGE "Build with gcov instrumentation" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
    endif()
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON)

include(scripts/cmake/Dependencies.cmake)
include(scripts/cmake/Flags.cmake)

# The first built-in manifest is the default.
file(GLOB manifests CONFIGURE_DEPENDS abi/*.yaml)
list(PREPEND manifests "${PROJECT_SOURCE_DIR}/abi/miopen.yaml")
list(REMOVE_DUPLICATES manifests)
set(embedded "${PROJECT_BINARY_DIR}/builtin_manifests.c")
add_custom_command(OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${embedded}" "-DMANIFESTS=${manifests}"
        -P "${PROJECT_SOURCE_DIR}/scripts/cmake/EmbedManifests.cmake"
    DEPENDS ${manifests} scripts/cmake/EmbedManifests.cmake
    COMMENT "Embedding the built-in manifests"
    VERBATIM)
set_source_files_properties("${embedded}" PROPERTIES
    INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/src")

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(REMOVE_ITEM core_sources "${PROJECT_SOURCE_DIR}/src/cli/main.c")
if(WIN32)
    list(FILTER core_sources EXCLUDE REGEX "/src/os/posix/[^/]*$")
else()
    list(FILTER core_sources EXCLUDE REGEX "/src/os/win32/[^/]*$")
endif()
add_library(abicheck_core STATIC ${core_sources} "${embedded}")
target_include_directories(abicheck_core PUBLIC include)
target_link_libraries(abicheck_core PUBLIC abicheck_flags abicheck_dependencies)
if(ABICHECK_FUZZ)
    target_compile_options(abicheck_core PRIVATE -fsanitize=fuzzer-no-link)
endif()

add_executable(abicheck src/cli/main.c)
add_executable(abicheck::abicheck ALIAS abicheck)
target_link_libraries(abicheck PRIVATE abicheck_core)
# Not for the tests: nothing refers to the sections in which Criterion lists them.
target_link_options(abicheck PRIVATE LINKER:--gc-sections)
if(ABICHECK_STATIC)
    target_link_options(abicheck PRIVATE -static)
endif()
if(WIN32)
    # The limits on nesting count on the stack that Linux gives.
    target_link_options(abicheck PRIVATE LINKER:--stack,8388608,--no-insert-timestamp)
endif()
# The front end's hot calls cross files. Only gcc, whose plain link step reads such objects too.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT ABICHECK_SANITIZE AND NOT ABICHECK_COVERAGE)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT has_lto LANGUAGES C)
    set_target_properties(abicheck_core abicheck PROPERTIES
        INTERPROCEDURAL_OPTIMIZATION ${has_lto} INTERPROCEDURAL_OPTIMIZATION_DEBUG OFF)
endif()
include(scripts/cmake/AbicheckTests.cmake)

# A project that fetches abicheck wants the tool, not our tests or our install rules.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    enable_testing()
    add_subdirectory(tests)
    include(scripts/cmake/Install.cmake)
endif()
