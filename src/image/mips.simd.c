// Mip levels. A texel is the area-weighted mean of what it covers in the unrounded level above.
//
// No large level is ever held unrounded. A job takes a band of rows through several levels at once, making each row
// when the level below asks for it. Bytes that are not sRGB are averaged as 0..255, so that ties are exact, and round
// up.
#include "base/parallel.h"
#include "image/kernels.h"
#include "image/pixel_lanes.h"
#include <assert.h>
#include <stdatomic.h>

enum {
    LEVELS_AT_ONCE = 4,
    ROWS_PER_JOB = 8, // of the last of those levels
    RING_ROWS = 4,    // a row covers at most three of the level above
    SLACK = 3 * MAX_LANES,
};

typedef struct {
    const Texture *texture;
    int first, last; // levels
    Image source;    // level `first`: the picture, or the `result` of the round before
    Image result;    // level `last`, unrounded
    bool srgb, premultiply;
    float *rings; // for each worker
    size_t ring_size;
    atomic_bool *has_hue, *has_alpha; // whether any texel so far
} Round;

// A job's state at one level. A row is four planes, `stride` apart.
typedef struct {
    float *ring;
    int width, height, stride;
    int newest;             // the last row made
    int own_start, own_end; // the rows that this job stores; at odd sizes it shares one more with the next job
} Band;

static int stride_of(int width)
{
    return round_up_int(width, MAX_LANES) + SLACK;
}

// So that no NaN or infinity reaches a picture from a float file.
LANES_INLINE floatv finite_texel(floatv x)
{
    return choose(less(absv(x), INFINITY), x, choose(greater(x, 0), LARGEST_HALF, 0));
}

static void read_source_row(const Round *round, int y, float *row, int stride)
{
    const Image source = round->source;
    bool original = round->first == 0, srgb = original && round->srgb;
    for (int x = 0; x < source.width; x += LANES) {
        vec4v c = load_pixels(&source, (size_t)y * source.width + x, source.width - x, srgb);
        if (source.format == PIXEL_FLOAT)
            c = EACH_OF_FOUR(finite_texel, c);
        if (original && round->premultiply)
            c = with_w(scale(xyz(c), source.format == PIXEL_BYTE ? c.w / 255 : c.w), c.w);
        store_planes(row + x, stride, c);
    }
}

LANES_INLINE intv nearest_byte(floatv code)
{
    return to_int(minv(code + 0.5f, 255));
}

static void store_row(const Round *round, int level, int y, const float *row, int stride)
{
    const Texture *texture = round->texture;
    TexelFormat format = texture->format;
    int width = texture->width[level];
    size_t start = texture->first_texel[level] + (size_t)y * width;
    uint8_t *bytes = (uint8_t *)texture->texels + 4 * start;
    if (level == 0 && format != TEXELS_FLOAT && !round->premultiply) {
        if (!round->source.top_of)
            memcpy(bytes, round->source.bytes + 4 * start, 4 * (size_t)width);
        return;
    }
    for (int x = 0; x < width; x += LANES) {
        vec4v c = load_planes(row + x, stride);
        if (format == TEXELS_FLOAT)
            store_quads((float *)texture->texels + 4 * (start + x), width - x, c);
        else if (format == TEXELS_SRGB8)
            store_some(bytes + 4 * x, width - x,
                       pack_bytes(srgb_byte(c.x), srgb_byte(c.y), srgb_byte(c.z), nearest_byte(c.w)));
        else
            store_some(bytes + 4 * x, width - x,
                       pack_bytes(nearest_byte(c.x), nearest_byte(c.y), nearest_byte(c.z), nearest_byte(c.w)));
    }
}

static void inspect_row(const Round *round, int level, int y)
{
    if (*round->has_hue && *round->has_alpha)
        return;
    int width = round->texture->width[level];
    const uint32_t *texels =
        (const uint32_t *)round->texture->texels + round->texture->first_texel[level] + (size_t)y * width;
    intv differing = {0}, common = splat_int(-1);
    for (int x = 0; x < width; x += LANES) {
        intv texel = load_some(texels + x, width - x, splat_int(-1));
        differing |= texel ^ texel >> 8;
        common &= texel;
    }
    if (!*round->has_hue && !all(equal(differing & 0xffff, 0)))
        *round->has_hue = true;
    if (!*round->has_alpha && !all(equal(common >> 24, -1)))
        *round->has_alpha = true;
}

