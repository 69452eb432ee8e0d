// From a stored texture to one that can be sampled.
#pragma once

#include "image/gpu/stored.h"

// One layer, with the file's own levels. It keeps nothing of `stored`.
const Texture *texture_from_stored(const Unpacker *unpacker, int layer, bool srgb, bool premultiply, Arena *arena,
                                   Arena *scratch);
