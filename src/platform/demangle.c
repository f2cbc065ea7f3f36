#include "abicheck/platform/demangle.h"

#include "abicheck/model/library.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/microsoft_names.h"

#include <setjmp.h>

#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

/* The demangler's stack grows with a name, and a short name can stand for an exponentially long
 * one. */
enum { LONGEST_MANGLED = 8 * 1024, LONGEST_DEMANGLED = 16 * 1024 };

typedef struct Output {
    Text text;
    jmp_buf too_long;
} Output;

static void collect(const char *piece, size_t length, void *context)
{
    Output *output = context;
    text_append(&output->text, piece, length);
    /* The callback interface allocates nothing, so it can be left this way. */
    if (output->text.length > LONGEST_DEMANGLED)
        longjmp(output->too_long, 1);
}

static bool demangle_into(Output *output, const char *name, int options)
{
    if (setjmp(output->too_long))
        return false;
    /* Not cplus_demangle_v3_components: it leaves a field of its parser unset, and so reads a name
     * with a dependent expression at random. */
    return cplus_demangle_v3_callback(
        name, DMGL_PARAMS | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT | options, collect, output);
}

static const char *demangled_with(Arena *arena, const char *name, int options)
{
    MicrosoftName parts =
        mangler_of(name) == &microsoft_abi ? demangle_microsoft(arena, name) : (MicrosoftName){0};
    if (parts.role)
        return arena_concat(arena, parts.introduction, parts.signature, parts.remark);
    Output output = {.text = {.arena = arena}};
    return mangler_of(name) == &itanium_abi && strlen(name) <= LONGEST_MANGLED &&
                   demangle_into(&output, name, options)
               ? text_string(&output.text)
               : name;
}

const char *demangled(Arena *arena, const char *name)
{
    return demangled_with(arena, name, DMGL_NO_OPTS);
}

const char *demangled_in_full(Arena *arena, const char *name)
{
    return demangled_with(arena, name, DMGL_VERBOSE);
}

const char *demangled_without_result(Arena *arena, const char *name)
{
    return demangled_with(arena, name, DMGL_RET_DROP);
}

const char *demangled_with_version(Arena *arena, const char *name, const char *version)
{
    name = demangled(arena, name);
    return version ? arena_printf(arena, "%s@%s", name, version) : name;
}
