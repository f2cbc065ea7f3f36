/* Finds the PDB that belongs to a DLL, and reads the types of its exports. */
#include "abicheck/read/pdb/pdb.h"

#include "pdb_reader.h"

#include "abicheck/base/path.h"
#include "abicheck/os/path.h"
#include "abicheck/os/worker.h"
#include "abicheck/platform/cxx_abi.h"

#include <string.h>
#include <strings.h>

static void add_if_present(Arena *arena, Strings *paths, const char *folder, const char *name)
{
    Strings names;
    list_folder(arena, folder, &names, &(Error){0});
    vec_each (own, &names)
        if (strcasecmp(*own, name) == 0 && path_is_file(path_join(arena, folder, *own)))
            vec_push(arena, paths, path_join(arena, folder, *own));
}

/* A symbol store keeps it as NAME/KEY/NAME. The GUID's first three numbers are little-endian. */
static const char *store_folder(Arena *arena, const char *store, const PdbLink *link)
{
    static const uint8_t order[] = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};
    Text path = {.arena = arena};
    text_printf(&path, "%s/%s/", store, link->name);
    for (size_t i = 0; i < COUNT_OF(order); i++)
        text_printf(&path, "%02X", link->guid[order[i]]);
    text_printf(&path, "%X", (unsigned)link->age);
    return path.data;
}

/* A package may have renamed both files. */
static Strings candidates_for(Arena *arena, const DebugPlace *place, const PdbLink *link)
{
    const char *path = path_resolved(arena, place->library_path);
    const char *namesake = arena_concat(arena, library_stem(arena, path_name(path)), ".pdb");
    Strings folders = {0};
    Strings paths = {0};
    vec_push(arena, &folders, path_parent(arena, place->library_path));
    if (path_is_link(place->library_path))
        vec_push(arena, &folders, path_parent(arena, path));
    vec_append(arena, &folders, &place->debug_dirs);
    for (size_t i = 0; link->name && i < folders.count; i++) {
        add_if_present(arena, &paths, folders.items[i], link->name);
        add_if_present(arena, &paths, store_folder(arena, folders.items[i], link), link->name);
        if (strcasecmp(namesake, link->name) != 0)
            add_if_present(arena, &paths, folders.items[i], namesake);
    }
    return paths;
}

static bool may_have_pdb(Arena *arena, const DebugPlace *place, const char **missing_file)
{
    Arena scratch = {0};
    FileImage image;
    if (!image_open(&scratch, &image, place->library_path, IMAGE_COPIED, &(Error){0}))
        return true;
    PdbLink link = pe_pdb_link(pe_open(&image));
    bool may_have = candidates_for(&scratch, place, &link).count > 0;
    if (!may_have)
        *missing_file = arena_string(arena, link.name);
    image_close(&image);
    arena_release(&scratch);
    return may_have;
}

/*
 * The GUID and the age must be the DLL's. The age is taken from the modules' stream, because tools
 * that add to a PDB raise the one in its first stream.
 */
static bool belongs(Arena *arena, PdbFile *file, const PdbLink *link)
{
    Cursor info = pdb_stream(arena, file, STREAM_INFO);
    Cursor modules = pdb_stream(arena, file, STREAM_MODULES);
    take_bytes(&info, 12);
    Bytes guid = take_bytes(&info, sizeof link->guid).left;
    take_bytes(&modules, 8);
    return take_number(&modules, 4) == link->age && guid.size &&
           memcmp(guid.data, link->guid, guid.size) == 0;
}

static void *open_pdb(Arena *arena, const DebugPlace *place, Error *error)
{
    PdbReader *reader = NEW(arena, PdbReader);
    Arena *scratch = &reader->scratch;
    reader->arena = arena;
    reader->error = error;
    if (!image_open(scratch, &reader->image, place->library_path, IMAGE_MAPPED, error))
        return reader;
    reader->dll = pe_open(&reader->image);
    PdbLink link = pe_pdb_link(reader->dll);
    Strings paths = candidates_for(scratch, place, &link);
    for (size_t i = 0; i < paths.count && !reader->file && !error_is_set(error); i++) {
        PdbFile *file = pdb_open(scratch, paths.items[i], error);
        if (file && belongs(scratch, file, &link))
            reader->file = file;
        else if (file)
            image_close(&file->image);
    }
    reader->missing_file = reader->file ? NULL : arena_string(arena, link.name);
    return reader;
}

/* A PDB is not compressed, so there is nothing to gain. */
static void read_nothing_ahead(void *opened)
{
    (void)opened;
}

static void describe_exports(PdbReader *reader, const Library *library, const bool *wanted,
                             Compiled *compiled)
{
    const DebugOptions *options = reader->records.options;
    bool has_types = false;
    bool lacks_types = false;
    for (size_t i = 0; i < library->exports.count && !error_is_set(reader->error); i++) {
        const Symbol *symbol = &library->exports.items[i];
        CompiledSymbol *result = &compiled->symbols[i];
        worker_step(i, library->exports.count);
        if (!wanted[i] || is_compiler_made(symbol->name))
            continue;
        *result = describe_export(reader, symbol);
        has_types |= result->type != NO_TYPE;
        lacks_types |= result->type == NO_TYPE;
        if (!options->reads_classes)
            read_reached_records(&reader->records, result->type, REACH_PUBLIC);
    }
    /* A stripped PDB, or one from /DEBUG:FASTLINK, has only the linker's names. */
    if (lacks_types && !has_types)
        set_gaps(compiled, library, wanted, GAP_LINES_ONLY);
    else if (options->reads_classes)
        read_exported_classes(&reader->records, library, wanted, compiled);
    settle_records(&reader->records);
}

static Compiled *read_pdb(void *opened, const Library *library, const bool *wanted,
                          const DebugOptions *options)
{
    PdbReader *reader = opened;
    Compiled *compiled = compiled_with_gap(reader->arena, library, wanted, GAP_STRIPPED);
    compiled->missing_file = reader->missing_file;
    reader->records = record_reader(&pdb_records, reader, &reader->scratch, reader->error, options,
                                    compiled->types, library);
    if (reader->file) {
        index_types(reader);
        index_symbols(reader, pdb_stream(&reader->scratch, reader->file, STREAM_MODULES));
        set_gaps(compiled, library, wanted, GAP_NOT_DESCRIBED);
        if (!options->wants_declarations)
            describe_exports(reader, library, wanted, compiled);
        image_was_read_whole(&reader->file->image, reader->error);
        image_close(&reader->file->image);
    }
    if (reader->dll)
        image_close(&reader->image);
    worker_stop_watching();
    arena_release(&reader->scratch);
    keep_distinct_types(compiled, library->exports.count);
    return error_is_set(reader->error) ? NULL : compiled;
}

const DebugFormat pdb_format = {may_have_pdb, open_pdb, read_nothing_ahead, read_pdb};
