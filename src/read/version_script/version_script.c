/*     script  = node+
 *     node    = [VERSION] "{" item* "}" PARENT* ";"
 *     item    = "global" ":" | "local" ":" | entry ";"
 *     entry   = PATTERN | STRING | "extern" STRING "{" item* "}"
 *
 * The last `;` of an `extern` block may be left out. Comments are C's, or run from `#`. */
#include "abicheck/read/version_script/version_script.h"

#include "abicheck/base/limits.h"

typedef enum ScriptTokenKind { AT_END, AT_MARK, AT_WORD, AT_STRING } ScriptTokenKind;

typedef struct ScriptToken {
    ScriptTokenKind kind;
    const char *text;
    Location where;
} ScriptToken;

typedef struct ScriptParser {
    Arena *arena;
    VersionScript *script;
    Error *error;
    Location next; /* what follows the token */
    ScriptToken token;
    unsigned depth;
} ScriptParser;

static bool refuse(ScriptParser *parser, Location where, const char *cause)
{
    if (!error_is_set(parser->error))
        error_set(parser->error, "%s: not a valid version script: %s",
                  location_text(parser->arena, where), cause);
    parser->token = (ScriptToken){AT_END, "", where};
    return false;
}

static const char *rest_of(const ScriptParser *parser)
{
    return parser->next.file->text + parser->next.offset;
}

static void skip_bytes(ScriptParser *parser, size_t count)
{
    for (; count; count--, parser->next.offset++)
        parser->next.line += *rest_of(parser) == '\n';
}

static bool skip_blanks_and_comments(ScriptParser *parser)
{
    for (const char *at; *(at = rest_of(parser));) {
        const char *end = NULL;
        if (is_blank(*at))
            skip_bytes(parser, 1);
        else if (*at == '#')
            skip_bytes(parser, strcspn(at, "\n"));
        else if (!starts_with(at, "/*"))
            break;
        else if ((end = strstr(at + 2, "*/")))
            skip_bytes(parser, (size_t)(end + 2 - at));
        else
            return refuse(parser, parser->next, "this comment has no end");
    }
    return true;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (text[length] && !is_blank(text[length]) && !starts_with(text + length, "/*")) {
        if (starts_with(text + length, "::"))
            length++;
        else if (strchr("{};:\"#", text[length]))
            break;
        length++;
    }
    return length;
}

/* Returns the token that it leaves. */
static ScriptToken advance(ScriptParser *parser)
{
    ScriptToken left = parser->token;
    if (!skip_blanks_and_comments(parser))
        return left;
    const char *at = rest_of(parser);
    size_t length = word_length(at);
    ScriptTokenKind kind = length ? AT_WORD : AT_END;
    if (*at == '"') {
        kind = AT_STRING;
        length = strcspn(++at, "\"\n");
    } else if (*at && !length) {
        kind = AT_MARK;
        length = 1;
    }
    parser->token = (ScriptToken){kind, arena_substring(parser->arena, at, length), parser->next};
    if (kind == AT_STRING && at[length] != '"')
        refuse(parser, parser->next, "this string has no end");
    else
        skip_bytes(parser, kind == AT_STRING ? length + 2 : length);
    return left;
}

static bool is_at(const ScriptParser *parser, char mark)
{
    return parser->token.kind == AT_MARK && parser->token.text[0] == mark;
}

static bool refuse_token(ScriptParser *parser, const char *expected)
{
    const ScriptToken *token = &parser->token;
    return refuse(
        parser, token->where,
        token->kind == AT_END
            ? arena_printf(parser->arena, "it ends where %s is expected", expected)
            : arena_printf(parser->arena, "%s is expected before `%.60s`", expected, token->text));
}

static bool expect(ScriptParser *parser, char mark)
{
    if (!is_at(parser, mark))
        return refuse_token(parser, arena_printf(parser->arena, "`%c`", mark));
    advance(parser);
    return true;
}

static bool parse_block(ScriptParser *parser, ScriptEntry setting);

