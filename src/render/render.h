// Rendering: a scene and a time in, pictures out.
#pragma once

#include "image/image.h"
#include "post/post.h"
#include "render/pass.h"
#include "scene/pose.h"
#include "shade/record.h"
#include "shade/variation.h"
#include <stdatomic.h>

// Probes that outlive their frame. The first frame that needs them draws them, and later ones take those.
typedef struct {
    Arena *arena;
    const CubeMap *cubes;
} KeptProbes;

typedef struct {
    double time;
    Passes as_floats;            // true values; a pass of one number fills red, green and blue
    Passes as_bytes;             // made to be looked at, as a PNG holds them
    Report *report;              // gets the mistakes that only show at this time, such as a missing file of particles
    bool no_culling;             // for tests: do all the work that culling would skip
    const Variation *variation;  // NULL: the reference itself
    const bool *tiles;           // NULL: all. Else whether to draw each, row by row; the others' pixels are undefined
    struct ShadowCache *shadows; // may be NULL; shares maps among frames (light/shadow_cache.h)
    KeptProbes *probes;          // may be NULL; a shutter has no use for them
    const atomic_bool *cancel;   // may be NULL; once it is set the frame ends early, with undefined pixels
    PixelRecord *record;         // may be NULL; gets all that reaches its pixel in `hdr`
    // Over a transparent background, bytes of `color` and `hdr` have straight alpha and floats have not, but for these.
    Passes straight_floats;
    bool stored_bytes;
} RenderRequest;

static inline StraightAlpha straight_alpha(const Pose *pose, const RenderRequest *request, Pass pass)
{
    bool transparent = pose->background.a < 1;
    return (StraightAlpha){transparent && !request->stored_bytes,
                           transparent && request->straight_floats & PASS_BIT(pass), pose->background};
}

typedef enum { STAGE_POSE, STAGE_BIN, STAGE_PROBES, STAGE_TILES, STAGE_POST, STAGE_COUNT } Stage;

extern const char *const stage_names[STAGE_COUNT];

typedef struct {
    const Pose *pose;
    Image floats[PASS_COUNT], bytes[PASS_COUNT]; // those that were asked for
    double stage_ms[STAGE_COUNT];
} Rendering;

// Everything, the pictures too, is allocated in `arena`: reset it between frames, and its pages are used again.
// Frames with different arenas may render side by side.
Rendering render_scene(const Scene *scene, const RenderRequest *request, Arena *arena);

// The same for a pose, which may be an edited copy; the request's time is not read. Velocity and the shutter need
// other instants, and take those from the pose's scene.
Rendering render_pose(const Pose *pose, const RenderRequest *request, Arena *arena);

// The same without the `tolerance` pass, which is made of such drawings.
Rendering render_passes(const Pose *pose, const RenderRequest *request, Arena *arena);

// A cube map for each of the pose's probes.
const CubeMap *render_probes(const Pose *pose, const RenderRequest *request, Arena *arena);
