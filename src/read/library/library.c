#include "abicheck/read/library/library.h"

#include "abicheck/read/elf/elf.h"

#include "abicheck/base/text.h"
#include "abicheck/os/file.h"
#include "abicheck/read/pe/pe.h"

#include <sha2.h>

enum { HASHED_AT_ONCE = 4 << 20, SNIFFED_BYTES = 4096 };

static bool has_magic(const MappedFile *file, const char *magic)
{
    return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

static bool is_archive(const MappedFile *file)
{
    return has_magic(file, "!<arch>") || has_magic(file, "!<thin>");
}

static const char *describe_other_file(Arena *arena, const MappedFile *file)
{
    if (is_archive(file))
        return "is a static archive, not a shared library";
    const char *start = arena_substring(arena, (const char *)file->bytes,
                                        file->size < SNIFFED_BYTES ? file->size : SNIFFED_BYTES);
    if (strstr(start, "GNU ld script") ||
        ((strstr(start, "INPUT") || strstr(start, "GROUP")) && strchr(start, '(')))
        return "is a linker script, not a shared library; name the file that it refers to";
    return "is not an ELF file or a DLL (bad magic number)";
}

Library *library_open(Arena *arena, const char *path, Error *error)
{
    Library *library = NEW(arena, Library);
    library->file = source_file_named(arena, path);
    library->soname = "";
    if (!file_map(&library->image, path, error))
        return NULL;
    bool read = false;
    if (has_magic(&library->image, ELFMAG))
        read = read_elf_library(arena, library, error);
    else if (has_magic(&library->image, "MZ"))
        read = read_pe_library(arena, library, error);
    else
        error_set(error, "%s: %s", path, describe_other_file(arena, &library->image));
    if (!read) {
        library_close(library);
        return NULL;
    }
    strings_sort(&library->needed);
    return library;
}

void library_close(Library *library)
{
    if (library)
        file_unmap(&library->image);
}

bool looks_like_binary(const char *path)
{
    MappedFile file;
    Error ignored;
    if (!file_map(&file, path, &ignored))
        return false;
    bool is_dll = has_magic(&file, "MZ") &&
                  memchr(file.bytes, 0, file.size < SNIFFED_BYTES ? file.size : SNIFFED_BYTES);
    bool is_binary = has_magic(&file, ELFMAG) || is_dll || is_archive(&file);
    file_unmap(&file);
    return is_binary;
}

const char *library_sha256(Arena *arena, const Library *library)
{
    SHA2_CTX context;
    SHA256Init(&context);
    for (size_t done = 0; done < library->image.size; done += HASHED_AT_ONCE) {
        size_t left = library->image.size - done;
        size_t size = left < HASHED_AT_ONCE ? left : HASHED_AT_ONCE;
        SHA256Update(&context, library->image.bytes + done, size);
        file_forget_pages(library->image.bytes + done, size);
    }
    return SHA256End(&context, arena_alloc(arena, SHA256_DIGEST_STRING_LENGTH));
}
