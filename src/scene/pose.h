// A scene at one instant, flattened into world space: all that the renderer and the exporter read.
#pragma once

#include "base/arena.h"
#include "material/material.h"
#include "scene/eye.h"
#include "scene/geometry/mesh.h"
#include "scene/light.h"
#include "scene/reflection.h"
#include "scene/settings.h"

typedef struct Scene Scene;

// One mesh with one material. A scene has the same draws, in the same order, at every time.
typedef struct {
    const Mesh *mesh; // skinned and morphed already, unless it is pending
    Mat4 world;
    int material;       // index into the pose's materials
    int object;         // index into the pose's objects
    int first_triangle; // triangles count on through all draws
    float start;        // in place of the start of its material's timing, such as hot metal's cut
} Draw;

typedef struct {
    const char *name;
    Mat4 world;
    int parent; // or -1
} PosedObject;

typedef struct Pose {
    const Scene *scene;
    double time;
    ImageSettings image;
    Vec3 origin; // zero, unless all but `objects` is counted from this point of the world (scene/extent.h)
    Eye eye;
    float shutter; // seconds before `time` over which the samples are spread
    Color background, ambient;
    Hemispheres hemispheres; // they are not among `lights`
    Fog fog;
    Lighting lighting;
    GBufferLayout gbuffer;
    ShadowRules shadows;
    Post post;
    Environment environment;
    ShaderUse shader; // the scene's own
    Engine engine;
    struct ShaderFaults *faults; // of every shader that runs for this pose; NULL if the scene has none

    // A mesh's own bake gives it a copy of its material with the same id.
    const Material *materials;
    int material_count;
    const PosedObject *objects;
    int object_count;
    const Draw *draws;
    int draw_count;
    int cluster_count, joint_count; // through all draws, and all clips that play
    struct Crowd *crowd;            // NULL unless meshes may be pending (crowd.h)
    // In world space, with unit directions. `color` is what reaches the shader: intensity and gamma are in it.
    const Light *lights;
    int light_count;
    const Probe *probes; // in world space
    int probe_count;

    unsigned flaws; // none, but in the judge's guesses (flaws.h)
} Pose;

// A pure function of scene and time. Particles are posed apart, since only some frames need them.
const Pose *scene_pose(const Scene *scene, double time, Arena *arena);

// For whoever reads every vertex: makes all the meshes that are pending.
void pose_make_meshes(const Pose *pose, Arena *scratch);
