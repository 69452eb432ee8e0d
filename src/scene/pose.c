#include "scene/world.h"

#include "program/program.h"
#include "scene/extent.h"
#include "scene/geometry/crowd.h"
#include <string.h>

enum { DEFAULT_RANGE = 10 };

typedef struct {
    const World *world;
    Globals globals;
    double time;
    Arena *arena;
    PosedObject *objects;
    ARRAY(Material) materials;
    int *unlit_copies; // of each of the scene's materials, or 0
    ARRAY(Draw) draws;
    ARRAY(Light) lights;
    ARRAY(Light) hemispheres;
    int triangle_count, cluster_count;
    Mat4 camera_carrier;

    // Copies that are at the same point of a clip share one skinning.
    const ObjectEntry *skinned_entry;
    double skinned_seconds, skinned_time;
    ModelPose skinned;
    Crowd *crowd;   // or NULL
    Arena *scratch; // for one of the crowd
} Poser;

Mat4 instance_transform(const Instance *instance, const ObjectEntry *entry, Axes axes)
{
    Mat4 transform = object_transform(entry, axes);
    return entry->repeat.array || entry->repeat.scatter ? copy_transform(&instance->copy, transform, axes) : transform;
}

// The instance's entry at `time`: the scene's own if it has no keyframes, or else in `room`.
static const ObjectEntry *entry_at(const Instance *instance, double time, ObjectEntry *room)
{
    if (!instance->entry->animation)
        return instance->entry;
    *room = *instance->entry;
    animation_apply(room->animation, time - instance->copy.delay, room, NULL);
    return room;
}

// Where an object's bone stands in its parent's space.
static Mat4 bone_at(const World *world, const Instance *instance, double time)
{
    const Instance *parent = &world->objects.items[instance->parent];
    ObjectEntry room;
    const ObjectEntry *rigged = entry_at(parent, time, &room);
    int node = instance->entry->bone_index;
    Mat4 bone = model_node_transform(rigged->model, rigged->clip_index,
                                     object_clip_seconds(rigged, time - parent->copy.delay), node);
    if (instance->entry->keep_place) {
        Mat4 from_rest = mat4_inverse(&rigged->model->rest.nodes[node]);
        bone = mat4_multiply(&bone, &from_rest);
    }
    for (int i = 1; rigged->mirrored && i < 4; i++) // as Unity imports it
        bone.m[0][i] = -bone.m[0][i], bone.m[i][0] = -bone.m[i][0];
    return bone;
}

static Mat4 world_at(const World *world, const Instance *instance, const Mat4 *parent, double time)
{
    ObjectEntry room;
    Mat4 local = instance->entry->animation
                     ? instance_transform(instance, entry_at(instance, time, &room), world->globals.axes)
                     : instance->transform;
    if (instance->entry->bone_index >= 0) {
        Mat4 bone = bone_at(world, instance, time);
        local = mat4_multiply(&bone, &local);
    }
    return parent ? mat4_multiply(parent, &local) : local;
}

Mat4 scene_object_world(const Scene *scene, int object, double time)
{
    const Instance *instance = &scene->world->objects.items[object];
    if (instance->parent < 0)
        return world_at(scene->world, instance, NULL, time);
    Mat4 parent = scene_object_world(scene, instance->parent, time);
    return world_at(scene->world, instance, &parent, time);
}

Mat4 scene_object_space(const Scene *scene, int object, double time)
{
    const Instance *instance = &scene->world->objects.items[object];
    if (instance->parent < 0)
        return MAT4_IDENTITY;
    Mat4 parent = scene_object_world(scene, instance->parent, time);
    Mat4 bone = instance->entry->bone_index >= 0 ? bone_at(scene->world, instance, time) : MAT4_IDENTITY;
    return mat4_multiply(&parent, &bone);
}

bool scene_object_moves(const Scene *scene, int object)
{
    return scene->world->objects.items[object].moves;
}

static const Mat4 *carrier_of(const Poser *poser, int object)
{
    return object >= 0 ? &poser->objects[object].world : NULL;
}

