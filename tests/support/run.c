#include "support/run.h"

#include "base/text.h"

enum { TIME_LIMIT_SECONDS = 600 };

const char *built_program(const char *name)
{
    // A test program is BUILD/tests/FOLDER/NAME.
    const char *above = test_printf("../../%s%s", name, program_extension);
    return path_absolute(path_beside(process_own_program(test_arena()), above, test_arena()), test_arena());
}

const char *touchstone_path(void)
{
    return built_program("touchstone");
}

const char *shell_word(const char *string)
{
    Text word = {.arena = test_arena()};
    text_add_shell_word(&word, string);
    return text_string(&word);
}

const char *shell_path(const char *path)
{
    return shell_word(path_native(path, test_arena()));
}

ProcessResult run_program(const char *const *arguments)
{
    if (path_name(arguments[0]) == arguments[0] && !process_find(arguments[0], test_arena()))
        needs_linux(test_printf("the program %s", arguments[0]));
    return run_launch(&(Launch){arguments});
}

ProcessResult run_launch(const Launch *launch)
{
    Report report = {0};
    Process process;
    if (!process_launch(launch, &process, test_arena(), &report))
        test_fail("%s", report.text);
    ProcessResult result = process_wait(&process, TIME_LIMIT_SECONDS, test_arena());
    if (result.signal)
        test_fail("%s %s (signal %d)\n%s", launch->script ? launch->script : launch->arguments[0],
                  result.timed_out ? "hung" : "crashed", result.signal, result.err);
    return result;
}

ProcessResult run_expect(ProcessResult result, int status, const char *file, int line)
{
    if (result.status != status)
        test_fail("%s:%d: exit status %d, expected %d\n%s%s", file, line, result.status, status, result.out,
                  result.err);
    return result;
}
