// `test --engine`: finding the adapter, and when it runs. tests/engines has the engines themselves.
#include "base/text.h"
#include "support/run.h"

// A copy of the program as if installed, whose adapter prints its arguments and skips every picture.
static const char *installed(void)
{
    scratch_write("scenes/a.json", "{\"image\": {\"width\": 8, \"height\": 8}}");
    scratch_write("it's here/share/touchstone/adapters/godot3/main.gd", "");
    scratch_write("it's here/share/touchstone/adapters/start.sh",
                  "echo '@touchstone ready'; while read -r line; do echo \"@touchstone skip ran $*\"; done");
    const char *program = scratch_write("it's here/bin/touchstone", "");
    assert_int_equal(RUN_PROGRAM("cp", "-p", touchstone_path(), program).status, 0);
    return program;
}

#define TEST_ENGINE(program, ...) RUN_PROGRAM(program, "test", scratch_path("scenes"), "--engine", __VA_ARGS__)

TEST(an_engine_alone_runs_its_adapter)
{
    const char *program = installed(), *fork = scratch_write("my $fork", "");
    assert_contains(TEST_ENGINE(program, "godot3").out, "a: ran godot3\n");
    assert_contains(TEST_ENGINE(program, "godot3", "--engine-path", fork).out, "my $fork\n");
    assert_contains(TEST_ENGINE(program, "godot3", "--engine-path", "nowhere").err, "nowhere does not exist");
    assert_contains(TEST_ENGINE(program, "godot").err, "godot3");
    assert_contains(TEST_ENGINE(program, scratch_write("mine.json", "{}")).err, "--backend, --pictures or --golden");
    assert_true(file_remove(scratch_path("it's here/share/touchstone/adapters/start.sh"), &(Report){0}));
    assert_contains(TEST_ENGINE(program, "godot3").err, "make install");
}

TEST(beside_something_else_to_judge_it_only_chooses_the_preset)
{
    const char *program = installed(), *golden = scratch_path("golden");
    assert_contains(TEST_ENGINE(program, "godot3", "--golden", golden, "--update").out, "1 updated");
    assert_contains(TEST_ENGINE(program, "godot3", "--golden", golden).out, "1 passed");
    assert_contains(TEST_ENGINE(program, "godot3", "--pictures", golden).out, "1 passed");
    assert_contains(TEST_ENGINE(program, "godot3", "--backend", "exit 3").out, "exit status 3");
    assert_contains(TEST_ENGINE(program, "godot3", "--pictures", golden, "--engine-path", golden).err,
                    "needs --engine");
}
