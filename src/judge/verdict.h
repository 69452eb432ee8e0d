// Verdicts: whether another renderer's pictures of a frame lie within its tolerance map, and if not, why.
#pragma once

#include "compare/capture.h"
#include "json/writer.h"
#include "judge/causes/blame.h"
#include "load/load.h"
#include "render/pass.h"
#include "scene/profile.h"

typedef struct {
    const Pose *pose;
    const Capture *captures[PASS_COUNT]; // NULL for the passes that are not judged
    Strings ignored;                     // materials to leave out, beside those that the scene names
    const Profile *profile;              // NULL for the scene's own
    const LoadRequest *request;          // of the scene, to try it under engines' presets; may be NULL
    // NULL, or accepted pictures of the captures' own size and kind, to be judged about in place of ours.
    const Capture *baselines[PASS_COUNT];
} CapturedFrame;

// A known mistake that would give the wrong pixels.
typedef struct {
    const char *name; // "flipped"
    const char *text; // says so, and where to look
    float share;      // of the error, that it accounts for
} Slip;

typedef ARRAY(Slip) Slips;

// A line of a user's shader, as lint finds it.
typedef struct {
    const char *file;
    int line;
    const char *message;
    int64_t pixels;
} ShaderLine;

typedef ARRAY(ShaderLine) ShaderLines;

enum { MOST_UNSTABLE_PERCENT = 90 };

// Stands for the distance of a NaN.
#define HUGE_EXCESS 1e6f

typedef struct {
    bool passed;
    bool is_of_baseline;
    int64_t left_out; // pixels of the ignored materials
    int64_t averaged; // dithered pixels, judged by local means
    bool lacks_alpha; // the pass has alpha, and the capture has none to judge
    Strings ignored;  // those of the names that the scene has
    Image reference;  // true values, or bytes if the capture holds codes

    int64_t unstable;     // pixels that are not judged, since the errors of users' shaders may give them any value
    bool is_too_unstable; // which fails
    ShaderLines unstable_lines;

    // Only after a failure.
    int64_t outside;     // pixels
    const float *excess; // how many codes each pixel is outside
    int worst_x, worst_y;
    float worst_excess;
    float lean; // from -1 if all wrong pixels are too low, to 1 if all are too high
    Blame blame;
    Slips slips;
    Slip term;                   // of the light, in which the rest of the error seems to lie; its name may be NULL
    ShaderLines undefined_lines; // with the wrong pixels that each reaches
    Pass first_wrong;    // in the frame's own order, of the passes that are judged; PASS_COUNT if there is only one
    const char *coarser; // says under which coarser profile the pass would not fail; NULL if there is none
} Verdict;

// Whether the capture has the frame's size, and a form in which the pass can be judged. If not, why not.
const char *capture_fault(const Capture *capture, Pass pass, const Pose *pose, Arena *arena);

// The captures must have no fault. False if the frame could not be drawn.
bool judge_captures(const CapturedFrame *captured, Verdict verdicts[PASS_COUNT], Arena *arena, Report *report);

// In words: one line, and the whole lines that follow it.
const char *verdict_summary(const Verdict *verdict, Arena *arena);
void verdict_print_details(Text *text, const Verdict *verdict, Pass pass);

// As members of the open JSON object.
void verdict_put_json(Writer *writer, const Verdict *verdict);
