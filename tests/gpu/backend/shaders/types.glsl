// The types of the constants that are written from an export (constants.h). Every shader starts with this file.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DShadow;

// The export's words, in capitals.
const int UNLIT = 0, PBR = 1, STANDARD = 2, BLINN_PHONG = 3, HOT_METAL = 4, FABRIC = 5, HAIR = 6, PARTICLE = 7;
const int OPAQUE = 0, MASK = 1, BLEND = 2, DITHER = 3, SORTED = 4;
const int MULTIPLY = 0, OVER = 1, CUT = 2;
const int BLINN = 0, LEMMA = 1;
const int COTTON = 0, SILK = 1, GGX = 2;
const int U = 0, V = 1; // strand_axis
const int USUAL = -1, RED = 0, GREEN = 1, BLUE = 2, ALPHA = 3;
const int DIRECTIONAL = 0, POINT = 1, SPOT = 2;
const int PHYSICAL = 0, UNITY = 1, LINEAR = 2, EXP = 3, EXP2 = 4; // falloffs and fogs
const int NONE = 0, REINHARD = 1, HABLE = 2, ACES = 3, NEUTRAL = 4, AGX = 5;

struct Map {
    int unit; // -1 for a map that is left out
    int uv_set;
    mat3x2 transform;
    int channel;
    bool green_down, two_channel, premultiply, as_unity, is_signed;
};
const Map NO_MAP = Map(-1, 1, mat3x2(1), USUAL, false, false, false, false, false);

struct Layer {
    Map map, normal_map, detail_map, mask_map;
    vec4 color;
    float uv_set;
    vec2 tiling;
    float strength, normal_scale;
    int mode;
    vec2 up;         // below every normal if it is left out
    float roughness; // negative if it is left out
};

struct Stop {
    float age;
    vec4 color;
};

// This and Light are laid out as in tables.h.
struct MaterialRow {
    vec3 specular;
    int type;
    float roughness, metallic, specular_power;
    bool half_as_view;
    int specular_model;
};
const MaterialRow NO_MATERIAL = MaterialRow(vec3(0), UNLIT, 1., 0., 0., false, BLINN);

struct Light {
    vec3 position;
    float inverse_range2; // 0 for no range
    vec3 direction;
    int type;
    vec3 color;
    int falloff;
    float cos_inner, cos_outer;
};

struct Shadow {
    int first_map, map_count; // no maps: no shadow
    int size, pcf;
    float bias, normal_bias;
};
const Shadow NO_SHADOW = Shadow(0, 0, 0, 1, 0., 0.);

struct ShadowMap {
    mat4 to_texels;   // from the world to x and y in texels and z in 0..1, all times w
    vec4 depth_plane; // from the world to linear depth in 0..1
    vec3 axis;
    float texel_size; // in scene units, at w = 1
    vec2 corner;      // in the atlas
    float end;        // the forward depth at which a cascade ends
    float fade_rate;  // 1 / the depth over which it fades into the next
};
const ShadowMap NO_SHADOW_MAP = ShadowMap(mat4(0), vec4(0), vec3(0), 0., vec2(0), 0., 0.);

struct Cube {
    float intensity;
    float sizes[7];
};

struct Probe {
    vec3 position, box_min, box_max;
    bool box_projection;
};
