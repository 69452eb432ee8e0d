// From entries to instances. An entry gets its own copies once for each copy of its parent, and they lie together at
// the entry's place in the list.
#include "load/loader.h"

#include "scene/geometry/crowd.h"
#include <string.h>

enum { MAX_POSED_JOINTS = 1 << 26, MAX_PLAN_CELLS = 1 << 28 };

typedef ARRAY(Copy) Copies;

// The instances of one entry.
typedef struct {
    Copies copies;
    ARRAY(int) parents; // for each, which copy of the entry's parent carries it
    int first;          // the index of the first, among all
    int depth;          // from 1; 0 until the entry is reached, and -1 while its parents are
} Family;

typedef struct {
    Loader *loader;
    Family *families; // one an object
    ARRAY(int) parents_first;
    int64_t tried; // copies so far, those that chance left out included
    int64_t cells; // of plans, once for each array that reads them
} Instancer;

static const Plan *find_plan(Loader *loader, const Json *name)
{
    int index = directory_find(&loader->plan_directory, name, loader->report);
    return index >= 0 ? &loader->plans[index] : NULL;
}

static bool make_family(Instancer *instancer, Repeat repeat, int parent, const Json *at, int limit, Family *family)
{
    Loader *loader = instancer->loader;
    const Plan *plan = repeat.array && repeat.array->plan ? find_plan(loader, repeat.array->plan) : NULL;
    if (repeat.array && repeat.array->plan && !plan)
        return false;
    for (int row = 0; plan && row < plan->row_count; row++)
        instancer->cells += 1 + (int64_t)strlen(plan->rows[row]);
    if (instancer->cells > MAX_PLAN_CELLS) {
        json_error(loader->report, at, "with this, arrays are past the limit of %d cells of plans", MAX_PLAN_CELLS);
        return report_remedy(loader->report, "each array reads all of its plan, so use smaller plans or fewer arrays");
    }
    const Copies *carriers = parent >= 0 ? &instancer->families[parent].copies : NULL;
    int carrier_count = carriers ? carriers->count : 1, places = array_count(repeat.array, plan);
    int each = repeat.scatter ? repeat.scatter->count : 1;
    double wanted = (double)carrier_count * places * each;
    if (wanted + (double)instancer->tried > limit) {
        json_error(loader->report, at, "with its copies, this is past the limit of %d such entries in a scene", limit);
        return report_remedy(loader->report, "the counts of an array, a scatter and the parents all multiply");
    }
    instancer->tried += (int64_t)wanted;
    if (wanted == 0)
        return true;

    Copy one, *placed = places > 1 ? NEW_UNSET(loader->arena, Copy, places) : &one;
    array_fill(repeat.array, plan, placed);
    family->copies.items = NEW_UNSET(loader->arena, Copy, (size_t)wanted);
    family->parents.items = NEW_UNSET(loader->arena, int, (size_t)wanted);
    for (int i = 0; i < (int)wanted; i++) {
        int carrier = i / each / places;
        Copy copy = placed[i / each % places];
        copy.delay += carriers ? carriers->items[carrier].delay : 0;
        if (repeat.scatter && !scatter_vary(repeat.scatter, i, &copy))
            continue;
        family->copies.items[family->copies.count++] = copy;
        family->parents.items[family->parents.count++] = carrier;
    }
    return true;
}

// Makes the families of an object's parents and then its own. `descent` counts the children on the way here.
static bool reach_object(Instancer *instancer, int index, int descent)
{
    Loader *loader = instancer->loader;
    const ObjectEntry *object = &loader->file.objects[index];
    Family *family = &instancer->families[index];
    if (family->depth > 0)
        return true;
    if (family->depth < 0) {
        json_error(loader->report, json_member(object->json, "parent"),
                   "the parents form a circle, back to this object");
        return report_remedy(loader->report, "one object of the circle must go without a \"parent\"");
    }
    family->depth = -1;
    bool too_deep = descent >= MAX_PARENT_DEPTH;
    if (!too_deep && object->parent >= 0 && !reach_object(instancer, object->parent, descent + 1))
        return false;
    family->depth = 1 + (object->parent >= 0 ? instancer->families[object->parent].depth : 0);
    if (too_deep || family->depth > MAX_PARENT_DEPTH)
        return json_error(loader->report, object->json, "past the limit of %d parents of parents", MAX_PARENT_DEPTH);
    ARRAY_PUSH(loader->arena, &instancer->parents_first, index);
    return make_family(instancer, object->repeat, object->parent, object->json, MAX_OBJECTS, family);
}

