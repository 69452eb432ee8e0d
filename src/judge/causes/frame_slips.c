// Slips that change the whole frame, each tried by drawing it.
#include "judge/causes/diagnosis.h"

#include "image/srgb.h"
#include "material/rows.h"
#include "math/portable.h"
#include "program/program.h"

static size_t index_of(const Image *image, int x, int y)
{
    return (size_t)clamp_int(y, 0, image->height - 1) * image->width + clamp_int(x, 0, image->width - 1);
}

// How badly the wrong pixels fit a picture that has moved this way by up to a pixel.
static double misfit_of_shift(const Diagnosis *diagnosis, int right, int down)
{
    const Image *exact = &diagnosis->check->interval->exact;
    double misfit = 0;
    for (int i = 0; i < diagnosis->pixels.count; i++) {
        SampledPixel pixel = diagnosis->pixels.items[i];
        size_t here = index_of(exact, pixel.x, pixel.y), there = index_of(exact, pixel.x - right, pixel.y - down);
        for (int channel = 0; pixel.is_wrong && channel < 3; channel++) {
            float between = (channel_at(exact, here, channel) + channel_at(exact, there, channel)) / 2;
            float miss = min_float(fabsf(channel_at(&diagnosis->check->test, here, channel) - between), 255);
            misfit += miss * miss;
        }
    }
    return misfit;
}

static void try_shifts(Diagnosis *diagnosis)
{
    static const char *const ways[9] = {"up and left",   "up",   "up and right",  "left", NULL, "right",
                                        "down and left", "down", "down and right"};
    enum { STILL = 4, LIKELIEST = 3 };
    double misfits[9];
    for (int way = 0; way < 9; way++) {
        misfits[way] = misfit_of_shift(diagnosis, way % 3 - 1, way / 3 - 1);
        if (way != STILL)
            diagnosis_try(diagnosis, (Guess){.right = way % 3 - 1, .down = way / 3 - 1}, "pixel_shift",
                          arena_printf(diagnosis->arena, "the picture is a whole pixel off, %s", ways[way]));
    }
    for (int tried = 0; tried < LIKELIEST; tried++) {
        int way = 0;
        for (int other = 1; other < 9; other++)
            way = misfits[other] < misfits[way] ? other : way;
        if (!(misfits[way] < 0.9 * misfits[STILL]))
            return;
        misfits[way] = INFINITY;
        int right = way % 3 - 1, down = way / 3 - 1;
        Pose pose = *diagnosis->tolerance->pose;
        pose.eye.shift_x += (double)right / pose.image.width;
        pose.eye.shift_y -= (double)down / pose.image.height;
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "half_pixel",
                           arena_printf(diagnosis->arena, "the picture is half a pixel off, %s", ways[way]));
    }
}

// The exposure that fits best, by two steps of least squares.
static void try_brightness(Diagnosis *diagnosis)
{
    const PassCheck *check = diagnosis->check;
    Pose pose = *diagnosis->tolerance->pose;
    double stops = diagnosis->verdict->lean > 0 ? 0.25 : -0.25;
    for (int step = 0; step < 2; step++) {
        pose.post.exposure = diagnosis->tolerance->pose->post.exposure + (float)stops;
        const Image *codes = diagnosis_sketch(diagnosis, &pose);
        double along = 0, length = 0;
        for (int i = 0; i < diagnosis->pixels.count; i++) {
            SampledPixel pixel = diagnosis->pixels.items[i];
            size_t at = index_of(codes, pixel.x, pixel.y);
            for (int channel = 0; channel < 3; channel++) {
                float exact = channel_at(&check->interval->exact, at, channel);
                float change = channel_at(codes, at, channel) - exact;
                along += pixel.weight * change * (clamp_float(channel_at(&check->test, at, channel), 0, 255) - exact);
                length += pixel.weight * change * change;
            }
        }
        stops = length > 0 ? clamp_double(stops * along / length, -8, 8) : 0;
    }
    pose.post.exposure = diagnosis->tolerance->pose->post.exposure + (float)stops;
    diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "brightness",
                       arena_printf(diagnosis->arena, "the whole picture is %.0f%% too %s",
                                    100 * fabs(portable_pow(2, stops) - 1), stops > 0 ? "bright" : "dark"));
}

