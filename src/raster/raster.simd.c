#include "raster/raster.h"

#include "lanes/vec3v.h"
#include "raster/clip.h"
#include "raster/fill_group.h"
#include "raster/fill_small.h"
#include "raster/lines.h"
#include <float.h>

void raster_begin(RasterTile *tile, const View *view, TileGrid grid, int index, const SampleGroup *group)
{
    tile->view = view;
    tile->x = grid.origin + index % grid.columns * grid.stride;
    tile->y = grid.origin + index / grid.columns * grid.stride;
    tile->inside =
        (PixelRect){max_int(-tile->x, 0), max_int(-tile->y, 0), min_int(view->width - tile->x, TILE_SIZE) - 1,
                    min_int(view->height - tile->y, TILE_SIZE) - 1};
    tile->group = group;
    tile->first_row = 0;
    tile->last_row = TILE_SIZE - 1;
    tile->records.count = tile->starts.count = tile->fragments.count = 0;
    raster_focus(tile, 0, (tile->inside.x1 << group->shift) / TILE_SIZE + 1);
    float *nearness = tile->nearness;
    int32_t *visible = tile->visible;
    for (int i = 0, end = tile->strip_count * TILE_AREA; i < end; i += LANES)
        store(nearness + i, splat(-INFINITY));
    if (visible)
        memset(visible, NO_RECORD, sizeof(int32_t[TILE_AREA]) * (size_t)tile->strip_count);
}

void raster_focus(RasterTile *tile, int first_strip, int strip_count)
{
    int moved = (first_strip - tile->first_strip) * TILE_AREA;
    tile->nearness += moved;
    if (tile->visible)
        tile->visible += moved;
    tile->first_strip = first_strip;
    tile->strip_count = strip_count;
}

bool raster_hides(const RasterTile *tile, const VisibleCluster *cluster)
{
    PixelRect box = raster_slots_of(tile, cluster->rect);
    float nearest = cluster->nearness;
    if (tile->depth_slack != 0)
        nearest += fabsf(tile->depth_slack) * depth_margin(tile->view);
    for (int x = box.x0 & -LANES; x <= box.x1; x += LANES) {
        const float *column = tile->nearness + slot_of_column(x);
        floatv farthest = splat(INFINITY);
        for (int y = box.y0; y <= box.y1; y++)
            farthest = minv(farthest, load(column + y * TILE_SIZE));
        if (any(~greater(farthest, nearest) & columns_between(x, box.x0, box.x1)))
            return false;
    }
    return true;
}

LANES_INLINE unsigned commit_visible(RasterTile *tile, int first)
{
    const FragmentList list = tile->fragments;
    const TriangleRecord *records = tile->records.items;
    float *kept = tile->nearness;
    int32_t *visible = tile->visible;
    unsigned won = 0;
    for (int i = first; i < list.count; i++) {
        int32_t slot = list.slot[i], record = list.record[i], rival = visible[slot];
        float nearness = list.nearness[i], held = kept[slot];
        int wins = nearness > held;
        if (__builtin_expect(nearness == held, 0))
            wins = rival != NO_RECORD && records[record].triangle < records[rival].triangle;
        kept[slot] = max_float(nearness, held);
        visible[slot] = rival ^ ((rival ^ record) & -wins);
        won |= (unsigned)wins;
    }
    return won;
}

// Returns whether any of them is visible now.
static bool commit(RasterTile *tile, int first)
{
    const FragmentList list = tile->fragments;
    bool won = false;
    if (tile->visible) {
        won = commit_visible(tile, first);
    } else {
        for (int i = first; i < list.count; i++)
            tile->nearness[list.slot[i]] = max_float(list.nearness[i], tile->nearness[list.slot[i]]);
    }
    tile->fragments.count = first;
    return won;
}

void raster_commit(RasterTile *tile, int first)
{
    commit(tile, first);
}

// Writes a record for every lane after the tile's last, without counting them yet.
LANES_INLINE void write_records(RasterTile *tile, const Projected *projected, const ClipTriangles *in,
                                const Setup *setup)
{
    Planes first = plane_through(setup->share, setup->weight1), second = plane_through(setup->share, setup->weight2);
    intv side = choose(setup->back, splat_int(2 * projected->instance + 1), 2 * projected->instance);

    ARRAY_RESERVE(tile->arena, &tile->records, LANES);
    TriangleRecord *records = tile->records.items + tile->records.count;
    STORE_QUADS(lane, &records[lane].nearness.at,
                (vec4v){setup->unbiased_nearness, setup->nearness.across, setup->nearness.down,
                        (floatv)(setup->y0 * TILE_SIZE + setup->x0)});
    STORE_QUADS(lane, &records[lane].weight1.at, (vec4v){first.at, first.across, first.down, (floatv)in->triangle});
    STORE_QUADS(lane, &records[lane].weight2.at, (vec4v){second.at, second.across, second.down, (floatv)side});
    STORE_QUADS(lane, (float *)records[lane].vertex,
                (vec4v){(floatv)in->vertex[0], (floatv)in->vertex[1], (floatv)in->vertex[2],
                        (floatv)splat_int(projected->tag)});
}

