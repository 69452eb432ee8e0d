#include "light/own_hooks.h"

#include "light/falloff.h"
#include "shade/user/hooks.h"
#include "shade/user/textures.h"

// In texels of depth for each texel across: where a surface is edge on to the light, there would be no end to it.
#define STEEPEST_SLOPE 16

// Lanes that are not wanted repeat one that is, so that no loop turns on what they hold.
static void repeat_wanted(void *fields, size_t size, maskv wanted)
{
    intv leader = choose(wanted, lane_index(), __builtin_ctz(mask_bits(wanted)));
    for (floatv *word = fields; !all(wanted) && word < (floatv *)fields + size / sizeof *word; word++)
        *word = permute(*word, leader);
}

LANES_INLINE vec4v custom_numbers(Vec4 v)
{
    return (vec4v){splat(v.x), splat(v.y), splat(v.z), splat(v.w)};
}

typedef struct {
    const ReadyLight *ready;
    const Variation *variation;
} Lamp;

static floatv base_falloff(Falloff kind, const TsLamp *lamp)
{
    floatv d = lamp->distance, d2 = square(d), inverse = 1 / maxv(d, 0x1p-50f);
    floatv falloff = falloff_curve(kind, d2, inverse, square(d / lamp->range), lamp->range);
    floatv cone = spot_cone(lamp->cos_angle, lamp->cos_outer, 1 / maxv(lamp->cos_inner - lamp->cos_outer, 0.001f));
    return choose(less(d, lamp->range), choose(equal(lamp->type, LIGHT_SPOT), falloff * cone, falloff), 0);
}

static void answer_falloff(const ShaderRun *run, const Call *call, int first, int count)
{
    const Lamp *lamp = run->context;
    if (call->kind != CALL_FALLOFF)
        user_read_texture(run, call, first, count, lamp->variation);
    for (int i = first; call->kind == CALL_FALLOFF && i < first + count; i++)
        slots_of(run, i)->results.color.x = base_falloff(lamp->ready->light.falloff, &slots_of(run, i)->arguments.lamp);
}

void own_falloff(const ReadyLight *ready, const Variation *variation, const Receivers *receivers, unsigned packets,
                 vec3v *L, floatv *shares)
{
    const Light *light = &ready->light;
    bool has_cone = light->type == LIGHT_SPOT;
    floatv room[SLOTS_ROOM(ready->own_falloff, BUNDLE_SIZE)];
    ShaderRun run = {ready->own_falloff, room, 0, answer_falloff, &(Lamp){ready, variation}};
    maskv within[BUNDLE_SIZE];
    int packet_of[BUNDLE_SIZE], count = 0;
    FOR_EACH_BIT (i, packets) {
        floatv d2 = length_squared(sub(splat3(light->position), receivers[i].position));
        light_approach(ready, receivers[i].position, &L[i]);
        shares[i] = splat(0);
        if (!any(within[count] = less(d2, ready->range2)))
            continue;
        TsLamp *lamp = &slots_of(&run, count)->lamp;
        *lamp = (TsLamp){.type = splat_int((int32_t)light->type),
                         .distance = sqrtv(d2),
                         .range = splat(light->range > 0 ? light->range : INFINITY),
                         .cos_angle = -dot(L[i], splat3(light->direction)),
                         .cos_inner = splat(has_cone ? ready->cos_inner : -1),
                         .cos_outer = splat(has_cone ? ready->cos_outer : -2),
                         .position = add(receivers[i].position, splat3(run.bound->origin)),
                         .direction = L[i],
                         .axis = splat3(light->direction),
                         .custom = custom_numbers(light->custom)};
        repeat_wanted(lamp, sizeof *lamp, within[count]);
        packet_of[count++] = i;
    }
    run.count = count;
    if (!count || !shader_run(&run, HOOK_FALLOFF))
        return;
    for (int k = 0; k < count; k++)
        shares[packet_of[k]] = choose(within[k], maxv(hook_number(slots_of(&run, k)->color.x), 0), 0);
}

