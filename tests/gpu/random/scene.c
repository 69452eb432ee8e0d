#include "scene.h"

#include "allowed.h"
#include "load/format.h"
#include "rows.h"
#include <stdlib.h>

enum { MOST_OBJECTS = 5, MOST_LIGHTS = 3 };

// What several parts of a scene must know. Before scaling, the objects lie within about 1.5 of the origin.
typedef struct {
    Key root;
    float scale, distance; // from the origin to the camera
    int object_count;
    bool has_hair; // the first object is a head with dithered hair, seen from near by
    bool has_floor, has_particles, is_packed, has_unity_lights;
} Stage;

static const char *numbered(const Stage *stage, const char *name, int number)
{
    return arena_printf(stage->root.draft->writer.text.arena, "%s%d", name, number);
}

static const ParamTable *part_table(const char *key)
{
    return table_under(&scene_table, key);
}

static bool roll_feature(Key *key, const char *list, const char *item, float chance)
{
    return roll_chance(key, chance) && features_allow(key, list, item);
}

static float roll_allowed_number(Key *key, const char *list, const char *const *choices)
{
    return strtof(roll_allowed(key, list, choices), NULL);
}

static void put_place(const Stage *stage, Key *key, Vec3 middle, float reach)
{
    key_put_vec3(key, vec3_scale(vec3_add(middle, roll_in_cube(key, reach)), stage->scale));
}

static void put_color(Key *key, float low, float high)
{
    float middle = (low + high) / 2;
    key_put_vec3(key, vec3_add((Vec3){middle, middle, middle}, roll_in_cube(key, high - middle)));
}

static void put_image(const Stage *stage)
{
    Key image = key_in(&stage->root, "image"), samples = key_in(&image, "samples");
    key_open(&image, '{');
    key_put_number(KEY(&image, "width"), floorf(roll(&image, 140, 180)));
    key_put_number(KEY(&image, "height"), floorf(roll(&image, 100, 140)));
    bool has_several = roll_chance(&samples, stage->has_hair ? 0.7f : 0.2f);
    key_put_number(&samples,
                   has_several ? roll_allowed_number(&samples, "image.samples", CHOICES("2", "3", "4", "4", "8")) : 1);
    key_close(&image, '}');
}

static void put_camera(Stage *stage)
{
    Key camera = key_in(&stage->root, "camera"), position = key_in(&camera, "position"), up = key_in(&camera, "up");
    float fov = roll_by_ratio(&camera, 8, 110), half_height = roll(&camera, 0.7f, 2.5f) * (stage->has_hair ? 0.6f : 1);
    stage->distance = max_float(half_height / tanf(fov * (float)M_PI / 360), 1.2f);
    float turn = roll(&position, 0, 2 * (float)M_PI), distance = stage->distance * stage->scale;
    float rise = roll_chance(&position, 0.4f) ? roll(&position, -0.03f, 0.15f) : roll(&position, 0, 1.5f);
    key_open(&camera, '{');
    key_put_vec3(&position, vec3_scale((Vec3){cosf(turn) * cosf(rise), sinf(rise), sinf(turn) * cosf(rise)}, distance));
    put_place(stage, KEY(&camera, "target"), (Vec3){0}, 0.3f);
    if (roll_chance(&up, 0.6f))
        key_put_vec3(&up, roll_in_cube(&up, 1));
    if (roll_feature(&camera, "camera", "ortho_height", 0.12f))
        key_put_number(KEY(&camera, "ortho_height"), 2 * half_height * stage->scale);
    else
        key_put_number(KEY(&camera, "fov"), fov);
    key_roll_number(KEY(&camera, "near"), 0.01f * distance, 0.7f * distance);
    key_roll_number(KEY(&camera, "far"), 1.3f * distance, 200 * distance);
    Key jitter = key_in(&camera, "jitter");
    Vec3 shift = roll_in_cube(&jitter, 0.5f);
    if (roll_feature(&jitter, "camera", "jitter", 0.15f))
        key_put_numbers(&jitter, (float[]){shift.x, shift.y}, 2);
    key_close(&camera, '}');
}

static void put_list_of_numbers(Key *key, int count, float low, float high)
{
    float *numbers = NEW(key->draft->writer.text.arena, float, count);
    for (int i = 0; i < count; i++)
        numbers[i] = roll(key, low, high);
    key_put_numbers(key, numbers, count);
}

