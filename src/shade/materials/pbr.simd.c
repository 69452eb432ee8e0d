// `pbr`: glTF 2.0's metallic-roughness model (its Appendix B), and how its extensions join it.
#include "shade/materials/anisotropy.h"
#include "shade/materials/clearcoat.h"
#include "shade/materials/eye.h"
#include "shade/materials/glass.h"
#include "shade/materials/sheen.h"
#include "shade/materials/thin_film.h"

#define DIELECTRIC_F0 0.04f
#define USUAL_IOR 1.5f
// Keeps the extensions' registers and stack out of the plain material's steps.
#define APART __attribute__((noinline)) static

typedef struct {
    floatv strength, thickness;
    vec3v dielectric, metal; // what it reflects toward the eye, over each kind of base
} Film;

typedef struct {
    floatv specular;
    vec3v specular_color;

    floatv alpha2, view_length;
    // Both parts are linear in Schlick's weight w: diffuse·(kept − lost·w), and S·(f0 + rise·w).
    vec3v diffuse, f0, rise;
    floatv kept, lost;

    // Each is undefined unless the material has it.
    SheenTerms sheen;
    Clearcoat clearcoat;
    Brushing brushing;
    Film film;
    Glass glass;
} PbrTerms;

static bool has_sheen(const Material *material)
{
    Color sheen = OWN(Pbr, material)->sheen_color;
    return sheen.r + sheen.g + sheen.b > 0;
}

// Such a material never goes through the packed G-buffer, so these terms need no constants from `begin`.
static bool is_extended(const Material *material)
{
    const Pbr *pbr = OWN(Pbr, material);
    return pbr->clearcoat + pbr->anisotropy + pbr->iridescence + pbr->transmission > 0;
}

static bool is_layered(const Material *material)
{
    const Pbr *pbr = OWN(Pbr, material);
    Color sheen = pbr->sheen_color;
    return sheen.r + sheen.g + sheen.b + pbr->clearcoat + pbr->anisotropy + pbr->iridescence + pbr->transmission > 0;
}

static void begin(const Material *material, Surface *surface)
{
    const Pbr *pbr = OWN(Pbr, material);
    PbrTerms *terms = TERMS(PbrTerms, surface);
    surface->lit = surface->lit_if_faced = true;
    surface->roughness = splat(pbr->roughness);
    surface->metallic = splat(pbr->metallic);
    terms->specular = splat(pbr->specular);
    terms->specular_color = splat_rgb(pbr->specular_color);
    if (pbr->ior != USUAL_IOR) {
        double ior = pbr->ior, gain = 25 * (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1));
        terms->specular_color = scale(terms->specular_color, splat((float)gain));
    }
    if (has_sheen(material)) {
        terms->sheen.color = splat_rgb(pbr->sheen_color);
        terms->sheen.roughness = splat(pbr->sheen_roughness);
    }
}

static void read_film(Film *film, const Pbr *pbr, const MapReader *maps)
{
    floatv share = times_map(splat(1), maps, &pbr->iridescence_thickness_map, CHANNEL_GREEN);
    film->thickness = mixv(pbr->iridescence_thickness.x, pbr->iridescence_thickness.y, saturate(share));
    floatv strength = saturate(times_map(splat(pbr->iridescence), maps, &pbr->iridescence_map, CHANNEL_RED));
    film->strength = choose(greater(film->thickness, 0), strength, 0);
}

APART void read_extensions(const Fragments *fragments, const MapReader *maps, Surface *surface)
{
    const Pbr *pbr = OWN(Pbr, fragments->material);
    PbrTerms *terms = TERMS(PbrTerms, surface);
    if (has_sheen(fragments->material)) {
        terms->sheen.color = times_color_map(terms->sheen.color, maps, &pbr->sheen_color_map);
        terms->sheen.roughness = times_map(terms->sheen.roughness, maps, &pbr->sheen_roughness_map, CHANNEL_ALPHA);
    }
    if (pbr->anisotropy > 0)
        brushing_read(&terms->brushing, pbr, fragments, maps);
    if (pbr->iridescence > 0)
        read_film(&terms->film, pbr, maps);
    if (pbr->transmission > 0)
        terms->glass = glass_read(pbr, fragments, maps);
    if (pbr->clearcoat > 0) {
        surface->lit_if_faced = false;
        terms->clearcoat = clearcoat_read(pbr, fragments, maps);
        surface->emission = scale(surface->emission, 1 - terms->clearcoat.weight);
    }
}

