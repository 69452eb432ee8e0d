#include "export/gltf_meshes.h"

#include <string.h>

enum { GLTF_UNSIGNED_SHORT = 5123, GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT = 5126 };
enum { GLTF_ARRAY_BUFFER = 34962, GLTF_ELEMENT_ARRAY_BUFFER = 34963 };

typedef enum { POSITION, NORMAL, TANGENT, UV, UV2, COLOR, PREVIOUS_POSITION, BRIGHT_COLOR, ATTRIBUTE_COUNT } Attribute;

static const struct {
    const char *name;
    int width;
} attributes[ATTRIBUTE_COUNT] = {{"POSITION", 3},           {"NORMAL", 3},     {"TANGENT", 4},
                                 {"TEXCOORD_0", 2},         {"TEXCOORD_1", 2}, {"COLOR_0", 4},
                                 {"_PREVIOUS_POSITION", 3}, {"_COLOR", 4}};

typedef struct {
    int attributes[ATTRIBUTE_COUNT];
} Target;

// Accessors, or -1.
typedef struct Geometry {
    int indices, attributes[ATTRIBUTE_COUNT];
    int blank_uvs;
    int first_joints, joint_sets; // each set is two accessors: four joints a vertex, and their weights
    const Target *targets;
    int target_count;
} Geometry;

static int add_accessor(GltfMeshes *gltf, const void *values, size_t count, int component, int width, const Box *bounds)
{
    size_t size = count * width * (component == GLTF_UNSIGNED_SHORT ? 2 : 4);
    file_append(gltf->buffer, values, size);
    put_open(&gltf->views, NULL, '{');
    put_double(&gltf->views, "buffer", 0);
    put_double(&gltf->views, "byteOffset", (double)gltf->buffer_size);
    put_double(&gltf->views, "byteLength", (double)size);
    if (width <= 4)
        put_double(&gltf->views, "target", width == 1 ? GLTF_ELEMENT_ARRAY_BUFFER : GLTF_ARRAY_BUFFER);
    put_close(&gltf->views, '}');
    gltf->buffer_size += size;

    put_open(&gltf->accessors, NULL, '{');
    put_double(&gltf->accessors, "bufferView", gltf->accessor_count);
    put_double(&gltf->accessors, "componentType", component);
    put_string(&gltf->accessors, "type",
               width > 4 ? "MAT4" : (const char *[]){"SCALAR", "VEC2", "VEC3", "VEC4"}[width - 1]);
    put_double(&gltf->accessors, "count", (double)count);
    if (bounds) {
        put_vec3(&gltf->accessors, "min", bounds->min);
        put_vec3(&gltf->accessors, "max", bounds->max);
    }
    put_close(&gltf->accessors, '}');
    return gltf->accessor_count++;
}

// glTF wants unit vectors even where a mesh has a zero one.
static Vec4 unit_or_up(Vec3 v, float w)
{
    v = vec3_length(v) > 0 ? vec3_unit(v) : (Vec3){0, 1, 0};
    return (Vec4){v.x, v.y, v.z, w};
}

static Vec4 attribute_at(const Mesh *mesh, Attribute attribute, int i)
{
    const Vertex *vertex = &mesh->vertices[i];
    switch (attribute) {
    case NORMAL:
        return unit_or_up(vertex->normal, 0);
    case TANGENT:
        return unit_or_up((Vec3){mesh->tangents[i].x, mesh->tangents[i].y, mesh->tangents[i].z},
                          mesh->tangents[i].w < 0 ? -1 : 1);
    case UV:
        return (Vec4){vertex->u, vertex->v};
    case UV2:
        return mesh->uvs2[i];
    case COLOR:
        return (Vec4){clamp_float(mesh->colors[i].r, 0, 1), clamp_float(mesh->colors[i].g, 0, 1),
                      clamp_float(mesh->colors[i].b, 0, 1), clamp_float(mesh->colors[i].a, 0, 1)};
    case BRIGHT_COLOR:
        return (Vec4){mesh->colors[i].r, mesh->colors[i].g, mesh->colors[i].b, mesh->colors[i].a};
    default:
        return (Vec4){vertex->position.x, vertex->position.y, vertex->position.z};
    }
}

// Packs the first numbers of each value, in place.
static int add_values(GltfMeshes *gltf, Vec4 *values, int count, int width, bool is_position)
{
    Box bounds = EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        bounds = box_with_point(bounds, (Vec3){values[i].x, values[i].y, values[i].z});
        memmove((float *)values + (size_t)i * width, &values[i], width * sizeof(float));
    }
    return add_accessor(gltf, values, count, GLTF_FLOAT, width, is_position ? &bounds : NULL);
}

static int add_attribute(GltfMeshes *gltf, const Mesh *mesh, Attribute attribute, Vec4 *scratch)
{
    for (int i = 0; i < mesh->vertex_count; i++)
        scratch[i] = attribute_at(mesh, attribute, i);
    return add_values(gltf, scratch, mesh->vertex_count, attributes[attribute].width, attribute == POSITION);
}

