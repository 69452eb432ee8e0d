// Lines and points against the rules of Direct3D 11.3, sections 3.4.3 to 3.4.6, worked out for each sample in doubles.
#include "raster/tile.h"
#include "support/frames.h"

enum { WIDTH = 128, HEIGHT = 16 };

typedef struct {
    double x, y;
} Point;

// In pixels, y down.
static const Scene *flat_scene(const char *topology, Point a, Point b, int samples)
{
    return scene_with(test_printf("{'image': {'width': %d, 'height': %d, 'samples': %d}, 'background': 0,"
                                  " 'camera': {'position': [%d, %d, 5], 'target': [%d, %d, 0], 'ortho_height': %d},"
                                  " 'meshes': {'m': {'topology': '%s', 'positions': [%.9g, %.9g, 0, %.9g, %.9g, 0]}}, "
                                  "'objects': [{'mesh': 'm'}]}",
                                  WIDTH, HEIGHT, samples, WIDTH / 2, -HEIGHT / 2, WIDTH / 2, -HEIGHT / 2, HEIGHT,
                                  topology, a.x, -a.y, b.x, -b.y),
                      NULL);
}

// About the border between two tiles, and partly outside the picture.
static Point random_point(Dice *dice)
{
    return (Point){rint(roll(dice, 52, 76) * 256) / 256, rint(roll(dice, -2, HEIGHT + 2) * 256) / 256};
}

static double diamond_distance(Point p, Point center)
{
    return fabs(p.x - center.x) + fabs(p.y - center.y);
}

// Along a line, that distance is least at an end, or where the line crosses one of the diamond's diagonals.
static double least_diamond_distance(Point a, Point b, Point center)
{
    const double places[] = {0, 1, (center.x - a.x) / (b.x - a.x), (center.y - a.y) / (b.y - a.y)};
    double least = INFINITY;
    for (const double *t = places; t < places + COUNT_OF(places); t++)
        if (*t >= 0 && *t <= 1)
            least = fmin(least, diamond_distance((Point){a.x + *t * (b.x - a.x), a.y + *t * (b.y - a.y)}, center));
    return least;
}

TEST(a_line_covers_the_pixels_whose_diamonds_it_leaves)
{
    Dice dice = {3};
    int covered = 0;
    for (int trial = 0; trial < 300; trial++) {
        Point a = random_point(&dice), b = random_point(&dice);
        if (trial % 3 == 0) // shorter than two pixels
            b = (Point){a.x + rint(roll(&dice, -300, 300)) / 256, a.y + rint(roll(&dice, -300, 300)) / 256};
        Image got = pass_of(flat_scene("lines", a, b, 1), PASS_HDR, (RenderRequest){0});
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int row = i / WIDTH;
            Point center = {i % WIDTH + 0.5, row + 0.5};
            double nearest = least_diamond_distance(a, b, center), at_end = diamond_distance(b, center);
            if (fabs(nearest - 0.5) > 1 / 512.0 && at_end != 0.5)
                assert_near(got.colors[i].r, nearest < 0.5 && at_end > 0.5, 0);
            covered += got.colors[i].r > 0;
        }
    }
    assert_true(covered > 1500);
}

TEST(a_line_between_two_rows_or_columns_takes_the_upper_or_the_left)
{
    for (int back = 0; back < 2; back++) {
        const Point level[] = {{2, 4}, {9, 4}}, upright[] = {{4, 2}, {4, 9}};
        Image row = pass_of(flat_scene("lines", level[back], level[!back], 1), PASS_HDR, (RenderRequest){0});
        Image column = pass_of(flat_scene("lines", upright[back], upright[!back], 1), PASS_HDR, (RenderRequest){0});
        for (int i = 0; i < 12; i++) {
            assert_near(color_at(row, i, 3).r, i >= 2 && i < 9, 0);
            assert_near(color_at(column, 3, i).r, i >= 2 && i < 9, 0);
            assert_near(color_at(row, i, 4).r + color_at(column, 4, i).r, 0, 0);
        }
    }
}

