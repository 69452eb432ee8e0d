#include "plan.h"

#include "hooks.h"

const char *const pass_names[SHOW_COUNT + 1] = {"color",    "hdr",     "albedo",      "emission",  "roughness",
                                                "metallic", "diffuse", "specular",    "shadow",    "normal",
                                                "velocity", "depth",   "material_id", "object_id", "triangle_id",
                                                "rt1",      "rt2",     "rt3",         "cascade"};

enum { FEW_LAMPS = 4, MANY_TRIANGLES = 100000, MAX_ATLAS_SIDE = 16384 };

bool is_glass(const Material *material)
{
    return json_is_nonzero(material->json, "transmission");
}

bool is_extended_pbr(const Material *material)
{
    const cJSON *json = material->json;
    return material->type == PBR && (json_is_nonzero(json, "clearcoat") || json_is_nonzero(json, "anisotropy") ||
                                     json_is_nonzero(json, "iridescence") || is_glass(material));
}

static bool has_tinted_coat(const Material *material)
{
    if (material->type != PBR)
        return false;
    Vec3 tint = json_vec3(material->json, "specular_color");
    return tint.x != 1 || tint.y != 1 || tint.z != 1 || json_find(material->json, "specular_color_map") ||
           (json_find(material->json, "ior") && json_number(material->json, "ior") != 1.5);
}

bool is_plain_pbr(const Material *material)
{
    const cJSON *json = material->json;
    return material->type == PBR && !has_tinted_coat(material) && json_number(json, "specular") == 1 &&
           !json_find(json, "specular_map") && !json_is_nonzero(json, "sheen_color") && !is_extended_pbr(material);
}

static void refuse_what_is_missing(const Scene *scene, bool exact)
{
    const cJSON *json = scene->json;
    if (scene->samples > 1 && !json_is(json_get(json, "image"), "shading", "sample"))
        refuse("shading once a pixel for several samples");
    if (json_is(json_get(json, "image"), "target", "encoded"))
        refuse("an encoded target");
    if (json_find(json_get(json, "post"), "lut"))
        refuse("a colour table");
    FOR_EACH_JSON (light, json_get(json, "lights"))
        if (json_find(light, "cookie") || (json_find(json_find(light, "shadow"), "strength") &&
                                           json_number(json_get(light, "shadow"), "strength") < 1))
            refuse("cookies, and shadows of less than full strength");
    if (json_find(json, "fog") && json_is(json, "gbuffer", "packed96"))
        refuse("fog with the packed96 G-buffer");
    if (json_is_nonzero(json_get(json, "camera"), "shutter"))
        refuse("a camera shutter");
    for (int i = 0; i < scene->material_count; i++) {
        const Material *material = &scene->materials[i];
        if (json_is_nonzero(material->json, "sheen_color"))
            refuse("the sheen of pbr materials");
        if (has_tinted_coat(material) && !is_extended_pbr(material) && json_is(json, "gbuffer", "packed96"))
            refuse("specular_color and ior in the packed96 G-buffer");
    }
    for (int i = 0; i < scene->mesh_count; i++)
        if (scene->meshes[i].mode == MODE_LINES && scene->samples > 1)
            refuse("lines at several samples, which take a multisampled target");
    if (!exact && hooks_define(scene, json_find(json, "shader"), "ts_shadow"))
        refuse("ts_shadow in the tuned mode");
    for (int i = 0; i < scene->light_count && !exact; i++)
        if (json_is_nonzero(scene->lights[i].shadow, "constant_bias") ||
            json_is_nonzero(scene->lights[i].shadow, "slope_bias"))
            refuse("constant_bias and slope_bias in the tuned mode");
}

// What measured fastest on llvmpipe.
static Layout choose_layout(const Scene *scene, bool exact)
{
    if (json_is(scene->json, "gbuffer", "packed96"))
        return LAYOUT_PACKED96;
    if (exact)
        return LAYOUT_WIDE;
    int cost = 0;
    for (int i = 0; i < scene->light_count; i++)
        cost += scene->lights[i].type == DIRECTIONAL ? 0 : scene->lights[i].shadow ? FEW_LAMPS : 1;
    return cost > FEW_LAMPS || scene->triangle_count > MANY_TRIANGLES ? LAYOUT_COMPACT : LAYOUT_NONE;
}

bool fits_a_gbuffer(const Material *material)
{
    return material->type != FABRIC && material->type != HAIR && !has_tinted_coat(material) &&
           !is_extended_pbr(material);
}

// Hooks can light the compact G-buffer if they ask for nothing that only the mesh knows.
static const cJSON *choose_gbuffer_shader(const Scene *scene)
{
    for (const Material *material = scene->materials; material < scene->materials + scene->material_count; material++) {
        const cJSON *shader = material->shader;
        if (material->shades_itself && is_plain_pbr(material) && !hooks_define(scene, shader, "ts_surface") &&
            !hooks_define(scene, shader, "ts_finish") &&
            !hooks_touch(scene, shader, "TsFragment", "normal tangent bitangent uv uv2 color front custom"))
            return shader;
    }
    return NULL;
}

