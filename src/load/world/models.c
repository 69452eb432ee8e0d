// What an object asks of its model: clip, morphs, variant, materials, bones and camera.
#include "load/loader.h"

#include "json/edit.h"
#include "load/morphs.h"
#include <inttypes.h>
#include <string.h>

typedef struct {
    Loader *loader;
    StringMap shared; // the index of each model's material, by it and the keys laid over it
} Instancer;

// The model's material (or NULL) with the object's keys for it laid over it. Objects that ask for the same share it.
static int part_material(Instancer *instancer, const ObjectEntry *object, const Material *own)
{
    Loader *loader = instancer->loader;
    const Json *keys = own ? json_member(object->materials, own->name) : NULL;
    keys = keys ? keys : json_member(object->materials, "*");
    if (keys && keys->type == JSON_STRING)
        return loader->state.find(&loader->reader, REFERS_MATERIAL, keys);
    if (!keys && object->material >= 0)
        return object->material;

    const char *key = arena_printf(loader->arena, "%p %" PRIx64, (const void *)own,
                                   keys ? json_hash((uintptr_t)keys->source->path, keys) : 0);
    const int *known = string_map_get(&instancer->shared, key);
    if (known)
        return *known;
    Material under = own ? *own : material_default("pbr");
    MaterialOrigin origin = {(int)(object - loader->file.objects), keys ? keys->key : own ? own->name : "*", keys};
    int index = loader_add_material(loader, own ? own->name : "default", &under, origin);
    string_map_put(&instancer->shared, key, arena_copy(loader->arena, &index, 1, sizeof index), loader->arena);
    return index;
}

static bool check_material_names(Loader *loader, const ObjectEntry *object)
{
    const Json *materials = object->materials;
    if (materials->type != JSON_OBJECT)
        return json_wrong(loader->report, materials, "keys for each of the model's materials by name, written {...}");
    bool known = true;
    for (int i = 0; i < materials->count && loader->report->error_count < MANY_ERRORS; i++) {
        Json name = materials->items[i];
        name.type = JSON_STRING;
        name.string = name.key;
        known &= strcmp(name.key, "*") == 0 || FIND_NAMED(&name, "material of this model", object->model->materials,
                                                          loader->arena, loader->report) >= 0;
    }
    return known;
}

static void refuse_particle_material(Loader *loader, const ObjectEntry *object, int index)
{
    const Material *material = index >= 0 ? &loader->world->materials.items[index] : NULL;
    if (material && material->type->for_particles) {
        json_error(loader->report, object->json, "the material \"%s\" is for particles, and not for meshes",
                   material->name);
        report_remedy(loader->report, "use \"type\": \"unlit\" with \"alpha_mode\": \"blend\"");
    }
}

static void choose_materials(Instancer *instancer, ObjectEntry *object)
{
    Loader *loader = instancer->loader;
    const Model *model = object->model;
    int variant = object->variant ? FIND_NAMED(object->variant, "variant of this model", model->variants, loader->arena,
                                               loader->report)
                                  : -1;
    object->model = model = model_in_variant(model, variant, loader->arena);
    if (object->materials && !check_material_names(loader, object))
        return;
    const Scatter *scatter = object->repeat.scatter;
    for (int i = 0; scatter && i < scatter->material_count; i++)
        refuse_particle_material(loader, object, scatter->materials[i]);
    if (scatter && scatter->material_count)
        return;

    int *materials = NEW_UNSET(loader->arena, int, model->rest.part_count);
    for (int i = 0, last = -2; i < model->rest.part_count; i++) {
        int own = model_part_material(&model->rest.parts[i], variant);
        materials[i] = own == last ? materials[i - 1]
                                   : part_material(instancer, object, own >= 0 ? &model->materials.items[own] : NULL);
        if (own != last)
            refuse_particle_material(loader, object, materials[i]);
        last = own;
    }
    object->part_materials = materials;
}

// It is read as a scene's own light of that kind would have it read.
static const Shadow *shadow_for(Loader *loader, const Light *light, const Json *keys)
{
    Arena *arena = loader->arena;
    const char *like = arena_printf(arena, "{\"type\": \"%s\", \"outer_angle\": %d}", light_type_names[light->type],
                                    light->outer_angle > WIDEST_SPOT ? 90 : 45);
    JsonItems members = json_items(json_literal(like, arena), arena);
    json_items_put(&members, "shadow", *keys, arena);
    LightEntry entry = {0};
    params_read_plain(&light_table, json_kept(json_container(JSON_OBJECT, members, keys), arena), &entry, arena,
                      loader->report);
    return entry.light.shadow;
}

// Gives the object a copy of its model whose lights have shadows.
static void add_shadows(Loader *loader, ObjectEntry *object)
{
    const Json *shadows = object->shadows;
    if (shadows->type != JSON_OBJECT) {
        json_wrong(loader->report, shadows, "a shadow for each of the model's lights by name, such as {\"*\": true}");
        return;
    }
    Model *model = arena_copy(loader->arena, object->model, 1, sizeof *model);
    model->lights.items = arena_copy(loader->arena, model->lights.items, (size_t)model->lights.count, sizeof(Light));
    for (int i = 0; i < shadows->count && loader->report->error_count < MANY_ERRORS; i++) {
        Json name = shadows->items[i];
        name.type = JSON_STRING;
        name.string = name.key;
        if (strcmp(name.key, "*") != 0)
            FIND_NAMED(&name, "light of this model", model->lights, loader->arena, loader->report);
    }
    for (Light *light = model->lights.items; light < model->lights.items + model->lights.count; light++) {
        const Json *keys = json_member(shadows, light->name);
        keys = keys ? keys : json_member(shadows, "*");
        light->shadow = keys && !loader->report->error_count ? shadow_for(loader, light, keys) : NULL;
    }
    object->model = model;
}