static int parent_instance(const Instancer *instancer, int parent, const Family *family, int copy)
{
    return parent >= 0 ? instancer->families[parent].first + family->parents.items[copy] : -1;
}

// Numbers the instances, and counts what they draw.
static bool count_objects(Instancer *instancer)
{
    Loader *loader = instancer->loader;
    int64_t draws = 0, triangles = 0, lights = 0;
    for (int i = 0; i < loader->file.object_count; i++) {
        const ObjectEntry *object = &loader->file.objects[i];
        int64_t count = instancer->families[i].copies.count;
        instancer->families[i].first = loader->world->objects.count;
        loader->world->objects.count += (int)count;
        for (int part = 0; object->model && part < object->model->rest.part_count && triangles <= MAX_TRIANGLES;
             part++) {
            draws += count;
            triangles += count * object->model->rest.parts[part].mesh->triangle_count;
        }
        lights += object->model && object->lights ? count * object->model->lights.count : 0;
        if (draws > MAX_DRAWS || triangles > MAX_TRIANGLES || lights > MAX_LIGHTS)
            return json_error(loader->report, object->json,
                              "with this, the scene is past its limit of %d triangles, %d placed meshes or %d lights",
                              MAX_TRIANGLES, MAX_DRAWS, MAX_LIGHTS);
    }
    loader->world->draw_count = (int)draws;
    loader->world->model_light_count = (int)lights;
    return true;
}

// Copies share a pose with the one before, unless their delays differ.
static int count_poses(const ObjectEntry *object, const Copies *copies)
{
    int poses = 0;
    for (int i = 0; object_is_posed(object) && i < copies->count; i++)
        poses += i == 0 || copies->items[i].delay != copies->items[i - 1].delay;
    return poses;
}

static bool count_clips(Instancer *instancer)
{
    Loader *loader = instancer->loader;
    double joints = 0, vertices = 0;
    for (int i = 0; i < loader->file.object_count; i++) {
        const ObjectEntry *object = &loader->file.objects[i];
        const Model *model = object->model;
        double poses = count_poses(object, &instancer->families[i].copies);
        if (poses == 0)
            continue;
        joints += object->clip_index < 0 ? 0 : poses * model->clips.items[object->clip_index].tracks.count;
        for (const ModelNode *node = model->nodes.items; node < model->nodes.items + model->nodes.count; node++) {
            int moved = node->skin ? node->skin->joint_count : 0;
            joints += poses * (1 + moved + (double)node->morph_weight_count * node->primitive_count);
            for (int p = 0; (node->skin || node->morph_weights) && p < node->primitive_count; p++)
                vertices += poses * model->primitives.items[node->first_primitive + p].mesh.vertex_count;
        }
        if (joints > MAX_POSED_JOINTS) {
            json_error(loader->report, object->json,
                       "with this, the scene is past its limit of %d nodes, joints and tracks that clips move",
                       MAX_POSED_JOINTS);
            return report_remedy(loader->report, "use fewer copies; those without a \"delay\" share one pose");
        }
    }
    loader->world->joint_count = (int)joints;
    loader->world->has_crowd = vertices + joints > LEAST_CROWD_VERTICES;
    return true;
}

static bool instantiate_objects(Instancer *instancer)
{
    Loader *loader = instancer->loader;
    World *world = loader->world;
    for (int i = 0; i < loader->file.object_count; i++)
        if (!reach_object(instancer, i, 0))
            return false;
    if (!count_objects(instancer) || !count_clips(instancer))
        return false;
    world->objects.items = NEW_UNSET(loader->arena, Instance, world->objects.count);
    ARRAY_RESERVE(loader->arena, &world->parents_first, (size_t)world->objects.count);
    for (int i = 0; i < instancer->parents_first.count; i++) {
        const ObjectEntry *entry = &loader->file.objects[instancer->parents_first.items[i]];
        const Family *family = &instancer->families[instancer->parents_first.items[i]];
        for (int copy = 0; copy < family->copies.count; copy++) {
            Instance *instance = &world->objects.items[family->first + copy];
            *instance =
                (Instance){entry, family->copies.items[copy], parent_instance(instancer, entry->parent, family, copy)};
            instance->moves = entry->animation || entry->bone ||
                              (instance->parent >= 0 && world->objects.items[instance->parent].moves);
            instance->transform = instance_transform(instance, entry, loader->file.globals.axes);
            ARRAY_PUSH(loader->arena, &world->parents_first, family->first + copy);
        }
    }
    return true;
}

