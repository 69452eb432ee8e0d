// The share of a light that its cookie lets through to some points.
#pragma once

#include "lanes/vec3v.h"
#include "scene/light.h"
#include "shade/variation.h"

floatv cookie_share(const Light *light, vec3v position, const Variation *variation);
