#include "render/particles/texel_filter.h"
#include "lanes/neighbours.h"
#include "lanes/window.h"

bool texel_filter_begin(TexelFilter *filter, const TexelPlanes *planes, const TexCoords *at, const Variation *variation)
{
    if (!planes || variation->weight_error > 0) // only the sampler imitates a GPU's filter
        return false;
    float lod = 0;
    if (planes->map->filter != FILTER_BILINEAR) {
        Footprint footprint = sample_footprint(planes->map, at, variation);
        if (footprint.taps[0] > 1)
            return false;
        lod = footprint.lod[0];
    }
    float fraction = lod - (float)(int)lod;
    *filter = (TexelFilter){planes, (int)lod, fraction > 0 ? 2 : 1, fraction, variation->texel_shift};
    return filter->level >= planes->first_level;
}

// The texel before a coordinate, unwrapped, and how far it is to the next.
typedef struct {
    floatv whole, fraction;
} Between;

LANES_INLINE Between between(const PlaneAxis *axis, floatv coordinate, float shift)
{
    floatv position = sample_texel_position(coordinate, splat(axis->size), shift), whole = floorv(position);
    return (Between){axis->wrap == WRAP_CLAMP ? clampv(whole, -1, axis->size - 1) : whole, position - whole};
}

// Where a plane holds that texel, with the next one after it.
LANES_INLINE intv place_of(const PlaneAxis *axis, floatv whole)
{
    bool held = all(greater_equal(whole, -1) & less(whole, axis->period));
    return 1 + (held ? to_int(whole) : sample_wrap(WRAP_REPEAT, whole, splat(axis->period)));
}

// The squares of texels about a vector of points.
typedef struct {
    vec2v fraction;
    intv index;
    Window window;
} Squares;

LANES_INLINE vec4v read_squares(const PlaneLevel *level, int channel, const Squares *squares)
{
    const float *plane = level->channel[channel];
    return window_holds(&squares->window) ? window_squares(&squares->window, plane, level->pitch)
                                          : load_squares(plane, (const int32_t *)&squares->index, level->pitch);
}

void texel_filter_points(const TexelFilter *filter, const vec2v *uv, int count, float *const out[4], int place)
{
    Squares squares[2][BUNDLE_SIZE];
    for (int i = 0; i < filter->level_count; i++) {
        const PlaneLevel *level = &filter->planes->levels[filter->level + i];
        for (int k = 0; k < count; k++) {
            Between x = between(&level->x, uv[k].x, filter->shift.x), y = between(&level->y, uv[k].y, filter->shift.y);
            intv column = place_of(&level->x, x.whole), row = place_of(&level->y, y.whole);
            squares[i][k].fraction = (vec2v){x.fraction, y.fraction};
            squares[i][k].index = row * level->pitch + column;
            window_find(
                &squares[i][k].window, column, row,
                (WindowShape){WINDOW_SIDE - 2, WINDOW_SIDE - 2, level->pitch - WINDOW_SIDE, level->rows - WINDOW_SIDE});
        }
    }
    for (int c = 0; c < 4; c++)
        for (int i = 0; out[c] && i < filter->level_count; i++)
            for (int k = 0; k < count; k++) {
                const Squares *at = &squares[i][k];
                vec4v t = read_squares(&filter->planes->levels[filter->level + i], c, at);
                floatv value = mixv(mixv(t.x, t.y, at->fraction.x), mixv(t.z, t.w, at->fraction.x), at->fraction.y);
                float *to = out[c] + place + k * LANES;
                store(to, i ? mixv(load(to), value, filter->fraction) : value);
            }
}

// Trilinear filtering passes at most two rows of texels for each of pixels.
enum { MOST_TEXEL_ROWS = 3 * TILE_SIZE };

// The rows of texels that a grid passes, in order, and where each of its own rows lies between two of them.
typedef struct {
    int count;
    int32_t start[MOST_TEXEL_ROWS + MAX_LANES]; // in a plane
    int32_t above[TILE_SIZE];                   // of a group's samples, the highest's
    floatv fraction[TILE_SIZE];                 // laid out as the grid's v
    // A group's samples may lie up to two rows of texels lower. These do by at least one, and by two.
    int most_lower;
    maskv lower[TILE_SIZE][2];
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
    rows->most_lower = any(greater(most_lower, 1)) ? 2 : 1;
    for (int i = 0; i < rows->count; i += LANES) {
        floatv row = top + to_float(minv(i + lane_index(), rows->count - 1));
        intv place = level->y.wrap == WRAP_CLAMP ? 1 + to_int(row) : place_of(&level->y, row);
        store_int(rows->start + i, place * level->pitch);
    }
    return !any(greater(most_lower, 2));
}

