#include "light/nearby.h"

enum { FEW_LIGHTS = 3 }; // with a range; so few are quicker tried than culled

void nearby_begin_tile(NearbyLights *near, const Lights *lights, int tile_index)
{
    const int *in_tile = lights->bins.items + lights->bins.starts[tile_index];
    int count = lights->bins.starts[tile_index + 1] - lights->bins.starts[tile_index], bounded = 0;
    near->in_tile = (LightList){in_tile, count};
    near->least_range2 = INFINITY;
    ARRAY_RESERVE(lights->casters.arena, &near->groups, divide_up(count, LANES));
    ARRAY_RESERVE(lights->casters.arena, &near->nearby, count + LANES);
    ARRAY_RESERVE(lights->casters.arena, &near->reached, count + LANES);
    for (int i = 0; i < round_up_int(count, LANES); i++) {
        int index = in_tile[min_int(i, count - 1)], lane = i % LANES;
        const ReadyLight *ready = &lights->lights[index];
        LightGroup *group = &near->groups.items[i / LANES];
        group->center.x[lane] = ready->light.position.x;
        group->center.y[lane] = ready->light.position.y;
        group->center.z[lane] = ready->light.position.z;
        group->range2[lane] = i < count ? ready->range2 : -1;
        group->index[lane] = index;
        near->least_range2 = min_float(ready->range2, near->least_range2);
        bounded += i < count && ready->range2 < INFINITY;
    }
    near->worth_culling = bounded > FEW_LIGHTS && !lights->casters.no_culling;
}

LANES_INLINE Box box_about(const Receivers *receivers, int packets)
{
    vec3v low = receivers->position, high = low;
    for (int i = 1; i < packets; i++) {
        vec3v p = receivers[i].position;
        low = (vec3v){minv(low.x, p.x), minv(low.y, p.y), minv(low.z, p.z)};
        high = (vec3v){maxv(high.x, p.x), maxv(high.y, p.y), maxv(high.z, p.z)};
    }
    return (Box){{lowest(low.x), lowest(low.y), lowest(low.z)}, {highest(high.x), highest(high.y), highest(high.z)}};
}

// Rounding is monotonic, so a box's distance, worked out like a sample's, is never more than that of a sample in it.
LANES_INLINE maskv reaches_box(const LightGroup *group, const Box *box)
{
    vec3v c = group->center, low = splat3(box->min), high = splat3(box->max);
    vec3v closest = {clampv(c.x, low.x, high.x), clampv(c.y, low.y, high.y), clampv(c.z, low.z, high.z)};
    return less_equal(length_squared(sub(c, closest)), group->range2);
}

// The tile's lights whose range meets the box about a packet's points. One box serves a whole bundle if that is small
// beside the ranges.
LightList nearby_lights(NearbyLights *near, const Receivers *receivers, int packets)
{
    if (!near->worth_culling)
        return near->in_tile;
    Box boxes[BUNDLE_SIZE];
    boxes[0] = box_about(receivers, packets);
    Vec3 diagonal = vec3_sub(boxes->max, boxes->min);
    bool apart = packets > 1 && !(64 * vec3_dot(diagonal, diagonal) < near->least_range2);
    for (int i = 0; apart && i < packets; i++)
        boxes[i] = box_about(&receivers[i], 1);

    int *nearby = near->nearby.items, count = 0;
    unsigned *reached = near->reached.items;
    const LightGroup *group = near->groups.items;
    for (const LightGroup *end = group + divide_up(near->in_tile.count, LANES); group < end; group++) {
        maskv reaches = reaches_box(group, boxes);
        if (apart) {
            intv bits = choose(reaches, splat_int(1), 0);
            for (int i = 1; i < packets; i++)
                bits = choose(reaches_box(group, &boxes[i]), bits | 1 << i, bits);
            reaches = greater(bits, 0);
            store_int(reached + count, pack_int(reaches, bits));
        }
        store_int(nearby + count, pack_int(reaches, group->index));
        count += count_lanes(reaches);
    }
    return (LightList){nearby, count, apart ? reached : NULL};
}