typedef struct {
    MapAccess access;
    const LightShadow *shadow;
} Filtering;

// What a map holds in the texels that these places lie in. Off it, and in lanes that are not wanted, there is no
// caster.
static floatv held_at(MapAccess *access, vec2v texel, maskv wanted)
{
    const ShadowMap *map = access->map;
    float before = (float)-map->grid.origin;
    LookUp look = {wanted};
    place_filter(map, (vec2v){texel.x + before, texel.y + before}, &look);
    floatv nearness = splat(-INFINITY);
    if (!any(look.wanted))
        return nearness;
    find_texels(map, 0, &look);
    intv offset = to_int(look.taps.first.y * TILE_SIZE + look.taps.first.x);
    for (maskv left = look.wanted; any(left);) {
        int tile = look.tile[__builtin_ctz(mask_bits(left))];
        maskv here = left & equal(look.tile, tile);
        nearness = choose(here, gather(tile_texels(access, tile), offset), nearness);
        left &= ~here;
    }
    return nearness;
}

// From the light through a place in a perspective map, as far as depth 1.
LANES_INLINE vec3v ray_through(const ShadowMap *map, vec2v from_center)
{
    const Vec3 *terms = map->rays.direction;
    return add_scaled(add_scaled(splat3(terms[0]), splat3(terms[1]), from_center.x), splat3(terms[2]), from_center.y);
}

// Where some lanes of a call read. Depths there are `scale` times those in the hook's own map.
typedef struct {
    MapAccess access;
    maskv lanes;
    vec2v texel;
    floatv scale;
} Route;

enum { MOST_ROUTES = 1 + 6 };

// Past the edge of a cube's face, a place is read from the face that its ray goes through. Returns how many there are.
static int find_routes(const Filtering *filter, vec2v texel, maskv calling, Route routes[MOST_ROUTES])
{
    const ShadowMap *map = filter->access.map;
    routes[0] = (Route){filter->access, calling, texel, splat(1)};
    float half = 0.5f * (float)filter->shadow->settings->size;
    vec2v from_center = {texel.x - half, texel.y - half};
    maskv past = calling & greater(maxv(absv(from_center.x), absv(from_center.y)), half - 0.5f * (WIDEST_PCF + 1));
    if (map->fit.view.orthographic || filter->shadow->map_count == 1 || !any(past))
        return 1;
    routes[0].lanes &= ~past;
    vec3v ray = ray_through(map, from_center);
    intv face = face_toward(ray);
    int count = 1;
    for (int i = 0; i < filter->shadow->map_count; i++) {
        maskv here = past & equal(face, i);
        if (!any(here))
            continue;
        ShadowMap *other = &filter->shadow->maps[i];
        floatv w = linear(other->rows.depth, ray);
        vec2v there = {half + half * linear(other->rows.x, ray) / w, half - half * linear(other->rows.y, ray) / w};
        routes[count++] = (Route){map_access(filter->access.reader, other), here, there, w};
    }
    return count;
}

static floatv held_for_tap(const Filtering *filter, const intv texel[2], maskv calling)
{
    Route routes[MOST_ROUTES];
    int count = find_routes(filter, (vec2v){to_float(texel[0]) + 0.5f, to_float(texel[1]) + 0.5f}, calling, routes);
    floatv nearness = splat(-INFINITY);
    for (Route *route = routes; route < routes + count; route++)
        nearness = choose(route->lanes, held_at(&route->access, route->texel, route->lanes) * route->scale, nearness);
    return nearness;
}

// Nothing shadows what lies at or behind a lamp, nor a depth that is no number.
LANES_INLINE floatv nearness_of_receiver(const ShadowMap *map, floatv depth)
{
    return choose(greater(depth, map->fit.view.orthographic ? -INFINITY : 0), nearness_in(map, depth), INFINITY);
}

