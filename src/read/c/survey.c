/* A folder is read as its clients would: through the umbrellas, the headers that no other includes.
 * Each is tried in the scope of those kept so far, and is kept or taken back.
 *
 *   1. The umbrellas, heaviest first. One that fails, reaches an #error or lacks an include waits,
 *      since it may need another first, and a missing include puts every later #if in doubt.
 *   2. Those that waited, and what is still unread because it is included only in dead branches or
 *      by what was left out. Only a failure leaves one out now.
 *   3. The umbrellas that may spoil others: fragments, and those at whose macros another stops.
 *
 * If a header uses a name that an unread one defines, that one's umbrella is read, and the header
 * is tried again. So with
 *
 *     a.h: `count_t a(void);`     base.h: `typedef int count_t;`     z.h: `#include "base.h"`
 *
 * the order is z.h, a.h.
 *
 * What a trial has read is lost when it is taken back. So after a long one, the includes that lead
 * the header are tried early, each by itself, and those that pass stay. Later trials skip them.
 * Also, a file that keeps spoiling trials cuts them short. So the work stays near one pass over the
 * folder. */
#include "abicheck/read/c/survey.h"

#include "abicheck/os/console.h"
#include "folder_map.h"
#include "preprocessor.h"

enum {
    MOST_TRIES = 4,
    LONGEST_CHAIN = 1000,
    LONG_TRIAL = 2000 /* tokens */,
    PROGRESS_STEP = 200 /* headers */
};

typedef enum Patience { MAY_WAIT, MUST_SETTLE } Patience;

typedef VEC(FolderHeader *) Definers;

typedef struct Surveyor {
    Arena *arena, *scratch;
    const FrontendOptions *options;
    const ReadOptions *reading;
    Frontend *frontend;
    FolderMap map;
    Map guards;           /* to the header that was read under each */
    Map outside_includes; /* that are in scope */
    Survey *survey;
    size_t trial_count, read_count;
    bool has_lost_long_trial;
    bool is_all_in_doubt; /* a named header lacks an include, or one that others need first does */
    size_t turn;          /* counts the headers that were tried for their own sake */
    unsigned open_trials; /* how many headers are waiting for their definers */
    unsigned depth;
    Error *error;
} Surveyor;

static void settle(Surveyor *surveyor, FolderHeader *header, Patience patience);

static bool is_settled(const FolderHeader *header)
{
    return header->now.progress == PROGRESS_READ || header->now.progress == PROGRESS_OMITTED;
}

/* The weakest gate among the includes of this header. One in another platform's header counts as
 * GATE_PLATFORM at least, and one in a header that is still unread as that at most. */
static Gate gate_of(const FolderHeader *header)
{
    Gate weakest = header->includers.count ? GATE_PLATFORM_CHOICE : GATE_OTHER;
    vec_each (mention, &header->includers) {
        const FolderHeader *includer = (*mention)->includer;
        Gate gate = (*mention)->gate;
        if (includer->now.is_other_platforms && gate == GATE_OTHER)
            gate = GATE_PLATFORM;
        else if (!includer->now.is_other_platforms && includer->now.progress != PROGRESS_READ)
            gate = gate == GATE_OTHER ? GATE_OTHER : GATE_PLATFORM;
        weakest = gate < weakest ? gate : weakest;
    }
    return weakest;
}

/* An unread header with an includer that was read can only be in a dead branch of that. */
static bool is_in_dead_branch(const FolderHeader *header)
{
    vec_each (mention, &header->includers)
        if ((*mention)->includer->now.progress == PROGRESS_READ)
            return true;
    return false;
}

static void omit(Surveyor *surveyor, FolderHeader *header, OmissionKind kind, const char *cause)
{
    header->now.progress = PROGRESS_OMITTED;
    header->now.is_other_platforms = kind == OMITTED_OTHER_PLATFORM;
    vec_push(surveyor->arena, &surveyor->survey->omissions,
             (Omission){header->file, kind, cause ? arena_string(surveyor->arena, cause) : NULL});
}

