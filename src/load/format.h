// The scene file's own keys, from which every other table hangs.
#pragma once

#include "scene/particles/system.h"
#include "scene/world.h"

enum { MAX_SAMPLES = 4096, MAX_OBJECTS = 2000000, MAX_LIGHTS = 1000000, MAX_PROBES = 64, MAX_MATERIALS = 65535 };
enum { MAX_PARTICLE_SYSTEMS = 100000, MAX_DRAWS = 4000000, MAX_TRIANGLES = 2000000000, MAX_PARENT_DEPTH = 1000 };

typedef struct {
    Globals globals; // first, so that the file's keyframes fit it
    const Json *schema, *meshes, *materials, *plans;
    int version;
    const char *const *includes;
    int include_count;
    ImageSettings image;
    SceneTest test;
    ObjectEntry *objects;
    LightEntry *lights;
    ProbeEntry *probes;
    ParticleSystem *particles;
    int object_count, light_count, probe_count, particle_count;
    const Animation *animation;
} SceneFile;

extern const ParamTable scene_table, image_table, post_table, fog_table, plan_table;
extern const char *const gbuffer_names[]; // by GBufferLayout
