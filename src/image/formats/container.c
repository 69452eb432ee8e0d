#include "image/formats/container.h"

bool stored_accepts_shape(const Decoding *decoding, StoredShape shape, StoredTexture *out)
{
    shape.height += !shape.height, shape.depth += !shape.depth, shape.layers += !shape.layers;
    shape.levels += !shape.levels;
    if (!decoding_accepts_size(decoding, shape.width, shape.height))
        return false;
    if (shape.faces > 1 && (shape.faces != 6 || shape.width != shape.height || shape.depth > 1))
        return decoding_failed(decoding, "a cube needs six square faces");
    if (shape.depth > 1 && shape.layers > 1)
        return decoding_failed(decoding, "it is an array of volumes, which no GPU has");
    out->is_cube = shape.faces == 6;
    double pictures = (double)shape.layers * (out->is_cube ? 6 : 1) * shape.depth;
    int most_texels = shape.depth > 1 ? MOST_VOLUME_TEXELS : MOST_STORED_TEXELS;
    if (pictures > MOST_STORED_LAYERS || pictures * shape.width * shape.height > most_texels) {
        report_error(decoding->report,
                     "%s: it has %.0f %s of %u x %u, and the limit is %d of them, with %d texels in all",
                     decoding->name, pictures, shape.depth > 1 ? "slices" : "layers", shape.width, shape.height,
                     MOST_STORED_LAYERS, most_texels);
        return report_remedy(decoding->report, "scale it down");
    }
    out->width = (int)shape.width, out->height = (int)shape.height, out->depth = (int)shape.depth;
    out->layer_count = (int)pictures / out->depth;
    if (shape.levels > (uint32_t)texture_full_level_count(out->width, out->height, out->depth))
        return decoding_failed(decoding, "it has more mip levels than its size allows");
    out->level_count = (int)shape.levels;
    return true;
}

bool stored_refuses_format(const Decoding *decoding, const StoredTexture *stored, const char *what)
{
    return decoding_refused(decoding, arena_printf(decoding->scratch, "a %s file of %s", stored->container, what),
                            "save it as BC1 to BC7, ETC2, EAC or ASTC, or uncompressed as UNORM, SNORM or floats");
}

bool stored_finish(const Decoding *decoding, StoredTexture *stored)
{
    GpuFormat *format = &stored->format;
    stored->wants_mips &= stored->depth == 1;
    if (format->srgb)
        stored->encoding = ENCODING_SRGB;
    if (format->codec != CODEC_ASTC)
        return true;
    if (!astc_open(decoding->name, decoding->report))
        return false;
    Arena *room = arena_children(decoding->scratch, 1);
    // The older files have no word for HDR, which must not be taken for sRGB.
    for (int i = 0;
         stored->encoding == ENCODING_UNSTATED && format->numbers == NUMBERS_UNORM && i < stored->layer_count; i++) {
        if (astc_has_hdr_blocks(format, stored->levels[0] + i * stored->layer_step[0], stored_level_size(stored, 0),
                                room))
            gpu_format_astc(format->block_width, format->block_height, true, format);
        arena_reset(room);
    }
    return true;
}

// astcenc's own file: a block's size in three bytes, and the picture's in three of 24 bits.
bool astc_file_parse(const Decoding *decoding, StoredTexture *out)
{
    enum { HEADER_SIZE = 16 };
    const uint8_t *header = decoding->file.data;
    out->container = "ASTC";
    if (!decoding_holds(decoding, 0, HEADER_SIZE))
        return false;
    if (header[6] != 1 || !gpu_format_astc(header[4], header[5], false, &out->format))
        return stored_refuses_format(
            decoding, out, arena_printf(decoding->scratch, "%d x %d x %d blocks", header[4], header[5], header[6]));
    StoredShape shape = {get_little_endian(header + 6) >> 8, get_little_endian(header + 9) >> 8,
                         get_little_endian(header + 12) >> 8};
    out->levels[0] = header + HEADER_SIZE;
    return stored_accepts_shape(decoding, shape, out) &&
           decoding_holds(decoding, HEADER_SIZE, stored_level_size(out, 0));
}
