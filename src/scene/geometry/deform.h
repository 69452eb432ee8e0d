// Morphing and linear blend skinning of a run of vertices.
#pragma once

#include "lanes/isa.h"
#include "scene/geometry/model.h"

// The top three rows of a joint's transform.
typedef struct {
    Vec4 rows[3];
} JointMatrix;

typedef struct {
    const Primitive *primitive;
    const float *morph_weights; // one a target, or NULL
    const JointMatrix *joints;  // NULL: there is no skin
    Vertex *vertices;           // results
    Vec4 *tangents;             // NULL if the mesh has none
    Vec4 *uvs2;                 // these two are NULL unless they are morphed
    Color *colors;
    SkinNormals normals;
} Deformation;

typedef void DeformKernel(const Deformation *deformation, int first_vertex, int end_vertex);
ISA_DECLARE(DeformKernel, deform_vertices);

// Gives `mesh`, a copy of the primitive's, the vertices that result. Runs in parallel.
void deform_mesh(Deformation deformation, Mesh *mesh, Arena *arena);
