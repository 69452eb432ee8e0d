// scene.gltf: a node for each draw in the order of drawing, then the camera and the lights. A skin's joints come just
// before the first draw that it moves.
#include "export/gltf_meshes.h"

#include "base/version.h"
#include "export/gltf_images.h"
#include "export/gltf_materials.h"
#include "math/portable.h"
#include "scene/world.h"

#define LIGHTS_EXTENSION "KHR_lights_punctual"

typedef struct {
    Writer list, roots, skins;
    int count;
    Numbering skin_numbers;
} Nodes;

static void open_node(Nodes *nodes, const char *name, const Mat4 *matrix, bool root)
{
    if (root)
        put_double(&nodes->roots, NULL, nodes->count);
    nodes->count++;
    put_open(&nodes->list, NULL, '{');
    if (name)
        put_string(&nodes->list, "name", name);
    put_matrix(&nodes->list, "matrix", matrix);
}

static double columns_dot(const Mat4 *a, int i, int j)
{
    return a->m[0][i] * a->m[0][j] + a->m[1][i] * a->m[1][j] + a->m[2][i] * a->m[2][j];
}

// A node's matrix may not shear, but any matrix is one that does not after a rotation. Jacobi's rotations turn pairs
// of its columns until all are perpendicular. Returns whether they were not already.
static bool split_shear(Mat4 *outer, Mat4 *inner)
{
    *inner = MAT4_IDENTITY;
    bool sheared = false;
    for (int step = 0; step < 24; step++) {
        int i = step % 3, j = (i + 1) % 3;
        double a = columns_dot(outer, i, i), b = columns_dot(outer, j, j), c = columns_dot(outer, i, j);
        if (!(c * c > 1e-12 * a * b))
            continue;
        double angle = portable_atan2(a < b ? -2 * c : 2 * c, fabs(a - b)) / 2; // the larger turn may never settle
        Mat4 turn = MAT4_IDENTITY;
        turn.m[i][i] = turn.m[j][j] = portable_cos(angle);
        turn.m[j][i] = portable_sin(angle);
        turn.m[i][j] = -turn.m[j][i];
        Mat4 back = mat4_inverse(&turn);
        *outer = mat4_multiply(outer, &turn);
        *inner = mat4_multiply(&back, inner);
        sheared = true;
    }
    return sheared;
}

static Vec3 column_of(const Mat4 *a, int i)
{
    return (Vec3){(float)a->m[0][i], (float)a->m[1][i], (float)a->m[2][i]};
}

// Nor may it flatten. A column that is next to nothing becomes one too short to see, square to the others.
static void thicken(Mat4 *a)
{
    double lengths[3], longest = 0;
    Vec3 axes[3];
    int sound = 0;
    for (int i = 0; i < 3; i++) {
        lengths[i] = sqrt(columns_dot(a, i, i));
        sound = lengths[i] > longest ? i : sound;
        longest = max_double(longest, lengths[i]);
    }
    double least = max_double(1e-9 * longest, 1e-12);
    int second = (sound + 1) % 3, third = (sound + 2) % 3;
    axes[sound] = longest < least ? (Vec3){0, 0, 1} : vec3_unit(column_of(a, sound));
    vec3_basis(axes[sound], &axes[second], &axes[third]);
    if (lengths[third] >= least)
        axes[second] = vec3_cross(vec3_unit(column_of(a, third)), axes[sound]);
    else if (lengths[second] >= least)
        axes[second] = vec3_unit(column_of(a, second));
    axes[third] = vec3_cross(axes[sound], axes[second]);
    for (int i = 0; i < 3; i++)
        if (lengths[i] < least)
            a->m[0][i] = least * axes[i].x, a->m[1][i] = least * axes[i].y, a->m[2][i] = least * axes[i].z;
}

