// What the readers of every model format share.
#pragma once

#include "base/file.h"
#include "base/string_map.h"
#include "scene/geometry/model.h"
#include <setjmp.h>

// Of vertices, faces or keys in one array.
enum { MAX_MODEL_ELEMENTS = 1 << 28 };

typedef struct {
    const char *path;
    Model *model;
    Arena *arena;   // the model's
    Arena *scratch; // lasts until the import ends
    Report *report;
    Strings *files;
    ARRAY(struct Picture *) pictures;
    StringMap picture_named, morph_named;
    StringMap said;
    size_t bytes_read, numbers_spent;
    jmp_buf escape;
} Importer;

// refusal.c

// The first fault ends the import. `importer_stop` is for one that has been reported.
_Noreturn void importer_stop(Importer *importer);
_Noreturn void importer_refuse(Importer *importer, const char *format, ...) PRINTF_LIKE(2);

// True the first time that it is asked of this text, so that a warning is given once.
bool importer_is_news(Importer *importer, const char *text);

// A whole file, in the scratch arena and followed by a zero byte.
Bytes importer_read(Importer *importer, const char *path);

// A model may unpack to a fixed multiple of the bytes that have been read, so that a small file cannot ask for all the
// memory there is. `importer_affords` spends if it can; `importer_spend` otherwise ends the import.
size_t importer_allowance(const Importer *importer);
bool importer_affords(Importer *importer, size_t count, size_t numbers_each);
void importer_spend(Importer *importer, size_t count, size_t numbers_each);

// importer.c

// Notes that the model depends on this file, whether or not it exists.
void importer_note_file(Importer *importer, const char *path);

// A texture whose texels come later, in importer_make_textures. `name` tells pictures apart and stands in messages.
// Without `encoded` data it is the path of the file to read.
const Texture *importer_texture(Importer *importer, const char *name, Bytes encoded, bool srgb);

// Decodes each picture once, side by side.
bool importer_make_textures(Importer *importer);

// A camera that can see nothing is named in a warning and left out. A light is brought within our ranges.
void importer_add_camera(Importer *importer, const ModelCamera *camera);
void importer_add_light(Importer *importer, Light light);

// A slider that has only the mesh itself for a stop. Those of one name, on any mesh, belong to one morph.
MorphSlider importer_slider(Importer *importer, const char *name);

// Makes one vertex's weights add up to 1. If it has none, it follows `fallback_joint`.
void normalize_influences(int32_t *joints, float *weights, int count, int fallback_joint);

// The formats. Each fills in the model, which is then still to be finished. Scene -1 is the file's own choice.
void gltf_import(Importer *importer, Bytes file, int scene);
void obj_import(Importer *importer, Bytes file);
void fbx_import(Importer *importer, Bytes file); // changes the bytes
void ply_import(Importer *importer, Bytes file);
void stl_import(Importer *importer, Bytes file);
