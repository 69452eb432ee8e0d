// Textures from files of any format.
#pragma once

#include "base/file.h"
#include "image/gpu/stored.h"

// A picture, or what a DDS or KTX file holds.
typedef struct {
    const char *name;
    Image image;
    const StoredTexture *stored; // or NULL
} TextureFile;

// Without `contents`, it reads the file of that name. The result may point into `contents`.
// With `texture_arena`, a picture may be made there, for one texture that is not premultiplied to take over.
bool texture_file_read(const char *name, Bytes contents, Arena *arena, Arena *texture_arena, TextureFile *out,
                       Report *report);

typedef struct {
    bool srgb;          // for a file that does not say
    bool srgb_is_given; // by the user, and so for any file
    bool holds_data;    // for certain, which a user's sampler never says
    bool premultiply;
    bool is_whole; // its reader takes arrays, cubes and volumes
    bool has_layer;
    int layer;
} TextureUse;

// NULL after an error.
const Texture *texture_from_file(const TextureFile *file, TextureUse use, Arena *arena, Arena *scratch, Report *report);
