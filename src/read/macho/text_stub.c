/*
 * A .tbd file. Versions 1 to 4 are YAML, with a document for the library and one for each that it
 * re-exports. Version 5 is JSON, which is YAML too.
 */
#include "abicheck/read/macho/macho.h"

#include "slices.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"
#include "abicheck/read/yaml/document.h"

#include <stdlib.h>
#include <string.h>

typedef struct Stub {
    Arena *arena, *scratch;
    Nodes documents;
    bool *is_taken; /* for each document, by the slice */
    Library *slice;
} Stub;

/* `keys` are the names that the format's versions have for one key. */
static const Node *value_of(const Node *mapping, const char *keys)
{
    for (size_t i = 0; mapping && mapping->kind == NODE_MAPPING && i + 1 < mapping->children.count;
         i += 2)
        if (mapping->children.items[i]->text && has_word(keys, mapping->children.items[i]->text))
            return mapping->children.items[i + 1];
    return NULL;
}

static Nodes items_of(const Node *mapping, const char *keys)
{
    const Node *list = value_of(mapping, keys);
    return list && list->kind == NODE_LIST ? list->children : (Nodes){0};
}

/* Version 5 wraps a single value in a list of mappings. */
static const char *text_of(const Node *node, const char *inner_key)
{
    if (node && node->kind == NODE_LIST && node->children.count)
        node = node->children.items[0];
    if (node && node->kind == NODE_MAPPING)
        node = value_of(node, inner_key);
    return node && node->kind == NODE_SCALAR ? node->text : "";
}

/* Of `arm64` or `arm64-macos`; NULL for another system's, or a processor that we lack. */
static const Target *target_of(const Node *node)
{
    const char *name = text_of(node, " target ");
    if (strchr(name, '-') && !ends_with(name, "-macos"))
        return NULL;
    if (starts_with(name, "x86_64"))
        return target_named("x86_64-macos");
    return starts_with(name, "arm64") ? target_named("aarch64-macos") : NULL;
}

static bool is_for_slice(const Stub *stub, const Node *section)
{
    Nodes targets = items_of(section, " targets archs ");
    vec_each (target, &targets)
        if (target_of(*target) == stub->slice->target)
            return true;
    return !targets.count;
}

static void add_symbols(Stub *stub, const Node *lists)
{
    static const struct {
        const char *keys, *prefix;
        bool is_weak, is_thread_local;
    } kinds[] = {{" symbols global ", .prefix = ""},
                 {" weak-symbols weak-def-symbols weak ", "", .is_weak = true},
                 {" thread-local-symbols thread_local ", "", .is_thread_local = true},
                 {" objc-classes objc_class ", .prefix = "_OBJC_CLASS_$_"},
                 {" objc-classes objc_class ", .prefix = "_OBJC_METACLASS_$_"},
                 {" objc-eh-types objc_eh_type ", .prefix = "_OBJC_EHTYPE_$_"},
                 {" objc-ivars objc_ivar ", .prefix = "_OBJC_IVAR_$_"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Nodes names = items_of(lists, kinds[i].keys);
        vec_each (name, &names)
            add_macho_export(
                stub->arena, stub->slice,
                (Symbol){arena_concat(stub->scratch, kinds[i].prefix, text_of(*name, " name ")),
                         .kind = kinds[i].is_thread_local ? SYMBOL_TLS : SYMBOL_UNTYPED,
                         .is_weak = kinds[i].is_weak});
    }
}

static const char *install_name_of(const Node *document)
{
    return text_of(value_of(document, " install-name install_names "), " name ");
}

static void add_exports(Stub *stub, size_t index);

static void add_reexports(Stub *stub, Nodes names, bool is_own)
{
    Linkage *linkage = &stub->slice->linkage;
    vec_each (node, &names) {
        const char *name = arena_string(stub->arena, text_of(*node, " name "));
        size_t index = 0;
        while (index < stub->documents.count &&
               !same_string(install_name_of(stub->documents.items[index]), name))
            index++;
        if (is_own)
            vec_push(stub->arena, &linkage->reexported, name);
        if (index == stub->documents.count)
            vec_push(stub->arena, &linkage->unread_reexported, name);
        else if (!stub->is_taken[index])
            add_exports(stub, index);
    }
}

static void add_exports(Stub *stub, size_t index)
{
    static const char *const keys[] = {" exports exported_symbols ",
                                       " reexports reexported_symbols ",
                                       " reexported-libraries reexported_libraries "};
    stub->is_taken[index] = true;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Nodes sections = items_of(stub->documents.items[index], keys[i]);
        vec_each (section, &sections) {
            if (!is_for_slice(stub, *section))
                continue;
            add_symbols(stub, *section);
            add_symbols(stub, value_of(*section, " text "));
            add_symbols(stub, value_of(*section, " data "));
            add_reexports(stub, items_of(*section, " re-exports libraries names "), !index);
        }
    }
}

