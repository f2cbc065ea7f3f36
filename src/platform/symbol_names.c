/* A Windows compiler spells the C function `f`, with 4 bytes of parameters, as
 *
 *     _f@4   __stdcall on i386; MinGW leaves the underscore out
 *     @f@4   __fastcall on i386
 *     f@@4   __vectorcall, also on x86-64
 */
#include "abicheck/platform/symbol_names.h"

#include "abicheck/platform/layout.h"

#include <inttypes.h>
#include <string.h>

bool is_toolchain_name(const char *name)
{
    static const char *const bounds[] = {"_init",
                                         "_fini",
                                         "_edata",
                                         "_end",
                                         "_etext",
                                         "__end__",
                                         "__bss_start",
                                         "__bss_end__",
                                         "_bss_end__",
                                         "__bss_start__",
                                         "_DYNAMIC",
                                         "__exidx_start",
                                         "__exidx_end",
                                         "_SDA_BASE_",
                                         "_GLOBAL_OFFSET_TABLE_",
                                         "_fbss",
                                         "_fdata",
                                         "_ftext",
                                         "_gp_disp",
                                         "_PROCEDURE_LINKAGE_TABLE_",
                                         "__cfi_check",
                                         NULL};
    /* Most end in a hash of the source file's path and flags. */
    static const char *const stems[] = {"__hip_cuid_",
                                        "__hip_gpubin_handle",
                                        "__hip_fatbin",
                                        "__fatbinwrap_",
                                        "__cudaRegisterLinkedBinary_",
                                        "__odr_asan",
                                        "__llvm_profile_raw_version",
                                        "__llvm_profile_filename",
                                        NULL};
    if (name[0] != '_' || name[1] == 'Z')
        return false;
    return listed_prefix(name, stems) || is_listed(name, bounds);
}

void undecorate(Arena *arena, const Target *target, Symbol *symbol)
{
    const char *name = symbol->name;
    const char *end = target->format->decorates_names ? strrchr(name, '@') : NULL;
    if (!end || end == name || is_mangled(name) || !end[1] ||
        end[1 + strspn(end + 1, "0123456789")])
        return;
    if (end[-1] == '@')
        end--;
    else if (target->processor->pointer_size != 4)
        return;
    else if (name[0] == '_' || name[0] == '@')
        name++;
    if (name == end || strchr(name, '@') != end)
        return;
    symbol->decorated = symbol->name;
    symbol->name = arena_substring(arena, name, (size_t)(end - name));
}

const char *decorated_name(Arena *arena, const TypeGraph *graph, const char *name, TypeId function)
{
    static const struct {
        const char *convention, *prefix, *mark;
    } forms[] = {{"stdcall", "_", "@"}, {"fastcall", "@", "@"}, {"vectorcall", "", "@@"}};
    const Type *type = type_resolved(graph, function);
    if (type->kind != TYPE_FUNCTION || type->convention_undetermined || graph->target->is_guess)
        return NULL;
    uint64_t word = graph->target->processor->pointer_size;
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < type->member_count; i++) {
        Extent extent = type_extent(graph, type->members[i].type);
        if (!extent.is_known)
            return NULL;
        bytes += (extent.size + word - 1) / word * word;
    }
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (same_string(type->convention, forms[i].convention))
            return arena_printf(arena, "%s%s%s%" PRIu64, forms[i].prefix, name, forms[i].mark,
                                bytes);
    return name;
}

bool has_fixed_ordinals(const Ordinals *ordinals)
{
    const char *last_name = NULL;
    uint32_t last_number = 0;
    vec_each (ordinal, ordinals) {
        bool follows_gap = ordinal->number != last_number + 1;
        if (ordinal->name && (follows_gap || (last_name && strcmp(last_name, ordinal->name) > 0)))
            return true;
        last_name = ordinal->name ? ordinal->name : last_name;
        last_number = ordinal->number;
    }
    return false;
}
