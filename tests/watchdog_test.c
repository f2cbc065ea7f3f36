/* A reader that crashes or spins becomes an error in the watching process. */
#include "abicheck/os/watchdog.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* Only the child runs `misbehave`, and it never returns to the test. */
static Error error_from(void (*misbehave)(void))
{
    Error error = {0};
    watchdog_enable(false);
    if (watchdog_protect(&error)) {
        watchdog_begin("libbad.so");
        watchdog_pulse();
        misbehave();
        _exit(0);
    }
    return error;
}

static void crash(void)
{
    signal(SIGBUS, SIG_DFL);
    raise(SIGBUS);
}

static void spin(void)
{
    for (volatile bool spins = true; spins;) {
    }
}

static void do_nothing(void)
{
}

static void expect_cause(Error error, const char *cause)
{
    cr_expect(strstr(error.message, "libbad.so: ") == error.message, "%s", error.message);
    cr_expect(strstr(error.message, cause), "%s", error.message);
}

Test(watchdog, a_crash_names_the_file)
{
    expect_cause(error_from(crash), "Bus error");
}

Test(watchdog, an_endless_loop_is_ended)
{
    expect_cause(error_from(spin), "made no progress");
}

Test(watchdog, exit_0_in_the_middle_of_a_file_is_no_pass)
{
    expect_cause(error_from(do_nothing), "abnormal exit");
}
