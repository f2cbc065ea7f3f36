/* A PDB, from its blocks to a snapshot. The DLL is the one that scripts/fuzz has built with it. */
#include "fuzz.h"

#include "abicheck/base/path.h"
#include "abicheck/read/pdb/pdb.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static int descriptor = -1;
    Arena arena = {0};
    Error error = {0};
    const char *folder = getenv("FUZZ_LINKS");
    require(folder != NULL, "FUZZ_LINKS names the folder of seed.dll", "");
    const Library *library = library_open(&arena, path_join(&arena, folder, "seed.dll"), &error);
    require(library != NULL, "the seed's DLL can be read", error.message);
    bool is_first = descriptor < 0;
    const char *stored = fuzz_store(&arena, &descriptor, data, size);
    const char *link = path_join(&arena, folder, "seed.pdb");
    if (is_first) {
        unlink(link);
        require(symlink(stored, link) == 0, "a link can be made", link);
    }
    bool *wanted =
        memset(NEW_ARRAY(&arena, bool, library->exports.count), true, library->exports.count);
    DebugPlace place = {library->file->path, .target = library->target};
    Evidence evidence = {.library = library};
    evidence.compiled = pdb_format.read(pdb_format.open(&arena, &place, &error), library, wanted,
                                        &(DebugOptions){.reads_classes = size % 2});
    require_explained(evidence.compiled != NULL, &error);
    for (size_t i = 0; evidence.compiled && i < library->exports.count; i++)
        note_accepted(evidence.compiled->symbols[i].type != NO_TYPE);
    if (evidence.compiled)
        fuzz_round_trip(&arena, fuzz_link(&arena, &evidence));
    arena_release(&arena);
    return 0;
}
