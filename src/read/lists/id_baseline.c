#include "abicheck/read/lists/id_baseline.h"

#include "abicheck/base/lines.h"

#include <inttypes.h>

static const char magic[] = "abicheck-ids ";
static const char retired[] = "(retired)";

static bool parse_line(const char *line, NumberedName *id)
{
    char *rest = NULL;
    id->number = strtoull(line, &rest, 10);
    if (!is_digit(line[0]) || !is_blank(*rest))
        return false;
    rest += strspn(rest, " \t");
    id->is_retired = starts_with(rest, retired);
    if (id->is_retired)
        rest += strlen(retired) + strspn(rest + strlen(retired), " \t");
    id->name = *rest ? rest : NULL;
    return true;
}

bool id_baseline_parse(Arena *arena, const SourceFile *file, NumberedNames *ids, Error *error)
{
    Lines lines = {.file = file};
    const char *line = next_content_line(arena, &lines);
    if (!line || !starts_with(line, magic))
        return FAIL(error, "%s:%u: not an ID baseline: it does not start with `%s%d`", file->path,
                    lines.number ? lines.number : 1, magic, ID_BASELINE_VERSION);
    if (strtoul(line + strlen(magic), NULL, 10) != ID_BASELINE_VERSION)
        return FAIL(error,
                    "%s:%u: this is ID baseline version %.20s, and this abicheck reads version %d; "
                    "upgrade abicheck",
                    file->path, lines.number, line + strlen(magic), ID_BASELINE_VERSION);
    while ((line = next_content_line(arena, &lines)) && !same_string(line, "end")) {
        NumberedName id = {.where = {file, lines.number, lines.offset}};
        if (!parse_line(line, &id))
            return FAIL(error, "%s:%u: expected a number and a name, not `%.80s`", file->path,
                        lines.number, line);
        if (ids->count && id.number <= vec_last(ids)->number)
            return FAIL(error,
                        "%s:%u: ID %" PRIu64
                        " is repeated or out of order; list each once, in rising order",
                        file->path, lines.number, id.number);
        vec_push(arena, ids, id);
    }
    if (!line)
        return FAIL(error,
                    "%s: the ID baseline is cut short (truncated): its last line is not `end`",
                    file->path);
    return !next_content_line(arena, &lines) ||
           FAIL(error, "%s:%u: there is more after `end`", file->path, lines.number);
}

void id_baseline_write(Text *text, const char *what, const NumberedNames *ids)
{
    text_printf(text,
                "%s%d\n# The %.*s IDs that users hold. Written by `abicheck check-ids --update`.\n",
                magic, ID_BASELINE_VERSION, (int)strcspn(what, "\r\n"), what);
    vec_each (id, ids)
        text_printf(text, "%" PRIu64 "%s%s%s%s\n", id->number, id->is_retired ? " " : "",
                    id->is_retired ? retired : "", id->name ? " " : "", id->name ? id->name : "");
    text_add(text, "end\n");
}
