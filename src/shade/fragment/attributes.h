// What a packet's samples take from their triangles' corners. Part of interpolate.simd.c.
#pragma once

#include "lanes/functions.h"
#include "shade/fragment/bend.h"
#include "shade/fragment/corners.h"

// How the two weights change across the sample's 2 × 2 quad, on its own triangle.
typedef struct {
    vec2v across, down;
} WeightSteps;

LANES_INLINE TexCoords texture_coords(const Corners *corners, const WeightSteps *steps, const vec2v uv[3])
{
    vec2v first = {uv[1].x - uv[0].x, uv[1].y - uv[0].y}, second = {uv[2].x - uv[0].x, uv[2].y - uv[0].y};
    return (TexCoords){
        between(corners, uv[0].x, uv[1].x, uv[2].x),
        between(corners, uv[0].y, uv[1].y, uv[2].y),
        {first.x * steps->across.x + second.x * steps->across.y,
         first.y * steps->across.x + second.y * steps->across.y},
        {first.x * steps->down.x + second.x * steps->down.y, first.y * steps->down.x + second.y * steps->down.y}};
}

// The corners' Vertex records: position and u, normal and v.
typedef struct {
    vec4v position[3], normal[3];
} Vertices;

LANES_INLINE vec3v edge_to(const Vertices *vertices, int corner)
{
    return sub(xyz(vertices->position[corner]), xyz(vertices->position[0]));
}

LANES_INLINE void find_normals(const Corners *corners, const Vertices *vertices, bool needs_face, Fragments *fragments,
                               Placement *placement)
{
    const ShadedDraw *draw = corners->draw[0];
    Matrices to_world = LOAD_MATRICES(corners, normals);
    bool flat = !draw->mesh->has_normals, bent = fragments->material->type->bends_normals && !draw->mesh->is_bent;
    vec3v normals[3] = {xyz(vertices->normal[0]), xyz(vertices->normal[1]), xyz(vertices->normal[2])};
    if (flat || needs_face) {
        vec3v face = cross(edge_to(vertices, 1), edge_to(vertices, 2));
        placement->face_normal = unit(transformed(&to_world, face));
        if (flat && !bent) {
            fragments->normal = placement->face_normal;
            return;
        }
        if (flat)
            normals[0] = normals[1] = normals[2] = unit(face);
    }
    for (int i = 0; bent && i < 3; i++)
        normals[i] = unified_normal(normals[i], sub(xyz(vertices->position[i]), last_column(&to_world)),
                                    fragments->material->bend.unify_normals);
    if (draw->keeps_angles) {
        fragments->normal = unit(transformed(&to_world, between3(corners, normals[0], normals[1], normals[2])));
        return;
    }
    UNROLL
    for (int i = 0; i < 3; i++)
        normals[i] = unit(transformed(&to_world, normals[i]));
    fragments->normal = unit(between3(corners, normals[0], normals[1], normals[2]));
}

// A mesh without a second set gives its first again.
LANES_INLINE void corner_uvs(const Corners *corners, const Vertices *vertices, bool second, vec2v uv[3])
{
    UNROLL
    for (int i = 0; i < 3; i++)
        uv[i] = (vec2v){vertices->position[i].w, vertices->normal[i].w};
    if (!second || !corners->draw[0]->mesh->uvs2)
        return;
    vec4v own[3];
    LOAD_CORNERS(own, corners, uvs2);
    UNROLL
    for (int i = 0; i < 3; i++)
        uv[i] = (vec2v){own[i].x, own[i].y};
}

// The mesh's tangent or the triangle's ∂P/∂u, made perpendicular to the normal; the bitangent points toward falling v.
LANES_INLINE void find_frame(const Corners *corners, const Vertices *vertices, Fragments *fragments)
{
    Matrices to_world = LOAD_MATRICES(corners, world);
    vec3v N = fragments->normal, T;
    floatv side;
    fragments->tangent_sign = splat(0);
    if (corners->draw[0]->mesh->tangents) {
        vec4v tangents[3];
        LOAD_CORNERS(tangents, corners, tangents);
        vec4v tangent = between4(corners, tangents);
        T = transformed(&to_world, xyz(tangent));
        fragments->tangent_sign = choose(less(tangent.w, 0), -1, 1);
        side = tangent.w * last_column(&to_world).x;
    } else {
        vec2v uv[3];
        corner_uvs(corners, vertices, material_tangent_uv(fragments->material) == 2, uv);
        floatv du1 = uv[1].x - uv[0].x, dv1 = uv[1].y - uv[0].y, du2 = uv[2].x - uv[0].x, dv2 = uv[2].y - uv[0].y;
        floatv area = du1 * dv2 - du2 * dv1, inverse = choose(equal(area, 0), 0, 1 / area);
        vec3v e1 = transformed(&to_world, edge_to(vertices, 1)), e2 = transformed(&to_world, edge_to(vertices, 2));
        T = scale(sub(scale(e1, dv2), scale(e2, dv1)), inverse);
        side = -dot(cross(N, T), scale(sub(scale(e2, du1), scale(e1, du2)), inverse));
    }
    T = reject(T, N);
    maskv usable = greater(length_squared(T), 0x1p-100f) & less(length_squared(T), INFINITY);
    if (!all(usable)) {
        T = choose3(usable, T, any_across(N));
        side = choose(usable, side, -1);
    }
    fragments->tangent = unit(T);
    fragments->bitangent = scale(cross(N, fragments->tangent), choose(less(side, 0), -1, 1));
}

