// Light from the environment and from reflection probes.
#pragma once

#include "lanes/vec3v.h"
#include "shade/reflections.h"

// Asks for Rp at the point P, with normal N and the unit vector V toward the eye.
typedef struct {
    const vec3v *P, *N, *V;
    const floatv *roughness;
    // The answer: from the smallest box that holds P, or else from the environment. Lanes with neither have zero.
    vec3v light;
    maskv served;
} ReflectionQuery;

// For a bundle.
void reflection_light(const Reflections *reflections, ReflectionQuery *queries, int count);

// The next two are for scenes that have an environment.

// What it adds to the scene's ambient: its cosine-weighted mean about each N of a bundle. A zero N gets the mean over
// all sides.
void environment_ambient(const Reflections *reflections, const vec3v *const *N, int count, vec3v *ambient);

// What the camera sees along a ray of any length.
vec3v environment_background(const Reflections *reflections, vec3v ray);

// The direction from the probe to where the ray from P along R leaves its box (Lagarde and Zanuttini 2012). Not unit.
vec3v box_projection(const Probe *probe, vec3v P, vec3v R);
