// Teams of threads, from a pool of Windows'.
#include "base/os.h"

#include "base/windows/wide.h"
#include <stdatomic.h>

typedef struct {
    TeamWork *work;
    void *context;
    atomic_int *seats; // that are free in the team
    atomic_int joined;
} Task;

static _Thread_local atomic_int *own_seats;

static void CALLBACK help(PTP_CALLBACK_INSTANCE instance, void *context, PTP_WORK work)
{
    (void)instance, (void)work;
    Task *task = context;
    own_seats = task->seats;
    if (atomic_fetch_sub(task->seats, 1) > 0)
        task->work(task->context, ++task->joined);
    ++*task->seats;
}

// A pool of our own, since a host's has threads with little stack.
static BOOL CALLBACK make_pool(PINIT_ONCE once, void *environment, void **unused)
{
    (void)once, (void)unused;
    path_beside_module(NULL, (char[PATH_ROOM]){0}); // pins it
    PTP_POOL pool = CreateThreadpool(NULL);
    if (!pool)
        return FALSE;
    SetThreadpoolStackInformation(pool, &(TP_POOL_STACK_INFORMATION){.StackReserve = STACK_BYTES});
    InitializeThreadpoolEnvironment(environment);
    SetThreadpoolCallbackPool(environment, pool);
    return TRUE;
}

static void run(Task *task, int helpers, bool frees_seat)
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    static TP_CALLBACK_ENVIRON environment;
    bool has_pool = InitOnceExecuteOnce(&once, make_pool, &environment, NULL);
    PTP_WORK others = has_pool ? CreateThreadpoolWork(help, task, &environment) : NULL;
    for (int i = 0; others && i < helpers; i++)
        SubmitThreadpoolWork(others);
    task->work(task->context, 0);
    *task->seats += frees_seat;
    if (others) {
        WaitForThreadpoolWorkCallbacks(others, TRUE); // those that have not begun never do
        CloseThreadpoolWork(others);
    }
}

void os_team_run(int size, TeamWork *work, void *context)
{
    atomic_int seats = size - 1;
    own_seats = &seats;
    run(&(Task){work, context, &seats}, size - 1, true);
    own_seats = NULL;
}

void os_team_share(int helpers, TeamWork *work, void *context)
{
    run(&(Task){work, context, own_seats}, helpers, false);
}

// As on Linux, OMP_NUM_THREADS has a say, and so do the processors that the program is confined to.
int os_team_usual_size(void)
{
    static atomic_int size;
    if (!size) {
        const char *wish = getenv("OMP_NUM_THREADS");
        int wished = wish ? (int)strtol(wish, NULL, 10) : 0;
        DWORD_PTR allowed, all;
        bool is_confined = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed && allowed != all;
        size = wished > 0    ? wished
               : is_confined ? __builtin_popcountll(allowed)
                             : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    }
    return size;
}
