// Between codes (bytes, or a 16-bit file's floats) and true values. `srgb` says that the codes of red, green and blue
// follow that curve. A picture that is already of the wanted kind is returned as it is, sharing its pixels.
#pragma once

#include "image/image.h"

Image image_to_floats(const Image *image, bool srgb, Arena *arena);
Image image_to_bytes(const Image *image, bool srgb, Arena *arena);

// Values whose RGB is premultiplied, divided by their alpha.
Image image_straightened(const Image *values, Arena *arena);

// Where a pixel is taken from: its x and y are swapped first, and then counted from the far sides.
typedef enum { TURN_NONE, TURN_FLIP_X = 1, TURN_FLIP_Y = 2, TURN_SWAP = 4 } Turn;

Image image_turned(const Image *image, Turn turn, Arena *arena);
