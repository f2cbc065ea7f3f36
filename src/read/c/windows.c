/* What a library's headers commonly take from the Windows SDK, so that none need be on disk. */
#include "preprocessor.h"

static const char base_types[] =
    "#ifndef _BASETSD_H_\n#define _BASETSD_H_\n"
    "typedef signed char INT8; typedef short INT16; typedef int INT32, LONG32;\n"
    "typedef long long INT64, LONG64; typedef unsigned char UINT8; typedef unsigned short UINT16;\n"
    "typedef unsigned UINT32, ULONG32, DWORD32;\n"
    "typedef unsigned long long UINT64, ULONG64, DWORD64;\n"
    "typedef __INTPTR_TYPE__ INT_PTR; typedef __UINTPTR_TYPE__ UINT_PTR;\n"
    "#ifdef _WIN64\ntypedef long long LONG_PTR; typedef unsigned long long ULONG_PTR;\n"
    "#else\ntypedef long LONG_PTR; typedef unsigned long ULONG_PTR;\n#endif\n"
    "typedef ULONG_PTR DWORD_PTR, SIZE_T, *PSIZE_T; typedef LONG_PTR SSIZE_T;\n#endif\n";

static const char windows_h[] =
    "#ifndef _WINDOWS_\n#define _WINDOWS_\n#include <basetsd.h>\n#include <stddef.h>\n"
    "#ifndef WIN32\n#define WIN32\n#endif\n"
    "#ifndef _WIN32_WINNT\n#define _WIN32_WINNT 0x0A00\n#endif\n"
    "#ifndef WINVER\n#define WINVER _WIN32_WINNT\n#endif\n"
    "#define WINAPI __stdcall\n#define APIENTRY __stdcall\n#define CALLBACK __stdcall\n"
    "#define NTAPI __stdcall\n#define PASCAL __stdcall\n#define WSAAPI __stdcall\n"
    "#define STDMETHODCALLTYPE __stdcall\n#define STDAPICALLTYPE __stdcall\n"
    "#define WINAPIV __cdecl\n#define CDECL\n#define FAR\n#define NEAR\n#define IN\n#define OUT\n"
    "#define OPTIONAL\n#define UNALIGNED\n#define CONST const\n#define VOID void\n"
    "#ifdef __cplusplus\n#define EXTERN_C extern \"C\"\n#else\n#define EXTERN_C extern\n#endif\n"
    "#define STDAPI_(type) EXTERN_C type __stdcall\n#define STDAPI STDAPI_(HRESULT)\n"
    "#define DECLSPEC_IMPORT __declspec(dllimport)\n"
    "#define DECLSPEC_NORETURN __declspec(noreturn)\n"
    "#define DECLSPEC_ALIGN(n) __declspec(align(n))\n#define FORCEINLINE __forceinline\n"
    "#define DECLARE_HANDLE(name) typedef struct name##__ *name\n"
    "#define FALSE 0\n#define TRUE 1\n#define MAX_PATH 260\n#define INFINITE 0xFFFFFFFF\n"
    "#define WM_USER 0x400\n#define WM_APP 0x8000\n#define ANYSIZE_ARRAY 1\n"
    "typedef void *PVOID, *LPVOID, *HANDLE; typedef const void *LPCVOID;\n"
    "typedef HANDLE *PHANDLE, *LPHANDLE, HGLOBAL, HLOCAL;\n"
    "typedef char CHAR, *PCHAR, *PSTR, *LPSTR; typedef const char *PCSTR, *LPCSTR;\n"
    "typedef wchar_t WCHAR, *PWCHAR, *PWSTR, *LPWSTR, *BSTR;\n"
    "typedef const WCHAR *PCWSTR, *LPCWSTR;\n"
    "#ifdef UNICODE\ntypedef WCHAR TCHAR;\n#define TEXT(text) L##text\n"
    "#else\ntypedef char TCHAR;\n#define TEXT(text) text\n#endif\n"
    "typedef TCHAR *PTSTR, *LPTSTR; typedef const TCHAR *PCTSTR, *LPCTSTR;\n"
    "typedef unsigned char BYTE, *PBYTE, *LPBYTE, UCHAR, *PUCHAR, BOOLEAN;\n"
    "typedef short SHORT; typedef unsigned short WORD, *PWORD, *LPWORD, USHORT, *PUSHORT, ATOM;\n"
    "typedef int INT, *PINT, *LPINT, BOOL, *PBOOL, *LPBOOL; typedef unsigned UINT, *PUINT;\n"
    "typedef long LONG, *PLONG, *LPLONG, HRESULT; typedef float FLOAT;\n"
    "typedef unsigned long DWORD, *PDWORD, *LPDWORD, ULONG, *PULONG, COLORREF, LCID;\n"
    "typedef long long LONGLONG; typedef unsigned long long ULONGLONG, DWORDLONG;\n"
    "typedef UINT_PTR WPARAM, SOCKET; typedef LONG_PTR LPARAM, LRESULT;\n"
    "DECLARE_HANDLE(HWND); DECLARE_HANDLE(HINSTANCE); DECLARE_HANDLE(HDC); DECLARE_HANDLE(HKEY);\n"
    "DECLARE_HANDLE(HICON); DECLARE_HANDLE(HMENU); DECLARE_HANDLE(HBITMAP);\n"
    "DECLARE_HANDLE(HMONITOR); DECLARE_HANDLE(HGLRC); typedef HINSTANCE HMODULE;\n"
    "typedef struct _GUID { DWORD Data1; WORD Data2, Data3; BYTE Data4[8]; } GUID, IID, CLSID;\n"
    "typedef struct _FILETIME { DWORD dwLowDateTime, dwHighDateTime; } FILETIME;\n"
    "typedef struct tagPOINT { LONG x, y; } POINT;\n"
    "typedef struct tagRECT { LONG left, top, right, bottom; } RECT;\n"
    "typedef union _LARGE_INTEGER { struct { DWORD LowPart; LONG HighPart; }; LONGLONG QuadPart; }"
    " LARGE_INTEGER;\n#endif\n";

