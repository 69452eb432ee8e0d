// What the page chooses textures and models from, and their thumbnails.
#include "preview/query.h"

#include "image/srgb.h"
#include "judge/illustrate.h"
#include "preview/file_names.h"
#include "preview/offered.h"
#include "preview/shelf.h"
#include "scene/world.h"

enum { THUMBNAIL_SIDE = 128 };

Reply answer_shelf(const Answering *answering)
{
    Session *session = answering->session;
    session_list_shelf(session);
    Writer writer = open_answer(answering);
    put_open(&writer, "files", '[');
    for (int i = 0; i < session->shelf.count; i++) {
        put_open(&writer, NULL, '{');
        put_string(&writer, "name", session->shelf.items[i]);
        put_string(&writer, "kind", shelf_kind(session->shelf.items[i]));
        put_close(&writer, '}');
    }
    put_close(&writer, ']');
    return close_answer(&writer);
}

Reply answer_kind(const Answering *answering)
{
    Writer writer = open_answer(answering);
    put_string(&writer, "kind", answering->query->file ? shelf_kind(answering->query->file) : NULL);
    return close_answer(&writer);
}

Reply answer_add_file(const Answering *answering)
{
    Session *session = answering->session;
    const Query *query = answering->query;
    const char *name = shelf_add(session->path, query->file, query->contents, answering->arena, answering->report);
    if (!name)
        return (Reply){0};
    session_list_shelf(session);
    Writer writer = open_answer(answering);
    put_string(&writer, "name", name);
    put_string(&writer, "kind", shelf_kind(name));
    return close_answer(&writer);
}

// As a layer would read it, which has a map of each kind.
static const Texture *texture_of_json(const Answering *answering, const char *key, bool srgb, const char *json,
                                      AssetCache *cache)
{
    key = strstr(key, "normal") ? "normal_map" : strcmp(key, "detail_map") == 0 ? key : srgb ? "map" : "mask_map";
    Session *session = answering->session;
    const char *text =
        arena_printf(answering->arena, "{\"materials\": {\"m\": {\"layers\": {\"%s\": %s}}}}", key, json);
    LoadRequest request = {session->path, text, .cache = cache, .only_files = &session->own_files};
    const Scene *scene = scene_load(&request, session->scratch, answering->report).scene;
    if (!scene)
        return NULL;
    const Layer *layer = &scene->world->materials.items[0].layers[0];
    const Map *maps[] = {&layer->map, &layer->normal_map, &layer->detail_map, &layer->mask_map};
    for (int i = 0; i < COUNT_OF(maps); i++)
        if (maps[i]->texture)
            return maps[i]->texture;
    return NULL;
}

static const Texture *texture_of_control(const Answering *answering, const Panel *panel, const Control *control)
{
    const Loaded *loaded = &answering->edited->loaded;
    const Map *map = map_of_model(loaded, panel, control);
    if (map || !control->value)
        return map ? map->texture : NULL;
    Json value = file_names_from(answering->session->path, control->value, loaded, answering->arena);
    return texture_of_json(answering, control->param->key, control->param->srgb, json_text(&value, answering->arena),
                           answering->session->cache);
}

static const Texture *texture_asked(const Answering *answering)
{
    const Query *query = answering->query;
    const Loaded *loaded = &answering->edited->loaded;
    if (query->map) // one of many on the shelf, which are not worth keeping
        return texture_of_json(answering, query->control ? query->control : "", true,
                               json_text(query->map, answering->arena), NULL);
    Panels panels = panels_of(loaded, answering->arena);
    for (const Panel *panel = panels.items; query->panel && query->control && panel < panels.items + panels.count;
         panel++) {
        Controls controls =
            strcmp(panel->path, query->panel) == 0 ? controls_of(loaded, panel, answering->arena) : (Controls){0};
        for (int i = 0; i < controls.count; i++)
            if (strcmp(controls.items[i].path, query->control) == 0 && controls.items[i].param->kind == PARAM_MAP)
                return texture_of_control(answering, panel, &controls.items[i]);
    }
    return NULL;
}

Reply answer_thumbnail(const Answering *answering)
{
    const Texture *texture = texture_asked(answering);
    if (!texture)
        return reply_text(404, "There is no such texture.\n");
    int level = 0;
    while (level + 1 < texture->level_count &&
           max_int(texture->width[level], texture->height[level]) > 2 * THUMBNAIL_SIDE)
        level++;
    Image image = texture_picture(texture, level, 0, answering->arena);
    image = picture_to_look_at(&image, &image, PASS_COLOR, answering->arena);
    image = picture_thumbnail(&image, THUMBNAIL_SIDE, answering->arena);
    bool is_detail = answering->query->control && strstr(answering->query->control, "detail_map");
    for (uint8_t *texel = image.bytes; is_detail && texel < image.bytes + 4 * image_pixel_count(&image); texel += 4)
        texel[0] = texel[1] = texel[2] =
            byte_of_fraction((texel[2] + 2 * (texel[1] - texel[0])) / 255.0); // its grey, in relief
    Writer facts = open_answer(answering);
    put_double(&facts, "fullWidth", texture->width[0]);
    put_double(&facts, "fullHeight", texture->height[0]);
    return reply_pixels(&image, false, &facts);
}
