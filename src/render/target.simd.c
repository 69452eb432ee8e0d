#include "render/target.h"

#include "shade/record_lanes.h"

void target_encode(const Finish *finish, const ShaderRun *run, vec4v *colors, int count)
{
    for (int i = 0; i < count; i++)
        colors[i] = with_w(display_codes(finish, tonemapped(finish, xyz(colors[i]), LANES)), saturate(colors[i].w));
    if (!run || !has_hook(run, HOOK_OUTPUT))
        return;
    for (int i = 0; i < count; i++)
        slots_of(run, i)->color = colors[i];
    if (!shader_run(run, HOOK_OUTPUT))
        return;
    for (int i = 0; i < count; i++)
        colors[i] = EACH_OF_FOUR(saturate, slots_of(run, i)->color);
}

Color target_clear_color(const Pose *pose, const Finish *finish)
{
    vec4v color = splat_rgba(pose->background);
    if (target_encodes(pose))
        target_encode(pose->post.tonemap_background ? finish : &(Finish){.gain = 1, .gamma = finish->gamma}, NULL,
                      &color, 1);
    return lane_color(color, 0);
}
