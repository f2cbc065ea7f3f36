#include "abicheck/base/source_file.h"

static const char *wide_encoding(const char *bytes, size_t size)
{
    if (size >= 4 && (!memcmp(bytes, "\xff\xfe\0\0", 4) || !memcmp(bytes, "\0\0\xfe\xff", 4)))
        return "UTF-32";
    if (starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff"))
        return "UTF-16";
    bool alternates =
        size >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1];
    return alternates ? "UTF-16" : NULL;
}

SourceFile *source_file_from(Arena *arena, const char *path, const char *bytes, size_t size,
                             Error *error)
{
    const char *encoding = wide_encoding(bytes, size);
    if (encoding) {
        error_set(error, "%s: is encoded as %s; save it as UTF-8", path, encoding);
        return NULL;
    }
    if (strlen(bytes) != size) {
        error_set(error, "%s: holds a NUL byte at offset %zu, so it is not a text file", path,
                  strlen(bytes));
        return NULL;
    }
    SourceFile *file = source_file_named(arena, path);
    file->had_byte_order_mark = starts_with(bytes, "\xef\xbb\xbf");
    size_t skipped = file->had_byte_order_mark ? 3 : 0;
    file->text = bytes + skipped;
    file->size = size - skipped;
    file->had_bare_returns = !strchr(bytes, '\n') && strchr(bytes, '\r');
    if (file->had_bare_returns) {
        char *text = arena_string(arena, file->text);
        for (char *at = text; (at = strchr(at, '\r'));)
            *at = '\n';
        file->text = text;
    }
    return file;
}

SourceFile *source_file_named(Arena *arena, const char *path)
{
    SourceFile *file = NEW(arena, SourceFile);
    file->path = path;
    return file;
}

Text saved_like(const SourceFile *older, const Text *text)
{
    if (!older)
        return *text;
    const char *line_end = strstr(older->text, "\r\n") ? "\r\n" : "\n";
    if (older->had_bare_returns)
        line_end = "\r";
    Text saved = {.arena = text->arena};
    text_add(&saved, older->had_byte_order_mark ? "\xef\xbb\xbf" : "");
    for (const char *line = text_string(text); *line;) {
        size_t length = strcspn(line, "\n");
        text_append(&saved, line, length);
        line += length;
        if (*line) {
            text_add(&saved, line_end);
            line++;
        }
    }
    return saved;
}
