// The steps that all materials share, around each type's own (materials/shader.h).
#include "material/registry.h"
#include "shade/materials/alpha.h"
#include "shade/materials/heat.h"
#include "shade/materials/layers.h"

#define DECLARE_SHADER(name) extern const Shader name##_shader;
#define ADDRESS_OF(name) &name##_shader,
SURFACE_TYPES(DECLARE_SHADER)

static const Shader *shader_of(const Material *material)
{
    static const Shader *const shaders[] = {SURFACE_TYPES(ADDRESS_OF)};
    return shaders[material->variant];
}

void surface_use_constants(Surface *surface)
{
    surface->roughness = surface->metallic = splat(0);
    surface->occlusion = splat(1);
    surface->lit_if_faced = surface->faceless = false;
    shader_of(surface->material)->begin(surface->material, surface);
}

static void read_colors(const Fragments *fragments, const MapReader *maps, Surface *surface)
{
    const Material *material = fragments->material;
    vec4v texel =
        material->albedo_map.texture ? map_rgba(maps, &material->albedo_map) : splat_rgba((Color){1, 1, 1, 1});
    surface->albedo =
        mul(splat_rgb(material->albedo),
            material->alpha_mode == ALPHA_OPAQUE ? xyz(texel) : straight_color(&material->albedo_map, texel));
    if (fragments->has_color)
        surface->albedo = mul(surface->albedo, xyz(fragments->color));
    surface->alpha = material->alpha_mode == ALPHA_OPAQUE ? splat(1) : alpha_of(fragments, maps, texel.w);
    surface->emission = times_color_map(splat_rgb(material->emission), maps, &material->emission_map);
    if (material->occlusion_map.texture) {
        Channel usual = material->occlusion_map.rules == RULES_UNITY ? CHANNEL_GREEN : CHANNEL_RED;
        surface->occlusion =
            mixv(1, times_map(splat(1), maps, &material->occlusion_map, usual), material->occlusion_strength);
    }
}

static void read_detail(const Fragments *fragments, const MapReader *maps, Surface *surface)
{
    const Material *material = fragments->material;
    vec2v slope = {{0}, {0}};
    bool tilted = material->normal_map.texture;
    if (tilted)
        slope = map_scaled_slope(maps, &material->normal_map, material->normal_scale);
    for (int i = 0; i < material->layer_count; i++) {
        const Layer *layer = &material->layers[i];
        if (layer->strength > 0) {
            layer_apply(layer, maps, fragments->normal.y, surface, &slope);
            tilted |= layer_has_slope(layer);
        }
    }
    surface->normal = tilted ? tilted_normal(fragments, slope) : fragments->normal;
}

void surface_build(const Fragments *fragments, int count, Surface *surfaces)
{
    const Material *material = fragments->material;
    const Shader *shader = shader_of(material);
    MapBundle bundle;
    maps_begin(&bundle, fragments, count);
    TexCoords moved[BUNDLE_SIZE];
    if (shader->move_uv && shader->move_uv(fragments, count, moved))
        for (int i = 0; i < count; i++)
            bundle.uv[i] = &moved[i];
    for (int i = 0; i < count; i++) {
        MapReader maps = maps_of(&bundle, i);
        Surface *surface = &surfaces[i];
        surface->material = material;
        surface->own_lighting = NULL;
        surface->view = fragments[i].view;
        surface_use_constants(surface);
        read_colors(&fragments[i], &maps, surface);
        if (shader->read)
            shader->read(&fragments[i], &maps, surface);
        if (material->timing.duration > 0)
            heat_apply(&fragments[i], &maps, surface);
        read_detail(&fragments[i], &maps, surface);
    }
    if (shader->after_read)
        shader->after_read(fragments, count, surfaces);
}

void surface_prepare(Surface *surface)
{
    const Shader *shader = shader_of(surface->material);
    surface->n_dot_v = minv(absv(dot(surface->normal, surface->view)), 1);
    if (shader->prepare)
        shader->prepare(surface);
}

void surface_reflect(const Surface *surfaces, const Arrivals *arrivals, int count, Reflected *sums)
{
    if (surfaces->lit && surfaces->own_lighting)
        surfaces->own_lighting->reflect(surfaces->own_lighting, surfaces, arrivals, count, sums);
    else if (surfaces->lit)
        shader_of(surfaces->material)->reflect(surfaces, arrivals, count, sums);
}

void surface_indirect(const Surface *surface, const Surroundings *around, Reflected *light)
{
    shader_of(surface->material)->indirect(surface, around, light);
}
