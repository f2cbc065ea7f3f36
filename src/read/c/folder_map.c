/* Scans each header of a folder once, for what it includes and defines and for signs of its
 * language. The includes form a graph. Its tops are the umbrellas, and every other header gets as
 * its parent the includer through which the heaviest umbrella reaches it. */
#include "folder_map.h"

#include "preprocessor.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/vec.h"

#include <string.h>
#include <strings.h>

typedef struct OpenIf {
    size_t first_mention, branch_mention; /* where its own start among the header's includes */
    const Name *required;                 /* the macro of `#ifdef X`, while in its first branch */
    unsigned including_branches;
    bool tests_platform, tests_cxx, is_guard;
} OpenIf;

typedef VEC(FolderHeader *) FolderHeaders;

typedef struct Scan {
    Arena *arena;
    const Target *target;
    Names *names;
    Map by_name;   /* a file name to its FolderHeaders */
    Map forbidden; /* X of `#ifdef X`, `#error`, to the header that says so */
    Tokens line;
} Scan;

typedef struct FileScan {
    Scan *scan;
    FolderHeader *header;
    Lexer lexer;
    VEC(OpenIf) ifs;
    unsigned cxx_ifs;
    Token last, before_last; /* of the code */
    int parentheses, braces;
    const Name *record;  /* the tag of the latest struct */
    bool has_parameters; /* the typedef has come to those of its function type */
    bool in_typedef, in_enum, has_tokens, has_semicolon;
    bool has_defined; /* or done anything else that a later include could feel */
} FileScan;

/* The search path is not known here, so of the headers whose paths end so, the nearest counts. */
static FolderHeader *resolve(const FileScan *file, const char *name, bool is_quoted)
{
    Arena *arena = file->scan->arena;
    const FolderHeaders *namesakes = map_get(&file->scan->by_name, path_name(name));
    if (!namesakes)
        return NULL;
    const char *own = file->header->path;
    const char *beside = path_absolute(arena, path_join(arena, path_parent(arena, own), name));
    const char *ending = arena_printf(arena, "/%s", name);
    FolderHeader *nearest = NULL;
    vec_each (namesake, namesakes) {
        const char *path = (*namesake)->path;
        if (is_quoted && same_string(path, beside))
            return *namesake;
        if (*namesake != file->header && ends_with(path, ending) && !is_standard_header(name) &&
            (!nearest || shared_length(path, own) > shared_length(nearest->path, own)))
            nearest = *namesake;
    }
    return nearest;
}

static bool is_unconditional(const FileScan *file)
{
    return !file->ifs.count || vec_last(&file->ifs)->is_guard;
}

static bool is_always_compiled(const FileScan *file)
{
    return !file->ifs.count || (file->ifs.count == 1 && file->ifs.items->is_guard);
}

static void scan_include(FileScan *file, const Tokens *line)
{
    Arena *arena = file->scan->arena;
    HeaderName spelled = spelled_header_name(arena, line->items, line->count);
    const char *name = spelled.text;
    if (!name) {
        file->has_defined = true;
        return;
    }
    FolderHeader *included = resolve(file, name, spelled.is_quoted);
    bool is_always = is_always_compiled(file);
    file->has_defined |= !is_always;
    if (!file->has_defined)
        vec_push(arena, &file->header->leading, (LeadingInclude){name, included});
    if (included)
        included->leads_another |= !file->has_defined;
    else if (is_always)
        vec_push(arena, &file->header->outside_includes, name);
    if (!included && is_unconditional(file) && is_other_systems_header(file->scan->target, name))
        file->header->needs_other_system = true;
    if (!included || included == file->header)
        return;
    Mention *mention = NEW(arena, Mention);
    *mention = (Mention){file->header, included, GATE_OTHER, is_always};
    if (file->ifs.count && vec_last(&file->ifs)->tests_platform)
        mention->gate = GATE_PLATFORM;
    vec_push(arena, &file->header->includes, mention);
    vec_push(arena, &included->includers, mention);
}

