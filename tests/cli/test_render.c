// `render` and `bench` as commands: files, sequences, resuming and faults. What is drawn is tested elsewhere.
#include "support/pictures.h"
#include "support/run.h"

#include "image/write.h"
#include <cjson/cJSON.h>
#include <signal.h>
#include <string.h>

static void write_texture(uint8_t red)
{
    Report report = {0};
    Image image = {.width = 1, .height = 1, .format = PIXEL_BYTE, .bytes = (uint8_t[]){red, 200, 100, 255}};
    assert_true(image_write(scratch_path("map.png"), &image, test_arena(), &report));
}

// A textured ring that turns for two seconds.
static const char *write_scene(void)
{
    write_texture(10);
    return scratch_write("scene.json",
                         "{\"image\": {\"width\": 96, \"height\": 64}, \"camera\": {\"position\": [0, 1, 2]},"
                         " \"meshes\": {\"ring\": {\"shape\": \"torus\"}},"
                         " \"materials\": {\"paint\": {\"albedo_map\": \"map.png\"}},"
                         " \"objects\": [{\"mesh\": \"ring\", \"material\": \"paint\","
                         "                \"rotation\": {\"keys\": [[0, [0, 0, 0]], [2, [170, 0, 60]]]}}],"
                         " \"lights\": [{\"type\": \"directional\", \"direction\": [-1, -2, -1]}]}");
}

static const char *frame_path(const char *folder, int frame)
{
    return scratch_path(test_printf("%s/%03d.png", folder, frame));
}

static Strings listing(const char *folder)
{
    Report report = {0};
    Strings names;
    assert_true(folder_list(scratch_path(folder), test_arena(), &names, &report));
    return names;
}

TEST(flags_change_the_scene)
{
    const char *path = scratch_path("new folder/ü.pfm");
    RUN_OK("render", write_scene(), "-o", path, "--size", "20x10", "--set", "background=[0.25,0.5,1]", "--set",
           "camera.position=[0,1,9]");
    Image image = picture_read(path);
    assert_int_equal(image.width, 20);
    assert_int_equal(image.height, 10);
    assert_near(image.colors[0].g, 0.5, 0);
}

TEST(passes_together_equal_passes_alone)
{
    const char *scene = write_scene();
    RUN_OK("render", scene, "--pass", "depth,color,depth", "-o", scratch_path("both/{pass}.pfm"));
    RUN_OK("render", scene, "--pass", "depth", "-o", scratch_path("depth.pfm"));
    assert_int_equal(listing("both").count, 2);
    assert_true(files_equal(scratch_path("both/depth.pfm"), scratch_path("depth.pfm")));
    assert_false(files_equal(scratch_path("both/color.pfm"), scratch_path("depth.pfm")));
}

TEST(a_frame_of_a_sequence_equals_its_time_alone)
{
    const char *scene = write_scene();
    RUN_OK("render", scene, "--frames", "2-9", "--fps", "8", "--threads", "3", "-o", scratch_path("all/###.png"));
    assert_int_equal(listing("all").count, 8);
    for (int frame = 2; frame <= 9; frame++) {
        RUN_OK("render", scene, "--time", test_printf("%g", frame / 8.0), "-o", scratch_path("alone.png"));
        assert_true(files_equal(frame_path("all", frame), scratch_path("alone.png")));
    }
    assert_false(files_equal(frame_path("all", 2), frame_path("all", 3)));
}

TEST(a_folder_that_exists_keeps_its_hash_sign)
{
    scratch_write("C#/readme", "");
    RUN_OK("render", write_scene(), "--frames", "7-8", "-o", scratch_path("C#/##/#.png"));
    assert_true(file_exists(scratch_path("C#/08/8.png")));
}

TEST(shards_divide_the_frames)
{
    const char *scene = write_scene();
    RUN_OK("render", scene, "--frames", "1-7", "-o", scratch_path("whole/###.png"));
    for (int shard = 1; shard <= 3; shard++) {
        RUN_OK("render", scene, "--frames", "1-7", "--shard", test_printf("%d/3", shard), "-o",
               scratch_path("parts/###.png"));
        assert_int_equal(listing("parts").count, 1 + 2 * shard);
    }
    for (int frame = 1; frame <= 7; frame++)
        assert_true(files_equal(frame_path("whole", frame), frame_path("parts", frame)));
    RUN_OK("render", scene, "--frames", "0-1", "--shard", "3/3", "-o", scratch_path("none/###.png"));
    assert_false(file_exists(scratch_path("none")));
}

