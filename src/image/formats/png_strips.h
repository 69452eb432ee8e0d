// A picture's rows as PNG holds them, filtered and compressed in strips on all threads.
#pragma once

#include "base/file.h"
#include "image/image.h"

// The data of an IDAT chunk. It does not depend on the number of threads.
Bytes png_compress_strips(const Image *image, Arena *arena);
