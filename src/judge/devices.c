#include "judge/devices.h"

#include "raster/tile.h"
#include <string.h>

const Pose *pose_on_device(const Pose *pose, const Profile *profile, Arena *arena)
{
    Scene *scene = arena_copy(arena, pose->scene, 1, sizeof(Scene));
    if (profile)
        scene->test.profile = *profile;
    const SamplePattern *pattern = profile_pattern(&scene->test.profile, pose->image.samples);
    Pose *copy = arena_copy(arena, pose, 1, sizeof(Pose));
    copy->scene = scene;
    copy->image.sample_places = pattern ? pattern->points : NULL;
    return copy;
}

SamplePattern standard_pattern(int samples, int symmetry)
{
    SamplePattern pattern = {.count = samples};
    for (int i = 0; i < samples; i++) {
        SamplePoint point = sample_position(i, samples);
        float x = (float)(symmetry & 4 ? point.y : point.x) / SUBPIXELS;
        float y = (float)(symmetry & 4 ? point.x : point.y) / SUBPIXELS;
        pattern.points[i] = (Vec2){symmetry & 2 ? 1 - x : x, symmetry & MIRRORED_Y ? 1 - y : y};
    }
    return pattern;
}

bool coarser_device(const Pose *pose, int index, CoarserDevice *out)
{
    const Profile *own = &pose->scene->test.profile;
    *out = (CoarserDevice){profile_vulkan_minimum(), "`vulkan_minimum`"};
    memcpy(out->profile.patterns, own->patterns, sizeof own->patterns);
    if (index == 0)
        return true;
    // OpenGL counts rows from the bottom, so its pictures often have the standard pattern upside down.
    for (int i = 0; index == 1 && i < PATTERN_COUNT; i++)
        if (pose->image.samples == 2 << i && !own->patterns[i].count) {
            out->profile.patterns[i] = standard_pattern(2 << i, pose->image.mirror_samples ? 0 : MIRRORED_Y);
            out->text = "one whose samples are mirrored top to bottom";
            return true;
        }
    return false;
}
