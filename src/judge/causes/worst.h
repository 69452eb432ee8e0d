// Choosing the pixel that a report sends its reader to.
#pragma once

#include "base/arena.h"
#include <stddef.h>

// The index of a wrong pixel inside the largest region of them: the one whose least wrong neighbour is most wrong. The
// largest error alone mostly lies on a silhouette, where it says nothing of the cause. There must be a wrong pixel.
size_t worst_pixel(const float *excess, int width, int height, Arena *scratch);
