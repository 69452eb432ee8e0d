// Encoding byte pictures as PNG and APNG, in memory.
#pragma once

#include "image/formats/png_strips.h"

typedef enum {
    PNG_FAST,  // for every render, and the preview
    PNG_SMALL, // several times slower: for pictures that are kept, such as goldens and reports
} PngEffort;

Pieces png_pieces(const Image *image, PngEffort effort, Arena *arena);
Bytes png_encode(const Image *image, PngEffort effort, Arena *arena);

// The part of an APNG file that frame `index` of `count` takes up: the file is these parts, one after another. So
// frames may be encoded side by side, and forgotten once written. All have the same size and the same `has_alpha`.
Bytes apng_encode_frame(const Image *image, int index, int count, double fps, Arena *arena);
