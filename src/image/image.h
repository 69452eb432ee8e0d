// Pictures in memory: RGBA, rows from the top, no padding.
#pragma once

#include "base/arena.h"
#include "math/vector.h"
#include <stdint.h>

enum { MAX_IMAGE_SIDE = 16384 };

typedef enum { PIXEL_BYTE, PIXEL_FLOAT } PixelFormat;

typedef struct {
    int width, height;
    PixelFormat format;
    bool has_alpha;         // if not, files leave the fourth channel out
    bool holds_codes;       // floats from a 16-bit file: code/65535, so sRGB-encoded wherever bytes would be
    const char *comment;    // or NULL; a PNG or an EXR is written with it, and nothing reads it back
    bool is_dump;           // of a render target, so its alpha is not straight even if it holds codes
    struct Texture *top_of; // or NULL: a texture that is yet to be filled in, whose top level these pixels are
    union {
        uint8_t *bytes; // four a pixel, as a PNG stores them
        Color *colors;
    };
} Image;

// The pixels are undefined.
static inline Image image_new(int width, int height, PixelFormat format, Arena *arena)
{
    void *pixels = arena_take(arena, (size_t)width * (size_t)height, format == PIXEL_BYTE ? 4 : sizeof(Color));
    return (Image){.width = width, .height = height, .format = format, .bytes = pixels};
}

static inline size_t image_pixel_count(const Image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static inline bool images_match_in_size(const Image *a, const Image *b)
{
    return a->width == b->width && a->height == b->height;
}

// Files of codes have straight alpha. Floats are as a render target holds them, which over black is premultiplied.
static inline bool image_is_straight(const Image *image)
{
    return image->has_alpha && !image->is_dump && (image->format == PIXEL_BYTE || image->holds_codes);
}

// The same size and `has_alpha`. The pixels are undefined.
static inline Image image_like(const Image *model, PixelFormat format, Arena *arena)
{
    Image image = image_new(model->width, model->height, format, arena);
    image.has_alpha = model->has_alpha;
    return image;
}

static inline Image image_copy(Image image, Arena *arena)
{
    size_t pixel_size = image.format == PIXEL_BYTE ? 4 : sizeof(Color);
    image.bytes = arena_copy(arena, image.bytes, image_pixel_count(&image), pixel_size);
    return image;
}
