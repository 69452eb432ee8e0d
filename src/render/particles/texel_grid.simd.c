// Filtering a grid: across each row of texels once, and then down.
#include "lanes/neighbours.h"
#include "render/particles/texel_filter.h"
#include <assert.h>

// Trilinear filtering passes at most two rows of texels for each row of pixels.
enum { MOST_TEXEL_ROWS = 3 * TILE_SIZE };

// The rows of texels that a grid passes, in order, and where each of its own rows lies between two of them.
typedef struct {
    int count;
    int32_t start[MOST_TEXEL_ROWS + MAX_LANES]; // in a plane
    int32_t above[TILE_SIZE];                   // of a group's samples, the highest's
    floatv fraction[TILE_SIZE];                 // laid out as the grid's v
    maskv lower[TILE_SIZE][2]; // those of a group's samples that lie at least one row of texels lower, and two
    bool any_two_lower;
} TexelRows;

LANES_INLINE bool find_rows(const PlaneLevel *level, const TexelGrid *grid, float shift, bool grouped, TexelRows *rows)
{
    const SampleGroup *group = grid->group;
    floatv whole[TILE_SIZE];
    int vectors = 0;
    do {
        Between y = between(&level->y, grid->v[vectors], shift);
        whole[vectors] = y.whole;
        rows->fraction[vectors] = y.fraction;
    } while (++vectors * (grouped ? 1 : LANES) < grid->rows);
    float one_end = whole[0][group->topmost], other_end = whole[vectors - 1][grouped ? group->bottommost : LANES - 1];
    float top = min_float(one_end, other_end);
    rows->count = (int)fabsf(one_end - other_end) + 2;
    if (rows->count > min_int(MOST_TEXEL_ROWS, 8 * grid->rows))
        return false;

    intv highest_sample = splat_int(one_end <= other_end ? group->topmost : group->bottommost), most_lower = {0};
    for (int i = 0; i < vectors; i++) {
        intv above = to_int(whole[i] - top);
        if (!grouped) {
            store_int(rows->above + i * LANES, above);
            continue;
        }
        intv least = (intv)permute((floatv)above, highest_sample), lower = above - least;
        rows->above[i] = least[0];
        rows->lower[i][0] = greater(lower, 0);
        rows->lower[i][1] = greater(lower, 1);
        most_lower = maxv(most_lower, lower);
    }
    rows->any_two_lower = any(greater(most_lower, 1));
    for (int i = 0; i < rows->count; i += LANES) {
        floatv row = top + to_float(minv(i + lane_index(), rows->count - 1));
        intv place = level->y.wrap == WRAP_CLAMP ? 1 + to_int(row) : place_of(&level->y, row);
        store_int(rows->start + i, place * level->pitch);
    }
    return !any(greater(most_lower, 2));
}

// Up to this many vectors of columns are filtered side by side.
enum { ABREAST = LANES == 16 ? 4 : 2 };

#define FOR_EACH_ABREAST(k, count)         \
    UNROLL                                 \
    for (int(k) = 0; (k) < ABREAST; (k)++) \
        if ((k) < (count))

typedef struct {
    floatv fraction;
    intv left;   // counted from `start`
    int start;   // in a row of a plane
    int vectors; // from there on, that hold all the texels: 1 or 2, or else 0
} TexelColumns;

// The texels from a group's leftmost sample in the first pixel of `first` to its rightmost in the last pixel of `last`.
LANES_INLINE TexelColumns columns_within(const PlaneLevel *level, const SampleGroup *group, const Between *x,
                                         const Between *first, const Between *last)
{
    float one_end = first->whole[group->leftmost],
          other_end = last->whole[LANES - group_size(group) + group->rightmost];
    float reach = fabsf(one_end - other_end) + 1, low = min_float(one_end, other_end);
    if (reach >= 2 * LANES)
        return (TexelColumns){x->fraction, place_of(&level->x, x->whole), 0, 0};
    return (TexelColumns){x->fraction, to_int(x->whole - low), place_of(&level->x, splat(low))[0],
                          reach < LANES ? 1 : 2};
}

// Returns whether one vector of texels serves them all, as it does for the few pixels of a large group's strip.
LANES_INLINE bool find_columns(const PlaneLevel *level, const SampleGroup *group, const floatv *u, int count,
                               float shift, TexelColumns columns[ABREAST])
{
    Between x[ABREAST];
    for (int k = 0; k < count; k++)
        x[k] = between(&level->x, u[k], shift);
    columns[0] = columns_within(level, group, x, x, &x[count - 1]);
    bool shared = columns->vectors == 1;
    intv low = to_int(x->whole) - columns->left;
    for (int k = shared; k < count; k++)
        columns[k] = shared ? (TexelColumns){x[k].fraction, to_int(x[k].whole) - low}
                            : columns_within(level, group, &x[k], &x[k], &x[k]);
    return shared;
}

// Rows of texels, filtered across. Two rows past the last may be read, but are never chosen.
typedef floatv Across[MOST_TEXEL_ROWS + 2][ABREAST];

