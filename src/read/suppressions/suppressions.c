#include "abicheck/read/suppressions/suppressions.h"

typedef struct IniReader {
    Arena *arena;
    Location at;
    Error *error;
} IniReader;

static const char *rest_of(const IniReader *reader)
{
    return reader->at.file->text + reader->at.offset;
}

static char take(IniReader *reader)
{
    char taken = reader->at.file->text[reader->at.offset++];
    reader->at.line += taken == '\n';
    return taken;
}

static bool refuse(const IniReader *reader, Location where, const char *cause)
{
    return FAIL(reader->error, "%s: not a valid suppression file: %s",
                location_text(reader->arena, where), cause);
}

static void skip_comment(IniReader *reader)
{
    if (*rest_of(reader) == ';' || *rest_of(reader) == '#')
        reader->at.offset += (uint32_t)strcspn(rest_of(reader), "\n");
}

static void skip_blanks_and_comments(IniReader *reader)
{
    for (skip_comment(reader); is_blank(*rest_of(reader)); skip_comment(reader))
        take(reader);
}

static const char *take_word(IniReader *reader)
{
    const char *start = rest_of(reader);
    while (is_word_char(*rest_of(reader)) || *rest_of(reader) == '-')
        take(reader);
    return arena_substring(reader->arena, start, (size_t)(rest_of(reader) - start));
}

static bool take_mark(IniReader *reader, char mark)
{
    reader->at.offset += (uint32_t)strspn(rest_of(reader), " \t");
    return *rest_of(reader) == mark && take(reader);
}

/* A backslash joins two lines, or takes the meaning from a character that has one in the file. */
static void take_escape(IniReader *reader, Text *value)
{
    const char *at = rest_of(reader);
    if (starts_with(at, "\r\n"))
        take(reader);
    if (*rest_of(reader) == '\n')
        take(reader);
    else if (*at && strchr("\\;#[]{},=", *at))
        text_add_char(value, take(reader));
    else
        text_add_char(value, '\\');
}

/* It ends with its line, unless a list is still open. */
static const char *take_value(IniReader *reader)
{
    Text value = {.arena = reader->arena};
    size_t open_lists = 0;
    skip_blanks_and_comments(reader);
    for (; *rest_of(reader); skip_comment(reader)) {
        char next = take(reader);
        if (next == '\n' && !open_lists)
            break;
        open_lists += next == '{';
        open_lists -= next == '}' && open_lists;
        if (next == '\\')
            take_escape(reader, &value);
        else if (is_blank(next))
            text_add_char(&value, ' ');
        else
            text_add_char(&value, next);
        if (next == ',')
            skip_blanks_and_comments(reader);
    }
    while (value.length && value.data[value.length - 1] == ' ')
        value.data[--value.length] = '\0';
    return open_lists ? NULL : text_string(&value);
}

static bool read_section(IniReader *reader, Suppressions *suppressions, Location where)
{
    skip_blanks_and_comments(reader);
    const char *name = take_word(reader);
    if (!*name || !take_mark(reader, ']'))
        return refuse(reader, where, "a section is written [NAME]");
    vec_push(reader->arena, suppressions, (Suppression){.section = name, .where = where});
    return true;
}

static bool read_property(IniReader *reader, Suppressions *suppressions, Location where)
{
    Property property = {.name = take_word(reader), .value = ""};
    if (!suppressions->count)
        return refuse(reader, where, "it must start with a section, such as [suppress_type]");
    bool has_value = take_mark(reader, '=');
    if (!*property.name || (!has_value && !strchr(";#\r\n", *rest_of(reader))))
        return refuse(reader, where, "a property is written NAME = VALUE");
    if (has_value && !(property.value = take_value(reader)))
        return refuse(reader, where, "this list has no `}`");
    vec_push(reader->arena, &vec_last(suppressions)->properties, property);
    return true;
}

bool suppressions_parse(Arena *arena, const SourceFile *file, Suppressions *suppressions,
                        Error *error)
{
    IniReader reader = {.arena = arena, .at = {file, 1, 0}, .error = error};
    for (skip_blanks_and_comments(&reader); *rest_of(&reader); skip_blanks_and_comments(&reader)) {
        Location where = reader.at;
        if (!(take_mark(&reader, '[') ? read_section : read_property)(&reader, suppressions, where))
            return false;
    }
    return true;
}

const char *property_of(const Suppression *suppression, const char *name)
{
    vec_each (property, &suppression->properties)
        if (same_string(property->name, name))
            return property->value;
    return NULL;
}
