// Corners that agree in position, normal and UV are one point. About each point, a fan is a run of triangles that share
// edges and whose UVs wind alike. A fan's tangent is the mean of its triangles' ∂P/∂u, weighted by their angles there.
#include "scene/geometry/tangents.h"

#include "base/parallel.h"
#include "math/portable.h"
#include "scene/geometry/corners.h"
#include "scene/geometry/cut.h"
#include <float.h>
#include <string.h>

enum { JOB_TRIANGLES = 4096 };

typedef struct {
    const Primitive *primitive;
    int uv_set, corner_count;
    const MorphTarget *target; // NULL: the mesh as it is
    Arena *scratch;

    int32_t *point;     // of each corner
    int32_t *across;    // of each corner: the corner that starts its edge in the other direction, or NONE
    int8_t *winding;    // of each triangle's UVs: 1, -1, or 0 where they have no area
    Vec3 *share;        // of each corner in its fan's tangent
    int32_t *fan;       // of each corner, or NONE
    ARRAY(int8_t) fans; // their windings
} Tangents;

// With the UV set that counts in `u` and `v`. Adding zero makes the two zeros alike.
static Vertex vertex_at(const Tangents *t, uint32_t i)
{
    const Mesh *mesh = &t->primitive->mesh;
    const MorphTarget *target = t->target ? t->target : &(MorphTarget){0};
    const Vertex *own = &mesh->vertices[i];
    const Vec3 zero = {0, 0, 0};
    Vec3 uv = t->uv_set == 2 ? moved((Vec3){mesh->uvs2[i].x, mesh->uvs2[i].y, 0}, target->uvs2, i)
                             : moved((Vec3){own->u, own->v, 0}, target->uvs, i);
    return (Vertex){vec3_add(moved(own->position, target->positions, i), zero), uv.x + 0.0f,
                    vec3_add(moved(own->normal, target->normals, i), zero), uv.y + 0.0f};
}

static void find_points(Tangents *t)
{
    const Mesh *mesh = &t->primitive->mesh;
    Vertex *vertices = NEW_UNSET(t->scratch, Vertex, mesh->vertex_count);
    int32_t *first_alike = NEW_UNSET(t->scratch, int32_t, mesh->vertex_count);
    Index index = index_of(vertices, sizeof *vertices, mesh->vertex_count, t->scratch);
    for (int i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = vertex_at(t, (uint32_t)i);
        int32_t *slot = index_slot(&index, &vertices[i]);
        first_alike[i] = *slot = *slot == NONE ? i : *slot;
    }
    for (int corner = 0; corner < t->corner_count; corner++)
        t->point[corner] = first_alike[mesh->indices[corner]];
}

static bool has_three_places(const Tangents *t, int triangle)
{
    const Mesh *mesh = &t->primitive->mesh;
    for (int corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        Vec3 a = mesh->vertices[mesh->indices[corner]].position,
             b = mesh->vertices[mesh->indices[next_corner(corner)]].position;
        if (a.x == b.x && a.y == b.y && a.z == b.z)
            return false;
    }
    return true;
}

// An edge has at most one partner, even where more than two triangles meet.
static void pair_edges(Tangents *t)
{
    int32_t(*edges)[2] = arena_take(t->scratch, (size_t)t->corner_count, sizeof *edges);
    Index index = index_of(edges, sizeof *edges, t->corner_count, t->scratch);
    for (int corner = 0; corner < t->corner_count; corner++) {
        int32_t from = edges[corner][0] = t->point[corner], to = edges[corner][1] = t->point[next_corner(corner)];
        t->across[corner] = NONE;
        if (!has_three_places(t, corner / 3))
            continue;
        int32_t other = *index_slot(&index, (int32_t[]){to, from});
        if (other != NONE && t->across[other] == NONE)
            t->across[corner] = other, t->across[other] = corner;
        else
            *index_slot(&index, edges[corner]) = corner;
    }
}