// `count` vectors, all from the first's texels.
LANES_INLINE void filter_across(const float *plane, const TexelRows *rows, const TexelColumns *columns, int count,
                                int vectors, floatv *across)
{
    TexelColumns held[ABREAST];
    FOR_EACH_ABREAST (k, count)
        held[k] = columns[k];
    plane += columns->start;
    for (int i = 0, end = rows->count; i < end; i++, across += ABREAST) {
        floatv left[ABREAST], right[ABREAST];
        FOR_EACH_ABREAST (k, count)
            load_pairs(plane + rows->start[i], held[k].left, vectors, &left[k], &right[k]);
        FOR_EACH_ABREAST (k, count)
            across[k] = mixv(left[k], right[k], held[k].fraction);
    }
}

LANES_INLINE void filter_level_across(const float *plane, const TexelRows *rows, const TexelColumns *columns, int count,
                                      bool shared, Across across)
{
    if (shared && count == ABREAST) {
        filter_across(plane, rows, columns, ABREAST, 1, across[0]);
        return;
    }
    for (int k = 0; k < count; k++) {
        TexelColumns own = {columns[k].fraction, columns[k].left, columns[shared ? 0 : k].start,
                            shared ? 1 : columns[k].vectors};
        if (own.vectors == 1)
            filter_across(plane, rows, &own, 1, 1, &across[0][k]);
        else if (own.vectors == 2)
            filter_across(plane, rows, &own, 1, 2, &across[0][k]);
        else
            filter_across(plane, rows, &own, 1, 0, &across[0][k]);
    }
}

// One row of pixels on one level. Its samples lie up to `most_lower` rows of texels below the highest.
typedef struct {
    const floatv *first;
    floatv fraction;
    maskv lower[2];
} PixelRow;

// NOLINTBEGIN(clang-analyzer-core.*): it does not see what vector stores fill
LANES_INLINE PixelRow pixel_row(Across across, const TexelRows *rows, int row, int most_lower)
{
    PixelRow found = {across[rows->above[row]],
                      most_lower ? rows->fraction[row] : splat(((const float *)rows->fraction)[row])};
    UNROLL
    for (int i = 0; i < most_lower; i++)
        found.lower[i] = rows->lower[row][i];
    return found;
}

LANES_INLINE floatv filter_down(const PixelRow *row, int k, int most_lower)
{
    floatv upper = row->first[k], lower = row->first[ABREAST + k];
    UNROLL
    for (int i = 0; i < most_lower; i++) {
        upper = choose(row->lower[i], row->first[(i + 1) * ABREAST + k], upper);
        lower = choose(row->lower[i], row->first[(i + 2) * ABREAST + k], lower);
    }
    return mixv(upper, lower, row->fraction);
}
// NOLINTEND(clang-analyzer-core.*)

// Fills `count` vectors of columns of one channel.
LANES_INLINE void filter_levels_down(const TexelFilter *filter, const TexelGrid *grid, Across across[2],
                                     const TexelRows rows[2], int count, int most_lower, float *to)
{
    const int pitch = grid->vectors * LANES, coarse_lower = min_int(most_lower, 1), end = grid->rows;
    const floatv fraction = splat(filter->fraction);
    for (int row = 0; filter->level_count == 1 && row < end; row++) {
        PixelRow fine = pixel_row(across[0], &rows[0], row, most_lower);
        FOR_EACH_ABREAST (k, count)
            store(to + row * pitch + k * LANES, filter_down(&fine, k, most_lower));
    }
    for (int row = 0; filter->level_count == 2 && row < end; row++) {
        PixelRow fine = pixel_row(across[0], &rows[0], row, most_lower),
                 coarse = pixel_row(across[1], &rows[1], row, coarse_lower);
        FOR_EACH_ABREAST (k, count)
            store(to + row * pitch + k * LANES,
                  mixv(filter_down(&fine, k, most_lower), filter_down(&coarse, k, coarse_lower), fraction));
    }
}

bool texel_filter_grid(const TexelFilter *filter, const TexelGrid *grid, float *const out[4])
{
    const PlaneLevel *levels = &filter->planes->levels[filter->level];
    const int level_count = filter->level_count;
    const bool grouped = grid->group->shift;
    TexelRows rows[2];
    assert(level_count == 1 || level_count == 2);
    for (int i = 0; i < level_count; i++)
        if (!(grouped ? find_rows(&levels[i], grid, filter->shift.y, true, &rows[i])
                      : find_rows(&levels[i], grid, filter->shift.y, false, &rows[i])))
            return false;
    // The coarser level has under one texel a pixel.
    if (level_count == 2 && rows[1].any_two_lower)
        return false;

    for (int first = 0; first < grid->vectors; first += ABREAST) {
        int count = min_int(grid->vectors - first, ABREAST);
        TexelColumns columns[2][ABREAST];
        bool shared[2];
        for (int i = 0; i < level_count; i++)
            shared[i] = find_columns(&levels[i], grid->group, grid->u + first, count, filter->shift.x, columns[i]);
        for (int c = 0; c < 4; c++) {
            if (!out[c])
                continue;
            Across across[2];
            for (int i = 0; i < level_count; i++)
                filter_level_across(levels[i].channel[c], &rows[i], columns[i], count, shared[i], across[i]);
            float *to = out[c] + first * LANES;
            if (!grouped)
                filter_levels_down(filter, grid, across, rows, count, 0, to);
            else if (!rows->any_two_lower)
                filter_levels_down(filter, grid, across, rows, count, 1, to);
            else
                filter_levels_down(filter, grid, across, rows, count, 2, to);
        }
    }
    return true;
}
