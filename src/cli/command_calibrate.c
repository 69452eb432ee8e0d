// `calibrate`: measures the GPU behind a back end, and writes its profile.
#include "cli/command.h"

#include "base/terminal.h"
#include "judge/calibrate/calibrate.h"
#include <stdio.h>

static struct {
    const char *backend, *output, *keep, *raw;
    bool persistent;
    double timeout;
} flags = {.timeout = 60};

static const Option options[] = {
    {"--backend", "CMD", INTO(flags.backend), .required = true,
     .help = "The shell command that draws a scene, as for `test`."},
    {"--persistent", NULL, INTO(flags.persistent), .help = "Starts the back end once, as for `test`."},
    {"--output", "FILE", INTO(flags.output), .letter = 'o', .required = true,
     .help = "The profile to write, a .json file."},
    {"--timeout", "SECONDS", INTO(flags.timeout), .least = 0.001, .most = 86400,
     .help = "How long the back end may take over one picture."},
    {"--raw", "LAYOUT", INTO(flags.raw), .help = "The back end's pictures are raw dumps, laid out as for `compare`."},
    {"--keep", "DIR", INTO(flags.keep),
     .help = "Keeps the charts, and the back end's pictures of them, in this folder."},
};

static Status run(const Call *call)
{
    Backend backend;
    CalibrationRequest request = {&backend, flags.timeout, .keep = flags.keep};
    if (!path_has_extension(flags.output, ".json"))
        report_error(call->report, "%s: a profile's name must end in .json", flags.output);
    if (call->report->error_count || !file_may_write(flags.output, &profile_kind, call->report) ||
        !backend_parse(flags.backend, &backend, call->arena, call->report) ||
        (flags.raw && !raw_layout_parse(flags.raw, &request.raw, call->arena, call->report)))
        return STATUS_BAD_INPUT;
    backend.cancel = os_catch_interrupts(); // its processes are out of Ctrl-C's reach
    if (flags.persistent &&
        !backend_start(flags.backend, backend.cancel, flags.timeout, &backend, call->arena, call->report))
        return STATUS_BAD_INPUT;
    Calibration calibration;
    if (!calibrate(&request, &calibration, call->arena, call->report))
        return STATUS_BAD_INPUT;
    for (int i = 0; i < calibration.findings.count; i++)
        printf("%s\n", calibration.findings.items[i]);
    if (calibration.refusal) {
        printf("refused: %s\n", calibration.refusal);
        print_lines(stdout, "  ", calibration.details);
        printf("no profile was written%s\n", flags.keep ? "" : "; --keep DIR saves the charts and the pictures");
        return STATUS_DIFFERENT;
    }
    calibration.profile.device = flags.backend;
    if (!file_write_string(flags.output, profile_text(&calibration.profile, call->arena), call->report))
        return STATUS_BAD_INPUT;
    printf("wrote %s; give it to `test` or `compare` as --profile\n", flags.output);
    return STATUS_OK;
}

COMMAND(.name = "calibrate", .group = GROUP_TESTING, .summary = "measure a GPU and write its profile",
        .description =
            "Has a back end draw a few flat, unlit charts, and reads from them its GPU's sub-pixel bits, "
            "sample positions, filter weights and mip levels. `test` and `compare` then allow for those with "
            "`--profile`.\nA device that does what the APIs do not allow is refused, with exit status 1.",
        .examples = CHOICES("calibrate --backend 'my-engine --load {export} --save {out}' -o device.json"),
        OPTIONS(options), .takes = TAKES_THREADS, .run = run);