static Vec3 unit_across(Vec3 v, Vec3 normal)
{
    return vec3_unit(vec3_sub(v, vec3_scale(normal, vec3_dot(normal, v))));
}

// Returns the winding of its UVs, in which v points up as bakers have it.
static int8_t weigh_triangle(const Vertex corners[3], Vec3 shares[3])
{
    Vec3 e1 = vec3_sub(corners[1].position, corners[0].position),
         e2 = vec3_sub(corners[2].position, corners[0].position);
    float du1 = corners[1].u - corners[0].u, dv1 = corners[0].v - corners[1].v;
    float du2 = corners[2].u - corners[0].u, dv2 = corners[0].v - corners[2].v, area = du1 * dv2 - du2 * dv1;
    Vec3 along_u = vec3_sub(vec3_scale(e1, dv2), vec3_scale(e2, dv1)),
         along_v = vec3_sub(vec3_scale(e2, du1), vec3_scale(e1, du2));
    float lengths = vec3_length(along_u) + vec3_length(along_v);
    bool sound = fabsf(area) > FLT_MIN && vec3_length(along_u) > 0 && vec3_length(along_v) > 0 && isfinite(lengths);
    int8_t winding = (int8_t)(!sound ? 0 : area > 0 ? 1 : -1);
    for (int i = 0; i < 3; i++) {
        Vec3 normal = vec3_unit(corners[i].normal), at = corners[i].position;
        Vec3 a = unit_across(vec3_sub(corners[(i + 1) % 3].position, at), normal);
        Vec3 b = unit_across(vec3_sub(corners[(i + 2) % 3].position, at), normal);
        float angle = (float)portable_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
        shares[i] = sound ? vec3_scale(unit_across(along_u, normal), (float)winding * angle) : (Vec3){0, 0, 0};
    }
    return winding;
}

static void weigh_triangles(void *context, int first, int end, int worker)
{
    (void)worker;
    const Tangents *t = context;
    for (int triangle = first; triangle < end; triangle++) {
        const uint32_t *indices = &t->primitive->mesh.indices[3 * (size_t)triangle];
        const Vertex corners[3] = {vertex_at(t, indices[0]), vertex_at(t, indices[1]), vertex_at(t, indices[2])};
        t->winding[triangle] = weigh_triangle(corners, &t->share[3 * (size_t)triangle]);
    }
}

// Goes round the point one way. A triangle whose UVs have no area takes the winding of the first fan to reach it.
static void spread_fan(Tangents *t, int corner, bool onward)
{
    for (int fan = t->fan[corner];;) {
        int other = t->across[onward ? corner : previous_corner(corner)];
        if (other == NONE)
            return;
        corner = onward ? next_corner(other) : other;
        int8_t *winding = &t->winding[corner / 3];
        if (t->fan[corner] != NONE || *winding == -t->fans.items[fan])
            return;
        *winding = t->fans.items[fan];
        t->fan[corner] = fan;
    }
}

static void find_fans(Tangents *t)
{
    const int8_t *own = arena_copy(t->scratch, t->winding, (size_t)t->corner_count / 3, 1);
    memset(t->fan, NONE, (size_t)t->corner_count * sizeof *t->fan);
    for (int corner = 0; corner < t->corner_count; corner++) {
        if (t->fan[corner] != NONE || !own[corner / 3])
            continue;
        t->fan[corner] = t->fans.count;
        ARRAY_PUSH(t->scratch, &t->fans, own[corner / 3]);
        spread_fan(t, corner, true);
        spread_fan(t, corner, false);
    }
}

