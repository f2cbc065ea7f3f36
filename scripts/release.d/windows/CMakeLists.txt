# The libraries that abicheck.exe links, built from Debian's source packages under SOURCES.
#
# Each package's own build would spend minutes on probing a system that is always the same, and on
# parts that abicheck never calls. So a row names the files, and the answers to those probes.
cmake_minimum_required(VERSION 3.22)
project(abicheck_windows_libraries LANGUAGES C)
add_compile_options(-O1 -w -Werror=implicit-function-declaration)
add_compile_definitions(NDEBUG _FILE_OFFSET_BITS=64)

# library(<name> <folder under SOURCES> FILES <glob>... [EXCEPT <regex>] HEADERS <file>...
#         [HEADERS_IN <folder>] [INCLUDES <folder>...] [HAVE <feature>...] [DEFINES <macro>...]
#         [EMPTY <header>...])
#
# EMPTY headers are included by the sources, and have nothing to say here.
function(library name folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCEPT;HEADERS_IN"
        "FILES;HEADERS;INCLUDES;HAVE;DEFINES;EMPTY")
    foreach(paths arg_FILES arg_HEADERS arg_INCLUDES)
        list(TRANSFORM ${paths} PREPEND "${SOURCES}/${folder}/" REGEX "^[^/]")
    endforeach()
    file(GLOB files ${arg_FILES})
    file(GLOB headers ${arg_HEADERS})
    if(arg_EXCEPT)
        list(FILTER files EXCLUDE REGEX "${arg_EXCEPT}")
    endif()
    foreach(header IN LISTS arg_EMPTY)
        file(CONFIGURE OUTPUT "${name}/${header}" CONTENT "")
    endforeach()
    list(TRANSFORM arg_HAVE REPLACE ".+" "HAVE_\\0=1")
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PRIVATE "${PROJECT_BINARY_DIR}/${name}" ${arg_INCLUDES})
    target_compile_definitions(${name} PRIVATE ${arg_HAVE} ${arg_DEFINES})
    install(TARGETS ${name} DESTINATION lib)
    install(FILES ${headers} DESTINATION "include/${arg_HEADERS_IN}")
endfunction()

library(dwarf dwarfutils/libdwarf FILES dwarf*.c malloc_check.c crc32.c pro_encode_nm.c
    EXCEPT "_test\\.c$" HEADERS libdwarf.h dwarf.h EMPTY config.h
    HAVE INTTYPES_H MALLOC_H STDDEF_H STDINT_H STDLIB_H STRING_H SYS_STAT_H SYS_TYPES_H UNISTD_H
        INTPTR_T UINTPTR_T UNUSED_ATTRIBUTE ZLIB ZLIB_H
    DEFINES __USE_MINGW_ANSI_STDIO=1 PACKAGE_VERSION="Debian")

configure_file(libelf_on_windows.h elf/config.h COPYONLY)
library(elf elfutils/libelf FILES *.c EXCEPT "(update[a-z]*|nlist|next_prime|getarsym)\\.c$"
    HEADERS elf.h gelf.h libelf.h INCLUDES . ../lib
    EMPTY ar.h byteswap.h endian.h error.h libintl.h sys/mman.h HAVE ERROR_H GCC_STRUCT
    DEFINES uid_t=int gid_t=int)