// glTF's colours run from 0 to 1. Others go into an attribute of our own as well.
static bool has_bright_colors(const Mesh *mesh)
{
    const float *numbers = (const float *)mesh->colors;
    for (size_t i = 0; numbers && i < 4 * (size_t)mesh->vertex_count; i++)
        if (numbers[i] < 0 || numbers[i] > 1)
            return true;
    return false;
}

static int add_indices(GltfMeshes *gltf, const Mesh *mesh)
{
    size_t corners = (size_t)corners_of(mesh->topology), count = corners * (size_t)mesh->triangle_count;
    uint32_t *indices = corners == 3 ? mesh->indices : NEW_UNSET(gltf->arena, uint32_t, count);
    for (size_t i = 0; corners < 3 && i < count; i++)
        indices[i] = mesh->indices[i / corners * 3 + i % corners];
    return add_accessor(gltf, indices, count, GLTF_UNSIGNED_INT, 1, NULL);
}

static Geometry add_geometry(GltfMeshes *gltf, const Mesh *mesh, Vec4 *scratch)
{
    const bool present[ATTRIBUTE_COUNT] = {true,       mesh->has_normals, mesh->tangents, mesh->has_uvs || mesh->uvs2,
                                           mesh->uvs2, mesh->colors,      false,          has_bright_colors(mesh)};
    Geometry geometry = {add_indices(gltf, mesh), .blank_uvs = -1};
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        geometry.attributes[i] = present[i] ? add_attribute(gltf, mesh, i, scratch) : -1;
    return geometry;
}

// glTF wants each joint once, and engines that read only four want those that count first. Returns how many do.
static int tidy_influences(const Primitive *primitive, size_t vertex, uint16_t *joints, float *weights)
{
    int count = 0;
    for (size_t i = vertex * primitive->influences; i < (vertex + 1) * primitive->influences; i++) {
        int place = 0;
        while (place < count && joints[place] != primitive->joints[i])
            place++;
        if (primitive->weights[i] > 0) {
            joints[place] = (uint16_t)primitive->joints[i];
            weights[place] += primitive->weights[i];
            count += place == count;
        }
    }
    return count;
}

static void add_influences(GltfMeshes *gltf, const Primitive *primitive, Geometry *geometry)
{
    size_t count = primitive->mesh.vertex_count, room = ((size_t)primitive->influences + 3) / 4 * 4;
    uint16_t *joints = NEW(gltf->arena, uint16_t, count * room), *four_joints = NEW(gltf->arena, uint16_t, count * 4);
    float *weights = NEW(gltf->arena, float, count *room), *four_weights = NEW(gltf->arena, float, count * 4);
    int most = 1;
    for (size_t i = 0; i < count; i++)
        most = max_int(most, tidy_influences(primitive, i, joints + i * room, weights + i * room));
    geometry->first_joints = gltf->accessor_count;
    geometry->joint_sets = (most + 3) / 4;
    for (int set = 0; set < geometry->joint_sets; set++) {
        for (size_t i = 0; i < count; i++) {
            memcpy(four_joints + 4 * i, joints + i * room + 4 * set, 4 * sizeof *joints);
            memcpy(four_weights + 4 * i, weights + i * room + 4 * set, 4 * sizeof *weights);
        }
        add_accessor(gltf, four_joints, count, GLTF_UNSIGNED_SHORT, 4, NULL);
        add_accessor(gltf, four_weights, count, GLTF_FLOAT, 4, NULL);
    }
}

static const Vec4 *differences_of(const MorphTarget *target, Attribute attribute)
{
    const Vec4 *const all[ATTRIBUTE_COUNT] = {target->positions, target->normals, target->tangents,
                                              target->uvs,       target->uvs2,    target->colors};
    return all[attribute];
}

// Engines want every target to have the same attributes.
static void add_targets(GltfMeshes *gltf, const Primitive *primitive, Geometry *geometry, Vec4 *scratch)
{
    int count = primitive->mesh.vertex_count;
    Target *targets = NEW(gltf->arena, Target, primitive->target_count);
    for (int a = 0; a < ATTRIBUTE_COUNT; a++) {
        bool is_morphed = a == POSITION;
        for (int t = 0; t < primitive->target_count; t++)
            is_morphed |= differences_of(&primitive->targets[t], a) && geometry->attributes[a] >= 0;
        for (int t = 0; t < primitive->target_count; t++) {
            const Vec4 *differences = differences_of(&primitive->targets[t], a);
            for (int i = 0; i < count && is_morphed; i++)
                scratch[i] = differences ? differences[i] : (Vec4){0};
            targets[t].attributes[a] =
                is_morphed ? add_values(gltf, scratch, count, a == TANGENT ? 3 : attributes[a].width, a == POSITION)
                           : -1;
        }
    }
    geometry->targets = targets;
    geometry->target_count = primitive->target_count;
}

