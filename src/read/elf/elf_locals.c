#include "abicheck/read/elf/locals.h"

#include "abicheck/read/elf/elf.h"
#include "elf_tables.h"

#include <gelf.h>
#include <string.h>

typedef struct Locals {
    Arena *arena;
    const char *prefix;
    Strings *found;
} Locals;

static void list_locals(void *context, const ElfTables *tables)
{
    Locals *locals = context;
    Elf *elf = tables->elf;
    GElf_Shdr table;
    GElf_Shdr names;
    Elf_Scn *at = NULL;
    while ((at = elf_nextscn(elf, at)) && gelf_getshdr(at, &table) && table.sh_type != SHT_SYMTAB)
        continue;
    if (!at || table.sh_type != SHT_SYMTAB || !gelf_getshdr(elf_getscn(elf, table.sh_link), &names))
        return;
    image_load(tables->image, table.sh_offset, table.sh_size);
    image_load(tables->image, names.sh_offset, names.sh_size);
    Strings *found = NEW(locals->arena, Strings);
    Elf_Data *data = elf_getdata(at, NULL);
    GElf_Sym symbol;
    /* The local symbols come first. After `strip -x` only those of the sections are left. */
    for (int i = 0; (unsigned)i < table.sh_info && gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(elf, table.sh_link, symbol.st_name);
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
            locals->found = found;
        /* Link-time optimisation appends a suffix. */
        if (name && starts_with(name, locals->prefix))
            vec_push(locals->arena, found,
                     arena_substring(locals->arena, name, strcspn(name, ".")));
    }
}

const Strings *read_local_names(Arena *arena, const Library *library, const char *prefix)
{
    Locals locals = {arena, prefix, NULL};
    return read_tables_again(library, list_locals, &locals, &(Error){0}) ? locals.found : NULL;
}
