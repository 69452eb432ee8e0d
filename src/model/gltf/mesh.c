// glTF's meshes: their primitives' triangles, lines or points, attributes, joints and morph targets.
#include "model/gltf/gltf.h"

#include "material/rows.h"
#include <stdio.h>

typedef enum { MODE_POINTS, MODE_LINES, MODE_LINE_LOOP, MODE_LINE_STRIP, MODE_TRIANGLES, MODE_STRIP, MODE_FAN } Mode;

enum { MAX_JOINT_SETS = 8 };

// The attributes that we read. Joints and weights alternate from JOINTS on.
enum { POSITION, NORMAL, TANGENT, COLOR, UV, UV2, JOINTS, ATTRIBUTE_COUNT = JOINTS + 2 * MAX_JOINT_SETS };

typedef struct {
    Gltf *gltf;
    const Json *json;
    Accessor indices, attributes[ATTRIBUTE_COUNT];
    // The vertices that its triangles span. Many primitives may share one long accessor.
    int first, count;
} PrimitiveReader;

static void name_attribute(int attribute, const GltfUvSets *uv_sets, char name[32])
{
    static const char *const plain[] = {"POSITION", "NORMAL", "TANGENT", "COLOR_0"};
    if (attribute < UV)
        (void)snprintf(name, 32, "%s", plain[attribute]);
    else if (attribute < JOINTS)
        (void)snprintf(name, 32, "TEXCOORD_%zu", uv_sets->set[attribute - UV]);
    else
        (void)snprintf(name, 32, "%s_%d", (attribute - JOINTS) % 2 ? "WEIGHTS" : "JOINTS", (attribute - JOINTS) / 2);
}

static void check_length(const PrimitiveReader *reader, const Json *index, const Accessor *accessor)
{
    int wanted = reader->attributes[POSITION].count;
    if (index && accessor->count != wanted)
        gltf_refuse(reader->gltf, index, "has %d elements, but POSITION has %d", accessor->count, wanted);
}

static void find_accessors(PrimitiveReader *reader, const Json *attributes, const GltfUvSets *uv_sets)
{
    Gltf *gltf = reader->gltf;
    const Json *draco = gltf_extension(gltf, reader->json, "KHR_draco_mesh_compression");
    Accessor *packed[ATTRIBUTE_COUNT];
    size_t ids[ATTRIBUTE_COUNT];
    int packed_count = 0;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        char name[32];
        name_attribute(i, uv_sets, name);
        const Json *index = json_member(attributes, name), *numbers = gltf_object(gltf, draco, "attributes");
        int width = i <= NORMAL ? 3 : i == UV || i == UV2 ? 2 : 4;
        reader->attributes[i] = gltf_accessor(gltf, index, i == COLOR ? 3 : width, width);
        check_length(reader, index, &reader->attributes[i]);
        if (index && json_member(numbers, name)) {
            ids[packed_count] = gltf_whole(gltf, numbers, name, 0);
            packed[packed_count++] = &reader->attributes[i];
        }
    }
    reader->indices = gltf_accessor(gltf, json_member(reader->json, "indices"), 1, 1);
    if (draco)
        gltf_decode_draco(gltf, draco, &reader->indices, packed, ids, packed_count);
}

// The place in the list of indices of one corner of one triangle.
static int corner_place(Mode mode, int listed_count, int triangle, int corner)
{
    if (mode == MODE_POINTS || mode == MODE_LINES)
        return corner_in_list(mode == MODE_LINES ? TOPOLOGY_LINES : TOPOLOGY_POINTS, 3 * triangle + corner);
    if (mode == MODE_LINE_LOOP || mode == MODE_LINE_STRIP)
        return (triangle + (corner > 0)) % listed_count;
    if (mode == MODE_STRIP)
        return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return 3 * triangle + corner;
}

static int primitive_count(Mode mode, int listed)
{
    const int counts[] = {listed, listed / 2, listed > 1 ? listed : 0, listed - 1, listed / 3, listed - 2, listed - 2};
    return max_int(counts[mode], 0);
}

