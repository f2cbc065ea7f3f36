/* The records that describe types, which CodeView calls leaves, and where each tag is defined. */
#include "pdb_reader.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/cxx_spelling.h"

#include <string.h>

enum { IS_FORWARD = 0x80, HAS_UNIQUE_NAME = 0x200 };

static Leaves read_leaves(PdbReader *reader, uint32_t number)
{
    Leaves leaves = {0};
    Cursor stream = pdb_stream(&reader->scratch, reader->file, number);
    if (!stream.left.size)
        return leaves;
    Cursor header = stream;
    take_number(&header, 4);
    take_bytes(&stream, take_number(&header, 4));
    take_bytes(&header, 8);
    for (Cursor rest = take_bytes(&stream, take_number(&header, 4)); rest.left.size;) {
        Leaf *leaf = vec_extend(&reader->scratch, &leaves);
        leaf->kind = take_record(&rest, &leaf->body);
    }
    return leaves;
}

static Leaf leaf_in(PdbReader *reader, const Leaves *leaves, uint32_t index)
{
    if (index >= FIRST_TYPE_INDEX && index - FIRST_TYPE_INDEX < leaves->count)
        return leaves->items[index - FIRST_TYPE_INDEX];
    if (index >= FIRST_TYPE_INDEX)
        pdb_corrupt(reader->file, "a type's index lies past the last type");
    return (Leaf){.body.file = reader->file};
}

Leaf leaf_at(PdbReader *reader, uint32_t index)
{
    return leaf_in(reader, &reader->leaves, index);
}

static bool is_unnamed(const char *name)
{
    const char *own = unscoped_name(name);
    return !*own || *own == '<' || starts_with(own, "__unnamed");
}

Tag tag_at(PdbReader *reader, uint32_t index)
{
    Leaf leaf = leaf_at(reader, index);
    Cursor *body = &leaf.body;
    /* These have 32 bits of properties, and the count of members after the types. */
    bool is_wide = leaf.kind >= LF_CLASS2 && leaf.kind <= LF_UNION2;
    Tag tag = {.kind = TYPE_STRUCT, .is_class = leaf.kind == LF_CLASS || leaf.kind == LF_CLASS2};
    if (leaf.kind == LF_UNION || leaf.kind == LF_UNION2)
        tag.kind = TYPE_UNION;
    else if (leaf.kind == LF_ENUM)
        tag.kind = TYPE_ENUM;
    else if (!is_wide && !tag.is_class && leaf.kind != LF_STRUCTURE && leaf.kind != LF_INTERFACE)
        return (Tag){0};
    uint32_t properties = take_number(body, 4) >> (is_wide ? 0 : 16);
    tag.underlying = tag.kind == TYPE_ENUM ? take_number(body, 4) : 0;
    tag.fields = take_number(body, 4);
    take_bytes(body, tag.kind == TYPE_STRUCT ? 8 : 0);
    if (is_wide)
        take_numeric(body);
    tag.size = tag.kind == TYPE_ENUM ? 0 : (uint64_t)take_numeric(body);
    tag.key = take_name(body);
    tag.name = is_unnamed(tag.key) ? NULL : tag.key;
    tag.key = properties & HAS_UNIQUE_NAME ? take_name(body) : tag.key;
    tag.is_forward = properties & IS_FORWARD;
    return tag;
}

/*
 * Two C files may each define a `struct node`, and a forward reference does not say which it means.
 * A definition in a header is preferred to one in a source file. An unnamed tag's definition is the
 * first that follows the reference.
 */
uint32_t definition_of(PdbReader *reader, uint32_t index)
{
    Tag tag = tag_at(reader, index);
    const Indexes *candidates = tag.is_forward ? map_get(&reader->definitions, tag.key) : NULL;
    uint32_t chosen = index;
    for (size_t i = 0; candidates && i < candidates->count; i++) {
        uint32_t candidate = candidates->items[i];
        const SourceFile *file = reader->places[candidate - FIRST_TYPE_INDEX].file;
        bool is_fit = tag.name ? file && !is_source_path(file->path) : candidate > index;
        if (is_fit)
            return candidate;
        chosen = i ? chosen : candidate;
    }
    return chosen;
}

