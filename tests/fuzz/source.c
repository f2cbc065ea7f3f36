/* The preprocessor and the parser, and the snapshot of what they read. The input's length picks the
 * language and the processor. What follows a form feed is the file "other.h". */
#include "fuzz.h"

#include "abicheck/read/c/frontend.h"
#include "abicheck/read/c/glance.h"
#include "abicheck/read/c/mentions.h"

static Unit *read_unit(Tree *tree, SourceFile *file, size_t choice, bool is_public)
{
    static const char *const targets[] = {"x86_64", "i386", "aarch64", "ppc64le"};
    Arena *arena = tree->arena;
    FrontendOptions options = {.target = target_named(targets[choice / 2 % COUNT_OF(targets)]),
                               .is_cxx = choice % 2,
                               .export_macro = "EXPORT",
                               .beta_macro = "BETA",
                               .watched_names = split_string(arena, "lib*", " "),
                               .call_markers = split_string(arena, "DISPATCH", " "),
                               .tree = tree};
    ReadOptions reading = {.is_public = is_public,
                           .stays_in_scope = is_public,
                           .read_constants = is_public,
                           .read_bodies = !is_public,
                           .find_dead_names = !is_public};
    Error error = {0};
    Frontend *frontend = frontend_new(arena, &options, &error);
    require(frontend != NULL, "the predefined macros can be read", error.message);
    Unit *unit = frontend_read(frontend, &file, 1, &reading, &error);
    require_explained(unit != NULL, &error);
    return unit;
}

static void record(Arena *arena, const Unit *unit)
{
    Evidence evidence = {.headers = unit, .promised = promises_of(arena, &(Manifest){0}, unit)};
    fuzz_round_trip(arena, fuzz_link(arena, &evidence));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const uint8_t *split = memchr(data, '\f', size);
    size_t main_size = split ? (size_t)(split - data) : size;
    Tree tree = {.arena = &arena, .is_closed = true};
    SourceFile *other = fuzz_text(&arena, NOWHERE "other.h", data + main_size, size - main_size);
    if (other)
        tree_put(&tree, other);
    SourceFile *file = fuzz_text(&arena, NOWHERE "main.h", data, main_size);
    if (file) {
        bool is_public = size % 3 != 0;
        const Unit *unit = read_unit(&tree, file, size, is_public);
        note_accepted(unit != NULL);
        if (unit && is_public)
            record(&arena, unit);
        Strings patterns = split_string(&arena, "*_impl", " ");
        find_mentions(&arena, file, &patterns, is_public, &(Remarks){0}, &(Error){0});
        glance_at_header(spellings_new(&arena), file);
    }
    arena_release(&arena);
    return 0;
}
