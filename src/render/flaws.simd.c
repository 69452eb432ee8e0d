// Lighting a bundle with flaws (scene/flaws.h). Most are the ratio of a wrong term to the right one, by which the true
// answer is multiplied, so they need no part in any material's shader.
#include "render/shading.h"

#include "math/portable.h"
#include "scene/flaws.h"
#include "shade/brdf.h"

typedef struct {
    OwnLighting lighting; // first, so that it leads here
    const OwnLighting *inner;
    Shading *shading;
    unsigned flaws;
    floatv lengths[BUNDLE_SIZE]; // of the interpolated normals
} Flawed;

static vec3v f0_of(const Surface *surface)
{
    return mix3(grey(splat(0.04f)), surface->albedo, surface->metallic);
}

static floatv roughness_of(const Surface *surface)
{
    return clampv(surface->roughness, 0.045f, 1);
}

static vec3v ratio(vec3v wrong, vec3v right)
{
    return (vec3v){wrong.x / maxv(right.x, 1e-6f), wrong.y / maxv(right.y, 1e-6f), wrong.z / maxv(right.z, 1e-6f)};
}

static floatv wrong_falloff(unsigned flaws, const Light *light, vec3v position, vec3v L)
{
    floatv gain = splat(1), d2 = length_squared(sub(splat3(light->position), position));
    if (light->type == LIGHT_DIRECTIONAL)
        return gain;
    floatv window = light->range > 0 ? saturate(1 - square(d2 / (light->range * light->range))) : splat(1);
    if (flaws & FLAW_WINDOW_ONCE_MORE)
        gain *= window;
    if (flaws & FLAW_WINDOW_ONCE_LESS)
        gain /= maxv(window, 1e-4f);
    if (flaws & FLAW_INVERSE_DISTANCE)
        gain *= sqrtv(d2);
    if (flaws & FLAW_SMOOTH_CONE && light->type == LIGHT_SPOT) { // t²(3 − 2t) in place of t²
        float outer = (float)cos_degrees(light->outer_angle), inner = (float)cos_degrees(light->inner_angle);
        gain *= 3 - 2 * saturate((-dot(L, splat3(light->direction)) - outer) / max_float(inner - outer, 0.001f));
    }
    return gain;
}

static Reflected wrong_response(const Flawed *flawed, int packet, vec3v L, Reflected f)
{
    const Surface *surface = &flawed->shading->surface[packet];
    vec3v N = unit(surface->normal), H = unit(add(L, surface->view)), f0 = f0_of(surface);
    floatv nl = saturate(dot(N, L)), nv = saturate(dot(N, surface->view)), vh = saturate(dot(surface->view, H));
    floatv alpha2 = square(square(roughness_of(surface)));
    if (flawed->flaws & (FLAW_FRESNEL_FROM_VIEW | FLAW_NO_FRESNEL)) {
        floatv cosine = flawed->flaws & FLAW_NO_FRESNEL ? splat(1) : nv;
        f.specular = mul(f.specular, ratio(schlick_fresnel(f0, cosine), schlick_fresnel(f0, vh)));
        if (flawed->flaws & FLAW_DIFFUSE_FOLLOWS)
            f.diffuse = scale(f.diffuse, (1 - schlick_weight(cosine)) / maxv(1 - schlick_weight(vh), 1e-3f));
    }
    if (flawed->flaws & FLAW_NO_MASKING) // V = 1/4
        f.specular = scale(f.specular, 0.5f * (nv * smith_length(alpha2, nl) + nl * smith_length(alpha2, nv)));
    if (flawed->flaws & FLAW_BURLEY)
        f.diffuse = scale(f.diffuse, disney_diffuse(nl, nv, vh, surface->roughness));
    if (flawed->flaws & FLAW_SHORT_NORMAL && !flawed->inner) {
        // Our GGX measures sin²θ, where an engine's 1 − cos²θ takes the lost length for an angle.
        floatv length2 = square(flawed->lengths[packet]), spread = length2 * (1 + square(dot(N, H)) * (alpha2 - 1));
        f.specular = scale(f.specular, square(spread / maxv(spread + 1 - length2, 1e-12f)));
    }
    return f;
}

static void reflect(const OwnLighting *lighting, const Surface *surfaces, const Arrivals *arrivals, int count,
                    Reflected *sums)
{
    const Flawed *flawed = (const Flawed *)lighting;
    for (int i = 0; i < count; i++) {
        int packet = (int)(surfaces + i - flawed->shading->surface);
        Surface *surface = &flawed->shading->surface[packet];
        surface->own_lighting = flawed->inner;
        Arrivals one = arrivals[i];
        FOR_EACH_BIT (place, arrivals[i].present) {
            vec3v L = one.items[place].direction;
            one.present = 1u << place;
            one.items[place].share *=
                wrong_falloff(flawed->flaws, one.lights[place], flawed->shading->receivers[packet].position, L);
            if (!flawed->inner && one.shadowed >> place & 1)
                one.items[place].share *= one.shadows[place];
            Reflected f = {grey(splat(0)), grey(splat(0))};
            surface_reflect(surface, &one, 1, &f);
            f = wrong_response(flawed, packet, L, f);
            sums[i] = (Reflected){add(sums[i].diffuse, f.diffuse), add(sums[i].specular, f.specular)};
        }
        surface->own_lighting = lighting;
    }
}