// Floats cannot keep long, turned columns as square as glTF's validator wants. This moves their lengths into `scale`.
static bool split_scale(Mat4 *outer, Mat4 *scale)
{
    *scale = MAT4_IDENTITY;
    bool is_needed = false;
    for (int i = 0; i < 3; i++) {
        scale->m[i][i] = sqrt(columns_dot(outer, i, i));
        is_needed |= scale->m[i][i] > 50 && scale->m[i][i] != outer->m[i][i];
    }
    for (int i = 0; i < 9 && is_needed; i++)
        outer->m[i / 3][i % 3] /= scale->m[i % 3][i % 3];
    return is_needed;
}

static void continue_in_child(Nodes *nodes, const Mat4 *matrix)
{
    put_open(&nodes->list, "children", '[');
    put_double(&nodes->list, NULL, nodes->count);
    put_close(&nodes->list, ']');
    put_close(&nodes->list, '}');
    open_node(nodes, NULL, matrix, false);
}

// Any matrix, as a chain of up to three that glTF allows.
typedef struct {
    Mat4 links[3];
    int count;
} Chain;

static Chain chain_of(const Mat4 *matrix)
{
    Chain chain = {{*matrix}, 1};
    Mat4 scale, inner;
    bool sheared = split_shear(&chain.links[0], &inner);
    thicken(&chain.links[0]);
    if (split_scale(&chain.links[0], &scale))
        chain.links[chain.count++] = scale;
    if (sheared)
        chain.links[chain.count++] = inner;
    return chain;
}

// Goes on from the open node, which has the first link, and leaves the last one's open.
static void follow_chain(Nodes *nodes, const Chain *chain)
{
    for (int i = 1; i < chain->count; i++)
        continue_in_child(nodes, &chain->links[i]);
}

// The joints stand side by side, as they are now, under a node that has the object's place.
static int skin_of(Nodes *nodes, GltfMeshes *meshes, const GltfDraw *drawn, const Model *model, const ModelPose *posed)
{
    const Skin *skin = drawn->skin;
    int number;
    if (!number_of(&nodes->skin_numbers, skin, drawn->draw->object, meshes->arena, &number))
        return number;
    Writer tops = {.text.arena = meshes->arena, .depth = 4}, *writer = &nodes->skins;
    put_open(writer, NULL, '{');
    put_double(writer, "inverseBindMatrices", gltf_binds_of(meshes, skin));
    put_open(writer, "joints", '[');
    for (const Joint *joint = skin->joints; joint < skin->joints + skin->joint_count; joint++) {
        Chain chain = chain_of(&posed->nodes[joint->node]);
        put_double(&tops, NULL, nodes->count);
        open_node(nodes, model->nodes.items[joint->node].name, chain.links, false);
        follow_chain(nodes, &chain);
        put_close(&nodes->list, '}');
        put_double(writer, NULL, nodes->count - 1);
    }
    put_close(writer, ']');
    put_close(writer, '}');
    Mat4 to_part = mat4_inverse(&drawn->unposed->transform), world = mat4_multiply(&drawn->draw->world, &to_part);
    Chain chain = chain_of(&world);
    open_node(nodes, "skeleton", chain.links, true);
    follow_chain(nodes, &chain);
    put_list(&nodes->list, "children", &tops);
    put_close(&nodes->list, '}');
    return number;
}

static void add_draw(Nodes *nodes, GltfMeshes *meshes, const Exporter *exporter, const GltfDraw *drawn, int skin)
{
    const Draw *draw = drawn->draw;
    const PosedObject *object = &exporter->pose->objects[draw->object];
    Writer *writer = &nodes->list;
    Chain chain = chain_of(&draw->world);
    open_node(nodes, object->name, chain.links, true);
    put_open(writer, "extras", '{');
    put_double(writer, "object", draw->object);
    put_double(writer, "first_triangle", draw->first_triangle);
    if (!matrices_equal(&draw->world, &drawn->previous->world))
        put_matrix(writer, "previous_matrix", &drawn->previous->world);
    if (exporter->pose->materials[draw->material].self_shadow.count == BAKE_GROUPS &&
        !matrices_equal(&draw->world, &object->world))
        put_matrix(writer, "bake_matrix", &object->world);
    put_close(writer, '}');
    follow_chain(nodes, &chain);
    put_double(writer, "mesh", gltf_mesh_of(meshes, drawn));
    if (skin >= 0)
        put_double(writer, "skin", skin);
    put_close(writer, '}');
}

