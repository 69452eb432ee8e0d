// `standard` and `hot_metal`: Unity's built-in BRDF1 in linear colour space. The small constants are Unity's,
// and they show: the one in GGX takes 91% off a highlight's peak at smoothness 0.9.
#include "material/types/standard.h"
#include "shade/materials/shader.h"

typedef struct {
    vec3v specular;

    vec3v diffuse;
    floatv alpha, reflectivity;
} StandardTerms;

static void begin(const Material *material, Surface *surface)
{
    surface->lit = surface->lit_if_faced = true;
    surface->roughness = splat(1 - OWN(Standard, material)->smoothness);
    surface->metallic = splat(OWN(Standard, material)->metallic);
    TERMS(StandardTerms, surface)->specular = splat_rgb(OWN(Standard, material)->specular);
}

static void read(const Fragments *fragments, const MapReader *maps, Surface *surface)
{
    const Standard *standard = OWN(Standard, fragments->material);
    if (standard->metallic_map.texture) {
        vec4v texel = map_rgba(maps, &standard->metallic_map);
        surface->metallic = map_channel(&standard->metallic_map, texel, CHANNEL_RED);
        surface->roughness = 1 - standard->smoothness * texel.w;
    }
    if (!standard->specular_map.texture)
        return;
    vec4v texel = map_rgba(maps, &standard->specular_map);
    StandardTerms *terms = TERMS(StandardTerms, surface);
    terms->specular = standard->specular_map.rules == RULES_UNITY ? xyz(texel) : mul(terms->specular, xyz(texel));
    surface->roughness = 1 - standard->smoothness * map_channel(&standard->specular_map, texel, CHANNEL_ALPHA);
}

static void prepare(Surface *surface)
{
    StandardTerms *terms = TERMS(StandardTerms, surface);
    terms->reflectivity = largest_channel(terms->specular);
    if (standard_is_metallic(OWN(Standard, surface->material))) { // DiffuseAndSpecularFromMetallic
        terms->specular = mix3(grey(splat(0.04f)), surface->albedo, surface->metallic);
        terms->reflectivity = mixv(0.04f, 1, surface->metallic);
    }
    terms->diffuse = scale(surface->albedo, 1 - terms->reflectivity);
    terms->alpha = maxv(square(surface->roughness), 0.002f);
}

LANES_INLINE vec3v view_of(const Surface *surface, vec3v l)
{
    return OWN(Standard, surface->material)->half_as_view ? unit(add(l, surface->view)) : surface->view;
}

// 1 / |L + V|
LANES_INLINE floatv half_scale(const Surface *surface, vec3v l)
{
    return 1 / sqrtv(maxv(length_squared(add(l, view_of(surface, l))), 0.001f));
}

// GGXTerm, in UnityStandardBRDF.cginc.
LANES_INLINE Ratio unity_ggx(floatv nh, floatv alpha2)
{
    return (Ratio){alpha2, splat(1), square(square(nh) * (alpha2 - 1) + 1) + 0.0000001f};
}

// SmithJointGGXVisibilityTerm, which takes a straight line for each of Smith's roots.
LANES_INLINE Ratio unity_visibility(floatv nl, floatv nv, floatv alpha)
{
    Ratio V = smith_visibility(nl, nv, mixv(nl, 1, alpha), mixv(nv, 1, alpha));
    V.under += 0.00001f;
    return V;
}

// f = nl·(Kd·disney + D·V·F)
LANES_INLINE Reflected response(const Surface *surface, vec3v l, floatv to_unit)
{
    const StandardTerms *terms = TERMS(StandardTerms, surface);
    vec3v n = surface->normal, v = view_of(surface, l), h = scale(add(l, v), to_unit);
    floatv nv = OWN(Standard, surface->material)->half_as_view ? absv(dot(n, v)) : surface->n_dot_v;
    floatv nl = saturate(dot(n, l)), nh = saturate(dot(n, h)), lh = saturate(dot(l, h));

    floatv disney = disney_diffuse(nl, nv, lh, surface->roughness);
    Ratio D = unity_ggx(nh, square(terms->alpha)), V = unity_visibility(nl, nv, terms->alpha);
    floatv highlight = choose(greater(terms->reflectivity, 0), D.factor * V.factor / (D.under * V.under), 0);
    vec3v F = schlick_fresnel(terms->specular, lh);
    return (Reflected){scale(terms->diffuse, nl * disney), scale(F, nl * highlight)};
}

// As DEFINE_REFLECT, but with the long chain cut in two (lanes/bundle.h).
static void reflect(const Surface *surfaces, const Arrivals *arrivals, int count, Reflected *sums)
{
    floatv to_unit[BUNDLE_SIZE][MOST_ARRIVALS];
    for (int k = 0; k < count; k++)
        FOR_EACH_BIT (i, arrivals[k].present)
            to_unit[k][i] = half_scale(&surfaces[k], arrivals[k].items[i].direction);
    for (int k = 0; k < count; k++) {
        Reflected sum = sums[k];
        FOR_EACH_BIT (i, arrivals[k].present)
            sum = add_arrival(sum, &arrivals[k], i,
                              response(&surfaces[k], arrivals[k].items[i].direction, to_unit[k][i]));
        sums[k] = sum;
    }
}

static void indirect(const Surface *surface, const Surroundings *around, Reflected *light)
{
    const StandardTerms *terms = TERMS(StandardTerms, surface);
    *light = diffuse_only(scale(mul(*around->ambient, terms->diffuse), surface->occlusion));
    if (!around->probe)
        return;
    floatv grazing = saturate(1 - surface->roughness + terms->reflectivity);
    vec3v tint = mix3(terms->specular, grey(grazing), schlick_weight(surface->n_dot_v));
    floatv surface_reduction = 1 / (square(terms->alpha) + 1);
    light->specular = choose3(
        around->has_probe, scale(mul(*around->probe, tint), surface->occlusion * surface_reduction), light->specular);
}

#define STEPS .begin = begin, .read = read, .prepare = prepare, .reflect = reflect, .indirect = indirect
const Shader standard_shader = {STEPS}, hot_metal_shader = {STEPS};