static floatv base_filter(const Filtering *filter, const TsShadow *s, maskv calling)
{
    Route routes[MOST_ROUTES];
    int count = find_routes(filter, s->texel, calling, routes);
    intv widths = clampv(s->pcf, 1, WIDEST_PCF) | 1;
    LookUp look = {.visibility = splat(1)};
    for (Route *route = routes; route < routes + count; route++)
        for (int pcf = 1; pcf <= WIDEST_PCF; pcf += 2) {
            const ShadowMap *map = route->access.map;
            float start = (float)-map->grid.origin - 0.5f * (float)pcf;
            look.wanted = route->lanes & equal(widths, pcf);
            place_filter(map, (vec2v){route->texel.x + start, route->texel.y + start}, &look);
            if (!any(look.wanted))
                continue;
            look.taps.nearness = nearness_of_receiver(map, s->depth * route->scale);
            find_texels(map, pcf, &look);
            filter_texels(&route->access, &look, pcf);
        }
    return look.visibility;
}

// The texel and the depth of a point, with the variation's errors and no bias.
static vec3v place_in_map(const Filtering *filter, vec3v position)
{
    const ShadowMap *map = filter->access.map;
    const Variation *variation = filter->access.reader->casters->variation;
    floatv depth = affine(map->rows.depth, position), w = map->fit.view.orthographic ? splat(1) : depth;
    float half = 0.5f * (float)filter->shadow->settings->size;
    return (vec3v){(half + variation->shadow_shift.x) + half * affine(map->rows.x, position) / w,
                   (half + variation->shadow_shift.y) - half * affine(map->rows.y, position) / w,
                   depth + variation->shadow_depth * map->fit.texel * w};
}

static void answer_filter(const ShaderRun *run, const Call *call, int first, int count)
{
    const Filtering *filter = run->context;
    const ShadowMap *map = filter->access.map;
    if (call->kind != CALL_SHADOW && call->kind != CALL_SHADOW_TAP && call->kind != CALL_SHADOW_DEPTH &&
        call->kind != CALL_SHADOW_PLACE) {
        user_read_texture(run, call, first, count, filter->access.reader->casters->variation);
        return;
    }
    for (int i = first; i < first + count; i++) {
        Slots *slots = slots_of(run, i);
        const TsShadow *s = &slots->arguments.tap.shadow;
        maskv calling = ~equal(slots->calling, 0);
        floatv *result = &slots->results.color.x;
        if (call->kind == CALL_SHADOW) {
            *result = base_filter(filter, s, calling);
            continue;
        }
        if (call->kind == CALL_SHADOW_PLACE) {
            vec3v position = sub(slots->arguments.place.position, splat3(run->bound->origin));
            slots->results.color = with_w(place_in_map(filter, position), splat(0));
            continue;
        }
        floatv held = held_for_tap(filter, slots->arguments.tap.texel, calling);
        if (call->kind == CALL_SHADOW_TAP)
            *result = choose(less(nearness_of_receiver(map, s->depth), held), 0, 1);
        else // a nearness and a depth are each the other's inverse
            *result =
                choose(greater(held, map->fit.view.orthographic ? -INFINITY : 0), nearness_in(map, held), INFINITY);
    }
}

// How the depth of the receiver's plane changes over a texel. It is 0 for what has no face.
static vec2v slope_of_receiver(const ShadowMap *map, const MapPoint *point, vec3v G)
{
    bool parallel = map->fit.view.orthographic;
    const Vec3 *steps = parallel ? map->rays.origin : map->rays.direction;
    floatv along = dot(G, parallel ? splat3(map->rays.direction[0]) : ray_through(map, point->from_center));
    floatv factor = (parallel ? splat(-1) : -point->depth) / along, most = STEEPEST_SLOPE * absv(point->texel_size);
    return (vec2v){clampv(without_nan(dot(G, splat3(steps[1])) * factor), -most, most),
                   clampv(without_nan(dot(G, splat3(steps[2])) * factor), -most, most)};
}

