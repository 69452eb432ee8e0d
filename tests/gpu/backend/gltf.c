// scene.gltf: meshes and their placements. An export uses little of glTF: one buffer, one primitive a mesh, and tightly
// packed floats and 32-bit indices, with a buffer view for each accessor.
#include "scene.h"

#include <stdlib.h>

// cJSON's lists are linked, so those that are looked up by index are laid out first.
static const cJSON **as_array(const cJSON *list)
{
    const cJSON **items = NEW(const cJSON *, cJSON_GetArraySize(list)), **next = items;
    FOR_EACH_JSON (item, list)
        *next++ = item;
    return items;
}

static Accessor read_accessor(const cJSON *accessor, const cJSON *const *views)
{
    const cJSON *view = views[json_int(accessor, "bufferView")];
    return (Accessor){(size_t)json_number(view, "byteOffset"), json_int(accessor, "count")};
}

static Mesh read_mesh(const cJSON *json, const cJSON *const *accessors, const cJSON *const *views)
{
    static const char *const names[ATTRIBUTE_COUNT] = {"POSITION",   "NORMAL",  "TANGENT",           "TEXCOORD_0",
                                                       "TEXCOORD_1", "COLOR_0", "_PREVIOUS_POSITION"};
    const cJSON *primitive = json_get(json, "primitives")->child, *attributes = json_get(primitive, "attributes");
    const cJSON *positions = accessors[json_int(attributes, "POSITION")];
    Mesh mesh = {.indices = read_accessor(accessors[json_int(primitive, "indices")], views),
                 .bounds = {json_vec3(positions, "min"), json_vec3(positions, "max")},
                 .material = json_int(primitive, "material"),
                 .mode = json_find(primitive, "mode") ? json_int(primitive, "mode") : MODE_TRIANGLES};
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        if (json_find(attributes, names[i]))
            mesh.attributes[i] = read_accessor(accessors[json_int(attributes, names[i])], views);
    if (json_find(attributes, "_COLOR")) // COLOR_0 is clamped
        mesh.attributes[COLOR] = read_accessor(accessors[json_int(attributes, "_COLOR")], views);
    return mesh;
}

static Draw read_draw(const cJSON *node, const cJSON *const *nodes)
{
    const cJSON *extras = json_get(node, "extras"), *children = json_find(node, "children");
    Draw draw = {.object = json_int(extras, "object"),
                 .first_triangle = json_int(extras, "first_triangle"),
                 .world = json_matrix(node, "matrix")};
    if (json_find(extras, "bake_matrix"))
        refuse("a bake in groups on a model's part that has a transform of its own");
    for (; children; children = json_find(node, "children")) { // a shear or a large scale takes more nodes
        node = nodes[children->child->valueint];
        draw.world = multiply(draw.world, json_matrix(node, "matrix"));
    }
    draw.mesh = json_int(node, "mesh");
    draw.previous_world = json_find(extras, "previous_matrix") ? json_matrix(extras, "previous_matrix") : draw.world;
    return draw;
}

void gltf_read(Scene *scene)
{
    cJSON *gltf = json_read(scene->folder, "scene.gltf");
    const cJSON **accessors = as_array(json_find(gltf, "accessors")),
                **views = as_array(json_find(gltf, "bufferViews"));
    const cJSON *meshes = json_find(gltf, "meshes"), **nodes = as_array(json_get(gltf, "nodes"));
    scene->meshes = NEW(Mesh, cJSON_GetArraySize(meshes));
    FOR_EACH_JSON (mesh, meshes)
        scene->meshes[scene->mesh_count++] = read_mesh(mesh, accessors, views);
    scene->draws = NEW(Draw, cJSON_GetArraySize(json_get(gltf, "nodes")));
    FOR_EACH_JSON (node, json_get(gltf, "nodes"))
        if (json_find(node, "extras"))
            scene->draws[scene->draw_count++] = read_draw(node, nodes);
    for (int i = 0; i < scene->draw_count; i++)
        scene->triangle_count += scene->meshes[scene->draws[i].mesh].indices.count / 3;
    free(accessors);
    free(views);
    free(nodes);
    cJSON_Delete(gltf);
}
