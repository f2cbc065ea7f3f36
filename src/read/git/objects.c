#include "objects.h"

#include "command.h"

#include "abicheck/base/checksum.h"
#include "abicheck/base/limits.h"
#include "abicheck/os/parallel.h"
#include "abicheck/read/git/git.h"

#include <stdlib.h>
#include <string.h>

typedef struct Repository {
    Dialog *dialog; /* NULL before the first request, and after a failure */
    Map objects;
    Map disk_ids; /* the real path of a file that has been hashed, to its ID */
} Repository;

/* Under the global lock. */
static Arena arena;
static Map repositories;

/* An entry is "MODE NAME", a NUL, and the ID as bytes. */
static void list_entries(GitObject *folder, size_t id_size)
{
    const char *end = folder->content.data + folder->content.length;
    for (const char *at = folder->content.data; at < end && strchr(at, ' ');) {
        const unsigned char *id = (const unsigned char *)strchr(at, '\0') + 1;
        if ((const char *)id + id_size > end)
            return;
        GitEntry entry = {strtoul(at, NULL, 8), hex_text(&arena, id, id_size)};
        map_put(&arena, &folder->entries, strchr(at, ' ') + 1,
                arena_clone(&arena, &entry, sizeof entry));
        at = (const char *)id + id_size;
    }
}

/* An answer is "ID TYPE SIZE" on a line, the content and a newline; or one line that ends in a
 * word such as "missing". Returns false if the dialog cannot go on. */
static bool receive(Repository *repository, const GitObject **found)
{
    char head[4096];
    size_t got = 0;
    char *line_end = NULL;
    while (!line_end) {
        size_t more = dialog_receive(repository->dialog, head + got, sizeof head - got);
        if (!more)
            return false;
        got += more;
        line_end = memchr(head, '\n', got);
    }
    *line_end = '\0';
    const char *number = strrchr(head, ' ');
    if (!number || !is_digit(number[1]))
        return true;
    size_t size = strtoul(number, NULL, 10);
    size_t have = got - (size_t)(line_end + 1 - head);
    if (size > LIMIT_TEXT_BYTES || have > size + 1)
        return false;
    char *content = memcpy(arena_grow(&arena, NULL, 0, size + 1), line_end + 1, have);
    for (size_t more = 1; have <= size; have += more)
        if (!(more = dialog_receive(repository->dialog, content + have, size + 1 - have)))
            return false;
    content[size] = '\0';

    GitObject *object = NEW(&arena, GitObject);
    object->content = (Text){.data = content, .length = size};
    size_t id_length = strcspn(head, " ");
    if (starts_with(head + id_length, " tree "))
        list_entries(object, id_length / 2);
    map_put(&arena, &repository->objects, arena_substring(&arena, head, id_length), object);
    *found = object;
    return true;
}

static Repository *repository_at(const char *work_tree)
{
    Repository *repository = map_get(&repositories, work_tree);
    return repository
               ? repository
               : MAP_SLOT(&arena, &repositories, arena_string(&arena, work_tree), Repository);
}

/* The SHA-1 of "blob SIZE", a NUL and the bytes. */
static const char *blob_id_of(Arena *scratch, const SourceFile *file)
{
    const char *head = arena_printf(scratch, "blob %zu", file->size);
    Checksum checksum = checksum_start(scratch, CHECKSUM_SHA1);
    checksum_add(&checksum, head, strlen(head) + 1);
    checksum_add(&checksum, file->text, file->size);
    return checksum_finish(&checksum);
}

bool git_blob_is(const char *work_tree, const char *id, const SourceFile *file)
{
    global_lock();
    const char *own = map_get(&repository_at(work_tree)->disk_ids, file->real_path);
    global_unlock();
    if (!own) {
        Arena scratch = {0};
        own = blob_id_of(&scratch, file);
        global_lock();
        own = arena_string(&arena, own);
        map_put(&arena, &repository_at(work_tree)->disk_ids, arena_string(&arena, file->real_path),
                own);
        global_unlock();
        arena_release(&scratch);
    }
    return same_string(own, id);
}

const GitObject *git_object(const char *work_tree, const char *name)
{
    global_lock();
    Repository *repository = repository_at(work_tree);
    const GitObject *object = map_get(&repository->objects, name);
    if (!object && !repository->dialog)
        repository->dialog =
            start_git(&arena, work_tree, (const char *[]){"cat-file", "--batch", NULL});
    if (!object && repository->dialog &&
        (!dialog_send(repository->dialog, arena_concat(&arena, name, "\n")) ||
         !receive(repository, &object))) {
        dialog_end(repository->dialog);
        repository->dialog = NULL;
    }
    global_unlock();
    return object;
}

void git_finish(void)
{
    map_each (entry, &repositories) {
        Repository *repository = entry->value;
        dialog_end(repository->dialog);
        repository->dialog = NULL;
    }
}
