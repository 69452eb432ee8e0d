// FBX's geometry: polygons, the layers of values over them, and the nodes that show them.
#include "model/fbx/fbx.h"

typedef ARRAY(Object *) Materials;

// A geometry as it is with one list of materials. Nodes that have both in common share it.
typedef struct Built {
    Materials materials;
    int first_primitive, primitive_count;
    const FbxShapes *shapes;
    struct Built *other;
} Built;

typedef struct {
    Fbx *fbx;
    const Object *geometry;
    Arena *arena; // lasts until the geometry is read
    FaceMesh faces;
    Shapes shapes;
    Influences influences;
    int *first_vertex;
} MeshReader;

static Numbers numbers_of(const MeshReader *reader, const Record *record, const char *name)
{
    return record_numbers_of(reader->fbx->importer, record, name, reader->arena);
}

// The last corner of each polygon has its bits inverted. A line is a chain of points that ends likewise.
static void read_faces(MeshReader *reader)
{
    bool is_line = fbx_is(reader->geometry, "Geometry", "Line");
    Numbers points = numbers_of(reader, reader->geometry->record, is_line ? "Points" : "Vertices");
    Numbers corners = numbers_of(reader, reader->geometry->record, is_line ? "PointsIndex" : "PolygonVertexIndex");
    FaceMesh *faces = &reader->faces;
    faces->points.items = points.items, faces->points.count = points.count;
    ARRAY_RESERVE(reader->arena, &faces->corners, corners.count);
    for (int i = 0; i < corners.count; i++) {
        bool is_last = corners.items[i] < 0;
        int point = index_below(is_last ? -1 - corners.items[i] : corners.items[i], points.count / 3);
        if (point < 0)
            importer_refuse(reader->fbx->importer, "a face of \"%s\" names a vertex that is not there",
                            reader->geometry->owners.items->object->name);
        is_last |= i == corners.count - 1;
        ARRAY_PUSH(reader->arena, &faces->corners, point);
        bool ends_segment = is_line && faces->corners.count - face_start(faces, faces->ends.count) == 2;
        if (is_last || ends_segment)
            ARRAY_PUSH(reader->arena, &faces->ends, faces->corners.count);
        if (!is_last && ends_segment)
            ARRAY_PUSH(reader->arena, &faces->corners, point);
    }
}

typedef enum { FOR_ALL, BY_POINT, BY_FACE, BY_CORNER, BY_EDGE, BY_NOTHING } Mapping;

static Mapping mapping_of(const Record *layer)
{
    const char *name = record_string_of(layer, "MappingInformationType");
    return strcmp(name, "AllSame") == 0                                             ? FOR_ALL
           : strcmp(name, "ByPolygonVertex") == 0                                   ? BY_CORNER
           : strcmp(name, "ByPolygon") == 0                                         ? BY_FACE
           : strcmp(name, "ByEdge") == 0                                            ? BY_EDGE
           : strncmp(name, "ByVert", 6) == 0 || strcmp(name, "ByControlPoint") == 0 ? BY_POINT
                                                                                    : BY_NOTHING;
}

static CornerValues read_layer(MeshReader *reader, const Record *layer, CornerKind kind)
{
    static const char *const names[CORNER_KINDS][2] = {{"Normals", "NormalsIndex"},
                                                       {"UV", "UVIndex"},
                                                       {"UV", "UVIndex"},
                                                       {"Colors", "ColorIndex"},
                                                       {"Tangents", "TangentsIndex"},
                                                       {"Binormals", "BinormalsIndex"}};
    Mapping mapping = mapping_of(layer);
    if (mapping >= BY_EDGE)
        return (CornerValues){0};
    const FaceMesh *faces = &reader->faces;
    Arena *arena = arena_children(reader->arena, 1);
    Importer *importer = reader->fbx->importer;
    Numbers numbers = record_numbers_of(importer, layer, names[kind][0], arena), indices = {0};
    if (strcmp(record_string_of(layer, "ReferenceInformationType"), "Direct") != 0)
        indices = record_numbers_of(importer, layer, names[kind][1], arena);
    float *floats = NEW_UNSET(reader->arena, float, numbers.count);
    for (int i = 0; i < numbers.count; i++)
        floats[i] = (float)numbers.items[i];
    importer_spend(importer, faces->corners.count, 1);
    int count = numbers.count / corner_widths[kind], *of_corner = NEW_UNSET(reader->arena, int, faces->corners.count);
    for (int corner = 0, face = 0; corner < faces->corners.count; corner++) {
        face += corner == faces->ends.items[face];
        int place = mapping == BY_CORNER  ? corner
                    : mapping == BY_POINT ? faces->corners.items[corner]
                    : mapping == BY_FACE  ? face
                                          : 0;
        if (count > 0 && place >= (indices.count > 0 ? indices.count : count))
            fbx_warn(reader->fbx, reader->geometry,
                     "its list of normals, UVs or colours is too short, and some corners have none",
                     "export the model again");
        of_corner[corner] = indices.count == 0      ? place
                            : place < indices.count ? index_below(indices.items[place], count)
                                                    : -1;
    }
    arena_free(arena);
    return (CornerValues){floats, count, of_corner};
}

