// The parallel loop, with loops inside it.
#include "base/parallel.h"
#include "support/test.h"

#include <stdatomic.h>

enum { THREADS = 4, OUTER_JOBS = 3, INNER_JOBS = 20000 };

typedef struct {
    int workers;
    atomic_int runs[INNER_JOBS], inside[THREADS], clashes;
} Inner;

static void inner_job(void *context, int index, int worker)
{
    Inner *inner = context;
    inner->clashes += worker >= inner->workers || inner->inside[worker]++ != 0;
    inner->runs[index]++;
    inner->inside[worker]--;
}

// Only the first has much to do, so the other threads are soon free to help it.
static int count_of_inner(int outer)
{
    return outer == 0 ? INNER_JOBS : outer;
}

static void outer_job(void *context, int index, int worker)
{
    (void)worker;
    Inner *inner = (Inner *)context + index;
    inner->workers = parallel_workers();
    parallel_for(count_of_inner(index), inner_job, inner);
}

TEST(each_inner_job_runs_once_on_a_worker_of_its_own)
{
    parallel_set_threads(THREADS);
    for (int round = 0; round < 20; round++) {
        bool is_open = round % 2;
        Inner *inners = NEW(test_arena(), Inner, OUTER_JOBS);
        (is_open ? parallel_open_for : parallel_for)(OUTER_JOBS, outer_job, inners);
        for (int outer = 0; outer < OUTER_JOBS; outer++) {
            assert_int_equal(inners[outer].workers, is_open ? THREADS : 1);
            assert_int_equal(inners[outer].clashes, 0);
            for (int i = 0; i < INNER_JOBS; i++)
                assert_int_equal(inners[outer].runs[i], i < count_of_inner(outer));
        }
    }
    parallel_set_threads(0);
}
