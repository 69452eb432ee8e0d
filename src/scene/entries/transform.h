// Where a thing stands, in any of the ways that a scene may say it.
#pragma once

#include "params/param.h"

// Unity's are left-handed. Positions keep their numbers, and the camera's view matrix mirrors.
typedef enum { AXES_GLTF, AXES_UNITY } Axes;

typedef struct {
    Vec3 rotation;
    Vec4 quaternion;
    bool has_rotation, has_quaternion;
} Orientation;

// For a table whose struct has an Orientation named `orientation`.
#define ORIENTATION_ROWS(Owner)                                                                            \
    {PARAM_IN(Owner, orientation, rotation),                                                               \
     .given = FIELD(Owner, orientation.has_rotation),                                                      \
     .fallback = "[0, 0, 0]",                                                                              \
     .slider = {-180, 180},                                                                                \
     .unit = "degrees",                                                                                    \
     .group = "Place",                                                                                     \
     .help = "Turns about X, then Y, then Z; with Unity's axes, Z, X, Y."},                                \
    {                                                                                                      \
        PARAM_IN(Owner, orientation, quaternion), .given = FIELD(Owner, orientation.has_quaternion),       \
                                                  .quaternion = true, .slider = {-1, 1}, .group = "Place", \
                                                  .help = "[x, y, z, w], in place of `rotation`."          \
    }

Mat4 euler_matrix(Vec3 degrees, Axes axes);
Mat4 orientation_matrix(const Orientation *orientation, Axes axes);

// The way that an unturned camera looks, or an unturned light shines.
static inline Vec3 axes_forward(Axes axes)
{
    return (Vec3){0, 0, axes == AXES_UNITY ? 1 : -1};
}

// `otherwise` stands in for a vector that has no direction.
static inline Vec3 vec3_unit_or(Vec3 a, Vec3 otherwise)
{
    float length = vec3_length(a);
    return isnormal(length) ? vec3_unit(a) : otherwise;
}

// Reports a matrix whose last row is not 0 0 0 1.
bool check_affine(const Mat4 *matrix, const Json *at, Report *report);

// The row that follows a table's `parent`.
#define BONE_ROW(Owner, field)      \
    PARAM_AS("bone", Owner, field), \
        .help = "The name or index of a bone, or any node, of the parent's model, which then carries it."
