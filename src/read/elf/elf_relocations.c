#include "elf_tables.h"

#include <string.h>

/* Tags that an older <elf.h> lacks. */
enum {
    TAG_RELR_SIZE = 35,
    TAG_RELR = 36,
    TAG_ANDROID_REL = 0x6000000f,
    TAG_ANDROID_REL_SIZE,
    TAG_ANDROID_RELA,
    TAG_ANDROID_RELA_SIZE,
    TAG_ANDROID_RELR = 0x6fffe000,
    TAG_ANDROID_RELR_SIZE
};

/* Each processor's number for each kind, in the order of RelocationKind. */
static const struct {
    uint16_t machine;
    uint32_t types[RELOCATION_OTHER];
} machines[] = {
    {EM_X86_64, {R_X86_64_COPY, R_X86_64_RELATIVE, R_X86_64_TPOFF64}},
    {EM_386, {R_386_COPY, R_386_RELATIVE, R_386_TLS_TPOFF}},
    {EM_AARCH64, {R_AARCH64_COPY, R_AARCH64_RELATIVE, R_AARCH64_TLS_TPREL}},
    {EM_ARM, {R_ARM_COPY, R_ARM_RELATIVE, R_ARM_TLS_TPOFF32}},
    {EM_PPC, {R_PPC_COPY, R_PPC_RELATIVE, R_PPC_TPREL32}},
    {EM_PPC64, {R_PPC64_COPY, R_PPC64_RELATIVE, R_PPC64_TPREL64}},
    {EM_RISCV, {R_RISCV_COPY, R_RISCV_RELATIVE, R_RISCV_TLS_TPREL64}},
    {EM_S390, {R_390_COPY, R_390_RELATIVE, R_390_TLS_TPOFF}},
    {EM_MIPS, {R_MIPS_COPY, R_MIPS_REL32, R_MIPS_TLS_TPREL32}},
    {EM_SPARC, {R_SPARC_COPY, R_SPARC_RELATIVE, R_SPARC_TLS_TPOFF32}},
    {EM_SPARCV9, {R_SPARC_COPY, R_SPARC_RELATIVE, R_SPARC_TLS_TPOFF64}},
};

typedef struct RelocationWalk {
    const ElfTables *tables;
    RelocationVisitor *visit;
    void *context;
    const uint32_t *types; /* NULL for a processor that is not in the table */
    size_t word_size;
    bool big_endian;
} RelocationWalk;

static void visit_entry(const RelocationWalk *walk, const GElf_Rela *entry, bool has_addend)
{
    RelocationKind kind = walk->types ? 0 : RELOCATION_OTHER;
    while (kind < RELOCATION_OTHER && walk->types[kind] != GELF_R_TYPE(entry->r_info))
        kind++;
    walk->visit(walk->context, &(Relocation){kind, entry->r_offset, (uint64_t)entry->r_addend,
                                             (uint32_t)GELF_R_SYM(entry->r_info), has_addend});
}

static Bytes table_bytes(const RelocationWalk *walk, int64_t tag, int64_t size_tag)
{
    const Elf_Data *data =
        dynamic_table(walk->tables, tag, dynamic_value(walk->tables, size_tag), ELF_T_BYTE);
    return data ? (Bytes){data->d_buf, data->d_size} : (Bytes){0};
}

/* An even word is an address. An odd one has a bit for each of the words that follow the last. */
static void walk_bitmaps(const RelocationWalk *walk, Bytes table)
{
    Relocation relocation = {.kind = RELOCATION_RELATIVE};
    for (size_t at = 0; at + walk->word_size <= table.size; at += walk->word_size) {
        uint64_t word = read_integer(table.data + at, walk->word_size, walk->big_endian);
        if (!(word & 1)) {
            relocation.address = word;
            walk->visit(walk->context, &relocation);
            continue;
        }
        for (size_t bit = 1; bit < walk->word_size * 8; bit++) {
            relocation.address += walk->word_size;
            if (word >> bit & 1)
                walk->visit(walk->context, &relocation);
        }
    }
}