static void pose_objects(Poser *poser)
{
    const World *world = poser->world;
    poser->objects = NEW_UNSET(poser->arena, PosedObject, world->objects.count);
    for (int i = 0; i < world->objects.count; i++) {
        int index = world->parents_first.items[i];
        const Instance *instance = &world->objects.items[index];
        Mat4 transform = world_at(world, instance, carrier_of(poser, instance->parent), poser->time);
        poser->objects[index] = (PosedObject){instance->entry->name, transform, instance->parent};
    }
}

static void pose_materials(Poser *poser)
{
    const World *world = poser->world;
    poser->materials.count = poser->materials.capacity = world->materials.count;
    poser->materials.items =
        arena_copy(poser->arena, world->materials.items, (size_t)world->materials.count, sizeof(Material));
    for (int i = 0; i < world->materials.count; i++)
        animation_apply(world->material_animations.items[i], poser->time, &poser->materials.items[i], poser->arena);
}

// Takes a light whose `color` is final into world space.
static void add_light(Poser *poser, Light light, const Mat4 *transform)
{
    if (transform) {
        light.position = mat4_point(transform, light.position);
        light.direction = mat4_direction(transform, light.direction);
    }
    light.direction = vec3_unit_or(light.direction, (Vec3){0, -1, 0});
    if (!isfinite(vec3_length(light.position))) { // its parents' scales overflow
        light.position = (Vec3){0, 0, 0};
        light.color = (Color){0, 0, 0, 1};
    }
    if (!light.range && light.falloff != FALLOFF_PHYSICAL && light.type != LIGHT_DIRECTIONAL)
        light.range = DEFAULT_RANGE;
    if (light.type == LIGHT_HEMISPHERE)
        ARRAY_PUSH(poser->arena, &poser->hemispheres, light);
    else
        ARRAY_PUSH(poser->arena, &poser->lights, light);
}

static void pose_light(Poser *poser, const LightInstance *instance)
{
    const Globals *globals = &poser->globals;
    LightEntry entry = *instance->entry;
    animation_apply(entry.animation, poser->time - instance->copy.delay, &entry, poser->arena);
    Light light = entry.light;
    Vec3 up = fabsf(vec3_unit(light.direction).y) < 0.999f ? (Vec3){0, 1, 0} : axes_forward(globals->axes);
    if (entry.orientation.has_rotation || entry.orientation.has_quaternion) {
        Mat4 turn = orientation_matrix(&entry.orientation, globals->axes);
        light.direction = mat4_direction(&turn, axes_forward(globals->axes));
        up = mat4_direction(&turn, (Vec3){0, 1, 0});
    }
    if (entry.repeat.array || entry.repeat.scatter) {
        Mat4 place = copy_transform(&instance->copy, mat4_translation(light.position), globals->axes);
        light.position = mat4_point(&place, (Vec3){0, 0, 0});
        light.direction = mat4_direction(&place, light.direction);
        up = mat4_direction(&place, up);
        light.intensity *= instance->copy.intensity;
        if (entry.repeat.scatter && instance->copy.pick >= 0)
            light.color = entry.repeat.scatter->colors[instance->copy.pick];
    }
    if (!entry.has_falloff)
        light.falloff = globals->lighting == LIGHTING_UNITY ? FALLOFF_UNITY : FALLOFF_PHYSICAL;
    light.color = light_color(light.color, light.intensity, globals->lighting, light.gamma);
    light.ground_color = light_color(light.ground_color, light.intensity, globals->lighting, light.gamma);
    light.parent = instance->parent;
    const Mat4 *carrier = carrier_of(poser, instance->parent);
    add_light(poser, light, carrier);
    Light *posed = entry.cookie.map.texture ? &poser->lights.items[poser->lights.count - 1] : NULL;
    if (posed)
        posed->cookie =
            cookie_posed(entry.cookie, posed, carrier ? mat4_direction(carrier, up) : up, globals->axes, poser->arena);
}

// A model's lights are physical, whatever the scene's are.
static void add_model_lights(Poser *poser, const Model *model, const ModelPose *posed, const Mat4 *world, int object)
{
    for (int i = 0; i < model->lights.count; i++) {
        Light light = model->lights.items[i];
        Mat4 transform = mat4_multiply(world, &posed->nodes[light.parent]);
        light.color = light_color(light.color, light.intensity, LIGHTING_PHYSICAL, light.gamma);
        light.parent = object;
        add_light(poser, light, &transform);
    }
}

