// A shader's uniforms as a parameter table: a row for each, a list for an array, and a table for a struct.
#include "program/shader.h"

#include "json/number.h"
#include "params/layout.h"
#include <float.h>

enum { MOST_UNIFORM_WORDS = 1 << 16, MOST_ROWS = 4096 };

typedef struct {
    const Module *module;
    uint32_t *first_values;
    UniformWord *words;
    Arena *arena;
    const Remarks *remarks;
    int depth, row_count; // of structs; in all tables
    bool too_many;
    const char *repeated; // a name that two rows of one table have
} Finder;

typedef ARRAY(Param) Rows;

static bool is_scalar(const Type *type)
{
    return !type->count;
}

static const Type *innermost(const Type *type)
{
    return is_scalar(type) || type->members ? type : innermost(type->element);
}

// The vector of floats that a type is, or is an array of; else NULL.
static const Type *float_vector(const Type *type)
{
    while (type->kind == SpvOpTypeArray)
        type = type->element;
    return type->kind == SpvOpTypeVector && type->count > 1 && type->element->kind == SpvOpTypeFloat ? type : NULL;
}

// HLSL's rows are SPIR-V's columns. Where word `index` of a value lies in a list that goes column by column.
static int listed_index(const Finder *finder, const Type *type, int index)
{
    if (type->kind == SpvOpTypeArray)
        return index - index % type->element->words + listed_index(finder, type->element, index % type->element->words);
    if (type->kind != SpvOpTypeMatrix || !finder->module->is_hlsl)
        return index;
    return index % type->element->words * type->count + index / type->element->words;
}

static double number_of(const Type *scalar, uint32_t word)
{
    float real;
    memcpy(&real, &word, sizeof real);
    if (scalar->kind == SpvOpTypeFloat)
        return isnan(real) ? 0 : clamp_double(real, -FLT_MAX, FLT_MAX);
    return scalar->is_signed ? (double)(int32_t)word : (double)word;
}

static bool is_settable(const char *name, const Type *type)
{
    return *name && !string_starts_with(name, "ts_") && innermost(type)->kind != SpvOpTypeSampler;
}

// The initialiser as JSON. A float takes the fewest digits that give it back.
static void print_value(const Finder *finder, Text *text, const Type *type, int first)
{
    const Type *inner = type->kind == SpvOpTypeArray && float_vector(type) ? float_vector(type) : innermost(type);
    if (type->kind == SpvOpTypeBool) {
        text_add(text, finder->first_values[first] ? "true" : "false");
    } else if (is_scalar(type)) {
        double number = number_of(type, finder->first_values[first]);
        text_add(text,
                 type->kind == SpvOpTypeFloat ? json_float_text((float)number).text : json_number_text(number).text);
    } else if (type->members) {
        text_add(text, "{");
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            if (!is_settable(member->name, member->type) || innermost(member->type)->kind == SpvOpTypeImage)
                continue;
            text_add(text, text->data[text->length - 1] == '{' ? "" : ", ");
            json_print_string(text, member->name);
            text_add(text, ": ");
            print_value(finder, text, member->type, first + member->offset);
        }
        text_add(text, "}");
    } else {
        for (int i = 0; i < type->words; i += inner->words) {
            text_add(text, i ? ", " : "[");
            print_value(finder, text, inner, first + i);
        }
        text_add(text, "]");
    }
}

