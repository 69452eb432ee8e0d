#include "api/touchstone.h"

#include "api/pictures.h"
#include "base/guard.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/version.h"
#include "compare/compare.h"
#include "image/convert.h"
#include "image/read.h"
#include "image/write.h"
#include "judge/verdict.h"
#include "load/load.h"
#include "load/overrides.h"
#include "program/run/native.h"
#include "render/render.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct Touchstone {
    int threads;
    Arena lasting, scratch;
    AssetCache *cache;

    // A scene is loaded into the spare arena, so that the current one outlives a failure.
    Arena scene_arenas[2];
    int current;
    LoadRequest request;
    const Scene *scene;

    Report report;
    const char *messages; // the report's, or more
};

// The arguments of any one call.
typedef struct {
    Touchstone *touchstone;
    const char *path, *text, *key, *value, *pass;
    double time;
    TouchstoneFormat format;
    const TouchstoneImage *image, *other;
    void *result;
    bool different;
} Arguments;

typedef struct {
    void (*run)(void *arguments);
    Arguments *arguments;
} Work;

static void run_guarded(void *context)
{
    const Work *work = context;
    guard_run(work->run, work->arguments, &work->arguments->touchstone->report);
}

static TouchstoneStatus perform(void (*work)(void *arguments), Arguments *arguments)
{
    Touchstone *touchstone = arguments->touchstone;
    if (!touchstone)
        return TOUCHSTONE_BAD_INPUT;
    touchstone->report = (Report){0};
    touchstone->messages = touchstone->report.text;
    arena_reset(&touchstone->scratch);
    parallel_set_threads(touchstone->threads);
    if (isa_choose_from_environment(&touchstone->report) &&
        native_choose_from_environment(SHADERS_AUTOMATIC, &touchstone->report))
        os_with_deep_stack(run_guarded, &(Work){work, arguments});
    Status status = touchstone->report.status;
    return status == STATUS_OK && arguments->different ? TOUCHSTONE_DIFFERENT : (TouchstoneStatus)status;
}

static bool is_given(const void *argument, const char *name, Touchstone *touchstone)
{
    return argument || report_error(&touchstone->report, "libtouchstone: `%s` is NULL", name);
}

static bool has_scene(Touchstone *touchstone)
{
    if (touchstone->scene)
        return true;
    report_error(&touchstone->report, "libtouchstone: no scene is loaded");
    return report_remedy(&touchstone->report, "call touchstone_load first");
}

const char *touchstone_version(void)
{
    return TOUCHSTONE_VERSION;
}

Touchstone *touchstone_new(int threads)
{
    Touchstone *touchstone = malloc(sizeof *touchstone);
    if (touchstone)
        *touchstone = (Touchstone){.threads = threads > 0 ? threads : 0, .messages = ""};
    return touchstone;
}

void touchstone_free(Touchstone *touchstone)
{
    if (!touchstone)
        return;
    arena_free(&touchstone->scratch);
    arena_free(&touchstone->scene_arenas[0]);
    arena_free(&touchstone->scene_arenas[1]);
    arena_free(&touchstone->lasting);
    free(touchstone);
}

const char *touchstone_messages(const Touchstone *touchstone)
{
    return touchstone ? touchstone->messages : "libtouchstone: `touchstone` is NULL\n";
}

static const char *copy_string(const char *string, Arena *arena)
{
    return string ? arena_copy(arena, string, strlen(string) + 1, 1) : NULL;
}

// Whether it adds, removes or renames no entry once its key exists, so that other paths keep their meaning.
static bool is_plain(const char *override)
{
    const char *value = override_equals(override);
    return !strstr(value, "null") && !strchr(value, '{') && !strstr(override, "name=");
}

static bool has_same_key(const char *a, const char *b)
{
    return strncmp(a, b, (size_t)(override_equals(b) - b) + 1) == 0;
}

// The override that `change` makes needless, or -1: a loop that sets the same keys must not slow down. A key's first
// one stays if others follow it, since it may have made an entry that they count on.
static int outdated_by(const LoadRequest *request, const char *change)
{
    const char *const *overrides = request->overrides;
    int last = request->override_count - 1, latest = -1;
    if (last >= 0 && has_same_key(overrides[last], change) && !strstr(overrides[last], "null") &&
        !strstr(change, "null"))
        return last;
    for (int i = last; i >= 0 && is_plain(overrides[i]); i--) {
        if (!has_same_key(overrides[i], change))
            continue;
        if (latest >= 0)
            return latest;
        latest = i;
    }
    return -1;
}

