// glTF's tree of nodes, and what hangs on it: meshes, skins, instances, cameras and lights.
#include "model/gltf/gltf.h"

#include "math/portable.h"
#include "params/param.h"

static const Mat4 *from_columns(const float numbers[16], Mat4 *matrix)
{
    *matrix = MAT4_IDENTITY;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            matrix->m[row][column] = numbers[4 * column + row];
    return matrix;
}

static const Skin *read_skin(Gltf *gltf, const Json *index)
{
    Skin *skin = &gltf->skins[gltf_index(gltf, index, "skins")];
    if (skin->joints)
        return skin;
    const Json *json = gltf_item(gltf, index, "skins"), *nodes = gltf_list(gltf, json, "joints");
    Accessor binds = gltf_accessor(gltf, json_member(json, "inverseBindMatrices"), 16, 16);
    if (binds.json && binds.count < nodes->count)
        gltf_refuse(gltf, json, "has %d joints, but only %d inverse bind matrices", nodes->count, binds.count);
    const float *numbers = binds.json ? gltf_read_all(gltf, &binds) : NULL;
    Joint *joints = NEW_UNSET(gltf->importer->arena, Joint, nodes->count);
    for (int i = 0; i < nodes->count; i++) {
        joints[i] = (Joint){gltf->node_places[gltf_index(gltf, &nodes->items[i], "nodes")], MAT4_IDENTITY};
        if (numbers)
            from_columns(numbers + 16 * (size_t)i, &joints[i].inverse_bind);
    }
    *skin = (Skin){joints, nodes->count};
    return skin;
}

static void read_instances(Gltf *gltf, const Json *attributes, ModelNode *node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const float *parts[3] = {0};
    int count = -1;
    for (int i = 0; i < 3; i++) {
        const Json *index = json_member(attributes, names[i]);
        if (!index)
            continue;
        int width = i == TRACK_ROTATION ? 4 : 3;
        Accessor accessor = gltf_accessor(gltf, index, width, width);
        if (count >= 0 && accessor.count != count)
            gltf_refuse(gltf, index, "has %d instances, but the attribute before it has %d", accessor.count, count);
        count = accessor.count;
        parts[i] = gltf_read_all(gltf, &accessor);
    }
    if (count < 0)
        return;
    gltf_spend(gltf, attributes, count, sizeof(Mat4) / sizeof(float));
    Mat4 *instances = NEW_UNSET(gltf->importer->arena, Mat4, count);
    for (size_t k = 0; k < (size_t)count; k++) {
        Placement placement = PLACEMENT_IDENTITY;
        for (int i = 0; i < 3; i++)
            if (parts[i])
                placement_set(&placement, i, parts[i] + k * (i == TRACK_ROTATION ? 4 : 3));
        instances[k] = placement_matrix(&placement);
    }
    node->instances = instances, node->instance_count = count;
}

static void read_mesh(Gltf *gltf, const Json *json, const Json *index, ModelNode *node)
{
    const GltfMesh *mesh = gltf_mesh(gltf, index);
    node->first_primitive = mesh->first_primitive, node->primitive_count = mesh->primitive_count;
    if (mesh->target_count > 0) {
        gltf_spend(gltf, json, mesh->target_count, 1);
        float *weights = NEW(gltf->importer->arena, float, mesh->target_count);
        if (!gltf_numbers(gltf, json, "weights", weights, mesh->target_count))
            gltf_numbers(gltf, mesh->json, "weights", weights, mesh->target_count);
        node->morph_weights = weights, node->morph_weight_count = mesh->target_count;
        node->sliders = mesh->sliders;
    }
    const Json *skin = json_member(json, "skin");
    if (skin && mesh->joints_needed > 0) {
        node->skin = read_skin(gltf, skin);
        if (mesh->joints_needed > node->skin->joint_count)
            gltf_refuse(gltf, skin, "has %d joints, but the node's mesh uses joint %d", node->skin->joint_count,
                        mesh->joints_needed - 1);
        gltf_spend(gltf, json, node->skin->joint_count, 12);
    }
    if (node->skin || node->morph_weights)
        gltf_spend(gltf, json, mesh->deformed_size, 1);
    read_instances(gltf, gltf_object(gltf, gltf_extension(gltf, json, "EXT_mesh_gpu_instancing"), "attributes"), node);
    gltf_spend(gltf, json, (size_t)node->primitive_count * max_int(node->instance_count, 1),
               sizeof(ModelPart) / sizeof(float));
}

