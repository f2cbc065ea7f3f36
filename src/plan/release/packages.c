/* Turns what the user named into folders. A worker unpacks each archive: libarchive can crash or
 * loop on a corrupt one. */
#include "steps.h"

#include "abicheck/base/limits.h"
#include "abicheck/model/file_kinds.h"
#include "abicheck/os/parallel.h"
#include "abicheck/os/scratch.h"
#include "abicheck/plan/release.h"
#include "abicheck/read/archive/archive.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/transfer/transfer.h"
#include "abicheck/read/tree/folder.h"

#include <string.h>

/* Manuals, static libraries and data are most of a package, and cost no disk this way. A header
 * that is too large to read is refused by its size. */
static Wish wish_for(const char *name, uint64_t size, Bytes start)
{
    if (starts_like_library((const char *)start.data, start.size) || has_library_name(name) ||
        path_has_extension(name, " .pdb .PDB .debug "))
        return WANTS_CONTENT;
    if (header_kind(name) == NOT_A_HEADER && !lies_below(name, " include "))
        return WANTS_NOTHING;
    return size > LIMIT_TEXT_BYTES ? WANTS_SIZE : WANTS_CONTENT;
}

/* A request and its reply. */
typedef struct Unpacking {
    const char *archive, *folder;
    const char *top, *failure;
} Unpacking;

static void transfer_unpacking(Transfer *transfer, Unpacking *unpacking)
{
    transfer_string(transfer, &unpacking->archive);
    transfer_string(transfer, &unpacking->folder);
    transfer_string(transfer, &unpacking->top);
    transfer_string(transfer, &unpacking->failure);
}

static void answer(Arena *arena, void *prepared, Bytes received, Text *sent)
{
    (void)prepared;
    static const UnpackOptions options = {.most_bytes = (uint64_t)LIMIT_UNPACKED_GIB << 30,
                                          .most_members = LIMIT_ARCHIVE_MEMBERS,
                                          .wants = wish_for};
    Unpacking unpacking = {0};
    Transfer incoming = transfer_receiving(arena, received);
    transfer_unpacking(&incoming, &unpacking);
    if (incoming.is_garbled || !unpacking.archive || !unpacking.folder)
        return;
    Error error = {0};
    if (!archive_unpack(arena, unpacking.archive, unpacking.folder, &options, &unpacking.top,
                        &error))
        unpacking.failure = error.message;
    Transfer outgoing = transfer_sending(sent);
    transfer_unpacking(&outgoing, &unpacking);
}

const WorkerJob unpack_job = {"--unpack-worker", "content", NULL, answer};

typedef struct UnpackTask {
    Arena arena;
    Package *package;
    Error error;
} UnpackTask;

static void unpack_task(void *argument)
{
    UnpackTask *task = argument;
    Package *package = task->package;
    Unpacking unpacking = {.archive = package->path, .folder = package->root};
    Text sent = {.arena = &task->arena};
    Transfer outgoing = transfer_sending(&sent);
    transfer_unpacking(&outgoing, &unpacking);
    Bytes received;
    Worker *worker = worker_start(&task->arena, &unpack_job, package->path, (Strings){0});
    if (!worker_ask(worker, &task->arena, text_bytes(&sent), &received, &task->error))
        return;
    Transfer incoming = transfer_receiving(&task->arena, received);
    transfer_unpacking(&incoming, &unpacking);
    if (incoming.is_garbled)
        error_set(&task->error, "%s: is corrupt, and cannot be unpacked", package->path);
    else if (unpacking.failure)
        error_set(&task->error, "%s", unpacking.failure);
    else if (unpacking.top && !has_word(" usr lib lib64 bin include ", unpacking.top))
        package->top = unpacking.top;
}

/* The packages in a folder that holds them in place of libraries and headers. */
static Strings archives_in(Arena *arena, const char *folder)
{
    Strings names = {0};
    Strings archives = {0};
    Error ignored;
    list_folder(arena, folder, &names, &ignored);
    vec_each (name, &names) {
        const char *path = path_join(arena, folder, *name);
        if (has_library_name(*name) || header_kind(*name) != NOT_A_HEADER ||
            has_word(" usr lib lib64 include ", *name))
            return (Strings){0};
        if (is_named_like_archive(*name) && path_is_file(path))
            vec_push(arena, &archives, path);
    }
    return archives;
}

