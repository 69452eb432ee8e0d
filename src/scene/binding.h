// Binding users' programs at a pose: their own uniforms at its time, and ours from its camera and the material.
#pragma once

#include "program/program.h"
#include "scene/pose.h"

typedef struct {
    const Material *material; // for ts_material_…; may be NULL
    // For the pictures that an effect or glass reads; may be NULL. It is given a name without its "ts_".
    MapList (*picture)(const void *context, const char *name);
    const void *context;
} Suppliers;

// `use` has a program, and is a material's, an effect's or the pose's own.
const BoundProgram *pose_bind(const Pose *pose, const ShaderUse *use, Suppliers suppliers, Arena *arena);

// A copy whose shaders run under `arithmetic`, which must outlast it, and report their faults apart.
const Pose *pose_with_arithmetic(const Pose *pose, const Arithmetic *arithmetic, Arena *arena);
