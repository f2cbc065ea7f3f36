/* Says what the plan has decided. */
#include "abicheck/report/catalog.h"
#include "abicheck/report/inputs.h"

#include "wording.h"

static void tell(Report *report, const char *label, const char *field, const char *value)
{
    if (value && value[0])
        report_remark(report, CHECK_INFO, NULL, "plan: %s%s: %s", label, field, value);
}

static void tell_paths(Report *report, const char *label, const char *field, const Strings *paths)
{
    Strings shown = {0};
    vec_each (path, paths)
        vec_push(report->arena, &shown, path_for_display(report->arena, *path));
    tell(report, label, field, strings_join(report->arena, &shown, ", "));
}

void report_side_plan(Report *report, const Side *side, const char *label)
{
    Arena *arena = report->arena;
    const SidePlan *plan = &side->plan;
    const HeaderPlan *headers = &plan->headers;
    tell(report, label, "revision", plan->request.revision);
    tell(report, label, "library", plan->library ? plan->library->file->path : NULL);
    tell(report, label, plan->symbols_file ? "symbols file" : "snapshot",
         plan->stored ? plan->stored->file->path : NULL);
    tell(report, label, "target", plan->target->name);
    if (plan->library)
        tell_paths(report, label, "debug folders", &plan->debug_dirs);
    if (!side->view.unit)
        return;
    const char *standard = standard_for(headers->standard, side->view.is_cxx)->name;
    tell_paths(report, label, "headers", &headers->named_paths);
    tell(report, label, "language",
         arena_concat(arena, standard, side->view.as_c ? ", with a C part" : "",
                      headers->language ? "" : " (guessed)"));
    tell_paths(report, label, "include folders", &headers->include_dirs);
    tell(report, label, "defined", strings_join(arena, &headers->defines, " "));
    tell(report, label, "undefined", strings_join(arena, &headers->undefines, " "));
    tell(report, label, "sysroot", plan->sysroot);
}

void report_public_names(Report *report, const PublicNames *names)
{
    Arena *arena = report->arena;
    size_t count = names->outsiders.count;
    if (names->misfits.count)
        report_remark(
            report, CHECK_DOUBT, NULL,
            "the manifest's public names (%s) select nothing here, so every name counts as public",
            strings_join(arena, &names->misfits, ", "));
    Check *check = report_rule(report, RULE(INPUT_MISSING), NULL, "a pattern selects nothing");
    vec_each (pattern, &names->unused)
        check_add(report, check, SEVERITY_WARNING, *pattern, names->where,
                  "`%s` under names.public matches no symbol", *pattern)
            ->remedy = "Correct the pattern, or remove it.";
    if (count)
        report_remark(report, CHECK_ADVICE, NULL,
                      "%zu symbol%s outside the public names (%s) %s left out: %s", count,
                      plural(count), strings_join(arena, &names->patterns, ", "),
                      count == 1 ? "is" : "are", first_names(arena, &names->outsiders, NULL));
}

void report_exclusions(Report *report, const Plan *plan)
{
    static const char *const causes[EXCLUSION_COUNT] = {
        [EXCLUDED_PROGRAM] = "programs that no plugin here calls",
        [EXCLUDED_BUNDLED] = "bundled for the wheel's own use",
        [EXCLUDED_INTERNAL_HEADER] = "internal headers that no public one includes",
        [EXCLUDED_STATIC] = "static archives, of which old clients have their own copy",
        [EXCLUDED_BESIDE_ONE] = "the other side is one library",
    };
    for (size_t i = 0; i < EXCLUSION_COUNT; i++)
        if (plan->excluded[i].count)
            report_remark(report, CHECK_ADVICE, NULL, "not compared, as %s (%zu): %s", causes[i],
                          plan->excluded[i].count,
                          first_names(report->arena, &plan->excluded[i], NULL));
}

void report_absent_folder(Report *report, const char *flag, const char *folder)
{
    check_add(
        report, report_remark(report, CHECK_DOUBT, RULE(INPUT_MISSING), "a folder is not searched"),
        SEVERITY_WARNING, folder, (Location){.file = source_file_named(report->arena, folder)},
        "%s names no folder", flag);
}

void report_clients(Report *report, const Strings *programs, const Clients *clients)
{
    Arena *arena = report->arena;
    report_remark(report, CHECK_ADVICE, NULL,
                  "only what the imports of %s reach is compared; a constant may be compiled into "
                  "any program, so a change to one warns",
                  strings_join(arena, programs, ", "));
    Check *check = clients->unread.count
                       ? report_unchecked(report, "not all that is imported is known")
                       : NULL;
    vec_each (name, &clients->unread)
        add_unchecked(
            report, check,
            (Finding){.subject = *name,
                      .message = arena_printf(
                          arena, "%s is needed and not found, and may use the library too", *name),
                      .remedy = "Give its folder with --lib-dir."});
}
