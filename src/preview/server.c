// civetweb's threads read requests and write replies. What needs the scene they hand to the one thread that renders, so
// that a single team of workers has the cores.
#include "preview/server.h"

#include "base/guard.h"
#include "libraries.h"
#include "preview/routes.h"
#include <civetweb.h>
#include <threads.h>

// clang-format off
#define CIVETWEB(X) \
    X(mg_init_library) X(mg_start) X(mg_get_server_ports) X(mg_get_request_info) X(mg_get_header) \
    X(mg_get_response_code_text) X(mg_read) X(mg_write) X(mg_printf)
// clang-format on
static OS_FUNCTIONS(CIVETWEB) civetweb;

static OsLibrary library = {LIBRARY_civetweb, &civetweb, CIVETWEB(OS_NAME)};

// One request, from its connection's thread.
typedef struct Exchange {
    Server *server;
    struct mg_connection *connection;
    Arena arena;
    Request request;
    const Route *route;
    Reply reply;
    bool is_answered;
    struct Exchange *next;
} Exchange;

struct Server {
    Session *session;
    struct mg_context *context;
    mtx_t mutex;
    cnd_t changed;
    Exchange *waiting; // in the order of answering
};

// Refinements wait behind all else, and all else cancels the one that is being drawn.
static void hand_over(Exchange *exchange)
{
    Server *server = exchange->server;
    bool is_urgent = !exchange->route->is_refinement;
    (void)mtx_lock(&server->mutex);
    Exchange **link = &server->waiting;
    while (*link && !(is_urgent && (*link)->route->is_refinement))
        link = &(*link)->next;
    exchange->next = *link;
    *link = exchange;
    if (is_urgent)
        server->session->cancel = true;
    (void)cnd_broadcast(&server->changed);
    while (!exchange->is_answered)
        (void)cnd_wait(&server->changed, &server->mutex);
    (void)mtx_unlock(&server->mutex);
}

static void receive(void *context)
{
    Exchange *exchange = context;
    struct mg_connection *connection = exchange->connection;
    const struct mg_request_info *info = civetweb.mg_get_request_info(connection);
    size_t room = info->content_length > 0 ? (size_t)info->content_length : 0, size = 0;
    exchange->request = (Request){info->request_method,
                                  info->local_uri ? info->local_uri : "",
                                  civetweb.mg_get_header(connection, "Host"),
                                  civetweb.mg_get_header(connection, "Origin"),
                                  civetweb.mg_get_header(connection, "Content-Type"),
                                  {NULL, room}};
    exchange->route = route_find(exchange->server->session, &exchange->request, &exchange->reply, &exchange->arena);
    if (!exchange->route)
        return;
    uint8_t *body = NEW(&exchange->arena, uint8_t, room + 1);
    for (int count; size < room && (count = civetweb.mg_read(connection, body + size, room - size)) > 0;)
        size += (size_t)count;
    exchange->request.body.data = body;
    if (size == room)
        hand_over(exchange);
    else
        exchange->reply = reply_text(400, "The request was cut short.\n");
}

static int on_request(struct mg_connection *connection)
{
    Exchange exchange = {civetweb.mg_get_request_info(connection)->user_data, connection,
                         .reply = reply_text(503, "The preview is out of memory.\n")};
    guard_try(receive, &exchange);
    const Reply *reply = &exchange.reply;
    civetweb.mg_printf(connection,
                       "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %lu\r\nPicture-Facts: %s\r\n"
                       "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n"
                       "Cross-Origin-Resource-Policy: same-origin\r\n"
                       "Content-Security-Policy: default-src 'self'; base-uri 'none'; frame-ancestors 'none'\r\n\r\n",
                       reply->status, civetweb.mg_get_response_code_text(connection, reply->status), reply->type,
                       (unsigned long)reply->body.size, reply->facts ? reply->facts : "null");
    if (reply->body.size)
        civetweb.mg_write(connection, reply->body.data, reply->body.size);
    arena_free(&exchange.arena);
    return reply->status;
}

Server *server_start(Session *session, int port, Report *report)
{
    if (!os_library(&library, "preview", report))
        return NULL;
    Server *server = NEW(session->arena, Server, 1);
    server->session = session;
    if (mtx_init(&server->mutex, mtx_plain) != thrd_success || cnd_init(&server->changed) != thrd_success)
        guard_out_of_memory();
    // An open connection holds a thread, and a browser opens six.
    const char *options[] = {"listening_ports",
                             arena_printf(session->arena, "127.0.0.1:%d", port),
                             "num_threads",
                             "24",
                             "enable_keep_alive",
                             "yes",
                             "keep_alive_timeout_ms",
                             "30000",
                             "tcp_nodelay",
                             "1",
                             NULL};
    civetweb.mg_init_library(0);
    server->context = civetweb.mg_start(&(struct mg_callbacks){.begin_request = on_request}, server, options);
    if (server->context)
        return server;
    report_error(report, "preview: cannot listen on port %d, which is in use or reserved", port);
    report_remedy(report, "choose another with --port, or leave that out to take any free one");
    return NULL;
}

int server_port(const Server *server)
{
    struct mg_server_port port = {0};
    civetweb.mg_get_server_ports(server->context, 1, &port);
    return port.port;
}

static void answer(void *context)
{
    Exchange *exchange = context;
    exchange->reply = route_follow(exchange->route, exchange->server->session, &exchange->request, &exchange->arena);
}

void server_run(Server *server)
{
    (void)mtx_lock(&server->mutex);
    for (;;) {
        while (!server->waiting)
            (void)cnd_wait(&server->changed, &server->mutex);
        Exchange *exchange = server->waiting;
        server->waiting = exchange->next;
        server->session->cancel = false;
        (void)mtx_unlock(&server->mutex);
        guard_try(answer, exchange);
        (void)mtx_lock(&server->mutex);
        exchange->is_answered = true;
        (void)cnd_broadcast(&server->changed);
    }
}
