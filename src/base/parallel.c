#include "base/parallel.h"

#include "base/guard.h"
#include "base/os.h"
#include <stdatomic.h>

typedef struct {
    ParallelJob *job;
    void *context;
    int count;
    bool is_open;
    int workers;
    atomic_int next;
    atomic_bool failed;
    Halt halt; // of the first job to fail
} Loop;

static _Thread_local int chosen_threads;
static _Thread_local const Loop *running;

typedef struct {
    Loop *loop;
    int number;
} Worker;

static void run_jobs(void *context)
{
    const Worker *worker = context;
    Loop *loop = worker->loop;
    for (int index; !loop->failed && (index = loop->next++) < loop->count;)
        loop->job(loop->context, index, worker->number);
}

static void join(void *context, int worker)
{
    Loop *loop = context;
    const Loop *outer = running;
    running = loop;
    if (!guard_try(run_jobs, &(Worker){loop, worker}) && !atomic_exchange(&loop->failed, true))
        loop->halt = guard_halt();
    running = outer;
}

static void run_loop(Loop *loop)
{
    int workers = loop->workers = parallel_workers();
    if (workers == 1 || loop->count <= 1) {
        for (int index = 0; index < loop->count; index++)
            loop->job(loop->context, index, 0);
        return;
    }
    if (running)
        os_team_share((workers < loop->count ? workers : loop->count) - 1, join, loop);
    else
        os_team_run(workers, join, loop);
    if (loop->failed)
        guard_unwind(loop->halt);
}

void parallel_for(int count, ParallelJob *job, void *context)
{
    run_loop(&(Loop){job, context, count});
}

void parallel_open_for(int count, ParallelJob *job, void *context)
{
    run_loop(&(Loop){job, context, count, .is_open = true});
}

typedef struct {
    RangeJob *job;
    void *context;
    int count, step;
} Ranges;

static void run_range(void *context, int index, int worker)
{
    const Ranges *ranges = context;
    int first = index * ranges->step, end = ranges->count - first < ranges->step ? ranges->count : first + ranges->step;
    ranges->job(ranges->context, first, end, worker);
}

void parallel_ranges(int count, int step, RangeJob *job, void *context)
{
    parallel_for(count / step + (count % step > 0), run_range, &(Ranges){job, context, count, step});
}

int parallel_workers(void)
{
    if (running)
        return running->is_open ? running->workers : 1;
    int threads = chosen_threads ? chosen_threads : os_team_usual_size();
    return threads < MAX_THREADS ? threads : MAX_THREADS;
}

void parallel_set_threads(int threads)
{
    chosen_threads = threads;
}