typedef struct {
    floatv fraction;
    intv left;   // counted from `start`
    int start;   // in a row of a plane
    int vectors; // from there on, that hold all the texels: 1 or 2, or else 0
} TexelColumns;

LANES_INLINE TexelColumns find_columns(const PlaneLevel *level, const SampleGroup *group, floatv u, float shift)
{
    Between x = between(&level->x, u, shift);
    float one_end = x.whole[group->leftmost], other_end = x.whole[LANES - group_size(group) + group->rightmost];
    float last = fabsf(one_end - other_end) + 1, low = min_float(one_end, other_end);
    if (last >= 2 * LANES)
        return (TexelColumns){x.fraction, place_of(&level->x, x.whole), 0, 0};
    return (TexelColumns){x.fraction, to_int(x.whole - low), place_of(&level->x, splat(low))[0], last < LANES ? 1 : 2};
}

LANES_INLINE void filter_across(const float *plane, const TexelRows *rows, TexelColumns columns, int vectors,
                                floatv *across)
{
    for (int i = 0, count = rows->count; i < count; i++) {
        floatv left, right;
        load_pairs(plane + rows->start[i], columns.left, vectors, &left, &right);
        across[i] = mixv(left, right, columns.fraction);
    }
}

// `most_lower` is 0 for a single sample. Rows past the last may be read, but are never chosen.
LANES_INLINE floatv filter_down(const floatv *across, const TexelRows *rows, int row, int most_lower)
{
    // NOLINTBEGIN(clang-analyzer-core.*): it does not see what vector stores fill
    const floatv *first = across + rows->above[row];
    floatv upper = first[0], lower = first[1];
    UNROLL
    for (int i = 0; i < most_lower; i++) {
        upper = choose(rows->lower[row][i], first[i + 1], upper);
        lower = choose(rows->lower[row][i], first[i + 2], lower);
    }
    return mixv(upper, lower, most_lower ? rows->fraction[row] : splat(((const float *)rows->fraction)[row]));
    // NOLINTEND(clang-analyzer-core.*)
}

typedef floatv Across[MOST_TEXEL_ROWS + 2];

// Fills one vector of columns of one channel.
LANES_INLINE void filter_levels(const TexelFilter *filter, const TexelGrid *grid, Across across[2],
                                const TexelRows rows[2], int fine_lower, int coarse_lower, float *to)
{
    const int level_count = filter->level_count, pitch = grid->vectors * LANES;
    const floatv fraction = splat(filter->fraction);
    for (int row = 0, count = grid->rows; row < count; row++, to += pitch) {
        floatv value = filter_down(across[0], &rows[0], row, fine_lower);
        store(to,
              level_count == 1 ? value : mixv(value, filter_down(across[1], &rows[1], row, coarse_lower), fraction));
    }
}

bool texel_filter_grid(const TexelFilter *filter, const TexelGrid *grid, float *const out[4])
{
    const PlaneLevel *levels = &filter->planes->levels[filter->level];
    const int level_count = filter->level_count;
    const bool grouped = grid->group->shift;
    TexelRows rows[2];
    for (int i = 0; i < level_count; i++)
        if (!(grouped ? find_rows(&levels[i], grid, filter->shift.y, true, &rows[i])
                      : find_rows(&levels[i], grid, filter->shift.y, false, &rows[i])))
            return false;
    // The coarser level has under one texel a pixel.
    if (level_count == 2 && rows[1].most_lower > 1)
        return false;

    for (int vector = 0; vector < grid->vectors; vector++) {
        TexelColumns columns[2];
        for (int i = 0; i < level_count; i++)
            columns[i] = find_columns(&levels[i], grid->group, grid->u[vector], filter->shift.x);
        for (int c = 0; c < 4; c++) {
            if (!out[c])
                continue;
            Across across[2];
            for (int i = 0; i < level_count; i++) {
                const float *plane = levels[i].channel[c] + columns[i].start;
                if (columns[i].vectors == 1)
                    filter_across(plane, &rows[i], columns[i], 1, across[i]);
                else if (columns[i].vectors == 2)
                    filter_across(plane, &rows[i], columns[i], 2, across[i]);
                else
                    filter_across(plane, &rows[i], columns[i], 0, across[i]);
            }
            float *to = out[c] + vector * LANES;
            if (!grouped)
                filter_levels(filter, grid, across, rows, 0, 0, to);
            else if (rows->most_lower == 1)
                filter_levels(filter, grid, across, rows, 1, 1, to);
            else
                filter_levels(filter, grid, across, rows, 2, 1, to);
        }
    }
    return true;
}