static void read(const Fragments *fragments, const MapReader *maps, Surface *surface)
{
    const Material *material = fragments->material;
    const Pbr *pbr = OWN(Pbr, material);
    PbrTerms *terms = TERMS(PbrTerms, surface);
    if (pbr->metallic_roughness_map.texture) {
        vec4v texel = map_rgba(maps, &pbr->metallic_roughness_map);
        surface->roughness *= texel.y;
        surface->metallic *= texel.z;
    }
    surface->roughness = times_map(surface->roughness, maps, &material->roughness_map, CHANNEL_RED);
    surface->metallic = times_map(surface->metallic, maps, &pbr->metallic_map, CHANNEL_RED);
    terms->specular = times_map(terms->specular, maps, &pbr->specular_map, CHANNEL_ALPHA);
    terms->specular_color = times_color_map(terms->specular_color, maps, &pbr->specular_color_map);
    if (is_layered(material))
        read_extensions(fragments, maps, surface);
}

LANES_INLINE vec3v dielectric_f0(const PbrTerms *terms)
{
    return saturate3(scale(terms->specular_color, splat(DIELECTRIC_F0)));
}

// The film's Fresnel term is that of the view alone, so it takes its share of Schlick's once for all lights.
static void prepare_film(Surface *surface)
{
    PbrTerms *terms = TERMS(PbrTerms, surface);
    Film *film = &terms->film;
    float ior = OWN(Pbr, surface->material)->iridescence_ior;
    vec3v dielectric = scale(dielectric_f0(terms), terms->specular);
    film->dielectric = thin_film_fresnel(ior, film->thickness, dielectric, surface->n_dot_v);
    film->metal = thin_film_fresnel(ior, film->thickness, surface->albedo, surface->n_dot_v);
    terms->kept = mixv(terms->kept, saturate(1 - largest_channel(film->dielectric)), film->strength);
    terms->lost *= 1 - film->strength;
    terms->f0 = mix3(terms->f0, mix3(film->dielectric, film->metal, surface->metallic), film->strength);
    terms->rise = scale(terms->rise, 1 - film->strength);
}

APART void prepare_extensions(Surface *surface)
{
    const Pbr *pbr = OWN(Pbr, surface->material);
    PbrTerms *terms = TERMS(PbrTerms, surface);
    if (has_sheen(surface->material))
        sheen_prepare(&terms->sheen, surface->n_dot_v);
    if (pbr->anisotropy > 0)
        brushing_prepare(&terms->brushing, surface);
    if (pbr->iridescence > 0)
        prepare_film(surface);
    if (pbr->transmission > 0)
        terms->diffuse = scale(terms->diffuse, 1 - terms->glass.transmission);
}

static void prepare(Surface *surface)
{
    PbrTerms *terms = TERMS(PbrTerms, surface);
    floatv metallic = surface->metallic;
    terms->alpha2 = square(ggx_alpha(surface->roughness));
    terms->view_length = smith_length(terms->alpha2, surface->n_dot_v);

    vec3v coat = scale(dielectric_f0(terms), terms->specular);
    terms->diffuse = scale(surface->albedo, 1 - metallic);
    terms->kept = 1 - largest_channel(coat);
    terms->lost = terms->specular - largest_channel(coat);
    terms->f0 = mix3(coat, surface->albedo, metallic);
    terms->rise = sub(grey(mixv(terms->specular, 1, metallic)), terms->f0);
    if (is_layered(surface->material))
        prepare_extensions(surface);
}

// nl·D·V
LANES_INLINE floatv even_microfacets(const Surface *surface, floatv nl, HalfVector h)
{
    const PbrTerms *terms = TERMS(PbrTerms, surface);
    Ratio D = ggx_distribution(surface->normal, h, terms->alpha2);
    Ratio V = smith_visibility(nl, surface->n_dot_v, smith_length(terms->alpha2, nl), terms->view_length);
    return microfacets(nl, D, V);
}

// f = nl·(diffuse·(1 − F) + D·V·F), with the dielectric's and the metal's F mixed beforehand.
LANES_INLINE Reflected base_response(const Surface *surface, vec3v l, bool brushed)
{
    const PbrTerms *terms = TERMS(PbrTerms, surface);
    floatv nl = saturate(dot(surface->normal, l));
    HalfVector h = half_vector(l, surface->view);
    floatv facets = brushed ? brushed_microfacets(surface, &terms->brushing, l, h) : even_microfacets(surface, nl, h);
    floatv w = schlick_weight(view_dot_half(h));
    vec3v F = add_scaled(terms->f0, terms->rise, w);
    return (Reflected){scale(terms->diffuse, nl * (terms->kept - terms->lost * w)), scale(F, facets)};
}

LANES_INLINE Reflected plain_response(const Surface *surface, const Arrival *arrival)
{
    return base_response(surface, arrival->direction, false);
}

