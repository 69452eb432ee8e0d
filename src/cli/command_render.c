#include "cli/command.h"

#include "base/overwrite.h"
#include "base/terminal.h"
#include "cli/receipts.h"
#include "cli/sequence.h"
#include "scene/length.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LAST_FRAME = 9999999, MOST_FRAMES_UNASKED = 10000 };

static struct {
    const char *output, *passes, *frames;
    double fps;
    Shard shard;
    bool resume;
} flags = {.passes = "color", .fps = 30};

static const Option options[] = {
    {"--output", "FILE", INTO(flags.output), .letter = 'o',
     .help =
         "Where to write: .png (8 bits), .exr or .pfm (32-bit floats), or .apng (a sequence as one animation). A "
         "run of # becomes the frame's number (a lone # only in a sequence of files), and {pass} the name of the pass. "
         "Missing folders are made. Without it, a PNG in the current folder is named after the scene, with a number if "
         "that name is taken."},
    {"--pass", "NAME[,NAME...]", INTO(flags.passes), .choices = pass_names,
     .help = "What to draw. A float file holds a pass's true values; a PNG is made to be looked at."},
    {"--frames", "FIRST-LAST", INTO(flags.frames),
     .help = "Draws a sequence, both ends included. Frame k is at time k / fps. Without it, an .apng runs to the "
             "scene's last keyframe or the end of its longest clip; with neither, for as long as its heat and "
             "particles take, and at least 4 s if a shader reads ts_time."},
    {"--fps", "F", INTO(flags.fps), .least = 0.001, .most = 100000, .help = "Frames per second."},
    {"--shard", "K/N", INTO(flags.shard), .help = "Draws only the Kth of N shares of the frames, K from 1."},
    {"--resume", NULL, INTO(flags.resume),
     .help = "Keeps the frames that an earlier run finished, unless the scene, a file that it uses, an option or the "
             "program has changed since."},
};

typedef struct {
    int first, last;
} FrameRange;

static bool read_frame_range(const Call *call, FrameRange *range)
{
    if (call->time_given) {
        report_error(call->report, "--time: cannot go with --frames, which puts frame k at time k / fps");
        return report_remedy(call->report, "leave one of them out");
    }
    Strings ends = split_list(flags.frames, '-', call->arena);
    if (ends.count > 2 || !*ends.items[0] || !*ends.items[ends.count - 1])
        return report_error(call->report, "--frames: must be FIRST-LAST, such as 0-119, but is \"%s\"", flags.frames);
    return parse_int(ends.items[0], "--frames", 0, LAST_FRAME, &range->first, call->report) &&
           parse_int(ends.items[ends.count - 1], "--frames: the last", range->first, LAST_FRAME, &range->last,
                     call->report);
}

// A refusal should come before the first frame, and not after hours of them.
static bool may_write_all(const Sequence *sequence, const Call *call)
{
    const Outputs *outputs = sequence->outputs;
    Arena *scratch = arena_children(call->arena, 1);
    int frame_count = outputs->type == IMAGE_FILE_APNG ? 1 : sequence->frame_count;
    for (int i = 0; i < frame_count * outputs->pass_count; i++) {
        arena_reset(scratch);
        int frame = sequence->frames[i / outputs->pass_count].number;
        const char *path = outputs_path(outputs, frame, outputs->passes[i % outputs->pass_count], scratch);
        if (!file_may_write(path, NULL, call->report))
            return false;
    }
    return true;
}

static bool any_exists(const Outputs *outputs, FrameRange range, Arena *scratch)
{
    for (int frame = range.first; frame <= range.last; frame++)
        for (int i = 0; i < outputs->pass_count; i++) {
            arena_reset(scratch);
            if (file_exists(outputs_path(outputs, frame, outputs->passes[i], scratch)))
                return true;
        }
    return false;
}

// The first of fox.png, fox-2.png, … that replaces nothing.
static bool plan_unnamed(const Call *call, FrameRange range, Outputs *outputs)
{
    if (flags.resume || flags.shard.count) {
        report_error(call->report, "--shard and --resume go on with files of a known name");
        return report_remedy(call->report, "give it, as in -o frames/shot_####.png");
    }
    char *stem = arena_printf(call->arena, "%s", path_stem(call->operands.items[0], call->arena));
    for (char *mark = stem; (mark = strpbrk(mark, "#{"));)
        *mark = '_';
    Arena *scratch = arena_children(call->arena, 1);
    for (int attempt = 1;; attempt++) {
        flags.output = arena_printf(call->arena, "%s%s%s%s.png", stem,
                                    attempt > 1 ? arena_printf(call->arena, "-%d", attempt) : "",
                                    strcmp(flags.passes, "color") != 0 ? "_{pass}" : "", flags.frames ? "_####" : "");
        if (!outputs_plan(flags.output, flags.passes, flags.frames ? range.last - range.first + 1 : 0, outputs,
                          call->arena, call->report))
            return false;
        if (!any_exists(outputs, range, scratch))
            return true;
    }
}

