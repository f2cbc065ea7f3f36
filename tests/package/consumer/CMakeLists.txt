# A project that takes abicheck as a user's would. tests/package/run copies the stand-in beside it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)
enable_testing()

if(ABICHECK_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(abicheck GIT_REPOSITORY "${ABICHECK_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(abicheck)
else()
    # The oldest release, since a project that asks for it has to find each later one.
    find_package(abicheck 0.1 REQUIRED)
endif()

add_subdirectory(example)

# A library without a manifest. Its header can be read only with the target's folders and macros.
add_library(counter SHARED counter.c)
target_include_directories(counter PUBLIC include widths)
target_compile_definitions(counter PUBLIC COUNTER_IS_WIDE COUNTER_START=1)
target_compile_options(counter PRIVATE -g)
abicheck_add_test(TARGET counter HEADERS include/counter.h SNAPSHOT counter.abi
    ARGS --require-debug-info)

file(GENERATE OUTPUT tool-path CONTENT "$<TARGET_FILE:abicheck::abicheck>")
