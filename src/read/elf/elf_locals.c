#include "abicheck/read/elf/locals.h"

#include "abicheck/read/elf/elf.h"

#include <gelf.h>
#include <string.h>

static const Strings *list_locals(Arena *arena, Elf *elf, FileImage *image, const char *prefix)
{
    GElf_Shdr table;
    GElf_Shdr names;
    Elf_Scn *at = NULL;
    while ((at = elf_nextscn(elf, at)) && gelf_getshdr(at, &table) && table.sh_type != SHT_SYMTAB)
        continue;
    if (!at || table.sh_type != SHT_SYMTAB || !gelf_getshdr(elf_getscn(elf, table.sh_link), &names))
        return NULL;
    image_load(image, table.sh_offset, table.sh_size);
    image_load(image, names.sh_offset, names.sh_size);
    Strings *found = NEW(arena, Strings);
    Elf_Data *data = elf_getdata(at, NULL);
    GElf_Sym symbol;
    /* The local symbols come first. After `strip -x` only those of the sections are left. */
    bool has_any = false;
    for (int i = 0; (unsigned)i < table.sh_info && gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, table.sh_link, symbol.st_name);
        has_any |= GELF_ST_TYPE(symbol.st_info) == STT_FUNC;
        /* Link-time optimisation appends a suffix. */
        if (name && starts_with(name, prefix))
            vec_push(arena, found, arena_substring(arena, name, strcspn(name, ".")));
    }
    return has_any ? found : NULL;
}

const Strings *read_local_names(Arena *arena, const Library *library, const char *prefix)
{
    Arena scratch = {0};
    FileImage image;
    const Strings *names = NULL;
    if (image_open(&scratch, &image, library->file->path, IMAGE_COPIED, &(Error){0})) {
        Elf *elf = elf_open_checked(&image, true, &(Error){0});
        names = elf ? list_locals(arena, elf, &image, prefix) : NULL;
        elf_end(elf);
        image_close(&image);
    }
    arena_release(&scratch);
    return names;
}
