// Models: meshes hung on a tree of nodes, with their own materials, skins, morph targets, clips, cameras and lights.
// Every entry of a scene's `meshes` is one, be it a file, a built-in shape or a list of triangles.
#pragma once

#include "material/material.h"
#include "scene/geometry/clip.h"
#include "scene/geometry/mesh.h"
#include "scene/geometry/morph.h"
#include "scene/light.h"

// Differences from the mesh, an entry a vertex, with what they lack as zero. Each may be NULL.
typedef struct {
    const Vec4 *positions, *normals, *tangents;
    const Vec4 *uvs, *uvs2, *colors;
} MorphTarget;

// One mesh with one material.
typedef struct {
    Mesh mesh;
    int material;                 // index into the model's materials; -1 leaves the choice to the scene
    const int *variant_materials; // NULL, or `material` again for each of the model's variants

    const MorphTarget *targets;
    int target_count;

    // `influences` entries a vertex: indices into the skin's joints, and weights that add up to 1.
    const int32_t *joints;
    const float *weights;
    int influences;
    // Made by model_finish: the sum of each joint's weights.
    const float *joint_shares;
    int joint_share_count;

    const struct Reach *reach; // made by model_finish, if it can be one of a crowd (crowd.h)

    // What model_finish took from vertices that lay far from their origin. A part's transform puts it back.
    Vec3 offset;
} Primitive;

// What takes a primitive's place in a variant whose material reads other attributes of the file.
typedef struct {
    int variant, primitive;
    Primitive *shape; // variants with one material share it
} VariantShape;

typedef struct {
    int node;
    Mat4 inverse_bind; // from the mesh to the node's space, as they were when bound
} Joint;

typedef struct {
    const Joint *joints;
    int joint_count;
    // NULL, or from the model's space to that of the skinned node as it was when bound. The node then carries the mesh
    // on from where the joints put it.
    const Mat4 *into_node;
} Skin;

typedef struct {
    const char *name;
    int parent; // a lower index, or -1
    Placement placement;
    const Mat4 *matrix; // replaces the placement, unless a clip moves the node

    int first_primitive, primitive_count;
    bool is_hidden;             // unless a clip shows it. Its children have their own say
    const Skin *skin;           // NULL: rigid
    const float *morph_weights; // of its primitives' targets
    int morph_weight_count;
    MorphSliders sliders;
    bool is_bone;          // the file calls it one, whether or not a skin has it for a joint
    const Mat4 *instances; // NULL, or a copy of the primitives under each, inside the node
    int instance_count;
} ModelNode;

// Looks down its node's -Z, with +Y up.
typedef struct {
    const char *name;
    int node;
    bool orthographic;
    float fov;          // degrees, vertical
    float ortho_height; // units seen from top to bottom
    float aspect;       // 0: not stated
    float near, far;    // `far` may be infinite
} ModelCamera;

// A primitive in its place.
typedef struct {
    const Mesh *mesh; // skinned and morphed already
    Mat4 transform;   // into the model's space
    const Primitive *primitive;
    int node;
    const float *morph_weights; // that the mesh was made with, or NULL
    bool is_hidden;             // and shrunk to a point
} ModelPart;

// A model at one instant, in its own space. It has the same parts, in the same order, at every time.
typedef struct {
    const ModelPart *parts;
    int part_count;
    const Mat4 *nodes; // each node's transform
} ModelPose;

typedef struct Model {
    ARRAY(ModelNode) nodes;
    ARRAY(Primitive) primitives;
    ARRAY(Material) materials; // each has a name; their ids are left to the scene
    ARRAY(Clip) clips;
    ARRAY(const char *) variants, morphs;
    ARRAY(VariantShape) variant_shapes;
    ARRAY(ModelCamera) cameras;
    ARRAY(Light) lights;    // at the origin and along -Z of the node that `parent` names
    double metres_per_unit; // 0: not stated
    ModelPose rest;         // with no clip playing; made by model_finish
} Model;

// A node with no parent, no transform and nothing on it.
static inline ModelNode model_node(const char *name)
{
    return (ModelNode){.name = name, .parent = -1, .placement = PLACEMENT_IDENTITY};
}

// The `offset` for a primitive whose vertices have these bounds: zero unless they lie far from their origin.
Vec3 model_offset_for(Box bounds);

// Finishes the meshes, side by side, and makes the rest pose. Every index in the model must be in range.
void model_finish(Model *model, Arena *arena);

// Makes the rest pose again, after a finished primitive has been replaced.
void model_find_rest(Model *model, Arena *arena);

// The model with the shapes that it has in this variant, which may be -1. It is mostly the model itself.
const Model *model_in_variant(const Model *model, int variant, Arena *arena);

// A finished model of one mesh, which is not finished yet, and no material.
Model *model_of_mesh(const Mesh *mesh, Arena *arena);

// What a skin's blended matrix does to a normal.
typedef enum { SKIN_INVERSE_TRANSPOSE, SKIN_MATRIX } SkinNormals;

// The model `seconds` into a clip; outside its keys the nearest one holds. Clip -1 gives the rest pose, which is
// kept for the inverse transpose. Skins and morphs in parallel.
ModelPose model_pose(const Model *model, int clip, double seconds, SkinNormals normals, Arena *arena);

// All that a pose depends on. The morphs overrule the clip and the saved weights.
typedef struct {
    int clip;
    double seconds;
    SkinNormals normals;
    MorphSettings morphs;
} Stance;

// The same in general. All of it lies in `scratch`, unless it is one of a `crowd`: then its meshes are left pending,
// in the crowd's own arena.
struct Crowd;
ModelPose model_pose_in(const Model *model, const Stance *stance, struct Crowd *crowd, Arena *scratch);

// An index into the model's materials, or -1. Variant -1 is the file's own choice.
static inline int model_part_material(const ModelPart *part, int variant)
{
    const Primitive *primitive = part->primitive;
    return variant >= 0 && primitive->variant_materials ? primitive->variant_materials[variant] : primitive->material;
}

// Holds every vertex that shows, tightly, once `frame` has moved it.
Box model_bounds(const ModelPose *pose, const Mat4 *frame);

// One node's transform, without posing the rest.
Mat4 model_node_transform(const Model *model, int clip, double seconds, int node);
