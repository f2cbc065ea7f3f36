#include "abicheck/checks/client_macros.h"

#include "abicheck/base/vec.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/report/changes.h"

#include <string.h>

/* One way to read the headers. */
typedef struct Choice {
    const char *defines; /* joined by spaces */
    const char *undefine;
    const char *standard;
} Choice;

typedef struct ClientSetting {
    const char *name;
    Choice choices[2];
    Severity severity;
} ClientSetting;

typedef VEC(ClientSetting) ClientSettings;

bool lets_clients_choose_widths(const Target *target)
{
    return target->format->id == FORMAT_ELF && target->processor->pointer_size == 4;
}

/* `define` is NAME or NAME=VALUE. */
static bool defines_macro(const char *define, const char *name)
{
    return strcspn(define, "=") == strlen(name) && starts_with(define, name);
}

static bool names_any_type(const TypeGraph *graph, const char *names)
{
    vec_each (type, &graph->nodes)
        if ((*type)->name && has_word(names, unscoped_name((*type)->name)))
            return true;
    return false;
}

static bool tests_standard(const Unit *unit)
{
    map_each (macro, &unit->code_uses.names[CODE_TESTS])
        if (has_word(" __cplusplus _MSVC_LANG ", macro->key) || starts_with(macro->key, "__cpp_"))
            return true;
    return false;
}

/* Whole declarations that come and go move nothing. */
static bool beta_may_move_something(const Unit *unit)
{
    vec_each (entry, &unit->types->nodes) {
        const Type *type = *entry;
        for (uint32_t i = 0; type_is_tagged(type) && !type->is_beta && i < type->member_count; i++)
            if (type->kind == TYPE_ENUM ? type->members[i].counts_beta : type->members[i].is_beta)
                return true;
    }
    return unit->has_beta_inside;
}

static ClientSettings consulted_settings(Arena *arena, const Side *side)
{
    static const char *const switches[] = {"NDEBUG", "_DEBUG"};
    const Unit *unit = side->view.unit;
    const char *beta = side->plan.manifest->headers.beta_macro;
    ClientSettings settings = {0};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (code_uses(&unit->code_uses, CODE_TESTS, switches[i]))
            vec_push(arena, &settings,
                     (ClientSetting){switches[i],
                                     {{.undefine = switches[i]}, {.defines = switches[i]}},
                                     SEVERITY_WARNING});
    if (side->view.is_cxx && tests_standard(unit)) {
        static const char *const editions[] = {"c++11", "c++14", "c++17", "c++20", "c++23"};
        for (size_t i = 0; i + 1 < COUNT_OF(editions); i++)
            vec_push(arena, &settings,
                     (ClientSetting){arena_printf(arena, "the C++ standard (%s or %s)", editions[i],
                                                  editions[i + 1]),
                                     {{.standard = editions[i]}, {.standard = editions[i + 1]}},
                                     SEVERITY_WARNING});
    }
    /* The C library takes a wide time only with a wide offset. */
    static const char narrow[] = "_FILE_OFFSET_BITS=32 _TIME_BITS=32";
    static const char wide_offset[] = "_FILE_OFFSET_BITS=64 _TIME_BITS=32";
    static const char wide[] = "_FILE_OFFSET_BITS=64 _TIME_BITS=64";
    bool has_widths = lets_clients_choose_widths(side->plan.target);
    if (has_widths && (code_uses(&unit->code_uses, CODE_TESTS, "_TIME_BITS") ||
                       names_any_type(unit->types, " time_t timespec timeval ")))
        vec_push(arena, &settings,
                 (ClientSetting){"_TIME_BITS",
                                 {{.defines = wide_offset}, {.defines = wide}},
                                 SEVERITY_WARNING});
    if (has_widths && (code_uses(&unit->code_uses, CODE_TESTS, "_FILE_OFFSET_BITS") ||
                       names_any_type(unit->types, " off_t ino_t blkcnt_t rlim_t fpos_t ")))
        vec_push(arena, &settings,
                 (ClientSetting){"_FILE_OFFSET_BITS",
                                 {{.defines = narrow}, {.defines = wide_offset}},
                                 SEVERITY_WARNING});
    if (beta && code_uses(&unit->code_uses, CODE_TESTS, beta) && beta_may_move_something(unit))
        vec_push(arena, &settings,
                 (ClientSetting){beta, {{.undefine = beta}, {.defines = beta}}, SEVERITY_FAILURE});
    return settings;
}

/*
 * A project that defines _TIME_BITS or _FILE_OFFSET_BITS makes its clients do so too. That it
 * defines NDEBUG says nothing of them.
 */
static bool is_stated(const HeaderPlan *headers, const ClientSetting *setting)
{
    vec_each (define, &headers->defines)
        if (defines_macro(*define, setting->name))
            return starts_with(setting->name, "_") && ends_with(setting->name, "_BITS");
    return false;
}

/* NULL if no client could compile the headers so. */
static const Abi *read_with(const Workspace *workspace, const Side *side, Choice choice, Map *cache)
{
    Arena *arena = workspace->arena;
    const char *key = arena_printf(arena, "%s,%s,%s", choice.defines ? choice.defines : "",
                                   choice.undefine ? choice.undefine : "",
                                   choice.standard ? choice.standard : "");
    if (map_has(cache, key))
        return map_get(cache, key);
    Workspace own = *workspace;
    own.report = &(Report){.arena = arena};
    own.error = &(Error){0};
    own.shows_plan = false;
    Settings *settings = &own.settings;
    settings->target = side->plan.target;
    settings->language = side->view.is_cxx ? LANGUAGE_CXX : LANGUAGE_C;
    settings->standard = choice.standard ? standard_named(choice.standard) : settings->standard;
    settings->defines = settings->undefines = (Strings){0};
    vec_each (define, &workspace->settings.defines)
        if (!choice.undefine || !defines_macro(*define, choice.undefine))
            vec_push(arena, &settings->defines, *define);
    Strings more = split_string(arena, choice.defines ? choice.defines : "", " ");
    vec_append(arena, &settings->defines, &more);
    vec_append(arena, &settings->undefines, &workspace->settings.undefines);
    if (choice.undefine)
        vec_push(arena, &settings->undefines, choice.undefine);

    SideRequest request = {.search = SEARCH_PROJECT,
                           .depth = DEPTH_ABI,
                           .include_dirs = side->plan.request.include_dirs};
    vec_each (path, &side->plan.headers.named_paths)
        if (!side->plan.headers.are_projects)
            vec_push(arena, &request.headers, path_for_display(arena, *path));
    Side read;
    bool is_usable =
        read_side(&own, &request, &read) && read.view.unit &&
        read.view.unit->error_directives.count <= side->view.unit->error_directives.count;
    map_put(arena, cache, key, is_usable ? read.abi : NULL);
    return map_get(cache, key);
}

void check_client_macros(Workspace *workspace, const Side *side)
{
    if (!side->view.unit)
        return;
    Arena *arena = workspace->arena;
    ClientSettings settings = consulted_settings(arena, side);
    Map cache = {0};
    vec_each (setting, &settings) {
        if (is_stated(&side->plan.headers, setting))
            continue;
        const Abi *first = read_with(workspace, side, setting->choices[0], &cache);
        const Abi *second = first ? read_with(workspace, side, setting->choices[1], &cache) : NULL;
        if (!second)
            continue;
        Judgment judgment =
            judge_configurations(arena, first, second, side->manifest, setting->severity);
        report_dependence(workspace->report, &judgment, setting->name);
    }
}
