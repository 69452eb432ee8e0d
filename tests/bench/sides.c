#include "sides.h"

#include <stdio.h>
#include <string.h>

// The back end's short cuts keep it within these of our picture; missing shadows or textures do not.
#define LEAST_PSNR 35
#define MOST_FLIP 0.04

// At the edge of the Mandelbrot set one rounding decides a pixel: two sound GPUs are 29 dB apart.
#define LEAST_PSNR_OF_ESCAPE 25

double our_frame(const char *scene, Isa isa, int frames, const char *flags)
{
    Measured measured = measure("TOUCHSTONE_ISA=%s %s/touchstone bench %s/%s.json --json --repeat %d%s", isa_names[isa],
                                run.build, run.folder, scene, frames, flags);
    return printed_number(&measured, "frame_ms");
}

Measured our_command(const char *scene)
{
    return measure("%s/touchstone render %s/%s.json -o %s/%s.ours.png", run.build, run.folder, scene, run.folder,
                   scene);
}

Measured export(const char *scene)
{
    return measure("%s/touchstone export %s/%s.json -o %s/%s", run.build, run.folder, scene, run.folder, scene);
}

static bool is_among(const char *scene, const char *const *scenes)
{
    while (*scenes && *scenes != scene)
        scenes++;
    return *scenes;
}

static Measured their_wall(const char *scene, int frames)
{
    return measure("%s/bench/wall %s %s %d", run.build, run.folder, scene, frames);
}

Measured their_frames(const char *scene)
{
    if (is_among(scene, walls))
        return their_wall(scene, FRAMES);
    if (run.peer && is_among(scene, workloads))
        return measure("%s %s/%s.json --json --repeat %d", run.peer, run.folder, scene, FRAMES);
    return measure("%s/gl-backend %s/%s --tuned --software --repeat %d", run.build, run.folder, scene, FRAMES);
}

Measured their_command(const char *scene)
{
    if (is_among(scene, walls))
        return their_wall(scene, 1);
    if (run.peer && is_among(scene, workloads))
        return measure("%s %s/%s.json -o %s/%s.gl.png", run.peer, run.folder, scene, run.folder, scene);
    return measure("%s/gl-backend %s/%s --tuned --software -o %s/%s.gl.png", run.build, run.folder, scene, run.folder,
                   scene);
}

static void ask_driver_its_name(void)
{
    export("small");
    Measured asked = measure("%s/gl-backend %s/small --tuned --software --repeat 1", run.build, run.folder);
    int length = snprintf(run.driver, sizeof run.driver, "%.100s, ", printed_string(&asked, "renderer"));
    snprintf(run.driver + length, sizeof run.driver - length, "%.100s", printed_string(&asked, "version"));
}

void begin_row(const char *scene)
{
    if (!*run.driver)
        ask_driver_its_name();
    export(scene);
    our_command(scene);
    their_command(scene);
    Measured compared = measure("%s/touchstone compare %s/%s.ours.png %s/%s.gl.png --json", run.build, run.folder,
                                scene, run.folder, scene);
    double psnr = printed_number(&compared, "psnr");
    bool same = psnr >= (strcmp(scene, "escape") == 0 ? LEAST_PSNR_OF_ESCAPE : LEAST_PSNR) &&
                printed_number(&compared, "flip_mean") <= MOST_FLIP;
    run.pictures_differ |= !same;
    printf("| %-12s | %s %4.1f dB ", scene, same ? "yes," : "NO, ", psnr);
}
