// FBX's skins. Each joint has a cluster, which lists the points that it moves.
#include "model/fbx/fbx.h"

// NULL if it has none in the scene.
static const Object *bone_of(const Object *cluster)
{
    const Object *bone = fbx_source(cluster, "Model", NULL);
    return bone && bone->made ? bone : NULL;
}

typedef ARRAY(const Object *) Clusters;

static Clusters clusters_of(Fbx *fbx, const Object *geometry)
{
    const Object *skin = fbx_source(geometry, "Deformer", "Skin");
    Clusters clusters = {0};
    for (Object **cluster = fbx_sources(fbx, skin, "Deformer", "Cluster"); *cluster; cluster++) {
        importer_spend(fbx->importer, 1, sizeof(Joint) / sizeof(float));
        if (bone_of(*cluster))
            ARRAY_PUSH(fbx->importer->scratch, &clusters, *cluster);
    }
    return clusters;
}

Influences fbx_read_influences(Fbx *fbx, const Object *geometry, int point_count, Arena *arena)
{
    Clusters clusters = clusters_of(fbx, geometry);
    if (clusters.count == 0)
        return (Influences){0};
    Object **skins = fbx_sources(fbx, geometry, "Deformer", "Skin");
    const char *kind = record_string_of(skins[0]->record, "SkinningType");
    if (strcmp(kind, "DualQuaternion") == 0 || strcmp(kind, "Blend") == 0)
        fbx_warn(fbx, geometry, "its skin of dual quaternions is blended linearly, as engines do",
                 "set its skinning method to classic linear, to see there what you see here");
    if (skins[1])
        fbx_warn(fbx, geometry, "only the first of its skins is followed", "merge them into one");
    Ints points = {0}, joints = {0};
    Floats weights = {0};
    for (int joint = 0; joint < clusters.count; joint++) {
        Numbers moved = record_numbers_of(fbx->importer, clusters.items[joint]->record, "Indexes", arena);
        Numbers shares = record_numbers_of(fbx->importer, clusters.items[joint]->record, "Weights", arena);
        if (moved.count != shares.count)
            importer_refuse(fbx->importer, "the bone \"%s\" names %d vertices, but has %d weights",
                            bone_of(clusters.items[joint])->name, moved.count, shares.count);
        for (int i = 0; i < moved.count; i++)
            if (index_below(moved.items[i], point_count) >= 0 && shares.items[i] > 0) {
                ARRAY_PUSH(arena, &points, (int)moved.items[i]);
                ARRAY_PUSH(arena, &joints, joint);
                ARRAY_PUSH(arena, &weights, (float)shares.items[i]);
            }
    }
    return (Influences){group_by_key(points.items, points.count, point_count, arena), joints.items, weights.items,
                        clusters.count};
}

// A vertex that no joint moves follows the one after the last.
void fbx_give_influences(Fbx *fbx, const Influences *influences, const int *point_of_vertex, Primitive *primitive)
{
    const int *starts = influences->of_point.starts;
    int count = primitive->mesh.vertex_count, most = 1;
    for (int vertex = 0; vertex < count; vertex++)
        most = max_int(most, starts[point_of_vertex[vertex] + 1] - starts[point_of_vertex[vertex]]);
    importer_spend(fbx->importer, count, 2 * (size_t)most);
    int32_t *joints = NEW(fbx->importer->arena, int32_t, ((size_t)count * most));
    float *weights = NEW(fbx->importer->arena, float, ((size_t)count * most));
    primitive->joints = joints, primitive->weights = weights, primitive->influences = most;
    for (int vertex = 0; vertex < count; vertex++, joints += most, weights += most) {
        int first = starts[point_of_vertex[vertex]];
        for (int k = 0; first + k < starts[point_of_vertex[vertex] + 1]; k++) {
            int influence = influences->of_point.members[first + k];
            joints[k] = influences->joints[influence], weights[k] = influences->weights[influence];
        }
        normalize_influences(joints, weights, most, influences->joint_count);
    }
}

// False, leaving `matrix` alone, if there is none. The file lists it by columns.
static bool read_matrix(Fbx *fbx, const Record *record, const char *name, Mat4 *matrix)
{
    Numbers numbers = record_numbers_of(fbx->importer, record, name, fbx->importer->scratch);
    Mat4 read = MAT4_IDENTITY;
    for (int i = 0; numbers.count >= 16 && i < 12; i++)
        read.m[i % 3][i / 3] = numbers.items[i / 3 * 4 + i % 3];
    double determinant = mat4_determinant(&read) + 0 * (read.m[0][3] + read.m[1][3] + read.m[2][3]);
    bool is_sound = numbers.count >= 16 && determinant != 0 && isfinite(determinant);
    *matrix = is_sound ? read : *matrix;
    return is_sound;
}

