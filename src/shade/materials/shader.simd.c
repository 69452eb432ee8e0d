#include "shade/materials/shader.h"

#include "shade/reflection.h"

vec3v surroundings_mirrored(const Surroundings *around, const Surface *surface, vec3v normal, floatv roughness)
{
    if (!around->probe)
        return *around->ambient;
    ReflectionQuery query = {around->position, &normal, &surface->view, &roughness, *around->probe};
    if (around->reflections)
        reflection_light(around->reflections, &query, 1);
    return choose3(around->has_probe, query.light, *around->ambient);
}
