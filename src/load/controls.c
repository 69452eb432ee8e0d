#include "load/controls.h"

#include "json/number.h"
#include "load/assets/maps.h"
#include "load/assets/meshes.h"
#include "load/loader.h"
#include "load/overrides.h"
#include "program/shader.h"
#include <string.h>

// Longer lists, such as an engine's particles, are data and not for sliders.
enum { LONGEST_OPENED_LIST = 64 };

static bool is_section(const Param *param)
{
    return param->table || param->entries;
}

static void add_list_panels(Panels *panels, const Param *param, const Json *list, Arena *arena)
{
    bool many = list->type == JSON_LIST;
    for (int i = 0; i < (many ? list->count : 1); i++) {
        const Json *item = many ? &list->items[i] : list, *name = json_member(item, "name");
        const char *path = many ? arena_printf(arena, "%s.%d", param->key, i) : param->key;
        ARRAY_PUSH(arena, panels, (Panel){path, name ? name->string : NULL, param->table, item});
    }
}

static void add_effect_panels(Panels *panels, const Post *post, const ParamTable *table, const Json *json, Arena *arena)
{
    ParamLayout layout;
    layout_make(&layout, table, -1);
    const Json *effects = json_member(json, "effects");
    for (int i = 0; i < post->effect_count; i++) {
        bool many = effects->type == JSON_LIST;
        const ShaderUse *use = &post->effects[i].shader;
        ARRAY_PUSH(arena, panels,
                   (Panel){many ? arena_printf(arena, "post.effects.%d", i) : "post.effects",
                           path_stem(use->file, arena), layout_find(&layout, "effects")->param->table,
                           many ? &effects->items[i] : effects, .shader = use});
    }
}

Panels panels_of(const Loaded *loaded, Arena *arena)
{
    const Loader *loader = loaded->loader;
    Panels panels = {0};
    for (int i = 0; i < loader->origins.count; i++) {
        const MaterialOrigin *origin = &loader->origins.items[i];
        const Material *material = &loader->world->materials.items[i];
        const char *section =
            origin->object < 0 ? "materials" : arena_printf(arena, "objects.%d.materials", origin->object);
        ARRAY_PUSH(arena, &panels,
                   (Panel){override_path(section, origin->key, arena), material->name, &material_entry_table,
                           origin->given, i + 1, &material->shader});
    }
    ARRAY_PUSH(arena, &panels,
               (Panel){"", NULL, &scene_table, loaded->document, .shader = &loader->file.globals.shader});
    for (const Param *param = scene_table.rows; param < scene_table.rows + scene_table.row_count; param++) {
        const Json *json = json_member(loaded->document, param->key);
        if (param->table && param->holds == HOLDS_ONE)
            ARRAY_PUSH(arena, &panels, (Panel){param->key, NULL, param->table, json});
        else if (param->table && json)
            add_list_panels(&panels, param, json, arena);
        if (strcmp(param->key, "post") == 0)
            add_effect_panels(&panels, &loader->file.globals.post, param->table, json, arena);
    }
    const Json *meshes = loader->file.meshes;
    for (int i = 0; meshes && i < meshes->count; i++) {
        const Json *mesh = &meshes->items[i];
        const ParamTable *table = mesh_table_of(mesh);
        if (table != &mesh_triangles_table)
            ARRAY_PUSH(arena, &panels, (Panel){override_path("meshes", mesh->key, arena), mesh->key, table, mesh});
    }
    return panels;
}

// Where the values come from that the document leaves out. Each may be NULL.
typedef struct {
    const Json *expanded; // from a package
    const char *model;    // a model's material
    bool is_uniforms;     // a struct's members have defaults of their own
    bool is_constant;     // what holds them takes no keyframes
    const Param *map;     // that holds the map whose keys these are
} Inherited;

