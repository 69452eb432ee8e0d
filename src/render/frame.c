#include "render/frame.h"

#include "base/parallel.h"
#include "program/program.h"
#include "render/work.h"
#include "shade/user/displace.h"

static Passes passes_of(const Targets *targets)
{
    Passes passes = targets->color_bytes.bytes ? PASS_BIT(PASS_COLOR) : 0;
    for (Pass pass = 0; pass < PASS_COUNT; pass++)
        passes |= targets->floats[pass].colors ? PASS_BIT(pass) : 0;
    return passes;
}

static const SamplePoint *sample_points(const ImageSettings *image, const Variation *variation, Arena *arena)
{
    SamplePoint *points = NEW_UNSET(arena, SamplePoint, image->samples);
    for (int i = 0; i < image->samples; i++) {
        SamplePoint point = image_sample(image, i);
        points[i] = (SamplePoint){point.x + variation->sample_x, point.y + variation->sample_y};
    }
    return points;
}

static int first_sorted_triangle(const Pose *pose)
{
    int first = 0;
    for (int i = pose->draw_count - 1; i >= 0; i--)
        if (pose->materials[pose->draws[i].material].alpha_mode == ALPHA_SORTED)
            first = pose->draws[i].first_triangle;
    return first;
}

static void bin_view(Frame *frame)
{
    frame->geometry = clusters_bin(&frame->view, tile_grid(frame->view.width, frame->view.height, 0), frame->draws.seen,
                                   frame->pose->draw_count, frame->request->no_culling, frame->arena, frame->arena);
}

static void bin_cascade_or_view(void *context, int index, int worker)
{
    (void)worker;
    Frame *frame = context;
    const LightShadow *shadow = frame->lights.first_shadowed->shadow;
    if (index < shadow->map_count)
        shadow_contents(&frame->lights.casters, &shadow->maps[index], frame->arena);
    else
        bin_view(frame);
}

// Most tiles will read the sun's cascades. Binning them side by side now saves threads from waiting for one another.
// If there is a thread to spare, the view is binned meanwhile.
static void bin_geometry(Frame *frame)
{
    const ReadyLight *sun = frame->lights.first_shadowed;
    int cascades = frame->lit && sun && sun->light.type == LIGHT_DIRECTIONAL ? sun->shadow->map_count : 0;
    bool meanwhile = cascades > 1 && parallel_workers() > cascades && !frame->pose->crowd;
    if (!meanwhile)
        bin_view(frame);
    // Skinning those of a crowd that a cascade sees is work for all the threads.
    for (int i = 0; frame->pose->crowd && i < cascades; i++)
        bin_cascade_or_view(frame, i, 0);
    parallel_for(cascades + meanwhile, bin_cascade_or_view, frame);
}

static bool sees_glass(const Frame *frame)
{
    bool any = false;
    for (int i = 0; i < frame->pose->material_count; i++)
        any |= frame->draws.traits[i].transmits;
    for (int i = 0; any && i < frame->geometry.cluster_count; i++)
        if (frame->draws.traits[material_of_batch(frame->geometry.clusters[i].projected->tag)].transmits)
            return true;
    return false;
}

static const Pose *pose_before(const Frame *frame)
{
    const Pose *now = frame->pose;
    const Pose *posed = scene_pose(now->scene, now->time - now->post.motion_blur.frame_time, frame->arena);
    Pose *before = arena_copy(frame->arena, posed, 1, sizeof *before);
    before->image = now->image;
    before->faults = now->faults;
    return pose_displace(before, frame->variation, frame->work, frame->arena);
}

