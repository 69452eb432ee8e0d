// The geometry of scene.gltf: its meshes, with their accessors and buffer views, and scene.bin.
#pragma once

#include "export/exporter.h"
#include "scene/geometry/model.h"

typedef struct {
    Arena *arena;
    FileWriter *buffer;
    size_t buffer_size;
    Writer meshes, accessors, views;
    int accessor_count;
    Numbering geometries, pairs, skins;
    ARRAY(struct Geometry) known;
    ARRAY(int) bind_accessors;
} GltfMeshes;

typedef struct {
    const Draw *draw, *previous; // the same draw one frame earlier
    unsigned uv_sets;            // that its glTF material reads, and that it must therefore have
    const ModelPart *unposed;    // NULL, or what the draw's mesh was deformed from
    const Skin *skin;            // of that, or NULL
} GltfDraw;

// A glTF mesh has a material, so there is one for each pair that is drawn; those of one Mesh share their accessors.
int gltf_mesh_of(GltfMeshes *gltf, const GltfDraw *drawn);

// The accessor of a skin's inverse bind matrices.
int gltf_binds_of(GltfMeshes *gltf, const Skin *skin);
