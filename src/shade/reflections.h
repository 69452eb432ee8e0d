// A frame's environment and probes, made ready for shade/reflection.h.
#pragma once

#include "scene/pose.h"

typedef struct {
    Probe probe;
    Box reach; // the box, a hair larger, so that rounding drops no point of a wall that lies on it
    CubeMap cube;
} ReadyProbe;

typedef struct {
    Environment environment;
    float cos_rotation, sin_rotation;
    const ReadyProbe *probes; // the smallest box first
    int probe_count;
    float roughness_shift, backdrop_shift; // a Variation's
} Reflections;

// `cubes` has one for each of the pose's probes. It is NULL while they are being drawn, since probes see no probes.
Reflections reflections_of(const Pose *pose, const CubeMap *cubes, Arena *arena);

// The camera for one of the views that cube_map_of_views takes. It sees from 0.01 on.
Eye probe_eye(const Probe *probe, int face);
