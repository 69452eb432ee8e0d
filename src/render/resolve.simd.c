// From a tile's samples to the pictures: the background, the mean over samples, and the finished colour.
#include "render/worker.h"
#include "shade/reflection.h"

static bool shows_environment(const Frame *frame)
{
    return frame->reflections.environment.filtered && frame->reflections.environment.is_background;
}

static vec4v background_at(const Worker *worker, int slot)
{
    const Frame *frame = worker->frame;
    vec4v color = splat_rgba(worker->clear_color);
    if (shows_environment(frame)) {
        Vec2 origin = origin_from_center(&worker->raster);
        vec2v at = slot_places(worker->strip.group, worker->strip.index, slot + lane_index()).in_tile;
        vec3v ray = ray_at(frame->rays.direction, at.x + origin.x, at.y + origin.y);
        color = with_w(environment_background(&frame->reflections, ray), splat(1));
        if (target_encodes(frame->pose))
            target_encode(&worker->finish, NULL, &color, 1);
    }
    if (frame->pose->gbuffer == GBUFFER_PACKED96 && !target_encodes(frame->pose))
        color = lighting_store_halves(color, frame->variation);
    return color;
}

void resolve_opaque(Worker *worker)
{
    Strip *strip = &worker->strip;
    const int32_t *visible = worker->raster.visible;
    bool varies = shows_environment(worker->frame), in_place = worker->opaque == strip->color;
    vec4v plain = background_at(worker, 0);
    for (int slot = 0, end = strip->rows * TILE_SIZE; slot < end; slot += LANES) {
        maskv empty = less(load_int(visible + slot), 0);
        if (in_place && !any(empty)) {
            store(strip->color + 3 * PLANE_STEP + slot, splat(1));
            continue;
        }
        vec4v light = with_w(xyz(load_planes(worker->opaque + slot, PLANE_STEP)), splat(1));
        store_planes(strip->color + slot, PLANE_STEP,
                     choose4(empty, varies && any(empty) ? background_at(worker, slot) : plain, light));
    }
}

// LANES of a strip's pixels, counted row by row from `first`. Those outside the picture repeat one inside.
typedef struct {
    intv slot;     // of each one's first sample
    intv in_image; // counted from the tile's corner
} StripPixels;

LANES_INLINE StripPixels strip_pixels(const Strip *strip, int first, int image_width)
{
    int shift = strip->group->shift;
    uintv slot = (uintv)(first + lane_index()) << shift;
    intv column = minv((intv)(slot % TILE_SIZE), strip->columns - (1 << shift));
    intv row = minv((intv)(slot / TILE_SIZE), strip->rows - 1);
    return (StripPixels){row * TILE_SIZE + column, row * image_width + ((column + strip->index * TILE_SIZE) >> shift)};
}

LANES_INLINE vec4v field_at(const Worker *worker, Pass pass, intv slot)
{
    if (pass == PASS_OVERDRAW)
        return with_w(grey(gather(worker->strip.overdraw, slot)), splat(1));
    unsigned traits = pass_info[pass].traits;
    vec4v nothing = with_w(grey(splat(traits & WHITE_IF_EMPTY ? 1 : 0)), splat(traits & DATA_IN_ALPHA ? 0 : 1));
    return choose4(less(gather_int(worker->raster.visible, slot), 0), nothing,
                   gather_quads(&worker->fields[pass]->r, slot));
}

static void resolve_field(const Worker *worker, Pass pass)
{
    const Strip *strip = &worker->strip;
    const SampleGroup *group = strip->group;
    int samples = PASS_BIT(pass) & AVERAGED_PASSES ? worker->frame->pose->image.samples : 1;
    int count = min_int(group_size(group), samples - group->first), width = worker->frame->view.width;
    Color *corner = worker->frame->targets.floats[pass].colors + (size_t)strip->y * width + strip->x;
    for (int first = 0; count > 0 && first << group->shift < strip->rows * TILE_SIZE; first += LANES) {
        if ((first << group->shift) % TILE_SIZE >= strip->columns)
            continue;
        StripPixels pixels = strip_pixels(strip, first, width);
        vec4v sum = field_at(worker, pass, pixels.slot);
        if (group->first > 0)
            sum = add4(gather_quads(&corner->r, pixels.in_image), sum);
        for (int i = 1; i < count; i++)
            sum = add4(sum, field_at(worker, pass, pixels.slot + i));
        if (samples > 1 && group->first + count == samples)
            sum = divide4(sum, splat((float)samples));
        STORE_QUADS(lane, &corner[pixels.in_image[lane]].r, sum);
    }
}