// A number below `limit` for each face, or 0.
static int *read_by_face(MeshReader *reader, const Record *layer, const char *name, int limit)
{
    Numbers numbers = numbers_of(reader, layer, name);
    int count = reader->faces.ends.count, *by_face = NEW(reader->arena, int, count);
    Mapping mapping = mapping_of(layer);
    for (int face = 0; numbers.count > 0 && (mapping == FOR_ALL || mapping == BY_FACE) && face < count; face++)
        by_face[face] =
            max_int(index_below(numbers.items[mapping == FOR_ALL ? 0 : min_int(face, numbers.count - 1)], limit), 0);
    return by_face;
}

// Without normals, smoothing groups say which faces share them. Of soft and hard edges, we follow only all being soft.
static void smooth(MeshReader *reader, const Record *layer)
{
    int *groups = read_by_face(reader, layer, "Smoothing", INT32_MAX), soft = 0;
    Numbers edges = mapping_of(layer) == BY_EDGE ? numbers_of(reader, layer, "Smoothing") : (Numbers){0};
    for (int i = 0; i < edges.count; i++)
        soft += edges.items[i] != 0;
    for (int face = 0; soft > 0 && soft == edges.count && face < reader->faces.ends.count; face++)
        groups[face] = 1;
    if (soft > 0 && soft < edges.count)
        fbx_warn(reader->fbx, reader->geometry, "it has soft edges but no normals, and is drawn flat",
                 "export it with its normals");
    faces_smooth(&reader->faces, groups, reader->arena);
}

static void read_layers(MeshReader *reader)
{
    static const char *const names[CORNER_KINDS] = {
        "LayerElementNormal", "LayerElementUV", "", "LayerElementColor", "LayerElementTangent", "LayerElementBinormal"};
    const Record *record = reader->geometry->record;
    for (CornerKind kind = 0; kind < CORNER_KINDS; kind++)
        reader->faces.values[kind] = read_layer(reader, record_child(record, names[kind]), kind);
    if (!reader->faces.values[OF_NORMALS].count)
        smooth(reader, record_child(record, "LayerElementSmoothing"));
}

// The set that the material names, or else the second one.
static const Record *second_uvs(const MeshReader *reader, const FbxMaterial *material)
{
    const Record *first = record_child(reader->geometry->record, "LayerElementUV");
    for (const Record *set = first; material->second_uvs && set; set = record_again(set))
        if (strcmp(record_string_of(set, "Name"), material->second_uvs) == 0)
            return set;
    return first ? record_again(first) : NULL;
}

static void add_deformers(void *context, Primitive *primitive, const int *point_of_vertex)
{
    MeshReader *reader = context;
    if (reader->shapes.count > 0)
        fbx_give_targets(reader->fbx, reader->shapes, point_of_vertex, reader->first_vertex, primitive);
    if (reader->influences.joint_count > 0)
        fbx_give_influences(reader->fbx, &reader->influences, point_of_vertex, primitive);
}

// In the order in which the faces first use their materials. A hidden mesh brings only those, so that a scene may name
// them.
static void add_primitives(MeshReader *reader, Materials materials, bool is_hidden)
{
    FaceMesh *faces = &reader->faces;
    const Record *layer = record_child(reader->geometry->record, "LayerElementMaterial"), *uvs2 = NULL;
    const int *slots = read_by_face(reader, layer, "Materials", materials.count);
    Groups groups = group_by_key(slots, faces->ends.count, max_int(materials.count, 1), reader->arena);
    for (int face = 0; face < faces->ends.count; face++) {
        int slot = slots[face], first = groups.starts[slot];
        if (groups.members[first] != face)
            continue;
        const FbxMaterial *material =
            fbx_material(reader->fbx, materials.count > 0 ? materials.items[slot] : NULL, reader->geometry);
        if (is_hidden)
            continue;
        if (second_uvs(reader, material) != uvs2)
            faces->values[OF_UVS2] = read_layer(reader, uvs2 = second_uvs(reader, material), OF_UVS2);
        faces_add_primitives(reader->fbx->importer, faces,
                             (FaceChoice){groups.members, first, groups.starts[slot + 1] - first, material->index,
                                          add_deformers, reader});
    }
}

