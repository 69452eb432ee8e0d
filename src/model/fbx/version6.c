// FBX 6, recast as the records of version 7. Its objects are known by their names, a node holds its own mesh, camera
// or light, textures are laid on faces and not on materials, and takes lie apart from the objects.
#include "base/text.h"
#include "model/fbx/record.h"

// A mesh's layers of textures, and the properties of a material that they have become.
static const char *const map_layers[][2] = {{"LayerElementTexture", "DiffuseColor"},
                                            {"LayerElementEmissiveTextures", "EmissiveColor"},
                                            {"LayerElementEmissive_Textures", "EmissiveColor"},
                                            {"LayerElementTransparentTextures", "TransparentColor"},
                                            {"LayerElementNormalMapTextures", "NormalMap"},
                                            {"LayerElementBumpTextures", "Bump"}};

static const char *const renamed_properties[][2] = {
    {"AspectW", "AspectWidth"}, {"AspectH", "AspectHeight"}, {"Cone angle", "OuterAngle"}, {"HotSpot", "InnerAngle"},
    {"T", "Lcl Translation"},   {"R", "Lcl Rotation"},       {"S", "Lcl Scaling"}};

typedef struct Named {
    int64_t id;
    const Record *record;                      // as the file has it
    struct Named *attribute;                   // the mesh, camera or light that a node holds, or NULL
    ARRAY(struct Named *) materials, textures; // of a node
    const struct Named *maps[COUNT_OF(map_layers)];
} Named;

typedef struct {
    const Record *first;
    Record *last;
} Records;

typedef struct {
    Importer *importer;
    Arena *arena;
    StringMap named;
    ARRAY(Named *) nodes;
    Records objects, links;
    int64_t last_id;
} Recast;

#define FIELDS(...) (const Field[]){__VA_ARGS__}, COUNT_OF(((const Field[]){__VA_ARGS__}))

static Field word(const char *string)
{
    return (Field){FIELD_STRING, .bytes = bytes_of_string(string)};
}

static Field identifier(int64_t id)
{
    return (Field){FIELD_NUMBER, .integer = id};
}

static Record *add_record(const Recast *recast, Records *list, const char *name, const Field *fields, int count)
{
    Record *record = NEW(recast->arena, Record, 1);
    *record = (Record){name, arena_copy(recast->arena, fields, count, sizeof *fields), count};
    *(list->last ? &list->last->next : &list->first) = record;
    return list->last = record;
}

static void add_number(const Recast *recast, Records *properties, const char *name, double number)
{
    add_record(recast, properties, "P",
               FIELDS(word(name), word(""), word(""), word(""), {FIELD_NUMBER, .number = number}));
}

static void add_link(Recast *recast, int64_t source, int64_t owner, const char *property)
{
    add_record(recast, &recast->links, "C", FIELDS(word("O"), identifier(source), identifier(owner), word(property)));
}

// The children of an object: its properties, and then the `rest`.
static const Record *contents(const Recast *recast, const Record *properties, const Record *rest)
{
    return arena_copy(recast->arena, &(Record){"Properties70", .first = properties, .next = rest}, 1, sizeof(Record));
}

static int64_t add_object(Recast *recast, const char *kind, Field name, const char *subkind, const Record *children)
{
    int64_t id = ++recast->last_id;
    add_record(recast, &recast->objects, kind, FIELDS(identifier(id), name, word(subkind)))->first = children;
    return id;
}

static const char *new_name(const char *property)
{
    for (int i = 0; i < COUNT_OF(renamed_properties); i++)
        if (strcmp(property, renamed_properties[i][0]) == 0)
            return renamed_properties[i][1];
    return property;
}

// A property has one field less before its values. They are listed backwards, since the last of one name counts.
static const Record *new_contents(const Recast *recast, const Record *record)
{
    const Record *properties = NULL;
    for (const Record *old = record_child(record_child(record, "Properties60"), "Property"); old;
         old = record_again(old)) {
        Field *fields = NEW_UNSET(recast->arena, Field, old->field_count + 1);
        fields[0] = word(new_name(record_string(old, 0)));
        for (int i = 0; i < old->field_count; i++)
            fields[i + 1] = old->fields[i];
        properties = arena_copy(recast->arena, &(Record){"P", fields, old->field_count + 1, .next = properties}, 1,
                                sizeof(Record));
    }
    return contents(recast, properties, record ? record->first : NULL);
}

