#include "shade/materials/glass.h"

Glass glass_read(const Pbr *pbr, const Fragments *fragments, const MapReader *maps)
{
    return (Glass){saturate(times_map(splat(pbr->transmission), maps, &pbr->transmission_map, CHANNEL_RED)),
                   scale(fragments->scale, times_map(splat(pbr->thickness), maps, &pbr->thickness_map, CHANNEL_GREEN))};
}

// Snell's law, from air into a denser medium.
static vec3v refracted(const Surface *surface, float ior)
{
    floatv cosine = dot(surface->normal, surface->view);
    floatv inner_cosine = sqrtv(saturate(1 - (1 - square(cosine)) / (ior * ior)));
    return add_scaled(scale(surface->view, splat(-1 / ior)), surface->normal, cosine / ior - inner_cosine);
}

static vec3v picture_at(const OpaquePicture *opaque, vec3v point, floatv blur)
{
    floatv w = opaque->orthographic ? splat(1) : maxv(affine(opaque->rows.depth, point), 1e-20f);
    vec2v uv = {0.5f + 0.5f * affine(opaque->rows.x, point) / w, 0.5f - 0.5f * affine(opaque->rows.y, point) / w};
    floatv lod = log2v(splat((float)opaque->texture.width[0])) * blur;
    return xyz(sample_at_level(&opaque->map, uv, lod, opaque->variation));
}

// Beer's law.
static vec3v transmittance(const Pbr *pbr, floatv distance)
{
    floatv times = minv(distance / pbr->attenuation_distance, 1e30f);
    vec3v left = splat_rgb(pbr->attenuation_color);
    return choose3(greater(times, 0), (vec3v){powv(left.x, times), powv(left.y, times), powv(left.z, times)},
                   grey(splat(1)));
}

static vec3v light_along_ray(const Surface *surface, const Glass *glass, const Surroundings *around, float ior)
{
    const Pbr *pbr = OWN(Pbr, surface->material);
    ior = max_float(ior, 1);
    vec3v ray = mul(refracted(surface, ior), glass->thickness);
    // At an index of 1, even a rough face scatters nothing.
    vec3v light =
        picture_at(around->opaque, add(*around->position, ray), surface->roughness * min_float(2 * ior - 2, 1));
    return pbr->attenuation_distance > 0 ? mul(light, transmittance(pbr, sqrtv(length_squared(ray)))) : light;
}

vec3v glass_light(const Surface *surface, const Glass *glass, const Surroundings *around)
{
    const Pbr *pbr = OWN(Pbr, surface->material);
    vec3v light = light_along_ray(surface, glass, around, pbr->ior);
    if (pbr->dispersion > 0) {
        float spread = (pbr->ior - 1) * pbr->dispersion / 40;
        light.x = light_along_ray(surface, glass, around, pbr->ior - spread).x;
        light.z = light_along_ray(surface, glass, around, pbr->ior + spread).z;
    }
    return light;
}