// glTF cannot move a skinned mesh by instancing, and has 16 bits for a joint. Such a part stays posed.
static void unpose(GltfDraw *drawn, const Model *model, const ModelPart *part)
{
    const ModelNode *node = &model->nodes.items[part->node];
    const Skin *skin = part->primitive->influences > 0 ? node->skin : NULL;
    if (part->mesh == &part->primitive->mesh ||
        (skin && (node->instances || skin->into_node || part->is_hidden || skin->joint_count > UINT16_MAX)))
        return;
    drawn->unposed = part;
    drawn->skin = skin;
}

static void add_draws(Nodes *nodes, GltfMeshes *meshes, const Exporter *exporter, const GltfMaterials *materials)
{
    const Pose *pose = exporter->unhooked;
    const ModelPose *posed = NULL;
    for (int i = 0, first = 0; i < pose->draw_count; i++) {
        const Draw *draw = &pose->draws[i];
        const Model *model = pose->scene->world->objects.items[draw->object].entry->model;
        first = pose->draws[first].object == draw->object ? first : i;
        if (exporter->is_unposed && i == first)
            posed = scene_model_pose(pose->scene, draw->object, pose->time, exporter->arena);
        if (draw->mesh->triangle_count == 0)
            continue;
        GltfDraw drawn = {draw, &exporter->previous->draws[i], materials->uv_sets[draw->material]};
        if (posed)
            unpose(&drawn, model, &posed->parts[i - first]);
        add_draw(nodes, meshes, exporter, &drawn, drawn.skin ? skin_of(nodes, meshes, &drawn, model, posed) : -1);
    }
}

// glTF's cameras cannot shift, and see nothing behind them; frame.json has the exact matrices.
static void add_camera(Nodes *nodes, Writer *writer, const Eye *eye)
{
    double behind = max_double(-eye->near, 0);
    Mat4 to_world = mat4_inverse(&eye->view), step_back = MAT4_IDENTITY;
    step_back.m[2][3] = behind;
    to_world = mat4_multiply(&to_world, &step_back);
    open_node(nodes, "camera", &to_world, true);
    put_double(&nodes->list, "camera", 0);
    put_close(&nodes->list, '}');

    const char *type = eye->orthographic ? "orthographic" : "perspective";
    put_open(writer, "cameras", '[');
    put_open(writer, NULL, '{');
    put_string(writer, "name", "camera");
    put_string(writer, "type", type);
    put_open(writer, type, '{');
    if (eye->orthographic) {
        put_float(writer, "xmag", (float)fabs(1 / eye->scale_x));
        put_float(writer, "ymag", (float)fabs(1 / eye->scale_y));
    } else {
        put_float(writer, "yfov", (float)(2 * portable_atan2(1, fabs(eye->scale_y))));
        put_float(writer, "aspectRatio", (float)fabs(eye->scale_y / eye->scale_x));
    }
    put_float(writer, "znear", (float)(eye->near + behind));
    if (isfinite(eye->far))
        put_float(writer, "zfar", (float)(eye->far + behind));
    put_close(writer, '}');
    put_close(writer, '}');
    put_close(writer, ']');
}

static void add_light(Nodes *nodes, Writer *writer, const Light *light, int index)
{
    Mat4 placement = light_placement(light, (Vec3){1, 1, 1});
    open_node(nodes, light->name, &placement, true);
    put_open(&nodes->list, "extensions", '{');
    put_open(&nodes->list, LIGHTS_EXTENSION, '{');
    put_double(&nodes->list, "light", index);
    put_close(&nodes->list, '}');
    put_close(&nodes->list, '}');
    put_close(&nodes->list, '}');

    Color color = light->color;
    float peak = max_float(max_float(color.r, color.g), max_float(color.b, 1e-30f));
    put_open(writer, NULL, '{');
    if (light->name)
        put_string(writer, "name", light->name);
    put_string(writer, "type", light_type_names[light->type]);
    put_vec3(writer, "color", (Vec3){color.r / peak, color.g / peak, color.b / peak});
    put_float(writer, "intensity", peak * (float)PI); // glTF's BRDF lacks our factor of π
    if (light->type != LIGHT_DIRECTIONAL && light->range > 0)
        put_float(writer, "range", light->range);
    if (light->type == LIGHT_SPOT) {
        put_open(writer, "spot", '{');
        double outer = clamp_double(light->outer_angle / 180 * PI, 1e-6, PI / 2);
        put_double(writer, "innerConeAngle", min_double(light->inner_angle / 180 * PI, outer * (1 - 1e-6)));
        put_double(writer, "outerConeAngle", outer);
        put_close(writer, '}');
    }
    put_close(writer, '}');
}