static Built build(Fbx *fbx, const Object *geometry, Materials materials, bool is_hidden)
{
    MeshReader reader = {fbx, geometry, arena_children(fbx->importer->scratch, 1)};
    Built built = {materials, fbx->importer->model->primitives.count};
    read_faces(&reader);
    if (!is_hidden) {
        int point_count = reader.faces.points.count / 3;
        read_layers(&reader);
        built.shapes = fbx_read_shapes(fbx, geometry, point_count, &reader.shapes, reader.arena);
        reader.first_vertex = NEW(reader.arena, int, reader.shapes.count > 0 ? point_count : 0);
        reader.influences = fbx_read_influences(fbx, geometry, point_count, reader.arena);
        reader.faces.is_skinned = reader.influences.joint_count > 0;
    }
    add_primitives(&reader, materials, is_hidden);
    built.primitive_count = fbx->importer->model->primitives.count - built.first_primitive;
    arena_free(reader.arena);
    return built;
}

static const Built *built_with(Fbx *fbx, Object *geometry, Materials materials)
{
    for (const Built *built = geometry->made; built; built = built->other)
        if (built->materials.count == materials.count &&
            memcmp((void *)built->materials.items, (void *)materials.items, materials.count * sizeof(Object *)) == 0)
            return built;
    Built built = build(fbx, geometry, materials, false);
    built.other = geometry->made;
    return geometry->made = arena_copy(fbx->importer->scratch, &built, 1, sizeof built);
}

// It moves the node's geometry, but not its children. 3ds Max keeps a moved pivot in it.
static Mat4 geometric_transform(const Object *node)
{
    FbxNode offset = {.translation = fbx_value(node, "GeometricTranslation", 0),
                      .rotation = fbx_value(node, "GeometricRotation", 0),
                      .scale = fbx_value(node, "GeometricScaling", 1),
                      .pre_rotation = NO_TURN,
                      .post_rotation = NO_TURN};
    return motion_world(&offset, (Moment){0});
}

static void add_mesh(Fbx *fbx, const Object *object, const Object *geometry, const Built *built)
{
    Importer *importer = fbx->importer;
    const PlacedNode *placed = object->made;
    Mat4 offset = geometric_transform(object);
    int place = fbx_add_node(fbx, placed->place, &offset), target_count = built->shapes->target_count;
    ModelNode *node = &importer->model->nodes.items[place];
    importer_spend(importer, built->primitive_count + (size_t)target_count, sizeof(ModelPart) / sizeof(float));
    node->first_primitive = built->first_primitive, node->primitive_count = built->primitive_count;
    node->skin = fbx_skin(fbx, geometry, object, place);

    bool slides = false;
    for (int i = 0; i < built->shapes->sliders.count; i++)
        slides |= built->shapes->percents.items[i].slot >= 0;
    float *weights = NEW(importer->arena, float, target_count), shown;
    fbx_add_motion(fbx, (Track){place, TRACK_WEIGHTS, .width = target_count}, motion_weights, built->shapes, slides,
                   weights);
    node->morph_weights = target_count > 0 ? weights : NULL, node->morph_weight_count = target_count;
    node->sliders = built->shapes->sliders;
    fbx_add_motion(fbx, (Track){place, TRACK_SHOWN, .width = 1}, motion_shown, placed->node,
                   placed->node->visibility.slot >= 0 || placed->node->shown_with, &shown);
    node->is_hidden = shown == 0;
}

static void add_geometry(Fbx *fbx, const Object *node, Object *geometry, Materials materials)
{
    bool is_hidden = placed_node(node)->is_hidden;
    if (fbx_is(geometry, "Geometry", "Mesh") || fbx_is(geometry, "Geometry", "Line")) {
        if (is_hidden)
            build(fbx, geometry, materials, true);
        else
            add_mesh(fbx, node, geometry, built_with(fbx, geometry, materials));
    } else if (!is_hidden && !fbx_is(geometry, "Geometry", "NurbsCurve")) { // those are a rig's handles
        fbx_warn(fbx, node, "NURBS and patches are not drawn", "convert them to polygons before exporting");
    }
    if (fbx_source(geometry, "Deformer", "VertexCacheDeformer"))
        fbx_warn(fbx, node, "its point cache is not played", "bake it into bones or blend shapes");
}

void fbx_add_meshes(Fbx *fbx, const Object *node)
{
    Materials materials = {fbx_sources(fbx, node, "Material", NULL)};
    while (materials.items[materials.count])
        materials.count++;
    for (Object **geometry = fbx_sources(fbx, node, "Geometry", NULL); *geometry; geometry++)
        add_geometry(fbx, node, *geometry, materials);
}
