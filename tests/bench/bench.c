// Times touchstone and the tuned GL back end on llvmpipe in turns, and prints tables in Markdown.
//
//     bench BUILD FOLDER ROUNDS [TABLE | SCENE]...
//
// FOLDER holds the scenes. Names choose among the tables and the scenes; where none is named, all are run. BEFORE, PEER
// and MODELS come from the environment.
#include "sides.h"

#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *name;
    void (*print)(void);
} tables[] = {{"frames", frame_table},   {"commands", command_table},     {"models", model_table},
              {"cores", core_table},     {"techniques", technique_table}, {"shaders", shader_table},
              {"samples", sample_table}, {"threads", thread_table},       {"verdicts", verdict_table}};

static Status print_usage(void)
{
    fputs("usage: make bench [SEED=N] [ROUNDS=1..25] [ONLY='NAME...'] [BEFORE=PROGRAM] [PEER=PROGRAM] [MODELS=FOLDER]\n"
          "  tables:",
          stderr);
    for (int i = 0; i < COUNT_OF(tables); i++)
        fprintf(stderr, " %s", tables[i].name);
    fputs("\n  scenes:", stderr);
    const char *const *lists[] = {workloads, techniques, walls, twins};
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const char *const *scene = lists[i]; *scene; scene++)
            fprintf(stderr, " %s", *scene);
    fputs("\n", stderr);
    return STATUS_BAD_INPUT;
}

int main(int count, char **words)
{
    if (count >= 4)
        run = (Run){words[1],       words[2],         getenv("BEFORE"),
                    getenv("PEER"), getenv("MODELS"), (int)strtol(words[3], NULL, 10),
                    count - 4,      words + 4};
    int tables_named = 0;
    for (int i = 0; i < COUNT_OF(tables); i++)
        tables_named += is_named(tables[i].name);
    if (run.rounds < 1 || run.rounds > MAX_ROUNDS || tables_named + scenes_named() != run.name_count)
        return print_usage();
    setvbuf(stdout, NULL, _IONBF, 0);
    printf("%d rounds\n", run.rounds);
    for (int i = 0; i < COUNT_OF(tables); i++)
        if (tables_named == 0 || is_named(tables[i].name))
            tables[i].print();
    if (run.pictures_differ)
        fprintf(stderr, "bench: some pictures differ, so their times say nothing; both are in %s\n", run.folder);
    if (*run.driver)
        printf("\nThe driver: %s\n", run.driver);
    return run.pictures_differ ? STATUS_DIFFERENT : STATUS_OK;
}