static void scan_condition(FileScan *file, const Tokens *line)
{
    OpenIf *open = vec_last(&file->ifs);
    file->cxx_ifs -= open->tests_cxx;
    vec_each (token, line) {
        if (!token_is_name(token) || token->word)
            continue;
        open->tests_platform |= !open->is_guard && is_platform_macro(token->name->text);
        open->tests_cxx |= token_is(token, "__cplusplus");
    }
    file->cxx_ifs += open->tests_cxx;
    file->header->addresses_c |= open->tests_cxx;
}

static void end_branch(FileScan *file, bool is_last)
{
    OpenIf *open = vec_last(&file->ifs);
    size_t count = file->header->includes.count;
    open->including_branches += count > open->branch_mention;
    open->branch_mention = count;
    open->required = NULL;
    if (!is_last)
        return;
    bool is_choice = open->tests_platform && open->including_branches > 1;
    for (size_t i = open->first_mention; is_choice && i < count; i++)
        if (file->header->includes.items[i]->gate == GATE_PLATFORM)
            file->header->includes.items[i]->gate = GATE_PLATFORM_CHOICE;
    file->cxx_ifs -= open->tests_cxx;
    file->ifs.count--;
}

static const Name *required_macro(Directive kind, const Tokens *line)
{
    if (kind == DIRECTIVE_IFDEF && line->count)
        return line->items[0].name;
    bool is_one_test =
        (line->count == 2 || line->count == 4) && line->items[0].word == WORD_DEFINED;
    return is_one_test ? line->items[line->count / 2].name : NULL;
}

static void scan_directive(FileScan *file)
{
    Arena *arena = file->scan->arena;
    if (!lexer_line_continues(&file->lexer))
        return;
    Token directive = lex(&file->lexer);
    Directive kind = directive.name->directive;
    Tokens *line = &file->scan->line;
    line->count = 0;
    if (kind == DIRECTIVE_DEFINE && lexer_line_continues(&file->lexer)) {
        vec_push(arena, line, lex(&file->lexer));
        lexer_skip_line(&file->lexer);
    }
    lex_line(arena, &file->lexer, line);
    size_t mentions = file->header->includes.count;
    if (opens_conditional(&directive)) {
        bool is_guard = !file->has_tokens && kind == DIRECTIVE_IFNDEF && line->count &&
                        next_line_defines(&file->lexer, line->items[0].name);
        if (is_guard)
            file->header->guard = line->items[0].name->text;
        vec_push(arena, &file->ifs,
                 (OpenIf){.first_mention = mentions,
                          .branch_mention = mentions,
                          .is_guard = is_guard,
                          .required = required_macro(kind, line)});
        scan_condition(file, line);
    } else if (ends_branch(&directive) && file->ifs.count) {
        file->header->is_read_once &= kind == DIRECTIVE_ENDIF || !vec_last(&file->ifs)->is_guard;
        scan_condition(file, line);
        end_branch(file, kind == DIRECTIVE_ENDIF);
    } else if (kind == DIRECTIVE_INCLUDE) {
        scan_include(file, line);
    } else if (kind == DIRECTIVE_ERROR && file->ifs.count && vec_last(&file->ifs)->required) {
        map_add(arena, &file->scan->forbidden, vec_last(&file->ifs)->required->text, file->header);
    } else if (kind == DIRECTIVE_DEFINE && line->count) {
        vec_push(arena, &file->header->defined, line->items[0].name->text);
        if (is_always_compiled(file))
            vec_push(arena, &file->header->always_defined, line->items[0].name->text);
    }
    bool says_once = kind == DIRECTIVE_PRAGMA && line->count && token_is(line->items, "once");
    bool defines_guard =
        kind == DIRECTIVE_DEFINE && line->count && line->items->name->text == file->header->guard;
    file->header->is_read_once |= says_once || defines_guard;
    file->has_defined |=
        !says_once && !defines_guard &&
        (kind == DIRECTIVE_DEFINE || kind == DIRECTIVE_UNDEF || kind == DIRECTIVE_PRAGMA);
    file->has_tokens |= kind != DIRECTIVE_PRAGMA;
}

