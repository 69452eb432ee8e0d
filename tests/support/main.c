// Runs the tests that TEST registered.
#include "support/test.h"

#include "base/process.h"
#include "base/terminal.h"
#include "support/isas.h"
#include <stdlib.h>
#include <string.h>

static ARRAY(struct CMUnitTest) tests;

static int begin_test(void **state)
{
    (void)state;
    scratch_renew();
    return 0;
}

static void skip_test(void **state)
{
    (void)state;
    skip();
}

bool test_choose_isa(Isa isa)
{
#if defined(__x86_64__) && !defined(ONLY_ISA)
    for (Isa lacking = isa; isa > isa_widest() && lacking < ISA_COUNT; lacking++)
        print_message("skipped in part: this processor lacks %s\n", isa_names[lacking]);
#endif
    if (isa <= isa_widest())
        isa_choose(isa);
    return isa <= isa_widest();
}

void test_register(const char *name, CMUnitTestFunction function)
{
    ARRAY_PUSH(test_arena(), &tests, (struct CMUnitTest){name, function, begin_test});
}

int main(int argc, char **argv)
{
    // A kernel test's name ends in its instruction set.
    const char *filter = os_program_begin(argc, argv)[0], *program = process_own_program(test_arena());
    const char *suffix = strchr(path_name(program), '.');
    for (Isa isa = 0; suffix && isa < ISA_COUNT; isa++) {
        if (strcmp(suffix + 1, test_printf("%s%s", isa_names[isa], program_extension)) != 0)
            continue;
        isa_choose(isa);
        if (isa > isa_widest())
            print_message("skipped: this processor lacks %s\n", isa_names[isa]);
        for (int i = 0; isa > isa_widest() && i < tests.count; i++)
            tests.items[i].test_func = skip_test;
    }
    // A test program is BUILD/tests/FOLDER/NAME. It leaves the user's own cache alone, and so does all that it starts.
    use_cache_in(path_join(path_folder(path_folder(program, test_arena()), test_arena()), "cache", test_arena()));
    if (filter)
        cmocka_set_test_filter(filter);
    return _cmocka_run_group_tests(path_name(program), tests.items, (size_t)tests.count, NULL, NULL) != 0;
}
