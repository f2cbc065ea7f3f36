/* libarchive gives names in the code page of the C library's locale, and msvcrt.dll has no locale
 * for UTF-8. Told that there is no locale, it asks the system, and so gets these answers. */
#define __LIBARCHIVE_CONFIG_H_INCLUDED

#include <locale.h>
#include <windows.h>

#define setlocale(category, name) NULL
#define GetACP() CP_UTF8
#define GetOEMCP() CP_UTF8
