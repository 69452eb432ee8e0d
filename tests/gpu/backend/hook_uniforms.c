#include "hook_uniforms.h"

#include "glsl.h"
#include "plan.h"
#include "textures.h"
#include <stdlib.h>
#include <string.h>

// Past those of device.h: one for each pass, and then one for each texture of a user's.
enum { PICTURE_UNIT = SCRATCH_UNIT + 1, USER_UNIT = PICTURE_UNIT + SHOW_COUNT, MOST_UNITS = 192 };

int picture_unit(const char *uniform)
{
    if (strcmp(uniform, "ts_opaque") == 0)
        return OPAQUE_UNIT;
    for (int pass = 0; pass < SHOW_COUNT; pass++)
        if (strncmp(uniform, "ts_", 3) == 0 && strcmp(uniform + 3, pass_names[pass]) == 0)
            return PICTURE_UNIT + pass;
    return -1;
}

static GLenum target_of(const Spirv *spirv, const uint32_t *type, const char *name)
{
    while (OPCODE(type) != SpvOpTypeImage)
        type = spirv_part(spirv, type, 0);
    SpvDim dimensions = type[3];
    bool compares = type[4] == 1, arrayed = type[5];
    if (compares || OPCODE(spirv->definitions[type[2]]) != SpvOpTypeFloat || dimensions == SpvDim1D ||
        (arrayed && dimensions == SpvDimCube))
        refuse(format_text("1D, integer, shadow and cube array samplers, such as %s", name));
    return dimensions == SpvDimCube ? GL_TEXTURE_CUBE_MAP
           : dimensions == SpvDim3D ? GL_TEXTURE_3D
           : arrayed                ? GL_TEXTURE_2D_ARRAY
                                    : GL_TEXTURE_2D;
}

// `index` is a cube's face, an array's layer or a volume's slice.
static void upload_level(GLenum target, int index, int level, int width, int height, const float *texels)
{
    if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY)
        glTexSubImage3D(target, level, 0, 0, index, width, height, 1, GL_RGBA, GL_FLOAT, texels);
    else
        glTexSubImage2D(target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + index, level, 0, 0, width,
                        height, GL_RGBA, GL_FLOAT, texels);
}

static void upload_map(const Scene *scene, const cJSON *map, GLenum target, int index, int levels)
{
    const cJSON *texture = texture_of(scene, map);
    float *texels = texture_read_floats(scene, texture), *next = texels;
    for (int level = 0; level < levels; level++) {
        int width = MAX(json_int(texture, "width") >> level, 1), height = MAX(json_int(texture, "height") >> level, 1);
        for (int slice = 0; slice < texture_depth(texture, level); slice++, next += (size_t)width * height * 4)
            upload_level(target, index + slice, level, width, height, next);
    }
    free(texels);
}

static bool is_tiled(const cJSON *map)
{
    float transform[6];
    json_floats(map, "transform", transform, 6);
    for (int i = 0; i < 6; i++)
        if (transform[i] != (float)(i == 0 || i == 3))
            return true;
    return false;
}

// OpenGL has one sampler for all layers.
static void check_layer(const cJSON *map, const cJSON *first, GLenum target, const char *name)
{
    static const char *const keys[] = {"filter", "wrap_u", "wrap_v"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (target == GL_TEXTURE_2D_ARRAY && !json_is(map, keys[i], json_string(first, keys[i])))
            refuse(format_text("layers that differ in %s, as in %s", keys[i], name));
    if (target != GL_TEXTURE_CUBE_MAP && target != GL_TEXTURE_2D && is_tiled(map))
        refuse(format_text("layers or slices that are tiled, moved or turned, as in %s", name));
}

// `value` is a map, a list of maps, or null, which reads as black.
static void upload_texels(const Scene *scene, const cJSON *value, GLenum target)
{
    const cJSON *first = cJSON_IsArray(value) ? value->child : value;
    const cJSON *json = cJSON_IsNull(value) ? NULL : texture_of(scene, first);
    int count = cJSON_IsArray(value) ? cJSON_GetArraySize(value) : 1, levels = json ? json_int(json, "levels") : 1;
    int width = json ? json_int(json, "width") : 1, height = json ? json_int(json, "height") : 1;
    int depth = json ? texture_depth(json, 0) : 1;
    if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY)
        glTexStorage3D(target, levels, GL_RGBA32F, width, height, count * depth);
    else
        glTexStorage2D(target, levels, GL_RGBA32F, width, height);
    const float nothing[4] = {0, 0, 0, 1};
    for (int face = 0; !json && face < (target == GL_TEXTURE_CUBE_MAP ? 6 : 1); face++)
        upload_level(target, face, 0, 1, 1, nothing);
    bool joins_slices = json && target == GL_TEXTURE_3D && depth == 1;
    for (int i = 0; json && i < count; i++)
        upload_map(scene, cJSON_IsArray(value) ? cJSON_GetArrayItem(value, i) : value, target, i,
                   joins_slices ? 1 : levels);
    if (joins_slices)
        glGenerateMipmap(target);
}

