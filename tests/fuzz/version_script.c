#include "fuzz.h"

#include "abicheck/read/version_script/version_script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error = {0};
    const SourceFile *file = fuzz_text(&arena, NOWHERE "script", data, size);
    const VersionScript *script = file ? version_script_parse(&arena, file, &error) : NULL;
    require_explained(script || !file, &error);
    note_accepted(script && deciding_entry(script, "lib_open"));
    for (size_t i = 0; script && i < script->entries.count; i++) {
        const ScriptEntry *entry = &script->entries.items[i];
        const ScriptEntry *decided = deciding_entry(script, entry->text);
        require(entry->is_pattern || (decided && !decided->is_pattern),
                "a name that is spelled out beats every pattern", entry->text);
    }
    arena_release(&arena);
    return 0;
}
