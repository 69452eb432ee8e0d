// A user's shader: one file, compiled, with a table of its uniforms like that of any other parameters.
#pragma once

#include "program/remarks.h"
#include "program/source.h"
#include "program/spirv/translate.h"
#include "program/use.h"

// What a sampler reads: one map, a cube's faces, an array's layers or a volume's slices.
typedef struct {
    const Map *maps;
    int count;
    const Texture *volume; // the slices joined (image/volume.h), or NULL
    bool is_cube;          // the maps are whole cubes, of faces that agree
    bool is_picture;       // of the frame: a read at a texel's centre must give just that texel
} MapList;

// With an entry for each layer or face of a file that has several. A use's values keep the list as it was written,
// since keyframes move its entries.
MapList map_list_spread(MapList list, Arena *arena);

typedef enum { HELD_AS_WORD, HELD_AS_BOOL, HELD_AS_MAP, HELD_AS_MAP_LIST, HELD_NOWHERE } HeldAs;

// Where one of a module's uniform words comes from.
typedef struct {
    const char *supplied; // the name of a uniform of ours, such as ts_time; or NULL
    int offset;           // in bytes: in that, or else in the struct that the table fills
    HeldAs held;
    const char *name; // of the user's uniform or member,
    const Type *item; // and the type of one of its values
} UniformWord;

// What one of the user's own samplers was given in `values`. It is empty for any other word.
static inline MapList uniform_maps(const UniformWord *word, const void *values)
{
    const char *field = (const char *)values + word->offset;
    return word->held == HELD_AS_MAP        ? (MapList){(const Map *)field, 1}
           : word->held == HELD_AS_MAP_LIST ? *(const MapList *)field
                                            : (MapList){0};
}

typedef struct UserShader {
    Module module;
    const char *text; // all that was compiled; NULL for a .spv file
    ParamTable table;
    const UniformWord *words;
    int word_count;
    // If asked for, it is compiled again with mediump at 16 bits. The two point to each other.
    const struct UserShader *in_halves, *original;
    uint64_t serial; // base/serial.h
} UserShader;

// NULL after an error.
const UserShader *shader_load(const SourceRequest *request, Arena *arena, Arena *scratch, Report *report);

// The same from SPIR-V. `source` is what it was compiled from, or NULL.
UserShader *shader_of_spirv(const char *path, Bytes spirv, const ShaderSource *source, Arena *arena, Arena *scratch,
                            Report *report);

// A module's uniforms, each with the first of its words. A block's members are uniforms of their own.
typedef ARRAY(Member) UniformList;
UniformList module_uniforms(const Module *module, Arena *arena);

// uniforms.c: fills `table` and `words`. False after an error.
bool shader_find_uniforms(UserShader *shader, const Remarks *remarks, Arena *arena, Arena *scratch, Report *report);

// For another compilation of the same source: its uniforms are read from what the original's table fills.
void shader_share_uniforms(UserShader *shader, const UserShader *original, Arena *arena);

// A bit for each hook that it defines.
unsigned shader_hooks(const UserShader *shader);
