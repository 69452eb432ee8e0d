#include "preview/offered.h"

#include "image/srgb.h"
#include "json/edit.h"
#include "load/assets/meshes.h"
#include "load/loader.h"
#include "load/overrides.h"
#include "params/layout.h"
#include "scene/world.h"
#include <string.h>

// Longer lists are data, and not for sliders.
enum { LONGEST_SHOWN_LIST = 64, LONGEST_MENU = 1000 };

static void put_json_text(Writer *writer, const char *key, const Json *json)
{
    put_string(writer, key, json ? json_text(json, writer->text.arena) : "null");
}

// For the keys that suit a menu although they are no enum. NULL for the others.
static const int *menu_of(const Control *control)
{
    static const int kernels[] = {1, 3, 5, 7, 0}, sides[] = {64, 128, 256, 512, 1024, 0};
    const char *key = control->param->key;
    if (string_starts_with(control->path, "lights") && strcmp(key, "pcf") == 0)
        return kernels;
    return string_starts_with(control->path, "probes") && strcmp(key, "size") == 0 ? sides : NULL;
}

static bool is_engine(const Control *control)
{
    return strcmp(control->path, "engine.preset") == 0;
}

static bool is_listed(const char *key, const char *const *keys)
{
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys;
}

// NULL for what the page cannot show.
static const char *kind_of(const Control *control)
{
    const Param *param = control->param;
    bool is_one = param->holds == HOLDS_ONE;
    if (param->table)
        return param_is_switchable(param) ? "switch" : strcmp(param->key, "gradient") == 0 ? "gradient" : "list";
    if (strcmp(control->path, "environment.file") == 0)
        return "environment";
    if (param_choice(param, 0) || (param->refers && (is_one || param->refers == REFERS_MATERIAL)) || menu_of(control) ||
        is_engine(control) || (param->kind == PARAM_JSON && is_listed(param->key, CHOICES("clip", "variant", "bone"))))
        return "choice";
    if (param->kind == PARAM_STRING && is_one)
        return param->is_file ? "file" : strcmp(param->key, "name") == 0 ? "name" : NULL;
    if (param->kind == PARAM_INT)
        return param->refers ? NULL : "integer";
    if (param->kind == PARAM_MAP)
        return is_one ? "texture" : NULL;
    if (param->kind == PARAM_BOOL || param->kind == PARAM_COLOR)
        return param->kind == PARAM_BOOL ? "bool" : "color";
    return param_width(param) && param->kind != PARAM_MATRIX ? "number" : NULL;
}

// There are several ways to say where a thing is, and a scene may use only one.
static bool has_rival(const Control *control, const Controls *controls)
{
    const char *key = control->param->key;
    const char *const *rivals =
        strcmp(key, "rotation") == 0
            ? CHOICES("target", "up", "direction", "quaternion", "matrix", "view", "model_camera")
        : is_listed(key, CHOICES("target", "up", "direction"))
            ? CHOICES("rotation", "quaternion", "view", "model_camera")
        : is_listed(key, CHOICES("position", "scale"))                  ? CHOICES("matrix", "view", "model_camera")
        : is_listed(key, CHOICES("fov", "ortho_height", "near", "far")) ? CHOICES("projection")
                                                                        : CHOICES(NULL);
    for (const Control *other = controls->items; *rivals && other < controls->items + controls->count; other++)
        if (other->given && strcmp(other->owner, control->owner) == 0 && is_listed(other->param->key, rivals))
            return true;
    return false;
}

// Keys that the other types of light ignore.
static bool is_for_other_lights(const Control *control, const Panel *panel)
{
    static const char *const only[][2] = {{"ground_color", "hemisphere"},
                                          {"inner_angle", "spot"},
                                          {"outer_angle", "spot"},
                                          {"position", "point spot"},
                                          {"range", "point spot"},
                                          {"falloff", "point spot"},
                                          {"shadow", "directional point spot"},
                                          {"cookie", "directional point spot"},
                                          {"cookie_size", "directional"}};
    for (int i = 0; panel->table == &light_table && !control->given && i < COUNT_OF(only); i++)
        if (strcmp(control->param->key, only[i][0]) == 0 && strcmp(control->owner, panel->path) == 0)
            return !strstr(only[i][1], json_member(panel->json, "type")->string);
    return false;
}

int parent_of(const Loaded *loaded, const Panel *panel)
{
    const Json *parent = panel->material_id ? NULL : json_member(panel->json, "parent");
    return parent ? directory_find(&loaded->loader->directories[REFERS_OBJECT], parent, &(Report){0}) : -1;
}

// The model that the control is about: a bone is its parent's.
static const Model *model_for(const Control *control, const Loaded *loaded, const Panel *panel, const Model *own)
{
    if (strcmp(control->param->key, "bone") != 0)
        return own;
    int parent = parent_of(loaded, panel);
    return parent >= 0 ? loaded->loader->file.objects[parent].model : NULL;
}

