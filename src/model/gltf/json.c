// Members of a glTF document, each checked as it is read.
#include "model/gltf/gltf.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void gltf_stop(Gltf *gltf)
{
    importer_stop(gltf->importer);
}

void gltf_refuse(Gltf *gltf, const Json *at, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    json_error(gltf->importer->report, at, "%s", cause);
    report_remedy(gltf->importer->report, "export the model again; the Khronos glTF Validator lists all its faults");
    gltf_stop(gltf);
}

void gltf_spend(Gltf *gltf, const Json *at, size_t count, size_t numbers_each)
{
    if (importer_affords(gltf->importer, count, numbers_each))
        return;
    json_error(gltf->importer->report, at, "the model unpacks to over %zu numbers, the limit for its size",
               importer_allowance(gltf->importer));
    report_remedy(gltf->importer->report, "split it into several files, or simplify it");
    gltf_stop(gltf);
}

const Json *gltf_required(Gltf *gltf, const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    if (!member)
        gltf_refuse(gltf, object, "\"%s\" is missing", key);
    return member;
}

static const Json *typed(Gltf *gltf, const Json *value, JsonType type, const char *expected)
{
    if (value && value->type != type)
        gltf_refuse(gltf, value, "must be %s", expected);
    return value;
}

const Json *gltf_object(Gltf *gltf, const Json *object, const char *key)
{
    return typed(gltf, json_member(object, key), JSON_OBJECT, "an object");
}

const Json *gltf_extension(Gltf *gltf, const Json *object, const char *name)
{
    return gltf_object(gltf, gltf_object(gltf, object, "extensions"), name);
}

const Json *gltf_list(Gltf *gltf, const Json *object, const char *key)
{
    static const Json empty = {.type = JSON_LIST};
    const Json *list = json_member(object, key);
    return list ? typed(gltf, json_unpacked(list, gltf->importer->scratch), JSON_LIST, "a list") : &empty;
}

const Json *gltf_objects(Gltf *gltf, const Json *object, const char *key)
{
    const Json *list = gltf_list(gltf, object, key);
    for (int i = 0; i < list->count; i++)
        typed(gltf, &list->items[i], JSON_OBJECT, "an object");
    return list;
}

const char *gltf_string(Gltf *gltf, const Json *object, const char *key, const char *fallback)
{
    const Json *value = typed(gltf, json_member(object, key), JSON_STRING, "a string");
    return value ? value->string : fallback;
}

bool gltf_flag(Gltf *gltf, const Json *object, const char *key)
{
    const Json *value = typed(gltf, json_member(object, key), JSON_BOOL, "true or false");
    return value && value->boolean;
}

static float narrowed(double number)
{
    return (float)clamp_double(number, -FLT_MAX, FLT_MAX);
}

float gltf_number(Gltf *gltf, const Json *object, const char *key, float fallback)
{
    const Json *value = typed(gltf, json_member(object, key), JSON_NUMBER, "a number");
    return value ? narrowed(value->number) : fallback;
}

static size_t whole(Gltf *gltf, const Json *value)
{
    if (value->type != JSON_NUMBER || value->number < 0 || value->number > UINT32_MAX ||
        value->number != floor(value->number))
        gltf_refuse(gltf, value, "must be a whole number from 0 to %u", UINT32_MAX);
    return (size_t)value->number;
}

size_t gltf_whole(Gltf *gltf, const Json *object, const char *key, size_t fallback)
{
    const Json *value = json_member(object, key);
    return value ? whole(gltf, value) : fallback;
}

bool gltf_numbers(Gltf *gltf, const Json *object, const char *key, float *out, int count)
{
    const Json *list = json_member(object, key);
    if (list && (list->type != JSON_NUMBERS || list->count != count))
        gltf_refuse(gltf, list, "must be a list of %d numbers", count);
    for (int i = 0; list && i < count; i++)
        out[i] = narrowed(list->numbers[i]);
    return list != NULL;
}

int gltf_choice(Gltf *gltf, const Json *object, const char *key, const char *const *choices, int fallback)
{
    const Json *value = fallback < 0 ? gltf_required(gltf, object, key) : json_member(object, key);
    if (!typed(gltf, value, JSON_STRING, "a string"))
        return fallback;
    for (int i = 0; choices[i]; i++)
        if (strcmp(value->string, choices[i]) == 0)
            return i;
    gltf_refuse(gltf, value, "\"%s\" is not allowed here", value->string);
}

const char *gltf_name(Gltf *gltf, const Json *object, const char *kind, int index)
{
    const char *name = gltf_string(gltf, object, "name", "");
    Arena *arena = gltf->importer->arena;
    return *name ? arena_printf(arena, "%s", name) : arena_printf(arena, "%s%d", kind, index);
}

int gltf_index_in(Gltf *gltf, const Json *value, const Json *owner, const char *list)
{
    if (!value)
        return -1;
    size_t index = whole(gltf, value);
    const Json *items = gltf_list(gltf, owner, list);
    if (index >= (size_t)items->count)
        gltf_refuse(gltf, value, "is %zu, but \"%s\" has %d entries", index, list, items->count);
    typed(gltf, &items->items[index], JSON_OBJECT, "an object");
    return (int)index;
}

int gltf_index(Gltf *gltf, const Json *value, const char *list)
{
    return gltf_index_in(gltf, value, gltf->root, list);
}

const Json *gltf_item(Gltf *gltf, const Json *value, const char *list)
{
    return value ? &gltf_list(gltf, gltf->root, list)->items[gltf_index(gltf, value, list)] : NULL;
}
