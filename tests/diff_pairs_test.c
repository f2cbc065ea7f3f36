/* Judges the old and new libraries that tests/pairs describes.
 *
 * A case starts with `== VERDICT NAME: title`, where NAME is what the report must mention, or `-`.
 * Besides the tool's three verdicts there are two kinds of COMPATIBLE: SOURCE fails under
 * `--fail-on source`, and ADDITION does not. In the lines that follow, `{{old|new}}` is what
 * differs:
 *
 *   h:     a line of the header          c:     a line of the source
 *   f:     a function, in both           v:     a variable, in both
 *   map:   a version script              cc:    the compiler and its flags
 *   bare:  the verdict without headers
 *
 * A case made only of h, f and v is judged from the headers alone as well. */
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

TestSuite(diff_pairs, .init = scratch_begin, .fini = scratch_end);

typedef struct Case {
    char verdict[16], name[64];
    const char *title, *lines, *bare_verdict;
    bool headers_tell_all;
} Case;

static char *one_side(const char *text, bool is_new)
{
    char *result = formatted("%s", text);
    for (char *open; (open = strstr(result, "{{"));) {
        const char *bar = strchr(open, '|');
        const char *close = bar ? strstr(bar, "}}") : NULL;
        cr_assert(close, "no {{old|new}} in: %s", open);
        const char *start = is_new ? bar + 1 : open + 2;
        result = formatted("%.*s%.*s%s", (int)(open - result), result,
                           (int)((is_new ? close : bar) - start), start, close + 2);
    }
    return result;
}

static void build_side(Case *pair, const char *side)
{
    const char *header = "";
    const char *source = "";
    const char *compiler = "gcc";
    const char *script = "";
    char *rest = one_side(pair->lines, strcmp(side, "new") == 0);
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *key = strsep(&line, ":");
        const char *text = line ? line + strspn(line, " ") : "";
        if (!*text)
            continue;
        pair->headers_tell_all &= strstr("h f v bare", key) != NULL;
        if (strcmp(key, "h") == 0) {
            header = formatted("%s%s\n", header, text);
        } else if (strcmp(key, "c") == 0) {
            source = formatted("%s%s\n", source, text);
        } else if (strcmp(key, "f") == 0) {
            header = formatted("%s%s;\n", header, text);
            source = formatted("%s%s {}\n", source, text);
        } else if (strcmp(key, "v") == 0) {
            header = formatted("%sextern %s;\n", header, text);
            source = formatted("%s%s = {0};\n", source, text);
        } else if (strcmp(key, "map") == 0) {
            write_file("versions", text);
            script = "-Wl,--version-script=versions";
        } else if (strcmp(key, "cc") == 0) {
            compiler = text;
        } else {
            cr_assert_str_eq(key, "bare");
            pair->bare_verdict = text;
        }
    }
    write_file(
        formatted("%s/api.h", side),
        formatted("#ifdef __cplusplus\nextern \"C\" {\n#endif\n%s#ifdef __cplusplus\n}\n#endif\n",
                  header));
    write_file(formatted("%s/lib.c", side), formatted("#include \"api.h\"\n%s", source));
    /* Of two SONAMEs the later wins, so the case's own flags come last. */
    int program = (int)strcspn(compiler, " ");
    shell("%.*s -g -w -fPIC -shared -nostdlib -Wl,-soname,libcase.so.1 %s %s %s/lib.c -o %s.so",
          program, compiler, compiler + program, script, side, side);
}

static Run expect_verdict(const Case *pair, const char *arguments, const char *verdict)
{
    Run run = abicheck("diff %s # %s", arguments, pair->title);
    expect_last_line(run, strcmp(verdict, "BREAKING") == 0, formatted("abi diff: %s", verdict));
    return run;
}

static void judge(Case *pair)
{
    static const char *const ways[] = {
        "old.so new.so --old-header old/api.h --new-header new/api.h",
        "old.abi new.so --new-header new/api.h", "old/api.h new/api.h"};
    bool breaks_sources = strcmp(pair->verdict, "SOURCE") == 0;
    bool is_addition = strcmp(pair->verdict, "ADDITION") == 0;
    const char *verdict = breaks_sources || is_addition ? "COMPATIBLE" : pair->verdict;
    build_side(pair, "old");
    build_side(pair, "new");
    expect_run(abicheck("snapshot old.so --header old/api.h -o old.abi # %s", pair->title), 0,
               NULL);
    for (size_t i = 0; i < COUNT_OF(ways) - !pair->headers_tell_all; i++) {
        Run run = expect_verdict(pair, ways[i], verdict);
        if (strcmp(pair->name, "-") != 0)
            expect_run(run, run.status, pair->name);
    }
    if (breaks_sources || is_addition)
        expect_run(abicheck("diff %s --fail-on source # %s", ways[0], pair->title), breaks_sources,
                   NULL);
    if (pair->bare_verdict)
        expect_verdict(pair, "old.so new.so", pair->bare_verdict);
}

static void judge_file(const char *name)
{
    char *next =
        strstr(read_file(formatted("%s/tests/pairs/%s", ABICHECK_SOURCE_DIR, name)), "\n== ");
    cr_assert(next, "%s has no case", name);
    while (next) {
        char *text = next + strlen("\n== ");
        next = strstr(text, "\n== ");
        if (next)
            *next = '\0';
        Case pair = {.title = strsep(&text, "\n"), .headers_tell_all = true};
        pair.lines = text;
        cr_assert(sscanf(pair.title, "%15s %63s", pair.verdict, pair.name) == 2, "%s", pair.title);
        pair.name[strlen(pair.name) - 1] = '\0';
        scratch_clear();
        judge(&pair);
    }
}

Test(diff_pairs, symbols)
{
    judge_file("symbols.txt");
}

Test(diff_pairs, signatures)
{
    judge_file("signatures.txt");
}

Test(diff_pairs, layouts)
{
    judge_file("layouts.txt");
}

Test(diff_pairs, constants)
{
    judge_file("constants.txt");
}
