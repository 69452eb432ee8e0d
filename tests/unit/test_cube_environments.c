// An environment as six faces, unfolded in one picture, or in a cube file.
#include "image/cube.h"
#include "image/write.h"
#include "math/portable.h"
#include "support/frames.h"
#include "support/gpu_files.h"

enum { SIDE = 16, RGBA32F = 109 };

static const char scene[] = "{'image': {'width': 9, 'height': 9}, 'camera': {'position': [0, 0, 1]}}";

// The light from a direction is 2 more than that direction, by OpenGL's table of faces.
static Color light_at(int face, int x, int y)
{
    float s = (2 * (float)x + 1) / SIDE - 1, t = (2 * (float)y + 1) / SIDE - 1;
    Vec3 d = vec3_unit((Vec3[]){{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}[face]);
    return (Color){2 + d.x, 2 + d.y, 2 + d.z, 1};
}

// `cells` has a face's number for each, row by row. An f is face 5 upside down.
static Image unfolded(int columns, const char *cells)
{
    Image image = image_new(columns * SIDE, (int)strlen(cells) / columns * SIDE, PIXEL_FLOAT, test_arena());
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            char cell = cells[y / SIDE * columns + x / SIDE];
            image.colors[y * image.width + x] = cell == '.'   ? (Color){0, 0, 0, 1}
                                                : cell == 'f' ? light_at(5, SIDE - 1 - x % SIDE, SIDE - 1 - y % SIDE)
                                                              : light_at(cell - '0', x % SIDE, y % SIDE);
        }
    return image;
}

static const char *saved(const char *name, Image image)
{
    assert_true(image_write(scratch_path(name), &image, test_arena(), &(Report){0}));
    return test_printf("\"%s\"", name);
}

static Bytes face_texels(FileShape shape, int face, int level, Arena *arena)
{
    (void)shape, (void)level, (void)arena;
    return (Bytes){unfolded(1, test_printf("%d", face)).bytes, sizeof(Color) * SIDE * SIDE};
}

static void assert_surrounds(const char *environment)
{
    const Scene *loaded =
        scene_with(scene, SETTINGS(test_printf("environment=%s", environment), "environment.intensity=2"));
    const Image *panorama = &scene_pose(loaded, 0, test_arena())->environment.filtered->backdrop;
    for (int y = 3; y < panorama->height; y += 7)
        for (int x = 0; x < panorama->width - 1; x += 5) {
            double down = PI * (y + 0.5) / panorama->height,
                   around = 2 * PI * ((x + 0.5) / (panorama->width - 1) - 0.5);
            Color got = color_at(*panorama, x, y);
            assert_near(got.r, 2 + sin(down) * cos(around), 0.025);
            assert_near(got.g, 2 + cos(down), 0.025);
            assert_near(got.b, 2 + sin(down) * sin(around), 0.025);
        }
}

TEST(every_form_of_a_cube_gives_the_same_surroundings)
{
    assert_surrounds(saved("wide.pfm", unfolded(4, ".2..1405.3..")));
    assert_surrounds(saved("tall.pfm", unfolded(3, ".2.140.3..f.")));
    assert_surrounds(saved("row.pfm", unfolded(6, "012345")));
    Text list = {test_arena()};
    for (int face = 0; face < CUBE_FACES; face++)
        text_printf(&list, "%c%s", face ? ',' : '[',
                    saved(test_printf("%d.pfm", face), unfolded(1, test_printf("%d", face))));
    assert_surrounds(test_printf("%s]", text_string(&list)));
    Bytes file = ktx2_file((FileShape){RGBA32F, SIDE, SIDE, .faces = 6}, face_texels, test_arena());
    scratch_write_bytes("cube.ktx2", file.data, file.size);
    assert_surrounds("\"cube.ktx2\"");
}

TEST(what_is_no_cube_is_told_so)
{
    saved("full.pfm", unfolded(4, "012301230123"));
    Report report = {0};
    assert_non_null(load_text(scene, SETTINGS("environment=full.pfm"), &report).scene);
    assert_contains(report.text, "its corners are not empty");
    assert_contains(errors_with(scene, SETTINGS("environment=[\"a\", \"b\"]")), "six pictures");
    assert_contains(errors_with(scene, SETTINGS("environment=[\"full.pfm\", \"b\", \"c\", \"d\", \"e\", \"f\"]")),
                    "square");
}
