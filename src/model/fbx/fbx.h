// The parts of the FBX reader. A file is a list of objects, each with properties, and a list of links between them.
#pragma once

#include "model/faces/faces.h"
#include "model/fbx/motion.h"

typedef struct Object Object;

// A source that is linked to an object as a whole, or to one of its properties.
typedef struct {
    Object *object;
    const char *property; // "" for the whole
} Link;

typedef struct {
    const char *property;
    int slot;
} AnimatedProperty;

struct Object {
    int64_t id;
    const Record *record;
    const char *kind, *name, *subkind; // such as "Model", "hips" and "LimbNode"
    const Record *properties, *usual_properties;
    ARRAY(Link) sources, owners; // both in the file's order
    ARRAY(AnimatedProperty) animated;
    void *made; // from it, by the part that reads its kind
};

// What a "Model" is made into.
typedef struct {
    FbxNode *node;
    int place, unscaled_place; // in the model's nodes. The second is 0 until a child needs it
    int depth;
    bool is_hidden, hides_children; // always
} PlacedNode;

static inline const PlacedNode *placed_node(const Object *object)
{
    return object->made;
}

typedef struct {
    Importer *importer;
    const Record *root;
    int version;
    bool by_blender, by_maya;
    Object scene, settings; // the root of the nodes, and the file's own properties
    ARRAY(Object) objects;
    Object **by_id;
    Mat4 axes;              // from the file's to ours
    ARRAY(FbxTake *) takes; // one for each of the model's clips
    ARRAY(Object *) nodes;  // those that hang on the scene, parents first
    StringMap embedded;     // Bytes, by the names of their files
    struct FbxMaterial *plain_material;
} Fbx;

// objects.c

void fbx_read_objects(Fbx *fbx);
Object *fbx_find(Fbx *fbx, int64_t id);

// A NULL subkind is any.
bool fbx_is(const Object *object, const char *kind, const char *subkind);

// The objects of that kind that are linked to `object` as a whole, ended by NULL; and the first of them.
Object **fbx_sources(Fbx *fbx, const Object *object, const char *kind, const char *subkind);
Object *fbx_source(const Object *object, const char *kind, const char *subkind);

Object *fbx_linked_to(const Object *object, const char *property, const char *kind);

// The object's own property, or else the usual one for its kind, or NULL. Its values start at FIRST_VALUE.
enum { FIRST_VALUE = 4 };
const Record *fbx_property(const Object *object, const char *name);
const Record *fbx_own_property(const Object *object, const char *name);
double fbx_number(const Object *object, const char *name, double fallback);
FbxValue fbx_value(const Object *object, const char *name, double fallback);

// Says, once for a file, that something of this kind is not drawn as its program would.
void fbx_warn(Fbx *fbx, const Object *object, const char *what, const char *remedy);

// takes.c

void fbx_read_takes(Fbx *fbx);

// Writes what the motion gives as the file was saved, and if it `changes`, gives every clip a track of it.
void fbx_add_motion(Fbx *fbx, Track track, Motion *motion, const void *subject, bool changes, void *saved);

// nodes.c

void fbx_read_nodes(Fbx *fbx);

// Adds a node without a name to the model.
int fbx_add_node(Fbx *fbx, int parent, const Mat4 *matrix);

// material.c

typedef struct FbxMaterial {
    int index;
    const char *second_uvs; // the name of the set that its maps read besides the first, or NULL
} FbxMaterial;

// That of `object`, which may be NULL. It is added to the model when first asked for.
const FbxMaterial *fbx_material(Fbx *fbx, Object *object, const Object *geometry);

// shapes.c

// Moves of some of a mesh's points.
typedef struct {
    Numbers points, moves, normals, shares;
} Shape;

typedef ARRAY(Shape) Shapes;

const FbxShapes *fbx_read_shapes(Fbx *fbx, const Object *geometry, int point_count, Shapes *shapes, Arena *arena);
void fbx_give_targets(Fbx *fbx, Shapes shapes, const int *point_of_vertex, int *first_vertex, Primitive *primitive);

// skin.c

typedef struct {
    Groups of_point; // places in the next two
    const int *joints;
    const float *weights;
    int joint_count;
} Influences;

// Without a skin, there are no joints.
Influences fbx_read_influences(Fbx *fbx, const Object *geometry, int point_count, Arena *arena);
void fbx_give_influences(Fbx *fbx, const Influences *influences, const int *point_of_vertex, Primitive *primitive);

// For the geometry on one of its nodes, whose mesh is on the model's node `place`. NULL if it has none.
const Skin *fbx_skin(Fbx *fbx, const Object *geometry, const Object *node, int place);

// mesh.c
void fbx_add_meshes(Fbx *fbx, const Object *node);

// optics.c
void fbx_add_cameras_and_lights(Fbx *fbx, const Object *node);
