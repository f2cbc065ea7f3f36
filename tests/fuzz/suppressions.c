/* libabigail's suppression files, and the manifests that are made of them. */
#include "fuzz.h"

#include "abicheck/base/limits.h"
#include "abicheck/read/suppressions/translation.h"

static void translate(Arena *arena, const Suppressions *rules)
{
    Translation translation = translate_suppressions(arena, rules);
    note_accepted(translation.left.count < rules->count);
    vec_each (left, &translation.left)
        suppression_text(arena, left->rule);
    Text text = {.arena = arena};
    write_translation(&text, &translation);
    Error error = {0};
    Tree tree = {.arena = arena, .is_closed = true};
    const SourceFile *file = fuzz_text(arena, NOWHERE "manifest", text.data, text.length);
    require(text.length > LIMIT_MANIFEST_BYTES || (file && manifest_parse(&tree, file, &error)),
            "a manifest that we wrote can be read", error.message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const SourceFile *file = fuzz_text(&arena, NOWHERE "rules", data, size);
    Suppressions rules = {0};
    Error error = {0};
    if (file && suppressions_parse(&arena, file, &rules, &error))
        translate(&arena, &rules);
    else
        require_explained(!file, &error);
    arena_release(&arena);
    return 0;
}
