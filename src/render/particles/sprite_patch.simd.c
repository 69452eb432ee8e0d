// Coverage of sprites, by the rules for triangles. Corners are whole numbers of sub-pixels, so doubles hold every
// product exactly until a corner is 30,000 pixels away.
#include "render/particles/sprite_patch.h"

#include "lanes/wide.h"
#include "raster/slots.h"

// In sub-pixels of the picture.
typedef struct {
    float low, high;
} Extent;

LANES_INLINE Extent extent_of(const float corner[4])
{
    return (Extent){min_float(min_float(corner[0], corner[1]), min_float(corner[2], corner[3])),
                    max_float(max_float(corner[0], corner[1]), max_float(corner[2], corner[3]))};
}

// The first of a tile's pixels whose sample is not before `at`, held in 0..TILE_SIZE.
static int pixel_from(float at, int first_sample)
{
    return (int)clamp_double((at - 1.0 - first_sample) / SUBPIXELS + 1, 0, TILE_SIZE);
}

// low ≤ p < high: the top-left rule for a rectangle.
LANES_INLINE maskv within(Extent extent, intv at)
{
    return greater_equal(to_float(at), extent.low) & less(to_float(at), extent.high);
}

// The samples of the strip's columns from `first` on, in its first row, in sub-pixels of the picture.
LANES_INLINE intv samples_across(const Strip *strip, int first)
{
    const SampleGroup *group = strip->group;
    return (strip->x + pixels_of_columns(group, strip->index, first + lane_index())) * SUBPIXELS + group->origin.x +
           load_int(group->x);
}

LANES_INLINE intv samples_down(const Strip *strip)
{
    return strip->y * SUBPIXELS + strip->group->origin.y + load_int(strip->group->y);
}

static uint64_t columns_before(int end)
{
    return (((uint64_t)1 << (end & 63)) - 1) | -(uint64_t)(end >> 6);
}

// Fills the box's rows. Only its border can hold samples that lie outside the extents.
LANES_INLINE void cover_extents(Patch *patch, const Strip *strip, Extent x, Extent y)
{
    PixelRect box = patch->box;
    uint64_t row = columns_before(box.x1 + 1) & ~columns_before(box.x0), inside = 0;
    for (int column = box.x0 & -LANES; strip->group->shift && column <= box.x1; column += LANES)
        inside |= (uint64_t)mask_bits(within(x, samples_across(strip, column))) << column;
    for (int i = box.y0; i <= box.y1; i++)
        patch->rows[i] = strip->group->shift ? row & inside : row;
    if (!strip->group->shift)
        return;
    const uint64_t every_vector = UINT64_MAX / ((1u << LANES) - 1);
    patch->rows[box.y0] &= every_vector * mask_bits(within(y, samples_down(strip) + box.y0 * SUBPIXELS));
    patch->rows[box.y1] &= every_vector * mask_bits(within(y, samples_down(strip) + box.y1 * SUBPIXELS));
}

// For some columns, the rows that are inside so far.
typedef struct {
    intv first, last;
} Rows;

// Keeps those inside the edge from corner `a` to the next. (x, y) are the samples of the first row.
LANES_INLINE void cut_by_edge(const Sprite *s, int a, widev x, widev y, Rows *rows)
{
    double dx = (double)s->x[(a + 1) % 4] - s->x[a], dy = (double)s->y[(a + 1) % 4] - s->y[a];
    bool top_or_left = dy < 0 || (dy == 0 && dx >= 0);
    // Row j is inside while edge + SUBPIXELS·dx·j > 0. The half keeps that off zero by far more than the rounding
    // below.
    widev edge = wide_plane(top_or_left ? 0.5 : -0.5, -dy, wide_line(-s->x[a], 1, x), dx, wide_line(-s->y[a], 1, y));
    if (dx == 0) {
        rows->last = choose(greater(wide_to_float(edge), 0), rows->last, -1);
        return;
    }
    widev crossing = wide_line(-0.5, -1 / (SUBPIXELS * dx), edge); // less a half, so that rounding takes its floor
    floatv roughly = wide_to_float(crossing);
    intv before = choose(less(absv(roughly), 2 * TILE_SIZE), wide_bits(crossing, 0),
                         choose(less(roughly, 0), splat_int(-1), TILE_SIZE));
    if (dx > 0)
        rows->first = maxv(rows->first, before + 1);
    else
        rows->last = minv(rows->last, before);
}

