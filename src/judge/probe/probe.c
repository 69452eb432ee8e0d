#include "judge/probe/probe.h"

#include "json/number.h"
#include "math/portable.h"
#include "post/post.h"
#include "render/effects.h"
#include "render/tolerance/tolerance.h"
#include "scene/particles/system.h"
#include "scene/scene.h"
#include <string.h>

const Material *material_of_fragment(const Pose *pose, const FragmentRecord *fragment)
{
    return &pose->materials[fragment->triangle_id ? fragment->material
                                                  : pose->scene->particles[fragment->system].material];
}

static const bool *only_tile_of(const Pose *pose, int x, int y, Arena *arena)
{
    bool *tiles = NEW(arena, bool, tile_count_of(pose->image.width, pose->image.height));
    tiles[tile_of_pixel(x, y, pose->image.width)] = true;
    return tiles;
}

// With those that only unused variables read.
static Passes effects_read_with_notes(Post post, ShaderTrace *trace)
{
    post.effects = arena_copy(trace->arena, post.effects, (size_t)post.effect_count, sizeof *post.effects);
    for (Effect *effect = post.effects; effect < post.effects + post.effect_count; effect++)
        effect->shader.program = trace_twin_program(trace, effect->shader.program);
    return effects_read(&post);
}

PixelRecord probe_record(const Pose *pose, int x, int y, Arena *arena)
{
    PixelRecord record = {x, y, arena, .trace = {arena}};
    RenderRequest request = {
        .as_floats = PASS_BIT(PASS_HDR), .tiles = only_tile_of(pose, x, y, arena), .record = &record};
    render_pose(pose, &request, arena);
    return record;
}

static void add_step(PixelProbe *probe, const char *name, Color after)
{
    probe->steps[probe->step_count].name = name;
    probe->steps[probe->step_count++].after = after;
}

bool probe_pixel(const Pose *pose, int x, int y, Arena *arena, PixelProbe *out, Report *report)
{
    const Post *post = &pose->post;
    *out = (PixelProbe){pose, {x, y, arena, .trace = {arena, x, y, pose->image.width, pose->image.height}}};
    RenderRequest request = {.as_floats = PASS_BIT(PASS_HDR) | effects_read_with_notes(*post, &out->record.trace) |
                                          (post->motion_blur.enabled ? PASS_BIT(PASS_VELOCITY) : 0),
                             .tiles = post_needs_whole_picture(post) ? NULL : only_tile_of(pose, x, y, arena),
                             .record = &out->record,
                             .report = report};
    int errors = report->error_count;
    Rendering rendering = render_pose(pose, &request, arena);
    if (report->error_count > errors)
        return false;

    size_t at = (size_t)y * pose->image.width + x;
    Image picture = rendering.floats[PASS_HDR], bytes;
    trace_begin(&out->record.trace, pose->faults, 0, &out->hooks);
    add_step(out, "hdr", picture.colors[at]);
    if (post->effect_count) {
        picture = effects_apply(pose, rendering.floats, &request, arena);
        add_step(out, "effects", picture.colors[at]);
    }
    if (post->motion_blur.enabled) {
        picture = post_motion_blur(&picture, &rendering.floats[PASS_VELOCITY], &post->motion_blur, arena);
        add_step(out, "motion_blur", picture.colors[at]);
    }
    if (post->bloom.enabled) {
        picture = post_bloom(&picture, &post->bloom, arena);
        add_step(out, "bloom", picture.colors[at]);
    }
    Color light = picture.colors[at];
    float gain = (float)portable_pow(2, post->exposure);
    add_step(out, "exposure", (Color){gain * light.r, gain * light.g, gain * light.b, light.a});
    post_finish(&(Image){1, 1, PIXEL_FLOAT, true, .colors = &light}, NULL,
                &(Post){post->exposure, post->tonemap, .gamma = post->gamma, .lut = post->lut},
                own_tonemap_of(pose, NULL, arena), straight_alpha(pose, &request, PASS_COLOR), &picture, &bytes, arena);
    trace_end(pose->faults);
    add_step(out, "tonemap", picture.colors[0]);
    memcpy(out->bytes, bytes.bytes, sizeof out->bytes);
    if (pose->image.target == TARGET_ENCODED) {
        const Passes color = PASS_BIT(PASS_COLOR);
        Rendering encoded =
            render_pose(pose, &(RenderRequest){.as_floats = color, .as_bytes = color, .tiles = request.tiles}, arena);
        add_step(out, "encoded_target", encoded.floats[PASS_COLOR].colors[at]);
        memcpy(out->bytes, encoded.bytes[PASS_COLOR].bytes + 4 * at, sizeof out->bytes);
    }
    if (pose->faults)
        report_merge(report, &pose->faults->report);
    return report->error_count == errors;
}

const char *probe_command(const ProbeTarget *target, int x, int y, Arena *arena)
{
    Text command = {.arena = arena};
    text_add(&command, "touchstone probe ");
    text_add_shell_word(&command, target->scene);
    text_printf(&command, " %d %d", x, y);
    if (target->time != 0)
        text_printf(&command, " --time %s", json_number_text(target->time).text);
    for (int i = 0; i < target->overrides.count; i++) {
        text_add(&command, " --set ");
        text_add_shell_word(&command, target->overrides.items[i]);
    }
    return text_string(&command);
}
