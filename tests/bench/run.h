// What the tables of one run share. A time is the median of the rounds, and a ratio the median of the rounds' own
// ratios, since a machine's speed drifts.
#pragma once

#include "lanes/isa.h"
#include "measure.h"

enum { MAX_ROUNDS = 25, FRAMES = 5, LARGE_WORKLOADS = 4, WALLS = 3 };

// Each ends with NULL. The twins are workloads, with pbr as the scene's shader.
extern const char *const workloads[], *const techniques[], *const walls[], *const twins[];

typedef struct {
    const char *build, *folder;
    const char *before; // another build of the program, to time beside this one; or NULL
    const char *peer;   // a program that draws the large workloads on llvmpipe from their scene files; or NULL
    const char *models; // a folder of .glb files; or NULL
    int rounds, name_count;
    char **names;
    bool pictures_differ;
    char driver[256]; // its name and version, once it has drawn
} Run;

extern Run run;

bool is_named(const char *name);
int scenes_named(void);
bool is_chosen(const char *scene);

typedef double Rounds[MAX_ROUNDS];

double typical(const Rounds values);
double ratio(const Rounds above, const Rounds below);
const char *verdict(bool met);

void frame_table(void), technique_table(void), shader_table(void), sample_table(void), thread_table(void);
void command_table(void), model_table(void), core_table(void), verdict_table(void);
