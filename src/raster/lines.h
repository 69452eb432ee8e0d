// Lines and points, a lane each, as the two triangles that cover the same samples. Part of raster.simd.c.
//
// The corners are whole sub-pixels, so set-up snaps them to where they already are.
#pragma once

#include "raster/setup.h"

// One end. Its place is in sub-pixels from the picture's centre, y down.
typedef struct {
    intv x, y;
    floatv nearness;
    floatv weight; // of the line's second vertex; in perspective, times the nearness
} LineEnd;

// The quad from `ends[0]` to `ends[1]`. Its corners lie half its width to either side of them.
typedef struct {
    LineEnd ends[2];
    intv half_x, half_y;
} Ribbon;

LANES_INLINE LineEnd line_end(const View *view, const ClipTriangles *in, int corner)
{
    floatv inverse_w = view->orthographic ? splat(1) : 1 / in->depth[corner];
    return (LineEnd){snap(in->x[corner] * inverse_w, view->width * (SUBPIXELS / 2), 0),
                     snap(in->y[corner] * inverse_w, view->height * (-SUBPIXELS / 2), 0),
                     view->orthographic ? -in->depth[corner] : inverse_w, in->weight1[corner] * inverse_w};
}

// The way from the nearest sample, in -127..128.
LANES_INLINE intv from_sample(intv at, int size, int sample)
{
    const int half = SUBPIXELS / 2;
    return ((at + (size * half - sample + half - 1)) & (SUBPIXELS - 1)) - (half - 1);
}

// Direct3D 11.3, section 3.4.3: a line covers the pixels whose diamond it leaves. Those are the pixels of its
// parallelogram, once an end that lies in a diamond has been drawn back to just before that diamond's centre.
static void leave_diamonds(const RasterTile *tile, maskv y_major, LineEnd ends[2])
{
    const View *view = tile->view;
    const LineEnd from = ends[0], to = ends[1];
    intv run = choose(y_major, to.y - from.y, to.x - from.x), way = choose(less(run, 0), splat_int(-1), 1);
    floatv least_nearness = view->orthographic ? splat(-INFINITY) : 0.5f * minv(from.nearness, to.nearness);
    for (LineEnd *end = ends; end < ends + 2; end++) {
        intv x = from_sample(end->x, view->width, tile->group->origin.x);
        intv y = from_sample(end->y, view->height, tile->group->origin.y);
        intv distance = maxv(x, -x) + maxv(y, -y), past = choose(y_major, y, x) * way;
        // A diamond owns its lower edges, and for a steep line its right corner too.
        maskv owns_edge = greater(y, 0) | (y_major & equal(x, SUBPIXELS / 2));
        maskv inside = less(distance, SUBPIXELS / 2) | (equal(distance, SUBPIXELS / 2) & owns_edge);
        maskv moves = inside & greater_equal(past, 0) & ~equal(run, 0);
        floatv back = choose(moves, to_float(past + 1) / to_float(maxv(run * way, 1)), 0);
        end->x -= round_to_int(back * to_float(to.x - from.x));
        end->y -= round_to_int(back * to_float(to.y - from.y));
        // Its values are carried on, unless that would take it past the horizon.
        floatv nearness = end->nearness - back * (to.nearness - from.nearness);
        maskv carried = greater(nearness, least_nearness);
        end->nearness = choose(carried, nearness, end->nearness);
        end->weight = choose(carried, end->weight - back * (to.weight - from.weight), end->weight);
    }
}

// Its width runs to the right of its way on the screen, which makes both triangles face the eye.
static Ribbon ribbon_of_line(const RasterTile *tile, const ClipTriangles *in)
{
    Ribbon ribbon = {{line_end(tile->view, in, 0), line_end(tile->view, in, 1)}};
    floatv dx = to_float(ribbon.ends[1].x - ribbon.ends[0].x), dy = to_float(ribbon.ends[1].y - ribbon.ends[0].y);
    maskv y_major = greater(absv(dy), absv(dx));
    vec2v half = {choose(y_major, with_sign_of(splat(0.5f), -dy), 0),
                  choose(y_major, 0, with_sign_of(splat(0.5f), dx))};
    if (tile->lines == LINE_DIAMONDS) {
        leave_diamonds(tile, y_major, ribbon.ends);
    } else if (tile->lines != LINE_PARALLELOGRAM) {
        floatv scale = (tile->lines == LINE_WIDE ? 0.7f : 0.5f) / sqrtv(maxv(square(dx) + square(dy), 1));
        half = (vec2v){-dy * scale, dx * scale};
    }
    ribbon.half_x = round_to_int(half.x * SUBPIXELS);
    ribbon.half_y = round_to_int(half.y * SUBPIXELS);
    return ribbon;
}

// A square of one pixel.
static Ribbon ribbon_of_point(const RasterTile *tile, const ClipTriangles *in)
{
    LineEnd center = line_end(tile->view, in, 0);
    Ribbon ribbon = {{center, center}, splat_int(0), splat_int(SUBPIXELS / 2)};
    ribbon.ends[0].x -= SUBPIXELS / 2;
    ribbon.ends[1].x += SUBPIXELS / 2;
    return ribbon;
}

// Replaces the corners by those of its first or second triangle.
static void ribbon_triangle(const View *view, const Ribbon *ribbon, int which, ClipTriangles *out)
{
    static const struct {
        int end, side;
    } corners[2][3] = {{{0, -1}, {0, 1}, {1, 1}}, {{0, -1}, {1, 1}, {1, -1}}};
    for (int i = 0; i < 3; i++) {
        const LineEnd *end = &ribbon->ends[corners[which][i].end];
        int side = corners[which][i].side;
        floatv w = view->orthographic ? splat(1) : 1 / end->nearness;
        out->x[i] = to_float(end->x + side * ribbon->half_x) / (0.5f * SUBPIXELS * (float)view->width) * w;
        out->y[i] = to_float(end->y + side * ribbon->half_y) / (-0.5f * SUBPIXELS * (float)view->height) * w;
        out->depth[i] = view->orthographic ? -end->nearness : w;
        out->weight1[i] = end->weight * w;
        out->weight2[i] = splat(0);
    }
}
