#include "judge/suite/scene_run.h"

#include "json/number.h"
#include "judge/suite/shards.h"

const char *picture_name(const SceneRun *run, double time, Pass pass)
{
    Text name = {.arena = run->scratch};
    text_add(&name, path_stem(run->path, run->scratch));
    if (time != 0)
        text_printf(&name, "@%s", json_number_text(time).text);
    if (pass != PASS_COLOR)
        text_printf(&name, ".%s", pass_names[pass]);
    return text_string(&name);
}

void scene_run_note(SceneRun *run, const char *path)
{
    if (run->suite->notes_sources)
        sources_add(&run->sources, path, run->kept);
}

Result *scene_run_add(SceneRun *run, double time, Pass pass, Outcome outcome, const char *summary)
{
    Result result = {arena_printf(run->kept, "%s", picture_name(run, time, pass)), run->path, outcome,
                     .summary = summary ? arena_printf(run->kept, "%s", summary) : NULL};
    ARRAY_PUSH(run->kept, &run->results, result);
    return &run->results.items[run->results.count - 1];
}

void result_offer_to_accept(SceneRun *run, Result *result)
{
    Text command = {.arena = run->kept};
    text_printf(&command, "%s --accept ", run->suite->accept_command);
    text_add_shell_word(&command, result->name);
    result->next_step = text_string(&command);
    result->accept_command = run->suite->accept_command;
}
