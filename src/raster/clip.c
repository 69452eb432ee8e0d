#include "raster/clip.h"

#include "raster/tile.h"
#include <string.h>

enum { X, Y, DEPTH, WEIGHT1, WEIGHT2, FIELDS };
enum { PLANES = 6 };

// Doubles, because a corner far outside must not cost the visible part its precision.
typedef struct {
    double field[FIELDS];
} Corner;

// Not negative on the side that is kept.
static double distance_inside(const View *view, int plane, const Corner *corner)
{
    const double *at = corner->field;
    if (plane < 2)
        return plane == 0 ? at[DEPTH] - view->near : view->far - at[DEPTH];
    double band = GUARD_BAND * (view->orthographic ? 1 : at[DEPTH]);
    double pixels = plane < 4 ? at[X] * 0.5 * view->width : at[Y] * 0.5 * view->height;
    return plane & 1 ? band - pixels : band + pixels;
}

static Corner cut(const Corner *inside, double inside_distance, const Corner *outside, double outside_distance)
{
    double t = inside_distance / (inside_distance - outside_distance);
    Corner corner;
    for (int i = 0; i < FIELDS; i++)
        corner.field[i] = inside->field[i] + (outside->field[i] - inside->field[i]) * t;
    return corner;
}

static int clip_to_plane(const View *view, int plane, Corner polygon[MAX_CLIPPED_CORNERS], int count)
{
    double distance[MAX_CLIPPED_CORNERS];
    bool whole = true;
    for (int i = 0; i < count; i++) {
        distance[i] = distance_inside(view, plane, &polygon[i]);
        whole &= distance[i] >= 0;
    }
    if (whole)
        return count;
    Corner kept[2 * MAX_CLIPPED_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        int next = i + 1 == count ? 0 : i + 1;
        bool inside = distance[i] >= 0;
        if (inside)
            kept[kept_count++] = polygon[i];
        if (inside != (distance[next] >= 0)) {
            int from = inside ? i : next, to = inside ? next : i;
            kept[kept_count++] = cut(&polygon[from], distance[from], &polygon[to], distance[to]);
        }
    }
    // Only rounding, on a polygon without area, can give more than one new corner.
    kept_count = min_int(kept_count, MAX_CLIPPED_CORNERS);
    memcpy(polygon, kept, sizeof(Corner) * (size_t)kept_count);
    return kept_count;
}

// False if a position is not finite.
static bool widen(const ClipCorner *corners, int count, Corner *out)
{
    for (const ClipCorner *c = corners; c < corners + count; c++) {
        if (!isfinite(c->x) || !isfinite(c->y) || !isfinite(c->depth))
            return false;
        *out++ = (Corner){{c->x, c->y, c->depth, c->weight1, c->weight2}};
    }
    return true;
}

static void narrow(const View *view, const Corner *corners, int count, ClipCorner *out)
{
    for (int i = 0; i < count; i++) {
        const double *at = corners[i].field;
        out[i] = (ClipCorner){(float)at[X], (float)at[Y], clamp_float((float)at[DEPTH], view->near, view->far),
                              (float)at[WEIGHT1], (float)at[WEIGHT2]};
    }
}

int clip_triangle(const View *view, const ClipCorner corners[3], ClipCorner out[MAX_CLIPPED_CORNERS])
{
    Corner polygon[MAX_CLIPPED_CORNERS];
    if (!widen(corners, 3, polygon))
        return 0;
    int count = 3;
    for (int plane = 0; plane < PLANES; plane++)
        count = clip_to_plane(view, plane, polygon, count);
    narrow(view, polygon, count, out);
    return count;
}

bool clip_line(const View *view, ClipCorner ends[2])
{
    Corner line[2];
    if (!widen(ends, 2, line))
        return false;
    for (int plane = 0; plane < PLANES; plane++) {
        const double distance[2] = {distance_inside(view, plane, &line[0]), distance_inside(view, plane, &line[1])};
        if (distance[0] < 0 && distance[1] < 0)
            return false;
        for (int i = 0; i < 2; i++)
            if (distance[i] < 0)
                line[i] = cut(&line[!i], distance[!i], &line[i], distance[i]);
    }
    narrow(view, line, 2, ends);
    return true;
}
