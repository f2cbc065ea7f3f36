#include "abicheck/read/library/library.h"

#include "abicheck/base/text.h"
#include "abicheck/read/elf/elf.h"
#include "abicheck/read/pe/pe.h"

#include <sha2.h>

enum { HASHED_AT_ONCE = 64 << 10, SNIFFED_BYTES = 4096 };

typedef enum FileKind { FILE_ELF, FILE_PE, FILE_ARCHIVE, FILE_LINKER_SCRIPT, FILE_OTHER } FileKind;

static FileKind kind_of(Arena *arena, FileImage *image)
{
    size_t size = image->size < SNIFFED_BYTES ? image->size : SNIFFED_BYTES;
    image_load(image, 0, size);
    const char *start = arena_substring(arena, (const char *)image->bytes, size);
    if (starts_with(start, ELFMAG))
        return FILE_ELF;
    /* A text can start with these two letters too. */
    if (starts_with(start, "MZ") && strlen(start) < size)
        return FILE_PE;
    if (starts_with(start, "!<arch>") || starts_with(start, "!<thin>"))
        return FILE_ARCHIVE;
    if (strstr(start, "GNU ld script") ||
        ((strstr(start, "INPUT") || strstr(start, "GROUP")) && strchr(start, '(')))
        return FILE_LINKER_SCRIPT;
    return FILE_OTHER;
}

static bool read_tables(Arena *arena, FileImage *image, Library *library, Error *error)
{
    switch (kind_of(image->arena, image)) {
    case FILE_ELF:
        return read_elf_library(arena, image, library, error);
    case FILE_PE:
        return read_pe_library(arena, image, library, error);
    case FILE_ARCHIVE:
        return FAIL(error, "%s: is a static archive, not a shared library", image->path);
    case FILE_LINKER_SCRIPT:
        return FAIL(error,
                    "%s: is a linker script, not a shared library; name the file that it refers to",
                    image->path);
    default:
        return FAIL(error, "%s: is not an ELF file or a DLL (bad magic number)", image->path);
    }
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
    bool is_valid = read_tables(arena, &image, library, error);
    bool is_whole = image_was_read_whole(&image, error);
    image_close(&image);
    arena_release(&scratch);
    return is_valid && is_whole ? library : NULL;
}

static FileKind kind_at(const char *path)
{
    Arena scratch = {0};
    FileImage image;
    Error ignored;
    if (!image_open(&scratch, &image, path, IMAGE_COPIED, &ignored))
        return FILE_OTHER;
    FileKind kind = kind_of(&scratch, &image);
    image_close(&image);
    arena_release(&scratch);
    return kind;
}

bool looks_like_binary(const char *path)
{
    FileKind kind = kind_at(path);
    return kind == FILE_ELF || kind == FILE_PE || kind == FILE_ARCHIVE;
}

bool is_linker_script(const char *path)
{
    return kind_at(path) == FILE_LINKER_SCRIPT;
}

const char *library_sha256(Arena *arena, const Library *library, Error *error)
{
    InputFile file;
    if (!file_open(&file, library->file->path, error))
        return NULL;
    SHA2_CTX context;
    SHA256Init(&context);
    bool is_read = true;
    for (uint64_t done = 0; is_read && done < file.stamp.size; done += HASHED_AT_ONCE) {
        unsigned char bytes[HASHED_AT_ONCE];
        uint64_t left = file.stamp.size - done;
        size_t size = left < HASHED_AT_ONCE ? (size_t)left : HASHED_AT_ONCE;
        is_read = file_read(&file, done, bytes, size, error);
        if (is_read)
            SHA256Update(&context, bytes, size);
    }
    file_close(&file);
    if (!is_read || !require_unchanged(file.path, library->stamp, error))
        return NULL;
    return SHA256End(&context, arena_alloc(arena, SHA256_DIGEST_STRING_LENGTH));
}
