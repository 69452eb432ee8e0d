#include "preview/edits.h"

#include "json/edit.h"
#include "load/document.h"
#include "load/format.h"
#include "load/overrides.h"
#include "params/reader.h"
#include "preview/file_names.h"
#include "preview/text_patch.h"
#include <string.h>

bool section_holds_things(const Json *section)
{
    for (const Param *param = scene_table.rows; param < scene_table.rows + scene_table.row_count; param++)
        if (strcmp(param->key, section->key) == 0)
            return param->entries ? section->type == JSON_OBJECT : param->table && section->type == JSON_LIST;
    return false;
}

// Follows the next step of an edit's path. NULL if there is nothing there.
static const Json *step_into(const Json *container, const char **rest, Arena *arena)
{
    bool has_items = container && (container->type == JSON_OBJECT || container->type == JSON_LIST);
    int index = has_items && **rest != '=' ? override_step(container, rest, arena) : -1;
    return index >= 0 ? &container->items[index] : NULL;
}

typedef struct {
    const JsonSource *file; // NULL if no one file can take the edit
    const char *edit;       // as that file counts its entries
} Place;

// `rest` starts with the step that names an entry, or the gap before one.
static Place place_in_list(const Json *list, const char *rest, const JsonSource *own, Arena *arena)
{
    if (*rest == '=') {
        for (int i = 0; i < list->count; i++)
            own = own && strcmp(list->items[i].source->path, own->path) == 0 ? own : NULL;
        return (Place){own, arena_printf(arena, "%s%s", list->key, rest)};
    }
    bool inserts = override_inserts(list, rest, arena);
    rest += inserts;
    const Json *entry = step_into(list, &rest, arena);
    const JsonSource *file = entry ? entry->source : own;
    int index = 0;
    for (const Json *other = list->items; other < (entry ? entry : list->items + list->count); other++)
        index += strcmp(other->source->path, file->path) == 0;
    return (Place){
        file, arena_printf(arena, "%s.%s%d%s%s", list->key, inserts ? "+" : "", index, *rest == '=' ? "" : ".", rest)};
}

// Includes are merged key by key and no deeper, so the scene's own file must state all of the key that an edit is in.
static const char *whole_setting(const Json *document, const char *edit, const Loaded *result, Arena *arena)
{
    const char *rest = edit;
    const Json *setting = step_into(document, &rest, arena);
    bool is_merged = setting->type == JSON_OBJECT && !json_is_keyed(setting);
    if (is_merged)
        setting = step_into(setting, &rest, arena);
    if (!setting || *rest == '=' || !*rest)
        return edit;
    const char *path = edit;
    setting = step_into(override_apply(document, edit, arena, &(Report){0}), &path, arena);
    Json whole =
        file_names_from(document->source->path, is_merged ? step_into(setting, &path, arena) : setting, result, arena);
    return arena_printf(arena, "%.*s=%s", (int)(rest - 1 - edit), edit, json_text(&whole, arena));
}

// This undoes the merging of includes (load/document.c).
static Place place_of(const Json *document, const char *edit, const Loaded *result, Arena *arena)
{
    const char *rest = edit;
    const Json *section = step_into(document, &rest, arena);
    Place own = {document->source, edit};
    if (!section)
        return own;
    if (!section_holds_things(section))
        return (Place){own.file, whole_setting(document, edit, result, arena)};
    if (section->type == JSON_LIST)
        return place_in_list(section, rest, own.file, arena);
    const Json *entry = step_into(section, &rest, arena);
    return entry && strcmp(rest, "=null") != 0 ? (Place){entry->source, edit} : own;
}

// As though `file` had said it.
static const Json *apply_from(const JsonSource *file, const Json *document, const char *edit, Arena *arena,
                              Report *report)
{
    Json changed = *document;
    changed.source = file;
    changed = *override_apply(json_kept(changed, arena), edit, arena, report);
    changed.source = document->source;
    return json_kept(changed, arena);
}

// An edit names files from the scene's folder.
static const char *edit_for(Place place, const Saving *saving, Arena *arena)
{
    const char *equals = override_equals(place.edit), *scene = saving->document->source->path;
    if (!*equals || override_removes(place.edit) || strcmp(place.file->path, scene) == 0)
        return place.edit;
    Json value = {.source = saving->document->source};
    if (!json_parse_at(&value, equals + 1, arena, &(Report){0}))
        value = (Json){JSON_STRING, .string = equals + 1, .source = saving->document->source};
    const char *key = equals;
    while (key > place.edit && key[-1] != '.')
        key--;
    value.key = arena_printf(arena, "%.*s", (int)(equals - key), key);
    value = file_names_from(place.file->path, &value, saving->result, arena);
    return arena_printf(arena, "%.*s=%s", (int)(equals - place.edit), place.edit, json_text(&value, arena));
}

