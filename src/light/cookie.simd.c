#include "light/cookie.h"

#include "image/panorama_lanes.h"
#include "shade/texture/sampler.h"

floatv cookie_share(const Light *light, vec3v position, const Variation *variation)
{
    const Cookie *cookie = light->cookie;
    vec3v way = sub(position, splat3(light->position));
    floatv x = dot(way, splat3(cookie->right)), y = dot(way, splat3(cookie->up)),
           z = dot(way, splat3(light->direction));
    floatv width = light->type == LIGHT_SPOT ? z * (2 * (float)tan_degrees(light->outer_angle)) : splat(cookie->size);
    TexCoords at = {0.5f + x / width, 0.5f - y / width};
    if (light->type == LIGHT_POINT)
        at = (TexCoords){0.5f + atan2_turns(x, z), 2 * atan2_turns(sqrtv(square(x) + square(z)), y)};
    vec4v texel = sample_map(&cookie->map, &at, variation);
    const floatv channels[] = {texel.x, texel.y, texel.z, texel.w};
    floatv share = maxv(channels[cookie->map.channel - CHANNEL_RED], 0);
    return light->type == LIGHT_SPOT ? choose(less(2 * maxv(absv(x), absv(y)), width), share, 0) : share;
}