static void instantiate_object(Instancer *instancer, ObjectEntry *object)
{
    Loader *loader = instancer->loader;
    object->clip_index = -1;
    if (object->mesh < 0) {
        for (const char *const *key = CHOICES("material", "materials", "clip", "morphs", "variant", "shadows"); *key;
             key++)
            if (json_member(object->json, *key))
                json_error(loader->report, json_member(object->json, *key),
                           "has no use in an object without a \"mesh\"");
        return;
    }
    object->model = asset_value(loader->meshes[object->mesh]);
    if (object->shadows)
        add_shadows(loader, object);
    object->mirrored =
        loader->file.globals.axes == AXES_UNITY && !json_member(&loader->file.meshes->items[object->mesh], "positions");
    if (object->clip)
        object->clip_index =
            FIND_NAMED(object->clip, "clip of this model", object->model->clips, loader->arena, loader->report);
    if (object->clip_index >= 0 && fabs(object->clip_speed) > 1e-6)
        loader->scene->duration =
            max_double(loader->scene->duration,
                       object->model->clips.items[object->clip_index].duration / fabs(object->clip_speed));
    morphs_read(object, &loader->reader);
    choose_materials(instancer, object);
}

static void find_bone(Loader *loader, ObjectEntry *object)
{
    const Model *model = object->parent >= 0 ? loader->file.objects[object->parent].model : NULL;
    object->bone_index = -1;
    if (object->bone && model) {
        object->bone_index =
            FIND_NAMED(object->bone, "node of the parent's model", model->nodes, loader->arena, loader->report);
    } else if (object->bone) {
        json_error(loader->report, object->bone, "this needs a \"parent\": the object whose model has the bone");
        report_remedy(loader->report, "`touchstone info MODEL` lists a model's bones");
    } else if (object->keep_place) {
        json_error(loader->report, json_member(object->json, "keep_place"), "has no use without a \"bone\"");
    }
}

typedef ARRAY(ObjectEntry) Objects;

// What is no object hangs from a bone by way of an empty one, which follows the scene's own.
static void add_socket(Loader *loader, Objects *objects, int *parent, const Json *bone)
{
    if (!bone)
        return;
    ObjectEntry socket = {.mesh = -1,
                          .material = -1,
                          .parent = *parent,
                          .has_matrix = true,
                          .matrix = MAT4_IDENTITY,
                          .bone = bone,
                          .json = bone};
    *parent = objects->count;
    ARRAY_PUSH(loader->arena, objects, socket);
}

static void add_sockets(Loader *loader)
{
    SceneFile *file = &loader->file;
    Objects objects = {file->objects, file->object_count, file->object_count};
    add_socket(loader, &objects, &file->globals.camera.parent, file->globals.camera.bone);
    for (int i = 0; i < file->light_count; i++)
        add_socket(loader, &objects, &file->lights[i].light.parent, file->lights[i].bone);
    for (int i = 0; i < file->probe_count; i++)
        add_socket(loader, &objects, &file->probes[i].probe.parent, file->probes[i].bone);
    for (int i = 0; i < file->particle_count; i++)
        add_socket(loader, &objects, &file->particles[i].parent, file->particles[i].bone);
    file->objects = objects.items, file->object_count = objects.count;
}

static void find_model_camera(Loader *loader)
{
    Camera *camera = &loader->file.globals.camera;
    const Model *model = camera->parent >= 0 ? loader->file.objects[camera->parent].model : NULL;
    if (!model) {
        json_error(loader->report, camera->model_camera,
                   "the camera needs a \"parent\": the object whose model has it");
        return;
    }
    int index = FIND_NAMED(camera->model_camera, "camera of this model", model->cameras, loader->arena, loader->report);
    camera->from_model = index >= 0 ? &model->cameras.items[index] : NULL;
}

void instantiate_models(Loader *loader)
{
    Instancer instancer = {loader};
    int64_t parts = 0;
    add_sockets(loader);
    for (int i = 0; i < loader->file.object_count && loader->report->error_count < MANY_ERRORS; i++) {
        ObjectEntry *object = &loader->file.objects[i];
        instantiate_object(&instancer, object);
        parts += object->model ? object->model->rest.part_count : 0;
        if (parts > MAX_DRAWS || loader->world->materials.count > MAX_MATERIALS) {
            json_error(loader->report, object->json, "past the limit of %d placed meshes or of %d materials", MAX_DRAWS,
                       MAX_MATERIALS);
            return;
        }
    }
    for (int i = 0; i < loader->file.object_count && !loader->report->error_count; i++)
        find_bone(loader, &loader->file.objects[i]);
    if (loader->file.globals.camera.model_camera)
        find_model_camera(loader);
}
