// What touchstone puts before every GLSL shader.

struct TsVertex {
    vec3 position, normal, tangent; // in the world, after skinning
    vec2 uv, uv2;
    vec4 color;
    vec3 object_position; // the same point in the mesh's own space
    vec4 custom;          // starts as zero, and reaches TsFragment
    vec3 object_origin;   // where the origin of the mesh's own space lies in the world
};

struct TsFragment {
    vec3 position, normal, tangent, bitangent; // in the world; on a back face the last three are turned round
    vec2 uv, uv2;
    vec4 color; // of the vertices; white without
    vec3 view;  // unit, to the eye
    float depth; // along the camera's axis
    bool front;
    vec4 custom;
    vec2 pixel; // from the top left, with centres at .5
    float time_left; // of hot metal's cooling, on this object: from 1 down to 0, and 0 before it starts
    float tangent_sign; // the w of the mesh's own tangent, 1 or -1; 0 if it has none
    bool for_shadow;    // whether a shadow map is being drawn
    mat3 vertex_frame;   // the vertices' tangent, bitangent and normal, interpolated and times the object's matrix, up to a factor
    float normal_length; // of the vertices' unit normals, interpolated
};

struct TsSurface {
    vec3 albedo;
    float alpha;
    vec3 normal, emission;
    float roughness, metallic, occlusion;
};

const int ts_directional = 0, ts_point = 1, ts_spot = 2;

struct TsLight {
    vec3 direction; // unit, to the light
    vec3 color;     // after falloff, before shadow
    float shadow;   // 1 is fully lit
    int type;
    float distance; // 0 for a directional light
    vec4 custom;    // the light's
};

struct TsReflected {
    vec3 diffuse, specular;
};

struct TsParticle {
    vec3 position; // of its centre, in the world
    vec2 uv;       // 0 to 1 across the sprite
    vec2 pixel;
    float age; // 0 at birth, 1 at death
    float speed, size;
    float depth, scene_depth; // its own, and that of the opaque surface behind it
};

struct TsLamp {
    int type;
    float distance, range;                 // the range is infinite if it has none
    float cos_angle, cos_inner, cos_outer; // from its axis: to the point, and to its cones (-1 and -2 without)
    vec3 position;                         // of the point that is lit
    vec3 direction, axis;                  // unit: from the point to the lamp, and the way that the lamp faces
    vec4 custom;                           // the light's
};

struct TsShadow {
    vec2 texel;       // where the biased point lies in the map, with centres at .5
    float depth;      // its distance along the map's axis
    float texel_size; // in the world, there
    int type;         // of the light
    int size, pcf;    // as in the light's `shadow`
    vec3 position;    // in the world, before any bias
    vec2 slope;       // how the surface's own depth changes over one texel across, and one down
    vec2 pixel;       // of the picture, for noise
    int map;          // the cascade, or the face of a cube, from 0
    vec3 normal;      // the mesh's, and not turned round on a back face
    vec3 light;       // the light's position
    float near, far;  // the depths at which casters are clipped; they may be infinite
    vec4 custom;      // as in the light's `shadow`
};

uniform float ts_time;
uniform vec2 ts_size;   // of the picture, in pixels
uniform vec3 ts_eye;    // the camera's place in the world
uniform mat4 ts_view;   // from the world to the camera's space, in which it looks down -Z
uniform mat4 ts_projection; // from there to clip space, where z runs from -w to w
uniform int ts_tonemap_choice; // 0 none, 1 reinhard, 2 hable, 3 aces, 4 neutral, 5 agx
uniform float ts_exposure;     // in stops
uniform bool ts_encodes;       // whether each fragment is encoded, so that ts_output runs
uniform vec4 ts_background;
uniform vec3 ts_ambient_color; // the scene's `ambient` alone
uniform vec3 ts_hemisphere_mean; // the hemisphere lights give a normal N: mean + slope * N
uniform mat3 ts_hemisphere_slope;
uniform vec3 ts_harmonics[9]; // the environment's mean about a normal: the factors of 1, y, z, x, xy, yz, 3zz - 1, zx, xx - yy
uniform int ts_fog_type; // 0 none, 1 linear, 2 exp, 3 exp2
uniform vec3 ts_fog_color;
uniform float ts_fog_near, ts_fog_far, ts_fog_density;

// For ts_post: the picture so far, and the passes of these names.
uniform sampler2D ts_color, ts_depth, ts_normal, ts_albedo, ts_emission, ts_roughness, ts_metallic, ts_velocity;
// For a material whose `transmission` is above 0: the opaque picture, with mip levels.
uniform sampler2D ts_opaque;

// The hooks. A shader defines those that it wants.
void ts_vertex(inout TsVertex v);
void ts_surface(TsFragment f, inout TsSurface s);
void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r);
void ts_indirect(TsFragment f, TsSurface s, inout TsReflected r);
vec3 ts_finish(TsFragment f, TsSurface s, vec3 color);
vec4 ts_particle(TsParticle p, vec4 color);
float ts_falloff(TsLamp lamp);
float ts_shadow(TsShadow s);
vec3 ts_tonemap(vec3 color);
vec4 ts_output(TsFragment f, vec4 encoded);
vec4 ts_post(vec2 uv);

// The bodies from here on only satisfy the compiler: touchstone supplies the real ones.

// What each hook replaces: the scene's shader, the engine's, or else the built-in step.
void ts_base_vertex(inout TsVertex v) {}
void ts_base_surface(TsFragment f, inout TsSurface s) {}
void ts_base_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {}
void ts_base_indirect(TsFragment f, TsSurface s, inout TsReflected r) {}
vec3 ts_base_finish(TsFragment f, TsSurface s, vec3 color) { return color; }
vec4 ts_base_particle(TsParticle p, vec4 color) { return color; }
float ts_base_falloff(TsLamp lamp) { return 0.0; }
float ts_base_shadow(TsShadow s) { return 0.0; }
vec3 ts_base_tonemap(vec3 color) { return color; }
vec4 ts_base_output(TsFragment f, vec4 encoded) { return encoded; }

// The scene's ambient and hemisphere lights, plus the environment's cosine-weighted mean about the normal.
vec3 ts_ambient(vec3 normal) { return normal; }
// What a probe, or else the environment, shows along a direction. Alpha is 0 where there is neither.
vec4 ts_reflection(vec3 position, vec3 direction, float roughness) { return vec4(0); }
// For a material whose `transmission` is above 0: how long its mesh's axes are in the world.
vec3 ts_mesh_scale(TsFragment f) { return vec3(1); }
// For ts_shadow: 1 if the texel leaves the point lit, else 0; and the depth of the caster there, infinite without one.
float ts_shadow_tap(TsShadow s, ivec2 texel) { return 0.0; }
float ts_shadow_depth(TsShadow s, ivec2 texel) { return 0.0; }
// Where any point of the world lies in that map, with no bias: its texel in xy, and its depth in z.
vec3 ts_shadow_place(TsShadow s, vec3 position) { return position; }

void main() {}
