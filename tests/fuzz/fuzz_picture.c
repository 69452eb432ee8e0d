// Every reader of pictures and GPU textures that is our own, and our use of the libraries for the rest.
#include "image/formats/formats.h"
#include "image/formats/png_chunk.h"
#include "image/formats/zlib_stream.h"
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

// Changed bytes would never get past a PNG's checksums. So this input holds a mark, a width, a height and a type of
// colour, and then the rows, which are the palette too.
enum { BARE_PNG = 0x88, BARE_PNG_HEAD = 4 };

static Bytes png_around(const uint8_t *data, size_t size, Arena *arena)
{
    Bytes rows = {data + BARE_PNG_HEAD, size - BARE_PNG_HEAD}, packed = zlib_stream(rows, ZLIB_STORED, arena);
    uint8_t *file = NEW(arena, uint8_t, PNG_HEAD_SIZE + 3 * PNG_CHUNK_OVERHEAD + rows.size + packed.size);
    uint8_t *end = mempcpy(file, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_SIZE);
    end = png_chunk_put(end, "IHDR", (uint32_t[]){data[1], data[2]}, 2, (Bytes){(uint8_t[5]){8, data[3]}, 5});
    end = png_chunk_put(end, "PLTE", NULL, 0, rows);
    end = png_chunk_put(end, "IDAT", NULL, 0, packed);
    return (Bytes){file, png_chunk_put(end, "IEND", NULL, 0, (Bytes){0}) - file};
}

static void check_reading(Bytes contents, int choices, Arena *arena)
{
    Report report = {0};
    TextureFile file;
    if (!texture_file_read("fuzz", contents, arena, NULL, &file, &report)) {
        if (report.status != STATUS_BAD_INPUT)
            abort();
        return;
    }
    const StoredTexture *stored = file.stored;
    if (stored ? (double)stored->width * stored->height * stored->depth * stored->layer_count > MOST_TEXELS
               : image_pixel_count(&file.image) > MOST_TEXELS)
        return;
    TextureUse use = {choices & 1, choices & 2, .premultiply = choices & 4, .is_whole = true};
    const Texture *texture = texture_from_file(&file, use, arena, arena, &report);
    read_all_of(texture->layer_count ? texture->layers[texture->layer_count - 1] : texture, arena);
    if (stored)
        stored_light(stored, 0, arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // The formats that only stb_image or OpenEXR reads are theirs to fuzz.
    static const uint8_t starts[] = {BARE_PNG, 0x89, 0xff, 0xab, 0x13, '8', 'D', 'R', 'I', 'M'};
    if (size < BARE_PNG_HEAD || !(memchr(starts, data[0], sizeof starts) || pnm_is_likely((Bytes){data, size}) ||
                                  tga_is_likely((Bytes){data, size})))
        return 0;
    Arena arena = {0};
    check_reading(data[0] == BARE_PNG ? png_around(data, size, &arena) : (Bytes){data, size}, data[size - 1], &arena);
    arena_free(&arena);
    return 0;
}