/* Whether `token` shows that the name before it is being defined. */
static bool ends_defined_name(const FileScan *file, const Token *token)
{
    unsigned before = file->before_last.word;
    if (!token_is_name(&file->last))
        return false;
    if (token->word == '{')
        return before == WORD_STRUCT || before == WORD_UNION || before == WORD_ENUM;
    if (file->in_enum && (before == '{' || before == ','))
        return true;
    if (!file->in_typedef || file->braces || file->has_parameters)
        return false;
    if (file->parentheses)
        return token->word == ')' && before == '*';
    return token->word == ';' || token->word == ',' || token->word == '[' || token->word == '(';
}

static bool shows_cxx(const FileScan *file, const Token *token)
{
    const Token *last = &file->last;
    bool names_scope =
        (file->before_last.word == WORD_CLASS || file->before_last.word == WORD_NAMESPACE) &&
        (token->word == '{' || token->word == ':');
    bool is_reference = token_is_name(last) && token->word == '&' && file->parentheses &&
                        (!file->braces || file->before_last.word == WORD_CONST);
    bool is_constructor =
        token->word == '(' && file->braces && !file->parentheses && last->name == file->record;
    return names_scope || is_reference || is_constructor ||
           (last->word == WORD_SCOPE && token_is_name(token) &&
            token_is_name(&file->before_last)) ||
           (last->word == WORD_TEMPLATE && token->word == '<') ||
           (last->word == WORD_ACCESS && token->word == ':') ||
           (last->word == WORD_VIRTUAL && token->kind == TOKEN_IDENTIFIER) ||
           (last->word == WORD_OPERATOR && token->kind == TOKEN_PUNCTUATOR &&
            !strchr(",;)[:", token->name->text[0])) ||
           (token->word == '=' && file->parentheses && !file->braces);
}

static bool shows_other_language(const FileScan *file, const Token *token)
{
    static const char *const fortran[] = {"integer", "parameter", "subroutine", "external",
                                          "implicit"};
    if (!(token->flags & TOKEN_STARTS_LINE) || file->parentheses || file->braces ||
        file->has_semicolon)
        return false;
    for (size_t i = 0; i < COUNT_OF(fortran); i++)
        if (strcasecmp(token->name->text, fortran[i]) == 0)
            return true;
    return strchr("!@.%", token->name->text[0]) != NULL;
}

static void scan_code(FileScan *file, const Token *token)
{
    FolderHeader *header = file->header;
    if (ends_defined_name(file, token))
        vec_push(file->scan->arena, &header->defined, file->last.name->text);
    header->has_cxx |= !file->cxx_ifs && shows_cxx(file, token);
    header->has_other_language |= shows_other_language(file, token);
    /* Its braces would put the whole file one level down. */
    bool opens_linkage = token->word == '{' && file->last.kind == TOKEN_STRING;
    header->addresses_c |= file->last.word == WORD_EXTERN && token->kind == TOKEN_STRING;
    if (token->word == '{' && file->before_last.word == WORD_STRUCT)
        file->record = file->last.name;
    if (token->word == WORD_TYPEDEF)
        file->in_typedef = !file->braces;
    if (token->word == '{' || token->word == '}')
        file->in_enum = token->word == '{' &&
                        (file->last.word == WORD_ENUM || file->before_last.word == WORD_ENUM);
    if (token->word == ';' && !file->braces)
        file->in_typedef = false;
    file->has_semicolon |= token->word == ';';
    bool opens_parameters = token->word == '(' && file->last.word == ')' && !file->braces;
    file->has_parameters = file->in_typedef && (file->has_parameters || opens_parameters);
    file->parentheses += nesting_step(token, '(', ')');
    if (!opens_linkage && (file->braces || token->word != '}'))
        file->braces += nesting_step(token, '{', '}');
    file->before_last = file->last;
    file->last = *token;
    file->has_tokens = file->has_defined = true;
}

static void scan_header(Scan *scan, FolderHeader *header)
{
    FileScan file = {.scan = scan,
                     .header = header,
                     .lexer = lexer_start(scan->names, header->file->text, 0),
                     .last = end_token(scan->names),
                     .before_last = end_token(scan->names)};
    for (Token token; (token = lex(&file.lexer)).kind != TOKEN_END;) {
        if (starts_directive(&token))
            scan_directive(&file);
        else
            scan_code(&file, &token);
    }
    header->is_fragment = file.has_defined && !header->is_read_once;
}