// Without a range in the comment, a slider spans 0 to 1, or twice as far as the initialiser reaches.
static void describe_numbers(const Finder *finder, Param *row, const Type *type, int first, Remark remark)
{
    const Type *scalar = innermost(type);
    bool whole = scalar->kind == SpvOpTypeInt;
    double low = 0, high = whole ? 8 : 1;
    for (int i = 0; i < type->words; i++) {
        double twice = clamp_double(2 * number_of(scalar, finder->first_values[first + i]), -1e9, 1e9);
        low = min_double(low, twice), high = twice > 2 ? max_double(high, twice) : high;
    }
    row->slider.low = (float)(remark.has_range ? remark.low : low);
    row->slider.high = (float)(remark.has_range ? remark.high : high);
    row->kind = whole ? PARAM_INT : PARAM_FLOAT;
    row->valid = !whole              ? (ParamRange)BETWEEN(-FLT_MAX, FLT_MAX)
                 : scalar->is_signed ? (ParamRange)BETWEEN(INT32_MIN, INT32_MAX)
                                     : (ParamRange)BETWEEN(0, UINT32_MAX);
}

static ParamTable *table_of(Finder *finder, const Type *type, int first, const char *name);

// One value of the row is `item`: a scalar, a vector of floats, a texture or a struct.
static const Type *describe(Finder *finder, Param *row, const Type *type, int first, Remark remark)
{
    const Type *item = innermost(type);
    row->help = arena_printf(finder->arena, "%s", remark.help);
    row->size = sizeof(uint32_t);
    if (item->members) {
        row->kind = PARAM_TABLE;
        row->table = table_of(finder, item, first, row->key);
        row->size = row->table->size;
    } else if (item->kind == SpvOpTypeImage) {
        row->kind = PARAM_MAP;
        row->size = sizeof(Map);
        row->srgb = remark.is_color;
    } else if (item->kind == SpvOpTypeBool) {
        row->kind = PARAM_BOOL;
    } else {
        describe_numbers(finder, row, type, first, remark);
    }
    if (float_vector(type)) {
        item = float_vector(type);
        row->kind = remark.is_color && item->count > 2 ? PARAM_COLOR : (ParamKind)(PARAM_VEC2 + item->count - 2);
        row->size = sizeof(float) * (size_t)param_width(row);
        row->uniform = true;
    }
    return item;
}

// A cube, an array or a volume is a list of maps.
static bool takes_list(const Type *item)
{
    return item->kind == SpvOpTypeImage && (item->arrayed || item->dimensions > SpvDim2D);
}

static const Type *as_bools(const Type *type, Arena *arena)
{
    Type *copy = arena_copy(arena, type, 1, sizeof *type);
    if (type->kind == SpvOpTypeInt)
        copy->kind = SpvOpTypeBool;
    else if (type->count && !type->members)
        copy->element = as_bools(type->element, arena);
    return copy;
}

// HLSL's compilers drop a uniform's initialiser. Plain numbers are taken from the text; for more, the scene must speak.
static void restore_initializer(Finder *finder, Param *row, const Type *type, int first, Remark remark)
{
    const Type *scalar = innermost(type);
    double *numbers = NEW(finder->arena, double, type->words);
    int count = initializer_numbers(remark.initializer, numbers, type->words);
    row->required = remark.is_ambiguous || scalar->members || (count != 1 && count != type->words);
    for (int i = 0; !row->required && i < type->words; i++) {
        double number = numbers[count == 1 ? 0 : i];
        float real = (float)clamp_double(number, -FLT_MAX, FLT_MAX);
        uint32_t *word = &finder->first_values[first + listed_index(finder, type, i)];
        *word = scalar->kind == SpvOpTypeBool ? number != 0
                                              : (uint32_t)(int64_t)clamp_double(number, INT32_MIN, UINT32_MAX);
        if (scalar->kind == SpvOpTypeFloat)
            memcpy(word, &real, sizeof real);
    }
}

// glslang makes two variables of a texture that HLSL both samples and compares with. The second takes the first's
// place.
static void push_row(Finder *finder, Rows *rows, Param *row)
{
    for (const Param *old = rows->items; old && old < rows->items + rows->count; old++) {
        if (strcmp(old->key, row->key) != 0)
            continue;
        if (old->kind != PARAM_MAP || row->kind != PARAM_MAP || old->holds != row->holds ||
            old->capacity != row->capacity)
            finder->repeated = row->key;
        else
            *row = *old;
        return;
    }
    ARRAY_PUSH(finder->arena, rows, *row);
    finder->too_many |= rows->count > MAX_LAYOUT_ROWS;
}

