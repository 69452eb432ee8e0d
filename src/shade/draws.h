// A pose's draws, with what the rasterizer and the shader need of each worked out once a frame.
#pragma once

#include "raster/clusters.h"
#include "shade/traits.h"

// Rows of four floats, so that each lane can load its own.
typedef struct {
    float normals[3][4]; // to world space, up to a factor; the last column is NormalBend's centre, if any
    float world[3][4];   // likewise for tangents; the last column is -1 if the transform mirrors, else 1
    float axes[3][4];    // the object's own transform, without its model's nodes
    Vec3 scale;          // of the mesh's axes, if its material transmits
    float time_left;     // of its material's timing
    const Mesh *mesh;
    int object, material;
    bool keeps_angles; // so normals may be interpolated before they are transformed
} ShadedDraw;

// An Instance's tag is its batch. Draws of one batch can share a packet: they have one material and the same
// attributes.
enum { BATCH_FLAG_BITS = 5 };

static inline int material_of_batch(int32_t batch)
{
    return batch >> BATCH_FLAG_BITS;
}

// A draw's place in clip space now and one frame earlier.
typedef struct {
    ClipRows now, before;
    const Vertex *vertices_before;
} DrawMotion;

typedef struct {
    const Pose *pose;
    const MaterialTraits *traits; // one a material
    const ShadedDraw *shaded;
    const Instance *seen, *casting; // for the camera, and for shadow maps
    OpaquePicture *opaque;
    const DrawMotion *motion; // NULL unless velocities are wanted
} Draws;

// The lengths that its mesh's axes have in the world.
Vec3 draw_scale(const Draw *draw);

// `left_out` is an object that is neither seen nor casts shadows, nor do its children; or -1.
Draws draws_prepare(const Pose *pose, int left_out, Arena *arena);

void draws_add_motion(Draws *draws, const View *view, const Pose *before, Arena *arena);
