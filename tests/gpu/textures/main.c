// texture-scenes FOLDER SEED: writes a file of random blocks for each GPU format, and a scene that shows it.
#include "support/gpu_files.h"
#include <stdio.h>
#include <stdlib.h>

static Arena arena;
static Report report;
static const char *folder;

// Most random ASTC blocks are illegal, and GPUs may show those as they like. Legal ones give no magenta as sRGB.
static Bytes legal_blocks(FileShape shape, int layer, int level, Arena *memory)
{
    Bytes blocks = random_blocks(shape, layer, level, memory);
    GpuFormat format = format_of_shape(shape);
    if (format.codec != CODEC_ASTC || !astc_open("texture-scenes", &report))
        return blocks;
    AstcDecoder *decoder = astc_decoder_new(&format, true, memory);
    Image texels = image_new(format.block_width, format.block_height, PIXEL_BYTE, memory);
    uint32_t tries = 0;
    for (uint8_t *block = (uint8_t *)blocks.data; block < blocks.data + blocks.size;) {
        astc_decode(decoder, block, &texels);
        if (!memmem(texels.bytes, 4 * image_pixel_count(&texels), "\xff\0\xff\xff", 4))
            block += format.size;
        else
            for (int i = 0; i < format.size; i++, tries++)
                block[i] = (uint8_t)(256 * RANDOM(shape.seed, layer, level, tries));
    }
    return blocks;
}

// Halves that stay below 1.
static Bytes modest_halves(FileShape shape, int layer, int level, Arena *memory)
{
    Bytes blocks = random_blocks(shape, layer, level, memory);
    for (size_t i = 1; i < blocks.size; i += 2)
        ((uint8_t *)blocks.data)[i] = 0x30 + blocks.data[i] % 12;
    return blocks;
}

static void write_scene(const char *kind, FileShape shape, const char *keys)
{
    GpuFormat format = format_of_shape(shape);
    const char *name = arena_printf(&arena, "%s_%s_%u", kind, format.name, shape.vk_format);
    BlockMaker *make = format.codec == CODEC_PLAIN && format.numbers == NUMBERS_SFLOAT ? modest_halves : legal_blocks;
    bool as_dds = format.codec < CODEC_ETC2 && format.codes[API_DXGI][format.srgb] && format.srgb;
    Bytes file = (as_dds ? dds_file : ktx2_file)(shape, make, &arena);
    const char *file_name = arena_printf(&arena, "%s.%s", name, as_dds ? "dds" : "ktx2");
    file_write(path_join(folder, file_name, &arena), &file, 1, &report);

    Text scene = {&arena};
    text_add(&scene, "{\"image\": {\"width\": 192, \"height\": 128}, \"camera\": {\"position\": [0, 0, 2.2], "
                     "\"target\": [0, 0, 0]},\n");
    for (const char *c = keys; *c; c++)
        if (*c == '$')
            text_printf(&scene, "\"%s\"", file_name);
        else
            text_add_bytes(&scene, *c == '\'' ? "\"" : c, 1);
    text_add(&scene, "}\n");
    file_write_string(arena_printf(&arena, "%s/%s.json", folder, name), text_string(&scene), &report);
    arena_reset(&arena);
}

// Bare texels on the left, filtered ones on the right, and the levels on a floor.
#define CARDS                                                                                                    \
    "'meshes': {'card': {'shape': 'plane'}}, 'objects': [\n"                                                     \
    " {'mesh': 'card', 'material': 'bare', 'position': [-0.7, 0.3, 0], 'rotation': [90, 0, 0], 'scale': 1.3},\n" \
    " {'mesh': 'card', 'material': 'near', 'position': [0.7, 0.3, 0], 'rotation': [90, 0, 0], 'scale': 1.3},\n"  \
    " {'mesh': 'card', 'material': 'far', 'position': [0, -0.7, -4], 'scale': 12}],\n"

static const char colors[] = CARDS
    "'background': 0.3, 'materials': {\n"
    " 'bare': {'type': 'unlit', 'albedo': 1, 'alpha_mode': 'sorted', 'albedo_map': {'file': $, 'filter': 'nearest'}},\n"
    " 'near': {'type': 'unlit', 'albedo': 1, 'alpha_mode': 'sorted', 'albedo_map': {'file': $, 'tiling': 0.3}},\n"
    " 'far': {'type': 'unlit', 'albedo': 1, 'albedo_map': {'file': $, 'tiling': 3}}}";

