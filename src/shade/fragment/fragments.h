// Fragments: a packet of samples of one material, with their triangles' attributes interpolated.
//
// The samples may belong to different triangles and objects. Every lane holds a real sample: spare ones repeat another.
#pragma once

#include "material/material.h"
#include "shade/texture/sampler.h"

// Fields that the material's FragmentNeeds do not ask for are undefined.
typedef struct {
    const Material *material;
    const struct BoundProgram *program; // the user's hooks, or NULL
    const Variation *variation;
    struct FragmentRecord *note; // for `probe`, in which reads of maps note themselves; else NULL
    floatv time_left;            // the share of the material's timing, if it has one, that is still to come
    intv sample;                 // its index in the pixel
    intv x, y;                   // the pixel, or the shadow map's texel
    intv triangle_id;            // as in the pass: from 1
    bool for_shadow;
    uintv layer; // in a shadow map: tells the triangle from others, wherever it stands in its mesh

    // A back face has its normal, tangent and bitangent negated already (unless the type bends normals).
    vec3v position, view;     // P, and the unit vector V toward the eye
    vec3v normal;             // Nv, unit; bent, if the type says so
    vec3v tangent, bitangent; // T and B: unit, and perpendicular to Nv
    floatv tangent_sign;      // the w of the mesh's own tangent, or 0
    vec3v vertex_frame[3];    // as in TsFragment, and
    floatv normal_length;     // likewise
    vec3v axes[3];            // the object's X, Y and Z in the world, unit
    vec3v scale;              // of the mesh's X, Y and Z in the world
    TexCoords uv, uv2;        // the mesh's own; in a shadow map the differences are zero
    floatv depth;             // along the camera's axis
    maskv back;
    bool has_color, has_custom;
    vec4v color, custom;
} Fragments;
