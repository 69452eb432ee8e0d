// Every reader of pictures and GPU textures that is our own, and our use of the libraries for the rest.
#include "image/formats/formats.h"
#include "image/texture_file.h"
#include <stdlib.h>

// A few bytes of a compressed format may stand for a great many texels.
enum { MOST_TEXELS = 1 << 16 };

static void read_all_of(const Texture *texture, Arena *arena)
{
    for (int level = 0; level < texture->level_count; level++) {
        Image picture = texture_picture(texture, level, mip_side(texture->depth, level) - 1, arena);
        for (size_t i = 0; picture.format == PIXEL_FLOAT && i < 4 * image_pixel_count(&picture); i++)
            if (!isfinite(((const float *)picture.colors)[i]))
                abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Arena arena;
    static Report report;
    // stb_image's and OpenEXR's formats are theirs to fuzz.
    if (size < 2 || !(data[0] == 0xab || data[0] == 0x13 || memchr("DRIM", data[0], 4) ||
                      pnm_is_likely((Bytes){data, size}) || tga_is_likely((Bytes){data, size})))
        return 0;
    arena_reset(&arena);
    report = (Report){0};
    TextureFile file;
    if (!texture_file_read("fuzz", (Bytes){data, size}, &arena, NULL, &file, &report)) {
        if (report.status != STATUS_BAD_INPUT)
            abort();
        return 0;
    }
    const StoredTexture *stored = file.stored;
    if (stored ? (double)stored->width * stored->height * stored->depth * stored->layer_count > MOST_TEXELS
               : image_pixel_count(&file.image) > MOST_TEXELS)
        return 0;
    TextureUse use = {data[size - 1] & 1, data[size - 1] & 2, .premultiply = data[size - 1] & 4, .is_whole = true};
    const Texture *texture = texture_from_file(&file, use, &arena, &arena, &report);
    read_all_of(texture->layer_count ? texture->layers[texture->layer_count - 1] : texture, &arena);
    if (stored)
        stored_light(stored, 0, &arena);
    return 0;
}
