#include "model/faces/faces.h"

#include "image/srgb.h"
#include "model/faces/polygon.h"

// How many of a point's vertices a corner is compared with. The tip of a cone may have thousands.
enum { LONGEST_SEARCH = 16 };

// The corner that a vertex is made from, and the vertex that was made for its point before it.
typedef struct {
    int corner, face, earlier;
} Origin;

// One primitive in the making.
typedef struct {
    Importer *importer;
    FaceMesh *faces;
    FaceChoice choice;
    Topology topology;
    bool has[CORNER_KINDS];
    Origin *origins;
    int vertex_count;
} Welder;

static int chosen_face(const FaceChoice *choice, int index)
{
    return choice->chosen ? choice->chosen[choice->first + index] : choice->first + index;
}

// The face's corners if it is of the welder's topology, and otherwise 0.
static int corners_taken(const Welder *welder, int face)
{
    int count = welder->faces->ends.items[face] - face_start(welder->faces, face);
    return min_int(count, 3) == corners_of(welder->topology) ? count : 0;
}

static float finite_or_zero(float x)
{
    return isfinite(x) ? x : 0;
}

// Zero if the corner has none.
static Vec3 direction_at(const FaceMesh *faces, CornerKind kind, int corner)
{
    const float *d = corner_value(faces, kind, corner);
    return d ? (Vec3){finite_or_zero(d[0]), finite_or_zero(d[1]), finite_or_zero(d[2])} : (Vec3){0, 0, 0};
}

static bool is_zero(Vec3 d)
{
    return d.x == 0 && d.y == 0 && d.z == 0;
}

// Counts the corners and the triangles, and finds the kinds of value that any corner has.
static size_t survey(Welder *welder, Mesh *mesh)
{
    const FaceMesh *faces = welder->faces;
    size_t corner_count = 0;
    for (int i = 0; i < welder->choice.count; i++) {
        int face = chosen_face(&welder->choice, i), count = corners_taken(welder, face),
            first = face_start(faces, face);
        if (count > MAX_POLYGON_CORNERS)
            importer_refuse(welder->importer, "a face has %d corners, and the limit is %d", count, MAX_POLYGON_CORNERS);
        corner_count += count;
        mesh->triangle_count += count > 0 ? max_int(count - 2, 1) : 0;
        if (mesh->triangle_count > MAX_MODEL_ELEMENTS)
            importer_refuse(welder->importer, "a mesh has over %d triangles, which is the limit", MAX_MODEL_ELEMENTS);
        for (CornerKind kind = 0; kind < CORNER_KINDS; kind++)
            for (int k = first; faces->values[kind].items && !welder->has[kind] && k < first + count; k++)
                welder->has[kind] =
                    kind == OF_NORMALS ? !is_zero(direction_at(faces, kind, k)) : corner_value(faces, kind, k) != NULL;
    }
    return corner_count;
}

static bool are_alike(const Welder *welder, int a, int b)
{
    for (CornerKind kind = 0; kind < CORNER_KINDS; kind++) {
        if (!welder->has[kind])
            continue;
        const float *p = corner_value(welder->faces, kind, a), *q = corner_value(welder->faces, kind, b);
        if (p != q && (!p || !q || memcmp(p, q, corner_widths[kind] * sizeof *p) != 0))
            return false;
    }
    return true;
}

static uint32_t vertex_for(Welder *welder, int face, int corner)
{
    int *latest = &welder->faces->latest_vertex[welder->faces->corners.items[corner]];
    bool takes_faces_normal = welder->has[OF_NORMALS] && is_zero(direction_at(welder->faces, OF_NORMALS, corner));
    for (int vertex = *latest, tries = takes_faces_normal ? 0 : LONGEST_SEARCH; vertex >= 0 && tries > 0; tries--) {
        if (are_alike(welder, welder->origins[vertex].corner, corner))
            return vertex;
        vertex = welder->origins[vertex].earlier;
    }
    welder->origins[welder->vertex_count] = (Origin){corner, face, *latest};
    return *latest = welder->vertex_count++;
}

