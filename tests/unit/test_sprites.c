// What a particle material makes of a picture file by itself, and size over life.
#include "image/formats/png.h"
#include "scene/particles/pose.h"
#include "support/frames.h"

enum { SIDE = 32 };

// One particle that fills the picture.
#define ONE_PUFF                                                                                                     \
    "{'image': {'width': 32, 'height': 32}, 'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': " \
    "2},"                                                                                                            \
    " 'materials': {'p': {'type': 'particle', 'texture': 'puff.png'}},"                                              \
    " 'particles': [{'material': 'p', 'emitter': {'burst': 1, 'rate': 0, 'size': 2, 'speed': 0}}]}"

typedef enum { WHITE_ALL_OVER, BLACK_WHERE_CLEAR, GLOW } Painting;

static double falloff_at(int x, int y)
{
    return fmax(1 - hypot(x - 15.5, y - 15.5) / 14, 0);
}

static void write_puff(Painting painting)
{
    Image image = image_new(SIDE, SIDE, PIXEL_BYTE, test_arena());
    image.has_alpha = true;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int soft = (int)(255 * falloff_at(i % SIDE, i / SIDE));
        memset(image.bytes + 4 * i, painting == GLOW ? soft : painting == WHITE_ALL_OVER || soft ? 255 : 0, 3);
        image.bytes[4 * i + 3] = (uint8_t)(painting == GLOW ? soft * soft / 1024 : soft);
    }
    Bytes file = png_encode(&image, PNG_FAST, test_arena());
    scratch_write_bytes("puff.png", file.data, file.size);
}

TEST(a_soft_png_makes_a_soft_puff)
{
    for (Painting painting = WHITE_ALL_OVER; painting <= BLACK_WHERE_CLEAR; painting++) {
        write_puff(painting);
        Image drawn = pass_of_text(ONE_PUFF, PASS_HDR);
        for (int x = 0; x < SIDE; x++)
            assert_near(color_at(drawn, x, 12).r, falloff_at(x, 12), 0.01);
    }
}

TEST(a_glow_and_what_the_scene_says_are_left_alone)
{
    write_puff(GLOW);
    const char *const *as_it_is =
        SETTINGS("materials.p.texture.premultiply=false", "particles.0.emitter.random_offset=false");
    assert_true(same_bits(pass_of_text(ONE_PUFF, PASS_HDR), pass_with(ONE_PUFF, as_it_is, PASS_HDR)));
    assert_false(same_bits(pass_of_text(ONE_PUFF, PASS_HDR),
                           pass_with(ONE_PUFF, SETTINGS("particles.0.emitter.random_offset=true"), PASS_HDR)));
    write_puff(WHITE_ALL_OVER);
    assert_near(color_at(pass_with(ONE_PUFF, as_it_is, PASS_HDR), 0, 0).r, 1, 0);
}

TEST(size_follows_its_curve_over_life)
{
    const char *const *curve =
        SETTINGS("materials.p.texture=null", "particles.0.emitter.growth=3",
                 "particles.0.emitter.size_over_life=[[0.2, 0.5], [0.4, 1], [0.4, 2], [0.9, 0]]");
    const Scene *scene = scene_with(ONE_PUFF, curve);
    static const double cases[][2] = {{0.1, 0.5}, {0.3, 0.75}, {0.65, 1}, {0.95, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const PosedParticles *posed =
            particles_pose(scene_pose(scene, cases[i][0], test_arena()), test_arena(), &(Report){0});
        assert_near(posed->particles->size, 2 * (1 + 2 * cases[i][0]) * cases[i][1], 1e-5);
    }
    assert_contains(errors_with(ONE_PUFF, SETTINGS("materials.p.texture=null",
                                                   "particles.0.emitter.size_over_life=[[0.5, 1], [0.2, 1]]")),
                    "ages must rise");
}
