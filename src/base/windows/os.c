#include "base/os.h"

#include "base/windows/wide.h"
#include <math.h>
#include <threads.h>

#include <bcrypt.h>

void *os_pages_take(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_pages_release(void *pages, size_t size)
{
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}

double os_clock_ms(void)
{
    LARGE_INTEGER now, per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return (double)now.QuadPart * 1e3 / (double)per_second.QuadPart;
}

void os_yield(void)
{
    SwitchToThread();
}

void os_sleep_ms(double duration)
{
    Sleep((DWORD)ceil(duration));
}

bool os_random(void *bytes, size_t size)
{
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) >= 0;
}

static DWORD WINAPI run_thread(void *context)
{
    const OsThread *thread = context;
    thread->run(thread->context);
    return 0;
}

bool os_thread_start(OsThread *thread)
{
    thread->handle =
        (uintptr_t)CreateThread(NULL, STACK_BYTES, run_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void os_thread_join(OsThread *thread)
{
    WaitForSingleObject(handle_of((intptr_t)thread->handle), INFINITE);
    CloseHandle(handle_of((intptr_t)thread->handle));
}

typedef struct {
    void (*work)(void *context);
    void *context, *caller;
} Detour;

static void WINAPI run_detour(void *context)
{
    const Detour *detour = context;
    detour->work(detour->context);
    SwitchToFiber(detour->caller);
}

#pragma GCC diagnostic ignored "-Warray-bounds" // gcc 12 takes GetCurrentFiber's register for a null pointer

// A host's threads have 1 MB unless it asks for more. A fiber has a stack of its own, yet stays on the thread.
void os_with_deep_stack(void (*work)(void *context), void *context)
{
    bool was_fiber = IsThreadAFiber();
    Detour detour = {work, context, was_fiber ? GetCurrentFiber() : ConvertThreadToFiber(NULL)};
    void *fiber = detour.caller ? CreateFiberEx(0, STACK_BYTES, 0, run_detour, &detour) : NULL;
    if (fiber) {
        SwitchToFiber(fiber);
        DeleteFiber(fiber);
    } else {
        work(context);
    }
    if (detour.caller && !was_fiber)
        ConvertFiberToThread();
}

int mtx_init(mtx_t *mutex, int type)
{
    (void)type;
    InitializeSRWLock((SRWLOCK *)mutex);
    return thrd_success;
}

int mtx_lock(mtx_t *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
    return thrd_success;
}

int mtx_unlock(mtx_t *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
    return thrd_success;
}

int cnd_init(cnd_t *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
    return thrd_success;
}

int cnd_wait(cnd_t *condition, mtx_t *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
    return thrd_success;
}

int cnd_broadcast(cnd_t *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
    return thrd_success;
}