static void keep(Surveyor *surveyor, SourceFile *const *files, size_t count, const Trial *trial)
{
    for (size_t i = 0; i < count; i++) {
        vec_push(surveyor->arena, &surveyor->survey->entries, files[i]);
        vec_push(surveyor->arena, &surveyor->survey->starts_in_doubt,
                 trial->lacked_include || (i && is_in_doubt(surveyor->frontend)));
    }
    vec_each (file, &trial->opened) {
        FolderHeader *header = folder_header_of(&surveyor->map, *file);
        if (!header)
            continue;
        if (header->now.progress != PROGRESS_READ && ++surveyor->read_count % PROGRESS_STEP == 0)
            console_show_progress("reading the headers", surveyor->read_count,
                                  surveyor->map.headers.count);
        header->now.progress = PROGRESS_READ;
        header->now.ends_in_doubt = is_in_doubt(surveyor->frontend);
        if (header->guard)
            map_add(surveyor->scratch, &surveyor->guards, header->guard, header);
        vec_each (name, &header->outside_includes)
            map_add(surveyor->scratch, &surveyor->outside_includes, *name, NULL);
    }
}

static bool is_unexplained(const Trial *trial, const Token *token)
{
    const Binding *binding = &token->name->binding;
    /* Some namespace or class has such a name, or this is one in a scope that was not read. */
    if (token->name->is_scoped || token[-1].word == WORD_SCOPE)
        return false;
    if (token->kind != TOKEN_IDENTIFIER || token->word)
        return false;
    bool is_bound = binding->macro || binding->type || binding->value || binding->object;
    if (token[-1].word == WORD_STRUCT || token[-1].word == WORD_UNION ||
        token[-1].word == WORD_ENUM)
        return token_is_name(token + 1) && token[-2].word != WORD_TYPEDEF &&
               !type_at(trial->types, binding->tag)->is_complete;
    bool is_declared_here = token[1].word != '*' && token[1].kind != TOKEN_IDENTIFIER &&
                            (token[-1].word == '*' || token[-1].kind == TOKEN_IDENTIFIER) &&
                            token[-1].word != WORD_CONST;
    bool is_member = token[-1].word == '.' || token[-1].word == WORD_ARROW;
    if (is_bound || ((is_declared_here || is_member) && !looks_like_macro(token)))
        return false;
    /* What a function's body calls, or names a variable, changes no declaration. */
    bool may_be_constant = token[-1].word == '[' || token[-1].word == '=' ||
                           token[-1].word == ':' || token[1].word == ']';
    return trial->failure || looks_like_macro(token) || may_be_constant ||
           map_has(&trial->types->unknowns, token->name->text);
}

/* A C++ header includes what it needs, but for one header of macros that comes before all. Other
 * names that it leaves unexplained are the standard library's. */
static bool may_define(const FolderHeader *header)
{
    return header->is_read_once && header->leads_another;
}

/* The unread headers that define what the trial found unexplained. */
static Definers wanted_headers(Surveyor *surveyor, const Trial *trial)
{
    size_t stamp = ++surveyor->trial_count;
    vec_each (file, &trial->opened) {
        FolderHeader *header = folder_header_of(&surveyor->map, *file);
        if (header)
            header->now.last_trial = stamp;
    }
    Definers wanted = {0};
    if (trial->may_wait && trial->is_cut_short)
        return wanted;
    for (size_t i = 2; i + 1 < trial->tokens.count; i++) {
        const Token *token = &trial->tokens.items[i];
        FolderHeader *definer = is_unexplained(trial, token)
                                    ? map_get(&surveyor->map.definers, token->name->text)
                                    : NULL;
        if (!definer || is_settled(definer) || definer->now.last_trial == stamp ||
            gate_of(definer) != GATE_OTHER || (surveyor->options->is_cxx && !may_define(definer)))
            continue;
        definer->now.last_trial = stamp;
        vec_push(surveyor->scratch, &wanted, definer);
    }
    return wanted;
}