static const char *string_of_id(PdbReader *reader, const Leaves *ids, uint32_t index)
{
    Leaf leaf = leaf_in(reader, ids, index);
    if (leaf.kind != LF_STRING_ID)
        return "";
    take_number(&leaf.body, 4);
    return take_name(&leaf.body);
}

static const SourceFile *file_named(PdbReader *reader, Map *files, const char *name)
{
    MapEntry *known = map_entry(&reader->scratch, files, name);
    if (!known->value) {
        char *path = arena_string(&reader->scratch, name);
        for (char *at = path; (at = strchr(at, '\\'));)
            *at = '/';
        known->value = debug_source_file(reader->arena, path);
        note_source_file(&reader->records, path);
    }
    return known->value;
}

static void note_function(PdbReader *reader, Cursor body)
{
    take_number(&body, 4);
    uint32_t type = take_number(&body, 4);
    const char *name = take_name(&body);
    bool is_ambiguous =
        map_has(&reader->functions, name) && map_number(&reader->functions, name) != type;
    map_put_number(&reader->scratch, &reader->functions, name, is_ambiguous ? 0 : type);
}

/* A second stream of leaves has the functions by name, and each tag's file and line. */
static void read_ids(PdbReader *reader)
{
    enum { NAMES_HEADER = 12 };
    Leaves ids = read_leaves(reader, STREAM_IDS);
    Cursor names = pdb_named_stream(&reader->scratch, reader->file, "/names");
    Map files = {0};
    vec_each (id, &ids) {
        Cursor body = id->body;
        if (id->kind == LF_FUNC_ID)
            note_function(reader, body);
        if (id->kind != LF_UDT_SRC_LINE && (id->kind != LF_UDT_MOD_SRC_LINE || !names.left.size))
            continue;
        uint32_t place = take_number(&body, 4) - FIRST_TYPE_INDEX;
        uint32_t source = take_number(&body, 4);
        Cursor name = names;
        if (id->kind == LF_UDT_MOD_SRC_LINE)
            take_bytes(&name, (uint64_t)NAMES_HEADER + source);
        const char *path =
            id->kind == LF_UDT_SRC_LINE ? string_of_id(reader, &ids, source) : take_name(&name);
        if (*path && place < reader->leaves.count && !reader->places[place].file)
            reader->places[place] =
                (Location){file_named(reader, &files, path), .line = take_number(&body, 4)};
    }
}

void index_types(PdbReader *reader)
{
    Arena *scratch = &reader->scratch;
    reader->leaves = read_leaves(reader, STREAM_TYPES);
    reader->places = NEW_ARRAY(scratch, Location, reader->leaves.count);
    for (uint32_t index = FIRST_TYPE_INDEX; index - FIRST_TYPE_INDEX < reader->leaves.count;
         index++) {
        Tag tag = tag_at(reader, index);
        Indexes *namesakes = tag.kind && !tag.is_forward
                                 ? MAP_SLOT(scratch, &reader->definitions, tag.key, Indexes)
                                 : NULL;
        if (namesakes)
            vec_push(scratch, namesakes, index);
    }
    read_ids(reader);
}

static void take_slot(Cursor *cursor, ListedField *method)
{
    enum { KIND_MASK = 0x1c, INTRODUCES = 0x10, INTRODUCES_PURE = 0x18 };
    uint32_t kind = method->attributes & KIND_MASK;
    method->number =
        kind == INTRODUCES || kind == INTRODUCES_PURE ? (int64_t)take_number(cursor, 4) : -1;
}

