// A bundle of packets on its way through the shader.
#pragma once

#include "render/worker.h"
#include "shade/gbuffer.h"

typedef struct {
    Fragments fragments[BUNDLE_SIZE];
    Placement placement[BUNDLE_SIZE];
    Surface surface[BUNDLE_SIZE];
    Receivers receivers[BUNDLE_SIZE];
    GBufferBits bits[BUNDLE_SIZE];
    Reflected reflected[BUNDLE_SIZE];
} Shading;

// Writes the frame's surface passes of packet `i` into the worker's `fields`.
void store_fields(Worker *worker, const Shading *s, int i, const Samples *samples);
