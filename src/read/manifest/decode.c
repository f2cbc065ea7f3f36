#include "decode.h"

#include <strings.h>

typedef VEC(char) AnyVector;

static const char *describe(Arena *arena, const Node *node)
{
    static const char *const kinds[] = {"nothing", "a text", "a list", "a mapping"};
    return node->kind == NODE_SCALAR && node->text ? arena_printf(arena, "`%.60s`", node->text)
                                                   : kinds[node->kind];
}

static bool wrong_type(Arena *arena, const Node *node, const char *name, const char *wanted,
                       Error *error)
{
    return FAIL(error, "%s: %s must be %s, not %s", location_text(arena, node->where), name, wanted,
                describe(arena, node));
}

static bool unknown_word(Arena *arena, const Node *node, const char *what, const char *context,
                         const Strings *valid, Error *error)
{
    return FAIL(error, "%s: unknown %s `%.60s` in %s; the nearest valid one is `%s` (all: %s)",
                location_text(arena, node->where), what, node->text, context,
                nearest_string(valid, node->text), strings_join(arena, valid, ", "));
}

static bool decode_texts(Arena *arena, const Node *node, Strings *texts, const char *name,
                         Error *error)
{
    *texts = (Strings){0};
    if (node->kind != NODE_LIST && node->kind != NODE_NULL)
        return wrong_type(arena, node, name, "a list, such as [a, b]", error);
    vec_each (child, &node->children) {
        if ((*child)->kind != NODE_SCALAR || !(*child)->text[0])
            return wrong_type(arena, *child, arena_printf(arena, "each item of %s", name), "a text",
                              error);
        vec_push(arena, texts, (*child)->text);
    }
    return true;
}

static bool decode_choice(Arena *arena, const Node *node, const Key *key, unsigned *choice,
                          const char *name, Error *error)
{
    Strings valid = {0};
    for (unsigned i = 0; key->choices[i]; i++) {
        *choice = i;
        if (same_string(key->choices[i], node->text))
            return true;
        vec_push(arena, &valid, key->choices[i]);
    }
    return node->kind == NODE_SCALAR
               ? unknown_word(arena, node, "value", name, &valid, error)
               : wrong_type(arena, node, name,
                            arena_printf(arena, "one of %s", strings_join(arena, &valid, ", ")),
                            error);
}

static bool decode_items(Arena *arena, const Node *node, const Key *key, void *field,
                         const char *name, Error *error)
{
    if (node->kind != NODE_LIST && node->kind != NODE_NULL)
        return wrong_type(arena, node, name, "a list", error);
    size_t count = node->children.count;
    AnyVector items = {arena_alloc_array(arena, count, key->item_size), count, count};
    memcpy(field, &items, sizeof items);
    for (size_t i = 0; i < count; i++) {
        char *item = items.items + i * key->item_size;
        memcpy(item, &node->children.items[i]->where, sizeof(Location));
        if (key->kind == VALUE_NODES)
            memcpy(item + sizeof(Location), (const void *)&node->children.items[i], sizeof(void *));
        else if (!decode_mapping(arena, node->children.items[i], key->keys, item,
                                 arena_printf(arena, "an item of %s", name), error))
            return false;
    }
    return true;
}

static bool decode_value(Arena *arena, const Node *node, const Key *key, void *target, Error *error)
{
    void *field = (char *)target + key->offset;
    const char *name = arena_printf(arena, "`%s`", key->name);
    const char *text = node->kind == NODE_SCALAR ? node->text : "";
    switch (key->kind) {
    case VALUE_TEXT:
        *(const char **)field = text;
        return text[strspn(text, " \t\n")] ||
               wrong_type(arena, node, name, "a text that is not empty", error);
    case VALUE_FLAG:
        *(bool *)field = strcasecmp(text, "true") == 0;
        return *(bool *)field || strcasecmp(text, "false") == 0 ||
               wrong_type(arena, node, name, "true or false", error);
    case VALUE_NUMBER:
        *(unsigned *)field = (unsigned)strtoul(text, NULL, 10);
        return (text[0] && !text[strspn(text, "0123456789")] && strlen(text) < 10) ||
               wrong_type(arena, node, name, "a whole number", error);
    case VALUE_TEXTS:
        return decode_texts(arena, node, field, name, error);
    case VALUE_CHOICE:
        return decode_choice(arena, node, key, field, name, error);
    case VALUE_SECTION:
        return node->kind == NODE_NULL ||
               decode_mapping(arena, node, key->keys, target, name, error);
    case VALUE_ITEMS:
    case VALUE_NODES:
        return decode_items(arena, node, key, field, name, error);
    }
    return false;
}

const Node *mapping_value(const Node *node, const char *key)
{
    for (size_t i = 0; node->kind == NODE_MAPPING && i + 1 < node->children.count; i += 2)
        if (same_string(node->children.items[i]->text, key))
            return node->children.items[i + 1];
    return NULL;
}

static const Key *find_key(Arena *arena, const Node *name, const Key *keys, const char *context,
                           Error *error)
{
    for (const Key *key = keys; key->name; key++)
        if (same_string(key->name, name->text))
            return key;
    Strings valid = {0};
    for (const Key *key = keys; key->name; key++)
        vec_push(arena, &valid, key->name);
    if (name->text)
        unknown_word(arena, name, "key", context, &valid, error);
    else
        wrong_type(arena, name, "a key", "a word", error);
    return NULL;
}

bool decode_mapping(Arena *arena, const Node *node, const Key *keys, void *target,
                    const char *context, Error *error)
{
    if (node->kind != NODE_MAPPING)
        return wrong_type(arena, node, context, "a mapping of keys to values", error);
    uint64_t seen = 0;
    for (size_t i = 0; i + 1 < node->children.count; i += 2) {
        const Node *name = node->children.items[i];
        const Key *key = find_key(arena, name, keys, context, error);
        if (!key)
            return false;
        if (seen >> (key - keys) & 1)
            return FAIL(error, "%s: the key `%s` is given twice", location_text(arena, name->where),
                        key->name);
        seen |= (uint64_t)1 << (key - keys);
        if (!decode_value(arena, node->children.items[i + 1], key, target, error))
            return false;
    }
    for (const Key *key = keys; key->name; key++)
        if (key->is_required && !(seen >> (key - keys) & 1))
            return FAIL(error, "%s: %s needs the key `%s`", location_text(arena, node->where),
                        context, key->name);
    return true;
}
