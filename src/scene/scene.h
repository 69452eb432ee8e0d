// A loaded scene. Nothing in it changes afterwards, so any number of frames may pose it at once (pose.h).
#pragma once

#include "params/animation.h"
#include "scene/pose.h"
#include "scene/profile.h"

// What `test` checks of this scene.
typedef struct {
    const double *times; // at least one
    int time_count;
    const char *const *passes; // at least one, by name; not checked here
    int pass_count;
    const char *const *ignore_materials;
    int ignore_material_count;
    const char *profile_name;
    Profile profile;
    float shadow_radius, prefilter_spread;
} SceneTest;

struct Scene {
    const char *path;
    ImageSettings image;
    SceneTest test;
    double duration; // the last keyframe or the end of the longest clip; 0 if there is neither
    const struct ParticleSystem *particles;
    int particle_count;
    const struct World *world; // all that scene_pose reads
};

// Where an object is at one time, without posing the rest.
Mat4 scene_object_world(const Scene *scene, int object, double time);

// The space in which its position counts: that of its parent and its bone, or the world.
Mat4 scene_object_space(const Scene *scene, int object, double time);

// False if the object is at one place at all times.
bool scene_object_moves(const Scene *scene, int object);
