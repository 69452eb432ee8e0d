// Naming the wrong term when no slip is known. Each term is drawn out of the frame, which shows where it gives light,
// how much, and of what colour (term_fit.h says how well that goes with the error).
#include "judge/causes/term_fit.h"

#include "params/layout.h"
#include "scene/flaws.h"

typedef struct {
    Diagnosis *diagnosis;
    Terms terms;
    const float *diffuse; // its part, once that is drawn
} Survey;

static const float *part_lost(Survey *survey, const Pose *pose, const char *name, const char *text)
{
    Diagnosis *diagnosis = survey->diagnosis;
    if (diagnosis_is_solved(diagnosis))
        return NULL;
    const Image *codes = diagnosis_draw(diagnosis, pose, NULL);
    if (name)
        diagnosis_try(diagnosis, (Guess){codes}, name, text);
    return light_lost(diagnosis, codes);
}

static void add(Survey *survey, const char *name, const char *text, TermKind kind, const float *part)
{
    if (part)
        ARRAY_PUSH(survey->diagnosis->arena, &survey->terms, (Term){name, text, kind, part});
}

static const float *lost_by_flaw(Survey *survey, Flaw flaw, const char *name, const char *text)
{
    Pose pose = *survey->diagnosis->tolerance->pose;
    pose.flaws = flaw;
    return part_lost(survey, &pose, name, text);
}

static float *sum_of(const Survey *survey, const float *a, float sign, const float *b)
{
    int count = 3 * survey->diagnosis->pixels.count;
    float *sum = a && b ? NEW_UNSET(survey->diagnosis->arena, float, count) : NULL;
    for (int i = 0; sum && i < count; i++)
        sum[i] = a[i] + sign * b[i];
    return sum;
}

// At each pixel, whichever is the brighter.
static const float *larger_of(const Survey *survey, const float *a, const float *b)
{
    float *larger = sum_of(survey, a, 0, b);
    for (int i = 0; larger && i < 3 * survey->diagnosis->pixels.count; i += 3)
        if (fabsf(b[i] + b[i + 1] + b[i + 2]) > fabsf(a[i] + a[i + 1] + a[i + 2]))
            memcpy(larger + i, b + i, 3 * sizeof *b);
    return larger;
}

static void survey_brdf(Survey *survey)
{
    const float *diffuse = lost_by_flaw(survey, FLAW_NO_DIFFUSE, "diffuse_missing", "the diffuse term is missing");
    const float *specular = lost_by_flaw(survey, FLAW_NO_SPECULAR, "specular_missing", "the specular term is missing");
    const float *narrowing = lost_by_flaw(survey, FLAW_ALPHA_IS_ROUGHNESS, "alpha_is_roughness",
                                          "the specular term's α is the roughness, not its square");
    survey->diffuse = diffuse;
    add(survey, "diffuse", "the diffuse part of direct light", TERM_LIGHT, diffuse);
    // A wrong highlight may reach as far as a wider one would.
    add(survey, "specular", "highlights: their distribution, masking, Fresnel or roughness", TERM_LIGHT,
        larger_of(survey, specular, sum_of(survey, specular, -1, narrowing)));
    add(survey, "lighting", "direct light, diffuse and specular alike: normals, or the lights' directions or colours",
        TERM_LIGHT, sum_of(survey, diffuse, 1, specular));
}

static void survey_lights(Survey *survey)
{
    Altered copy = diagnosis_alter(survey->diagnosis);
    const Light *lights = survey->diagnosis->tolerance->pose->lights;
    int count = copy.pose.light_count, lamps = 0, shadows = 0;
    for (int i = 0; i < count; i++) {
        lamps += lights[i].type != LIGHT_DIRECTIONAL;
        shadows += lights[i].shadow != NULL;
        copy.lights[i].color = lights[i].type == LIGHT_DIRECTIONAL ? lights[i].color : (Color){0};
    }
    if (lamps)
        add(survey, "falloff", "the light of point and spot lamps: its range, distance or cone", TERM_LIGHT,
            part_lost(survey, &copy.pose, NULL, NULL));
    if (!shadows)
        return;
    for (int i = 0; i < count; i++) {
        copy.lights[i] = lights[i];
        copy.lights[i].shadow = NULL;
    }
    const float *shade = part_lost(survey, &copy.pose, "shadow_missing", "all shadows are missing");
    for (int i = 0; i < count; i++)
        copy.lights[i].color = lights[i].shadow ? (Color){0} : lights[i].color;
    const float *unshadowed = sum_of(survey, part_lost(survey, &copy.pose, NULL, NULL), -1, shade);
    add(survey, "shadow", "shadows: their place, bias or filter. test.shadow_radius allows for an unknown filter",
        TERM_SHADOW, unshadowed);
    if (unshadowed)
        survey->terms.items[survey->terms.count - 1].shade = shade;
}