// Loose triangles that cut through each other, with neither normals nor tangents.
static void put_triangles(Key *mesh)
{
    int vertices = 3 * (1 + roll_below(mesh, 8));
    put_list_of_numbers(KEY(mesh, "positions"), 3 * vertices, -1, 1);
    put_list_of_numbers(KEY(mesh, "uvs"), 2 * vertices, -1, 2);
    put_list_of_numbers(KEY(mesh, "colors"), 4 * vertices, 0.1f, 1);
}

// Whether this object is a skinned figure that plays a clip.
static bool is_figure(const Stage *stage, int index)
{
    Key clip = key_in(&stage->root, numbered(stage, "figure", index));
    return !stage->has_hair && features_ask_for(&clip, "object", "clip") && roll_chance(&clip, 0.1f);
}

static void put_meshes(const Stage *stage)
{
    Key meshes = key_in(&stage->root, "meshes"), floor = key_in(&meshes, "floor");
    key_open(&meshes, '{');
    for (int i = 0; i < stage->object_count; i++) {
        Key mesh = key_in(&meshes, numbered(stage, "mesh", i));
        key_open(&mesh, '{');
        bool is_head = stage->has_hair && i == 0;
        if (!is_head && !is_figure(stage, i) && roll_feature(&mesh, "shape.shape", "triangles", 0.12f)) {
            put_triangles(&mesh);
        } else if (is_figure(stage, i)) {
            key_put_string(KEY(&mesh, "shape"), "figure");
            key_put_number(KEY(&mesh, "segments"), 8);
        } else {
            int shape = roll_variant(&mesh, part_table("meshes"), is_head ? "head" : NULL);
            roll_rows(&mesh, part_table("meshes"), shape, is_head ? CHOICES("hair") : CHOICES("size"));
        }
        key_close(&mesh, '}');
    }
    key_open(&floor, '{');
    key_put_string(KEY(&floor, "shape"), "plane");
    key_roll_number(KEY(&floor, "size"), 4, 100);
    key_put_number(KEY(&floor, "segments"), ROLL_AMONG(&floor, float, 1, 1, 2, 9));
    key_put_string(KEY(&floor, "uvs_per"), roll_chance(&floor, 0.7f) ? "unit" : "face");
    key_close(&floor, '}');
    key_close(&meshes, '}');
}

static void put_material(const Stage *stage, Key *material, const char *type)
{
    const ParamTable *table = &material_table;
    key_open(material, '{');
    int variant = roll_variant(material, table, type);
    if (type && strcmp(type, "hair") == 0) {
        key_put_string(KEY(material, "alpha_mode"), "dither");
        roll_texture(KEY(material, "albedo_map"), "strands");
        roll_rows(material, table, variant, CHOICES("alpha_mode", "albedo_map", "tiling", "uv_offset", "layers"));
    } else if (strcmp(table_variant_param(table)->variants[variant]->name, "unlit") == 0 &&
               !features_allow(material, "unlit", "emission")) {
        roll_rows(material, table, variant, CHOICES("emission", "emission_map"));
    } else { // the back end has no room for these two in its packed G-buffer
        roll_rows(material, table, variant,
                  stage->is_packed ? CHOICES("specular_color", "specular_color_map", "ior") : NO_KEYS);
    }
    key_close(material, '}');
}

static void put_materials(const Stage *stage)
{
    Key materials = key_in(&stage->root, "materials");
    key_open(&materials, '{');
    for (int i = 0; i < stage->object_count; i++)
        put_material(stage, KEY(&materials, numbered(stage, "material", i)), NULL);
    if (stage->has_floor)
        put_material(stage, KEY(&materials, "floor"), NULL);
    if (stage->has_hair)
        put_material(stage, KEY(&materials, "hair"), "hair");
    if (stage->has_particles)
        put_material(stage, KEY(&materials, "sprite"), "particle");
    key_close(&materials, '}');
}

static void put_head(const Stage *stage, Key *object)
{
    Key materials = key_in(object, "materials");
    key_open(&materials, '{');
    key_put_string(KEY(&materials, "skin"), "material0");
    key_put_string(KEY(&materials, "hair"), "hair");
    key_close(&materials, '}');
    put_place(stage, KEY(object, "position"), (Vec3){0, -1.3f, 0}, 0.1f);
    key_put_number(KEY(object, "scale"), 2 * stage->scale);
}