/* A stub that states none has the version 1.0.0. */
static uint32_t compatibility_version_of(Arena *arena, const Node *document)
{
    Strings parts = split_string(
        arena,
        text_of(value_of(document, " compatibility-version compatibility_versions "), " version "),
        ".");
    uint32_t version = parts.count ? 0 : 1 << 16;
    for (unsigned i = 0; i < parts.count && i < 3; i++)
        version |= (uint32_t)strtoul(parts.items[i], NULL, 10) << (16 - 8 * i);
    return version;
}

static bool read_documents(Stub *stub, FileImage *image, Error *error)
{
    enum { MOST_LIBRARIES = 1024 };
    Arena *scratch = stub->scratch;
    if (image->size > LIMIT_TEXT_BYTES)
        return FAIL(error, "%s: larger than the limit of %d MiB", image->path,
                    LIMIT_TEXT_BYTES >> 20);
    image_load(image, 0, image->size);
    const SourceFile *file = source_file_from(
        scratch, image->path, arena_substring(scratch, (const char *)image->bytes, image->size),
        image->size, error);
    if (!file || !parse_documents(scratch, file, &stub->documents, error))
        return false;
    const Node *root = stub->documents.count ? stub->documents.items[0] : NULL;
    if (value_of(root, " main_library ")) {
        Nodes others = items_of(root, " libraries ");
        stub->documents.items[0] = (Node *)value_of(root, " main_library ");
        vec_append(scratch, &stub->documents, &others);
    }
    if (stub->documents.count > MOST_LIBRARIES)
        return FAIL(error, "%s: lists more than the limit of %d libraries", image->path,
                    MOST_LIBRARIES);
    return (root && install_name_of(stub->documents.items[0])[0]) ||
           FAIL(error, "%s: this text stub has no install name", image->path);
}

bool starts_text_stub(const char *start, size_t size)
{
    start += size >= 3 && starts_with(start, "\xef\xbb\xbf") ? 3 : 0;
    start += strspn(start, " \t\r\n");
    if (*start == '{')
        return strstr(start, "\"tapi_tbd_version\"") || strstr(start, "\"main_library\"");
    return starts_with(start, "--- !tapi-tbd") ||
           (starts_with(start, "---") && strstr(start, "\ninstall-name:"));
}

bool read_text_stub(Arena *arena, FileImage *image, Library *library, Error *error)
{
    Stub stub = {arena, .scratch = image->arena};
    if (!read_documents(&stub, image, error))
        return false;
    const Node *own = stub.documents.items[0];
    library->debug_kind = DEBUG_NOWHERE;
    library->soname = arena_string(arena, install_name_of(own));
    library->compatibility_version = compatibility_version_of(stub.scratch, own);
    NewSlices slices = {0};
    Nodes targets = items_of(own, " targets archs target_info ");
    /* Before version 4, a target is only a processor. */
    const char *platform = text_of(value_of(own, " platform "), "");
    vec_each (target, &targets)
        if (target_of(*target) && (!platform[0] || has_word(" macosx zippered ", platform)))
            slice_for(arena, &slices, library, target_of(*target));
    if (!slices.count)
        return FAIL(error, "%s: this text stub has no target of macOS on x86_64 or arm64",
                    image->path);
    vec_each (slice, &slices) {
        stub.slice = *slice;
        stub.is_taken = NEW_ARRAY(stub.scratch, bool, stub.documents.count);
        add_exports(&stub, 0);
    }
    link_slices(arena, &slices, library);
    return true;
}
