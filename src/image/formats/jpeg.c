#include "image/formats/jpeg.h"

#include "base/text.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

enum { QUALITY = 85 };

static void append(void *file, void *data, int size)
{
    text_add_bytes(file, data, (size_t)size);
}

Bytes jpeg_encode(const Image *image, Arena *arena)
{
    Text file = {.arena = arena};
    stbi_write_jpg_to_func(append, &file, image->width, image->height, 4, image->bytes, QUALITY);
    return text_bytes(&file);
}
