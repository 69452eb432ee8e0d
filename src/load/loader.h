// One load in progress: what reading the file (load.c) hands to those that fill the world (world/).
#pragma once

#include "bake/facets.h"
#include "load/assets/assets.h"
#include "load/format.h"
#include "load/materials/entry.h"
#include "load/names.h"
#include "params/reader.h"

// Where a material of the world is stated.
typedef struct {
    int object; // the entry under whose `materials` it lies; -1 for one of the scene's own
    const char *key;
    const Json *given; // or NULL
    Expanded expanded;
} MaterialOrigin;

typedef struct Loader {
    Arena *arena;
    Report *report;
    Assets assets;
    Reader reader;
    ReaderState state;
    Directory directories[REFERS_MESH + 1], plan_directory;
    const Json *stated, *document; // the second with its engine's preset laid under it
    SceneFile file;
    Asset **meshes;
    Plan *plans;
    ARRAY(MaterialOrigin) origins;
    World *world;
    Scene *scene;
    bool without_self_shadows;
} Loader;

// Adds a material to the world: the origin's keys, laid over a model's material unless `under` is NULL. Returns its
// index.
int loader_add_material(Loader *loader, const char *name, const Material *under, MaterialOrigin origin);

// Gives each object its model, clip and materials, and the camera its model's camera.
void instantiate_models(Loader *loader);

// Gives materials, effects and the scene the programs of their shaders.
void load_shaders(Loader *loader);

// Finds out which particles' textures are ordinary cut-outs, and has them drawn as such.
void settle_sprites(Loader *loader);

// Fills the world with objects, lights, probes and particle systems, each as often as arrays and scatters ask.
void instantiate_copies(Loader *loader);

// Gives meshes the normals and UV2 that hair and fabric need, and materials the bakes that they ask for.
void add_self_shadows(Loader *loader);

// An object with a mesh, whose parts with this material receive. If its copies pick materials, all parts have it.
BakeSubject object_subject(const World *world, const ObjectEntry *object, int material, Arena *arena);

// bake_add_hooks, for the object's first copy.
uint64_t object_add_hooks(const Scene *scene, const ObjectEntry *object, BakeSubject *subject, Arena *arena);