static const Json *value_of_field(const Param *param, const char *field, Arena *arena)
{
    Text text = {.arena = arena};
    int width = param_width(param);
    if (param->kind == PARAM_BOOL) {
        text_add(&text, *(const bool *)field ? "true" : "false");
    } else if (param->kind == PARAM_INT && param_choice(param, 0)) {
        json_print_string(&text, param_choice(param, *(const int *)field));
    } else if (param->kind == PARAM_FLOAT || param->kind == PARAM_VEC2 || param->kind == PARAM_VEC3 ||
               param->kind == PARAM_COLOR) {
        for (int i = 0; i < width; i++) {
            float number = ((const float *)field)[i];
            text_printf(&text, "%s%s",
                        i           ? ", "
                        : width > 1 ? "["
                                    : "",
                        json_number_text(isfinite(number) ? number : 0).text);
        }
        text_add(&text, width > 1 ? "]" : "");
    }
    return text.length ? json_literal(text_string(&text), arena) : NULL;
}

static const Json *value_left_out(const LayoutRow *row, Inherited inherited, Arena *arena)
{
    const Param *param = row->param;
    const Json *value = json_member(inherited.expanded, param->key);
    bool in_model = inherited.model && row->table != &material_entry_table && param->holds == HOLDS_ONE &&
                    (!param->given || inherited.model[param->given - 1]);
    if (!value && in_model)
        value = value_of_field(param, inherited.model + param->offset, arena);
    if (inherited.map && strcmp(param->key, "srgb") == 0)
        return json_literal(inherited.map->srgb ? "true" : "false", arena);
    return value || !param->fallback ? value : json_literal(param->fallback, arena);
}

static void add_controls(Controls *controls, const ParamTable *table, int variant, const Json *json, const char *owner,
                         Inherited inherited, Arena *arena);

static void add_nested(Controls *controls, const ParamTable *table, const Json *json, const char *path,
                       Inherited inherited, Arena *arena)
{
    for (int i = 0; json->type == JSON_LIST && json->count <= LONGEST_OPENED_LIST && i < json->count; i++)
        add_nested(controls, table, &json->items[i], arena_printf(arena, "%s.%d", path, i), inherited, arena);
    if (json->type != JSON_LIST && (json->type != JSON_BOOL || json->boolean))
        add_controls(controls, table, table_variant_of(table, json), json, path, inherited, arena);
}

static bool has_slider(const Controls *controls, const char *path)
{
    for (int i = 0; i < controls->count && controls->items[i].is_slider; i++)
        if (strcmp(controls->items[i].path, path) == 0)
            return true;
    return false;
}

static void add_controls(Controls *controls, const ParamTable *table, int variant, const Json *json, const char *owner,
                         Inherited inherited, Arena *arena)
{
    ParamLayout *layout = NEW_UNSET(arena, ParamLayout, 1);
    layout_make(layout, table, variant);
    bool needs_key = layout->row_count && layout->rows[0].param->required; // before the others can be set
    for (const LayoutRow *row = layout->rows; row < layout->rows + layout->row_count; row++) {
        const Param *param = row->param;
        const char *path = override_path(owner, param->key, arena);
        if ((table == &scene_table && is_section(param)) || has_slider(controls, path) ||
            (!json && needs_key && !param->required))
            continue;
        bool is_short = json && (json->type == JSON_STRING || (json->type == JSON_LIST && table->shortens_lists));
        bool stands_for_it = is_short && strcmp(table->shorthand, param->key) == 0;
        const Json *given = stands_for_it ? json : json_member(json, param->key);
        const Json *value = given ? given : value_left_out(row, inherited, arena);
        if (param_is_switchable(param) && !(given && given->type == JSON_BOOL))
            value = json_literal(given ? "true" : "false", arena);
        if (!param->table || param_is_switchable(param))
            ARRAY_PUSH(arena, controls,
                       (Control){path, owner, param, value, given != NULL, .is_uniform = inherited.is_uniforms,
                                 .is_constant = inherited.is_constant || !row_takes_keyframes(row)});
        const Json *inside = given || !inherited.is_uniforms || !param->table ? given
                             : value                                          ? value
                                                                              : json_literal("{}", arena);
        if (inside && (param->table || param->kind == PARAM_MAP))
            add_nested(controls, param->table ? param->table : &map_table, inside, path,
                       (Inherited){.is_uniforms = inherited.is_uniforms,
                                   .is_constant = inherited.is_constant || row->constant,
                                   .map = param->table ? NULL : param},
                       arena);
    }
}

