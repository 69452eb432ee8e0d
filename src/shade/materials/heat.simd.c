#include "shade/materials/heat.h"

#include "lanes/functions.h"

// The original's conversion. It does not wrap the hue, so a negative one takes the last sector: embers turn crimson.
static vec3v rgb_of_hsb(floatv hue, floatv s, floatv b)
{
    floatv sector = floorv(6 * hue), x = 6 * hue - sector;
    floatv low = b * (1 - s), down = b * (1 - s * x), up = b * (1 - s * (1 - x));
    const vec3v sectors[] = {{b, up, low}, {down, b, low}, {low, b, up}, {low, down, b}, {up, low, b}};
    vec3v rgb = {b, low, down};
    UNROLL
    for (int i = 0; i < COUNT_OF(sectors); i++)
        rgb = choose3(equal(sector, (float)i), sectors[i], rgb);
    return rgb;
}

LANES_INLINE vec3v color_of(floatv heat)
{
    return rgb_of_hsb(0.18f * heat - 0.02f, 1 - 0.05f * square(1 - heat), minv(7 * square(heat), 6));
}

void heat_apply(const Fragments *fragments, const MapReader *maps, Surface *surface)
{
    const Heat *heat = &fragments->material->heat;
    floatv grunge = splat(1);
    if (heat->heat_map.texture) {
        MapReader tiled = maps_tiled(maps, 1, heat->heat_tiling);
        vec4v texel = map_rgba(&tiled, &heat->heat_map);
        surface->albedo = mul(surface->albedo, add_scaled(grey(splat(1 - heat->heat_darkening)), xyz(texel),
                                                          splat(heat->heat_darkening)));
        grunge = map_channel(&heat->heat_map, texel, CHANNEL_RED);
    }
    maskv hot = greater(fragments->time_left, 0);
    if (!any(hot))
        return;
    TexCoords at = map_coords(maps, 1);
    floatv wave = (1 - heat->heat_wave) + heat->heat_wave * sinv(heat->heat_wave_frequency * (at.u + at.v));
    floatv h = maxv(fragments->time_left * wave * mixv(heat->heat_map_min, 1, grunge), 0);
    surface->emission =
        choose3(hot, add_scaled(surface->emission, color_of(h), splat(heat->emission_boost)), surface->emission);
}
