/* One cause gives one finding: a missing library or version lists the symbols that go with it. */
#include "abicheck/checks/app/loading_rules.h"

#include "abicheck/platform/demangle.h"
#include "abicheck/report/catalog.h"

typedef struct Inspection {
    Report *report;
    Arena *arena;
    const Binder *binder;
    const Program *program;
    Check *check;
    Map absences; /* a library's name, or `absence_key`, to its Finding */
    Finding *first_absent_library;
} Inspection;

static Finding *note_absence(Inspection *inspection, const char *key, Finding finding)
{
    finding.severity = SEVERITY_FAILURE;
    finding.shape = SHAPE_SUMMARY;
    Finding *kept = arena_clone(inspection->arena, &finding, sizeof finding);
    map_add(inspection->arena, &inspection->absences, key, kept);
    return kept;
}

static void check_found(Inspection *inspection, const Dependency *needed, const char *role)
{
    if (needed->library || !needed->name)
        return;
    const Dependency *needer = &inspection->program->objects.items[needed->needed_by];
    Arena *arena = inspection->arena;
    const char *fate =
        needed->fault ? arena_printf(arena, "cannot be loaded: %s", needed->fault) : "is not found";
    Finding *finding =
        note_absence(inspection, needed->name,
                     (Finding){.rule = RULE(APP_LIBRARY),
                               .subject = needed->name,
                               .where.file = needer->library->file,
                               .message = arena_printf(arena, "%s needs %s%s, which %s",
                                                       needer->name, role, needed->name, fate)});
    if (!inspection->first_absent_library && !role[0])
        inspection->first_absent_library = finding;
}

static const char *absence_key(Arena *arena, const Dependency *needer, const char *library,
                               const char *version)
{
    return arena_printf(arena, "%s\n%s\n%s", needer->path, library, version);
}

static void check_versions(Inspection *inspection, const Dependency *needer)
{
    Arena *arena = inspection->arena;
    vec_each (need, &needer->library->linkage.version_needs) {
        const Dependency *named = dependency_named(inspection->program, need->library);
        if (!named || !named->library ||
            has_version_node(&named->library->linkage.version_nodes, need->version))
            continue;
        bool has_versions = named->library->linkage.version_nodes.count > 0;
        Finding finding = {.rule = RULE(APP_VERSION),
                           .severity = SEVERITY_WARNING,
                           .subject = need->version,
                           .where.file = needer->library->file,
                           .message = arena_printf(arena, "%s %s version %s of %s, and %s %s",
                                                   needer->name,
                                                   need->is_weak ? "can do without" : "needs",
                                                   need->version, need->library, named->path,
                                                   has_versions ? "lacks it" : "has no versions")};
        /* The loader only warns of a weak need, and of a library with no versions. */
        if (has_versions && !need->is_weak)
            note_absence(inspection, absence_key(arena, needer, need->library, need->version),
                         finding);
        else
            report_add(inspection->report, inspection->check, &finding);
    }
}

/* The absence that explains why the import stays unbound, or NULL. */
static Finding *cause_of(const Inspection *inspection, const Dependency *needer,
                         const Import *import)
{
    if (!import->library)
        return inspection->first_absent_library;
    Finding *library = map_get(&inspection->absences, import->library);
    return library ? library
                   : map_get(&inspection->absences, absence_key(inspection->arena, needer,
                                                                import->library, import->version));
}

static void report_unbound(Inspection *inspection, const Dependency *needer, const Import *import,
                           const Definer *namesake)
{
    Arena *arena = inspection->arena;
    const char *title = demangled_with_version(arena, import->name, import->version);
    Finding *cause = cause_of(inspection, needer, import);
    if (cause) {
        vec_push(arena, &cause->details, (Detail){.subject = cause->subject, .text = title});
        return;
    }
    const char *source = import->library ? arena_printf(arena, " of %s", import->library) : "";
    const char *instead =
        namesake
            ? arena_printf(arena, "; %s has %s", namesake->owner->library->file->path,
                           demangled_with_version(arena, import->name, namesake->symbol->version))
            : "";
    report_add(inspection->report, inspection->check,
               &(Finding){.rule = RULE(APP_SYMBOL),
                          .severity = SEVERITY_FAILURE,
                          .subject = import->name,
                          .title = title,
                          .where.file = needer->library->file,
                          .message = arena_printf(arena, "%s needs %s%s, which nothing defines%s",
                                                  needer->name, title, source, instead)});
}

