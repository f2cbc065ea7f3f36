#include "abicheck/plan/programs.h"

#include "abicheck/plan/side.h"
#include "abicheck/read/library/library.h"

bool start_program_search(Arena *arena, Strings lib_dirs, const char *sysroot,
                          LibrarySearch *search, Error *error)
{
    *search = (LibrarySearch){
        .arena = arena, .open = library_open_shared, .first_dirs = lib_dirs, .sysroot = sysroot};
    vec_each (folder, &lib_dirs)
        if (!path_is_folder(*folder))
            return FAIL(error, "%s: is given as --lib-dir, and is not a folder", *folder);
    return check_sysroot(sysroot, error);
}

static bool is_script(const char *path)
{
    InputFile file;
    Error ignored;
    char start[2];
    if (!file_open(&file, path, &ignored))
        return false;
    bool is_read = file_read(&file, 0, start, sizeof start, &ignored);
    file_close(&file);
    return is_read && start[0] == '#' && start[1] == '!';
}

bool load_program(LibrarySearch *search, const char *path, Program *program, Error *error)
{
    *program = (Program){.path = path};
    const char *real = search->sysroot ? real_path_in_sysroot(search, path) : path;
    if (is_script(real))
        return true;
    const Library *library = library_open(search->arena, real, error);
    if (!library)
        return false;
    if (!format_of(library)->searches_needed) {
        vec_push(search->arena, &program->objects,
                 (Dependency){.name = path, .path = path, .library = library});
        return true;
    }
    program->objects = find_dependencies(search, library);
    program->objects.items[0].name = program->objects.items[0].path = path;
    program->interpreter = find_interpreter(search, library);
    return true;
}
