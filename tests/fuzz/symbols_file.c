/* Debian's symbols files, with the expressions in them. */
#include "fuzz.h"

#include "abicheck/base/regex_patterns.h"
#include "abicheck/read/debian/symbols_file.h"

static void use_library(Arena *arena, const ListedLibrary *library)
{
    vec_each (symbol, &library->symbols) {
        note_accepted(is_listed_for(arena, &symbol->tags, target_named("x86_64")));
        if (symbol->tags.is_regex)
            patterns_of_regex(arena, symbol->text);
        else
            require(symbol->tags.is_symver || strchr(symbol->text, '@'), "a symbol has a version",
                    symbol->text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Tree tree = {.arena = &arena, .is_closed = true};
    SourceFile *file = fuzz_text(&arena, NOWHERE "list", data, size);
    if (file) {
        Error error = {0};
        Map libraries = {0};
        tree_put(&tree, file);
        looks_like_symbols_file(file);
        require_explained(symbols_file_read(&tree, file, &libraries, &error), &error);
        map_each (library, &libraries)
            use_library(&arena, library->value);
    }
    arena_release(&arena);
    return 0;
}
