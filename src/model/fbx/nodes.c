// FBX's tree of nodes, which it calls models.
#include "model/fbx/fbx.h"

enum { MAX_NODE_DEPTH = 1024 };

// How a node takes its parent's scale, as InheritType numbers it.
typedef enum {
    SCALE_ALONG_OWN_AXES, // which never shears
    SCALE_AS_MATRICES_DO,
    SCALE_COMPENSATED // not at all: Maya's "segment scale compensate"
} Inheritance;

int fbx_add_node(Fbx *fbx, int parent, const Mat4 *matrix)
{
    Importer *importer = fbx->importer;
    ModelNode node = model_node("");
    node.parent = parent;
    node.matrix = matrix ? arena_copy(importer->arena, matrix, 1, sizeof *matrix) : NULL;
    ARRAY_PUSH(importer->arena, &importer->model->nodes, node);
    return importer->model->nodes.count - 1;
}

static void read_triple(const Object *object, const char *name, double triple[3])
{
    memcpy(triple, fbx_value(object, name, 0).saved, sizeof(double[3]));
}

static FbxNode read_transform(const Object *object)
{
    FbxNode node = {.translation = fbx_value(object, "Lcl Translation", 0),
                    .rotation = fbx_value(object, "Lcl Rotation", 0),
                    .scale = fbx_value(object, "Lcl Scaling", 1),
                    .visibility = fbx_value(object, "Visibility", 1),
                    .pre_rotation = NO_TURN,
                    .post_rotation = NO_TURN};
    if (fbx_number(object, "RotationActive", 0) != 0 && fbx_number(object, "RotationSpaceForLimitOnly", 0) == 0) {
        node.order = max_int(index_below(fbx_number(object, "RotationOrder", 0), ORDER_COUNT), 0);
        node.pre_rotation = turn_of_angles(fbx_value(object, "PreRotation", 0).saved, ORDER_XYZ);
        node.post_rotation = turn_of_angles(fbx_value(object, "PostRotation", 0).saved, ORDER_XYZ);
    }
    read_triple(object, "RotationOffset", node.rotation_offset);
    read_triple(object, "RotationPivot", node.rotation_pivot);
    read_triple(object, "ScalingOffset", node.scale_offset);
    read_triple(object, "ScalingPivot", node.scale_pivot);
    return node;
}

static bool is_ever_scaled(const FbxNode *node)
{
    const double *scale = node->scale.saved;
    return node->scale.slot >= 0 || node->scaled_like || scale[0] != 1 || scale[1] != 1 || scale[2] != 1;
}

static bool scale_moves(const FbxNode *node)
{
    while (node && node->scale.slot < 0)
        node = node->scaled_like;
    return node != NULL;
}

static int add_moving_node(Fbx *fbx, int parent, Motion *motion, const FbxNode *node)
{
    bool moves = node->translation.slot >= 0 || node->rotation.slot >= 0 || scale_moves(node) ||
                 (node->is_apart && scale_moves(node->parent));
    int place = fbx_add_node(fbx, parent, NULL);
    fbx_add_motion(fbx, (Track){place, TRACK_PLACEMENT, .width = PLACEMENT_WIDTH}, motion, node, moves,
                   &fbx->importer->model->nodes.items[place].placement);
    return place;
}

// The model's node that a child hangs on. One that keeps out of the scale gets a twin of its parent that has none.
static int inherit_scale(Fbx *fbx, const Object *object, FbxNode *node, PlacedNode *parent)
{
    double inheritance = fbx_number(object, "InheritType", SCALE_ALONG_OWN_AXES);
    if (!parent->node || inheritance == SCALE_AS_MATRICES_DO || !is_ever_scaled(parent->node))
        return parent->place;
    node->is_apart = true;
    node->scaled_like = inheritance == SCALE_COMPENSATED ? parent->node->scaled_like : parent->node;
    if (!parent->unscaled_place)
        parent->unscaled_place = add_moving_node(fbx, fbx->importer->model->nodes.items[parent->place].parent,
                                                 motion_unscaled_placement, parent->node);
    return parent->unscaled_place;
}