static float read_degrees(Gltf *gltf, const Json *owner, const char *key, double fallback)
{
    return (float)(json_member(owner, key) ? clamp_double(gltf_number(gltf, owner, key, 0), -7, 7) * 180 / PI
                                           : fallback);
}

static void read_camera(Gltf *gltf, const Json *index, int node)
{
    const Json *json = gltf_item(gltf, index, "cameras");
    static const char *const types[] = {"perspective", "orthographic", NULL};
    int type = gltf_choice(gltf, json, "type", types, -1);
    const Json *lens = gltf_required(gltf, json, types[type]);
    ModelCamera camera = {gltf_name(gltf, json, "camera", gltf_index(gltf, index, "cameras")), node, type == 1,
                          .near = gltf_number(gltf, lens, "znear", 0),
                          .far = gltf_number(gltf, lens, "zfar", INFINITY)};
    if (camera.orthographic) {
        camera.ortho_height = 2 * fabsf(gltf_number(gltf, lens, "ymag", 0));
        camera.aspect = 2 * fabsf(gltf_number(gltf, lens, "xmag", 0)) / camera.ortho_height;
    } else {
        camera.fov = read_degrees(gltf, lens, "yfov", 0);
        camera.aspect = gltf_number(gltf, lens, "aspectRatio", 0);
    }
    importer_add_camera(gltf->importer, &camera);
}

static void read_light(Gltf *gltf, const Json *index, int node)
{
    const Json *declared = gltf_extension(gltf, gltf->root, "KHR_lights_punctual");
    int number = gltf_index_in(gltf, index, declared, "lights");
    const Json *json = &gltf_list(gltf, declared, "lights")->items[number], *spot = gltf_object(gltf, json, "spot");
    Light light = {.name = gltf_name(gltf, json, "light", number), .parent = node, .color = {1, 1, 1, 1}};
    light.type = gltf_choice(gltf, json, "type", CHOICES("directional", "point", "spot"), -1);
    gltf_numbers(gltf, json, "color", &light.color.r, 3);
    // Our responses are π times glTF's.
    light.intensity = (float)(gltf_number(gltf, json, "intensity", 1) / PI);
    light.range = gltf_number(gltf, json, "range", 0);
    light.inner_angle = read_degrees(gltf, spot, "innerConeAngle", 0);
    light.outer_angle = read_degrees(gltf, spot, "outerConeAngle", 45);
    importer_add_light(gltf->importer, light);
}

// A place in a map's coordinates has more digits than a float. The matrix keeps them, for as long as no clip moves it.
static void keep_remote_place(Gltf *gltf, const Json *json, ModelNode *node)
{
    const Json *list = json_member(json, node->matrix ? "matrix" : "translation");
    const double *place = list ? list->numbers + (node->matrix ? 12 : 0) : NULL;
    double distance = place ? fabs(place[0]) + fabs(place[1]) + fabs(place[2]) : 0;
    if (!place || distance < 4096 || distance > 1e15)
        return;
    Mat4 matrix = node->matrix ? *node->matrix : placement_matrix(&node->placement);
    for (int row = 0; row < 3; row++)
        matrix.m[row][3] = place[row];
    node->matrix = arena_copy(gltf->importer->arena, &matrix, 1, sizeof matrix);
}

static void read_node(Gltf *gltf, const Json *json, bool shown, bool visible, int place)
{
    ModelNode *node = &gltf->importer->model->nodes.items[place];
    float numbers[16];
    if (gltf_numbers(gltf, json, "matrix", numbers, 16))
        node->matrix = from_columns(numbers, NEW_UNSET(gltf->importer->arena, Mat4, 1));
    gltf_numbers(gltf, json, "translation", &node->placement.translation.x, 3);
    gltf_numbers(gltf, json, "rotation", &node->placement.rotation.x, 4);
    gltf_numbers(gltf, json, "scale", &node->placement.scale.x, 3);
    keep_remote_place(gltf, json, node);

    const Json *mesh = json_member(json, "mesh"), *camera = json_member(json, "camera");
    const Json *light = json_member(gltf_extension(gltf, json, "KHR_lights_punctual"), "light");
    if (shown && visible && mesh)
        read_mesh(gltf, json, mesh, node);
    if (shown && camera)
        read_camera(gltf, camera, place);
    if (shown && visible && light)
        read_light(gltf, light, place);
}

