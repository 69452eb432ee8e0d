// Saving the page's edits: into the scene's files, or into a new scene beside a bare model.
#include "preview/query.h"

#include "json/writer.h"
#include "model/import.h"
#include "model/showcase.h"
#include "preview/edits.h"
#include "scene/world.h"
#include <string.h>

static const char *unused_scene_path(const char *model, Arena *arena)
{
    const char *stem = arena_printf(arena, "%.*s%s", (int)(path_name(model) - model), model, path_stem(model, arena));
    const char *path = arena_printf(arena, "%s.json", stem);
    for (int number = 2; file_stamp(path); number++)
        path = arena_printf(arena, "%s-%d.json", stem, number);
    return path;
}

static bool plan_new_scene(const Answering *answering, ImageSettings size, FileChanges *changes)
{
    Session *session = answering->session;
    const ObjectEntry *model = session->saved.loaded.scene->world->objects.items[0].entry;
    const char *text =
        model_showcase(path_name(session->path), model, (double)size.width / size.height, answering->arena);
    const Json *document = json_parse(bytes_of_string(text), unused_scene_path(session->path, answering->arena),
                                      answering->arena, answering->report);
    // The size goes with it, as the model was framed for that.
    Strings edits = {0};
    ARRAY_PUSH(answering->arena, &edits, arena_printf(answering->arena, "image.width=%d", size.width));
    ARRAY_PUSH(answering->arena, &edits, arena_printf(answering->arena, "image.height=%d", size.height));
    for (int i = 0; i < answering->query->edits.count; i++)
        ARRAY_PUSH(answering->arena, &edits, answering->query->edits.items[i]);
    return document && edits_plan(document, text, edits, changes, answering->arena, answering->report);
}

static bool is_still_as_marked(const Answering *answering)
{
    const Query *query = answering->query;
    const Session *session = answering->session;
    for (int i = 0; i < query->edits.count; i++) {
        const char *edit = query->edits.items[i],
                   *mark = edit_mark(session->saved.loaded.document, edit, answering->arena);
        if (i >= query->marks.count || strcmp(query->marks.items[i], mark) != 0) {
            report_error(answering->report, "%s: %.*s was changed on disk too, so nothing was saved", session->path,
                         (int)strcspn(edit, "="), edit);
            return report_remedy(answering->report, "choose which of the two values to keep");
        }
    }
    return true;
}

// The marks were checked against one reading of the files, and the changes made to another.
static bool is_still_as_loaded(const Answering *answering)
{
    uint64_t key = answering->session->saved.key;
    if (session_saved(answering->session)->key == key)
        return true;
    report_error(answering->report, "%s: it changed while it was being saved, so nothing was written",
                 answering->session->path);
    return report_remedy(answering->report, "save again");
}

Reply answer_save(const Answering *answering)
{
    Session *session = answering->session;
    Arena *arena = answering->arena;
    ImageSettings size = answering->edited->loaded.scene->image;
    const KeptLoad *result = session_edited(session, answering->query->edits);
    bool is_model = model_is_file(session->path);
    if (!result->loaded.scene || (is_model && !session->saved.loaded.scene)) {
        report_merge(answering->report, result->loaded.scene ? &session->saved.report : &result->report);
        return (Reply){0};
    }
    FileChanges changes = {0};
    bool planned = is_model ? plan_new_scene(answering, size, &changes)
                            : is_still_as_marked(answering) &&
                                  edits_plan(session->saved.loaded.document, NULL, answering->query->edits, &changes,
                                             arena, answering->report);
    if (!planned || !is_still_as_loaded(answering) || !edits_write(&changes, arena, answering->report))
        return (Reply){0};
    if (is_model)
        session->path = arena_printf(session->arena, "%s", changes.items[0].path);

    Writer names = {.text.arena = arena};
    put_open(&names, NULL, '[');
    for (int i = 0; i < changes.count; i++)
        put_string(&names, NULL, path_name(changes.items[i].path));
    put_close(&names, ']');
    return reply_json(&names.text);
}
