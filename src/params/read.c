// Reading JSON objects into structs, row by row.
#include "params/reader.h"

#include <string.h>

// A layout with its defaults parsed, so that the next struct starts as a copy.
typedef struct ReadyLayout {
    ParamLayout layout;
    char *defaults;
} ReadyLayout;

static Spot spot_within(Spot spot, size_t offset)
{
    return (Spot){spot.animation, spot.offset + offset};
}

static void read_choice(const Param *param, const Json *json, int *field, Reader *reader)
{
    int count = 0;
    for (; param_choice(param, count); count++) {
        if (json->type == JSON_STRING && strcmp(json->string, param_choice(param, count)) == 0) {
            *field = count;
            return;
        }
    }
    const char **names = NEW(reader->arena, const char *, count);
    for (int i = 0; i < count; i++)
        names[i] = param_choice(param, i);
    if (json->type == JSON_STRING)
        json_error(reader->report, json, "unknown %s \"%s\"", param->key, json->string);
    else
        json_wrong(reader->report, json, "a name in quotes");
    json_suggest(reader->report, json->type == JSON_STRING ? json->string : "", names, count);
}

const char *param_read_path(const Json *json, Arena *arena, Report *report)
{
    if (json->type != JSON_STRING || !*json->string) {
        json_wrong(report, json, "a name in quotes");
        return NULL;
    }
    if (strpbrk(json->string, "\b\f\n\r\t")) {
        json_error(report, json, "a backslash in this path was read as an escape, such as \\t or \\n");
        report_remedy(report, "write / or \\\\ for a backslash");
        return NULL;
    }
    return path_beside(json->source->path, json->string, arena);
}

static void read_string(const Param *param, const Json *json, const char **field, Reader *reader)
{
    if (param->is_file)
        *field = param_read_path(json, reader->arena, reader->report);
    else if (json->type == JSON_STRING)
        *field = json->string;
    else
        json_wrong(reader->report, json, "text in quotes");
    if (param->is_file && *field && reader->state->loader)
        reader->state->note_file(reader, *field);
}

static void read_numbers(const Param *param, int count, const Json *json, void *field, Spot spot, Reader *reader)
{
    KeyedValue keyed;
    if (json->type != JSON_OBJECT || !json_member(json, "keys")) {
        numbers_read(param, count, json, field, spot, reader);
    } else if (!spot.animation) {
        json_error(reader->report, json, "\"%s\" cannot be animated", param->key);
        report_remedy(reader->report, "give it a plain value");
    } else if (params_read(&keyframes_table, json, &keyed, reader)) {
        numbers_read_keyed(param, count, &keyed, field, spot, reader);
    }
}

void param_read_number(const Param *param, const Json *json, void *owner, Spot spot, Reader *reader)
{
    read_numbers(param, 0, json, (char *)owner + param->offset, spot_within(spot, param->offset), reader);
}

static void read_one(const Param *param, const Json *json, void *field, Spot spot, Reader *reader)
{
    ReaderState *state = reader->state;
    if (param_width(param))
        read_numbers(param, 0, json, field, spot, reader);
    else if (param->kind == PARAM_TABLE)
        params_read_at(param->table, json, field, spot, reader);
    else if (param->kind == PARAM_JSON)
        *(const Json **)field = json;
    else if (param->kind == PARAM_STRING)
        read_string(param, json, field, reader);
    else if (param->kind == PARAM_BOOL && json->type != JSON_BOOL)
        json_wrong(reader->report, json, "true or false");
    else if (param->kind == PARAM_BOOL)
        *(bool *)field = json->boolean;
    else if (param_choice(param, 0))
        read_choice(param, json, field, reader);
    else if (!state->loader)
        json_error(reader->report, json, "\"%s\" can be given only in a scene", param->key);
    else if (param->refers)
        *(int *)field = state->find(reader, param->refers, json);
    else
        state->read_map(reader, param, json, field, spot);
}

// The value of the first of some keyframes, or NULL.
static const Json *first_keyed_value(const Json *json)
{
    const Json *keys = json_member(json, "keys");
    if (!keys || keys->type != JSON_LIST || !keys->count || keys->items[0].type != JSON_LIST)
        return NULL;
    return keys->items[0].count == 2 ? &keys->items[0].items[1] : NULL;
}

