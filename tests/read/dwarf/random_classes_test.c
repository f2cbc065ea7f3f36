/* Random class hierarchies with templates among their parts, as we read them from debug info and
 * from their header, must be what the compiler made of them.
 *
 * The oracle is a program of the same compiler that looks at no debug info. It takes sizes and
 * offsets from the language, a slot from the pointer to the member function, and a destructor's
 * from the vtable's word that a `delete` calls. A class is passed by address if a function is given
 * the very object that its caller's expression made. No program runs for Windows and macOS. There
 * the header is held to clang's debug info.
 *
 * ABICHECK_TEST_SEEDS=N tries N seeds in place of one. */
#include "support/graphs.h"
#include "support/scratch.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/snapshot/snapshot.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static Arena arena;

static void finish(void)
{
    arena_release(&arena);
    scratch_end();
}

TestSuite(random_classes, .init = scratch_begin, .fini = finish);

enum { CLASSES = 40, MOST_BASES = 3, MOST_MEMBERS = 5 };

#define PICK(state, array) ((array)[random_below(state, COUNT_OF(array))])

typedef struct Class {
    uint64_t ancestors;         /* a bit for each, and for itself */
    uint64_t plain_ancestors;   /* those of which it has a copy of its own */
    uint64_t virtual_ancestors; /* and those that it may share, with all that they hold */
    Strings functions;          /* that it could override */
    bool has_virtual_destructor;
} Class;

typedef struct Hierarchy {
    uint64_t state;
    Class classes[CLASSES];
    Text header, library, oracle;
    Text templates, instances; /* in the header before the classes, and in the oracle after them */
    unsigned template_count;
    bool has_overloads;
} Hierarchy;

static const char *const scalars[] = {"char", "short", "int", "long", "double", "long double"};

static const char oracle_start[] =
    "#include <stdint.h>\n"
    "#include <stdio.h>\n"
    "#include <string.h>\n"
    "#include \"api.h\"\n"
    "#define OFFSET(object, part) (long)((char *)(part) - (char *)&(object))\n"
    "template <class F> long slot(F function) {\n"
    "    uintptr_t words[2]; memcpy(words, &function, sizeof words);\n"
    "    return words[0] / sizeof(void *); }\n"
    "static long called;\n"
    "template <int N> void mark() { called = N; }\n"
    "template <int N> void fill(void (**table)()) {\n"
    "    table[N] = mark<N>; if constexpr (N) fill<N - 1>(table); }\n"
    "template <class T> long destructor_slot() {\n"
    "    void (*table[96])(); fill<95>(table); void *object = table;\n"
    "    delete (T *)&object; return called - 1; }\n"
    "template <class T> bool is_same_object(T given) { return made == &given; }\n"
    "int main() {\n";

static unsigned below(Hierarchy *hierarchy, size_t limit)
{
    return random_below(&hierarchy->state, limit);
}

/* Makes a new class template, and returns its only instance. */
static const char *new_instance(Hierarchy *hierarchy)
{
    static const char *const field_types[][2] = {
        {"T", ""}, {"T", "[N]"}, {"T *", ""}, {"char", "[N + 1]"}, {"int", ""}};
    unsigned number = hierarchy->template_count++;
    const char *instance =
        formatted("P%u<%s, %u>", number, PICK(&hierarchy->state, scalars), 1 + below(hierarchy, 3));
    text_printf(&hierarchy->templates,
                "template <class T, int N> struct P%u { P%u() { made = this; } ", number, number);
    text_printf(&hierarchy->instances,
                "{ using P = %s; P o; printf(\"%s size %%zu align %%zu by-address %%d\\n\", "
                "sizeof o, alignof(P), is_same_object(P()));\n",
                instance, instance);
    for (unsigned i = 1 + below(hierarchy, MOST_MEMBERS); i; i--) {
        const char *name = formatted("p%u_%u", number, i);
        unsigned kind = below(hierarchy, COUNT_OF(field_types));
        text_printf(&hierarchy->templates, "%s %s%s; ", field_types[kind][0], name,
                    field_types[kind][1]);
        text_printf(&hierarchy->instances, "printf(\"%s field %s %%ld\\n\", OFFSET(o, &o.%s));\n",
                    instance, name, name);
    }
    text_printf(&hierarchy->templates, "%s};\n",
                below(hierarchy, 4) ? "" : formatted("~P%u() {} ", number));
    text_add(&hierarchy->instances, "}\n");
    return instance;
}

/* No class may occur twice in an object, or it could not be named there. */
static bool may_derive(const Class *derived, const Class *base, unsigned index, bool is_virtual)
{
    uint64_t plain = is_virtual ? 0 : base->plain_ancestors;
    uint64_t shared = is_virtual ? base->ancestors : base->virtual_ancestors;
    return !(derived->ancestors & plain) && !(derived->plain_ancestors & shared) &&
           !(derived->ancestors >> index & 1) &&
           !(derived->virtual_ancestors & shared & ~(uint64_t)0xff);
}

