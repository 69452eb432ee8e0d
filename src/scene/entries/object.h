// An entry of a scene's `objects`.
#pragma once

#include "params/animation.h"
#include "scene/entries/copies.h"
#include "scene/geometry/model.h"

typedef struct {
    const char *name;
    int mesh, material, parent; // indices among the scene's entries, or -1
    Vec3 position, scale;
    Orientation orientation;
    bool has_matrix, has_heat_start, clip_loop, lights, keep_place;
    Mat4 matrix;
    float heat_start;
    double clip_speed, clip_offset;
    const Json *clip, *morphs, *variant, *materials, *shadows, *bone;
    Repeat repeat;
    const Animation *animation;
    const Json *json;

    // Found by the loader.
    const Model *model;        // or NULL
    bool mirrored;             // the model is right-handed, and the scene is not
    int bone_index;            // a node of the parent's model, or -1
    int clip_index;            // or -1
    const int *part_materials; // for each of the model's parts, an index into the scene's materials
    MorphSettings morph_settings;
    const Animation *morph_animation; // of the settings' items
} ObjectEntry;

extern const ParamTable object_table;

// In its parent's space.
Mat4 object_transform(const ObjectEntry *object, Axes axes);

// Where its clip is at this time; 0 if it plays none.
double object_clip_seconds(const ObjectEntry *object, double time);

// Whether its model may leave the rest pose.
static inline bool object_is_posed(const ObjectEntry *object)
{
    return object->clip_index >= 0 || object->morph_settings.count > 0;
}

// Its morphs' weights at this time.
MorphSettings object_morphs(const ObjectEntry *object, double time, Arena *arena);

// Of one member of `morphs`.
extern const Param morph_weight_row;
