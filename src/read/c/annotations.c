/* Most macros that a missing header defines only export, deprecate or check what they stand beside.
 * They come and go in harmless releases, so they are left out of digests. */
#include "preprocessor.h"

#include <string.h>
#include <strings.h>

/* Parts of names. The arguments of these are messages, versions or positions. */
static const char *const remarking[] = {"deprecat",   "obsolete", "availab",   "since",    "printf",
                                        "scanf",      "format",   "nonnull",   "non_null", "alloc",
                                        "warn",       "sentinel", "nodiscard", "unused",   "pragma",
                                        "diagnostic", "suppress", "noexcept",  "throw",    NULL};

static const char *const marking[] = {
    "export",    "import",     "extern",   "api",          "public", "visib",
    "dll",       "decl",       "inline",   "const",        "pure",   "noreturn",
    "no_return", "terminated", "result",   "override",     "final",  "explicit",
    "namespace", "nullable",   "restrict", "experimental", "attr",   NULL};

static const char *const laying_out[] = {"pack",        "align", "call",    "cdecl",
                                         "winapi",      "entry", "regparm", "_abi",
                                         "vector_size", "mode",  "declare", NULL};

static bool has_part(const Token *token, const char *const *parts)
{
    for (; token->kind == TOKEN_IDENTIFIER && *parts; parts++)
        for (const char *at = token->name->text; *at; at++)
            if ((*at | ' ') == (**parts | ' ') && strncasecmp(at, *parts, strlen(*parts)) == 0)
                return true;
    return false;
}

bool names_abi_attribute(const Token *name)
{
    return has_part(name, laying_out) && !has_part(name, (const char *const[]){"declare", NULL});
}

static const Token *after_group(const Token *open, const Token *end)
{
    int depth = 0;
    do
        depth += token_opens(open) - token_closes(open);
    while (++open < end && depth > 0);
    return open;
}

static bool is_harmless_attribute(const Token *begin, const Token *end)
{
    for (const Token *token = begin; token < end; token++)
        if (has_part(token, laying_out) ||
            (token->kind == TOKEN_STRING && starts_with(token->name->text, "\"pack")))
            return false;
    return true;
}

static bool is_mere_marker(const Token *token)
{
    switch (token->word) {
    case WORD_EXTERN:
    case WORD_STATIC:
    case WORD_INLINE:
    case WORD_CONSTEXPR:
    case WORD_EXPLICIT:
    case WORD_NO_EFFECT:
    case '{':
    case '}':
        return true;
    default:
        return token_is(token, "\"C\"") ||
               (!token->word && has_part(token, marking) && !has_part(token, laying_out));
    }
}

bool is_annotation(const Token *begin, const Token *end)
{
    for (const Token *token = begin, *next; token < end; token = next) {
        bool is_call = token + 1 < end && token[1].word == '(';
        next = after_group(token + is_call, end);
        if (token->word == WORD_ATTRIBUTE || token->word == WORD_DECLSPEC || token->word == '[' ||
            token->word == WORD_PRAGMA_OPERATOR) {
            if (!is_harmless_attribute(token + 1, next))
                return false;
        } else if (is_mere_marker(token) && !is_call) {
            next = token + 1;
        } else if (!has_part(token, remarking)) {
            return false;
        }
    }
    return true;
}