static void read_triangles(PrimitiveReader *reader, Mode mode, Mesh *mesh)
{
    Gltf *gltf = reader->gltf;
    uint32_t available = reader->attributes[POSITION].count;
    int listed_count = reader->indices.json ? reader->indices.count : (int)available;
    mesh->topology = mode == MODE_POINTS     ? TOPOLOGY_POINTS
                     : mode < MODE_TRIANGLES ? TOPOLOGY_LINES
                                             : TOPOLOGY_TRIANGLES;
    mesh->triangle_count = primitive_count(mode, listed_count);
    gltf_spend(gltf, reader->json, mesh->triangle_count, 3 + sizeof(TrianglePacket) / PACKET_SIZE / sizeof(float));
    uint32_t *listed = reader->indices.json ? gltf_read_indices(gltf, &reader->indices) : NULL;
    bool as_listed = listed && mode == MODE_TRIANGLES;
    mesh->indices = as_listed ? listed : NEW_UNSET(gltf->importer->arena, uint32_t, 3 * mesh->triangle_count);

    uint32_t lowest = available, highest = 0;
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t place = as_listed ? i : corner_place(mode, listed_count, i / 3, i % 3),
                 index = listed ? listed[place] : place;
        if (index >= available)
            gltf_refuse(gltf, reader->json, "index %u is %u, but there are only %u vertices", place, index, available);
        lowest = index < lowest ? index : lowest;
        highest = index > highest ? index : highest;
        mesh->indices[i] = index;
    }
    for (int i = 0; lowest > 0 && i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] -= lowest;
    reader->first = (int)lowest;
    reader->count = mesh->vertex_count = (int)(highest + 1 - lowest);
}

// `width` zeros a vertex.
static void *per_vertex(const PrimitiveReader *reader, size_t width)
{
    gltf_spend(reader->gltf, reader->json, reader->count, width);
    return NEW(reader->gltf->importer->arena, float, (reader->count * width));
}

static bool read_into(const PrimitiveReader *reader, const Accessor *accessor, float *out, int stride)
{
    return gltf_read(reader->gltf, accessor, reader->first, reader->count, out, stride);
}

// Four floats a vertex, or NULL.
static void *read_quads(const PrimitiveReader *reader, const Accessor *accessor)
{
    float *quads = accessor->json ? per_vertex(reader, 4) : NULL;
    read_into(reader, accessor, quads, 4);
    return quads;
}

static void read_vertices(const PrimitiveReader *reader, Mesh *mesh)
{
    const Accessor *attributes = reader->attributes;
    const int stride = sizeof(Vertex) / sizeof(float);
    mesh->vertices = per_vertex(reader, stride);
    if (!read_into(reader, &attributes[POSITION], &mesh->vertices->position.x, stride))
        gltf_refuse(reader->gltf, attributes[POSITION].json, "holds a position that is not finite");

    // u and v lie apart in a vertex, so they pass through the normal's place.
    mesh->has_uvs = attributes[UV].json;
    read_into(reader, &attributes[UV], &mesh->vertices->normal.x, stride);
    for (Vertex *v = mesh->vertices; mesh->has_uvs && v < mesh->vertices + mesh->vertex_count; v++)
        *v = (Vertex){v->position, .u = v->normal.x, .v = v->normal.y};
    mesh->has_normals = attributes[NORMAL].json;
    read_into(reader, &attributes[NORMAL], &mesh->vertices->normal.x, stride);

    mesh->tangents = mesh->has_normals ? read_quads(reader, &attributes[TANGENT]) : NULL;
    mesh->uvs2 = read_quads(reader, &attributes[UV2]);
    mesh->colors = read_quads(reader, &attributes[COLOR]);
    for (int i = 0; attributes[COLOR].width == 3 && i < mesh->vertex_count; i++)
        mesh->colors[i].a = 1;
}

