// The table of verdicts: `compare --scene` on the GL back end's pictures, beside `render`.
#include "run.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *scene, *time;
    const char *fault, *change; // with which the back end draws; NULL for a picture that passes
    const char *cause;          // that the verdict must name, if there is a known one
} Case;

// A fault of the whole picture makes every variation draw every tile. One that is in no list has every slip tried.
static const Case cases[] = {
    {"rooftop", "0"},
    {"rooftop", "0", "7% too bright", "post.exposure=0.8", "brightness"},
    {"rooftop", "0", "no shadows", "lights.0.shadow=-", "shadow_missing"},
    {"rooftop", "0", "wider highlights", "materials.paving.specular_power=20"},
    {"blade", "3.2"},
    {"blade", "3.2", "7% too bright", "post.exposure=0.4", "brightness"},
    {"blade", "3.2", "a light lost", "lights.1.intensity=0", "light_missing"},
    {"room", "0"},
    {"room", "0", "7% too bright", "post.exposure=1", "brightness"},
    {"room", "0", "no shadows", "lights.0.shadow=-", "shadow_missing"},
};

static void verdict_row(const Case *it)
{
    char scene[64];
    snprintf(scene, sizeof scene, "scenes/%s.json --time %s", it->scene, it->time);
    measure("%s/touchstone export %s -o %s/judged%s%s", run.build, scene, run.folder, it->change ? " --set " : "",
            it->change ? it->change : "");
    measure("%s/gl-backend %s/judged -o %s/judged.png", run.build, run.folder, run.folder);
    Rounds drawing = {0}, judging = {0};
    Measured judged = {0};
    for (int round = 0; round < run.rounds; round++) {
        drawing[round] = measure("%s/touchstone render %s -o %s/now.png", run.build, scene, run.folder).ms;
        judged = measure("%s/touchstone compare %s/judged.png --scene %s", run.build, run.folder, scene);
        judging[round] = judged.ms;
    }
    bool passed = strncmp(judged.output, "passed", strlen("passed")) == 0;
    bool is_right = passed == !it->fault && (!it->cause || strstr(judged.output, it->cause));
    run.pictures_differ |= !is_right;
    printf("| %-8s | %-16s | %-13s | %6.0f | %7.0f | %5.2fx %-6s |\n", it->scene, it->fault ? it->fault : "none",
           is_right ? "yes" : "NO", typical(drawing), typical(judging), ratio(judging, drawing),
           verdict(ratio(judging, drawing) <= (it->fault ? 5 : 2.5)));
}

void verdict_table(void)
{
    puts("\nA verdict on the back end's picture, in ms. Targets: at most 2.5 times render, and 5 times for a "
         "failure.\n\n"
         "| scene    | fault            | right verdict | render | compare | ratio         |\n"
         "| --- | --- | --- | ---: | ---: | --- |");
    for (int i = 0; i < COUNT_OF(cases); i++)
        verdict_row(&cases[i]);
}
