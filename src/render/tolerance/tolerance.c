#include "render/tolerance/tolerance.h"

#include "post/post.h"
#include "program/program.h"
#include "render/tolerance/kernels.h"

bool tolerance_draws_tiles_alone(const Tolerance *tolerance)
{
    return !post_needs_whole_picture(&tolerance->pose->post) || tolerance->canvas.light.colors;
}

Rendering tolerance_render(const Tolerance *tolerance, const Pose *pose, const Variation *variation, Passes passes,
                           const bool *tiles)
{
    arena_reset(tolerance->scratch);
    RenderRequest request = {.as_floats = passes,
                             .variation = variation,
                             .tiles = tiles,
                             .probes = pose == tolerance->pose || tolerance->lends_probes ? tolerance->probes : NULL,
                             .straight_floats = tolerance->straight};
    if (passes & PASS_BIT(PASS_COLOR) && post_needs_whole_picture(&pose->post)) {
        if (tiles && tolerance->canvas.light.colors)
            return canvas_render(&tolerance->canvas, pose, request, tolerance->scratch);
        request.tiles = NULL;
    }
    return render_passes(pose, &request, tolerance->scratch);
}

void tolerance_draw(const Tolerance *tolerance, const Pose *pose, const Variation *variation, Passes passes,
                    const bool *tiles, Image codes[PASS_COUNT])
{
    Rendering rendering = tolerance_render(tolerance, pose, variation, passes, tiles);
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (passes & PASS_BIT(pass)) {
            codes[pass] = rendering.floats[pass];
            ISA_PICK(convert_to_codes)(&codes[pass], tolerance->intervals[pass].scale, tiles, &codes[pass]);
        }
}

Tolerance tolerance_begin(const Pose *pose, ToleranceRequest asked, Arena *arena, Report *report)
{
    Passes passes = asked.passes, as_bytes = asked.as_bytes, straight = asked.straight;
    Tolerance tolerance = {.pose = pose, .straight = straight, .passes = passes, .scratch = arena_children(arena, 1)};
    tolerance.bends = bends_of(pose, passes, arena);
    tolerance.probes = arena_copy(arena, &(KeptProbes){arena}, 1, sizeof(KeptProbes));
    RenderRequest request = {.as_floats = passes,
                             .as_bytes = as_bytes,
                             .probes = tolerance.probes,
                             .straight_floats = straight,
                             .stored_bytes = !straight,
                             .report = report};
    Rendering rendering = render_passes(pose, &request, tolerance.scratch);
    if (asked.wants_canvas && passes & PASS_BIT(PASS_COLOR) && !(straight & PASS_BIT(PASS_HDR)))
        tolerance.canvas = canvas_of(&rendering, arena);
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (passes & PASS_BIT(pass)) {
            const Image *values = &rendering.floats[pass];
            tolerance.pictures[pass] = image_copy(as_bytes & PASS_BIT(pass) ? rendering.bytes[pass] : *values, arena);
            Interval *interval = &tolerance.intervals[pass];
            interval->exact = interval->below = interval->above = interval->slack =
                image_like(values, PIXEL_FLOAT, arena);
            interval->below.colors = NEW(arena, Color, image_pixel_count(values));
            interval->above.colors = NEW(arena, Color, image_pixel_count(values));
            interval->slack.colors = NEW(arena, Color, image_pixel_count(values));
            interval->scale =
                as_bytes & PASS_BIT(pass) ? code_scale(pass) : code_scale_of_floats(pass, pose->post.exposure);
            codes_of_image(values, interval->scale, &interval->exact);
        }
    if (tolerance.canvas.light.colors) // drawings on it need fewer pages
        arena_free(tolerance.scratch);
    return tolerance;
}

static void widen_by(Tolerance *tolerance, const Pose *pose, Variation variation, Spread spread, const bool *tiles)
{
    Rendering varied = tolerance_render(tolerance, pose, &variation, tolerance->passes, tiles);
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        if (tolerance->passes & PASS_BIT(pass))
            ISA_PICK(widen_interval)
    (&tolerance->intervals[pass], &varied.floats[pass], tolerance->intervals[pass].scale, spread, tiles);
}

bool tolerance_widen(Tolerance *tolerance, const bool *tiles, bool further)
{
    const Bends *bends = &tolerance->bends;
    if (tolerance->next_bend >= (further ? bends->all.count : bends->own_count))
        return false;
    const Bend *bend = &bends->all.items[tolerance->next_bend++];
    widen_by(tolerance, tolerance->pose, bend->variation, bend->spread, tiles);
    return true;
}

void tolerance_allow(Tolerance *tolerance, const Pose *pose)
{
    widen_by(tolerance, pose, (Variation){0}, SPREAD_ADD, NULL);
}
