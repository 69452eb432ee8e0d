#include "render/render.h"

#include "post/post.h"
#include "render/display.h"
#include "render/effects.h"
#include "render/frame.h"
#include "render/work.h"
#include "scene/extent.h"
#include "scene/scene.h"
#include "shade/user/displace.h"

const char *const stage_names[STAGE_COUNT] = {"pose", "bin", "probes", "tiles", "post"};

typedef struct {
    double *stage_ms, last;
} Stopwatch;

static void lap(Stopwatch *watch, Stage stage)
{
    double now = os_clock_ms();
    watch->stage_ms[stage] += now - watch->last;
    watch->last = now;
}

static bool has_shutter(const Pose *pose)
{
    return work_instants(pose) > 1;
}

static Image new_target(const Pose *pose, Pass pass, PixelFormat format, Arena *arena)
{
    Image image = effect_source_new(pose->image.width, pose->image.height, format, arena);
    bool is_light = pass == PASS_COLOR || pass == PASS_HDR;
    image.has_alpha = is_light ? pose->background.a < 1 : pass_info[pass].traits & DATA_IN_ALPHA;
    return image;
}

// Only what was asked for, and what that is made from, reaches memory.
static Targets new_targets(const Pose *pose, const RenderRequest *request, Arena *arena)
{
    const Passes color = PASS_BIT(PASS_COLOR);
    Passes wanted = request->as_floats | request->as_bytes, floats = wanted & ~color & ~PASS_BIT(PASS_TOLERANCE);
    Targets targets = {0};
    if (wanted & color) {
        floats |= post_needs_whole_picture(&pose->post) || has_shutter(pose) ? PASS_BIT(PASS_HDR) : 0;
        floats |= pose->post.motion_blur.enabled ? PASS_BIT(PASS_VELOCITY) : 0;
        floats |= effects_read(&pose->post);
    }
    if (!post_needs_whole_picture(&pose->post)) {
        floats |= request->as_floats & color;
        if (request->as_bytes & color)
            targets.color_bytes = new_target(pose, PASS_COLOR, PIXEL_BYTE, arena);
    }
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (floats & PASS_BIT(pass))
            targets.floats[pass] = new_target(pose, pass, PIXEL_FLOAT, arena);
    return targets;
}

static void draw_samples(Frame frame, Stopwatch *watch, Arena *arena)
{
    int recorded = frame.record ? frame.record->fragments.count : 0;
    frame.work = work_budget(frame.pose, false, arena);
    frame.pose = pose_near_origin(pose_displace(frame.pose, frame.request->variation, frame.work, arena), arena);
    lap(watch, STAGE_POSE);
    Passes wanted = frame.request->as_floats | frame.request->as_bytes;
    if (wanted & LIT_PASSES)
        frame.probes = render_probes(frame.pose, frame.request, arena);
    lap(watch, STAGE_PROBES);
    frame_prepare(&frame, arena);
    lap(watch, STAGE_BIN);
    frame_draw(&frame);
    for (int i = recorded; frame.record && i < frame.record->fragments.count; i++) {
        Vec3 *position = &frame.record->fragments.items[i].position;
        *position = vec3_add(*position, frame.pose->origin);
    }
    lap(watch, STAGE_TILES);
}

static int greatest_common_divisor(int a, int b)
{
    return b ? greatest_common_divisor(b, a % b) : a;
}

// Sample 0 is at the frame's own time, and the others at even steps before it. They are dealt out by the golden
// ratio, so that a sample's time has nothing to do with its place in the pixel.
static double sample_time(const Pose *pose, int sample)
{
    int count = pose->image.samples, stride = (int)(0.618 * count + 0.5);
    while (greatest_common_divisor(stride, count) != 1)
        stride++;
    return pose->time - (double)pose->shutter * (sample * stride % count) / count;
}

static void draw_through_shutter(Frame frame, Stopwatch *watch, Arena *arena)
{
    const Pose *pose = frame.pose;
    const RenderRequest *request = frame.request;
    Arena *scratch = arena_children(arena, 1);
    frame.sample_count = 1;
    for (; frame.first_sample < pose->image.samples && !(request->cancel && *request->cancel); frame.first_sample++) {
        arena_reset(scratch);
        if (frame.first_sample > 0) {
            Pose *earlier = arena_copy(scratch, scene_pose(pose->scene, sample_time(pose, frame.first_sample), scratch),
                                       1, sizeof *pose);
            earlier->image = pose->image;
            earlier->faults = pose->faults;
            earlier->shutter = pose->shutter;
            earlier->post = pose->post; // the last sample finishes the picture
            frame.pose = earlier;
        }
        lap(watch, STAGE_POSE);
        draw_samples(frame, watch, scratch);
        if (request->report->status != STATUS_OK)
            break;
    }
}