void frame_prepare(Frame *frame, Arena *arena)
{
    static const Variation exact;
    const Pose *pose = frame->pose;
    const RenderRequest *request = frame->request;
    const Passes light = PASS_BIT(PASS_COLOR) | PASS_BIT(PASS_HDR);
    Passes passes = passes_of(&frame->targets) & (frame->first_sample == 0 ? ~0u : AVERAGED_PASSES);
    frame->arena = arena;
    frame->variation = request->variation ? request->variation : &exact;
    frame->particle_variation = *frame->variation;
    frame->particle_variation.lod_bias += frame->variation->particle_lod_bias;
    frame->surface_passes = passes & ~BLENDED_PASSES;
    frame->lit = passes & LIT_PASSES;
    frame->blends = passes & BLENDED_PASSES;
    frame->has_light_target = passes & light;
    frame->view = view_of_eye(&pose->eye, pose->image.width, pose->image.height);
    frame->rays = view_rays(&frame->view);
    frame->points = sample_points(&pose->image, frame->variation, arena);

    work_of_preparing(frame);
    frame->draws = draws_prepare(pose, frame->left_out, arena);
    frame->first_sorted_triangle = first_sorted_triangle(pose);

    TileGrid grid = tile_grid(pose->image.width, pose->image.height, 0);
    Casters casters =
        casters_of(&frame->draws, frame->variation, request->no_culling, request->shadows, frame->work, arena);
    frame->lights = lights_prepare(&casters, &pose->eye, &frame->view, grid);
    bin_geometry(frame);
    frame->shows_glass = frame->lit && sees_glass(frame);
    if (passes & MOVING_PASSES)
        draws_add_motion(&frame->draws, &frame->view, pose_before(frame), arena);
    frame->reflections = reflections_of(pose, frame->probes, arena);
    frame->reflections.roughness_shift = frame->variation->roughness_shift;
    frame->reflections.backdrop_shift = frame->variation->backdrop_shift;
    if (frame->blends)
        frame->particles = particles_bin(pose, &frame->view, request->no_culling, frame->work, arena, request->report);
    work_of_tiles(frame);
}

typedef struct {
    const Frame *frame;
    int side, columns; // a job is a square of tiles; this many make a row
    int whole;         // after so many squares a job is one tile, so that the threads finish together
    void *scratch[MAX_THREADS];
} TileLoop;

static void draw_square(void *context, int job, int worker)
{
    TileLoop *loop = context;
    const RenderRequest *request = loop->frame->request;
    TileGrid grid = loop->frame->geometry.grid;
    int side = loop->side, past = max_int(job - loop->whole, 0), square = job - past + past / (side * side);
    int left = square % loop->columns * side + past % side, top = square / loop->columns * side + past / side % side;
    side = job < loop->whole ? side : 1;
    for (int y = top; y < min_int(top + side, grid.rows); y++)
        for (int x = left; x < min_int(left + side, grid.columns); x++) {
            int index = y * grid.columns + x;
            if ((!request->tiles || request->tiles[index]) && !(request->cancel && *request->cancel))
                ISA_PICK(draw_tile)(loop->frame, index, &loop->scratch[worker]);
        }
}

// Neighbouring tiles share texels and shadow tiles, so one thread takes several if enough jobs are left to share out.
static void draw_tiles(const Frame *frame)
{
    enum { JOBS_PER_WORKER = 24 };
    TileGrid grid = frame->geometry.grid;
    int side = 3;
    while (side > 1 &&
           (frame->request->tiles || grid.columns * grid.rows < side * side * JOBS_PER_WORKER * parallel_workers()))
        side--;
    int columns = divide_up(grid.columns, side), squares = columns * divide_up(grid.rows, side),
        split = min_int(2 * parallel_workers(), squares);
    TileLoop loop = {frame, side, columns, squares - split};
    parallel_for(loop.whole + split * side * side, draw_square, &loop);
}

// The bins, lights and shadow maps are the frame's own. Glass may show any pixel, so every tile is drawn.
static void draw_opaque_picture(const Frame *frame)
{
    Pose pose = *frame->pose;
    if (frame->sample_count < pose.image.samples) // one instant of a shutter
        pose.image = (ImageSettings){.width = pose.image.width, .height = pose.image.height, .samples = 1};
    pose.image.target = TARGET_FLOAT;
    RenderRequest request = *frame->request;
    request.tiles = NULL;
    Image light = image_new(pose.image.width, pose.image.height, PIXEL_FLOAT, frame->arena);
    Frame behind = *frame;
    behind.pose = &pose;
    behind.request = &request;
    behind.targets = (Targets){.floats[PASS_HDR] = light};
    behind.first_sample = 0;
    behind.record = NULL;
    behind.opaque_only = behind.blends = behind.has_light_target = true;
    behind.surface_passes = 0;
    behind.particles = NULL;
    draw_tiles(&behind);
    if (!(request.cancel && *request.cancel))
        opaque_picture_fill(frame->draws.opaque, &light, &frame->view, frame->variation, frame->arena);
}

void frame_draw(const Frame *frame)
{
    if (frame->shows_glass)
        draw_opaque_picture(frame);
    draw_tiles(frame);
    if (frame->pose->faults)
        report_merge(frame->request->report, &frame->pose->faults->report);
}
