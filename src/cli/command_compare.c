// `compare`: two pictures against each other, or one against a scene's tolerance map.
#include "cli/command.h"

#include "base/overwrite.h"
#include "base/parallel.h"
#include "compare/compare.h"
#include "image/read.h"
#include "image/write.h"
#include "judge/devices.h"
#include "judge/ignored.h"
#include "judge/illustrate.h"
#include "judge/verdict.h"
#include "load/hints.h"
#include "model/import.h"
#include "scene/world.h"
#include <stdio.h>

static struct {
    const char *scene, *raw, *heat_map;
    int pass;
    Strings ignored;
    double pixels_per_degree, max_flip, max_abs;
    bool json;
} flags = {.pixels_per_degree = DEFAULT_PIXELS_PER_DEGREE, .max_flip = -1, .max_abs = -1};

static const Option options[] = {
    {"--scene", "SCENE", INTO(flags.scene), .help = "Judges TEST by this scene's tolerance map."},
    {"--pass", "NAME", INTO(flags.pass), .choices = pass_names, .help = "The pass that TEST holds, with --scene."},
    {"--ignore-material", "NAME", INTO(flags.ignored), .help = "Leaves a material's pixels out, with --scene."},
    {"--raw", "LAYOUT", INTO(flags.raw),
     .help = "TEST is a raw dump: FORMAT[,pitch=BYTES][,offset=BYTES][,bottom-up][,reversed]."},
    {"--max-flip", "MEAN", INTO(flags.max_flip), .least = 0, .most = 1,
     .help = "Without a scene, passes pictures whose mean FLIP error is at most this. Differences in alpha and outside "
             "0..1, which FLIP cannot see, are added."},
    {"--max-abs", "N", INTO(flags.max_abs), .least = 0, .most = 1e9,
     .help = "Without a scene, passes pictures whose largest difference is at most this."},
    {"--ppd", "N", INTO(flags.pixels_per_degree), .least = MIN_PIXELS_PER_DEGREE, .most = MAX_PIXELS_PER_DEGREE,
     .help = "Pixels per degree of the viewer's vision, for FLIP."},
    {"--heat-map", "FILE", INTO(flags.heat_map), .letter = 'o',
     .help = "Writes a PNG of the FLIP error or, with --scene, of the pixels outside tolerance."},
    {"--json", NULL, INTO(flags.json), .help = "Prints one JSON object."},
};

// What was compared, and what came of it.
typedef struct {
    Image reference;
    Capture test;
    const Verdict *verdict; // NULL without a scene
    const char *fault;      // fails the comparison whatever the verdict
    LoadRequest request;    // of the scene
    bool has_own_camera;    // it is a bare model, seen by that
} Comparison;

static bool check_flags(const Call *call)
{
    bool has_threshold = flags.max_flip >= 0 || flags.max_abs >= 0;
    if (flags.heat_map && image_file_type(flags.heat_map) != IMAGE_FILE_PNG)
        return report_error(call->report, "%s: a heat map's name must end in .png", flags.heat_map);
    if (flags.scene)
        return !has_threshold ||
               report_error(call->report, "--scene needs no threshold: leave out --max-flip and --max-abs");
    if (call->operands.count < 2)
        return report_error(call->report, "compare: give two pictures, or one and its --scene");
    if (flags.pass != PASS_COLOR || flags.ignored.count || call->overrides.count || call->time_given)
        return report_error(call->report,
                            "--pass, --ignore-material, --time, --size, --samples, --profile and --set need --scene");
    return true;
}

// Judges one picture of the pose.
static const Verdict *judge(const Call *call, const Pose *pose, const Capture *capture, const char *path,
                            const LoadRequest *request)
{
    const char *fault = capture_fault(capture, flags.pass, pose, call->arena);
    if (fault) {
        report_error(call->report, "%s: %s", path, fault);
        return NULL;
    }
    CapturedFrame captured = {.pose = pose, .ignored = flags.ignored, .request = request};
    captured.captures[flags.pass] = capture;
    Verdict *verdicts = NEW(call->arena, Verdict, PASS_COUNT);
    return judge_captures(&captured, verdicts, call->arena, call->report) ? &verdicts[flags.pass] : NULL;
}

