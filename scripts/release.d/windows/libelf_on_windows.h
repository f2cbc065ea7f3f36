/* What libelf expects of a Unix C library. abicheck only hands it images that are in memory
 * already, so each call that would read or map a file fails. */
#ifndef LIBELF_ON_WINDOWS_H
#define LIBELF_ON_WINDOWS_H

#include <errno.h>
#include <stdint.h>
#include <sys/param.h>
#include <sys/types.h>

#define __LITTLE_ENDIAN LITTLE_ENDIAN
#define __BIG_ENDIAN BIG_ENDIAN
#define __BYTE_ORDER BYTE_ORDER
#define bswap_16 __builtin_bswap16
#define bswap_32 __builtin_bswap32
#define bswap_64 __builtin_bswap64

#define dgettext(domain, text) (text)

#define fcntl(...) (errno = ENOSYS, -1)
#define pread(...) (errno = ENOSYS, -1)
#define pwrite(...) (errno = ENOSYS, -1)
#define MAP_FAILED ((void *)-1)
#define mmap(...) MAP_FAILED
#define munmap(...) (-1)

/* The start of an `ar` archive, and of each of its members. */
#define ARMAG "!<arch>\n"
#define SARMAG 8
#define ARFMAG "`\n"
struct ar_hdr {
    char ar_name[16], ar_date[12], ar_uid[6], ar_gid[6], ar_mode[8], ar_size[10], ar_fmag[2];
};

#include <eu-config.h>

#endif