static void instantiate_lights(Instancer *instancer)
{
    Loader *loader = instancer->loader;
    instancer->tried = loader->world->model_light_count;
    for (int i = 0; i < loader->file.light_count; i++) {
        const LightEntry *entry = &loader->file.lights[i];
        Family family = {.depth = 0};
        if (!make_family(instancer, entry->repeat, entry->light.parent, entry->json, MAX_LIGHTS, &family))
            return;
        ARRAY_RESERVE(loader->arena, &loader->world->lights, (size_t)family.copies.count);
        for (int copy = 0; copy < family.copies.count; copy++)
            ARRAY_PUSH(loader->arena, &loader->world->lights,
                       (LightInstance){entry, family.copies.items[copy],
                                       parent_instance(instancer, entry->light.parent, &family, copy)});
    }
}

static void instantiate_probes(Instancer *instancer)
{
    Loader *loader = instancer->loader;
    instancer->tried = 0;
    for (int i = 0; i < loader->file.probe_count; i++) {
        ProbeEntry entry = loader->file.probes[i];
        int parent = entry.probe.parent;
        Family family = {.depth = 0};
        if (!make_family(instancer, (Repeat){0}, parent, json_member(loader->document, "probes"), MAX_PROBES, &family))
            return;
        for (int copy = 0; copy < family.copies.count; copy++) {
            entry.probe.parent = parent_instance(instancer, parent, &family, copy);
            ARRAY_PUSH(loader->arena, &loader->world->probes, entry);
        }
    }
}

// Each copy of an emitter has a seed of its own, and starts as late as its parent.
static void instantiate_particles(Instancer *instancer)
{
    Loader *loader = instancer->loader;
    const Json *list = json_member(loader->document, "particles");
    ARRAY(ParticleSystem) systems = {0};
    instancer->tried = 0;
    for (int i = 0; i < loader->file.particle_count; i++) {
        const ParticleSystem *entry = &loader->file.particles[i];
        const Json *at = list->type == JSON_LIST ? &list->items[i] : list;
        if (!loader->world->materials.items[entry->material].type->for_particles)
            json_error(loader->report, json_member(at, "material"),
                       "particles need a material with \"type\": \"particle\"");
        Family family = {.depth = 0};
        if (!make_family(instancer, (Repeat){0}, entry->parent, at, MAX_PARTICLE_SYSTEMS, &family))
            return;
        for (int copy = 0; copy < family.copies.count; copy++) {
            ParticleSystem system = *entry;
            system.parent = parent_instance(instancer, entry->parent, &family, copy);
            if (entry->emitter) {
                Emitter *emitter = arena_copy(loader->arena, entry->emitter, 1, sizeof *emitter);
                emitter->seed = (int)((uint32_t)emitter->seed + 7919u * (uint32_t)copy);
                emitter->start += family.copies.items[copy].delay;
                system.emitter = emitter;
            }
            ARRAY_PUSH(loader->arena, &systems, system);
        }
    }
    loader->scene->particles = systems.items;
    loader->scene->particle_count = systems.count;
}

void instantiate_copies(Loader *loader)
{
    Instancer instancer = {loader, NEW(loader->arena, Family, loader->file.object_count)};
    if (!instantiate_objects(&instancer))
        return;
    instantiate_lights(&instancer);
    instantiate_probes(&instancer);
    instantiate_particles(&instancer);

    Camera *camera = &loader->file.globals.camera;
    if (camera->parent >= 0 && !instancer.families[camera->parent].copies.count)
        json_error(loader->report, json_member(loader->document, "camera"), "its parent has no copies to carry it");
    else if (camera->parent >= 0)
        camera->parent = instancer.families[camera->parent].first;
}
