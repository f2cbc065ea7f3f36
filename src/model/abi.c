#include "abicheck/model/abi.h"

#include <string.h>

/* Entries are large and many, so these are sorted in their place. */
typedef struct EntryKey {
    const char *name;
    const Entry *entry;
} EntryKey;

static int by_name_and_version(const void *a, const void *b)
{
    int order = strcmp(((const EntryKey *)a)->name, ((const EntryKey *)b)->name);
    if (order)
        return order;
    const Symbol *first = &((const EntryKey *)a)->entry->symbol;
    const Symbol *second = &((const EntryKey *)b)->entry->symbol;
    order = strcmp(linked_name(first), linked_name(second));
    return order ? order
                 : strcmp(first->version ? first->version : "",
                          second->version ? second->version : "");
}

static int by_constant_name(const void *a, const void *b)
{
    return strcmp(((const Constant *)a)->name, ((const Constant *)b)->name);
}

static int by_inline_name(const void *a, const void *b)
{
    return strcmp(((const InlineCode *)a)->name, ((const InlineCode *)b)->name);
}

static int by_subject_and_value(const void *a, const void *b)
{
    const Digest *first = a;
    const Digest *second = b;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    int order = strcmp(first->name, second->name);
    return order ? order : (first->value > second->value) - (first->value < second->value);
}

static int to_entry_name(const void *name, const void *entry)
{
    return strcmp(name, ((const Entry *)entry)->symbol.name);
}

bool abi_has_symbol(const Abi *abi, const char *name)
{
    return abi->entries.count &&
           bsearch(name, abi->entries.items, abi->entries.count, sizeof(Entry), to_entry_name);
}

bool abi_has_debug_info(const Abi *abi)
{
    vec_each (entry, &abi->entries)
        if (abi->has_library && (!entry->gap || entry->gap == GAP_CONTRADICTED))
            return true;
    return abi_knows(abi, FACT_COMPILED_HEADERS);
}

bool has_all_evidence(const Abi *abi)
{
    return abi_knows(abi, FACT_OUTLINE) && !abi->missing_includes.count && abi_has_debug_info(abi);
}

const char *abi_header_at(const Abi *abi, Location where)
{
    if (where.file && where.file->is_public)
        return where.file->path;
    const char *header = NULL;
    vec_each (section, &abi->sections)
        if (where.file == abi->file && section->first_line <= where.line)
            header = section->header;
    return header;
}

static void sort_entries(Entry *entries, size_t count)
{
    Arena scratch = {0};
    const Entry *unsorted = arena_clone(&scratch, entries, count * sizeof *entries);
    EntryKey *keys = NEW_ARRAY(&scratch, EntryKey, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = (EntryKey){unsorted[i].symbol.name, &unsorted[i]};
    qsort(keys, count, sizeof *keys, by_name_and_version);
    for (size_t i = 0; i < count; i++)
        entries[i] = *keys[i].entry;
    arena_release(&scratch);
}

void abi_sort(Abi *abi)
{
    sort_entries(abi->entries.items, abi->entries.count);
    vec_sort(&abi->constants, by_constant_name);
    vec_sort(&abi->inline_code, by_inline_name);
    strings_sort(&abi->resolved);
    vec_sort(&abi->digests, by_subject_and_value);
}

Map abi_places(Arena *arena, const Abi *abi)
{
    Map places = {0};
    vec_each (entry, &abi->entries)
        map_add(arena, &places, entry->symbol.name, &entry->where);
    vec_each (constant, &abi->constants)
        map_add(arena, &places, constant->name, &constant->where);
    vec_each (code, &abi->inline_code)
        map_add(arena, &places, code->name, &code->where);
    vec_each (type, &abi->types->nodes)
        if ((*type)->name && (*type)->where.file)
            map_add(arena, &places, (*type)->name, &(*type)->where);
    return places;
}

const Abi *abi_slice(const Abi *abi, const struct Target *target)
{
    vec_each (slice, &abi->other_slices)
        if ((*slice)->types->target == target)
            return *slice;
    return abi->types->target == target ? abi : NULL;
}
