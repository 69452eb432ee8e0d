// Copies of models whose meshes have been cut apart, so that a vertex may differ from one triangle to the next.
#pragma once

#include "scene/geometry/model.h"

// The new vertices, by the old ones that they copy.
typedef struct {
    uint32_t *sources;
    int count;
    Arena *arena;
} Cut;

// Replaces all that the primitive has for each vertex. Its indices are the caller's to set.
void cut_attributes(Primitive *primitive, const Cut *cut);

// A copy whose primitives may be replaced. Its rest pose is still the old one.
Model *model_to_cut(const Model *model, Arena *arena);
