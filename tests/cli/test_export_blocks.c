// An export hands on a compressed texture's own blocks, in a file that reads back the same.
#include "image/texture_file.h"
#include "json/json.h"
#include "support/gpu_files.h"
#include "support/run.h"

static const char scene[] =
    "{\"meshes\": {\"box\": {\"shape\": \"box\"}}, \"objects\": [{\"mesh\": \"box\", \"material\": \"it\"}],"
    " \"materials\": {\"it\": {\"type\": \"unlit\", \"albedo_map\": \"t.ktx2\"}}}";

TEST(the_blocks_of_every_level_are_handed_on)
{
    static const uint32_t formats[] = {132, 133, 138, 142, 143, 146, 149, 152, 156, 164, 1000066001};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        FileShape shape = {formats[i], 21, 10, .levels = 4};
        Bytes source = ktx2_file(shape, random_blocks, test_arena());
        scratch_write_bytes("t.ktx2", source.data, source.size);
        RUN_OK("export", scratch_write("scene.json", scene), "-o", scratch_path("out"));
        static Report report;
        const Json *texture =
            json_member(json_read(scratch_path("out/frame.json"), test_arena(), &report), "textures")->items;
        const Json *blocks = json_member(texture, "blocks"),
                   *levels = json_unpacked(json_member(blocks, "levels"), test_arena());
        assert_near(json_member(blocks, "vk_format")->number, formats[i], 0);
        assert_int_equal(levels->count, 4);

        Bytes file = read_bytes(scratch_path(test_printf("out/%s", json_member(blocks, "file")->string)));
        TextureFile again;
        assert_true(texture_file_read("again", file, test_arena(), NULL, &again, &report));
        assert_int_equal(again.stored->format.codes[API_VULKAN][again.stored->format.srgb], formats[i]);
        for (int level = 0; level < 4; level++) {
            Bytes expected = random_blocks(shape, 0, level, test_arena());
            assert_near(json_member(&levels->items[level], "size")->number, (double)expected.size, 0);
            assert_ptr_equal(file.data + (size_t)json_member(&levels->items[level], "offset")->number,
                             again.stored->levels[level]);
            assert_memory_equal(again.stored->levels[level], expected.data, expected.size);
        }
    }
}