static bool add_package(Release *release, const char *path, bool is_extra, Error *error)
{
    Arena *arena = release->arena;
    Package package = {.path = path, .root = path};
    if (path_is_folder(path)) {
        Strings archives = archives_in(arena, path);
        vec_each (archive, &archives)
            add_package(release, *archive, is_extra, error);
        if (archives.count)
            return true;
    } else if (looks_like_archive(path)) {
        package.is_archive = true;
    } else if (!is_extra && (looks_like_binary(path) || has_library_name(path))) {
        package.is_one_file = true;
        package.root = path_parent(arena, path);
    } else {
        InputFile file;
        if (!file_open(&file, path, error))
            return false;
        file_close(&file);
        return FAIL(error, "%s: is not a package, a tarball or a folder%s", path,
                    is_extra ? "" : ", nor a library, so it cannot be compared with a release");
    }
    vec_push(arena, &release->packages, package);
    return true;
}

static bool list_packages(Release *release, Error *error)
{
    if (!add_package(release, release->input->path, false, error))
        return false;
    vec_each (path, &release->input->packages)
        if (!add_package(release, *path, true, error))
            return false;
    return true;
}

bool open_packages(Arena *arena, unsigned jobs, Release sides[2], Plan *plan, Error *error)
{
    if (!list_packages(&sides[0], error) || !list_packages(&sides[1], error))
        return false;
    VEC(UnpackTask) tasks = {0};
    const char *scratch = NULL;
    for (Release *release = sides; release < sides + 2; release++) {
        vec_each (package, &release->packages) {
            if (!package->is_archive)
                continue;
            if (!scratch && !(scratch = scratch_create(arena, error)))
                return false;
            /* The dot keeps one name from being the start of another. */
            package->root = arena_printf(arena, "%s/%zu.d", scratch, tasks.count);
            vec_push(
                arena, &plan->unpacked,
                (Unpacked){package->path, package->root, path_for_display(arena, package->root)});
            vec_push(arena, &tasks, (UnpackTask){.package = package});
        }
    }
    run_tasks(jobs, unpack_task, tasks.items, tasks.count, sizeof *tasks.items);
    vec_each (task, &tasks) {
        arena_adopt(arena, &task->arena);
        if (!error_is_set(error))
            *error = task->error;
    }
    return !error_is_set(error);
}

static const char *replace_all(Arena *arena, const char *text, const char *old, const char *new)
{
    if (!strstr(text, old))
        return text;
    Text result = {.arena = arena};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        text_append(&result, text, (size_t)(found - text));
        text_add(&result, new);
    }
    text_add(&result, text);
    return text_string(&result);
}

const char *with_archive_paths(Arena *arena, const Plan *plan, const char *text)
{
    if (!text)
        return NULL;
    Arena scratch = {0};
    vec_each (one, &plan->unpacked) {
        text = replace_all(&scratch, text, one->folder, one->archive);
        text = replace_all(&scratch, text, one->shown_folder, one->archive);
    }
    text = arena_string(arena, text);
    arena_release(&scratch);
    return text;
}

static bool is_set_of_packages(Arena *arena, const ReleaseInput *input)
{
    return input->packages.count || looks_like_archive(input->path) ||
           archives_in(arena, input->path).count;
}

/* Several names of one library count once. */
static size_t count_libraries(Tree *tree, const char *folder, bool with_archives)
{
    Strings paths = {0};
    Error ignored;
    Map files = {0};
    if (path_is_folder(folder))
        list_files_below(tree, folder, &(Strings){0}, &paths, &ignored);
    vec_each (path, &paths)
        if (has_library_name(*path) || (with_archives && ends_with(*path, ".a")))
            map_add(tree->arena, &files, path_resolved(tree->arena, *path), NULL);
    return files.entries.count;
}

static bool is_prefix(Arena *arena, const char *folder)
{
    static const char *const parts[] = {"lib", "lib64", "usr", "opt", "bin", "include"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (path_is_folder(path_join(arena, folder, parts[i])))
            return true;
    return false;
}

bool are_releases(Tree *disk, const ReleaseInput inputs[2])
{
    Arena *arena = disk->arena;
    if (is_set_of_packages(arena, &inputs[0]) || is_set_of_packages(arena, &inputs[1]))
        return true;
    bool are_prefixes = is_prefix(arena, inputs[0].path) && is_prefix(arena, inputs[1].path);
    return count_libraries(disk, inputs[0].path, are_prefixes) > !are_prefixes ||
           count_libraries(disk, inputs[1].path, false) > 1;
}
