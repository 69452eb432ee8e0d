// Why a picture is not its golden any more.
#pragma once

#include "judge/suite/scene_run.h"

typedef struct {
    Bytes file;
    Image image; // stored as the picture that was drawn is
} Golden;

// Gives the result its cause, its details and its worst pixel. `changes` is NULL if the two differ in size.
void golden_explain(SceneRun *run, Result *result, const Pose *pose, Pass pass, const Golden *golden,
                    const Image *drawn, const float *changes);
