// `info`: what a model file holds, under the names by which a scene picks things from it.
#include "cli/command.h"

#include "judge/probe/outline.h"
#include "material/rows.h"
#include "model/import.h"
#include "scene/entries/light.h"

static struct {
    bool json;
    int scene;
} flags = {.scene = -1};

static const Option options[] = {
    {"--json", NULL, INTO(flags.json), .help = "Prints JSON."},
    {"--scene", "N", INTO(flags.scene), .least = 0, .most = 1 << 20,
     .help = "Which of a glTF file's scenes, from 0, in place of the file's own choice."},
};

typedef struct {
    const Model *model;
    Outline out;
    Arena *arena;
} Listing;

// An empty list takes no line of the outline.
static bool open_list(Listing *listing, const char *key, int count)
{
    if (count > 0 || listing->out.is_json)
        outline_open(&listing->out, key, OUTLINE_LIST);
    return count > 0 || listing->out.is_json;
}

static void open_row(Listing *listing, int index, const char *name)
{
    outline_open(&listing->out, arena_printf(listing->arena, "%d", index), OUTLINE_ROW);
    if (listing->out.is_json)
        outline_int(&listing->out, "index", index);
    outline_string(&listing->out, "name", name);
}

// Some nodes only serve the nearest one above them that has a name, and all that they carry counts as its own.
static int named_node(const Model *model, int node)
{
    while (node >= 0 && !*model->nodes.items[node].name)
        node = model->nodes.items[node].parent;
    return node;
}

static void put_node(Listing *listing, const char *key, int node)
{
    node = named_node(listing->model, node);
    if (node >= 0)
        outline_string(&listing->out, key, listing->model->nodes.items[node].name);
}

static void put_position(Listing *listing, int node)
{
    Vec3 at = mat4_point(&listing->model->rest.nodes[node], (Vec3){0, 0, 0});
    float numbers[3] = {at.x, at.y, at.z};
    for (int k = 0; !listing->out.is_json && k < 3; k++) // people are spared the noise of rounding
        numbers[k] = fabsf(numbers[k]) < 1e-5f * vec3_length(at) ? 0 : numbers[k];
    outline_floats(&listing->out, "position", numbers, 3);
}

static void put_size(Listing *listing)
{
    const Model *model = listing->model;
    Outline *out = &listing->out;
    double counts[3] = {0}, vertices = 0;
    for (const ModelPart *part = model->rest.parts; part < model->rest.parts + model->rest.part_count; part++)
        counts[part->mesh->topology] += part->mesh->triangle_count, vertices += part->mesh->vertex_count;
    Box box = model_bounds(&model->rest, &MAT4_IDENTITY);
    box = box.min.x <= box.max.x ? box : (Box){0};
    outline_open(out, "bounds", OUTLINE_OBJECT);
    OUTLINE_FLOATS(out, "min", box.min.x, box.min.y, box.min.z);
    OUTLINE_FLOATS(out, "max", box.max.x, box.max.y, box.max.z);
    OUTLINE_FLOATS(out, "size", box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z);
    outline_close(out);
    static const char *const keys[] = {"triangles", "lines", "points"};
    for (Topology topology = TOPOLOGY_TRIANGLES; topology <= TOPOLOGY_POINTS; topology++)
        if (counts[topology] > 0 || out->is_json)
            outline_int(out, keys[topology], (int)fmin(counts[topology], INT32_MAX));
    outline_int(out, "vertices", (int)fmin(vertices, INT32_MAX));
}

static void put_units(Listing *listing)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"millimetres", 0.001}, {"centimetres", 0.01}, {"decimetres", 0.1}, {"metres", 1},
                 {"kilometres", 1000},   {"inches", 0.0254},    {"feet", 0.3048},    {"yards", 0.9144}};
    double metres = listing->model->metres_per_unit;
    const char *name = metres > 0 ? "other" : "not stated";
    for (int i = 0; i < COUNT_OF(units); i++)
        name = fabs(metres / units[i].metres - 1) < 1e-5 ? units[i].name : name;
    outline_string(&listing->out, "units", name);
    if (metres > 0)
        OUTLINE_FLOATS(&listing->out, "metres_per_unit", (float)metres);
}

// `triangles` may be NULL.
static void put_nodes(Listing *listing, const char *key, const bool *is_listed, const int *triangles)
{
    const Model *model = listing->model;
    int count = 0;
    for (int i = 0; i < model->nodes.count; i++)
        count += is_listed[i];
    if (!open_list(listing, key, count))
        return;
    for (int i = 0; i < model->nodes.count; i++) {
        if (!is_listed[i])
            continue;
        open_row(listing, i, model->nodes.items[i].name);
        put_node(listing, "parent", model->nodes.items[i].parent);
        if (triangles)
            put_position(listing, i);
        if (triangles && triangles[i] > 0)
            outline_int(&listing->out, "triangles", triangles[i]);
        outline_close(&listing->out);
    }
    outline_close(&listing->out);
}