static bool is_on_a_hidden_layer(const Object *object)
{
    for (int i = 0; i < object->owners.count; i++) {
        const Object *layer = object->owners.items[i].object;
        if (fbx_is(layer, "CollectionExclusive", "DisplayLayer") && fbx_number(layer, "Show", 1) == 0)
            return true;
    }
    return false;
}

// Of a group of levels of detail, only the first is drawn. In Blender, a hidden parent hides nothing else.
static void inherit_visibility(const Fbx *fbx, const Object *object, const Object *owner, PlacedNode *placed)
{
    const PlacedNode *parent = owner->made;
    FbxNode *node = placed->node;
    bool inherits = parent->node && !fbx->by_blender && fbx_number(object, "Visibility Inheritance", 1) != 0;
    if (inherits)
        node->shown_with = parent->node->visibility.slot >= 0 ? parent->node : parent->node->shown_with;
    placed->hides_children = (inherits && parent->hides_children) || is_on_a_hidden_layer(object) ||
                             (node->visibility.slot < 0 && !(node->visibility.saved[0] > 0)) ||
                             (fbx_is(owner, "Model", "LodGroup") && fbx_source(owner, "Model", NULL) != object);
    placed->is_hidden = placed->hides_children || (node->visibility.slot < 0 && fbx_number(object, "Show", 1) == 0);
}

static void place_node(Fbx *fbx, Object *object, const Object *owner)
{
    Importer *importer = fbx->importer;
    PlacedNode *parent = owner->made, *placed = object->made = NEW(importer->scratch, PlacedNode, 1);
    placed->depth = parent->depth + 1;
    if (placed->depth > MAX_NODE_DEPTH)
        importer_refuse(importer, "its nodes lie over %d deep, which is the limit", MAX_NODE_DEPTH);
    placed->node = NEW(importer->arena, FbxNode, 1);
    *placed->node = read_transform(object);
    placed->node->parent = parent->node;
    placed->place =
        add_moving_node(fbx, inherit_scale(fbx, object, placed->node, parent), motion_placement, placed->node);
    ModelNode *node = &importer->model->nodes.items[placed->place];
    node->name = arena_printf(importer->arena, "%s", object->name);
    node->is_bone = fbx_is(object, "Model", "LimbNode") || fbx_is(object, "Model", "Limb");
    inherit_visibility(fbx, object, owner, placed);
    ARRAY_PUSH(importer->scratch, &fbx->nodes, object);
}

static void place_children(Fbx *fbx, const Object *owner)
{
    for (Object **child = fbx_sources(fbx, owner, "Model", NULL); *child; child++)
        if (!(*child)->made) {
            place_node(fbx, *child, owner);
            place_children(fbx, *child);
        }
}

// The file says which of its axes point right, up and to the front.
static Mat4 axes_of(const Object *settings)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    Mat4 axes = {.m[3][3] = 1};
    for (int row = 0; row < 3; row++)
        axes.m[row][(int)clamp_double(fbx_number(settings, keys[row][0], row), 0, 2)] =
            fbx_number(settings, keys[row][1], 1) < 0 ? -1 : 1;
    return mat4_determinant(&axes) != 0 ? axes : MAT4_IDENTITY;
}

void fbx_read_nodes(Fbx *fbx)
{
    fbx->axes = axes_of(&fbx->settings);
    fbx->importer->model->metres_per_unit =
        clamp_double(fbx_number(&fbx->settings, "UnitScaleFactor", 1), 0, 1e30) / 100;
    PlacedNode *root = fbx->scene.made = NEW(fbx->importer->scratch, PlacedNode, 1);
    root->place = fbx_add_node(fbx, -1, &fbx->axes);
    place_children(fbx, &fbx->scene);
}