static void place_vertices(const Welder *welder, const int *point_of_vertex, Primitive *primitive)
{
    Vertex *vertices = primitive->mesh.vertices;
    Box box = EMPTY_BOX;
    for (int i = 0; i < welder->vertex_count; i++) {
        const double *p = welder->faces->points.items + 3 * (size_t)point_of_vertex[i];
        if (!(fabs(p[0]) + fabs(p[1]) + fabs(p[2]) < 3e38))
            importer_refuse(welder->importer, "a position is not finite");
        box = box_with_point(box, vertices[i].position = (Vec3){(float)p[0], (float)p[1], (float)p[2]});
    }
    // A survey's coordinates have more digits than a float, so they are brought near the origin before they are
    // rounded.
    Vec3 by = primitive->offset = welder->faces->is_skinned ? (Vec3){0, 0, 0} : model_offset_for(box);
    for (int i = 0; !is_zero(by) && i < welder->vertex_count; i++) {
        const double *p = welder->faces->points.items + 3 * (size_t)point_of_vertex[i];
        vertices[i].position = (Vec3){(float)(p[0] - by.x), (float)(p[1] - by.y), (float)(p[2] - by.z)};
    }
}

static Vec4 top_left_uv(const float *uv)
{
    return uv ? (Vec4){finite_or_zero(uv[0]), 1 - finite_or_zero(uv[1]), 0, 0} : (Vec4){0, 1, 0, 0};
}

static float linear(float encoded)
{
    uint8_t byte = byte_of_fraction(encoded);
    return encoded == (float)byte / 255 ? srgb_of_byte[byte] : (float)srgb_to_linear(clamp_float(encoded, 0, 1));
}

static void dress_vertices(const Welder *welder, Mesh *mesh)
{
    const FaceMesh *faces = welder->faces;
    const bool *has = welder->has;
    Arena *arena = welder->importer->arena;
    int count = mesh->vertex_count;
    mesh->has_normals = has[OF_NORMALS], mesh->has_uvs = has[OF_UVS];
    mesh->uvs2 = has[OF_UVS2] ? NEW(arena, Vec4, count) : NULL;
    mesh->colors = has[OF_COLORS] ? NEW(arena, Color, count) : NULL;
    mesh->tangents = has[OF_NORMALS] && has[OF_TANGENTS] && has[OF_BITANGENTS] ? NEW(arena, Vec4, count) : NULL;
    int flat_face = -1;
    Vec3 flat = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        Vertex *vertex = &mesh->vertices[i];
        int corner = welder->origins[i].corner, face = welder->origins[i].face;
        vertex->normal = direction_at(faces, OF_NORMALS, corner);
        if (mesh->has_normals && is_zero(vertex->normal)) {
            vertex->normal = flat = face == flat_face ? flat : face_normal(faces, face);
            flat_face = face;
        }
        Vec4 uv = mesh->has_uvs ? top_left_uv(corner_value(faces, OF_UVS, corner)) : (Vec4){0, 0, 0, 0};
        vertex->u = uv.x, vertex->v = uv.y;
        if (mesh->uvs2)
            mesh->uvs2[i] = top_left_uv(corner_value(faces, OF_UVS2, corner));
        if (mesh->colors) {
            const float *c = corner_value(faces, OF_COLORS, corner);
            mesh->colors[i] =
                c ? (Color){linear(c[0]), linear(c[1]), linear(c[2]), clamp_float(c[3], 0, 1)} : (Color){1, 1, 1, 1};
        }
        if (mesh->tangents) {
            Vec3 t = direction_at(faces, OF_TANGENTS, corner), up = direction_at(faces, OF_BITANGENTS, corner);
            mesh->tangents[i] = (Vec4){t.x, t.y, t.z, vec3_dot(vec3_cross(vertex->normal, t), up) < 0 ? -1 : 1};
        }
    }
}

static void cut_into_triangles(const Welder *welder, const uint32_t *vertex_of_corner, Mesh *mesh)
{
    uint32_t *next = mesh->indices = NEW_UNSET(welder->importer->arena, uint32_t, 3 * (size_t)mesh->triangle_count);
    for (int i = 0; i < welder->choice.count; i++) {
        int count = corners_taken(welder, chosen_face(&welder->choice, i));
        if (count > 3) {
            polygon_triangulate(mesh->vertices, vertex_of_corner, count, next);
            next += 3 * (size_t)(count - 2);
        }
        for (int k = 0; count > 0 && count <= 3 && k < 3; k++)
            *next++ = vertex_of_corner[min_int(k, count - 1)];
        vertex_of_corner += count;
    }
}

