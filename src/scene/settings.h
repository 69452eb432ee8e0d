// The parts of a scene that say how its picture is made.
#pragma once

#include "math/vector.h"
#include "program/use.h"

typedef enum { SHADING_SAMPLE, SHADING_CENTER, SHADING_CENTROID } ShadingRate;
typedef enum { TARGET_FLOAT, TARGET_ENCODED } TargetKind;

typedef struct {
    int width, height, samples;
    ShadingRate shading; // the last two are ordinary MSAA
    TargetKind target;
    bool mirror_samples;
    const Vec2 *sample_places; // in pixels, where a profile has its own; NULL for the standard ones
} ImageSettings;

typedef enum { LIGHTING_PHYSICAL, LIGHTING_UNITY } Lighting;
typedef enum { GBUFFER_FLOAT, GBUFFER_PACKED96 } GBufferLayout;
typedef enum { TONEMAP_NONE, TONEMAP_REINHARD, TONEMAP_HABLE, TONEMAP_ACES, TONEMAP_NEUTRAL, TONEMAP_AGX } Tonemap;
typedef enum { FOG_NONE, FOG_LINEAR, FOG_EXP, FOG_EXP2 } FogType;

typedef struct {
    FogType type;
    Color color;
    float near, far, density;
} Fog;

typedef struct {
    const char *preset; // NULL: the scene names none
    ShaderUse shader;   // it has no program: its hooks lie under those of the materials and the scene
} Engine;

typedef struct {
    bool enabled;
    float intensity, threshold, knee, scatter;
    int levels;
} Bloom;

typedef struct {
    bool enabled;
    float amount;
    float frame_time; // the velocity pass uses it even when the blur is off
} MotionBlur;

enum { MAX_EFFECTS = 32 };

typedef struct {
    ShaderUse shader;
} Effect;

typedef struct {
    float exposure;
    Tonemap tonemap;
    Bloom bloom;
    MotionBlur motion_blur;
    Effect *effects;
    int effect_count;
    bool tonemap_background;
    float gamma; // 0: the sRGB curve
    const char *lut_file;
    const struct ColorTable *lut; // or NULL
} Post;

// Whether a pixel of `color` depends on others of `hdr`.
static inline bool post_needs_whole_picture(const Post *post)
{
    return post->bloom.enabled || post->motion_blur.enabled || post->effect_count;
}
