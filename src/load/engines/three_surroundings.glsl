// three.js's environment, which it keeps as a prefiltered cube, and the diffuse light that comes from all around.

#ifdef OWN_ENVIRONMENT // a captured scene brings the engine's own cube
uniform samplerCube environment;
uniform mat3 to_environment = mat3(1);
uniform float environment_intensity = 1.0, last_level = 5.0;

vec3 prefiltered(vec3 position, vec3 direction, float roughness) {
    return environment_intensity * textureLod(environment, to_environment * direction, last_level * roughness * (2.0 - roughness)).rgb;
}
#else
// It has six levels, of which the two nearest are mixed.
vec3 prefiltered(vec3 position, vec3 direction, float roughness) {
    float level = 5.0 * roughness * (2.0 - roughness), sharper = min(floor(level), 4.0);
    vec2 kept = 1.0 - sqrt(max(1.0 - vec2(sharper, sharper + 1.0) / 5.0, 0.0));
    return mix(ts_reflection(position, direction, kept.x).rgb, ts_reflection(position, direction, kept.y).rgb, level - sharper);
}
#endif

#ifdef LIGHT_MAP // the UV set that it reads
uniform sampler2D light_map;
uniform float light_map_intensity = 1.0;
#endif

vec3 irradiance(TsFragment f, vec3 n) {
    vec3 light = ts_ambient(n);
#ifdef OWN_ENVIRONMENT
    light += prefiltered(f.position, n, 1.0);
#endif
#ifdef LIGHT_MAP
    light += texture(light_map, LIGHT_MAP == 2 ? f.uv2 : f.uv).rgb * light_map_intensity / 3.14159265;
#endif
    return light;
}
