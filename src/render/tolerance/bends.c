#include "render/tolerance/bends.h"

#include "material/rows.h"
#include "math/random.h"
#include "program/shader.h"
#include "raster/tile.h"
#include "scene/scene.h"

enum { RANDOM_GPUS = 28 };

// What every profile allows: margins of a depth buffer, and alpha before a test of it.
static const float depth_latitude = 3, alpha_latitude = 2.0f / 255;

// Two steps of a number with so many bits below the point, but no less than those of 7 bits: other errors add to it.
static float two_steps(int bits)
{
    return 2.0f / (float)(1 << min_int(bits, 7));
}

// Three ways, a third of a turn apart: whichever way an edge runs, one of them crosses it by half its length.
static const Vec2 ways[3] = {{0.97f, 0.26f}, {-0.71f, 0.71f}, {-0.26f, -0.97f}};

// All up, all down, and red against green, which turns a normal the other way.
static const Vec4 filter_signs[3] = {{1, 1, 1, 1}, {-1, -1, -1, -1}, {1, -1, 0, 0}};

// For each thing that a GPU may move, the share of its latitude by which it moves: from -1 to 1.
typedef struct {
    Vec2 sample, texel, caster, lookup, normal;
    float depth, alpha, shadow_depth, rounding;
} Shares;

static Variation moved_by(Shares shares, const Profile *profile)
{
    float texel = two_steps(profile->subtexel_bits), step = SUBPIXELS * two_steps(profile->subpixel_bits);
    float byte = profile->target_rounding;
    // Coarse corners tilt a receiver, which moves its place in a shadow map too.
    float lookup_step = two_steps(min_int(profile->subpixel_bits, profile->subtexel_bits));
    return (Variation){.sample_x = (int)rintf(shares.sample.x * step),
                       .sample_y = (int)rintf(shares.sample.y * step),
                       .depth_slack = shares.depth * depth_latitude,
                       .texel_shift = {shares.texel.x * texel, shares.texel.y * texel},
                       .weight_error = max_float(texel / 2, 3.0f / 256),
                       .anisotropic_error = profile->anisotropic_error,
                       .rounding_error = profile->filter_rounding / 255,
                       .alpha_shift = shares.alpha * alpha_latitude,
                       .caster_x = (int)rintf(shares.caster.x * step),
                       .caster_y = (int)rintf(shares.caster.y * step),
                       .shadow_shift = {shares.lookup.x * lookup_step, shares.lookup.y * lookup_step},
                       .shadow_depth = shares.shadow_depth * lookup_step,
                       .cascade_stretch = shares.depth * 0x1p-12f,
                       .byte_shift = {shares.normal.x * byte, shares.normal.y * byte, shares.rounding * byte},
                       .half_stretch = shares.rounding * 0x1p-15f};
}

// Moves every position one of the three ways, and every threshold up, down or not at all.
static Variation nudge(int way, float length, const Profile *profile)
{
    float sign = way == 0 ? length : way == 1 ? -length : 0;
    Vec2 move = {ways[way].x * length, ways[way].y * length};
    Variation variation = moved_by((Shares){move, move, move, move, move, sign, sign, sign, sign}, profile);
    variation.filter_signs = filter_signs[way];
    return variation;
}

// GPUs mostly stay well inside their latitude, so every third seed does too.
static float length_of(uint32_t seed)
{
    return seed % 3 ? 1 : 0.3f;
}

// Each error takes a direction and a size of its own.
static Variation random_nudge(uint32_t seed, const Profile *profile)
{
    float r[14];
    for (uint32_t i = 0; i < COUNT_OF(r); i++)
        r[i] = (2 * RANDOM(seed, i) - 1) * length_of(seed);
    Shares shares = {{r[0], r[1]}, {r[2], r[3]}, {r[4], r[5]}, {r[6], r[7]}, {r[8], r[9]}, r[10], r[11], r[12], r[13]};
    Variation variation = moved_by(shares, profile);
    variation.filter_seed = seed;
    return variation;
}

// One more GPU that the profile allows: such errors, with a filter and a level of detail of its own.
static Variation random_gpu(uint32_t seed, const Profile *profile)
{
    // llvmpipe's filter and the plain one come twice: they are the farthest from ours, so the nudges say least of them.
    static const Anisotropy rules[] = {ANISOTROPY_EVEN_TAPS, ANISOTROPY_GAUSSIAN, ANISOTROPY_NONE,
                                       ANISOTROPY_GAUSSIAN,  ANISOTROPY_ELLIPSE,  ANISOTROPY_DERIVATIVES,
                                       ANISOTROPY_NONE};
    Variation variation = random_nudge(seed, profile);
    variation.anisotropy = rules[seed % COUNT_OF(rules)];
    variation.lod_bias = mix_float(-profile->lod_below, profile->lod_above, RANDOM(seed)) * length_of(seed);
    return variation;
}

// Moves the level of detail. It moves the thresholds again too, as a nudge may undo that with its other changes.
static Variation refocus(Anisotropy rule, float lod_bias)
{
    float sign = lod_bias > 0 ? -1 : 1;
    return (Variation){.lod_bias = lod_bias,
                       .anisotropy = rule,
                       .depth_slack = sign * depth_latitude,
                       .alpha_shift = sign * alpha_latitude};
}

static bool has_anisotropic_uniforms(const ShaderUse *use)
{
    for (int i = 0; use->shader && i < use->shader->word_count; i++) {
        const UniformWord *word = &use->shader->words[i];
        MapList list = word->supplied ? (MapList){0} : uniform_maps(word, use->values);
        for (int k = 0; k < list.count; k++)
            if (list.maps[k].filter == FILTER_ANISOTROPIC)
                return true;
    }
    return false;
}

