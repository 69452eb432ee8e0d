// colour = emission + indirect + the sum over lights of E · shadow · f, where f is π × BRDF × cosine.

struct Response {
    vec3 diffuse, specular;
};

#include "light.glsl"
#include "shadow.glsl"
#include "brdf/blinn_phong.glsl"
#include "brdf/pbr.glsl"
#include "brdf/pbr_tuned.glsl"
#include "brdf/standard.glsl"
#if IS_FABRIC
#include "brdf/fabric.glsl"
#elif IS_HAIR
#include "brdf/hair.glsl"
#endif
#include "reflection.glsl"
#if EXTENDED_PBR
#include "brdf/pbr_extended.glsl"
#endif

// The point and spot lights that cast no shadow, when there are too many to make each a constant.
layout(std430, binding = 0) readonly buffer Lamps {
    Light lamps[];
};

#define FOR_EACH_LIGHT(f) \
    FOR_EACH_SUN(f) FOR_EACH_CONSTANT_LAMP(f) for (int i = 0; i < LAMP_COUNT; i++) f(lamps[i], NO_SHADOW)

vec3 total(Response r)
{
    return SHOW == SHOW_DIFFUSE ? r.diffuse : SHOW == SHOW_SPECULAR ? r.specular : r.diffuse + r.specular;
}

Response response(Surface s, vec3 L, bool directional)
{
#if IS_FABRIC
    return fabric_response(s, L);
#elif IS_HAIR
    return hair_response(s, L);
#elif EXTENDED_PBR
    return extended_response(s, L);
#else
    if (IS_PBR == 1 && s.type == PBR)
        return pbr_response(s, L);
    if (IS_STANDARD + IS_HOT_METAL > 0 && (s.type == STANDARD || s.type == HOT_METAL))
        return standard_response(s, L);
    if (IS_BLINN_PHONG == 1 && s.type == BLINN_PHONG)
        return blinn_phong_response(s, L, directional);
    return Response(vec3(0), vec3(0));
#endif
}

float arriving(Surface s, Light light, Shadow shadow, vec3 L)
{
    return attenuation(light, s.P, L) * visibility(light, shadow, s, L);
}

bool is_unlit(Surface s)
{
    return s.type == UNLIT || (s.type == BLINN_PHONG && s.specular_power == 0.);
}

Response indirect_response(Surface s)
{
    if (is_unlit(s))
        return Response(s.albedo.rgb, vec3(0));
    vec3 A = ambient + hemisphere_light(s.N) + environment_ambient(s.N), reflected;
#if EXTENDED_PBR
    return extended_indirect(s, A);
#endif
    bool reflects = reflected_light(s.P, reflect(-s.V, s.N), s.roughness, reflected);
    Response r = Response(A * s.albedo.rgb, vec3(0));
    if (s.type == PBR && reflects)
        r = pbr_indirect(s, A, reflected);
    if (s.type == STANDARD || s.type == HOT_METAL)
        r = standard_indirect(s, A, reflected);
#if IS_FABRIC || IS_HAIR
    r.diffuse *= baked_mean(s);
#endif
    return Response(r.diffuse * s.occlusion, r.specular * s.occlusion);
}

#if HOOKED_FRAGMENT
#include "hooks/lighting.glsl"
#else
vec3 direct_light(Surface s, Light light, Shadow shadow)
{
    vec3 L = toward_light(light, s.P);
    float share = arriving(s, light, shadow, L);
    if (TUNED_PBR == 1)
        return light.color * tuned_pbr_response(tuned_pbr(s), dot(s.N, L), dot(s.V, L), share);
    return light.color * share * total(response(s, L, light.type == DIRECTIONAL));
}

vec3 indirect_light(Surface s)
{
    return total(indirect_response(s));
}

vec3 all_reflected(Surface s)
{
    vec3 sum = indirect_light(s);
#define ADD_LIGHT(light, shadow) sum += direct_light(s, light, shadow);
    FOR_EACH_LIGHT(ADD_LIGHT)
    return sum;
}

vec3 lit_color(Surface s)
{
    return fogged(s.emission + all_reflected(s), s.depth, 1.);
}
#endif
