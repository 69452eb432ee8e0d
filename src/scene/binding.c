#include "scene/binding.h"

#include "params/layout.h"
#include "scene/environment/harmonics.h"

typedef struct {
    const Pose *pose;
    Suppliers suppliers;
    const ParamLayout *layout; // of the material
} Source;

static void supply_matrix(const Mat4 *matrix, Supplied *value)
{
    for (int i = 0; i < 16; i++)
        value->floats[i] = (float)matrix->m[i % 4][i / 4];
}

// A map that a material lacks multiplies by 1.
static MapList or_white(const Map *maps, int count)
{
    static const Color texels[1 + TEXTURE_PADDING / sizeof(Color)] = {{1, 1, 1, 1}};
    static const Texture white = {TEXELS_FLOAT, 1, {1}, {1}, .texels = texels};
    static const Map map = {&white, FILTER_NEAREST, .uv = 1, .tiling = {1, 1}};
    return count && maps->texture ? (MapList){maps, count} : (MapList){&map, 1};
}

// Whether a map has a texture, or a key whose default follows from others was written.
static bool has_key(const Material *material, const ParamLayout *layout, const char *key)
{
    const LayoutRow *row = layout_find(layout, key);
    if (!row)
        return false;
    const Param *param = row->param;
    const char *owner = (const char *)material + row->base;
    if (param->kind == PARAM_MAP && param->holds != HOLDS_LIST)
        return ((const Map *)(owner + param->offset))->texture != NULL;
    return !param->given || owner[param->given - 1];
}

// A setting of one of the material's maps, as in "normal_map_rotation".
static void supply_map_setting(const Material *material, const char *key, const ParamLayout *layout, Supplied *value)
{
    static const struct {
        const char *name;
        size_t offset, size;
    } settings[] = {
#define SETTING(name) {"_" #name, offsetof(Map, name), sizeof((Map){0}.name)}
        SETTING(uv),      SETTING(tiling),     SETTING(rotation),    SETTING(uv_offset),
        SETTING(channel), SETTING(green_down), SETTING(two_channel),
#undef SETTING
    };
    for (const LayoutRow *row = layout->rows; row < layout->rows + layout->row_count; row++) {
        const Param *param = row->param;
        if (param->kind != PARAM_MAP || param->holds != HOLDS_ONE || !string_starts_with(key, param->key))
            continue;
        const Map *map = or_white((const Map *)((const char *)material + row->base + param->offset), 1).maps;
        for (int i = 0; i < COUNT_OF(settings); i++)
            if (strcmp(key + strlen(param->key), settings[i].name) == 0)
                memcpy(value->words, (const char *)map + settings[i].offset, settings[i].size);
    }
}

// A key that the material's type lacks is zero.
static void supply_key(const Material *material, const ParamLayout *layout, const char *key, Supplied *value)
{
    const LayoutRow *row = layout_find(layout, key);
    value->maps = or_white(NULL, 0);
    if (!row)
        supply_map_setting(material, key, layout, value);
    if (!row || (row->param->holds != HOLDS_ONE && row->param->holds != HOLDS_ARRAY))
        return;
    const Param *param = row->param;
    const char *owner = (const char *)material + row->base, *field = owner + param->offset;
    if (param->kind == PARAM_MAP)
        value->maps =
            or_white((const Map *)field, param->holds == HOLDS_ONE ? 1 : *(const int *)(owner + param->count_offset));
    else if (param->kind == PARAM_BOOL)
        value->words[0] = *(const bool *)field;
    else if (param->kind == PARAM_INT ||
             (param_width(param) && param->size == sizeof(float) * (size_t)param_width(param)))
        memcpy(value->words, field, param->size);
}

// Those that are a field of the pose as it stands.
static bool supply_setting(const Pose *pose, const char *name, Supplied *value)
{
#define SETTING(name, field) name, offsetof(Pose, field), sizeof(pose->field)
    static const struct {
        const char *name;
        size_t offset, size;
    } settings[] = {{SETTING("tonemap_choice", post.tonemap)},
                    {SETTING("exposure", post.exposure)},
                    {SETTING("encodes", image.target)},
                    {SETTING("background", background)},
                    {SETTING("ambient_color", ambient)},
                    {SETTING("hemisphere_mean", hemispheres.mean)},
                    {SETTING("hemisphere_slope", hemispheres.slope)},
                    {SETTING("fog_type", fog.type)},
                    {SETTING("fog_color", fog.color)},
                    {SETTING("fog_near", fog.near)},
                    {SETTING("fog_far", fog.far)},
                    {SETTING("fog_density", fog.density)}};
#undef SETTING
    for (int i = 0; i < COUNT_OF(settings); i++)
        if (strcmp(name, settings[i].name) == 0)
            return memcpy(value->words, (const char *)pose + settings[i].offset, settings[i].size);
    return false;
}

