// Meshes, for the camera or for a shadow map.
#include "mesh_varyings.glsl"
#include "hooks/vertex.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec2 uv2;
layout(location = 5) in vec4 color;
layout(location = 6) in vec3 previous_position;

// For each instance. A matrix comes as its three rows, so it multiplies from the right.
layout(location = 7) in mat3x4 world;
layout(location = 10) in mat3x4 world_for_normals; // with the two IDs and the handedness in its fourth column
layout(location = 13) in mat3x4 previous_world;

invariant gl_Position; // for the prepass

layout(location = 0) uniform mat4 shadow_view_projection;
layout(location = 1) uniform vec4 shadow_depth_plane;
layout(location = 2) uniform vec3 hair_center;

#if HAS_MATERIAL && IS_HAIR
// Bent toward a sphere's, so that the cards shade as one volume.
vec3 own_normal()
{
    vec3 outward = unit(position - hair_center);
    return unit(mix(dot(normal, outward) < 0. ? -normal : normal, outward, material_unify_normals));
}
#else
#define own_normal() normal
#endif

#if HOOKED_VERTEX
TsVertex vertex_at(vec3 P, vec3 own_position, vec3 N)
{
    vec3 across = cross(N, abs(N.y) > 0.999 ? vec3(1, 0, 0) : vec3(0, 1, 0));
    return TsVertex(P, N, unit(HAS_TANGENTS == 1 ? v_tangent.xyz : across), uv, uv2, HAS_COLORS == 1 ? color : vec4(1),
                    own_position, vec4(0));
}

void run_hook(inout vec3 P, inout vec3 previous_P)
{
    vec3 N = HAS_NORMALS == 1 ? v_normal : vec3(0), x = previous_world[0].xyz, y = previous_world[1].xyz;
    mat3 cofactors = mat3(cross(y, previous_world[2].xyz), cross(previous_world[2].xyz, x), cross(x, y));
    vec3 previous_N = HAS_NORMALS == 1 ? unit(normal * cofactors) * world_for_normals[2].w : N;
    previous_P = moved_before(vertex_at(previous_P, previous_position, previous_N)).position;
    TsVertex v = moved(vertex_at(P, position, N));
    P = v.position;
    v_normal = unit(v.normal);
    v_tangent.xyz = unit(v.tangent);
    v_uv = v.uv;
    v_uv2 = v.uv2;
    v_color = v.color;
    v_custom = v.custom;
}
#endif

void main()
{
    vec3 P = vec4(position, 1) * world, previous_P = vec4(previous_position, 1) * previous_world;
    v_normal = unit(vec4(own_normal(), 0) * world_for_normals);
    v_tangent = vec4(vec4(tangent.xyz, 0) * world, tangent.w * world_for_normals[2].w);
    v_uv = uv;
    v_uv2 = uv2;
    v_color = color;
    v_custom = vec4(0);
#if HOOKED_VERTEX
    run_hook(P, previous_P);
#endif
    gl_Position = CASTER == 1 ? shadow_view_projection * vec4(P, 1) : to_clip(P);
    v_position = P - camera_position;
    v_previous_clip = camera_previous_view_projection * vec4(previous_P, 1);
    v_shadow_depth = dot(shadow_depth_plane, vec4(P, 1));
    mat3 axes = transpose(mat3(world));
    v_axes = mat3(unit(axes[0]), unit(axes[1]), unit(axes[2]));
    v_scale = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    gl_PointSize = 1.;
    v_ids = ivec2(world_for_normals[0].w, world_for_normals[1].w);
    uvec3 bits = floatBitsToUint(position);
    v_layer = pcg(pcg(pcg(uint(v_ids.y) + bits.x) + bits.y) + bits.z);
}
