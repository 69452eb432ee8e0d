// Radiance HDR files: writing them, and the part of their header that stb_image skips.
#pragma once

#include "base/file.h"
#include "image/image.h"

// What the file's pixels have been multiplied by: the product of all its EXPOSURE= and COLORCORR= lines.
Vec3 radiance_exposure(Bytes file);

// The first `width` columns of a picture of floats. Each pixel keeps 8 bits of its brightest channel.
Bytes radiance_encode(const Image *image, int width, Arena *arena);
