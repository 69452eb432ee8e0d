// Probing: why one pixel has its value, as the kernels that draw it tell.
#pragma once

#include "base/text.h"
#include "image/image.h"
#include "scene/pose.h"
#include "shade/record.h"

enum { MAX_POST_STEPS = 7 };

typedef struct {
    const Pose *pose;
    PixelRecord record;
    struct {
        const char *name;
        Color after;
    } steps[MAX_POST_STEPS]; // from `hdr` to `color`
    int step_count;
    uint8_t bytes[4];
    TracedCalls hooks; // effects and the tone map
} PixelProbe;

// The pixel must be inside the picture. False if the frame could not be drawn.
bool probe_pixel(const Pose *pose, int x, int y, Arena *arena, PixelProbe *out, Report *report);

// Only what reaches each sample, which takes just one tile to find.
PixelRecord probe_record(const Pose *pose, int x, int y, Arena *arena);

// docs/probe.md has the keys. `sample` is the one to give in full, or -1 for all.
void probe_print(Text *text, const PixelProbe *probe, bool as_json, int sample);

const Material *material_of_fragment(const Pose *pose, const FragmentRecord *fragment);

// What a report needs to send its reader to a pixel.
typedef struct {
    const char *scene;
    Strings overrides;
    double time;
} ProbeTarget;

// The command to type.
const char *probe_command(const ProbeTarget *target, int x, int y, Arena *arena);
