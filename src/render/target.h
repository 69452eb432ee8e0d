// What a frame's target holds: light as floats, light as halves beside the packed G-buffer, or encoded bytes.
#pragma once

#include "light/lighting.h"
#include "post/finish.h"
#include "shade/user/hooks.h"

LANES_INLINE bool target_encodes(const Pose *pose)
{
    return pose->image.target == TARGET_ENCODED;
}

LANES_INLINE bool target_rounds(const Pose *pose)
{
    return target_encodes(pose) || pose->gbuffer == GBUFFER_PACKED96;
}

// `shift` is in codes.
LANES_INLINE vec4v rounded_to_bytes(vec4v c, float shift)
{
#define ROUNDED(x) (floorv(255 * saturate(x) + (0.5f + shift)) / 255)
    c = (vec4v){ROUNDED(c.x), ROUNDED(c.y), ROUNDED(c.z), ROUNDED(c.w)};
#undef ROUNDED
    return EACH_OF_FOUR(saturate, c);
}

// What is left of a colour that is blended into a target that rounds.
LANES_INLINE vec4v target_stored(const Pose *pose, vec4v color, const Variation *variation)
{
    return target_encodes(pose) ? rounded_to_bytes(color, variation->byte_shift.z)
                                : lighting_store_halves(color, variation);
}

// What is read back of an opaque surface's colour. Codes are not rounded as they are written: where nothing is blended
// with them, the picture's own rounding does that, and the tolerance map is the tighter for it.
LANES_INLINE vec4v target_read(const Pose *pose, vec4v color)
{
    return target_encodes(pose) ? rounded_to_bytes(color, 0) : color;
}

// Takes a bundle's light to codes. If `run` has a ts_output, that follows, on the fragments in its slots.
void target_encode(const Finish *finish, const ShaderRun *run, vec4v *colors, int count);

// The scene's background colour, as the target holds it.
Color target_clear_color(const Pose *pose, const Finish *finish);
