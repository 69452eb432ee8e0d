// The scene's document, which the page takes a copy of to edit; and the ways in which the edits come back: saved into
// its files, saved as a new scene beside a bare model, or as a command.
#include "preview/query.h"

#include "base/hash.h"
#include "generate/patterns/patterns.h"
#include "generate/shapes/shapes.h"
#include "json/number.h"
#include "load/document.h"
#include "load/format.h"
#include "load/materials/entry.h"
#include "load/materials/package.h"
#include "load/overrides.h"
#include "model/import.h"
#include "params/layout.h"
#include "preview/edits.h"
#include "preview/file_names.h"
#include "scene/environment/environment.h"
#include "scene/world.h"

static void put_strings(Writer *writer, const char *key, const char *const *strings, int count)
{
    put_open(writer, key, '[');
    for (int i = 0; count < 0 ? strings[i] != NULL : i < count; i++)
        put_string(writer, NULL, strings[i]);
    put_close(writer, ']');
}

// What a material of any type has, and so keeps when its type changes.
static void put_shared_keys(Writer *writer)
{
    ParamLayout layout;
    layout_make(&layout, &material_entry_table, material_default("unlit").variant);
    put_open(writer, "sharedKeys", '[');
    for (int i = 0; i < layout.row_count; i++)
        put_string(writer, NULL, layout.rows[i].param->key);
    put_close(writer, ']');
}

static void put_names(Writer *writer, const char *key, const ParamTable *const *tables)
{
    put_open(writer, key, '[');
    for (; *tables; tables++)
        put_string(writer, NULL, (*tables)->name);
    put_close(writer, ']');
}

// The key for which a lone name stands, by the key that holds it.
static void put_shorthands(Writer *writer, const ParamTable *table)
{
    for (const Param *param = table->rows; param < table->rows + table->row_count; param++) {
        if (param->table && param->table->shorthand)
            put_string(writer, param->key, param->table->shorthand);
        else if (param->table)
            put_shorthands(writer, param->table);
    }
}

Reply answer_start(const Answering *answering)
{
    const Session *session = answering->session;
    Writer writer = open_answer(answering);
    Strings packages = package_names(answering->arena);
    put_strings(&writer, "overrides", session->given.items, session->given.count);
    put_double(&writer, "time", session->given_time);
    put_string(&writer, "folder", path_beside(session->path, "", answering->arena));
    put_strings(&writer, "passes", pass_names, -1);
    put_strings(&writer, "packages", packages.items, packages.count);
    put_strings(&writer, "environments", environment_names, -1);
    put_strings(&writer, "lights", light_type_names, -1);
    put_names(&writer, "patterns", pattern_tables);
    put_names(&writer, "shapes", shape_tables);
    put_shared_keys(&writer);
    put_open(&writer, "shorthands", '{');
    put_shorthands(&writer, &scene_table);
    put_close(&writer, '}');
    return close_answer(&writer);
}

// The included files that state things, by the things' paths.
static void put_homes(Writer *writer, const Json *document, Arena *arena)
{
    const char *scene = document->source->path, *last = scene, *name = NULL;
    put_open(writer, "homes", '[');
    for (const Json *section = document->items; section < document->items + document->count; section++) {
        for (int i = 0; section_holds_things(section) && i < section->count; i++) {
            const Json *thing = &section->items[i];
            if (strcmp(thing->source->path, scene) == 0)
                continue;
            name = thing->source->path == last ? name : file_name_from(scene, thing->source->path, arena);
            last = thing->source->path;
            const char *step = thing->key ? thing->key : arena_printf(arena, "%d", i);
            put_strings(writer, NULL, CHOICES(override_path(section->key, step, arena), name), -1);
        }
    }
    put_close(writer, ']');
}

// A document with a mistake is given too, as long as it parses.
Reply answer_document(const Answering *answering)
{
    Session *session = answering->session;
    Arena *arena = answering->arena;
    const KeptLoad *kept = session_edited(session, answering->query->overrides);
    const Json *document = kept->stated;
    if (!document || document->type != JSON_OBJECT) {
        report_merge(answering->report, &kept->report);
        return (Reply){0};
    }
    Writer writer = open_answer(answering);
    put_string(&writer, "path", path_absolute(session->path, arena));
    put_string(&writer, "name", path_name(session->path));
    put_bool(&writer, "isModel", model_is_file(session->path));
    put_bool(&writer, "isWritten", !model_is_file(session->path) && !session->standing.count);
    put_string(&writer, "version", session->version);
    put_homes(&writer, document, arena);
    Json renamed = file_names_from(session->path, document, &kept->loaded, session->scratch);
    put_string(&writer, "text", json_text(&renamed, session->scratch));
    return close_answer(&writer);
}

