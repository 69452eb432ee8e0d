// Files that were made for a GPU: their blocks, levels, layers and faces.
#include "image/texture_file.h"
#include "support/gpu_files.h"
#include "support/pictures.h"
#include "support/shaders.h"
#include <libdeflate.h>

enum { RGBA8 = 37, BC1_RGB = 131, BC1 = 133, BC1_SRGB, BC2, BC3 = 137, BC4 = 139, BC4_SIGNED, BC5, BC5_SIGNED };
enum { BC6H = 143, BC7 = 145, BC7_SRGB, ASTC_6X5_SRGB = 164 };

static Bytes ktx2_of(FileShape shape)
{
    return ktx2_file(shape, random_blocks, test_arena());
}

static Bytes dds_of(FileShape shape)
{
    return dds_file(shape, random_blocks, test_arena());
}

static void put_word(Bytes file, size_t at, uint32_t word)
{
    memcpy((uint8_t *)file.data + at, &word, sizeof word);
}

static const Texture *try_texture(Bytes file, TextureUse use, Report *report)
{
    TextureFile read;
    return texture_file_read("file", file, test_arena(), NULL, &read, report)
               ? texture_from_file(&read, use, test_arena(), test_arena(), report)
               : NULL;
}

static const Texture *texture_of(Bytes file, TextureUse use)
{
    Report report = {0};
    const Texture *texture = try_texture(file, use, &report);
    if (!texture)
        test_fail("%s", report.text);
    return texture;
}

static const char *refusal(Bytes file)
{
    Report report = {0};
    assert_null(try_texture(file, (TextureUse){0}, &report));
    assert_int_equal(report.status, STATUS_BAD_INPUT);
    return test_printf("%s", report.text);
}

static void assert_texel(Color got, double r, double g, double b, double a, double tolerance)
{
    assert_near(got.r, r, tolerance);
    assert_near(got.g, g, tolerance);
    assert_near(got.b, b, tolerance);
    assert_near(got.a, a, tolerance);
}

static void assert_same_texels(const Texture *a, const Texture *b)
{
    assert_int_equal(a->level_count, b->level_count);
    for (int level = 0; level < a->level_count; level++)
        assert_memory_equal(texture_picture(a, level, 0, test_arena()).bytes,
                            texture_picture(b, level, 0, test_arena()).bytes,
                            (size_t)a->width[level] * a->height[level] *
                                (a->format == TEXELS_LINEAR8 || a->format == TEXELS_SRGB8 ? 4 : 16));
}

// The CRC-32 of what texelFetch gave for 64 × 64 random blocks on an NVIDIA H100 (driver 580.178.04), by VkFormat from
// BC6H on: codes where the format gives bytes, and else floats, with magenta for the NaN of an illegal ASTC block.
TEST(blocks_decode_as_on_a_real_gpu)
{
    static const uint32_t sums[] = {0x73f1971c, 0x81a32cff, 0x1f311411, 0x1f311411, 0xb60de108, 0xb60de108, 0xead4159f,
                                    0xead4159f, 0xa4fb2e2d, 0xa4fb2e2d, 0x1d1b392c, 0x1f02da59, 0x15ff85ff, 0x6997b360,
                                    0xe8dee0fe, 0xc6d4ba82, 0x7d2243d5, 0xf8002101, 0x3abe89b7, 0x2b655263, 0xdddd65f2,
                                    0xb5902206, 0x862cbb5b, 0xffc51b48, 0x588b2fbd, 0x3990eeb8, 0x6a7ec8a5, 0x679ea5c5,
                                    0xd2800cb6, 0x2cf06e9f, 0xb800ac9d, 0x7b0c4acd, 0xa90469b7, 0x3bcfd438, 0xad9db118,
                                    0xf9367e2c, 0xa1ef0b30, 0x5e257c56, 0xb05fc2c9, 0x6ac733d2, 0x52a80121, 0x15b90f20};
    for (uint32_t i = 0; i < COUNT_OF(sums); i++) {
        FileShape shape = {BC6H + i, .seed = 1};
        GpuFormat format = format_of_shape(shape);
        shape.width = 64 * format.block_width, shape.height = 64 * format.block_height;
        Image texels = texture_picture(texture_of(ktx2_of(shape), (TextureUse){0}), 0, 0, test_arena());
        if (libdeflate_crc32(0, texels.bytes, image_pixel_count(&texels) * (texels.format == PIXEL_BYTE ? 4 : 16)) !=
            sums[i])
            test_fail("%s differs, as VkFormat %u", format.name, shape.vk_format);
    }
}

