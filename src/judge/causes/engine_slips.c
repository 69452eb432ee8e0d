// Slips that are other engines' ways: their conventions, their formulas, and their whole presets.
#include "judge/causes/diagnosis.h"

#include "judge/devices.h"
#include "load/engine.h"
#include "scene/flaws.h"

static bool blends_or_resolves(const Pose *pose)
{
    bool blends = pose->image.samples > 1 || pose->scene->particle_count > 0;
    for (int i = 0; i < pose->material_count; i++)
        blends |= material_blends(&pose->materials[i]);
    return blends;
}

static void try_samples(Diagnosis *diagnosis)
{
    const Pose *exact = diagnosis->tolerance->pose;
    if (exact->image.samples == 1 || exact->image.samples > LARGEST_PATTERN)
        return;
    Pose pose = *exact;
    pose.image.mirror_samples = !exact->image.mirror_samples;
    if (!exact->image.sample_places)
        diagnosis_try_pose(
            diagnosis, &pose, (Guess){0}, "samples_mirrored",
            "the samples are mirrored top to bottom, as between OpenGL and other APIs: see image.mirror_samples");
}

static void try_target(Diagnosis *diagnosis)
{
    const Pose *exact = diagnosis->tolerance->pose;
    if (post_needs_whole_picture(&exact->post))
        return;
    bool is_encoded = exact->image.target == TARGET_ENCODED;
    Pose pose = *exact;
    pose.image.target = is_encoded ? TARGET_FLOAT : TARGET_ENCODED;
    if (blends_or_resolves(exact))
        diagnosis_try_pose(
            diagnosis, &pose, (Guess){0}, "blend_space",
            is_encoded ? "blending and resolving are done in linear light, before the tone map: see image.target"
                       : "blending and resolving are done on encoded colours, after the tone map: see image.target");
    pose.image.target = TARGET_ENCODED;
    pose.post.tonemap_background = !(exact->post.tonemap_background || !is_encoded);
    if ((exact->post.tonemap != TONEMAP_NONE || exact->post.exposure != 0 || exact->post.lut) &&
        !exact->environment.is_background)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "clear_color",
                           pose.post.tonemap_background
                               ? "the clear colour is tone-mapped: see post.tonemap_background"
                               : "the clear colour is not tone-mapped: see post.tonemap_background");
}

static void try_aces_gain(Diagnosis *diagnosis)
{
    const float stops = 0.736966f; // log₂(1/0.6)
    Pose pose = *diagnosis->tolerance->pose;
    bool is_bright = diagnosis->verdict->lean > 0;
    Color *clear = &pose.background; // which is left to its own slip
    pose.post.exposure += is_bright ? stops : -stops;
    float undo = pose.image.target == TARGET_ENCODED && !pose.post.tonemap_background ? 1 : is_bright ? 0.6f : 1 / 0.6f;
    *clear = (Color){undo * clear->r, undo * clear->g, undo * clear->b, clear->a};
    if (pose.post.tonemap == TONEMAP_ACES)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "aces_gain",
                           is_bright ? "the light is divided by 0.6 before the ACES tone map, as three.js does"
                                     : "the light is not divided by 0.6 before the ACES tone map");
}

void try_conventions(Diagnosis *diagnosis)
{
    if (pass_info[diagnosis->check->pass].traits & IS_AVERAGED)
        try_samples(diagnosis);
    if (diagnosis->check->pass != PASS_COLOR)
        return;
    try_target(diagnosis);
    try_aces_gain(diagnosis);
    Pose pose = *diagnosis->tolerance->pose;
    pose.post.gamma = 0;
    if (diagnosis->tolerance->pose->post.gamma != 0)
        diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "gamma_srgb",
                           "gamma is the sRGB curve, not a plain power: see post.gamma");
}

static const struct {
    unsigned flaws;
    const char *terms; // that it belongs to
    const char *name, *text;
} formulas[] = {
    {FLAW_FRESNEL_FROM_VIEW, "specular", "fresnel_angle",
     "the specular term's Fresnel is taken from N·V in place of V·H"},
    {FLAW_FRESNEL_FROM_VIEW | FLAW_DIFFUSE_FOLLOWS, "specular lighting diffuse", "fresnel_angle",
     "the specular term's Fresnel is taken from N·V in place of V·H"},
    {FLAW_SHORT_NORMAL, "specular lighting diffuse", "normal_length",
     "the interpolated normal is not made unit, which dims the specular term between vertices"},
    {FLAW_NO_FRESNEL, "specular", "fresnel_missing", "the specular term has no Fresnel"},
    {FLAW_NO_MASKING, "specular", "masking_missing", "the specular term has no masking and shadowing"},
    {FLAW_MULTIPLE_SCATTERING, "specular environment", "multiple_scattering",
     "the specular term has multiple scattering added, which brightens rough metal"},
    {FLAW_BURLEY, "diffuse lighting", "burley_diffuse", "the diffuse term is Burley's, not Lambert's"},
    {FLAW_AMBIENT_IS_REFLECTED, "ambient", "ambient_reflected", "the ambient light is in the specular term too"},
    {FLAW_WINDOW_ONCE_MORE, "falloff", "falloff", "the lamps' falloff has its range window squared"},
    {FLAW_WINDOW_ONCE_LESS, "falloff", "falloff", "the lamps' falloff lacks its range window, or the square of it"},
    {FLAW_INVERSE_DISTANCE, "falloff", "falloff", "the lamps' falloff goes with the distance, not its square"},
    {FLAW_SMOOTH_CONE, "falloff", "spot_cone", "a spot's falloff across its cone is a smoothstep"},
};

