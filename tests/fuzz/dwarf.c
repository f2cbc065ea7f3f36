/* Debug info, from its sections to a snapshot. libdwarf itself crashes and leaks on corrupt input;
 * scripts/fuzz tells those faults from ours by the stack. What follows `separator` is the
 * library's separate debug file, alternate file, .dwo and .dwp. */
#include "fuzz.h"

#include "abicheck/base/path.h"

#include "abicheck/read/debug/debug_info.h"

static const char separator[] = "\n-- companion --\n";

/* Returns a folder in which every name that the seeds ask for leads to these bytes. */
static const char *offer_companion(Arena *arena, const Library *library, const uint8_t *data,
                                   size_t size)
{
    static int descriptor = -1;
    const char *folder = getenv("FUZZ_LINKS");
    require(folder != NULL, "FUZZ_LINKS names a folder to put links in", "");
    bool is_first = descriptor < 0;
    const char *stored = fuzz_store(arena, &descriptor, data, size);
    const char *names[] = {"companion", "seed.dwo",
                           arena_printf(arena, "%s.dwp", path_name(library->file->path))};
    for (size_t i = 0; is_first && i < COUNT_OF(names); i++) {
        const char *link = path_join(arena, folder, names[i]);
        unlink(link);
        require(symlink(stored, link) == 0, "a link can be made", link);
    }
    return folder;
}

static void read_types(Arena *arena, const Library *library, const char *debug_folder)
{
    bool *wanted = NEW_ARRAY(arena, bool, library->exports.count);
    for (size_t i = 0; i < library->exports.count; i++)
        wanted[i] = true;
    Error error = {0};
    DebugOptions options = {.wants_locations = library->stamp.size % 2 == 0,
                            .reads_classes = library->stamp.size % 4 >= 2};
    if (debug_folder)
        vec_push(arena, &options.debug_dirs, debug_folder);
    Evidence evidence = {.library = library};
    evidence.compiled = read_compiled(arena, library, wanted, &options, NULL, &error);
    require_explained(evidence.compiled != NULL, &error);
    for (size_t i = 0; evidence.compiled && i < library->exports.count; i++)
        note_accepted(evidence.compiled->symbols[i].type != NO_TYPE);
    if (evidence.compiled)
        fuzz_round_trip(arena, fuzz_link(arena, &evidence));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const uint8_t *split = memmem(data, size, separator, strlen(separator));
    const uint8_t *companion = split ? split + strlen(separator) : NULL;
    Library *library = fuzz_library(&arena, data, split ? (size_t)(split - data) : size);
    if (library)
        read_types(
            &arena, library,
            split ? offer_companion(&arena, library, companion, (size_t)(data + size - companion))
                  : NULL);
    arena_release(&arena);
    return 0;
}
