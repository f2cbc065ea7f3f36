/* Has a worker read a library's debug info: libdwarf can crash or loop on a corrupt file. */
#include "dwarf_walk.h"

#include "abicheck/model/transfer.h"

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

/* The notice is the library's path, and then the folders of debug files. */
static void *open_ahead(Arena *arena, const Strings *notice)
{
    Strings debug_dirs = {notice->items + 1, notice->count - 1, notice->count - 1};
    Walk *walk = open_debug_info(arena, notice->items[0], &debug_dirs, NEW(arena, Error));
    read_ahead(walk);
    return walk;
}

static void answer(Arena *arena, void *opened, Bytes received, Text *sent)
{
    Request request = {0};
    Transfer incoming = transfer_receiving(arena, received);
    transfer_request(&incoming, &request);
    if (incoming.is_garbled || !request.library)
        return;
    Walk *walk = opened ? opened
                        : open_debug_info(arena, request.library->file->path,
                                          &request.options.debug_dirs, NEW(arena, Error));
    Reply reply = {.compiled =
                       walk_debug_info(walk, request.library, request.wanted, &request.options)};
    if (!reply.compiled)
        reply.failure = walk->reader.error->message;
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
    bool has_one = !library->is_dll &&
                   may_have_debug_info(&scratch, library->file->path, debug_dirs, &missing_file);
    arena_release(&scratch);
    return has_one;
}

Worker *start_reading_ahead(Arena *arena, const Library *library, const Strings *debug_dirs)
{
    if (!has_debug_candidate(library, debug_dirs))
        return NULL;
    Strings notice = {0};
    vec_push(arena, &notice, library->file->path);
    vec_each (folder, debug_dirs)
        vec_push(arena, &notice, *folder);
    return worker_start(arena, &debug_info_job, library->file->path, notice);
}

Compiled *read_compiled(Arena *arena, const Library *library, const bool *wanted,
                        const DebugOptions *options, Worker *worker, Error *error)
{
    if (library->is_dll)
        return compiled_with_gap(arena, library, wanted, GAP_DLL);
    const char *path = library->file->path;
    const char *missing_file = NULL;
    Compiled *compiled = NULL;
    if (!worker && may_have_debug_info(arena, path, &options->debug_dirs, &missing_file))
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
