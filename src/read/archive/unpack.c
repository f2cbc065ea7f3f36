/* Why nothing can leave the folder:
 *
 * 1. A name is made relative, and one with `..` in it is refused.
 * 2. Links are made last, when every file and folder is there, so nothing is written through one.
 *    Where the archive puts a member below a link, a real folder takes the link's place.
 * 3. A link's target is worked out here, with the folder as its root, and written as a plain path
 *    into the folder.
 *
 * Owners, modes, devices and pipes are never made. */
#include "members.h"

#include "abicheck/base/map.h"
#include "abicheck/base/path.h"
#include "abicheck/os/path.h"
#include "abicheck/os/scratch.h"
#include "abicheck/os/worker.h"
#include "abicheck/read/archive/archive.h"

enum { CHUNK_BYTES = 256 << 10, LONGEST_NAME = 1024, MOST_LINK_HOPS = 40 };

typedef struct Extraction {
    Arena *arena;
    Arena member_arena; /* released after each member */
    const char *path, *folder;
    const UnpackOptions *options;
    ArchiveReader *members;
    uint64_t byte_count;
    size_t member_count;
    Map folders; /* those that were made */
    Map files;   /* those that were written */
    Map links;   /* a name to its target's */
    const char *top;
    bool has_no_top;
    unsigned char *chunk;
    Error *error;
} Extraction;

static bool count_member(Extraction *unpacking)
{
    size_t most = unpacking->options->most_members;
    return ++unpacking->member_count <= most ||
           FAIL(unpacking->error, "%s: has more than the limit of %zu members", unpacking->path,
                most);
}

static bool count_bytes(Extraction *unpacking, uint64_t count)
{
    uint64_t most = unpacking->options->most_bytes;
    if (count > most - unpacking->byte_count)
        return FAIL(unpacking->error, "%s: would unpack to more than the limit of %g GiB",
                    unpacking->path, (double)most / (1 << 30));
    unpacking->byte_count += count;
    return true;
}

/* Windows also splits at a backslash, takes a colon for a drive or a stream, and drops the dots and
 * spaces that end a name. A `..` stops at the top, and sets `*climbs`. */
static const char *plain_name(Arena *arena, const char *name, bool *climbs)
{
    Strings parts = split_string(arena, name, "/\\");
    Strings kept = {0};
    vec_each (part, &parts) {
        if ((*part)[strspn(*part, ". ")]) {
            vec_push(arena, &kept, *part);
        } else if (!same_string(*part, ".")) {
            *climbs = true;
            kept.count -= kept.count > 0;
        }
    }
    char *plain = arena_string(arena, strings_join(arena, &kept, "/"));
    for (char *colon = plain; (colon = strchr(colon, ':'));)
        *colon = '_';
    return plain;
}

static const char *place_of(Extraction *unpacking, const char *name)
{
    return path_join(&unpacking->member_arena, unpacking->folder, name);
}

static bool cannot_write(Extraction *unpacking, const char *name, const Error *cause)
{
    return FAIL(unpacking->error, "%s: cannot unpack %s into the temporary folder: %s",
                unpacking->path, name, cause->message);
}

static bool make_parents(Extraction *unpacking, const char *name)
{
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        size_t length = (size_t)(slash - name);
        if (map_find(&unpacking->folders, name, length))
            continue;
        const char *parent = arena_substring(unpacking->arena, name, length);
        map_add(unpacking->arena, &unpacking->folders, parent, NULL);
        Error cause;
        if (!count_member(unpacking))
            return false;
        if (!scratch_add_folder(place_of(unpacking, parent), &cause))
            return cannot_write(unpacking, parent, &cause);
    }
    return true;
}

static Bytes read_chunk(Extraction *unpacking)
{
    return (Bytes){unpacking->chunk,
                   members_read(unpacking->members, unpacking->chunk, CHUNK_BYTES)};
}

/* A chunk of zeros costs no disk, but for its last byte. */
static bool write_chunk(const ScratchFile *file, uint64_t offset, Bytes chunk, Error *cause)
{
    if (chunk.size && !chunk.data[0] && memcmp(chunk.data, chunk.data + 1, chunk.size - 1) == 0)
        return scratch_file_write(file, offset + chunk.size - 1, (Bytes){chunk.data, 1}, cause);
    return scratch_file_write(file, offset, chunk, cause);
}

/* The claimed size has been counted, so more than that is refused. */
static bool write_content(Extraction *unpacking, const ScratchFile *file, const char *name,
                          uint64_t claimed, Bytes chunk)
{
    Error cause;
    for (uint64_t done = 0; chunk.size && !error_is_set(unpacking->error);
         chunk = read_chunk(unpacking)) {
        if (chunk.size > claimed - done)
            return FAIL(unpacking->error, "%s: is corrupt: %s is larger than it claims",
                        unpacking->path, name);
        if (!write_chunk(file, done, chunk, &cause))
            return cannot_write(unpacking, name, &cause);
        done += chunk.size;
    }
    return !error_is_set(unpacking->error);
}

