// `export`: a scene at one time as plain data.
#include "cli/command.h"
#include "export/export.h"
#include "load/hints.h"
#include "scene/world.h"

static struct {
    const char *folder;
    bool unposed;
} flags;

static const Option options[] = {
    {"--output", "FOLDER", INTO(flags.folder), .letter = 'o', .required = true,
     .help = "Where to write. An earlier export there is replaced, but no other file."},
    {"--unposed", NULL, INTO(flags.unposed),
     .help = "Leaves skinning and morphing to the back end: meshes come at rest, with their joints and targets."},
};

static Status run(const Call *call)
{
    const Scene *scene = call_load(call, call->operands.items[0]).scene;
    if (scene && scene->world->globals.camera.from_model)
        hint_at_aspect(scene_pose(scene, call->time, call->arena), call->report);
    if (scene)
        (flags.unposed ? export_scene_unposed : export_scene)(scene, call->time, flags.folder, call->arena,
                                                              call->report);
    return STATUS_OK;
}

COMMAND(.name = "export", .group = GROUP_TESTING, .operands = "SCENE", OPTIONS(options), .takes = TAKES_SCENE_FLAGS,
        .run = run, .summary = "write a scene as plain data, for a GPU back end",
        .description =
            "Writes the scene at one time, with nothing left to work out: glTF for the geometry, materials, camera and "
            "lights, DDS files with our mip levels, and JSON for materials, shadow matrices, light volumes "
            "and particles. docs/export.md describes the files.",
        .examples = CHOICES("export scenes/dungeon.json --time 2.5 -o dungeon"));
