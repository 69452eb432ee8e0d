// The one parallel loop. Cut work by size, never by thread count, and give each output one owner:
// then the schedule cannot change a bit.
#pragma once

enum { MAX_THREADS = 256 };

// `worker` is below parallel_workers(), and no two jobs of one loop run on the same worker at once.
typedef void ParallelJob(void *context, int index, int worker);

// Runs jobs 0..count-1, started in order. A loop inside another runs on its caller's thread, as worker 0.
// If memory runs out in a job, the loop ends and the failure unwinds from here.
void parallel_for(int count, ParallelJob *job, void *context);

// The same for a few unequal jobs: threads that have none left help with the loops inside the others.
void parallel_open_for(int count, ParallelJob *job, void *context);

typedef void RangeJob(void *context, int first, int end, int worker);

// The same over items 0..count-1, `step` to a job. Each job's `first` is a multiple of `step`.
void parallel_ranges(int count, int step, RangeJob *job, void *context);

// The number of workers that a loop started here would have.
int parallel_workers(void);

// For loops that the calling thread starts. 0 means one per processor.
void parallel_set_threads(int threads);
