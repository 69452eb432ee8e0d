// The parts of the glTF 2.0 reader. It trusts nothing in the file; the first fault is reported and ends the import.
#pragma once

#include "json/json.h"
#include "model/importer.h"

// Which TEXCOORD_n a material reads as our two UV sets.
typedef struct {
    size_t set[2];
    bool taken[2];
} GltfUvSets;

// A glTF mesh: a run of the model's primitives.
typedef struct {
    const Json *json; // NULL until it is read
    int first_primitive, primitive_count;
    int target_count, joints_needed;
    MorphSliders sliders;
    size_t deformed_size; // about how many numbers a skinned or morphed copy takes
} GltfMesh;

typedef struct {
    Importer *importer;
    const Json *root;
    Bytes binary_chunk;

    // An entry for each in the file. Bytes, meshes and skins are read when first needed.
    Bytes *buffers, *views, *images;
    GltfMesh *meshes;
    Skin *skins;
    GltfUvSets *uv_sets;  // by material
    int *node_places;     // in the model's nodes
    int default_material; // -1 until a primitive needs it
} Gltf;

// json.c: members of objects. A missing or NULL `object` has no members; a member of the wrong type is a fault.

// For a fault that has been reported.
_Noreturn void gltf_stop(Gltf *gltf);
_Noreturn void gltf_refuse(Gltf *gltf, const Json *at, const char *format, ...) PRINTF_LIKE(3);

// importer_spend, with the place in the file.
void gltf_spend(Gltf *gltf, const Json *at, size_t count, size_t numbers_each);

const Json *gltf_required(Gltf *gltf, const Json *object, const char *key);
const Json *gltf_object(Gltf *gltf, const Json *object, const char *key);     // or NULL
const Json *gltf_extension(Gltf *gltf, const Json *object, const char *name); // or NULL
const Json *gltf_list(Gltf *gltf, const Json *object, const char *key);       // empty if missing
const Json *gltf_objects(Gltf *gltf, const Json *object, const char *key);    // a list that holds only objects
const char *gltf_string(Gltf *gltf, const Json *object, const char *key, const char *fallback);
bool gltf_flag(Gltf *gltf, const Json *object, const char *key);
float gltf_number(Gltf *gltf, const Json *object, const char *key, float fallback);
size_t gltf_whole(Gltf *gltf, const Json *object, const char *key, size_t fallback);

// Exactly `count` numbers. False, leaving `out` alone, if the member is missing.
bool gltf_numbers(Gltf *gltf, const Json *object, const char *key, float *out, int count);

// The place of the member's string in `choices`, which NULL ends. With a fallback of -1 it is required.
int gltf_choice(Gltf *gltf, const Json *object, const char *key, const char *const *choices, int fallback);

// The object's own name, or `kind` and `index` joined; in the model's arena.
const char *gltf_name(Gltf *gltf, const Json *object, const char *kind, int index);

// `value` as an index into the member `list` of `owner`, or -1 if it is NULL.
int gltf_index_in(Gltf *gltf, const Json *value, const Json *owner, const char *list);

// The same for one of the file's top lists, and the object at that index, or NULL.
int gltf_index(Gltf *gltf, const Json *value, const char *list);
const Json *gltf_item(Gltf *gltf, const Json *value, const char *list);

// buffers.c

// The path that a `uri` names, or NULL if it holds the data itself, which then goes to `data`.
const char *gltf_resolve_uri(Gltf *gltf, const Json *owner, Bytes *data);

// The bytes of the buffer view that `index` names, decompressed.
Bytes gltf_view(Gltf *gltf, const Json *index);

// accessor.c

typedef enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
} GltfComponent;

// `count` elements of `width` components, all of them inside their buffer.
typedef struct {
    const Json *json; // NULL: there is no such accessor
    int count, width;
    GltfComponent component;
    float divisor;       // of normalised integers; otherwise 1
    const uint8_t *data; // NULL: zeros
    size_t stride;
} Accessor;

// The accessor that `index` names, which may be NULL. Its width must be in the range given.
Accessor gltf_accessor(Gltf *gltf, const Json *index, int least_width, int most_width);

// Writes elements `first` to `first + count - 1`, `stride` floats apart, over zeros. Numbers that are not finite stay
// zero, and make the result false.
bool gltf_read(Gltf *gltf, const Accessor *accessor, int first, int count, float *out, int stride);

// All its elements, packed, in the model's arena. They must be finite.
float *gltf_read_all(Gltf *gltf, const Accessor *accessor);
uint32_t *gltf_read_indices(Gltf *gltf, const Accessor *accessor);

// draco.c: points the accessors at their decoded data. `ids` holds each attribute's number in the Draco mesh.
void gltf_decode_draco(Gltf *gltf, const Json *extension, Accessor *indices, Accessor *const *attributes,
                       const size_t *ids, int attribute_count);

// material.c
void gltf_read_materials(Gltf *gltf);
int gltf_default_material(Gltf *gltf);

// mesh.c
const GltfMesh *gltf_mesh(Gltf *gltf, const Json *index);

// nodes.c
void gltf_read_nodes(Gltf *gltf, int wanted_scene);

// clips.c
void gltf_read_clips(Gltf *gltf);