static floatv interpolated_length(const Frame *frame, const Fragments *fragments, const Placement *placement)
{
    floatv lengths = splat(1);
    for (int lane = 0; lane < LANES; lane++) {
        const Draw *draw = &frame->pose->draws[placement->instance[lane]];
        const Mesh *mesh = frame->draws.shaded[placement->instance[lane]].mesh;
        int triangle = fragments->triangle_id[lane] - 1 - draw->first_triangle;
        if (!mesh->has_normals || triangle < 0 || triangle >= mesh->triangle_count)
            continue;
        const uint32_t *corners = mesh->indices + 3 * (size_t)triangle;
        float w1 = placement->weight1[lane], w2 = placement->weight2[lane];
        Vec3 sum = vec3_add(vec3_scale(mesh->vertices[corners[1]].normal, w1),
                            vec3_scale(mesh->vertices[corners[2]].normal, w2));
        lengths[lane] =
            min_float(vec3_length(vec3_add(sum, vec3_scale(mesh->vertices[corners[0]].normal, 1 - w1 - w2))), 1);
    }
    return lengths;
}

static void spoil_surface(Flawed *flawed, const Frame *frame, UserShading *user, int i)
{
    Shading *s = flawed->shading;
    Surface *surface = &s->surface[i];
    if (flawed->flaws & FLAW_ALPHA_IS_ROUGHNESS)
        surface->roughness = sqrtv(saturate(surface->roughness));
    if (flawed->flaws & FLAW_SHORT_NORMAL) {
        flawed->lengths[i] = interpolated_length(frame, &s->fragments[i], &s->placement[i]);
        surface->normal = scale(surface->normal, flawed->lengths[i]);
    }
    surface_prepare(surface);
    if (user)
        slots_of(&user->run, i)->surface = surface_for_hooks(surface);
}

// Turquin 2019, "Practical Multiple Scattering Compensation for Microfacet Models": 1 + f0·(1/E − 1), where E is what
// one bounce returns. This is a least-squares fit for GGX with height-correlated masking.
static vec3v scattering_gain(const Surface *surface)
{
    floatv r = roughness_of(surface), nv = saturate(dot(surface->normal, surface->view));
    floatv alpha = square(r), lost = alpha * (0.9f - 1.1f * nv + alpha * (3.31f * nv - 0.82f));
    return add_scaled(grey(splat(1)), f0_of(surface), maxv(lost, 0));
}

static Reflected wrong_indirect(unsigned flaws, const Pose *pose, const Surface *surface, Reflected light)
{
    if (flaws & FLAW_NO_REFLECTION)
        light.specular = grey(splat(0));
    if (flaws & FLAW_AMBIENT_IS_REFLECTED) { // as an even environment would be
        SplitSum fit = karis_split_sum(roughness_of(surface), saturate(dot(surface->normal, surface->view)));
        vec3v share = split_sum_reflectance(fit, f0_of(surface));
        light.diffuse = scale(light.diffuse, (1 - surface->metallic) * (1 - largest_channel(share)));
        light.specular = add_scaled(light.specular, mul(splat_rgb(pose->ambient), share), surface->occlusion);
    }
    return light;
}

void light_with_flaws(Worker *worker, Shading *s, int count, UserShading *user)
{
    const Frame *frame = worker->frame;
    unsigned flaws = frame->pose->flaws;
    Flawed flawed = {{reflect}, s->surface->own_lighting, s, flaws};
    bool is_per_light = flaws >= FLAW_FRESNEL_FROM_VIEW || flaws & FLAW_SHORT_NORMAL;
    Reflected direct[BUNDLE_SIZE] = {0};
    for (int i = 0; i < count; i++) {
        if (flaws & (FLAW_ALPHA_IS_ROUGHNESS | FLAW_SHORT_NORMAL))
            spoil_surface(&flawed, frame, user, i);
        s->surface[i].own_lighting = is_per_light ? &flawed.lighting : flawed.inner;
    }
    lighting_reflect(&worker->lighting, s->surface, s->receivers, count, direct, NULL);
    for (int i = 0; i < count; i++) {
        s->surface[i].own_lighting = flawed.inner;
        Reflected sum = wrong_indirect(flaws, frame->pose, &s->surface[i], s->reflected[i]);
        if (!(flaws & FLAW_NO_DIFFUSE))
            sum.diffuse = add(sum.diffuse, direct[i].diffuse);
        if (!(flaws & FLAW_NO_SPECULAR))
            sum.specular = add(sum.specular, direct[i].specular);
        if (flaws & FLAW_MULTIPLE_SCATTERING)
            sum.specular = mul(sum.specular, scattering_gain(&s->surface[i]));
        s->reflected[i] = sum;
    }
}
