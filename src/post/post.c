#include "post/kernels.h"
#include "scene/binding.h"

OwnTonemap own_tonemap_of(const Pose *pose, const Variation *variation, Arena *arena)
{
    static const Variation exact;
    if (!pose->shader.program || !(pose->shader.program->hooks & HOOK_BIT(HOOK_TONEMAP)))
        return (OwnTonemap){0};
    return (OwnTonemap){pose_bind(pose, &pose->shader, (Suppliers){0}, arena), variation ? variation : &exact};
}

void post_finish(const Image *hdr, const Image *velocity, const Post *post, OwnTonemap own, StraightAlpha straight,
                 Image *floats, Image *bytes, Arena *arena)
{
    bool blurs = velocity && post->motion_blur.enabled;
    Image blurred = blurs ? post_motion_blur(hdr, velocity, &post->motion_blur, arena) : *hdr;
    const Bloom *bloom = post->bloom.enabled ? &post->bloom : NULL;
    ISA_PICK(run_last_pass)(&blurred, (LastPass){bloom, post, floats, bytes, straight, own}, arena);
}

Image post_motion_blur(const Image *hdr, const Image *velocity, const MotionBlur *blur, Arena *arena)
{
    return ISA_PICK(blur_motion)(hdr, velocity, blur->amount, NULL, arena);
}

Image post_bloom(const Image *hdr, const Bloom *bloom, Arena *arena)
{
    Image result;
    ISA_PICK(run_last_pass)(hdr, (LastPass){.bloom = bloom, .floats = &result}, arena);
    return result;
}

void post_tonemap(const Image *hdr, const Post *post, Image *floats, Image *bytes, Arena *arena)
{
    ISA_PICK(run_last_pass)(hdr, (LastPass){NULL, post, floats, bytes}, arena);
}
