/* Names of libraries, versions and C++ types. */
#include "abicheck/platform/binary_format.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/needed_versions.h"

#include <criterion/criterion.h>

static Arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(platform_names, .fini = release);

Test(platform_names, a_header_and_the_demangler_give_one_key)
{
    const char *key = "kit::find(string const&,Box<4>)";
    cr_expect_str_eq(cxx_name_of_signature(&arena, "kit::find(const std::string &, Box<4>)").key,
                     key);
    cr_expect_str_eq(
        cxx_name_of_symbol(
            &arena,
            "_ZN3kit4findB5cxx11ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE3BoxILj4EE")
            .key,
        key);
}

Test(platform_names, template_arguments_have_one_spelling)
{
    cr_expect_str_eq(
        plain_cxx_name(&arena, "Box<short unsigned int, double long, __int128 unsigned>"),
        "Box<unsigned short, long double, unsigned __int128>");
}

Test(platform_names, a_table_names_its_class_as_debug_info_does)
{
    cr_expect_str_eq(type_name_of_table(&arena, "_ZTVN3kit3BoxB2v2E"), "kit::Box");
    cr_expect_str_eq(type_name_of_table(&arena, "_ZTISo"),
                     "std::basic_ostream<char, std::char_traits<char>>");
}

Test(platform_names, a_stem_ends_at_the_version)
{
    cr_expect_str_eq(library_stem(&arena, "@rpath/libbox.core.1.2.dylib"), "libbox.core");
    cr_expect(is_standard_library("libstdc++.so.6"));
    cr_expect_not(is_standard_library("libstdc++fs.so"));
}

Test(platform_names, a_private_version_is_a_family_of_its_own)
{
    cr_expect(are_of_one_family("Qt_6", "Qt_6.4"));
    cr_expect_not(are_of_one_family("Qt_6", "Qt_6_PRIVATE_API"));
}