// Takes a copy of the request. `change` is one more override, or NULL.
static void switch_scene(Touchstone *touchstone, LoadRequest request, const char *change)
{
    Arena *arena = &touchstone->scene_arenas[!touchstone->current];
    arena_reset(arena);
    if (!touchstone->cache)
        touchstone->cache = asset_cache_new(&touchstone->lasting);

    Strings overrides = {0};
    for (int i = 0, outdated = change ? outdated_by(&request, change) : -1; i < request.override_count; i++)
        if (i != outdated)
            ARRAY_PUSH(arena, &overrides, copy_string(request.overrides[i], arena));
    if (change)
        ARRAY_PUSH(arena, &overrides, copy_string(change, arena));
    request = (LoadRequest){.path = copy_string(request.path, arena),
                            .text = copy_string(request.text, arena),
                            .overrides = overrides.items,
                            .override_count = overrides.count,
                            .cache = touchstone->cache};

    const Scene *scene = scene_load(&request, arena, &touchstone->report).scene;
    if (scene) {
        touchstone->scene = scene;
        touchstone->request = request;
        touchstone->current = !touchstone->current;
        asset_cache_trim(touchstone->cache, 2);
    }
    // The files of a scene that is not loaded may be written again.
    arena_reset(&touchstone->scene_arenas[!touchstone->current]);
    if (!touchstone->scene)
        arena_reset(&touchstone->scene_arenas[touchstone->current]);
}

static void load(void *context)
{
    Arguments *arguments = context;
    Touchstone *touchstone = arguments->touchstone;
    touchstone->scene = NULL;
    if (is_given(arguments->path, "path", touchstone))
        switch_scene(touchstone, (LoadRequest){.path = arguments->path, .text = arguments->text}, NULL);
}

TouchstoneStatus touchstone_load(Touchstone *touchstone, const char *path)
{
    return perform(load, &(Arguments){touchstone, .path = path});
}

TouchstoneStatus touchstone_load_text(Touchstone *touchstone, const char *json, const char *path)
{
    return perform(load, &(Arguments){touchstone, .path = path, .text = json ? json : ""});
}

static void set(void *context)
{
    Arguments *arguments = context;
    Touchstone *touchstone = arguments->touchstone;
    if (has_scene(touchstone) && is_given(arguments->key, "key", touchstone) &&
        is_given(arguments->value, "value", touchstone))
        switch_scene(touchstone, touchstone->request,
                     arena_printf(&touchstone->scratch, "%s=%s", arguments->key, arguments->value));
}

TouchstoneStatus touchstone_set(Touchstone *touchstone, const char *key, const char *value)
{
    return perform(set, &(Arguments){touchstone, .key = key, .value = value});
}

// Checks the scene, the time and the pass.
static bool names_a_picture(const Arguments *arguments, Pass *pass)
{
    Touchstone *touchstone = arguments->touchstone;
    if (!isfinite(arguments->time))
        return report_error(&touchstone->report, "libtouchstone: `time` is not a finite number");
    return has_scene(touchstone) && is_given(arguments->pass, "pass", touchstone) &&
           parse_choice(arguments->pass, "libtouchstone: `pass`", pass_names, (int *)pass, &touchstone->report);
}

static void render(void *context)
{
    Arguments *arguments = context;
    Touchstone *touchstone = arguments->touchstone;
    Pass pass = PASS_COLOR;
    if (!is_given(arguments->result, "image", touchstone) || !names_a_picture(arguments, &pass))
        return;
    bool floats = arguments->format == TOUCHSTONE_RGBA32F;
    RenderRequest request = {.time = arguments->time, .report = &touchstone->report};
    *(floats ? &request.as_floats : &request.as_bytes) = PASS_BIT(pass);
    Rendering rendering = render_scene(touchstone->scene, &request, &touchstone->scratch);
    if (touchstone->report.status == STATUS_OK)
        *(TouchstoneImage *)arguments->result = picture_give(floats ? &rendering.floats[pass] : &rendering.bytes[pass]);
}

TouchstoneStatus touchstone_render(Touchstone *touchstone, double time, const char *pass, TouchstoneFormat format,
                                   TouchstoneImage *image)
{
    if (image)
        *image = (TouchstoneImage){0};
    return perform(render, &(Arguments){touchstone, .time = time, .pass = pass, .format = format, .result = image});
}

