/* Name lists, ID baselines, and the C++ that hands out IDs. */
#include "fuzz.h"

#include "abicheck/read/c/registry.h"
#include "abicheck/read/lists/id_baseline.h"
#include "abicheck/read/lists/name_list.h"

static void read_baseline(Arena *arena, const SourceFile *file)
{
    NumberedNames ids = {0};
    Error error = {0};
    bool is_read = id_baseline_parse(arena, file, &ids, &error);
    require_explained(is_read, &error);
    note_accepted(is_read);
    if (!is_read)
        return;
    Text text = {.arena = arena};
    id_baseline_write(&text, "solver", &ids);
    NumberedNames again = {0};
    is_read = id_baseline_parse(arena, fuzz_text(arena, "written", text.data, text.length), &again,
                                &error);
    require(is_read && again.count == ids.count, "a baseline that we wrote can be read",
            error.message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const SourceFile *file = fuzz_text(&arena, NOWHERE "list", data, size);
    if (file) {
        Error errors[4] = {0};
        const NameList *list = name_list_parse(&arena, file, &errors[0]);
        require_explained(list != NULL, &errors[0]);
        note_accepted(name_list_has(list, "libOpen"));
        NumberedNames ids = {0};
        require_explained(read_registrations(&arena, file, "id", &ids, &errors[1]), &errors[1]);
        note_accepted(ids.count > 0);
        require_explained(
            read_template_lists(&arena, file, "List", &(NumberedNames){0}, &errors[2]), &errors[2]);
        require_explained(
            read_numbered_cases(&arena, file, "make", &(NumberedNames){0}, &errors[3]), &errors[3]);
        read_baseline(&arena, file);
    }
    arena_release(&arena);
    return 0;
}