void own_filter(ShadowReader *reader, const Light *light, const LightShadow *shadow, int index,
                const ShadowQuery *queries, unsigned packets, LookUp *looks)
{
    const Shadow *settings = shadow->settings;
    const Variation *variation = reader->casters->variation;
    ShadowMap *map = &shadow->maps[index];
    Filtering filter = {.shadow = shadow};
    floatv room[SLOTS_ROOM(reader->casters->own_filter, BUNDLE_SIZE)];
    ShaderRun run = {reader->casters->own_filter, room, 0, answer_filter, &filter};
    float half = 0.5f * (float)settings->size;
    LookUp *asking[BUNDLE_SIZE];
    int count = 0;
    FOR_EACH_BIT (i, packets) {
        const Receivers *receivers = queries[i].receivers;
        MapPoint point = map_point(map, settings, variation, &queries[i]);
        looks[i].visibility = splat(1);
        if (!any(looks[i].wanted &= point.in_front))
            continue;
        TsShadow *s = &slots_of(&run, count)->shadow;
        *s = (TsShadow){.texel = {point.from_center.x + (half + variation->shadow_shift.x),
                                  point.from_center.y + (half + variation->shadow_shift.y)},
                        .depth = point.depth,
                        .texel_size = point.texel_size,
                        .type = splat_int((int32_t)light->type),
                        .size = splat_int(settings->size),
                        .pcf = splat_int(settings->pcf),
                        .position = add(receivers->position, splat3(run.bound->origin)),
                        .slope = slope_of_receiver(map, &point, receivers->face_normal),
                        .pixel = {to_float(receivers->x) + 0.5f, to_float(receivers->y) + 0.5f},
                        .map = splat_int(index),
                        .normal = receivers->normal,
                        .light = splat3(vec3_add(light->position, run.bound->origin)),
                        .near = splat(map->fit.view.near),
                        .far = splat(map->fit.view.far),
                        .custom = custom_numbers(settings->custom)};
        repeat_wanted(s, sizeof *s, looks[i].wanted);
        asking[count++] = &looks[i];
    }
    if (!count)
        return;
    run.count = count;
    filter.access = map_access(reader, map);
    if (!shader_run(&run, HOOK_SHADOW))
        return;
    for (int k = 0; k < count; k++)
        asking[k]->visibility = choose(asking[k]->wanted, saturate(slots_of(&run, k)->color.x), 1);
}

// Each tap is held against the receiver's own plane, so that a slanted surface does not count as its own caster.
void extreme_filter(ShadowReader *reader, const LightShadow *shadow, int index, const ShadowQuery *queries,
                    unsigned packets, LookUp *looks)
{
    enum { MOST_STEPS = 5 }; // from the middle to a side
    const Variation *variation = reader->casters->variation;
    ShadowMap *map = &shadow->maps[index];
    Filtering filter = {map_access(reader, map), shadow};
    bool lightest = variation->shadow_reach > 0;
    float radius = ceilf(fabsf(variation->shadow_reach)), half = 0.5f * (float)shadow->settings->size;
    int steps = min_int((int)radius, MOST_STEPS), side = 2 * steps + 1;
    FOR_EACH_BIT (i, packets) {
        MapPoint point = map_point(map, shadow->settings, variation, &queries[i]);
        vec2v slope = slope_of_receiver(map, &point, queries[i].receivers->face_normal);
        vec2v at = {clampv(point.from_center.x + half, -1e6f, 1e6f), clampv(point.from_center.y + half, -1e6f, 1e6f)};
        maskv undecided = looks[i].wanted &= point.in_front;
        for (int tap = 0; tap < side * side && any(undecided); tap++) {
            int column = tap % side - steps, row = tap / side - steps;
            floatv x = floorv(at.x + radius * (float)column / (float)steps),
                   y = floorv(at.y + radius * (float)row / (float)steps);
            floatv depth = point.depth + slope.x * (x + 0.5f - at.x) + slope.y * (y + 0.5f - at.y);
            floatv held = held_for_tap(&filter, (intv[]){to_int(x), to_int(y)}, undecided);
            maskv dark = less(nearness_of_receiver(map, lightest ? minv(depth, point.depth) : depth), held);
            undecided &= lightest ? dark : ~dark;
        }
        looks[i].visibility = choose(lightest ? undecided : looks[i].wanted & ~undecided, 0, 1);
    }
}