/* Android's format: groups of signed LEB128 numbers, each of which says what its entries share. */
static void walk_groups(const RelocationWalk *walk, Bytes table, bool has_addend)
{
    enum { SHARES_INFO = 1, SHARES_STEP = 2, SHARES_ADDEND = 4, HAS_ADDEND = 8 };
    static const char magic[] = "APS2";
    if (table.size < strlen(magic) || memcmp(table.data, magic, strlen(magic)) != 0)
        return;
    table = (Bytes){table.data + strlen(magic), table.size - strlen(magic)};
    uint64_t left = take_leb128(&table, true);
    GElf_Rela entry = {.r_offset = take_leb128(&table, true)};
    uint64_t info = 0;
    uint64_t addend = 0;
    /* Entries that share everything take no room, so the file's size is the only bound. */
    for (left = left < walk->tables->image->size ? left : 0; left && table.size;) {
        uint64_t count = take_leb128(&table, true);
        uint64_t flags = take_leb128(&table, true);
        uint64_t step = flags & SHARES_STEP ? take_leb128(&table, true) : 0;
        info = flags & SHARES_INFO ? take_leb128(&table, true) : info;
        uint64_t addends = flags & (HAS_ADDEND | SHARES_ADDEND);
        addend = flags & HAS_ADDEND ? addend : 0;
        addend += addends == (HAS_ADDEND | SHARES_ADDEND) ? take_leb128(&table, true) : 0;
        for (; count && left; count--, left--) {
            entry.r_offset += flags & SHARES_STEP ? step : take_leb128(&table, true);
            info = flags & SHARES_INFO ? info : take_leb128(&table, true);
            addend += addends == HAS_ADDEND ? take_leb128(&table, true) : 0;
            entry.r_info =
                walk->word_size == 8 ? info : GELF_R_INFO(ELF32_R_SYM(info), ELF32_R_TYPE(info));
            entry.r_addend = (int64_t)addend;
            visit_entry(walk, &entry, has_addend);
        }
    }
}

void each_relocation(const ElfTables *tables, RelocationVisitor *visit, void *context)
{
    GElf_Ehdr header = {0};
    gelf_getehdr(tables->elf, &header);
    RelocationWalk walk = {tables, visit, context,
                           .word_size = header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4,
                           .big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB};
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (machines[i].machine == header.e_machine)
            walk.types = machines[i].types;

    Elf_Data *data = dynamic_table(tables, DT_RELA, dynamic_value(tables, DT_RELASZ), ELF_T_RELA);
    GElf_Rela with_addend;
    for (int i = 0; gelf_getrela(data, i, &with_addend); i++)
        visit_entry(&walk, &with_addend, true);
    data = dynamic_table(tables, DT_REL, dynamic_value(tables, DT_RELSZ), ELF_T_REL);
    GElf_Rel plain;
    for (int i = 0; gelf_getrel(data, i, &plain); i++)
        visit_entry(&walk, &(GElf_Rela){plain.r_offset, plain.r_info, 0}, false);
    walk_bitmaps(&walk, table_bytes(&walk, TAG_RELR, TAG_RELR_SIZE));
    walk_bitmaps(&walk, table_bytes(&walk, TAG_ANDROID_RELR, TAG_ANDROID_RELR_SIZE));
    walk_groups(&walk, table_bytes(&walk, TAG_ANDROID_RELA, TAG_ANDROID_RELA_SIZE), true);
    walk_groups(&walk, table_bytes(&walk, TAG_ANDROID_REL, TAG_ANDROID_REL_SIZE), false);
}

uint64_t addend_of(const ElfTables *tables, const Relocation *relocation)
{
    if (relocation->has_addend)
        return relocation->addend;
    Bytes word = bytes_at_address(tables, relocation->address,
                                  gelf_fsize(tables->elf, ELF_T_ADDR, 1, EV_CURRENT));
    return read_integer(word.data, word.size,
                        elf_getident(tables->elf, NULL)[EI_DATA] == ELFDATA2MSB);
}
