// The pictures of scene.gltf's materials. glTF has only 8-bit files and fixed channels, so each is put together from
// the maps that a material reads.
#pragma once

#include "export/exporter.h"

typedef struct GltfImage {
    const Map *whole;      // gives all four channels; NULL is white
    const Map *factors[4]; // each multiplies one channel, or is NULL
    Channel reads[4];      // the channel of a factor's own texture
    bool srgb;
    bool is_normal_map, rebuilds_blue;
    bool straightens; // undoes `premultiply`
} GltfImage;

// The map whose sampler and transform the picture takes, or NULL if it has none at all.
const Map *gltf_image_leader(const GltfImage *image);

// Whether the file will hold just what the maps do.
bool gltf_image_is_exact(const GltfImage *image);

// Equal pictures have one number.
int gltf_image_number(Exporter *exporter, const GltfImage *image);
const char *gltf_image_name(const Exporter *exporter, int number);

// Writes the files, and the member "images".
bool gltf_write_images(Exporter *exporter, Writer *writer);
