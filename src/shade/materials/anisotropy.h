// KHR_materials_anisotropy: the reflections of `pbr`, stretched along one direction of the surface.
#pragma once

#include "material/types/pbr.h"
#include "shade/materials/shader.h"

typedef struct {
    floatv strength;
    vec3v direction;

    // From brushing_prepare on.
    vec3v along, across; // unit, and perpendicular to the normal
    vec2v alpha;         // on those axes
    floatv view_length;
} Brushing;

LANES_INLINE void brushing_read(Brushing *brushing, const Pbr *pbr, const Fragments *fragments, const MapReader *maps)
{
    vec3v texel = pbr->anisotropy_map.texture ? xyz(map_rgba(maps, &pbr->anisotropy_map)) : splat3((Vec3){1, 0.5f, 1});
    floatv x = 2 * texel.x - 1, y = (2 * texel.y - 1) * (pbr->anisotropy_map.green_down ? -1.0f : 1.0f);
    floatv turns = splat(pbr->anisotropy_rotation / 360), c = cos_turns(turns), s = sin_turns(turns);
    brushing->strength = saturate(pbr->anisotropy * texel.z);
    brushing->direction = add_scaled(scale(fragments->tangent, c * x - s * y), fragments->bitangent, s * x + c * y);
}

LANES_INLINE vec3v on_brushed_axes(const Brushing *brushing, vec3v normal, vec3v v)
{
    return (vec3v){dot(brushing->along, v), dot(brushing->across, v), dot(normal, v)};
}

LANES_INLINE void brushing_prepare(Brushing *brushing, const Surface *surface)
{
    vec3v along = reject(brushing->direction, surface->normal);
    brushing->along = unit(choose3(greater(length_squared(along), 1e-12f), along, any_across(surface->normal)));
    brushing->across = cross(surface->normal, brushing->along);
    floatv alpha = ggx_alpha(surface->roughness);
    brushing->alpha = (vec2v){mixv(alpha, 1, square(brushing->strength)), alpha};
    brushing->view_length =
        anisotropic_smith_length(on_brushed_axes(brushing, surface->normal, surface->view), brushing->alpha);
}

// nl·D·V
LANES_INLINE floatv brushed_microfacets(const Surface *surface, const Brushing *brushing, vec3v l, HalfVector h)
{
    vec3v light = on_brushed_axes(brushing, surface->normal, l);
    floatv nl = saturate(light.z);
    h.sum = on_brushed_axes(brushing, surface->normal, h.sum);
    Ratio D = anisotropic_ggx_distribution(h, brushing->alpha);
    Ratio V =
        smith_visibility(nl, surface->n_dot_v, anisotropic_smith_length(light, brushing->alpha), brushing->view_length);
    return microfacets(nl, D, V);
}

// A probe is blurred alike in all directions. A normal that leans toward the eye along the stretch smears it that way.
LANES_INLINE vec3v brushed_normal(const Surface *surface, const Brushing *brushing)
{
    floatv kept = square(square(1 - brushing->strength * (1 - saturate(surface->roughness))));
    return unit(mix3(unit(reject(surface->view, brushing->across)), surface->normal, kept));
}
