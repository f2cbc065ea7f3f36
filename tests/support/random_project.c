#include "random_project.h"

#include "graphs.h"
#include "scratch.h"

#include "abicheck/base/text.h"

#include <string.h>

/* In a part's text `$` stands for its number, and `@` for its scalar type. */
static const struct {
    const char *header, *source;
} parts[] = {
    {"C_API void take$(@ value);", "void take$(@ value) {}"},
    {"struct box$ { char tag; @ value; }; C_API void fill$(struct box$ *box);",
     "void fill$(struct box$ *box) {}"},
    {"C_API void visit$(void (*callback)(@));", "void visit$(void (*callback)(@)) {}"},
    {"struct job$ { base_int first; @ second; base_pair pair; }; C_API void run$(struct job$ *);",
     "void run$(struct job$ *job) {}"},
    {"C_API base_int scale$(base_int count, @ factor);",
     "base_int scale$(base_int count, @ factor) { return 0; }"},
    {"BASE_EXPORT BASE_CALL(void) call$(@ value);", "void call$(@ value) {}"},
    {"#ifdef BASE_WIDE\nstruct cell$ { long row; @ value; };\n#else\n"
     "struct cell$ { int row; @ value; };\n#endif\nC_API void put$(struct cell$ cell);",
     "void put$(struct cell$ cell) {}"},
    {"struct list$ { BASE_LINKS(list$) @ items[BASE_COUNT]; }; C_API void add$(struct list$ *);",
     "void add$(struct list$ *list) {}"},
    {"enum { WIDTH$ = BASE_COUNT * sizeof(@) }; C_API void wide$(int width);",
     "void wide$(int width) {}"},
    {"C_API __attribute__((deprecated)) void gone$(@ value);", "void gone$(@ value) {}"},
    /* C++ from here on. */
    {"struct yes$ { enum { value = sizeof(@) }; }; struct no$ { enum { value = 0 }; };", ""},
    {"namespace kit { class Shape$ { public: Shape$(); virtual ~Shape$(); @ area; }; }",
     "kit::Shape$::Shape$() {} kit::Shape$::~Shape$() {}"},
    {"struct Sink$ : base::Object { virtual void put(@ value); };", "void Sink$::put(@ value) {}"},
    {"template <class T> struct Pair$ { T first; @ second; }; void swap$(Pair$<char> *pair);",
     "void swap$(Pair$<char> *pair) {}"},
};
enum { C_PARTS = 10 };

static const char base_header[] = "#pragma once\n"
                                  "typedef int base_int;\n"
                                  "typedef struct { int x, y; } base_pair;\n"
                                  "#define BASE_COUNT 4\n"
                                  "#define BASE_EXPORT C_API\n"
                                  "#define BASE_CALL(result) result\n"
                                  "#define BASE_LINKS(type) struct type *next;\n"
                                  "#ifdef __cplusplus\n"
                                  "namespace base { struct Object { virtual ~Object() {} }; }\n"
                                  "#endif\n";

RandomProject random_project(unsigned seed)
{
    static const char *const scalars[] = {"short", "int", "float"};
    uint64_t state = seed;
    RandomProject project = {.is_cxx = seed % 2};
    unsigned kinds = project.is_cxx ? COUNT_OF(parts) : C_PARTS;
    for (unsigned n = 0; n < PROJECT_PARTS; n++) {
        project.kinds[n] = n ? (unsigned)random_below(&state, kinds) : seed / 2 % kinds;
        project.scalars[n] = scalars[random_below(&state, COUNT_OF(scalars))];
    }
    return project;
}

static void append_part(const char *path, const char *text, unsigned number, const char *scalar)
{
    Arena arena = {0};
    Text part = {.arena = &arena};
    for (; *text; text++)
        if (*text == '$')
            text_printf(&part, "%u", number);
        else if (*text == '@')
            text_add(&part, scalar);
        else
            text_add_char(&part, *text);
    text_add_char(&part, '\n');
    append_file(path, part.data);
    arena_release(&arena);
}

void write_project(const char *side, const RandomProject *project, bool has_debug_info)
{
    const char *headers[] = {formatted("%s/include/kit/a.h", side),
                             formatted("%s/include/kit/b.h", side)};
    const char *umbrella = formatted("%s/include/kit.h", side);
    require_success(
        RUN("mkdir", "-p", "base", formatted("%s/include/kit", side), formatted("%s/lib", side)));
    write_file("base/kit_base.h", base_header);
    write_file(umbrella, "#ifdef __cplusplus\n#define C_API extern \"C\"\n#else\n#define C_API\n"
                         "#endif\n#include <kit_base.h>\n#include \"kit/a.h\"\n"
                         "#include \"kit/b.h\"\nC_API void start(void);\n");
    write_file("source", "void start(void) {}\n");
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        write_file(headers[i], "#pragma once\n");
    for (unsigned n = 0; n < PROJECT_PARTS; n++) {
        append_part(headers[n % 2], parts[project->kinds[n]].header, n, project->scalars[n]);
        append_part("source", parts[project->kinds[n]].source, n, project->scalars[n]);
    }
    require_success(RUN("gcc", has_debug_info ? "-g" : "-s", "-w", "-fPIC", "-shared", "-nostdlib",
                        "-Ibase", "-include", umbrella, "-x", project->is_cxx ? "c++" : "c",
                        "source", "-Wl,-soname,libkit.so.1", "-o",
                        formatted("%s/lib/libkit.so.1", side)));
}