static void read_influences(const PrimitiveReader *reader, Primitive *primitive, GltfMesh *mesh)
{
    const Accessor *sets = &reader->attributes[JOINTS];
    int count = 0;
    while (count < 4 * MAX_JOINT_SETS && sets[count / 2].json && sets[count / 2 + 1].json)
        count += 4;
    if (count == 0)
        return;
    float *numbers = NEW(reader->gltf->importer->scratch, float, ((size_t)reader->count * count));
    float *weights = per_vertex(reader, count);
    int32_t *joints = per_vertex(reader, count);
    for (int k = 0; k < count; k += 4) {
        read_into(reader, &sets[k / 2], numbers + k, count);
        read_into(reader, &sets[k / 2 + 1], weights + k, count);
    }
    for (size_t at = 0; at < (size_t)reader->count * count; at += count) {
        for (int k = 0; k < count; k++)
            joints[at + k] = (int32_t)clamp_float(numbers[at + k], 0, 1 << 24);
        normalize_influences(joints + at, weights + at, count, 0);
        for (int k = 0; k < count; k++)
            mesh->joints_needed = max_int(mesh->joints_needed, joints[at + k] + 1);
    }
    primitive->joints = joints, primitive->weights = weights, primitive->influences = count;
}

static const Vec4 *read_differences(const PrimitiveReader *reader, const Json *target, const GltfUvSets *uv_sets,
                                    int attribute)
{
    char name[32];
    name_attribute(attribute, uv_sets, name);
    int width = attribute >= UV ? 2 : 3;
    const Json *index = json_member(target, name);
    Accessor accessor = gltf_accessor(reader->gltf, index, width, attribute == COLOR ? 4 : width);
    check_length(reader, index, &accessor);
    return read_quads(reader, &accessor);
}

static void read_targets(const PrimitiveReader *reader, Primitive *primitive)
{
    const Json *list = gltf_objects(reader->gltf, reader->json, "targets");
    MorphTarget *targets = NEW(reader->gltf->importer->arena, MorphTarget, list->count);
    for (int i = 0; i < list->count; i++) {
        const Vec4 **differences[JOINTS] = {&targets[i].positions, &targets[i].normals, &targets[i].tangents,
                                            &targets[i].colors,    &targets[i].uvs,     &targets[i].uvs2};
        for (int attribute = 0; attribute < JOINTS; attribute++)
            *differences[attribute] =
                read_differences(reader, &list->items[i], &reader->gltf->uv_sets[primitive->material], attribute);
    }
    primitive->targets = targets, primitive->target_count = list->count;
}

static const int *read_variants(Gltf *gltf, const Json *json, int usual)
{
    const Json *mappings = gltf_objects(gltf, gltf_extension(gltf, json, "KHR_materials_variants"), "mappings");
    const Json *declared = gltf_extension(gltf, gltf->root, "KHR_materials_variants");
    int count = gltf->importer->model->variants.count;
    if (mappings->count == 0)
        return NULL;
    gltf_spend(gltf, mappings, count, 1);
    int *materials = NEW_UNSET(gltf->importer->arena, int, count);
    for (int i = 0; i < count; i++)
        materials[i] = usual;
    for (const Json *mapping = mappings->items; mapping < mappings->items + mappings->count; mapping++) {
        int material = gltf_index(gltf, gltf_required(gltf, mapping, "material"), "materials");
        const Json *variants = gltf_list(gltf, mapping, "variants");
        for (int i = 0; i < variants->count; i++)
            materials[gltf_index_in(gltf, &variants->items[i], declared, "variants")] = material;
    }
    return materials;
}

// With the UV sets that this material reads. It may have no triangles.
static Primitive read_shape(Gltf *gltf, const Json *json, Mode mode, int material, GltfMesh *mesh)
{
    Primitive primitive = {.material = material};
    PrimitiveReader reader = {gltf, json};
    find_accessors(&reader, gltf_object(gltf, json, "attributes"), &gltf->uv_sets[material]);
    read_triangles(&reader, mode, &primitive.mesh);
    if (primitive.mesh.triangle_count == 0)
        return primitive;
    read_vertices(&reader, &primitive.mesh);
    read_influences(&reader, &primitive, mesh);
    read_targets(&reader, &primitive);
    return primitive;
}

// Whether the shape that was read for its own material serves another too.
static bool shape_serves(const Gltf *gltf, const Primitive *primitive, int other)
{
    const GltfUvSets *has = &gltf->uv_sets[primitive->material], *wants = &gltf->uv_sets[other];
    for (int slot = 0; slot < 2; slot++)
        if (wants->taken[slot] && wants->set[slot] != has->set[slot])
            return false;
    const Material *materials = gltf->importer->model->materials.items;
    int tangent_uv = material_wanted_tangents(&materials[other]);
    return primitive->mesh.tangents || !tangent_uv ||
           tangent_uv == material_wanted_tangents(&materials[primitive->material]);
}