static bool check_count(const Param *param, const Json *json, int count, Reader *reader)
{
    bool exact = param->holds == HOLDS_FIXED;
    if (!param->capacity || (exact ? count == param->capacity : count <= param->capacity))
        return true;
    return json_wrong(reader->report, json,
                      arena_printf(reader->arena, "a list of %s%d", exact ? "" : "at most ", param->capacity));
}

// Reads a list, or the one struct behind a pointer. Returns the count.
static int read_many(const Param *param, const Json *json, void *field, Spot spot, Reader *reader)
{
    const Json *sample = param_width(param) && first_keyed_value(json) ? first_keyed_value(json) : json;
    bool lone = param->holds == HOLDS_POINTER ||
                (param_width(param) ? numbers_are_one_value(param, sample) : !json_is_list(json));
    int count = lone ? 1 : sample->count;
    if (!check_count(param, json, count, reader))
        return 0;

    bool apart = param->holds == HOLDS_LIST || param->holds == HOLDS_POINTER;
    char *items = apart ? arena_take_zeroed(reader->arena, (size_t)count, param->size) : field;
    Animation *inner = NULL;
    Spot first = apart ? (Spot){spot.animation ? &inner : NULL, 0} : spot;
    if (lone) {
        read_one(param, json, items, first, reader);
    } else if (sample != json || (json->type == JSON_NUMBERS && param_width(param))) {
        if (count)
            read_numbers(param, count, json, items, first, reader);
    } else {
        json = json_unpacked(json, reader->arena);
        for (size_t i = 0; i < (size_t)count && reader->report->error_count < MANY_ERRORS; i++)
            read_one(param, &json->items[i], items + i * param->size, spot_within(first, i * param->size), reader);
    }
    if (apart)
        memcpy(field, &items, sizeof items);
    if (inner) {
        Animation *outer = spot_animation(spot, reader->arena);
        ARRAY_PUSH(reader->arena, &outer->blocks, (AnimatedBlock){spot.offset, (size_t)count * param->size, inner});
    }
    return count;
}

// Gives the row's field, count and flag the values that they have in `from`.
static void copy_row(const LayoutRow *row, char *target, const char *from)
{
    const Param *param = row->param;
    bool apart = param->holds == HOLDS_LIST || param->holds == HOLDS_POINTER;
    size_t size = apart ? sizeof(void *) : param->size * (size_t)max_int(param->capacity, 1);
    target += row->base;
    from += row->base;
    memcpy(target + param->offset, from + param->offset, size);
    if (param->holds == HOLDS_LIST || param->holds == HOLDS_ARRAY)
        memcpy(target + param->count_offset, from + param->count_offset, sizeof(int));
    if (param->given)
        target[param->given - 1] = from[param->given - 1];
}

static void read_row(const LayoutRow *row, const Json *json, char *target, Spot spot, Reader *reader)
{
    const Param *param = row->param;
    char *owner = target + row->base;
    spot = spot_within(spot, row->base + param->offset);
    if (row->constant)
        spot.animation = NULL;
    if (param_is_switchable(param) && json->type == JSON_BOOL) {
        Json *empty = arena_copy(reader->arena, json, 1, sizeof *json);
        empty->type = JSON_OBJECT;
        json = empty;
    }
    if (param->holds == HOLDS_ONE) {
        read_one(param, json, owner + param->offset, spot, reader);
    } else {
        int count = read_many(param, json, owner + param->offset, spot, reader);
        if (param->holds == HOLDS_LIST || param->holds == HOLDS_ARRAY)
            *(int *)(owner + param->count_offset) = count;
    }
}

// Such a default lives outside the struct, and is made only for a struct that needs it.
static bool has_late_default(const Param *param)
{
    return param->fallback && (param->kind == PARAM_MAP || param->kind == PARAM_STRING || param->kind == PARAM_JSON ||
                               param->holds == HOLDS_LIST || param->holds == HOLDS_POINTER);
}

