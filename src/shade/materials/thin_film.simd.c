#include "shade/materials/thin_film.h"

#include "shade/brdf.h"

// One Gaussian of the fit to the eye's response over wave numbers, in SI units.
typedef struct {
    float height, center, variance;
} Lobe;

// Its Fourier transform, for two waves whose paths differ by `path` nanometres, and which are `shift` turns apart
// beside that.
static floatv lobe_response(Lobe lobe, floatv path, floatv shift)
{
    const float turn = (float)(2 * PI), white = 1.0685e-7f;
    float area = lobe.height * sqrtf(turn * lobe.variance) / white;
    floatv metres = path * 1e-9f;
    return area * cos_turns(lobe.center * metres + shift) * expv(-lobe.variance * square(turn * metres));
}

// In linear sRGB.
static vec3v interference(floatv path, vec3v shift)
{
    vec3v cie = {lobe_response((Lobe){5.4856e-13f, 1.6810e6f, 4.3278e9f}, path, shift.x) +
                     lobe_response((Lobe){9.7470e-14f, 2.2399e6f, 4.5282e9f}, path, shift.x),
                 lobe_response((Lobe){4.4201e-13f, 1.7953e6f, 9.3046e9f}, path, shift.y),
                 lobe_response((Lobe){5.2481e-13f, 2.2084e6f, 6.6121e9f}, path, shift.z)};
    return (vec3v){dot(cie, splat3((Vec3){3.2404542f, -1.5371385f, -0.4985314f})),
                   dot(cie, splat3((Vec3){-0.9692660f, 1.8760108f, 0.0415560f})),
                   dot(cie, splat3((Vec3){0.0556434f, -0.2040259f, 1.0572252f}))};
}

// One channel of the light that goes to and fro inside the film.
typedef struct {
    floatv mean;         // without interference
    floatv first, decay; // of the waves that differ by one round trip, two and so on
    floatv shift;        // in turns, for each trip
} Bounces;

static Bounces bounces(float ior, floatv top, floatv f0, floatv inner_cosine)
{
    floatv root = sqrtv(clampv(f0, 0, 0.9999f)), base_ior = (1 + root) / (1 - root);
    floatv bottom = mixv(reflectance_between(base_ior, splat(ior)), 1, schlick_weight(inner_cosine));
    floatv trip = clampv(top * bottom, 1e-5f, 0.9999f), through = 1 - top;
    floatv inner = square(through) * bottom / (1 - trip);
    return (Bounces){top + inner, (inner - through) * sqrtv(trip), sqrtv(trip), choose(less(base_ior, ior), 0, 0.5f)};
}

LANES_INLINE floatv summed(Bounces b, floatv once, floatv twice)
{
    return maxv(b.mean + 2 * b.first * (once + b.decay * twice), 0);
}

vec3v thin_film_fresnel(float ior, floatv thickness, vec3v f0, floatv cosine)
{
    floatv inner_cosine = sqrtv(saturate(1 - (1 - square(cosine)) / (ior * ior)));
    floatv top = mixv(reflectance_between(splat(ior), splat(1)), 1, schlick_weight(cosine));
    Bounces r = bounces(ior, top, f0.x, inner_cosine), g = bounces(ior, top, f0.y, inner_cosine),
            b = bounces(ior, top, f0.z, inner_cosine);
    floatv path = 2 * ior * thickness * inner_cosine;
    vec3v once = interference(path, (vec3v){r.shift, g.shift, b.shift}), twice = interference(2 * path, grey(splat(0)));
    return (vec3v){summed(r, once.x, twice.x), summed(g, once.y, twice.y), summed(b, once.z, twice.z)};
}