typedef struct {
    Gltf *gltf;
    const Json *nodes;
    int *parents; // by the file's numbers
    int *order;   // the file's number of each of the model's nodes
    int *stack;
} Tree;

static void find_parents(Tree *tree)
{
    for (int i = 0; i < tree->nodes->count; i++)
        tree->parents[i] = tree->gltf->node_places[i] = -1;
    for (int i = 0; i < tree->nodes->count; i++) {
        const Json *children = gltf_list(tree->gltf, &tree->nodes->items[i], "children");
        for (int k = 0; k < children->count; k++) {
            int child = gltf_index(tree->gltf, &children->items[k], "nodes");
            if (tree->parents[child] >= 0)
                gltf_refuse(tree->gltf, children, "node %d is already a child of node %d", child, tree->parents[child]);
            tree->parents[child] = i;
        }
    }
}

// Depth first, so that parents come before their children. Does nothing unless `root` is a root not yet added.
static void add_branch(Tree *tree, int root)
{
    Gltf *gltf = tree->gltf;
    Model *model = gltf->importer->model;
    if (tree->parents[root] >= 0 || gltf->node_places[root] >= 0)
        return;
    tree->stack[0] = root;
    for (int depth = 1; depth > 0;) {
        int number = tree->stack[--depth];
        const Json *json = &tree->nodes->items[number], *children = gltf_list(gltf, json, "children");
        ModelNode node = model_node(gltf_name(gltf, json, "node", number));
        node.parent = number == root ? -1 : gltf->node_places[tree->parents[number]];
        gltf->node_places[number] = model->nodes.count;
        tree->order[model->nodes.count] = number;
        ARRAY_PUSH(gltf->importer->arena, &model->nodes, node);
        for (int k = children->count - 1; k >= 0; k--)
            tree->stack[depth++] = (int)children->items[k].number;
    }
}

// NULL if the file has none, and then every node is shown.
static const Json *choose_scene(Gltf *gltf, int wanted)
{
    const Json *scenes = gltf_objects(gltf, gltf->root, "scenes");
    if (wanted >= max_int(scenes->count, 1)) {
        report_error(gltf->importer->report, "%s: has no scene %d; it has %d, numbered from 0", gltf->importer->path,
                     wanted, scenes->count);
        gltf_stop(gltf);
    }
    if (scenes->count == 0)
        return NULL;
    return &scenes->items[wanted >= 0 ? wanted
                                      : max_int(gltf_index(gltf, json_member(gltf->root, "scene"), "scenes"), 0)];
}

void gltf_read_nodes(Gltf *gltf, int wanted_scene)
{
    Arena *scratch = gltf->importer->scratch;
    const Json *nodes = gltf_objects(gltf, gltf->root, "nodes"), *scene = choose_scene(gltf, wanted_scene);
    int count = nodes->count;
    Tree tree = {gltf, nodes, NEW(scratch, int, count), NEW(scratch, int, count), NEW(scratch, int, count)};
    gltf->node_places = NEW(scratch, int, count);
    find_parents(&tree);

    const Json *roots = gltf_list(gltf, scene, "nodes");
    for (int i = 0; i < roots->count; i++)
        add_branch(&tree, gltf_index(gltf, &roots->items[i], "nodes"));
    int shown_count = scene ? gltf->importer->model->nodes.count : count;
    for (int i = 0; i < roots->count; i++)
        if (gltf->node_places[(int)roots->items[i].number] < 0)
            gltf_refuse(gltf, &roots->items[i], "names a node that has a parent, but must name a root");

    // The rest are kept bare, since joints and clips may refer to them.
    for (int i = 0; i < count; i++)
        add_branch(&tree, i);
    for (int i = 0; i < count; i++)
        if (gltf->node_places[i] < 0)
            gltf_refuse(gltf, &nodes->items[i], "hangs from a loop of nodes that are their own ancestors");
    bool *hidden = NEW(scratch, bool, count);
    for (int place = 0; place < count; place++) {
        const Json *json = &nodes->items[tree.order[place]], *own = gltf_extension(gltf, json, "KHR_node_visibility");
        int parent = gltf->importer->model->nodes.items[place].parent;
        hidden[place] =
            (parent >= 0 && hidden[parent]) || (json_member(own, "visible") && !gltf_flag(gltf, own, "visible"));
        read_node(gltf, json, place < shown_count, !hidden[place], place);
    }
}
