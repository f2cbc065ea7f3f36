# abicheck_flags: how our own C code is compiled and linked, tests and fuzzers included.
add_library(abicheck_flags INTERFACE)
target_compile_definitions(abicheck_flags INTERFACE
    _GNU_SOURCE ABICHECK_VERSION="${PROJECT_VERSION}")
target_compile_options(abicheck_flags INTERFACE
    -Wall -Wextra -Wconversion -ffunction-sections -fdata-sections
    # A project that fetches abicheck may set no build type, and that is not ours to choose.
    $<$<CONFIG:>:-O2>)
target_link_options(abicheck_flags INTERFACE LINKER:--as-needed)

if(ABICHECK_WERROR)
    target_compile_options(abicheck_flags INTERFACE -Werror)
endif()

if(ABICHECK_FUZZ AND NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "ABICHECK_FUZZ needs libFuzzer: configure with -DCMAKE_C_COMPILER=clang")
endif()

if(ABICHECK_SANITIZE OR ABICHECK_FUZZ)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(abicheck_flags INTERFACE ABICHECK_SANITIZE)
    target_compile_options(abicheck_flags INTERFACE ${sanitizers} -fno-omit-frame-pointer)
    target_link_options(abicheck_flags INTERFACE ${sanitizers})
endif()

if(ABICHECK_COVERAGE)
    # The tool reads DWARF on several threads.
    target_compile_options(abicheck_flags INTERFACE --coverage -fprofile-update=atomic)
    target_link_options(abicheck_flags INTERFACE --coverage)
endif()
