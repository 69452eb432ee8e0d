#include "load/document.h"

#include "json/edit.h"
#include "load/assets/environment.h"
#include "load/assets/meshes.h"
#include "load/format.h"
#include "load/morphs.h"
#include "load/names.h"
#include "load/overrides.h"
#include "model/import.h"
#include "model/showcase.h"
#include "params/reader.h"
#include <string.h>

// The values of one of the scene's keys that still count, from the parts in their order.
typedef ARRAY(const Json *) Section;

// Anything else replaces what came before it. Keyframes have a list under "keys"; a material of that name has not.
static bool adds_to(const Section *section, const Json *value)
{
    const Json *keys = json_member(value, "keys");
    return section->count && section->items[0]->type == value->type &&
           (value->type == JSON_LIST || (value->type == JSON_OBJECT && !(keys && json_is_list(keys))));
}

// Lists are joined. Of the members of objects that share a key, the last takes the place of the first.
static Json joined(const Section *section, Arena *arena)
{
    const Json *last = section->items[section->count - 1];
    if (section->count == 1)
        return *last;
    size_t total = 0;
    for (int i = 0; i < section->count; i++)
        total += (size_t)section->items[i]->count;
    JsonItems items = {NEW_UNSET(arena, Json, total)};
    StringMap places = {0};
    for (int i = 0; i < section->count; i++) {
        for (int k = 0; k < section->items[i]->count; k++) {
            const Json *item = &section->items[i]->items[k];
            Json *place = last->type == JSON_OBJECT ? string_map_get(&places, item->key) : NULL;
            place = place ? place : &items.items[items.count++];
            *place = *item;
            if (last->type == JSON_OBJECT)
                string_map_put(&places, item->key, place, arena);
        }
    }
    return json_container(last->type, items, last);
}

static Json merged(const Json *root, const Json *const *parts, int count, Arena *arena)
{
    ARRAY(Section *) sections = {0};
    StringMap by_key = {0};
    for (int i = 0; i < count; i++) {
        for (const Json *value = parts[i]->items; value < parts[i]->items + parts[i]->count; value++) {
            Section *section = string_map_get(&by_key, value->key);
            if (!section) {
                section = NEW(arena, Section, 1);
                ARRAY_PUSH(arena, &sections, section);
                string_map_put(&by_key, value->key, section, arena);
            }
            if (!adds_to(section, value))
                section->count = 0;
            ARRAY_PUSH(arena, section, value);
        }
    }
    JsonItems members = {0};
    for (int i = 0; i < sections.count; i++)
        ARRAY_PUSH(arena, &members, joined(sections.items[i], arena));
    return json_container(JSON_OBJECT, members, root);
}

typedef struct {
    Assets *assets;
    StringMap seen; // by absolute path
    const char *open[MAX_INCLUDE_DEPTH + 1];
    ARRAY(const Json *) parts; // each after those that it includes
} Includer;

static bool add_part(Includer *includer, const Json *part, int depth);

static bool include(Includer *includer, const Json *name, int depth)
{
    Arena *arena = includer->assets->arena;
    Report *report = includer->assets->report;
    const char *path = param_read_path(name, arena, report);
    if (!path)
        return false;
    const char *absolute = path_absolute(path, arena);
    for (int i = 0; i < depth; i++) {
        if (strcmp(includer->open[i], absolute) == 0) {
            json_error(report, name, "\"%s\" includes itself", path);
            return report_remedy(report, "move what the files share into one that includes neither");
        }
    }
    if (string_map_get(&includer->seen, absolute))
        return true;
    if (depth > MAX_INCLUDE_DEPTH || includer->seen.count >= MAX_INCLUDES)
        return json_error(report, name, "past the limit of %d included files, %d deep", MAX_INCLUDES,
                          MAX_INCLUDE_DEPTH);
    string_map_put(&includer->seen, absolute, absolute, arena);
    includer->open[depth] = absolute;
    const Json *part = assets_json(includer->assets, path, name);
    return part && add_part(includer, part, depth);
}

static bool add_part(Includer *includer, const Json *part, int depth)
{
    if (part->type != JSON_OBJECT)
        return json_wrong(includer->assets->report, part, "a scene, written {...}");
    const Json *names = json_member(part, "include");
    bool many = names && names->type == JSON_LIST, found = true;
    for (int i = 0; names && i < (many ? names->count : 1) && includer->assets->report->error_count < MANY_ERRORS; i++)
        found &= include(includer, many ? &names->items[i] : names, depth + 1);
    ARRAY_PUSH(includer->assets->arena, &includer->parts, part);
    return found;
}

static const Json *with_includes(Assets *assets, const Json *root)
{
    if (root->type == JSON_OBJECT && !json_member(root, "include"))
        return root;
    Includer includer = {assets, .open = {path_absolute(root->source->path, assets->arena)}};
    if (!add_part(&includer, root, 0))
        return NULL;
    return json_kept(merged(root, includer.parts.items, includer.parts.count, assets->arena), assets->arena);
}