static const char normals[] = CARDS "'lights': [{'type': 'directional', 'direction': [-1, -1, -2]}], 'materials': {\n"
                                    " 'bare': {'roughness': 0.5, 'normal_map': {'file': $, 'filter': 'nearest'}},\n"
                                    " 'near': {'roughness': 0.5, 'normal_map': {'file': $, 'tiling': 0.3}},\n"
                                    " 'far': {'roughness': 0.5, 'normal_map': {'file': $, 'tiling': 3}}}";

static void write_shader_scene(const char *kind, FileShape shape, const char *sampler, const char *place)
{
    file_write_string(arena_printf(&arena, "%s/%s.glsl", folder, kind),
                      arena_printf(&arena,
                                   "uniform %s texels;\n"
                                   "void ts_surface(TsFragment f, inout TsSurface s) {\n"
                                   "    s.albedo = texture(texels, %s).rgb;\n}\n",
                                   sampler, place),
                      &report);
    write_scene(kind, shape,
                arena_printf(&arena,
                             "'meshes': {'ball': {'shape': 'sphere'}}, 'objects': [\n"
                             " {'mesh': 'ball', 'material': 'it', 'scale': 1.6}, {'mesh': 'ball', 'material': 'it', "
                             "'position': [1.1, 0, 0], 'scale': 0.3}],\n"
                             "'materials': {'it': {'type': 'unlit', 'shader': '%s.glsl', 'uniforms': {'texels': $}}}",
                             kind));
}

int main(int count, char **arguments)
{
    enum {
        FIRST_BLOCKS = 131,
        BC1_SRGB = 134,
        BC5 = 141,
        BC7_SRGB = 146,
        ETC2 = 151,
        ASTC_4X4 = 157,
        ASTC_6X5_SRGB = 164,
        LAST_BLOCKS = 184
    };
    enum { R5G6B5 = 4, RG8_SNORM = 17, BGRA8_SRGB = 50, RGB10_A2 = 64, RGBA16F = 97 };
    if (count != 3)
        return fputs("usage: texture-scenes FOLDER SEED\n", stderr), 2;
    folder = arguments[1];
    uint32_t seed = (uint32_t)strtoul(arguments[2], NULL, 10);
    for (uint32_t vk = 1; vk <= LAST_BLOCKS; vk++) {
        if (vk < FIRST_BLOCKS && vk != R5G6B5 && vk != RG8_SNORM && vk != BGRA8_SRGB && vk != RGB10_A2 && vk != RGBA16F)
            continue;
        // Sides that are no multiple of a block, and chains that stop short, take turns with the usual ones.
        FileShape shape = {vk, vk % 3 ? 64 : 54, vk % 3 ? 32 : 37, .levels = vk % 2 ? 6 : 3, .seed = seed + vk};
        GpuFormat format = format_of_shape(shape);
        write_scene("color", shape, colors);
        if (format.channels == 2 || vk == ASTC_4X4)
            write_scene("normal", shape, normals);
    }
    static const uint32_t layered[] = {BGRA8_SRGB, BC1_SRGB, BC5, BC7_SRGB, ETC2, ASTC_6X5_SRGB};
    for (int i = 0; i < COUNT_OF(layered); i++) {
        write_shader_scene("cube", (FileShape){layered[i], 16, 16, .faces = 6, .levels = 5, seed}, "samplerCube",
                           "f.normal");
        write_shader_scene("array", (FileShape){layered[i], 32, 16, .layers = 3, .levels = 4, seed}, "sampler2DArray",
                           "vec3(f.uv, 1.0 + 1.4 * f.normal.y)");
        write_shader_scene("volume", (FileShape){layered[i], 16, 12, 6, .levels = 4, seed}, "sampler3D",
                           "0.6 * f.normal");
    }
    write_scene(
        "sky", (FileShape){BC7_SRGB, 8, 8, .faces = 6, .seed = seed},
        "'environment': $, 'meshes': {'ball': {'shape': 'sphere'}}, 'objects': [{'mesh': 'ball', 'material': 'it'}],\n"
        "'materials': {'it': {'metallic': 1, 'roughness': 0.1}}");
    arena_free(&arena);
    fputs(report.text, stderr);
    return (int)report.status;
}