static void add_bases(Hierarchy *hierarchy, unsigned index)
{
    Class *class = &hierarchy->classes[index];
    const char *separator = " : ";
    for (unsigned tries = index < 8 ? 0 : below(hierarchy, MOST_BASES + 1); tries; tries--) {
        unsigned other = below(hierarchy, index);
        const Class *base = &hierarchy->classes[other];
        bool is_virtual = below(hierarchy, 4) == 0;
        if (!may_derive(class, base, other, is_virtual))
            continue;
        class->ancestors |= base->ancestors;
        class->plain_ancestors |= is_virtual ? 0 : base->plain_ancestors;
        class->virtual_ancestors |= is_virtual ? base->ancestors : base->virtual_ancestors;
        class->has_virtual_destructor |= base->has_virtual_destructor;
        /* What two paths could both override would have no final overrider. */
        for (size_t i = 0; !is_virtual && i < base->functions.count; i++)
            vec_push(&arena, &class->functions, base->functions.items[i]);
        text_printf(&hierarchy->header, "%s%sC%u", separator, is_virtual ? "virtual " : "", other);
        separator = ", ";
        if (!is_virtual)
            text_printf(&hierarchy->oracle,
                        "printf(\"C%u base C%u %%ld\\n\", OFFSET(o, (C%u *)&o));\n", index, other,
                        other);
    }
    if (index >= 8 && below(hierarchy, 8) == 0) {
        const char *instance = new_instance(hierarchy);
        text_printf(&hierarchy->header, "%s%s", separator, instance);
        text_printf(&hierarchy->oracle, "printf(\"C%u base %s %%ld\\n\", OFFSET(o, (%s *)&o));\n",
                    index, instance, instance);
    }
}

static void add_function(Hierarchy *hierarchy, unsigned index, const char *name)
{
    text_printf(&hierarchy->header, "virtual int %s(); ", name);
    text_printf(&hierarchy->library, "int C%u::%s() { return 0; }\n", index, name);
    text_printf(&hierarchy->oracle, "printf(\"C%u slot %s %%ld\\n\", slot(&C%u::%s));\n", index,
                name, index, name);
}

static void add_destructor(Hierarchy *hierarchy, unsigned index)
{
    Class *class = &hierarchy->classes[index];
    class->has_virtual_destructor |= below(hierarchy, 3) != 0;
    text_printf(&hierarchy->header, "%s~C%u()%s; ", class->has_virtual_destructor ? "virtual " : "",
                index, below(hierarchy, 2) ? " {}" : " = default");
    if (class->has_virtual_destructor)
        text_printf(&hierarchy->oracle,
                    "printf(\"C%u slot ~C%u %%ld\\n\", destructor_slot<C%u>());\n", index, index,
                    index);
}

static void add_copying(Hierarchy *hierarchy, unsigned index)
{
    static const char *const members[] = {"Self(const Self &) {}",
                                          "Self(const Self &) = default;",
                                          "Self(const Self &) = delete;",
                                          "Self(Self &&) = default;",
                                          "Self &operator=(Self &&);",
                                          "Self &operator=(const Self &);",
                                          "template <class T> Self(T &&) {}",
                                          "Self(const Self &) = delete; Self(Self &&) = default;"};
    text_printf(&hierarchy->header, "\n#define Self C%u\n%s\n#undef Self\n", index,
                PICK(&hierarchy->state, members));
}

static void add_overloads(Hierarchy *hierarchy, unsigned index)
{
    static const char *const parameters[] = {"int", "char", "double", "long"};
    for (unsigned i = 0; hierarchy->has_overloads && index % 2 && i < COUNT_OF(parameters); i++) {
        unsigned name = below(hierarchy, 3);
        text_printf(&hierarchy->header, "%sint o%u_%u(%s); ", below(hierarchy, 4) ? "virtual " : "",
                    index, name, parameters[i]);
        text_printf(&hierarchy->library, "int C%u::o%u_%u(%s) { return 0; }\n", index, index, name,
                    parameters[i]);
    }
}