static MaterialRoute route_material(const Scene *scene, const Material *material, const Plan *plan)
{
    Layout layout = plan->layout;
    if (material->alpha_mode == BLEND || material->type == PARTICLE)
        return VIA_BLENDING;
    if (material->alpha_mode == SORTED)
        return VIA_SORTING;
    if (json_find(scene->json, "fog")) // which needs all the light at once
        layout = LAYOUT_NONE;
    bool fits = layout != LAYOUT_NONE && fits_a_gbuffer(material);
    if (layout == LAYOUT_COMPACT)
        fits = is_plain_pbr(material) && !json_is_nonzero(material->json, "emission") &&
               !json_is_nonzero(material->json, "heat_interval") && !json_find(material->json, "occlusion_map") &&
               !json_find(scene->json, "environment") && !json_get(scene->json, "probes")->child;
    fits &=
        plan->gbuffer_shader ? cJSON_Compare(material->shader, plan->gbuffer_shader, true) : !material->shades_itself;
    return fits ? VIA_GBUFFER : material->perforated && !plan->exact ? VIA_PREPASS : VIA_FORWARD;
}

static void route_lights(const Scene *scene, Plan *plan)
{
    int lamps = 0;
    for (int i = 0; i < scene->light_count; i++)
        if (scene->lights[i].type != DIRECTIONAL && !scene->lights[i].shadow) {
            plan->tile_falloff = scene->lights[i].falloff;
            lamps++;
        }
    bool own_falloff = hooks_define(scene, json_find(scene->json, "shader"), "ts_falloff");
    plan->lights = NEW(LightRoute, scene->light_count);
    for (int i = 0; i < scene->light_count; i++) {
        const Light *light = &scene->lights[i];
        LightRoute *route = &plan->lights[i];
        route->constant = light->type == DIRECTIONAL || light->shadow || lamps <= FEW_LAMPS;
        if (!route->constant)
            route->lamp_index = plan->lamp_count++;
        bool simple =
            light->type == POINT && !light->shadow && light->range > 0 && light->falloff == plan->tile_falloff;
        route->tiled = !plan->exact && (light->type == DIRECTIONAL || (simple && !own_falloff));
        plan->has_volumes |= plan->layout != LAYOUT_NONE && !route->tiled;
    }
}

// In columns, from the top down.
static void place_shadow_maps(const Scene *scene, Plan *plan)
{
    plan->map_corners = NEW(Corner, scene->shadow_map_count);
    plan->coarse_shadows = !plan->exact;
    Corner next = {0, 0}, *size = &plan->atlas_size;
    for (int i = 0; i < scene->shadow_map_count; i++) {
        const ShadowMap *map = &scene->shadow_maps[i];
        if (next.y + map->size > MAX_ATLAS_SIDE)
            next = (Corner){size->x, 0};
        plan->map_corners[i] = next;
        next.y += map->size;
        *size = (Corner){MAX(size->x, next.x + map->size), MAX(size->y, next.y)};
        plan->coarse_shadows &= map->light->type == DIRECTIONAL;
    }
    if (size->x > MAX_ATLAS_SIDE)
        refuse("so many large shadow maps");
}

static bool is_direct(const Scene *scene, const Plan *plan)
{
    const cJSON *post = json_get(scene->json, "post");
    for (int i = 0; i < scene->material_count; i++)
        if (plan->materials[i] >= VIA_BLENDING || is_glass(&scene->materials[i]))
            return false;
    return !plan->exact && plan->pass == SHOW_COLOR && !plan->float_output && plan->layout != LAYOUT_PACKED96 &&
           !plan->has_volumes && scene->samples == 1 && !json_is_nonzero(post, "exposure") &&
           json_is(post, "tonemap", "none") && !json_is_nonzero(post, "gamma") && !json_find(post, "bloom") &&
           !json_find(post, "motion_blur") && !cJSON_GetArraySize(json_find(post, "effects")) &&
           !hooks_define(scene, json_find(scene->json, "shader"), "ts_tonemap");
}

Plan plan_frame(const Scene *scene, bool exact, Pass pass, bool float_output)
{
    refuse_what_is_missing(scene, exact);
    Plan plan = {.exact = exact, .pass = pass, .float_output = float_output, .layout = choose_layout(scene, exact)};
    plan.materials = NEW(MaterialRoute, scene->material_count);
    plan.gbuffer_shader = plan.layout == LAYOUT_COMPACT ? choose_gbuffer_shader(scene) : NULL;
    bool any_deferred = false;
    for (int i = 0; i < scene->material_count; i++) {
        plan.materials[i] = route_material(scene, &scene->materials[i], &plan);
        any_deferred |= plan.materials[i] == VIA_GBUFFER;
    }
    if (!any_deferred && plan.layout == LAYOUT_COMPACT)
        plan.layout = LAYOUT_NONE;
    route_lights(scene, &plan);
    place_shadow_maps(scene, &plan);
    float background[4];
    json_floats(scene->json, "background", background, 4);
    plan.straight_alpha = !float_output && background[3] < 1;
    plan.direct = !plan.straight_alpha && is_direct(scene, &plan);
    return plan;
}
