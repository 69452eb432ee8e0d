// A decoder for the meshes of Draco's bitstream 2.2, the version that glTF requires. Draco's own library has no C
// interface, and its program drops skins and the order of vertices.
#pragma once

#include "model/importer.h"

typedef struct {
    uint32_t id;
    int width;
    bool is_integer;
    float divisor;       // of integers that call themselves normalised; otherwise 1
    const float *values; // `width` for each point
} DracoAttribute;

typedef struct {
    uint32_t *indices;
    ARRAY(DracoAttribute) attributes;
} DracoMesh;

// The mesh must have the counts given. A fault ends the import with a message that starts with `place`.
DracoMesh draco_decode(Importer *importer, const char *place, Bytes packed, int point_count, int triangle_count);