static void put_tree(Listing *listing)
{
    const Model *model = listing->model;
    bool *is_named = NEW(listing->arena, bool, model->nodes.count);
    bool *is_bone = NEW(listing->arena, bool, model->nodes.count);
    int *triangles = NEW(listing->arena, int, model->nodes.count);
    for (int i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        is_named[i] = *node->name;
        is_bone[i] |= node->is_bone;
        for (int k = 0; node->skin && k < node->skin->joint_count; k++)
            is_bone[node->skin->joints[k].node] |= *model->nodes.items[node->skin->joints[k].node].name != 0;
    }
    for (const ModelPart *part = model->rest.parts; part < model->rest.parts + model->rest.part_count; part++) {
        int node = named_node(model, part->node);
        if (node >= 0 && part->mesh->topology == TOPOLOGY_TRIANGLES)
            triangles[node] = (int)fmin((double)triangles[node] + part->mesh->triangle_count, INT32_MAX);
    }
    put_nodes(listing, "nodes", is_named, triangles);
    put_nodes(listing, "bones", is_bone, NULL);
}

static void put_material(Listing *listing, const void *item)
{
    const Material *material = item;
    Color albedo = material->albedo;
    outline_string(&listing->out, "type", material->type->table.name);
    OUTLINE_FLOATS(&listing->out, "albedo", albedo.r, albedo.g, albedo.b, albedo.a);
    MaterialMaps maps = material_maps(material, listing->arena);
    for (const KeyedMap *map = maps.items; map < maps.items + maps.count; map++)
        outline_string(
            &listing->out, map->key,
            arena_printf(listing->arena, "%dx%d", map->map->texture->width[0], map->map->texture->height[0]));
}

static void put_clip(Listing *listing, const void *item)
{
    OUTLINE_FLOATS(&listing->out, "seconds", ((const Clip *)item)->duration);
}

static void put_camera(Listing *listing, const void *item)
{
    const ModelCamera *camera = item;
    put_node(listing, "node", camera->node);
    put_position(listing, camera->node);
    if (camera->orthographic)
        OUTLINE_FLOATS(&listing->out, "ortho_height", camera->ortho_height);
    else
        OUTLINE_FLOATS(&listing->out, "fov", camera->fov);
    if (camera->aspect > 0)
        OUTLINE_FLOATS(&listing->out, "aspect", camera->aspect);
    OUTLINE_FLOATS(&listing->out, "near", camera->near);
    if (isfinite(camera->far))
        OUTLINE_FLOATS(&listing->out, "far", camera->far);
}

static void put_light(Listing *listing, const void *item)
{
    const Light *light = item;
    outline_string(&listing->out, "type", light_type_names[light->type]);
    put_node(listing, "node", light->parent);
    put_position(listing, light->parent);
    OUTLINE_FLOATS(&listing->out, "color", light->color.r, light->color.g, light->color.b);
    OUTLINE_FLOATS(&listing->out, "intensity", light->intensity);
}

// Of structs that each start with their name. `put_more` may be NULL.
static void put_named(Listing *listing, const char *key, const void *items, int count, size_t size,
                      void (*put_more)(Listing *listing, const void *item))
{
    if (!open_list(listing, key, count))
        return;
    for (int i = 0; i < count; i++) {
        const void *item = (const char *)items + (size_t)i * size;
        open_row(listing, i, *(const char *const *)item);
        if (put_more)
            put_more(listing, item);
        outline_close(&listing->out);
    }
    outline_close(&listing->out);
}

#define PUT_NAMED(listing, member, put_more)                                                    \
    put_named(listing, #member, (listing)->model->member.items, (listing)->model->member.count, \
              sizeof(__typeof__(*(listing)->model->member.items)), put_more)

static Status run(const Call *call)
{
    const char *path = call->operands.items[0];
    Listing listing = {model_import(path, flags.scene, &(Strings){0}, call->arena, call->report),
                       {{.text.arena = call->arena}, flags.json},
                       call->arena};
    if (!listing.model)
        return STATUS_BAD_INPUT;
    outline_open(&listing.out, "", OUTLINE_OBJECT);
    outline_string(&listing.out, "file", path);
    put_units(&listing);
    put_size(&listing);
    put_tree(&listing);
    PUT_NAMED(&listing, materials, put_material);
    PUT_NAMED(&listing, variants, NULL);
    PUT_NAMED(&listing, morphs, NULL);
    PUT_NAMED(&listing, clips, put_clip);
    PUT_NAMED(&listing, cameras, put_camera);
    PUT_NAMED(&listing, lights, put_light);
    outline_close(&listing.out);
    print_lines(stdout, "", text_string(&listing.out.writer.text));
    return STATUS_OK;
}

COMMAND(.name = "info", .group = GROUP_SCENES, .operands = "MODEL", .summary = "list what a model file holds",
        .description = "Prints a model's units and bounds, and its nodes, bones, materials, variants, morphs, clips, "
                       "cameras and lights, with the names and indices by which a scene picks them. Bounds and "
                       "positions are those of the model at rest, in its own units.",
        .examples = CHOICES("info Fox.glb", "info hero.fbx --json"), OPTIONS(options), .takes = TAKES_THREADS,
        .run = run);
