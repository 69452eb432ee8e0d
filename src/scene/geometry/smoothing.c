// Corners that agree in position are one point, in all the primitives of a node. About each point, a fan is a run of
// triangles that are joined by smooth edges. Its normal is the mean of theirs, weighted by their angles there.
#include "scene/geometry/smoothing.h"

#include "base/parallel.h"
#include "material/rows.h"
#include "math/portable.h"
#include "scene/geometry/corners.h"
#include "scene/geometry/cut.h"
#include "scene/geometry/tangents.h"

// A few more triangles than two may meet at an edge, as in a sheet that is modelled with both its sides.
enum { JOB_TRIANGLES = 4096, MOST_TRIANGLES_AT_AN_EDGE = 8 };

// The corners of all the primitives are numbered in one run.
typedef struct {
    const Model *model;
    ARRAY(Primitive *) primitives;
    int corner_count;
    float least_cosine;
    Arena *arena, *scratch;

    Vec3 *position; // of each corner
    Vec3 *share;    // of each corner in its fan's normal
    int32_t *fan;   // of each corner: the first corner of its fan
} Smoother;

static Vec3 normal_of(const Vec3 corners[3])
{
    Vec3 area = vec3_cross(vec3_unit(vec3_sub(corners[1], corners[0])), vec3_unit(vec3_sub(corners[2], corners[0])));
    return isfinite(area.x + area.y + area.z) ? vec3_unit(area) : (Vec3){0, 0, 0};
}

// Target -1 is the mesh as it is. False if no primitive has that target move anything.
static bool place_corners(const Smoother *s, int target)
{
    Vec3 *next = s->position;
    bool moves = target < 0;
    for (int i = 0; i < s->primitives.count; i++) {
        const Primitive *primitive = s->primitives.items[i];
        const Vec4 *moves_by =
            target >= 0 && target < primitive->target_count ? primitive->targets[target].positions : NULL;
        Vec3 offset = vec3_sub(primitive->offset, s->primitives.items[0]->offset); // makes the two zeros alike too
        moves |= moves_by != NULL;
        for (int corner = 0; corner < 3 * primitive->mesh.triangle_count; corner++) {
            uint32_t vertex = primitive->mesh.indices[corner];
            *next++ = vec3_add(moved(primitive->mesh.vertices[vertex].position, moves_by, vertex), offset);
        }
    }
    return moves;
}

static int32_t first_of_fan(int32_t *fan, int32_t corner)
{
    while (fan[corner] != corner)
        corner = fan[corner] = fan[fan[corner]];
    return corner;
}

static void join(int32_t *fan, int32_t a, int32_t b)
{
    a = first_of_fan(fan, a), b = first_of_fan(fan, b);
    fan[max_int(a, b)] = min_int(a, b);
}

// `a` and `b` start one edge, in opposite directions. The two sides of a sheet are never one surface.
static void join_if_smooth(const Smoother *s, int a, int b)
{
    float cosine = vec3_dot(normal_of(s->position + a / 3 * 3), normal_of(s->position + b / 3 * 3));
    if (cosine < s->least_cosine || cosine < -0.9999f)
        return;
    join(s->fan, a, next_corner(b));
    join(s->fan, b, next_corner(a));
}

static void find_fans(const Smoother *s)
{
    int count = s->corner_count;
    int32_t(*edges)[2] = arena_take(s->scratch, (size_t)count, sizeof *edges);
    Index points = index_of(s->position, sizeof(Vec3), count, s->scratch);
    for (int corner = 0; corner < count; corner++) {
        int32_t *slot = index_slot(&points, &s->position[corner]);
        edges[corner][0] = edges[previous_corner(corner)][1] = *slot = *slot == NONE ? corner : *slot;
        s->fan[corner] = corner;
    }
    Index index = index_of(edges, sizeof *edges, count, s->scratch);
    int32_t *earlier = NEW_UNSET(s->scratch, int32_t, count); // the corner before it that starts the same edge
    for (int corner = 0; corner < count; corner++) {
        int32_t from = edges[corner][0], to = edges[corner][1], third = edges[next_corner(corner)][1];
        if (from == to || from == third || to == third)
            continue;
        int32_t other = *index_slot(&index, (int32_t[]){to, from});
        for (int tries = 0; other != NONE && tries < MOST_TRIANGLES_AT_AN_EDGE; tries++, other = earlier[other])
            join_if_smooth(s, corner, other);
        int32_t *slot = index_slot(&index, edges[corner]);
        earlier[corner] = *slot, *slot = corner;
    }
    for (int corner = 0; corner < count; corner++)
        s->fan[corner] = s->fan[s->fan[corner]];
}

static void weigh_triangles(void *context, int first, int end, int worker)
{
    (void)worker;
    const Smoother *s = context;
    for (int corner = 3 * first; corner < 3 * end; corner++) {
        Vec3 a = vec3_unit(vec3_sub(s->position[next_corner(corner)], s->position[corner]));
        Vec3 b = vec3_unit(vec3_sub(s->position[previous_corner(corner)], s->position[corner]));
        Vec3 across = vec3_cross(a, b);
        float sine = vec3_length(across);
        s->share[corner] =
            sine > 0 ? vec3_scale(vec3_unit(across), (float)portable_atan2(sine, vec3_dot(a, b))) : (Vec3){0, 0, 0};
    }
}

// Leaves each fan's sum in the share of its first corner.
static void sum_fans(Smoother *s)
{
    parallel_ranges(s->corner_count / 3, JOB_TRIANGLES, weigh_triangles, s);
    for (int corner = 0; corner < s->corner_count; corner++)
        if (s->fan[corner] != corner)
            s->share[s->fan[corner]] = vec3_add(s->share[s->fan[corner]], s->share[corner]);
}

