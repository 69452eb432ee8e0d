#include "base/os.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>

void *os_pages_take(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    // Faulting in a picture 4 KiB at a time takes longer than drawing it.
    madvise(pages, size, MADV_HUGEPAGE);
    return pages;
}

void os_pages_release(void *pages, size_t size)
{
    munmap(pages, size);
}

double os_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void os_yield(void)
{
    sched_yield();
}

void os_sleep_ms(double duration)
{
    time_t seconds = (time_t)(duration * 1e-3);
    nanosleep(&(struct timespec){seconds, (long)((duration - (double)seconds * 1e3) * 1e6)}, NULL);
}

static void *run_thread(void *context)
{
    const OsThread *thread = context;
    thread->run(thread->context);
    return NULL;
}

bool os_thread_start(OsThread *thread)
{
    pthread_t id;
    if (pthread_create(&id, NULL, run_thread, thread) != 0)
        return false;
    thread->handle = id;
    return true;
}

void os_thread_join(OsThread *thread)
{
    pthread_join(thread->handle, NULL);
}

void os_team_run(int size, TeamWork *work, void *context)
{
#pragma omp parallel num_threads(size)
    work(context, omp_get_thread_num());
}

void os_team_share(int helpers, TeamWork *work, void *context)
{
    for (int i = 0; i < helpers; i++) {
#pragma omp task firstprivate(work, context) // clang 14 crashes if it must find that out itself
        work(context, omp_get_thread_num());
    }
    work(context, omp_get_thread_num());
#pragma omp taskwait
}

int os_team_usual_size(void)
{
    return omp_get_max_threads();
}

void os_with_deep_stack(void (*work)(void *context), void *context)
{
    work(context);
}

bool os_random(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}
