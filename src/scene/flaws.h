// Flaws: ways in which a frame is lit wrongly on purpose, so that the judge can see whether another renderer's picture
// has them. They act on whatever answers the light, be it a material's type, an engine's preset or a user's shader.
#pragma once

typedef enum {
    FLAW_NO_DIFFUSE = 1 << 0, // of direct light
    FLAW_NO_SPECULAR = 1 << 1,
    FLAW_NO_REFLECTION = 1 << 2, // the specular part of indirect light
    FLAW_ALPHA_IS_ROUGHNESS = 1 << 3,
    FLAW_SHORT_NORMAL = 1 << 4,
    FLAW_MULTIPLE_SCATTERING = 1 << 5,
    FLAW_AMBIENT_IS_REFLECTED = 1 << 6,

    // These differ from light to light.
    FLAW_FRESNEL_FROM_VIEW = 1 << 8,
    FLAW_NO_FRESNEL = 1 << 9,
    FLAW_NO_MASKING = 1 << 10,
    FLAW_BURLEY = 1 << 11,
    FLAW_WINDOW_ONCE_MORE = 1 << 12,
    FLAW_WINDOW_ONCE_LESS = 1 << 13,
    FLAW_INVERSE_DISTANCE = 1 << 14,
    FLAW_SMOOTH_CONE = 1 << 15,
    FLAW_DIFFUSE_FOLLOWS = 1 << 16, // a wrong Fresnel also decides what is left for the diffuse part
} Flaw;
