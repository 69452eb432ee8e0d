// Conservative screen bounds of boxes, a lane each.
#include "lanes/vec3v.h"
#include "raster/clusters.h"

#include <float.h>

// More than transforming a vertex can lose, relative to the largest term.
#define ROUNDING 0x1p-20f
// For snapping, and for the tolerance map's shifted samples.
#define SLACK_PIXELS 0.25f
// How far a line or a point may reach past its vertices.
#define RIBBON_PIXELS 1.25f

// A row of the transform over a box: its value at the centre, and its change to each face.
typedef struct {
    floatv center, half[3], error;
} RowOverBox;

LANES_INLINE RowOverBox row_over_box(const float row[4], vec3v center, vec3v half)
{
    floatv largest = fabsf(row[0]) * (absv(center.x) + half.x) + fabsf(row[1]) * (absv(center.y) + half.y) +
                     fabsf(row[2]) * (absv(center.z) + half.z) + fabsf(row[3]);
    return (RowOverBox){affine(row, center), {row[0] * half.x, row[1] * half.y, row[2] * half.z}, ROUNDING * largest};
}

LANES_INLINE floatv at_corner(const RowOverBox *row, int corner)
{
    return row->center + (corner & 1 ? row->half[0] : -row->half[0]) + (corner & 2 ? row->half[1] : -row->half[1]) +
           (corner & 4 ? row->half[2] : -row->half[2]);
}

LANES_INLINE floatv radius(const RowOverBox *row)
{
    return absv(row->half[0]) + absv(row->half[1]) + absv(row->half[2]) + row->error;
}

typedef struct {
    floatv low, high;
} Span;

// The range of row / w over what lies in front of the eye. Corners in front give a first range; if one behind lies
// outside the wedge that this spans, the box reaches infinity on that side (Blinn 1996).
LANES_INLINE Span projected_span(const RowOverBox *row, const floatv w[8], const floatv inverse_w[8], bool all_in_front)
{
    Span span = {splat(FLT_MAX), splat(-FLT_MAX)};
    UNROLL
    for (int corner = 0; corner < 8; corner++) {
        floatv value = at_corner(row, corner) * inverse_w[corner];
        maskv in_front = greater(w[corner], 0);
        span = (Span){choose(in_front, minv(value, span.low), span.low),
                      choose(in_front, maxv(value, span.high), span.high)};
    }
    if (all_in_front)
        return span;
    Span whole = span;
    for (int corner = 0; corner < 8; corner++) {
        floatv value = at_corner(row, corner);
        maskv behind = ~greater(w[corner], 0);
        whole.low = choose(behind & ~greater(value - row->error, span.low * w[corner]), -FLT_MAX, whole.low);
        whole.high = choose(behind & ~less(value + row->error, span.high * w[corner]), FLT_MAX, whole.high);
    }
    return whole;
}

// From device coordinates to pixels about the picture's centre, widened by all that rounding could add.
LANES_INLINE Span in_pixels(Span span, floatv error, float half_size, float slack)
{
    return (Span){(span.low - error) * half_size - slack, (span.high + error) * half_size + slack};
}

// NaN, from a box that overflows, gives the whole picture.
LANES_INLINE void pixel_range(floatv low, floatv high, int size, intv *first, intv *last)
{
    float half = 0.5f * (float)size;
    *first = to_int(clampv(low + half, 0, (float)size));
    *last = to_int(floorv(maxv(minv(high + half, (float)size - 1), -1)));
}

int ISA_NAME(clusters_bound)(const View *view, const ClipRows *rows, const Mesh *mesh, int first, int count,
                             bool no_culling, VisibleCluster *out)
{
    int found = 0;
    float slack = mesh->topology == TOPOLOGY_TRIANGLES ? SLACK_PIXELS : RIBBON_PIXELS;
    for (int start = 0; start < count; start += LANES) {
        const Cluster *clusters = mesh->clusters + first + start;
        intv at = 2 * minv(lane_index(), count - start - 1);
        vec4v front = gather_quads((const float *)clusters, at), back = gather_quads((const float *)clusters, at + 1);
        vec3v low = xyz(front), high = {front.w, back.x, back.y};
        vec3v half = scale(sub(high, low), splat(0.5f)), center = add(low, half);
        RowOverBox x = row_over_box(rows->x, center, half), y = row_over_box(rows->y, center, half);
        RowOverBox depth = row_over_box(rows->depth, center, half);
        floatv nearest = depth.center - radius(&depth), farthest = depth.center + radius(&depth);
        maskv hidden = less(farthest, view->near) | greater(nearest, view->reach);
        if (all(hidden) && !no_culling)
            continue;
        floatv closest = maxv(nearest, view->near);

        Span across = {x.center - radius(&x), x.center + radius(&x)},
             up = {y.center - radius(&y), y.center + radius(&y)};
        floatv error = splat(ROUNDING), nearness = -closest;
        if (!view->orthographic) {
            floatv w[8], inverse_w[8];
            UNROLL
            for (int corner = 0; corner < 8; corner++)
                inverse_w[corner] = 1 / (w[corner] = at_corner(&depth, corner));
            bool all_in_front = all(greater(nearest, 0));
            across = projected_span(&x, w, inverse_w, all_in_front);
            up = projected_span(&y, w, inverse_w, all_in_front);
            nearness = 1 / closest;
            error += 2 * (x.error + y.error + depth.error) * nearness;
        }
        across = in_pixels(across, error, 0.5f * (float)view->width, slack);
        up = in_pixels(up, error, 0.5f * (float)view->height, slack);
        intv x0, y0, x1, y1;
        pixel_range(across.low, across.high, view->width, &x0, &x1);
        pixel_range(-up.high, -up.low, view->height, &y0, &y1);

        hidden |= less(x1, x0) | less(y1, y0);
        floatv extent = maxv(maxv(-across.low, across.high), maxv(-up.low, up.high));
        unsigned whole =
            mask_bits(greater(nearest, view->near) & less(farthest, view->far) & less(extent, GUARD_BAND / 2.0f));
        FOR_EACH_BIT (lane, mask_bits(no_culling ? first_lanes(count - start) : first_lanes(count - start) & ~hidden)) {
            VisibleCluster *cluster = &out[found++];
            *cluster = (VisibleCluster){.rect = {x0[lane], y0[lane], x1[lane], y1[lane]},
                                        .packets = mesh->packets + clusters[lane].first_packet,
                                        .nearness = nearness[lane],
                                        .packet_count = (int16_t)clusters[lane].packet_count,
                                        .may_need_clipping = no_culling || !(whole >> lane & 1)};
            if (no_culling)
                cluster->rect = (PixelRect){0, 0, view->width - 1, view->height - 1};
            // A line's depth is carried past its ends.
            if (no_culling || mesh->topology == TOPOLOGY_LINES)
                cluster->nearness = INFINITY;
        }
    }
    return found;
}
