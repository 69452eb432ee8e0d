// The preview's pictures: a quick one that is sized to the time allowed, a sharp one, and the exact one.
#include "preview/query.h"

#include "image/formats/png.h"
#include "json/writer.h"
#include "judge/probe/probe.h"
#include "render/render.h"
#include <math.h>
#include <string.h>

// Of the 50 ms from a slider's move to its picture, the browser needs about half.
static const double QUICK_MS = 20;

enum {
    LEAST_QUICK_PIXELS = 256 * 144,
    FULL_SHADOW_PIXELS = 960 * 540,
    LEAST_SHADOW_SIZE = 256,
    LEAST_PROBE_SIZE = 64,
    FEW_SAMPLES = 4, // no sharp picture is worth drawing on the way to so few
};

const Pose *pose_asked(const Answering *answering)
{
    return scene_pose(answering->edited->loaded.scene, answering->query->time, answering->session->scratch);
}

static double sample_count(ImageSettings image)
{
    return (double)image.width * image.height * image.samples;
}

// Shadow maps and probes cost the same at any picture size, so they shrink too.
static void coarsen_lighting(Pose *pose, double scale, Arena *arena)
{
    int widest = max_int(pose->image.width, pose->image.height);
    Light *lights = arena_copy(arena, pose->lights, pose->light_count, sizeof *lights);
    for (int i = 0; i < pose->light_count; i++) {
        if (!lights[i].shadow || lights[i].shadow->size <= LEAST_SHADOW_SIZE)
            continue;
        Shadow *shadow = arena_copy(arena, lights[i].shadow, 1, sizeof *shadow);
        shadow->size = max_int(min_int((int)(shadow->size * scale), widest) / 64 * 64, LEAST_SHADOW_SIZE);
        shadow->pcf = shadow->pcf > 3 ? max_int((int)(shadow->pcf * scale) | 1, 3) : shadow->pcf;
        lights[i].shadow = shadow;
    }
    Probe *probes = arena_copy(arena, pose->probes, pose->probe_count, sizeof *probes);
    for (int i = 0; i < pose->probe_count; i++)
        probes[i].size = LEAST_PROBE_SIZE;
    pose->lights = lights;
    pose->probes = probes;
}

// With one sample, and no more pixels than these.
static const Pose *draft_of(const Pose *exact, double pixels, Arena *arena)
{
    Pose *pose = arena_copy(arena, exact, 1, sizeof *exact);
    pose->image.samples = 1;
    double scale = sqrt(pixels / sample_count(pose->image));
    if (scale >= 1)
        return pose;
    pose->image.width = max_int((int)round(pose->image.width * scale), 1);
    pose->image.height = max_int((int)round(pose->image.height * scale), 1);
    for (double reach = 1.4 * scale; reach < 1 && pose->post.bloom.levels > 1; reach *= 2)
        pose->post.bloom.levels--; // keeps the glow as wide as it was
    if (pixels < FULL_SHADOW_PIXELS)
        coarsen_lighting(pose, sqrt(pixels / FULL_SHADOW_PIXELS), arena);
    return pose;
}

static Image draw(const Answering *answering, const Pose *pose, const atomic_bool *cancel)
{
    Pass pass = answering->query->pass;
    RenderRequest request = {.as_bytes = PASS_BIT(pass), .report = answering->report, .cancel = cancel};
    return render_pose(pose, &request, answering->session->scratch).bytes[pass];
}

static void put_eye(Writer *writer, const Eye *eye)
{
    Mat4 to_world = mat4_inverse(&eye->view);
    put_open(writer, "eye", '{');
    put_vec3(writer, "up", mat4_direction(&to_world, (Vec3){0, 1, 0}));
    put_floats(writer, "lens", (float[]){eye->scale_x, eye->scale_y, eye->shift_x, eye->shift_y}, 4);
    put_vec3(writer, "position", mat4_point(&to_world, (Vec3){0, 0, 0}));
    put_vec3(writer, "right", mat4_direction(&to_world, (Vec3){1, 0, 0}));
    put_vec3(writer, "forward", mat4_direction(&to_world, (Vec3){0, 0, -1}));
    put_bool(writer, "orthographic", eye->orthographic);
    put_double(writer, "near", eye->near);
    put_double(writer, "far", eye->far);
    put_close(writer, '}');
}

