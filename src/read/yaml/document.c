#include "abicheck/read/yaml/document.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/map.h"
#include "abicheck/base/text.h"

#include <string.h>
#include <yaml.h>

typedef struct Builder {
    Arena *arena;
    const SourceFile *file;
    const SourceFile *named; /* without its text: libyaml counts characters, not bytes */
    Error *error;
    Map anchors;
    VEC(Node *) open;
    Strings open_anchors;
    Nodes *documents;
} Builder;

static bool refuse(const Builder *builder, size_t line, const char *cause)
{
    return FAIL(builder->error, "%s:%zu: %s", builder->file->path, line + 1, cause);
}

static bool attach(Builder *builder, Node *node, const char *anchor, size_t line)
{
    if (anchor)
        map_put(builder->arena, &builder->anchors, anchor, node);
    if (!builder->open.count) {
        vec_push(builder->arena, builder->documents, node);
        return true;
    }
    Node *parent = *vec_last(&builder->open);
    vec_push(builder->arena, &parent->children, node);
    parent->weight += node->weight;
    return parent->weight <= LIMIT_YAML_NODES ||
           refuse(
               builder, line,
               arena_printf(builder->arena,
                            "with its aliases expanded, the document passes the limit of %d nodes",
                            LIMIT_YAML_NODES));
}

static Node *new_node(const Builder *builder, NodeKind kind, size_t line)
{
    Node *node = NEW(builder->arena, Node);
    *node = (Node){.kind = kind, .weight = 1, .where = {builder->named, (uint32_t)line + 1, 0}};
    return node;
}

static const char *keep(const Builder *builder, const yaml_char_t *text)
{
    return arena_string(builder->arena, (const char *)text);
}

static bool add_scalar(Builder *builder, const yaml_event_t *event)
{
    size_t line = event->start_mark.line;
    Node *node = new_node(builder, NODE_SCALAR, line);
    node->text = keep(builder, event->data.scalar.value);
    node->is_quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (!node->is_quoted &&
        (!node->text[0] || same_string(node->text, "~") || same_string(node->text, "null")))
        node->kind = NODE_NULL;
    return attach(builder, node, keep(builder, event->data.scalar.anchor), line);
}

static bool open_collection(Builder *builder, NodeKind kind, const yaml_char_t *anchor, size_t line)
{
    vec_push(builder->arena, &builder->open, new_node(builder, kind, line));
    vec_push(builder->arena, &builder->open_anchors, keep(builder, anchor));
    return builder->open.count <= LIMIT_YAML_DEPTH ||
           refuse(builder, line,
                  arena_printf(builder->arena, "nested deeper than the limit of %d",
                               LIMIT_YAML_DEPTH));
}

static bool handle_event(Builder *builder, const yaml_event_t *event)
{
    size_t line = event->start_mark.line;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_scalar(builder, event);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(builder, NODE_LIST, event->data.sequence_start.anchor, line);
    case YAML_MAPPING_START_EVENT:
        return open_collection(builder, NODE_MAPPING, event->data.mapping_start.anchor, line);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        /* An anchor is known only once its node is whole, so no alias can make a cycle. */
        return !builder->open.count ||
               attach(builder, builder->open.items[--builder->open.count],
                      builder->open_anchors.items[--builder->open_anchors.count], line);
    case YAML_ALIAS_EVENT: {
        Node *node = map_get(&builder->anchors, (const char *)event->data.alias.anchor);
        return node ? attach(builder, node, NULL, line)
                    : refuse(builder, line, "this alias has no anchor before it");
    }
    default:
        return true;
    }
}

static bool explain_syntax_error(const Builder *builder, const yaml_parser_t *parser)
{
    const char *text = builder->file->text;
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR) {
        line = 0;
        for (size_t i = 0; i < parser->problem_offset && text[i]; i++)
            line += text[i] == '\n';
    }
    const char *start = text;
    for (size_t i = 0; i < line && strchr(start, '\n'); i++)
        start = strchr(start, '\n') + 1;
    const char *hint =
        start[strspn(start, " ")] == '\t' ? "; YAML is indented with spaces, not tabs" : "";
    return refuse(
        builder, line,
        arena_printf(builder->arena, "not valid YAML: %s%s",
                     parser->problem ? parser->problem : "out of memory",
                     parser->error == YAML_READER_ERROR ? "; save the file as UTF-8 text" : hint));
}

/* libyaml takes quadratic time over a run of opening brackets, before it reports the first. */
static bool brackets_are_shallow(const Builder *builder)
{
    size_t depth = 0;
    size_t line = 0;
    for (const char *at = builder->file->text; *at && depth <= LIMIT_TYPE_DEPTH; at++) {
        line += *at == '\n';
        depth += *at == '[' || *at == '{';
        depth -= depth && (*at == ']' || *at == '}');
    }
    return depth <= LIMIT_TYPE_DEPTH ||
           refuse(builder, line,
                  arena_printf(builder->arena, "nested deeper than the limit of %d",
                               LIMIT_YAML_DEPTH));
}

bool parse_documents(Arena *arena, const SourceFile *file, Nodes *documents, Error *error)
{
    Builder builder = {.arena = arena,
                       .file = file,
                       .named = source_file_named(arena, file->path),
                       .error = error,
                       .documents = documents};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_input_string(&parser, (const unsigned char *)file->text, file->size);
    bool valid = brackets_are_shallow(&builder);
    for (bool ended = false; valid && !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            valid = explain_syntax_error(&builder, &parser);
            break;
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        valid = handle_event(&builder, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return valid;
}

/* YAML takes no control character as it is. A byte that is not UTF-8 stays, for the reader to
 * refuse: an escape would stand for another name. */
static size_t add_character(Text *text, const char *string)
{
    const unsigned char *bytes = (const unsigned char *)string;
    size_t length = utf8_length(string);
    if (!length)
        text_add_char(text, *string);
    else if (bytes[0] < ' ' || bytes[0] == 0x7f)
        text_printf(text, "\\x%02x", bytes[0]);
    else if (bytes[0] == 0xc2 && bytes[1] < 0xa0)
        text_printf(text, "\\x%02x", bytes[1]);
    else if (starts_with(string, "\xef\xbf") && bytes[2] >= 0xbe)
        text_add(text, "\\ufffd");
    else
        text_printf(text, "%s%.*s", strchr("\"\\", *string) ? "\\" : "", (int)length, string);
    return length ? length : 1;
}

const char *yaml_quoted(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    text_add_char(&text, '"');
    while (*string)
        string += add_character(&text, string);
    text_add_char(&text, '"');
    return text.data;
}
