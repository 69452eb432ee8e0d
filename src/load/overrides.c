#include "load/overrides.h"

#include "json/edit.h"
#include "load/assets/maps.h"
#include "load/assets/meshes.h"
#include "load/format.h"
#include "params/reader.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text; // the whole override
    const char *equals;
    const JsonSource *source;
    Arena *arena;
    Report *report;
} Override;

bool json_is_overridden(const Json *json)
{
    return json->source->name != json->source->path;
}

const char *override_path(const char *path, const char *key, Arena *arena)
{
    Text text = {.arena = arena};
    text_printf(&text, "%s%s", path, *path ? "." : "");
    for (; *key; key++) {
        text_add(&text, strchr(".=\\", *key) ? "\\" : "");
        text_add_bytes(&text, key, 1);
    }
    return text_string(&text);
}

// The first of `stops` that no backslash escapes, or the end.
static const char *find_unescaped(const char *c, const char *stops)
{
    while (*c && !strchr(stops, *c))
        c += *c == '\\' && c[1] ? 2 : 1;
    return c;
}

const char *override_equals(const char *text)
{
    return find_unescaped(text, "=");
}

bool override_removes(const char *text)
{
    return strcmp(override_equals(text), "=-") == 0;
}

static const char *unescaped(const char *start, const char *end, Arena *arena)
{
    char *name = NEW(arena, char, (size_t)(end - start) + 1), *out = name;
    for (const char *c = start; c < end; c++) {
        c += *c == '\\' && c + 1 < end;
        *out++ = *c;
    }
    return name;
}

static const char *name_of(const Json *item, JsonType container)
{
    const Json *name = json_member(item, "name");
    return container == JSON_OBJECT ? item->key : name && name->type == JSON_STRING ? name->string : NULL;
}

// The item that the path's next steps name, or -1; `*end` is moved past them. Several steps may be one name with dots.
static int find_item_named(const Override *override, const Json *container, const char *step, const char **end)
{
    const char *stop = *end;
    for (int steps = 0; steps < MAX_JSON_DEPTH; steps++, stop = find_unescaped(stop + 1, ".=")) {
        const char *wanted = unescaped(step, stop, override->arena);
        for (int i = 0; i < container->count; i++) {
            const char *name = name_of(&container->items[i], container->type);
            if (name && strcmp(name, wanted) == 0) {
                *end = stop;
                return i;
            }
        }
        if (stop == override->equals)
            break;
    }
    return -1;
}

static bool is_index(const char *step, const char *end)
{
    return end > step && strspn(step, "0123456789") >= (size_t)(end - step);
}

// An index may lie past the end.
static long find_step(const Override *override, const Json *container, const char *step, const char **end)
{
    return container->type == JSON_LIST && is_index(step, *end) ? strtol(step, NULL, 10)
                                                                : find_item_named(override, container, step, end);
}

bool override_inserts(const Json *list, const char *text, Arena *arena)
{
    const char *end = find_unescaped(text, ".=");
    return list->type == JSON_LIST && *text == '+' && is_index(text + 1, end) && override_step(list, &text, arena) < 0;
}

int override_step(const Json *container, const char **text, Arena *arena)
{
    const char *end = find_unescaped(*text, ".=");
    long index = find_step(&(Override){*text, override_equals(*text), .arena = arena}, container, *text, &end);
    *text = end + (*end == '.');
    return index < container->count ? (int)index : -1;
}

static bool refuse_entry(const Override *override, const Json *list, const char *step, const char *end)
{
    const char *name = unescaped(step, end, override->arena);
    report_error(override->report, "--set %s: there is no entry \"%s\" in this list of %d", override->text, name,
                 list->count);
    Strings names = {0};
    for (int i = 0; i < list->count; i++)
        if (name_of(&list->items[i], JSON_LIST))
            ARRAY_PUSH(override->arena, &names, name_of(&list->items[i], JSON_LIST));
    if (names.count && !is_index(step, end))
        return json_suggest(override->report, name, names.items, names.count);
    return report_remedy(override->report, "entries count from 0, and %d adds one", list->count);
}

static bool set_value(const Override *override, Json *slot)
{
    const char *text = override->equals + 1;
    Report *attempt = NEW(override->arena, Report, 1);
    slot->source = override->source;
    if (json_parse_at(slot, text, override->arena, attempt))
        return true;
    if (*text == '[' || *text == '{') {
        report_merge(override->report, attempt);
        return report_remedy(override->report, "this is the value of --set %s; a shell needs it in single quotes",
                             override->text);
    }
    slot->type = JSON_STRING;
    slot->count = 0;
    slot->string = arena_printf(override->arena, "%s", text);
    return true;
}

// What the format has at some place of the document. Either may be NULL.
typedef struct {
    const Param *param;
    const ParamTable *table;
    bool in_uniforms; // whose table is not known yet
} Expected;

