// random-scenes write FOLDER SEED COUNT    writes the scenes of so many seeds, from SEED on, for `touchstone test`
// random-scenes change FOLDER SEED COUNT   changes one visible thing in each, and writes the pairs that still pass
// Either may end with a file of features (allowed.h), within which the scenes then stay.
#include "batch.h"

#include "base/parallel.h"
#include "lanes/isa.h"
#include <stdio.h>
#include <stdlib.h>

static void write_scene(void *context, int index, int worker)
{
    (void)worker;
    const Batch *batch = context;
    Arena arena = {0};
    Rolled rolled = batch_roll(batch, batch->first + (uint32_t)index, NULL, &arena);
    if (rolled.scene)
        file_write_string(batch_path(batch, rolled.draft.seed, "", &arena), rolled.text, batch->report);
    arena_free(&arena);
}

int main(int count, char **words)
{
    bool fits = count == 5 || count == 6;
    bool writes = fits && strcmp(words[1], "write") == 0, changes = fits && strcmp(words[1], "change") == 0;
    long scenes = writes || changes ? strtol(words[4], NULL, 10) : 0;
    if (scenes < 1 || scenes > 1000000) {
        fputs("usage: random-scenes write|change FOLDER SEED COUNT [FEATURES]\n", stderr);
        return STATUS_BAD_INPUT;
    }
    static Report report;
    Batch batch = {words[2], (uint32_t)strtoul(words[3], NULL, 10), (int)scenes, &report};
    Arena arena = {0};
    batch.features = count == 6 ? json_read(words[5], &arena, &report) : NULL;
    bool passed = !report.status && isa_choose_from_environment(&report) && batch_write_noise(&batch);
    if (passed && writes)
        parallel_for(batch.count, write_scene, &batch);
    else if (passed)
        passed = judge_changes(&batch);
    arena_free(&arena);
    fputs(report.text, stderr);
    return report.status ? (int)report.status : !passed;
}
