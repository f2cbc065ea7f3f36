/* The parts of Apple's SDK that portable headers ask about, for a machine that has no SDK. */
#include "preprocessor.h"

static const char target_conditionals[] =
    "#pragma once\n#define TARGET_OS_MAC 1\n#define TARGET_OS_OSX 1\n#define TARGET_OS_IPHONE 0\n"
    "#define TARGET_OS_IOS 0\n#define TARGET_OS_TV 0\n#define TARGET_OS_WATCH 0\n"
    "#define TARGET_OS_VISION 0\n#define TARGET_OS_MACCATALYST 0\n#define TARGET_OS_SIMULATOR 0\n"
    "#define TARGET_IPHONE_SIMULATOR 0\n#define TARGET_OS_EMBEDDED 0\n#define TARGET_OS_UNIX 0\n"
    "#define TARGET_OS_WIN32 0\n#define TARGET_RT_LITTLE_ENDIAN 1\n#define TARGET_RT_BIG_ENDIAN 0\n"
    "#define TARGET_RT_64_BIT 1\n#define TARGET_CPU_X86 0\n#define TARGET_CPU_ARM 0\n"
    "#ifdef __aarch64__\n#define TARGET_CPU_ARM64 1\n#define TARGET_CPU_X86_64 0\n"
    "#else\n#define TARGET_CPU_ARM64 0\n#define TARGET_CPU_X86_64 1\n#endif\n";

static const char availability[] =
    "#pragma once\n#define __MAC_OS_X_VERSION_MIN_REQUIRED 110000\n"
    "#define MAC_OS_X_VERSION_MIN_REQUIRED 110000\n"
    "#define API_AVAILABLE(...)\n#define __API_AVAILABLE(...)\n#define API_UNAVAILABLE(...)\n"
    "#define __API_UNAVAILABLE(...)\n#define __OSX_AVAILABLE(version)\n"
    "#define __OSX_AVAILABLE_STARTING(macos, ios)\n"
    "#define API_DEPRECATED(...) __attribute__((deprecated))\n"
    "#define __API_DEPRECATED(...) __attribute__((deprecated))\n"
    "#define DEPRECATED_ATTRIBUTE __attribute__((deprecated))\n";

static const char c_definitions[] = "#pragma once\n#ifdef __cplusplus\n#define __BEGIN_DECLS "
                                    "extern \"C\" {\n#define __END_DECLS }\n"
                                    "#else\n#define __BEGIN_DECLS\n#define __END_DECLS\n#endif\n";

const char *macos_header(const char *name)
{
    if (same_string(name, "TargetConditionals.h"))
        return target_conditionals;
    if (has_word(" Availability.h AvailabilityMacros.h os/availability.h ", name))
        return availability;
    if (has_word(" stdio.h cstdio ", name))
        return "#pragma once\n#include <stddef.h>\ntypedef struct __sFILE FILE;\n";
    return same_string(name, "sys/cdefs.h") ? c_definitions : NULL;
}
