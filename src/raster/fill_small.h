// Small triangles at one sample, tested side by side, a lane each. They evaluate the same edges and the same plane as
// fill.h, so the choice between the two changes no bit.
#pragma once

#include "raster/fill.h"

// Lists the fragments of the small triangles, if there are enough to be worth it. Returns the lanes dealt with.
LANES_INLINE unsigned list_small_triangles(RasterTile *tile, const Setup *setup)
{
    enum { SMALL = LANES == 4 ? 3 : 4 };
    intv last_x = setup->x1 - setup->x0, last_y = setup->y1 - setup->y0;
    maskv small = setup->live & less(maxv(last_x, last_y), SMALL);
    int columns = 1, rows = 1;
    UNROLL
    for (int i = 0; i < SMALL - 1; i++) {
        columns += any(small & greater(last_x, i));
        rows += any(small & greater(last_y, i));
    }
    if (columns * rows > 3 * count_lanes(small))
        return 0;

    FragmentList list = tile->fragments;
    const Edges *edge = setup->edge;
    intv record = lane_index() + tile->records.count, corner = setup->y0 * TILE_SIZE + setup->x0;
    intv top0 = edge[0].at, top1 = edge[1].at, top2 = edge[2].at;
    for (int dx = 0; dx < columns; dx++) {
        maskv column = small & greater_equal(last_x, dx);
        floatv on_first_row = setup->nearness.at + setup->nearness.across * (float)dx;
        intv e0 = top0, e1 = top1, e2 = top2;
        for (int dy = 0; dy < rows; dy++) {
            fragments_append(
                &list, column & greater_equal(last_y, dy) & covers(e0, e1, e2), corner + (dy * TILE_SIZE + dx), record,
                nearness_at(on_first_row, setup->nearness.down, splat((float)dy), setup->farthest, setup->nearest));
            e0 = step(e0, edge[0].down), e1 = step(e1, edge[1].down), e2 = step(e2, edge[2].down);
        }
        top0 = step(top0, edge[0].across), top1 = step(top1, edge[1].across), top2 = step(top2, edge[2].across);
    }
    tile->fragments.count = list.count;
    return mask_bits(small);
}

// Keeps the listed fragments from `first` on that are not behind the tile's depth. Returns whether there are any.
LANES_INLINE bool drop_hidden_fragments(RasterTile *tile, int first)
{
    FragmentList *list = &tile->fragments;
    int end = list->count;
    list->count = first;
    for (int i = first; i < end; i += LANES) {
        intv slot = load_int(list->slot + i) & (TILE_AREA - 1);
        floatv nearness = load(list->nearness + i);
        maskv kept = first_lanes(end - i) & greater_equal(nearness, gather(tile->nearness, slot));
        fragments_append(list, kept, slot, load_int(list->record + i), nearness);
    }
    return list->count > first;
}
