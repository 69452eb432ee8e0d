// Lights and their shadows, as a scene states them.
#pragma once

#include "image/map.h"
#include "math/matrix.h"

typedef enum { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT, LIGHT_HEMISPHERE } LightType;
typedef enum { FALLOFF_PHYSICAL, FALLOFF_UNITY, FALLOFF_LINEAR } Falloff;
typedef enum { GAMMA_UNITY, GAMMA_POW22 } LightGamma;

typedef enum { FACES_BOTH, FACES_FRONT, FACES_BACK } Faces;
typedef enum { FADE_LINEAR, FADE_SMOOTH, FADE_BETWEEN } CascadeFade;

// What holds for all the shadows of a scene.
typedef struct {
    Faces faces; // of a caster that is not double-sided
    CascadeFade fade;
} ShadowRules;

enum { MAX_CASCADES = 8 };

typedef struct {
    int size, pcf, cascades;
    bool has_cascades; // if not, more may be added for what is far away
    float distance;    // 0: not stated
    float split, blend, bias, normal_bias, strength;

    // The engine's own choices.
    float splits[MAX_CASCADES]; // the forward depth at which each cascade ends
    int split_count;
    // World to the light's clip space, one a cascade or one for a spot. Only the rows for x, y and w are read:
    // depth is measured along the light's direction, so the engine's depth convention does not matter.
    Mat4 matrices[MAX_CASCADES];
    int matrix_count;
    float constant_bias; // casters move away from the light by this many scene units,
    float slope_bias;    // and by this many times their steepest change of depth over one texel
    float near, far;     // from the light's position, along the map's axis
    bool has_near, has_far;
    Vec4 custom; // for ts_shadow

    // Of a posed directional light.
    const Box *scenery; // in the world: what its cascades must cover, or NULL if the scene says how far they reach
    Vec3 origin;        // the pose's
} Shadow;

// A picture that a light shines through.
typedef struct {
    Map map;
    float size;     // of one repeat, in a directional light
    Vec3 right, up; // of a posed light: unit, and across its direction
} Cookie;

typedef struct {
    const char *name;
    LightType type;
    Vec3 position, direction;
    int parent; // an object's index, or -1
    Color color, ground_color;
    float intensity;
    float range; // 0: none
    float inner_angle, outer_angle;
    Falloff falloff;
    LightGamma gamma;
    Vec4 custom;          // for ts_falloff
    const Shadow *shadow; // NULL: casts none
    const Cookie *cookie; // or NULL
} Light;

// Light from the sky and the ground. It is linear in the normal, so any number of hemisphere lights add up to one.
typedef struct {
    const Light *lights;
    int count;
    Vec3 mean, slope[3]; // a normal N receives mean + N.x·slope[0] + N.y·slope[1] + N.z·slope[2]
} Hemispheres;

// In degrees. No one map can cover 90, and on the way there its texels grow without bound.
enum { WIDEST_SPOT = 80 };

// Whether a light that has a shadow takes six maps, one along each axis.
static inline bool shadow_is_cube(const Light *light)
{
    return light->type == LIGHT_POINT ||
           (light->type == LIGHT_SPOT && light->outer_angle > WIDEST_SPOT && !light->shadow->matrix_count);
}
