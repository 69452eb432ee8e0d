// Triangle set-up, a lane each: from clip space to the integer edges and the planes that a tile is filled from.
#pragma once

#include "lanes/functions.h"
#include "lanes/wide.h"
#include "raster/raster.h"

typedef struct {
    floatv x[3], y[3], depth[3];
    floatv weight1[3], weight2[3]; // of the mesh triangle's corners, which differ from these once it is clipped
    intv triangle, vertex[3];
} ClipTriangles;

typedef struct {
    floatv at, across, down;
} Planes;

// A sample is covered where at + across·dx + down·dy ≥ 0 for all three edges.
typedef struct {
    intv at, across, down;
} Edges;

typedef struct {
    maskv live;
    intv x0, y0, x1, y1; // the pixels that may be covered, in the tile; (x0, y0) is the reference
    Edges edge[3];
    Planes nearness;
    floatv nearest, farthest; // rounding must not take a fragment beyond its corners

    // For the records only.
    maskv back;
    floatv unbiased_nearness;
    Planes share[3];               // of each corner on screen
    floatv weight1[3], weight2[3]; // the corners' values on those planes

    // For finding the same again at each sample of a group.
    intv left, top; // of the corners, in sub-pixels from the group's origin in the tile's first pixel
    widev exact[3], exact_across[3], exact_down[3]; // the edge functions, neither flipped nor biased
    intv remainder[3];                              // what the Edges leave out of them, in sub-pixel steps
    floatv inverse_area, base, rise[3], bias;       // nearness is Σ share·rise + base + bias
} Setup;

LANES_INLINE intv snap(floatv device, int half_size_in_subpixels, int dropped_bits)
{
    const int step = 1 << dropped_bits;
    const float band = (float)GUARD_BAND * SUBPIXELS / (float)step,
                half_size = (float)half_size_in_subpixels / (float)step;
    return (intv)((uintv)round_to_int(clampv(device * half_size, -band, band)) << dropped_bits);
}

LANES_INLINE intv least(const intv at[3])
{
    return minv(minv(at[0], at[1]), at[2]);
}

LANES_INLINE intv greatest(const intv at[3])
{
    return maxv(maxv(at[0], at[1]), at[2]);
}

// The first pixel whose sample is not before `at`, which counts from the sample of pixel 0.
LANES_INLINE intv pixel_from(intv at, int low)
{
    return maxv((at + (SUBPIXELS - 1)) >> SUBPIXEL_BITS, low);
}

// `exact` is the edge function at the reference, `rounded` the same as a float; `flip` is -1 where it must be negated.
// Pixels are 256 sub-pixel steps apart, so its low eight bits can go once the top-left rule has been applied.
LANES_INLINE Edges make_edge(widev exact, floatv rounded, intv across, intv down, intv flip, intv *remainder)
{
    across = (across ^ flip) - flip;
    down = (down ^ flip) - flip;
    maskv top_left = greater(across, 0) | (equal(across, 0) & greater(down, 0));
    // -e + bias is ~(e + ~bias), so one addition serves both signs.
    intv bias = choose(top_left, splat_int(0), -1);
    widev biased = wide_add(exact, to_wide(bias ^ flip));
    intv at = wide_bits(biased, SUBPIXEL_BITS) ^ flip;
    *remainder = (wide_bits(biased, 0) ^ flip) & (SUBPIXELS - 1);
    // An edge that crosses the tile stays below 2³⁰; one that does not only has to keep its sign.
    const float limit = 0x1p30f * SUBPIXELS;
    at = choose(less(absv(rounded), limit), at, ((intv)rounded >> 31 ^ flip) ^ 1 << 30);
    return (Edges){at, across, down};
}

LANES_INLINE floatv weighted(floatv a, floatv b, floatv c, const floatv corner[3])
{
    return a * corner[0] + b * corner[1] + c * corner[2];
}

LANES_INLINE Planes plane_through(const Planes share[3], const floatv corner[3])
{
    return (Planes){weighted(share[0].at, share[1].at, share[2].at, corner),
                    weighted(share[0].across, share[1].across, share[2].across, corner),
                    weighted(share[0].down, share[1].down, share[2].down, corner)};
}

LANES_INLINE void bias_depth(const RasterTile *tile, intv triangle, Setup *setup)
{
    floatv slope = maxv(absv(setup->nearness.across), absv(setup->nearness.down));
    setup->bias = -tile->slope_bias * slope;
    if (tile->depth_slack != 0) {
        // Slacks of opposite signs give opposite orders, and those of other sizes other ones.
        floatv side = 2 * random_value(random_key((uintv)splat(fabsf(tile->depth_slack)), triangle)) - 1;
        setup->bias += tile->depth_slack * side * (depth_margin(tile->view) + slope / SUBPIXELS);
    }
    setup->nearness.at += setup->bias;
    setup->nearest += setup->bias;
    setup->farthest += setup->bias;
}

