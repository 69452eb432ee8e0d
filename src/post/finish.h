// The last steps of a pixel: exposure and tone map. pack_srgb8 (image/srgb_lanes.h) then makes bytes of it.
#pragma once

#include "image/pixel_lanes.h"
#include "post/post.h"

typedef struct Finish {
    float gain;
    Tonemap tonemap;
    float gamma;
    const struct ColorTable *lut;
    bool of_codes; // its pixels come from an encoded target, and have taken these steps already
    StraightAlpha straight;
    OwnTonemap own;
} Finish;

// Once a frame or a tile.
static inline Finish finish_of(const Post *post)
{
    double stops = clamp_double(post->exposure, -126, 126), whole = floor(stops);
    return (Finish){(float)ldexp(portable_pow(2, stops - whole), (int)whole), post->tonemap, post->gamma, post->lut};
}

// Reinhard et al. 2002.
LANES_INLINE floatv reinhard_curve(floatv x)
{
    return x / (1 + x);
}

// Hable 2010, Uncharted 2:  h(x) = (x(0.15x + 0.05) + 0.004)/(x(0.15x + 0.5) + 0.06) − 1/15.
// Over one denominator, so that black stays exactly black.
#define HABLE(x) ((x) * (0.14f * (x) + 0.25f / 15) / ((x) * (0.15f * (x) + 0.5f) + 0.06f))

LANES_INLINE floatv hable_curve(floatv x)
{
    return HABLE(2 * x) * (1 / HABLE(11.2f));
}

// Stephen Hill's fit of the ACES reference rendering and sRGB output transforms.
LANES_INLINE floatv aces_curve(floatv y)
{
    return (y * (y + 0.0245786f) - 0.000090537f) / (y * (0.983729f * y + 0.432951f) + 0.238081f);
}

LANES_INLINE vec3v aces_tonemap(vec3v c)
{
    vec3v y = {0.59719f * c.x + 0.35458f * c.y + 0.04823f * c.z, 0.07600f * c.x + 0.90834f * c.y + 0.01566f * c.z,
               0.02840f * c.x + 0.13383f * c.y + 0.83777f * c.z};
    y = EACH_CHANNEL(aces_curve, y);
    return (vec3v){1.60475f * y.x - 0.53108f * y.y - 0.07367f * y.z, -0.10208f * y.x + 1.10813f * y.y - 0.00605f * y.z,
                   -0.00327f * y.x - 0.07276f * y.y + 1.07602f * y.z};
}

// Khronos PBR Neutral (2024).
LANES_INLINE vec3v neutral_tonemap(vec3v c)
{
    floatv least = minv(minv(c.x, c.y), c.z);
    c = sub(c, grey(choose(less(least, 0.08f), least - 6.25f * square(least), 0.04f)));
    floatv peak = largest_channel(c);
    floatv new_peak = 1 - 0.0576f / (peak - 0.52f);
    floatv whitening = 1 - 1 / (0.15f * (peak - new_peak) + 1);
    return choose3(less(peak, 0.76f), c, mix3(scale(c, new_peak / peak), grey(new_peak), whitening));
}

// Troy Sobotka's AgX, in Rec. 2020 as Blender and Filament have it, with Benjamin Wrensch's polynomial for its sigmoid.
vec3v agx_tonemap(vec3v c);

LANES_INLINE vec3v built_in_tonemap(Tonemap tonemap, vec3v c)
{
    switch (tonemap) {
    case TONEMAP_NONE:
        break;
    case TONEMAP_REINHARD:
        c = EACH_CHANNEL(reinhard_curve, c);
        break;
    case TONEMAP_HABLE:
        c = EACH_CHANNEL(hable_curve, c);
        break;
    case TONEMAP_ACES:
        c = aces_tonemap(c);
        break;
    case TONEMAP_NEUTRAL:
        c = neutral_tonemap(c);
        break;
    case TONEMAP_AGX:
        c = agx_tonemap(c);
        break;
    }
    return saturate3(c);
}

vec3v run_own_tonemap(const Finish *finish, vec3v exposed, int count);

// Exposure and the tone map, for `count` pixels or LANES of them. The result is in 0..1.
LANES_INLINE vec3v tonemapped(const Finish *finish, vec3v light, int count)
{
    vec3v c = scale(light, splat(finish->gain));
    c = EACH_CHANNEL(finite_light, c);
    return finish->own.bound ? saturate3(run_own_tonemap(finish, c, count)) : built_in_tonemap(finish->tonemap, c);
}

// By the sRGB curve or `gamma`, and then through the colour table.
vec3v display_codes(const Finish *finish, vec3v shown);

// From `hdr` to `color`, which is the light that an sRGB display gives off for the picture's codes.
LANES_INLINE vec4v finish_color(const Finish *finish, vec4v hdr, int count)
{
    vec3v c = finish->of_codes ? saturate3(xyz(hdr)) : tonemapped(finish, xyz(hdr), count);
    if (finish->of_codes || finish->gamma > 0 || finish->lut) {
        c = finish->of_codes ? c : display_codes(finish, c);
        c = EACH_CHANNEL(srgb_decode, c);
    }
    return with_w(c, saturate(hdr.w));
}

// Into `count` pixels of either picture, which may be NULL. Alpha is divided out before the tone map, so that a thing's
// edge has the colour of the thing.
LANES_INLINE void finish_pixels(const Finish *finish, vec4v hdr, Color *floats, uint8_t *bytes, int count)
{
    const StraightAlpha *straight = &finish->straight;
    vec4v color = finish_color(finish, hdr, count), shown = color;
    if (straight->in_bytes || straight->in_floats)
        shown = finish_color(finish, straightened(hdr, splat_rgb(straight->background)), count);
    if (floats)
        store_quads(&floats->r, count, straight->in_floats ? shown : color);
    if (bytes)
        store_some(bytes, count, pack_srgb8(straight->in_bytes ? shown : color));
}
