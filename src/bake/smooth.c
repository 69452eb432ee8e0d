#include "bake/smooth.h"

#include "base/hash.h"
#include "scene/geometry/cut.h"
#include <stdlib.h>

// A triangle's corner. Those with one key are one point of one sheet.
typedef struct {
    uint64_t key;
    int vertex;
    Vec3 normal, tangent;
    float side;
} FrameCorner;

static int compare_keys(const void *left, const void *right)
{
    const FrameCorner *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static void add_corners(const Vertex *vertices, int first, FrameCorner *corners)
{
    const Vertex *v = &vertices[first];
    Vec3 e1 = vec3_sub(v[1].position, v[0].position), e2 = vec3_sub(v[2].position, v[0].position);
    float turn = twice_area((Vec2){v[0].u, v[0].v}, (Vec2){v[1].u, v[1].v}, (Vec2){v[2].u, v[2].v}) < 0 ? -1 : 1;
    Vec3 along_u = vec3_sub(vec3_scale(e1, turn * (v[2].v - v[0].v)), vec3_scale(e2, turn * (v[1].v - v[0].v)));
    for (int i = 0; i < 3; i++) {
        const float point[] = {v[i].position.x, v[i].position.y, v[i].position.z, v[i].u, v[i].v, turn};
        corners[first + i] = (FrameCorner){hash_bytes(0, point, sizeof point), first + i, vec3_unit(vec3_cross(e1, e2)),
                                           vec3_unit(along_u), -turn};
    }
}

// In whole steps, which add up to the same in any order.
static void add_direction(double sum[3], Vec3 direction)
{
    const float parts[3] = {direction.x, direction.y, direction.z};
    for (int i = 0; i < 3; i++)
        sum[i] += isfinite(parts[i]) ? rint(parts[i] * 0x1p20) : 0;
}

static void smooth_primitive(Primitive *primitive, Arena *arena, Arena *scratch)
{
    Mesh *mesh = &primitive->mesh;
    int count = 3 * mesh->triangle_count;
    cut_attributes(primitive, &(Cut){mesh->indices, count, arena});
    mesh->indices = NEW_UNSET(arena, uint32_t, count);
    mesh->tangents = NEW_UNSET(arena, Vec4, count);
    FrameCorner *corners = NEW_UNSET(scratch, FrameCorner, count);
    for (int i = 0; i < count; i += 3)
        add_corners(mesh->vertices, i, corners);
    qsort(corners, (size_t)count, sizeof *corners, compare_keys);
    for (int first = 0, end = 0; first < count; first = end) {
        double n[3] = {0}, t[3] = {0};
        for (; end < count && corners[end].key == corners[first].key; end++) {
            add_direction(n, corners[end].normal);
            add_direction(t, corners[end].tangent);
        }
        Vec3 tangent = vec3_unit((Vec3){t[0], t[1], t[2]});
        for (const FrameCorner *corner = corners + first; corner < corners + end; corner++) {
            mesh->vertices[corner->vertex].normal = (Vec3){n[0], n[1], n[2]};
            mesh->tangents[corner->vertex] = (Vec4){tangent.x, tangent.y, tangent.z, corner->side};
            mesh->indices[corner->vertex] = (uint32_t)corner->vertex;
        }
    }
    mesh->has_normals = true;
    mesh_finish(mesh, arena);
}

const Model *smooth_model(const BakeSubject *subject, Arena *arena, Arena *scratch)
{
    const Model *old = subject->model;
    Model *model = NULL;
    for (int i = 0; i < old->rest.part_count; i++) {
        ptrdiff_t primitive = old->rest.parts[i].primitive - old->primitives.items;
        if (!subject->receives[i] || (model ? model : old)->primitives.items[primitive].mesh.has_normals)
            continue;
        model = model ? model : model_to_cut(old, arena);
        smooth_primitive(&model->primitives.items[primitive], arena, scratch);
    }
    if (model)
        model_find_rest(model, arena);
    return model ? model : old;
}
