// Rasterizing clusters into one tile, at one group of samples, by the GPU's rules.
//
// Coverage is exact: corners snap to 1/256 pixel, and integer edges with the top-left rule give a shared edge to one
// triangle. Depth is kept as *nearness*, a float that is linear on screen and larger for what is nearer: 1 / depth in
// perspective, and -depth otherwise. Equal nearness goes to the earlier triangle, whatever the order of arrival.
// Materials are unknown here: to test alpha, list the fragments, drop some, and commit the rest.
#pragma once

#include "raster/clusters.h"
#include "raster/slots.h"

// A value that is linear on screen: at + across·dx + down·dy, in pixels from the sample of a reference pixel.
typedef struct {
    float at, across, down;
} Plane;

// What shading needs of a triangle. Its corners 1 and 2 weigh weight / nearness (orthographic: just weight).
typedef struct {
    Plane nearness;
    int32_t reference; // the pixel, as y·TILE_SIZE + x; in a group of several samples, the first of its PlaneStarts
    Plane weight1;
    int32_t triangle; // counted through all instances
    Plane weight2;
    int32_t instance_and_side; // 2·instance, plus 1 for a back face
    uint32_t vertex[3];
    int32_t tag;
} TriangleRecord;

// What differs in a triangle's record from one sample of a group to the next: the planes' `at`, and the pixel.
typedef struct {
    float nearness, weight1, weight2;
    int32_t reference;
} PlaneStarts;

// Samples that a triangle covers, side by side for lanes. There is always room for MAX_LANES more.
typedef struct {
    int32_t *slot, *record;
    float *nearness;
    int count, capacity;
} FragmentList;

typedef enum {
    RASTER_DEPTH,   // keep the nearest depth
    RASTER_VISIBLE, // and the record of its triangle
    RASTER_LIST,    // append to `fragments` all that is not behind the kept depth, and change nothing else
} RasterMode;

enum { NO_RECORD = -1 };

typedef struct {
    const View *view;
    int x, y;         // of the tile's corner in the picture
    PixelRect inside; // the part of the tile that is drawn, counted from that corner
    const SampleGroup *group;
    int first_strip, strip_count; // in focus: only these are drawn, and slots count from the first
    int first_row, last_row;      // RASTER_LIST may leave out the fragments of other rows
    float slope_bias;             // triangles move away by this many times their steepest change over a pixel
    float depth_slack;            // and by up to this many margins within which a GPU may let either surface win
    int dropped_bits;             // corners snap to a grid that is coarser by so many bits
    LineShape lines;

    float *nearness;  // of each slot
    int32_t *visible; // indices into `records`; NULL if only depth is kept
    ARRAY(TriangleRecord) records;
    ARRAY(PlaneStarts) starts;
    FragmentList fragments;
    Arena *arena;
} RasterTile;

// Aims at a tile of the grid, with all its strips in focus, and empties it. The lists keep their memory. The group has
// at most LANES samples.
void raster_begin(RasterTile *tile, const View *view, TileGrid grid, int index, const SampleGroup *group);

// Narrows or widens what is drawn. The list of fragments must be empty.
void raster_focus(RasterTile *tile, int first_strip, int strip_count);

// The columns of slots, counted from the focus, and the rows, that the pixels of `rect` have in it.
static inline PixelRect raster_slots_of(const RasterTile *tile, PixelRect rect)
{
    int size = group_size(tile->group), left = tile->x * size + tile->first_strip * TILE_SIZE;
    return (PixelRect){max_int(rect.x0 * size - left, 0), max_int(rect.y0 - tile->y, tile->first_row),
                       min_int((rect.x1 + 1) * size - left, tile->strip_count * TILE_SIZE) - 1,
                       min_int(rect.y1 - tile->y, tile->last_row)};
}

// Whether everything that the cluster could cover is behind what the tile holds.
bool raster_hides(const RasterTile *tile, const VisibleCluster *cluster);

// Starts to fetch a cluster that will be drawn after the next.
void raster_prefetch(const VisibleCluster *cluster);

void raster_cluster(RasterTile *tile, const VisibleCluster *cluster, RasterMode mode);

// Depth-tests the listed fragments from `first` on, keeps the winners, and takes them all off the list.
void raster_commit(RasterTile *tile, int first);

// Appends the lanes of `mask`. The list must have room for them.
LANES_INLINE void fragments_append(FragmentList *list, maskv mask, intv slot, intv record, floatv nearness)
{
    int count = list->count;
    store_int(list->slot + count, pack_int(mask, slot));
    store_int(list->record + count, pack_int(mask, record));
    store_int(list->nearness + count, pack_int(mask, (intv)nearness));
    list->count = count + count_lanes(mask);
}
