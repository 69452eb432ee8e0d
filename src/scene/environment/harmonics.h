// An environment's diffuse light as nine spherical harmonics, in which most engines keep it (Ramamoorthi and Hanrahan,
// An Efficient Representation for Irradiance Environment Maps, 2001).
#pragma once

#include "scene/reflection.h"

enum { HARMONIC_COUNT = 9 };

// The factors of 1, y, z, x, xy, yz, 3z² − 1, zx and x² − y², for a unit normal in the world. Without an environment
// they are 0.
void environment_harmonics(const Environment *environment, Vec3 factors[HARMONIC_COUNT]);
