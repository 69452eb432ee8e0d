// New normals for a model, whatever its file gave it.
#pragma once

#include "scene/geometry/model.h"

// A finished copy that is smooth across each edge whose two triangles differ by `crease_angle` degrees or less. Morph
// targets get normals to match, and tangents are made anew.
const Model *model_smoothed(const Model *model, float crease_angle, Arena *arena, Arena *scratch);
