#include "judge/suite/upgrades.h"

#include "image/formats/radiance.h"
#include "light/cascades.h"
#include "material/rows.h"
#include "scene/extent.h"
#include "scene/world.h"
#include <string.h>

typedef struct {
    const Loaded *loaded;
    const Pose *pose;
    Arena *arena;
} Subject;

static bool is_transparent(const Subject *subject)
{
    return subject->pose->background.a < 1;
}

static bool has_fitted_cascades(const Light *light, const Eye *eye)
{
    float now[MAX_CASCADES + 1], before[MAX_CASCADES + 1];
    Shadow unfitted = *light->shadow;
    unfitted.scenery = NULL;
    int count = cascade_splits(light->shadow, eye, now);
    return count != cascade_splits(&unfitted, eye, before) || now[0] != before[0] || now[count] != before[count];
}

static bool is_wide_spot(const Light *light, const Eye *eye)
{
    (void)eye;
    return light->type == LIGHT_SPOT && shadow_is_cube(light);
}

static bool is_anisotropic(const Material *material, const KeyedMap *map)
{
    (void)material;
    return map->map->filter == FILTER_ANISOTROPIC;
}

static bool is_read_as_unity_does(const Material *material, const KeyedMap *map)
{
    (void)material;
    return map->map->rules == RULES_UNITY;
}

static bool is_premultiplied(const Material *material, const KeyedMap *map)
{
    return map->map->premultiply &&
           (map->is_of_layer || (map->map == &material->albedo_map && material->alpha_mode != ALPHA_OPAQUE));
}

static bool is_remote(const Subject *subject)
{
    return pose_near_origin(subject->pose, subject->arena) != subject->pose;
}

static bool has_remote_vertices(const Primitive *primitive)
{
    return vec3_length(primitive->offset) > 0;
}

static bool morphs_colors_or_uvs(const Primitive *primitive)
{
    for (int i = 0; i < primitive->target_count; i++)
        if (primitive->targets[i].colors || primitive->targets[i].uvs || primitive->targets[i].uvs2)
            return true;
    return false;
}

static bool reads_an_exposed_file(const Subject *subject)
{
    for (int i = 0; i < subject->loaded->file_count; i++) {
        Bytes file;
        if (file_read(subject->loaded->files[i], subject->arena, &file, &(Report){0}) &&
            vec3_length(vec3_sub(radiance_exposure(file), (Vec3){1, 1, 1})) > 0)
            return true;
    }
    return false;
}

#define COLORS (LIT_PASSES | PASS_BIT(PASS_TOLERANCE))
#define SHADOWS (COLORS | PASS_BIT(PASS_SHADOW) | PASS_BIT(PASS_CASCADE))
#define ALL_PASSES (~0u)

// It applies to these passes if any of its tests holds: of the whole, or of any shadowed light, map or primitive.
typedef struct {
    const char *text;
    Passes passes;
    bool (*whole)(const Subject *subject);
    bool (*light)(const Light *light, const Eye *eye);
    bool (*map)(const Material *material, const KeyedMap *map);
    bool (*primitive)(const Primitive *primitive);
} Upgrade;

static const Upgrade upgrades[] = {
    {"a PNG's alpha is now straight, not premultiplied", PASS_BIT(PASS_COLOR), is_transparent},
    {"a sun's shadow without a \"distance\" now follows the scenery, not the camera's \"far\"", SHADOWS,
     .light = has_fitted_cascades},
    {"a spot wider than 80 degrees is now shadowed to its rim", SHADOWS, .light = is_wide_spot},
    {"what lies far from the origin is now drawn more precisely", ALL_PASSES, is_remote,
     .primitive = has_remote_vertices},
    {"anisotropic filtering now follows Direct3D's rule", ALL_PASSES, .map = is_anisotropic},
    {"`standard` now reads its occlusion, specular and normal maps as Unity does", ALL_PASSES,
     .map = is_read_as_unity_does},
    {"a map with \"premultiply\" is no longer multiplied by its alpha twice",
     COLORS | PASS_BIT(PASS_ALBEDO) | PASS_BIT(PASS_RT1), .map = is_premultiplied},
    {"glTF's morph targets now move colours and UVs", ALL_PASSES, .primitive = morphs_colors_or_uvs},
    {"a Radiance file is now divided by its EXPOSURE", ALL_PASSES, reads_an_exposed_file},
};

static bool applies(const Upgrade *upgrade, const Subject *subject)
{
    const Pose *pose = subject->pose;
    bool found = upgrade->whole && upgrade->whole(subject);
    for (int i = 0; upgrade->light && i < pose->light_count; i++)
        found |= pose->lights[i].shadow && upgrade->light(&pose->lights[i], &pose->eye);
    for (int i = 0; upgrade->map && i < pose->material_count; i++) {
        MaterialMaps maps = material_maps(&pose->materials[i], subject->arena);
        for (int k = 0; k < maps.count; k++)
            found |= upgrade->map(&pose->materials[i], &maps.items[k]);
    }
    for (int i = 0; upgrade->primitive && i < pose->object_count; i++) {
        const Model *model = pose->scene->world->objects.items[i].entry->model;
        for (int k = 0; model && k < model->primitives.count; k++)
            found |= upgrade->primitive(&model->primitives.items[k]);
    }
    return found;
}

void upgrades_explain(Text *text, Bytes golden, const Loaded *loaded, const Pose *pose, Pass pass, Arena *scratch)
{
    if (!golden.size || memmem(golden.data, golden.size, GOLDEN_MARK, strlen(GOLDEN_MARK)))
        return;
    for (const Upgrade *upgrade = upgrades; upgrade < upgrades + COUNT_OF(upgrades); upgrade++)
        if (upgrade->passes & PASS_BIT(pass) && applies(upgrade, &(Subject){loaded, pose, scratch}))
            text_printf(text, "changed since touchstone 1.0, which stored this golden: %s (see the changelog)\n",
                        upgrade->text);
}
