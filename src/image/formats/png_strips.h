// A picture's rows as PNG holds them, filtered and compressed in strips on all threads.
#pragma once

#include "base/file.h"
#include "image/image.h"

typedef ARRAY(Bytes) Pieces; // of a file, in order

// Adds the pixels' chunks, which do not depend on the number of threads. They are IDAT if `first_number` is 0, and
// otherwise an animation's fdAT, numbered from it.
void png_add_strips(Pieces *file, const Image *image, uint32_t first_number, Arena *arena);

// How many chunks that adds.
int png_strip_chunk_count(const Image *image);
