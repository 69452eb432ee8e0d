#include "textures.h"

#include <GLES2/gl2ext.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    GLuint textures[MAX_MAPS], samplers[MAX_MAPS];
    GLuint shadow_samplers[MAX_MAPS]; // a driver may filter anisotropically even at a level that the shader names
    int count;
} Bindings;

struct Textures {
    Bindings *materials;
};

typedef enum { RGBA8, SRGB8_ALPHA8, RGBA32F } Format;

static Format format_of(const cJSON *texture)
{
    return JSON_CHOICE(json_get(texture, "format"), "rgba8", "srgb8_alpha8", "rgba32f");
}

const cJSON *texture_of(const Scene *scene, const cJSON *map)
{
    return cJSON_GetArrayItem(json_get(scene->json, "textures"), json_int(map, "texture"));
}

// The levels as they are stored, without the file's header.
static void *read_texels(const Scene *scene, const cJSON *texture, size_t *size)
{
    char *file = read_file(scene->folder, json_string(texture, "file"), size);
    *size -= json_int(texture, "offset");
    return memmove(file, file + json_int(texture, "offset"), *size);
}

float *texture_read_floats(const Scene *scene, const cJSON *texture)
{
    size_t size;
    uint8_t *bytes = read_texels(scene, texture, &size);
    Format format = format_of(texture);
    if (format == RGBA32F)
        return (float *)bytes;
    float color_of[256], *floats = NEW(float, size);
    for (int i = 0; i < 256; i++) {
        double x = i / 255.0;
        color_of[i] = (float)(format == RGBA8 ? x : x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
    }
    for (size_t i = 0; i < size; i++)
        floats[i] = i % 4 < 3 ? color_of[bytes[i]] : (float)bytes[i] / 255;
    free(bytes);
    return floats;
}

int texture_depth(const cJSON *texture, int level)
{
    return json_find(texture, "depth") ? MAX(json_int(texture, "depth") >> level, 1) : 1;
}

static void upload_blocks(const Scene *scene, const cJSON *texture, GLenum target, int index)
{
    const cJSON *blocks = json_get(texture, "blocks");
    char *file = read_file(scene->folder, json_string(blocks, "file"), NULL);
    int level = 0, format = json_int(blocks, "gl_format");
    FOR_EACH_JSON (place, json_get(blocks, "levels")) {
        int w = MAX(json_int(texture, "width") >> level, 1), h = MAX(json_int(texture, "height") >> level, 1);
        const char *data = file + json_int(place, "offset");
        if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY)
            glCompressedTexSubImage3D(target, level, 0, 0, index, w, h, texture_depth(texture, level), format,
                                      json_int(place, "size"), data);
        else
            glCompressedTexSubImage2D(target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + index, level,
                                      0, 0, w, h, format, json_int(place, "size"), data);
        level++;
    }
    free(file);
}

static GLenum block_format_of(const cJSON *texture)
{
    return json_find(texture, "blocks") ? json_int(json_get(texture, "blocks"), "gl_format") : 0;
}

bool texture_upload_blocks(const Scene *scene, const cJSON *maps, GLenum target)
{
    int count = cJSON_IsArray(maps) ? cJSON_GetArraySize(maps) : 1;
    const cJSON *first = cJSON_IsArray(maps) ? maps->child : maps, *map = first, *texture = texture_of(scene, first);
    GLenum format = block_format_of(texture);
    for (int i = 0; i < count; i++, map = map->next)
        if (!format || block_format_of(texture_of(scene, map)) != format)
            return false;
    const char *name = json_string(json_get(texture, "blocks"), "format");
    // Joined slices have no blocks for their levels. OpenGL ES has no volumes of BC1 to BC3, which NVIDIA takes and
    // then reads in an order of its own.
    if (target == GL_TEXTURE_3D && (texture_depth(texture, 0) == 1 || (name[0] == 'b' && name[2] <= '3')))
        return false;
    bool lacks_hdr = strstr(name, "_hdr") && !strstr((const char *)glGetString(GL_EXTENSIONS), "compression_astc_hdr");
    int width = json_int(texture, "width"), height = json_int(texture, "height"), levels = json_int(texture, "levels");
    device_check();
    if (!lacks_hdr && (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY))
        glTexStorage3D(target, levels, format, width, height, count * texture_depth(texture, 0));
    else if (!lacks_hdr)
        glTexStorage2D(target, levels, format, width, height);
    if (lacks_hdr || glGetError()) {
        fprintf(stderr, "%s lacks %s for this kind of texture, and gets it decoded\n", glGetString(GL_RENDERER), name);
        return false;
    }
    map = first;
    for (int i = 0; i < count; i++, map = map->next)
        upload_blocks(scene, texture_of(scene, map), target, i);
    return true;
}

