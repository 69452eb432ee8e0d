// Tables of whole commands: from the scene's file to a PNG.
#include "sides.h"

#include "base/file.h"
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void command_row(const char *scene)
{
    Rounds theirs = {0}, both = {0}, ours = {0}, their_mb = {0}, our_mb = {0};
    begin_row(scene);
    for (int round = 0; round < run.rounds; round++) {
        double exported = export(scene).ms;
        Measured their_run = their_command(scene), our_run = our_command(scene);
        theirs[round] = their_run.ms;
        both[round] = exported + theirs[round];
        ours[round] = our_run.ms;
        their_mb[round] = their_run.peak_mb;
        our_mb[round] = our_run.peak_mb;
    }
    printf("| %8.1f | %10.1f | %4.2fx %-6s | %10.2fx | %11.0f | %6.0f %-6s |\n", typical(theirs), typical(ours),
           ratio(theirs, ours), verdict(ratio(theirs, ours) >= 6), ratio(both, ours), typical(their_mb),
           typical(our_mb), verdict(typical(our_mb) < typical(their_mb)));
}

void command_table(void)
{
    puts("\nThe whole command, to a PNG, in ms. The back end starts from a ready export, with its shaders cached.\n"
         "Targets: 6x, and less memory at the peak.\n\n"
         "| scene        | same picture | llvmpipe | touchstone | ratio        | with export | llvmpipe MB | "
         "touchstone MB |\n"
         "| --- | --- | ---: | ---: | --- | ---: | ---: | --- |");
    for (int i = 0; workloads[i]; i++)
        if (is_chosen(workloads[i]))
            command_row(workloads[i]);
}

// Ends a row with this build's time and memory and, if there is one, the earlier build's. A target of 0 is none.
static void print_beside_before(const char *file, const char *flags, double target)
{
    Rounds ms = {0}, mb = {0}, ms_before = {0}, mb_before = {0};
    for (int round = 0; round < run.rounds; round++) {
        Measured now = measure("%s/touchstone render %s %s -o %s/now.png", run.build, file, flags, run.folder);
        ms[round] = now.ms;
        mb[round] = now.peak_mb;
        if (!run.before)
            continue;
        Measured before = measure("%s render %s %s -o %s/before.png", run.before, file, flags, run.folder);
        ms_before[round] = before.ms;
        mb_before[round] = before.peak_mb;
    }
    printf("| %8.1f | %5.0f ", typical(ms), typical(mb));
    if (run.before)
        printf("| %8.1f | %5.0f | %4.2fx %-6s ", typical(ms_before), typical(mb_before), ratio(ms_before, ms),
               target > 0 ? verdict(ratio(ms_before, ms) >= target) : "");
    puts("|");
}

static void print_heading_beside_before(const char *first_column)
{
    printf("\n| %s |       ms |    MB |%s\n| --- | ---: | ---: |%s\n", first_column,
           run.before ? " ms before | MB before | ratio |" : "", run.before ? " ---: | ---: | --- |" : "");
}

// Smaller files take little longer than their frame.
static bool has_large_textures(const char *model)
{
    enum { LEAST_SIZE = 1 << 20 };
    struct stat facts;
    return stat(model, &facts) == 0 && facts.st_size >= LEAST_SIZE;
}

void model_table(void)
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/{,*/}*.glb", run.models ? run.models : "");
    glob_t found;
    if (!run.models || glob(pattern, GLOB_BRACE, NULL, &found) != 0) {
        puts("\nModels: skipped, since MODELS names no folder of .glb files.");
        return;
    }
    puts(
        "\nModels of a megabyte or more, to a PNG of 1920 x 1080 at one sample. Target: twice as fast as release 1.0.");
    print_heading_beside_before("model");
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (has_large_textures(found.gl_pathv[i])) {
            printf("| %-32s ", path_name(found.gl_pathv[i]));
            print_beside_before(found.gl_pathv[i], "--size 1920x1080 --samples 1", 2);
        }
    globfree(&found);
}

void core_table(void)
{
    enum { MANY = 16 };
    puts("\ntown to a PNG, by the number of threads. Target: on 16, three times as fast as release 1.0.");
    print_heading_beside_before("threads");
    char file[PATH_MAX], flags[32];
    snprintf(file, sizeof file, "%s/town.json", run.folder);
    for (int threads = 1; threads <= sysconf(_SC_NPROCESSORS_ONLN); threads *= 2) {
        snprintf(flags, sizeof flags, "--threads %d", threads);
        printf("| %7d ", threads);
        print_beside_before(file, flags, threads == MANY ? 3 : 0);
    }
}
