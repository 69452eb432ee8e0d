// Finding the samples that set-up triangles cover.
//
// Small triangles are tested side by side, a lane each; larger ones one at a time, a lane for each slot of a row.
// Both ways evaluate the same edges and the same plane, so the choice between them changes no bit.
#pragma once

#include "raster/setup.h"

// Nearness `dy` rows below a sample whose value on the reference row is `on_first_row`.
LANES_INLINE floatv nearness_at(floatv on_first_row, floatv down, floatv dy, floatv farthest, floatv nearest)
{
    return clampv(on_first_row + down * dy, farthest, nearest);
}

// Idle lanes, and the step past the last row, may overflow.
LANES_INLINE intv step(intv edge, intv change)
{
    return (intv)((uintv)edge + (uintv)change);
}

LANES_INLINE maskv covers(intv e0, intv e1, intv e2)
{
    return greater_equal(e0 | e1 | e2, 0);
}

// Of the LANES columns from `x` on.
LANES_INLINE maskv columns_between(int x, int first, int last)
{
    return greater_equal(lane_index(), first - x) & less_equal(lane_index(), last - x);
}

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

// Of the lanes in `tied`, those where `record`'s triangle comes before the one that is there.
static maskv wins_ties(const RasterTile *tile, maskv tied, int32_t record, intv rivals)
{
    const TriangleRecord *records = tile->records.items;
    unsigned won = 0;
    FOR_EACH_BIT (lane, mask_bits(tied & greater_equal(rivals, 0)))
        won |= (unsigned)(records[record].triangle < records[rivals[lane]].triangle) << lane;
    return mask_of_bits(won);
}

// The lanes with an edge that leaves their whole rectangle outside, as one half of a large quad does in most tiles.
LANES_INLINE maskv misses_rectangle(const Setup *setup, bool grouped)
{
    intv best = {0};
    UNROLL
    for (int i = 0; i < 3; i++) {
        const Edges *edge = &setup->edge[i];
        uintv across = (uintv)maxv(edge->across, 0) * (uintv)(setup->x1 - setup->x0),
              down = (uintv)maxv(edge->down, 0) * (uintv)(setup->y1 - setup->y0);
        intv at = step(edge->at, (intv)(across + down));
        // A group's samples lie within half a pixel of its origin.
        best |= grouped ? step(at, ((maxv(edge->across, -edge->across) + maxv(edge->down, -edge->down)) >> 1) + 1) : at;
    }
    return less(best, 0);
}

// Counted from a triangle's first.
typedef struct {
    int32_t first[LANES], last[LANES];
} RowSpans;

// For each of LANES runs of `width` pixels, from `dx` after a triangle's first on, rows that hold all that it covers
// there. Floats do, given a pixel to spare on every side.
LANES_INLINE void find_row_spans(const Setup *setup, int lane, int dx, int width, RowSpans *spans)
{
    floatv first = splat(0), last = splat((float)(setup->y1[lane] - setup->y0[lane])), height = last;
    floatv left = to_float(dx - 1 + lane_index() * width), right = left + (float)(width + 1);
    UNROLL
    for (int i = 0; i < 3; i++) {
        float across = (float)setup->edge[i].across[lane], down = (float)setup->edge[i].down[lane];
        floatv crossing = -((float)setup->edge[i].at[lane] + maxv(across * left, across * right)) / down;
        first = choose(greater(splat(down), 0), maxv(crossing - 1, first), first);
        last = choose(less(splat(down), 0), minv(crossing + 1, last), last);
    }
    store_int(spans->first, to_int(minv(first, height + 1)));
    store_int(spans->last, to_int(maxv(last, -1)));
}

// One triangle at each lane's sample.
typedef struct {
    intv edge[3];    // in the pixel (x0, y0) of its Setup
    intv x0, y0;     // the sample's own reference pixel
    floatv nearness; // there
} SampleStarts;