// Of an odd number of texels, 2n + 1, the ith of the next level covers three, by n − i, n and i + 1 parts.
LANES_INLINE floatv mean_of_covered(int size, floatv i, floatv a, floatv b, floatv c)
{
    if (size % 2 == 0)
        return 0.5f * (a + b);
    float n = (float)(size >> 1), whole = (float)size;
    return size == 1 ? a : a + (n * (b - a) + (i + 1) * (c - a)) / whole;
}

static const float *make_row(const Round *round, Band *bands, int level, int y);

static void shrink_row(const Round *round, Band *bands, int level, int y, float *row)
{
    const Band above = bands[level - 1], band = bands[level];
    const float *a = make_row(round, bands, level - 1, 2 * y);
    const float *b = above.height > 1 ? make_row(round, bands, level - 1, 2 * y + 1) : a;
    const float *c = above.height > 1 && above.height % 2 ? make_row(round, bands, level - 1, 2 * y + 2) : a;
    float *mean = above.ring + (size_t)4 * RING_ROWS * above.stride;
    for (int channel = 0; channel < 4; channel++) {
        for (int x = 0, at = channel * above.stride; x < above.width; x += LANES, at += LANES)
            store(mean + x, mean_of_covered(above.height, splat((float)y), load(a + at), load(b + at), load(c + at)));
        for (int x = 0; x < band.width; x += LANES)
            store(row + channel * band.stride + x,
                  mean_of_covered(above.width, to_float(x + lane_index()), load_evens(mean + 2 * x),
                                  load_evens(mean + 2 * x + 1), load_evens(mean + 2 * x + 2)));
    }
}

// Rows are asked for in order.
static const float *make_row(const Round *round, Band *bands, int level, int y)
{
    Band *band = &bands[level];
    float *row = band->ring + (size_t)4 * (y % RING_ROWS) * band->stride;
    if (y <= band->newest)
        return row;
    band->newest = y;
    if (level == round->first)
        read_source_row(round, y, row, band->stride);
    else
        shrink_row(round, bands, level, y, row);
    if (y >= band->own_start && y < band->own_end && (level > round->first || level == 0)) {
        store_row(round, level, y, row, band->stride);
        inspect_row(round, level, y);
    }
    return row;
}

// RING_ROWS rows, and one plane for the mean down.
static size_t ring_size_of(int width)
{
    return (size_t)(4 * RING_ROWS + 1) * stride_of(width);
}

static void fill_band(void *context, int start, int end, int worker)
{
    const Round *round = context;
    const Texture *texture = round->texture;
    assert(round->first <= round->last);
    Band bands[MAX_MIP_LEVELS] = {0};
    float *ring = round->rings + worker * round->ring_size;
    for (int level = round->first; level <= round->last; level++) {
        int width = texture->width[level], height = texture->height[level], doublings = round->last - level;
        bands[level] = (Band){.ring = ring,
                              .width = width,
                              .height = height,
                              .stride = stride_of(width),
                              .newest = -1,
                              .own_start = start << doublings,
                              .own_end = end == round->result.height ? height : end << doublings};
        ring += ring_size_of(width);
    }
    int width = round->result.width;
    for (int y = start; y < end; y++) {
        const float *row = make_row(round, bands, round->last, y);
        for (int x = 0; x < width; x += LANES)
            store_quads(&round->result.colors[y * width + x].r, width - x, load_planes(row + x, stride_of(width)));
    }
}

void ISA_NAME(fill_mip_levels)(Texture *texture, const Image *image, bool srgb, bool premultiply, Arena *arena)
{
    atomic_bool has_hue = texture->format == TEXELS_FLOAT, has_alpha = texture->format == TEXELS_FLOAT;
    Round round = {.texture = texture,
                   .has_hue = &has_hue,
                   .has_alpha = &has_alpha,
                   .result = *image,
                   .srgb = srgb,
                   .premultiply = premultiply};
    for (int level = 0; level <= LEVELS_AT_ONCE; level++)
        round.ring_size += ring_size_of(texture->width[level]);
    round.rings = NEW(arena, float, round.ring_size *parallel_workers());
    do {
        round.first = round.last;
        round.last = min_int(round.first + LEVELS_AT_ONCE, texture->level_count - 1);
        round.source = round.result;
        round.result = image_new(texture->width[round.last], texture->height[round.last], PIXEL_FLOAT, arena);
        parallel_ranges(round.result.height, ROWS_PER_JOB, fill_band, &round);
    } while (round.last < texture->level_count - 1);
    texture->is_grey = !has_hue;
    texture->is_opaque = !has_alpha;
}
