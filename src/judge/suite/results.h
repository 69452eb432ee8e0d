// What a run of `test` found: one result a picture. It is plain text throughout, so that shards can store theirs.
#pragma once

#include "base/text.h"

typedef enum {
    OUTCOME_MISSING, // a whole shard, in a merge
    OUTCOME_BROKEN,  // nothing could be judged: the scene is wrong, or the system failed us
    OUTCOME_FAILED,
    OUTCOME_UPDATED,
    OUTCOME_SKIPPED,
    OUTCOME_PASSED,
    OUTCOME_COUNT
} Outcome;

extern const char *const outcome_names[OUTCOME_COUNT];

// Any string but the first two may be NULL.
typedef struct {
    const char *name; // the picture's, as its golden is called
    const char *scene;
    Outcome outcome;
    double seconds;
    const char *summary; // one line
    const char *details; // whole lines
    const char *cause;   // in the same words wherever it strikes
    const char *kind;    // of cause, by which those that strike once are grouped
    const char *figures;
    const char *next_step;                // a shell command
    const char *accept_command;           // which `--accept NAME` completes; NULL if there is nothing to accept
    const char *thumbnail;                // a JPEG file, in base 64
    const char *expected, *actual, *heat; // PNG files, likewise
    const char *values;                   // that those cannot hold, as result_pictures.c lays them out
    int worst_x, worst_y;
} Result;

// A file that results rest on, or a folder of scenes, as it was then.
typedef struct {
    const char *path, *hash;
} Source;

typedef ARRAY(Source) Sources;

typedef struct {
    ARRAY(Result) list;
    Sources sources;     // only of a shard
    const char *subject; // what was tested
    const char *suite;   // a hash of the options and of all the scenes' files: the shards of one run share it
    int shard, shard_count;
} Results;

int results_count(const Results *results, Outcome outcome);

// False if anything failed, and also if nothing was judged.
bool results_pass(const Results *results);

// "2 failed, 358 passed".
const char *results_tally(const Results *results, Arena *arena);

// Results that want a look, and have one cause.
typedef struct {
    Outcome outcome;
    const char *title;
    ARRAY(const Result *) members;
} Group;

typedef ARRAY(Group) Groups;

// The worst outcome comes first, and in each the largest group.
Groups results_grouped(const Results *results, Arena *arena);
