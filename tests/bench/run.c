#include "run.h"

#include <string.h>

const char *const workloads[] = {"town", "lights", "dense", "sparks", "small", NULL};
const char *const techniques[] = {"hair",         "fabric", "hot_metal", "packed96",
                                  "lamp_shadows", "bloom",  "showpiece", NULL};
const char *const walls[] = {"clouds", "march", "escape", NULL};
const char *const twins[] = {"lights_glsl", "town_glsl", NULL};

Run run;

bool is_named(const char *name)
{
    for (int i = 0; i < run.name_count; i++)
        if (strcmp(run.names[i], name) == 0)
            return true;
    return false;
}

static int count_named(const char *const *names)
{
    int named = 0;
    for (; *names; names++)
        named += is_named(*names);
    return named;
}

int scenes_named(void)
{
    return count_named(workloads) + count_named(techniques) + count_named(walls) + count_named(twins);
}

bool is_chosen(const char *scene)
{
    return scenes_named() == 0 || is_named(scene);
}

double typical(const Rounds values)
{
    return median(values, run.rounds);
}

double ratio(const Rounds above, const Rounds below)
{
    Rounds ratios;
    for (int i = 0; i < run.rounds; i++)
        ratios[i] = above[i] / below[i];
    return typical(ratios);
}

const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}