static void finish_pictures(Rendering *rendering, const Frame *frame, Arena *arena)
{
    const Targets *targets = &frame->targets;
    const RenderRequest *request = frame->request;
    const Post *post = &rendering->pose->post;
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        rendering->floats[pass] = targets->floats[pass];
        if (pass != PASS_COLOR && targets->floats[pass].colors && request->as_bytes & PASS_BIT(pass))
            rendering->bytes[pass] = display_pass(pass, &targets->floats[pass], arena);
    }
    StraightAlpha straight = straight_alpha(rendering->pose, request, PASS_HDR);
    Image *hdr_bytes = request->as_bytes & PASS_BIT(PASS_HDR) ? &rendering->bytes[PASS_HDR] : NULL;
    if (targets->floats[PASS_HDR].colors && (straight.in_floats || (straight.in_bytes && hdr_bytes)))
        post_finish(&targets->floats[PASS_HDR], NULL, &(Post){0}, (OwnTonemap){0}, straight,
                    straight.in_floats ? &rendering->floats[PASS_HDR] : NULL, hdr_bytes, arena);
    rendering->bytes[PASS_COLOR] = targets->color_bytes;
    Image *floats = request->as_floats & PASS_BIT(PASS_COLOR) ? &rendering->floats[PASS_COLOR] : NULL;
    Image *bytes = request->as_bytes & PASS_BIT(PASS_COLOR) ? &rendering->bytes[PASS_COLOR] : NULL;
    if (!post_needs_whole_picture(post) || !(floats || bytes))
        return;
    bool drawn = request->report->status == STATUS_OK;
    Image light = drawn ? effects_apply(rendering->pose, targets->floats, request, arena) : targets->floats[PASS_HDR];
    post_finish(&light, post->motion_blur.enabled ? &targets->floats[PASS_VELOCITY] : NULL, post, frame->tonemap,
                straight_alpha(rendering->pose, request, PASS_COLOR), floats, bytes, arena);
}

typedef struct {
    const Frame *frame;
    Stopwatch *watch;
    Arena *arena;
} Drawing;

static void draw_frame(void *context)
{
    const Drawing *job = context;
    (has_shutter(job->frame->pose) ? draw_through_shutter : draw_samples)(*job->frame, job->watch, job->arena);
}

static Rendering render_to_target(const Pose *pose, const RenderRequest *request, Arena *arena)
{
    Rendering rendering = {pose};
    Stopwatch watch = {rendering.stage_ms, os_clock_ms()};
    RenderRequest own = *request;
    own.report = NEW(arena, Report, 1);
    Frame frame = {.pose = pose,
                   .request = &own,
                   .targets = new_targets(pose, request, arena),
                   .sample_count = pose->image.samples,
                   .left_out = -1,
                   .record = request->record,
                   .tonemap = own_tonemap_of(pose, request->variation, arena)};
    guard_for_file(pose->scene->path, draw_frame, &(Drawing){&frame, &watch, arena});
    finish_pictures(&rendering, &frame, arena);
    if (pose->faults && own.report->status == STATUS_OK) // those that came after the tiles
        report_merge(own.report, &pose->faults->report);
    if (request->report)
        report_merge(request->report, own.report);
    lap(&watch, STAGE_POST);
    return rendering;
}

// Only `color` comes from an encoded target. `hdr` is light whatever the target, so it takes a drawing of its own.
Rendering render_passes(const Pose *pose, const RenderRequest *request, Arena *arena)
{
    const Passes color = PASS_BIT(PASS_COLOR), wanted = request->as_floats | request->as_bytes;
    bool encodes = pose->image.target == TARGET_ENCODED && wanted & color;
    if (pose->image.target == TARGET_FLOAT || (encodes && !(wanted & PASS_BIT(PASS_HDR))))
        return render_to_target(pose, request, arena);
    Pose *linear = arena_copy(arena, pose, 1, sizeof *pose);
    linear->image.target = TARGET_FLOAT;
    RenderRequest part = *request;
    part.as_floats &= ~color, part.as_bytes &= ~color;
    Rendering rendering = render_to_target(linear, &part, arena);
    rendering.pose = pose;
    if (!encodes)
        return rendering;
    part.as_floats = request->as_floats & color, part.as_bytes = request->as_bytes & color, part.record = NULL;
    part.report = request->report && request->report->status == STATUS_OK ? request->report : NULL;
    Rendering encoded = render_to_target(pose, &part, arena);
    rendering.floats[PASS_COLOR] = encoded.floats[PASS_COLOR];
    rendering.bytes[PASS_COLOR] = encoded.bytes[PASS_COLOR];
    return rendering;
}
