#include "base/serial.h"
#include "image/kernels.h"

enum {
    MOST_DECODED = 256 * 256, // texels in a level: 1.4 MB with those below it
    DECODED_ROW = 4096,
};

static int32_t texels_in(const Texture *texture, int level)
{
    return texture->width[level] * texture->height[level] * max_int(texture->depth >> level, 1);
}

static int32_t texel_count(const Texture *texture)
{
    return texture->first_texel[texture->level_count - 1] + texels_in(texture, texture->level_count - 1);
}

int texture_full_level_count(int width, int height, int depth)
{
    return 32 - __builtin_clz((unsigned)(width | height | depth));
}

Texture *texture_new(TexelFormat format, int width, int height, int depth, int level_count, Arena *arena)
{
    Texture *texture = NEW(arena, Texture, 1);
    *texture = (Texture){format, level_count, .serial = serial_next(), .depth = depth};
    for (int level = 0; level < level_count; level++) {
        texture->width[level] = max_int(width >> level, 1);
        texture->height[level] = max_int(height >> level, 1);
        texture->first_texel[level] = level ? texture->first_texel[level - 1] + texels_in(texture, level - 1) : 0;
    }
    size_t count = (size_t)texel_count(texture), padding = count > DECODED_ROW ? 4 * DECODED_ROW : TEXTURE_PADDING;
    if (!texture_reads_blocks(texture))
        texture->texels = arena_take_zeroed(arena, count * (format == TEXELS_FLOAT ? sizeof(Color) : 4) + padding, 1);
    return texture;
}

// As one picture, whose last row runs on into the padding.
void texture_decode_small_levels(Texture *texture, Arena *arena)
{
    int level = 0;
    while (level < texture->level_count && texels_in(texture, level) > MOST_DECODED)
        level++;
    if (level == texture->level_count || texture->format == TEXELS_FLOAT || texture->depth > 1)
        return;
    texture->first_decoded = texture->first_texel[level];
    int count = texel_count(texture) - texture->first_decoded;
    if (texture_reads_blocks(texture)) {
        Color *colors = NEW(arena, Color, count + TEXTURE_PADDING);
        ISA_PICK(decode_fractions)(texture, texture->first_decoded, count, colors);
        texture->decoded = colors;
        return;
    }
    Image levels = {.width = min_int(count, DECODED_ROW),
                    .height = divide_up(count, DECODED_ROW),
                    .format = PIXEL_BYTE,
                    .has_alpha = true,
                    .bytes = (uint8_t *)texture->texels + 4 * (size_t)texture->first_decoded};
    texture->decoded = image_to_floats(&levels, texture->format == TEXELS_SRGB8, arena).colors;
}

static Texture *texture_with_all_levels(TexelFormat format, int width, int height, Arena *arena)
{
    return texture_new(format, width, height, 1, texture_full_level_count(width, height, 1), arena);
}

Image texture_top_level(int width, int height, Arena *arena)
{
    Texture *texture = texture_with_all_levels(TEXELS_LINEAR8, width, height, arena);
    return (Image){width, height, PIXEL_BYTE, .top_of = texture, .bytes = (uint8_t *)texture->texels};
}

const Texture *texture_from_image(const Image *image, bool srgb, bool premultiply, Arena *arena)
{
    bool bytes = image->format == PIXEL_BYTE;
    TexelFormat format = !bytes ? TEXELS_FLOAT : srgb ? TEXELS_SRGB8 : TEXELS_LINEAR8;
    Texture *texture =
        image->top_of ? image->top_of : texture_with_all_levels(format, image->width, image->height, arena);
    texture->format = format;
    ISA_PICK(fill_mip_levels)(texture, image, srgb && (bytes || image->holds_codes), premultiply, arena);
    texture_decode_small_levels(texture, arena);
    return texture;
}

Image texture_picture(const Texture *texture, int level, int slice, Arena *arena)
{
    bool bytes = texture->format == TEXELS_LINEAR8 || texture->format == TEXELS_SRGB8;
    Image picture = {texture->width[level], texture->height[level], bytes ? PIXEL_BYTE : PIXEL_FLOAT,
                     .has_alpha = true};
    int count = picture.width * picture.height, first = texture->first_texel[level] + slice * count;
    if (texture_reads_blocks(texture)) {
        picture.colors = NEW_UNSET(arena, Color, count);
        ISA_PICK(decode_fractions)(texture, first, count, picture.colors);
    } else {
        picture.bytes = (uint8_t *)texture->texels + (bytes ? 4 : sizeof(Color)) * (size_t)first;
    }
    return picture;
}

Color texture_texel(const Texture *texture, int level, int x, int y)
{
    int at = texture->first_texel[level] + y * texture->width[level] + x;
    Color texel;
    if (texture->format == TEXELS_FLOAT)
        return ((const Color *)texture->texels)[at];
    if (texture_reads_blocks(texture)) {
        ISA_PICK(decode_fractions)(texture, at, 1, &texel);
        return texel;
    }
    const uint8_t *bytes = (const uint8_t *)texture->texels + 4 * (size_t)at;
    float c[4];
    for (int i = 0; i < 4; i++)
        c[i] = texture->format == TEXELS_SRGB8 && i < 3 ? srgb_of_byte[bytes[i]] : (float)bytes[i] / 255;
    return (Color){c[0], c[1], c[2], c[3]};
}