// Some move, so that they have a velocity.
static void put_position(const Stage *stage, Key *position)
{
    if (!roll_chance(position, 0.2f)) {
        put_place(stage, position, (Vec3){0}, 1);
        return;
    }
    Key keys = key_in(position, "keys");
    key_open(position, '{');
    key_open(&keys, '[');
    for (int i = 0; i < 5; i++) {
        Key pair = key_at(&keys, i);
        key_open(&pair, '[');
        key_put_number(&pair, (float)i / 2);
        put_place(stage, &pair, (Vec3){0}, 1);
        key_close(&pair, ']');
    }
    key_close(&keys, ']');
    key_close(position, '}');
}

static void put_thing(const Stage *stage, Key *object, int index)
{
    Key rotation = key_in(object, "rotation"), scale = key_in(object, "scale"), scatter = key_in(object, "scatter");
    key_put_string(KEY(object, "material"), numbered(stage, "material", index));
    put_position(stage, KEY(object, "position"));
    if (is_figure(stage, index))
        key_put_string(KEY(object, "clip"), ROLL_AMONG(KEY(object, "clip"), const char *, "idle", "walk", "run"));
    if (roll_chance(&rotation, 0.8f))
        key_put_vec3(&rotation, roll_in_cube(&rotation, 180));
    Vec3 stretch = vec3_add((Vec3){1, 1, 1},
                            roll_in_cube(&scale, roll_chance(&scale, 0.4f) && !is_figure(stage, index) ? 0.8f : 0));
    stretch.x *= roll_chance(&scale, 0.15f) ? -1 : 1;
    key_put_vec3(&scale, vec3_scale(stretch, roll_by_ratio(&scale, 0.5f, 2) * stage->scale));
    if (roll_feature(&scatter, "object", "scatter", 0.12f)) {
        key_open(&scatter, '{');
        key_put_number(KEY(&scatter, "count"), (float)(2 + roll_below(&scatter, 10)));
        key_put_number(KEY(&scatter, "box"), 4 * stage->scale);
        key_put_number(KEY(&scatter, "rotation"), 360);
        key_put_numbers(KEY(&scatter, "scale"), (float[]){0.1f, 0.7f}, 2);
        key_close(&scatter, '}');
    }
}

static void put_objects(const Stage *stage)
{
    Key objects = key_in(&stage->root, "objects");
    key_open(&objects, '[');
    for (int i = 0; i < stage->object_count + stage->has_floor; i++) {
        Key object = key_at(&objects, i);
        bool is_floor = i == stage->object_count;
        if (roll_chance(&object, 0.03f)) // so that one change can take it away
            continue;
        key_open(&object, '{');
        key_put_string(KEY(&object, "mesh"), is_floor ? "floor" : numbered(stage, "mesh", i));
        if (is_floor) {
            key_put_string(KEY(&object, "material"), "floor");
            put_place(stage, KEY(&object, "position"), (Vec3){0, -0.7f, 0}, 0.5f);
            key_put_number(KEY(&object, "scale"), stage->scale);
        } else if (stage->has_hair && i == 0) {
            put_head(stage, &object);
        } else {
            put_thing(stage, &object, i);
        }
        key_close(&object, '}');
    }
    key_close(&objects, ']');
}

static void put_shadow(const Stage *stage, Key *shadow, bool is_sun)
{
    Key size = key_in(shadow, "size"), pcf = key_in(shadow, "pcf"), bias = key_in(shadow, "constant_bias");
    key_open(shadow, '{');
    key_put_number(&size, ROLL_AMONG(&size, float, 64, 128, 200, 256, 512));
    key_put_number(&pcf, roll_allowed_number(&pcf, "shadow.pcf", CHOICES("1", "3", "3", "5", "7")));
    if (roll_feature(&bias, "shadow", "constant_bias", 0.15f))
        key_put_number(&bias, roll(&bias, 0, 0.05f) * stage->scale);
    if (is_sun && roll_chance(shadow, 0.8f))
        key_put_number(KEY(shadow, "distance"), (stage->distance + roll_by_ratio(shadow, 1, 20)) * stage->scale);
    roll_rows(shadow, table_under(part_table("lights"), "shadow"), -1,
              is_sun ? CHOICES("size", "pcf", "constant_bias", "distance")
                     : CHOICES("size", "pcf", "constant_bias", "distance", "cascades", "split", "blend"));
    key_close(shadow, '}');
}