// Returns whether any fragment was kept.
LANES_INLINE bool draw_small_triangles(RasterTile *tile, const Setup *setup, RasterMode mode, unsigned *left)
{
    int first = tile->fragments.count;
    reserve_fragments(tile);
    *left &= ~list_small_triangles(tile, setup);
    return mode == RASTER_LIST ? drop_hidden_fragments(tile, first) : commit(tile, first);
}

// `grouped`: the group has several samples.
LANES_INLINE void draw_triangles(RasterTile *tile, const Projected *projected, const ClipTriangles *in, maskv live,
                                 RasterMode mode, bool grouped)
{
    Setup setup;
    if (!set_up(tile, projected, in, live, grouped, &setup))
        return;
    if (mode != RASTER_DEPTH)
        write_records(tile, projected, in, &setup);

    unsigned left = mask_bits(setup.live);
    bool seen = !grouped && draw_small_triangles(tile, &setup, mode, &left);
    left = left ? left & ~mask_bits(misses_rectangle(&setup, grouped)) : 0;
    seen |= grouped ? fill_for_group(tile, &setup, left, mode) : fill_for_one(tile, &setup, left, mode);
    if (!seen || mode == RASTER_DEPTH)
        return;
    tile->records.count += LANES;
    // Shading will want the vertices. Neighbours share them, so one corner of each triangle finds nearly all.
    const uint32_t *vertex = (const uint32_t *)&in->vertex[0];
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
        __builtin_prefetch(&projected->vertices[vertex[lane]], 0, 2);
}

// One copy of the code for each case.
static void draw_packet(RasterTile *tile, const Projected *projected, const ClipTriangles *in, maskv live,
                        RasterMode mode)
{
    bool grouped = tile->group->shift;
    if (mode == RASTER_DEPTH)
        draw_triangles(tile, projected, in, live, RASTER_DEPTH, false);
    else if (mode == RASTER_VISIBLE && !grouped)
        draw_triangles(tile, projected, in, live, RASTER_VISIBLE, false);
    else if (mode == RASTER_VISIBLE)
        draw_triangles(tile, projected, in, live, RASTER_VISIBLE, true);
    else if (!grouped)
        draw_triangles(tile, projected, in, live, RASTER_LIST, false);
    else
        draw_triangles(tile, projected, in, live, RASTER_LIST, true);
}

// Clips the lanes of `bits` one by one, and draws the fans that are left.
static void draw_clipped(RasterTile *tile, const Projected *projected, const ClipTriangles *in, unsigned bits,
                         RasterMode mode)
{
    ClipTriangles fans = *in;
    int count = 0;
    FOR_EACH_BIT (lane, bits) {
        ClipCorner corners[3], polygon[MAX_CLIPPED_CORNERS];
        for (int i = 0; i < 3; i++)
            corners[i] = (ClipCorner){in->x[i][lane], in->y[i][lane], in->depth[i][lane], i == 1, i == 2};
        int corner_count = clip_triangle(tile->view, corners, polygon);
        for (int last = 2; last < corner_count; last++) {
            for (int i = 0; i < 3; i++) {
                const ClipCorner *corner = &polygon[i ? last - 2 + i : 0];
                fans.x[i][count] = corner->x;
                fans.y[i][count] = corner->y;
                fans.depth[i][count] = corner->depth;
                fans.weight1[i][count] = corner->weight1;
                fans.weight2[i][count] = corner->weight2;
                fans.vertex[i][count] = in->vertex[i][lane];
            }
            fans.triangle[count] = in->triangle[lane];
            if (++count == LANES) {
                draw_packet(tile, projected, &fans, first_lanes(count), mode);
                count = 0;
            }
        }
    }
    if (count)
        draw_packet(tile, projected, &fans, first_lanes(count), mode);
}

// The lanes that the clipper would leave as they are. Those on the very border go through it all the same.
LANES_INLINE maskv inside_clip_planes(const View *view, const ClipTriangles *in)
{
    const float band = 2 * (GUARD_BAND - 1);
    maskv inside = first_lanes(LANES);
    UNROLL
    for (int i = 0; i < 3; i++) {
        floatv reach = view->orthographic ? splat(band) : band * in->depth[i];
        inside &= greater_equal(in->depth[i], max_float(view->near, -FLT_MAX)) &
                  less_equal(in->depth[i], min_float(view->far, FLT_MAX));
        inside &= less(absv(in->x[i]) * (float)view->width, reach) & less(absv(in->y[i]) * (float)view->height, reach);
    }
    return inside;
}

// The lanes whose three corners all have sign·coordinate / w beyond `bound`, as a half-space of clip space.
LANES_INLINE maskv all_beyond(const View *view, const floatv coordinate[3], const floatv depth[3], float sign,
                              float bound)
{
    maskv beyond = first_lanes(LANES);
    UNROLL
    for (int i = 0; i < 3; i++)
        beyond &= greater(sign * coordinate[i], view->orthographic ? splat(bound) : bound * depth[i]);
    return beyond;
}