/* Why a client could not include the header as it was tried, or NULL. */
static const char *flaw_of(Arena *arena, const Trial *trial)
{
    const Remarks *errors = &trial->unit->error_directives;
    const Remarks *missing = &trial->unit->missing_includes;
    if (errors->count)
        return arena_printf(arena, "%s: #error %s", location_text(arena, errors->items[0].where),
                            errors->items[0].text);
    if (trial->failure)
        return trial->failure;
    if (trial->clash)
        return arena_printf(arena, "another header defines %s too", trial->clash);
    return missing->count ? arena_printf(arena, "%s is missing", missing->items[0].text) : NULL;
}

static bool opens_cxx(const Surveyor *surveyor, const Trial *trial)
{
    vec_each (file, &trial->opened) {
        const FolderHeader *header = folder_header_of(&surveyor->map, *file);
        if (header && header->has_cxx)
            return true;
    }
    return false;
}

static OmissionKind kind_of_failure(const Surveyor *surveyor, const FolderHeader *header,
                                    const FolderHeader *culprit)
{
    if (header->has_other_language)
        return OMITTED_NOT_C;
    if (surveyor->options->is_cxx || header->addresses_c)
        return OMITTED_UNREADABLE;
    return header->has_cxx || (culprit && culprit->has_cxx) ? OMITTED_CXX : OMITTED_UNREADABLE;
}

/* Whether it fails in the same way by itself, and so not over a macro that another header left. */
static bool fails_alone(const Surveyor *surveyor, const FolderHeader *header, const char *failure)
{
    Arena scratch = {0};
    Error error = {0};
    FrontendOptions options = *surveyor->options;
    options.spellings = NULL;
    Frontend *frontend = frontend_new(&scratch, &options, &error);
    if (frontend)
        frontend_read(frontend, &header->file, 1, surveyor->reading, &error);
    arena_release(&scratch);
    return same_string(error.message, failure);
}

/* Whether an umbrella includes a file that is plainly broken: nothing else explains the failure. */
static bool includes_broken_file(const Surveyor *surveyor, const FolderHeader *header,
                                 const Trial *trial)
{
    const SourceFile *culprit = trial->culprit ? trial->culprit->source : header->file;
    return trial->failure && !header->parent && culprit != header->file && culprit->is_public &&
           !trial->is_cut_short && !header->has_other_language && !trial->lacked_include &&
           !trial->unit->error_directives.count && !trial->unit->missing_includes.count &&
           !opens_cxx(surveyor, trial) && fails_alone(surveyor, header, trial->failure);
}

static void note_setback(const FolderHeader *header, const Trial *trial, Patience patience,
                         const char *flaw)
{
    /* Reading others first may mend an #error or an unknown name, but no missing include. */
    bool is_hopeless = patience == MAY_WAIT && trial->tokens.count > LONG_TRIAL &&
                       trial->unit->missing_includes.count && !trial->unit->error_directives.count;
    if (!trial->culprit || (trial->culprit->source == header->file && !is_hopeless))
        return;
    if (patience == MAY_WAIT)
        trial->culprit->delays += is_hopeless ? MOST_SETBACKS : 1;
    else if (trial->failure)
        trial->culprit->failures++;
    trial->culprit->setback = flaw;
}

/* Keeps the header, leaves it out, or lets it wait. */
static void judge(Surveyor *surveyor, FolderHeader *header, const Trial *trial, Patience patience)
{
    const char *flaw = flaw_of(surveyor->scratch, trial);
    bool stops = trial->unit->error_directives.count > 0;
    bool seems_foreign = header->is_named_for_other_system || gate_of(header) != GATE_OTHER;
    /* What a dead branch includes is an alternative to what was read, if it clashes with that. */
    bool is_usable = !trial->failure && (!is_in_dead_branch(header) || (!stops && !trial->clash));
    if (flaw && patience == MAY_WAIT) {
        header->now.progress = PROGRESS_WAITING;
    } else if (flaw && seems_foreign) {
        omit(surveyor, header, OMITTED_OTHER_PLATFORM, flaw);
    } else if (is_usable) {
        keep(surveyor, &header->file, 1, trial);
        header->now.progress = PROGRESS_READ;
    } else if (includes_broken_file(surveyor, header, trial)) {
        error_set(surveyor->error, "%s (%s includes it)", trial->failure, header->file->path);
    } else {
        const FolderHeader *culprit =
            trial->culprit ? folder_header_of(&surveyor->map, trial->culprit->source) : NULL;
        omit(surveyor, header, kind_of_failure(surveyor, header, culprit), flaw);
    }
    if (header->now.progress != PROGRESS_READ)
        note_setback(header, trial, patience, flaw);
}