static void add_lights(Nodes *nodes, Writer *writer, const Pose *pose)
{
    if (pose->light_count == 0)
        return;
    put_open(writer, "extensions", '{');
    put_open(writer, LIGHTS_EXTENSION, '{');
    put_open(writer, "lights", '[');
    for (int i = 0; i < pose->light_count; i++)
        add_light(nodes, writer, &pose->lights[i], i);
    put_close(writer, ']');
    put_close(writer, '}');
    put_close(writer, '}');
}

static void put_extensions_used(Writer *writer, const GltfMaterials *materials, bool has_lights)
{
    Writer names = list_writer(writer->text.arena);
    if (has_lights)
        put_string(&names, NULL, LIGHTS_EXTENSION);
    for (int i = 0; i < materials->extensions.count; i++)
        put_string(&names, NULL, materials->extensions.items[i]);
    put_list(writer, "extensionsUsed", &names);
}

static void put_geometry(Writer *writer, const GltfMeshes *meshes)
{
    if (meshes->buffer_size == 0)
        return;
    put_list(writer, "meshes", &meshes->meshes);
    put_list(writer, "accessors", &meshes->accessors);
    put_list(writer, "bufferViews", &meshes->views);
    put_open(writer, "buffers", '[');
    put_open(writer, NULL, '{');
    put_string(writer, "uri", "scene.bin");
    put_double(writer, "byteLength", (double)meshes->buffer_size);
    put_close(writer, '}');
    put_close(writer, ']');
}

bool export_gltf(Exporter *exporter, const GltfMaterials *materials)
{
    const Pose *pose = exporter->unhooked;
    Arena *arena = exporter->arena;
    GltfMeshes meshes = {arena, file_begin(path_join(exporter->folder, "scene.bin", arena), arena, exporter->report),
                         .meshes = list_writer(arena), .accessors = list_writer(arena), .views = list_writer(arena)};
    if (!meshes.buffer)
        return false;
    Nodes nodes = {list_writer(arena), {.text.arena = arena, .depth = 4}, list_writer(arena)};
    Writer writer = {.text.arena = arena};
    put_open(&writer, NULL, '{');
    put_open(&writer, "asset", '{');
    put_string(&writer, "version", "2.0");
    put_string(&writer, "generator", "touchstone " TOUCHSTONE_VERSION);
    put_close(&writer, '}');
    put_extensions_used(&writer, materials, pose->light_count > 0);
    add_draws(&nodes, &meshes, exporter, materials);
    add_camera(&nodes, &writer, &exporter->eye);
    add_lights(&nodes, &writer, pose);

    put_double(&writer, "scene", 0);
    put_open(&writer, "scenes", '[');
    put_open(&writer, NULL, '{');
    put_list(&writer, "nodes", &nodes.roots);
    put_close(&writer, '}');
    put_close(&writer, ']');
    put_list(&writer, "nodes", &nodes.list);
    put_list(&writer, "skins", &nodes.skins);
    put_list(&writer, "materials", &materials->materials);
    put_list(&writer, "textures", &materials->textures);
    put_list(&writer, "samplers", &materials->samplers);
    if (!gltf_write_images(exporter, &writer))
        return false;
    put_geometry(&writer, &meshes);
    put_close(&writer, '}');
    return file_finish(meshes.buffer, exporter->report) &&
           writer_save(&writer, exporter->folder, "scene.gltf", exporter->report);
}
