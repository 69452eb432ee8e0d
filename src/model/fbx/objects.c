// The objects of an FBX file, their properties and their links.
#include "base/text.h"
#include "model/fbx/fbx.h"
#include <stdlib.h>

// Text has "Kind::name". The binary form has the kind after a zero byte, where the string has already ended.
static const char *name_of(const Record *record)
{
    const char *name = record_string(record, 1), *colons = strstr(name, "::");
    return record && colons && strlen(name) == record->fields[1].bytes.size ? colons + 2 : name;
}

// A kind has one template, which for the attributes of nodes suits only one subkind.
static const Record *usual_properties(const Fbx *fbx, const Object *object)
{
    for (const Record *type = record_child(record_child(fbx->root, "Definitions"), "ObjectType"); type;
         type = record_again(type)) {
        const Record *usual = record_child(type, "PropertyTemplate");
        if (strcmp(record_string(type, 0), object->kind) == 0 &&
            (!fbx_is(object, "NodeAttribute", NULL) || strstr(record_string(usual, 0), object->subkind)))
            return record_child(usual, "Properties70");
    }
    return NULL;
}

// Of two with one identifier, the earlier is found.
static int compare_ids(const void *left, const void *right)
{
    const Object *a = *(Object *const *)left, *b = *(Object *const *)right;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (a > b) - (a < b);
}

Object *fbx_find(Fbx *fbx, int64_t id)
{
    int low = 0, high = fbx->objects.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (fbx->by_id[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return id == 0 ? &fbx->scene : low < fbx->objects.count && fbx->by_id[low]->id == id ? fbx->by_id[low] : NULL;
}

static Object object_of(const Record *record)
{
    return (Object){record_identifier(record, 0), record,
                    record ? record->name : "",   name_of(record),
                    record_string(record, 2),     record_child(record, "Properties70")};
}

void fbx_read_objects(Fbx *fbx)
{
    Arena *arena = fbx->importer->scratch;
    fbx->scene = object_of(NULL);
    fbx->settings = object_of(record_child(fbx->root, "GlobalSettings"));
    for (const Record *list = record_child(fbx->root, "Objects"); list; list = record_again(list))
        for (const Record *record = list->first; record; record = record->next) {
            Object object = object_of(record);
            object.usual_properties = usual_properties(fbx, &object);
            ARRAY_PUSH(arena, &fbx->objects, object);
        }
    fbx->by_id = NEW_UNSET(arena, Object *, fbx->objects.count);
    for (int i = 0; i < fbx->objects.count; i++)
        fbx->by_id[i] = &fbx->objects.items[i];
    qsort((void *)fbx->by_id, fbx->objects.count, sizeof(Object *), compare_ids);

    // Links that start at a property ("PO" and "PP") have a string for their third field.
    for (const Record *link = record_child(record_child(fbx->root, "Connections"), "C"); link;
         link = record_again(link)) {
        Object *source = fbx_find(fbx, record_identifier(link, 1)), *owner = fbx_find(fbx, record_identifier(link, 2));
        if (!source || !owner || record_string(link, 0)[0] != 'O')
            continue;
        ARRAY_PUSH(arena, &owner->sources, (Link){source, record_string(link, 3)});
        ARRAY_PUSH(arena, &source->owners, (Link){owner, record_string(link, 3)});
    }
}

bool fbx_is(const Object *object, const char *kind, const char *subkind)
{
    return strcmp(object->kind, kind) == 0 && (!subkind || strcmp(object->subkind, subkind) == 0);
}

static bool is_source(Link link, const char *kind, const char *subkind)
{
    return !*link.property && fbx_is(link.object, kind, subkind);
}

Object **fbx_sources(Fbx *fbx, const Object *object, const char *kind, const char *subkind)
{
    int most = object ? object->sources.count : 0;
    importer_spend(fbx->importer, most, 2);
    Object **sources = NEW(fbx->importer->scratch, Object *, most + 1), **end = sources;
    for (int i = 0; i < most; i++)
        if (is_source(object->sources.items[i], kind, subkind))
            *end++ = object->sources.items[i].object;
    return sources;
}

Object *fbx_source(const Object *object, const char *kind, const char *subkind)
{
    for (int i = 0; i < object->sources.count; i++)
        if (is_source(object->sources.items[i], kind, subkind))
            return object->sources.items[i].object;
    return NULL;
}

Object *fbx_linked_to(const Object *object, const char *property, const char *kind)
{
    for (int i = 0; i < object->sources.count; i++) {
        Link link = object->sources.items[i];
        if (strcmp(link.property, property) == 0 && fbx_is(link.object, kind, NULL))
            return link.object;
    }
    return NULL;
}

static const Record *listed(const Record *properties, const char *name)
{
    for (const Record *property = properties ? properties->first : NULL; property; property = property->next)
        if (strcmp(record_string(property, 0), name) == 0)
            return property;
    return NULL;
}

const Record *fbx_own_property(const Object *object, const char *name)
{
    return listed(object->properties, name);
}

const Record *fbx_property(const Object *object, const char *name)
{
    const Record *own = fbx_own_property(object, name);
    return own ? own : listed(object->usual_properties, name);
}

double fbx_number(const Object *object, const char *name, double fallback)
{
    return record_number(fbx_property(object, name), FIRST_VALUE, fallback);
}

FbxValue fbx_value(const Object *object, const char *name, double fallback)
{
    const Record *property = fbx_property(object, name);
    if (!property && strcmp(name, "DeformPercent") == 0) // Blender has it as a record
        fallback = record_number(record_child(object->record, name), 0, fallback);
    FbxValue value = {.slot = -1};
    for (int k = 0; k < 3; k++)
        value.saved[k] =
            clamp_double(record_number(property, FIRST_VALUE + k, k ? value.saved[0] : fallback), -1e30, 1e30);
    for (int i = 0; i < object->animated.count; i++)
        if (strcmp(object->animated.items[i].property, name) == 0)
            value.slot = object->animated.items[i].slot;
    return value;
}

void fbx_warn(Fbx *fbx, const Object *object, const char *what, const char *remedy)
{
    Importer *importer = fbx->importer;
    if (!importer_is_news(importer, what))
        return;
    // Geometry and deformers are known by the node that they are on.
    for (int step = 0; step < 3 && !*object->name && object->owners.count > 0; step++)
        object = object->owners.items->object;
    report_warning(importer->report, "%s: \"%s\": %s", importer->path, string_as_utf8(object->name, importer->scratch),
                   what);
    report_remedy(importer->report, "%s", remedy);
}
