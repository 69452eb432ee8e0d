// `preview`: the page for artists.
#include "cli/command.h"

#include "base/terminal.h"
#include "preview/server.h"
#include <stdio.h>

static struct {
    int port;
    bool open;
} flags;

static const Option options[] = {
    {"--port", "N", INTO(flags.port), .least = 0, .most = 65535,
     .help = "The port to listen on; 0 takes any free one."},
    {"--open", NULL, INTO(flags.open), .help = "Open the page in your browser."},
};

static Status run(const Call *call)
{
    Session *session = session_open(call->operands.items[0], call->overrides, call->arena, call->report);
    if (!session)
        return STATUS_BAD_INPUT;
    session->given_time = call->time;
    Server *server = server_start(session, flags.port, call->report);
    if (!server)
        return STATUS_BAD_INPUT;
    report_print(call->report);
    const char *address = arena_printf(call->arena, "http://127.0.0.1:%d%s", server_port(server), session->root);
    puts(address);
    (void)fflush(stdout);
    bool is_open = flags.open && os_open_address(address);
    if (os_terminal_columns() || is_open != flags.open)
        (void)fprintf(stderr, "%sCtrl-C stops the preview.\n", is_open ? "" : "Open that address in a browser. ");
    server_run(server);
}

COMMAND(.name = "preview", .group = GROUP_PICTURES, .operands = "SCENE", .summary = "tune a scene in the browser",
        .description = "Serves a page with the picture and a slider for every parameter, and prints its address, which "
                       "holds a secret: whoever has it can read and save the scene. The page follows the scene's files "
                       "as they change, and saves into them. SCENE may be a bare model, "
                       "for which saving writes a new scene.\nWhat --set changes starts as an unsaved edit, except in "
                       "`image`: that, like --size and --samples, holds only for this preview.",
        .examples = CHOICES("preview blade.json --time 3", "preview Fox.glb --port 8080"), OPTIONS(options),
        .takes = TAKES_SCENE_FLAGS | TAKES_PROFILE, .run = run);
