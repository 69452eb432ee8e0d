#include "constants.h"

#include "device.h"
#include "glsl.h"
#include "reflections.h"
#include "tables.h"

static void write_settings(FILE *out, const Scene *scene, const Plan *plan)
{
    const cJSON *post = json_get(scene->json, "post");
    float background[4];
    json_floats(scene->json, "background", background, 4);
    glsl(out, "#define EXACT %d\n#define SAMPLES %d\n#define MOVING %d\n", plan->exact, scene->samples, scene->moving);
    glsl(out, "#define SHADOW_UNIT %d\n#define DEPTH_UNIT %d\n", SHADOW_UNIT, DEPTH_UNIT);
    glsl(out, "#define GBUFFER_UNIT %d\n#define STRIP_UNIT %d\n#define SKY_UNIT %d\n", GBUFFER_UNIT, STRIP_UNIT,
         SKY_UNIT);
    for (int pass = 0; pass < SHOW_COUNT; pass++)
        glsl(out, "#define SHOW_%S %d\n", pass_names[pass], pass);
    glsl(out, "const vec2 image_size = vec2(%d, %d);\n", scene->width, scene->height);
    glsl(out, "const float time = %f;\n", json_number(scene->json, "time"));
    glsl(out, "const vec3 ambient = %v;\n", json_vec3(scene->json, "ambient"));
    glsl(out, "#define hemisphere_light(N) (vec3(0)");
    FOR_EACH_JSON (light, json_get(scene->json, "lights"))
        if (json_is(light, "type", "hemisphere"))
            glsl(out, " + mix(%v, %v, 0.5 - 0.5 * dot(N, %v))", json_vec3(light, "ground_color"),
                 json_vec3(light, "color"), json_vec3(light, "direction"));
    glsl(out, ")\n");
    glsl_members(out, "fog", NULL, json_find(scene->json, "fog"));
    glsl(out, "#define STRAIGHT_ALPHA %d\n", plan->straight_alpha);
    glsl(out, "const vec4 background = vec4(%n);\n", 4, background);
    glsl_members(out, "post", NULL, post);
    glsl_members(out, "bloom", NULL, json_find(post, "bloom"));
    glsl_members(out, "motion_blur", NULL, json_find(post, "motion_blur"));
}

static void write_camera(FILE *out, const Camera *camera)
{
    Vec3 corner = add_scaled(scaled(camera->right, camera->corner[0]), camera->up, camera->corner[1]);
    glsl(out, "const bool camera_orthographic = %b;\n", camera->orthographic);
    glsl(out, "const vec3 camera_position = %v, camera_forward = %v;\n", camera->position, camera->forward);
    glsl(out, "const vec3 camera_right = %v, camera_up = %v;\n", camera->right, camera->up);
    glsl(out, "const float camera_pixel_size = %f;\n", camera->step[0]);
    glsl(out, "const mat3 camera_pixel_to_plane = mat3(%v, %v, %v);\n", scaled(camera->right, camera->step[0]),
         scaled(camera->up, camera->step[1]), corner);
    glsl(out, "const vec2 camera_depth_decode = vec2(%n);\n", 2, camera->depth_decode);
    glsl(out, "const mat4 camera_view_projection = mat4(%n);\n", 16, &camera->view_projection);
    glsl(out, "const mat4 camera_previous_view_projection = mat4(%n);\n", 16, &camera->previous_view_projection);
}

static void write_light(FILE *out, const Light *light, int index)
{
    LightRow row = light_row(light);
    const cJSON *shadow = light->shadow;
    glsl(out, "const Light light_%d = Light(%v, %f, %v, %d, %v, %d, %f, %f);\n", index, row.position,
         row.inverse_range2, row.direction, row.type, row.color, row.falloff, row.cos_inner, row.cos_outer);
    if (shadow)
        glsl(out, "const Shadow shadow_%d = Shadow(%d, %d, %d, %d, %f, %f);\n", index, light->first_map,
             light->map_count, json_int(shadow, "size"), json_int(shadow, "pcf"), json_number(shadow, "bias"),
             json_number(shadow, "normal_bias"));
    else
        glsl(out, "const Shadow shadow_%d = NO_SHADOW;\n", index);
}

static void write_lights(FILE *out, const Scene *scene, const Plan *plan)
{
    for (int i = 0; i < scene->light_count; i++)
        if (plan->lights[i].constant)
            write_light(out, &scene->lights[i], i);
    for (int lamps = 0; lamps < 2; lamps++) {
        glsl(out, "#define FOR_EACH_%s(f)", lamps ? "CONSTANT_LAMP" : "SUN");
        for (int i = 0; i < scene->light_count; i++)
            if (plan->lights[i].constant && (scene->lights[i].type != DIRECTIONAL) == lamps)
                glsl(out, " f(light_%d, shadow_%d)", i, i);
        glsl(out, "\n");
    }
    glsl(out, "#define LAMP_COUNT %d\nconst int tile_falloff = %d;\n", plan->lamp_count, plan->tile_falloff);
    if (scene->shadow_map_count > 0) {
        int first = (int)(scene->shadow_maps[0].light - scene->lights);
        glsl(out, "#define FIRST_SHADOWED light_%d, shadow_%d\n", first, first);
    }
}

static void write_shadow_map(FILE *out, const ShadowMap *map, Corner corner, bool coarse)
{
    float half = (float)map->size / 2, rounding = coarse ? 0x1p-16f : 0, depth_plane[4];
    Mat4 to_texels =
        multiply(scale_then_move((Vec3){half, half, 0.5f}, (Vec3){half, half, 0.5f - rounding}), map->view_projection);
    json_floats(map->json, "depth_plane", depth_plane, 4);
    bool cascade = map->light->type == DIRECTIONAL;
    double end = cascade ? json_number(map->json, "end") : 0;
    double fade = cascade ? end - json_number(map->json, "fade_start") : 0;
    glsl(out, "ShadowMap(mat4(%n), vec4(%n), %v, %f, vec2(%d, %d), %f, %f)", 16, &to_texels, 4, depth_plane,
         json_vec3(map->json, "axis"), json_number(map->json, "texel_size"), corner.x, corner.y, end,
         fade > 0 ? 1 / fade : 1e20);
}

static void write_shadow_maps(FILE *out, const Scene *scene, const Plan *plan)
{
    glsl(out, "const vec2 shadow_atlas_size = vec2(%d, %d);\n", MAX(plan->atlas_size.x, 1), MAX(plan->atlas_size.y, 1));
    glsl(out, "const ShadowMap shadow_maps[] = ShadowMap[](");
    for (int i = 0; i < scene->shadow_map_count; i++) {
        write_shadow_map(out, &scene->shadow_maps[i], plan->map_corners[i], plan->coarse_shadows);
        glsl(out, ", ");
    }
    glsl(out, "NO_SHADOW_MAP);\n"); // GLSL has no empty arrays
}

void write_frame_constants(FILE *out, const Scene *scene, const Plan *plan)
{
    write_settings(out, scene, plan);
    write_camera(out, &scene->camera);
    write_lights(out, scene, plan);
    write_shadow_maps(out, scene, plan);
    write_reflection_constants(out, scene);
}
