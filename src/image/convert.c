#include "image/kernels.h"
#include <string.h>

Image image_to_floats(const Image *image, bool srgb, Arena *arena)
{
    if (image->format == PIXEL_FLOAT && !image->holds_codes)
        return *image;
    return ISA_PICK(convert_image)(image, PIXEL_FLOAT, srgb, false, arena);
}

Image image_to_bytes(const Image *image, bool srgb, Arena *arena)
{
    if (image->format == PIXEL_BYTE)
        return *image;
    return ISA_PICK(convert_image)(image, PIXEL_BYTE, srgb && !image->holds_codes, false, arena);
}

Image image_straightened(const Image *values, Arena *arena)
{
    return ISA_PICK(convert_image)(values, PIXEL_FLOAT, false, true, arena);
}

Image image_turned(const Image *image, Turn turn, Arena *arena)
{
    if (turn == TURN_NONE)
        return *image;
    Image out = *image;
    if (turn & TURN_SWAP)
        out.width = image->height, out.height = image->width;
    out.bytes = image_like(image, image->format, arena).bytes;
    for (int y = 0; y < out.height; y++)
        for (int x = 0; x < out.width; x++) {
            int column = turn & TURN_SWAP ? y : x, row = turn & TURN_SWAP ? x : y;
            size_t to = (size_t)y * out.width + x;
            size_t from = (size_t)(turn & TURN_FLIP_Y ? image->height - 1 - row : row) * image->width +
                          (turn & TURN_FLIP_X ? image->width - 1 - column : column);
            if (image->format == PIXEL_BYTE)
                memcpy(out.bytes + 4 * to, image->bytes + 4 * from, 4);
            else
                out.colors[to] = image->colors[from];
        }
    return out;
}