static void put_lamp(const Stage *stage, Key *light, Vec3 place, bool is_spot)
{
    Key falloff = key_in(light, "falloff"), cone = key_in(light, "outer_angle");
    const char *curve = stage->has_unity_lights
                            ? ROLL_AMONG(&falloff, const char *, "unity", "linear")
                            : roll_allowed(&falloff, "light.falloff", CHOICES("physical", "unity", "linear"));
    bool is_physical = strcmp(curve, "physical") == 0;
    float distance = vec3_length(place) * stage->scale, gain = is_physical ? distance * distance : 2;
    key_put_string(&falloff, curve);
    key_put_vec3(KEY(light, "position"), vec3_scale(place, stage->scale));
    key_roll_number(KEY(light, "intensity"), 0.2f * gain, 1.5f * gain);
    if (!is_physical || roll_chance(&falloff, 0.6f))
        key_roll_number(KEY(light, "range"), 1.2f * distance, 6 * distance);
    if (is_spot) {
        float outer = roll(&cone, 8, features_allow(light, "light.shadow", "wide_spot") ? 88 : 80);
        key_put_number(&cone, outer);
        key_put_number(KEY(light, "inner_angle"), outer * roll(KEY(light, "inner_angle"), 0, 1));
    }
}

static void put_hemisphere(Key *light)
{
    if (!features_ask_for(light, "light.type", "hemisphere") || !roll_chance(light, 0.3f))
        return;
    key_open(light, '{');
    key_put_string(KEY(light, "type"), "hemisphere");
    put_color(KEY(light, "color"), 0.1f, 0.6f);
    put_color(KEY(light, "ground_color"), 0, 0.3f);
    key_put_vec3(KEY(light, "direction"), vec3_add((Vec3){0, -1, 0}, roll_in_cube(light, 0.8f)));
    key_close(light, '}');
}

static void put_lights(const Stage *stage)
{
    Key lights = key_in(&stage->root, "lights");
    key_open(&lights, '[');
    for (int i = 0, count = 1 + roll_below(&lights, MOST_LIGHTS); i < count; i++) {
        Key light = key_at(&lights, i), direction = key_in(&light, "direction"), shadow = key_in(&light, "shadow");
        LightType type = ROLL_AMONG(&light, LightType, LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT);
        Vec3 place = vec3_add((Vec3){0, 2, 0}, roll_in_cube(KEY(&light, "position"), 2.5f));
        key_open(&light, '{');
        const char *name = type == LIGHT_POINT ? "point" : type == LIGHT_SPOT ? "spot" : "directional";
        key_put_string(KEY(&light, "type"), name);
        put_color(KEY(&light, "color"), 0.4f, 1);
        if (type != LIGHT_POINT)
            key_put_vec3(&direction, vec3_sub(roll_in_cube(&direction, 0.7f), place));
        if (type == LIGHT_DIRECTIONAL)
            key_roll_number(KEY(&light, "intensity"), 0.3f, 2);
        else
            put_lamp(stage, &light, place, type == LIGHT_SPOT);
        if (roll_feature(&shadow, "light.shadow", name, 0.4f))
            put_shadow(stage, &shadow, type == LIGHT_DIRECTIONAL);
        key_close(&light, '}');
    }
    put_hemisphere((Key[]){key_at(&lights, MOST_LIGHTS)});
    key_close(&lights, ']');
}

static void put_fog(const Stage *stage)
{
    Key fog = key_in(&stage->root, "fog"), type = key_in(&fog, "type");
    if (!features_ask_for(&fog, "scene", "fog") || !roll_chance(&fog, 0.25f))
        return;
    const char *curve = roll_allowed(&type, "fog.type", CHOICES("linear", "exp", "exp2"));
    float distance = stage->distance * stage->scale;
    key_open(&fog, '{');
    key_put_string(&type, curve);
    put_color(KEY(&fog, "color"), 0.1f, 0.9f);
    if (strcmp(curve, "linear") == 0) {
        key_roll_number(KEY(&fog, "near"), 0.1f * distance, distance);
        key_roll_number(KEY(&fog, "far"), 1.5f * distance, 6 * distance);
    } else {
        key_roll_number(KEY(&fog, "density"), 0.1f / distance, 0.8f / distance);
    }
    key_close(&fog, '}');
}