// The tables of the specification's chapters on S3TC and RGTC.
static double spec_color(const uint8_t *block, int texel, int channel, bool always_four)
{
    int c0 = block[0] | block[1] << 8, c1 = block[2] | block[3] << 8, code = block[4 + texel / 4] >> texel % 4 * 2 & 3;
    bool four = always_four || c0 > c1;
    if (channel == 3)
        return four || code != 3;
    int shift = (int[]){11, 5, 0}[channel], most = channel == 1 ? 63 : 31;
    double a = (double)(c0 >> shift & most) / most, b = (double)(c1 >> shift & most) / most;
    return (double[]){a, b, four ? (2 * a + b) / 3 : (a + b) / 2, four ? (a + 2 * b) / 3 : 0}[code];
}

static double spec_channel(const uint8_t *block, int texel, bool is_signed)
{
    uint64_t word;
    memcpy(&word, block, sizeof word);
    int code = (int)(word >> (16 + 3 * texel) & 7);
    int r0 = block[0] - (is_signed && block[0] > 127 ? 256 : 0),
        r1 = block[1] - (is_signed && block[1] > 127 ? 256 : 0);
    double a = max_double(r0 / (is_signed ? 127.0 : 255.0), -1), b = max_double(r1 / (is_signed ? 127.0 : 255.0), -1);
    if (code < 2)
        return code ? b : a;
    if (r0 > r1)
        return ((8 - code) * a + (code - 1) * b) / 7;
    return code == 7 ? 1 : code == 6 ? -is_signed : ((6 - code) * a + (code - 1) * b) / 5;
}

static double spec_value(uint32_t vk, const uint8_t *block, int texel, int c)
{
    if (vk >= BC4)
        return c < (vk >= BC5 ? 2 : 1) ? spec_channel(block + 8 * c, texel, vk % 2 == 0) : c == 3;
    if (c == 3 && vk >= BC2)
        return vk >= BC3 ? spec_channel(block, texel, false) : (block[texel / 2] >> texel % 2 * 4 & 15) / 15.0;
    double value = spec_color(block + (vk >= BC2 ? 8 : 0), texel, c, vk >= BC2 || (vk < BC1 && c == 3));
    return c < 3 && vk % 2 == 0 ? srgb_to_linear(value) : value;
}

TEST(bc1_to_bc5_are_their_exact_fractions_on_every_level_and_slice)
{
    for (uint32_t vk = BC1_RGB; vk <= BC5_SIGNED; vk++)
        for (int odd = 0; odd < 2; odd++) {
            FileShape shape = {vk, odd ? 37 : 32, odd ? 22 : 16, 3, .levels = 6, .seed = vk};
            const Texture *texture = texture_of(ktx2_of(shape), (TextureUse){.is_whole = true});
            for (int level = 0; level < shape.levels; level++) {
                const uint8_t *blocks = random_blocks(shape, 0, level, test_arena()).data;
                int w = texture->width[level], h = texture->height[level];
                for (int z = 0; z < mip_side(3, level); z++) {
                    const float *got = &texture_picture(texture, level, z, test_arena()).colors->r;
                    for (int i = 0; i < 4 * w * h; i++) {
                        int x = i / 4 % w, y = i / 4 / w,
                            block = (z * divide_up(h, 4) + y / 4) * divide_up(w, 4) + x / 4;
                        double value =
                            spec_value(vk, blocks + block * texture->packing->size, y % 4 * 4 + x % 4, i % 4);
                        assert_near(got[i], value, texture_is_srgb(texture) ? 2e-6 : 0x1p-25 + 1e-12);
                    }
                }
            }
        }
}