static void add_overloads(PdbReader *reader, Arena *arena, ListedFields *fields, ListedField group)
{
    Leaf list = leaf_at(reader, group.type);
    while (list.kind == LF_METHODLIST && list.body.left.size) {
        ListedField method = {LF_ONEMETHOD, .attributes = take_number(&list.body, 4),
                              .name = group.name};
        method.type = take_number(&list.body, 4);
        take_slot(&list.body, &method);
        vec_push(arena, fields, method);
    }
}

static ListedField take_field(Cursor *cursor)
{
    enum { PADDING = 0xf0 };
    ListedField field = {.kind = take_number(cursor, 2), .number = -1, .name = ""};
    uint32_t kind = field.kind;
    bool has_name = kind >= LF_ENUMERATE && kind != LF_BINTERFACE;
    field.attributes = take_number(cursor, 2);
    field.type = kind == LF_ENUMERATE ? 0 : take_number(cursor, 4);
    if (kind == LF_ENUMERATE || kind == LF_MEMBER || kind == LF_BCLASS || kind == LF_BINTERFACE) {
        field.number = take_numeric(cursor);
    } else if (kind == LF_VBCLASS || kind == LF_IVBCLASS) {
        take_number(cursor, 4);
        take_numeric(cursor);
        take_numeric(cursor);
    } else if (kind == LF_ONEMETHOD) {
        take_slot(cursor, &field);
    } else if (kind == LF_VFUNCOFF) {
        take_number(cursor, 4);
    } else if (kind != LF_INDEX && kind != LF_VFUNCTAB && kind != LF_FRIENDCLS &&
               (kind < LF_FRIENDFCN || kind > LF_NESTTYPEEX)) {
        pdb_corrupt(cursor->file, "a member is of no known kind");
    }
    field.name = has_name ? take_name(cursor) : "";
    while (cursor->left.size && *cursor->left.data >= PADDING)
        take_bytes(cursor, 1);
    return field;
}

ListedFields fields_at(PdbReader *reader, Arena *arena, uint32_t index)
{
    /* Many records can share one long list, and a list can continue in itself. */
    enum { FIELDS_PER_BYTE = 4 };
    ListedFields fields = {0};
    Leaf list = leaf_at(reader, index);
    while (list.kind == LF_FIELDLIST && list.body.left.size && !error_is_set(reader->error)) {
        ListedField field = take_field(&list.body);
        size_t before = fields.count;
        if (field.kind == LF_INDEX)
            list = leaf_at(reader, field.type);
        else if (field.kind == LF_METHOD)
            add_overloads(reader, arena, &fields, field);
        else
            vec_push(arena, &fields, field);
        reader->fields_listed += 1 + fields.count - before;
        if (reader->fields_listed / FIELDS_PER_BYTE > reader->file->image.size)
            pdb_corrupt(reader->file, "its lists of members have no end");
    }
    return fields;
}

const char *usual_name(PdbReader *reader, const char *name)
{
    static const struct {
        const char *written, *plain;
    } words[] = {{"__int64", "long long"},
                 {"`anonymous namespace'", "(anonymous namespace)"},
                 {"`anonymous-namespace'", "(anonymous namespace)"},
                 {"enum ", ""},
                 {"class ", ""},
                 {"struct ", ""},
                 {"union ", ""},
                 {"__cdecl", ""},
                 {"__ptr64", ""}};
    if (!name || !reads_classes(reader))
        return name ? intern(reader->arena, &reader->strings, unscoped_name(name)) : NULL;
    Arena scratch = {0};
    Text text = {.arena = &scratch};
    for (const char *at = name; *at;) {
        size_t i = at == name || !is_word_char(at[-1]) ? 0 : COUNT_OF(words);
        while (i < COUNT_OF(words) && !starts_with(at, words[i].written))
            i++;
        if (i < COUNT_OF(words))
            text_add(&text, words[i].plain);
        else
            text_add_char(&text, *at);
        at += i < COUNT_OF(words) ? strlen(words[i].written) : 1;
    }
    name = intern(reader->arena, &reader->strings, plain_cxx_name(&scratch, text_string(&text)));
    arena_release(&scratch);
    return name;
}