// How far inside its rectangle, or inside the square of either end.
static double depth_inside(bool is_line, Point a, Point b, Point p)
{
    if (!is_line)
        return 0.5 - fmin(fmax(fabs(p.x - a.x), fabs(p.y - a.y)), fmax(fabs(p.x - b.x), fabs(p.y - b.y)));
    double length = hypot(b.x - a.x, b.y - a.y), dx = (b.x - a.x) / length, dy = (b.y - a.y) / length;
    double along = (p.x - a.x) * dx + (p.y - a.y) * dy, across = (p.y - a.y) * dx - (p.x - a.x) * dy;
    return fmin(0.5 - fabs(across), fmin(along, length - along));
}

TEST(at_several_samples_a_line_is_a_rectangle_and_a_point_is_always_a_square)
{
    Dice dice = {4};
    for (int trial = 0; trial < 60; trial++) {
        bool is_line = trial % 2;
        int samples = is_line ? 4 << trial % 3 : 1 << trial % 5;
        Point a = random_point(&dice), b = random_point(&dice);
        const Scene *scene = flat_scene(is_line ? "lines" : "points", a, b, samples);
        Image got = pass_of(scene, PASS_HDR, (RenderRequest){0});
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int least = 0, most = 0, row = i / WIDTH;
            for (int s = 0; s < samples; s++) {
                SamplePoint at = sample_position(s, samples);
                double depth = depth_inside(is_line, a, b, (Point){i % WIDTH + at.x / 256.0, row + at.y / 256.0});
                least += depth > 1 / 256.0, most += depth > -1 / 256.0;
            }
            assert_in_range(got.colors[i].r * (float)samples, least, most);
        }
        assert_true(same_bits(got, pass_of(scene, PASS_HDR, (RenderRequest){.no_culling = true})));
    }
}

// It runs from depth 9 to behind the eye, one unit below it, so the row at slope s shows it at depth 1/s.
static const char rail[] =
    "{'image': {'width': 65, 'height': 64}, 'background': 0, 'ambient': 0, 'camera': {'position': [0, 0, 0], 'target': "
    "[0, 0, -1], 'fov': 90},"
    " 'meshes': {'m': {'topology': 'lines', 'positions': [0, -1, -9, 0, -1, 1], 'colors': [1, 1, 1, 0, 0, 0]}},"
    " 'materials': {'m': {'specular': 0}}, 'objects': [{'name': 'o', 'mesh': 'm', 'material': 'm'}],"
    " 'lights': [{'type': 'directional', 'direction': [0, -0.6, -0.8]}]}";

TEST(a_clipped_line_has_true_perspective_and_is_lit_only_with_normals)
{
    Image depth = pass_with(rail, NULL, PASS_DEPTH),
          unlit = pass_with(rail, SETTINGS("objects.o.scale=[-1, 1, 1]"), PASS_HDR);
    Image lit = pass_with(rail, SETTINGS("meshes.m.normals=[0, 1, 0, 0, 1, 0]"), PASS_HDR);
    for (int y = 36; y < 64; y++) {
        double expected = 32 / (y + 0.5 - 32), color = (expected + 1) / 10;
        assert_near(color_at(depth, 32, y).r, expected, 1e-3 * expected);
        assert_near(color_at(unlit, 32, y).r, color, 1e-3);
        assert_near(color_at(lit, 32, y).r, 0.6 * color, 1e-3);
    }
}

TEST(each_point_is_blended_once)
{
    Image got = pass_with(rail,
                          SETTINGS("meshes.m.topology=points", "materials.m.alpha_mode=blend",
                                   "materials.m.albedo=[1, 1, 1, 0.5]", "meshes.m.indices=[1, 0]"),
                          PASS_HDR);
    double sum = 0;
    for (int i = 0; i < got.width * got.height; i++)
        sum += got.colors[i].r;
    assert_near(sum, 0.5, 1e-6);
    assert_contains(errors_with(rail, SETTINGS("meshes.m.indices=[0, 1, 0]")), "each line takes 2");
}
