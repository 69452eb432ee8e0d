#include "judge/illustrate.h"

#include "compare/compare.h"
#include "image/srgb.h"
#include "render/tolerance/codes.h"

Image picture_to_look_at(const Image *picture, const Image *range, Pass pass, Arena *arena)
{
    if (picture->format == PIXEL_BYTE)
        return *picture;
    size_t count = image_pixel_count(picture);
    CodeScale scale = code_scale(pass);
    if (!scale.fits_bytes) {
        float low = 0, high = 1e-6f;
        for (const Color *c = range->colors; c < range->colors + count; c++) {
            low = min_float(min_float(c->r, c->g), low);
            high = max_float(max_float(c->r, c->g), high);
        }
        scale = (CodeScale){CURVE_AFFINE, 255 / (high - low), -255 * low / (high - low)};
    }
    Image codes = image_like(picture, PIXEL_FLOAT, arena), bytes = image_like(picture, PIXEL_BYTE, arena);
    codes_of_image(picture, scale, &codes);
    for (size_t i = 0; i < 4 * count; i++)
        bytes.bytes[i] = byte_of_fraction(((const float *)codes.colors)[i] / 255);
    return bytes;
}

Image picture_of_excess(const float *excess, const Image *ground, Arena *arena)
{
    // The least excess must show plainly. The scale is halfway to its end at 8 codes.
    size_t count = image_pixel_count(ground);
    float *heat = NEW_UNSET(arena, float, count);
    for (size_t at = 0; at < count; at++)
        heat[at] = 1 - 0.55f * 8 / (8 + excess[at]);
    Image map = compare_heat_map(heat, ground->width, ground->height, arena);
    for (size_t at = 0; at < count; at++) {
        const uint8_t *under = ground->bytes + 4 * at;
        for (int channel = 0; excess[at] == 0 && channel < 3; channel++)
            map.bytes[4 * at + channel] = (uint8_t)((under[0] + 2 * under[1] + under[2]) / 14);
    }
    return map;
}

Image picture_thumbnail(const Image *picture, int side, Arena *arena)
{
    int step = divide_up(max_int(picture->width, picture->height), side);
    Image small = image_new(divide_up(picture->width, step), divide_up(picture->height, step), PIXEL_BYTE, arena);
    for (size_t i = 0; i < 4 * image_pixel_count(&small); i++) {
        int x0 = (int)(i / 4 % small.width) * step, y0 = (int)(i / 4 / small.width) * step, sum = 0, count = 0;
        for (int y = y0; y < min_int(y0 + step, picture->height); y++)
            for (int x = x0; x < min_int(x0 + step, picture->width); x++, count++) {
                const uint8_t *pixel = picture->bytes + 4 * ((size_t)y * picture->width + x);
                sum += pixel[i % 4] * (image_is_straight(picture) ? pixel[3] : 255) / 255; // as over black
            }
        small.bytes[i] = (uint8_t)(sum / max_int(count, 1));
    }
    return small;
}
