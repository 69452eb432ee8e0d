// Cutting a polygon, concave or not, into triangles.
#pragma once

#include "scene/geometry/mesh.h"

enum { MAX_POLYGON_CORNERS = 8192 };

// Writes `count` - 2 triangles with the polygon's winding. A convex one becomes a fan about its first corner.
void polygon_triangulate(const Vertex *vertices, const uint32_t *corners, int count, uint32_t *triangles);