TEST(an_animation_runs_to_the_last_key_in_the_same_order_on_any_threads)
{
    const char *scene = write_scene(), *one = scratch_path("one.apng"), *many = scratch_path("many.apng");
    RUN_OK("render", scene, "--fps", "12", "--threads", "1", "-o", one);
    RUN_OK("render", scene, "--fps", "12", "--threads", "5", "--frames", "0-23", "-o", many);
    assert_true(files_equal(one, many));
    Bytes file = read_bytes(one);
    assert_non_null(memmem(file.data, file.size, "acTL\0\0\0\x18", 8));
    assert_contains(RUN_EXPECTING(2, "render", scene, "--shard", "1/2", "-o", one).err, "one file");
}

TEST(an_animation_shows_heat_to_its_end_and_never_runs_unasked_for_hours)
{
    const char *scene = scratch_write(
        "cut.json", "{\"image\": {\"width\": 8, \"height\": 8}, \"meshes\": {\"m\": {\"shape\": \"box\"}},"
                    " \"materials\": {\"cut\": {\"type\": \"hot_metal\", \"heat_interval\": 2}},"
                    " \"objects\": [{\"mesh\": \"m\", \"material\": \"cut\"}]}");
    const char *path = scratch_path("a.apng"), *late = "objects.0.scale={\"keys\":[[0,1],[1e6,2]]}";
    assert_contains(RUN_EXPECTING(2, "render", scene, "--set", late, "-o", path).err, "limit of 10000 frames");
    assert_false(file_exists(path));
    RUN_OK("render", scene, "--set", late, "--frames", "0-1", "-o", path);
    RUN_OK("render", scene, "--fps", "12", "-o", path);
    Bytes file = read_bytes(path);
    assert_non_null(memmem(file.data, file.size, "acTL\0\0\0\x18", 8));
    assert_contains(
        RUN_EXPECTING(2, "render", scene, "--size", "16384x16384", "--samples", "4096", "-o", scratch_path("a.png"))
            .err,
        "cut.json: past the limit of");
}

// With so many threads, a thread's share of the memory holds the first frames but not the later ones.
TEST(a_sequence_that_outgrows_its_memory_goes_on_in_order)
{
    const char *scene =
        scratch_write("scene.json", "{\"image\": {\"width\": 16, \"height\": 16},"
                                    " \"materials\": {\"spark\": {\"type\": \"particle\"}},"
                                    " \"particles\": [{\"material\": \"spark\", \"emitter\": {\"start\": 1,"
                                    "   \"burst\": 300000, \"rate\": 0, \"life\": 0.1, \"size\": 0.01}}]}");
    RUN_OK("render", scene, "--frames", "0-70", "--threads", "64", "-o", scratch_path("many.apng"));
    RUN_OK("render", scene, "--frames", "0-70", "--threads", "1", "-o", scratch_path("one.apng"));
    assert_true(files_equal(scratch_path("one.apng"), scratch_path("many.apng")));
}

// Resumes frames 0 to 3, and tells which of them were written again, a bit each.
static int resume(const char *scene, const char *flag, const char *value)
{
    uint64_t stamps[4];
    for (int frame = 0; frame < 4; frame++)
        stamps[frame] = file_stamp(frame_path("out", frame));
    RUN_OK("render", scene, "--frames", "0-3", "--resume", "-o", scratch_path("out/###.png"), flag, value);
    int written = 0;
    for (int frame = 0; frame < 4; frame++)
        written |= (file_stamp(frame_path("out", frame)) != stamps[frame]) << frame;
    return written;
}

TEST(resuming_draws_only_what_is_missing_or_damaged)
{
    const char *scene = write_scene();
    RUN_OK("render", scene, "--frames", "0-2", "-o", scratch_path("out/###.png"));
    assert_int_equal(resume(scene, NULL, NULL), 1 << 3);
    assert_int_equal(resume(scene, "--threads", "1"), 0);
    scratch_write("out/001.png", "damaged");
    RUN_OK("render", scene, "--time", "1", "-o", frame_path("out", 2));
    assert_int_equal(resume(scene, NULL, NULL), 1 << 1 | 1 << 2);
}

TEST(resuming_keeps_nothing_of_another_scene)
{
    const char *scene = write_scene();
    const char *const changes[][2] = {{"--set", "ambient=0.1"}, {"--samples", "2"}, {"--pass", "normal"}};
    assert_int_equal(resume(scene, NULL, NULL), 15);
    for (int i = 0; i < COUNT_OF(changes); i++) {
        assert_int_equal(resume(scene, changes[i][0], changes[i][1]), 15);
        assert_int_equal(resume(scene, NULL, NULL), 15);
    }
    write_texture(11);
    assert_int_equal(resume(scene, NULL, NULL), 15);
    scratch_write("scene.json", test_printf("{\"ambient\": 0.2, %s", read_text(scene) + 1));
    assert_int_equal(resume(scene, NULL, NULL), 15);
    assert_int_equal(resume(scene, "--fps", "24"), 14); // frame 0 is at time 0 still
}