static const ReadyLayout *ready_layout(const ParamTable *table, int variant, Reader *reader)
{
    ReaderState *state = reader->state;
    for (int i = state->layouts.count - 1; i >= 0; i--)
        if (state->layouts.items[i]->layout.table == table && state->layouts.items[i]->layout.variant == variant)
            return state->layouts.items[i];

    ReadyLayout *ready = NEW_UNSET(reader->arena, ReadyLayout, 1);
    layout_make(&ready->layout, table, variant);
    ready->defaults = arena_take_zeroed(reader->arena, 1, table->size);
    for (const LayoutRow *row = ready->layout.rows; row < ready->layout.rows + ready->layout.row_count; row++) {
        const Param *param = row->param;
        char *field = ready->defaults + row->base + param->offset;
        if (param->variants)
            *(int *)field = variant;
        else if (param->fallback && !has_late_default(param))
            read_row(row, json_literal(param->fallback, reader->arena), ready->defaults, (Spot){0}, reader);
        else if (param->holds == HOLDS_ONE && param->refers)
            *(int *)field = -1;
        else if (param->holds == HOLDS_ONE && param->kind == PARAM_TABLE)
            memcpy(field, ready_layout(param->table, table_variant_of(param->table, NULL), reader)->defaults,
                   param->size);
    }
    ARRAY_PUSH(reader->arena, &state->layouts, ready);
    return ready;
}

static void report_unknown_key(const ParamLayout *layout, const Json *member, Reader *reader)
{
    json_error(reader->report, member, "unknown key in %s", layout->title);
    const Param *chooser = table_variant_param(layout->table);
    for (int i = 0; chooser && chooser->variants[i]; i++) {
        ParamLayout other;
        layout_make(&other, layout->table, i);
        if (layout_find(&other, member->key)) {
            report_remedy(reader->report, "it is a key of \"%s\": \"%s\"", chooser->key, chooser->variants[i]->name);
            break;
        }
    }
    const char *keys[MAX_LAYOUT_ROWS];
    for (int i = 0; i < layout->row_count; i++)
        keys[i] = layout->rows[i].param->key;
    json_suggest(reader->report, member->key, keys, layout->row_count);
}

// `target` holds what the keys are laid over; `fresh` says that this is the defaults.
static bool read_members(const ReadyLayout *ready, const Json *json, char *target, bool fresh, Spot spot,
                         Reader *reader)
{
    const ParamLayout *layout = &ready->layout;
    int errors = reader->report->error_count;
    Animation *own = NULL;
    if (layout->table->animation)
        spot = (Spot){&own, 0};

    bool given[MAX_LAYOUT_ROWS] = {0};
    for (const Json *member = json->items; member < json->items + json->count; member++) {
        const LayoutRow *row = layout_find(layout, member->key);
        if (!row) {
            if (reader->report->error_count < MANY_ERRORS)
                report_unknown_key(layout, member, reader);
        } else if (member->type == JSON_NULL ||
                   (param_is_switchable(row->param) && member->type == JSON_BOOL && !member->boolean)) {
            copy_row(row, target, ready->defaults);
        } else {
            given[row - layout->rows] = true;
            read_row(row, member, target, spot, reader);
            if (row->param->given)
                target[row->base + row->param->given - 1] = true;
        }
    }
    for (int i = 0; fresh && i < layout->row_count; i++) {
        const Param *param = layout->rows[i].param;
        if (!given[i] && param->required) {
            json_error(reader->report, json, "%s needs \"%s\"", layout->title, param->key);
            report_remedy(reader->report, "%s: %s", param->key, param->help);
        } else if (!given[i] && has_late_default(param) && (reader->state->loader || param->kind != PARAM_MAP)) {
            read_row(&layout->rows[i], json_literal(param->fallback, reader->arena), target, (Spot){0}, reader);
        }
    }
    if (layout->table->animation)
        *(const Animation **)(target + layout->table->animation - 1) = own;

    for (int i = 0; i < layout->part_count && reader->report->error_count == errors; i++)
        if (layout->parts[i].table->finish)
            layout->parts[i].table->finish(target + layout->parts[i].base, json, reader);
    return reader->report->error_count == errors;
}