static bool range_of_scene(const Scene *scene, const Call *call, FrameRange *range)
{
    double seconds = scene_length(scene, call->arena), count = fmax(ceil(seconds * flags.fps), 1);
    if (count > MOST_FRAMES_UNASKED) {
        report_error(call->report, "%s: it plays for %g s, which at --fps %g is past the limit of %d frames",
                     scene->path, seconds, flags.fps, MOST_FRAMES_UNASKED);
        return report_remedy(call->report, "choose the frames, as in --frames 0-299");
    }
    *range = (FrameRange){0, (int)count - 1};
    return true;
}

static void summarise(const Sequence *sequence, SequenceResult result, double began_ms)
{
    if (result.kept)
        fprintf(stderr, "kept %d of %d frames from an earlier run\n", result.kept, sequence->frame_count);
    if (result.written + result.kept < sequence->frame_count) {
        if (sequence->leave_receipts && result.written)
            fprintf(stderr, "stopped with %d of %d frames done; --resume goes on from there\n",
                    result.written + result.kept, sequence->frame_count);
    } else if (os_terminal_columns()) {
        fprintf(stderr, "%s: %d frame%s of %dx%d in %.2f s\n", flags.output, result.written,
                result.written == 1 ? "" : "s", sequence->scene->image.width, sequence->scene->image.height,
                (os_clock_ms() - began_ms) / 1000);
    }
}

static Status run(const Call *call)
{
    double began_ms = os_clock_ms();
    int still = (int)fmin(fmax(round(call->time * flags.fps), 0), LAST_FRAME);
    FrameRange range = {still, still};
    Outputs outputs = {0};
    bool is_named = flags.output;
    if (flags.frames && !read_frame_range(call, &range))
        return STATUS_BAD_INPUT;
    if (is_named ? !outputs_plan(flags.output, flags.passes, flags.frames ? range.last - range.first + 1 : 0, &outputs,
                                 call->arena, call->report)
                 : !plan_unnamed(call, range, &outputs))
        return STATUS_BAD_INPUT;
    bool animation = outputs.type == IMAGE_FILE_APNG;
    if (animation && (flags.resume || flags.shard.count > 1)) {
        report_error(call->report, "%s: an animation is one file, which --shard and --resume cannot divide",
                     flags.output);
        report_remedy(call->report, "write a file for each frame, as in frame_####.png");
        return STATUS_BAD_INPUT;
    }

    Loaded loaded = call_load(call, call->operands.items[0]);
    if (!loaded.scene)
        return STATUS_BAD_INPUT;
    if (animation && !flags.frames && !call->time_given && !range_of_scene(loaded.scene, call, &range))
        return STATUS_BAD_INPUT;
    ARRAY(SequenceFrame) frames = {0};
    for (int number = range.first; number <= range.last; number++)
        if (shard_has(flags.shard, number - range.first))
            ARRAY_PUSH(call->arena, &frames,
                       (SequenceFrame){number, call->time_given ? call->time : number / flags.fps});

    Sequence sequence = {.scene = loaded.scene,
                         .outputs = &outputs,
                         .frames = frames.items,
                         .frame_count = frames.count,
                         .fps = flags.fps,
                         .leave_receipts = flags.resume || (flags.frames && !animation),
                         .resume = flags.resume};
    if (!may_write_all(&sequence, call))
        return STATUS_BAD_INPUT;
    if (sequence.leave_receipts)
        sequence.recipe = recipe_of_scene(&loaded, call->overrides, began_ms);
    sequence.cancel = os_catch_interrupts();
    SequenceResult result = sequence_render(&sequence, call->arena, call->report);
    report_print(call->report);
    summarise(&sequence, result, began_ms);
    for (int i = 0; !is_named && result.written && i < outputs.pass_count; i++)
        puts(outputs_path(&outputs, range.first, outputs.passes[i], call->arena));
    return STATUS_OK;
}

COMMAND(.name = "render", .group = GROUP_PICTURES, .operands = "SCENE", .summary = "draw a picture or a sequence",
        .description =
            "Draws a scene file, or a bare model (glTF, GLB, OBJ, FBX, PLY, STL), which is framed and lit for "
            "you.\nA picture appears whole or not at all: a full disk, Ctrl-C or a kill never harms the file "
            "that was there before.",
        .examples = CHOICES("render Fox.glb", "render room.json --pass color,depth -o room_{pass}.exr",
                            "render blade.json --frames 0-449 --fps 30 -o frames/blade_####.png --resume"),
        OPTIONS(options), .takes = TAKES_SCENE_FLAGS | TAKES_PROFILE, .run = run);
