// What an FBX scene is at one moment. Its curves turn Euler angles about pivots, layer upon layer, which no list of
// keys could follow exactly. So all of this stays with the model, whose tracks are formulas over it.
#pragma once

#include "model/fbx/curve.h"
#include "model/fbx/turn.h"

// A property of up to three numbers.
typedef struct {
    double saved[3];
    int slot; // in each take's channels, or -1 if no take changes it
} FbxValue;

// As BlendMode numbers them. A layer's own value is always multiplied by its weight.
typedef enum { BLEND_ADDS, BLEND_REPLACES, BLEND_MIXES, BLEND_MODES } FbxBlend;

// Layers of animation are laid over the first one, in order.
typedef struct {
    bool is_first;
    FbxBlend mode;
    bool turns, multiplies; // rotations and scales combine as such, and not number by number
    FbxValue weight;        // percent
} FbxLayer;

// One layer's curves for one property.
typedef struct FbxChannel {
    const FbxLayer *layer;
    const FbxCurve *curves[3];
    double still[3]; // where there is no curve
    struct FbxChannel *next;
} FbxChannel;

typedef struct {
    double start; // seconds
    ARRAY(FbxChannel *) channels;
} FbxTake;

typedef struct {
    const FbxTake *take; // NULL: as the file was saved
    double time;
} Moment;

// Its transform is T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹.
typedef struct FbxNode {
    const struct FbxNode *parent;
    FbxValue translation, rotation, scale, visibility;
    AxisOrder order;
    Turn pre_rotation, post_rotation;
    double rotation_offset[3], rotation_pivot[3], scale_offset[3], scale_pivot[3];

    // A node may keep out of its parent's scale, which then only carries its origin. It is placed within the parent's
    // unscaled frame, and multiplies its own scale by that of `scaled_like`, if there is one.
    bool is_apart;
    const struct FbxNode *scaled_like;
    const struct FbxNode *shown_with; // NULL, or the nearest above it whose changing visibility it shares
} FbxNode;

typedef struct {
    MorphSliders sliders;
    ARRAY(FbxValue) percents; // one for each slider
    int target_count;
} FbxShapes;

// A camera or light that looks at another node.
typedef struct {
    const FbxNode *eye, *target;
    Mat4 axes;
} FbxAim;

Mat4 motion_world(const FbxNode *node, Moment moment);

// Each writes the value of one kind of track.
typedef void Motion(const void *subject, Moment moment, float *out);
Motion motion_placement, motion_unscaled_placement, motion_shown; // of an FbxNode
Motion motion_aim;                                                // the placement of an FbxAim, in the model's space
Motion motion_weights;                                            // of FbxShapes