static const ModelPose *pose_model(Poser *poser, const Instance *instance, const ObjectEntry *entry)
{
    const Model *model = entry->model;
    SkinNormals normals = poser->globals.skin_normals;
    bool moves = object_is_posed(entry);
    if (!moves && normals == SKIN_INVERSE_TRANSPOSE)
        return &model->rest;
    double time = poser->time - instance->copy.delay, seconds = object_clip_seconds(entry, time);
    if (poser->skinned_entry != instance->entry || poser->skinned_seconds != seconds ||
        (entry->morph_animation && poser->skinned_time != time)) {
        if (poser->crowd)
            arena_reset(poser->scratch);
        Arena *arena = poser->crowd ? poser->scratch : poser->arena;
        Stance stance = {entry->clip_index, seconds, normals, object_morphs(entry, time, arena)};
        poser->skinned = moves ? model_pose_in(model, &stance, poser->crowd, arena)
                               : model_pose(model, -1, 0, normals, poser->arena);
        poser->skinned_entry = instance->entry;
        poser->skinned_seconds = seconds, poser->skinned_time = time;
    }
    return &poser->skinned;
}

static float material_start(const Material *material, const Instance *instance, const ObjectEntry *entry)
{
    return (entry->has_heat_start ? entry->heat_start : material->timing.start) + instance->copy.delay;
}

// Lines and points without normals have no side to be lit from, so they take an unlit copy of their material.
static int material_for_mesh(Poser *poser, int material, const Mesh *mesh)
{
    if (mesh->topology == TOPOLOGY_TRIANGLES || mesh->has_normals)
        return material;
    if (!poser->unlit_copies)
        poser->unlit_copies = NEW(poser->arena, int, poser->materials.count);
    if (!poser->unlit_copies[material]) {
        Material copy = poser->materials.items[material];
        material_drop_lighting(&copy);
        poser->unlit_copies[material] = poser->materials.count;
        ARRAY_PUSH(poser->arena, &poser->materials, copy);
    }
    return poser->unlit_copies[material];
}

static void add_draws(Poser *poser, int object)
{
    const Instance *instance = &poser->world->objects.items[object];
    if (!instance->entry->model)
        return;
    ObjectEntry room;
    const ObjectEntry *entry = entry_at(instance, poser->time, &room);
    const ModelPose *posed = pose_model(poser, instance, entry);
    Mat4 world = poser->objects[object].world;
    for (int row = 0; entry->mirrored && row < 3; row++)
        world.m[row][0] = -world.m[row][0];

    for (int i = 0; i < posed->part_count; i++) {
        int pick = instance->copy.pick;
        int material = pick >= 0 ? entry->repeat.scatter->materials[pick] : entry->part_materials[i];
        const ModelPart *part = &posed->parts[i];
        material = material_for_mesh(poser, material, part->mesh);
        poser->draws.items[poser->draws.count++] =
            (Draw){part->mesh,
                   mat4_multiply(&world, &part->transform),
                   material,
                   object,
                   poser->triangle_count,
                   material_start(&poser->materials.items[material], instance, entry)};
        poser->triangle_count += part->mesh->triangle_count;
        poser->cluster_count += part->mesh->cluster_count;
    }
    if (entry->lights)
        add_model_lights(poser, entry->model, posed, &world, object);
    const Camera *camera = &poser->globals.camera;
    if (camera->from_model && camera->parent == object)
        poser->camera_carrier = mat4_multiply(&world, &posed->nodes[camera->from_model->node]);
}

const ModelPose *scene_model_pose(const Scene *scene, int object, double time, Arena *arena)
{
    Poser *poser = arena_copy(arena, &(Poser){scene->world, .time = time, .arena = arena}, 1, sizeof(Poser));
    const Instance *instance = &scene->world->objects.items[object];
    ObjectEntry room;
    return pose_model(poser, instance, entry_at(instance, time, &room));
}