// A reference that was rendered at another size than the scene's own says so itself, and a bare model has no size of
// its own. Later overrides still win.
static const Pose *pose_for(const Call *call, Comparison *comparison)
{
    const Image *sized =
        comparison->reference.width || !model_is_file(flags.scene) ? &comparison->reference : &comparison->test.image;
    Strings overrides = {0};
    if (sized->width) {
        ARRAY_PUSH(call->arena, &overrides, arena_printf(call->arena, "image.width=%d", sized->width));
        ARRAY_PUSH(call->arena, &overrides, arena_printf(call->arena, "image.height=%d", sized->height));
    }
    for (int i = 0; i < call->overrides.count; i++)
        ARRAY_PUSH(call->arena, &overrides, call->overrides.items[i]);
    comparison->request = (LoadRequest){
        flags.scene, NULL, overrides.items, overrides.count, asset_cache_new(call->arena), .prefers_own_camera = true};
    const Scene *scene = scene_load(&comparison->request, call->arena, call->report).scene;
    const Pose *pose = scene ? scene_pose(scene, call->time, call->arena) : NULL;
    if (pose)
        hint_at_aspect(pose, call->report);
    report_print(call->report);
    comparison->has_own_camera = scene && model_is_file(flags.scene) && scene->world->globals.camera.from_model;
    return pose;
}

typedef struct {
    const Call *call;
    Image *pictures[2]; // for each operand; NULL to leave it unread
} Reading;

static void read_operand(void *context, int index, int worker)
{
    (void)worker;
    const Reading *reading = context;
    const Call *call = reading->call;
    Report report = {0};
    if (reading->pictures[index] &&
        !image_read(call->operands.items[index], call->arena, reading->pictures[index], &report))
        report_merge(call->report, &report);
}

static bool carry_out(const Call *call, Comparison *out)
{
    int count = call->operands.count;
    const char *reference_path = count == 2 ? call->operands.items[0] : NULL, *path = call->operands.items[count - 1];
    Reading reading = {call, {&out->reference}};
    reading.pictures[count - 1] = flags.raw ? NULL : &out->test.image;
    parallel_for(count, read_operand, &reading);
    RawLayout layout = {0};
    if (call->report->error_count || (flags.raw && !raw_layout_parse(flags.raw, &layout, call->arena, call->report)))
        return false;
    const Pose *pose = flags.scene ? pose_for(call, out) : NULL;
    if (flags.scene && !pose)
        return false;
    Size size = pose && !reference_path ? (Size){pose->image.width, pose->image.height}
                                        : (Size){out->reference.width, out->reference.height};
    if (flags.raw && !capture_read(path, &layout, size.width, size.height, pose ? &pose->eye : NULL, call->arena,
                                   &out->test, call->report))
        return false;
    const Image *test = &out->test.image;
    if (reference_path && (test->width != size.width || test->height != size.height))
        return report_error(call->report, "%s: its size is %dx%d, but that of %s is %dx%d", path, test->width,
                            test->height, reference_path, size.width, size.height);
    if (!pose && compare_would_clip(&out->reference, test)) {
        report_error(call->report, "%s: holds values outside 0..1, which the 8 bits of the other picture cannot",
                     test->format == PIXEL_FLOAT ? path : reference_path);
        return report_remedy(call->report, "write both as PFM or EXR");
    }
    if (!pose)
        return true;

    Strings materials = {0};
    add_material_names(pose->scene, &materials, call->arena);
    if (!materials_are_known(flags.ignored, materials, arena_printf(call->arena, "%s has no", flags.scene),
                             call->report))
        return false;
    out->verdict = judge(call, pose, &out->test, path, &out->request);
    if (!out->verdict)
        return false;
    if (reference_path && out->verdict->passed &&
        compare_values(&out->reference, &out->verdict->reference, call->arena).pixels_differing) {
        const Verdict *own = judge(call, pose, &(Capture){out->reference}, reference_path, NULL);
        if (own && !own->passed && profile_pattern(&pose->scene->test.profile, pose->image.samples)) {
            Profile desktop = profile_desktop(); // touchstone's own pictures have the standard pattern
            own = judge(call, pose_on_device(pose, &desktop, call->arena), &(Capture){out->reference}, reference_path,
                        NULL);
        }
        if (!own)
            return false;
        if (!own->passed)
            out->fault = arena_printf(call->arena, "the test picture is right, but the reference %s is not: %s",
                                      reference_path, verdict_summary(own, call->arena));
    }
    if (!reference_path || (out->reference.format != test->format && flags.pass != PASS_COLOR))
        out->reference = out->verdict->reference;
    return true;
}