// Plain RGBA, which crosses the loopback sooner than a PNG could be made.
Reply reply_pixels(const Image *image, bool shows_alpha, Writer *facts)
{
    put_double(facts, "width", image->width);
    put_double(facts, "height", image->height);
    put_close(facts, '}');
    for (char *c = facts->text.data; (c = strchr(c, '\n'));)
        *c = ' ';
    size_t size = 4 * image_pixel_count(image);
    uint8_t *pixels = arena_copy(facts->text.arena, image->bytes, size, 1);
    for (size_t i = 3; !shows_alpha && i < size; i += 4)
        pixels[i] = 255;
    return (Reply){200, "application/octet-stream", {pixels, size}, text_string(&facts->text)};
}

static Reply reply_picture(const Answering *answering, const Image *image, const Pose *exact, const char *quality)
{
    if (answering->report->status != STATUS_OK)
        return (Reply){0};
    Writer facts = open_answer(answering);
    put_string(&facts, "quality", quality);
    put_double(&facts, "time", exact->time);
    put_double(&facts, "fullWidth", exact->image.width);
    put_double(&facts, "fullHeight", exact->image.height);
    put_double(&facts, "samples", exact->image.samples);
    put_eye(&facts, &exact->eye);
    return reply_pixels(image, image->has_alpha && !(PASS_BIT(answering->query->pass) & PACKED_PASSES), &facts);
}

// The size holds still while the time is about right, so that the picture does not shimmer.
static void learn_pace(Session *session, double pixels, double ms)
{
    if (ms > QUICK_MS)
        session->quick_pixels = fmax(pixels * fmax(0.85 * QUICK_MS / ms, 0.4), LEAST_QUICK_PIXELS);
    else if (ms < 0.65 * QUICK_MS)
        session->quick_pixels = fmax(session->quick_pixels, pixels * fmin(0.85 * QUICK_MS / ms, 16));
}

Reply answer_quick(const Answering *answering)
{
    Session *session = answering->session;
    double began = os_clock_ms();
    const Pose *exact = pose_asked(answering), *pose = exact;
    if (sample_count(exact->image) > session->quick_pixels)
        pose = draft_of(exact, session->quick_pixels, session->scratch);
    Image image = draw(answering, pose, NULL);
    learn_pace(session, sample_count(pose->image), os_clock_ms() - began);
    return reply_picture(answering, &image, exact, pose == exact ? "exact" : "quick");
}

static Reply refine(const Answering *answering, bool stops_at_sharp)
{
    Session *session = answering->session;
    const Pose *exact = pose_asked(answering), *pose = exact;
    if (stops_at_sharp && exact->image.samples > FEW_SAMPLES)
        pose = draft_of(exact, INFINITY, session->scratch);
    Image image = draw(answering, pose, &session->cancel);
    if (session->cancel)
        return (Reply){204, "text/plain"};
    return reply_picture(answering, &image, exact, pose == exact ? "exact" : "sharp");
}

Reply answer_sharp(const Answering *answering)
{
    return refine(answering, true);
}

Reply answer_exact(const Answering *answering)
{
    return refine(answering, false);
}

Reply answer_png(const Answering *answering)
{
    Image image = draw(answering, pose_asked(answering), NULL);
    if (answering->report->status != STATUS_OK)
        return (Reply){0};
    return (Reply){200, "image/png", png_encode(&image, PNG_FAST, answering->arena)};
}

// The probe tells of the colour. Any other pass is drawn for its own value there.
static void put_pass_value(Writer *writer, const Answering *answering, const Pose *pose, int x, int y)
{
    Pass pass = answering->query->pass;
    put_bool(writer, "showsBlended", PASS_BIT(pass) & BLENDED_PASSES || pass == PASS_TOLERANCE);
    if (pass == PASS_COLOR)
        return;
    RenderRequest request = {.as_floats = PASS_BIT(pass), .report = answering->report};
    Color value =
        render_pose(pose, &request, answering->session->scratch).floats[pass].colors[y * pose->image.width + x];
    put_floats(writer, "value", (float[]){value.r, value.g, value.b}, 3);
}

Reply answer_probe(const Answering *answering)
{
    const Pose *pose = pose_asked(answering);
    int x = min_int(answering->query->x, pose->image.width - 1),
        y = min_int(answering->query->y, pose->image.height - 1);
    PixelProbe probe;
    if (!probe_pixel(pose, x, y, answering->session->scratch, &probe, answering->report))
        return (Reply){0};
    Text text = {.arena = answering->arena};
    probe_print(&text, &probe, true, 0);
    Writer writer = open_answer(answering);
    put_string(&writer, "probe", text_string(&text));
    put_pass_value(&writer, answering, pose, x, y);
    return close_answer(&writer);
}