static void add_option(Text *command, const char *name, const char *value)
{
    text_printf(command, " %s ", name);
    text_add_shell_word(command, value);
}

// `render` would frame a bare model afresh for another shape of picture.
static void add_framing(Text *command, const Answering *answering)
{
    const Loaded *saved = &answering->session->saved->loaded;
    ImageSettings now = answering->edited->loaded.scene->image;
    if (!answering->session->showcase || !saved->scene ||
        now.width * saved->scene->image.height == now.height * saved->scene->image.width)
        return;
    for (const char *const *key = CHOICES("camera", "lights"); *key; key++)
        add_option(
            command, "--set",
            arena_printf(command->arena, "%s=%s", *key, json_text(json_member(saved->document, *key), command->arena)));
}

Reply answer_command(const Answering *answering)
{
    const Query *query = answering->query;
    const Session *session = answering->session;
    Arena *arena = answering->arena;
    const char *folder = path_absolute(path_folder(session->path, arena), arena);
    Text command = {.arena = arena};
    text_add(&command, "touchstone");
    add_option(&command, "render", path_join(folder, path_name(session->path), arena));
    for (int i = 0; i < session->standing.count; i++)
        add_option(&command, "--set", session->standing.items[i]);
    add_framing(&command, answering);
    for (int i = 0; i < query->overrides.count; i++)
        add_option(&command, "--set", query->overrides.items[i]);
    if (query->time != 0)
        add_option(&command, "--time", json_number_text(query->time).text);
    if (query->pass != PASS_COLOR)
        add_option(&command, "--pass", pass_names[query->pass]);
    add_option(&command, "-o", "picture.png");
    return reply_text(200, text_string(&command));
}

static const char *unused_scene_path(const char *model, Arena *arena)
{
    const char *stem = arena_printf(arena, "%.*s%s", (int)(path_name(model) - model), model, path_stem(model, arena));
    const char *path = arena_printf(arena, "%s.json", stem);
    for (int number = 2; file_stamp(path); number++)
        path = arena_printf(arena, "%s-%d.json", stem, number);
    return path;
}

// The edits were checked against one reading of the files, and made to another.
static bool is_still_as_loaded(const Answering *answering)
{
    uint64_t version = hash_string(0, answering->session->version);
    session_saved(answering->session);
    if (answering->session->version && hash_string(0, answering->session->version) == version)
        return true;
    report_error(answering->report, "%s: it changed while it was being saved, so nothing was written",
                 answering->session->path);
    return report_remedy(answering->report, "save again");
}

Reply answer_save(const Answering *answering)
{
    Session *session = answering->session;
    Arena *arena = answering->arena;
    const Query *query = answering->query;
    if (!query->version)
        return reply_text(400, "A save must name the version that it changes.\n");
    if (model_is_file(session->path) && !session->showcase) {
        report_merge(answering->report, &session->saved->report);
        return (Reply){0};
    }
    Saving saving = {session->saved->stated, session->showcase, session->standing, query->overrides,
                     &answering->edited->loaded};
    if (saving.text)
        saving.document = document_load(&(Assets){.arena = arena, .report = answering->report},
                                        &(LoadRequest){unused_scene_path(session->path, arena), saving.text,
                                                       saving.standing.items, saving.standing.count});
    FileChanges changes = {0};
    if (!saving.document || !edits_plan(&saving, &changes, arena, answering->report) ||
        !is_still_as_loaded(answering) || !edits_write(&changes, arena, answering->report))
        return (Reply){0};
    if (saving.text)
        session->path = arena_printf(session->arena, "%s", changes.items[0].path);
    session->standing.count = 0;

    Writer writer = open_answer(answering);
    put_open(&writer, "files", '[');
    for (int i = 0; i < changes.count; i++)
        put_string(&writer, NULL, path_name(changes.items[i].path));
    put_close(&writer, ']');
    return close_answer(&writer);
}
