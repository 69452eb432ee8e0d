// The options that commands share, and the scene that they ask for.
#include "cli/registry.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "image/image.h"
#include <limits.h>
#include <math.h>

enum { LONGEST_TIME = 1000000000 };

static struct {
    Size size;
    int samples, threads;
    double time;
    Strings set;
    const char *profile, *engine, *camera;
} flags = {.time = NAN};

static const struct {
    unsigned bit;
    Option option;
} shared[] = {
    {TAKES_SIZE,
     {"--size", "WxH", INTO(flags.size), .least = 1, .most = MAX_IMAGE_SIDE,
      .help = "The picture's size in pixels, in place of the scene's."}},
    {TAKES_SIZE,
     {"--samples", "N", INTO(flags.samples), .least = 1, .most = INT_MAX,
      .help = "Shaded samples per pixel, in place of the scene's."}},
    {TAKES_TIME,
     {"--time", "SECONDS", INTO(flags.time), .least = -LONGEST_TIME, .most = LONGEST_TIME,
      .help = "The instant at which to take the scene. Default: 0."}},
    {TAKES_SET,
     {"--set", "PATH=VALUE", INTO(flags.set),
      .help = "Changes one key of the scene, as in lights.0.intensity=2. The value is JSON, or else a string."}},
    {TAKES_SET,
     {"--engine", "ENGINE", INTO(flags.engine),
      .help = "Takes an engine's formulas and conventions: three, babylon, godot3, or a .json preset of your own."}},
    {TAKES_SET,
     {"--camera", "NAME", INTO(flags.camera),
      .help =
          "Shows a model by this camera of its own, or that of this index, in its own lights and with nothing added. "
          "`none` shows it in the studio."}},
    {TAKES_PROFILE,
     {"--profile", "PROFILE", INTO(flags.profile),
      .help = "The kind of GPU, in place of the scene's: desktop, vulkan_minimum, mobile (where mediump has 16 bits), "
              "or a file that `calibrate` wrote."}},
    {TAKES_THREADS,
     {"--threads", "N", INTO(flags.threads), .least = 1, .most = MAX_THREADS,
      .help = "How many threads to use, which changes no result. Default: one per processor."}},
};

void scene_flags_list(unsigned takes, OptionList *list, Arena *arena)
{
    for (int i = 0; i < COUNT_OF(shared); i++)
        if (takes & shared[i].bit)
            ARRAY_PUSH(arena, list, &shared[i].option);
}

// A file on the command line is found from the current folder, where one that --set names is beside the scene.
static void set_name_or_file(Call *call, const char *key, const char *name)
{
    if (!name)
        return;
    bool is_file = path_has_extension(name, ".json");
    uint64_t hash = hash_string(call->overrides_hash, key);
    call->overrides_hash = is_file ? file_hash(hash, name) : hash_string(hash, name);
    ARRAY_PUSH(call->arena, &call->overrides,
               arena_printf(call->arena, "%s=%s", key, is_file ? path_absolute(name, call->arena) : name));
}

void scene_flags_apply(Call *call)
{
    Arena *arena = call->arena;
    parallel_set_threads(flags.threads);
    call->time_given = !isnan(flags.time);
    call->time = call->time_given ? flags.time : 0;
    call->overrides = flags.set;
    call->engine = flags.engine;
    if (flags.size.width) {
        ARRAY_PUSH(arena, &call->overrides, arena_printf(arena, "image.width=%d", flags.size.width));
        ARRAY_PUSH(arena, &call->overrides, arena_printf(arena, "image.height=%d", flags.size.height));
    }
    if (flags.samples)
        ARRAY_PUSH(arena, &call->overrides, arena_printf(arena, "image.samples=%d", flags.samples));
    if (flags.camera)
        ARRAY_PUSH(
            arena, &call->overrides,
            arena_printf(arena, "camera.model_camera=%s", strcmp(flags.camera, "none") == 0 ? "null" : flags.camera));
    for (int i = 0; i < call->overrides.count; i++)
        call->overrides_hash = hash_string(call->overrides_hash, call->overrides.items[i]);
    set_name_or_file(call, "test.profile", flags.profile);
    set_name_or_file(call, "engine.preset", flags.engine);
}