static void add_members(Hierarchy *hierarchy, unsigned index)
{
    Class *class = &hierarchy->classes[index];
    size_t inherited = class->functions.count;
    bool has_destructor = false;
    bool has_copying = false;
    bool has_override = false;
    for (unsigned i = below(hierarchy, MOST_MEMBERS + 1); i; i--) {
        unsigned kind = below(hierarchy, 10);
        const char *name = formatted("m%u_%u", index, i);
        if (kind == 0 && !has_destructor) {
            has_destructor = true;
            add_destructor(hierarchy, index);
        } else if (kind == 1 && !has_copying) {
            has_copying = true;
            add_copying(hierarchy, index);
        } else if (kind == 2 && inherited && !has_override) {
            has_override = true;
            add_function(hierarchy, index, class->functions.items[below(hierarchy, inherited)]);
        } else if (kind < 5 && index % 2) {
            vec_push(&arena, &class->functions, name);
            add_function(hierarchy, index, name);
        } else {
            const char *type = kind == 5 && index ? formatted("C%u", below(hierarchy, index))
                                                  : PICK(&hierarchy->state, scalars);
            type = kind == 6 && index >= 8 ? new_instance(hierarchy) : type;
            text_printf(&hierarchy->header, "%s %s; ", type, name);
            text_printf(&hierarchy->oracle, "printf(\"C%u field %s %%ld\\n\", OFFSET(o, &o.%s));\n",
                        index, name, name);
        }
    }
}

static void add_class(Hierarchy *hierarchy, unsigned index)
{
    text_printf(&hierarchy->header, "struct C%u", index);
    text_printf(&hierarchy->oracle,
                "{ C%u o; printf(\"C%u size %%zu align %%zu by-address %%d\\n\", sizeof o, "
                "alignof(C%u), is_same_object(C%u()));\n",
                index, index, index, index);
    add_bases(hierarchy, index);
    text_printf(&hierarchy->header, " { C%u(); ", index);
    text_printf(&hierarchy->library, "C%u::C%u() { made = this; }\n", index, index);
    add_members(hierarchy, index);
    add_overloads(hierarchy, index);
    text_printf(&hierarchy->library,
                "#ifdef _WIN32\n__declspec(dllexport) void use(C%u *) {}\n#endif\n", index);
    text_add(&hierarchy->header, "};\n");
    text_add(&hierarchy->oracle, "}\n");
    hierarchy->classes[index].ancestors |= (uint64_t)1 << index;
    hierarchy->classes[index].plain_ancestors |= (uint64_t)1 << index;
}

static void generate(uint64_t seed, bool has_overloads)
{
    Hierarchy hierarchy = {.state = seed,
                           .has_overloads = has_overloads,
                           .header.arena = &arena,
                           .library.arena = &arena,
                           .templates.arena = &arena,
                           .instances.arena = &arena,
                           .oracle.arena = &arena};
    for (unsigned i = 0; i < CLASSES; i++)
        add_class(&hierarchy, i);
    cr_assert_gt(hierarchy.template_count, 0);
    write_file("api.h", formatted("inline void *made;\n%s%s", text_string(&hierarchy.templates),
                                  text_string(&hierarchy.header)));
    write_file("lib.cpp", formatted("#include \"api.h\"\n%s", text_string(&hierarchy.library)));
    write_file("oracle.cpp", formatted("%s%s%s}\n", oracle_start, text_string(&hierarchy.oracle),
                                       text_string(&hierarchy.instances)));
}

/* In the oracle's words. */
static void describe(Text *text, const TypeGraph *graph, const Type *class)
{
    bool is_placed = !class->layout_undetermined;
    if (is_placed)
        text_printf(text, "%s size %u align %u by-address %d\n", class->name, (unsigned)class->size,
                    class->align, class->is_passed_by_address);
    for (const Member *member = class->members; member < class->members + class->member_count;
         member++) {
        unsigned offset = member_has_offset(member) ? (unsigned)member->bit_offset / 8 : 0;
        if (member->kind == MEMBER_BASE && is_placed)
            text_printf(text, "%s base %s %u\n", class->name, type_at(graph, member->type)->name,
                        offset);
        else if (member->kind == MEMBER_VIRTUAL_FUNCTION && member->slot != SLOT_UNDETERMINED)
            text_printf(text, "%s slot %s %u\n", class->name, member->name, member->slot);
        else if (member->kind == MEMBER_FIELD && is_placed &&
                 !same_string(member->name, VTABLE_POINTER))
            text_printf(text, "%s field %s %u\n", class->name, member->name, offset);
    }
}

static Strings sorted_lines(const char *text)
{
    Strings lines = split_string(&arena, text, "\n");
    strings_sort(&lines);
    return lines;
}

/* `run` wrote lib.abi. */
static Strings our_lines(Run run)
{
    require_success(run);
    const char *snapshot = read_file("lib.abi");
    Error error = {0};
    const Abi *abi = snapshot_read(
        &arena, source_file_from(&arena, "lib.abi", snapshot, strlen(snapshot), &error), &error);
    cr_assert_not_null(abi, "%s", error.message);
    Text text = {.arena = &arena};
    vec_each (type, &abi->types->nodes)
        if (type_is_record(*type))
            describe(&text, abi->types, *type);
    return sorted_lines(text_string(&text));
}