static bool has_light_of(const Pose *pose, LightType type)
{
    for (int i = 0; i < pose->light_count; i++)
        if (pose->lights[i].type == type)
            return true;
    return false;
}

static void try_tonemaps(Diagnosis *diagnosis)
{
    static const char *const names[] = {"none", "reinhard", "hable", "aces", "neutral", "agx"};
    Pose pose = *diagnosis->tolerance->pose;
    for (pose.post.tonemap = TONEMAP_REINHARD; pose.post.tonemap <= TONEMAP_AGX; pose.post.tonemap++)
        if (pose.post.tonemap != diagnosis->tolerance->pose->post.tonemap)
            diagnosis_try_pose(diagnosis, &pose, (Guess){0}, "tonemap_wrong",
                               arena_printf(diagnosis->arena, "the tone map is `%s`", names[pose.post.tonemap]));
}

static void try_turned_environments(Diagnosis *diagnosis)
{
    const Environment *exact = &diagnosis->tolerance->pose->environment;
    Pose pose = *diagnosis->tolerance->pose;
    for (int way = 1; way < 8; way++) {
        int degrees = way % 4 * 90;
        pose.environment.rotation = exact->rotation + (float)degrees;
        pose.environment.mirrored = exact->mirrored != (way >= 4);
        diagnosis_try_pose(
            diagnosis, &pose, (Guess){0}, "environment_turned",
            way < 4 ? arena_printf(diagnosis->arena, "the environment is turned by %d°", degrees)
                    : arena_printf(diagnosis->arena, "the environment is mirrored, and turned by %d°", degrees));
    }
}

void try_formulas(Diagnosis *diagnosis, Strings terms)
{
    Pose pose = *diagnosis->tolerance->pose;
    for (int i = 0; i < COUNT_OF(formulas); i++) {
        bool is_suspect = false;
        for (int k = 0; k < terms.count; k++)
            is_suspect |= strstr(formulas[i].terms, terms.items[k]) != NULL;
        pose.flaws = formulas[i].flaws;
        if (is_suspect && (formulas[i].flaws != FLAW_SMOOTH_CONE || has_light_of(&pose, LIGHT_SPOT)))
            diagnosis_try_pose(diagnosis, &pose, (Guess){0}, formulas[i].name, formulas[i].text);
    }
    if (strings_have(terms, "falloff")) {
        Altered copy = diagnosis_alter(diagnosis);
        for (Light *light = copy.lights; light < copy.lights + copy.pose.light_count; light++)
            light->falloff = light->range > 0 ? FALLOFF_LINEAR : light->falloff;
        diagnosis_try_pose(diagnosis, &copy.pose, (Guess){0}, "falloff",
                           "the lamps' falloff is linear, from 1 down to 0 at their range");
    }
    // Light that has only moved makes some pixels brighter and others darker.
    if (pose.environment.filtered &&
        (strings_have(terms, "environment") || strings_have(terms, "ambient") || strings_have(terms, "background")) &&
        fabsf(diagnosis->verdict->lean) < 0.95f)
        try_turned_environments(diagnosis);
    if (terms.count && strcmp(terms.items[0], "tone map") == 0)
        try_tonemaps(diagnosis);
}

// NULL if it cannot be had, as without a shader compiler.
static const Pose *pose_under(const Diagnosis *diagnosis, LoadRequest request, const char *engine)
{
    Arena *arena = diagnosis->arena;
    Strings overrides = {0};
    for (int i = 0; i < request.override_count; i++)
        ARRAY_PUSH(arena, &overrides, request.overrides[i]);
    ARRAY_PUSH(arena, &overrides, arena_printf(arena, "engine=%s", engine));
    request.overrides = overrides.items;
    request.override_count = overrides.count;
    const Pose *exact = diagnosis->tolerance->pose;
    const Scene *scene = scene_load(&request, arena, &(Report){0}).scene;
    return scene ? pose_on_device(scene_pose(scene, exact->time, arena), &exact->scene->test.profile, arena) : NULL;
}

LikelyEngine likeliest_engine(Diagnosis *diagnosis, const LoadRequest *request)
{
    LikelyEngine best = {0};
    Strings names = engine_names(diagnosis->arena);
    for (int i = 0; i < names.count && best.share < 0.9f; i++) {
        const Pose *pose = pose_under(diagnosis, *request, names.items[i]);
        float share = pose ? diagnosis_try(diagnosis, (Guess){diagnosis_draw(diagnosis, pose, NULL)}, NULL, NULL) : 0;
        if (share > best.share)
            best = (LikelyEngine){names.items[i], pose, share};
    }
    return best;
}