// Its index among the known ones. Copies of a model in different poses share all but their earlier positions.
static int geometry_of(GltfMeshes *gltf, const GltfDraw *drawn)
{
    const Mesh *mesh = drawn->draw->mesh;
    const Primitive *primitive = drawn->unposed ? drawn->unposed->primitive : NULL;
    int posed, rest;
    if (!number_of(&gltf->geometries, mesh, primitive != NULL, gltf->arena, &posed))
        return posed;
    ARRAY_PUSH(gltf->arena, &gltf->known, (Geometry){0});
    Vec4 *scratch = NEW_UNSET(gltf->arena, Vec4, mesh->vertex_count);
    if (primitive && number_of(&gltf->geometries, primitive, drawn->skin ? 3 : 2, gltf->arena, &rest)) {
        Geometry geometry = add_geometry(gltf, &primitive->mesh, scratch);
        if (drawn->skin)
            add_influences(gltf, primitive, &geometry);
        add_targets(gltf, primitive, &geometry, scratch);
        ARRAY_PUSH(gltf->arena, &gltf->known, geometry);
    }
    Geometry *geometry = &gltf->known.items[posed];
    *geometry = primitive ? gltf->known.items[rest] : add_geometry(gltf, mesh, scratch);
    if (drawn->previous->mesh != mesh)
        geometry->attributes[PREVIOUS_POSITION] =
            add_attribute(gltf, drawn->previous->mesh, PREVIOUS_POSITION, scratch);
    return posed;
}

static void put_attributes(Writer *writer, const int accessors[ATTRIBUTE_COUNT])
{
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        if (accessors[i] >= 0)
            put_double(writer, attributes[i].name, accessors[i]);
}

// A mesh without the UV set that its material reads gets the one that we read in its place.
static Geometry with_uv_sets(GltfMeshes *gltf, Geometry *known, const GltfDraw *drawn)
{
    int count = drawn->draw->mesh->vertex_count;
    if (drawn->uv_sets && known->attributes[UV] < 0 && known->blank_uvs < 0)
        known->blank_uvs = add_attribute(gltf, drawn->draw->mesh, UV, NEW_UNSET(gltf->arena, Vec4, count));
    Geometry geometry = *known;
    if (drawn->uv_sets && geometry.attributes[UV] < 0)
        geometry.attributes[UV] = geometry.blank_uvs;
    if (drawn->uv_sets & NEEDS_UV2 && geometry.attributes[UV2] < 0)
        geometry.attributes[UV2] = geometry.attributes[UV];
    return geometry;
}

int gltf_mesh_of(GltfMeshes *gltf, const GltfDraw *drawn)
{
    int pair, shape = geometry_of(gltf, drawn);
    if (!number_named(&gltf->pairs, arena_printf(gltf->arena, "%d %d", shape, drawn->draw->material), gltf->arena,
                      &pair))
        return pair;
    Geometry geometry = with_uv_sets(gltf, &gltf->known.items[shape], drawn);
    Writer *writer = &gltf->meshes;
    put_open(writer, NULL, '{');
    put_open(writer, "primitives", '[');
    put_open(writer, NULL, '{');
    put_open(writer, "attributes", '{');
    put_attributes(writer, geometry.attributes);
    for (int set = 0; set < geometry.joint_sets; set++) {
        put_double(writer, arena_printf(gltf->arena, "JOINTS_%d", set), geometry.first_joints + 2 * set);
        put_double(writer, arena_printf(gltf->arena, "WEIGHTS_%d", set), geometry.first_joints + 2 * set + 1);
    }
    put_close(writer, '}');
    put_double(writer, "indices", geometry.indices);
    if (drawn->draw->mesh->topology != TOPOLOGY_TRIANGLES)
        put_double(writer, "mode", drawn->draw->mesh->topology == TOPOLOGY_LINES);
    put_double(writer, "material", drawn->draw->material);
    Writer targets = {.text.arena = gltf->arena, .depth = writer->depth + 1};
    for (int i = 0; i < geometry.target_count; i++) {
        put_open(&targets, NULL, '{');
        put_attributes(&targets, geometry.targets[i].attributes);
        put_close(&targets, '}');
    }
    put_list(writer, "targets", &targets);
    put_close(writer, '}');
    put_close(writer, ']');
    if (geometry.target_count > 0 && drawn->unposed->morph_weights)
        put_floats(writer, "weights", drawn->unposed->morph_weights, geometry.target_count);
    put_close(writer, '}');
    return pair;
}

int gltf_binds_of(GltfMeshes *gltf, const Skin *skin)
{
    int number;
    if (number_of(&gltf->skins, skin, 0, gltf->arena, &number)) {
        float *columns = NEW_UNSET(gltf->arena, float, 16 * (size_t)skin->joint_count);
        for (int i = 0; i < 16 * skin->joint_count; i++)
            columns[i] = (float)skin->joints[i / 16].inverse_bind.m[i % 4][i / 4 % 4];
        int accessor = add_accessor(gltf, columns, skin->joint_count, GLTF_FLOAT, 16, NULL);
        ARRAY_PUSH(gltf->arena, &gltf->bind_accessors, accessor);
    }
    return gltf->bind_accessors.items[number];
}
