// Drawing the six views of each reflection probe.
#include "base/parallel.h"
#include "light/steps.h"
#include "render/work.h"

typedef struct {
    const Pose *pose;
    const Probe *probe;
    RenderRequest request;
    Image views[CUBE_FACES];
    Arena *arena;
} ProbeViews;

static void draw_probe_view(void *context, int face, int worker)
{
    (void)worker;
    ProbeViews *work = context;
    int size = work->probe->size;
    Pose pose = *work->pose;
    pose.eye = probe_eye(work->probe, face);
    pose.eye.far = max_double(work->pose->eye.far, 2 * pose.eye.near);
    pose.image = (ImageSettings){.width = size, .height = size, .samples = 1};
    Frame frame = {.pose = &pose, .request = &work->request, .sample_count = 1, .left_out = work->probe->parent};
    frame.targets.floats[PASS_HDR] = work->views[face];
    frame.work = work_budget(work->pose, true, work->arena);
    budget_spend(frame.work, (double)STEPS_PER_FILTERING * size * size);
    frame_prepare(&frame, work->arena);
    frame_draw(&frame);
}

const CubeMap *render_probes(const Pose *pose, const RenderRequest *request, Arena *arena)
{
    KeptProbes *kept = request->probes && pose->shutter == 0 ? request->probes : &(KeptProbes){arena};
    if (kept->cubes)
        return kept->cubes;
    CubeMap *cubes = NEW(kept->arena, CubeMap, pose->probe_count);
    // With several probes, one's bins and shadow maps make way for the next's, and kept ones' for the frame's.
    Arena *scratch = pose->probe_count > 1 || kept->arena != arena ? arena_children(arena, 1) : arena;
    for (int i = 0; i < pose->probe_count; i++) {
        ProbeViews work = {
            .pose = pose,
            .probe = &pose->probes[i],
            .request = {.no_culling = request->no_culling, .shadows = request->shadows, .cancel = request->cancel},
            .arena = scratch};
        // Any mistake in the particles is left for the frame itself to report.
        work.request.report = NEW(scratch, Report, 1);
        for (int face = 0; face < CUBE_FACES; face++)
            work.views[face] = image_new(work.probe->size, work.probe->size, PIXEL_FLOAT, scratch);
        parallel_for(CUBE_FACES, draw_probe_view, &work);
        cubes[i] = ISA_PICK(cube_map_of_views)(work.views, kept->arena);
        if (scratch != arena)
            arena_reset(scratch);
    }
    return kept->cubes = cubes;
}