TEST(dds_and_ktx2_hold_the_same_layers_faces_and_levels)
{
    static const uint32_t formats[] = {RGBA8, BC1, BC5, BC6H, BC7_SRGB, ASTC_6X5_SRGB};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        FileShape shape = {formats[i], 10, 10, .layers = 2, .faces = 6, .levels = 3};
        const Texture *dds = texture_of(dds_of(shape), (TextureUse){.is_whole = true});
        const Texture *ktx2 = texture_of(ktx2_of(shape), (TextureUse){.is_whole = true});
        assert_int_equal(dds->layer_count, 12);
        for (int layer = 0; layer < 12; layer++) {
            const Texture *alone =
                texture_of(ktx2_of((FileShape){formats[i], 10, 10, .levels = 3, .seed = 256 * layer}), (TextureUse){0});
            assert_same_texels(dds->layers[layer], alone);
            assert_same_texels(ktx2->layers[layer], alone);
        }
        assert_same_texels(texture_of(dds_of(shape), (TextureUse){.has_layer = true, .layer = 7}), dds->layers[7]);
    }
}

static Color plain_texel(uint32_t vk, const char *bytes)
{
    Bytes file = ktx2_of((FileShape){vk, 1, 1});
    size_t size = (size_t)format_of_shape((FileShape){vk}).size;
    memcpy((uint8_t *)file.data + file.size - size, bytes, size);
    return texture_texel(texture_of(file, (TextureUse){0}), 0, 0, 0);
}

TEST(plain_formats_have_their_fields_where_vulkan_puts_them)
{
    assert_texel(plain_texel(4, "\x41\x18"), 3 / 31.0, 2 / 63.0, 1 / 31.0, 1, 1e-7);               // R5G6B5
    assert_texel(plain_texel(2, "\x34\x12"), 1 / 15.0, 2 / 15.0, 3 / 15.0, 4 / 15.0, 1e-7);        // R4G4B4A4
    assert_texel(plain_texel(9, "\x33"), 0.2, 0, 0, 1, 1e-7);                                      // R8
    assert_texel(plain_texel(17, "\x80\x7f"), -1, 1, 0, 1, 0);                                     // R8G8, signed
    assert_texel(plain_texel(50, "\0\x80\xff\x33"), 1, srgb_to_linear(128 / 255.0), 0, 0.2, 1e-7); // B8G8R8A8, sRGB
    assert_texel(plain_texel(64, "\x01\x08\x30\x80"), 1 / 1023.0, 2 / 1023.0, 3 / 1023.0, 2 / 3.0, 1e-7); // A2B10G10R10
    assert_texel(plain_texel(97, "\0\xc0\x01\0\0\x7c\x01\x7e"), -2, 0x1p-24, 65504, 0, 0); // halves, up to NaN
    assert_texel(plain_texel(122, "\xc0\x03\x21\x70"), 1, 3, 0.5, 1, 0);                   // B10G11R11
    assert_texel(plain_texel(123, "\0\x01\x01\x80"), 1, 0.5, 0, 1, 0);                     // E5B9G9R9
}