/* A header counts once for each way to it, which orders umbrellas well enough in linear time. */
static double weigh(FolderHeader *header, unsigned depth)
{
    if (header->weight > 0 || depth > LIMIT_INCLUDE_DEPTH)
        return header->weight;
    header->weight = 1;
    double sum = 1;
    vec_each (mention, &header->includes) {
        sum += weigh((*mention)->included, depth + 1);
        header->shuts_others_out |= (*mention)->is_always && (*mention)->included->shuts_others_out;
    }
    header->weight = sum;
    return sum;
}

static int by_weight(const void *a, const void *b)
{
    const FolderHeader *first = *(FolderHeader *const *)a;
    const FolderHeader *second = *(FolderHeader *const *)b;
    if (first->shuts_others_out != second->shuts_others_out)
        return first->shuts_others_out ? 1 : -1;
    if (first->weight > second->weight)
        return -1;
    return first->weight < second->weight ? 1 : strcmp(first->path, second->path);
}

static void claim_includes(Arena *arena, FolderHeader *umbrella)
{
    FolderHeaders pending = {0};
    umbrella->is_claimed = true;
    vec_push(arena, &pending, umbrella);
    while (pending.count) {
        FolderHeader *header = pending.items[--pending.count];
        vec_each (mention, &header->includes) {
            if ((*mention)->included->is_claimed)
                continue;
            (*mention)->included->is_claimed = true;
            (*mention)->included->parent = header;
            vec_push(arena, &pending, (*mention)->included);
        }
    }
}

/* Headers that include one another in a ring have no top, so the heaviest stands for them. */
static void find_umbrellas(Arena *arena, FolderMap *map, FolderHeaders *headers)
{
    vec_each (header, headers)
        weigh(*header, 0);
    vec_sort(headers, by_weight);
    vec_each (header, headers)
        if (!(*header)->includers.count)
            claim_includes(arena, *header);
    vec_each (header, headers) {
        if (!(*header)->is_claimed)
            claim_includes(arena, *header);
        if (!(*header)->parent)
            vec_push(arena, &map->headers, *header);
    }
    map->umbrella_count = map->headers.count;
    vec_each (header, headers)
        if ((*header)->parent)
            vec_push(arena, &map->headers, *header);
}

static const char *path_in_folder(const Strings *folders, const char *path)
{
    vec_each (folder, folders)
        if (path_below(*folder, path))
            return path_below(*folder, path);
    return path_name(path);
}

FolderHeader *folder_header_of(const FolderMap *map, const SourceFile *file)
{
    return file->real_path ? map_get(&map->by_real_path, file->real_path) : NULL;
}

FolderMap map_folder(Arena *arena, Names *names, const ReadOptions *reading, const Target *target)
{
    FolderMap map = {.found_count = reading->found.count};
    Scan scan = {.arena = arena, .target = target, .names = names};
    FolderHeaders headers = {0};
    vec_each (file, &reading->found) {
        FolderHeader *header = NEW(arena, FolderHeader);
        if (!map_add(arena, &map.by_real_path, (*file)->real_path, header))
            continue;
        header->file = *file;
        header->path = path_absolute(arena, (*file)->path);
        header->is_named_for_other_system = is_named_for_other_system(
            arena, target, path_in_folder(&reading->folders, header->path));
        vec_push(arena, &headers, header);
        FolderHeaders *list =
            MAP_SLOT(arena, &scan.by_name, path_name(header->path), FolderHeaders);
        vec_push(arena, list, header);
    }
    vec_each (header, &headers)
        scan_header(&scan, *header);
    vec_each (header, &headers) {
        vec_each (name, &(*header)->always_defined) {
            const FolderHeader *forbidder = map_get(&scan.forbidden, *name);
            (*header)->shuts_others_out |= forbidder && forbidder != *header;
        }
    }
    find_umbrellas(arena, &map, &headers);
    vec_each (header, &headers)
        if (!(*header)->is_named_for_other_system && !(*header)->has_cxx)
            vec_each (name, &(*header)->defined)
                map_add(arena, &map.definers, *name, *header);
    return map;
}
