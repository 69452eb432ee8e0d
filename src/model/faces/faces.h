// Meshes as OBJ, PLY, STL and FBX hold them: faces of any size over a list of points, whose corners each choose their
// own normal, UV and colour. A GPU wants triangles over vertices that hold all of these.
#pragma once

#include "model/importer.h"

typedef enum { OF_NORMALS, OF_UVS, OF_UVS2, OF_COLORS, OF_TANGENTS, OF_BITANGENTS, CORNER_KINDS } CornerKind;

// The floats in one value. V runs upward, and colours are sRGB with alpha.
static const int corner_widths[CORNER_KINDS] = {3, 2, 2, 4, 3, 3};

typedef struct {
    const float *items; // NULL: there are none
    int count;
    const int *of_corner; // a corner has no value if its index is out of range. NULL: it has that of its point
} CornerValues;

typedef ARRAY(int) Ints;
typedef ARRAY(float) Floats;

// A face of two corners is a line, and one of one corner a point.
typedef struct {
    ARRAY(double) points; // three numbers each
    Ints corners;         // indices of points, all in range
    Ints ends;            // by face: where its corners end
    CornerValues values[CORNER_KINDS];
    bool is_skinned;

    int *latest_vertex; // by point, for faces_add_primitives
} FaceMesh;

static inline int face_start(const FaceMesh *faces, int face)
{
    return face > 0 ? faces->ends.items[face - 1] : 0;
}

// The corner's value, or NULL.
static inline const float *corner_value(const FaceMesh *faces, CornerKind kind, int corner)
{
    const CornerValues *values = &faces->values[kind];
    int index = values->of_corner ? values->of_corner[corner] : faces->corners.items[corner];
    return (unsigned)index < (unsigned)values->count ? values->items + (size_t)index * corner_widths[kind] : NULL;
}

// Adds the primitives that these faces make to the model: one each for triangles, lines and points, where there are
// any. `chosen` lists the faces; if it is NULL they are those from `first` on. `added`, which may be NULL, is told of
// each primitive, and of the point that each of its vertices comes from.
typedef struct {
    const int *chosen;
    int first, count;
    int material;
    void (*added)(void *context, Primitive *primitive, const int *point_of_vertex);
    void *context;
} FaceChoice;

void faces_add_primitives(Importer *importer, FaceMesh *faces, FaceChoice choice);

// The same, hung on the last node if it has this name, or else on a new one.
void faces_add_node(Importer *importer, FaceMesh *faces, FaceChoice choice, const char *name);

// The numbers from 0 to `count` - 1 in the order of their keys. Those of key k are the members from starts[k] on.
typedef struct {
    const int *members, *starts;
} Groups;

Groups group_by_key(const int *keys, int count, int key_count, Arena *arena);

// Some programs write colours from 0 to 255 where others write 0 to 1.
void colors_from_either_range(Floats *colors);

// normals.c

// Of unit length, or zero.
Vec3 face_normal(const FaceMesh *faces, int face);

// Gives corners that lack a normal the mean of the faces that meet at their point and are in their group, weighted by
// angle. `groups` has a number for each face, and those of group 0 are left flat.
void faces_smooth(FaceMesh *faces, const int *groups, Arena *arena);