TEST(old_dds_headers_name_their_formats_by_masks_and_letters)
{
    uint32_t words[36] = {0x20534444, 124, 0x1007,   1,      1,    [19] = 32,  0x41,
                          0,          32,  0xff0000, 0xff00, 0xff, 0xff000000, [32] = 0x3300ff66};
    Bytes file = {(uint8_t *)words, sizeof words};
    assert_texel(texture_texel(texture_of(file, (TextureUse){0}), 0, 0, 0), 0, 1, 0.4, 0.2, 1e-7);
    words[20] = 0x40; // no alpha
    assert_near(texture_texel(texture_of(file, (TextureUse){0}), 0, 0, 0).a, 1, 0);
    words[20] = 0x20001, words[22] = 16, words[23] = 0xff, words[26] = 0xff00; // grey and alpha
    assert_texel(texture_texel(texture_of(file, (TextureUse){0}), 0, 0, 0), 0.4, 0.4, 0.4, 1, 1e-7);
    words[20] = 4;
    memcpy(words + 21, "ATI2", 4);
    assert_string_equal(texture_of(file, (TextureUse){0})->packing->name, "bc5");
    memcpy(words + 21, "YUY2", 4);
    assert_contains(refusal(file), "a DDS file of the format \"YUY2\"");
}

TEST(a_file_says_whether_it_is_srgb_unless_it_cannot_or_the_user_does)
{
    const TextureUse color = {true}, data = {.holds_data = true};
    assert_true(texture_is_srgb(texture_of(dds_of((FileShape){BC7, 4, 4}), color)));
    assert_false(texture_is_srgb(texture_of(dds_of((FileShape){BC7, 4, 4}), data)));
    assert_false(texture_is_srgb(texture_of(dds_of((FileShape){BC4, 4, 4}), color)));
    assert_false(texture_is_srgb(texture_of(ktx2_of((FileShape){BC7, 4, 4}), color)));
    assert_true(texture_is_srgb(texture_of(ktx2_of((FileShape){BC7, 4, 4}), (TextureUse){true, true})));
    Report report = {0};
    assert_true(texture_is_srgb(try_texture(dds_of((FileShape){BC1_SRGB, 4, 4}), data, &report)));
    assert_contains(report.text, "holds data, but its file says sRGB");
}

// A file of one level, whose data gives way to `packed`.
static Bytes squeezed(Bytes file, uint32_t scheme, const void *packed, size_t size)
{
    enum { DATA = 120 };
    Text text = {test_arena()};
    text_add_bytes(&text, file.data, DATA);
    text_add_bytes(&text, packed, size);
    put_word(text_bytes(&text), 44, scheme);
    put_word(text_bytes(&text), 88, (uint32_t)size);
    return text_bytes(&text);
}

TEST(ktx2_may_be_supercompressed)
{
    Bytes file = ktx2_of((FileShape){BC7, 8, 4});
    uint8_t packed[128] = {0x28, 0xb5, 0x2f, 0xfd, 0x20, 32, 1, 1, 0}; // a Zstandard frame with one raw block
    memcpy(packed + 9, file.data + file.size - 32, 32);
    assert_same_texels(texture_of(squeezed(file, 2, packed, 41), (TextureUse){0}), texture_of(file, (TextureUse){0}));
    assert_contains(refusal(squeezed(file, 2, packed, 40)), "damaged");
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(6);
    size_t size = libdeflate_zlib_compress(deflater, file.data + file.size - 32, 32, packed, sizeof packed);
    libdeflate_free_compressor(deflater);
    assert_same_texels(texture_of(squeezed(file, 3, packed, size), (TextureUse){0}), texture_of(file, (TextureUse){0}));
    assert_contains(refusal(squeezed(file, 1, packed, size)), "ktx transcode");
}

TEST(ktx_pads_its_rows_and_may_swizzle_or_ask_for_levels)
{
    uint32_t words[] = {0x58544bab, 0xbb313120, 0x0a1a0a0d, 0x04030201, 0x1401, 1, 0x1907,   0x8051,
                        0x1907,     1,          2,          0,          0,      1, 0,        20,
                        16,         0,          0,          0,          0,      8, 0x0000ff, 0x330000};
    memcpy(words + 17, "KTXswizzle\0bgr1", 16);
    const Texture *texture = texture_of((Bytes){(uint8_t *)words, sizeof words}, (TextureUse){0});
    assert_int_equal(texture->level_count, 2);
    assert_texel(texture_texel(texture, 0, 0, 0), 0, 0, 1, 1, 0);
    assert_texel(texture_texel(texture, 0, 0, 1), 0.2, 0, 0, 1, 1e-7);
}