// Gives the primitive a vertex for each of its old ones in each fan, and returns the fans of the new ones.
static const int32_t *cut_by_fans(const Smoother *s, Primitive *primitive, const int32_t *fan_of_corner)
{
    int count = 3 * primitive->mesh.triangle_count;
    int32_t(*pairs)[2] = arena_take(s->scratch, (size_t)count, sizeof *pairs);
    Index index = index_of(pairs, sizeof *pairs, count, s->scratch);
    Cut cut = {NEW_UNSET(s->scratch, uint32_t, count), 0, s->arena};
    int32_t *fans = NEW_UNSET(s->scratch, int32_t, count);
    uint32_t *indices = NEW_UNSET(s->arena, uint32_t, count);
    for (int corner = 0; corner < count; corner++) {
        pairs[cut.count][0] = (int32_t)(cut.sources[cut.count] = primitive->mesh.indices[corner]);
        pairs[cut.count][1] = fans[cut.count] = fan_of_corner[corner];
        int32_t *slot = index_slot(&index, pairs[cut.count]);
        indices[corner] = (uint32_t)(*slot = *slot == NONE ? cut.count++ : *slot);
    }
    cut_attributes(primitive, &cut);
    primitive->mesh.indices = indices;
    return fans;
}

static void set_target_normals(const Smoother *s, Primitive *primitive, int target, const int32_t *fans)
{
    const Mesh *mesh = &primitive->mesh;
    Vec4 *differences = fans ? NEW_UNSET(s->arena, Vec4, mesh->vertex_count) : NULL;
    for (int i = 0; fans && i < mesh->vertex_count; i++) {
        Vec3 sum = s->share[fans[i]],
             by = vec3_length(sum) > 0 ? vec3_sub(vec3_unit(sum), mesh->vertices[i].normal) : sum;
        differences[i] = (Vec4){by.x, by.y, by.z, 0};
    }
    ((MorphTarget *)primitive->targets)[target].normals = differences; // the cut's own copy
}

static void renew_tangents(const Smoother *s, Primitive *primitive)
{
    int uv_set =
        primitive->material < 0 ? 0 : material_wanted_tangents(&s->model->materials.items[primitive->material]);
    if (!uv_set && !primitive->mesh.tangents)
        return;
    primitive->mesh.tangents = NULL;
    primitive_add_tangents(primitive, max_int(uv_set, 1), s->arena);
}

static void smooth(Smoother s, Primitive *primitives, int count)
{
    int target_count = 0;
    for (Primitive *primitive = primitives; primitive < primitives + count; primitive++) {
        if (primitive->mesh.topology != TOPOLOGY_TRIANGLES ||
            primitive->mesh.triangle_count > (INT32_MAX - s.corner_count) / 3)
            continue;
        ARRAY_PUSH(s.scratch, &s.primitives, primitive);
        s.corner_count += 3 * primitive->mesh.triangle_count;
        target_count = max_int(target_count, primitive->target_count);
    }
    s.position = NEW_UNSET(s.scratch, Vec3, s.corner_count);
    s.share = NEW_UNSET(s.scratch, Vec3, s.corner_count);
    s.fan = NEW_UNSET(s.scratch, int32_t, s.corner_count);
    place_corners(&s, -1);
    find_fans(&s);
    sum_fans(&s);
    const int32_t **fans = NEW_UNSET(s.scratch, const int32_t *, s.primitives.count), *fan_of_corner = s.fan;
    for (int i = 0; i < s.primitives.count; i++) {
        Mesh *mesh = &s.primitives.items[i]->mesh;
        fans[i] = cut_by_fans(&s, s.primitives.items[i], fan_of_corner);
        fan_of_corner += 3 * (size_t)mesh->triangle_count;
        for (int vertex = 0; vertex < mesh->vertex_count; vertex++)
            mesh->vertices[vertex].normal = vec3_unit(s.share[fans[i][vertex]]);
        mesh->has_normals = true;
    }
    for (int target = 0; target < target_count; target++) {
        bool moves = place_corners(&s, target);
        if (moves)
            sum_fans(&s);
        for (int i = 0; i < s.primitives.count; i++)
            if (target < s.primitives.items[i]->target_count)
                set_target_normals(&s, s.primitives.items[i], target, moves ? fans[i] : NULL);
    }
    for (int i = 0; i < s.primitives.count; i++)
        renew_tangents(&s, s.primitives.items[i]);
    arena_reset(s.scratch);
}

const Model *model_smoothed(const Model *old, float crease_angle, Arena *arena, Arena *scratch)
{
    Model *model = model_to_cut(old, arena);
    // An edge of exactly that angle is smooth, however its normals are rounded.
    Smoother smoother = {model, .least_cosine = (float)cos_degrees(crease_angle) - 1e-6f, .arena = arena,
                         .scratch = arena_children(scratch, 1)};
    bool *is_done = NEW(scratch, bool, model->primitives.count);
    for (const ModelNode *node = model->nodes.items; node < model->nodes.items + model->nodes.count; node++)
        if (node->primitive_count > 0 && !is_done[node->first_primitive]) {
            is_done[node->first_primitive] = true;
            smooth(smoother, model->primitives.items + node->first_primitive, node->primitive_count);
        }
    VariantShape *shapes = model->variant_shapes.items =
        arena_copy(arena, old->variant_shapes.items, old->variant_shapes.count, sizeof(VariantShape));
    for (int i = 0; i < model->variant_shapes.count; i++) {
        shapes[i].shape = arena_copy(arena, shapes[i].shape, 1, sizeof(Primitive));
        smooth(smoother, shapes[i].shape, 1);
        shapes[i].shape->mesh.clusters = NULL; // so that it is finished again
    }
    model_finish(model, arena);
    return model;
}
