// What each type of material keeps in a Surface: first what it read, then what it works out once for all lights.
#pragma once

#include "lanes/vec3v.h"
#include "scene/material.h"

// The curve of Conty and Kulla's fit to the shadowing among fibres.
typedef struct {
    floatv a, b, c, d, e, at_half;
} SheenCurve;

typedef struct {
    vec3v color;
    floatv roughness;

    SheenCurve curve;
    floatv inverse_alpha, lambda_v, albedo_v;
} SheenTerms;

typedef struct {
    floatv specular;
    vec3v specular_color;

    floatv alpha2, view_smith;
    // Both parts are linear in Schlick's weight w: diffuse·(kept − lost·w), and S·(f0 + rise·w).
    vec3v diffuse, f0, rise;
    floatv kept, lost;

    SheenTerms sheen;
} PbrTerms;

typedef struct {
    vec3v specular;
    floatv diagonal, grunge; // hot metal: u + v, and its heat map

    vec3v diffuse;
    floatv alpha, reflectivity;
} StandardTerms;

typedef struct {
    vec3v strand; // X: the way that threads or hairs run
    vec3v scatter_color;
    floatv baked; // b: the baked visibility, or the mean of its groups
    floatv groups[BAKE_GROUPS];
    vec3v axes[3]; // the object's, which the groups follow

    floatv gain; // of the baked visibility
} FiberTerms;

typedef struct {
    FiberTerms fibers;

    vec3v sheen;
    union {
        struct {
            floatv inverse_alpha2, normalization;
        } cotton;
        struct {
            vec3v thread;
            floatv exponent;
        } silk;
        struct {
            vec3v across;
            floatv alpha, beta, inverse_alpha, inverse_beta, view_length;
        } ggx;
    };
} FabricTerms;

typedef struct {
    FiberTerms fibers;
    vec3v variation;

    vec3v tangent1, tangent2, specular1, specular2, back_color;
    floatv rim, edge;
} HairTerms;
