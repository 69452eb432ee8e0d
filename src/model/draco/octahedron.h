// Directions as two integers from 0 to 2·`center`: a point of an octahedron that is unfolded into a square.
#pragma once

#include "math/vector.h"
#include <stdint.h>

// The point of a direction of any length, or of its opposite.
void octahedron_point(int64_t center, const int64_t direction[3], bool opposite, int32_t point[2]);

// Replaces a stored correction by the point that it leads to from the predicted one.
void octahedron_correct(int64_t center, const int32_t predicted[2], int32_t correction[2]);

Vec3 octahedron_direction(int64_t center, const int32_t point[2]);
