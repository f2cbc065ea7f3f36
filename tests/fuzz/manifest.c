/* A project's manifest, and a provider's. */
#include "fuzz.h"

#include "abicheck/read/manifest/manifest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const SourceFile *file = fuzz_text(&arena, NOWHERE "abicheck.yaml", data, size);
    /* `extends` with a path, plain or escaped, would read the disk. */
    if (file && !(strstr(file->text, "extends") && strpbrk(file->text, "/\\"))) {
        Error error = {0};
        const Manifest *manifest =
            manifest_parse(&(Tree){.arena = &arena, .is_closed = true}, file, &error);
        require_explained(manifest != NULL, &error);
        note_accepted(manifest != NULL);
        if (manifest && is_public_name(manifest, "libOpen"))
            public_name_of(&arena, manifest, private_name_of(&arena, manifest, "libOpen"));
        provider_manifest_parse(&arena, file, &(Manifest){0}, &(Artifacts){0}, &(Error){0});
    }
    arena_release(&arena);
    return 0;
}