// The light of this number, as the columns of a mat3: the sky's colour, the ground's, and the way to the sky.
static void supply_hemisphere(const Hemispheres *all, const char *number, Supplied *value)
{
    int index = number[0] >= '0' && number[0] <= '9' && !number[1] ? number[0] - '0' : all->count;
    if (index >= all->count)
        return;
    const Light *light = &all->lights[index];
    Color sky = light->color, ground = light->ground_color;
    const Vec3 columns[] = {{sky.r, sky.g, sky.b}, {ground.r, ground.g, ground.b}, vec3_scale(light->direction, -1)};
    memcpy(value->floats, columns, sizeof columns);
}

static void supply(const void *context, const char *name, Supplied *value)
{
    const Source *source = context;
    const Pose *pose = source->pose;
    const Suppliers *suppliers = &source->suppliers;
    name += strlen("ts_");
    if (strcmp(name, "time") == 0) {
        value->floats[0] = (float)pose->time;
    } else if (strcmp(name, "size") == 0) {
        value->floats[0] = (float)pose->image.width, value->floats[1] = (float)pose->image.height;
    } else if (strcmp(name, "eye") == 0) {
        Vec3 position = vec3_add(eye_position(&pose->eye), pose->origin);
        memcpy(value->floats, &position, sizeof position);
    } else if (strcmp(name, "view") == 0) {
        Mat4 from_world = mat4_translation(vec3_scale(pose->origin, -1));
        Mat4 view = mat4_multiply(&pose->eye.view, &from_world);
        supply_matrix(&view, value);
    } else if (strcmp(name, "projection") == 0) {
        Mat4 projection = eye_projection(&pose->eye);
        supply_matrix(&projection, value);
    } else if (supply_setting(pose, name, value)) {
        return;
    } else if (strcmp(name, "harmonics") == 0) {
        Vec3 factors[HARMONIC_COUNT];
        environment_harmonics(&pose->environment, factors);
        memcpy(value->floats, factors, sizeof factors);
    } else if (string_starts_with(name, "hemisphere_")) {
        supply_hemisphere(&pose->hemispheres, name + strlen("hemisphere_"), value);
    } else if (suppliers->material && string_starts_with(name, "material_has_")) {
        value->words[0] = has_key(suppliers->material, source->layout, name + strlen("material_has_"));
    } else if (suppliers->material && string_starts_with(name, "material_")) {
        supply_key(suppliers->material, source->layout, name + strlen("material_"), value);
    } else if (suppliers->picture) {
        value->maps = suppliers->picture(suppliers->context, name);
    }
}

const BoundProgram *pose_bind(const Pose *pose, const ShaderUse *use, Suppliers suppliers, Arena *arena)
{
    ParamLayout layout;
    if (suppliers.material)
        layout_make(&layout, &material_table, suppliers.material->variant);
    Binding binding = {{0}, pose->time, supply, &(Source){pose, suppliers, &layout}, pose->faults};
    // The program's shaders are the first of these that the scene names.
    const ShaderUse *chain[MOST_SHADERS] = {use->is_scenes ? NULL : use, &pose->shader, &pose->engine.shader};
    for (int i = 0, count = 0; i < MOST_SHADERS; i++)
        if (chain[i] && chain[i]->shader)
            binding.uses[count++] = chain[i];
    BoundProgram *bound = arena_copy(arena, program_bind(use->program, &binding, arena), 1, sizeof *bound);
    bound->origin = pose->origin;
    return bound;
}

const Pose *pose_with_arithmetic(const Pose *pose, const Arithmetic *arithmetic, Arena *arena)
{
    if (!pose->faults)
        return pose;
    Pose *copy = arena_copy(arena, pose, 1, sizeof *pose);
    copy->faults = NEW(arena, ShaderFaults, 1);
    copy->faults->arithmetic = arithmetic;
    return copy;
}