library(yaml libyaml FILES src/*.c HEADERS include/yaml.h INCLUDES include
    DEFINES YAML_DECLARE_STATIC YAML_VERSION_STRING="0.2" YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2
        YAML_VERSION_PATCH=0)

set(json "${PROJECT_BINARY_DIR}/json-c")
set(JSON_C_HAVE_INTTYPES_H 1)
configure_file("${SOURCES}/json-c/json.h.cmakein" "${json}/json.h")
configure_file("${SOURCES}/json-c/cmake/json_config.h.in" "${json}/json_config.h")
library(json-c json-c FILES *.c EXCEPT "/libjson\\.c$"
    HEADERS *.h "${json}/json*.h" HEADERS_IN json-c INCLUDES . EMPTY config.h
    HAVE FCNTL_H INTTYPES_H LIMITS_H STDARG_H STDINT_H STDLIB_H STRINGS_H SYS_STAT_H SYS_TYPES_H
        UNISTD_H DECL_INFINITY DECL_ISINF DECL_ISNAN DECL_NAN OPEN SNPRINTF STRCASECMP STRDUP
        STRNCASECMP STRTOLL STRTOULL VASPRINTF VSNPRINTF ATOMIC_BUILTINS
    DEFINES _GNU_SOURCE STDC_HEADERS SIZEOF_INT=4 SIZEOF_LONG=4 SIZEOF_LONG_LONG=8 SIZEOF_SIZE_T=8
        SIZEOF_SSIZE_T=8 SIZEOF_INT64_T=8)

file(STRINGS "${SOURCES}/nettle/configure.ac" init REGEX "^AC_INIT")
string(REGEX MATCH "[0-9]+" major "${init}")
file(CONFIGURE OUTPUT nettle/version.h CONTENT "#define NETTLE_VERSION_MAJOR ${major}\n")
library(nettle nettle FILES sha1.c sha1-*.c sha256.c sha256-*.c write-be32.c
    HEADERS nettle-meta.h nettle-types.h "${PROJECT_BINARY_DIR}/nettle/version.h" HEADERS_IN nettle)

library(deflate libdeflate FILES lib/*.c lib/x86/*.c EXCEPT "_compress\\.c$" HEADERS libdeflate.h
    INCLUDES .)

library(zstd libzstd/lib FILES common/*.c decompress/*.c HEADERS zstd.h zstd_errors.h
    DEFINES ZSTD_DISABLE_ASM)

library(lzma xz-utils/src/liblzma FILES */*.c
    EXCEPT "(encoder[a-z_]*|_mt|_small|tablegen|hardware_[a-z]*|outqueue|string_conversion)\\.c$"
    HEADERS api/lzma.h INCLUDES api check common delta lz lzma rangecoder simple ../common
    HAVE INTTYPES_H STDBOOL_H STDINT_H CHECK_CRC32 CHECK_CRC64 CHECK_SHA256 DECODERS DECODER_ARM
        DECODER_ARM64 DECODER_ARMTHUMB DECODER_DELTA DECODER_IA64 DECODER_LZMA1 DECODER_LZMA2
        DECODER_POWERPC DECODER_SPARC DECODER_X86
    DEFINES SIZEOF_SIZE_T=8 TUKLIB_FAST_UNALIGNED_ACCESS)
install(DIRECTORY "${SOURCES}/xz-utils/src/liblzma/api/lzma" DESTINATION include)

library(bz2 bzip2 FILES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c
    HEADERS bzlib.h)

configure_file(libarchive_on_windows.h archive/config.h COPYONLY)
library(archive libarchive/libarchive FILES *.c
    EXCEPT "_(disk|extract|posix|write_|blake2|7zip|cab|iso9660|lha|mtree|rar|warc|xar)[^/]*$"
    HEADERS archive.h archive_entry.h
    HAVE CONFIG_H BZLIB_H LIBBZ2 LZMA_H LIBLZMA ZLIB_H ZSTD_H LIBZSTD CTYPE_H DIRECT_H ERRNO_H FCNTL_H
        INTTYPES_H IO_H LIMITS_H LOCALE_H SIGNAL_H STDARG_H STDINT_H STDLIB_H STRING_H SYS_STAT_H
        SYS_TYPES_H SYS_UTIME_H TIME_H UNISTD_H WCHAR_H WINCRYPT_H WINDOWS_H DECL_INT32_MAX
        DECL_INT32_MIN DECL_INT64_MAX DECL_INT64_MIN DECL_INTMAX_MAX DECL_INTMAX_MIN DECL_SIZE_MAX
        DECL_SSIZE_MAX DECL_UINT32_MAX DECL_UINT64_MAX DECL_UINTMAX_MAX EILSEQ INTMAX_T MBRTOWC
        MEMMOVE SETLOCALE STRCHR STRDUP STRERROR UINTMAX_T WCRTOMB WCSCMP WCSCPY WCSLEN WMEMCMP WMEMCPY
        WMEMMOVE
    DEFINES LIBARCHIVE_STATIC LZMA_API_STATIC SIZEOF_WCHAR_T=2 uid_t=short gid_t=short id_t=short)
target_include_directories(archive PRIVATE
    "${SOURCES}/bzip2" "${SOURCES}/libzstd/lib" "${SOURCES}/xz-utils/src/liblzma/api")

library(iberty libiberty FILES libiberty/cp-demangle.c
    HEADERS include/ansidecl.h include/demangle.h include/libiberty.h HEADERS_IN libiberty
    INCLUDES include HAVE LIMITS_H STDLIB_H STRING_H DECL_BASENAME)

# Windows has no fnmatch.
configure_file("${SOURCES}/musl/include/fnmatch.h" fnmatch/fnmatch.h COPYONLY)
library(fnmatch musl FILES src/regex/fnmatch.c HEADERS include/fnmatch.h EMPTY locale_impl.h)
