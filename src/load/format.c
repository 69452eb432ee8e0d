#include "load/format.h"

#include "load/assets/meshes.h"
#include "load/loader.h"
#include <string.h>

const char *const gbuffer_names[] = {"float", "packed96", NULL};

static const Param image_rows[] = {
    {PARAM(ImageSettings, width), .fallback = "1280", .valid = BETWEEN(1, MAX_IMAGE_SIDE), .unit = "pixels",
     .help = "Of the picture."},
    {PARAM(ImageSettings, height), .fallback = "720", .valid = BETWEEN(1, MAX_IMAGE_SIDE), .unit = "pixels",
     .help = "Of the picture."},
    {PARAM(ImageSettings, samples), .fallback = "1", .valid = BETWEEN(1, MAX_SAMPLES), .slider = {1, 64},
     .help = "Samples a pixel: 1 is its centre, and 2, 4, 8 and 16 are the standard GPU patterns."},
    {PARAM(ImageSettings, shading), .choices = CHOICES("sample", "center", "centroid"), .fallback = "\"sample\"",
     .help = "Shades every sample, or as ordinary MSAA does: once a pixel for each triangle, at that point."},
    {PARAM(ImageSettings, target), .choices = CHOICES("float", "encoded"), .fallback = "\"float\"", .group = "Engine",
     .help =
         "`encoded` tone-maps and encodes each fragment, and then blends and resolves 8-bit codes, as a canvas does."},
    {PARAM(ImageSettings, mirror_samples), .fallback = "false", .group = "Engine",
     .help = "Turns the pattern of samples upside down, as OpenGL's is."},
};
const ParamTable image_table = {TABLE(ImageSettings, image_rows), .name = "image", .title = "the image",
                                .constant = true, .help = "The picture's size and sampling."};

static const Param bloom_rows[] = {
    {PARAM(Bloom, intensity), .fallback = "0.1", .valid = AT_LEAST(0), .slider = {0, 1},
     .help = "How much glow is added."},
    {PARAM(Bloom, threshold), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 5},
     .help = "Only light above this glows."},
    {PARAM(Bloom, knee), .fallback = "0.5", .valid = AT_LEAST(0), .slider = {0, 2},
     .help = "Softens the threshold over this much on either side."},
    {PARAM(Bloom, levels), .fallback = "6", .valid = BETWEEN(1, 12),
     .help = "Each doubles how far the glow can reach."},
    {PARAM(Bloom, scatter), .fallback = "0.7", .valid = BETWEEN(0, 1),
     .help = "The share that goes to the wider levels."},
};
static const ParamTable bloom_table = {TABLE(Bloom, bloom_rows), .name = "bloom", .title = "bloom",
                                       .help = "A glow round bright light."};

static const Param blur_rows[] = {
    {PARAM(MotionBlur, amount), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 4},
     .help = "The streak's length, in frames of motion."},
    {PARAM(MotionBlur, frame_time), .fallback = "0.016666667", .valid = ABOVE(0), .slider = {0.004, 0.1},
     .unit = "seconds", .help = "Velocity is the motion over this time, in the `velocity` pass too."},
};
static const ParamTable blur_table = {TABLE(MotionBlur, blur_rows), .name = "motion_blur", .title = "motion blur",
                                      .help = "Lemma's blur along the velocity buffer."};

static const Param effect_rows[] = {
    SHADER_ROWS(Effect, shader, .required = true, .help = "A .glsl, .hlsl or .spv file that defines `ts_post`."),
};
static const ParamTable effect_table = {TABLE(Effect, effect_rows), .name = "effect", .title = "an effect",
                                        .shorthand = "shader", .help = "A shader that runs on the whole picture."};

static const Param post_rows[] = {
    {PARAM(Post, exposure), .fallback = "0", .valid = BETWEEN(-64, 64), .slider = {-6, 6}, .unit = "stops",
     .help = "Each stop doubles the light."},
    {PARAM(Post, tonemap), .choices = CHOICES("none", "reinhard", "hable", "aces", "neutral", "agx"),
     .fallback = "\"none\"", .help = "Brings light into 0..1; `none` clamps."},
    {PARAM_AS("lut", Post, lut_file), .is_file = true, .absent = "none",
     .help = "A .cube colour table, through which the encoded picture is read."},
    {PARAM(Post, gamma), .absent = "the sRGB curve", .valid = BETWEEN(0.1, 10), .slider = {1, 3}, .group = "Engine",
     .help = "Encodes the picture with the plain power 1 / `gamma`."},
    {PARAM(Post, tonemap_background), .fallback = "true", .group = "Engine",
     .help = "If false, an `encoded` target is cleared to `background` with no exposure, tone map or `lut`."},
    {PARAM(Post, bloom), .table = &bloom_table, .given = FIELD(Post, bloom.enabled), .absent = "none", .help = "Glow."},
    {PARAM(Post, motion_blur), .table = &blur_table, .given = FIELD(Post, motion_blur.enabled), .absent = "none",
     .help = "Streaks."},
    {PARAM_LIST(Post, effects, effect_count), .table = &effect_table, .capacity = MAX_EFFECTS,
     .help = "Your own full-screen effects, in order."},
};
const ParamTable post_table = {TABLE(Post, post_rows), .name = "post", .title = "post",
                               .help = "What happens after the samples are averaged."};