static bool parse_extern(ScriptParser *parser, ScriptEntry setting)
{
    ScriptToken language = advance(parser);
    setting.is_cxx = matches_pattern("[Cc]++", language.text);
    if (!setting.is_cxx && !matches_pattern("[Cc]", language.text))
        return refuse(parser, language.where, "the language must be \"C\" or \"C++\"");
    if (++parser->depth > LIMIT_NESTING)
        return refuse(parser, language.where, "its blocks nest deeper than the limit");
    bool is_valid = parse_block(parser, setting);
    parser->depth--;
    return is_valid;
}

static bool parse_item(ScriptParser *parser, ScriptEntry *setting)
{
    if (parser->token.kind != AT_WORD && parser->token.kind != AT_STRING)
        return refuse_token(parser, "a name or `}`");
    ScriptToken first = advance(parser);
    bool is_word = first.kind == AT_WORD;
    if (is_word && is_at(parser, ':') && has_word(" global local ", first.text)) {
        setting->is_local = same_string(first.text, "local");
        return expect(parser, ':');
    }
    if (is_word && same_string(first.text, "extern") && parser->token.kind == AT_STRING) {
        if (!parse_extern(parser, *setting))
            return false;
    } else {
        ScriptEntry entry = *setting;
        entry.text = first.text;
        entry.where = first.where;
        entry.is_pattern = is_word && strpbrk(first.text, "*?[");
        vec_push(parser->arena, &parser->script->entries, entry);
    }
    return (parser->depth && is_at(parser, '}')) || expect(parser, ';');
}

/* `setting` is what the block's entries have in common. */
static bool parse_block(ScriptParser *parser, ScriptEntry setting)
{
    if (!expect(parser, '{'))
        return false;
    while (!is_at(parser, '}'))
        if (!parse_item(parser, &setting))
            return false;
    return expect(parser, '}');
}

static bool parse_node(ScriptParser *parser, bool is_first)
{
    Map *nodes = &parser->script->nodes;
    Location where = parser->token.where;
    const char *name = parser->token.kind == AT_WORD ? advance(parser).text : NULL;
    if (!is_first && is_at(parser, '{') && (!name || !nodes->entries.count))
        return refuse(parser, where, "a node without a name must be the only one");
    if (name && map_has(nodes, name))
        return refuse(parser, where, arena_printf(parser->arena, "%.60s is defined twice", name));
    if (!parse_block(parser, (ScriptEntry){.node = name}))
        return false;
    while (parser->token.kind == AT_WORD) {
        ScriptToken parent = advance(parser);
        if (!map_has(nodes, parent.text))
            return refuse(parser, parent.where,
                          arena_printf(parser->arena,
                                       "%.60s is no earlier node, or a `;` is missing before it",
                                       parent.text));
    }
    if (name)
        map_add(parser->arena, nodes, name, NULL);
    return expect(parser, ';');
}

VersionScript *version_script_parse(Arena *arena, const SourceFile *file, Error *error)
{
    VersionScript *script = NEW(arena, VersionScript);
    script->file = file;
    ScriptParser parser = {.arena = arena, .script = script, .error = error, .next = {file, 1, 0}};
    advance(&parser);
    bool is_valid = parse_node(&parser, true);
    while (is_valid && parser.token.kind != AT_END)
        is_valid = parse_node(&parser, false);
    if (error_is_set(error))
        return NULL;
    vec_each (entry, &script->entries) {
        if (entry->is_pattern)
            vec_push(arena, &script->patterns, entry);
        else
            map_add(arena, &script->exact, entry->text, entry);
    }
    return script;
}

/* Any other pattern beats a lone `*`, and then `global` beats `local`. */
static int rank_of(const ScriptEntry *pattern)
{
    return (same_string(pattern->text, "*") ? 0 : 2) + !pattern->is_local;
}

const ScriptEntry *deciding_entry(const VersionScript *script, const char *name)
{
    const ScriptEntry *best = map_get(&script->exact, name);
    if (best)
        return best;
    vec_each (pattern, &script->patterns)
        if ((!best || rank_of(*pattern) >= rank_of(best)) &&
            matches_pattern((*pattern)->text, name))
            best = *pattern;
    return best;
}