// As text spells it: "Kind::name". The binary form has the name, the bytes 0 and 1, and the kind.
static const char *full_name(const Recast *recast, const Record *record, int field)
{
    const char *name = record_string(record, field);
    size_t length = strlen(name);
    bool is_binary = length > 0 && record->fields[field].bytes.size >= length + 2;
    return is_binary ? arena_printf(recast->arena, "%s::%s", name + length + 2, name) : name;
}

static Named *named_by(const Recast *recast, const Record *record, int field)
{
    return string_map_get(&recast->named, full_name(recast, record, field));
}

static Named *add_named(Recast *recast, const char *kind, const Record *record, const Record *children,
                        const char *name)
{
    Named *named = NEW(recast->arena, Named, 1);
    named->record = record;
    named->id = add_object(recast, kind, word(full_name(recast, record, 0)), record_string(record, 1), children);
    if (*name && !string_map_get(&recast->named, name))
        string_map_put(&recast->named, name, named, recast->arena);
    return named;
}

// The cameras that are named "Producer" are only the windows of MotionBuilder.
static void recast_object(Recast *recast, const Record *record)
{
    const char *name = full_name(recast, record, 0), *subkind = record_string(record, 1);
    bool is_camera = strcmp(subkind, "Camera") == 0;
    if (is_camera && string_starts_with(name, "Model::Producer "))
        return;
    const Record *children = new_contents(recast, record);
    Named *named = add_named(recast, record->name, record, children, name);
    if (strcmp(record->name, "Model") != 0)
        return;
    ARRAY_PUSH(recast->arena, &recast->nodes, named);
    bool has_shape = record_child(record, "Vertices") || record_child(record, "Points") || strstr(subkind, "Trim");
    if (!has_shape && !is_camera && strcmp(subkind, "Light") != 0)
        return;
    named->attribute = add_named(recast, has_shape ? "Geometry" : "NodeAttribute", record, children,
                                 full_name(recast, record_child(record, "NodeAttributeName"), 0));
    add_link(recast, named->attribute->id, named->id, "");
}

static void recast_link(Recast *recast, const Record *record)
{
    Named *source = named_by(recast, record, 1), *owner = named_by(recast, record, 2);
    if (!source || !owner || !source->record || source == owner->attribute || record_string(record, 0)[0] != 'O')
        return;
    const char *kind = source->record->name;
    if (strcmp(kind, "Material") == 0)
        ARRAY_PUSH(recast->arena, &owner->materials, source);
    else if (strstr(kind, "Texture"))
        ARRAY_PUSH(recast->arena, &owner->textures, source);
    else if (strcmp(kind, "Deformer") == 0 && owner->attribute)
        owner = owner->attribute;
    add_link(recast, source->id, owner->id, record_string(record, 3));
}

// A layer has one number for all faces, or one for each.
static int of_face(Numbers numbers, int face, int limit)
{
    return index_below(numbers.count > 0 ? numbers.items[min_int(face, numbers.count - 1)] : 0, limit);
}

// Gives each of the node's materials the texture of its first face. False if other faces disagree.
static bool link_maps(Recast *recast, const Named *node, int layer)
{
    Importer *importer = recast->importer;
    const Record *mesh = node->record;
    Numbers textures =
        record_numbers_of(importer, record_child(mesh, map_layers[layer][0]), "TextureId", recast->arena);
    if (textures.count == 0)
        return true;
    Numbers slots = record_numbers_of(importer, record_child(mesh, "LayerElementMaterial"), "Materials", recast->arena);
    bool agree = true;
    for (int face = 0; face < max_int(textures.count, slots.count); face++) {
        int index = of_face(textures, face, node->textures.count), slot = of_face(slots, face, node->materials.count);
        if (index < 0)
            continue;
        const Named *texture = node->textures.items[index];
        Named *material = slot < 0 ? NULL : node->materials.items[slot];
        if (material && !material->maps[layer]) {
            material->maps[layer] = texture;
            add_link(recast, texture->id, material->id, map_layers[layer][1]);
        }
        agree &= material && material->maps[layer] == texture;
    }
    return agree;
}

static void recast_maps(Recast *recast, const Named *node)
{
    static const char what[] = "its faces have textures that their materials do not share, which are left out";
    Importer *importer = recast->importer;
    for (int layer = 0; layer < COUNT_OF(map_layers); layer++)
        if (!link_maps(recast, node, layer) && importer_is_news(importer, what)) {
            report_warning(importer->report, "%s: \"%s\": %s", importer->path,
                           string_as_utf8(record_string(node->record, 0), recast->arena), what);
            report_remedy(importer->report, "give each texture a material of its own");
        }
}

