// Meshes of triangles, lines or points, and the clusters in which the rasterizer takes them.
#pragma once

#include "base/arena.h"
#include "lanes/isa.h"
#include "math/vector.h"
#include <stdint.h>

// Two groups of four floats, as the shader loads them.
typedef struct {
    Vec3 position;
    float u;
    Vec3 normal; // unit, or zero
    float v;
} Vertex;

enum { PACKET_SIZE = 16, CLUSTER_SIZE = 64 };

// Triangles side by side, ready for lanes. Spare places repeat a point, and so cover nothing.
typedef struct {
    float position[3][3][PACKET_SIZE]; // [corner][axis]
    uint32_t vertex[3][PACKET_SIZE];
    int32_t triangle[PACKET_SIZE]; // index in the mesh
} TrianglePacket;

// Up to CLUSTER_SIZE triangles that lie close together.
typedef struct {
    Box bounds;
    int first_packet, packet_count;
} Cluster;

// A line from a to b is kept as the triangle (a, b, b), and a point as (a, a, a). They have no area, so all but the
// rasterizer may take them for triangles.
typedef enum { TOPOLOGY_TRIANGLES, TOPOLOGY_LINES, TOPOLOGY_POINTS } Topology;

static inline int corners_of(Topology topology)
{
    return 3 - (int)topology;
}

// Where entry `i` of a mesh's `indices` comes from, in a list that has corners_of vertices for each.
static inline int corner_in_list(Topology topology, int i)
{
    return i / 3 * corners_of(topology) + min_int(i % 3, corners_of(topology) - 1);
}

typedef struct {
    int vertex_count, triangle_count;
    Topology topology;
    Vertex *vertices;
    uint32_t *indices; // three a triangle, counter-clockwise from the front
    bool has_normals;  // if not, each triangle is flat
    bool has_uvs;
    bool is_bent;              // its normals are as its material bends them, since ts_vertex was given those
    const Vec3 *scale_applied; // NULL, or the scale of its draw, which ts_vertex has put into the vertices
    // Each is NULL or has an entry a vertex.
    Color *colors;
    Vec4 *tangents; // w · normal × tangent points toward falling v, as in glTF
    Vec4 *uvs2;     // in x and y
    Vec4 *customs;  // from ts_vertex

    // Made by mesh_finish.
    uint64_t serial; // base/serial.h
    Box bounds;
    int cluster_count;
    Cluster *clusters;
    TrianglePacket *packets;
    bool shares_packets; // with the mesh that it is a copy of, so the positions in them are not its own

    // Not NULL in one of a crowd (crowd.h), which has no vertices or clusters until it is made.
    struct Pending *pending;
} Mesh;

// Makes the normals unit and builds the bounds and clusters. Indices must be in range. Meshes may be finished side by
// side.
void mesh_finish(Mesh *mesh, Arena *arena);

// Finishes a copy of a finished mesh again, after skinning has given it other vertices, with unit normals. Runs in
// parallel.
void mesh_refit(Mesh *mesh, Arena *arena);

// Changes with all that the mesh holds.
uint64_t mesh_hash(uint64_t seed, const Mesh *mesh);

// Copies the corners' positions into packets whose `vertex` is set, and returns the bounds of the finite ones.
typedef Box PacketFiller(TrianglePacket *packets, int count, const Vertex *vertices);
ISA_DECLARE(PacketFiller, packets_fill);
