/* clang mangles each declaration in both ABIs, and the two names must read the same. */
#include "support/scratch.h"

#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/demangle.h"

#include <criterion/criterion.h>

TestSuite(microsoft_names, .init = scratch_begin, .fini = scratch_end);

static const char source[] =
    "namespace a { namespace b { struct S {}; enum E { X }; union U {};\n"
    "template <class T, int N> struct V { V(); ~V(); template <class W> W get(T); static int n; "
    "};\n"
    "template <class T, int N> V<T, N>::V() {} template <class T, int N> V<T, N>::~V() {}\n"
    "template <class T, int N> int V<T, N>::n; template struct V<V<const S *, -20>, 1000>;\n"
    "template <class... T> void pack(T...) {} template void pack(); template void pack(S, E);\n"
    "struct C { void q() const volatile &&; operator S *(); void *operator new[](decltype(sizeof "
    "0));\n"
    "  bool operator<(C); int operator<=>(C); void operator^=(C); void operator()(); void operator "
    "co_await(); };\n"
    "void C::q() const volatile && {} C::operator S *() { return 0; } bool C::operator<(C) { "
    "return 0; }\n"
    "int C::operator<=>(C) { return 0; } void C::operator^=(C) {} void C::operator()() {}\n"
    "void C::operator co_await() {}\n"
    "void scalars(char, signed char, unsigned short, long, unsigned long long, bool, wchar_t, "
    "char16_t, long double, ...) {}\n"
    "void repeats(S, const S &, S *, const S &, E, U &&, S *, decltype(nullptr)) {}\n"
    "void nested(int (*)(char, S), int (&)[2][3], int S::*, int (S::*)(E) const, char *const *, "
    "void (*(*)(int))(S)) {}\n"
    "template <auto N> struct A {}; template <int *P> struct P1 {}; int g; template <class F> "
    "struct W {};\n"
    "void arguments(A<5>, P1<&g>, W<int(char)>, W<int(char) const>) {}\n"
    "const char *const *variable; int S::*member; } }\n";

static Strings keys_for(Arena *arena, const char *triple)
{
    require_success(RUN("clang++", formatted("--target=%s", triple), "-std=c++20", "-w", "-c",
                        "lib.cpp", "-o", "lib.o"));
    Strings symbols =
        split_string(arena, RUN("llvm-nm", "-gj", "--defined-only", "lib.o").output, "\n");
    Map keys = {0};
    vec_each (symbol, &symbols) {
        CxxName name = cxx_name_of_symbol(arena, *symbol);
        cr_expect(name.role || !is_mangled(*symbol), "%s is not read", *symbol);
        if (name.role == CXX_ITSELF)
            map_add(arena, &keys, name.key, NULL);
    }
    return map_sorted_keys(arena, &keys);
}

Test(microsoft_names, read_as_itanium_names_do)
{
    Arena arena = {0};
    write_file("lib.cpp", source);
    Strings expected = keys_for(&arena, "x86_64-linux-gnu");
    cr_assert_gt(expected.count, 15);
    for (size_t i = 0; i < 2; i++) {
        Strings keys = keys_for(&arena, i ? "i686-pc-windows-msvc" : "x86_64-pc-windows-msvc");
        cr_expect_str_eq(strings_join(&arena, &keys, "\n"), strings_join(&arena, &expected, "\n"),
                         "%s\nis not\n%s", strings_join(&arena, &keys, "\n"),
                         strings_join(&arena, &expected, "\n"));
    }
    arena_release(&arena);
}

Test(microsoft_names, tell_what_the_compiler_made)
{
    static const struct {
        const char *symbol, *text;
        CxxRole role;
    } names[] = {
        {"??_7Box@kit@@6BShape@1@@", "vtable for kit::Box as a kit::Shape", CXX_CLASS_TABLE},
        {"??_8Box@@7B@", "table of virtual bases for Box", CXX_CLASS_TABLE},
        {"??_DBox@@QEAAXXZ", "complete destructor for Box::~Box()", CXX_COMPANION},
        {"?f@Box@@W7EAAXXZ", "thunk to Box::f()", CXX_COMPANION},
        {"?count@?1??next@@YAHXZ@4HA", "next()::count", CXX_LOCAL},
        {"??_UBox@@SAPEAX_K@Z", "Box::operator new[](unsigned long long)", CXX_ITSELF},
        {"?f@Box@@$4PPPPPPPM@A@EAAXXZ", "thunk to Box::f()", CXX_COMPANION},
        {"??_B?1??next@@YAHXZ@51", "guard variable for next()::statics", CXX_LOCAL},
        {"??__K_km@@YAHO@Z", "operator\"\" _km(long double)", CXX_ITSELF},
        {"?f@?A0x1234@@YAXXZ", "(anonymous namespace)::f()", CXX_ITSELF},
        {"?f@@YAX5@Z", "?f@@YAX5@Z", CXX_UNREADABLE},
        {"?f@@YAXH", "?f@@YAXH", CXX_UNREADABLE},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_expect_str_eq(demangled(&arena, names[i].symbol), names[i].text);
        cr_expect_eq(cxx_name_of_symbol(&arena, names[i].symbol).role, names[i].role, "%s",
                     names[i].symbol);
    }
    arena_release(&arena);
}
