#include "json_stream.h"

#include "escaping.h"

#include <string.h>

static json_object *add(json_object *parent, const char *key, json_object *value)
{
    if (!parent || !value ||
        (key ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)) !=
            0)
        out_of_memory();
    return value;
}

json_object *add_object(json_object *parent, const char *key)
{
    return add(parent, key, json_object_new_object());
}

json_object *add_array(json_object *parent, const char *key)
{
    return add(parent, key, json_object_new_array());
}

void add_string(json_object *parent, const char *key, const char *string)
{
    Arena scratch = {0};
    Text clean = {.arena = &scratch};
    if (!string)
        return;
    add_clean(&clean, string, true);
    add(parent, key, json_object_new_string(text_string(&clean)));
    arena_release(&scratch);
}

void add_number(json_object *parent, const char *key, size_t number)
{
    add(parent, key, json_object_new_int64((int64_t)number));
}

void add_boolean(json_object *parent, const char *key, bool value)
{
    add(parent, key, json_object_new_boolean(value));
}

static void start_line(const JsonStream *stream)
{
    text_add_char(stream->writer->text, '\n');
    text_repeat(stream->writer->text, ' ', 2 * stream->depth);
}

static void start_value(JsonStream *stream, const char *key)
{
    text_add(stream->writer->text, stream->needs_comma ? "," : "");
    if (stream->depth)
        start_line(stream);
    if (key)
        text_printf(stream->writer->text, "\"%s\": ", key);
    stream->needs_comma = true;
}

void stream_open(JsonStream *stream, const char *key, char bracket)
{
    start_value(stream, key);
    text_add_char(stream->writer->text, bracket);
    stream->depth++;
    stream->needs_comma = false;
}

void stream_close(JsonStream *stream, char bracket)
{
    stream->depth--;
    if (stream->needs_comma)
        start_line(stream);
    text_add_char(stream->writer->text, bracket);
    text_add(stream->writer->text, stream->depth ? "" : "\n");
    stream->needs_comma = true;
}

static void stream_value(JsonStream *stream, const char *key, json_object *value)
{
    Text *text = stream->writer->text;
    const char *at = json_object_to_json_string_ext(
        value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!at)
        out_of_memory();
    start_value(stream, key);
    for (;; at++) {
        size_t plain = strcspn(at, "\n#\x7f\xc2");
        text_append(text, at, plain);
        at += plain;
        if (!*at)
            return;
        /* JSON allows these in strings as they are; a terminal or a CI runner would act on them. */
        bool is_c1 = (unsigned char)at[0] == 0xc2 && (unsigned char)at[1] < 0xa0;
        if (is_c1 || *at == 0x7f || starts_with(at, "##"))
            text_printf(text, "\\u%04x", (unsigned char)*(at += is_c1));
        else if (*at == '\n')
            start_line(stream);
        else
            text_add_char(text, *at);
    }
}

void stream_item(JsonStream *stream, json_object *item)
{
    stream_value(stream, NULL, item);
    json_object_put(item);
    writer_advance(stream->writer);
}

void stream_members(JsonStream *stream, json_object *object)
{
    struct json_object_iterator end = json_object_iter_end(object);
    for (struct json_object_iterator member = json_object_iter_begin(object);
         !json_object_iter_equal(&member, &end); json_object_iter_next(&member))
        stream_value(stream, json_object_iter_peek_name(&member),
                     json_object_iter_peek_value(&member));
    json_object_put(object);
    writer_advance(stream->writer);
}