// Adds the samples of LANES pixels, one after another: another order would round differently.
LANES_INLINE floatv add_samples(floatv sum, const float *slots, int size)
{
    if (size == 1)
        return sum + load(slots);
    for (int i = 0; i < size; i += 4) {
        vec4v four = LOAD_QUADS(lane, slots + i + lane * size);
        sum = sum + four.x + four.y;
        if (size > 2)
            sum = sum + four.z + four.w;
    }
    return sum;
}

LANES_INLINE void add_light(const Worker *worker, int size)
{
    const Strip *strip = &worker->strip;
    const int pixels = TILE_SIZE / size;
    for (int plane = 0; plane < 4 * PLANE_STEP; plane += PLANE_STEP) {
        float *sums = worker->sum + plane + strip->index * pixels;
        for (int first = 0; first < strip->rows * pixels; first += LANES) {
            float *pieces[LANES / 4];
            QUAD_ROW(pieces, 0, lane, sums + (first + lane) / pixels * TILE_SIZE + (first + lane) % pixels)
            // Adding to -0 changes nothing, not even a zero's sign.
            floatv sum = strip->group->first ? load_pieces((const float *const *)pieces) : splat(-0.0f);
            store_pieces(pieces, add_samples(sum, strip->color + plane + first * size, size));
        }
    }
}

void resolve_strip(Worker *worker)
{
    const Frame *frame = worker->frame;
    FOR_EACH_BIT (pass, frame->surface_passes | (worker->strip.counts_overdraw ? PASS_BIT(PASS_OVERDRAW) : 0))
        resolve_field(worker, pass);
    if (!frame->has_light_target)
        return;
    float *color = worker->strip.color;
    for (int slot = 0;
         target_encodes(frame->pose) && frame->pose->image.samples > 1 && slot < worker->strip.rows * TILE_SIZE;
         slot += LANES)
        store_planes(color + slot, PLANE_STEP, target_read(frame->pose, load_planes(color + slot, PLANE_STEP)));
    if (!worker->sum)
        return;
    UNROLL
    for (int size = 1; size <= LANES; size *= 2)
        if (size == group_size(worker->strip.group))
            add_light(worker, size);
}

// Between the frames of a shutter, the sum stays in the `hdr` picture.
void resolve_tile(const Worker *worker)
{
    const Frame *frame = worker->frame;
    const RasterTile *tile = &worker->raster;
    const Targets *targets = &frame->targets;
    Color *hdr = targets->floats[PASS_HDR].colors, *floats = targets->floats[PASS_COLOR].colors;
    uint8_t *bytes = targets->color_bytes.bytes;
    const float *planes = worker->sum ? worker->sum : worker->strip.color;
    int samples = frame->pose->image.samples;
    bool is_last = frame->first_sample + frame->sample_count == samples;
    Finish finish = worker->finish;
    finish.straight = straight_alpha(frame->pose, frame->request, PASS_COLOR);
    finish.straight.background = worker->clear_color;
    finish.of_codes = target_encodes(frame->pose);
    for (int y = 0; y <= tile->inside.y1; y++)
        for (int x = 0; x <= tile->inside.x1; x += LANES) {
            int count = tile->inside.x1 + 1 - x;
            size_t place = (size_t)(tile->y + y) * frame->view.width + tile->x + x;
            vec4v light = load_planes(planes + y * TILE_SIZE + x, PLANE_STEP);
            if (frame->first_sample > 0)
                light = add4(load_quads(&hdr[place].r, count), light);
            if (is_last && samples > 1)
                light = divide4(light, splat((float)samples));
            if (hdr)
                store_quads(&hdr[place].r, count, light);
            if (is_last && (floats || bytes))
                finish_pixels(&finish, light, floats ? floats + place : NULL, bytes ? bytes + 4 * place : NULL, count);
        }
}
