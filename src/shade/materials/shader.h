// Shaders: the steps in which one type of material differs from the others. surface.simd.c runs them.
//
// A response f is π × BRDF × cosine, so Lambert's is albedo·nl. N, V and L are unit; H = unit(L + V).
#pragma once

#include "shade/brdf.h"
#include "shade/materials/maps.h"
#include "shade/surface.h"

// Steps without a remark of "always" may be NULL.
typedef struct {
    // Returns whether maps are to be read at `moved` in place of the first UV set.
    bool (*move_uv)(const Fragments *fragments, int count, TexCoords *moved);
    // Always: sets `lit`, `lit_if_faced` and its own fields, from the material's constants alone.
    void (*begin)(const Material *material, Surface *surface);
    // Multiplies its own maps in. Layers and normal maps come after.
    void (*read)(const Fragments *fragments, const MapReader *maps, Surface *surface);
    void (*prepare)(Surface *surface);
    void (*reflect)(const Surface *surfaces, const Arrivals *arrivals, int count, Reflected *sums);
    // Always: as surface_indirect.
    void (*indirect)(const Surface *surface, const Surroundings *around, Reflected *light);
    // Ends what `read` began, for the whole bundle.
    void (*after_read)(const Fragments *fragments, int count, Surface *surfaces);
} Shader;

// A surface's `terms` as the struct that its shader keeps there.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define TERMS(Terms, surface)                                                                                        \
    __extension__({                                                                                                  \
        _Static_assert(sizeof(Terms) <= sizeof((surface)->terms), "make room for " #Terms);                          \
        _Generic(surface, const Surface * : (const Terms *)(surface)->terms, Surface * : (Terms *)(surface)->terms); \
    })
// NOLINTEND(bugprone-macro-parentheses)

// One light, as a response sees it.
typedef struct {
    vec3v direction; // L, unit
    bool directional;
} Arrival;

LANES_INLINE Arrival arrival_at(const Arrivals *arrivals, int i)
{
    return (Arrival){arrivals->items[i].direction, arrivals->directional >> i & 1};
}

// sum + E · shadow · f
LANES_INLINE Reflected add_arrival(Reflected sum, const Arrivals *arrivals, int i, Reflected f)
{
    vec3v light = scale(splat_rgb(arrivals->colors[i]), arrivals->items[i].share);
    return (Reflected){add(sum.diffuse, mul(light, f.diffuse)), add(sum.specular, mul(light, f.specular))};
}

// Defines a Shader's `reflect` from an inline function that gives the response to one light.
#define DEFINE_REFLECT(name, response)                                                              \
    static void name(const Surface *surfaces, const Arrivals *arrivals, int count, Reflected *sums) \
    {                                                                                               \
        for (int k = 0; k < count; k++) {                                                           \
            Reflected sum = sums[k];                                                                \
            FOR_EACH_BIT (i, arrivals[k].present) {                                                 \
                Arrival arrival = arrival_at(&arrivals[k], i);                                      \
                sum = add_arrival(sum, &arrivals[k], i, response(&surfaces[k], &arrival));          \
            }                                                                                       \
            sums[k] = sum;                                                                          \
        }                                                                                           \
    }

LANES_INLINE Reflected diffuse_only(vec3v diffuse)
{
    return (Reflected){diffuse, grey(splat(0))}; // left implicit, the zeros are stored by a slow string instruction
}

// Rp for another normal and roughness than the surface's own, and the ambient light where there is none.
vec3v surroundings_mirrored(const Surroundings *around, const Surface *surface, vec3v normal, floatv roughness);

// ao·A·albedo
LANES_INLINE vec3v ambient_diffuse(const Surface *surface, vec3v ambient)
{
    return scale(mul(ambient, surface->albedo), surface->occlusion);
}