/* The library then works on the program's copy, past its end. The loader only warns. */
static void check_copy(Inspection *inspection, const Dependency *needer, const Import *import,
                       const Definer *definition)
{
    if (!import->copy_size || definition->symbol->size <= import->copy_size)
        return;
    check_add(inspection->report, inspection->check, SEVERITY_WARNING, import->name,
              (Location){.file = needer->library->file},
              "%s has room for %llu bytes of %s, which has %llu in %s", needer->name,
              (unsigned long long)import->copy_size, demangled(inspection->arena, import->name),
              (unsigned long long)definition->symbol->size, definition->owner->library->file->path)
        ->remedy = "Rebuild the program against this library.";
}

static void add_misfit(Inspection *inspection, const Dependency *needer, const Import *import,
                       Severity severity, const char *message)
{
    Finding *finding = check_add(inspection->report, inspection->check, severity, import->name,
                                 (Location){.file = needer->library->file}, "%s", message);
    finding->remedy = "Rebuild it against this library.";
}

/* The loader binds them by name all the same, and takes an address for an offset. */
static void check_storage(Inspection *inspection, const Dependency *needer, const Import *import,
                          const Definer *definition)
{
    if (import->is_thread_local == (definition->symbol->kind == SYMBOL_TLS))
        return;
    add_misfit(
        inspection, needer, import, SEVERITY_FAILURE,
        arena_printf(inspection->arena, "%s needs %s%s to be thread-local, and in %s it is%s",
                     needer->name, demangled(inspection->arena, import->name),
                     import->is_thread_local ? "" : " not", definition->owner->library->file->path,
                     import->is_thread_local ? " not" : ""));
}

/* The library goes on using its own. Unless it forbids that, the loader only warns. */
static void check_protection(Inspection *inspection, const Dependency *needer, const Import *import,
                             const Definer *definition)
{
    const Library *owner = definition->owner->library;
    if (!definition->symbol->is_protected || !(import->copy_size || import->fixes_address))
        return;
    bool is_refused = owner->linkage.forbids_copies && !inspection->binder->is_musl;
    add_misfit(inspection, needer, import, is_refused ? SEVERITY_FAILURE : SEVERITY_WARNING,
               arena_printf(inspection->arena, "%s has its own %s %s, which is protected in %s",
                            needer->name, import->copy_size ? "copy of" : "address for",
                            demangled(inspection->arena, import->name), owner->file->path));
}

static void check_imports(Inspection *inspection, const Dependency *needer)
{
    const Object *object = object_of(inspection->binder, needer->library);
    for (size_t i = 0; i < needer->library->linkage.imports.count; i++) {
        const Import *import = &needer->library->linkage.imports.items[i];
        const Definer *definition = bind_import(inspection->binder, object, i);
        if (definition) {
            check_copy(inspection, needer, import, definition);
            check_storage(inspection, needer, import, definition);
            check_protection(inspection, needer, import, definition);
        } else if (!import->is_weak) {
            report_unbound(inspection, needer, import,
                           namesake_of_import(inspection->binder, object, i));
        }
    }
}

void check_loading(Report *report, const Binder *binder)
{
    const Program *program = binder->program;
    Arena *arena = report->arena;
    Inspection inspection = {
        .report = report, .arena = arena, .binder = binder, .program = program};
    inspection.check =
        report_rule(report, RULE(APP_SYMBOL), arena_printf(arena, "%s will load", program->path),
                    arena_printf(arena, "%s will not load", program->path));
    check_found(&inspection, &program->interpreter, "the loader ");
    vec_each (object, &program->objects)
        check_found(&inspection, object, "");
    vec_each (object, &program->objects) {
        if (!object->library)
            continue;
        if (!binder->is_musl)
            check_versions(&inspection, object);
        check_imports(&inspection, object);
    }
    map_each (absence, &inspection.absences)
        report_add(report, inspection.check, absence->value);
}
