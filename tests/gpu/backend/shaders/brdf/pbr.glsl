// glTF's metallic-roughness material, with KHR_materials_specular.

float pbr_alpha(float roughness)
{
    return square(max(roughness, 0.045));
}

// π D V of GGX with height-correlated Smith masking.
float ggx_lobe(vec3 N, vec3 H, float nl, float nv, float alpha)
{
    float a2 = alpha * alpha, nh = sat(dot(N, H));
    vec3 across = cross(N, H); // 1 - nh² would lose the peak of a smooth highlight
    float D = a2 / square(dot(across, across) + a2 * nh * nh);
    float masking = nv * sqrt(a2 + (1. - a2) * nl * nl) + nl * sqrt(a2 + (1. - a2) * nv * nv);
    return nh > 0. ? D * 0.5 / max(masking, 1e-20) : 0.;
}

Response pbr_response(Surface s, vec3 L)
{
    vec3 H = unit(L + s.V);
    float nl = sat(dot(s.N, L)), nv = abs(dot(s.N, s.V)), vh = sat(dot(s.V, H));
    float S = ggx_lobe(s.N, H, nl, nv, pbr_alpha(s.roughness));
    vec3 coat = s.specular * fresnel(min(0.04 * s.specular_color, 1.), vh);
    vec3 diffuse = s.albedo.rgb * (1. - largest(coat)) * (1. - s.metallic);
    return Response(nl * diffuse, nl * S * mix(coat, fresnel(s.albedo.rgb, vh), s.metallic));
}

// Karis's 2014 fit of the split sum.
vec3 split_sum(Surface s, vec3 f0)
{
    float r = max(s.roughness, 0.045), nv = abs(dot(s.N, s.V));
    float k = min(square(1. - r), exp2(-9.28 * nv)) * (1. - r) + 0.0425 - 0.0275 * r;
    float a = 1.04 - 0.572 * r - 1.04 * k, b = 1.04 * k + 0.022 * r - 0.04;
    return sat(f0 * a + b);
}

Response pbr_indirect(Surface s, vec3 A, vec3 reflected)
{
    vec3 coat = s.specular * split_sum(s, min(0.04 * s.specular_color, 1.));
    vec3 diffuse = A * s.albedo.rgb * (1. - largest(coat)) * (1. - s.metallic);
    return Response(diffuse, reflected * mix(coat, split_sum(s, s.albedo.rgb), s.metallic));
}
