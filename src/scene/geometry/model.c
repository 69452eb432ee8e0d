#include "scene/geometry/model.h"

#include "base/parallel.h"
#include "scene/geometry/crowd.h"
#include "scene/geometry/cut.h"

// What a clip makes of one node.
typedef struct {
    Placement placement;
    bool moved;
    const float *morph_weights;
    bool is_hidden;
} NodeState;

static void move_node(const Track *track, double seconds, NodeState *state)
{
    float value[PLACEMENT_WIDTH];
    track_value(track, seconds, value);
    placement_set(&state->placement, track->target, value);
    state->moved = true;
}

static void play_track(const Track *track, double seconds, NodeState *state, Arena *arena)
{
    if (track->target == TRACK_SHOWN) {
        float shown;
        track_value(track, seconds, &shown);
        state->is_hidden = shown == 0;
        return;
    }
    if (track->target != TRACK_WEIGHTS)
        return move_node(track, seconds, state);
    float *weights = NEW_UNSET(arena, float, track->width);
    track_value(track, seconds, weights);
    state->morph_weights = weights;
}

static Mat4 local_transform(const ModelNode *node, const NodeState *state)
{
    return node->matrix && !state->moved ? *node->matrix : placement_matrix(&state->placement);
}

static void set_morphs(const ModelNode *node, const MorphSetting *const *settings, NodeState *state, Arena *arena)
{
    float *weights = arena_copy(arena, state->morph_weights, (size_t)node->morph_weight_count, sizeof(float));
    for (const MorphSlider *slider = node->sliders.items; slider < node->sliders.items + node->sliders.count; slider++)
        if (settings[slider->morph])
            morph_slide(slider, settings[slider->morph]->weight, weights);
    state->morph_weights = weights;
}

static const NodeState *node_states(const Model *model, const Stance *stance, Arena *arena)
{
    const Clip *clip = stance->clip < 0 ? &(Clip){0} : &model->clips.items[stance->clip];
    NodeState *states = NEW_UNSET(arena, NodeState, model->nodes.count);
    for (int i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        states[i] = (NodeState){node->placement, false, node->morph_weights, node->is_hidden};
    }
    for (int i = 0; i < clip->tracks.count; i++)
        play_track(&clip->tracks.items[i], stance->seconds, &states[clip->tracks.items[i].node], arena);
    if (stance->morphs.count == 0)
        return states;
    const MorphSetting **settings = NEW(arena, const MorphSetting *, model->morphs.count);
    for (int i = 0; i < stance->morphs.count; i++)
        settings[stance->morphs.items[i].morph] = &stance->morphs.items[i];
    for (int i = 0; i < model->nodes.count; i++)
        if (model->nodes.items[i].sliders.count > 0)
            set_morphs(&model->nodes.items[i], settings, &states[i], arena);
    return states;
}

static const Mat4 *node_transforms(const Model *model, const NodeState *states, Arena *arena)
{
    Mat4 *transforms = NEW_UNSET(arena, Mat4, model->nodes.count);
    for (int i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        Mat4 local = local_transform(node, &states[i]);
        transforms[i] = node->parent < 0 ? local : mat4_multiply(&transforms[node->parent], &local);
    }
    return transforms;
}

// A skinned mesh goes where its joints take it, and its own node moves it only if the skin says so.
static const JointMatrix *joint_matrices(const Skin *skin, int node, const Mat4 *nodes, Arena *arena)
{
    JointMatrix *matrices = NEW_UNSET(arena, JointMatrix, skin->joint_count);
    Mat4 carrier = skin->into_node ? mat4_multiply(&nodes[node], skin->into_node) : MAT4_IDENTITY;
    for (int i = 0; i < skin->joint_count; i++) {
        Mat4 joint = mat4_multiply(&nodes[skin->joints[i].node], &skin->joints[i].inverse_bind);
        if (skin->into_node)
            joint = mat4_multiply(&carrier, &joint);
        for (int row = 0; row < 3; row++)
            matrices[i].rows[row] = (Vec4){joint.m[row][0], joint.m[row][1], joint.m[row][2], joint.m[row][3]};
    }
    return matrices;
}

static Vec3 joint_axis(const JointMatrix *joint, int row)
{
    return (Vec3){joint->rows[row].x, joint->rows[row].y, joint->rows[row].z};
}

