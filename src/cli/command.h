// A command is one file, command_NAME.c, which ends in COMMAND(...). That table drives parsing, --help, the man page,
// shell completion and docs/commands.md.
//
//     static struct { int repeat; } flags = {.repeat = 10}; // what the variables start as are the defaults
//     static const Option options[] = {
//         {"--repeat", "N", INTO(flags.repeat), .least = 1, .most = 1000, .help = "How many frames to time."},
//     };
//     static Status run(const Call *call) { ... }
//     COMMAND(.name = "bench", .operands = "SCENE", OPTIONS(options), .takes = TAKES_SCENE_FLAGS, .run = run, ...);
#pragma once

#include "base/text.h"
#include "load/load.h"
#include <stdio.h>

// The Kth of N shares, K from 1. Left as {0} it is the whole.
typedef struct {
    int number, count;
} Shard;

typedef struct {
    int width, height;
} Size;

typedef enum {
    OPTION_SWITCH,  // bool
    OPTION_INT,     // int; with `choices`, the index of one
    OPTION_NUMBER,  // double, always finite
    OPTION_STRING,  // const char *
    OPTION_STRINGS, // Strings: the option may be given many times
    OPTION_SIZE,    // Size, as WxH
    OPTION_SHARD,   // Shard, as K/N
} OptionKind;

typedef struct {
    const char *name;  // "--output"
    const char *value; // what help calls its value: "FILE"; NULL for a switch
    OptionKind kind;
    void *target;
    char letter; // 'o' for -o
    bool required;
    double least, most;         // equal for any value; a default outside them means "not given", and help leaves it out
    const char *const *choices; // ended by NULL; a string that has them is a list, with commas or repeated
    const char *help;
} Option;

// clang-format off
#define INTO(variable)                                                                                  \
    _Generic(variable, bool: OPTION_SWITCH, int: OPTION_INT, unsigned: OPTION_INT, double: OPTION_NUMBER, \
             const char *: OPTION_STRING, Strings: OPTION_STRINGS, Size: OPTION_SIZE, Shard: OPTION_SHARD), \
    &(variable)
// clang-format on

// The shared options that a command takes (scene_flags.c).
enum {
    TAKES_THREADS = 1, // --threads, which is obeyed before `run` starts
    TAKES_SET = 2,
    TAKES_SIZE = 4, // --size and --samples
    TAKES_TIME = 8,
    TAKES_PROFILE = 16,
    TAKES_SCENE_FLAGS = TAKES_THREADS | TAKES_SET | TAKES_SIZE | TAKES_TIME,
};

typedef struct {
    Strings operands;        // as many as the command's `operands` allows
    Strings overrides;       // --set, then --size, --samples and --profile, as a LoadRequest takes them
    const char *engine;      // --engine, which is among the overrides too; or NULL
    uint64_t overrides_hash; // of what they mean, so that a profile or a preset may lie anywhere
    double time;
    bool time_given;
    Arena *arena;   // lasts until the program ends
    Report *report; // printed when `run` returns
} Call;

typedef enum { GROUP_PICTURES, GROUP_TESTING, GROUP_SCENES, GROUP_COUNT } CommandGroup;

typedef struct {
    const char *name;
    CommandGroup group;
    const char *operands;        // "SCENE X Y"; [OPTIONAL] and MANY... set how many there may be
    const char *summary;         // a few words, in lower case
    const char *description;     // sentences; a newline parts paragraphs
    const char *const *examples; // CHOICES("render a.json -o a.png")
    const Option *options;
    int option_count;
    unsigned takes;

    // May be NULL. Removes an earlier run's results, even if the arguments are wrong: it sees the options that are
    // right.
    bool (*discard_results)(const Call *call);

    // Runs inside a guard. The exit status is the worse of the result and the report's, so after an error any will do.
    // Results go to stdout, whose errors are checked afterwards.
    Status (*run)(const Call *call);
} Command;

#define OPTIONS(array) .options = (array), .option_count = COUNT_OF(array)
#define COMMAND(...)                                                \
    static const Command this_command;                              \
    __attribute__((constructor)) static void register_command(void) \
    {                                                               \
        command_register(&this_command);                            \
    }                                                               \
    static const Command this_command = {__VA_ARGS__}

void command_register(const Command *command);

// Prints the report's messages on stderr now and empties it. Its status stays.
void report_print(Report *report);

// By their escape codes.
typedef enum { TEXT_RED = 31, TEXT_GREEN, TEXT_YELLOW } TextColor;

// Plainly unless it goes to a terminal, or if NO_COLOR is set.
void print_in_color(FILE *to, TextColor color, const char *text);

// Prints names or a back end's output, which must not reach a terminal as control codes. `text` may be NULL.
void print_lines(FILE *to, const char *indent, const char *text);

// Loads a scene or a bare model with the call's overrides, into its arena, and prints any warnings.
static inline Loaded call_load(const Call *call, const char *path)
{
    LoadRequest request = {.path = path, .overrides = call->overrides.items, .override_count = call->overrides.count};
    Loaded loaded = scene_load(&request, call->arena, call->report);
    report_print(call->report);
    return loaded;
}

// For operands and parts of values. An error starts with `what`: "X", "--vary".
bool parse_int(const char *text, const char *what, int least, int most, int *out, Report *report);
bool parse_number(const char *text, const char *what, double *out, Report *report);

// Items are dealt out in turn, so that every share gets easy and hard ones alike.
static inline bool shard_has(Shard shard, int index)
{
    return shard.count == 0 || index % shard.count == shard.number - 1;
}