static void read_variant_shapes(Gltf *gltf, const Json *json, Mode mode, const Primitive *primitive, GltfMesh *mesh)
{
    Model *model = gltf->importer->model;
    const int first = model->variant_shapes.count;
    for (int variant = 0; primitive->variant_materials && variant < model->variants.count; variant++) {
        int material = primitive->variant_materials[variant];
        if (shape_serves(gltf, primitive, material))
            continue;
        Primitive *shape = NULL;
        for (int i = first; !shape && i < model->variant_shapes.count; i++)
            if (shape_serves(gltf, model->variant_shapes.items[i].shape, material))
                shape = model->variant_shapes.items[i].shape;
        if (!shape) {
            shape = NEW_UNSET(gltf->importer->arena, Primitive, 1);
            *shape = read_shape(gltf, json, mode, material, mesh);
            shape->variant_materials = primitive->variant_materials;
        }
        ARRAY_PUSH(gltf->importer->arena, &model->variant_shapes,
                   (VariantShape){variant, model->primitives.count, shape});
    }
}

static void read_primitive(Gltf *gltf, const Json *json, GltfMesh *mesh)
{
    size_t mode = gltf_whole(gltf, json, "mode", MODE_TRIANGLES);
    if (mode > MODE_FAN)
        gltf_refuse(gltf, json_member(json, "mode"), "%zu is not a primitive mode", mode);
    mesh->target_count = max_int(mesh->target_count, gltf_list(gltf, json, "targets")->count);
    const Json *attributes = gltf_object(gltf, json, "attributes");
    if (!json_member(attributes, "POSITION"))
        return;

    int material = gltf_index(gltf, json_member(json, "material"), "materials");
    Primitive primitive = read_shape(gltf, json, mode, material < 0 ? gltf_default_material(gltf) : material, mesh);
    primitive.variant_materials = read_variants(gltf, json, primitive.material);
    if (primitive.mesh.triangle_count == 0)
        return;
    read_variant_shapes(gltf, json, mode, &primitive, mesh);
    ARRAY_PUSH(gltf->importer->arena, &gltf->importer->model->primitives, primitive);
    mesh->primitive_count++;
    mesh->deformed_size += 12 * ((size_t)primitive.mesh.vertex_count + primitive.mesh.triangle_count);
}

// glTF has no place for the names of targets. Exporters put them among the extras of the mesh, or of a primitive.
static void name_targets(Gltf *gltf, const Json *primitives, GltfMesh *mesh)
{
    Importer *importer = gltf->importer;
    const Json *names = json_member(json_member(mesh->json, "extras"), "targetNames");
    if (!names && primitives->count > 0)
        names = json_member(json_member(primitives->items, "extras"), "targetNames");
    for (int i = 0; i < mesh->target_count; i++) {
        const Json *name = names && names->type == JSON_LIST && i < names->count ? &names->items[i] : NULL;
        bool is_named = name && name->type == JSON_STRING && *name->string;
        MorphSlider slider =
            importer_slider(importer, is_named ? name->string : arena_printf(importer->scratch, "morph%d", i));
        ARRAY_PUSH(importer->arena, &slider.stops, (MorphStop){1, i});
        ARRAY_PUSH(importer->arena, &mesh->sliders, slider);
    }
}

const GltfMesh *gltf_mesh(Gltf *gltf, const Json *index)
{
    GltfMesh *mesh = &gltf->meshes[gltf_index(gltf, index, "meshes")];
    if (!mesh->json) {
        *mesh = (GltfMesh){gltf_item(gltf, index, "meshes"), gltf->importer->model->primitives.count};
        const Json *primitives = gltf_objects(gltf, mesh->json, "primitives");
        for (int i = 0; i < primitives->count; i++)
            read_primitive(gltf, &primitives->items[i], mesh);
        name_targets(gltf, primitives, mesh);
    }
    return mesh;
}
