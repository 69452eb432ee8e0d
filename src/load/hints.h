// Hints about a picture that is faithful to its scene, but is hardly what its author meant.
#pragma once

#include "base/report.h"
#include "scene/pose.h"

// Adds them as warnings.
void pose_hints(const Pose *pose, Report *report);

// The one of them that matters to whoever draws the scene in another renderer: a model's camera has another shape.
void hint_at_aspect(const Pose *pose, Report *report);
