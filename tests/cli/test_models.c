// Models through the command line: against other renderers' pictures, and shown bare.
#include "image/read.h"
#include "support/gltf.h"
#include "support/run.h"

static Image picture(const char *path)
{
    Image image;
    Report report = {0};
    if (!image_read(path, test_arena(), &image, &report))
        test_fail("%s", report.text);
    return image;
}

// A scene of that model alone, with these keys too.
static const char *scene_of(const char *model, const char *keys)
{
    Text scene = {test_arena()};
    text_add(&scene, "{\"meshes\": {\"m\": ");
    json_print_string(&scene, path_absolute(model, test_arena()));
    text_add(&scene, double_quoted(test_printf("}, 'objects': [{'mesh': 'm'}], %s}", keys)));
    return scratch_write("scene.json", scene.data);
}

// The model on white, lit from all sides, as the other renderers roughly had it.
static Image drawn_on_white(const char *model, const char *camera, const char *size)
{
    const char *scene = scene_of(model, test_printf("'background': 1, 'ambient': 0.7, 'camera': {%s}", camera));
    RUN_OK("render", scene, "--size", size, "--samples", "4", "-o", scratch_path("ours.png"));
    return picture(scratch_path("ours.png"));
}

static bool is_covered(const uint8_t *pixel)
{
    return pixel[3] > 128 && pixel[0] + pixel[1] + pixel[2] < 3 * 225;
}

TEST(the_chair_lines_up_with_the_khronos_viewer_through_its_own_cameras)
{
    for (int camera = 0; camera < 3; camera++) {
        Image theirs = picture(shared_path(test_printf("data/renders/rr-WickerChair-%d.png", camera)));
        Image ours = drawn_on_white(shared_path("data/gltf/WickerChair.glb"),
                                    test_printf("'parent': 0, 'model_camera': %d", camera), "1024x1024");
        // The outlines must agree better where they are than shifted by a pixel in any direction.
        int differing[9] = {0}, covered = 0;
        for (int i = 1025; i < 1023 * 1024 - 1; i++) {
            covered += is_covered(theirs.bytes + 4 * i);
            for (int shift = 0; shift < 9; shift++)
                differing[shift] += is_covered(theirs.bytes + 4 * i) !=
                                    is_covered(ours.bytes + 4 * (i + (shift / 3 - 1) * 1024 + shift % 3 - 1));
        }
        assert_in_range(differing[4], 0, covered / 16);
        for (int shift = 0; shift < 9; shift++)
            assert_true(differing[4] <= differing[shift]);
    }
}

// Which channels stand out, whatever the brightness.
static int hue_of(const uint8_t *pixel)
{
    int brightest = max_int(pixel[0], max_int(pixel[1], pixel[2]));
    return (3 * pixel[0] > 2 * brightest) + 2 * (3 * pixel[1] > 2 * brightest) + 4 * (3 * pixel[2] > 2 * brightest);
}

TEST(the_sampler_squares_wrap_as_the_asset_generator_shows)
{
    for (const char *const *number = CHOICES("00", "01", "02", "04"); *number; number++) {
        const char *stem = test_printf("data/renders/Texture_Sampler/Texture_Sampler_%s", *number);
        Image theirs = picture(shared_path(test_printf("%s.png", stem)));
        Image ours = drawn_on_white(shared_path(test_printf("%s.gltf", stem)),
                                    "'position': [0, 0, 1.3], 'target': [0, 0, 0], 'fov': 45.8366", "400x400");
        int differing = 0;
        for (int y = 20; y < 380; y++)
            for (int x = 20; x < 380; x++)
                differing += hue_of(ours.bytes + 4 * (400 * y + x)) != hue_of(theirs.bytes + 4 * (400 * y + x));
        assert_in_range(differing, 0, 360 * 360 / 16);
        const uint8_t *row = ours.bytes + 4 * 400 * 200;
        assert_true(!is_covered(row + 4 * 17) && is_covered(row + 4 * 19));
    }
}

// From straight above, four pixels to the unit.
static Image level_shadows(double x)
{
    const char *keys =
        test_printf("'camera': {'position': [%g, 40, 0], 'rotation': [-90, 0, 0], 'ortho_height': 64, 'far': 80}, "
                    "'lights': [{'type': 'directional', 'direction': [-1, -0.25, -0.5], 'shadow': {'size': 512}}]",
                    x);
    RUN_OK("render", scene_of(shared_path("data/gltf/zdm2.glb"), keys), "--size", "256x256", "--pass", "shadow", "-o",
           scratch_path("shadow.pfm"));
    return picture(scratch_path("shadow.pfm"));
}

TEST(a_levels_shadows_do_not_crawl_as_the_camera_moves)
{
    Image before = level_shadows(0), after = level_shadows(1.75);
    int in_penumbra = 0, changed = 0;
    for (int y = 0; y < 256; y++)
        for (int x = 0; x < 256 - 7; x++) {
            float was = before.colors[256 * y + x + 7].r;
            in_penumbra += was > 0.1f && was < 0.9f;
            changed += fabsf(after.colors[256 * y + x].r - was) > 0.02f;
        }
    assert_true(in_penumbra > 1000);
    assert_in_range(changed, 0, in_penumbra / 100);
}

// A tetrahedron of this size, this far from the origin.
static const char *tetrahedron(double size, double offset)
{
    double far = offset + size;
    return scratch_write("a 'bare' model.obj",
                         test_printf("v %g 0 0\nv %.9g 0 0\nv %g %g 0\nv %g 0 %g\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                                     offset, far, offset, size, offset, size));
}

TEST(a_bare_model_fills_the_middle_of_the_picture_at_any_scale_and_shape)
{
    static const struct {
        double size, offset;
        const char *picture;
    } cases[] = {
        {1, 0, "160x90"}, {1e-7, 0, "90x160"}, {1e9, 0, "100x100"}, {0.002, 0, "200x50"}, {10, 5000, "160x90"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        RUN_OK("render", tetrahedron(cases[i].size, cases[i].offset), "--size", cases[i].picture, "--pass", "object_id",
               "-o", scratch_path("ids.pfm"));
        Image ids = picture(scratch_path("ids.pfm"));
        Box box = EMPTY_BOX;
        for (int y = 0; y < ids.height; y++)
            for (int x = 0; x < ids.width; x++)
                if (ids.colors[y * ids.width + x].r == 1)
                    box = box_with_point(box, (Vec3){(x + 0.5f) / ids.width, (y + 0.5f) / ids.height, 0});
        assert_near(max_float(box.max.x - box.min.x, box.max.y - box.min.y), 0.82, 0.05);
        assert_near(box_center(box).x, 0.5, 0.03);
        assert_near(box_center(box).y, 0.5, 0.03);
    }
}

TEST(a_bare_model_takes_overrides_like_any_scene)
{
    RUN_OK("render", tetrahedron(1, 0), "--size", "32x32", "--set", "objects.model.materials.default.albedo=[1,0,0]",
           "-o", scratch_path("red.png"));
    assert_int_equal(hue_of(picture(scratch_path("red.png")).bytes + 4 * (32 * 19 + 16)), 1);
}
