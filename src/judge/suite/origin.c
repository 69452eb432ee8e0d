#include "judge/suite/origin.h"

#include "base/hash.h"
#include "base/version.h"
#include "judge/suite/upgrades.h"

#define DIGEST_MARK GOLDEN_MARK "; drawn from "
#define HASHED "hash:"

// A digest spells the scene out to the greatest depth that fits, and hashes what lies deeper.
enum { DEEPEST = 5, MOST_DIGEST_BYTES = 24 << 10, MOST_FILES = 200, LONGEST_STRING = 60, LONGEST_VECTOR = 4 };

// The order of an object's keys does not count.
static uint64_t hash_json(const Json *json)
{
    if (json->type == JSON_STRING)
        return hash_string(json->type, json->string);
    if (json->type == JSON_NUMBER)
        return hash_bytes(json->type, &json->number, sizeof json->number);
    if (json->type == JSON_NUMBERS)
        return hash_bytes(json->type, json->numbers, (size_t)json->count * sizeof(double));
    uint64_t hash = 2 * json->type + (json->type == JSON_BOOL && json->boolean);
    for (int i = 0; json->type >= JSON_LIST && i < json->count; i++) {
        uint64_t item = hash_json(&json->items[i]);
        hash = json->type == JSON_LIST ? hash_bytes(hash, &item, sizeof item)
                                       : hash + hash_string(item, json->items[i].key);
    }
    return hash;
}

static void print_hash(Text *text, uint64_t hash)
{
    text_printf(text, "\"" HASHED "%016llx\"", (unsigned long long)hash);
}

static void print_key(Text *text, const char *key)
{
    text_add(text, text->data[text->length - 1] == '{' ? "" : ",");
    json_print_string(text, string_as_utf8(key, text->arena));
    text_add(text, ":");
}

static const char *name_of(const Json *entry)
{
    const Json *name = json_member(entry, "name");
    return name && name->type == JSON_STRING ? name->string : NULL;
}

static void print_digest(Text *text, const Json *json, int depth)
{
    bool is_short = json->type == JSON_STRING    ? strlen(json->string) <= LONGEST_STRING
                    : json->type == JSON_NUMBERS ? json->count <= LONGEST_VECTOR
                                                 : json->type < JSON_STRING || json->count == 0;
    if (is_short) {
        json_print(text, json);
    } else if (depth && json->type == JSON_OBJECT) {
        text_add(text, "{");
        for (int i = 0; i < json->count && text->length <= MOST_DIGEST_BYTES; i++) {
            print_key(text, json->items[i].key);
            print_digest(text, &json->items[i], depth - 1);
        }
        text_add(text, "}");
    } else if (depth && json->type == JSON_LIST && json->items->type == JSON_OBJECT) {
        for (int i = 0; i < json->count && text->length <= MOST_DIGEST_BYTES; i++) {
            text_add(text, i ? "," : "[");
            print_digest(text, &json->items[i], depth - 1);
        }
        text_add(text, "]");
    } else if (name_of(json)) {
        text_add(text, "{\"name\":");
        json_print_string(text, name_of(json));
        print_key(text, "");
        print_hash(text, hash_json(json));
        text_add(text, "}");
    } else {
        print_hash(text, hash_json(json));
    }
}

// NULL if it would be too long.
static const char *scene_digest(const Json *document, int depth, Arena *arena)
{
    Text text = {.arena = arena};
    text_add(&text, "{");
    for (const Json *section = document->items; section < document->items + document->count; section++)
        if (!strings_have((Strings){(const char *[]){"test", "include", "$schema"}, 3}, section->key)) {
            print_key(&text, section->key);
            print_digest(&text, section, depth);
        }
    text_add(&text, "}");
    return text.length <= MOST_DIGEST_BYTES || depth == 0 ? text.data : NULL;
}

// Without carriage returns, which version control may add to text on another machine.
static uint64_t hash_file(const char *path, Arena *scratch)
{
    Bytes file = {0};
    file_read(path, scratch, &file, &(Report){0});
    uint8_t *kept = (uint8_t *)file.data;
    size_t size = 0;
    for (size_t i = 0; i < file.size; i++)
        if (kept[i] != '\r')
            kept[size++] = kept[i];
    uint64_t hash = size ? hash_bytes(0, kept, size) : 0;
    arena_reset(scratch);
    return hash;
}

static void note_sources(const Json *json, int depth, StringMap *paths, Arena *arena)
{
    if (json->source && json->source->path)
        string_map_put(paths, json->source->path, json, arena);
    for (int i = 0; depth && json->type >= JSON_LIST && i < json->count; i++)
        note_sources(&json->items[i], depth - 1, paths, arena);
}