// Makes `slot` a list or an object with items of its own, and room for one more.
static bool open_container(const Override *override, Json *slot, Expected expected, const char *step, const char *end,
                           JsonItems *items)
{
    *items = json_items(slot, override->arena);
    bool by_changes = expected.in_uniforms && is_index(step, end) && !json_is_list(slot); // see uniform_values.h
    if (slot->type == JSON_NUMBER && !by_changes) {
        report_error(override->report, "--set %s: \"%.*s\" is one number, with nothing inside", override->text,
                     (int)(step - 1 - override->text), override->text);
        return report_remedy(override->report, "set the whole value");
    }
    if (slot->type == JSON_LIST && expected.table && expected.table->shortens_lists && !is_index(step, end)) {
        Json list = *slot;
        slot->type = JSON_NULL;
        *items = (JsonItems){0};
        json_items_put(items, expected.table->shorthand, list, override->arena);
    }
    if (slot->type == JSON_STRING || slot->type == JSON_NUMBER) {
        const char *shorthand = expected.table && expected.table->shorthand ? expected.table->shorthand : "file";
        json_items_put(items, by_changes ? "*" : shorthand, *slot, override->arena);
        slot->source = override->source;
    }
    bool takes_indices_as_keys = by_changes || (expected.param && strcmp(expected.param->key, "morphs") == 0);
    bool fresh_list = slot->type == JSON_NULL && !takes_indices_as_keys && end == step + 1 && *step == '0';
    *slot = json_container(json_is_list(slot) || fresh_list ? JSON_LIST : JSON_OBJECT, *items, slot);
    return true;
}

static Expected expected_inside(Expected outer, const Json *container, const Json *item)
{
    if (container->type == JSON_LIST)
        return (Expected){NULL, outer.table, outer.in_uniforms};
    if (outer.param && outer.param->entries) // only meshes have several
        return (Expected){NULL, outer.param->entries[1] ? mesh_table_of(item) : outer.param->entries[0]};
    if (outer.in_uniforms || strcmp(item->key, "uniforms") == 0)
        return (Expected){.in_uniforms = strcmp(item->key, "keys") != 0};
    if (!outer.table)
        return (Expected){0};
    ParamLayout layout;
    layout_make(&layout, outer.table, table_variant_of(outer.table, container));
    const LayoutRow *row = layout_find(&layout, item->key);
    return row ? (Expected){row->param, row->param->kind == PARAM_MAP ? &map_table : row->param->table} : (Expected){0};
}

// Writes a vector or a colour out as a list, so that one number of it can be set: it may be left out, or be in short
// form.
static void spell_out(const Override *override, const Param *param, Json *slot)
{
    bool is_vector = param && param->holds == HOLDS_ONE && param_width(param) > 1 && param->kind != PARAM_MATRIX;
    if (!is_vector || json_is_list(slot) || slot->type == JSON_OBJECT || (slot->type == JSON_NULL && !param->fallback))
        return;
    *slot = vector_spelled_out(param, slot, override->arena, override->report);
}

// `slot` is a copy, which may be changed.
static bool set_inside(const Override *override, Json *slot, Expected expected, const char *step, int depth)
{
    const char *end = find_unescaped(step, ".=");
    if (end == step || depth > MAX_JSON_DEPTH) {
        report_error(override->report, "--set %s: the path %s", override->text,
                     end == step ? "has an empty step" : "is too deep");
        return report_remedy(override->report, "write it as in lights.0.intensity=2");
    }
    spell_out(override, expected.param, slot);
    JsonItems items;
    if (!open_container(override, slot, expected, step, end, &items))
        return false;
    bool is_list = slot->type == JSON_LIST;
    bool inserts = override_inserts(slot, step, override->arena);
    long index = find_step(override, slot, step + inserts, &end);
    if (is_list && (index < 0 || index > items.count))
        return refuse_entry(override, slot, step, end);
    if (inserts || index < 0 || index == items.count) {
        index = inserts ? index : items.count;
        Json added = {.source = override->source, .key = is_list ? NULL : unescaped(step, end, override->arena)};
        ARRAY_PUSH(override->arena, &items, added);
        memmove(&items.items[index + 1], &items.items[index], (size_t)(items.count - 1 - index) * sizeof added);
        items.items[index] = added;
        *slot = json_container(slot->type, items, slot);
    }

    Json *item = &items.items[index];
    if (end == override->equals || item->type == JSON_NULL) {
        item->parent = json_kept(*slot, override->arena);
        item->index = (int)index;
    }
    bool removes = end == override->equals && override_removes(override->text);
    if (!removes && !(end == override->equals
                          ? set_value(override, item)
                          : set_inside(override, item, expected_inside(expected, slot, item), end + 1, depth + 1)))
        return false;
    if (removes || (is_list && item->type == JSON_NULL))
        memmove(item, item + 1, (size_t)(--slot->count - index) * sizeof *item);
    if (is_list)
        json_pack_numbers(slot, override->arena);
    return true;
}

const Json *override_apply(const Json *document, const char *text, Arena *arena, Report *report)
{
    JsonSource *source = NEW(arena, JsonSource, 1);
    *source = (JsonSource){document->source->path, arena_printf(arena, "%s (--set)", document->source->path)};
    Override override = {text, override_equals(text), source, arena, report};
    if (!*override.equals) {
        report_error(report, "--set %s: there is no value", text);
        report_remedy(report, "write PATH=VALUE, as in lights.0.intensity=2");
        return document;
    }
    Json *changed = arena_copy(arena, document, 1, sizeof *document);
    return set_inside(&override, changed, (Expected){NULL, &scene_table}, text, 0) ? changed : document;
}