TEST(an_astc_file_is_hdr_if_its_blocks_are)
{
    uint8_t file[] = {
        0x13, 0xab, 0xa1, 0x5c, 4,   4,   1,   4,   0, 0,    4, 0,    0, 1, 0, 0, // one block of one colour
        0xfc, 0xfd, 255,  255,  255, 255, 255, 255, 0, 0x44, 0, 0x3c, 0, 0, 0, 0x3c};
    assert_true(texture_is_srgb(texture_of((Bytes){file, sizeof file}, (TextureUse){true})));
    file[17] = 0xff;
    assert_texel(texture_texel(texture_of((Bytes){file, sizeof file}, (TextureUse){true}), 0, 3, 3), 4, 1, 0, 1, 0);
}

TEST(cut_and_oversized_files_are_refused)
{
    FileShape shape = {BC3, 8, 8, .faces = 6, .levels = 2};
    for (int kind = 0; kind < 2; kind++) {
        Bytes file = kind ? dds_of(shape) : ktx2_of(shape);
        for (size_t size = 12; size < file.size; size += 7)
            assert_contains(refusal((Bytes){arena_copy(test_arena(), file.data, size, 1), size}), "ends too early");
    }
    Bytes file = dds_of(shape);
    put_word(file, 140, 1u << 31);
    assert_contains(refusal(file), "the limit is 12288");
    put_word(file, 140, 1), put_word(file, 28, 5);
    assert_contains(refusal(file), "more mip levels");
    put_word(file, 128, 103);
    assert_contains(refusal(file), "DXGI format 103");
    assert_contains(refusal(dds_of((FileShape){BC1, 4, 4, 2})), "sampler3D");
}

static Color shader_reads(Bytes file, const char *type, const char *expression)
{
    scratch_write_bytes("t.dds", file.data, file.size);
    const char *shader = test_printf("uniform %s t;" SURFACE("s.albedo = vec3(%s);"), type, expression);
    return color_at(wall_pass(shader, SETTINGS("materials.it.uniforms={\"t\": \"t.dds\"}"), PASS_ALBEDO), 8, 8);
}

static void assert_reads(Bytes file, const char *type, const char *expression, int layer, int level, int slice)
{
    const Texture *texture = texture_of(file, (TextureUse){.is_whole = true});
    Color got = shader_reads(file, type, expression);
    Color expected = texture_picture(layer ? texture->layers[layer] : texture, level, slice, test_arena()).colors[0];
    assert_texel(got, expected.r, expected.g, expected.b, got.a, 1e-6);
}

TEST(a_shader_reads_a_files_own_levels_layers_faces_and_slices)
{
    assert_reads(dds_of((FileShape){BC1, 4, 4, .levels = 2}), "sampler2D", "textureLod(t, vec2(0.25), 9.0)", 0, 1, 0);
    assert_reads(dds_of((FileShape){BC3, 4, 4, .layers = 3, .levels = 3}), "sampler2DArray",
                 "textureLod(t, vec3(0.25, 0.25, 2), 1.0)", 2, 1, 0);
    assert_reads(dds_of((FileShape){BC5, 4, 4, .faces = 6, .levels = 3}), "samplerCube",
                 "textureLod(t, vec3(0, -1, 0), 2.0)", 3, 2, 0);
    assert_reads(dds_of((FileShape){BC1, 2, 2, .layers = 2, .faces = 6, .levels = 2}), "samplerCubeArray",
                 "textureLod(t, vec4(0, 0, 1, 1), 1.0)", 10, 1, 0);
    assert_reads(dds_of((FileShape){BC1, 4, 4, 4, .levels = 3}), "sampler3D",
                 "textureLod(t, vec3(0.25, 0.25, 0.75), 1.0)", 0, 1, 1);
}

