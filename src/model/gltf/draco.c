// KHR_draco_mesh_compression.
#include "model/draco/draco.h"
#include "model/gltf/gltf.h"

static void take_attribute(Gltf *gltf, const Json *extension, const DracoMesh *mesh, size_t id, Accessor *accessor)
{
    for (int i = 0; i < mesh->attributes.count; i++) {
        const DracoAttribute *found = &mesh->attributes.items[i];
        if (found->id != id || found->width < accessor->width)
            continue;
        // Encoders differ in which of the two they mark as normalised.
        bool stays_whole = accessor->component != GLTF_FLOAT && accessor->divisor == 1;
        accessor->divisor = !found->is_integer || stays_whole ? 1
                            : found->divisor != 1             ? found->divisor
                                                              : accessor->divisor;
        accessor->component = GLTF_FLOAT;
        accessor->data = (const uint8_t *)found->values;
        accessor->stride = found->width * sizeof(float);
        return;
    }
    gltf_refuse(gltf, extension, "the compressed mesh has no attribute %zu of %d components", id, accessor->width);
}

void gltf_decode_draco(Gltf *gltf, const Json *extension, Accessor *indices, Accessor *const *attributes,
                       const size_t *ids, int attribute_count)
{
    Bytes packed = gltf_view(gltf, gltf_required(gltf, extension, "bufferView"));
    if (!indices->json || indices->count % 3 != 0 || attribute_count == 0)
        gltf_refuse(gltf, extension, "needs attributes, and indices for whole triangles");
    const char *place =
        arena_printf(gltf->importer->scratch, "bufferViews.%zu", gltf_whole(gltf, extension, "bufferView", 0));
    DracoMesh mesh = draco_decode(gltf->importer, place, packed, attributes[0]->count, indices->count / 3);
    for (int i = 0; i < attribute_count; i++)
        take_attribute(gltf, extension, &mesh, ids[i], attributes[i]);
    *indices = (Accessor){indices->json, indices->count, 1, GLTF_UNSIGNED_INT, 1, (const uint8_t *)mesh.indices, 4};
}