// Whether it helps at all.
static bool try_mip_bias(Diagnosis *diagnosis, float bias, const char *text)
{
    if (diagnosis_is_solved(diagnosis))
        return false;
    const Image *codes = diagnosis_draw(diagnosis, diagnosis->tolerance->pose, &(Variation){.lod_bias = bias});
    return diagnosis_try(diagnosis, (Guess){codes}, "mip_bias", text) > 0.05f;
}

static bool may_read_maps(const Pose *pose, Arena *arena)
{
    bool reads = pose->shader.file || pose->post.effect_count;
    for (int i = 0; i < pose->material_count && !reads; i++)
        reads = pose->materials[i].shader.file || material_maps(&pose->materials[i], arena).count;
    return reads;
}

static void try_mip_biases(Diagnosis *diagnosis)
{
    if (!may_read_maps(diagnosis->tolerance->pose, diagnosis->arena))
        return;
    if (try_mip_bias(diagnosis, 1, "textures are too blurred, as by a mip bias of about +1"))
        try_mip_bias(diagnosis, 2, "textures are too blurred, as by a mip bias of about +2");
    else if (try_mip_bias(diagnosis, -1, "textures are too sharp, as by a mip bias of about -1"))
        try_mip_bias(diagnosis, -MAX_MIP_LEVELS, "textures are read without their mip levels");
}

// Unity's curve between its inspector and the shader: sRGB up to 1, and a power of 2.2 above.
static double as_inspected(double x)
{
    return x < 1 ? srgb_from_linear(x) : portable_pow(x, 1 / 2.2);
}

// A channel of a light's colour if it skips the conversion, or if only its intensity does.
static float unconverted(float converted, float intensity, Lighting lighting, bool only_intensity)
{
    if (lighting == LIGHTING_PHYSICAL)
        return (float)(as_inspected(converted / intensity) * intensity);
    double product = as_inspected(converted);
    return (float)(only_intensity ? srgb_to_linear(product / intensity) * intensity : product);
}

static void try_light_gamma(Diagnosis *diagnosis, bool only_intensity)
{
    Altered copy = diagnosis_alter(diagnosis);
    for (Light *light = copy.lights; light < copy.lights + copy.pose.light_count; light++) {
        float *channels[3] = {&light->color.r, &light->color.g, &light->color.b};
        for (int i = 0; i < 3 && light->intensity > 0; i++)
            *channels[i] = unconverted(*channels[i], light->intensity, copy.pose.lighting, only_intensity);
    }
    diagnosis_try_pose(diagnosis, &copy.pose, (Guess){0}, "light_gamma",
                       only_intensity
                           ? "the lights are not gamma-corrected: intensity was multiplied in after the conversion"
                           : "the lights are not gamma-corrected: their colours were left in sRGB");
}

// Engines differ in whether Lambert's 1/π is in the material or in the light.
static void try_light_pi(Diagnosis *diagnosis)
{
    bool is_bright = diagnosis->verdict->lean > 0;
    float gain = (float)(is_bright ? PI : 1 / PI);
    Altered copy = diagnosis_alter(diagnosis);
    for (Light *light = copy.lights; light < copy.lights + copy.pose.light_count; light++)
        light->color = (Color){gain * light->color.r, gain * light->color.g, gain * light->color.b, light->color.a};
    diagnosis_try_pose(diagnosis, &copy.pose, (Guess){0}, "light_pi",
                       is_bright ? "the lights are π times too bright"
                                 : "the lights are π times too dim, as if the BRDF were divided by π");
}

static void premultiply(Color *color)
{
    *color = (Color){color->r * color->a, color->g * color->a, color->b * color->a, color->a};
}

static void premultiply_map(Map *map, Arena *arena)
{
    const Texture *texture = map->texture;
    if (!texture)
        return;
    Image top = texture_picture(texture, 0, 0, arena);
    map->texture = texture_from_image(&top, texture->format == TEXELS_SRGB8, true, arena);
}