TEST(keyframes_move_all_the_layers_of_a_file)
{
    Bytes file = dds_of((FileShape){BC1, 4, 4, .layers = 3});
    scratch_write_bytes("t.dds", file.data, file.size);
    const char *shader = "uniform sampler2DArray t;" SURFACE("s.albedo = texture(t, vec3(0.125, 0.125, 2)).rgb;");
    const char *keyed =
        "materials.it.uniforms={'t': [{'file': 't.dds', 'uv_offset': {'keys': [[0, [0.25, 0]], [1, [0, 0]]]}}]}";
    Color got = color_at(wall_pass(shader, SETTINGS(double_quoted(keyed)), PASS_ALBEDO), 8, 8);
    Color expected = texture_texel(texture_of(file, (TextureUse){.has_layer = true, .layer = 2}), 0, 1, 0);
    assert_texel(got, expected.r, expected.g, expected.b, got.a, 1e-6);
}

// Large levels are read from their blocks, and small ones from floats.
TEST(a_map_of_blocks_draws_as_its_fractions_would)
{
    static const char scene[] =
        "{'image': {'width': 48, 'height': 48}, 'camera': {'position': [0, 0.02, 0.4], 'target': [0, 0, 0.3], 'near': "
        "0.001},"
        " 'meshes': {'floor': {'shape': 'plane'}}, 'objects': [{'mesh': 'floor', 'material': 'it'}],"
        " 'materials': {'it': {'type': 'unlit', 'albedo_map': {'file': 't.dds', 'filter': 'anisotropic'}}}}";
    for (int width = 300; width <= 512; width += 212) {
        Bytes file = dds_of((FileShape){BC3, width, 256, .levels = 4});
        scratch_write_bytes("t.dds", file.data, file.size);
        const Scene *blocks = scene_with(scene, SETTINGS("materials.it.albedo_map.srgb=false"));
        const Texture *texture = texture_of(file, (TextureUse){0});
        Bytes floats = dds_of((FileShape){109, width, 256, .levels = 4});
        for (int level = 0; level < 4; level++)
            memcpy((uint8_t *)floats.data + 148 + sizeof(Color) * texture->first_texel[level],
                   texture_picture(texture, level, 0, test_arena()).bytes,
                   sizeof(Color) * texture->width[level] * texture->height[level]);
        scratch_write_bytes("t.dds", floats.data, floats.size);
        Image expected = pass_of_text(scene, PASS_ALBEDO);
        for (Isa isa = ISA_BASELINE; isa <= isa_widest(); isa++) {
            isa_choose(isa);
            assert_true(same_bits(pass_of(blocks, PASS_ALBEDO, (RenderRequest){0}), expected));
        }
    }
}

TEST(a_normal_map_of_two_channels_needs_no_settings)
{
    // x is 0.6 and y is 0, as nearly as each format has them.
    static const struct {
        uint32_t vk;
        uint8_t block[16];
    } cases[] = {{BC5, {204, [8] = 128}}, {BC5_SIGNED, {76}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Bytes file = dds_of((FileShape){cases[i].vk, 4, 4});
        memcpy((uint8_t *)file.data + 148, cases[i].block, 16);
        scratch_write_bytes("t.dds", file.data, file.size);
        Color normal = color_at(
            wall_pass(SURFACE(""),
                      SETTINGS("materials.it={\"type\": \"pbr\", \"shader\": null, \"normal_map\": \"t.dds\"}"),
                      PASS_NORMAL),
            8, 8);
        assert_texel(normal, 0.6, 0, 0.8, normal.a, 0.005);
    }
}