static const Param fog_rows[] = {
    {PARAM(Fog, type), .choices = CHOICES("none", "linear", "exp", "exp2"),
     .absent = "`linear` with `far`, or else `exp`", .help = "How it thickens with depth along the camera's axis."},
    {PARAM(Fog, color), .fallback = "0.5", .valid = BETWEEN(0, 1e18), .slider = {0, 1},
     .help = "What far things fade to. Give the background the same."},
    {PARAM(Fog, near), .fallback = "0", .slider = {0, 50}, .help = "The depth at which `linear` fog starts."},
    {PARAM(Fog, far), .fallback = "100", .slider = {0, 200}, .help = "The depth at which it hides everything."},
    {PARAM(Fog, density), .fallback = "0.02", .valid = BETWEEN(0, 1e9), .slider = {0, 0.3},
     .help = "Of `exp` and `exp2` fog, which hide 63% of what lies at the depth 1 / `density`."},
};

static void finish_fog(void *target, const Json *json, Reader *reader)
{
    Fog *fog = target;
    if (!json_member(json, "type"))
        fog->type = json_member(json, "far") || json_member(json, "near") ? FOG_LINEAR : FOG_EXP;
    if (fog->type == FOG_LINEAR && fog->near >= fog->far)
        json_error(reader->report, json, "\"near\" (%g) must be below \"far\" (%g)", fog->near, fog->far);
}

const ParamTable fog_table = {TABLE(Fog, fog_rows), .name = "fog", .title = "fog", .finish = finish_fog,
                              .help = "Fades meshes and particles, but not the background, toward one colour."};

static const Param engine_rows[] = {
    {PARAM(Engine, preset), .help = "`three`, `babylon`, `godot3`, or a .json file of your own like theirs."},
    SHADER_ROWS(Engine, shader, .absent = "the preset's", .help = "Hooks that lie under those of the scene's shader."),
};
static const ParamTable engine_table = {TABLE(Engine, engine_rows), .name = "engine", .title = "an engine",
                                        .shorthand = "preset", .help = "A real engine's formulas and conventions."};

static const Param environment_rows[] = {
    {PARAM(EnvironmentEntry, file), .required = true,
     .help = "A latitude-longitude picture, a cube (a DDS or KTX file, a cross, or a list of six faces), or the "
             "built-in `studio`, `sky`, `overcast`, `dusk` or `night`."},
    {PARAM_IN(EnvironmentEntry, environment, intensity), .fallback = "1", .valid = BETWEEN(0, 1e9), .slider = {0, 4},
     .help = "Scales its light."},
    {PARAM_IN(EnvironmentEntry, environment, rotation), .fallback = "0", .slider = {-180, 180}, .unit = "degrees",
     .help = "Turns it about +Y."},
};
static const ParamTable environment_table = {
    TABLE(EnvironmentEntry, environment_rows),
    .name = "environment",
    .title = "an environment",
    .shorthand = "file",
    .shortens_lists = true,
    .help = "Light from all around. It is also the background, unless the scene gives one."};

static const Param probe_rows[] = {
    {PARAM_IN(ProbeEntry, probe, position), .given = FIELD(ProbeEntry, has_position), .absent = "the middle of the box",
     .slider = {-10, 10}, .help = "Where the surroundings are seen from."},
    {PARAM_IN(ProbeEntry, probe, box_min), .given = FIELD(ProbeEntry, has_box), .absent = "5 below the position",
     .slider = {-20, 20}, .help = "One corner of the box in which the probe is used."},
    {PARAM_IN(ProbeEntry, probe, box_max), .absent = "5 above the position", .slider = {-20, 20},
     .help = "The opposite corner."},
    {PARAM_IN(ProbeEntry, probe, size), .fallback = "128", .valid = BETWEEN(64, 1024), .constant = true,
     .unit = "texels", .help = "The side of each face, a power of two."},
    {PARAM_IN(ProbeEntry, probe, intensity), .fallback = "1", .valid = BETWEEN(0, 1e9), .slider = {0, 4},
     .help = "Scales the reflection."},
    {PARAM_IN(ProbeEntry, probe, box_projection), .fallback = "true",
     .help = "Takes what is reflected to lie on the box, and not far away."},
    {PARAM_IN(ProbeEntry, probe, parent), .refers = REFERS_OBJECT,
     .help = "An object that carries the probe and is left out of it. The box moves along, but does not turn."},
    {BONE_ROW(ProbeEntry, bone)},
};

