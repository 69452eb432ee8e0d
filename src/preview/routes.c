#include "preview/routes.h"

#include "base/embedded.h"
#include "base/guard.h"
#include "preview/excerpts.h"
#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const Route routes[] = {
    {"/api/start", answer_start},
    {"/api/document", answer_document},
    {"/api/shelf", answer_shelf},
    {"/api/kind", answer_kind},
    {"/api/add-file/", answer_add_file, .takes_file = true},
    {"/api/keep-capture/", answer_keep_capture, .takes_file = true},
    {"/api/describe", answer_describe, NEEDS_ANY_SCENE},
    {"/api/thumbnail", answer_thumbnail, NEEDS_ANY_SCENE},
    {"/api/capture", answer_capture, NEEDS_ANY_SCENE},
    {"/api/quick", answer_quick, NEEDS_SCENE},
    {"/api/sharp", answer_sharp, NEEDS_SCENE, .is_refinement = true},
    {"/api/exact", answer_exact, NEEDS_SCENE, .is_refinement = true},
    {"/api/png", answer_png, NEEDS_SCENE},
    {"/api/probe", answer_probe, NEEDS_SCENE},
    {"/api/verdict", answer_verdict, NEEDS_SCENE},
    {"/api/lint", answer_lint, NEEDS_SCENE},
    {"/api/command", answer_command, NEEDS_SCENE},
    {"/api/save", answer_save, NEEDS_SCENE},
};

static const Param query_rows[] = {
    {PARAM_LIST_AS("overrides", Query, overrides.items, overrides.count)},
    {PARAM(Query, version)},
    {PARAM(Query, time), .valid = BETWEEN(-1e9, 1e9)},
    {PARAM(Query, pass), .choices = pass_names, .fallback = "\"color\""},
    {PARAM(Query, panel)},
    {PARAM(Query, control)},
    {PARAM(Query, map)},
    {PARAM(Query, file)},
    {PARAM(Query, x), .valid = AT_LEAST(0)},
    {PARAM(Query, y), .valid = AT_LEAST(0)},
};
static const ParamTable query_table = {TABLE(Query, query_rows), .name = "query", .title = "a request",
                                       .constant = true};

// Another site's name can be made to resolve to this machine, but the browser still sends that name. Any port will do,
// for the sake of tunnels.
static bool is_loopback(const char *host)
{
    size_t name = strcspn(host, ":");
    const char *port = host[name] ? host + name + 1 : "";
    return name == 9 && (strncmp(host, "127.0.0.1", name) == 0 || strncasecmp(host, "localhost", name) == 0) &&
           strspn(port, "0123456789") == strlen(port);
}

static bool is_from_own_page(const Request *request)
{
    const char *origin = request->origin;
    return request->host && is_loopback(request->host) &&
           (!origin || (string_starts_with(origin, "http://") && strcasecmp(origin + 7, request->host) == 0));
}

// The rest of the path, from the slash after the secret; NULL if it lacks the secret. The time that this takes does not
// tell how much of a guess was right.
static const char *path_past_secret(const char *path, const char *root)
{
    size_t length = strlen(root);
    if (strlen(path) < length)
        return NULL;
    int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= path[i] ^ root[i];
    return difference ? NULL : path + length - 1;
}

static Reply page_file(const char *path, Arena *arena)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const EmbeddedFile *file =
        embedded_find(arena_printf(arena, "preview/page%s", strcmp(path, "/") == 0 ? "/index.html" : path));
    for (int i = 0; file && i < COUNT_OF(types); i++)
        if (path_has_extension(file->path, types[i][0]))
            return (Reply){200, types[i][1], file->bytes};
    return reply_text(404, "There is no such page.\n");
}

static const Route *route_of(const char *path)
{
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++)
        if (route->takes_file ? string_starts_with(path, route->path) : strcmp(path, route->path) == 0)
            return route;
    return NULL;
}

const Route *route_find(Session *session, const Request *request, Reply *reply, Arena *arena)
{
    const char *path = path_past_secret(request->path, session->root);
    const Route *route = path ? route_of(path) : NULL;
    bool takes_file = route && route->takes_file;
    // No other site can make a browser send either type without asking first, and nothing here agrees.
    const char *type = takes_file ? "application/octet-stream" : "application/json";
    if (!path || !is_from_own_page(request))
        *reply = reply_text(403, "The preview answers only its own page, at the whole address that it printed.\n");
    else if (strcmp(request->method, "GET") == 0)
        *reply = page_file(path, arena);
    else if (strcmp(request->method, "POST") != 0 || !request->content_type || strcmp(request->content_type, type) != 0)
        *reply = reply_text(405, arena_printf(arena, "This request is a POST of %s.\n", type));
    else if (request->body.size > (takes_file ? MAX_PREVIEW_FILE : MAX_PREVIEW_REQUEST))
        *reply =
            reply_text(413, takes_file ? "The file is past the limit of 1 GiB: copy it beside the scene yourself.\n"
                                       : "The changes are past the limit of 1 MiB: save them in smaller steps.\n");
    else if (strcmp(path, "/api/stamp") == 0)
        *reply = reply_text(200, arena_printf(arena, "%" PRIx64, session_stamp(session)));
    else if (!route)
        *reply = reply_text(404, "There is no such request.\n");
    else
        return route;
    return NULL;
}

typedef struct {
    const Route *route;
    const Request *request;
    Answering answering;
    Reply reply;
} Work;

static bool read_query(const Work *work, Query *query)
{
    const Answering *answering = &work->answering;
    if (work->route->takes_file) {
        query->file = path_past_secret(work->request->path, answering->session->root) + strlen(work->route->path);
        query->contents = work->request->body;
        return true;
    }
    const Json *json = json_parse(work->request->body, "request", answering->arena, answering->report);
    return json && params_read_plain(&query_table, json, query, answering->arena, answering->report);
}

static void follow(void *context)
{
    Work *work = context;
    Answering *answering = &work->answering;
    Session *session = answering->session;
    Query *query = NEW(answering->arena, Query, 1);
    answering->query = query;
    if (!read_query(work, query))
        return;
    if (work->route->needs) {
        answering->edited = session_edited(session, query->overrides);
        // Overrides count entries, so on another document they would land on others.
        if (query->version && session->version && strcmp(query->version, session->version) != 0) {
            work->reply = reply_text(409, "The scene's file has changed meanwhile.\n");
            return;
        }
        answering->mistakes = answering->edited->loaded.scene ? NULL : answering->edited->report.text;
        if (answering->mistakes && (work->route->needs == NEEDS_SCENE || !session->last_good)) {
            report_merge(answering->report, &answering->edited->report);
            return;
        }
        if (answering->mistakes)
            answering->edited = session->last_good;
    }
    work->reply = work->route->answer(answering);
}

static void explain(void *context)
{
    Work *work = context;
    const Answering *answering = &work->answering;
    work->reply =
        reply_text(422, with_excerpts(answering->report->text, answering->session->watched, answering->arena));
}

Reply route_follow(const Route *route, Session *session, const Request *request, Arena *arena)
{
    Report *report = NEW(arena, Report, 1);
    arena_reset(session->scratch);
    Work work = {route, request, {session, .arena = arena, .report = report}};
    guard_run(follow, &work, report);
    if (report->status == STATUS_OK)
        return work.reply;
    arena_reset(session->scratch);
    return report->status != STATUS_SYSTEM && guard_try(explain, &work) ? work.reply : reply_text(500, report->text);
}
