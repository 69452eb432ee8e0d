// The geometry that a view sees, sorted into its tiles.
//
// Whole clusters are binned, by their boxes. A triangle is transformed only inside a tile that may show it (raster.h),
// so hidden clusters and tiles that nobody asks for cost nothing, and memory does not grow with the triangles.
#pragma once

#include "lanes/isa.h"
#include "raster/bins.h"
#include "raster/view.h"
#include "scene/geometry/mesh.h"
#include "scene/light.h"

// A mesh placed in the world.
typedef struct {
    const Mesh *mesh; // NULL: left out of this view
    const Mat4 *world;
    int first_triangle;
    int32_t tag; // copied to its triangles' records
    Faces faces; // those that are drawn
} Instance;

// An instance that a view sees.
typedef struct {
    ClipRows rows;
    const Vertex *vertices;
    int instance, first_triangle;
    int32_t tag;
    Topology topology;
    Faces faces;
    bool mirrored;
    bool gathers; // its packets have no positions
} Projected;

typedef struct {
    PixelRect rect; // holds every pixel that it can cover, wherever the sample lies
    const Projected *projected;
    const TrianglePacket *packets;
    float nearness; // no fragment of it is nearer
    int16_t packet_count;
    bool may_need_clipping;
} VisibleCluster;

typedef struct {
    TileGrid grid;
    const VisibleCluster *clusters; // roughly from near to far
    Bins bins;
    int cluster_count;
} ViewGeometry;

// With `no_culling`, every cluster is in every tile. Nothing that is left in `scratch` is needed.
ViewGeometry clusters_bin(const View *view, TileGrid grid, const Instance *instances, int instance_count,
                          bool no_culling, Arena *arena, Arena *scratch);

// Writes those of `count` clusters that the view may see to `out`, leaving `projected` unset, and returns how many.
typedef int ClusterBounds(const View *view, const ClipRows *rows, const Mesh *mesh, int first, int count,
                          bool no_culling, VisibleCluster *out);
ISA_DECLARE(ClusterBounds, clusters_bound);