static bool has_anisotropic_maps(const Pose *pose, Arena *arena)
{
    for (int i = 0; i < pose->post.effect_count; i++)
        if (has_anisotropic_uniforms(&pose->post.effects[i].shader))
            return true;
    for (int i = 0; i < pose->material_count; i++) {
        if (has_anisotropic_uniforms(&pose->materials[i].shader))
            return true;
        MaterialMaps maps = material_maps(&pose->materials[i], arena);
        for (int k = 0; k < maps.count; k++)
            if (maps.items[k].map->filter == FILTER_ANISOTROPIC)
                return true;
    }
    return has_anisotropic_uniforms(&pose->shader);
}

static bool has_shadows(const Pose *pose)
{
    for (int i = 0; i < pose->light_count; i++)
        if (pose->lights[i].shadow)
            return true;
    return false;
}

static bool has_lines(const Pose *pose)
{
    for (int i = 0; i < pose->draw_count; i++)
        if (pose->draws[i].mesh->topology == TOPOLOGY_LINES)
            return true;
    return false;
}

static bool has_glass(const Pose *pose)
{
    for (int i = 0; i < pose->material_count; i++)
        if (material_needs(&pose->materials[i]) & NEEDS_OPAQUE)
            return true;
    return false;
}

Variation on_own_grid(const Pose *pose)
{
    return (Variation){.dropped_bits = max_int(SUBPIXEL_BITS - pose->scene->test.profile.subpixel_bits, 0)};
}

// Such a GPU on a coarse grid. Its samples move only a little, which decides the many that lie exactly on an edge.
static Variation coarse_gpu(uint32_t seed, const Pose *pose)
{
    Profile fine = pose->scene->test.profile;
    fine.subpixel_bits = SUBPIXEL_BITS;
    Variation variation = random_gpu(seed, &fine);
    variation.dropped_bits = on_own_grid(pose).dropped_bits;
    return variation;
}

Bends bends_of(const Pose *pose, Passes passes, Arena *arena)
{
    const Profile *profile = &pose->scene->test.profile;
    Bends bends = {0};
#define BEND(spread, ...) ARRAY_PUSH(arena, &bends.all, (Bend){__VA_ARGS__, spread})
    for (int way = 0; way < 3; way++)
        BEND(SPREAD_SLACK, nudge(way, 1, profile));
    if (profile->subtexel_bits < 7) // alone, as a nudge's shift of the texels may undo an error as large as it
        BEND(SPREAD_SLACK, {.weight_error = two_steps(profile->subtexel_bits) / 2, .filter_signs = filter_signs[0]});
    if (on_own_grid(pose).dropped_bits)
        BEND(SPREAD_CHOICE, on_own_grid(pose));
    BEND(SPREAD_CHOICE, refocus(ANISOTROPY_NONE, profile->lod_above));
    BEND(SPREAD_CHOICE, refocus(ANISOTROPY_ONE_TAP, -profile->lod_below));
    if (has_anisotropic_maps(pose, arena))
        for (Anisotropy rule = ANISOTROPY_EVEN_TAPS; rule <= ANISOTROPY_NONE; rule++)
            BEND(SPREAD_CHOICE, {.anisotropy = rule});
    if (pose->gbuffer == GBUFFER_PACKED96 || passes & PASS_BIT(PASS_RT3))
        BEND(SPREAD_ADD, {.half_stretch = -0x1p-11f}); // Direct3D rounds halves toward zero
    if (has_lines(pose)) {
        BEND(SPREAD_CHOICE, {.line_shape = LINE_PARALLELOGRAM});
        BEND(SPREAD_CHOICE, {.line_shape = pose->image.samples > 1 ? LINE_WIDE : LINE_RECTANGLE});
    }
    if (has_glass(pose))
        BEND(SPREAD_CHOICE, {.blitted_levels = true});
    const SceneTest *test = &pose->scene->test;
    for (int side = -1; side <= 1 && test->shadow_radius > 0 && has_shadows(pose); side += 2)
        BEND(SPREAD_CHOICE, {.shadow_reach = (float)side * test->shadow_radius});
    // Blur is not monotonic, so the ends alone would miss some of what lies between them.
    for (int step = -2; step <= 2 && test->prefilter_spread > 0 && (pose->environment.filtered || pose->probe_count);
         step += step == -1 ? 2 : 1)
        BEND(SPREAD_CHOICE,
             {.roughness_shift = 0.5f * (float)step * test->prefilter_spread, .backdrop_shift = 0.5f * (float)step});
    bends.own_count = bends.all.count;

    for (int way = 0; way < 3; way++)
        BEND(SPREAD_SLACK, nudge(way, 0.3f, profile));
    // Alone, as the blurred surface behind a particle may undo its change.
    BEND(SPREAD_CHOICE, {.particle_lod_bias = profile->lod_above});
    for (uint32_t seed = 1; seed <= RANDOM_GPUS; seed++) {
        BEND(SPREAD_REACH, seed % 2 ? coarse_gpu(seed, pose) : random_gpu(seed, profile));
        BEND(SPREAD_SLACK, random_nudge(RANDOM_GPUS + seed, profile));
    }
    bends.within_count = bends.all.count;

    for (int way = 0; way < 3; way++)
        BEND(SPREAD_SLACK, nudge(way, -2, profile));
#undef BEND
    return bends;
}
