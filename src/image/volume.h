// Volumes: slices joined into one texture, whose mip levels halve its depth too.
#pragma once

#include "image/map.h"

// The slices' textures have one size, format and number of levels. If those stop short of 1 × 1, so do the result's.
const Texture *volume_from_slices(const Map *slices, int count, Arena *arena, Arena *scratch);
