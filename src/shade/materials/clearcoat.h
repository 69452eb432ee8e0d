// KHR_materials_clearcoat: a thin varnish over all the rest of `pbr`, with a normal and a roughness of its own.
#pragma once

#include "material/types/pbr.h"
#include "shade/materials/shader.h"

typedef struct {
    vec3v normal;
    floatv roughness, n_dot_v;
    floatv weight; // of the coat's light; the base has the rest
} Clearcoat;

LANES_INLINE Clearcoat clearcoat_read(const Pbr *pbr, const Fragments *fragments, const MapReader *maps)
{
    const Map *relief = &pbr->clearcoat_normal_map;
    Clearcoat coat;
    coat.normal = relief->texture
                      ? tilted_normal(fragments, map_scaled_slope(maps, relief, pbr->clearcoat_normal_scale))
                      : fragments->normal;
    coat.roughness = times_map(splat(pbr->clearcoat_roughness), maps, &pbr->clearcoat_roughness_map, CHANNEL_GREEN);
    coat.n_dot_v = minv(absv(dot(coat.normal, fragments->view)), 1);
    coat.weight = saturate(times_map(splat(pbr->clearcoat), maps, &pbr->clearcoat_map, CHANNEL_RED)) *
                  mixv(0.04f, 1, schlick_weight(coat.n_dot_v));
    return coat;
}

LANES_INLINE Reflected clearcoat_mix(const Clearcoat *coat, vec3v own, Reflected base)
{
    return (Reflected){scale(base.diffuse, 1 - coat->weight),
                       add_scaled(scale(own, coat->weight), base.specular, 1 - coat->weight)};
}

LANES_INLINE Reflected clearcoat_over(const Clearcoat *coat, vec3v l, HalfVector h, Reflected base)
{
    floatv nl = saturate(dot(coat->normal, l)), alpha2 = square(ggx_alpha(coat->roughness));
    Ratio D = ggx_distribution(coat->normal, h, alpha2);
    Ratio V = smith_visibility(nl, coat->n_dot_v, smith_length(alpha2, nl), smith_length(alpha2, coat->n_dot_v));
    return clearcoat_mix(coat, grey(microfacets(nl, D, V)), base);
}

LANES_INLINE Reflected clearcoat_over_indirect(const Surface *surface, const Clearcoat *coat,
                                               const Surroundings *around, Reflected base)
{
    vec3v mirrored = surroundings_mirrored(around, surface, coat->normal, coat->roughness);
    return clearcoat_mix(coat, scale(mirrored, surface->occlusion), base);
}