static void survey_surroundings(Survey *survey)
{
    const Pose *exact = survey->diagnosis->tolerance->pose;
    Pose pose = *exact;
    pose.ambient = (Color){0};
    pose.hemispheres = (Hemispheres){0};
    if (exact->ambient.r + exact->ambient.g + exact->ambient.b > 0 || exact->hemispheres.count)
        add(survey, "ambient", "ambient and hemisphere light", TERM_LIGHT, part_lost(survey, &pose, NULL, NULL));
    if (exact->environment.filtered || exact->probe_count) {
        const char *text = "the environment's reflection. test.prefilter_spread allows for an unknown blur";
        const float *reflection =
            lost_by_flaw(survey, FLAW_NO_REFLECTION, "reflection_missing", "the environment's reflection is missing");
        add(survey, "environment", text, TERM_LIGHT, reflection);
        add(survey, "environment", text, TERM_ANY_COLOR, reflection);
        pose = *exact;
        pose.environment.intensity = 0;
        const float *all = exact->environment.filtered ? part_lost(survey, &pose, NULL, NULL) : NULL;
        add(survey, "environment", "the environment's diffuse light", TERM_LIGHT, sum_of(survey, all, -1, reflection));
        add(survey, "environment", "the environment: its intensity, its turn or its filtering", TERM_ANY_COLOR, all);
    }
    pose = *exact;
    pose.fog.type = FOG_NONE;
    if (exact->fog.type != FOG_NONE)
        add(survey, "fog", "fog: its curve, its depth or its colour", TERM_LIGHT,
            part_lost(survey, &pose, "fog_missing", "the fog is missing"));
}

// NULL if the material's type has no such key, or it is zero.
static void *key_in_use(Material *material, const ParamLayout *layout, const char *key, size_t *size)
{
    const LayoutRow *row = layout_find(layout, key);
    if (!row)
        return NULL;
    float *field = (float *)((char *)material + row->base + row->param->offset);
    ParamKind kind = row->param->kind;
    *size = kind == PARAM_COLOR ? 3 * sizeof(float) : row->param->size;
    bool is_used = kind == PARAM_MAP     ? ((const Map *)field)->texture != NULL
                   : kind == PARAM_COLOR ? field[0] + field[1] + field[2] > 0
                                         : kind == PARAM_FLOAT && field[0] > 0;
    return is_used ? field : NULL;
}

// Terms that one key of a material turns off.
static const struct {
    const char *key, *name, *text, *slip;
    TermKind kind;
} keyed_terms[] = {
    {"normal_map", "normal map", "normal maps: their tangents, their scale or their decoding", NULL, TERM_LIGHT},
    {"albedo_map", "texture", "colour textures: their coordinates, filter or decoding", NULL, TERM_ANY_COLOR},
    {"metallic_roughness_map", "roughness map", "the metallic and roughness maps", NULL, TERM_LIGHT},
    {"occlusion_map", "occlusion", "occlusion maps", NULL, TERM_LIGHT},
    {"emission", "emission", "emission", "emission_missing", TERM_LIGHT},
    {"sheen_color", "sheen", "sheen, whose visibility term is Conty and Kulla's or else Neubelt's", "sheen_missing",
     TERM_LIGHT},
    {"clearcoat", "clearcoat", "the clearcoat", "clearcoat_missing", TERM_LIGHT},
    {"iridescence", "iridescence", "iridescence", "iridescence_missing", TERM_ANY_COLOR},
    {"anisotropy", "anisotropy", "anisotropy", "anisotropy_missing", TERM_LIGHT},
    {"transmission", "transmission", "transmission", "transmission_missing", TERM_ANY_COLOR},
};