// `z` is the corners' nearness.
LANES_INLINE void set_up_planes(const RasterTile *tile, const ClipTriangles *in, const floatv z[3], Setup *setup)
{
    // Measured from the farthest corner, the terms do not cancel, and a triangle at one depth has exactly that depth.
    setup->nearest = maxv(maxv(z[0], z[1]), z[2]);
    setup->base = setup->farthest = minv(minv(z[0], z[1]), z[2]);
    UNROLL
    for (int i = 0; i < 3; i++) {
        floatv scale = tile->view->orthographic ? splat(1) : z[i];
        setup->rise[i] = z[i] - setup->base;
        setup->weight1[i] = scale * in->weight1[i];
        setup->weight2[i] = scale * in->weight2[i];
    }
    setup->nearness = plane_through(setup->share, setup->rise);
    setup->unbiased_nearness = setup->nearness.at += setup->base;
    setup->bias = splat(-0.0f); // adding that changes nothing, not even a zero's sign
    if (tile->slope_bias != 0 || tile->depth_slack != 0)
        bias_depth(tile, in->triangle, setup);
}

// The corners of the lanes in `live` lie inside the clip planes. False if none of those can cover a sample.
LANES_INLINE bool set_up(const RasterTile *tile, const Projected *projected, const ClipTriangles *in, maskv live,
                         bool grouped, Setup *setup)
{
    const View *view = tile->view;
    const SampleGroup *group = tile->group;
    int half_width = view->width * (SUBPIXELS / 2), half_height = view->height * (SUBPIXELS / 2);
    intv x[3], y[3];
    floatv z[3];
    UNROLL
    for (int i = 0; i < 3; i++) {
        floatv inverse_w = view->orthographic ? splat(1) : 1 / in->depth[i];
        z[i] = view->orthographic ? -in->depth[i] : inverse_w;
        x[i] = snap(in->x[i] * inverse_w, half_width, tile->dropped_bits) +
               (half_width - tile->x * SUBPIXELS - group->origin.x);
        y[i] = snap(in->y[i] * inverse_w, -half_height, tile->dropped_bits) +
               (half_height - tile->y * SUBPIXELS - group->origin.y);
    }
    SamplePoint low = grouped ? group->low : (SamplePoint){0}, high = grouped ? group->high : (SamplePoint){0};
    setup->x0 = pixel_from(least(x) - high.x, tile->inside.x0);
    setup->y0 = pixel_from(least(y) - high.y, tile->inside.y0);
    setup->x1 = minv((greatest(x) - low.x) >> SUBPIXEL_BITS, tile->inside.x1);
    setup->y1 = minv((greatest(y) - low.y) >> SUBPIXEL_BITS, tile->inside.y1);
    live &= less_equal(setup->x0, setup->x1) & less_equal(setup->y0, setup->y1);
    if (grouped) {
        int pixels = TILE_SIZE >> group->shift;
        live &= greater_equal(setup->x1, tile->first_strip * pixels) &
                less(setup->x0, (tile->first_strip + tile->strip_count) * pixels);
    }
    if (!any(live))
        return false;

    // With the reference sample as the origin, the edge opposite a corner has the other two's determinant as its value.
    widev wide_x[3], wide_y[3], value[3];
    UNROLL
    for (int i = 0; i < 3; i++) {
        wide_x[i] = to_wide(x[i] - setup->x0 * SUBPIXELS);
        wide_y[i] = to_wide(y[i] - setup->y0 * SUBPIXELS);
    }
    UNROLL
    for (int i = 0; i < 3; i++)
        value[i] = wide_determinant(wide_x[(i + 1) % 3], wide_y[(i + 2) % 3], wide_y[(i + 1) % 3], wide_x[(i + 2) % 3]);
    floatv area = wide_to_float(wide_add(wide_add(value[0], value[1]), value[2]));
    setup->back = projected->mirrored ? less(area, 0) : greater(area, 0);
    live &= ~equal(area, 0);
    setup->live = projected->faces == FACES_BOTH    ? live
                  : projected->faces == FACES_FRONT ? live & ~setup->back
                                                    : live & setup->back;
    if (!any(setup->live))
        return false;

    intv flip = (intv)area >> 31;
    floatv inverse_area = 1 / area, per_pixel = inverse_area * SUBPIXELS;
    UNROLL
    for (int i = 0; i < 3; i++) {
        intv across = y[(i + 1) % 3] - y[(i + 2) % 3], down = x[(i + 2) % 3] - x[(i + 1) % 3];
        floatv rounded = wide_to_float(value[i]);
        intv remainder;
        setup->edge[i] = make_edge(value[i], rounded, across, down, flip, &remainder);
        setup->share[i] = (Planes){rounded * inverse_area, to_float(across) * per_pixel, to_float(down) * per_pixel};
        if (grouped) {
            setup->remainder[i] = remainder;
            setup->exact[i] = value[i];
            setup->exact_across[i] = to_wide(across);
            setup->exact_down[i] = to_wide(down);
        }
    }
    if (grouped) {
        setup->left = least(x);
        setup->top = least(y);
        setup->inverse_area = inverse_area;
    }
    set_up_planes(tile, in, z, setup);
    return true;
}
