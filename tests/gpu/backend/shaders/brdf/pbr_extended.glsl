// pbr with a clearcoat, anisotropy, iridescence or transmission. With all four at 0 it is pbr.glsl.

layout(binding = 31) uniform sampler2D opaque_picture;

// The eye's response to two waves whose paths differ by so many nanometres, in linear sRGB.
vec3 fringe(float nanometres, vec3 phase)
{
    const float TAU = 6.28318531;
    // X, Y, Z and X's second lobe.
    const vec4 height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
    const vec4 middle = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 spread = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    float x = TAU * 1e-9 * nanometres;
    vec4 lobes = height / 1.0685e-7 * sqrt(TAU * spread) * cos(mod(middle * x + phase.xyzx, TAU)) * exp(-spread * x * x);
    vec3 cie = vec3(lobes.x + lobes.w, lobes.yz);
    return cie * mat3(3.2404542, -1.5371385, -0.4985314, -0.9692660, 1.8760108, 0.0415560, 0.0556434, -0.2040259,
                      1.0572252);
}

vec3 film_reflectance(Surface s, vec3 f0)
{
    const float n = material_iridescence_ior;
    float outer = sat(abs(dot(s.N, s.V))), inner = sqrt(sat(1. - (1. - outer * outer) / (n * n)));
    vec3 root = sqrt(clamp(f0, 0., 0.9999)), below = (1. + root) / (1. - root), ratio = (below - n) / (below + n);
    vec3 R1 = fresnel(vec3(square((n - 1.) / (n + 1.))), outer), R2 = fresnel(ratio * ratio, inner);
    vec3 both = clamp(R1 * R2, 1e-5, 0.9999), escaped = (1. - R1) * (1. - R1) * R2 / (1. - both);
    vec3 phase = 3.14159265 * (1. + vec3(lessThan(below, vec3(n)))), sum = R1 + escaped;
    for (float m = 1.; m <= 2.; m++)
        sum += 2. * (escaped - (1. - R1)) * pow(both, vec3(m / 2.)) * fringe(m * 2. * n * s.film_thickness * inner, m * phase);
    return max(sum, 0.);
}

vec3 dielectric_f0(Surface s)
{
    return min(0.04 * s.specular_color, 1.);
}

// Along the brushing, across it, and the normal.
mat3 brushed_axes(Surface s)
{
    vec3 along = perpendicular(s.brushing, s.N);
    return mat3(along, cross(s.N, along), s.N);
}

float brushed_lobe(Surface s, vec3 L, vec3 H)
{
    float alpha = pbr_alpha(s.roughness);
    vec3 stretch = vec3(mix(alpha, 1., square(s.anisotropy)), alpha, 1);
    mat3 axes = brushed_axes(s);
    vec3 l = L * axes, v = s.V * axes, h = H * axes / stretch;
    float D = 1. / (stretch.x * stretch.y * square(dot(h, h)));
    float masking = abs(v.z) * length(l * stretch) + sat(l.z) * length(v * stretch);
    return h.z > 0. ? D * 0.5 / max(masking, 1e-20) : 0.;
}

Response under_coat(Surface s, Response base, vec3 coat)
{
    return Response(base.diffuse * (1. - s.coat_weight), mix(base.specular, coat, s.coat_weight));
}

Response extended_response(Surface s, vec3 L)
{
    vec3 H = unit(L + s.V);
    float nl = sat(dot(s.N, L)), vh = sat(dot(s.V, H));
    float S = material_anisotropy > 0. ? brushed_lobe(s, L, H)
                                       : ggx_lobe(s.N, H, nl, abs(dot(s.N, s.V)), pbr_alpha(s.roughness));
    vec3 dielectric = s.specular * fresnel(dielectric_f0(s), vh), metal = fresnel(s.albedo.rgb, vh);
    float entering = 1. - largest(dielectric);
    if (material_iridescence > 0.) {
        vec3 film = film_reflectance(s, s.specular * dielectric_f0(s));
        entering = mix(entering, sat(1. - largest(film)), s.iridescence);
        dielectric = mix(dielectric, film, s.iridescence);
        metal = mix(metal, film_reflectance(s, s.albedo.rgb), s.iridescence);
    }
    Response base = Response(nl * s.albedo.rgb * entering * (1. - s.metallic) * (1. - s.transmission),
                             nl * S * mix(dielectric, metal, s.metallic));
    float cl = sat(dot(s.coat_normal, L)), cv = abs(dot(s.coat_normal, s.V));
    return under_coat(s, base, vec3(cl * ggx_lobe(s.coat_normal, H, cl, cv, pbr_alpha(s.coat_roughness))));
}

vec3 seen_through(Surface s, float ior)
{
    ior = max(ior, 1.);
    vec3 ray = refract(-s.V, s.N, 1. / ior) * s.thickness;
    vec4 clip = camera_view_projection * vec4(s.P + ray, 1);
    float level = log2(image_size.x) * s.roughness * sat(2. * ior - 2.);
    vec3 light = textureLod(opaque_picture, clip.xy / max(clip.w, 1e-20) * 0.5 + 0.5, level).rgb;
    float times = length(ray) / max(material_attenuation_distance, 1e-30);
    if (material_attenuation_distance > 0. && times > 0.)
        for (int i = 0; i < 3; i++)
            light[i] *= power(material_attenuation_color[i], times);
    return light;
}

// With occlusion, which spares what is transmitted.
Response extended_indirect(Surface s, vec3 A)
{
    vec3 dielectric = s.specular * split_sum(s, dielectric_f0(s)), metal = split_sum(s, s.albedo.rgb);
    if (material_iridescence > 0.) {
        dielectric = mix(dielectric, sat(film_reflectance(s, s.specular * dielectric_f0(s))), s.iridescence);
        metal = mix(metal, sat(film_reflectance(s, s.albedo.rgb)), s.iridescence);
    }
    vec3 bent = s.N, mirrored, on_coat;
    if (material_anisotropy > 0.) {
        vec3 across = brushed_axes(s)[1];
        bent = unit(mix(unit(cross(cross(across, s.V), across)), s.N, square(square(1. - s.anisotropy * (1. - s.roughness)))));
    }
    float clear = s.transmission * (1. - s.metallic), entering = 1. - largest(dielectric);
    Response base = Response(A * s.albedo.rgb * (1. - clear), A * dielectric * clear);
    if (reflected_light(s.P, reflect(-s.V, bent), s.roughness, mirrored))
        base = Response(A * s.albedo.rgb * entering * (1. - s.metallic) * (1. - s.transmission),
                        mirrored * mix(dielectric, metal, s.metallic));
    base = Response(base.diffuse * s.occlusion, base.specular * s.occlusion);
    if (material_transmission > 0.) {
        float spread = (material_ior - 1.) * 0.025 * material_dispersion;
        vec3 behind = vec3(seen_through(s, material_ior - spread).r, seen_through(s, material_ior).g,
                           seen_through(s, material_ior + spread).b);
        base.diffuse += clear * entering * s.albedo.rgb * behind;
    }
    if (!reflected_light(s.P, reflect(-s.V, s.coat_normal), s.coat_roughness, on_coat))
        on_coat = A;
    return under_coat(s, base, on_coat * s.occlusion);
}
