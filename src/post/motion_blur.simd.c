// Lemma's motion blur: each pixel is the mean of 16 bilinear reads along its own velocity.
#include "base/parallel.h"
#include "image/pixel_lanes.h"
#include "post/kernels.h"
#include "raster/tile_list.h"

enum { READS = 16, ROWS_PER_JOB = 4 };

typedef struct {
    Image hdr, velocity, result;
    float amount;
    const bool *tiles;
} Blurring;

// The first of the two texels that a read at `pixel` + `offset` mixes, and the share of the second.
LANES_INLINE intv clamped_read(intv pixel, floatv offset, int size, floatv *share)
{
    floatv whole = floorv(offset);
    intv texel = pixel + to_int(whole);
    int last = max_int(size - 2, 0);
    *share = choose(less(texel, 0), 0, choose(greater(texel, last), 1, offset - whole));
    return clampv(texel, 0, last);
}

// NaN does not move. The cap is so far off the picture that it changes no read.
LANES_INLINE floatv tamed(floatv pixels)
{
    return clampv(without_nan(pixels), -0x1p24f, 0x1p24f);
}

// A packet's pixels are dealt to its lanes in this order, so that each row of bilinear_rows holds neighbours.
// Where they all move alike, as most do, a row is then one load.
LANES_INLINE intv pixel_of_lane(void)
{
    return (lane_index() & 3) * (LANES / 4) + (lane_index() >> 2);
}

LANES_INLINE intv lane_of_pixel(void)
{
    return lane_index() % (LANES / 4) * 4 + lane_index() / (LANES / 4);
}

LANES_INLINE vec4v permute4(vec4v c, intv index)
{
    return (vec4v){permute(c.x, index), permute(c.y, index), permute(c.z, index), permute(c.w, index)};
}

// `here` is the first read, the pixels themselves.
LANES_INLINE vec4v mean_along(const Image *hdr, int x, int y, vec2v motion, vec4v here)
{
    motion = (vec2v){permute(motion.x, pixel_of_lane()), permute(motion.y, pixel_of_lane())};
    vec4v sum = transpose(permute4(here, pixel_of_lane()));
    for (int i = 1; i < READS; i++) {
        BilinearRead read = {.step = hdr->width > 1};
        intv column = clamped_read(x + pixel_of_lane(), motion.x * ((float)i / READS), hdr->width, &read.fx);
        intv row = clamped_read(splat_int(y), motion.y * ((float)i / READS), hdr->height, &read.fy);
        read.upper = row * hdr->width + column;
        read.lower = read.upper + (hdr->height > 1) * hdr->width;
        bool adjacent = all(equal(read.upper - pixel_of_lane(), read.upper[0]));
        vec4v c = adjacent ? bilinear_rows(hdr->colors, read, true) : bilinear_rows(hdr->colors, read, false);
        sum = add4(sum, c);
    }
    return divide4(permute4(transpose(sum), lane_of_pixel()), splat(READS));
}

static void blur_rows(void *context, int first, int end, int worker)
{
    (void)worker;
    const Blurring job = *(const Blurring *)context;
    int width = job.hdr.width;
    for (int y = first; y < end; y++) {
        for (int x = 0; x < width; x += LANES) {
            if (!tiles_have(job.tiles, x, y, width))
                continue;
            size_t at = (size_t)y * width + x;
            vec4v c = load_quads(&job.hdr.colors[at].r, width - x);
            vec4v velocity = load_quads(&job.velocity.colors[at].r, width - x);
            vec2v motion = {tamed(job.amount * velocity.x), tamed(job.amount * velocity.y)};
            maskv moves = greater_equal(square(motion.x) + square(motion.y), 0.25f);
            if (any(moves))
                c = choose4(moves, mean_along(&job.hdr, x, y, motion, c), c);
            store_quads(&job.result.colors[at].r, width - x, c);
        }
    }
}

Image ISA_NAME(blur_motion)(const Image *hdr, const Image *velocity, float amount, const bool *tiles, Arena *arena)
{
    Blurring job = {*hdr, *velocity, image_like(hdr, PIXEL_FLOAT, arena), amount, tiles};
    parallel_ranges(hdr->height, ROWS_PER_JOB, blur_rows, &job);
    return job.result;
}
