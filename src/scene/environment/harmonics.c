#include "scene/environment/harmonics.h"

#include "math/portable.h"

// The terms are orthogonal over the sphere, so each factor is fitted by itself.
void environment_harmonics(const Environment *environment, Vec3 factors[HARMONIC_COUNT])
{
    const CubeLevel *level = environment->filtered ? &environment->filtered->cube.levels[CUBE_LEVELS - 1] : NULL;
    int size = level ? level->size : 0;
    double c = cos_degrees(environment->rotation), s = sin_degrees(environment->rotation);
    double sums[HARMONIC_COUNT][3] = {{0}}, norms[HARMONIC_COUNT] = {0};
    for (int texel = 0; texel < CUBE_FACES * size * size; texel++) {
        int column = texel % size, row = texel / size % size, face = texel / (size * size);
        const CubeFace *axes = &cube_faces[face];
        Vec3 d = vec3_add(axes->forward, vec3_add(vec3_scale(axes->right, (float)(2 * column + 1) / (float)size - 1),
                                                  vec3_scale(axes->down, (float)(2 * row + 1) / (float)size - 1)));
        double inverse = 1.0 / vec3_length(d), solid_angle = inverse * inverse * inverse;
        double across = environment->mirrored ? -d.x : d.x;
        double x = (c * across + s * d.z) * inverse, y = d.y * inverse, z = (c * d.z - s * across) * inverse;
        const double terms[HARMONIC_COUNT] = {1, y, z, x, x * y, y * z, 3 * z * z - 1, z * x, x * x - y * y};
        const Color *light = cube_texel(level, face, column, row);
        for (int i = 0; i < HARMONIC_COUNT; i++) {
            double weight = terms[i] * solid_angle;
            sums[i][0] += weight * light->r, sums[i][1] += weight * light->g, sums[i][2] += weight * light->b;
            norms[i] += weight * terms[i];
        }
    }
    for (int i = 0; i < HARMONIC_COUNT; i++) {
        double gain = level ? environment->intensity / norms[i] : 0;
        factors[i] = (Vec3){(float)(gain * sums[i][0]), (float)(gain * sums[i][1]), (float)(gain * sums[i][2])};
    }
}