static void add_primitive(Welder welder)
{
    Importer *importer = welder.importer;
    FaceMesh *faces = welder.faces;
    Primitive primitive = {.mesh.topology = welder.topology, .material = welder.choice.material};
    size_t corner_count = survey(&welder, &primitive.mesh);
    if (corner_count == 0)
        return;
    importer_spend(importer, corner_count, 8);
    Arena *arena = arena_children(importer->scratch, 1);
    welder.origins = NEW_UNSET(arena, Origin, corner_count);
    uint32_t *vertex_of_corner = NEW_UNSET(arena, uint32_t, corner_count), *next = vertex_of_corner;
    for (int i = 0; i < welder.choice.count; i++) {
        int face = chosen_face(&welder.choice, i), first = face_start(faces, face),
            count = corners_taken(&welder, face);
        for (int corner = first; corner < first + count; corner++)
            *next++ = vertex_for(&welder, face, corner);
    }
    int *point_of_vertex = NEW_UNSET(arena, int, welder.vertex_count);
    for (int i = 0; i < welder.vertex_count; i++)
        faces->latest_vertex[point_of_vertex[i] = faces->corners.items[welder.origins[i].corner]] = -1;

    primitive.mesh.vertex_count = welder.vertex_count;
    primitive.mesh.vertices = NEW_UNSET(importer->arena, Vertex, welder.vertex_count);
    place_vertices(&welder, point_of_vertex, &primitive);
    dress_vertices(&welder, &primitive.mesh);
    cut_into_triangles(&welder, vertex_of_corner, &primitive.mesh);
    if (welder.choice.added)
        welder.choice.added(welder.choice.context, &primitive, point_of_vertex);
    ARRAY_PUSH(importer->arena, &importer->model->primitives, primitive);
    arena_free(arena);
}

void faces_add_primitives(Importer *importer, FaceMesh *faces, FaceChoice choice)
{
    size_t point_count = faces->points.count / 3;
    if (!faces->latest_vertex)
        faces->latest_vertex = memset(NEW_UNSET(importer->scratch, int, point_count), -1, point_count * sizeof(int));
    for (Topology topology = TOPOLOGY_TRIANGLES; topology <= TOPOLOGY_POINTS; topology++)
        add_primitive((Welder){importer, faces, choice, topology});
}

void faces_add_node(Importer *importer, FaceMesh *faces, FaceChoice choice, const char *name)
{
    Model *model = importer->model;
    if (model->nodes.count == 0 || strcmp(model->nodes.items[model->nodes.count - 1].name, name) != 0) {
        ARRAY_PUSH(importer->arena, &model->nodes, model_node(arena_printf(importer->arena, "%s", name)));
        model->nodes.items[model->nodes.count - 1].first_primitive = model->primitives.count;
    }
    faces_add_primitives(importer, faces, choice);
    ModelNode *node = &model->nodes.items[model->nodes.count - 1];
    node->primitive_count = model->primitives.count - node->first_primitive;
}

Groups group_by_key(const int *keys, int count, int key_count, Arena *arena)
{
    int *members = NEW_UNSET(arena, int, count), *starts = NEW(arena, int, (size_t)key_count + 1);
    for (int i = 0; i < count; i++)
        starts[keys[i]]++;
    for (int key = 1; key <= key_count; key++)
        starts[key] += starts[key - 1];
    for (int i = count - 1; i >= 0; i--)
        members[--starts[keys[i]]] = i;
    return (Groups){members, starts};
}

void colors_from_either_range(Floats *colors)
{
    // A little over 1 is rounding, or a bright light that was baked in.
    bool are_bytes[2] = {false, false}; // red, green and blue; alpha
    for (int i = 0; i < colors->count; i++)
        are_bytes[i % 4 == 3] |= colors->items[i] >= 8;
    for (int i = 0; i < colors->count; i++)
        colors->items[i] /= are_bytes[i % 4 == 3] ? 255 : 1;
}