static bool uses_slider(const Json *json, const char *name)
{
    const Json *used = json_member(json, "slider");
    for (int i = 0; !used && json->type >= JSON_LIST && i < json->count; i++)
        if (uses_slider(&json->items[i], name))
            return true;
    return used && used->type == JSON_STRING && strcmp(used->string, name) == 0;
}

// A material's own key replaces its package's, but its uniforms do so one by one. NULL if none does.
static const char *overruling_key(const Package *package, const Json *keys, const Json *own, const char *path,
                                  const char *slider, Arena *arena)
{
    for (int i = 0; own && keys->type == JSON_OBJECT && i < keys->count; i++) {
        const Json *key = &keys->items[i], *given = json_member(own, key->key);
        bool is_top = keys == package->material;
        if (!given || !uses_slider(key, slider) || (is_top && json_member(package->named_sliders, key->key)))
            continue;
        const char *found = override_path(path, key->key, arena);
        if (is_top && strcmp(key->key, "uniforms") == 0)
            found = overruling_key(package, key, given, found, slider, arena);
        if (found)
            return found;
    }
    return NULL;
}

static void add_sliders(Controls *controls, const Package *package, const Panel *panel, Arena *arena)
{
    for (int i = 0; i < package->slider_count; i++) {
        const Slider *slider = &package->sliders[i];
        const Json *given = json_member(panel->json, slider->name);
        Param *param = NEW(arena, Param, 1);
        *param = (Param){slider->name, .kind = slider_kind(slider), .unit = slider->unit, .help = slider->help,
                         .fallback = slider->fallback ? json_text(slider->fallback, arena) : NULL};
        if (param->kind == PARAM_FLOAT)
            param->valid = (ParamRange)BETWEEN(slider->range.x, slider->range.y);
        const char *overruled_by =
            overruling_key(package, package->material, panel->json, panel->path, slider->name, arena);
        ARRAY_PUSH(arena, controls,
                   (Control){override_path(panel->path, slider->name, arena), panel->path, param,
                             given ? given : slider->fallback, given != NULL, true, .overruled_by = overruled_by});
    }
}

// A slider for each morph of the object's model. The document may know one by its index.
static void add_morphs(Controls *controls, const ObjectEntry *object, const Panel *panel, Arena *arena)
{
    enum { MOST_SLIDERS = 256 };
    const char *owner = override_path(panel->path, "morphs", arena);
    for (int i = 0; object->model && i < min_int(object->model->morphs.count, MOST_SLIDERS); i++) {
        Param *param = arena_copy(arena, &morph_weight_row, 1, sizeof *param);
        param->key = object->model->morphs.items[i];
        const Json *given = json_member(object->morphs, param->key);
        given = given ? given : json_member(object->morphs, arena_printf(arena, "%d", i));
        if (*param->key)
            ARRAY_PUSH(arena, controls,
                       (Control){override_path(owner, given ? given->key : param->key, arena), owner, param, given,
                                 given != NULL});
    }
}

Controls controls_of(const Loaded *loaded, const Panel *panel, Arena *arena)
{
    Controls controls = {0};
    Inherited inherited = {.is_constant = panel->table == &mesh_shape_table || panel->table == &mesh_file_table};
    int variant = table_variant_of(panel->table, panel->json);
    if (panel->material_id) {
        const MaterialOrigin *origin = &loaded->loader->origins.items[panel->material_id - 1];
        const Material *material = &loaded->loader->world->materials.items[panel->material_id - 1];
        inherited = (Inherited){origin->expanded.json, origin->object >= 0 ? (const char *)material : NULL};
        variant = material->variant;
        add_sliders(&controls, &origin->expanded.package, panel, arena);
    }
    const ShaderUse *use = panel->shader;
    if (use && use->shader)
        add_nested(&controls, &use->shader->table, use->uniforms, override_path(panel->path, "uniforms", arena),
                   (Inherited){.is_uniforms = true}, arena);
    add_controls(&controls, panel->table, variant, panel->json, panel->path, inherited, arena);
    const SceneFile *file = &loaded->loader->file;
    for (int i = 0; panel->table == &object_table && i < file->object_count; i++)
        if (file->objects[i].json == panel->json)
            add_morphs(&controls, &file->objects[i], panel, arena);
    return controls;
}