// Each is named from the scene's folder, or else alone. Those that make up the document are known by its values.
static const char *files_digest(const Loaded *loaded, Arena *arena)
{
    Arena *scratch = arena_children(arena, 1);
    StringMap parts = {0}, named = {0};
    note_sources(loaded->document, 2, &parts, arena);
    const char *folder = arena_printf(arena, "%s/", path_folder(path_absolute(loaded->scene->path, arena), arena));
    Text text = {.arena = arena};
    text_add(&text, "{");
    for (int i = 0; i < loaded->file_count && named.count < MOST_FILES; i++) {
        const char *path = loaded->files[i], *absolute = path_absolute(path, arena);
        const char *name = string_starts_with(absolute, folder) ? absolute + strlen(folder) : path_name(path);
        bool is_part = path_has_extension(path, ".json") && string_map_get(&parts, path);
        if (is_part || string_map_get(&named, name) || !file_exists(path))
            continue;
        string_map_put(&named, name, name, arena);
        print_key(&text, name);
        print_hash(&text, hash_file(path, scratch));
    }
    text_add(&text, "}");
    return text.data;
}

const char *origin_comment(const Loaded *loaded, Arena *arena)
{
    int depth = DEEPEST;
    const char *scene;
    while (!(scene = scene_digest(loaded->document, depth, arena)))
        depth--;
    return arena_printf(arena, DIGEST_MARK "{\"touchstone\":\"%s\",\"depth\":%d,\"scene\":%s,\"files\":%s}\n",
                        TOUCHSTONE_VERSION, depth, scene, files_digest(loaded, arena));
}

// A value's place: a path of keys, inside a thing if there is one.
typedef struct {
    const char *section, *name, *thing, *path;
} Place;

typedef struct {
    Changes changes;
    Arena *arena;
} Comparing;

// What one entry of the section is called, or NULL if it holds no things.
static const char *noun_for(const char *section)
{
    static const char *const nouns[][2] = {{"lights", "light"},       {"objects", "object"},
                                           {"materials", "material"}, {"meshes", "mesh"},
                                           {"probes", "probe"},       {"particles", "particle system"}};
    for (int i = 0; i < COUNT_OF(nouns); i++)
        if (strcmp(section, nouns[i][0]) == 0)
            return nouns[i][1];
    return NULL;
}

static bool holds_things(Place place)
{
    return place.section && !place.thing && noun_for(place.section);
}

static Place inside(Place place, const char *step, bool is_name, Arena *arena)
{
    if (!place.section)
        return (Place){step, .path = step};
    if (holds_things(place))
        return (Place){place.section, step,
                       arena_printf(arena, is_name ? "the %s \"%s\"" : "%s %s", noun_for(place.section), step)};
    if (*step)
        place.path = place.path ? arena_printf(arena, "%s.%s", place.path, step) : step;
    return place;
}

// NULL if it is too long to tell.
static const char *value_text(const Json *json, Arena *arena)
{
    bool is_hashed = json && json->type == JSON_STRING && string_starts_with(json->string, HASHED);
    return !json || is_hashed || json->type >= JSON_LIST ? NULL : json_text(json, arena);
}

static void add_change(Comparing *comparing, Place place, const Json *before, const Json *now)
{
    Arena *arena = comparing->arena;
    const char *was = value_text(before, arena), *is = value_text(now, arena);
    const char *what = !place.thing ? arena_printf(arena, "the scene's %s", place.path)
                       : place.path ? arena_printf(arena, "the %s of %s", place.path, place.thing)
                                    : place.thing;
    const char *how = !now        ? "was removed"
                      : !before   ? (is && place.path ? arena_printf(arena, "was set to %s", is) : "was added")
                      : was && is ? arena_printf(arena, "went from %s to %s", was, is)
                                  : "has changed";
    const char *verb = place.path || (before && now) ? "changed" : now ? "added" : "removed";
    ARRAY_PUSH(arena, &comparing->changes,
               (Change){place.section, place.name, verb, arena_printf(arena, "%s %s", what, how)});
}

static void compare(Comparing *comparing, Place place, const Json *before, const Json *now);

static bool have_one_name(const Json *a, const Json *b)
{
    return name_of(a) && name_of(b) && strcmp(name_of(a), name_of(b)) == 0;
}

static bool are_equal(const Json *a, const Json *b)
{
    return hash_json(a) == hash_json(b);
}

static bool have_no_names(const Json *a, const Json *b)
{
    return !name_of(a) && !name_of(b);
}

static Place entry_place(Place list, const Json *entry, int index, Arena *arena)
{
    return inside(list, name_of(entry) ? name_of(entry) : arena_printf(arena, "%d", index), name_of(entry), arena);
}

