// Tables of frames: from the loaded scene to 8-bit pixels.
#include "sides.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    double of[ISA_COUNT];
} Ratios;

// The widest instruction set is held to the target, unless that is 0. Narrower ones follow it, down to `narrowest`.
// `built_in` is NULL, or the scene whose time ours is compared with too.
static Ratios frame_row(const char *scene, Isa narrowest, double target, const char *built_in)
{
    Rounds theirs = {0}, ours[ISA_COUNT] = {0}, plain[ISA_COUNT] = {0};
    Isa widest = isa_widest();
    begin_row(scene);
    for (int round = 0; round < run.rounds; round++) {
        Measured measured = their_frames(scene);
        theirs[round] = printed_number(&measured, "frame_ms");
        for (int isa = (int)widest; isa >= (int)narrowest; isa--) {
            ours[isa][round] = our_frame(scene, isa, FRAMES, "");
            plain[isa][round] = built_in ? our_frame(built_in, isa, FRAMES, "") : 0;
        }
    }
    Ratios ratios = {0};
    for (int isa = (int)widest; isa >= (int)narrowest; isa--)
        ratios.of[isa] = ratio(theirs, ours[isa]);
    double best = ratios.of[widest];
    printf("| %8.1f | %10.1f | %4.2fx %-6s ", typical(theirs), typical(ours[widest]), best,
           target > 0 ? verdict(best >= target) : "");
    for (int isa = (int)widest - 1; isa >= (int)narrowest; isa--)
        printf("| %4.2fx %-6s ", ratios.of[isa], isa == ISA_BASELINE ? verdict(ratios.of[isa] >= 1) : "");
    for (int isa = (int)widest; built_in && isa >= (int)narrowest; isa--)
        printf("| %4.2fx %-6s ", ratio(ours[isa], plain[isa]),
               isa == (int)widest ? verdict(ratio(ours[isa], plain[isa]) <= 1.3) : "");
    puts("|");
    return ratios;
}

static void print_frame_heading(Isa narrowest, bool with_built_in)
{
    int columns = 0;
    printf("| scene        | same picture | llvmpipe | touchstone ");
    for (int isa = (int)isa_widest(); isa >= (int)narrowest; isa--, columns++)
        printf("| %-12s ", isa_names[isa]);
    for (int isa = (int)isa_widest(); with_built_in && isa >= (int)narrowest; isa--, columns++)
        printf("| of built-in, %s ", isa_names[isa]);
    printf("|\n| --- | --- | ---: | ---: ");
    while (columns--)
        printf("| --- ");
    puts("|");
}

// With their geometric mean, if all are chosen.
static void frame_rows(const char *const *scenes, int count, Isa narrowest, double target, double mean_target)
{
    double sums[ISA_COUNT] = {0};
    int rows = 0;
    print_frame_heading(narrowest, false);
    for (int i = 0; i < count; i++) {
        if (!is_chosen(scenes[i]))
            continue;
        Ratios ratios = frame_row(scenes[i], narrowest, target, NULL);
        for (int isa = (int)isa_widest(); isa >= (int)narrowest; isa--)
            sums[isa] += log(ratios.of[isa]);
        rows++;
    }
    if (rows < count)
        return;
    double mean = exp(sums[isa_widest()] / count);
    printf("\nGeometric mean: %.2fx %s", mean, verdict(mean >= mean_target));
    for (int isa = (int)isa_widest() - 1; isa >= (int)narrowest; isa--)
        printf("; %s %.2fx", isa_names[isa], exp(sums[isa] / count));
    puts("");
}

void frame_table(void)
{
    puts("\nA frame, in ms. Targets: 2.5x each, and 1x with the baseline instruction set; as their geometric mean, 7x "
         "with AVX-512 and 4.5x with AVX2.\n");
    frame_rows(workloads, LARGE_WORKLOADS, ISA_BASELINE, 2.5, isa_widest() == ISA_AVX512 ? 7 : 4.5);
}

static double technique_target(const char *scene)
{
    return strcmp(scene, "hot_metal") == 0                                   ? 3
           : strcmp(scene, "fabric") == 0 || strcmp(scene, "showpiece") == 0 ? 4
                                                                             : 2;
}

void technique_table(void)
{
    puts("\nA frame of each technique, in ms. Targets: 3x for hot metal, 4x for fabric and the showpiece, and "
         "otherwise 2x.\n\n"
         "| scene        | same picture | llvmpipe | touchstone | ratio        |\n| --- | --- | ---: | ---: | --- |");
    for (int i = 0; techniques[i]; i++)
        if (is_chosen(techniques[i]))
            frame_row(techniques[i], isa_widest(), technique_target(techniques[i]), NULL);
}

void shader_table(void)
{
    Isa narrowest = isa_widest() > ISA_AVX2 ? ISA_AVX2 : isa_widest();
    puts("\nA user's shader over the whole picture, in ms. llvmpipe draws one pass and reads nothing back.\n"
         "Target: 2x as the geometric mean.\n");
    frame_rows(walls, WALLS, narrowest, 0, 2);
    puts("\npbr written in GLSL, in ms. Targets: 3x, and at most 1.3 times the time of the built-in pbr.\n");
    print_frame_heading(narrowest, true);
    for (int i = 0; twins[i]; i++) {
        char built_in[32];
        snprintf(built_in, sizeof built_in, "%.*s", (int)strcspn(twins[i], "_"), twins[i]);
        if (is_chosen(twins[i]))
            frame_row(twins[i], narrowest, 3, built_in);
    }
}

// Prints both times, and returns how many times longer the second is.
static double print_slowdown(const char *scene, const char *fast_flags, const char *slow_flags)
{
    Rounds fast = {0}, slow = {0};
    for (int round = 0; round < run.rounds; round++) {
        fast[round] = our_frame(scene, isa_widest(), FRAMES, fast_flags);
        slow[round] = our_frame(scene, isa_widest(), 1, slow_flags);
    }
    printf("| %-12s | %10.1f | %10.1f | %5.2fx ", scene, typical(fast), typical(slow), ratio(slow, fast));
    return ratio(slow, fast);
}

void sample_table(void)
{
    puts("\nSamples, in ms a frame. Target: at most 12x.\n\n"
         "| scene        |   1 sample | 16 samples | ratio         |\n| --- | ---: | ---: | --- |");
    for (int i = 0; i < LARGE_WORKLOADS; i++)
        if (is_chosen(workloads[i]))
            printf("%-6s |\n", verdict(print_slowdown(workloads[i], "", " --samples 16") <= 12));
}

void thread_table(void)
{
    printf("\nThreads, in ms a frame at 3840 x 2160 on %ld processors. Target: 75%% of the physical cores.\n\n"
           "| scene        | all        | one thread | ratio  |\n| --- | ---: | ---: | --- |\n",
           sysconf(_SC_NPROCESSORS_ONLN));
    if (is_chosen("town")) {
        print_slowdown("town", " --size 3840x2160", " --size 3840x2160 --threads 1");
        puts("|");
    }
}
