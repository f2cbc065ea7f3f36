/* Reads a translation unit in two steps: the preprocessor turns all its files into one list of
 * tokens, and the parser turns that list into a Unit.
 *
 * Both keep what a name means on the Name itself (token.h), and note each change on a trail. To
 * roll the trail back forgets a unit or a trial, so one front end can read many files apart. */
#include "abicheck/read/c/frontend.h"

#include "parser.h"
#include "trial.h"

#include <string.h>

struct Frontend {
    Preprocessor pp;
};

static void preprocess_text(Preprocessor *pp, const char *name, const char *text)
{
    SourceFile *source = source_file_from(pp->arena, name, text, strlen(text), pp->error);
    pp->failed |= !source;
    if (source)
        preprocess(pp, register_file(pp, source));
}

static void begin_unit(Preprocessor *pp, const ReadOptions *options, Error *error)
{
    pp->unit = NEW(pp->arena, Unit);
    pp->unit->outline.is_read = pp->options.is_cxx && options->is_public;
    pp->unit->outline.has_details =
        pp->unit->outline.is_read && !pp->options.keeps_names_as_written;
    pp->unit->has_typed_constants = !pp->options.ignores_constant_types;
    pp->reading = options;
    pp->error = error;
    pp->work = pp->unit_work = pp->include_count = pp->included_bytes = 0;
    pp->output.count = pp->object_macros.count = pp->function_macros.count = 0;
    for (int i = 0; i < TOKEN_MARGIN; i++)
        vec_push(pp->scratch, &pp->output,
                 (Token){.name = pp->names->by_word[';'], .kind = TOKEN_PUNCTUATOR, .word = ';'});
    pp->mark = (OutputMark){.count = TOKEN_MARGIN};
    pp->residues.count = pp->dead_branches.count = 0;
}

Frontend *frontend_new(Arena *arena, const FrontendOptions *options, Error *error)
{
    Frontend *frontend = NEW(arena, Frontend);
    Preprocessor *pp = &frontend->pp;
    pp->types = type_graph_new(arena, options->target);
    pp->arena = arena;
    pp->scratch = options->reads_once ? NEW(arena, Arena) : arena;
    pp->options = *options;
    pp->names = options->spellings ? options->spellings : spellings_new(arena);
    pp->listed_definitions = listed_definitions(arena, options);
    names_start_over(pp->names, predefine, pp);
    if (options->export_macro)
        name_of_string(pp->names, options->export_macro)->marker = MARKER_EXPORT;
    vec_each (marker, &options->call_markers)
        name_of_string(pp->names, *marker)->marker = MARKER_CALL;
    if (options->beta_macro)
        pp->beta_name = name_of_string(pp->names, options->beta_macro);
    static const ReadOptions plain = {0};
    begin_unit(pp, &plain, error);
    preprocess_text(pp, "<predefined macros and -D>", opening_directives(arena, options));
    if (pp->failed && options->reads_once)
        arena_release(pp->scratch);
    return pp->failed ? NULL : frontend;
}

static void parse_output(Frontend *frontend)
{
    Preprocessor *pp = &frontend->pp;
    Token end = *vec_last(&pp->output);
    end.name = pp->names->by_word[0];
    end.kind = TOKEN_END;
    end.word = WORD_NONE;
    for (int i = 0; i < TOKEN_MARGIN; i++)
        vec_push(pp->scratch, &pp->output, end);
    Parser parser = {.pp = pp,
                     .arena = pp->arena,
                     .types = pp->types,
                     .unit = pp->unit,
                     .at = pp->output.items + TOKEN_MARGIN,
                     .end = pp->output.items + pp->output.count - TOKEN_MARGIN};
    parser.unit_end = parser.end;
    parse_unit(&parser);
    if (pp->reading->read_constants && !pp->failed)
        collect_macro_constants(&parser);
    arena_release(&parser.passing);
}

static void introduce_files(Preprocessor *pp, SourceFile *const *files, size_t count)
{
    const ReadOptions *options = pp->reading;
    if (options->is_public || !pp->search_path.count)
        set_up_search_path(pp, files, count, options->is_public);
    if (options->defines.count) {
        Text lines = {.arena = pp->arena};
        add_define_lines(&lines, &options->defines);
        preprocess_text(pp, "<manifest>", lines.data);
    }
    for (size_t i = 0; i < count; i++)
        register_file(pp, files[i])->source->is_public |= options->is_public;
    vec_each (file, &options->found)
        register_file(pp, *file)->source->is_public = true;
}

/* A header that only turns packing or hiding on is not meant for its neighbours in a folder. */
static void end_pragmas(Preprocessor *pp)
{
    pp->pack = 0;
    pp->pack_stack.count = pp->hiding_stack.count = 0;
    pp->has_foreign_byte_order = pp->has_foreign_layout = false;
}

