#include "light/lighting.h"

#include "light/cookie.h"
#include "light/falloff.h"
#include "light/own_hooks.h"
#include "shade/record_lanes.h"

void lighting_begin_tile(TileLighting *lighting, const Lights *lights, int tile_index)
{
    lighting->lights = lights;
    lighting->shadows.casters = &lights->casters;
    nearby_begin_tile(&lighting->near, lights, tile_index);
    const Pose *pose = lights->casters.draws->pose;
    bool again = pose->shutter == 0 && pose->image.samples > (pose->image.shading == SHADING_SAMPLE ? LANES : 1);
    shadow_ring_turn(&lighting->shadows.ring, lighting->near.in_tile.count, again);
}

// A bundle that is being lit. Without surfaces, it takes light from all sides.
typedef struct {
    const Surface *surfaces;
    const Receivers *receivers;
    int count;
    Color colors[MOST_ARRIVALS];
    const Light *lights[MOST_ARRIVALS];
    Arrivals arrivals[BUNDLE_SIZE];
} Lit;

// The lanes of a packet that a light may add anything to.
LANES_INLINE maskv lanes_lit(const Lit *lit, int packet, vec3v L, floatv share)
{
    const Surface *surface = lit->surfaces ? &lit->surfaces[packet] : NULL;
    maskv reached = greater(share, 0);
    return surface && surface->lit_if_faced ? reached & greater(dot(surface->normal, L), 0) : reached;
}

// The light is the `place`th arrival. These three return the packets that it reaches. Here, it has arrived unshadowed.
static unsigned pass_shadow(TileLighting *lighting, const ReadyLight *ready, Lit *lit, int place, unsigned packets)
{
    bool forced = lighting->lights->casters.no_culling;
    ShadowQuery queries[BUNDLE_SIZE];
    unsigned asking = 0, reached = 0;
    FOR_EACH_BIT (i, packets) {
        queries[i].receivers = &lit->receivers[i];
        queries[i].L = &lit->arrivals[i].items[place].direction;
        queries[i].wanted =
            forced ? first_lanes(LANES) : lanes_lit(lit, i, *queries[i].L, lit->arrivals[i].items[place].share);
        asking |= (unsigned)any(queries[i].wanted) << i;
    }
    shadow_visibility(&lighting->shadows, &ready->light, ready->shadow, queries, asking);
    if (lit->surfaces && lit->surfaces->own_lighting) { // which is told of a light even in its shadow
        FOR_EACH_BIT (i, asking)
            lit->arrivals[i].shadows[place] = queries[i].visibility;
        return asking;
    }
    FOR_EACH_BIT (i, asking) {
        floatv share = lit->arrivals[i].items[place].share *= queries[i].visibility;
        reached |= (unsigned)any(queries[i].wanted & greater(share, 0)) << i;
    }
    return reached;
}

// There is no branch on whether it reaches: a mispredicted one would cost more than the work.
LANES_INLINE unsigned arrive_directly(const ReadyLight *ready, Lit *lit, int place, unsigned packets)
{
    unsigned reached = 0;
    FOR_EACH_BIT (i, packets) {
        vec3v L;
        floatv share = lit->arrivals[i].items[place].share = light_approach(ready, lit->receivers[i].position, &L);
        lit->arrivals[i].items[place].direction = L;
        reached |= (unsigned)any(lanes_lit(lit, i, L, share)) << i;
    }
    return reached;
}

static unsigned arrive_by_hook(const TileLighting *lighting, const ReadyLight *ready, Lit *lit, int place,
                               unsigned packets)
{
    vec3v L[BUNDLE_SIZE];
    floatv shares[BUNDLE_SIZE];
    own_falloff(ready, lighting->lights->casters.variation, lit->receivers, packets, L, shares);
    unsigned reached = 0;
    FOR_EACH_BIT (i, packets) {
        lit->arrivals[i].items[place].direction = L[i];
        lit->arrivals[i].items[place].share = shares[i];
        reached |= (unsigned)any(lanes_lit(lit, i, L[i], shares[i])) << i;
    }
    return reached;
}

