// A lane holds a pixel.
#include "image/formats/png_rows.h"
#include "lanes/lanes.h"

typedef uint8_t bytev __attribute__((vector_size(4 * LANES)));

// Of the left, upper and upper left bytes, the one nearest to left + upper − corner.
LANES_INLINE bytev paeth(bytev left, bytev upper, bytev corner)
{
    bytev falls_down = (bytev)(upper < corner), falls_across = (bytev)(left < corner);
    bytev to_left = ((upper - corner) ^ falls_down) - falls_down,
          to_upper = ((left - corner) ^ falls_across) - falls_across;
    bytev upper_wins = (bytev)(to_upper < to_left), least = to_left ^ ((to_left ^ to_upper) & upper_wins);
    bytev corner_wins = (falls_down ^ falls_across) & (bytev)((to_left ^ to_upper ^ least) - least < least);
    bytev side = left ^ ((left ^ upper) & upper_wins);
    return side ^ ((side ^ corner) & corner_wins);
}

// Each pixel moves up by a lane, and `first` comes in.
LANES_INLINE bytev moved_on(bytev pixels, int32_t first)
{
    return (bytev)choose(first_lanes(1), first, (intv)permute((floatv)pixels, maxv(lane_index() - 1, 0)));
}

LANES_INLINE bytev pixels_at(const uint8_t *row, int x, int count)
{
    return (bytev)load_some(row + 4 * x, count, (intv){0});
}

LANES_INLINE bytev pixels_before(const uint8_t *row, int x, int count)
{
    return x ? pixels_at(row, x - 1, count) : moved_on(pixels_at(row, 0, count), 0);
}

// In the first three quarters of the lanes.
LANES_INLINE intv without_alpha(intv pixels)
{
    intv from = minv(lane_index() + lane_index() / 3, LANES - 2);
    uintv shift = (uintv)(lane_index() % 3 * 8);
    uintv low = (uintv)permute((floatv)pixels, from), high = (uintv)permute((floatv)pixels, from + 1);
    return (intv)((low & 0xffffff) >> shift | high << (24 - shift));
}

uint8_t *ISA_NAME(png_filter_row)(const Image *image, int y, uint8_t *to)
{
    const int width = image->width, pixel_size = 3 + image->has_alpha;
    const uint8_t *row = image->bytes + 4 * (size_t)y * width, *above = y ? row - 4 * width : NULL;
    *to++ = PNG_FILTER_PAETH;
    for (int x = 0; x < width; x += LANES) {
        bytev left = pixels_before(row, x, width - x);
        bytev guess = above ? paeth(left, pixels_at(above, x, width - x), pixels_before(above, x, width - x)) : left;
        intv rest = (intv)(pixels_at(row, x, width - x) - guess);
        store_int(to + pixel_size * x, pixel_size == 4 ? rest : without_alpha(rest));
    }
    return to + pixel_size * width;
}

// Pixel `i` of those that follow one another in each lane's 16 bytes. Its upper bytes may be the next pixel's.
LANES_INLINE bytev nth_pixel(vec4v bytes, int i, int pixel_size)
{
    const uintv words[4] = {(uintv)bytes.x, (uintv)bytes.y, (uintv)bytes.z, (uintv)bytes.w};
    int word = i * pixel_size / 4, shift = i * pixel_size % 4 * 8;
    return (bytev)(shift ? words[word] >> shift | words[word + 1] << (32 - shift) : words[word]);
}

// A pixel needs the one to its left and those above it. So each lane takes a row, and runs one pixel behind the lane
// before it. The band's last row holds the row above when this starts.
LANES_INLINE void unfilter_band(const uint8_t *const rows[LANES], int pixel_size, int width, int32_t *band, int stride)
{
    intv filter;
    for (int lane = 0; lane < LANES; lane++)
        filter[lane] = rows[lane][0];
    const intv ones = splat_int(-1);
    const bytev averages = (bytev)choose(equal(filter, PNG_FILTER_AVERAGE), ones, 0),
                uses_corner = (bytev)choose(equal(filter, PNG_FILTER_PAETH), ones, 0),
                uses_left = (bytev)choose(equal(filter, PNG_FILTER_SUB), ones, 0) | uses_corner,
                uses_upper = (bytev)choose(equal(filter, PNG_FILTER_UP), ones, 0) | uses_corner;
    const int32_t *above = band + (LANES - 1) * stride;
    bytev left = {0}, corner = {0};
    for (int x = 0; x < width + LANES - 1; x += 4) {
        vec4v bytes = LOAD_QUADS(lane, (const float *)(rows[lane] + 1 + (x - lane) * pixel_size));
        floatv pixels[4];
        UNROLL
        for (int i = 0; i < 4; i++) {
            bytev upper = moved_on(left, above[x + i]);
            bytev mean = (left & upper) + (bytev)((uintv)(left ^ upper) >> 1 & 0x7f7f7f7f);
            bytev guess = paeth(left & uses_left, upper & uses_upper, corner & uses_corner) | (mean & averages);
            left = (bytev)choose(first_lanes(x + i + 1), (intv)(nth_pixel(bytes, i, pixel_size) + guess), 0);
            corner = upper;
            pixels[i] = (floatv)left;
        }
        STORE_QUADS(lane, (float *)band + lane * stride + x - lane,
                    (vec4v){pixels[0], pixels[1], pixels[2], pixels[3]});
    }
}

LANES_INLINE intv as_rgba(intv pixel, int pixel_size, const int32_t *palette)
{
    if (pixel_size >= 3)
        return pixel_size == 4 ? pixel : pixel | ~0xffffff;
    if (palette)
        return (intv)lookup256((const float *)palette, pixel);
    return (pixel & 255) * 0x10101 | (pixel_size == 2 ? (intv)((uintv)pixel >> 8 << 24) : splat_int(~0xffffff));
}

LANES_INLINE void unfilter(PngRows rows, int pixel_size, const Image *image, Arena *scratch)
{
    const int width = image->width, stride = width + 3 * MAX_LANES;
    int32_t *band = NEW(scratch, int32_t, LANES * stride);
    for (int top = 0; top < image->height; top += LANES) {
        const uint8_t *from[LANES];
        for (int lane = 0; lane < LANES; lane++)
            from[lane] = rows.bytes + (size_t)min_int(top + lane, image->height - 1) * (1 + width * pixel_size);
        unfilter_band(from, pixel_size, width, band, stride);
        for (int y = top; y < min_int(top + LANES, image->height); y++)
            for (int x = 0; x < width; x += LANES)
                store_some(image->bytes + 4 * ((size_t)y * width + x), width - x,
                           as_rgba(load_int(band + (y - top) * stride + x), pixel_size, rows.palette));
    }
}

void ISA_NAME(png_unfilter)(PngRows rows, const Image *image, Arena *scratch)
{
    UNROLL
    for (int pixel_size = 1; pixel_size <= 4; pixel_size++)
        if (pixel_size == rows.pixel_size)
            unfilter(rows, pixel_size, image, scratch);
}
