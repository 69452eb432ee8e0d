#include "rows.h"

#include "allowed.h"
#include "load/assets/maps.h"

const NoiseFile noise_files[NOISE_FILE_COUNT] = {
    {"square.png", 64, 64}, {"oblong.png", 128, 16}, {"odd.png", 37, 53}, {"floats.pfm", 32, 64}};

// Where a row's own range would give a picture that is empty, white or slow, or where it should be given more or less
// often than the rest. A range of 0 to 0 leaves the row's own.
typedef struct {
    const char *table, *key; // the table that declares it; NULL for any
    float chance;
    float low, high;
} Leaning;

static const Leaning leanings[] = {
    {NULL, "segments", 1, 8, 40},
    {NULL, "cards", 1, 50, 120},
    {NULL, "radius", 0.5f, 0.3f, 0.8f},
    {NULL, "height", 0.5f, 0.3f, 2},
    {NULL, "albedo", 0.9f},
    {NULL, "albedo_map", 0.7f},
    {NULL, "normal_map", 0.25f},
    {NULL, "emission", 0.15f, 0, 1.5f},
    {NULL, "alpha_mode", 0.45f},
    {NULL, "layers", 0.2f},
    {NULL, "heat_start", 0.15f, -8, 1},
    {"surface", "heat_interval", 0.05f},
    {"surface", "heat_map", 0.05f},
    {"standard", "metallic", 0}, // they exclude the specular keys
    {"standard", "metallic_map", 0},
    {"shadow", "strength", 0}, // which the back end lacks
    {"post", "gamma", 0.1f},
    {"post", "tonemap_background", 0}, // which needs an encoded target
    {NULL, "bake", 0},
    {"layer", "weave", 0}, // its detail map may be one
    {"layer", "detail_map", 0.5f},
    {NULL, "sheen_color", 0}, // which the back end lacks
    {"texture", "layer", 0},  // which needs a file with several
    {"texture", "filter", 0.9f},
    {"texture", "srgb", 0.1f},
    {"texture", "tiling", 0.2f, 0.2f, 4},
    {"material", "tiling", 0.6f, 0.2f, 8},
    {"particle", "texture", 0.8f},
    {"flipbook", "columns", 1, 1, 4},
    {"flipbook", "rows", 1, 1, 4},
    {"flipbook", "frames", 0},
    {"emitter", "rate", 1, 3, 40},
    {"emitter", "burst", 0.3f, 0, 30},
    {"emitter", "start", 1, -3, 0},
    {"emitter", "life", 1, 0.5f, 3},
    {"emitter", "size", 1, 0.05f, 1},
    {"emitter", "position", 1, -1, 1},
    {"emitter", "box", 1, 0, 2},
    {"emitter", "speed", 1, 0, 2},
    {"emitter", "gravity", 1, -2, 2},
    {"post", "exposure", 0.4f, -1.5f, 1.5f},
    {"post", "effects", 0}, // which need shaders
    {"post", "bloom", 0.15f},
    {"post", "motion_blur", 0.1f},
    {"environment", "intensity", 0.5f, 0.2f, 1.5f},
};

static Leaning leaning_of(const Key *owner, const LayoutRow *row)
{
    const Param *param = row->param;
    Leaning leaning = {.chance = param->required ? 1 : param->kind == PARAM_MAP ? 0.12f : 0.4f};
    for (const Leaning *own = leanings; own < leanings + COUNT_OF(leanings); own++)
        if (strcmp(own->key, param->key) == 0 && (!own->table || strcmp(own->table, row->table->name) == 0))
            leaning = *own;
    if (leaning.chance == 0 && features_ask_for(owner, row->table->name, param->key))
        leaning.chance = 0.25f;
    if (leaning.low == leaning.high) {
        leaning.low = param->slider.low;
        leaning.high = param->slider.high;
    }
    if (leaning.low == leaning.high) {
        leaning.low = param->valid.bounded ? (float)param->valid.low : 0;
        leaning.high = param->valid.bounded && param->valid.high <= 1000 ? (float)param->valid.high
                       : param->kind == PARAM_INT                        ? leaning.low + 1000
                                                                         : leaning.low + 1;
    }
    return leaning;
}

static float roll_number(Key *key, const Param *param, Leaning leaning)
{
    float high = leaning.high + (param->kind == PARAM_INT ? 0.999f : 0);
    float number = leaning.low > 0 && high > 10 * leaning.low ? roll_by_ratio(key, leaning.low, high)
                                                              : roll(key, leaning.low, high);
    bool is_length = param->unit && string_starts_with(param->unit, "units");
    return param->kind == PARAM_INT ? floorf(number) : is_length ? number * key->draft->scale : number;
}

static void roll_numbers(Key *key, const Param *param, Leaning leaning)
{
    float numbers[4] = {0};
    int count = param_width(param);
    for (int i = 0; i < count; i++)
        numbers[i] = roll_number(key, param, leaning);
    if (param->kind == PARAM_COLOR)
        numbers[3] = roll_chance(key, 0.5f) ? 1 : roll(key, 0.2f, 1);
    if (param->kind == PARAM_VEC2 && param->uniform && roll_chance(key, 0.5f))
        numbers[1] = numbers[0];
    if (param->kind == PARAM_VEC2 && numbers[0] > numbers[1]) // many are a least and a most
        key_put_numbers(key, (float[]){numbers[1], numbers[0]}, 2);
    else if (count > 1)
        key_put_numbers(key, numbers, count);
    else
        key_put_number(key, numbers[0]);
}

