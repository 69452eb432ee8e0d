// Ambient and reflected light, from the scene, its environment and its probes.
#include "render/shading.h"

#include "shade/reflection.h"

void ambient_light(const Frame *frame, const vec3v *const *normals, int count, vec3v *light)
{
    const Hemispheres *hemispheres = &frame->pose->hemispheres;
    bool has_sky = frame->reflections.environment.filtered;
    if (has_sky)
        environment_ambient(&frame->reflections, normals, count, light);
    for (int i = 0; i < count; i++) {
        light[i] = has_sky ? add(splat_rgb(frame->pose->ambient), light[i]) : splat_rgb(frame->pose->ambient);
        if (!hemispheres->count)
            continue;
        vec3v N = *normals[i], sum = add_scaled(splat3(hemispheres->mean), splat3(hemispheres->slope[0]), N.x);
        sum = add_scaled(add_scaled(sum, splat3(hemispheres->slope[1]), N.y), splat3(hemispheres->slope[2]), N.z);
        light[i] = add(light[i], sum);
    }
}

void light_indirectly(const Frame *frame, const Surface *surfaces, const Receivers *receivers, int count,
                      Reflected *light)
{
    const Reflections *reflections = &frame->reflections;
    bool has_sky = (reflections->environment.filtered || frame->pose->hemispheres.count) && surfaces->lit;
    bool reflects =
        (reflections->environment.filtered || reflections->probe_count) && surfaces->material->type->reflects_probes;
    ASSUME_BUNDLE(count);
    const vec3v *normals[BUNDLE_SIZE];
    vec3v sky[BUNDLE_SIZE];
    ReflectionQuery queries[BUNDLE_SIZE];
    for (int i = 0; i < count && (has_sky || reflects); i++) {
        queries[i].P = &receivers[i].position;
        queries[i].N = normals[i] = &surfaces[i].normal;
        queries[i].V = &surfaces[i].view;
        queries[i].roughness = &surfaces[i].roughness;
    }
    if (has_sky)
        ambient_light(frame, normals, count, sky);
    if (reflects)
        reflection_light(reflections, queries, count);
    const vec3v ambient = splat_rgb(frame->pose->ambient);
    Surroundings around = {.ambient = &ambient, .reflections = reflections, .opaque = frame->draws.opaque};
    for (int i = 0; i < count; i++) {
        if (has_sky)
            around.ambient = &sky[i];
        if (reflects) {
            around.has_probe = queries[i].served;
            around.probe = any(around.has_probe) ? &queries[i].light : NULL;
        }
        around.position = &receivers[i].position;
        surface_indirect(&surfaces[i], &around, &light[i]);
    }
}
