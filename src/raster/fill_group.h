// Filling a triangle at all the samples of a group. It is set up once; only the starts of its edges and planes are
// found again, a lane for each sample, with the bits that setting it up for that sample alone would give.
#pragma once

#include "raster/fill.h"

// The edge at samples (x, y) sub-pixels from the origin. The products' sum could reach 2³¹ where `across` is negative,
// so a step is borrowed there.
LANES_INLINE intv edge_at_samples(const Setup *setup, int i, int which, intv x, intv y)
{
    const Edges *edge = &setup->edge[i];
    int32_t across = edge->across[which], borrowed = across < 0;
    intv steps = setup->remainder[i][which] - borrowed * SUBPIXELS + across * x + edge->down[which] * y;
    return edge->at[which] + borrowed + (steps >> SUBPIXEL_BITS);
}

LANES_INLINE floatv weighted_for(const floatv share[3], const floatv corner[3], int which)
{
    const floatv own[3] = {splat(corner[0][which]), splat(corner[1][which]), splat(corner[2][which])};
    return weighted(share[0], share[1], share[2], own);
}

// The triangle's record is written already, and `starts` has room for LANES more.
LANES_INLINE bool fill_for_group(RasterTile *tile, const Setup *setup, int which, RasterMode mode)
{
    const SampleGroup *group = tile->group;
    intv x = load_int(group->x), y = load_int(group->y);
    SampleStarts starts = {.x0 = pixel_from(setup->left[which] - x, tile->inside.x0),
                           .y0 = pixel_from(setup->top[which] - y, tile->inside.y0)};
    widev dx = to_wide((starts.x0 - setup->x0[which]) * SUBPIXELS + x),
          dy = to_wide((starts.y0 - setup->y0[which]) * SUBPIXELS + y);
    floatv share[3];
    UNROLL
    for (int i = 0; i < 3; i++) {
        starts.edge[i] = edge_at_samples(setup, i, which, x, y);
        widev exact = wide_plane(wide_lane(&setup->exact[i], which), wide_lane(&setup->exact_across[i], which), dx,
                                 wide_lane(&setup->exact_down[i], which), dy);
        share[i] = wide_to_float(exact) * setup->inverse_area[which];
    }
    floatv nearness = weighted_for(share, setup->rise, which) + setup->base[which];
    starts.nearness = nearness + setup->bias[which];

    PlaneStarts *noted = tile->starts.items + tile->starts.count;
    STORE_QUADS(&noted[lane].nearness,
                (vec4v){nearness, weighted_for(share, setup->weight1, which),
                        weighted_for(share, setup->weight2, which), (floatv)(starts.y0 * TILE_SIZE + starts.x0)});
    tile->records.items[tile->records.count + which].reference = tile->starts.count;
    bool seen = fill_triangle(tile, setup, which, &starts, group->shift, mode);
    tile->starts.count += seen << group->shift;
    return seen;
}