static void pass_cookie(const TileLighting *lighting, const Light *light, Lit *lit, int place, unsigned packets)
{
    FOR_EACH_BIT (i, packets)
        lit->arrivals[i].items[place].share *=
            cookie_share(light, lit->receivers[i].position, lighting->lights->casters.variation);
}

// Finds how up to MOST_ARRIVALS lights arrive, from the list's `first` on. Those that add exactly nothing are left out.
LANES_INLINE void arrive(TileLighting *lighting, LightList list, int first, Lit *lit)
{
    unsigned present[BUNDLE_SIZE] = {0};
    unsigned directional = 0, shadowed = 0;
    for (int place = 0; place < min_int(list.count - first, MOST_ARRIVALS); place++) {
        const ReadyLight *ready = &lighting->lights->lights[list.indices[first + place]];
        unsigned packets = list.packets ? list.packets[first + place] : (1u << lit->count) - 1;
        unsigned reached = ready->own_falloff ? arrive_by_hook(lighting, ready, lit, place, packets)
                                              : arrive_directly(ready, lit, place, packets);
        if (ready->light.cookie)
            pass_cookie(lighting, &ready->light, lit, place, lighting->lights->casters.no_culling ? packets : reached);
        if (ready->shadow)
            reached =
                pass_shadow(lighting, ready, lit, place, lighting->lights->casters.no_culling ? packets : reached);
        lit->colors[place] = ready->light.color;
        lit->lights[place] = &ready->light;
        shadowed |= (unsigned)(ready->shadow != NULL) << place;
        directional |= (unsigned)(ready->light.type == LIGHT_DIRECTIONAL) << place;
        reached = lighting->lights->casters.no_culling ? packets : reached;
        UNROLL
        for (int i = 0; i < BUNDLE_SIZE; i++)
            present[i] |= (reached >> i & 1) << place;
    }
    for (int i = 0; i < lit->count; i++) {
        lit->arrivals[i].present = present[i];
        lit->arrivals[i].directional = directional;
        lit->arrivals[i].shadowed = shadowed;
        lit->arrivals[i].colors = lit->colors;
        lit->arrivals[i].lights = lit->lights;
    }
}

// The arrivals are left unset: clearing them would take longer than lighting.
LANES_INLINE void lit_begin(Lit *lit, const Surface *surfaces, const Receivers *receivers, int count)
{
    lit->surfaces = surfaces;
    lit->receivers = receivers;
    lit->count = count;
}

static void reflect_and_store(const Surface *surface, Arrivals *arrivals, const Variation *variation, Reflected *sum,
                              vec3v *stored)
{
    FOR_EACH_BIT (i, arrivals->present) {
        Reflected term = {grey(splat(0)), grey(splat(0))};
        arrivals->present = 1u << i;
        surface_reflect(surface, arrivals, 1, &term);
        *sum = (Reflected){add(sum->diffuse, term.diffuse), add(sum->specular, term.specular)};
        vec3v light = add(term.diffuse, term.specular);
        *stored = choose3(greater(largest_channel(EACH_CHANNEL(absv, light)), 0),
                          lighting_store_half(add(*stored, light), variation), *stored);
    }
}

void lighting_reflect(TileLighting *lighting, const Surface *surfaces, const Receivers *receivers, int count,
                      Reflected *sums, vec3v *stored)
{
    Lit lit;
    lit_begin(&lit, surfaces, receivers, count);
    LightList nearby = nearby_lights(&lighting->near, receivers, count);
    for (int first = 0; first < nearby.count; first += MOST_ARRIVALS) {
        arrive(lighting, nearby, first, &lit);
        for (int i = 0; stored && i < count; i++)
            reflect_and_store(&surfaces[i], &lit.arrivals[i], lighting->lights->casters.variation, &sums[i],
                              &stored[i]);
        if (!stored)
            surface_reflect(surfaces, lit.arrivals, count, sums);
    }
}