typedef struct {
    FileChange change;
    const Json *before, *after;
} Draft;

typedef ARRAY(Draft) Drafts;

static Draft *draft_of(Drafts *drafts, const char *path, const char *text, Arena *arena, Report *report)
{
    for (int i = 0; i < drafts->count; i++)
        if (strcmp(drafts->items[i].change.path, path) == 0)
            return &drafts->items[i];
    Draft draft = {{arena_printf(arena, "%s", path), text ? 0 : file_stamp(path), bytes_of_string(text ? text : "")}};
    if (!text && !file_read(path, arena, &draft.change.before, report))
        return NULL;
    draft.before = draft.after = json_parse(draft.change.before, path, arena, report);
    if (!draft.before)
        return NULL;
    ARRAY_PUSH(arena, drafts, draft);
    return &drafts->items[drafts->count - 1];
}

// All that the scene's own file builds on; NULL if that is nothing.
static const Json *included_part(const Json *own, Arena *arena, Report *report)
{
    const Json *names = json_member(own, "include");
    const char *text = names ? arena_printf(arena, "{\"include\": %s}", json_text(names, arena)) : NULL;
    return text ? document_load(&(Assets){.arena = arena, .report = report}, &(LoadRequest){own->source->path, text})
                : NULL;
}

// Removing a key from the scene's own file would only lay bare that of an included one, which null takes away.
static const char *hiding_included(const char *edit, const Json *included, Arena *arena)
{
    const char *rest = edit;
    const Json *json = step_into(included, &rest, arena);
    if (json && *rest != '=')
        json = json->type == JSON_OBJECT ? step_into(json, &rest, arena) : NULL;
    return json && strcmp(rest, "=-") == 0 ? arena_printf(arena, "%.*s=null", (int)(rest - edit), edit) : edit;
}

bool edits_plan(const Saving *saving, FileChanges *changes, Arena *arena, Report *report)
{
    const Json *document = saving->document;
    const char *scene = document->source->path;
    Drafts drafts = {0};
    Draft *own = draft_of(&drafts, scene, saving->text, arena, report);
    if (!own)
        return false;
    for (int i = 0; i < saving->standing.count; i++)
        own->after = override_apply(own->after, saving->standing.items[i], arena, report);
    const Json *included = included_part(own->after, arena, report);
    for (int i = 0; i < saving->edits.count; i++) {
        const char *edit = hiding_included(saving->edits.items[i], included, arena);
        Place place = place_of(document, edit, saving->result, arena);
        if (!place.file) {
            report_error(report, "%s: cannot save %s, since the list is joined from several files", scene, edit);
            return report_remedy(report, "change its entries one by one");
        }
        Draft *draft = draft_of(&drafts, place.file->path, NULL, arena, report);
        if (!draft)
            return false;
        draft->after = override_apply(draft->after, edit_for(place, saving, arena), arena, report);
        document = apply_from(place.file, document, edit, arena, report);
    }
    for (Draft *draft = drafts.items; draft < drafts.items + drafts.count; draft++) {
        if (report->status != STATUS_OK)
            return false;
        Bytes before = draft->change.before, after = text_patch(before, draft->before, draft->after, arena);
        draft->change.after = after;
        if (!json_parse(after, draft->change.path, arena, report))
            return false;
        if (saving->text || before.size != after.size || memcmp(before.data, after.data, after.size) != 0)
            ARRAY_PUSH(arena, changes, draft->change);
    }
    return true;
}

bool edits_write(const FileChanges *changes, Arena *arena, Report *report)
{
    FileWriter **writers = NEW(arena, FileWriter *, changes->count);
    for (int i = 0; i < changes->count; i++) {
        const FileChange *change = &changes->items[i];
        writers[i] = file_begin_edit(change->path, arena, report);
        if (!writers[i])
            return false;
        if (!file_append(writers[i], change->after.data, change->after.size))
            return file_finish(writers[i], report);
    }
    for (int i = 0; i < changes->count; i++) {
        if (file_stamp(changes->items[i].path) != changes->items[i].stamp) {
            report_error(report, "%s: it changed while it was being saved, so nothing was written",
                         changes->items[i].path);
            return report_remedy(report, "save again");
        }
    }
    for (int i = 0; i < changes->count; i++)
        if (!file_finish(writers[i], report))
            return false;
    return true;
}