static void expect_agreement(const char *compiler, uint64_t seed)
{
    require_success(
        RUN(compiler, "-std=c++17", "-g", "-w", "-fPIC", "-shared", "lib.cpp", "-o", "lib.so"));
    require_success(RUN(compiler, "-std=c++17", "-w", "oracle.cpp", "./lib.so", "-o", "oracle"));
    Run oracle = RUN("./oracle");
    require_success(oracle);
    Strings theirs = sorted_lines(oracle.output);
    Strings ours = our_lines(RUN_TOOL("snapshot", "lib.so", "-o", "lib.abi", "--force"));
    cr_assert_gt(theirs.count, CLASSES, "%s", oracle.output);
    cr_expect_eq(ours.count, theirs.count);
    for (size_t i = 0; i < ours.count && i < theirs.count; i++)
        cr_assert_str_eq(ours.items[i], theirs.items[i], "seed %u, %s: `%s`, not `%s`, in\n%s",
                         (unsigned)seed, compiler, theirs.items[i], ours.items[i],
                         read_file("api.h"));
    /* The header alone leaves some of it open, and what it does say is right. Only gcc copies a
     * class bit by bit although a member forbids it. */
    if (!same_string(compiler, "clang++"))
        return;
    Strings outlined =
        our_lines(RUN_TOOL("snapshot", "--header", "api.h", "-o", "lib.abi", "--force"));
    cr_assert_gt(outlined.count, CLASSES);
    vec_each (line, &outlined)
        cr_assert(strings_contain(&theirs, *line), "seed %u, %s: not `%s`, in\n%s", (unsigned)seed,
                  compiler, *line, read_file("api.h"));
}

Test(random_classes, gcc_and_clang_agree_with_what_is_read)
{
    const char *asked = getenv("ABICHECK_TEST_SEEDS");
    uint64_t seeds = asked ? strtoul(asked, NULL, 10) : 1;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        generate(seed, false);
        expect_agreement("g++", seed);
        expect_agreement("clang++", seed);
    }
}

static void build_for(const Target *target)
{
    bool is_microsoft = is_microsoft_dialect(target);
    require_success(RUN("clang++", formatted("--target=%s", target->triple), "-std=c++17", "-g",
                        is_microsoft ? "-gcodeview" : "-gdwarf-4", "-fstandalone-debug",
                        "-fno-rtti", "-fno-exceptions", "-w", "-c", "lib.cpp", "-o", "lib.o"));
    if (target->system == SYSTEM_WINDOWS) {
        require_success(RUN("lld-link", "-dll", "-noentry", "-nodefaultlib", "-force:unresolved",
                            "-safeseh:no", is_microsoft ? "-debug" : "-debug:dwarf",
                            is_microsoft ? "-nologo" : "-lldmingw", "lib.o", "-out:lib.bin"));
        return;
    }
    require_success(RUN(
        "clang", formatted("--target=%s", target->triple), "-fuse-ld=lld", "-shared", "-nostdlib",
        "-Wl,-platform_version,macos,11,11,-undefined,dynamic_lookup", "lib.o", "-o", "lib.bin"));
    require_success(RUN("dsymutil", "lib.bin"));
}

Test(random_classes, headers_agree_with_clang_for_windows_and_macos)
{
    const char *asked = getenv("ABICHECK_TEST_SEEDS");
    for (uint64_t seed = asked ? strtoul(asked, NULL, 10) : 1; seed; seed--) {
        for (size_t i = 0; target_at(i); i++) {
            const Target *target = target_at(i);
            if (target->system == SYSTEM_LINUX)
                continue;
            generate(seed * 100 + i, true);
            build_for(target);
            Strings built = our_lines(RUN_TOOL("snapshot", "lib.bin", "-o", "lib.abi", "--force"));
            Strings outlined = our_lines(RUN_TOOL("snapshot", "--header", "api.h", "--target",
                                                  target->name, "-o", "lib.abi", "--force"));
            cr_assert_gt(outlined.count, CLASSES);
            vec_each (line, &outlined) {
                /* A PDB does not say how a class is passed. */
                const char *passing =
                    is_microsoft_dialect(target) ? strstr(*line, " by-address") : NULL;
                const char *claim =
                    passing ? arena_substring(&arena, *line, (size_t)(passing - *line)) : *line;
                bool is_confirmed = false;
                vec_each (fact, &built)
                    is_confirmed |= passing ? starts_with(*fact, formatted("%s ", claim))
                                            : same_string(*fact, claim);
                cr_assert(is_confirmed, "%s, seed %u: not `%s`, in\n%s", target->name,
                          (unsigned)seed, *line, read_file("api.h"));
            }
        }
    }
}
