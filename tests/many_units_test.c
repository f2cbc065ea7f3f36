/* Enough units for several libdwarf handles, and for two threads to share them. */
#include "support/scratch.h"

#include <criterion/criterion.h>

TestSuite(many_units, .init = scratch_begin, .fini = scratch_end);

/* Unit 150 was compiled against a stale copy of the header. One object is renamed 200 ways. */
static void build_library(void)
{
    write_file("api.h", "struct point { int x, y; };\n");
    write_file("stale.h", "struct point { int y, x; };\n");
    write_file("unit.c", "int use_NNN(struct point *p) { return p->x; }\n");
    shell("gcc -g -fPIC -S -include api.h unit.c -o good.s && gcc -g -fPIC -S -include stale.h "
          "unit.c -o stale.s");
    shell("for n in $(seq 100 299); do s=good.s; [ $n != 150 ] || s=stale.s; sed s/NNN/$n/g $s | "
          "as --gdwarf-5 -o $n.o; "
          "echo \"int use_$n(struct point *p);\" >> api.h; done; gcc -shared [12]*.o -o lib.so");
}

static void expect_only_the_stale_unit(void)
{
    Run run = abicheck("check lib.so --header api.h --jobs 2");
    expect_run(run, 1, "types checked for 200 of 200 functions");
    expect_run(run, 1, "use_150, parameter 1 (p) -> struct point");
    expect_run(run, 1, "touches:  1 function");
    cr_expect_str_eq(abicheck("check lib.so --header api.h --jobs 1").output, run.output);
    cr_expect_str_eq(abicheck("snapshot lib.so --jobs 1").output,
                     abicheck("snapshot lib.so --jobs 2").output);
}

Test(many_units, one_stale_unit_is_found_at_any_number_of_jobs)
{
    build_library();
    expect_only_the_stale_unit();
    shell("dwz lib.so");
    expect_only_the_stale_unit();
}

/* No address range leads to a unit without code, so these are found by searching them all. */
Test(many_units, a_stale_variable_is_found_in_any_unit_without_code)
{
    write_file("unit.c", "TYPE value_NNN = 1;\n");
    shell("gcc -g -fPIC -S -DTYPE=int unit.c -o good.s && gcc -g -fPIC -S -DTYPE=float unit.c -o "
          "stale.s");
    shell("for n in $(seq 100 163); do s=good.s; [ $((n %% 8)) != 0 ] || s=stale.s; sed s/NNN/$n/g "
          "$s | "
          "as -o $n.o; echo \"extern int value_$n;\" >> api.h; done; gcc -shared 1*.o -o lib.so");
    Run run = abicheck("check lib.so --header api.h --jobs 2");
    expect_run(run, 1, "types checked for 64 of 64 variables");
    for (int n = 104; n < 164; n += 8)
        expect_run(run, 1, formatted("value_%d has another width or kind", n));
    cr_expect_str_eq(abicheck("check lib.so --header api.h --jobs 1").output, run.output);
}
