// The materials of scene.gltf, with their textures and samplers: as much of each as glTF can say.
#pragma once

#include "export/exporter.h"

typedef struct GltfMaterials {
    Writer materials, textures, samplers; // the items of those lists
    Strings extensions;                   // that they use
    unsigned *uv_sets;                    // NEEDS_UV and NEEDS_UV2, for each material
    Numbering texture_numbers, sampler_numbers;
} GltfMaterials;

// They have the same indices as frame.json's. This numbers the pictures, and writes no file.
GltfMaterials gltf_materials_of(Exporter *exporter);
