// `lint`: the lines of a scene's shaders that draw differently on other GPUs.
#include "cli/command.h"

#include "base/overwrite.h"
#include "image/write.h"
#include "judge/lint/lint.h"
#include "judge/suite/reports.h"

static struct {
    bool json;
    const char *junit, *output;
} flags;

static const Option options[] = {
    {"--json", NULL, INTO(flags.json), .help = "Prints one JSON object."},
    {"--junit", "FILE", INTO(flags.junit), .help = "Writes the findings as JUnit XML."},
    {"--output", "FILE", INTO(flags.output), .letter = 'o', .help = "Writes a PNG that marks the pixels that differ."},
};

static bool discard_results(const Call *call)
{
    return !flags.junit || junit_discard(flags.junit, call->report);
}

static void write_junit(const Call *call, const Lint *lint)
{
    const char *scene = path_stem(call->operands.items[0], call->arena);
    Results results = {0};
    for (int i = 0; i < lint->findings.count; i++) {
        const Finding *finding = &lint->findings.items[i];
        ARRAY_PUSH(call->arena, &results.list,
                   (Result){arena_printf(call->arena, "%s:%d", finding->file, finding->line), scene, OUTCOME_FAILED,
                            .summary = finding->message, .details = finding->remedy});
    }
    if (!lint->findings.count)
        ARRAY_PUSH(call->arena, &results.list, (Result){"lint", scene, OUTCOME_PASSED, .summary = "no findings"});
    junit_write(&results, flags.junit, call->arena, call->report);
}

// The command that shows a pixel as it was drawn here, but for the pixel.
static void print_findings(Text *text, const Lint *lint, const Call *call, const Scene *scene)
{
    ProbeTarget target = {call->operands.items[0], .time = call->time};
    for (int i = 0; i < call->overrides.count; i++)
        ARRAY_PUSH(call->arena, &target.overrides, call->overrides.items[i]);
    if (scene->image.samples > 1)
        ARRAY_PUSH(call->arena, &target.overrides, "image.samples=1");
    lint_print(text, lint, &target);
}

static Status run(const Call *call)
{
    if (flags.output && image_file_type(flags.output) != IMAGE_FILE_PNG)
        return report_error(call->report, "--output: %s must end in .png", flags.output);
    const Scene *scene = call_load(call, call->operands.items[0]).scene;
    if (!scene || (flags.output && !file_may_write(flags.output, NULL, call->report)))
        return STATUS_BAD_INPUT;
    Pose pose = *scene_pose(scene, call->time, call->arena);
    pose.image.samples = 1; // a mean would only dilute what differs
    Lint lint = lint_pose(&pose, ALL_FINDINGS, call->arena, call->report);
    if (call->report->status != STATUS_OK)
        return STATUS_BAD_INPUT;

    Text text = {.arena = call->arena};
    if (flags.json)
        lint_print_json(&text, &lint);
    else if (lint.findings.count)
        print_findings(&text, &lint, call, scene);
    else
        text_printf(&text, "%s: %s\n", scene->path,
                    pose.faults ? "no findings" : "no findings, since it has no shaders");
    print_lines(stdout, "", text_string(&text));
    if (flags.junit)
        write_junit(call, &lint);
    if (flags.output) {
        Image marked = lint_illustrate(&lint, call->arena);
        image_write(flags.output, &marked, call->arena, call->report);
    }
    return lint.findings.count ? STATUS_DIFFERENT : STATUS_OK;
}

COMMAND(.name = "lint", .group = GROUP_TESTING, .operands = "SCENE",
        .summary = "find shader lines that differ between GPUs",
        .description = "Draws the scene as other conforming GPUs might, and names each line of its shaders that then "
                       "changes the picture: an undefined operation, or one whose allowed error grows. With --profile "
                       "mobile it also names mediump values that 16 bits cannot hold. It exits with 1 if it finds any.",
        .examples = CHOICES("lint toon.json", "lint water.json --time 2 --profile mobile -o marks.png"),
        OPTIONS(options), .takes = TAKES_SCENE_FLAGS | TAKES_PROFILE, .discard_results = discard_results, .run = run);
