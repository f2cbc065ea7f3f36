/* What the fuzz targets share. scripts/fuzz builds, seeds and runs them. */
#pragma once

#include "abicheck/judge/judge.h"
#include "abicheck/link/link.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/snapshot/snapshot.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* No such folder exists, so a relative path in an input leads nowhere. */
#define NOWHERE "/nonexistent/abicheck/"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *promise, const char *detail)
{
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
    abort();
}

static inline void require_explained(bool succeeded, const Error *error)
{
    require(succeeded || error_is_set(error), "a failure has a message", "");
}

/* scripts/fuzz looks for this line on each seed: a target that turns them away tests nothing. */
static inline void note_accepted(bool is_accepted)
{
    static bool is_noted;
    if (is_accepted && !is_noted)
        fputs("an input was accepted\n", stderr);
    is_noted |= is_accepted;
}

/* `*descriptor` starts as -1. Returns a path to the bytes. */
static inline const char *fuzz_store(Arena *arena, int *descriptor, const uint8_t *data,
                                     size_t size)
{
    if (*descriptor < 0)
        *descriptor = memfd_create("input", 0);
    require(ftruncate(*descriptor, (off_t)size) == 0 &&
                pwrite(*descriptor, data, size, 0) == (ssize_t)size,
            "the input can be stored", "");
    return arena_printf(arena, "/proc/self/fd/%d", *descriptor);
}

/* NULL for what is not text. */
static inline SourceFile *fuzz_text(Arena *arena, const char *path, const void *data, size_t size)
{
    Error error = {0};
    return source_file_from(arena, path, arena_substring(arena, data, size), size, &error);
}

/* Opens the bytes as a library and reads every name that it gives. */
static inline Library *fuzz_library(Arena *arena, const uint8_t *data, size_t size)
{
    static int descriptor = -1;
    Error error = {0};
    Library *library = library_open(arena, fuzz_store(arena, &descriptor, data, size), &error);
    require_explained(library != NULL, &error);
    if (!library)
        return NULL;
    vec_each (symbol, &library->exports) {
        arena_string(arena, symbol->name);
        arena_string(arena, symbol->version);
    }
    vec_each (import, &library->linkage.imports) {
        arena_string(arena, import->name);
        arena_string(arena, import->version);
    }
    strings_join(arena, &library->linkage.needed, library->soname);
    arena_string(arena, library->file_version);
    return library;
}

/* Inputs of another format are left to that format's target. */
static inline void fuzz_library_format(const char *magic, const uint8_t *data, size_t size)
{
    if (size < strlen(magic) || memcmp(data, magic, strlen(magic)) != 0)
        return;
    Arena arena = {0};
    Library *library = fuzz_library(&arena, data, size);
    note_accepted(library && library->exports.count);
    arena_release(&arena);
}

/* Entries are paired by position, which sets unlike types against each other. */
static inline Comparison fuzz_compare(Arena *arena, const Abi *before, const Abi *after)
{
    Comparison comparison = comparison_of(arena, COMPARE_RELEASES, before->types, after->types);
    for (size_t i = 0; i < before->entries.count && i < after->entries.count; i++) {
        const Entry *older = &before->entries.items[i];
        const Entry *newer = &after->entries.items[i];
        if (older->type && newer->type)
            compare_symbol(&comparison, older->symbol.name, older->type, newer->type);
    }
    comparison_run(&comparison);
    vec_each (pair, &comparison.pairs) {
        if (!(*pair)->differences.count)
            continue;
        pair_title(&comparison, *pair);
        pair_subject(&comparison, *pair);
        pair_path(&comparison, *pair);
        pair_count_symbols(&comparison, *pair);
    }
    return comparison;
}

static inline bool is_odd(const char *path)
{
    return strlen(path) % 2;
}

static inline const Abi *fuzz_link(Arena *arena, const Evidence *evidence)
{
    LinkRequest request = {NEW(arena, Manifest), DEPTH_ABI, CXX_SCOPE_WHOLE,
                           .is_internal_header = is_odd};
    return link_side(arena, evidence, &request);
}

static inline void fuzz_round_trip(Arena *arena, const Abi *abi)
{
    Text text = {.arena = arena};
    snapshot_write(&text, abi);
    Error error = {0};
    const SourceFile *file = source_file_from(arena, "written.abi", text.data, text.length, &error);
    const Abi *again = file ? snapshot_read(arena, file, &error) : NULL;
    if (!again)
        fputs(text.data, stderr);
    require(again != NULL, "a snapshot that we wrote can be read", error.message);
    Comparison comparison = fuzz_compare(arena, again, abi);
    vec_each (pair, &comparison.pairs) {
        vec_each (difference, &(*pair)->differences)
            require(!change_alters_bits(difference->kind), "an ABI does not break its own snapshot",
                    text.data);
    }
}
