#include "abicheck/model/demangle.h"

#include "abicheck/base/text.h"
#include "abicheck/model/library.h"

#include <setjmp.h>

#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

/* A short name can stand for an exponentially long one. */
enum { LONGEST_DEMANGLED = 16 * 1024 };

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
    return cplus_demangle_v3_callback(name, DMGL_PARAMS | DMGL_ANSI | options, collect, output);
}

static const char *demangled_with(Arena *arena, const char *name, int options)
{
    Output output = {.text = {.arena = arena}};
    return starts_with(name, "_Z") && demangle_into(&output, name, options)
               ? text_string(&output.text)
               : name;
}

const char *demangled(Arena *arena, const char *name)
{
    return demangled_with(arena, name, DMGL_NO_OPTS);
}

const char *demangled_without_result(Arena *arena, const char *name)
{
    return demangled_with(arena, name, DMGL_RET_DROP);
}

/* The outermost name is spelled out at the start of a mangled one, so the demangler, which would
 * take most of the time on a library of many exports, is not needed. */
static const char *cxx_family(Arena *arena, const char *at)
{
    bool is_special = *at == 'T' || *at == 'G';
    if (at[0] == 'T' && (at[1] == 'h' || at[1] == 'v'))
        at += 2 + strspn(at + 2, "n0123456789_");
    else if (is_special && at[1])
        at += 2;
    at += strspn(at, is_special ? "ZPK" : "Z");
    bool is_nested = *at == 'N';
    at += is_nested ? 1 + strspn(at + 1, "KVrRO") : 0;
    if (at[0] == 'S' && is_lower(at[1]))
        return "std::";
    char *end = NULL;
    size_t length = is_digit(*at) ? strtoul(at, &end, 10) : 0;
    if (!(is_nested || is_special) || !length || strnlen(end, length) < length)
        return "(global C++)";
    return arena_concat(arena, arena_substring(arena, end, length), "::");
}

const char *name_family(Arena *arena, const char *name)
{
    if (starts_with(name, "_Z"))
        return cxx_family(arena, name + 2);
    size_t length = strspn(name, "_");
    bool starts_upper = is_upper(name[length]);
    while (starts_upper && is_upper(name[length]))
        length++;
    while (is_lower(name[length]) || is_digit(name[length]))
        length++;
    return arena_printf(arena, "%.*s*", (int)(length + (name[length] == '_')), name);
}

const char *demangled_with_version(Arena *arena, const char *name, const char *version)
{
    name = demangled(arena, name);
    return version ? arena_printf(arena, "%s@%s", name, version) : name;
}
