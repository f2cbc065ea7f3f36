#include "abicheck/read/library/library.h"

#include "abicheck/base/checksum.h"
#include "abicheck/os/parallel.h"
#include "abicheck/read/elf/elf.h"
#include "abicheck/read/macho/macho.h"
#include "abicheck/read/macho/macho_file.h"
#include "abicheck/read/pe/pe.h"

#include <inttypes.h>
#include <string.h>

enum { HASHED_AT_ONCE = 64 << 10, SNIFFED_BYTES = 4096 };

/* A kind of file, told by its first bytes. One that we do not read has a refusal. */
typedef struct FileKind {
    bool (*starts)(const char *start, size_t size);
    bool (*read)(Arena *arena, FileImage *image, Library *library, Error *error);
    const char *refusal;
    bool is_text;
} FileKind;

static bool starts_elf(const char *start, size_t size)
{
    return size >= SELFMAG && memcmp(start, ELFMAG, SELFMAG) == 0;
}

/* A text can start with these two letters too. */
static bool starts_pe(const char *start, size_t size)
{
    return starts_with(start, "MZ") && strlen(start) < size;
}

/* Big-endian Mach-O, WebAssembly and XCOFF. */
static bool starts_foreign(const char *start, size_t size)
{
    static const char magics[][4] = {"\xfe\xed\xfa\xcf", "\xfe\xed\xfa\xce", "\0asm"};
    for (size_t i = 0; size >= sizeof magics[0] && i < COUNT_OF(magics); i++)
        if (memcmp(start, magics[i], sizeof magics[i]) == 0)
            return true;
    return size > 2 && start[0] == 1 && (start[1] == '\xdf' || start[1] == '\xf7');
}

static bool starts_archive(const char *start, size_t size)
{
    return size && (starts_with(start, "!<arch>") || starts_with(start, "!<thin>"));
}

static bool starts_linker_script(const char *start, size_t size)
{
    return size && (strstr(start, "GNU ld script") ||
                    ((strstr(start, "INPUT") || strstr(start, "GROUP")) && strchr(start, '(')));
}

static const FileKind kinds[] = {
    {starts_elf, .read = read_elf_library},
    {starts_pe, .read = read_pe_library},
    {starts_macho, .read = read_macho_library},
    {starts_text_stub, .read = read_text_stub},
    {starts_foreign, .refusal = "is in a format that abicheck does not read"},
    {starts_archive, .refusal = "is a static archive, not a shared library"},
    {starts_linker_script, .is_text = true,
     .refusal = "is a linker script, not a shared library; name the file that it refers to"},
};

static const FileKind other_kind = {
    .refusal = "is not an ELF file, a DLL or a Mach-O file (bad magic number)", .is_text = true};

/* `start` ends in a NUL. */
static const FileKind *kind_of_start(const char *start, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].starts(start, size))
            return &kinds[i];
    return &other_kind;
}

static const FileKind *kind_of(Arena *arena, FileImage *image)
{
    size_t size = image->size < SNIFFED_BYTES ? image->size : SNIFFED_BYTES;
    image_load(image, 0, size);
    return kind_of_start(arena_substring(arena, (const char *)image->bytes, size), size);
}

Library *library_open(Arena *arena, const char *path, Error *error)
{
    Arena scratch = {0};
    FileImage image;
    if (!image_open(&scratch, &image, path, IMAGE_COPIED, error))
        return NULL;
    Library *library = NEW(arena, Library);
    library->file = source_file_named(arena, path);
    library->stamp = image.file.stamp;
    library->soname = "";
    const FileKind *kind = kind_of(&scratch, &image);
    bool is_valid = kind->read ? kind->read(arena, &image, library, error)
                               : FAIL(error, "%s: %s", path, kind->refusal);
    bool is_whole = image_was_read_whole(&image, error);
    image_close(&image);
    arena_release(&scratch);
    return is_valid && is_whole ? library : NULL;
}

const Library *library_open_shared(const char *path, Error *error)
{
    static Arena lasting;
    static Map opened;
    global_lock();
    const Library *library = map_get(&opened, path);
    global_unlock();
    if (library && require_unchanged(path, library->stamp, &(Error){0}))
        return library;
    Arena own = {0};
    path = arena_string(&own, path);
    library = library_open(&own, path, error);
    global_lock();
    if (library) {
        map_put(&lasting, &opened, path, library);
        arena_adopt(&lasting, &own);
    }
    global_unlock();
    arena_release(&own);
    return library;
}

static const FileKind *kind_at(const char *path)
{
    InputFile file;
    Error ignored;
    if (!file_open(&file, path, &ignored))
        return &other_kind;
    char start[SNIFFED_BYTES + 1] = {0};
    size_t size = file.stamp.size < SNIFFED_BYTES ? (size_t)file.stamp.size : SNIFFED_BYTES;
    bool is_read = size && file_read(&file, 0, start, size, &ignored);
    file_close(&file);
    return is_read ? kind_of_start(start, size) : &other_kind;
}

bool looks_like_binary(const char *path)
{
    return !kind_at(path)->is_text;
}

bool is_foreign_library(const char *path)
{
    return kind_at(path)->starts == starts_foreign;
}

bool starts_like_library(const char *start, size_t size)
{
    return starts_elf(start, size) || starts_macho(start, size) || starts_foreign(start, size);
}

bool is_linker_script(const char *path)
{
    return kind_at(path)->starts == starts_linker_script;
}

static bool hash_range(Checksum *checksum, const InputFile *file, FileRange range, Error *error)
{
    for (uint64_t done = 0; done < range.size; done += HASHED_AT_ONCE) {
        unsigned char bytes[HASHED_AT_ONCE];
        size_t size =
            range.size - done < HASHED_AT_ONCE ? (size_t)(range.size - done) : HASHED_AT_ONCE;
        if (!file_read(file, range.offset + done, bytes, size, error))
            return false;
        checksum_add(checksum, bytes, size);
    }
    return true;
}

/* These tables need not lie among the code and data. */
static void hash_names(Arena *arena, Checksum *checksum, const Library *library)
{
    Text text = {.arena = arena};
    vec_each (symbol, &library->exports)
        text_printf(&text, "%s %" PRIx64 "\n", symbol->name, symbol->address);
    vec_each (import, &library->linkage.imports)
        text_printf(&text, "%s\n", import->name);
    checksum_add(checksum, text_string(&text), text.length);
}

const char *library_sha256(Arena *arena, const Library *library, Error *error)
{
    InputFile file;
    if (!file_open(&file, library->file->path, error))
        return NULL;
    Checksum checksum = checksum_start(arena, CHECKSUM_SHA256);
    bool is_read = library->loaded.count ||
                   hash_range(&checksum, &file, (FileRange){0, file.stamp.size}, error);
    vec_each (range, &library->loaded)
        is_read = is_read && hash_range(&checksum, &file, *range, error);
    if (library->loaded.count)
        hash_names(arena, &checksum, library);
    file_close(&file);
    if (!is_read || !require_unchanged(file.path, library->stamp, error))
        return NULL;
    return checksum_finish(&checksum);
}
