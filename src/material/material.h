// Materials: the fields that any stage of the renderer may read, a type, and a block of parameters that only the type's
// own files understand. Fields are named as their scene keys; the tables hold the defaults, ranges and help.
#pragma once

#include "material/layer.h"
#include "params/reader.h"
#include "program/use.h"

// What a material reads beyond position, view and normal.
typedef enum {
    NEEDS_UV = 1,
    NEEDS_UV2 = 2,
    NEEDS_FRAME = 4,
    NEEDS_AXES = 8,
    NEEDS_OPAQUE = 16,     // the picture of what lies behind it, and its mesh's scale
    NEEDS_NO_GBUFFER = 32, // as a type's `skips_gbuffer`
    NEEDS_VERTEX_FRAME = 64,
} FragmentNeeds;

// A row's `tags` are these, and the FragmentNeeds that it brings once it has a texture or a number above 0.
enum {
    SHAPES_HOLES = 1 << 6,        // it decides where light gets through; of a colour, the alpha does
    SHAPES_SHADOW_HOLES = 1 << 7, // the same, but in shadow maps alone
};

// A type is a header in types/, a shader in shade/materials/ and a line in registry.h. Nothing asks which type a
// material has: it asks for one of these traits.
typedef struct {
    ParamTable table; // its name, and its keys
    unsigned needs;   // FragmentNeeds that it has whatever its keys say

    bool for_particles;       // and not for meshes
    bool ignores_shape;       // its colour depends on no position, normal or view
    bool reflects_probes;     // and the environment
    bool lit_by_engines;      // an engine's ts_light and ts_indirect replace its own
    bool skips_gbuffer;       // the packed G-buffer has no room for it, so it is lit from exact values
    bool keeps_normal_length; // its normal need not be unit, even after the packed G-buffer
    bool keeps_side;          // shadows are looked up on the side of its normal, wherever the light is
    bool bends_normals;       // as Material.bend says. Back faces then keep theirs

    struct {
        const char *subject; // a file of starter/files/
        const char *keys;    // that make the bare type worth looking at
    } starter;
} MaterialType;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND, ALPHA_DITHER, ALPHA_SORTED } AlphaMode;

// Alpha is divided by a cut-off, so that thin strands become opaque.
typedef struct {
    bool on;
    float cutoff, shadow_cutoff;
} Thickening;

// Vertex normals are bent toward those of a sphere, so that cards shade as one volume.
typedef struct {
    float unify_normals;
    bool smooth_normals, has_center;
    Vec3 center;
} NormalBend;

// Of a material that changes by itself, in seconds. Each object may start it at a time of its own.
typedef struct {
    float start, duration;
} Timing;

// The share of it that is still to come; 0 before it starts, and after it ends.
static inline float timing_left(Timing timing, double time)
{
    // The start is a float, so the time is rounded alike: a cut made at 0.1 s is hot at 0.1 s.
    double elapsed = (float)time == timing.start ? 0 : time - timing.start;
    return elapsed < 0 || elapsed >= timing.duration ? 0 : (float)(1 - elapsed / timing.duration);
}

// The glow of a cut, which lasts for the material's Timing.
typedef struct {
    Map heat_map;
    Vec2 heat_tiling;
    float heat_map_min, heat_darkening, heat_wave, heat_wave_frequency, emission_boost;
} Heat;

enum { BAKE_GROUPS = 5, USUAL_BAKE_SIZE = 256, MAX_BAKE_SIZE = 4096 };

typedef enum { BAKE_NONE, BAKE_ONE_MAP, BAKE_FIVE_GROUPS } BakeChoice;

typedef struct {
    Map maps[BAKE_GROUPS];
    int count;       // 0, 1 or BAKE_GROUPS
    BakeChoice bake; // what the loader makes if there are none
    int bake_size;   // or 0
    float bake_floor;
} SelfShadow;

typedef struct {
    const char *name;
    int id; // in the material_id pass: its place in the scene + 1
    const MaterialType *type;
    int variant; // the type's place in the registry

    Color albedo, emission;
    Map albedo_map, opacity_map, emission_map, normal_map, occlusion_map;
    float normal_scale, occlusion_strength;
    Vec2 tiling, uv_offset;
    bool flip_v, double_sided, cast_shadow;
    AlphaMode alpha_mode;
    float alpha_cutoff;
    Layer *layers;
    int layer_count;
    ShaderUse shader;

    // Zero unless the type has rows for them.
    Map roughness_map;
    Thickening thickening;
    NormalBend bend;
    Timing timing;
    Heat heat;
    SelfShadow self_shadow;

    _Alignas(max_align_t) char own[1280];
} Material;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// A material's parameter block, for those who know that it holds an `Own`.
#define OWN(Own, material) \
    _Generic(material, const Material * : (const Own *)(material)->own, Material * : (Own *)(material)->own)

// The same for rows: a Material as a struct whose `own` is an `Own`.
#define MATERIAL_WITH(Own)                                                                        \
    struct {                                                                                      \
        char common[offsetof(Material, own)];                                                     \
        Own own;                                                                                  \
        _Static_assert(sizeof(Own) <= sizeof PARAM_MEMBER(Material, own), "make room for " #Own); \
    }
// NOLINTEND(bugprone-macro-parentheses)

// Its variants are the types' tables.
extern const ParamTable material_table;

// Ended by NULL.
extern const MaterialType *const material_types[];

// NULL if there is none.
const MaterialType *material_type_named(const char *name);

// A material of the type of this name, with every key left out.
Material material_default(const char *type);

// The keys of `json` over those of `under`, or over the defaults. Either may be NULL. Even after an error it has a
// type.
Material material_read(const Json *json, const Material *under, Spot spot, Reader *reader);

// Makes it `unlit`. Its colours, alpha and holes stay.
void material_drop_lighting(Material *material);

static inline bool material_blends(const Material *material)
{
    return material->alpha_mode == ALPHA_BLEND || material->alpha_mode == ALPHA_SORTED;
}

// The UV set whose u a tangent follows, where the mesh has none of its own.
static inline int material_tangent_uv(const Material *material)
{
    return material->normal_map.texture ? material->normal_map.uv : 1;
}

// Shadow maps cannot blend, so they dither in its place.
static inline bool material_dithers(const Material *material, bool for_shadow)
{
    return material->alpha_mode == ALPHA_DITHER || (for_shadow && material_blends(material));
}

// Whether some samples are dropped: by `mask`, by `dither` or by a layer's holes; in a shadow map, by any alpha.
bool material_has_holes(const Material *material, bool for_shadow);

// In the space of the mesh that has these bounds.
static inline Vec3 bend_center(const NormalBend *bend, Box bounds)
{
    return bend->has_center ? bend->center : box_center(bounds);
}