// `shift` is the group's. Returns whether any of the triangle's fragments was kept.
LANES_INLINE bool fill_triangle(RasterTile *tile, const Setup *setup, int lane, const SampleStarts *starts, int shift,
                                RasterMode mode)
{
    const int x0 = setup->x0[lane], y0 = setup->y0[lane], y1 = setup->y1[lane], left = tile->first_strip * TILE_SIZE;
    const int first = max_int((x0 << shift) - left, 0),
              last = min_int(((setup->x1[lane] + 1) << shift) - left, tile->strip_count * TILE_SIZE) - 1;
    const int32_t record = tile->records.count + lane;
    const Edges *edge = setup->edge;
    const intv down0 = splat_int(edge[0].down[lane]), down1 = splat_int(edge[1].down[lane]),
               down2 = splat_int(edge[2].down[lane]);
    const floatv down = splat(setup->nearness.down[lane]), first_dy = to_float(y0 - starts->y0);
    const floatv farthest = splat(setup->farthest[lane]), nearest = splat(setup->nearest[lane]);
    float *const kept = tile->nearness;
    int32_t *const visible = tile->visible;
    FragmentList list = tile->fragments;
    maskv seen = first_lanes(0);

    // About half of a large triangle's box is empty.
    enum { TALL = 24 };
    bool tall = y1 - y0 >= TALL && last - first >= LANES;
    RowSpans spans;
    for (int column = first & -LANES, run = 0; column <= last; column += LANES, run = (run + 1) % LANES) {
        if (tall && run == 0)
            find_row_spans(setup, lane, ((column + left) >> shift) - x0, LANES >> shift, &spans);
        int top = tall ? spans.first[run] : 0, bottom = tall ? spans.last[run] : y1 - y0;
        intv x = (lane_index() + (column + left)) >> shift, dx = x - x0;
        maskv columns = columns_between(column, first, last);
        intv e0 = starts->edge[0] + edge[0].across[lane] * dx, e1 = starts->edge[1] + edge[1].across[lane] * dx;
        intv e2 = starts->edge[2] + edge[2].across[lane] * dx;
        floatv on_first_row = starts->nearness + setup->nearness.across[lane] * to_float(x - starts->x0), dy = first_dy;
        if (tall)
            e0 = step(e0, down0 * top), e1 = step(e1, down1 * top), e2 = step(e2, down2 * top), dy += (float)top;
        for (int slot = slot_of_column(column) + (y0 + top) * TILE_SIZE,
                 end = slot_of_column(column) + (y0 + bottom) * TILE_SIZE;
             slot <= end; slot += TILE_SIZE) {
            maskv covered = columns & covers(e0, e1, e2);
            floatv nearness = nearness_at(on_first_row, down, dy, farthest, nearest), held = load(kept + slot);
            maskv wins = covered & (mode == RASTER_LIST ? greater_equal(nearness, held) : greater(nearness, held));
            if (mode == RASTER_LIST) {
                fragments_append(&list, wins, lane_index() + slot, splat_int(record), nearness);
            } else {
                if (mode == RASTER_VISIBLE) {
                    intv rivals = load_int(visible + slot);
                    maskv tied = covered & equal(nearness, held);
                    if (__builtin_expect(any(tied), 0))
                        wins |= wins_ties(tile, tied, record, rivals);
                    store_int(visible + slot, choose(wins, record, rivals));
                }
                store(kept + slot, choose(wins, nearness, held));
            }
            seen |= wins;
            e0 = step(e0, down0), e1 = step(e1, down1), e2 = step(e2, down2), dy += 1;
        }
    }
    tile->fragments.count = list.count;
    return any(seen);
}

LANES_INLINE bool fill_for_one(RasterTile *tile, const Setup *setup, int lane, RasterMode mode)
{
    const Edges *edge = setup->edge;
    SampleStarts starts = {{splat_int(edge[0].at[lane]), splat_int(edge[1].at[lane]), splat_int(edge[2].at[lane])},
                           splat_int(setup->x0[lane]),
                           splat_int(setup->y0[lane]),
                           splat(setup->nearness.at[lane])};
    return fill_triangle(tile, setup, lane, &starts, 0, mode);
}
