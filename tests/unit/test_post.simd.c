#include "image/pixel_lanes.h"
#include "lanes/isa.h"
#include "post/post.h"
#include "support/pictures.h"
#include "support/vectors.h"
#include <stdlib.h>

static const Bloom usual_bloom = {
    .enabled = true, .intensity = 0.1f, .threshold = 1, .knee = 0.5f, .scatter = 0.7f, .levels = 6};

TEST(srgb_vectors)
{
    for (VectorCase c = vector_first("srgb_decode"); c.in; vector_next(&c)) {
        vector_expect(&c, NULL, srgb_decode(splat((float)vector_number(&c, "x", 0)))[0]);
        vector_expect(&c, NULL, srgb_to_linear(vector_number(&c, "x", 0)));
    }
    for (VectorCase c = vector_first("srgb_encode"); c.in; vector_next(&c)) {
        vector_expect(&c, NULL, srgb_encode(splat((float)vector_number(&c, "x", 0)))[0]);
        vector_expect(&c, NULL, srgb_from_linear(vector_number(&c, "x", 0)));
    }
    for (VectorCase c = vector_first("unorm8"); c.in; vector_next(&c))
        vector_expect(&c, NULL, byte_of_fraction(vector_number(&c, "x", 0)));
}

TEST(srgb_bytes_change_within_a_thousandth_of_each_tie)
{
    for (int code = 0; code < 256; code++) {
        assert_near(srgb_of_byte[code], (float)srgb_to_linear(code / 255.0), 0);
        for (int step = -499; step <= 499; step++)
            assert_int_equal(srgb_byte(splat((float)srgb_to_linear((code + step / 1000.0) / 255)))[0], code);
    }
    assert_int_equal(srgb_byte(splat(NAN))[0], 0);
    assert_int_equal(srgb_byte(splat(INFINITY))[0], 255);
}

static Color finished(Color hdr, Post post)
{
    Image result;
    post_tonemap(&(Image){1, 1, PIXEL_FLOAT, .colors = &hdr}, &post, &result, NULL, test_arena());
    return result.colors[0];
}

TEST(tonemap_vectors)
{
    static const char *const names[] = {"none", "reinhard", "hable", "aces", "neutral"};
    for (VectorCase c = vector_first("tonemap"); c.in; vector_next(&c)) {
        Post post = {(float)vector_number(&c, "exposure", 0)};
        while (strcmp(names[post.tonemap], vector_string(&c, "tonemap", "none")) != 0)
            post.tonemap++;
        Color color = finished(vector_color(&c, "color", (Color){0}), post);
        vector_expect_floats(&c, NULL, (float[]){color.r, color.g, color.b}, 3);
    }
}

TEST(tonemaps_keep_black_and_turn_infinity_white)
{
    for (Tonemap tonemap = TONEMAP_NONE; tonemap <= TONEMAP_NEUTRAL; tonemap++) {
        assert_near(finished((Color){0, NAN, -1, 1}, (Post){0, tonemap}).g, 0, 0);
        assert_near(finished((Color){INFINITY, INFINITY, INFINITY, 1}, (Post){0, tonemap}).g, 1, 1e-6);
    }
}

TEST(bloom_vectors)
{
    for (VectorCase c = vector_first("bloom"); c.in; vector_next(&c)) {
        const cJSON *rows = vector_input(&c, "image");
        Image image = image_new(cJSON_GetArraySize(rows->child), cJSON_GetArraySize(rows), PIXEL_FLOAT, test_arena());
        double numbers[64];
        int count = vector_flatten(rows, numbers, COUNT_OF(numbers)), channels = count / (image.width * image.height);
        for (int at = 0; at < 4 * image.width * image.height; at++)
            ((float *)image.colors)[at] = (float)numbers[at / 4 * channels + at % 4 % channels];
        Bloom bloom = usual_bloom;
        bloom.levels = (int)vector_number(&c, "levels", bloom.levels);
        bloom.intensity = (float)vector_number(&c, "intensity", bloom.intensity);
        bloom.threshold = (float)vector_number(&c, "threshold", bloom.threshold);
        bloom.knee = (float)vector_number(&c, "knee", bloom.knee);
        Image result = post_bloom(&image, &bloom, test_arena());
        for (int at = 0; at < count; at++)
            numbers[at] = picture_value(&result, at / channels, 0, at % channels);
        vector_expect_doubles(&c, NULL, numbers, count);
    }
}

// (x, y) in pixels from the top left corner.
static double read_bilinear(const Image *image, double x, double y, int channel)
{
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int i = (int)floor(x - 0.5) + corner % 2, j = (int)floor(y - 0.5) + corner / 2;
        sum += (1 - fabs(x - 0.5 - i)) * (1 - fabs(y - 0.5 - j)) *
               picture_value(image, clamp_int(i, 0, image->width - 1), clamp_int(j, 0, image->height - 1), channel);
    }
    return sum;
}

