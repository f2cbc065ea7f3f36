/* Has a worker read a library's debug info: libdwarf can crash or loop on a corrupt file. */
#include "abicheck/read/debug/debug_info.h"

#include "abicheck/platform/target.h"
#include "abicheck/read/dwarf/dwarf.h"
#include "abicheck/read/pdb/pdb.h"
#include "abicheck/read/transfer/transfer.h"

#include <stdlib.h>

static const DebugFormat *const formats[] = {
    [DEBUG_IN_DWARF] = &dwarf_format, [DEBUG_IN_PDB] = &pdb_format, [DEBUG_NOWHERE] = NULL};

static DebugPlace place_of(const Library *library, const Strings *debug_dirs)
{
    return (DebugPlace){library->file->path, library->target, *debug_dirs};
}

typedef struct Opened {
    void *debug_info;
    Error error;
} Opened;

typedef struct Request {
    const Library *library;
    const bool *wanted;
    DebugOptions options;
} Request;

typedef struct Reply {
    Compiled *compiled;
    const char *failure; /* if there is no `compiled` */
} Reply;

static void transfer_request(Transfer *transfer, Request *request)
{
    DebugOptions *options = &request->options;
    transfer_bytes(transfer, options, sizeof *options);
    transfer_strings(transfer, &options->debug_dirs);
    transfer_keys(transfer, &options->open_records);
    transfer_keys(transfer, &options->opaque_records);
    transfer_keys(transfer, &options->copied_by_code);
    transfer_keys(transfer, &options->scoped_enums);
    transfer_strings(transfer, &options->public_types);
    transfer_strings(transfer, &options->missing_includes);
    transfer_library(transfer, &request->library);
    if (request->library)
        transfer_array(transfer, (void *)&request->wanted, request->library->exports.count,
                       sizeof(bool));
}

static void transfer_reply(Transfer *transfer, Reply *reply, const Library *library)
{
    transfer_string(transfer, &reply->failure);
    transfer_compiled(transfer, &reply->compiled, library->exports.count);
}

/* The notice is the library's kind of debug info, target and path, and then the folders. */
static void *open_ahead(Arena *arena, const Strings *notice)
{
    const DebugFormat *format = formats[strtoul(notice->items[0], NULL, 10)];
    DebugPlace place = {notice->items[2],
                        target_named(notice->items[1]),
                        {notice->items + 3, notice->count - 3, notice->count - 3}};
    Opened *opened = NEW(arena, Opened);
    opened->debug_info = format->open(arena, &place, &opened->error);
    format->read_ahead(opened->debug_info);
    return opened;
}

static void answer(Arena *arena, void *prepared, Bytes received, Text *sent)
{
    Request request = {0};
    Transfer incoming = transfer_receiving(arena, received);
    transfer_request(&incoming, &request);
    if (incoming.is_garbled || !request.library)
        return;
    const DebugFormat *format = formats[request.library->debug_kind];
    Opened *opened = prepared ? prepared : NEW(arena, Opened);
    DebugPlace place = place_of(request.library, &request.options.debug_dirs);
    if (!prepared)
        opened->debug_info = format->open(arena, &place, &opened->error);
    Reply reply = {.compiled = format->read(opened->debug_info, request.library, request.wanted,
                                            &request.options)};
    if (!reply.compiled)
        reply.failure = opened->error.message;
    Transfer outgoing = transfer_sending(sent);
    transfer_reply(&outgoing, &reply, request.library);
}

const WorkerJob debug_info_job = {"--debug-info-worker", "debug info", open_ahead, answer};

static Compiled *accept_reply(Arena *arena, Bytes received, const Library *library, Error *error)
{
    Reply reply = {0};
    Transfer incoming = transfer_receiving(arena, received);
    transfer_reply(&incoming, &reply, library);
    if (reply.compiled && !incoming.is_garbled)
        return reply.compiled;
    if (reply.failure && !incoming.is_garbled)
        error_set(error, "%s", reply.failure);
    else
        error_set(error, "%s: the debug info is corrupt (its reader's answer makes no sense)",
                  library->file->path);
    return NULL;
}

static Compiled *ask_worker(Arena *arena, Worker *worker, Request *request, Error *error)
{
    Arena scratch = {0};
    Text sent = {.arena = &scratch};
    Transfer outgoing = transfer_sending(&sent);
    transfer_request(&outgoing, request);
    Bytes received;
    Compiled *compiled = NULL;
    if (worker_ask(worker, &scratch, text_bytes(&sent), &received, error))
        compiled = accept_reply(arena, received, request->library, error);
    arena_release(&scratch);
    return compiled;
}

bool has_debug_candidate(const Library *library, const Strings *debug_dirs)
{
    Arena scratch = {0};
    const char *missing_file = NULL;
    const DebugFormat *format = formats[library->debug_kind];
    DebugPlace place = place_of(library, debug_dirs);
    bool has_one = format && format->may_be_present(&scratch, &place, &missing_file);
    arena_release(&scratch);
    return has_one;
}

Worker *start_reading_ahead(Arena *arena, const Library *library, const Strings *debug_dirs)
{
    if (!has_debug_candidate(library, debug_dirs))
        return NULL;
    Strings notice = {0};
    vec_push(arena, &notice, arena_printf(arena, "%d", (int)library->debug_kind));
    vec_push(arena, &notice, library->target->name);
    vec_push(arena, &notice, library->file->path);
    vec_append(arena, &notice, debug_dirs);
    return worker_start(arena, &debug_info_job, library->file->path, notice);
}

Compiled *read_compiled(Arena *arena, const Library *library, const bool *wanted,
                        const DebugOptions *options, Worker *worker, Error *error)
{
    const DebugFormat *format = formats[library->debug_kind];
    if (!format)
        return compiled_with_gap(arena, library, wanted, GAP_ONLY_LISTED);
    const char *path = library->file->path;
    const char *missing_file = NULL;
    Compiled *compiled = NULL;
    DebugPlace place = place_of(library, &options->debug_dirs);
    if (!worker && format->may_be_present(arena, &place, &missing_file))
        worker = worker_start(arena, &debug_info_job, path, (Strings){0});
    if (worker) {
        compiled = ask_worker(arena, worker, &(Request){library, wanted, *options}, error);
    } else {
        compiled = compiled_with_gap(arena, library, wanted, GAP_STRIPPED);
        compiled->missing_file = missing_file;
    }
    /* The types of one build say nothing of the symbols of another. */
    return require_unchanged(path, library->stamp, error) ? compiled : NULL;
}