static void upload(const Scene *scene, const cJSON *value, GLenum target, int unit, const char *name)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    if (cJSON_IsNull(value) || !texture_upload_blocks(scene, value, target))
        upload_texels(scene, value, target);
    if (!value || cJSON_IsNull(value))
        return;
    const cJSON *first = cJSON_IsArray(value) ? value->child : value;
    for (const cJSON *map = first; map && cJSON_IsArray(value); map = map->next)
        check_layer(map, first, target, name);
    GLuint sampler = sampler_of_map(scene, first);
    GLint wrap;
    glGetSamplerParameteriv(sampler, GL_TEXTURE_WRAP_T, &wrap);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_R, wrap);
    glBindSampler(unit, sampler);
}

// An array of samplers takes units in a row.
static int unit_for(const UniformWriter *writer, const uint32_t *type, const cJSON *value, const char *name)
{
    static struct {
        const cJSON *value;
        GLenum target;
    } held[MOST_UNITS];
    static int next = USER_UNIT;
    GLenum target = target_of(writer->spirv, type, name);
    for (int unit = USER_UNIT; unit < next; unit++)
        if (held[unit].target == target && cJSON_Compare(held[unit].value, value, true))
            return unit;
    int first = next, count = spirv_part_count(writer->spirv, type);
    GLint limit;
    glGetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &limit);
    if (first + MAX(count, 1) > MIN(limit, MOST_UNITS))
        refuse("so many textures in users' shaders");
    held[first].value = value, held[first].target = target;
    for (int i = 0; i < MAX(count, 1); i++)
        upload(writer->scene, count ? cJSON_GetArrayItem(value, i) : value, target, next++, name);
    return first;
}

// `value` is the first of the items that the type takes, and the result is the item after them.
static const cJSON *write_value(const UniformWriter *writer, const char *path, const uint32_t *type, const cJSON *value)
{
    const Spirv *spirv = writer->spirv;
    int count = spirv_part_count(spirv, type);
    if (!value)
        fail("the export lacks a uniform's value");
    if (spirv_is_opaque(spirv, type))
        refuse("samplers in a uniform struct");
    if (OPCODE(type) == SpvOpTypeFloat)
        glsl(writer->statements, "    %s = %f;\n", path, value->valuedouble);
    if (OPCODE(type) == SpvOpTypeBool)
        glsl(writer->statements, "    %s = %b;\n", path, cJSON_IsTrue(value));
    if (OPCODE(type) == SpvOpTypeInt)
        fprintf(writer->statements, "    %s = %s(%uu);\n", path, type[3] ? "int" : "uint",
                cJSON_IsTrue(value) ? 1 : (uint32_t)(int64_t)value->valuedouble);
    // A matrix is one list, so its columns have none of their own.
    const cJSON *item = cJSON_IsArray(value) || cJSON_IsObject(value) ? value->child : value;
    for (int i = 0; i < count; i++) {
        char *part = format_text(OPCODE(type) == SpvOpTypeStruct ? "%s._m%d" : "%s[%d]", path, i);
        item = write_value(writer, part, spirv_part(spirv, type, i), item);
        free(part);
    }
    return count && !value->child ? item : value->next;
}

static bool write_sampler(const UniformWriter *writer, int id, const uint32_t *type, const cJSON *value)
{
    const char *name = writer->spirv->names[id];
    float transform[6] = {1, 0, 0, 1};
    if (cJSON_IsObject(value))
        json_floats(value, "transform", transform, 6);
    glsl(writer->macros, "#define %s_unit_%d %d\n", writer->prefix, id,
         picture_unit(name) >= 0 ? picture_unit(name) : unit_for(writer, type, value, name));
    glsl(writer->macros, "#define %s_ts_tiling_%d mat3x2(%n)\n", writer->prefix, id, 6, transform);
    bool tiles = cJSON_IsObject(value) && is_tiled(value);
    FOR_EACH_JSON (map, OPCODE(type) == SpvOpTypeArray ? value : NULL)
        tiles |= cJSON_IsObject(map) && is_tiled(map);
    return tiles;
}

bool write_uniforms(const UniformWriter *writer, const cJSON *values)
{
    const Spirv *spirv = writer->spirv;
    bool tiles = false;
    FOR_EACH_INSTRUCTION (in, spirv) {
        if (!spirv_is_uniform(in))
            continue;
        const uint32_t *type = spirv_type_of(spirv, in[2]);
        const char *name = spirv->names[in[2]], *path = format_text("%s_%u", writer->prefix, in[2]);
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(values, name);
        if (in[3] != SpvStorageClassUniformConstant) // a block
            for (int i = 0; i < spirv_part_count(spirv, type); i++)
                write_value(writer, format_text("%s._m%d", path, i), spirv_part(spirv, type, i),
                            cJSON_GetObjectItemCaseSensitive(values, spirv_member_name(spirv, type, i)));
        else if (!spirv_is_opaque(spirv, type))
            write_value(writer, path, type, value);
        else if (OPCODE(type) != SpvOpTypeSampler)
            tiles |= write_sampler(writer, (int)in[2], type, value);
    }
    return tiles;
}