// Colour that is premultiplied already goes through a source factor of alpha.
static void try_alpha_twice(Diagnosis *diagnosis, bool of_particles)
{
    Altered copy = diagnosis_alter(diagnosis);
    bool blends = false;
    for (Material *material = copy.materials; material < copy.materials + copy.pose.material_count; material++) {
        ParticleMaterial *particle = OWN(ParticleMaterial, material);
        if (of_particles != material->type->for_particles)
            continue;
        if (of_particles && particle->blend[0] == BLEND_ONE) {
            particle->blend[0] = BLEND_SRC_ALPHA;
        } else if (of_particles) {
            premultiply(&particle->gradient_a);
            premultiply(&particle->gradient_b);
            premultiply_map(&particle->texture, diagnosis->scratch);
        } else if (material_blends(material)) {
            premultiply(&material->albedo);
            premultiply_map(&material->albedo_map, diagnosis->scratch);
        } else {
            continue;
        }
        blends = true;
    }
    if (blends && !diagnosis_is_solved(diagnosis))
        diagnosis_try(diagnosis, (Guess){diagnosis_draw(diagnosis, &copy.pose, NULL), .may_be_partial = true},
                      "alpha_twice",
                      "alpha is multiplied twice: a premultiplied colour was blended by its alpha again");
}

static void try_premultiplied(Diagnosis *diagnosis)
{
    Tolerance stored = *diagnosis->tolerance;
    stored.straight = 0;
    Image codes[PASS_COUNT];
    Pass pass = diagnosis->check->pass;
    tolerance_draw(&stored, stored.pose, NULL, PASS_BIT(pass), diagnosis->tiles, codes);
    diagnosis_try(diagnosis, (Guess){&codes[pass]}, "premultiplied",
                  "the colours are premultiplied, as touchstone 1.0 wrote them, but this file's alpha is straight: "
                  "divide by alpha before the tone map, or hand over an EXR or a raw dump");
}

static void try_missing_stages(Diagnosis *diagnosis)
{
    const Pose *exact = diagnosis->tolerance->pose;
    Pose pose = *exact;
    pose.post.bloom.enabled = false;
    if (exact->post.bloom.enabled)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "bloom_missing", "bloom is missing");
    pose = *exact;
    pose.post.motion_blur.enabled = false;
    if (exact->post.motion_blur.enabled)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "motion_blur_missing", "motion blur is missing");
    pose = *exact;
    pose.post.effect_count = 0;
    if (exact->post.effect_count)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "effects_missing", "the full-screen effects are missing");
    pose = *exact;
    pose.post.tonemap = TONEMAP_NONE;
    Program without_tonemap;
    bool has_own = exact->shader.program && exact->shader.program->kernels[HOOK_TONEMAP];
    if (has_own) {
        without_tonemap = *exact->shader.program;
        without_tonemap.hooks &= ~HOOK_BIT(HOOK_TONEMAP);
        pose.shader.program = &without_tonemap;
    }
    if (has_own || exact->post.tonemap != TONEMAP_NONE)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "tonemap_missing", "the tone map is missing");
    pose = *exact;
    pose.ambient = (Color){0};
    if (exact->ambient.r + exact->ambient.g + exact->ambient.b > 0)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "ambient_missing", "the ambient light is missing");
}

void try_frame_slips(Diagnosis *diagnosis)
{
    const Pose *pose = diagnosis->tolerance->pose;
    Pass pass = diagnosis->check->pass;
    if (diagnosis->check->coarseness.is_straight)
        try_premultiplied(diagnosis);
    try_shifts(diagnosis);
    if (pass == PASS_COLOR && fabsf(diagnosis->verdict->lean) > 0.3f && !diagnosis_is_solved(diagnosis))
        try_brightness(diagnosis);
    try_mip_biases(diagnosis);
    if (!(pass_info[pass].traits & IS_LIT))
        return;
    if (pose->light_count && pose->lighting == LIGHTING_UNITY)
        try_light_gamma(diagnosis, true);
    if (pose->light_count) {
        try_light_gamma(diagnosis, false);
        try_light_pi(diagnosis);
    }
    try_alpha_twice(diagnosis, true);
    try_alpha_twice(diagnosis, false);
    try_missing_stages(diagnosis);
}