// Adds the row of a uniform or a member whose words start at `first`. Their offsets count from the start of the table.
static void add_row(Finder *finder, Rows *rows, size_t *size, Member *member, int first)
{
    const char *name = member->name;
    finder->too_many |= ++finder->row_count > MOST_ROWS;
    Remark remark = remark_on(finder->remarks, name, finder->depth > 0);
    const Type *type = member->type = remark.is_bool ? as_bools(member->type, finder->arena) : member->type;
    UniformWord *words = finder->words + (first += member->offset);
    const Type *item = innermost(type);
    bool supplied = string_starts_with(name, "ts_");
    if (!is_settable(name, type) || (takes_list(item) && item != type)) {
        for (int i = 0; i < type->words; i++)
            words[i] = (UniformWord){supplied ? name : NULL, (int)sizeof(uint32_t) * listed_index(finder, type, i),
                                     !supplied                      ? HELD_NOWHERE
                                     : item->kind == SpvOpTypeImage ? HELD_AS_MAP_LIST
                                                                    : HELD_AS_WORD};
        return;
    }
    Param row = {name, (*size + 15) / 16 * 16};
    if (finder->module->is_hlsl && remark.initializer && !finder->depth && item->kind != SpvOpTypeImage)
        restore_initializer(finder, &row, type, first, remark);
    item = describe(finder, &row, type, first, remark);
    if (row.required)
        row.help = "HLSL keeps a uniform's initialiser only if it is plain numbers, so give its value here.";
    int count = type->words / item->words;
    if (item != type)
        row.holds = HOLDS_FIXED, row.capacity = count;
    *size = row.offset + (takes_list(item) ? sizeof(MapList) : row.size * (size_t)count);
    if (takes_list(item))
        row.holds = HOLDS_LIST, row.count_offset = row.offset + offsetof(MapList, count);
    if (row.kind != PARAM_MAP && !row.required && (!item->members || item != type)) {
        Text text = {finder->arena};
        print_value(finder, &text, type, first);
        row.fallback = text_string(&text);
    }
    push_row(finder, rows, &row);

    HeldAs held = row.kind == PARAM_BOOL  ? HELD_AS_BOOL
                  : row.kind != PARAM_MAP ? HELD_AS_WORD
                  : takes_list(item)      ? HELD_AS_MAP_LIST
                                          : HELD_AS_MAP;
    for (int i = type->words - 1; i >= 0; i--) { // a struct's table has placed the words of the first one
        int listed = listed_index(finder, type, i);
        words[i] = item->members ? words[i % item->words]
                                 : (UniformWord){NULL, listed % item->words * (int)sizeof(uint32_t), held, name, item};
        words[i].offset += words[i].supplied ? 0 : (int)(row.offset + (size_t)(listed / item->words) * row.size);
    }
}

static ParamTable finished(Rows rows, size_t size, const char *name, const char *title)
{
    return (ParamTable){(size + 15) / 16 * 16 + 16, rows.items, rows.count, name, title, ""};
}

static ParamTable *table_of(Finder *finder, const Type *type, int first, const char *name)
{
    Rows rows = {0};
    size_t size = 0;
    finder->depth++;
    for (int i = 0; i < type->count && !finder->too_many; i++)
        add_row(finder, &rows, &size, &type->members[i], first);
    finder->depth--;
    ParamTable table = finished(rows, size, name, arena_printf(finder->arena, "the uniform \"%s\"", name));
    return arena_copy(finder->arena, &table, 1, sizeof table);
}