// Applies either the overrides of `include` or all the others.
static const Json *with_overrides(const Json *document, const LoadRequest *request, bool of_includes, Arena *arena,
                                  Report *report)
{
    for (int i = 0; document && document->type == JSON_OBJECT && i < request->override_count; i++) {
        const char *override = request->overrides[i];
        if (of_includes == (string_starts_with(override, "include=") || string_starts_with(override, "include.")))
            document = override_apply(document, override, arena, report);
    }
    return document;
}

static const Json *parse_text(Assets *assets, const char *text, const char *path)
{
    return json_parse(bytes_of_string(text), path, assets->arena, assets->report);
}

// A bare model as its author staged it, with nothing added. The picture has the camera's shape.
static const char *own_scene(const char *file, const Model *model, const Json *camera, int height, Arena *arena)
{
    int index = FIND_NAMED(camera, "camera", model->cameras, arena, &(Report){0});
    double width = index >= 0 ? rint(model->cameras.items[index].aspect * (double)height) : 0;
    Text text = {arena};
    text_add(&text, "{\n  \"version\": 1,\n");
    if (width >= 1 && width <= MAX_IMAGE_SIDE)
        text_printf(&text, "  \"image\": {\"width\": %d},\n", (int)width);
    text_add(&text,
             "  \"camera\": {\"parent\": \"model\", \"model_camera\": 0},\n  \"meshes\": {\"model\": {\"file\": ");
    json_print_string(&text, file);
    text_printf(&text, "}},\n  \"objects\": [{\"name\": \"model\", \"mesh\": \"model\"%s}]\n}\n",
                model->clips.count > 0 ? ", \"clip\": 0" : "");
    return text_string(&text);
}

static bool keeps_studio(const LoadRequest *request)
{
    for (int i = 0; i < request->override_count; i++)
        if (string_starts_with(request->overrides[i], "environment") || strstr(request->overrides[i], "model_camera"))
            return false;
    return !request->prefers_own_camera;
}

const char *document_for_model(Assets *assets, const LoadRequest *request)
{
    if (keeps_studio(request)) // to be made while the model is read
        environment_request_built_in(assets, ENVIRONMENT_STUDIO);
    const Model *model = model_file_get(assets, request->path);
    if (!model)
        return NULL;
    Report later = {0}; // mistakes are reported when the overrides are applied in earnest
    const Json *usual = json_literal(
        arena_printf(assets->arena,
                     "{\"image\": {}, \"objects\": [{\"name\": \"model\", \"clip\": 0}], \"camera\": {%s}}",
                     request->prefers_own_camera && model->cameras.count ? "\"model_camera\": 0" : ""),
        assets->arena);
    const Json *asked = with_overrides(usual, request, false, assets->arena, &later);
    const Json *image = json_member(asked, "image"), *objects = json_member(asked, "objects");
    const Json *empty = json_member(usual, "image");
    ImageSettings size;
    ObjectEntry object;
    params_read_plain(&image_table, image ? image : empty, &size, assets->arena, &later);
    params_read_plain(&object_table, objects && objects->type == JSON_LIST && objects->count ? objects->items : empty,
                      &object, assets->arena, &later);
    object.model = model;
    object.clip_index = object.clip ? FIND_NAMED(object.clip, "clip", model->clips, assets->arena, &later) : -1;
    morphs_read(&object, &(Reader){assets->arena, &later, .state = &(ReaderState){.loader = NULL}});
    const Json *camera = json_member(json_member(asked, "camera"), "model_camera");
    const char *file = path_name(request->path);
    return camera ? own_scene(file, model, camera, size.height, assets->arena)
                  : model_showcase(file, &object, (double)size.width / size.height, assets->arena);
}

static const Json *root_of(Assets *assets, const LoadRequest *request)
{
    if (request->text)
        return parse_text(assets, request->text, request->path);
    if (model_is_file(request->path)) {
        const char *text = document_for_model(assets, request);
        return text ? parse_text(assets, text, request->path) : NULL;
    }
    const Json *root = assets_json(assets, request->path, NULL);
    if (!root && file_exists(request->path) && !folder_exists(request->path) &&
        !path_has_extension(request->path, ".json"))
        report_remedy(assets->report,
                      "it was read as a scene, since a model's name ends in .gltf, .glb, .obj, .fbx, .ply or .stl");
    return root;
}

const Json *document_load(Assets *assets, const LoadRequest *request)
{
    const Json *document = with_overrides(root_of(assets, request), request, true, assets->arena, assets->report);
    return document ? with_overrides(with_includes(assets, document), request, false, assets->arena, assets->report)
                    : NULL;
}
