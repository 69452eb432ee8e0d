// Heat: a cut that glows, then cools. A signal fades with time and picks a hue, saturation and brightness.
#pragma once

#include "shade/materials/maps.h"
#include "shade/surface.h"

// For a material whose timing has a duration: adds the glow to the emission, and darkens the albedo.
void heat_apply(const Fragments *fragments, const MapReader *maps, Surface *surface);
