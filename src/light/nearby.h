// The lights of a tile, culled again for each bundle of packets.
#pragma once

#include "light/lights.h"
#include "light/shadow.h"

// Indices into the frame's lights, in order.
typedef struct {
    const int *indices;
    int count;
    const unsigned *packets; // for each, a bit for the packets of a bundle that it may reach; NULL if all
} LightList;

// LANES lights side by side.
typedef struct {
    vec3v center;
    floatv range2;
    intv index;
} LightGroup;

typedef struct {
    LightList in_tile;
    bool worth_culling;
    float least_range2;
    ARRAY(LightGroup) groups; // the tile's lights again
    ARRAY(int) nearby;
    ARRAY(unsigned) reached;
} NearbyLights;

void nearby_begin_tile(NearbyLights *near, const Lights *lights, int tile_index);

// Those whose range may reach the receivers. The list lasts until the next call.
LightList nearby_lights(NearbyLights *near, const Receivers *receivers, int packets);
