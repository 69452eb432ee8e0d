// The fixed-point arithmetic is the one that stb_image has.
#include "image/jpeg/paint.h"

#include "image/srgb_lanes.h"

typedef int16_t shortv __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

// NOLINTNEXTLINE(bugprone-incorrect-roundings): stb_image rounds so, and the pixels must be the same
#define FIXED(x) ((int)((x)*4096 + 0.5))

// The inverse cosine transform of Loeffler, Ligtenberg and Moschytz, over eight values that are `step` apart. A damaged
// file may overflow it, so it is unsigned.
LANES_INLINE void transform(uintv *v, int step, unsigned rounding, int shift)
{
    uintv a = v[step], b = v[3 * step], c = v[5 * step], d = v[7 * step];
    uintv turned = (v[2 * step] + v[6 * step]) * FIXED(0.5411961f);
    uintv outer = turned + v[2 * step] * FIXED(0.765366865f), inner = turned + v[6 * step] * FIXED(-1.847759065f);
    uintv sum = (v[0] + v[4 * step]) * 4096 + rounding, difference = (v[0] - v[4 * step]) * 4096 + rounding;
    const uintv even[4] = {sum + outer, difference + inner, difference - inner, sum - outer};

    uintv all = (a + b + c + d) * FIXED(1.175875602f);
    uintv ad = all + (a + d) * FIXED(-0.899976223f), bc = all + (b + c) * FIXED(-2.562915447f);
    uintv ac = (a + c) * FIXED(-0.390180644f), bd = (b + d) * FIXED(-1.961570560f);
    const uintv odd[4] = {a * FIXED(1.501321110f) + ad + ac, b * FIXED(3.072711026f) + bc + bd,
                          c * FIXED(2.053119869f) + bc + ac, d * FIXED(0.298631336f) + ad + bd};
    UNROLL
    for (int i = 0; i < 4; i++) {
        v[i * step] = (uintv)((intv)(even[i] + odd[i]) >> shift);
        v[(7 - i) * step] = (uintv)((intv)(even[i] - odd[i]) >> shift);
    }
}

LANES_INLINE intv pack_clamped(intv r, intv g, intv b, intv a)
{
    return pack_bytes(clampv(r, 0, 255), clampv(g, 0, 255), clampv(b, 0, 255), clampv(a, 0, 255));
}

// LANES blocks.
static void restore_blocks(int16_t *blocks, const uint16_t *steps, uint8_t *samples, int stride)
{
    static const uint8_t zigzag[64] = {0,  1,  5,  6,  14, 15, 27, 28, 2,  4,  7,  13, 16, 26, 29, 42,
                                       3,  8,  12, 17, 25, 30, 41, 43, 9,  11, 18, 24, 31, 40, 44, 53,
                                       10, 19, 23, 32, 39, 45, 52, 54, 20, 22, 33, 38, 46, 51, 55, 60,
                                       21, 34, 37, 47, 50, 56, 59, 61, 35, 36, 48, 49, 57, 58, 62, 63};
    uintv values[64];
    for (int x = 0; x < 8; x++) {
        UNROLL
        for (int y = 0; y < 8; y++) {
            int k = zigzag[8 * y + x];
            shortv *coefficient = (shortv *)(blocks + k * JPEG_GROUP);
            values[8 * y + x] = (uintv)widen_shorts(coefficient) * steps[k];
            *coefficient = (shortv){0};
        }
        transform(values + x, 8, 1 << 9, 10);
    }
    for (int y = 0; y < 8; y++, samples += stride) {
        uintv row[8];
        memcpy(row, values + 8 * y, sizeof row);
        transform(row, 1, (1 << 16) + (128 << 17), 17);
        floatv left = (floatv)pack_clamped((intv)row[0], (intv)row[1], (intv)row[2], (intv)row[3]);
        floatv right = (floatv)pack_clamped((intv)row[4], (intv)row[5], (intv)row[6], (intv)row[7]);
        UNROLL
        for (int half = 0; half < 2; half++) {
            float *to[LANES / 4];
            QUAD_ROW(to, 2 * half, lane, (float *)(samples + 8 * lane))
            store_pieces(to, half ? interleave_high(left, right) : interleave_low(left, right));
        }
    }
}

