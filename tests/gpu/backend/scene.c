// frame.json: the camera, materials and lights.
#include "scene.h"

#include "hooks.h"

const char *const material_types[TYPE_COUNT + 1] = {"unlit",     "pbr",    "standard", "blinn_phong",
                                                    "hot_metal", "fabric", "hair",     "particle"};

static Camera read_camera(const cJSON *json, int width, int height)
{
    Mat4 view = json_matrix(json, "view"), projection = json_matrix(json, "projection");
    Camera camera = {.position = json_vec3(json, "position"),
                     .right = inverse_column(&view, 0),
                     .up = inverse_column(&view, 1),
                     .forward = scaled(inverse_column(&view, 2), -1),
                     .view = view,
                     .view_projection = upside_down(json_matrix(json, "view_projection")),
                     .previous_view_projection = upside_down(json_matrix(json, "previous_view_projection")),
                     .orthographic = json_flag(json, "orthographic"),
                     .mirrored = json_flag(json, "mirrored"),
                     .near = (float)json_number(json, "near")};
    Vec3 shift = camera.orthographic ? column(&projection, 3) : scaled(column(&projection, 2), -1);
    camera.corner[0] = (-1 - shift.x) / projection.at[0][0];
    camera.corner[1] = (1 - shift.y) / projection.at[1][1];
    camera.step[0] = 2 / (projection.at[0][0] * (float)width);
    camera.step[1] = -2 / (projection.at[1][1] * (float)height);

    // Clip z is b − a·depth, and the buffer holds (z/w + 1)/2.
    double a = projection.at[2][2], b = projection.at[3][2];
    camera.depth_decode[0] = (float)(camera.orthographic ? -2 / a : 2 / b);
    camera.depth_decode[1] = (float)(camera.orthographic ? (b + 1) / a : (a - 1) / b);
    return camera;
}

static void collect_maps(Material *material, const cJSON *value)
{
    if (!cJSON_IsNumber(json_find(value, "texture"))) {
        FOR_EACH_JSON (part, value)
            if (part != material->shader)
                collect_maps(material, part);
    } else if (material->map_count < MAX_MAPS)
        material->maps[material->map_count++] = value;
    else
        refuse(format_text("more than %d maps in a material", MAX_MAPS));
}

static void read_shader(const Scene *scene, Material *material)
{
    const cJSON *shader = material->shader = json_find(material->json, "shader");
    if (material->type == PARTICLE)
        return;
    material->moves_vertices = hooks_define(scene, shader, "ts_vertex");
    material->shades_itself = hooks_define(scene, shader, "ts_surface") || hooks_define(scene, shader, "ts_light") ||
                              hooks_define(scene, shader, "ts_indirect") || hooks_define(scene, shader, "ts_finish");
    material->perforated |= hooks_define(scene, shader, "ts_surface") && hooks_discard(scene, shader);
}

static void read_materials(Scene *scene, const cJSON *list)
{
    scene->materials = NEW(Material, cJSON_GetArraySize(list));
    FOR_EACH_JSON (json, list) {
        Material *material = &scene->materials[scene->material_count++];
        *material = (Material){.json = json,
                               .type = json_choice(json_get(json, "type"), material_types),
                               .double_sided = json_flag(json, "double_sided"),
                               .cast_shadow = json_flag(json, "cast_shadow")};
        if (material->type != PARTICLE)
            material->alpha_mode =
                JSON_CHOICE(json_get(json, "alpha_mode"), "opaque", "mask", "blend", "dither", "sorted");
        material->perforated = material->alpha_mode != OPAQUE;
        FOR_EACH_JSON (layer, json_find(json, "layers"))
            material->perforated |= json_is(layer, "mode", "cut");
        read_shader(scene, material);
        collect_maps(material, json);
    }
}

static Light read_light(const cJSON *json)
{
    Light light = {.json = json,
                   .shadow = json_find(json, "shadow"),
                   .type = JSON_CHOICE(json_get(json, "type"), "directional", "point", "spot"),
                   .color = json_vec3(json, "color"),
                   .direction = json_vec3(json, "direction")};
    if (light.type != DIRECTIONAL) {
        light.position = json_vec3(json, "position");
        light.falloff = JSON_CHOICE(json_get(json, "falloff"), "physical", "unity", "linear");
        light.range = json_find(json, "range") ? (float)json_number(json, "range") : 0;
    }
    if (light.type == SPOT) {
        light.cos_inner = (float)cos(json_number(json, "inner_angle") * M_PI / 180);
        light.cos_outer = (float)cos(json_number(json, "outer_angle") * M_PI / 180);
    }
    return light;
}

static void read_lights(Scene *scene, const cJSON *list)
{
    int map_count = 0;
    FOR_EACH_JSON (json, list)
        map_count += cJSON_GetArraySize(json_find(json_find(json, "shadow"), "maps"));
    scene->shadow_maps = NEW(ShadowMap, map_count);
    scene->lights = NEW(Light, cJSON_GetArraySize(list));
    FOR_EACH_JSON (json, list) {
        if (json_is(json, "type", "hemisphere")) // which are ambient light
            continue;
        Light *light = &scene->lights[scene->light_count++];
        *light = read_light(json);
        light->first_map = scene->shadow_map_count;
        FOR_EACH_JSON (map, json_find(light->shadow, "maps"))
            scene->shadow_maps[scene->shadow_map_count++] = (ShadowMap){
                map, light, upside_down(json_matrix(map, "view_projection")), json_int(light->shadow, "size")};
        light->map_count = scene->shadow_map_count - light->first_map;
    }
}

Scene scene_read(const char *folder)
{
    const cJSON *json = json_read(folder, "frame.json"), *image = json_get(json, "image");
    if (json_int(json, "version") != 1)
        fail("%s is an export of another version", folder);
    Scene scene = {.folder = folder,
                   .json = json,
                   .width = json_int(image, "width"),
                   .height = json_int(image, "height"),
                   .samples = json_int(image, "samples")};
    scene.camera = read_camera(json_get(json, "camera"), scene.width, scene.height);
    scene.moving = json_flag(json, "moving");
    read_materials(&scene, json_get(json, "materials"));
    read_lights(&scene, json_get(json, "lights"));
    gltf_read(&scene);
    return scene;
}