// A channel holds one curve, or a channel for each axis.
static void recast_channel(Recast *recast, int64_t layer, int64_t target, const Record *channel)
{
    static const char *const axes[] = {"d|X", "d|Y", "d|Z"};
    const Record *parts[3] = {record_child(channel, "Channel") ? NULL : channel};
    for (const Record *part = record_child(channel, "Channel"); part; part = record_again(part)) {
        int axis = index_below(record_string(part, 0)[0] - 'X', 3);
        parts[max_int(axis, 0)] = part;
    }
    Records still = {0};
    for (int k = 0; k < 3; k++)
        if (record_child(parts[k], "Default"))
            add_number(recast, &still, axes[k], record_number(record_child(parts[k], "Default"), 0, 0));
    int64_t curves = add_object(recast, "AnimationCurveNode", word(""), "", contents(recast, still.first, NULL));
    add_link(recast, curves, layer, "");
    add_link(recast, curves, target, new_name(record_string(channel, 0)));
    for (int k = 0; k < 3; k++)
        if (record_child(parts[k], "Key"))
            add_link(recast, add_object(recast, "AnimationCurve", word(""), "", parts[k]->first), curves, axes[k]);
}

// A node keeps its transform and visibility. Its other channels belong to what it holds.
static void recast_channels(Recast *recast, int64_t layer, const Named *target, const Record *channel)
{
    for (; channel; channel = record_again(channel)) {
        const char *name = record_string(channel, 0);
        bool is_own = !target->attribute || strcmp(name, "Visibility") == 0;
        if (strcmp(name, "Transform") != 0)
            recast_channel(recast, layer, is_own ? target->id : target->attribute->id, channel);
        else
            for (const Record *part = record_child(channel, "Channel"); part; part = record_again(part))
                recast_channel(recast, layer, target->id, part);
    }
}

static void recast_take(Recast *recast, const Record *take)
{
    Records span = {0};
    add_number(recast, &span, "LocalStart", record_number(record_child(take, "LocalTime"), 0, 0));
    add_number(recast, &span, "LocalStop", record_number(record_child(take, "LocalTime"), 1, 0));
    Field name = word(arena_printf(recast->arena, "::%s", record_string(take, 0)));
    int64_t stack = add_object(recast, "AnimationStack", name, "", contents(recast, span.first, NULL));
    int64_t layer = add_object(recast, "AnimationLayer", word(""), "", NULL);
    add_link(recast, layer, stack, "");
    for (const Record *moved = take->first; moved; moved = moved->next) {
        const Named *target = named_by(recast, moved, 0);
        if (target)
            recast_channels(recast, layer, target, record_child(moved, "Channel"));
    }
}

const Record *fbx_from_version_6(Importer *importer, const Record *root)
{
    Recast recast = {importer, importer->scratch};
    string_map_put(&recast.named, "Model::Scene", NEW(recast.arena, Named, 1), recast.arena);
    const Record *objects = record_child(root, "Objects");
    for (const Record *record = objects->first; record; record = record->next)
        recast_object(&recast, record);
    for (const Record *link = record_child(record_child(root, "Connections"), "Connect"); link;
         link = record_again(link))
        recast_link(&recast, link);
    for (int i = 0; i < recast.nodes.count; i++)
        recast_maps(&recast, recast.nodes.items[i]);
    for (const Record *take = record_child(record_child(root, "Takes"), "Take"); take; take = record_again(take))
        recast_take(&recast, take);

    Records parts = {0}, header = {0};
    add_record(&recast, &header, "SceneInfo", NULL, 0)->first =
        new_contents(&recast, record_child(objects, "SceneInfo"));
    add_record(&recast, &parts, "FBXHeaderExtension", NULL, 0)->first = header.first;
    add_record(&recast, &parts, "GlobalSettings", NULL, 0)->first =
        new_contents(&recast, record_child(objects, "GlobalSettings"));
    add_record(&recast, &parts, "Objects", NULL, 0)->first = recast.objects.first;
    add_record(&recast, &parts, "Connections", NULL, 0)->first = recast.links.first;
    return arena_copy(recast.arena, &(Record){"", .first = parts.first}, 1, sizeof(Record));
}
