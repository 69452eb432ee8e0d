#include "light/shadow.h"

#include "light/own_hooks.h"

// In one of a light's maps, for the `packets`, whose `wanted` is set.
static void look_up(ShadowReader *reader, const Light *light, const LightShadow *shadow, int index,
                    const ShadowQuery *queries, unsigned packets, LookUp *looks)
{
    if (reader->casters->variation->shadow_reach != 0) {
        extreme_filter(reader, shadow, index, queries, packets, looks);
        return;
    }
    if (reader->casters->own_filter) {
        own_filter(reader, light, shadow, index, queries, packets, looks);
        return;
    }
    const Shadow *settings = shadow->settings;
    const Variation *variation = reader->casters->variation;
    ShadowMap *map = &shadow->maps[index];
    float start = 0.5f * (float)(settings->size + settings->pcf);
    unsigned on_map = 0;
    FOR_EACH_BIT (i, packets) {
        LookUp *look = &looks[i];
        MapPoint point = map_point(map, settings, variation, &queries[i]);
        look->taps.nearness = nearness_in(map, point.depth);
        look->wanted &= point.in_front;
        place_filter(map,
                     (vec2v){point.from_center.x + (start + variation->shadow_shift.x),
                             point.from_center.y + (start + variation->shadow_shift.y)},
                     look);
        look->visibility = splat(1);
        on_map |= (unsigned)any(look->wanted) << i;
    }
    if (!on_map)
        return;
    FOR_EACH_BIT (i, on_map)
        find_texels(map, settings->pcf, &looks[i]);
    MapAccess access = map_access(reader, map);
    FOR_EACH_BIT (i, on_map)
        filter_texels(&access, &looks[i], settings->pcf);
}

// The number of cascades if none serves.
LANES_INLINE intv cascade_at(const LightShadow *shadow, floatv z)
{
    intv cascade = {0};
    for (int i = 1; i <= shadow->map_count; i++)
        cascade = choose(less(z, shadow->splits[i]), cascade, i);
    return cascade;
}

intv shadow_cascade_id(const LightShadow *shadow, floatv depth, const Variation *variation)
{
    intv cascade = cascade_at(shadow, depth * (1 + variation->cascade_stretch));
    return choose(less(cascade, shadow->map_count), cascade + 1, 0);
}

// A packet on its way through the cascades.
typedef struct {
    floatv z, own, next, fade;
    intv cascade;
    maskv served, fading; // by this cascade, and into it
} Cascading;

// Each cascade fades into the next, and the last into full light.
static void cascaded(ShadowReader *reader, const Light *light, const LightShadow *shadow, ShadowQuery *queries,
                     unsigned packets)
{
    Cascading states[BUNDLE_SIZE];
    FOR_EACH_BIT (i, packets) {
        floatv z = queries[i].receivers->depth * (1 + reader->casters->variation->cascade_stretch);
        states[i] = (Cascading){z, splat(1), splat(1), splat(0), cascade_at(shadow, z), first_lanes(0), first_lanes(0)};
    }
    for (int k = 0; k < shadow->map_count; k++) {
        LookUp looks[BUNDLE_SIZE];
        unsigned asking = 0;
        FOR_EACH_BIT (i, packets) {
            states[i].served = queries[i].wanted & equal(states[i].cascade, k);
            asking |= (unsigned)any(looks[i].wanted = states[i].served | states[i].fading) << i;
        }
        if (!asking)
            continue;
        look_up(reader, light, shadow, k, queries, asking, looks);
        bool fades = k + 1 < shadow->map_count || reader->casters->draws->pose->shadows.fade != FADE_BETWEEN;
        float band = fades ? shadow->settings->blend * (shadow->splits[k + 1] - shadow->splits[k]) : 0;
        FOR_EACH_BIT (i, asking) {
            Cascading *s = &states[i];
            s->own = choose(s->served, looks[i].visibility, s->own);
            s->next = choose(s->fading, looks[i].visibility, s->next);
            if (band > 0)
                s->fade = choose(s->served, saturate(1 - (shadow->splits[k + 1] - s->z) / band), s->fade);
            s->fading = s->served & greater(s->fade, 0);
        }
    }
    bool smooth = reader->casters->draws->pose->shadows.fade == FADE_SMOOTH;
    FOR_EACH_BIT (i, packets) {
        floatv t = states[i].fade;
        queries[i].visibility = mixv(states[i].own, states[i].next, smooth ? t * t * (3 - 2 * t) : t);
    }
}

// A narrow spot has one face, and a cube six.
static void by_faces(ShadowReader *reader, const Light *light, const LightShadow *shadow, ShadowQuery *queries,
                     unsigned packets)
{
    intv face[BUNDLE_SIZE];
    maskv left[BUNDLE_SIZE];
    unsigned open = 0;
    FOR_EACH_BIT (i, packets) {
        face[i] = shadow->map_count > 1 ? face_toward(sub(queries[i].receivers->position, splat3(light->position)))
                                        : splat_int(0);
        queries[i].visibility = splat(1);
        open |= (unsigned)any(left[i] = queries[i].wanted) << i;
    }
    while (open) {
        int first = __builtin_ctz(open), index = face[first][__builtin_ctz(mask_bits(left[first]))];
        LookUp looks[BUNDLE_SIZE];
        unsigned asking = 0;
        FOR_EACH_BIT (i, open) {
            asking |= (unsigned)any(looks[i].wanted = left[i] & equal(face[i], index)) << i;
            left[i] &= ~looks[i].wanted;
            open ^= (unsigned)!any(left[i]) << i;
        }
        look_up(reader, light, shadow, index, queries, asking, looks);
        FOR_EACH_BIT (i, asking)
            queries[i].visibility = choose(looks[i].wanted, looks[i].visibility, queries[i].visibility);
    }
}

void shadow_visibility(ShadowReader *reader, const Light *light, const LightShadow *shadow, ShadowQuery *queries,
                       unsigned packets)
{
    if (light->type == LIGHT_DIRECTIONAL)
        cascaded(reader, light, shadow, queries, packets);
    else
        by_faces(reader, light, shadow, queries, packets);
    FOR_EACH_BIT (i, shadow->settings->strength < 1 ? packets : 0)
        queries[i].visibility = mixv(1, queries[i].visibility, shadow->settings->strength);
}