// result = keep·result + share·(source filtered by 5 × 5 bilinear reads).
static void filter_into(Image *result, double keep, double share, const Image *source, const double weights[3][3])
{
    for (int at = 0; at < 4 * result->width * result->height; at++) {
        int column = at / 4 % result->width, row = at / 4 / result->width;
        double x = (column + 0.5) * source->width / result->width, y = (row + 0.5) * source->height / result->height,
               sum = 0;
        for (int j = -2; j <= 2; j++)
            for (int i = -2; i <= 2; i++)
                if (weights[abs(j)][abs(i)] > 0)
                    sum += weights[abs(j)][abs(i)] * read_bilinear(source, x + i, y + j, at % 4);
        ((float *)result->colors)[at] = (float)(keep * ((float *)result->colors)[at] + share * sum);
    }
}

static const double thirteen_taps[3][3] = {{1 / 8.0, 0, 1 / 16.0}, {0, 1 / 8.0, 0}, {1 / 16.0, 0, 1 / 32.0}};
static const double tent[3][3] = {{1 / 4.0, 1 / 8.0}, {1 / 8.0, 1 / 16.0}};

static Image plain_glow(const Image *source, int levels)
{
    Image level = noise_picture(max_int(source->width / 2, 1), max_int(source->height / 2, 1), PIXEL_FLOAT, 0, 0);
    filter_into(&level, 0, 1, source, thirteen_taps);
    if (levels > 1) {
        Image wider = plain_glow(&level, levels - 1);
        filter_into(&level, 1 - usual_bloom.scatter, usual_bloom.scatter, &wider, tent);
    }
    return level;
}

static const int sizes[][2] = {{1, 40}, {33, 1}, {2, 3}, {64, 36}, {75, 71}};

static void assert_close(const Image *got, const Image *expected, int channels, double tolerance)
{
    for (int at = 0; at < got->width * got->height; at++)
        for (int channel = 0; channel < channels; channel++)
            assert_near(picture_value(got, at, 0, channel), picture_value(expected, at, 0, channel), tolerance);
}

TEST(bloom_follows_its_formula_at_any_size)
{
    Bloom bloom = usual_bloom;
    bloom.threshold = bloom.knee = 0;
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Image image = noise_picture(sizes[i][0], sizes[i][1], PIXEL_FLOAT, 4, i);
        Image got = post_bloom(&image, &bloom, test_arena()), glow = plain_glow(&image, bloom.levels);
        filter_into(&image, 1, bloom.intensity, &glow, tent);
        assert_close(&got, &image, 3, 2e-6);
    }
}

TEST(motion_blur_follows_its_formula_at_any_size)
{
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1];
        Image image = noise_picture(width, height, PIXEL_FLOAT, 1, i),
              expected = noise_picture(width, height, PIXEL_FLOAT, 0, 0);
        Image velocity = image_like(&image, PIXEL_FLOAT, test_arena());
        for (int at = 0; at < width * height; at++) {
            float most = at % 3 ? 30 : 0.6f;
            Color v = velocity.colors[at] = (Color){most * (RANDOM(at, 1) - 0.5f), most * (RANDOM(at, 2) - 0.5f)};
            double step = 4 * (v.r * v.r + v.g * v.g) < 0.25 ? 0 : 2.0 / 16;
            int x = at % width, y = at / width;
            for (int read = 0; read < 16; read++)
                for (int channel = 0; channel < 4; channel++)
                    ((float *)expected.colors)[4 * at + channel] +=
                        (float)read_bilinear(&image, x + 0.5 + v.r * step * read, y + 0.5 + v.g * step * read,
                                             channel) /
                        16;
        }
        Image got = post_motion_blur(&image, &velocity, &(MotionBlur){.amount = 2}, test_arena());
        assert_close(&got, &expected, 4, 3e-6);
    }
}

TEST(the_steps_give_the_bits_of_the_whole_on_every_instruction_set)
{
    Image hdr = noise_picture(83, 70, PIXEL_FLOAT, 3, 1), velocity = noise_picture(83, 70, PIXEL_FLOAT, 9, 2), whole,
          stepped;
    Post post = {-0.5f, TONEMAP_ACES, usual_bloom, {.enabled = true, .amount = 1}};
    Isa own = isa_current();
    post_finish(&hdr, &velocity, &post, (OwnTonemap){0}, (StraightAlpha){0}, &whole, NULL, test_arena());
    isa_choose(ISA_BASELINE);
    Image blurred = post_motion_blur(&hdr, &velocity, &post.motion_blur, test_arena());
    Image bloomed = post_bloom(&blurred, &post.bloom, test_arena());
    post_tonemap(&bloomed, &post, &stepped, NULL, test_arena());
    isa_choose(own);
    assert_memory_equal(whole.colors, stepped.colors, image_pixel_count(&hdr) * sizeof(Color));
}
