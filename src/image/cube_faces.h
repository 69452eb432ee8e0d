// Cubes as files bring them: six pictures, or one in which the faces are unfolded. Faces lie as in cube.h.
#pragma once

#include "image/cube.h"

typedef enum {
    UNFOLDED_NOT,
    UNFOLDED_CUBE,
    UNFOLDED_DOUBTFUL, // it has the shape of a cross, but something shows beside the arms
} Unfolded;

// Whether a picture is a cross of 4 × 3 or 3 × 4 faces, or a row or column of six. If so, it is made into `out`.
Unfolded cube_of_unfolded(const Image *picture, Arena *arena, CubeLevel *out);

// From a square picture of the cube's size; codes are read as sRGB. Fill the borders after the last.
void cube_set_face(const CubeLevel *cube, int face, const Image *picture, Arena *scratch);
