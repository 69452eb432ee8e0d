// Any bytes as a request to the preview, in lines: method, path, host, origin, content type, and then the body. A body
// that does not start with "{" is overrides, one a line, which go in a well-formed request for a small picture.
// A leading digit stands for the first five lines of a proper request, so that most changes fall on the body.
#include "base/guard.h"
#include "json/writer.h"
#include "preview/routes.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const files[][2] = {
    {"scene.json",
     "// comment\n{\"include\": \"parts/part.json\", \"image\": {\"width\": 12, \"height\": 8},\n"
     "  \"camera\": {\"position\": [0, 1, 3], /* near */ \"fov\": {\"keys\": [[0, 40], [1, 50]]},},\n"
     "  \"materials\": {\n    \"a\": {\"roughness\": 0.5}, // first\n    \"b\": {\"type\": \"hair\"}\n  },\n"
     "  \"objects\": [{\"name\": \"ball\", \"mesh\": \"ball\", \"material\": \"a\"}], \"post\": {\"bloom\": true}}\n"},
    {"parts/part.json",
     "{\"meshes\": {\"ball\": {\"shape\": \"sphere\", \"segments\": 8}}, \"materials\": {\"c\": {}},\r\n"
     "\"lights\": [{\"type\": \"directional\", \"shadow\": {\"size\": 64}}]}\r\n"},
    {"secret.json", "{\"the_secret_key\": 1}"},
};

static const char *const routes[] = {"quick",    "sharp",   "exact", "png",      "probe",
                                     "describe", "command", "save",  "document", "thumbnail"};

typedef struct {
    const uint8_t *data;
    size_t size;
    Arena arena;
    Report report;
} Run;

static void require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "%s\n", what);
        abort();
    }
}

static Bytes well_formed(const char *lines, Session *session, Arena *arena)
{
    Strings edits = split_list(lines, '\n', arena);
    Writer writer = {.text.arena = arena};
    put_open(&writer, NULL, '{');
    put_string(&writer, "panel", "materials.a");
    put_string(&writer, "control", "materials.a.albedo_map");
    session_saved(session);
    put_string(&writer, "version", session->version);
    put_open(&writer, "overrides", '[');
    for (int i = 0; i < edits.count; i++)
        if (*edits.items[i])
            put_string(&writer, NULL, edits.items[i]);
    put_string(&writer, NULL, "image={\"width\": 12, \"height\": 8, \"samples\": 2}");
    put_close(&writer, ']');
    put_close(&writer, '}');
    return text_bytes(&writer.text);
}

static void serve(void *context)
{
    Run *run = context;
    Arena *arena = &run->arena;
    const char *folder = folder_temporary(arena, &run->report);
    require(folder, run->report.text);
    for (int i = 0; i < COUNT_OF(files); i++)
        file_write_string(path_join(folder, files[i][0], arena), files[i][1], &run->report);
    Session *session = session_open(path_join(folder, files[0][0], arena), (Strings){0}, arena, &run->report);
    require(session, run->report.text);
    uint64_t secret = file_stamp(path_join(folder, "secret.json", arena));

    char *rest = arena_printf(arena, "%.*s", (int)run->size, run->size ? (const char *)run->data : ""), *head[5];
    if (*rest >= '0' && *rest - '0' < COUNT_OF(routes))
        rest = arena_printf(arena, "POST\n/api/%s\nlocalhost\n\napplication/json\n%s", routes[*rest - '0'], rest + 1);
    for (int i = 0; i < COUNT_OF(head); i++)
        head[i] = strsep(&rest, "\n");
    if (!rest)
        return;
    Bytes body = *rest == '{' ? bytes_of_string(rest) : well_formed(rest, session, arena);
    // No fuzzer can guess the secret, so a path that starts with a slash is given it.
    bool has_secret = *head[1] == '/';
    const char *path = has_secret ? path_join(session->root, head[1] + 1, arena) : head[1];
    Request request = {head[0], path, *head[2] ? head[2] : NULL, *head[3] ? head[3] : NULL, *head[4] ? head[4] : NULL,
                       body};
    Reply reply = {0};
    const Route *route = route_find(session, &request, &reply, arena);
    if (route)
        reply = route_follow(route, session, &request, arena);

    require(reply.status >= 200 && reply.type, "every request gets a reply");
    require(has_secret || reply.status == 403, "nothing is answered without the secret");
    require(!reply.facts || !strpbrk(reply.facts, "\r\n"), "a header is one line");
    require(strstr(rest, "_key") || !reply.body.size || !memmem(reply.body.data, reply.body.size, "the_secret_key", 14),
            "no other file is read");
    require(file_stamp(path_join(folder, "secret.json", arena)) == secret, "no other file is written");
    require(session_saved(session)->loaded.scene, "whatever is saved loads");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Run run = {data, size};
    guard_try(serve, &run);
    arena_free(&run.arena);
    return 0;
}
