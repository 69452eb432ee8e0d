#include "judge/suite/shards.h"

#include "base/hash.h"
#include "base/os_text.h"
#include "base/string_map.h"
#include "json/json.h"
#include "json/writer.h"
#include "judge/suite/scene_files.h"
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 3, MAX_SHARDS = 1000000 };

#define FIELD(name) #name, offsetof(Result, name)

static const struct {
    const char *key;
    size_t offset;
} strings[] = {{FIELD(name)},     {FIELD(scene)},   {FIELD(summary)},   {FIELD(details)},        {FIELD(cause)},
               {FIELD(kind)},     {FIELD(figures)}, {FIELD(next_step)}, {FIELD(accept_command)}, {FIELD(thumbnail)},
               {FIELD(expected)}, {FIELD(actual)},  {FIELD(heat)},      {FIELD(values)}};

static const char **string_of(Result *result, int field)
{
    return (const char **)((char *)result + strings[field].offset);
}

// NULL if there is no such file or folder.
static const char *source_hash(const char *path, Arena *arena)
{
    if (!file_exists(path))
        return NULL;
    uint64_t hash = file_hash(0, path);
    Strings scenes = {0};
    if (folder_exists(path))
        scene_files_find((Strings){&path, 1}, arena, &scenes, &(Report){0});
    for (int i = 0; i < scenes.count; i++)
        hash = hash_string(hash, path_name(scenes.items[i]));
    return arena_printf(arena, "%016llx", (unsigned long long)hash);
}

void sources_add(Sources *sources, const char *path, Arena *arena)
{
    const char *hash = source_hash(path, arena);
    if (hash)
        ARRAY_PUSH(arena, sources, (Source){arena_printf(arena, "%s", path), hash});
}

const char *shard_text(const Results *results, Arena *arena)
{
    Writer writer = {.text.arena = arena};
    put_open(&writer, NULL, '{');
    put_double(&writer, "shard", results->shard);
    put_double(&writer, "shard_count", results->shard_count);
    put_string(&writer, "subject", results->subject);
    put_string(&writer, "suite", results->suite);
    put_open(&writer, "sources", '[');
    for (int i = 0; i < results->sources.count; i++) {
        put_open(&writer, NULL, '{');
        put_string(&writer, "path", results->sources.items[i].path);
        put_string(&writer, "hash", results->sources.items[i].hash);
        put_close(&writer, '}');
    }
    put_close(&writer, ']');
    put_open(&writer, "results", '[');
    for (int i = 0; i < results->list.count; i++) {
        Result *result = &results->list.items[i];
        put_open(&writer, NULL, '{');
        put_string(&writer, "outcome", outcome_names[result->outcome]);
        put_double(&writer, "seconds", result->seconds);
        put_double(&writer, "worst_x", result->worst_x);
        put_double(&writer, "worst_y", result->worst_y);
        for (int field = 0; field < COUNT_OF(strings); field++)
            put_string(&writer, strings[field].key, *string_of(result, field));
        put_close(&writer, '}');
    }
    put_close(&writer, ']');
    put_close(&writer, '}');
    text_add(&writer.text, "\n");
    return text_string(&writer.text);
}

static const char *read_string(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member && member->type == JSON_STRING ? member->string : NULL;
}

static double read_number(const Json *object, const char *key)
{
    const Json *member = json_member(object, key);
    return member && member->type == JSON_NUMBER ? clamp_double(member->number, 0, MAX_SHARDS) : 0;
}

static bool read_result(const Json *json, Result *result)
{
    *result = (Result){.seconds = read_number(json, "seconds"),
                       .worst_x = (int)read_number(json, "worst_x"),
                       .worst_y = (int)read_number(json, "worst_y")};
    for (int field = 0; field < COUNT_OF(strings); field++)
        *string_of(result, field) = read_string(json, strings[field].key);
    const char *outcome = read_string(json, "outcome");
    for (; outcome && result->outcome < OUTCOME_COUNT; result->outcome++)
        if (strcmp(outcome, outcome_names[result->outcome]) == 0)
            return result->name && result->scene;
    return false;
}

static bool read_sources(const Json *list, Sources *sources, Arena *arena)
{
    *sources = (Sources){0};
    if (!list || list->type != JSON_LIST)
        return false;
    for (int i = 0; i < list->count; i++) {
        Source source = {read_string(&list->items[i], "path"), read_string(&list->items[i], "hash")};
        if (!source.path || !source.hash)
            return false;
        ARRAY_PUSH(arena, sources, source);
    }
    return true;
}