// Whether any material had it on.
static bool turn_off(Altered *copy, const char *key)
{
    bool was_on = false;
    ParamLayout layout = {.variant = -1};
    for (Material *material = copy->materials; material < copy->materials + copy->pose.material_count; material++) {
        if (layout.variant != material->variant)
            layout_make(&layout, &material_table, material->variant);
        size_t size;
        void *field = key_in_use(material, &layout, key, &size);
        if (field)
            memset(field, 0, size);
        was_on |= field != NULL;
    }
    return was_on;
}

static const float *lost_by_green(Survey *survey)
{
    Altered copy = diagnosis_alter(survey->diagnosis);
    for (Material *material = copy.materials; material < copy.materials + copy.pose.material_count; material++)
        material->normal_map.green_down = !material->normal_map.green_down;
    return part_lost(survey, &copy.pose, NULL, NULL);
}

static void survey_materials(Survey *survey)
{
    for (int i = 0; i < COUNT_OF(keyed_terms); i++) {
        Altered copy = diagnosis_alter(survey->diagnosis);
        if (!turn_off(&copy, keyed_terms[i].key))
            continue;
        const float *part = part_lost(survey, &copy.pose, keyed_terms[i].slip,
                                      arena_printf(survey->diagnosis->arena, "%s is missing", keyed_terms[i].name));
        if (strcmp(keyed_terms[i].key, "normal_map") == 0) // one tilt may undo the other
            part = larger_of(survey, part, lost_by_green(survey));
        add(survey, keyed_terms[i].name, keyed_terms[i].text, keyed_terms[i].kind, part);
    }
}

static void survey_blends(Survey *survey)
{
    Altered copy = diagnosis_alter(survey->diagnosis);
    bool blends = false;
    for (Material *material = copy.materials; material < copy.materials + copy.pose.material_count; material++) {
        if (material->type->for_particles)
            hide_particles(material);
        else if (material_blends(material))
            material->albedo.a = 0;
        blends |= material->type->for_particles || material_blends(material);
    }
    if (blends && survey->diagnosis->verdict->blame.blended > 0)
        add(survey, "blending", "blended meshes and particles: their alpha, their order or their blend", TERM_ANY_COLOR,
            part_lost(survey, &copy.pose, NULL, NULL));
}

static void survey_post(Survey *survey)
{
    const Pose *exact = survey->diagnosis->tolerance->pose;
    Pose pose = *exact;
    pose.post.bloom.enabled = pose.post.motion_blur.enabled = false;
    pose.post.effect_count = 0;
    if (post_needs_whole_picture(&exact->post))
        add(survey, "post", "bloom, motion blur or a full-screen effect", TERM_ANY_COLOR,
            part_lost(survey, &pose, NULL, NULL));
    add(survey, "tone map", "the way from light to codes: exposure, the tone map or the encoding", TERM_LIGHT,
        error_by_code(survey->diagnosis));
    survey->terms.items[survey->terms.count - 1].is_fitted = true;
}

// `part` where the pixel's object is one of these, which are by ID.
static const float *only_on(const Survey *survey, const float *part, const bool *objects)
{
    float *kept = sum_of(survey, part, 0, part);
    for (int i = 0; kept && i < 3 * survey->diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &survey->diagnosis->pixels.items[i / 3];
        kept[i] *= (float)objects[pixel->object_id];
    }
    return kept;
}

static void survey_background(Survey *survey)
{
    const Diagnosis *diagnosis = survey->diagnosis;
    float *part = NEW(diagnosis->arena, float, 3 * diagnosis->pixels.count);
    for (int i = 0; i < 3 * diagnosis->pixels.count; i++)
        part[i] = diagnosis->pixels.items[i / 3].object_id ? 0 : 0.05f;
    add(survey, "background", "the background", TERM_ANY_COLOR, part);
}

Terms terms_survey(Diagnosis *diagnosis, const bool *deformed)
{
    Survey survey = {diagnosis};
    if (diagnosis->tolerance->pose->light_count) {
        survey_lights(&survey);
        survey_brdf(&survey);
    }
    survey_surroundings(&survey);
    survey_materials(&survey);
    survey_blends(&survey);
    survey_background(&survey);
    if (deformed)
        add(&survey, "skinning", "the normals of skinned or morphed meshes", TERM_LIGHT,
            only_on(&survey, survey.diffuse, deformed));
    if (diagnosis->check->pass == PASS_COLOR)
        survey_post(&survey);
    return survey.terms;
}