static int choice_count(const Param *param)
{
    int count = 0;
    while (param_choice(param, count))
        count++;
    return count;
}

static const char *list_of_values(const Key *key, const ParamTable *table, const Param *param)
{
    return arena_printf(key_arena(key), "%s.%s", table->name, param->key);
}

static void roll_value(Key *key, const LayoutRow *row, Leaning leaning)
{
    const Param *param = row->param;
    if (param->choices) {
        key_put_string(key, roll_allowed(key, list_of_values(key, row->table, param), param->choices));
    } else if (param->kind == PARAM_BOOL) {
        key_put_bool(key, roll_chance(key, 0.5f));
    } else if (param->kind == PARAM_MAP) {
        roll_texture(key, NULL);
    } else if (param->kind == PARAM_TABLE) {
        key_open(key, '{');
        roll_rows(key, param->table, -1, NO_KEYS);
        key_close(key, '}');
    } else {
        roll_numbers(key, param, leaning);
    }
}

// Names, matrices and lists of numbers must agree with other keys.
static bool stands_alone(const Param *param)
{
    bool is_numbers = param_width(param) > 0 && !param->choices;
    return !param->variants && !param->refers && !param->quaternion && param->kind != PARAM_STRING &&
           param->kind != PARAM_JSON && param->kind != PARAM_MATRIX && !(is_numbers && param->holds >= HOLDS_LIST);
}

void roll_rows(const Key *owner, const ParamTable *table, int variant, const char *const *except)
{
    ParamLayout layout;
    layout_make(&layout, table, variant);
    for (const LayoutRow *row = layout.rows; row < layout.rows + layout.row_count; row++) {
        const Param *param = row->param;
        bool is_wanted = stands_alone(param) && features_allow(owner, row->table->name, param->key);
        for (const char *const *name = except; *name; name++)
            is_wanted &= strcmp(*name, param->key) != 0;
        Key key = key_in(owner, param->key);
        Leaning leaning = leaning_of(owner, row);
        if (!is_wanted || !roll_chance(&key, leaning.chance))
            continue;
        if (param->holds < HOLDS_LIST) {
            roll_value(&key, row, leaning);
            continue;
        }
        key_open(&key, '[');
        int count = param->holds == HOLDS_FIXED ? param->capacity
                    : param->kind == PARAM_MAP  ? 1
                                                : 1 + roll_below(&key, 2);
        for (int i = 0; i < count; i++)
            roll_value((Key[]){key_at(&key, i)}, row, leaning);
        key_close(&key, ']');
    }
}

// A lathe needs a profile, a particle's material a system, and a detail map its own key.
static bool suits(const ParamTable *variant, const Key *owner)
{
    bool wants_detail = owner->name && strcmp(owner->name, "detail_map") == 0;
    return strcmp(variant->name, "lathe") != 0 && strcmp(variant->name, "particle") != 0 &&
           wants_detail == string_starts_with(variant->help, "A detail map");
}

int roll_variant(const Key *owner, const ParamTable *table, const char *wanted)
{
    const Param *param = table_variant_param(table);
    Key key = key_in(owner, param->key);
    for (;;) {
        int variant = roll_below(&key, choice_count(param));
        const char *name = param_choice(param, variant);
        bool is_allowed = features_allow(owner, list_of_values(owner, table, param), name);
        // Of only two types, half of all materials would be unlit.
        if (!wanted && owner->draft->features && strcmp(name, "unlit") == 0 && roll_chance(&key, 0.75f))
            continue;
        if (wanted ? strcmp(name, wanted) == 0 : is_allowed && suits(param->variants[variant], owner)) {
            key_put_string(&key, name);
            return variant;
        }
    }
}

void roll_texture(Key *key, const char *pattern)
{
    key_open(key, '{');
    int variant = -1;
    if (!pattern && roll_chance(key, 0.2f)) {
        const char *names[NOISE_FILE_COUNT + 1] = {0};
        for (int i = 0; i < NOISE_FILE_COUNT; i++)
            names[i] = noise_files[i].name;
        key_put_string(KEY(key, "file"), roll_allowed(key, "texture.file", names));
    } else {
        variant = roll_variant(key, &map_table, !pattern && roll_chance(key, 0.15f) ? "checker" : pattern);
        ParamLayout layout;
        layout_make(&layout, &map_table, variant);
        Key size = key_in(key, "size");
        if (layout_find(&layout, "size"))
            key_put_number(&size, ROLL_AMONG(&size, float, 16, 32, 64, 64, 128, 128, 256, 256, 50, 99));
    }
    roll_rows(key, &map_table, variant, CHOICES("size"));
    key_close(key, '}');
}

const ParamTable *table_under(const ParamTable *table, const char *key)
{
    ParamLayout layout;
    layout_make(&layout, table, -1);
    const Param *param = layout_find(&layout, key)->param;
    return param->table ? param->table : param->entries[0];
}