/* Where the disk ignores letter case, xt_mark.h would replace xt_MARK.h. It becomes xt_mark~2.h. */
static const char *free_name(Extraction *unpacking, const char *name)
{
    const char *own = path_name(name);
    int stem = (int)((size_t)(own - name) + strcspn(own, "."));
    const char *chosen = arena_string(unpacking->arena, name);
    for (unsigned count = 2;
         !map_has(&unpacking->files, chosen) && path_is_file(place_of(unpacking, chosen)); count++)
        chosen = arena_printf(unpacking->arena, "%.*s~%u%s", stem, name, count, name + stem);
    map_add(unpacking->arena, &unpacking->files, chosen, NULL);
    return chosen;
}

static bool add_file(Extraction *unpacking, const char *name, uint64_t size)
{
    Bytes start = read_chunk(unpacking);
    Wish wish = unpacking->options->wants(name, size, start);
    if (error_is_set(unpacking->error) || wish == WANTS_NOTHING)
        return !error_is_set(unpacking->error);
    ScratchFile file;
    Error cause;
    if (!make_parents(unpacking, name))
        return false;
    if (!scratch_file_open(&file, place_of(unpacking, free_name(unpacking, name)), &cause))
        return cannot_write(unpacking, name, &cause);
    bool is_written =
        wish == WANTS_CONTENT
            ? write_content(unpacking, &file, name, size, start)
            : write_chunk(&file, size - 1, (Bytes){(const unsigned char *)"", 1}, &cause) ||
                  cannot_write(unpacking, name, &cause);
    scratch_file_close(&file);
    return is_written;
}

static bool note_link(Extraction *unpacking, const char *name, const ArchiveMember *member)
{
    Arena *arena = &unpacking->member_arena;
    const char *target = member->target;
    if (member->kind == MEMBER_IS_SYMBOLIC_LINK)
        target = path_join(arena, path_parent(arena, name), target);
    target = plain_name(arena, target, &(bool){false});
    if (!target[0])
        return true;
    map_put(unpacking->arena, &unpacking->links, arena_string(unpacking->arena, name),
            arena_string(unpacking->arena, target));
    bool has_content = member->kind == MEMBER_IS_HARD_LINK && member->size;
    return make_parents(unpacking, name) &&
           (!has_content || add_file(unpacking, target, member->size));
}

static void note_top(Extraction *unpacking, const char *name, bool is_folder)
{
    const char *first = arena_substring(&unpacking->member_arena, name, strcspn(name, "/"));
    if (!unpacking->top)
        unpacking->top = arena_string(unpacking->arena, first);
    unpacking->has_no_top |=
        !same_string(first, unpacking->top) || !(is_folder || strchr(name, '/'));
}

static bool add_member(Extraction *unpacking, const ArchiveMember *member)
{
    if (!count_member(unpacking) || !count_bytes(unpacking, member->size))
        return false;
    if (strlen(member->name) > LONGEST_NAME ||
        (member->target && strlen(member->target) > LONGEST_NAME))
        return FAIL(unpacking->error, "%s: %.60s... has a name past the limit of %d bytes",
                    unpacking->path, member->name, LONGEST_NAME);
    bool climbs = false;
    const char *name = plain_name(&unpacking->member_arena, member->name, &climbs);
    if (climbs)
        return FAIL(unpacking->error, "%s: is refused, because the name %s leads out of its folder",
                    unpacking->path, member->name);
    if (!name[0])
        return true;
    note_top(unpacking, name, member->kind == MEMBER_IS_FOLDER);
    if (member->target)
        return note_link(unpacking, name, member);
    return member->kind != MEMBER_IS_FILE || add_file(unpacking, name, member->size);
}

/* NULL if the links form a loop. */
static const char *final_target(const Map *links, const char *name)
{
    for (int hops = 0; hops < MOST_LINK_HOPS; hops++) {
        const char *next = map_get(links, name);
        if (!next)
            return name;
        name = next;
    }
    return NULL;
}

static bool make_links(Extraction *unpacking)
{
    map_each (link, &unpacking->links) {
        const char *target = final_target(&unpacking->links, link->key);
        Error cause;
        if (target &&
            !scratch_add_link(place_of(unpacking, link->key), place_of(unpacking, target), &cause))
            return cannot_write(unpacking, link->key, &cause);
        arena_release(&unpacking->member_arena);
        worker_pulse();
    }
    return true;
}

bool archive_unpack(Arena *arena, const char *path, const char *folder,
                    const UnpackOptions *options, const char **top, Error *error)
{
    Extraction unpacking = {.arena = arena,
                            .path = path,
                            .folder = folder,
                            .options = options,
                            .chunk = arena_alloc(arena, CHUNK_BYTES),
                            .error = error};
    Error cause;
    if (!scratch_add_folder(folder, &cause))
        return cannot_write(&unpacking, "it", &cause);
    unpacking.members = members_open(arena, path, error);
    if (!unpacking.members)
        return false;
    ArchiveMember member;
    while (members_next(unpacking.members, &member) && add_member(&unpacking, &member))
        arena_release(&unpacking.member_arena);
    members_close(unpacking.members);
    bool is_whole = !error_is_set(error) && make_links(&unpacking);
    arena_release(&unpacking.member_arena);
    *top = unpacking.has_no_top ? NULL : unpacking.top;
    return is_whole;
}
