/* Writes a JSON document piece by piece. json-c builds and spells the pieces; only the containers
 * that hold the long lists are opened and closed here. */
#pragma once

#include "writer.h"

#include <json-c/json.h>

/* Adding hands the value to its parent. A NULL key appends to an array. */
json_object *add_object(json_object *parent, const char *key);
json_object *add_array(json_object *parent, const char *key);
void add_string(json_object *parent, const char *key, const char *string); /* NULL adds nothing */
void add_number(json_object *parent, const char *key, size_t number);
void add_boolean(json_object *parent, const char *key, bool value);

/* Start with `JsonStream stream = {.writer = writer}`. */
typedef struct JsonStream {
    Writer *writer;
    size_t depth;
    bool needs_comma;
} JsonStream;

/* `bracket` is { or [, and then } or ]. A key needs no escaping, and is NULL outside an object. */
void stream_open(JsonStream *stream, const char *key, char bracket);
void stream_close(JsonStream *stream, char bracket);

/* These free what they are given, and advance the writer. */
void stream_item(JsonStream *stream, json_object *item);
void stream_members(JsonStream *stream, json_object *object);
