// Encoding byte pictures as JPEG, in memory: for thumbnails, where a PNG would be ten times the size.
#pragma once

#include "base/file.h"
#include "image/image.h"

// Alpha is left out.
Bytes jpeg_encode(const Image *image, Arena *arena);
