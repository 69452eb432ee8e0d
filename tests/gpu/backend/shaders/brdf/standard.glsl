// Unity's BRDF1 in either set-up. Hot metal is lit by it too.

// The reflection's colour, and how much of the light it takes from the diffuse.
vec4 standard_reflectance(Surface s)
{
    return s.specular_model == 1 ? mix(vec4(0.04), vec4(s.albedo.rgb, 1), s.metallic) : vec4(s.specular, largest(s.specular));
}

float standard_alpha(Surface s)
{
    return max(square(s.roughness), 0.002);
}

Response standard_response(Surface s, vec3 L)
{
    vec3 view = s.half_as_view ? unit(L + s.V) : s.V;
    vec3 H = (L + view) * inversesqrt(max(dot(L + view, L + view), 0.001));
    float nl = sat(dot(s.N, L)), nv = abs(dot(s.N, view)), nh = sat(dot(s.N, H)), lh = sat(dot(L, H));
    float m = standard_reflectance(s).a, alpha = standard_alpha(s), a2 = alpha * alpha;

    float g = 2. * lh * lh * s.roughness - 0.5;
    float disney = (1. + g * pow5(1. - nl)) * (1. + g * pow5(1. - nv));
    float visibility = 0.5 / (nl * mix(nv, 1., alpha) + nv * mix(nl, 1., alpha) + 0.00001);
    float ggx = a2 / (square(nh * nh * (a2 - 1.) + 1.) + 0.0000001);
    vec3 highlight = m > 0. ? visibility * ggx * fresnel(standard_reflectance(s).rgb, lh) : vec3(0);
    return Response(nl * s.albedo.rgb * (1. - m) * disney, nl * highlight);
}

Response standard_indirect(Surface s, vec3 A, vec3 reflected)
{
    float m = standard_reflectance(s).a, grazing = sat(1. - s.roughness + m), nv = abs(dot(s.N, s.V));
    vec3 F = mix(standard_reflectance(s).rgb, vec3(grazing), pow5(1. - nv));
    return Response(A * s.albedo.rgb * (1. - m), reflected * F / (square(standard_alpha(s)) + 1.));
}