// The JSON as an object, or NULL after an error.
static const Json *object_of(const ParamTable *table, const Json *json, Reader *reader)
{
    if (json->type == JSON_OBJECT)
        return json;
    if (json->type == JSON_LIST ? !table->shortens_lists : json->type != JSON_STRING || !table->shorthand) {
        json_wrong(
            reader->report, json,
            arena_printf(reader->arena, "%s, written %s{...}", table->title, table->shorthand ? "\"...\" or " : ""));
        return NULL;
    }
    Json *pair = NEW(reader->arena, Json, 2);
    pair[0] = pair[1] = *json;
    pair[0].type = JSON_OBJECT;
    pair[0].count = 1;
    pair[0].items = &pair[1];
    pair[1].key = table->shorthand;
    return pair;
}

// False if the JSON names no variant that exists, as its other keys then cannot be judged.
static bool check_variant(const ParamTable *table, const Json *json, int variant, Reader *reader)
{
    const Param *chooser = variant < 0 ? table_variant_param(table) : NULL;
    const Json *given = chooser ? json_member(json, chooser->key) : NULL;
    if (given) {
        read_choice(chooser, given, &variant, reader);
    } else if (chooser && chooser->required) {
        json_error(reader->report, json, "%s needs \"%s\"", table->title, chooser->key);
        report_remedy(reader->report, "such as \"%s\": \"%s\"", chooser->key, chooser->variants[0]->name);
    }
    return !given && !(chooser && chooser->required);
}

bool params_read_at(const ParamTable *table, const Json *json, void *target, Spot spot, Reader *reader)
{
    json = object_of(table, json, reader);
    int variant = table_variant_of(table, json);
    const ReadyLayout *ready = ready_layout(table, variant, reader);
    memcpy(target, ready->defaults, table->size);
    return json && check_variant(table, json, variant, reader) && read_members(ready, json, target, true, spot, reader);
}

// Whether two variants' rows of one name mean the same: the same field, with the same default.
static bool is_same_key(const Param *a, const Param *b)
{
    bool same_default = a->fallback && b->fallback ? strcmp(a->fallback, b->fallback) == 0 : a->fallback == b->fallback;
    bool same_field = a->offset == b->offset && a->kind == b->kind && a->holds == b->holds && a->srgb == b->srgb;
    return same_field && same_default && !a->variants;
}

bool params_adjust(const ParamTable *table, int variant, const Json *json, void *target, Spot spot, Reader *reader)
{
    json = object_of(table, json, reader);
    int wanted = json_member(json, table_variant_param(table)->key) ? table_variant_of(table, json) : variant;
    if (!json || !check_variant(table, json, wanted, reader))
        return false;
    const ReadyLayout *before = ready_layout(table, variant, reader), *after = ready_layout(table, wanted, reader);
    if (wanted != variant) {
        const char *old = arena_copy(reader->arena, target, 1, table->size);
        memcpy(target, after->defaults, table->size);
        for (const LayoutRow *row = after->layout.rows; row < after->layout.rows + after->layout.row_count; row++) {
            const LayoutRow *shared = layout_find(&before->layout, row->param->key);
            if (shared && is_same_key(shared->param, row->param))
                copy_row(row, target, old);
        }
    }
    return read_members(after, json, target, false, spot, reader);
}

bool params_read(const ParamTable *table, const Json *json, void *target, Reader *reader)
{
    return params_read_at(table, json, target, (Spot){0}, reader);
}

bool params_read_plain(const ParamTable *table, const Json *json, void *target, Arena *arena, Report *report)
{
    return params_read(table, json, target, &(Reader){arena, report, .state = &(ReaderState){.loader = NULL}});
}

void params_default(const ParamTable *table, int variant, void *target)
{
    Arena arena = {0};
    Report report = {0};
    Reader reader = {&arena, &report, .state = &(ReaderState){.loader = NULL}};
    const ReadyLayout *ready = ready_layout(table, table_variant_param(table) ? variant : -1, &reader);
    memcpy(target, ready->defaults, table->size);
    Json empty = *json_literal("{}", &arena);
    for (int i = 0; i < ready->layout.part_count; i++)
        if (ready->layout.parts[i].table->finish)
            ready->layout.parts[i].table->finish((char *)target + ready->layout.parts[i].base, &empty, &reader);
    arena_free(&arena);
}

Map reader_map(Reader *reader, const char *key, const char *text)
{
    Map map = {0};
    if (reader->state->loader)
        reader->state->read_map(reader, &(Param){key}, json_literal(text, reader->arena), &map, (Spot){0});
    return map;
}
