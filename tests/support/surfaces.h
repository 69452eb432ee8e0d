// Shading one sample through the shipped kernels. For *.simd.c tests.
#pragma once

#include "shade/surface.h"
#include "support/test.h"

// A map that is this texel everywhere.
static inline Map constant_map(Color texel)
{
    Image image = image_new(1, 1, PIXEL_FLOAT, test_arena());
    image.colors[0] = texel;
    image.has_alpha = true;
    return map_of(texture_from_image(&image, false, false, test_arena()));
}

static inline Map grey_map(float value)
{
    return constant_map((Color){value, value, value, 1});
}

// A sample that faces +Z, with u along +X and v falling along +Y.
static inline Fragments fragments_of(const Material *material, Vec3 view)
{
    static const Variation exact;
    vec3v x = splat3((Vec3){1, 0, 0}), y = splat3((Vec3){0, 1, 0}), z = splat3((Vec3){0, 0, 1});
    return (Fragments){.material = material,
                       .variation = &exact,
                       .triangle_id = splat_int(1),
                       .view = splat3(vec3_unit(view)),
                       .normal = z,
                       .tangent = x,
                       .bitangent = y,
                       .axes = {x, y, z}};
}

static inline Surface surface_of(const Fragments *fragments)
{
    Surface surface;
    surface_build(fragments, 1, &surface);
    surface_prepare(&surface);
    return surface;
}

static inline floatv alpha_at(const Fragments *fragments)
{
    floatv alpha;
    surface_alpha(fragments, 1, &alpha);
    return alpha;
}

static inline maskv kept_at(const Fragments *fragments)
{
    maskv kept;
    surface_keeps(fragments, 1, &kept);
    return kept;
}

static inline Vec3 first_lane(vec3v v)
{
    return (Vec3){v.x[0], v.y[0], v.z[0]};
}

// Of white light from the unit direction L.
static inline Reflected reflected_along(const Surface *surface, vec3v L, bool directional)
{
    static const Color white = {1, 1, 1, 1};
    static Arrivals arrivals = {.present = 1, .colors = &white};
    arrivals.directional = directional;
    arrivals.items[0].direction = L;
    arrivals.items[0].share = splat(1);
    Reflected sum = {0};
    surface_reflect(surface, &arrivals, 1, &sum);
    return sum;
}

static inline Reflected reflected_from(const Surface *surface, Vec3 to_light, bool directional)
{
    return reflected_along(surface, splat3(vec3_unit(to_light)), directional);
}

// What glass sees behind it: white everywhere.
static inline const OpaquePicture *white_picture(void)
{
    static const Variation exact;
    static OpaquePicture picture = {.orthographic = true, .variation = &exact};
    static Arena arena;
    if (!picture.map.texture) {
        Image image = image_new(1, 1, PIXEL_FLOAT, &arena);
        image.colors[0] = (Color){1, 1, 1, 1};
        picture.map = map_of(texture_from_image(&image, false, false, &arena));
        picture.texture = *picture.map.texture;
    }
    return &picture;
}

static inline Reflected indirect_of(const Surface *surface, vec3v ambient, const vec3v *probe, maskv has_probe)
{
    Reflected light;
    static const vec3v origin;
    Surroundings around = {&ambient, probe, has_probe, .position = &origin, .opaque = white_picture()};
    surface_indirect(surface, &around, &light);
    return light;
}

static inline Vec3 total_of(Reflected light)
{
    return first_lane(add(light.diffuse, light.specular));
}

// f, for a point light.
static inline Vec3 response_of(const Material *material, Vec3 to_light, Vec3 view)
{
    Fragments fragments = fragments_of(material, view);
    Surface surface = surface_of(&fragments);
    return total_of(reflected_from(&surface, to_light, false));
}
