#include "image/gpu/upload.h"

#include "image/kernels.h"

static void keep_blocks(Texture *texture, const StoredTexture *stored, int layer, Arena *arena)
{
    size_t size = 0;
    for (int level = 0; level < stored->level_count; level++) {
        texture->first_block[level] = (int32_t)(size / stored->format.size);
        size += stored_level_size(stored, level);
    }
    uint8_t *next = NEW_UNSET(arena, uint8_t, size);
    texture->blocks = next;
    texture->packing = arena_copy(arena, &stored->format, 1, sizeof stored->format);
    for (int level = 0; level < stored->level_count; level++) {
        memcpy(next, stored->levels[level] + layer * stored->layer_step[level], stored_level_size(stored, level));
        next += stored_level_size(stored, level);
    }
}

static void fill_picture(const Texture *texture, const Unpacker *unpacker, StoredPlace place, bool srgb,
                         bool premultiply, Arena *room)
{
    Image target = texture_picture(texture, place.level, place.slice, room);
    const GpuFormat *format = &unpacker->stored->format;
    // Such floats may hold NaN, or sRGB codes.
    bool needs_work = target.format == PIXEL_FLOAT && (format->codec == CODEC_PLAIN || srgb);
    if (!needs_work && !premultiply) {
        unpack_picture(unpacker, place, target.bytes);
        return;
    }
    Image picture = unpack_picture(unpacker, place, image_like(&target, target.format, room).bytes);
    Texture view = {texture->format, 1, {target.width}, {target.height}, .texels = target.bytes};
    ISA_PICK(fill_mip_levels)(&view, &picture, srgb, premultiply, room);
    arena_reset(room);
}

const Texture *texture_from_stored(const Unpacker *unpacker, int layer, bool srgb, bool premultiply, Arena *arena,
                                   Arena *scratch)
{
    const StoredTexture *stored = unpacker->stored;
    const GpuFormat *format = &stored->format;
    bool keeps_blocks = format->codec != CODEC_PLAIN && !premultiply && !*stored->swizzle && !stored->wants_mips;
    bool reads_blocks = keeps_blocks && gpu_format_is_fractional(format);
    Texture *texture;
    if (stored->wants_mips) {
        Image top = image_new(stored->width, stored->height, unpacker->pixels, scratch);
        top = unpack_picture(unpacker, (StoredPlace){layer}, top.bytes);
        texture = (Texture *)texture_from_image(&top, srgb, premultiply, arena);
    } else {
        TexelFormat texels = reads_blocks                      ? (srgb ? TEXELS_SRGB_BLOCKS : TEXELS_LINEAR_BLOCKS)
                             : unpacker->pixels == PIXEL_FLOAT ? TEXELS_FLOAT
                                                               : (srgb ? TEXELS_SRGB8 : TEXELS_LINEAR8);
        texture = texture_new(texels, stored->width, stored->height, stored->depth, stored->level_count, arena);
    }
    texture->is_signed = format->numbers == NUMBERS_SNORM;
    texture->has_two_channels = format->channels == 2 && !*stored->swizzle;
    if (stored->wants_mips)
        return texture;

    texture->is_opaque = format->channels < 4 && !*stored->swizzle;
    if (keeps_blocks)
        keep_blocks(texture, stored, layer, arena);
    for (int level = 0; level < stored->level_count && !reads_blocks; level++)
        for (int slice = 0; slice < mip_side(stored->depth, level); slice++)
            fill_picture(texture, unpacker, (StoredPlace){layer, level, slice}, srgb, premultiply, scratch);
    texture_decode_small_levels(texture, arena);
    return texture;
}
