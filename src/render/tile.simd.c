// The tile loop: every sample of one tile, from triangles to finished pixels, while it stays in the cache.
#include "render/worker.h"
#include "shade/visibility.h"

static bool is_msaa(const Frame *frame)
{
    return frame->pose->image.samples > 1 && frame->pose->image.shading != SHADING_SAMPLE;
}

// MSAA and `probe` follow a pixel from one sample to the next.
static int largest_group(const Frame *frame)
{
    return is_msaa(frame) || frame->record || frame->request->no_culling ? 1 : min_int(frame->sample_count, LANES);
}

// A group's triangles are filled one by one, and a lone sample's small ones side by side. So where triangles outnumber
// the samples, a group that fills few lanes is slower than its samples one at a time.
static bool is_too_crowded(const Frame *frame, int tile_index, const SampleGroup *group)
{
    const int *starts = frame->geometry.bins.starts + tile_index, size = group_size(group);
    return 4 * size <= LANES && starts[1] - starts[0] > size * size * TILE_AREA / (4 * CLUSTER_SIZE);
}

static LineShape line_shape(const Frame *frame)
{
    if (frame->variation->line_shape)
        return (LineShape)frame->variation->line_shape;
    return frame->pose->image.samples > 1 ? LINE_RECTANGLE : LINE_DIAMONDS;
}

static Worker *new_worker(const Frame *frame)
{
    Arena *arena = frame->arena;
    int slots = largest_group(frame) * TILE_AREA;
    Worker *worker = NEW(arena, Worker, 1);
    worker->frame = frame;
    worker->finish = finish_of(&frame->pose->post);
    worker->finish.own = frame->tonemap;
    worker->strip.finish = &worker->finish;
    worker->clear_color = target_clear_color(frame->pose, &worker->finish);
    worker->raster = (RasterTile){.depth_slack = frame->variation->depth_slack,
                                  .dropped_bits = frame->variation->dropped_bits,
                                  .lines = line_shape(frame),
                                  .nearness = NEW_UNSET(arena, float, slots),
                                  .visible = NEW_UNSET(arena, int32_t, slots),
                                  .arena = arena};
    worker->context = (TileContext){&frame->draws, &worker->raster, frame->variation, &frame->rays};
    worker->context.opaque_only = frame->opaque_only;
    worker->strip.counts_overdraw = frame->targets.floats[PASS_OVERDRAW].colors;
    worker->strip.variation = &frame->particle_variation;
    worker->strip.lighting = &worker->lighting;
    worker->strip.maps = frame->particles ? particles_room(arena) : NULL;
    worker->opaque = worker->strip.color;
    FOR_EACH_BIT (pass, frame->surface_passes)
        worker->fields[pass] = NEW(arena, Color, SPARE_SLOT + 1);
    if (frame->sample_count > 1)
        worker->sum = NEW(arena, float, 4 * PLANE_STEP);
    if (is_msaa(frame)) {
        worker->context.points = frame->points;
        worker->opaque = NEW(arena, float, 4 * PLANE_STEP);
        worker->shaded_triangle = NEW_UNSET(arena, int32_t, TILE_AREA);
    }
    return worker;
}

// Its place in the tile, or -1.
static int probed_pixel(const Worker *worker)
{
    int x = worker->frame->record->x - worker->raster.x, y = worker->frame->record->y - worker->raster.y;
    return x >= 0 && x < TILE_SIZE && y >= 0 && y < TILE_SIZE ? y * TILE_SIZE + x : -1;
}

static void record_opaque(Worker *worker, int pixel)
{
    PixelRecord *record = worker->frame->record;
    const float *red = worker->strip.color + pixel;
    Color color = {red[0], red[PLANE_STEP], red[2 * PLANE_STEP], red[3 * PLANE_STEP]};
    ARRAY_PUSH(record->arena, &record->grounds, color);
    if (worker->raster.visible[pixel] >= 0)
        record_shading(worker, pixel, worker->raster.visible[pixel], true)->after = color;
}

static void draw_strip(Worker *worker, bool any_blended)
{
    const Frame *frame = worker->frame;
    Strip *strip = &worker->strip;
    if (frame->lit || frame->surface_passes)
        opaque_shade(worker);
    if (frame->blends) {
        if (strip->counts_overdraw)
            memset(strip->overdraw, 0, sizeof strip->overdraw);
        resolve_opaque(worker);
        int probed = frame->record ? probed_pixel(worker) : -1;
        if (probed >= 0)
            record_opaque(worker, probed);
        if (any_blended)
            blended_draw(worker, probed);
        strip->record = probed >= 0 ? frame->record : NULL;
        if (frame->particles && particles_touch(frame->particles, strip->tile))
            particles_blend(frame->particles, strip);
    }
    resolve_strip(worker);
}

static void draw_group(Worker *worker, const SampleGroup *group)
{
    const Frame *frame = worker->frame;
    Strip *strip = &worker->strip;
    RasterTile *raster = &worker->raster;
    raster_begin(raster, &frame->view, frame->geometry.grid, strip->tile, group);
    bool any_blended = visibility_resolve(&worker->context, &frame->geometry, strip->tile);

    strip->group = group;
    strip->x = raster->x;
    strip->y = raster->y;
    strip->rows = raster->inside.y1 + 1;
    int columns = (raster->inside.x1 + 1) << group->shift;
    for (strip->index = 0; strip->index * TILE_SIZE < columns; strip->index++) {
        raster_focus(raster, strip->index, 1);
        strip->nearness = raster->nearness;
        strip->columns = min_int(columns - strip->index * TILE_SIZE, TILE_SIZE);
        draw_strip(worker, any_blended);
    }
}

void ISA_NAME(draw_tile)(const Frame *frame, int tile_index, void **scratch)
{
    Worker *worker = *scratch ? *scratch : (*scratch = new_worker(frame));
    worker->strip.tile = tile_index;
    lighting_begin_tile(&worker->lighting, &frame->lights, tile_index);
    if (worker->shaded_triangle)
        memset(worker->shaded_triangle, -1, sizeof(int32_t[TILE_AREA]));
    SamplePoint moved = {frame->variation->sample_x, frame->variation->sample_y};
    SampleGroup group;
    int most = largest_group(frame);
    for (int first = frame->first_sample, end = first + frame->sample_count; first < end; first += group_size(&group)) {
        group = sample_group(first, min_int(end - first, most), &frame->pose->image, moved);
        if (is_too_crowded(frame, tile_index, &group))
            group = sample_group(first, 1, &frame->pose->image, moved);
        draw_group(worker, &group);
    }
    if (frame->has_light_target)
        resolve_tile(worker);
}
