# abicheck_dependencies: the libraries that the tool links.
add_library(abicheck_dependencies INTERFACE)

# abicheck_require(<name> HEADER <file> PACKAGE <Debian package> [STATIC] [SUFFIXES <dir>...])
#
# STATIC prefers the archive: a check takes a few milliseconds, of which each shared library
# would cost a visible part. ABICHECK_LIB<NAME>_ROOT names a prefix to look in first.
function(abicheck_require library)
    cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC" "HEADER;PACKAGE" "SUFFIXES")
    string(MAKE_C_IDENTIFIER "ABICHECK_LIB${library}" key)
    string(TOUPPER "${key}" key)
    set(names ${library})
    if(arg_STATIC OR ABICHECK_STATIC)
        list(PREPEND names lib${library}.a)
    endif()
    find_path(${key}_INCLUDE_DIR ${arg_HEADER} HINTS ${${key}_ROOT}
        PATH_SUFFIXES ${arg_SUFFIXES} include)
    find_library(${key}_LIBRARY NAMES ${names} HINTS ${${key}_ROOT} PATH_SUFFIXES lib)
    mark_as_advanced(${key}_INCLUDE_DIR ${key}_LIBRARY)
    if(NOT ${key}_INCLUDE_DIR OR NOT ${key}_LIBRARY)
        message(SEND_ERROR "abicheck needs lib${library} and its header ${arg_HEADER}. "
            "On Debian and Ubuntu: apt-get install ${arg_PACKAGE}")
        return()
    endif()
    target_include_directories(abicheck_dependencies SYSTEM INTERFACE "${${key}_INCLUDE_DIR}")
    target_link_libraries(abicheck_dependencies INTERFACE "${${key}_LIBRARY}")
endfunction()

# First, so that its dwarf.h is found before the one of elfutils.
abicheck_require(dwarf HEADER libdwarf.h PACKAGE libdwarf-dev
    SUFFIXES libdwarf-2 libdwarf-0 libdwarf include/libdwarf-2 include/libdwarf-0 include/libdwarf)
abicheck_require(elf HEADER gelf.h PACKAGE libelf-dev)
# Before what it needs itself. Of its archive, only the formats that read/archive names are linked.
abicheck_require(archive STATIC HEADER archive.h PACKAGE libarchive-dev)
abicheck_require(lzma STATIC HEADER lzma.h PACKAGE liblzma-dev)
abicheck_require(bz2 STATIC HEADER bzlib.h PACKAGE libbz2-dev)
abicheck_require(nettle STATIC HEADER nettle/nettle-meta.h PACKAGE nettle-dev)
abicheck_require(z HEADER zlib.h PACKAGE zlib1g-dev)
abicheck_require(yaml STATIC HEADER yaml.h PACKAGE libyaml-dev)
abicheck_require(json-c STATIC HEADER json-c/json.h PACKAGE libjson-c-dev)
abicheck_require(deflate STATIC HEADER libdeflate.h PACKAGE libdeflate-dev)
abicheck_require(zstd STATIC HEADER zstd.h PACKAGE libzstd-dev)
abicheck_require(iberty STATIC HEADER libiberty/demangle.h PACKAGE libiberty-dev)
if(WIN32)
    abicheck_require(fnmatch HEADER fnmatch.h PACKAGE "none; see scripts/release")
    # libelf.h uses two types that Windows lacks, and yaml.h and archive.h would look for a DLL.
    target_compile_definitions(abicheck_dependencies INTERFACE
        uid_t=int gid_t=int YAML_DECLARE_STATIC LIBARCHIVE_STATIC)
endif()

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
target_link_libraries(abicheck_dependencies INTERFACE Threads::Threads m)
