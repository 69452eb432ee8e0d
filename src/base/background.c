#include "base/background.h"

#include "base/guard.h"

typedef struct {
    BackgroundJob *job;
    void *context;
    atomic_bool cancel;
    Arena scratch;
    OsThread thread;
    bool started;
} Background;

static void work(void *context)
{
    Background *background = context;
    background->job(background->context, &background->cancel, &background->scratch);
}

static void run(void *context)
{
    guard_try(work, context);
    arena_free(&((Background *)context)->scratch);
}

static void stop(void *context)
{
    Background *background = context;
    background->cancel = true;
    if (background->started)
        os_thread_join(&background->thread);
}

void background_start(BackgroundJob *job, void *context, Arena *arena)
{
    Background *background = NEW(arena, Background, 1);
    background->job = job;
    background->context = context;
    arena_adopt(arena, background, stop);
    background->thread = (OsThread){run, background};
    background->started = os_thread_start(&background->thread);
}
