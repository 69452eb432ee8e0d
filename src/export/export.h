// Export: a scene at one time as plain data, so that a GPU back end need not read our format (docs/export.md).
#pragma once

#include "scene/pose.h"

// Fills `folder`, making it if need be. Files of an earlier export are replaced and all others are left alone.
// Exports with different arenas and folders may run side by side.
bool export_scene(const Scene *scene, double time, const char *folder, Arena *arena, Report *report);

// The same, but skinned and morphed meshes come at rest, with their joints and targets, for the back end to deform.
bool export_scene_unposed(const Scene *scene, double time, const char *folder, Arena *arena, Report *report);