/* What can be told without a trial. Returns whether the header is settled. */
static bool settle_at_sight(Surveyor *surveyor, FolderHeader *header)
{
    Gate gate = gate_of(header);
    const FolderHeader *twin = header->guard ? map_get(&surveyor->guards, header->guard) : NULL;
    bool seems_foreign = header->is_named_for_other_system || gate == GATE_PLATFORM;
    if (header->needs_other_system || gate == GATE_PLATFORM_CHOICE ||
        (twin && (seems_foreign || is_in_dead_branch(header))) ||
        (gate == GATE_PLATFORM && header->is_named_for_other_system))
        omit(surveyor, header, OMITTED_OTHER_PLATFORM, NULL);
    else if (twin && same_string(twin->file->text, header->file->text))
        header->now.progress = PROGRESS_READ;
    else if (twin)
        omit(surveyor, header, OMITTED_UNREADABLE,
             arena_printf(surveyor->scratch, "%s has the same include guard", twin->file->path));
    return header->now.progress != PROGRESS_WAITING;
}

static void try_early(Surveyor *surveyor, FolderHeader *header, Patience patience);

/* Its trial would likely read a lot, only to be cut short at that include. */
static bool had_better_wait(const Surveyor *surveyor, const FolderHeader *header, Patience patience)
{
    vec_each (mention, &header->includes)
        if (patience == MAY_WAIT && (*mention)->gate == GATE_OTHER &&
            (*mention)->included->now.progress != PROGRESS_READ &&
            keeps_delaying(surveyor->frontend, (*mention)->included->file))
            return true;
    return false;
}

/* In their order, for each may need those before it. */
static void try_leading_includes(Surveyor *surveyor, const FolderHeader *header, Patience patience)
{
    vec_each (include, &header->leading) {
        if (include->header)
            try_early(surveyor, include->header, patience);
        bool is_in_scope = include->header ? include->header->now.progress == PROGRESS_READ
                                           : map_has(&surveyor->outside_includes, include->name) ||
                                                 (is_standard_header(include->name) &&
                                                  !strchr(include->name, '.'));
        if (!is_in_scope)
            return;
    }
}

/* Whether it includes a header that is waiting for it. That one has to be read first. */
static bool opens_includer(const Surveyor *surveyor, const FolderHeader *header, const Trial *trial)
{
    vec_each (file, &trial->opened) {
        const FolderHeader *opened = folder_header_of(&surveyor->map, *file);
        if (opened && opened != header && opened->now.is_trying_includes)
            return true;
    }
    return false;
}

