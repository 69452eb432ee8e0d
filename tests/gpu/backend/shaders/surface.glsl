// All that lighting knows of a sample, whether it comes straight from a material or out of a G-buffer.
struct Surface {
    int id; // of the material
    int type;
    vec3 P, V;
    float depth;   // along the camera's forward axis
    vec3 N;        // unit, except for blinn_phong
    vec3 face;     // the triangle's own normal, on the side of N
    vec2 velocity; // in pixels
    vec4 albedo;
    vec3 emission;
    float occlusion;
    float roughness; // or 1 - smoothness
    float metallic;
    vec3 specular; // pbr's factor, standard's colour or blinn_phong's intensity
    float specular_power;
    bool half_as_view;
    int specular_model;
    vec3 specular_color; // pbr
    vec3 thread;    // fabric and hair
    vec3 variation; // hair
    float baked[5]; // self-shadow
#if EXTENDED_PBR
    float coat_weight, coat_roughness; // the first has the Fresnel term in it
    vec3 coat_normal;
    float anisotropy;
    vec3 brushing; // its direction
    float iridescence, film_thickness;
    float transmission;
    vec3 thickness; // along the world's axes
#endif
};

// By ID.
layout(std430, binding = 3) readonly buffer Materials {
    MaterialRow material_table[];
};

// A material's constants at a pixel and depth, before any map.
Surface plain_surface(int id, MaterialRow row, vec2 pixel, float depth)
{
    Surface s;
    s.id = id;
    s.type = row.type;
    s.P = position_at(pixel, depth);
    s.V = toward_eye(pixel);
    s.depth = depth;
    s.N = s.face = s.thread = s.emission = vec3(0);
    s.velocity = vec2(0);
    s.albedo = vec4(1);
    s.occlusion = 1.;
    s.roughness = row.roughness;
    s.metallic = row.metallic;
    s.specular = row.specular;
    s.specular_power = row.specular_power;
    s.half_as_view = row.half_as_view;
    s.specular_model = row.specular_model;
    s.specular_color = s.variation = vec3(1);
    s.baked = float[](1., 1., 1., 1., 1.);
    return s;
}

// Along the ray, or from an orthographic camera's plane.
float eye_distance(Surface s)
{
    return s.depth / -dot(s.V, camera_forward);
}

// `cover` is how much of the fog's own colour it brings.
vec3 fogged(vec3 color, float depth, float cover)
{
#ifdef GIVEN_fog_type
    float thickness = fog_density * max(depth, 0.);
    float left = fog_type == LINEAR ? sat((fog_far - depth) / (fog_far - fog_near)) : exp(fog_type == EXP ? -thickness : -thickness * thickness);
    color = mix(fog_color.rgb * cover, color, left);
#endif
    return color;
}

#include "hooks/surface.glsl"
