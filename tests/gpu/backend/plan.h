// The plan of a frame: which way each material and each light goes through the pipeline.
//
// The exact mode is an ordinary deferred renderer that takes no short cut: a float G-buffer (or Lemma's, if the scene
// asks for it), one volume for each light, and objects in the order given. The tuned mode is the fastest that we know
// on llvmpipe: it sorts objects, quantises its G-buffer and shadow maps, lights by tiles and draws point sprites.
#pragma once

#include "scene.h"

// Everything but `color` and `hdr` is a pass of the opaque surfaces.
typedef enum {
    SHOW_COLOR,
    SHOW_HDR,
    SHOW_ALBEDO,
    SHOW_EMISSION,
    SHOW_ROUGHNESS,
    SHOW_METALLIC,
    SHOW_DIFFUSE,
    SHOW_SPECULAR,
    SHOW_SHADOW,
    SHOW_NORMAL,
    SHOW_VELOCITY,
    SHOW_DEPTH,
    SHOW_MATERIAL_ID,
    SHOW_OBJECT_ID,
    SHOW_TRIANGLE_ID,
    SHOW_RT1,
    SHOW_RT2,
    SHOW_RT3,
    SHOW_CASCADE,
    SHOW_COUNT,
    FIRST_PASS_OF_ONE_SAMPLE = SHOW_NORMAL // those before it are means of all samples
} Pass;

extern const char *const pass_names[SHOW_COUNT + 1];

typedef enum { LAYOUT_NONE, LAYOUT_WIDE, LAYOUT_PACKED96, LAYOUT_COMPACT } Layout;
typedef enum { VIA_GBUFFER, VIA_FORWARD, VIA_PREPASS, VIA_BLENDING, VIA_SORTING } MaterialRoute;

typedef struct {
    bool constant;  // it is compiled into the shaders;
    int lamp_index; // if not, this is its place in their buffer of lamps
    bool tiled;     // deferred lighting adds it by tiles, not by its volume
} LightRoute;

typedef struct {
    int x, y;
} Corner;

typedef struct {
    bool exact;
    Pass pass;
    bool float_output;
    Layout layout;
    MaterialRoute *materials;
    const cJSON *gbuffer_shader; // users' hooks that light the whole G-buffer, or NULL
    LightRoute *lights;
    int lamp_count, tile_falloff;
    bool has_volumes;
    bool straight_alpha; // the picture is a PNG, of a transparent background
    bool direct;         // light goes straight into the finished picture
    Corner *map_corners, atlas_size;
    bool coarse_shadows; // 16 bits
} Plan;

// Refuses what cannot be drawn.
Plan plan_frame(const Scene *scene, bool exact, Pass pass, bool float_output);

// Whether it would go through the wide or the packed G-buffer, but for users' hooks.
bool fits_a_gbuffer(const Material *material);

// Whether the compact layout and the tuned response say all there is to say of a material.
bool is_plain_pbr(const Material *material);

// Whether it is `pbr` with a clearcoat, anisotropy, iridescence or transmission; and whether it has the last.
bool is_extended_pbr(const Material *material);
bool is_glass(const Material *material);