// Keys that need something which the panel's thing lacks.
static bool has_no_use(const Control *control, const Loaded *loaded, const Panel *panel, const Model *model)
{
    const char *key = control->param->key, *group = control->param->group;
    if (control->given || strcmp(control->owner, panel->path) != 0)
        return false;
    if (panel->material_id)
        return group && strcmp(group, "Weather") == 0 &&
               loaded->scene->world->materials.items[panel->material_id - 1].type->for_particles;
    if (strcmp(key, "bone") == 0)
        return !model || model->nodes.count < 2;
    if (panel->table != &object_table)
        return panel->table == &mesh_file_table && strcmp(key, "scene") == 0;
    if (string_starts_with(key, "clip"))
        return !model || !model->clips.count;
    if (strcmp(key, "variant") == 0)
        return !model || !model->variants.count;
    if (strcmp(key, "keep_place") == 0)
        return !json_member(panel->json, "bone");
    return !model && is_listed(key, CHOICES("material", "lights", "heat_start"));
}

// A control is left out if any change to it would be a mistake, or needs more than one slider can give.
static bool is_offered(const Control *control, const Controls *controls)
{
    const Param *param = control->param;
    if (!kind_of(control) || (control->value && control->value->count > LONGEST_SHOWN_LIST))
        return false;
    if (control->is_slider || control->is_uniform)
        return true;
    // The control that holds a map chooses its picture, and a particle system's data are not chosen here.
    bool is_inside_map = is_listed(param->key, CHOICES("file", "pattern")) &&
                         !string_starts_with(control->path, "environment") &&
                         !string_starts_with(control->path, "meshes");
    if (is_inside_map || is_listed(param->key, CHOICES("version", "emitter", "list")))
        return false;
    bool is_absent_list = !control->value && param->holds != HOLDS_ONE && !param->table;
    return control->given || !(is_absent_list || is_listed(param->key, CHOICES("quaternion", "array", "flipbook")) ||
                               has_rival(control, controls));
}

// Of entries that each start with their name. One without a name is known by its index.
static void put_names_of(Writer *writer, const void *entries, int count, size_t size)
{
    for (int i = 0; i < count; i++) {
        const char *name = *(const char *const *)((const char *)entries + (size_t)i * size);
        if (name && *name)
            put_string(writer, NULL, name);
        else
            put_double(writer, NULL, i);
    }
}

static void put_choices(Writer *writer, const Control *control, const Loaded *loaded, const Panel *panel,
                        const Model *model)
{
    const Param *param = control->param;
    put_open(writer, "choices", '[');
    for (int i = 0; param_choice(param, i); i++)
        put_string(writer, NULL, param_choice(param, i));
    for (const int *choice = menu_of(control); choice && *choice; choice++)
        put_double(writer, NULL, *choice);
    for (const EmbeddedFile *file = embedded_files; is_engine(control) && file->path; file++)
        if (string_starts_with(file->path, "load/engines/") && path_has_extension(file->path, ".json"))
            put_string(writer, NULL, path_stem(file->path, writer->text.arena));
    const World *world = loaded->scene->world;
    Strings names = param->refers ? loaded->loader->directories[param->refers].names : (Strings){0};
    const char *itself =
        panel->table == &object_table && strcmp(param->key, "parent") == 0 && panel->name ? panel->name : "";
    for (int i = 0; i < min_int(names.count, LONGEST_MENU); i++)
        if (*names.items[i] && strcmp(names.items[i], itself) != 0 &&
            (param->refers != REFERS_MATERIAL ||
             world->materials.items[i].type->for_particles == string_starts_with(control->path, "particles")))
            put_string(writer, NULL, names.items[i]);
    if (model && strcmp(param->key, "clip") == 0)
        put_names_of(writer, model->clips.items, model->clips.count, sizeof *model->clips.items);
    if (model && strcmp(param->key, "variant") == 0)
        put_names_of(writer, model->variants.items, model->variants.count, sizeof *model->variants.items);
    if (model && strcmp(param->key, "bone") == 0)
        put_names_of(writer, model->nodes.items, min_int(model->nodes.count, LONGEST_MENU), sizeof *model->nodes.items);
    put_close(writer, ']');
}

const Map *map_of_model(const Loaded *loaded, const Panel *panel, const Control *control)
{
    const Param *param = control->param;
    if (!panel->material_id || param->kind != PARAM_MAP || control->value || control->is_slider ||
        strcmp(control->owner, panel->path) != 0 || param->offset + sizeof(Map) > sizeof(Material))
        return NULL;
    const Map *map =
        (const Map *)((const char *)&loaded->scene->world->materials.items[panel->material_id - 1] + param->offset);
    return map->texture ? map : NULL;
}