TEST(resuming_keeps_nothing_of_another_program)
{
    const char *scene = write_scene(), *other = scratch_path("other");
    RUN_PROGRAM("sh", "-c", "cp \"$0\" \"$1\" && echo >> \"$1\"", touchstone_path(), other);
    assert_int_equal(RUN_PROGRAM(other, "render", scene, "--frames", "0-3", "-o", scratch_path("out/###.png")).status,
                     0);
    assert_int_equal(resume(scene, NULL, NULL), 15);
}

TEST(resuming_follows_each_frames_particle_file)
{
    const char *scene = scratch_write("scene.json", "{\"image\": {\"width\": 16, \"height\": 16},"
                                                    " \"materials\": {\"spark\": {\"type\": \"particle\"}},"
                                                    " \"particles\": [{\"material\": \"spark\", \"file\": \"#.json\","
                                                    "                  \"fps\": 30}]}");
    for (int frame = 0; frame < 4; frame++)
        scratch_write(test_printf("%d.json", frame), "[{\"position\": [0, 0, 0]}]");
    assert_int_equal(resume(scene, NULL, NULL), 15);
    scratch_write("2.json", "[{\"position\": [1, 0, 0]}]");
    assert_int_equal(resume(scene, NULL, NULL), 1 << 2);
    assert_contains(RUN_EXPECTING(2, "render", scene, "--frames", "3-9", "-o", scratch_path("out/###.png")).err,
                    ".json");
    assert_false(file_exists(frame_path("out", 4)));
}

TEST(a_signal_in_mid_sequence_leaves_only_whole_pictures)
{
    const char *scene = write_scene();
    needs_linux("signals");
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    signal(SIGINT, SIG_DFL); // a background job starts with it ignored
    for (int i = 0; i < COUNT_OF(signals); i++) {
        const char *folder = test_printf("out%d", i), *pattern = scratch_path(test_printf("%s/###.png", folder));
        const char *arguments[] = {touchstone_path(), "render", scene, "--frames", "0-999999", "-o", pattern, NULL};
        Report report = {0};
        Process process;
        assert_true(process_start(arguments, &process, &report));
        for (int waited = 0; waited < 60000 && !file_exists(frame_path(folder, 5)); waited++)
            os_sleep_ms(1);
        kill(process.id, signals[i]);
        assert_int_equal(process_wait(&process, 60, test_arena()).signal, signals[i]);

        Strings names = listing(folder);
        RUN_OK("render", scene, "--frames", test_printf("0-%s", path_stem(names.items[names.count - 1], test_arena())),
               "-o", scratch_path("whole/###.png"));
        for (int j = 0; j < names.count; j++)
            assert_true(files_equal(scratch_path(test_printf("%s/%s", folder, names.items[j])),
                                    scratch_path(test_printf("whole/%s", names.items[j]))));
    }
}

// Renders over an old file under a shell's `ulimit`, and expects a failure of the system that harms nothing.
static const char *fail_under(const char *limit, const char *name, const char *size)
{
    const char *path = scratch_write(test_printf("%s/%s", name, name), "old");
    ProcessResult result =
        RUN_PROGRAM("sh", "-c", test_printf("ulimit %s; exec \"$@\"", limit), "sh", touchstone_path(), "render",
                    write_scene(), "--size", size, "--threads", "2", "-o", path);
    assert_int_equal(result.status, 3);
    assert_string_equal(read_text(path), "old");
    assert_string_equal(scratch_listing(name), test_printf("%s\n", name));
    return result.err;
}

TEST(a_full_disk_harms_no_old_picture)
{
    const char *const names[] = {"a.png", "a.exr", "a.pfm", "a.apng"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_contains(fail_under("-f 1", names[i], "256x256"), "cannot write");
}

TEST(running_out_of_memory_harms_no_old_picture)
{
#ifdef __SANITIZE_ADDRESS__
    skip(); // the sanitizer cannot start under a limit on address space
#endif
    assert_contains(fail_under("-v 300000", "a.pfm", "8192x8192"), "out of memory");
    assert_contains(fail_under("-v 300000", "a.apng", "16384x8192"), "out of memory");
}

TEST(a_picture_may_not_overwrite_the_scenes_texture)
{
    const char *scene = write_scene();
    assert_contains(RUN_EXPECTING(2, "render", scene, "-o", scratch_path("./map.png")).err,
                    "the scene reads this file");
    assert_int_equal(picture_read(scratch_path("map.png")).width, 1);
}

TEST(bench_prints_its_figures_as_json)
{
    cJSON *result = cJSON_Parse(RUN_OK("bench", write_scene(), "--repeat", "3", "--json").out);
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(result, "frame_ms")) > 0);
    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(result, "load_ms")) > 0);
    assert_true(cJSON_IsNumber(cJSON_GetObjectItem(cJSON_GetObjectItem(result, "stages"), "tiles")));
    cJSON_Delete(result);
}