/* Tries a header before its includer. It is kept if that shows no fault, and else waits on. */
static void try_early(Surveyor *surveyor, FolderHeader *header, Patience patience)
{
    if (header->now.progress != PROGRESS_WAITING || header->now.was_tried_early[patience] ||
        !header->is_read_once || !header->leads_another || header->needs_other_system ||
        header->is_named_for_other_system || surveyor->depth >= LONGEST_CHAIN ||
        (header->guard && map_has(&surveyor->guards, header->guard)))
        return;
    header->now.was_tried_early[patience] = header->now.is_trying_includes = true;
    surveyor->depth++;
    try_leading_includes(surveyor, header, patience);
    bool may_pass = true;
    for (int tries = 1; may_pass && header->now.progress == PROGRESS_WAITING; tries++) {
        Trial trial = {.may_wait = patience == MAY_WAIT};
        begin_trial(surveyor->frontend, &header->file, 1, &trial);
        Definers wanted = wanted_headers(surveyor, &trial);
        bool is_flawed = trial.failure || trial.unit->error_directives.count ||
                         (patience == MAY_WAIT && flaw_of(surveyor->scratch, &trial));
        may_pass =
            !trial.leaves_pragma && !opens_includer(surveyor, header, &trial) && tries < MOST_TRIES;
        if (may_pass && !is_flawed && !wanted.count)
            keep(surveyor, &header->file, 1, &trial);
        else if (is_flawed && !wanted.count)
            note_setback(header, &trial, patience, flaw_of(surveyor->scratch, &trial));
        end_trial(surveyor->frontend, header->now.progress == PROGRESS_READ);
        bool has_progress = false;
        vec_each (definer, &wanted) {
            try_early(surveyor, *definer, patience);
            has_progress |= (*definer)->now.progress == PROGRESS_READ;
        }
        may_pass &= has_progress;
    }
    header->now.is_trying_includes = false;
    surveyor->depth--;
}

/* A fragment gets its chance only after those that include it. */
static void settle_from_top(Surveyor *surveyor, FolderHeader *header)
{
    if (header->now.progress != PROGRESS_WAITING || surveyor->depth >= LONGEST_CHAIN)
        return;
    surveyor->depth++;
    if (header->parent)
        settle_from_top(surveyor, header->parent);
    if (!header->parent || is_settled(header->parent))
        settle(surveyor, header, MUST_SETTLE);
    surveyor->depth--;
}

/* False if there are some, and none of them can be settled yet. */
static bool settle_definers(Surveyor *surveyor, const Definers *definers)
{
    bool has_settled = !definers->count;
    vec_each (definer, definers) {
        if (surveyor->has_lost_long_trial) {
            set_doubt(surveyor->frontend, surveyor->is_all_in_doubt);
            try_early(surveyor, *definer, MAY_WAIT);
            try_early(surveyor, *definer, MUST_SETTLE);
        }
        settle_from_top(surveyor, *definer);
        has_settled |= is_settled(*definer);
        surveyor->is_all_in_doubt |= (*definer)->now.ends_in_doubt && !surveyor->options->is_cxx;
    }
    return has_settled;
}

static void settle(Surveyor *surveyor, FolderHeader *header, Patience patience)
{
    bool is_blocked = surveyor->open_trials && (header->now.blocked_in == surveyor->turn ||
                                                header->now.times_blocked >= MOST_SETBACKS);
    if (header->now.progress != PROGRESS_WAITING || is_blocked || error_is_set(surveyor->error) ||
        settle_at_sight(surveyor, header) || had_better_wait(surveyor, header, patience))
        return;
    header->now.progress = PROGRESS_TRYING;

    surveyor->turn += surveyor->open_trials++ == 0;
    for (int tries = 1; header->now.progress == PROGRESS_TRYING && !error_is_set(surveyor->error);
         tries++) {
        /* A client that includes only this header does not lack what another lacks. */
        set_doubt(surveyor->frontend, surveyor->is_all_in_doubt ||
                                          (header->parent && header->parent->now.ends_in_doubt));
        header->now.is_trying_includes = true;
        if (surveyor->has_lost_long_trial)
            try_leading_includes(surveyor, header, patience);
        header->now.is_trying_includes = false;
        Trial trial = {.may_wait = patience == MAY_WAIT};
        begin_trial(surveyor->frontend, &header->file, 1, &trial);
        Definers wanted = {0};
        if (tries < MOST_TRIES && surveyor->depth < LONGEST_CHAIN)
            wanted = wanted_headers(surveyor, &trial);
        if (!wanted.count)
            judge(surveyor, header, &trial, patience);
        surveyor->has_lost_long_trial |=
            header->now.progress != PROGRESS_READ && trial.tokens.count > LONG_TRIAL;
        end_trial(surveyor->frontend, header->now.progress == PROGRESS_READ);
        if (settle_definers(surveyor, &wanted))
            continue;
        tries = MOST_TRIES;
        if (surveyor->open_trials > 1) {
            /* It needs a header that is waiting for it, and gets another turn after that one. */
            header->now.progress = PROGRESS_WAITING;
            header->now.blocked_in = surveyor->turn;
            header->now.times_blocked++;
        }
    }
    surveyor->open_trials--;
}

