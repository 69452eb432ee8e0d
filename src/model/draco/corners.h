// How the triangles of a Draco mesh adjoin, as a corner table (Rossignac 2001). Triangle t has corners 3t to 3t + 2.
#pragma once

#include "model/draco/stream.h"

enum { NO_CORNER = -1 };

typedef struct {
    int count, vertex_count;
    int32_t *vertex;   // by corner
    int32_t *opposite; // the far corner of the triangle across the edge that a corner faces. Each is its opposite's
} Corners;

static inline int corner_next(int corner)
{
    return corner < 0 ? NO_CORNER : corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline int corner_previous(int corner)
{
    return corner < 0 ? NO_CORNER : corner % 3 == 0 ? corner + 2 : corner - 1;
}

// The same vertex's corner in the neighbouring triangle.
static inline int corner_swung_left(const Corners *corners, int corner)
{
    return corner_next(corners->opposite[corner_next(corner)]);
}

static inline int corner_swung_right(const Corners *corners, int corner)
{
    return corner_previous(corners->opposite[corner_previous(corner)]);
}

// Visits a vertex's corners: leftward from `start`, and if that meets a boundary, rightward from it.
typedef struct {
    int start, corner;
    bool rightward;
} CornerFan;

static inline void fan_advance(const Corners *corners, CornerFan *fan)
{
    int corner = fan->rightward ? NO_CORNER : corner_swung_left(corners, fan->corner);
    if (corner == NO_CORNER) {
        corner = corner_swung_right(corners, fan->rightward ? fan->corner : fan->start);
        fan->rightward = true;
    }
    fan->corner = corner == fan->start ? NO_CORNER : corner;
}

typedef struct {
    Corners whole;
    Corners *cut; // the same triangles, cut apart along the seams of each attribute
    int cut_count;
    int32_t *point_of_corner; // a point is a vertex of the decoded mesh
    int point_count;
} Connectivity;

// edgebreaker.c
Connectivity draco_edgebreaker(DracoStream *stream, int triangle_count);

// The order in which an attribute's values are stored: an entry for each vertex.
typedef struct {
    const Corners *corners; // NULL: the mesh lists its triangles plainly, and there is an entry for each point
    int count;
    int32_t *corner_of_entry, *entry_of_vertex;
} EntryOrder;

static inline int entry_at(const EntryOrder *order, int corner)
{
    return order->entry_of_vertex[order->corners->vertex[corner]];
}

// order.c: by a walk that goes depth first, or else to the vertices that are best predicted.
EntryOrder draco_order(const DracoStream *stream, const Corners *corners, bool depth_first);
