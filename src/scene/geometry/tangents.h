// MikkTSpace: the tangents that bakers of normal maps assume, after Mikkelsen (2008), "Simulation of Wrinkled Surfaces
// Revisited".
#pragma once

#include "scene/geometry/model.h"

// Gives tangents, on UV set 1 or 2, to a primitive that is not finished yet and to its morph targets. Vertices are cut
// apart where the UVs mirror. It does nothing to one that has tangents, or lacks triangles, normals or that set.
void primitive_add_tangents(Primitive *primitive, int uv_set, Arena *arena);
