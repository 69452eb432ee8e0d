// Morphs: a model's named sliders, such as "smile". On each mesh that has it, one leads through any in-between morph
// targets to its full one.
#pragma once

#include "base/arena.h"

// A target that is whole at this weight of the morph. The mesh itself is a stop too, with a target of -1.
typedef struct {
    double weight;
    int target;
} MorphStop;

// What one morph does to one mesh.
typedef struct {
    int morph;              // among the model's
    ARRAY(MorphStop) stops; // two or more, rising
} MorphSlider;

typedef ARRAY(MorphSlider) MorphSliders;

typedef struct {
    int morph;
    float weight;
} MorphSetting;

typedef ARRAY(MorphSetting) MorphSettings;

// Sets the weights of the slider's own targets. It blends the two stops that `weight` lies between, and past the
// outermost it goes on as it came.
void morph_slide(const MorphSlider *slider, double weight, float *target_weights);
