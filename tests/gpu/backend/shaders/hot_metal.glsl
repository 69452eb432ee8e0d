// The glow of a cut that cools.

layout(location = 5) uniform float heat_start; // each cut has its own

vec3 hsv_to_rgb(float hue, float s, float b)
{
    float i = floor(6. * hue), x = 6. * hue - i;
    float low = b * (1. - s), down = b * (1. - s * x), up = b * (1. - s * (1. - x));
    // Heat stays below 1, so the hue is in the first sixth, or just below it, where embers turn crimson.
    return i == 0. ? vec3(b, up, low) : vec3(b, low, down);
}

// The share of the cooling that is still to come.
float time_left()
{
    float elapsed = time - heat_start;
    return elapsed < 0. ? 0. : max(1. - elapsed / material_heat_interval, 0.);
}

vec3 hot_metal_glow(vec2 uv, float grunge)
{
    float wave = 1. + material_heat_wave * (sin(material_heat_wave_frequency * (uv.x + uv.y)) - 1.);
    float h = time_left() * wave * mix(material_heat_map_min, 1., grunge);
    return hsv_to_rgb(0.18 * h - 0.02, 1. - 0.05 * square(1. - h), min(7. * h * h, 6.)) * material_emission_boost;
}
