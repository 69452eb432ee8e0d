// Surfaces: what a material makes of its fragments, and how that answers light.
#pragma once

#include "scene/light.h"
#include "shade/fragment/fragments.h"
#include "shade/opaque_picture.h"
#include "shade/reflections.h"

// A normal M shorter than this, such as rain's, takes light from every side.
#define SHORT_NORMAL 0.1f

LANES_INLINE maskv is_short_normal(vec3v m)
{
    return less(length_squared(m), SHORT_NORMAL * SHORT_NORMAL);
}

// Light that leaves a surface, in the two parts that have passes of their own.
typedef struct {
    vec3v diffuse, specular;
} Reflected;

typedef struct {
    const Material *material;
    const struct OwnLighting *own_lighting; // NULL: the type answers light
    // The G-buffer.
    vec3v albedo, emission;
    vec3v normal; // M: unit, times blinn_phong's normal_length
    floatv roughness, metallic;
    floatv alpha; // 1 if the material is opaque; hair's is thickened
    floatv occlusion;
    vec3v view;

    bool lit;          // if not, its colour is emission + surface_indirect, whatever the lights
    bool lit_if_faced; // a light with normal·L ≤ 0 gives exactly nothing
    bool faceless;     // it has no side from which to look shadows up

    floatv n_dot_v; // |N·V|, from surface_prepare on
    // What the type keeps: first what it read, then what it works out once for all lights. See TERMS.
    _Alignas(floatv) char terms[64 * sizeof(floatv)];
} Surface;

// The next three take a bundle: up to BUNDLE_SIZE packets of one material.

// These two read only the UVs, the colour, `normal` (a layer's `up`) and the scalar and integer fields.
void surface_keeps(const Fragments *fragments, int count, maskv *kept);   // for a material that has holes
void surface_alpha(const Fragments *fragments, int count, floatv *alpha); // what Surface.alpha will be

// Reads maps and layers.
void surface_build(const Fragments *fragments, int count, Surface *surfaces);

// Forgets what they did to anything but albedo, normal and emission.
void surface_use_constants(Surface *surface);

// Called once before any light, after packed96 has had its chance to replace albedo, normal and view.
void surface_prepare(Surface *surface);

enum { MOST_ARRIVALS = 16 };

// Some lights as they arrive at a packet's samples. Taking several at once keeps a material's loop tight.
typedef struct {
    unsigned present;     // a bit for each
    unsigned directional; // likewise
    unsigned shadowed;    // likewise
    const Color *colors;
    const Light *const *lights;
    struct {
        vec3v direction; // L, unit
        floatv share;    // of the colour: E · shadow is their product
    } items[MOST_ARRIVALS];
    floatv shadows[MOST_ARRIVALS]; // for OwnLighting, whose shares leave the shadow out
} Arrivals;

// A user's answer to light, in place of the type's.
typedef struct OwnLighting {
    void (*reflect)(const struct OwnLighting *lighting, const Surface *surfaces, const Arrivals *arrivals, int count,
                    Reflected *sums);
} OwnLighting;

// For each packet of a bundle, adds E · shadow · f of its arrivals to its sum, in order.
void surface_reflect(const Surface *surfaces, const Arrivals *arrivals, int count, Reflected *sums);

typedef struct {
    const vec3v *ambient;
    const vec3v *probe; // Rp, read at Surface.roughness in the lanes of `has_probe`. NULL if no lane has one
    maskv has_probe;
    // For a type that looks in more directions than the mirror's. Without `reflections`, all of them show `probe`.
    const vec3v *position;
    const Reflections *reflections;
    const OpaquePicture *opaque;
} Surroundings;

// Sets `light`.
void surface_indirect(const Surface *surface, const Surroundings *around, Reflected *light);