void lighting_from_all_sides(TileLighting *lighting, const Receivers *receivers, int count, vec3v *sums)
{
    Lit lit;
    lit_begin(&lit, NULL, receivers, count);
    LightList nearby = nearby_lights(&lighting->near, receivers, count);
    for (int i = 0; i < count; i++)
        sums[i] = (vec3v){0};
    for (int first = 0; first < nearby.count; first += MOST_ARRIVALS) {
        arrive(lighting, nearby, first, &lit);
        for (int i = 0; i < count; i++)
            FOR_EACH_BIT (place, lit.arrivals[i].present)
                sums[i] = add_scaled(sums[i], splat_rgb(lit.colors[place]), lit.arrivals[i].items[place].share);
    }
}

static floatv visibility_of(TileLighting *lighting, const ReadyLight *ready, const Receivers *receivers)
{
    vec3v L;
    light_approach(ready, receivers->position, &L);
    ShadowQuery query = {receivers, &L, first_lanes(LANES)};
    shadow_visibility(&lighting->shadows, &ready->light, ready->shadow, &query, 1);
    return query.visibility;
}

floatv lighting_first_shadow(TileLighting *lighting, const Receivers *receivers)
{
    const ReadyLight *ready = lighting->lights->first_shadowed;
    return ready ? visibility_of(lighting, ready, receivers) : splat(1);
}

// A hook's term is what it does to the sum, since it may change what is there, and may be run only once.
static Reflected add_one_light(TileLighting *lighting, LightList one, Lit *lit, Reflected *sum, vec3v *stored)
{
    Reflected before = *sum, term = {0};
    arrive(lighting, one, 0, lit);
    if (!lit->surfaces->own_lighting)
        surface_reflect(lit->surfaces, lit->arrivals, 1, &term);
    if (stored)
        reflect_and_store(lit->surfaces, lit->arrivals, lighting->lights->casters.variation, sum, stored);
    else
        surface_reflect(lit->surfaces, lit->arrivals, 1, sum);
    return lit->surfaces->own_lighting
               ? (Reflected){sub(sum->diffuse, before.diffuse), sub(sum->specular, before.specular)}
               : term;
}

void lighting_record(TileLighting *lighting, const Surface *surface, const Receivers *receivers, Reflected *sum,
                     vec3v *stored, FragmentRecord *note)
{
    const int lane = note->lane;
    Lit lit;
    lit_begin(&lit, surface, receivers, 1);
    LightList nearby = nearby_lights(&lighting->near, receivers, 1);
    for (int i = 0; i < nearby.count; i++) {
        const ReadyLight *ready = &lighting->lights->lights[nearby.indices[i]];
        int call = note->hooks.count;
        vec3v L;
        floatv share = light_approach(ready, receivers->position, &L);
        if (ready->own_falloff)
            own_falloff(ready, lighting->lights->casters.variation, receivers, 1, &L, &share);
        if (ready->light.cookie)
            share *= cookie_share(&ready->light, receivers->position, lighting->lights->casters.variation);
        LightRecord light = {nearby.indices[i],
                             .shadow =
                                 ready->shadow && share[lane] > 0 ? visibility_of(lighting, ready, receivers)[lane] : 1,
                             .arriving = lane_vec3(scale(splat_rgb(ready->light.color), share), lane)};
        if (ready->shadow && ready->light.type == LIGHT_DIRECTIONAL)
            light.cascade =
                shadow_cascade_id(ready->shadow, receivers->depth, lighting->lights->casters.variation)[lane];
        note->hooks.count = call; // the hooks that these ran are about to run in earnest

        Reflected term = add_one_light(lighting, (LightList){nearby.indices + i, 1}, &lit, sum, stored);
        floatv d2 = length_squared(sub(splat3(ready->light.position), receivers->position));
        if (ready->own_falloff && !(d2[lane] < ready->range2)) // ts_falloff ran there on a neighbour's values
            note->hooks.count = call;
        for (; call < note->hooks.count; call++)
            note->hooks.items[call].light = light.light;
        light.diffuse = lane_vec3(term.diffuse, lane);
        light.specular = lane_vec3(term.specular, lane);
        if (share[lane] > 0)
            ARRAY_PUSH(note->arena, &note->lights, light);
    }
}