Unit *frontend_read(Frontend *frontend, SourceFile *const *files, size_t count,
                    const ReadOptions *options, Error *error)
{
    Preprocessor *pp = &frontend->pp;
    bool lacked_include = pp->lacks_include;
    uint8_t pack = pp->pack;
    size_t hiding_depth = pp->hiding_stack.count;
    begin_unit(pp, options, error);
    pp->unit->types = pp->types;
    pp->names->is_recording = !options->stays_in_scope;
    introduce_files(pp, files, count);
    bool lacks_any = lacked_include;
    for (size_t i = 0; i < count && !pp->failed; i++) {
        if (options->starts_in_doubt)
            pp->lacks_include = lacked_include || options->starts_in_doubt[i];
        preprocess(pp, register_file(pp, files[i]));
        lacks_any |= pp->lacks_include;
        if (options->found.count)
            end_pragmas(pp);
    }
    pp->lacks_include = lacks_any;
    settle_macro_clashes(pp);
    pp->unit->file = count ? register_file(pp, files[0])->source : NULL;
    if (!pp->failed)
        parse_output(frontend);
    if (!pp->failed && wants_digests(pp)) {
        vec_each (file, &options->only_cxx)
            register_file(pp, *file)->is_covered = true;
        digest_dead_branches(pp);
        vec_each (file, &options->unreadable)
            digest_unread_file(pp, register_file(pp, *file));
    }
    if (!options->stays_in_scope) {
        names_roll_back(pp->names);
        pp->lacks_include = lacked_include;
        pp->pack = pack;
        pp->hiding_stack.count = hiding_depth;
    }
    if (pp->options.reads_once)
        arena_release(pp->scratch);
    return pp->failed ? NULL : pp->unit;
}

void frontend_folders(const Frontend *frontend, Strings *first, Strings *last)
{
    const Preprocessor *pp = &frontend->pp;
    *first = (Strings){pp->search_path.items, pp->system_from, 0};
    *last = (Strings){0};
    vec_each (folder, &pp->public_folders) {
        vec_push(pp->arena, last, *folder);
        vec_push(pp->arena, last, path_parent(pp->arena, *folder));
    }
}

bool frontend_may_read(const Frontend *frontend, const char *path)
{
    return may_read(&frontend->pp, path);
}

void prepare_trials(Frontend *frontend, const SourceFiles *named, const ReadOptions *options,
                    Error *error)
{
    begin_unit(&frontend->pp, options, error);
    introduce_files(&frontend->pp, named->items, named->count);
    frontend->pp.names->is_recording = true;
}

bool keeps_delaying(const Frontend *frontend, const SourceFile *file)
{
    const IncludedFile *known = map_get(&frontend->pp.files_by_path, file->real_path);
    return known && known->delays >= MOST_SETBACKS;
}

bool is_in_doubt(const Frontend *frontend)
{
    return frontend->pp.lacks_include;
}

void set_doubt(Frontend *frontend, bool is_doubtful)
{
    frontend->pp.lacks_include = is_doubtful;
}

void begin_trial(Frontend *frontend, SourceFile *const *files, size_t count, Trial *trial)
{
    Preprocessor *pp = &frontend->pp;
    begin_unit(pp, pp->reading, pp->error);
    pp->unit->types = pp->types;
    pp->unit->outline.is_read = false;
    pp->trial = trial;
    trial->lacked_include = pp->lacks_include;
    for (size_t i = 0; i < count && !pp->failed; i++)
        preprocess(pp, register_file(pp, files[i]));
    if (!pp->failed)
        parse_output(frontend);
    trial->leaves_pragma = pp->pack || pp->pack_stack.count || pp->hiding_stack.count ||
                           pp->has_foreign_byte_order || pp->has_foreign_layout;
    trial->unit = pp->unit;
    trial->tokens = pp->output;
    trial->types = pp->types;
    trial->failure = pp->failed ? arena_string(pp->arena, pp->error->message) : NULL;
    const Unit *unit = pp->unit;
    const Remarks *flaws =
        unit->error_directives.count ? &unit->error_directives : &unit->missing_includes;
    if (flaws->count && !pp->failed)
        trial->culprit = register_file(pp, (SourceFile *)flaws->items[0].where.file);
}

void end_trial(Frontend *frontend, bool is_kept)
{
    Preprocessor *pp = &frontend->pp;
    if (is_kept)
        pp->names->trail.count = 0;
    else
        pp->lacks_include = pp->trial->lacked_include;
    names_roll_back(pp->names);
    vec_each (expansion, &pp->expansions)
        if (expansion->macro)
            expansion->macro->is_expanding = false;
    pp->open_files.count = pp->conditionals.count = pp->expansions.count = 0;
    pp->failed = pp->has_pending = pp->types->too_deep = false;
    pp->branch = (Branch){0};
    pp->errors_met = (Map){0};
    end_pragmas(pp);
    pp->trial = NULL;
    *pp->error = (Error){0};
}
