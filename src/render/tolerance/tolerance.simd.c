#include "render/tolerance/kernels.h"

#include "base/parallel.h"
#include "render/tolerance/code_lanes.h"
#include "render/tolerance/reach.h"

typedef struct {
    const Image *from;
    CodeScale scale;
    const bool *tiles;
    Image *to;
} Conversion;

static void convert_row(void *context, int y, int worker)
{
    (void)worker;
    const Conversion job = *(const Conversion *)context;
    int width = job.from->width;
    for (int x = 0; x < width; x += LANES) {
        size_t at = (size_t)y * width + x;
        if (tiles_have(job.tiles, x, y, width))
            store_quads(&job.to->colors[at].r, width - x, load_as_codes(job.from, at, width - x, job.scale));
    }
}

void ISA_NAME(convert_to_codes)(const Image *image, CodeScale scale, const bool *tiles, Image *out)
{
    parallel_for(image->height, convert_row, &(Conversion){image, scale, tiles, out});
}

typedef struct {
    Interval *interval;
    const Image *varied;
    CodeScale scale;
    Spread spread;
    const bool *tiles;
} Widening;

// A NaN changes nothing.
LANES_INLINE void widen_channel(floatv change, Spread spread, floatv *slack, floatv *below, floatv *above)
{
    if (spread == SPREAD_CHOICE || spread == SPREAD_REACH) {
        floatv spare = spread == SPREAD_CHOICE ? *slack : splat(0);
        *below = maxv(spare - change, *below);
        *above = maxv(spare + change, *above);
        return;
    }
    floatv size = absv(change) * (spread == SPREAD_AMPLE ? 1.5f : 1);
    floatv growth = maxv(spread == SPREAD_ADD ? size : size - *slack, 0);
    *slack += growth;
    *below += growth;
    *above += growth;
}

static void widen_pixels(Interval *interval, size_t at, int count, vec4v change, Spread spread)
{
    vec4v slack = load_pixels(&interval->slack, at, count, false);
    vec4v below = load_pixels(&interval->below, at, count, false);
    vec4v above = load_pixels(&interval->above, at, count, false);
    widen_channel(change.x, spread, &slack.x, &below.x, &above.x);
    widen_channel(change.y, spread, &slack.y, &below.y, &above.y);
    widen_channel(change.z, spread, &slack.z, &below.z, &above.z);
    widen_channel(change.w, spread, &slack.w, &below.w, &above.w);
    store_quads(&interval->slack.colors[at].r, count, slack);
    store_quads(&interval->below.colors[at].r, count, below);
    store_quads(&interval->above.colors[at].r, count, above);
}

static void widen_row(void *context, int y, int worker)
{
    (void)worker;
    const Widening *job = context;
    Interval *interval = job->interval;
    int width = job->varied->width;
    for (int x = 0; x < width; x += LANES) {
        if (!tiles_have(job->tiles, x, y, width))
            continue;
        size_t at = (size_t)y * width + x;
        vec4v codes = load_as_codes(job->varied, at, width - x, job->scale);
        vec4v exact = load_pixels(&interval->exact, at, width - x, false);
        vec4v change = with_w(sub(xyz(codes), xyz(exact)), codes.w - exact.w);
        if (any(greater(length_squared(xyz(change)) + square(change.w), 0)))
            widen_pixels(interval, at, width - x, change, job->spread);
    }
}

void ISA_NAME(widen_interval)(Interval *interval, const Image *varied, CodeScale scale, Spread spread,
                              const bool *tiles)
{
    Widening job = {interval, varied, scale, spread, tiles};
    parallel_for(varied->height, widen_row, &job);
}

typedef struct {
    const Interval *interval;
    Image *out;
} Reaching;

LANES_INLINE floatv reach_of(floatv exact, floatv below, floatv above, PixelFormat format)
{
    if (format == PIXEL_BYTE)
        return (maxv(minv(below, exact), minv(above, 255 - exact)) + 1) * (TOLERANCE_BYTES_PER_CODE / 255.0f);
    const CodeScale srgb = {CURVE_SRGB, 255};
    floatv value = value_of_code(exact, srgb);
    return maxv(value - value_of_code(maxv(exact - below - 1, 0), srgb),
                value_of_code(minv(exact + above + 1, 255), srgb) - value);
}

static void reach_row(void *context, int y, int worker)
{
    (void)worker;
    const Interval *interval = ((const Reaching *)context)->interval;
    Image *out = ((const Reaching *)context)->out;
    size_t at = (size_t)y * out->width;
    for (int left = out->width; left > 0; left -= LANES, at += LANES) {
        vec4v exact = load_pixels(&interval->exact, at, left, false);
        vec4v below = load_pixels(&interval->below, at, left, false);
        vec4v above = load_pixels(&interval->above, at, left, false);
        vec4v reach = {reach_of(exact.x, below.x, above.x, out->format),
                       reach_of(exact.y, below.y, above.y, out->format),
                       reach_of(exact.z, below.z, above.z, out->format), splat(1)};
        if (out->format == PIXEL_BYTE)
            store_some(out->bytes + 4 * at, left, pack_unorm8(reach));
        else
            store_quads(&out->colors[at].r, left, reach);
    }
}

void ISA_NAME(measure_reach)(const Interval *interval, Image *out)
{
    parallel_for(out->height, reach_row, &(Reaching){interval, out});
}