// An engine's splits say where a sun's shadows end. If nothing does, the scenery will.
static void end_shadows(Poser *poser, const Pose *pose)
{
    const Box *scenery = NULL;
    for (int i = 0; i < poser->lights.count; i++) {
        Light *light = &poser->lights.items[i];
        if (light->type != LIGHT_DIRECTIONAL || !light->shadow)
            continue;
        Shadow *shadow = arena_copy(poser->arena, light->shadow, 1, sizeof *shadow);
        if (shadow->split_count)
            shadow->distance = shadow->splits[shadow->split_count - 1];
        else if (!shadow->distance && !shadow->matrix_count)
            shadow->scenery = scenery =
                scenery ? scenery : arena_copy(poser->arena, (Box[]){pose_bounds(pose)}, 1, sizeof(Box));
        light->shadow = shadow;
    }
}

// A parent moves the box along with the probe, and never turns it.
static const Probe *pose_probes(const Poser *poser)
{
    Probe *probes = NEW_UNSET(poser->arena, Probe, poser->world->probes.count);
    for (int i = 0; i < poser->world->probes.count; i++) {
        ProbeEntry entry = poser->world->probes.items[i];
        animation_apply(entry.animation, poser->time, &entry, poser->arena);
        Probe *probe = memcpy(&probes[i], &entry.probe, sizeof *probe);
        if (!entry.has_position && entry.has_box)
            probe->position = box_center((Box){probe->box_min, probe->box_max});
        Vec3 position =
            probe->parent < 0 ? probe->position : mat4_point(carrier_of(poser, probe->parent), probe->position);
        Vec3 shift = entry.has_box ? vec3_sub(position, probe->position) : position;
        probe->position = position;
        probe->box_min = vec3_add(probe->box_min, shift);
        probe->box_max = vec3_add(probe->box_max, shift);
    }
    return probes;
}

const Pose *scene_pose(const Scene *scene, double time, Arena *arena)
{
    const World *world = scene->world;
    Poser poser = {world, world->globals, time, arena};
    const Globals *globals = &poser.globals;
    animation_apply(world->animation, time, &poser.globals, arena);
    pose_objects(&poser);
    pose_materials(&poser);
    ARRAY_RESERVE(arena, &poser.lights, (size_t)(world->lights.count + world->model_light_count));
    for (int i = 0; i < world->lights.count; i++)
        pose_light(&poser, &world->lights.items[i]);
    if (world->has_crowd) {
        poser.crowd = crowd_new(arena);
        poser.scratch = arena_children(arena, 1);
    }
    poser.draws.items = NEW_UNSET(arena, Draw, world->draw_count);
    for (int i = 0; i < world->objects.count; i++)
        add_draws(&poser, i);

    const Camera *camera = &globals->camera;
    const Mat4 *carrier = camera->from_model ? &poser.camera_carrier : carrier_of(&poser, camera->parent);
    Pose *pose = NEW_UNSET(arena, Pose, 1);
    *pose = (Pose){.scene = scene,
                   .time = time,
                   .image = scene->image,
                   .eye = camera_eye(camera, carrier, globals->axes, scene->image),
                   .shutter = camera->shutter,
                   .background = globals->background,
                   .ambient = globals->ambient,
                   .hemispheres = hemispheres_of(poser.hemispheres.items, poser.hemispheres.count),
                   .fog = globals->fog,
                   .lighting = globals->lighting,
                   .gbuffer = globals->gbuffer,
                   .shadows = globals->shadows,
                   .post = globals->post,
                   .environment = globals->environment.environment,
                   .shader = globals->shader,
                   .engine = globals->engine,
                   .faults = world->has_shaders ? NEW(arena, ShaderFaults, 1) : NULL,
                   .materials = poser.materials.items,
                   .material_count = poser.materials.count,
                   .objects = poser.objects,
                   .object_count = world->objects.count,
                   .draws = poser.draws.items,
                   .draw_count = poser.draws.count,
                   .cluster_count = poser.cluster_count,
                   .joint_count = world->joint_count,
                   .crowd = poser.crowd,
                   .lights = poser.lights.items,
                   .light_count = poser.lights.count,
                   .probes = pose_probes(&poser),
                   .probe_count = world->probes.count};
    end_shadows(&poser, pose);
    return pose;
}

void pose_make_meshes(const Pose *pose, Arena *scratch)
{
    int count = pose->crowd ? pose->draw_count : 0;
    const Mesh **meshes = NEW_UNSET(scratch, const Mesh *, count);
    for (int i = 0; i < count; i++)
        meshes[i] = pose->draws[i].mesh;
    crowd_make(meshes, count);
}
