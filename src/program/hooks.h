// Hooks: the functions that a user's shader may define, and the slots through which they meet the renderer.
//
// The structs here are those of touchstone.glsl and touchstone.hlsl, word for word; an int or a bool is its bits. A
// slot is a word's index in Slots, which is the same for every instruction set.
#pragma once

#include "lanes/vec3v.h"
#include "program/code/code.h"
#include <stddef.h>

typedef struct {
    vec3v position, normal, tangent;
    vec2v uv, uv2;
    vec4v color;
    vec3v object_position;
    vec4v custom;
    vec3v object_origin;
} TsVertex;

typedef struct {
    vec3v position, normal, tangent, bitangent;
    vec2v uv, uv2;
    vec4v color;
    vec3v view;
    floatv depth;
    intv front;
    vec4v custom;
    vec2v pixel;
    floatv time_left;
    floatv tangent_sign;
    intv for_shadow;
    vec3v vertex_frame[3];
    floatv normal_length;
} TsFragment;

typedef struct {
    vec3v albedo;
    floatv alpha;
    vec3v normal, emission;
    floatv roughness, metallic, occlusion;
} TsSurface;

typedef struct {
    vec3v direction, color;
    floatv shadow;
    intv type;
    floatv distance;
    vec4v custom;
} TsLight;

typedef struct {
    vec3v diffuse, specular;
} TsReflected;

typedef struct {
    vec3v position;
    vec2v uv, pixel;
    floatv age, speed, size, depth, scene_depth;
} TsParticle;

typedef struct {
    intv type;
    floatv distance, range, cos_angle, cos_inner, cos_outer;
    vec3v position, direction, axis;
    vec4v custom;
} TsLamp;

typedef struct {
    vec2v texel;
    floatv depth, texel_size;
    intv type, size, pcf;
    vec3v position;
    vec2v slope, pixel;
    intv map;
    vec3v normal, light;
    floatv near, far;
    vec4v custom;
} TsShadow;

// The arguments of a call that reads a texture. An array's layer follows the coordinates in `at`.
typedef struct {
    intv sampler;
    vec4v at;
    vec3v ddx, ddy;
    floatv level, least_level, reference;
    intv offset[3], channel;
} TextureRead;

enum { MOST_ARGUMENTS = 64, MOST_LIGHT_ROWS = 16 };

typedef struct {
    TsLight light;
    intv reached; // the lanes for which ts_light runs
} LightRow;

// One packet's data.
typedef struct {
    TsFragment fragment;
    TsSurface surface;
    TsReflected reflected;
    vec4v color;
    intv discarded;
    intv endless; // the Place of a loop that did not end, or 0
    union {
        TsVertex vertex;
        TsParticle particle;
        TsLamp lamp;
        TsShadow shadow;
        vec2v uv; // of a full-screen effect
    };

    // A call. It must give every lane its results, idle ones too, since a derivative may read them.
    intv calling;
    union {
        floatv words[MOST_ARGUMENTS];
        TextureRead texture;
        struct {
            TsSurface surface;
            TsLight light;
            TsReflected reflected;
        } light;
        struct {
            TsSurface surface;
            TsReflected reflected;
        } indirect;
        struct {
            vec3v position, direction;
            floatv roughness;
        } reflection;
        struct {
            TsSurface surface;
            vec3v color;
        } finish;
        struct {
            TsParticle particle;
            vec4v color;
        } sprite;
        vec3v vector;
        TsLamp lamp;
        struct {
            TsShadow shadow;
            intv texel[2];
        } tap;
        struct {
            TsShadow shadow;
            vec3v position;
        } place;
    } arguments;
    union {
        vec4v color;
        TsReflected reflected;
    } results;

    intv light_count;
    LightRow lights[MOST_LIGHT_ROWS + 1]; // one more may be read, and is not used
    floatv globals[];                     // what the hooks of one sample leave for those after them
} Slots;

typedef struct {
    int first, count;
} Span;

#define SLOT(field) ((int)(offsetof(Slots, field) / sizeof(floatv)))
#define WORDS_OF(field) ((int)sizeof(((Slots *)0)->field) / (int)sizeof(floatv))
// clang-format off
#define SPAN(field) {SLOT(field), WORDS_OF(field)}
// clang-format on

typedef enum {
    HOOK_VERTEX,
    HOOK_SURFACE,
    HOOK_LIGHT,
    HOOK_INDIRECT,
    HOOK_FINISH,
    HOOK_PARTICLE,
    HOOK_FALLOFF,
    HOOK_SHADOW,
    HOOK_TONEMAP,
    HOOK_POST,
    HOOK_OUTPUT,
    HOOK_COUNT
} Hook;

enum { MOST_PARAMETERS = 4 };

// A hook, or a function that the renderer supplies.
typedef struct {
    const char *name, *declaration;
    Span parameters[MOST_PARAMETERS]; // where they come from; only the counts matter for a supplied function
    Span result;                      // where it goes: `color` if it is returned, or else it is the last parameter
    CallKind call;                    // what does the work when no shader does. Without one, the last parameter stands
    bool may_discard;
} Signature;

extern const Signature hooks[HOOK_COUNT];

// Ended by a NULL name.
extern const Signature supplied_functions[];
