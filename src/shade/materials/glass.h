// KHR_materials_transmission, _volume and _dispersion as real-time renderers draw them: one refraction, and a read of
// the opaque picture where the ray would leave.
#pragma once

#include "material/types/pbr.h"
#include "shade/materials/shader.h"

typedef struct {
    floatv transmission;
    vec3v thickness; // times the mesh's scale
} Glass;

Glass glass_read(const Pbr *pbr, const Fragments *fragments, const MapReader *maps);

// The light from behind that reaches the surface, after the volume has absorbed its share.
vec3v glass_light(const Surface *surface, const Glass *glass, const Surroundings *around);
