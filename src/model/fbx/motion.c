#include "model/fbx/motion.h"

#include "math/portable.h"

static const FbxChannel *first_channel(const FbxValue *value, Moment moment)
{
    const FbxTake *take = moment.take;
    return take && (unsigned)value->slot < (unsigned)take->channels.count ? take->channels.items[value->slot] : NULL;
}

static double channel_number(const FbxChannel *channel, int axis, Moment moment)
{
    return channel->curves[axis] ? curve_value(channel->curves[axis], moment.time) : channel->still[axis];
}

static double layer_weight(const FbxLayer *layer, Moment moment)
{
    const FbxChannel *channel = first_channel(&layer->weight, moment);
    return clamp_double((channel ? channel_number(channel, 0, moment) : layer->weight.saved[0]) / 100, 0, 1);
}

static double signed_power(double x, double power)
{
    return power == 0 ? 1 : power == 1 ? x : copysign(portable_pow(fabs(x), power), x);
}

// `node` is given for its rotation and its scale, which layers may combine in their own ways.
static void lay_over(const FbxChannel *channel, const FbxValue *value, const FbxNode *node, Moment moment,
                     double out[3])
{
    const FbxLayer *layer = channel->layer;
    double own[3], weight = layer->is_first ? 1 : layer_weight(layer, moment);
    double kept = layer->mode == BLEND_ADDS ? 1 : layer->mode == BLEND_MIXES ? 1 - weight : 0;
    for (int k = 0; k < 3; k++)
        own[k] = channel_number(channel, k, moment);
    if (layer->is_first) {
        memcpy(out, own, sizeof own);
    } else if (node && value == &node->rotation && layer->turns) {
        Turn under = turn_of_angles(out, node->order), over = turn_of_angles(own, node->order);
        Turn mixed = turn_mix(layer->mode == BLEND_MIXES ? under : NO_TURN, over, weight);
        turn_angles(layer->mode == BLEND_ADDS ? turn_product(under, mixed) : mixed, node->order, out);
    } else {
        bool multiplies = node && value == &node->scale && layer->multiplies;
        for (int k = 0; k < 3; k++)
            out[k] = multiplies ? signed_power(out[k], kept) * signed_power(own[k], weight)
                                : out[k] * kept + own[k] * weight;
    }
}

static void value_at(const FbxValue *value, const FbxNode *node, Moment moment, double out[3])
{
    memcpy(out, value->saved, sizeof value->saved);
    for (const FbxChannel *channel = first_channel(value, moment); channel; channel = channel->next)
        lay_over(channel, value, node, moment, out);
}

static double number_at(const FbxValue *value, Moment moment)
{
    double numbers[3];
    value_at(value, NULL, moment, numbers);
    return numbers[0];
}

// Multiplies by the scale that `node` has within its frame, its share of others' included.
static void scale_like(const FbxNode *node, Moment moment, double vector[3])
{
    for (; node; node = node->scaled_like) {
        double scale[3];
        value_at(&node->scale, node, moment, scale);
        for (int k = 0; k < 3; k++)
            vector[k] *= scale[k];
    }
}

static Placement placement_of(const double t[3], Turn turn, const double s[3])
{
    return (Placement){{t[0], t[1], t[2]}, {turn.v[0], turn.v[1], turn.v[2], turn.w}, {s[0], s[1], s[2]}};
}

static Placement placement_at(const FbxNode *node, Moment moment, bool scaled)
{
    double translation[3], angles[3], scale[3], arm[3];
    value_at(&node->translation, node, moment, translation);
    value_at(&node->rotation, node, moment, angles);
    value_at(&node->scale, node, moment, scale);
    Turn turn = turn_product(turn_product(node->pre_rotation, turn_of_angles(angles, node->order)),
                             turn_inverse(node->post_rotation));
    for (int k = 0; k < 3; k++)
        arm[k] = node->scale_offset[k] + node->scale_pivot[k] * (1 - scale[k]) - node->rotation_pivot[k];
    turn_vector(turn, arm);
    for (int k = 0; k < 3; k++)
        translation[k] += node->rotation_offset[k] + node->rotation_pivot[k] + arm[k];
    scale_like(node->is_apart ? node->parent : NULL, moment, translation);
    scale_like(node->scaled_like, moment, scale);
    return placement_of(translation, turn, scaled ? scale : (double[]){1, 1, 1});
}

Mat4 motion_world(const FbxNode *node, Moment moment)
{
    Mat4 world = MAT4_IDENTITY;
    for (bool scaled = true; node; scaled = !node->is_apart, node = node->parent) {
        Placement placement = placement_at(node, moment, scaled);
        Mat4 own = placement_matrix(&placement);
        world = mat4_multiply(&own, &world);
    }
    return world;
}

static void write_placement(Placement placement, float *out)
{
    memcpy(out, &placement, sizeof placement);
}

void motion_placement(const void *subject, Moment moment, float *out)
{
    write_placement(placement_at(subject, moment, true), out);
}

void motion_unscaled_placement(const void *subject, Moment moment, float *out)
{
    write_placement(placement_at(subject, moment, false), out);
}

void motion_shown(const void *subject, Moment moment, float *out)
{
    *out = 1;
    for (const FbxNode *node = subject; node; node = node->shown_with)
        if (!(number_at(&node->visibility, moment) > 0))
            *out = 0;
}

// It looks down its -Z, and keeps its X level.
void motion_aim(const void *subject, Moment moment, float *out)
{
    const FbxAim *aim = subject;
    Mat4 eye = motion_world(aim->eye, moment), target = motion_world(aim->target, moment);
    eye = mat4_multiply(&aim->axes, &eye), target = mat4_multiply(&aim->axes, &target);
    double x = eye.m[0][3] - target.m[0][3], y = eye.m[1][3] - target.m[1][3], z = eye.m[2][3] - target.m[2][3];
    double angles[3] = {-portable_atan2(y, sqrt(x * x + z * z)) * 180 / PI, portable_atan2(x, z) * 180 / PI};
    write_placement(placement_of((double[]){eye.m[0][3], eye.m[1][3], eye.m[2][3]}, turn_of_angles(angles, ORDER_XYZ),
                                 (double[]){1, 1, 1}),
                    out);
}

void motion_weights(const void *subject, Moment moment, float *out)
{
    const FbxShapes *shapes = subject;
    for (int i = 0; i < shapes->sliders.count; i++)
        morph_slide(&shapes->sliders.items[i], number_at(&shapes->percents.items[i], moment) / 100, out);
}