// If most of a primitive's weight lies on joints that mirror, the mirror is taken out of all joints and left in
// `transform`, where the rasterizer sees it and turns the winding round.
static const JointMatrix *without_mirror(const JointMatrix *joints, int count, const Primitive *primitive,
                                         Mat4 *transform, Arena *arena)
{
    double mirrored = 0;
    for (int i = 0; i < min_int(count, primitive->joint_share_count); i++) {
        float volume =
            vec3_dot(joint_axis(&joints[i], 0), vec3_cross(joint_axis(&joints[i], 1), joint_axis(&joints[i], 2)));
        mirrored += volume < 0 ? primitive->joint_shares[i] : volume > 0 ? -primitive->joint_shares[i] : 0;
    }
    *transform = MAT4_IDENTITY;
    if (mirrored <= 0)
        return joints;
    transform->m[0][0] = -1;
    JointMatrix *turned = arena_copy(arena, joints, (size_t)count, sizeof *joints);
    for (int i = 0; i < count; i++) {
        Vec4 x = joints[i].rows[0];
        turned[i].rows[0] = (Vec4){-x.x, -x.y, -x.z, -x.w};
    }
    return turned;
}

static const Mesh *deformed(const Primitive *primitive, const float *morph_weights, const JointMatrix *joints,
                            SkinNormals normals, Crowd *crowd, Arena *arena)
{
    const Mesh *mesh = &primitive->mesh;
    Deformation deformation = {primitive, .joints = primitive->influences > 0 ? joints : NULL, .normals = normals};
    for (int i = 0; morph_weights && i < primitive->target_count; i++)
        if (morph_weights[i] != 0)
            deformation.morph_weights = morph_weights;
    if (!deformation.joints && !deformation.morph_weights)
        return mesh;
    if (crowd && primitive->reach)
        return crowd_add(crowd, deformation);
    Mesh *moved = arena_copy(arena, mesh, 1, sizeof *mesh);
    deform_mesh(deformation, moved, arena);
    return moved;
}

ModelPose model_pose_in(const Model *model, const Stance *stance, Crowd *crowd, Arena *scratch)
{
    Arena *arena = crowd ? crowd->arena : scratch;
    const NodeState *states = node_states(model, stance, scratch);
    const Mat4 *nodes = node_transforms(model, states, scratch);
    ARRAY(ModelPart) parts = {0};
    for (int i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        const JointMatrix *skeleton = node->skin ? joint_matrices(node->skin, i, nodes, arena) : NULL;
        for (int p = 0; p < node->primitive_count; p++) {
            const Primitive *primitive = &model->primitives.items[node->first_primitive + p];
            Mat4 skinned;
            const JointMatrix *joints =
                skeleton ? without_mirror(skeleton, node->skin->joint_count, primitive, &skinned, arena) : NULL;
            const Mesh *mesh = deformed(primitive, states[i].morph_weights, joints, stance->normals, crowd, arena);
            const Mat4 *transform = joints && primitive->influences > 0 ? &skinned : &nodes[i];
            Mat4 offset = mat4_translation(primitive->offset);
            for (int k = 0; k < (node->instances ? node->instance_count : 1); k++) {
                Mat4 place = node->instances ? mat4_multiply(transform, &node->instances[k]) : *transform;
                if (vec3_length(primitive->offset) > 0)
                    place = mat4_multiply(&place, &offset);
                if (states[i].is_hidden)
                    place = mat4_multiply(&place, &(Mat4){.m[3][3] = 1});
                ARRAY_PUSH(scratch, &parts,
                           (ModelPart){mesh, place, primitive, i, states[i].morph_weights, states[i].is_hidden});
            }
        }
    }
    return (ModelPose){parts.items, parts.count, nodes};
}

ModelPose model_pose(const Model *model, int clip, double seconds, SkinNormals normals, Arena *arena)
{
    bool is_kept = clip < 0;
    for (int i = 0; is_kept && normals == SKIN_MATRIX && i < model->nodes.count; i++)
        is_kept = !model->nodes.items[i].skin;
    return is_kept ? model->rest : model_pose_in(model, &(Stance){clip, seconds, normals}, NULL, arena);
}

Mat4 model_node_transform(const Model *model, int clip, double seconds, int node)
{
    if (clip < 0)
        return model->rest.nodes[node];
    const Clip *played = &model->clips.items[clip];
    Mat4 transform = MAT4_IDENTITY;
    for (; node >= 0; node = model->nodes.items[node].parent) {
        NodeState state = {model->nodes.items[node].placement};
        for (const Track *track = played->tracks.items; track < played->tracks.items + played->tracks.count; track++)
            if (track->node == node && track->target != TRACK_WEIGHTS && track->target != TRACK_SHOWN)
                move_node(track, seconds, &state);
        Mat4 local = local_transform(&model->nodes.items[node], &state);
        transform = mat4_multiply(&local, &transform);
    }
    return transform;
}

