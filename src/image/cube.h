// Cube maps of light, filtered for roughness, laid out as in Vulkan: faces +X, −X, +Y, −Y, +Z, −Z.
#pragma once

#include "image/image.h"
#include "lanes/isa.h"

enum { CUBE_FACES = 6, CUBE_LEVELS = 7 };

// Each face has a border one texel wide, which repeats the texels that its directions hit on other faces. So a bilinear
// read never leaves its face.
typedef struct {
    int size; // texels a side, without the border; in a CubeMap, a power of two
    Color *texels;
} CubeLevel;

// Level m is for the roughness p with 6p(1.7 − 0.7p) = m. The levels share one block of memory, in order.
typedef struct {
    CubeLevel levels[CUBE_LEVELS];
    int32_t first_texel[16], size[16]; // of each again, for lanes to look up
} CubeMap;

// The direction of the point (s, t) of a face, each in −1..1 from its top left, is forward + s·right + t·down.
typedef struct {
    Vec3 forward, right, down;
} CubeFace;

extern const CubeFace cube_faces[CUBE_FACES];

// x and y may be −1 or `size`, for the border.
static inline Color *cube_texel(const CubeLevel *level, int face, int x, int y)
{
    return level->texels + ((size_t)face * (level->size + 2) + y + 1) * (level->size + 2) + x + 1;
}

// The texels are undefined.
CubeLevel cube_level_new(int size, Arena *arena);
CubeMap cube_map_new(const int sizes[CUBE_LEVELS], Arena *arena);

// Fills the borders of a level of any size from its faces.
typedef void BorderKernel(const CubeLevel *level);
ISA_DECLARE(BorderKernel, cube_fill_borders);

// GGX's α for a level: the square of its roughness.
double cube_level_alpha(int level);

typedef CubeMap CubeFilter(const Image *source, Arena *arena);

// A reflection probe's cube, from six square float pictures. Each looks along its face's `forward` with `down` at the
// bottom, as a right-handed camera sees it: the mirror image of the face.
ISA_DECLARE(CubeFilter, cube_map_of_views);

// An environment's cube, from a panorama (image/panorama_lanes.h). Its last level is the cosine-weighted mean.
ISA_DECLARE(CubeFilter, cube_map_of_panorama);
