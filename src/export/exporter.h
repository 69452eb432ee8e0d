// What the parts of an export share.
#pragma once

#include "base/string_map.h"
#include "json/writer.h"
#include "scene/pose.h"

// Numbers things in the order in which they first come.
typedef struct {
    StringMap places;
    int count;
} Numbering;

typedef struct {
    const Pose *pose;     // after ts_vertex
    const Pose *unhooked; // before it, which is what scene.gltf holds
    const Pose *previous; // the same one frame earlier, for velocity
    Eye eye;              // the pose's, with the planes that a projection needs
    bool is_unposed;
    const char *folder;
    Arena *arena;
    Report *report;
    Writer frame; // frame.json
    Numbering texture_numbers;
    ARRAY(const Texture *) textures;
    Numbering shader_numbers;
    ARRAY(const struct UserShader *) shaders;
    Numbering image_numbers;
    ARRAY(struct GltfImage) images;
} Exporter;

// Returns whether the name is new.
static inline bool number_named(Numbering *numbering, const char *name, Arena *arena, int *number)
{
    const int *known = string_map_get(&numbering->places, name);
    *number = known ? *known : numbering->count++;
    if (!known)
        string_map_put(&numbering->places, name, arena_copy(arena, number, 1, sizeof *number), arena);
    return !known;
}

// The same for a thing that is told by an address and a number.
static inline bool number_of(Numbering *numbering, const void *thing, int variant, Arena *arena, int *number)
{
    return number_named(numbering, arena_printf(arena, "%p %d", thing, variant), arena, number);
}

// For the items of one of scene.gltf's top lists.
static inline Writer list_writer(Arena *arena)
{
    return (Writer){.text.arena = arena, .depth = 2};
}

static inline bool matrices_equal(const Mat4 *a, const Mat4 *b)
{
    for (int i = 0; i < 16; i++)
        if (a->m[i / 4][i % 4] != b->m[i / 4][i % 4])
            return false;
    return true;
}

void export_camera(Exporter *exporter);

// The nearest and farthest forward depth of anything drawn, a little widened.
Vec2 depth_range(const Pose *pose, const Mat4 *view);

// color_table.c: the member "color_table", and its file.
#define COLOR_TABLE_FILE "color_table.bin"
void export_color_table(Exporter *exporter);
bool export_color_entries(const Exporter *exporter);

// gltf.c
struct GltfMaterials;
bool export_gltf(Exporter *exporter, const struct GltfMaterials *materials);

// lights.c. A light's own space has it at the origin, shining down −Z.
Mat4 light_placement(const Light *light, Vec3 scale);
void export_lights(Exporter *exporter);

// parameters.c: every row of a table, as members of the open object.
void export_parameters(Exporter *exporter, const ParamTable *table, int variant, const void *values);

// reflections.c
#define PANORAMA_FILE "images/panorama.hdr"
void export_reflections(Exporter *exporter);
bool export_panorama(const Exporter *exporter);

// shaders.c. A use is the member "shader"; `material` may be NULL. The list of shaders follows all uses, and writes the
// files.
void export_shader_use(Exporter *exporter, const ShaderUse *use, const Material *material);
const char *export_shader_name(const Exporter *exporter, int number, bool of_source);
bool export_shaders(Exporter *exporter);

// textures.c. A texture's number is its place in frame.json's list, which comes last and writes the files.
int export_texture_number(Exporter *exporter, const Texture *texture);
const char *export_texture_name(const Exporter *exporter, int number);
const char *export_blocks_name(const Exporter *exporter, int number); // NULL unless it is compressed
void export_map(Exporter *exporter, const char *key, const Map *map);
bool export_textures(Exporter *exporter);
