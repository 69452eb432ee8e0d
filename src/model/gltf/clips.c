// glTF's animations.
#include "model/gltf/gltf.h"

#include "params/param.h"

// False for a channel that moves nothing that we have: an extension's, or the weights of a mesh that is not shown.
static bool read_target(Gltf *gltf, const Json *channel, Track *track)
{
    const Json *target = gltf_required(gltf, channel, "target");
    int node = gltf_index(gltf, json_member(target, "node"), "nodes");
    if (node < 0)
        return false;
    track->node = gltf->node_places[node];
    track->target = gltf_choice(gltf, target, "path", CHOICES("translation", "rotation", "scale", "weights"), -1);
    const int widths[] = {3, 4, 3, gltf->importer->model->nodes.items[track->node].morph_weight_count};
    track->width = widths[track->target];
    return track->width > 0;
}

static void read_keys(Gltf *gltf, const Json *sampler, Track *track)
{
    track->curve = gltf_choice(gltf, sampler, "interpolation", CHOICES("STEP", "LINEAR", "CUBICSPLINE"), CURVE_LINEAR);
    int width = track->target == TRACK_WEIGHTS ? 1 : track->width;
    Accessor times = gltf_accessor(gltf, gltf_required(gltf, sampler, "input"), 1, 1);
    Accessor values = gltf_accessor(gltf, gltf_required(gltf, sampler, "output"), width, width);
    size_t wanted = (size_t)times.count * (track->curve == CURVE_CUBIC ? 3 : 1) * (track->width / width);
    if (times.count == 0)
        gltf_refuse(gltf, sampler, "has no keys");
    if ((size_t)values.count != wanted)
        gltf_refuse(gltf, sampler, "has %d outputs, but its %d keys need %zu", values.count, times.count, wanted);
    track->key_count = times.count;
    track->times = gltf_read_all(gltf, &times);
    track->values = gltf_read_all(gltf, &values);
    for (int i = 1; i < times.count; i++)
        if (track->times[i] < track->times[i - 1])
            gltf_refuse(gltf, sampler, "key %d is earlier than the one before it", i);
}

void gltf_read_clips(Gltf *gltf)
{
    Arena *arena = gltf->importer->arena;
    const Json *animations = gltf_objects(gltf, gltf->root, "animations");
    for (int i = 0; i < animations->count; i++) {
        const Json *json = &animations->items[i], *channels = gltf_objects(gltf, json, "channels");
        Clip clip = {gltf_name(gltf, json, "clip", i)};
        for (int k = 0; k < channels->count; k++) {
            const Json *channel = &channels->items[k];
            int sampler = gltf_index_in(gltf, gltf_required(gltf, channel, "sampler"), json, "samplers");
            Track track = {0};
            if (!read_target(gltf, channel, &track))
                continue;
            read_keys(gltf, &gltf_list(gltf, json, "samplers")->items[sampler], &track);
            clip_add_track(&clip, &track, arena);
        }
        ARRAY_PUSH(arena, &gltf->importer->model->clips, clip);
    }
}