static void put_control(Writer *writer, const Control *control, const char *kind)
{
    const Param *param = control->param;
    put_string(writer, "path", control->path);
    put_string(writer, "owner", control->owner);
    put_string(writer, "key", param->key);
    put_string(writer, "kind", kind);
    put_double(writer, "width", param_width(param));
    put_json_text(writer, "value", control->value);
    put_string(writer, "fallback", param->fallback);
    put_bool(writer, "required", param->required);
    put_bool(writer, "given", control->given);
    put_bool(writer, "featured", control->is_slider);
    put_string(writer, "group", param->group);
    put_string(writer, "unit", param->unit);
    put_string(writer, "help", param->help);
    put_string(writer, "absent", param->absent);
    put_double(writer, "least", param->valid.bounded ? param->valid.low : -INFINITY);
    put_double(writer, "most", param->valid.bounded ? param->valid.high : INFINITY);
    put_bool(writer, "aboveLeast", param->valid.above);
    if (param->slider.low < param->slider.high)
        put_floats(writer, "slider", (float[]){param->slider.low, param->slider.high}, 2);
    put_string(writer, "overruledBy", control->overruled_by);
    put_bool(writer, "holdsNames", param->refers || param->kind != PARAM_INT);
    put_bool(writer, "takesKeys", param_width(param) && param->holds == HOLDS_ONE && !control->is_constant);
    put_double(writer, "capacity", param->capacity);
}

// A model, or a material with its own map, keeps its albedo until its package's colour is set, so that is the one to
// show. Of its colours only the albedo has an alpha that is read.
static const Json *colour_of_model(const Control *control, Color albedo, Arena *arena)
{
    if (control->is_slider && strcmp(control->param->key, "color") == 0)
        return json_literal(arena_printf(arena, "\"#%02x%02x%02x\"", byte_of_fraction(srgb_from_linear(albedo.r)),
                                         byte_of_fraction(srgb_from_linear(albedo.g)),
                                         byte_of_fraction(srgb_from_linear(albedo.b))),
                            arena);
    Json colour = *control->value;
    if (colour.type == JSON_NUMBERS && strcmp(control->param->key, "albedo") != 0)
        colour.count = min_int(colour.count, 3);
    return json_kept(colour, arena);
}

// The panel's own lists, such as a material's layers, to which the page adds entries.
static void add_lists(Controls *controls, const Loaded *loaded, const Panel *panel, Arena *arena)
{
    ParamLayout layout;
    layout_make(&layout, panel->table,
                panel->material_id ? loaded->scene->world->materials.items[panel->material_id - 1].variant
                                   : table_variant_of(panel->table, panel->json));
    // `layers` would replace those of a package.
    bool adds = json_member(panel->json, "package") && !json_member(panel->json, "layers");
    for (const LayoutRow *row = layout.rows; *panel->path && row < layout.rows + layout.row_count; row++) {
        const Param *param = row->param;
        const Json *given = json_member(panel->json, param->key);
        bool is_layers = strcmp(param->key, "add_layers") == 0 ? adds && layout_find(&layout, "layers") : !adds;
        if (param->table && param->holds == HOLDS_LIST && (given || param->table != &layer_table || is_layers))
            ARRAY_PUSH(
                arena, controls,
                (Control){override_path(panel->path, param->key, arena), panel->path, param, given, given != NULL});
    }
}

// A gradient's stops have a control of their own, and each effect a panel.
static bool is_shown_elsewhere(const Control *control, const Panel *panel)
{
    const char *inside = control->owner + strlen(panel->path);
    return string_starts_with(inside, ".gradient") || string_starts_with(inside, ".effects");
}

void put_controls(Writer *writer, const Loaded *loaded, const Panel *panel, const Model *model)
{
    Arena *arena = writer->text.arena;
    Controls controls = controls_of(loaded, panel, arena);
    add_lists(&controls, loaded, panel, arena);
    bool is_of_model = panel->material_id && string_starts_with(panel->path, "objects");
    put_open(writer, "controls", '[');
    for (Control *control = controls.items; control < controls.items + controls.count; control++) {
        bool is_undyed = is_of_model || (control->is_slider && json_member(panel->json, "albedo_map"));
        if (is_undyed && control->param->kind == PARAM_COLOR && control->value && !control->given &&
            !control->is_uniform)
            control->value =
                colour_of_model(control, loaded->scene->world->materials.items[panel->material_id - 1].albedo, arena);
        const Model *about = model_for(control, loaded, panel, model);
        if (!is_offered(control, &controls) || is_shown_elsewhere(control, panel) ||
            is_for_other_lights(control, panel) || has_no_use(control, loaded, panel, about))
            continue;
        put_open(writer, NULL, '{');
        put_control(writer, control, kind_of(control));
        put_bool(writer, "fromModel", is_of_model && map_of_model(loaded, panel, control));
        if (strcmp(kind_of(control), "choice") == 0)
            put_choices(writer, control, loaded, panel, about);
        put_close(writer, '}');
    }
    put_close(writer, ']');
}