static void compare(void *context)
{
    Arguments *arguments = context;
    Arena *scratch = &arguments->touchstone->scratch;
    Report *report = &arguments->touchstone->report;
    Image reference, test;
    if (!picture_take(arguments->image, "reference", &reference, scratch, report) ||
        !picture_take(arguments->other, "test", &test, scratch, report))
        return;
    if (reference.width != test.width || reference.height != test.height) {
        report_error(report, "libtouchstone: the reference is %dx%d, but the test is %dx%d", reference.width,
                     reference.height, test.width, test.height);
        return;
    }
    if (compare_would_clip(&reference, &test)) {
        report_error(report,
                     "libtouchstone: one picture holds values outside 0..1, which the bytes of the other cannot");
        return;
    }
    Difference found = arguments->result ? compare_images(&reference, &test, DEFAULT_PIXELS_PER_DEGREE, scratch)
                                         : compare_values(&reference, &test, scratch);
    arguments->different = found.pixels_differing > 0;
    if (arguments->result)
        *(TouchstoneDifference *)arguments->result =
            (TouchstoneDifference){found.pixels_differing, found.max_abs, found.psnr, found.flip_mean, found.flip_max};
}

TouchstoneStatus touchstone_compare(Touchstone *touchstone, const TouchstoneImage *reference,
                                    const TouchstoneImage *test, TouchstoneDifference *difference)
{
    return perform(compare, &(Arguments){touchstone, .image = reference, .other = test, .result = difference});
}

static void judge(void *context)
{
    Arguments *arguments = context;
    Arena *scratch = &arguments->touchstone->scratch;
    Report *report = &arguments->touchstone->report;
    Pass pass = PASS_COLOR;
    Capture capture = {0};
    if (!names_a_picture(arguments, &pass) || !picture_take(arguments->image, "image", &capture.image, scratch, report))
        return;
    CapturedFrame captured = {.pose = scene_pose(arguments->touchstone->scene, arguments->time, scratch)};
    captured.captures[pass] = &capture;
    const char *fault = capture_fault(&capture, pass, captured.pose, scratch);
    Verdict verdicts[PASS_COUNT];
    if (fault) {
        report_error(report, "libtouchstone: `image`: %s", fault);
    } else if (judge_captures(&captured, verdicts, scratch, report) && !verdicts[pass].passed) {
        Text text = {.arena = scratch};
        text_printf(&text, "%s%s\n", report->text, verdict_summary(&verdicts[pass], scratch));
        verdict_print_details(&text, &verdicts[pass], pass);
        arguments->touchstone->messages = text_string(&text);
        arguments->different = true;
    }
}

TouchstoneStatus touchstone_judge(Touchstone *touchstone, double time, const char *pass, const TouchstoneImage *image)
{
    return perform(judge, &(Arguments){touchstone, .time = time, .pass = pass, .image = image});
}

static void read_image(void *context)
{
    Arguments *arguments = context;
    Touchstone *touchstone = arguments->touchstone;
    Image image;
    if (!is_given(arguments->path, "path", touchstone) || !is_given(arguments->result, "image", touchstone) ||
        !image_read(arguments->path, &touchstone->scratch, &image, &touchstone->report))
        return;
    if (image.holds_codes)
        image = image_to_bytes(&image, true, &touchstone->scratch);
    *(TouchstoneImage *)arguments->result = picture_give(&image);
}

TouchstoneStatus touchstone_image_read(Touchstone *touchstone, const char *path, TouchstoneImage *image)
{
    if (image)
        *image = (TouchstoneImage){0};
    return perform(read_image, &(Arguments){touchstone, .path = path, .result = image});
}

static void write_image(void *context)
{
    Arguments *arguments = context;
    Touchstone *touchstone = arguments->touchstone;
    Image image;
    if (!is_given(arguments->path, "path", touchstone) ||
        !picture_take(arguments->image, "image", &image, &touchstone->scratch, &touchstone->report))
        return;
    ImageFileType type = image_file_type(arguments->path);
    if (type != IMAGE_FILE_UNKNOWN && image_file_pixels(type) != image.format)
        report_error(&touchstone->report, "%s: .png takes TOUCHSTONE_RGBA8, and .exr and .pfm TOUCHSTONE_RGBA32F",
                     arguments->path);
    else
        image_write(arguments->path, &image, &touchstone->scratch, &touchstone->report);
}

TouchstoneStatus touchstone_image_write(Touchstone *touchstone, const char *path, const TouchstoneImage *image)
{
    return perform(write_image, &(Arguments){touchstone, .path = path, .image = image});
}