static void finish_probe(void *target, const Json *json, Reader *reader)
{
    ProbeEntry *entry = target;
    Probe *probe = &entry->probe;
    if (probe->size & (probe->size - 1))
        json_wrong(reader->report, json_member(json, "size"), "a power of two");
    Vec3 extent = vec3_sub(probe->box_max, probe->box_min);
    if (entry->has_box != !!json_member(json, "box_max")) {
        json_error(reader->report, json, "give both \"box_min\" and \"box_max\", or neither");
    } else if (!entry->has_box) { // about the position
        probe->box_min = (Vec3){-5, -5, -5};
        probe->box_max = (Vec3){5, 5, 5};
    } else if (extent.x <= 0 || extent.y <= 0 || extent.z <= 0) {
        json_error(reader->report, json_member(json, "box_max"), "must be above \"box_min\" along every axis");
    }
}

static const ParamTable probe_table = {TABLE(ProbeEntry, probe_rows),
                                       .name = "probe",
                                       .title = "a probe",
                                       .animation = FIELD(ProbeEntry, animation),
                                       .finish = finish_probe,
                                       .help = "A cube map of the scene, for reflections inside a box."};

static const Param test_rows[] = {
    {PARAM_LIST(SceneTest, times, time_count), .fallback = "[0]", .capacity = 1000, .unit = "seconds",
     .valid = BETWEEN(-1e9, 1e9), .help = "The instants that are checked."},
    {PARAM_LIST(SceneTest, passes, pass_count), .fallback = "[\"color\"]", .help = "The passes checked at each."},
    {PARAM_LIST(SceneTest, ignore_materials, ignore_material_count),
     .help = "Materials whose pixels are left out when a back end is judged."},
    {PARAM_AS("profile", SceneTest, profile_name), .fallback = "\"desktop\"",
     .help =
         "How much latitude a back end has: `desktop` for that of real desktop GPUs, `vulkan_minimum` for all that "
         "Vulkan allows, `mobile` for that and 16-bit `mediump`, or the .json file that `touchstone calibrate` wrote."},
    {PARAM(SceneTest, shadow_radius), .fallback = "0", .valid = BETWEEN(0, 64), .unit = "texels",
     .help =
         "Allows any shadow filter within this radius: umbra and lit areas must agree, and a penumbra lie between."},
    {PARAM(SceneTest, prefilter_spread), .fallback = "0", .valid = BETWEEN(0, 1),
     .help = "Allows reflections the blur of any roughness within this much of their own."},
};

static void read_profile(SceneTest *test, const Json *name, Reader *reader)
{
    static const char *const built_in[] = {"desktop", "vulkan_minimum", "mobile"};
    test->profile = profile_desktop();
    if (!name || strcmp(name->string, built_in[0]) == 0)
        return;
    bool mobile = strcmp(name->string, built_in[2]) == 0;
    if (mobile || strcmp(name->string, built_in[1]) == 0) {
        test->profile = profile_vulkan_minimum();
        test->profile.half_precision = mobile;
    } else if (path_has_extension(name->string, ".json")) {
        Loader *loader = reader->state->loader;
        const char *path = param_read_path(name, reader->arena, reader->report);
        const Json *file = path ? assets_json(&loader->assets, path, name) : NULL;
        if (file)
            params_read_plain(&profile_table, file, &test->profile, reader->arena, reader->report);
    } else {
        json_wrong(reader->report, name, "\"desktop\", \"vulkan_minimum\", \"mobile\" or a .json file");
        json_suggest(reader->report, name->string, built_in, COUNT_OF(built_in));
    }
}

static void finish_test(void *target, const Json *json, Reader *reader)
{
    SceneTest *test = target;
    read_profile(test, json_member(json, "profile"), reader);
    if (!test->time_count || !test->pass_count)
        json_error(reader->report, json_member(json, test->time_count ? "passes" : "times"),
                   "an empty list would test nothing");
}

static const ParamTable test_table = {TABLE(SceneTest, test_rows), .name = "test",
                                      .title = "a scene's test",   .constant = true,
                                      .finish = finish_test,       .help = "What `touchstone test` checks."};

static const Param plan_rows[] = {
    {PARAM_LIST(Plan, rows, row_count), .required = true,
     .help = "Lines of ASCII, a character a cell. Each runs along +X, and they follow one another along +Z."},
};

