#include "image/survey.h"

static const float FAINT = 0.06f, BRIGHT = 0.12f, DARK = 0.004f;

Color texture_mean(const Texture *texture)
{
    int level = texture->level_count - 1, width = texture->width[level], count = width * texture->height[level];
    double sum[4] = {0};
    for (int i = 0; i < count; i++) {
        Color c = texture_texel(texture, level, i % width, i / width);
        sum[0] += c.r, sum[1] += c.g, sum[2] += c.b, sum[3] += c.a;
    }
    return (Color){sum[0] / count, sum[1] / count, sum[2] / count, sum[3] / count};
}

static float brightness(Color c)
{
    return max_float(max_float(c.r, c.g), c.b);
}

// The texel that lies `depth` in from place `along` of one of the four sides.
static Color from_side(const Texture *texture, int side, int along, int depth)
{
    int across = (side & 1 ? texture->height : texture->width)[0], inward = side & 2 ? across - 1 - depth : depth;
    return side & 1 ? texture_texel(texture, 0, along, inward) : texture_texel(texture, 0, inward, along);
}

static int side_length(const Texture *texture, int side)
{
    return (side & 1 ? texture->width : texture->height)[0];
}

bool texture_has_clear_border(const Texture *texture)
{
    for (int side = 0; side < 4; side++)
        for (int along = 0; along < side_length(texture, side); along++) {
            Color c = from_side(texture, side, along, 0);
            if (brightness(c) > FAINT || c.a > FAINT)
                return false;
        }
    return true;
}

bool texture_has_straight_alpha(const Texture *texture)
{
    enum { LINES_TRIED = 64 };
    int met = 0, abrupt = 0;
    float most_alpha = 0;
    for (int side = 0; side < 4; side++) {
        int length = side_length(texture, side), across = side_length(texture, side + 1);
        for (int along = length / LINES_TRIED / 2; along < length; along += 1 + length / LINES_TRIED) {
            Color first = {0};
            for (int depth = 0; depth < across; depth++) {
                Color c = from_side(texture, side, along, depth);
                first = brightness(first) > DARK ? first : c;
                most_alpha = max_float(c.a, most_alpha);
            }
            met += brightness(first) > DARK;
            abrupt += brightness(first) > BRIGHT && first.a < FAINT;
        }
    }
    return most_alpha > FAINT && 2 * abrupt > met;
}