UniformList module_uniforms(const Module *module, Arena *arena)
{
    UniformList uniforms = {0};
    for (int i = 0, first = 0; i < module->globals.count; i++) {
        uint32_t id = module->globals.items[i];
        if (!is_uniform_variable(module, id))
            continue;
        const Type *type = variable_type(module, id);
        bool is_block = type->members && module_definition(module, id).words[3] != SpvStorageClassUniformConstant;
        for (int k = 0; is_block && k < type->count; k++)
            ARRAY_PUSH(arena, &uniforms,
                       (Member){type->members[k].type, type->members[k].name, first + type->members[k].offset});
        if (!is_block)
            ARRAY_PUSH(arena, &uniforms, (Member){type, module_name(module, id), first});
        first += type->words;
    }
    return uniforms;
}

void shader_share_uniforms(UserShader *shader, const UserShader *original, Arena *arena)
{
    UniformList own = module_uniforms(&shader->module, arena), known = module_uniforms(&original->module, arena);
    UniformWord *words = NEW(arena, UniformWord, shader->word_count);
    for (int i = 0; i < shader->word_count; i++)
        words[i].held = HELD_NOWHERE;
    for (const Member *to = own.items; to < own.items + own.count; to++)
        for (const Member *from = known.items; from < known.items + known.count; from++)
            if (to->type->words == from->type->words && strcmp(to->name, from->name) == 0)
                memcpy(words + to->offset, original->words + from->offset, sizeof *words * (size_t)to->type->words);
    shader->words = words;
    shader->table = original->table;
    shader->original = original;
}

bool shader_find_uniforms(UserShader *shader, const Remarks *remarks, Arena *arena, Arena *scratch, Report *report)
{
    const Module *module = &shader->module;
    for (int i = 0; i < module->globals.count && shader->word_count <= MOST_UNIFORM_WORDS; i++)
        if (is_uniform_variable(module, module->globals.items[i]))
            shader->word_count += variable_type(module, module->globals.items[i])->words;
    if (shader->word_count > MOST_UNIFORM_WORDS)
        return report_error(report, "%s: its uniforms are past the limit of %d numbers", module->path,
                            MOST_UNIFORM_WORDS);
    const uint32_t *first_values = uniform_initializers(module, shader->word_count, scratch, report);
    if (!first_values)
        return false;
    Finder finder = {module, arena_copy(scratch, first_values, (size_t)shader->word_count, sizeof *first_values),
                     NEW(arena, UniformWord, shader->word_count), arena, remarks};

    Rows rows = {0};
    size_t size = 0;
    UniformList all = module_uniforms(module, scratch);
    for (int i = 0; i < all.count && !finder.too_many; i++)
        add_row(&finder, &rows, &size, &all.items[i], 0);
    shader->words = finder.words;
    shader->table =
        finished(rows, size, "uniforms", arena_printf(arena, "the uniforms of %s", path_name(module->path)));
    if (finder.too_many)
        return report_error(report, "%s: past the limit of %d uniforms or members of one, or of %d in all",
                            module->path, MAX_LAYOUT_ROWS, MOST_ROWS);
    if (!finder.repeated)
        return true;
    report_error(report, "%s: two uniforms are named \"%s\"", module->path, finder.repeated);
    return report_remedy(report, "a scene sets them by name, so rename one");
}

MapList map_list_spread(MapList list, Arena *arena)
{
    int layered = 0;
    for (int i = 0; i < list.count; i++)
        layered += list.maps[i].texture && list.maps[i].texture->layers;
    if (!layered)
        return list;
    ARRAY(Map) maps = {0};
    for (const Map *map = list.maps; map < list.maps + list.count; map++) {
        int count = map->texture ? map->texture->layer_count : 0;
        for (int i = 0; i < max_int(count, 1); i++) {
            ARRAY_PUSH(arena, &maps, *map);
            maps.items[maps.count - 1].texture = count ? map->texture->layers[i] : map->texture;
        }
    }
    list.maps = maps.items, list.count = maps.count;
    return list;
}
