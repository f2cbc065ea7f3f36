#include "abicheck/read/git/patch.h"

#include "abicheck/base/text.h"

#include <string.h>

static unsigned change_of(const char *line)
{
    if (line[0] != '+' && line[0] != '-')
        return 0;
    const char *text = line + 1 + strspn(line + 1, " \t");
    if (starts_with(text, "/*") || starts_with(text, "//") ||
        (text[0] == '*' && !is_word_char(text[1])))
        return 0;
    return line[0] == '+' ? PATCH_ADDS : PATCH_DELETES;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

unsigned patch_touches(const char *patch, const char *name, bool or_parameters)
{
    size_t length = strlen(name);
    unsigned changes = 0;
    for (const char *at = patch; length && *at && (at = strstr(at + 1, name));) {
        if (is_word_char(at[-1]) || is_word_char(at[length]))
            continue;
        const char *line = at;
        while (line > patch && line[-1] != '\n')
            line--;
        const char *end = or_parameters && at[length] == '(' ? strchr(at, ';') : NULL;
        do {
            changes |= change_of(line);
            line = next_line(line);
        } while (end && line < end);
    }
    return changes;
}

/* What follows the `#` of a changed line; "" for any other line. */
static const char *changed_directive(const char *line)
{
    const char *hash = change_of(line) ? line + 1 + strspn(line + 1, " \t") : "";
    return *hash == '#' ? hash + 1 + strspn(hash + 1, " \t") : "";
}

bool patch_changes_condition(const char *patch, const char *file_name)
{
    bool is_in_file = false;
    for (const char *line = patch; *line; line = next_line(line)) {
        size_t length = strcspn(line, "\n");
        if (starts_with(line, "diff "))
            is_in_file = length > strlen(file_name) &&
                         starts_with(line + length - strlen(file_name), file_name);
        const char *directive = is_in_file ? changed_directive(line) : "";
        bool is_guard = starts_with(directive, "ifndef") &&
                        starts_with(changed_directive(next_line(line)), "define");
        if ((starts_with(directive, "if") && !is_guard) || starts_with(directive, "el"))
            return true;
    }
    return false;
}

bool patch_drops_include(const char *patch)
{
    for (const char *line = patch; *line; line = next_line(line))
        if (line[0] == '-' && starts_with(changed_directive(line), "include"))
            return true;
    return false;
}
