// KHR_materials_iridescence: the colours of a thin film, after Belcour and Barla (2017), "A Practical Extension to
// Microfacet Theory for the Modeling of Varying Iridescence".
#pragma once

#include "lanes/vec3v.h"

// What a film in air reflects at this cosine, over a base that has the reflectance `f0`. The thickness is in
// nanometres, and `ior` is at least 1.
vec3v thin_film_fresnel(float ior, floatv thickness, vec3v f0, floatv cosine);