static uint8_t *sample_row(const JpegComponent *component, int y)
{
    return component->samples + y % JPEG_RING * 8 * component->stride;
}

// Chroma of half the size is three parts of the nearer sample and one of the farther, first down and then across. This
// is the first step, and it repeats the samples at both ends.
static void spread_down(const Jpeg *jpeg, const JpegComponent *chroma, int y, int32_t *sums)
{
    int width = divide_up(jpeg->image.width, 2), last_row = (jpeg->image.height - 1) / 2;
    const uint8_t *nearer = sample_row(chroma, y / 2);
    const uint8_t *farther = sample_row(chroma, y % 2 ? min_int(y / 2 + 1, last_row) : max_int(y / 2 - 1, 0));
    for (int x = 0; x < width; x += LANES)
        store_int(sums + 1 + x, 3 * widen_bytes(nearer + x) + widen_bytes(farther + x));
    sums[0] = sums[1];
    sums[width + 1] = sums[width];
}

LANES_INLINE intv spread_across(const int32_t *sums, int x)
{
    floatv around = (floatv)load_int(sums + x / 2);
    intv nearer = (lane_index() >> 1) + 1, farther = nearer + 2 * (lane_index() & 1) - 1;
    return (3 * (intv)permute(around, nearer) + (intv)permute(around, farther) + 8) >> 4;
}

LANES_INLINE intv pixels_of(intv luma, intv blue, intv red)
{
    luma = luma * 4096 + 2048, blue -= 128, red -= 128;
    return pack_clamped((luma + red * FIXED(1.402f)) >> 12,
                        (luma - red * FIXED(0.71414f) + (blue * -FIXED(0.34414f) & ~255)) >> 12,
                        (luma + blue * FIXED(1.772f)) >> 12, splat_int(255));
}

static void paint_row(const Jpeg *jpeg, int y)
{
    const JpegComponent *c = jpeg->components;
    const uint8_t *luma = sample_row(c, y);
    int width = jpeg->image.width;
    uint8_t *pixels = jpeg->image.bytes + 4 * (size_t)y * width;
    if (jpeg->component_count == 1) {
        for (int x = 0; x < width; x += LANES)
            store_some(pixels + 4 * x, width - x, widen_bytes(luma + x) * 0x10101 | ~0xffffff);
    } else if (c->side == 1) {
        const uint8_t *blue = sample_row(c + 1, y), *red = sample_row(c + 2, y);
        for (int x = 0; x < width; x += LANES)
            store_some(pixels + 4 * x, width - x,
                       pixels_of(widen_bytes(luma + x), widen_bytes(blue + x), widen_bytes(red + x)));
    } else {
        int32_t *blue = jpeg->spread, *red = blue + 8 * (c->stride + JPEG_GROUP);
        spread_down(jpeg, c + 1, y, blue);
        spread_down(jpeg, c + 2, y, red);
        for (int x = 0; x < width; x += LANES)
            store_some(pixels + 4 * x, width - x,
                       pixels_of(widen_bytes(luma + x), spread_across(blue, x), spread_across(red, x)));
    }
}

void jpeg_paint(const Jpeg *jpeg, int unit_row)
{
    for (const JpegComponent *c = jpeg->components; c < jpeg->components + jpeg->component_count; c++)
        for (int y = unit_row * c->side; y < (unit_row + 1) * c->side; y++)
            for (int x = 0; x < c->columns; x += LANES)
                restore_blocks(jpeg_block(c, y % c->side * c->stride + x), jpeg->steps[c->steps_index],
                               sample_row(c, 8 * y) + 8 * x, 8 * c->stride);
    // The last row waits for the chroma below it.
    int unit = 8 * jpeg->components[0].side;
    int end = unit_row + 1 == jpeg->unit_rows ? jpeg->image.height : (unit_row + 1) * unit - 1;
    for (int y = max_int(unit_row * unit - 1, 0); y < end; y++)
        paint_row(jpeg, y);
}
