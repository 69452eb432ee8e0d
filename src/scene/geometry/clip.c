#include "scene/geometry/clip.h"

#include <string.h>

Mat4 placement_matrix(const Placement *placement)
{
    Vec4 q = placement->rotation;
    double x = q.x, y = q.y, z = q.z, w = q.w, length2 = x * x + y * y + z * z + w * w;
    double k = length2 > 0 ? 2 / length2 : 0;
    Vec3 s = placement->scale, t = placement->translation;
    return (Mat4){{{(1 - k * (y * y + z * z)) * s.x, k * (x * y - z * w) * s.y, k * (x * z + y * w) * s.z, t.x},
                   {k * (x * y + z * w) * s.x, (1 - k * (x * x + z * z)) * s.y, k * (y * z - x * w) * s.z, t.y},
                   {k * (x * z - y * w) * s.x, k * (y * z + x * w) * s.y, (1 - k * (x * x + y * y)) * s.z, t.z},
                   {0, 0, 0, 1}}};
}

void placement_set(Placement *placement, TrackTarget target, const float *value)
{
    if (target == TRACK_PLACEMENT)
        memcpy(placement, value, sizeof *placement);
    else if (target == TRACK_ROTATION)
        placement->rotation = (Vec4){value[0], value[1], value[2], value[3]};
    else
        *(target == TRACK_SCALE ? &placement->scale : &placement->translation) = (Vec3){value[0], value[1], value[2]};
}

void clip_add_track(Clip *clip, const Track *track, Arena *arena)
{
    ARRAY_PUSH(arena, &clip->tracks, *track);
    clip->duration = max_float(track->times[track->key_count - 1], clip->duration);
}

// The last key at or before `seconds`, or else the first.
static int key_before(const Track *track, double seconds)
{
    int low = 0, high = track->key_count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(track->times[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

void track_value(const Track *track, double seconds, float *out)
{
    if (track->formula) {
        track->formula(track->source, seconds, out);
        return;
    }
    int key = key_before(track, seconds), width = track->width;
    size_t step = track->curve == CURVE_CUBIC ? 3 * width : width;
    const float *a = track->values + key * step + (track->curve == CURVE_CUBIC ? width : 0);
    if (track->curve == CURVE_STEP || key == track->key_count - 1 || seconds <= track->times[key]) {
        memcpy(out, a, width * sizeof(float));
        return;
    }
    const float *b = a + step;
    double span = (double)track->times[key + 1] - track->times[key], t = (seconds - track->times[key]) / span;
    if (track->curve == CURVE_CUBIC) {
        // Hermite's cubic. Tangents are per second.
        const float *leaving = a + width, *arriving = b - width;
        for (int i = 0; i < width; i++)
            out[i] = (float)(a[i] + ((double)b[i] - a[i]) * t * t * (3 - 2 * t) +
                             span * t * (1 - t) * (leaving[i] * (1 - t) - arriving[i] * t));
    } else if (track->target == TRACK_ROTATION) {
        quaternion_slerp(a, b, t, out);
    } else {
        for (int i = 0; i < width; i++)
            out[i] = (float)(a[i] + ((double)b[i] - a[i]) * t);
    }
}