static void finish_plan(void *target, const Json *json, Reader *reader)
{
    const Plan *plan = target;
    for (int i = 0; i < plan->row_count; i++) {
        for (const char *cell = plan->rows[i]; *cell; cell++) {
            if (*cell < ' ' || *cell > '~') {
                json_error(reader->report, json_member(json, "rows"), "row %d has a character that is not plain ASCII",
                           i);
                return;
            }
        }
    }
}

const ParamTable plan_table = {TABLE(Plan, plan_rows), .name = "plan", .title = "a plan", .finish = finish_plan,
                               .help = "A floor plan in text, on whose cells arrays place their copies."};

static const Param rows[] = {
    {PARAM(SceneFile, version), .fallback = "1", .constant = true, .help = "Of the format. This release reads 1."},
    {PARAM_AS("$schema", SceneFile, schema), .help = "For editors; it is not read."},
    {PARAM_LIST_AS("include", SceneFile, includes, include_count), .is_file = true,
     .help = "Scene files that this one builds on."},
    {PARAM(SceneFile, image), .table = &image_table, .help = "Size and samples."},
    {PARAM_IN(SceneFile, globals, axes), .choices = CHOICES("gltf", "unity"), .fallback = "\"gltf\"",
     .help = "glTF's right-handed axes, or Unity's left-handed ones with its order of rotations."},
    {PARAM_IN(SceneFile, globals, camera), .table = &camera_table, .help = "The view."},
    {PARAM_IN(SceneFile, globals, background), .fallback = "0", .valid = BETWEEN(0, 1e18), .slider = {0, 1},
     .help = "The colour where nothing is drawn."},
    {PARAM_IN(SceneFile, globals, ambient), .fallback = "0", .valid = BETWEEN(0, 1e18), .slider = {0, 1},
     .help = "Light that reaches every surface."},
    {PARAM_IN(SceneFile, globals, environment), .table = &environment_table, .absent = "none",
     .help = "Light from a picture."},
    {PARAM_IN(SceneFile, globals, fog), .table = &fog_table, .absent = "none", .help = "Fades what is far away."},
    {PARAM_IN(SceneFile, globals, lighting), .choices = CHOICES("physical", "unity"), .fallback = "\"physical\"",
     .help = "`unity` multiplies a light's colour and intensity in gamma space, and uses Unity's falloff."},
    {PARAM_IN(SceneFile, globals, gbuffer), .choices = gbuffer_names, .fallback = "\"float\"",
     .help = "`packed96` lights from Lemma's quantised 96-bit layout."},
    {PARAM_IN(SceneFile, globals, shadows), .table = &shadow_rules_table, .help = "What all lights' shadows share."},
    {PARAM_IN(SceneFile, globals, skin_normals), .choices = CHOICES("inverse_transpose", "matrix"),
     .fallback = "\"inverse_transpose\"",
     .help = "`matrix` turns a skin's normals by the blended matrix itself, as most engines do."},
    SHADER_ROWS(SceneFile, globals.shader, .help = "Hooks for every material, and for lights and the tone map."),
    {PARAM_IN(SceneFile, globals, engine), .table = &engine_table, .absent = "our own formulas",
     .help = "Draws as this engine does."},
    {PARAM(SceneFile, meshes), .entries = TABLES(&mesh_shape_table, &mesh_file_table, &mesh_triangles_table),
     .help = "Models, shapes and triangles, by name."},
    {PARAM(SceneFile, materials), .entries = TABLES(&material_entry_table), .help = "Materials, by name."},
    {PARAM(SceneFile, plans), .entries = TABLES(&plan_table), .help = "Floor plans for arrays, by name."},
    {PARAM_LIST(SceneFile, objects, object_count), .table = &object_table, .capacity = MAX_OBJECTS,
     .help = "What is drawn."},
    {PARAM_LIST(SceneFile, lights, light_count), .table = &light_table, .capacity = MAX_LIGHTS,
     .help = "What lights it."},
    {PARAM_LIST(SceneFile, probes, probe_count), .table = &probe_table, .capacity = MAX_PROBES, .help = "Reflections."},
    {PARAM_LIST(SceneFile, particles, particle_count), .table = &particle_system_table,
     .capacity = MAX_PARTICLE_SYSTEMS, .help = "Particle systems."},
    {PARAM_IN(SceneFile, globals, post), .table = &post_table, .help = "Bloom, blur, exposure and tone map."},
    {PARAM(SceneFile, test), .table = &test_table, .fallback = "{}", .help = "Times and passes for `touchstone test`."},
};

const ParamTable scene_table = {TABLE(SceneFile, rows), .name = "scene", .title = "a scene",
                                .animation = FIELD(SceneFile, animation), .help = "The top level of a scene file."};
