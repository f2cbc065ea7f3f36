#include "header_graph.h"

#include "abicheck/os/file.h"

#include <string.h>

typedef struct Linking {
    Arena *arena;
    Spellings *spellings;
    Map older; /* the old release's headers by name, while the new one's are read */
    HeaderGraph graph;
    Map by_file_name; /* to the ReleaseHeaders */
    Map shadowing;    /* the folders that have a namesake of a system's header */
} Linking;

/* A header that cannot be read has nothing to say here, and fails when it is loaded. */
static ReleaseHeader *new_header(Linking *linking, const FoundHeader *found)
{
    Arena *arena = linking->arena;
    ReleaseHeader *header = NEW(arena, ReleaseHeader);
    const char *name =
        path_below(path_absolute(arena, found->folder), path_absolute(arena, found->path));
    *header = (ReleaseHeader){.found = found, .name = name ? name : path_name(found->path)};
    ReleaseHeader *twin = map_get(&linking->older, header->name);
    if (twin && !twin->is_unchanged && files_are_equal(twin->found->path, found->path)) {
        header->is_unchanged = twin->is_unchanged = true;
        header->glance = twin->glance;
        return header;
    }
    Arena scratch = {0};
    Error ignored;
    const SourceFile *file = source_file_read(&scratch, found->path, &ignored);
    if (file)
        header->glance = glance_at_header(linking->spellings, file);
    arena_release(&scratch);
    return header;
}

/* Of the headers whose paths end in the name, the nearest is meant. What comes before that end has
 * to be on the search path, as include/box-2.0 has for <box/types.h>. */
static void link_include(Linking *linking, ReleaseHeader *header, const char *include)
{
    Arena *arena = linking->arena;
    include = path_after_dots(include);
    const ReleaseHeaders *namesakes = map_get(&linking->by_file_name, path_name(include));
    if (!namesakes)
        return;
    const char *own = header->found->path;
    const char *ending = arena_printf(arena, "/%s", include);
    bool is_systems = is_system_header_name(include);
    ReleaseHeader *nearest = NULL;
    vec_each (namesake, namesakes) {
        const char *path = (*namesake)->found->path;
        bool may_be_meant =
            !is_systems || strchr(include, '/') || same_string((*namesake)->name, include);
        if (*namesake != header && may_be_meant && ends_with(path, ending) &&
            (!nearest || shared_length(path, own) > shared_length(nearest->found->path, own)))
            nearest = *namesake;
    }
    if (!nearest)
        return;
    vec_push(arena, &header->includes, nearest);
    const char *path = nearest->found->path;
    const char *folder = arena_substring(arena, path, strlen(path) - strlen(ending));
    if (!is_systems && strlen(folder) > strlen(nearest->found->folder) &&
        !same_string(folder, path_parent(arena, own)) && !map_has(&linking->shadowing, folder))
        map_add(arena, &linking->graph.include_dirs, folder, NULL);
}

static HeaderGraph header_graph_of(Linking linking, const Release *release)
{
    Arena *arena = linking.arena;
    vec_each (folder, &release->input->include_dirs)
        map_add(arena, &linking.graph.include_dirs, *folder, NULL);
    vec_each (found, &release->headers) {
        ReleaseHeader *header = new_header(&linking, found);
        header->is_internal =
            !release->input->headers.count && lies_below(header->name, " internal private ");
        const char *file_name = path_name(found->path);
        vec_push(arena, &linking.graph.headers, header);
        map_add(arena, &linking.graph.include_dirs, found->folder, NULL);
        ReleaseHeaders *list = MAP_SLOT(arena, &linking.by_file_name, file_name, ReleaseHeaders);
        vec_push(arena, list, header);
        if (is_system_header_name(file_name))
            map_add(arena, &linking.shadowing, path_parent(arena, found->path), NULL);
    }
    vec_each (header, &linking.graph.headers)
        vec_each (include, &(*header)->glance.includes)
            link_include(&linking, *header, *include);
    return linking.graph;
}

void graph_headers(Arena *arena, const Release sides[2], HeaderGraph graphs[2])
{
    Linking linking = {.arena = arena, .spellings = spellings_new(arena)};
    graphs[0] = header_graph_of(linking, &sides[0]);
    vec_each (header, &graphs[0].headers)
        map_add(arena, &linking.older, (*header)->name, *header);
    graphs[1] = header_graph_of(linking, &sides[1]);
}
