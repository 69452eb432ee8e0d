// Back ends, under cmd.exe and its quoting.
#include "windows/shared.h"

#define JUDGED(status, ...) RUN_EXPECTING(status, "test", scratch_path("scenes"), "--backend", __VA_ARGS__)

static const char *puppet(const char *arguments)
{
    return test_printf("%s %s", shell_path(built_program("puppet")), arguments);
}

TEST(arguments_arrive_as_they_are)
{
    const char *const words[] = {"plain",  "",       "two words",  "a\"b", "C:\\my art\\",
                                 "\\\\\"", "%PATH%", "a&b|c>d^e!", "日本"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        const char *expected = test_printf("[%s][end]\r\n", words[i]);
        assert_string_equal(RUN_PROGRAM(built_program("puppet"), "echo", words[i], "end").out, expected);
    }
}

TEST(file_names_stay_text)
{
    const char *const names[] = {"a b & exit 9", "(a) ^b; c,d=e", "50% !PATH! 'é' {out}", "%OS%"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        scratch_renew();
        const char *scene = native(write_ball(test_printf("scenes/%s.json", names[i])));
        assert_contains(JUDGED(1, puppet("echo {scene} \"--in={scene}\" {width}x{height}")).out,
                        test_printf("[%s][--in=%s][24x16]", scene, scene));
        JUDGED(0, test_printf("%s render {scene} -o {out}", shell_path(touchstone_path())));
    }
}

TEST(each_way_to_fail_has_its_own_message)
{
    write_ball("scenes/a.json");
    const char *out = JUDGED(1, "echo no device 1>&2 & exit 3").out;
    assert_contains(out, "exit status 3");
    assert_contains(out, "no device");
    assert_contains(JUDGED(1, puppet("crash")).out, "crashed with exception 0xC0000005 (access violation)");
    assert_contains(JUDGED(1, "no-such-engine {out}").out, "could not be started");
    assert_contains(JUDGED(1, "exit 0").out, "wrote nothing");
    assert_contains(JUDGED(1, "echo hello > {out}").out, "cannot be read");
    assert_contains(JUDGED(1, hanging_back_end(), "--timeout", "0.05").out, "hung");
}

TEST(children_end_when_the_time_is_up)
{
    Process process;
    assert_true(
        process_launch(&(Launch){(const char *[]){NULL}, hanging_back_end()}, &process, test_arena(), &(Report){0}));
    HANDLE child = hanging_child();
    assert_true(process_wait(&process, 0, test_arena()).timed_out);
    assert_ends(child);
}

TEST(children_end_when_touchstone_is_killed)
{
    const char *arguments[] = {touchstone_path(), "test", write_ball("a.json"), "--backend", hanging_back_end(), NULL};
    Process process;
    assert_true(process_start(arguments, &process, &(Report){0}));
    HANDLE child = hanging_child();
    TerminateProcess(handle_of(process.handle), 1);
    assert_ends(child);
    process_wait(&process, 0, test_arena());
}

TEST(a_persistent_back_end_serves_every_picture)
{
    write_ball("scenes/a.json"), write_ball("scenes/b é.json"), write_ball("scenes/c.json");
    const char *server = puppet(test_printf("serve %s", shell_path(touchstone_path())));
    assert_contains(JUDGED(0, server, "--persistent").out, "3 passed");
    assert_contains(JUDGED(0, server, "--persistent", "--parallel", "--threads", "2").out, "3 passed");
}

static const char *copied(const char *from, const char *name)
{
    Bytes file = read_bytes(from);
    return scratch_write_bytes(name, file.data, file.size);
}

TEST(an_engine_starts_its_adapter_from_beside_the_program)
{
    const char *scene = write_ball("a.json"), *program = copied(touchstone_path(), "R & D/touchstone.exe");
    copied(built_program("glslangValidator"), "R & D/glslangValidator.exe");
    copied("src/adapters/start.cmd", "R & D/adapters/start.cmd");
    scratch_write("R & D/adapters/three/adapter.js", "");
    const char *fork = native(scratch_write("my fork (2) & co", ""));
    setenv("PATH", native(scratch_path("bin")), true);
    assert_contains(RUN_PROGRAM(program, "test", scene, "--engine", "three").err, "Node.js");
    copied(built_program("puppet"), "bin/node.exe");
    assert_contains(RUN_PROGRAM(program, "test", scene, "--engine", "three", "--engine-path", fork).out,
                    test_printf("R & D\\adapters\\web\\host.js][three][--package][%s]", fork));
}
