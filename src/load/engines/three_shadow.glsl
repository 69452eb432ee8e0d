// three.js r188's shadow filter. It has no counterpart of our biases in texels. Its own settings come in a shadow's
// `custom`, as [bias, normalBias, radius]. A radius of 0 there stands for (pcf - 1) / 2, which is 1 as it ships.

uniform bool basic_shadows = false; // BasicShadowMap: one texel, with no filter

// Five points of Vogel's spiral, turned at each pixel by Jimenez's interleaved gradient noise (2014).
vec2 in_disc(TsShadow s, int i) {
    vec2 from_below = vec2(s.pixel.x, ts_size.y - s.pixel.y);
    float turn = fract(52.9829189 * fract(dot(from_below, vec2(0.06711056, 0.00583715))));
    float angle = 2.39996323 * float(i) + 6.28318531 * turn;
    return sqrt((float(i) + 0.5) / 5.0) * vec2(cos(angle), sin(angle));
}

// `bias` is in the depth buffer's units, which run from 0 at `near` to 1 at `far`.
float tap(TsShadow s, vec3 place, float bias) {
    s.texel = place.xy, s.depth = place.z, s.pcf = 1;
    if (bias != 0.0 && !isinf(s.far - s.near))
        s.depth = s.type == ts_directional ? s.depth + bias * (s.far - s.near)
                                           : 1.0 / max(1.0 / s.depth - bias * (1.0 / s.near - 1.0 / s.far), 1e-30);
    return basic_shadows ? ts_shadow_tap(s, ivec2(s.texel)) : ts_base_shadow(s);
}

float ts_shadow(TsShadow s) {
    float bias = s.custom.x, size = float(s.size), light = 0.0;
    float radius = basic_shadows ? 0.0 : s.custom.z > 0.0 ? s.custom.z : 0.5 * float(s.pcf - 1);
    vec3 point = s.position + s.normal * s.custom.y, place = ts_shadow_place(s, point);
    if (place.z > s.far || place.z < s.near) return 1.0;

    if (s.type == ts_point) { // the disc lies across the ray. Our faces have 24 texels of border, which the engine's lack
        vec3 ray = normalize(point - s.light), u = normalize(cross(ray, abs(ray.x) > abs(ray.z) ? vec3(0, 1, 0) : vec3(1, 0, 0)));
        mat2x3 disc = mat2x3(u, cross(ray, u)) * distance(point, s.light) * radius / (size - 24.0);
        for (int i = 0; i < 5; i++) light += tap(s, ts_shadow_place(s, point + disc * in_disc(s, i)), bias);
    } else {
        if (clamp(place.xy, 0.0, size) != place.xy) return 1.0;
        for (int i = 0; i < 5; i++)
            light += tap(s, vec3(clamp(place.xy + in_disc(s, i) * vec2(radius, -radius), 0.5, size - 0.5), place.z), bias);
    }
    return light / 5.0;
}
