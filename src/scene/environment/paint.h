// Painting the panoramas of environments.
#pragma once

#include "image/cube.h"
#include "lanes/isa.h"

// Azimuths are in degrees from +Z toward +X; elevations in degrees above the horizon.
typedef struct {
    float azimuth, elevation;
    Vec2 half_size; // on a plane at distance 1
    Vec3 light;
} SoftBox;

// A gradient from the horizon up and down, a glow low in the sky, and soft boxes.
typedef struct {
    Vec3 zenith, horizon, ground;
    float sky_falloff, ground_falloff; // how quickly the horizon's colour gives way
    struct {
        float azimuth, elevation, falloff, flatness;
        Vec3 light;
    } glow;
    const SoftBox *boxes;
    int box_count;
} Surroundings;

// One of these is set.
typedef struct {
    const Surroundings *surroundings;
    const Image *picture; // one column narrower than the panorama
    const CubeLevel *cube;
} PanoramaSource;

typedef void PanoramaKernel(const Image *panorama, PanoramaSource source);
ISA_DECLARE(PanoramaKernel, paint_panorama);