// llvmpipe filters floats faster than sRGB bytes.
static GLuint upload(const Scene *scene, const cJSON *map, bool exact)
{
    GLuint texture;
    glGenTextures(1, &texture);
    bind_texture(SCRATCH_UNIT, texture);
    if (texture_upload_blocks(scene, map, GL_TEXTURE_2D))
        return texture;
    const cJSON *json = texture_of(scene, map);
    static const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA32F};
    Format format = !exact && format_of(json) == SRGB8_ALPHA8 ? RGBA32F : format_of(json);
    size_t size;
    char *texels = format == RGBA32F ? (void *)texture_read_floats(scene, json) : read_texels(scene, json, &size);
    int width = json_int(json, "width"), height = json_int(json, "height"), levels = json_int(json, "levels");
    glTexStorage2D(GL_TEXTURE_2D, levels, formats[format], width, height);
    const char *next = texels;
    for (int level = 0; level < levels; level++) {
        int w = MAX(width >> level, 1), h = MAX(height >> level, 1);
        glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, w, h, GL_RGBA, format == RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE,
                        next);
        next += (size_t)w * h * (format == RGBA32F ? 16 : 4);
    }
    free(texels);
    return texture;
}

static GLint wrap_of(const cJSON *map, const char *key)
{
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    return wraps[JSON_CHOICE(json_get(map, key), "repeat", "clamp", "mirror")];
}

// llvmpipe's anisotropic filter reads the wrong texels in a mirrored map, and in one whose sides are not powers of two,
// and ignores the derivatives that an iris gives it, and a choice of the nearest texel or level. As a game would, we do
// without it there. It is also far slower than trilinear, so the tuned mode never uses it.
static bool may_be_anisotropic(const Material *material, const cJSON *map, const cJSON *texture, bool exact)
{
    int width = json_int(texture, "width"), height = json_int(texture, "height");
    bool halves_evenly = (width & (width - 1)) == 0 && (height & (height - 1)) == 0;
    bool mirrors = json_is(map, "wrap_u", "mirror") || json_is(map, "wrap_v", "mirror");
    bool picks = json_is(map, "mag_filter", "nearest") || json_is(map, "min_filter", "nearest") ||
                 json_is(map, "mip_filter", "nearest");
    return (exact && halves_evenly && !mirrors && !picks && !json_is_nonzero(material->json, "iris_depth")) ||
           !strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

static bool is_linear(const cJSON *map, const char *key, bool usually)
{
    return json_find(map, key) ? json_is(map, key, "linear") : usually;
}

static GLuint new_sampler(const cJSON *map, bool may_stretch)
{
    static const GLint filters[3][2] = {{GL_NEAREST, GL_LINEAR},
                                        {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                        {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    int filter = JSON_CHOICE(json_get(map, "filter"), "nearest", "bilinear", "trilinear", "anisotropic");
    int levels = filter < 2 ? 0 : 1 + is_linear(map, "mip_filter", true);
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filters[levels][is_linear(map, "min_filter", filter > 0)]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filters[0][is_linear(map, "mag_filter", filter > 0)]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_of(map, "wrap_u"));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_of(map, "wrap_v"));
    if (may_stretch && json_is(map, "filter", "anisotropic"))
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16);
    return sampler;
}

GLuint sampler_of_map(const Scene *scene, const cJSON *map)
{
    return new_sampler(map, may_be_anisotropic(&(Material){0}, map, texture_of(scene, map), true));
}

Textures *textures_new(const Scene *scene, const Plan *plan)
{
    Textures *textures = NEW(Textures, 1);
    GLuint *uploaded = NEW(GLuint, cJSON_GetArraySize(json_get(scene->json, "textures")));
    textures->materials = NEW(Bindings, scene->material_count);
    for (int i = 0; i < scene->material_count; i++) {
        const Material *material = &scene->materials[i];
        Bindings *bindings = &textures->materials[i];
        for (; bindings->count < material->map_count; bindings->count++) {
            const cJSON *map = material->maps[bindings->count];
            GLuint *texture = &uploaded[json_int(map, "texture")];
            if (!*texture)
                *texture = upload(scene, map, plan->exact);
            bindings->textures[bindings->count] = *texture;
            bindings->samplers[bindings->count] =
                new_sampler(map, may_be_anisotropic(material, map, texture_of(scene, map), plan->exact));
            bindings->shadow_samplers[bindings->count] = new_sampler(map, false);
        }
    }
    free(uploaded);
    return textures;
}

void textures_bind(const Textures *textures, int material, bool for_shadow)
{
    const Bindings *bindings = &textures->materials[material];
    for (int unit = 0; unit < bindings->count; unit++) {
        bind_texture(unit, bindings->textures[unit]);
        glBindSampler(unit, for_shadow ? bindings->shadow_samplers[unit] : bindings->samplers[unit]);
    }
}
