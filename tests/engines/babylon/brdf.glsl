// The directional albedos of the GGX lobe (Karis, Real Shading in Unreal Engine 4, 2013) and of the sheen (Estevez and
// Kulla, 2017, with Neubelt's visibility), by √(N·V) across and √roughness down, each from 0 to 1.
const int SAMPLES = 8192;
const float PI = 3.14159265;

// For a half vector at this angle to the normal, with the view in the XZ plane: V·H, and N·L of the mirrored view.
vec2 cosines(float nv, float nh, float turn) {
    float vh = sqrt(1.0 - nv * nv) * sqrt(1.0 - nh * nh) * cos(turn) + nv * nh;
    return max(vec2(vh, 2.0 * vh * nh - nv), 0.0);
}

vec4 ts_post(vec2 uv) {
    vec2 at = (uv * ts_size - 0.5) / (ts_size - 1.0);
    at = max(at * at, 1e-3);
    float nv = min(at.x, 1.0), alpha = at.y * at.y, a2 = alpha * alpha;
    vec3 sum = vec3(0);
    for (int i = 0; i < SAMPLES; i++) {
        float u = (float(i) + 0.5) / float(SAMPLES), turn = PI * (float(bitfieldReverse(uint(i))) / 4294967296.0 + 0.5 / float(SAMPLES));

        float nh = sqrt((1.0 - u) / (1.0 - u + a2 * u));
        vec2 c = cosines(nv, nh, turn);
        float masking = 0.5 / (c.y * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(c.y * c.y, 1.0, a2)));
        sum.xy += 4.0 * masking * c.y * c.x / nh * vec2(pow(max(1.0 - c.x, 1e-9), 5.0), 1.0);

        nh = u * u; // the fibres' normals crowd the horizon
        c = cosines(nv, nh, turn);
        float fibres = (2.0 + 1.0 / alpha) * pow(max(1.0 - nh * nh, 1e-9), 0.5 / alpha);
        sum.z += 2.0 * u * fibres * c.y * c.x / (c.y + nv - c.y * nv);
    }
    sum /= float(SAMPLES);
    return vec4(sum.xy, sum.z / (1.0 + sum.z), 1);
}
