// All that the loader hands to posing.
#pragma once

#include "scene/entries/camera.h"
#include "scene/entries/light.h"
#include "scene/entries/object.h"
#include "scene/scene.h"

// One object: an entry, or one of its copies.
typedef struct {
    const ObjectEntry *entry;
    Copy copy;
    int parent;
    bool moves;
    Mat4 transform; // in its parent's space, unless the entry is animated
} Instance;

typedef struct {
    const LightEntry *entry;
    Copy copy;
    int parent;
} LightInstance;

typedef struct {
    Probe probe;
    bool has_position, has_box;
    const Json *bone;
    const Animation *animation;
} ProbeEntry;

typedef struct {
    Environment environment;
    const Json *file;
} EnvironmentEntry;

// The keys of which a scene has one.
typedef struct {
    Axes axes;
    Camera camera;
    Color background, ambient;
    Lighting lighting;
    GBufferLayout gbuffer;
    ShadowRules shadows;
    SkinNormals skin_normals;
    Post post;
    EnvironmentEntry environment;
    Fog fog;
    ShaderUse shader;
    Engine engine;
} Globals;

typedef struct World {
    Globals globals;
    const Animation *animation; // of `globals`
    ARRAY(Material) materials;
    ARRAY(const Animation *) material_animations;
    ARRAY(Instance) objects;
    ARRAY(int) parents_first; // the objects' indices, each after its parent's
    ARRAY(LightInstance) lights;
    ARRAY(ProbeEntry) probes;
    bool has_shaders;
    int draw_count, model_light_count;
    int joint_count; // the nodes, joints and tracks that clips take to pose
    bool has_crowd;
} World;

// The model of an object that has one, as scene_pose makes it. Its parts are the object's draws.
const ModelPose *scene_model_pose(const Scene *scene, int object, double time, Arena *arena);

// In its parent's space, as `entry` stands now.
Mat4 instance_transform(const Instance *instance, const ObjectEntry *entry, Axes axes);