static bool write_heat_map(const Comparison *comparison, const Difference *difference, const Call *call)
{
    const Image *reference = &comparison->reference;
    Image map = compare_heat_map(difference->flip, reference->width, reference->height, call->arena);
    if (comparison->verdict) {
        const float *excess = comparison->verdict->excess;
        Image ground = picture_to_look_at(reference, reference, flags.pass, call->arena);
        map = picture_of_excess(excess ? excess : NEW(call->arena, float, image_pixel_count(reference)), &ground,
                                call->arena);
    }
    return image_write(flags.heat_map, &map, call->arena, call->report);
}

static void print_json(Text *text, bool passed, const Comparison *comparison, const Difference *difference)
{
    Writer writer = {*text};
    put_open(&writer, NULL, '{');
    put_bool(&writer, "passed", passed);
    put_double(&writer, "flip_mean", difference->flip_mean);
    put_double(&writer, "flip_max", difference->flip_max);
    if (difference->beyond_flip > 0)
        put_double(&writer, "beyond_flip", difference->beyond_flip);
    put_double(&writer, "psnr", difference->psnr);
    put_double(&writer, "max_abs", difference->max_abs);
    put_double(&writer, "pixels_differing", (double)difference->pixels_differing);
    if (comparison->verdict)
        verdict_put_json(&writer, comparison->verdict);
    if (comparison->fault)
        put_string(&writer, "fault", comparison->fault);
    put_close(&writer, '}');
    *text = writer.text;
    text_add(text, "\n");
}

static void print_words(Text *text, bool passed, const Comparison *comparison, const Difference *difference)
{
    const char *share = pixel_share(difference->pixels_differing, &comparison->reference, text->arena);
    text_add(text, passed ? "passed: " : "failed: ");
    if (comparison->verdict) {
        text_printf(text, "%s\n",
                    comparison->fault ? comparison->fault : verdict_summary(comparison->verdict, text->arena));
        verdict_print_details(text, comparison->verdict, flags.pass);
    }
    if (!passed && comparison->has_own_camera)
        text_add(text, "the model was seen by its own camera and lights, as other commands show it with --camera\n");
    if (difference->pixels_differing)
        text_printf(text, "%s changed; ", share);
    text_printf(text, "%s\n", difference_text(difference, text->arena));
}

static bool is_within_thresholds(const Difference *difference)
{
    if (flags.max_flip < 0 && flags.max_abs < 0)
        return difference->pixels_differing == 0;
    return isfinite(difference->max_abs) &&
           (flags.max_flip < 0 || difference->flip_mean + difference->beyond_flip <= flags.max_flip) &&
           (flags.max_abs < 0 || difference->max_abs <= flags.max_abs);
}

static Status run(const Call *call)
{
    Comparison comparison = {0};
    files_protect(call->operands.items, call->operands.count, "this picture is compared", call->arena);
    if (!check_flags(call) || !carry_out(call, &comparison))
        return STATUS_BAD_INPUT;
    Difference difference =
        compare_images(&comparison.reference, &comparison.test.image, flags.pixels_per_degree, call->arena);
    if (flags.heat_map && !write_heat_map(&comparison, &difference, call))
        return STATUS_BAD_INPUT;
    bool passed =
        comparison.verdict ? comparison.verdict->passed && !comparison.fault : is_within_thresholds(&difference);
    Text text = {.arena = call->arena};
    (flags.json ? print_json : print_words)(&text, passed, &comparison, &difference);
    (void)fputs(text_string(&text), stdout);
    return passed ? STATUS_OK : STATUS_DIFFERENT;
}

COMMAND(.name = "compare", .group = GROUP_TESTING, .operands = "[REFERENCE] TEST",
        .summary = "measure or judge a picture",
        .description =
            "Prints how far two pictures are apart: FLIP, PSNR, the largest difference and the number of "
            "pixels that differ. They pass only if they are equal.\nWith `--scene`, TEST passes if a "
            "conforming GPU could have drawn it, and a failure names its cause. REFERENCE may then be left out.",
        .examples = CHOICES("compare before.png after.png -o heat.png", "compare gpu.png --scene scenes/room.json",
                            "compare depth.bin --scene scenes/room.json --pass depth --raw d32f,reversed"),
        OPTIONS(options), .takes = TAKES_SCENE_FLAGS | TAKES_PROFILE, .run = run);