static void cut_by_edges(Patch *patch, const Strip *strip)
{
    PixelRect box = patch->box;
    widev y = to_wide(samples_down(strip));
    for (int column = box.x0 & -LANES; column <= box.x1; column += LANES) {
        widev x = to_wide(samples_across(strip, column));
        Rows rows = {splat_int(0), splat_int(TILE_SIZE)};
        UNROLL
        for (int corner = 0; corner < 4; corner++)
            cut_by_edge(patch->sprite, corner, x, y, &rows);
        for (int i = box.y0; i <= box.y1; i++)
            patch->rows[i] &= ~((uint64_t)mask_bits(less(i, rows.first) | greater(i, rows.last)) << column);
    }
}

static void test_depth(Patch *patch, const Strip *strip, float nearness)
{
    for (int y = patch->box.y0; y <= patch->box.y1; y++) {
        uint64_t in_front = 0;
        for (int x = patch->box.x0 & -LANES; x <= patch->box.x1; x += LANES)
            in_front |= (uint64_t)mask_bits(greater(nearness, load(strip->nearness + y * TILE_SIZE + x))) << x;
        patch->rows[y] &= in_front;
    }
}

static bool shrink_box(Patch *patch)
{
    PixelRect *box = &patch->box;
    uint64_t columns = 0;
    for (int y = box->y0; y <= box->y1; y++)
        columns |= patch->rows[y];
    if (!columns)
        return false;
    box->x0 = __builtin_ctzll(columns);
    box->x1 = 63 - __builtin_clzll(columns);
    while (!patch->rows[box->y0])
        box->y0++;
    while (!patch->rows[box->y1])
        box->y1--;
    return true;
}

// `first_sample` is in sub-pixels of the picture.
LANES_INLINE floatv from_center(const float corner[4], intv first_sample)
{
    double center = ((double)corner[0] + corner[1] + corner[2] + corner[3]) / 4;
    return wide_to_float(wide_line(-center, 1, to_wide(first_sample))) * (1.0f / SUBPIXELS);
}

bool patch_cover(Patch *patch, const Sprite *sprite, const Strip *strip, const PatchRules *rules)
{
    const SampleGroup *group = strip->group;
    SamplePoint origin = {strip->x * SUBPIXELS + group->origin.x, strip->y * SUBPIXELS + group->origin.y};
    Extent x = extent_of(sprite->x), y = extent_of(sprite->y);
    PixelRect *box = &patch->box;
    box->x0 = max_int((pixel_from(x.low, origin.x + group->high.x) << group->shift) - strip->index * TILE_SIZE, 0);
    box->x1 = min_int((pixel_from(x.high, origin.x + group->low.x) << group->shift) - strip->index * TILE_SIZE,
                      strip->columns) -
              1;
    box->y0 = pixel_from(y.low, origin.y + group->high.y);
    box->y1 = min_int(pixel_from(y.high, origin.y + group->low.y), strip->rows) - 1;
    if (box->x0 > box->x1 || box->y0 > box->y1)
        return false;

    patch->sprite = sprite;
    cover_extents(patch, strip, x, y);
    float nearness = sprite->nearness + rules->slack;
    bool upright = sprite_is_upright(sprite), in_front = nearness > rules->nearest;
    if (!upright)
        cut_by_edges(patch, strip);
    if (!in_front)
        test_depth(patch, strip, nearness);
    if (!(upright && in_front) && !shrink_box(patch))
        return false;

    // Ordinary MSAA shades at the pixel's centre, even outside the square; a centroid stays on it.
    if (rules->shading != SHADING_SAMPLE)
        origin = (SamplePoint){strip->x * SUBPIXELS + SUBPIXELS / 2 + strip->variation->sample_x,
                               strip->y * SUBPIXELS + SUBPIXELS / 2 + strip->variation->sample_y};
    patch->from_center = (vec2v){from_center(sprite->x, origin.x + load_int(group->x)),
                                 from_center(sprite->y, origin.y + load_int(group->y))};
    patch->uv_limits = rules->shading == SHADING_CENTER ? (Vec2){-INFINITY, INFINITY} : (Vec2){0, 1};
    return true;
}
