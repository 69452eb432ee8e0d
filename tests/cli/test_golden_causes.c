// A golden that fails says why: from the digest of the scene that it holds, or else from its pixels.
#include "base/text.h"
#include "support/run.h"

static const char trial[] = "tests/data/trial.json";

#define AGAINST(status, scene, ...) \
    RUN_EXPECTING(status, "test", scene, "--golden", scratch_path("golden"), __VA_ARGS__)

static void assert_cause(const char *scene, const char *override, const char *cause)
{
    assert_contains(AGAINST(1, scene, "--set", override).out, test_printf("cause: %s\n", cause));
}

TEST(what_has_changed_in_the_scene_is_named)
{
    AGAINST(0, trial, "--update");
    assert_cause(trial, "lights.lamp=null", "the light \"lamp\" was removed");
    assert_cause(trial, "lights.sun=null", "the light \"sun\" was removed");
    assert_cause(trial, "lights=[]", "the light \"sun\" was removed");
    assert_cause(trial, "lights.sun.intensity=2", "the intensity of the light \"sun\" went from 0.8 to 2");
    assert_cause(trial, "lights.sun.shadow.size=64", "the shadow.size of the light \"sun\" went from 256 to 64");
    assert_cause(trial, "objects.crate=null", "the object \"crate\" was removed");
    assert_cause(trial, "materials.clay.metallic=1", "the metallic of the material \"clay\" was set to 1");
    assert_cause(trial, "particles=null", "particle system 0 was removed");
    assert_cause(trial, "post.exposure=1", "the scene's post.exposure was set to 1");
    assert_cause(trial, "image.width=80", "the scene's image.width went from 160 to 80");
    assert_contains(AGAINST(0, trial, "--set", "lights.lamp=null", "--update").out, "\"lamp\" was removed");
    assert_cause(trial, "ambient=0.08", "the light \"lamp\" was added");
}

TEST(of_several_changes_the_one_that_shows_comes_first)
{
    AGAINST(0, trial, "--update", "--pass", "color,depth");
    const char *out = AGAINST(1, trial, "--pass", "color,depth", "--set", "materials.unused={}", "--set",
                              "lights.sun.intensity=1", "--set", "objects.crate.scale=0.4")
                          .out;
    const char *cause = "cause: the scale of the object \"crate\" went from 0.32 to 0.4\n";
    assert_contains(strstr(out, "trial.depth"), cause);
    assert_contains(out, "also changed: the material \"unused\" was added\n");
    assert_contains(out, "values there: expected ");
}

static const char *lit_by(int count, int left_out, const char *shader)
{
    Text lights = {.arena = test_arena()};
    for (int i = 0; i < count; i++)
        if (i != left_out)
            text_printf(&lights, "{\"type\": \"point\", \"position\": [%g, 0, 2], \"intensity\": %g},", i / 1000.0,
                        i == 1 ? 1.0 : 0.001);
    scratch_write("tint.glsl", shader);
    return scratch_write("lit.json",
                         test_printf("{\"image\": {\"width\": 24, \"height\": 16}, \"shader\": \"tint.glsl\","
                                     " \"meshes\": {\"ball\": {\"shape\": \"sphere\"}},"
                                     " \"objects\": [{\"mesh\": \"ball\", \"scale\": 2}], \"lights\": [%s]}",
                                     lights.data));
}

#define TINT(gain, line_end) \
    "vec3 ts_finish(TsFragment f, TsSurface s, vec3 color) {" line_end "return " gain " * color; }" line_end

TEST(a_nameless_light_is_known_by_its_values_even_in_a_scene_too_large_to_spell_out)
{
    for (int count = 3; count < 1000; count *= 250) {
        AGAINST(0, lit_by(count, -1, TINT("1.0", "\n")), "--update");
        const char *out = AGAINST(1, lit_by(count, 1, TINT("1.0", "\r\n")), "--threads", "2").out;
        assert_contains(out, "cause: light 1 was removed\n");
        assert_null(strstr(out, "also changed"));
        assert_true(read_bytes(scratch_path("golden/lit.png")).size < 32 << 10);
        assert_true(file_remove(scratch_path("golden/lit.png"), &(Report){0}));
    }
}

TEST(a_file_that_has_changed_is_named)
{
    AGAINST(0, lit_by(3, -1, TINT("1.0", "\n")), "--update");
    assert_contains(AGAINST(1, lit_by(3, -1, TINT("0.5", "\n")), "--threads", "2").out,
                    "cause: the file tint.glsl has changed\n");
}

TEST(a_damaged_digest_does_no_harm)
{
    AGAINST(0, trial, "--update", "--pass", "hdr");
    Bytes file = read_bytes(scratch_path("golden/trial.hdr.exr"));
    char *digest = memmem(file.data, file.size, "{\"touchstone\"", 13);
    size_t length = strcspn(digest, "\n");
    for (size_t at = 0; at < length; at += 97) {
        char kept = digest[at];
        digest[at] = "\"[0{x"[at % 5];
        scratch_write_bytes("golden/trial.hdr.exr", file.data, file.size);
        AGAINST(1, trial, "--pass", "hdr", "--set", "ambient=0.1");
        digest[at] = kept;
    }
}

TEST(a_golden_without_a_digest_is_explained_by_its_pixels)
{
    RUN_OK("render", trial, "-o", scratch_path("golden/trial.png"));
    assert_cause(trial, "lights.lamp=null", "several materials are darker, as when a light is removed or dimmed");
    assert_cause(trial, "lights.sun.intensity=1", "several materials are brighter, as when a light is added or raised");
    assert_cause(trial, "post.exposure=-1", "the whole picture is darker, as when the exposure changes");
    assert_cause(trial, "materials.clay.albedo=[0.2, 0.1, 0]",
                 "the material clay is darker, by its own values or by the light on it");
    assert_null(strstr(AGAINST(1, trial, "--set", "camera.fov=44").out, "cause:"));
}
