// Where reflections come from: the environment, and probes inside the scene.
#pragma once

#include "image/cube.h"

// Made by scene/environment/environment.h.
typedef struct FilteredEnvironment {
    Image panorama; // the light from all sides (image/panorama_lanes.h)
    Image backdrop; // what the camera sees, which is the same in all but the studio
    CubeMap cube;   // what surfaces reflect; its last level is the cosine-weighted mean
    Vec3 mean;      // of that level along the six axes, for surfaces that have no normal
} FilteredEnvironment;

typedef struct {
    const FilteredEnvironment *filtered; // NULL: the scene has none
    float intensity;
    float rotation; // degrees about +Y, as an object turns
    bool is_background;
    bool mirrored; // for left-handed axes: X is negated once the rotation is undone
} Environment;

typedef struct {
    Vec3 position, box_min, box_max;
    int size;
    float intensity;
    bool box_projection;
    int parent; // an object's index, or -1
} Probe;
