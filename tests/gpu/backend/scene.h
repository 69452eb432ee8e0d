// An export folder in memory (docs/export.md). What only the shaders need stays JSON.
#pragma once

#include "json.h"
#include "support.h"

// In the order of mesh.vert's inputs.
typedef enum { POSITION, NORMAL, TANGENT, UV, UV2, COLOR, PREVIOUS_POSITION, ATTRIBUTE_COUNT } Attribute;

// Part of scene.bin.
typedef struct {
    size_t offset;
    int count; // 0: there is none
} Accessor;

typedef struct {
    Accessor attributes[ATTRIBUTE_COUNT], indices;
    Box bounds;
    int material;
    int mode; // glTF's numbers are OpenGL's: points, lines or triangles
} Mesh;

enum { MODE_POINTS, MODE_LINES, MODE_TRIANGLES = 4 };

typedef struct {
    int mesh, object, first_triangle;
    Mat4 world, previous_world;
} Draw;

typedef enum { UNLIT, PBR, STANDARD, BLINN_PHONG, HOT_METAL, FABRIC, HAIR, PARTICLE, TYPE_COUNT } MaterialType;
typedef enum { OPAQUE, MASK, BLEND, DITHER, SORTED } AlphaMode;

extern const char *const material_types[TYPE_COUNT + 1];

enum { MAX_MAPS = 30 };

typedef struct {
    const cJSON *json;
    MaterialType type;
    AlphaMode alpha_mode;
    bool double_sided, cast_shadow;
    bool perforated;             // by alpha, a layer or `discard`; shadow maps dither what the camera blends
    const cJSON *maps[MAX_MAPS]; // its layers' too; a map's place here is its texture unit
    int map_count;
    const cJSON *shader;                // users', or NULL
    bool moves_vertices, shades_itself; // by ts_vertex; by the hooks of a fragment
} Material;

typedef enum { DIRECTIONAL, POINT, SPOT } LightType;

typedef struct {
    const cJSON *json, *shadow; // the second may be NULL
    LightType type;
    int falloff;
    Vec3 position, direction, color;
    float range; // 0: none
    float cos_inner, cos_outer;
    int first_map, map_count; // among the scene's shadow maps
} Light;

typedef struct {
    const cJSON *json;
    const Light *light;
    Mat4 view_projection; // upside down
    int size;
} ShadowMap;

typedef struct {
    Vec3 position, right, up, forward;
    Mat4 view, view_projection, previous_view_projection; // the last two are upside down
    bool orthographic, mirrored;
    float near;
    // In view space, a pixel position (X, Y) lies at corner + (X, Y)·step: at depth 1, or at any if orthographic.
    float corner[2], step[2];
    float depth_decode[2]; // z·[0] + [1] of the depth buffer's z is 1 / depth, or depth if orthographic
} Camera;

typedef struct {
    const char *folder;
    const cJSON *json; // frame.json
    int width, height, samples;
    Camera camera;
    bool moving; // something has a velocity
    Mesh *meshes;
    Draw *draws;
    Material *materials;
    Light *lights;
    ShadowMap *shadow_maps;
    int mesh_count, draw_count, material_count, light_count, shadow_map_count;
    long triangle_count;
} Scene;

Scene scene_read(const char *folder);

// Fills in the meshes and draws.
void gltf_read(Scene *scene);

// In view space.
static inline Vec3 camera_unproject(const Camera *camera, float x, float y, float depth)
{
    float spread = camera->orthographic ? 1 : depth;
    return (Vec3){(camera->corner[0] + x * camera->step[0]) * spread,
                  (camera->corner[1] + y * camera->step[1]) * spread, -depth};
}
