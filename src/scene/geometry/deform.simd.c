#include "scene/geometry/deform.h"

#include "lanes/vec3v.h"

typedef struct {
    vec3v position, normal, tangent;
    floatv handedness;
    vec4v uv, uv2, color;
} Corner;

static vec4v shifted(vec4v value, const Vec4 *differences, int first, int count, float weight)
{
    if (!differences)
        return value;
    vec4v difference = load_quads(&differences[first].x, count);
    return with_w(add_scaled(xyz(value), xyz(difference), splat(weight)), value.w + difference.w * weight);
}

static void morph(const Deformation *deformation, int first, int count, Corner *corner)
{
    const floatv zero = {0};
    for (int i = 0; i < deformation->primitive->target_count; i++) {
        const MorphTarget *target = &deformation->primitive->targets[i];
        float weight = deformation->morph_weights[i];
        if (weight == 0)
            continue;
        corner->position = xyz(shifted(with_w(corner->position, zero), target->positions, first, count, weight));
        corner->normal = xyz(shifted(with_w(corner->normal, zero), target->normals, first, count, weight));
        corner->tangent = xyz(shifted(with_w(corner->tangent, zero), target->tangents, first, count, weight));
        corner->uv = shifted(corner->uv, target->uvs, first, count, weight);
        corner->uv2 = shifted(corner->uv2, target->uvs2, first, count, weight);
        corner->color = shifted(corner->color, target->colors, first, count, weight);
    }
}

static vec3v times_rows(const vec3v rows[3], vec3v v)
{
    return (vec3v){dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)};
}

// Each vertex goes through the weighted sum of its joints' matrices, and its normal through that sum or its cofactors.
static void skin(const Deformation *deformation, int first, intv vertex, Corner *corner)
{
    const Primitive *primitive = deformation->primitive;
    size_t start = (size_t)first * primitive->influences;
    vec3v rows[3] = {0};
    floatv shift[3] = {0};
    for (int k = 0; k < primitive->influences; k++) {
        intv at = vertex * primitive->influences + k, joint = gather_int(primitive->joints + start, at);
        floatv weight = gather(primitive->weights + start, at);
        UNROLL
        for (int r = 0; r < 3; r++) {
            vec4v row = gather_quads(&deformation->joints->rows[0].x, 3 * joint + r);
            rows[r] = add_scaled(rows[r], xyz(row), weight);
            shift[r] += row.w * weight;
        }
    }
    const vec3v cofactors[3] = {cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])};
    floatv sign = choose(less(dot(rows[0], cofactors[0]), 0), -1, 1);
    corner->position = add(times_rows(rows, corner->position), (vec3v){shift[0], shift[1], shift[2]});
    corner->normal = deformation->normals == SKIN_MATRIX ? times_rows(rows, corner->normal)
                                                         : scale(times_rows(cofactors, corner->normal), sign);
    corner->tangent = times_rows(rows, corner->tangent);
    corner->handedness *= sign;
}

void ISA_NAME(deform_vertices)(const Deformation *deformation, int first_vertex, int end_vertex)
{
    const Mesh *mesh = &deformation->primitive->mesh;
    for (int first = first_vertex; first < end_vertex; first += LANES) {
        // Spare lanes repeat the last vertex.
        int count = end_vertex - first;
        intv vertex = minv(lane_index(), count - 1);
        const float *from = &mesh->vertices[first].position.x;
        vec4v position = gather_quads(from, 2 * vertex), normal = gather_quads(from, 2 * vertex + 1);
        vec4v tangent = mesh->tangents ? load_quads(&mesh->tangents[first].x, count) : (vec4v){0};

        Corner corner = {xyz(position), xyz(normal), xyz(tangent), tangent.w, {position.w, normal.w}};
        if (deformation->uvs2)
            corner.uv2 = load_quads(&mesh->uvs2[first].x, count);
        if (deformation->colors)
            corner.color = load_quads(&mesh->colors[first].r, count);
        if (deformation->morph_weights)
            morph(deformation, first, count, &corner);
        if (deformation->joints)
            skin(deformation, first, vertex, &corner);

        Vertex *to = &deformation->vertices[first];
        STORE_QUADS(lane, &to[vertex[lane]].position.x, with_w(corner.position, corner.uv.x));
        STORE_QUADS(lane, &to[vertex[lane]].normal.x, with_w(unit(corner.normal), corner.uv.y));
        if (mesh->tangents)
            store_quads(&deformation->tangents[first].x, count, with_w(unit(corner.tangent), corner.handedness));
        if (deformation->uvs2)
            store_quads(&deformation->uvs2[first].x, count, corner.uv2);
        if (deformation->colors) // glTF clamps them after morphing
            store_quads(&deformation->colors[first].r, count,
                        with_w(saturate3(xyz(corner.color)), saturate(corner.color.w)));
    }
}