const char *windows_header(const char *name)
{
    static const struct {
        const char *names, *text;
    } headers[] = {
        {" windows.h windef.h minwindef.h winnt.h winbase.h wtypes.h winsock.h winsock2.h "
         "ws2tcpip.h ",
         windows_h},
        {" basetsd.h ", base_types},
        {" stdio.h cstdio ", "#pragma once\n#include <stddef.h>\ntypedef struct _iobuf FILE;\n"},
        {" pshpack1.h ", "#pragma pack(push, 1)\n"},
        {" pshpack2.h ", "#pragma pack(push, 2)\n"},
        {" pshpack4.h ", "#pragma pack(push, 4)\n"},
        {" pshpack8.h ", "#pragma pack(push, 8)\n"},
        {" poppack.h ", "#pragma pack(pop)\n"},
        {" sal.h specstrings.h crtdefs.h corecrt.h vcruntime.h io.h direct.h process.h conio.h ",
         "#include <stddef.h>\n"},
    };
    /* Windows ignores the case of a file's name. */
    char lowered[sizeof "specstrings.h"] = {0};
    if (strlen(name) >= sizeof lowered)
        return NULL;
    for (size_t i = 0; name[i]; i++)
        lowered[i] = (char)(is_upper(name[i]) ? name[i] - 'A' + 'a' : name[i]);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (has_word(headers[i].names, lowered))
            return headers[i].text;
    return NULL;
}

bool is_source_annotation(const char *name)
{
    /* Today's are like `_Out_writes_`, and the older ones like `__out_ecount`. */
    static const char current[] =
        " Acquires Always At COM Check Deref Field Frees Function Guarded IRQL In Inout Must "
        "Notnull"
        " Null NullNull On Out Outptr Outref Post Pre Printf Releases Requires Reserved Result Ret"
        " Return Scanf Struct Success Use When ";
    static const char older[] = " bcount checkReturn deref drv ecount in inout nullterminated out"
                                " success ";
    bool is_older = name[1] == '_';
    const char *start = name + (is_older ? 2 : 1);
    char first_word[sizeof "nullterminated"] = {0};
    size_t length = strcspn(start, "_");
    if (!length || length >= sizeof first_word || ends_with(name, "_") == is_older)
        return false;
    memcpy(first_word, start, length);
    return has_word(is_older ? older : current, first_word);
}