LANES_INLINE Reflected layered_response(const Surface *surface, const Arrival *arrival)
{
    const Pbr *pbr = OWN(Pbr, surface->material);
    const PbrTerms *terms = TERMS(PbrTerms, surface);
    vec3v l = arrival->direction;
    Reflected f = base_response(surface, l, pbr->anisotropy > 0);
    if (has_sheen(surface->material))
        f = sheen_over(surface, &terms->sheen, l, f);
    return pbr->clearcoat > 0 ? clearcoat_over(&terms->clearcoat, l, half_vector(l, surface->view), f) : f;
}

DEFINE_REFLECT(reflect_plain, plain_response)
DEFINE_REFLECT(reflect_layered, layered_response)

static void reflect(const Surface *surfaces, const Arrivals *arrivals, int count, Reflected *sums)
{
    (is_layered(surfaces->material) ? reflect_layered : reflect_plain)(surfaces, arrivals, count, sums);
}

// The shares of its surroundings that each kind of base reflects.
typedef struct {
    vec3v dielectric, metal;
} Mirroring;

LANES_INLINE Mirroring mirroring_of(const Surface *surface)
{
    const PbrTerms *terms = TERMS(PbrTerms, surface);
    SplitSum fit = karis_split_sum(clampv(surface->roughness, LEAST_GGX_ROUGHNESS, 1), surface->n_dot_v);
    return (Mirroring){scale(split_sum_reflectance(fit, dielectric_f0(terms)), terms->specular),
                       split_sum_reflectance(fit, surface->albedo)};
}

// Takes the place of `light` in the lanes that have a probe.
LANES_INLINE void use_probe(const Surface *surface, const Surroundings *around, Mirroring shares, vec3v probe,
                            Reflected *light)
{
    const PbrTerms *terms = TERMS(PbrTerms, surface);
    vec3v diffuse =
        scale(mul(*around->ambient, terms->diffuse), surface->occlusion * (1 - largest_channel(shares.dielectric)));
    vec3v specular = scale(mul(probe, mix3(shares.dielectric, shares.metal, surface->metallic)), surface->occlusion);
    light->diffuse = choose3(around->has_probe, diffuse, light->diffuse);
    light->specular = choose3(around->has_probe, specular, light->specular);
}

static void extended_indirect(const Surface *surface, const Surroundings *around, Reflected *light)
{
    const Pbr *pbr = OWN(Pbr, surface->material);
    const PbrTerms *terms = TERMS(PbrTerms, surface);
    Mirroring shares = mirroring_of(surface);
    if (pbr->iridescence > 0)
        shares = (Mirroring){mix3(shares.dielectric, saturate3(terms->film.dielectric), terms->film.strength),
                             mix3(shares.metal, saturate3(terms->film.metal), terms->film.strength)};
    floatv clear = pbr->transmission > 0 ? terms->glass.transmission * (1 - surface->metallic) : splat(0);
    // Without a probe, the clear part mirrors the ambient light.
    light->diffuse = scale(light->diffuse, 1 - clear);
    light->specular = scale(mul(*around->ambient, shares.dielectric), clear * surface->occlusion);
    if (around->probe && pbr->anisotropy > 0)
        use_probe(surface, around, shares,
                  surroundings_mirrored(around, surface, brushed_normal(surface, &terms->brushing), surface->roughness),
                  light);
    else if (around->probe)
        use_probe(surface, around, shares, *around->probe, light);
    if (pbr->transmission > 0)
        light->diffuse = add_scaled(light->diffuse, mul(surface->albedo, glass_light(surface, &terms->glass, around)),
                                    clear * (1 - largest_channel(shares.dielectric)));
}

APART void layered_indirect(const Surface *surface, const Surroundings *around, Reflected *light)
{
    const PbrTerms *terms = TERMS(PbrTerms, surface);
    if (is_extended(surface->material))
        extended_indirect(surface, around, light);
    else if (around->probe)
        use_probe(surface, around, mirroring_of(surface), *around->probe, light);
    if (has_sheen(surface->material))
        *light = sheen_over_indirect(surface, &terms->sheen, *around->ambient, *light);
    if (OWN(Pbr, surface->material)->clearcoat > 0)
        *light = clearcoat_over_indirect(surface, &terms->clearcoat, around, *light);
}

static void indirect(const Surface *surface, const Surroundings *around, Reflected *light)
{
    *light = diffuse_only(ambient_diffuse(surface, *around->ambient));
    if (is_layered(surface->material))
        layered_indirect(surface, around, light);
    else if (around->probe)
        use_probe(surface, around, mirroring_of(surface), *around->probe, light);
}

const Shader pbr_shader = {
    .move_uv = eye_move_uv, .begin = begin, .read = read, .prepare = prepare, .reflect = reflect, .indirect = indirect};
