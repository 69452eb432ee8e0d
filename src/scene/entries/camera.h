// A camera as a scene states it, and the eye to which that comes down.
#pragma once

#include "scene/entries/transform.h"
#include "scene/eye.h"
#include "scene/geometry/model.h"
#include "scene/settings.h"

// Device depth at the near plane, then at the far one.
typedef enum { DEPTH_0_TO_1, DEPTH_MINUS_1_TO_1, DEPTH_1_TO_0, DEPTH_1_TO_MINUS_1 } ClipDepth;
typedef enum { CLIP_Y_UP, CLIP_Y_DOWN } ClipY;

typedef struct {
    Vec3 position, target, up;
    Orientation orientation;
    int parent; // an object's index, or -1
    float fov, ortho_height;
    double near, far;
    Vec2 jitter;
    float shutter;

    bool has_view, has_projection;
    Mat4 view, projection;
    ClipDepth clip_depth;
    ClipY clip_y;

    const Json *bone;
    const Json *model_camera;      // names one of the parent's model
    const ModelCamera *from_model; // found by the loader
    bool has_lens, has_near, has_far;
} Camera;

extern const ParamTable camera_table;

// `carrier` is the world transform of its parent, or of the node of a model's camera; NULL if it has none.
Eye camera_eye(const Camera *camera, const Mat4 *carrier, Axes axes, ImageSettings image);
