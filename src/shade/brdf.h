// The published terms that the materials' responses are made of. docs/materials.md has the formulas that join them.
//
// N, V and L are unit. Every distribution D has our factor of π in it already.
#pragma once

#include "lanes/functions.h"
#include "lanes/vec3v.h"

// A term as factor·over/under, so that D·V costs one division. The factor is the same for every light.
typedef struct {
    floatv factor, over, under;
} Ratio;

// Filament's floor. Without one, a mirror's highlight is infinite.
#define LEAST_GGX_ROUGHNESS 0.045f

// Holds a divisor off zero, where the dividend is zero too.
#define TINY 1e-30f

// nl·D·V
LANES_INLINE floatv microfacets(floatv nl, Ratio D, Ratio V)
{
    return D.factor * V.factor * nl * D.over * V.over / maxv(D.under * V.under, TINY);
}

LANES_INLINE floatv pow5(floatv x)
{
    return square(square(x)) * x;
}

// L + V before it is made unit. Most terms want only ratios of its products, which saves a division.
typedef struct {
    vec3v sum;
    floatv length2;
} HalfVector;

LANES_INLINE HalfVector half_vector(vec3v l, vec3v v)
{
    vec3v sum = add(l, v);
    return (HalfVector){sum, maxv(length_squared(sum), TINY)};
}

// V·H, which is half of |L + V|.
LANES_INLINE floatv view_dot_half(HalfVector h)
{
    return minv(0.5f * sqrtv(h.length2), 1);
}

// Schlick 1994, "An Inexpensive BRDF Model for Physically-based Rendering": F = mix(f0, 1, weight).
LANES_INLINE floatv schlick_weight(floatv cosine)
{
    return pow5(1 - cosine);
}

LANES_INLINE vec3v schlick_fresnel(vec3v f0, floatv cosine)
{
    return mix3(f0, grey(splat(1)), schlick_weight(cosine));
}

// What the face between two media reflects at normal incidence.
LANES_INLINE floatv reflectance_between(floatv ior, floatv other)
{
    return square((ior - other) / (ior + other));
}

LANES_INLINE floatv ggx_alpha(floatv roughness)
{
    return square(clampv(roughness, LEAST_GGX_ROUGHNESS, 1));
}

// GGX (Walter et al. 2007, "Microfacet Models for Refraction through Rough Surfaces"):
// D = α² / (sin²θ + α²cos²θ)², θ between N and H. sin²θ is measured: 1 − cos²θ would cancel at a sharp highlight's
// peak.
LANES_INLINE Ratio ggx_distribution(vec3v n, HalfVector h, floatv alpha2)
{
    floatv cosine = dot(n, h.sum), sin2 = length_squared(reject(h.sum, n));
    return (Ratio){alpha2, square(choose(greater(cosine, 0), h.length2, 0)), square(sin2 + alpha2 * square(cosine))};
}

// The same with a roughness for each of two axes across N (Burley 2012). `h` is given on those axes and N.
// D = 1 / (αx·αy·((hx/αx)² + (hy/αy)² + hz²)²)
LANES_INLINE Ratio anisotropic_ggx_distribution(HalfVector h, vec2v alpha)
{
    floatv spread = square(h.sum.x / alpha.x) + square(h.sum.y / alpha.y) + square(h.sum.z);
    return (Ratio){1 / (alpha.x * alpha.y), square(choose(greater(h.sum.z, 0), h.length2, 0)), square(spread)};
}

// The length of a unit vector in the space where GGX has α = 1.
LANES_INLINE floatv smith_length(floatv alpha2, floatv cosine)
{
    return sqrtv(alpha2 + (1 - alpha2) * square(cosine));
}

LANES_INLINE floatv anisotropic_smith_length(vec3v v, vec2v alpha)
{
    return sqrtv(square(alpha.x * v.x) + square(alpha.y * v.y) + square(v.z));
}

// Height-correlated Smith masking (Heitz 2014, "Understanding the Masking-Shadowing Function in Microfacet-Based
// BRDFs") over 4·nl·nv, from such lengths of L and V: V = 0.5 / (nv·len(L) + nl·len(V)).
LANES_INLINE Ratio smith_visibility(floatv nl, floatv nv, floatv light_length, floatv view_length)
{
    return (Ratio){splat(0.5f), splat(1), nv * light_length + nl * view_length};
}

// Burley 2012, "Physically Based Shading at Disney": what multiplies Lambert's diffuse light.
LANES_INLINE floatv disney_diffuse(floatv nl, floatv nv, floatv lh, floatv roughness)
{
    floatv g = 2 * square(lh) * roughness - 0.5f;
    return (1 + g * schlick_weight(nl)) * (1 + g * schlick_weight(nv));
}

// Kajiya and Kay 1989, "Rendering Fur with Three Dimensional Textures", with the half vector: sinⁿ of the angle between
// a fibre and H.
LANES_INLINE floatv kajiya_kay(floatv cos2, floatv exponent)
{
    return powv(1 - cos2, 0.5f * exponent);
}

// Karis 2014, "Physically Based Shading on Mobile": a fit to the split sum. A surface reflects f0·a + b of a probe.
typedef struct {
    floatv a, b;
} SplitSum;

LANES_INLINE SplitSum karis_split_sum(floatv r, floatv nv)
{
    floatv k = minv(square(1 - r), exp2v(-9.28f * nv)) * (1 - r) + 0.0425f - 0.0275f * r;
    return (SplitSum){1.04f - 0.572f * r - 1.04f * k, 1.04f * k + 0.022f * r - 0.04f};
}

LANES_INLINE vec3v split_sum_reflectance(SplitSum fit, vec3v f0)
{
    return saturate3(add_scaled(grey(fit.b), f0, fit.a));
}
