// Lint: the lines of users' shaders that make a picture differ from one conforming GPU to the next.
//
// The frame is drawn under other arithmetic (program/arithmetic.h). Only if that shows in the picture is there a
// finding, and its line is found by exempting half of the candidates at a time.
#pragma once

#include "base/text.h"
#include "image/image.h"
#include "judge/probe/probe.h"
#include "program/arithmetic.h"
#include "scene/pose.h"

typedef struct {
    ArithmeticEffect kind;
    const char *file;
    int line;
    const char *message, *remedy;
    int pixels, x, y; // how many it changes, and one of them
} Finding;

// As users see them; by ArithmeticEffect.
extern const char *const finding_kinds[EFFECT_COUNT];

typedef struct {
    ARRAY(Finding) findings;
    Image picture;  // `color`, in bytes
    uint8_t *marks; // for each pixel, its finding's index + 1, or 0
} Lint;

#define ALL_FINDINGS ((1u << EFFECT_COUNT) - 1)

// `kinds` has a bit for each ArithmeticEffect that is looked for. The report gets what drawing the pose reports.
Lint lint_pose(const Pose *pose, unsigned kinds, Arena *arena, Report *report);

// As a compiler prints them. `probe` is the start of the command that explains a pixel.
void lint_print(Text *text, const Lint *lint, const ProbeTarget *target);
void lint_print_json(Text *text, const Lint *lint);

// The picture in grey, with the pixels of each kind of finding in a colour, and a ring round each pixel that is named.
Image lint_illustrate(const Lint *lint, Arena *arena);