static void put_surroundings(const Stage *stage)
{
    Key environment = key_in(&stage->root, "environment"), probes = key_in(&stage->root, "probes");
    put_color(KEY(&stage->root, "ambient"), 0, 0.3f);
    put_fog(stage);
    if (roll_feature(&environment, "scene", "environment", 0.2f)) {
        key_open(&environment, '{');
        key_put_string(KEY(&environment, "file"),
                       ROLL_AMONG(&environment, const char *, "studio", "sky", "overcast", "dusk", "night"));
        roll_rows(&environment, part_table("environment"), -1, NO_KEYS);
        key_close(&environment, '}');
    } else {
        put_color(KEY(&stage->root, "background"), 0, 0.4f);
    }
    if (roll_feature(&probes, "scene", "probes", 0.06f)) { // one stands for a list of one
        key_open(&probes, '{');
        key_put_number(KEY(&probes, "size"), 64);
        put_place(stage, KEY(&probes, "box_min"), (Vec3){-2, -2, -2}, 1);
        put_place(stage, KEY(&probes, "box_max"), (Vec3){2, 2, 2}, 1);
        roll_rows(&probes, part_table("probes"), -1, CHOICES("size", "position", "box_min", "box_max"));
        key_close(&probes, '}');
    }
}

static void put_particles(const Stage *stage)
{
    Key system = key_in(&stage->root, "particles"), emitter = key_in(&system, "emitter");
    key_open(&system, '{');
    key_put_string(KEY(&system, "material"), "sprite");
    roll_rows(&system, part_table("particles"), -1, CHOICES("emitter", "list", "fps"));
    key_open(&emitter, '{');
    roll_rows(&emitter, table_under(part_table("particles"), "emitter"), -1, CHOICES("spline_mode"));
    key_close(&emitter, '}');
    key_close(&system, '}');
}

// Every scene is judged by its colour, and some by another pass too.
static void put_test(const Stage *stage)
{
    Key test = key_in(&stage->root, "test"), passes = key_in(&test, "passes"), item = key_at(&passes, 0);
    key_open(&test, '{');
    key_roll_number(KEY(&test, "times"), 0.2f, 2);
    key_open(&passes, '[');
    key_put_string(&item, "color");
    if (roll_chance(&passes, 0.15f))
        key_put_string(&item, roll_allowed(&passes, "test.passes",
                                           CHOICES("hdr", "albedo", "normal", "emission", "roughness", "diffuse",
                                                   "specular", "velocity", "depth", "object_id", "shadow")));
    key_close(&passes, ']');
    key_close(&test, '}');
}

const char *roll_scene(Draft *draft, Arena *arena)
{
    draft->writer = (Writer){.text.arena = arena};
    Stage stage = {.root = {draft, NULL, ""}};
    Key *root = &stage.root, post = key_in(root, "post");
    draft->scale = stage.scale = roll_chance(root, 0.5f) ? 1 : roll_by_ratio(root, 0.01f, 100);
    stage.has_hair = roll_feature(root, "material.type", "hair", 0.125f);
    stage.object_count = 1 + roll_below(KEY(root, "objects"), stage.has_hair ? 2 : MOST_OBJECTS);
    stage.has_floor = roll_chance(KEY(root, "meshes"), 0.75f);
    stage.has_particles = roll_feature(KEY(root, "particles"), "scene", "particles", 0.2f);
    stage.is_packed = roll_feature(KEY(root, "gbuffer"), "scene", "gbuffer", 0.12f);
    stage.has_unity_lights = roll_feature(KEY(root, "lighting"), "scene", "lighting", 0.15f);

    key_open(root, '{');
    put_image(&stage);
    key_put_string(KEY(root, "axes"), roll_feature(KEY(root, "axes"), "scene", "axes", 0.15f) ? "unity" : "gltf");
    key_put_string(KEY(root, "gbuffer"), stage.is_packed ? "packed96" : "float");
    key_put_string(KEY(root, "lighting"), stage.has_unity_lights ? "unity" : "physical");
    put_camera(&stage);
    put_surroundings(&stage);
    put_meshes(&stage);
    put_materials(&stage);
    put_objects(&stage);
    put_lights(&stage);
    if (stage.has_particles)
        put_particles(&stage);
    key_open(&post, '{');
    roll_rows(&post, part_table("post"), -1, NO_KEYS);
    key_close(&post, '}');
    put_test(&stage);
    key_close(root, '}');
    return text_string(&draft->writer.text);
}