// Entries are paired by their contents, then by their names, and the nameless in their order.
static void compare_lists(Comparing *comparing, Place place, const Json *before, const Json *now)
{
    static bool (*const rules[])(const Json *, const Json *) = {are_equal, have_one_name, have_no_names};
    Arena *arena = comparing->arena;
    const Json **partners = NEW(arena, const Json *, before->count);
    bool *is_taken = NEW(arena, bool, now->count), is_reordered = false;
    for (int rule = 0; rule < COUNT_OF(rules); rule++)
        for (int i = 0; i < before->count; i++)
            for (int k = 0; k < now->count && !partners[i]; k++)
                if (!is_taken[k] && rules[rule](&before->items[i], &now->items[k]))
                    is_taken[k] = true, partners[i] = &now->items[k];
    const Json *last = NULL;
    for (int i = 0; i < before->count; i++) {
        int index = partners[i] ? (int)(partners[i] - now->items) : i;
        compare(comparing, entry_place(place, &before->items[i], index, arena), &before->items[i], partners[i]);
        is_reordered |= partners[i] && last && partners[i] < last;
        last = partners[i] ? partners[i] : last;
    }
    for (int k = 0; k < now->count; k++)
        if (!is_taken[k])
            compare(comparing, entry_place(place, &now->items[k], k, arena), NULL, &now->items[k]);
    place.path = arena_printf(arena, "order of %s", place.path ? place.path : "entries");
    if (is_reordered)
        add_change(comparing, place, before, now);
}

// Either may be NULL.
static void compare(Comparing *comparing, Place place, const Json *before, const Json *now)
{
    if (before && now ? are_equal(before, now) : before == now)
        return;
    // A section that comes or goes is told by what it holds.
    Json empty = {.type = (before ? before : now)->type};
    bool is_section = place.section && place.path == place.section;
    const Json *a = before || !is_section ? before : &empty, *b = now || !is_section ? now : &empty;
    if (!a || !b || a->type != b->type || a->type < JSON_LIST)
        return add_change(comparing, place, before, now);
    if (a->type == JSON_LIST)
        return compare_lists(comparing, place, a, b);
    for (const Json *old = a->items; old < a->items + a->count; old++)
        compare(comparing, inside(place, old->key, true, comparing->arena), json_member(a, old->key),
                json_member(b, old->key));
    for (const Json *new = b->items; new < b->items + b->count; new ++)
        if (!json_member(a, new->key))
            compare(comparing, inside(place, new->key, true, comparing->arena), NULL, json_member(b, new->key));
}

static const Json *parse(const char *text, size_t size, Arena *arena)
{
    const Json *json =
        json_parse(bytes_of_string(arena_printf(arena, "%.*s", (int)size, text)), "", arena, &(Report){0});
    return json && json->type == JSON_OBJECT ? json : NULL;
}

static const Json *stored_digest(Bytes golden, Arena *arena)
{
    const char *start = golden.size ? memmem(golden.data, golden.size, DIGEST_MARK, strlen(DIGEST_MARK)) : NULL;
    start = start ? start + strlen(DIGEST_MARK) : NULL;
    const char *end = start ? memchr(start, '\n', (size_t)((const char *)golden.data + golden.size - start)) : NULL;
    return end && end - start < 4 * MOST_DIGEST_BYTES ? parse(start, (size_t)(end - start), arena) : NULL;
}

Changes origin_changes(Bytes golden, const Loaded *loaded, Arena *arena)
{
    const Json *stored = stored_digest(golden, arena), *depth = json_member(stored, "depth");
    const Json *before = json_member(stored, "scene"), *release = json_member(stored, "touchstone");
    if (!before || before->type != JSON_OBJECT || !depth || depth->type != JSON_NUMBER)
        return (Changes){0};
    Comparing comparing = {.arena = arena};
    const char *digest = scene_digest(loaded->document, (int)clamp_double(depth->number, 0, DEEPEST), arena);
    const Json *now = digest ? parse(digest, strlen(digest), arena) : NULL;
    if (now)
        compare(&comparing, (Place){0}, before, now);
    else
        ARRAY_PUSH(arena, &comparing.changes, (Change){"scenes", NULL, "changed", "the scene has grown"});

    digest = files_digest(loaded, arena);
    const Json *files = parse(digest, strlen(digest), arena);
    for (int i = 0; files && i < files->count; i++) {
        const Json *file = &files->items[i], *old = json_member(json_member(stored, "files"), file->key);
        if (old && !are_equal(old, file))
            ARRAY_PUSH(
                arena, &comparing.changes,
                (Change){"files", file->key, "changed", arena_printf(arena, "the file %s has changed", file->key)});
    }
    if (release && release->type == JSON_STRING && strcmp(release->string, TOUCHSTONE_VERSION) != 0)
        ARRAY_PUSH(arena, &comparing.changes,
                   (Change){"touchstone", NULL, "changed",
                            arena_printf(arena, "touchstone went from %s to " TOUCHSTONE_VERSION, release->string)});
    return comparing.changes;
}
