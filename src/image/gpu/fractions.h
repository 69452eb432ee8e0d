// BC1 to BC5. Their texels are fractions such as 5/93, which bytes would round and floats would need up to 32 times the
// file's memory for. So a texture keeps its blocks, and each read decodes its own texels, as a GPU does.
#pragma once

#include "image/srgb_lanes.h"
#include "image/texture.h"

// As sample_fetch. Where the texture has a `bend`, the texels are off as far as a GPU's may be.
vec4v fractions_fetch(const Texture *texture, intv index);