// The tangent of each of the cut's vertices, which has these fans.
static Vec4 *sum_fans(const Tangents *t, const int32_t *fans, int count, Vec3 *sums, Arena *arena)
{
    memset(sums, 0, (size_t)t->fans.count * sizeof *sums);
    for (int corner = 0; corner < t->corner_count; corner++)
        if (t->fan[corner] != NONE)
            sums[t->fan[corner]] = vec3_add(sums[t->fan[corner]], t->share[corner]);
    Vec4 *tangents = NEW_UNSET(arena, Vec4, count);
    for (int i = 0; i < count; i++) {
        Vec3 sum = fans[i] == NONE ? (Vec3){0, 0, 0} : sums[fans[i]];
        Vec3 unit = isfinite(sum.x + sum.y + sum.z) && vec3_length(sum) > 0 ? vec3_unit(sum) : (Vec3){1, 0, 0};
        tangents[i] = (Vec4){unit.x, unit.y, unit.z, fans[i] == NONE ? -1 : (float)t->fans.items[fans[i]]};
    }
    return tangents;
}

// A vertex for each pair of an old vertex and a fan. Sets the new indices, and returns each new vertex's fan.
static const int32_t *cut_by_fans(const Tangents *t, Cut *cut, uint32_t *indices)
{
    const Mesh *mesh = &t->primitive->mesh;
    int32_t(*pairs)[2] = arena_take(t->scratch, (size_t)t->corner_count, sizeof *pairs);
    int32_t *fans = NEW_UNSET(t->scratch, int32_t, t->corner_count);
    Index index = index_of(pairs, sizeof *pairs, t->corner_count, t->scratch);
    for (int corner = 0; corner < t->corner_count; corner++) {
        cut->sources[cut->count] = mesh->indices[corner];
        pairs[cut->count][0] = (int32_t)mesh->indices[corner];
        pairs[cut->count][1] = fans[cut->count] = t->fan[corner];
        int32_t *slot = index_slot(&index, pairs[cut->count]);
        *slot = *slot == NONE ? cut->count++ : *slot;
        indices[corner] = (uint32_t)*slot;
    }
    return fans;
}

void primitive_add_tangents(Primitive *primitive, int uv_set, Arena *arena)
{
    const Mesh *mesh = &primitive->mesh;
    uv_set = mesh->uvs2 ? uv_set : 1;
    if (mesh->tangents || mesh->topology != TOPOLOGY_TRIANGLES || !mesh->has_normals || (uv_set == 1 && !mesh->has_uvs))
        return;
    Arena *scratch = arena_children(arena, 1);
    int count = 3 * mesh->triangle_count;
    Tangents t = {.primitive = primitive,
                  .uv_set = uv_set,
                  .corner_count = count,
                  .scratch = scratch,
                  .point = NEW_UNSET(scratch, int32_t, count),
                  .across = NEW_UNSET(scratch, int32_t, count),
                  .winding = NEW_UNSET(scratch, int8_t, count / 3),
                  .share = NEW_UNSET(scratch, Vec3, count),
                  .fan = NEW_UNSET(scratch, int32_t, count)};
    find_points(&t);
    pair_edges(&t);
    parallel_ranges(count / 3, JOB_TRIANGLES, weigh_triangles, &t);
    find_fans(&t);

    Cut cut = {NEW_UNSET(scratch, uint32_t, count), 0, arena};
    Primitive made = *primitive;
    made.mesh.indices = NEW_UNSET(arena, uint32_t, count);
    const int32_t *fans = cut_by_fans(&t, &cut, made.mesh.indices);
    cut_attributes(&made, &cut);
    Vec3 *sums = NEW_UNSET(scratch, Vec3, t.fans.count + 1);
    const Vec4 *plain = made.mesh.tangents = sum_fans(&t, fans, cut.count, sums, arena);
    for (int i = 0; i < primitive->target_count; i++) {
        t.target = &primitive->targets[i];
        parallel_ranges(count / 3, JOB_TRIANGLES, weigh_triangles, &t);
        Vec4 *morphed = sum_fans(&t, fans, cut.count, sums, arena);
        for (int k = 0; k < cut.count; k++)
            morphed[k] = (Vec4){morphed[k].x - plain[k].x, morphed[k].y - plain[k].y, morphed[k].z - plain[k].z, 0};
        ((MorphTarget *)made.targets)[i].tangents = morphed; // the cut's own copy
    }
    *primitive = made;
    arena_free(scratch);
}