// The lanes that miss the tile by so many pixels or more, which saves clipping them in every tile.
LANES_INLINE maskv outside_tile(const RasterTile *tile, const ClipTriangles *in, int margin)
{
    const View *view = tile->view;
    float pixel_x = 2.0f / (float)view->width, pixel_y = 2.0f / (float)view->height;
    return all_beyond(view, in->x, in->depth, 1, (float)(tile->x + TILE_SIZE + margin) * pixel_x - 1) |
           all_beyond(view, in->x, in->depth, -1, 1 - (float)(tile->x - margin) * pixel_x) |
           all_beyond(view, in->y, in->depth, -1, (float)(tile->y + TILE_SIZE + margin) * pixel_y - 1) |
           all_beyond(view, in->y, in->depth, 1, 1 - (float)(tile->y - margin) * pixel_y);
}

// Those of `bits` are clipped one by one, and stay in their lanes.
static maskv clip_lines(const View *view, ClipTriangles *in, unsigned bits)
{
    FOR_EACH_BIT (lane, bits) {
        ClipCorner ends[2];
        for (int i = 0; i < 2; i++)
            ends[i] = (ClipCorner){in->x[i][lane], in->y[i][lane], in->depth[i][lane], (float)i};
        bits ^= (unsigned)!clip_line(view, ends) << lane;
        for (int i = 0; i < 2; i++) {
            in->x[i][lane] = ends[i].x;
            in->y[i][lane] = ends[i].y;
            in->depth[i][lane] = ends[i].depth;
            in->weight1[i][lane] = ends[i].weight1;
        }
    }
    return mask_of_bits(bits);
}

// The spare places of a mesh's last packet repeat its last triangle's number.
LANES_INLINE maskv real_lanes(const TrianglePacket *packet, int at)
{
    unsigned real = 0;
    for (int lane = 0; lane < LANES; lane++)
        real |= (unsigned)(at + lane == 0 || packet->triangle[at + lane] != packet->triangle[at + lane - 1]) << lane;
    return mask_of_bits(real);
}

__attribute__((noinline)) static void draw_lines_or_points(RasterTile *tile, const Projected *projected,
                                                           const ClipTriangles *corners, const TrianglePacket *packet,
                                                           int at, RasterMode mode)
{
    ClipTriangles in = *corners;
    maskv whole = inside_clip_planes(tile->view, &in), live = real_lanes(packet, at) & ~outside_tile(tile, &in, 2);
    live &= whole | clip_lines(tile->view, &in, mask_bits(live & ~whole));
    if (!any(live))
        return;
    Ribbon ribbon = projected->topology == TOPOLOGY_LINES ? ribbon_of_line(tile, &in) : ribbon_of_point(tile, &in);
    Projected facing = *projected;
    facing.mirrored = false;
    facing.faces = FACES_BOTH;
    for (int which = 0; which < 2; which++) {
        ribbon_triangle(tile->view, &ribbon, which, &in);
        draw_packet(tile, &facing, &in, live, mode);
    }
}

void raster_prefetch(const VisibleCluster *cluster)
{
    const char *bytes = (const char *)cluster->packets;
    for (size_t at = 0; at < sizeof(TrianglePacket) * (size_t)cluster->packet_count; at += 64)
        __builtin_prefetch(bytes + at);
}

void raster_cluster(RasterTile *tile, const VisibleCluster *cluster, RasterMode mode)
{
    const Projected *projected = cluster->projected;
    ClipTriangles in;
    UNROLL
    for (int i = 0; i < 3; i++) {
        in.weight1[i] = splat(i == 1);
        in.weight2[i] = splat(i == 2);
    }
    for (int first = 0; first < cluster->packet_count * PACKET_SIZE; first += LANES) {
        const TrianglePacket *packet = &cluster->packets[first / PACKET_SIZE];
        int at = first % PACKET_SIZE;
        UNROLL
        for (int i = 0; i < 3; i++) {
            vec3v p = projected->gathers
                          ? xyz(LOAD_QUADS(lane, &projected->vertices[packet->vertex[i][at + lane]].position.x))
                          : (vec3v){load(packet->position[i][0] + at), load(packet->position[i][1] + at),
                                    load(packet->position[i][2] + at)};
            in.x[i] = affine(projected->rows.x, p);
            in.y[i] = affine(projected->rows.y, p);
            in.depth[i] = affine(projected->rows.depth, p);
            if (mode != RASTER_DEPTH)
                in.vertex[i] = load_int(packet->vertex[i] + at);
        }
        in.triangle = load_int(packet->triangle + at) + projected->first_triangle;
        if (projected->topology != TOPOLOGY_TRIANGLES) {
            draw_lines_or_points(tile, projected, &in, packet, at, mode);
            continue;
        }

        maskv whole = first_lanes(LANES);
        if (cluster->may_need_clipping && !all(whole = inside_clip_planes(tile->view, &in)))
            draw_clipped(tile, projected, &in, mask_bits(~whole & ~outside_tile(tile, &in, 1)), mode);
        draw_packet(tile, projected, &in, whole, mode);
    }
}