typedef struct {
    Primitive *primitives;
    Arena *arena;
} Finishing;

// Vertices are transformed in floats, so a small mesh in a map's coordinates would land elsewhere in every view.
Vec3 model_offset_for(Box bounds)
{
    Vec3 center = box_center(bounds);
    bool is_remote = vec3_length(center) > max_float(32 * vec3_length(vec3_sub(bounds.max, bounds.min)), 4096);
    return is_remote ? center : (Vec3){0, 0, 0};
}

static void center_if_remote(Primitive *primitive)
{
    Mesh *mesh = &primitive->mesh;
    Box box = EMPTY_BOX;
    for (int i = 0; i < mesh->vertex_count; i++)
        box = box_with_point(box, mesh->vertices[i].position);
    Vec3 center = model_offset_for(box);
    if (primitive->influences > 0 || vec3_length(center) == 0)
        return;
    primitive->offset = vec3_add(primitive->offset, center);
    for (int i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i].position = vec3_sub(mesh->vertices[i].position, center);
}

static void sum_joint_shares(Primitive *primitive, Arena *arena)
{
    size_t count = (size_t)primitive->mesh.vertex_count * (size_t)primitive->influences;
    primitive->joint_share_count = 0;
    for (size_t i = 0; i < count; i++)
        primitive->joint_share_count = max_int(primitive->joint_share_count, primitive->joints[i] + 1);
    float *shares = NEW(arena, float, primitive->joint_share_count);
    for (size_t i = 0; i < count; i++)
        shares[primitive->joints[i]] += primitive->weights[i];
    primitive->joint_shares = shares;
}

static void finish_primitive(Primitive *primitive, Arena *arena)
{
    center_if_remote(primitive);
    mesh_finish(&primitive->mesh, arena);
    sum_joint_shares(primitive, arena);
    primitive->reach = crowd_reach(primitive, arena);
}

static void finish_job(void *context, int index, int worker)
{
    (void)worker;
    const Finishing *finishing = context;
    finish_primitive(&finishing->primitives[index], finishing->arena);
}

void model_find_rest(Model *model, Arena *arena)
{
    model->rest = model_pose_in(model, &(Stance){.clip = -1}, NULL, arena);
}

void model_finish(Model *model, Arena *arena)
{
    parallel_for(model->primitives.count, finish_job, &(Finishing){model->primitives.items, arena});
    for (int i = 0; i < model->variant_shapes.count; i++)
        if (!model->variant_shapes.items[i].shape->mesh.clusters)
            finish_primitive(model->variant_shapes.items[i].shape, arena);
    model_find_rest(model, arena);
}

const Model *model_in_variant(const Model *model, int variant, Arena *arena)
{
    Model *copy = NULL;
    for (int i = 0; i < model->variant_shapes.count; i++) {
        const VariantShape *other = &model->variant_shapes.items[i];
        if (other->variant != variant)
            continue;
        copy = copy ? copy : model_to_cut(model, arena);
        copy->primitives.items[other->primitive] = *other->shape;
    }
    if (copy)
        model_find_rest(copy, arena);
    return copy ? copy : model;
}

Model *model_of_mesh(const Mesh *mesh, Arena *arena)
{
    Model *model = NEW(arena, Model, 1);
    ModelNode node = model_node("");
    node.primitive_count = 1;
    ARRAY_PUSH(arena, &model->nodes, node);
    ARRAY_PUSH(arena, &model->primitives, (Primitive){.mesh = *mesh, .material = -1});
    model_finish(model, arena);
    return model;
}

Box model_bounds(const ModelPose *pose, const Mat4 *frame)
{
    Box bounds = EMPTY_BOX;
    for (int i = 0; i < pose->part_count; i++) {
        const ModelPart *part = &pose->parts[i];
        Mat4 transform = mat4_multiply(frame, &part->transform);
        for (int v = 0; !part->is_hidden && v < part->mesh->vertex_count; v++)
            bounds = box_with_point(bounds, mat4_point(&transform, part->mesh->vertices[v].position));
    }
    return bounds;
}