// Where the file's bind pose has the node, or else where it was saved.
static Mat4 bound_world(Fbx *fbx, const Object *node)
{
    Mat4 world = motion_world(placed_node(node)->node, (Moment){0});
    importer_spend(fbx->importer, fbx->objects.count, 1);
    for (int i = 0; i < fbx->objects.count; i++)
        if (fbx_is(&fbx->objects.items[i], "Pose", "BindPose"))
            for (const Record *entry = record_child(fbx->objects.items[i].record, "PoseNode"); entry;
                 entry = record_again(entry))
                if (record_identifier(record_child(entry, "Node"), 0) == node->id &&
                    read_matrix(fbx, entry, "Matrix", &world))
                    return world;
    return world;
}

static Mat4 bone_when_bound(Fbx *fbx, const Object *cluster)
{
    Mat4 world = MAT4_IDENTITY;
    return read_matrix(fbx, cluster->record, "TransformLink", &world) ? world : bound_world(fbx, bone_of(cluster));
}

// From the mesh's node to the bone's, as they were when bound.
static Mat4 node_to_bone(Fbx *fbx, const Object *cluster, const Object *node)
{
    Mat4 matrix = MAT4_IDENTITY;
    if (read_matrix(fbx, cluster->record, "Transform", &matrix))
        return matrix;
    Mat4 bone = bone_when_bound(fbx, cluster), to_bone = mat4_inverse(&bone), mesh = bound_world(fbx, node);
    return mat4_multiply(&to_bone, &mesh);
}

static bool is_under(const FbxNode *node, const FbxNode *ancestor)
{
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}

// Whether the node is at that place, and stays there in every clip.
static bool stays_at(const FbxNode *node, const Mat4 *place)
{
    Mat4 world = motion_world(node, (Moment){0});
    bool stays = true;
    for (int i = 0; i < 12; i++)
        stays &= fabs(world.m[i / 4][i % 4] - place->m[i / 4][i % 4]) <= 1e-5 * (1 + fabs(place->m[i / 4][i % 4]));
    for (; node; node = node->parent)
        stays &= node->translation.slot < 0 && node->rotation.slot < 0 && node->scale.slot < 0;
    return stays;
}

// Maya skins a mesh within its node, which then carries the result. Other programs, and engines, leave it where the
// joints put it. So do we if a group moves both the node and the skeleton, since that would count twice.
static bool is_carried(const Fbx *fbx, const Object *geometry, const FbxNode *node, const FbxNode *bone)
{
    int instances = 0;
    for (int i = 0; i < geometry->owners.count && instances < 2; i++)
        instances += fbx_is(geometry->owners.items[i].object, "Model", NULL);
    while (node && !is_under(bone, node))
        node = node->parent;
    return instances > 1 || (fbx->by_maya && stays_at(node, &MAT4_IDENTITY));
}

const Skin *fbx_skin(Fbx *fbx, const Object *geometry, const Object *node, int place)
{
    Arena *arena = fbx->importer->arena;
    Clusters clusters = clusters_of(fbx, geometry);
    if (clusters.count == 0)
        return NULL;
    const Mat4 *offset = fbx->importer->model->nodes.items[place].matrix;
    Joint *joints = NEW(arena, Joint, clusters.count + 1);
    for (int i = 0; i < clusters.count; i++) {
        Mat4 to_bone = node_to_bone(fbx, clusters.items[i], node);
        joints[i] = (Joint){placed_node(bone_of(clusters.items[i]))->place, mat4_multiply(&to_bone, offset)};
    }
    joints[clusters.count] = (Joint){place, MAT4_IDENTITY};
    Skin skin = {joints, clusters.count + 1};
    const Object *first = clusters.items[0];
    Mat4 bone = bone_when_bound(fbx, first), to_bone = node_to_bone(fbx, first, node);
    Mat4 bound = mat4_multiply(&bone, &to_bone);
    if (is_carried(fbx, geometry, placed_node(node)->node, placed_node(bone_of(first))->node) &&
        !stays_at(placed_node(node)->node, &bound)) {
        bound = mat4_multiply(&bound, offset);
        joints[clusters.count] = (Joint){placed_node(&fbx->scene)->place, bound};
        bound = mat4_multiply(&fbx->axes, &bound);
        Mat4 inverse = mat4_inverse(&bound);
        skin.into_node = arena_copy(arena, &inverse, 1, sizeof inverse);
    }
    return arena_copy(arena, &skin, 1, sizeof skin);
}
