#include "json_values.h"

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

void finish_json(Text *text, json_object *root)
{
    const char *document = json_object_to_json_string_ext(
        root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!document)
        out_of_memory();
    /* JSON allows these in strings as they are; a terminal or a CI runner would act on them. */
    for (const char *at = document; *at; at++) {
        bool is_c1 = (unsigned char)at[0] == 0xc2 && (unsigned char)at[1] < 0xa0;
        if (is_c1 || *at == 0x7f || starts_with(at, "##"))
            text_printf(text, "\\u%04x", (unsigned char)*(at += is_c1));
        else
            text_add_char(text, *at);
    }
    text_add_char(text, '\n');
    json_object_put(root);
}