static bool read_named(Surveyor *surveyor, const SourceFiles *named)
{
    Trial trial = {0};
    begin_trial(surveyor->frontend, named->items, named->count, &trial);
    if (trial.failure)
        return FAIL(surveyor->error, "%s", trial.failure);
    keep(surveyor, named->items, named->count, &trial);
    end_trial(surveyor->frontend, true);
    surveyor->is_all_in_doubt = is_in_doubt(surveyor->frontend);
    return true;
}

/* A header that was left out by itself may have been read since, through another. */
static void drop_outdated_omissions(Surveyor *surveyor)
{
    Omissions *omissions = &surveyor->survey->omissions;
    size_t count = 0;
    vec_each (omission, omissions)
        if (folder_header_of(&surveyor->map, omission->file)->now.progress == PROGRESS_OMITTED)
            omissions->items[count++] = *omission;
    omissions->count = count;
}

static bool may_spoil_others(const FolderHeader *umbrella)
{
    return umbrella->shuts_others_out || umbrella->is_fragment;
}

static const FolderHeader *umbrella_of(const FolderHeader *header)
{
    while (header->parent)
        header = header->parent;
    return header;
}

static void settle_all(Surveyor *surveyor)
{
    const FolderMap *map = &surveyor->map;
    for (size_t i = 0; i < map->umbrella_count; i++)
        if (!may_spoil_others(map->headers.items[i]))
            settle(surveyor, map->headers.items[i], MAY_WAIT);
    vec_each (header, &map->headers)
        if (!may_spoil_others(umbrella_of(*header)))
            settle_from_top(surveyor, *header);
    vec_each (header, &map->headers)
        settle_from_top(surveyor, *header);
    drop_outdated_omissions(surveyor);
}

/* A reading as C++ may follow one as C. It takes further files if the folder has C++ endings. */
static FolderMap map_to_survey(const Surveyor *surveyor)
{
    const FrontendOptions *options = surveyor->options;
    Survey *survey = surveyor->survey;
    if (survey->map && survey->map->found_count == surveyor->reading->found.count) {
        vec_each (header, &survey->map->headers)
            (*header)->now = (Standing){0};
        return *survey->map;
    }
    bool lasts = options->spellings && !options->is_cxx;
    Arena *arena = lasts ? surveyor->arena : surveyor->scratch;
    FolderMap map =
        map_folder(arena, options->spellings ? options->spellings : spellings_new(arena),
                   surveyor->reading, options->target);
    survey->map = lasts ? arena_clone(arena, &map, sizeof map) : NULL;
    return map;
}

bool survey_headers(Arena *arena, const FrontendOptions *options, const ReadOptions *reading,
                    const SourceFiles *named, Survey *survey, Error *error)
{
    Arena scratch = {0};
    Surveyor surveyor = {.arena = arena,
                         .scratch = &scratch,
                         .frontend = frontend_new(&scratch, options, error),
                         .survey = survey,
                         .options = options,
                         .reading = reading,
                         .error = error};
    ReadOptions trial_reading = *reading;
    trial_reading.read_constants = false;
    Error trial_error = {0};
    if (surveyor.frontend) {
        surveyor.map = map_to_survey(&surveyor);
        prepare_trials(surveyor.frontend, named, &trial_reading, &trial_error);
        if (read_named(&surveyor, named))
            settle_all(&surveyor);
    }
    if (surveyor.read_count >= PROGRESS_STEP)
        console_erase_progress();
    arena_release(&scratch);
    return !error_is_set(error);
}