// Some engines hand these from the vertices to the pixel, and use them as they arrive: neither unit nor perpendicular.
LANES_INLINE void find_vertex_frame(const Corners *corners, const Vertices *vertices, Fragments *fragments)
{
    const Mesh *mesh = corners->draw[0]->mesh;
    vec4v tangents[3] = {0};
    if (mesh->tangents)
        LOAD_CORNERS(tangents, corners, tangents);
    vec3v columns[3][3];
    for (int i = 0; i < 3; i++) {
        vec3v N = unit(xyz(vertices->normal[i])), T = unit(xyz(tangents[i]));
        columns[0][i] = T, columns[1][i] = scale(cross(N, T), tangents[i].w), columns[2][i] = N;
    }
    Matrices to_world = LOAD_MATRICES(corners, world);
    for (int i = 0; i < 3; i++) {
        vec3v column = between3(corners, columns[i][0], columns[i][1], columns[i][2]);
        fragments->vertex_frame[i] = transformed(&to_world, column);
        fragments->normal_length = mesh->has_normals ? sqrtv(length_squared(column)) : splat(1);
    }
}

LANES_INLINE void find_axes(const Corners *corners, Fragments *fragments)
{
    Matrices to_world = LOAD_MATRICES(corners, axes);
    for (int i = 0; i < 3; i++)
        fragments->axes[i] = unit(transformed(&to_world, splat3((Vec3){i == 0, i == 1, i == 2})));
}

// A hash of the draw's first triangle and of the bits of the first corner's position, which a GPU has as a flat
// varying.
LANES_INLINE uintv layer_key(const TileContext *context, intv instance, vec4v corner)
{
    intv first = gather_int(&context->draws->pose->draws->first_triangle, instance * (int)(sizeof(Draw) / sizeof(int)));
    return random_key(random_key(random_key((uintv)first, (intv)corner.x), (intv)corner.y), (intv)corner.z);
}

// x, y and depth in clip space.
#define CLIP_POSITION(corners, lane, rows, p)                             \
    ((vec3v){row_times(QUADS_OF((corners)->one_draw, lane, (rows).x), p), \
             row_times(QUADS_OF((corners)->one_draw, lane, (rows).y), p), \
             row_times(QUADS_OF((corners)->one_draw, lane, (rows).depth), p)})

LANES_INLINE floatv row_times(vec4v row, vec3v p)
{
    return dot(xyz(row), p) + row.w;
}

// Both ends are projected in the same way, so that what stands still has exactly none.
LANES_INLINE vec2v find_velocity(const TileContext *context, const Corners *corners, const Vertices *vertices)
{
    const DrawMotion *motion[LANES];
    const float *arrays[LANES];
    for (int lane = 0; lane < (corners->one_draw ? 1 : LANES); lane++) {
        motion[lane] = context->draws->motion + (corners->draw[lane] - context->draws->shaded);
        arrays[lane] = &motion[lane]->vertices_before->position.x;
    }
    CornerAddresses addresses;
    address_corners(&addresses, corners, arrays, sizeof(Vertex) / sizeof(float));
    vec4v earlier[3];
    load_corners(earlier, corners, &addresses, 0);
    vec3v point = xyz(between4(corners, vertices->position)), point_before = xyz(between4(corners, earlier));
    vec3v now = CLIP_POSITION(corners, lane, motion[lane]->now, point),
          before = CLIP_POSITION(corners, lane, motion[lane]->before, point_before);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only the tiles of a picture ask for velocity
    const View *view = context->raster->view;
    if (view->orthographic)
        now.z = before.z = splat(1);
    floatv x = (now.x / now.z - before.x / before.z) * (0.5f * (float)view->width);
    floatv y = (before.y / before.z - now.y / now.z) * (0.5f * (float)view->height);
    maskv known = greater(before.z, 0) & less(absv(x) + absv(y), INFINITY);
    return (vec2v){choose(known, x, 0), choose(known, y, 0)};
}

LANES_INLINE void find_texture_coords(const Corners *corners, const Vertices *vertices, const WeightSteps *steps,
                                      unsigned needs, Fragments *fragments)
{
    vec2v uv[3];
    corner_uvs(corners, vertices, false, uv);
    fragments->uv = texture_coords(corners, steps, uv);
    if (!(needs & NEEDS_UV2))
        return;
    corner_uvs(corners, vertices, true, uv);
    fragments->uv2 = texture_coords(corners, steps, uv);
}

LANES_INLINE void turn_back_faces(maskv back, unsigned needs, Fragments *fragments)
{
    // A shadow map sees the backs of one-sided faces too. Their holes must be those that the camera sees.
    if (!any(back) || !fragments->material->double_sided || fragments->material->type->bends_normals)
        return;
    floatv sign = choose(back, -1, 1);
    fragments->normal = scale(fragments->normal, sign);
    if (needs & NEEDS_FRAME) {
        fragments->tangent = scale(fragments->tangent, sign);
        fragments->bitangent = scale(fragments->bitangent, sign);
    }
}
