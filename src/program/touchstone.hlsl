// What touchstone puts before every HLSL shader: touchstone.glsl, which has the comments, in HLSL.

struct TsVertex {
    float3 position, normal, tangent;
    float2 uv, uv2;
    float4 color;
    float3 object_position;
    float4 custom;
    float3 object_origin;
};

struct TsFragment {
    float3 position, normal, tangent, bitangent;
    float2 uv, uv2;
    float4 color;
    float3 view;
    float depth;
    bool front;
    float4 custom;
    float2 pixel;
    float time_left;
    float tangent_sign;
    bool for_shadow;
    float3x3 vertex_frame;
    float normal_length;
};

struct TsSurface {
    float3 albedo;
    float alpha;
    float3 normal, emission;
    float roughness, metallic, occlusion;
};

static const int ts_directional = 0, ts_point = 1, ts_spot = 2;

struct TsLight {
    float3 direction;
    float3 color;
    float shadow;
    int type;
    float distance;
    float4 custom;
};

struct TsReflected {
    float3 diffuse, specular;
};

struct TsParticle {
    float3 position;
    float2 uv;
    float2 pixel;
    float age;
    float speed, size;
    float depth, scene_depth;
};

struct TsLamp {
    int type;
    float distance, range;
    float cos_angle, cos_inner, cos_outer;
    float3 position;
    float3 direction, axis;
    float4 custom;
};

struct TsShadow {
    float2 texel;
    float depth;
    float texel_size;
    int type;
    int size, pcf;
    float3 position;
    float2 slope;
    float2 pixel;
    int map;
    float3 normal, light;
    float near, far;
    float4 custom;
};

uniform float ts_time;
uniform float2 ts_size;
uniform float3 ts_eye;
uniform float4x4 ts_view;
uniform float4x4 ts_projection;
uniform int ts_tonemap_choice;
uniform float ts_exposure;
uniform bool ts_encodes;
uniform float4 ts_background;
uniform float3 ts_ambient_color;
uniform float3 ts_hemisphere_mean;
uniform float3x3 ts_hemisphere_slope;
uniform float3 ts_harmonics[9];
uniform int ts_fog_type;
uniform float3 ts_fog_color;
uniform float ts_fog_near, ts_fog_far, ts_fog_density;

Texture2D ts_color, ts_depth, ts_normal, ts_albedo, ts_emission, ts_roughness, ts_metallic, ts_velocity;
Texture2D ts_opaque;

void ts_base_vertex(inout TsVertex v) {}
void ts_base_surface(TsFragment f, inout TsSurface s) {}
void ts_base_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {}
void ts_base_indirect(TsFragment f, TsSurface s, inout TsReflected r) {}
float3 ts_base_finish(TsFragment f, TsSurface s, float3 color) { return color; }
float4 ts_base_particle(TsParticle p, float4 color) { return color; }
float ts_base_falloff(TsLamp lamp) { return 0.0; }
float ts_base_shadow(TsShadow s) { return 0.0; }
float3 ts_base_tonemap(float3 color) { return color; }
float4 ts_base_output(TsFragment f, float4 encoded) { return encoded; }

float3 ts_ambient(float3 normal) { return normal; }

float4 ts_reflection(float3 position, float3 direction, float roughness) { return (float4)0; }

float3 ts_mesh_scale(TsFragment f) { return (float3)1; }

float ts_shadow_tap(TsShadow s, int2 texel) { return 0.0; }
float ts_shadow_depth(TsShadow s, int2 texel) { return 0.0; }
float3 ts_shadow_place(TsShadow s, float3 position) { return position; }

// The entry point. For a compiler that drops what nothing calls, name the shader's hooks: -DTS_HOOKS="TS_SURFACE TS_LIGHT"
#ifdef TS_HOOKS
void ts_vertex(inout TsVertex v);
void ts_surface(TsFragment f, inout TsSurface s);
void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r);
void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r);
float3 ts_finish(TsFragment f, TsSurface s, float3 color);
float4 ts_particle(TsParticle p, float4 color);
float ts_falloff(TsLamp lamp);
float ts_shadow(TsShadow s);
float3 ts_tonemap(float3 color);
float4 ts_output(TsFragment f, float4 encoded);
float4 ts_post(float2 uv);

#define TS_VERTEX { TsVertex v = (TsVertex)0; ts_vertex(v); }
#define TS_SURFACE { TsSurface s = (TsSurface)0; ts_surface((TsFragment)0, s); }
#define TS_LIGHT { TsReflected r = (TsReflected)0; ts_light((TsFragment)0, (TsSurface)0, (TsLight)0, r); }
#define TS_INDIRECT { TsReflected r = (TsReflected)0; ts_indirect((TsFragment)0, (TsSurface)0, r); }
#define TS_FINISH ts_finish((TsFragment)0, (TsSurface)0, (float3)0);
#define TS_PARTICLE ts_particle((TsParticle)0, (float4)0);
#define TS_FALLOFF ts_falloff((TsLamp)0);
#define TS_SHADOW ts_shadow((TsShadow)0);
#define TS_TONEMAP ts_tonemap((float3)0);
#define TS_OUTPUT ts_output((TsFragment)0, (float4)0);
#define TS_POST ts_post((float2)0);
void main() {
    bool never = false;
    if (never) { TS_HOOKS }
}
#else
void main() {}
#endif