// `known` has each path's hash: as it is here or, failing that, as an earlier shard saw it.
static bool is_up_to_date(const char *shard, Sources sources, StringMap *known, Arena *arena, Report *report)
{
    for (int i = 0; i < sources.count; i++) {
        Source source = sources.items[i];
        const char *hash = string_map_get(known, source.path);
        hash = hash ? hash : source_hash(source.path, arena);
        if (hash && strcmp(hash, source.hash) != 0) {
            report_error(report, "%s: is not of the same run: %s has changed since this or another shard read it",
                         shard, source.path);
            return report_remedy(report, "run the shards again");
        }
        string_map_put(known, source.path, source.hash, arena);
    }
    return true;
}

// Appends its results, and replaces the rest of `into`.
static bool read_shard(const char *path, Arena *arena, Results *into, Report *report)
{
    const Json *json = json_read(path, arena, report), *list = json_member(json, "results");
    if (!json)
        return false;
    into->shard = (int)read_number(json, "shard");
    into->shard_count = (int)read_number(json, "shard_count");
    into->subject = read_string(json, "subject");
    into->suite = read_string(json, "suite");
    bool whole = into->suite && into->shard >= 1 && into->shard <= into->shard_count && list && list->type == JSON_LIST;
    whole = whole && read_sources(json_member(json, "sources"), &into->sources, arena);
    for (int i = 0; whole && i < list->count; i++) {
        Result result;
        whole = read_result(&list->items[i], &result);
        ARRAY_PUSH(arena, &into->list, result);
    }
    if (whole)
        return true;
    report_error(report, "%s: is not the results of a shard of this release's `touchstone test`", path);
    report_remedy(report, "remove it, and run that shard again");
    return false;
}

// CI systems download each job's files into a folder of its own.
static bool find_shards(const char *folder, int depth, Arena *arena, Strings *paths, Report *report)
{
    Strings names = {0};
    bool listed = folder_list(folder, arena, &names, report);
    for (int i = 0; listed && i < names.count; i++) {
        const char *path = path_join(folder, names.items[i], arena);
        if (os_name_matches(names.items[i], "shard-*-of-*.json"))
            ARRAY_PUSH(arena, paths, path);
        else if (depth < DEEPEST_FOLDER && folder_exists(path))
            listed = find_shards(path, depth + 1, arena, paths, report);
    }
    return listed;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Result *)a)->name, ((const Result *)b)->name);
}

bool shards_merge(const char *folder, Arena *arena, Results *out, Report *report)
{
    Strings paths = {0};
    if (!find_shards(folder, 0, arena, &paths, report))
        return false;
    if (paths.count == 0) {
        report_error(report, "%s: holds no shard's results", folder);
        return report_remedy(report, "each shard writes them with `test --shard K/N --report DIR`");
    }
    *out = (Results){0};
    StringMap known = {0};
    if (!read_shard(paths.items[0], arena, out, report) ||
        !is_up_to_date(paths.items[0], out->sources, &known, arena, report))
        return false;
    const Results first = *out;
    bool *found = NEW(arena, bool, first.shard_count + 1);
    found[first.shard] = true;
    for (int i = 1; i < paths.count; i++) {
        if (!read_shard(paths.items[i], arena, out, report))
            return false;
        if (out->shard_count != first.shard_count || strcmp(out->suite, first.suite) != 0 || found[out->shard]) {
            report_error(report, "%s: repeats a shard, or is not of the same run as %s", paths.items[i],
                         paths.items[0]);
            return report_remedy(report,
                                 "give every shard the same options and scenes, and remove the files of earlier runs");
        }
        if (!is_up_to_date(paths.items[i], out->sources, &known, arena, report))
            return false;
        found[out->shard] = true;
    }
    for (int shard = 1; shard <= first.shard_count; shard++)
        if (!found[shard])
            ARRAY_PUSH(arena, &out->list,
                       (Result){arena_printf(arena, SHARD_STEM, shard, first.shard_count), folder, OUTCOME_MISSING,
                                .summary = "this shard left no results"});
    if (out->list.count)
        qsort(out->list.items, (size_t)out->list.count, sizeof(Result), by_name);
    out->shard = out->shard_count = 0;
    return true;
}
