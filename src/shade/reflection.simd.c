#include "shade/reflection.h"

#include "image/cube_lanes.h"
#include "image/panorama_lanes.h"
#include "shade/surface.h"

LANES_INLINE vec3v in_environment(const Reflections *reflections, vec3v d)
{
    float c = reflections->cos_rotation, s = reflections->sin_rotation;
    floatv x = c * d.x - s * d.z;
    return (vec3v){reflections->environment.mirrored ? -x : x, d.y, s * d.x + c * d.z};
}

LANES_INLINE floatv distance_to_wall(floatv p, floatv r, float low, float high)
{
    return choose(equal(r, 0), INFINITY, maxv((choose(greater(r, 0), high, low) - p) / r, 0));
}

vec3v box_projection(const Probe *probe, vec3v P, vec3v R)
{
    Vec3 low = probe->box_min, high = probe->box_max;
    floatv s = minv(distance_to_wall(P.x, R.x, low.x, high.x), distance_to_wall(P.y, R.y, low.y, high.y));
    s = minv(s, distance_to_wall(P.z, R.z, low.z, high.z));
    return add_scaled(sub(P, splat3(probe->position)), R, s);
}

LANES_INLINE maskv box_holds(Box box, vec3v P)
{
    return greater_equal(P.x, box.min.x) & greater_equal(P.y, box.min.y) & greater_equal(P.z, box.min.z) &
           less_equal(P.x, box.max.x) & less_equal(P.y, box.max.y) & less_equal(P.z, box.max.z);
}

// Serves the lanes that it holds and that have nothing yet. `probe` is NULL for the environment.
static void serve_from(const Reflections *reflections, const ReadyProbe *probe, const vec3v *R,
                       ReflectionQuery *queries, int count)
{
    const CubeMap *cube = probe ? &probe->cube : &reflections->environment.filtered->cube;
    maskv held[BUNDLE_SIZE];
    vec3v direction[BUNDLE_SIZE];
    RoughRead reads[BUNDLE_SIZE];
    unsigned asking = 0;
    for (int i = 0; i < count; i++) {
        held[i] = (probe ? box_holds(probe->reach, *queries[i].P) : first_lanes(LANES)) & ~queries[i].served;
        asking |= (unsigned)any(held[i]) << i;
    }
    FOR_EACH_BIT (i, asking)
        direction[i] = !probe                        ? in_environment(reflections, R[i])
                       : probe->probe.box_projection ? box_projection(&probe->probe, *queries[i].P, R[i])
                                                     : R[i];
    FOR_EACH_BIT (i, asking)
        cube_find_rough(cube, direction[i], saturate(*queries[i].roughness + reflections->roughness_shift), &reads[i]);
    floatv intensity = splat(probe ? probe->probe.intensity : reflections->environment.intensity);
    FOR_EACH_BIT (i, asking) {
        queries[i].light = choose3(held[i], scale(cube_fetch_rough(cube, &reads[i]), intensity), queries[i].light);
        queries[i].served |= held[i];
    }
}

static bool all_served(const ReflectionQuery *queries, int count)
{
    maskv served = first_lanes(LANES);
    for (int i = 0; i < count; i++)
        served &= queries[i].served;
    return all(served);
}

void reflection_light(const Reflections *reflections, ReflectionQuery *queries, int count)
{
    vec3v R[BUNDLE_SIZE];
    ASSUME_BUNDLE(count);
    for (int i = 0; i < count; i++) {
        R[i] = mirrored_about(*queries[i].V, *queries[i].N);
        queries[i].light = (vec3v){0};
        queries[i].served = first_lanes(0);
    }
    for (int i = 0; i < reflections->probe_count && !all_served(queries, count); i++)
        serve_from(reflections, &reflections->probes[i], R, queries, count);
    if (reflections->environment.filtered)
        serve_from(reflections, NULL, R, queries, count);
}

void environment_ambient(const Reflections *reflections, const vec3v *const *N, int count, vec3v *ambient)
{
    const FilteredEnvironment *filtered = reflections->environment.filtered;
    const CubeLevel *last = &filtered->cube.levels[CUBE_LEVELS - 1];
    BilinearRead reads[BUNDLE_SIZE];
    for (int i = 0; i < count; i++)
        reads[i] = cube_find(last, in_environment(reflections, *N[i]));
    for (int i = 0; i < count; i++)
        ambient[i] = scale(choose3(is_short_normal(*N[i]), splat3(filtered->mean), cube_fetch(last, &reads[i])),
                           splat(reflections->environment.intensity));
}

vec3v environment_background(const Reflections *reflections, vec3v ray)
{
    const Image *backdrop = &reflections->environment.filtered->backdrop;
    if (reflections->backdrop_shift != 0) { // up and about Y, as an engine's resampling to a cube may move it
        float angle = reflections->backdrop_shift * (float)M_PI / (float)backdrop->height;
        ray = unit(ray);
        ray = add_scaled(ray, (vec3v){ray.z, splat(1), -ray.x}, splat(angle));
    }
    vec3v light = panorama_read(backdrop, in_environment(reflections, ray));
    return scale(light, splat(reflections->environment.intensity));
}
