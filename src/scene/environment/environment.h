// Making an environment ready to light a scene. It takes milliseconds, so a loader should keep the result.
#pragma once

#include "scene/reflection.h"

typedef enum {
    ENVIRONMENT_STUDIO,
    ENVIRONMENT_SKY,
    ENVIRONMENT_OVERCAST,
    ENVIRONMENT_DUSK,
    ENVIRONMENT_NIGHT,
    ENVIRONMENT_PRESET_COUNT
} EnvironmentPreset;

// Indexed by EnvironmentPreset, and ended by NULL.
extern const char *const environment_names[ENVIRONMENT_PRESET_COUNT + 1];

const FilteredEnvironment *environment_built_in(EnvironmentPreset preset, Arena *arena);

// From a latitude-longitude picture; codes are read as sRGB. The result keeps nothing of `image`.
const FilteredEnvironment *environment_from_image(const Image *image, Arena *arena);

// The same from a cube, whose borders it fills.
const FilteredEnvironment *environment_from_cube(const CubeLevel *cube, Arena *arena);
