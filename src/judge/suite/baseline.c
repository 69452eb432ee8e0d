#include "judge/suite/baseline.h"

#include "base/hash.h"
#include "base/overwrite.h"
#include "json/edit.h"
#include "json/writer.h"
#include "scene/particles/system.h"

static const FileKind record_kind = {"the record of a baseline", "\"baseline\": "};

// It does not end in .json, or it would be taken for a scene.
static const char *record_path(const SceneRun *run, double time, Pass pass)
{
    const char *stem = path_join(run->suite->baseline, picture_name(run, time, pass), run->scratch);
    return arena_printf(run->scratch, "%s.baseline", stem);
}

// Of all that a back end draws from, wherever the files lie. How a scene is judged has no part in it, since another GPU
// has another profile, and neither has the layout of the scene's own text.
static const char *scene_hash(const SceneRun *run, double time, Pass pass)
{
    const Json *document = run->loaded.document;
    const char *profile = run->scene->test.profile_name;
    uint64_t hash = 0;
    for (const Json *member = document->items; member < document->items + document->count; member++)
        if (strcmp(member->key, "test") != 0 && strcmp(member->key, "engine") != 0)
            hash += json_hash(hash_string(0, member->key), member);
    for (const char *const *file = run->loaded.files; file < run->loaded.files + run->loaded.file_count; file++) {
        bool is_document = path_has_extension(*file, ".json") && file_is_same(*file, run->path);
        if (!is_document && !(profile && strcmp(path_name(*file), path_name(profile)) == 0))
            hash += file_hash(1, *file);
    }
    for (int i = 0; i < run->scene->particle_count; i++) {
        const char *file = particle_frame_file(&run->scene->particles[i], time, run->scratch);
        hash += file ? file_hash(2, file) : 0;
    }
    const RawLayout *raw = &run->suite->raw[pass];
    hash = hash_string(
        hash, arena_printf(run->scratch, "%zu %zu %d %d", raw->pitch, raw->offset, raw->bottom_up, raw->reversed));
    return arena_printf(run->scratch, "%016llx", (unsigned long long)hash);
}

// NULL if there is no such record, or no such member.
static const char *recorded(const SceneRun *run, const char *record, const char *key)
{
    const Json *value = json_member(json_read(record, run->scratch, &(Report){0}), key);
    return value && value->type == JSON_STRING ? value->string : NULL;
}

const char *baseline_read(SceneRun *run, const Pose *pose, Pass pass, const Capture *latest, Capture *out)
{
    Arena *arena = run->scratch;
    const char *record = record_path(run, pose->time, pass);
    const char *name = recorded(run, record, "baseline"), *hash = recorded(run, record, "scene");
    scene_run_note(run, record);
    if (!name || !hash)
        return arena_printf(arena, "it has no baseline: %s is missing or damaged", record);
    if (strcmp(hash, scene_hash(run, pose->time, pass)) != 0)
        return "its baseline is stale: the scene, or a file that it reads, has changed since that was accepted";
    const char *path = path_join(run->suite->baseline, path_name(name), arena);
    scene_run_note(run, path);
    Report report = {0};
    if (!capture_read(path, &run->suite->raw[pass], pose->image.width, pose->image.height, &pose->eye, arena, out,
                      &report))
        return arena_printf(arena, "its baseline cannot be read: %.*s", (int)strcspn(report.text, "\n"), report.text);
    const Image *a = &out->image, *b = &latest->image;
    if (!images_match_in_size(a, b) || a->format != b->format || a->holds_codes != b->holds_codes ||
        a->is_dump != b->is_dump)
        return arena_printf(arena, "its baseline %s has another size or kind of pixel", path);
    return NULL;
}

bool baseline_write(SceneRun *run, double time, Pass pass, const char *path)
{
    Arena *arena = run->scratch;
    const char *record = record_path(run, time, pass), *earlier = recorded(run, record, "baseline");
    const char *name = path_name(path), *kept = path_join(run->suite->baseline, name, arena);
    if (file_exists(kept) && !(earlier && strcmp(earlier, name) == 0)) {
        report_error(&run->report, "%s: a baseline would replace this file, which is not an earlier one", kept);
        return report_remedy(&run->report, "give --baseline a folder of its own, or move the file");
    }
    Writer writer = {.text.arena = arena};
    put_open(&writer, NULL, '{');
    put_string(&writer, "baseline", name);
    put_string(&writer, "scene", scene_hash(run, time, pass));
    put_close(&writer, '}');
    // The record comes last, so that what a failure leaves is never taken for a picture of this scene.
    Bytes picture;
    return file_may_write(record, &record_kind, &run->report) && file_read(path, arena, &picture, &run->report) &&
           (!file_exists(kept) || file_discard(kept, &any_contents, &run->report)) &&
           file_write(kept, &picture, 1, &run->report) &&
           writer_save(&writer, run->suite->baseline, path_name(record), &run->report);
}
