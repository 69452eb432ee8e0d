#include "scene/entries/light.h"

#include "image/srgb.h"
#include "image/survey.h"
#include "math/portable.h"

const char *const light_type_names[] = {"directional", "point", "spot", "hemisphere", NULL};
const char *const falloff_names[] = {"physical", "unity", "linear", NULL};

// Above any real light, and low enough that nothing which it lights overflows.
static const double BRIGHTEST = 1e18;

// Unity multiplies in gamma space and converts the product: by the sRGB curve below 1, and a power of 2.2 above.
static float light_channel(double color, double intensity, Lighting lighting, LightGamma gamma)
{
    double product = color * intensity;
    if (lighting == LIGHTING_UNITY) {
        double x = (color < 1 ? srgb_from_linear(color) : portable_pow(color, 1 / 2.2)) * intensity;
        product = x < 1 && gamma == GAMMA_UNITY ? srgb_to_linear(x) : portable_pow(x, 2.2);
    }
    return (float)min_double(product, BRIGHTEST);
}

Color light_color(Color color, float intensity, Lighting lighting, LightGamma gamma)
{
    return (Color){light_channel(color.r, intensity, lighting, gamma),
                   light_channel(color.g, intensity, lighting, gamma),
                   light_channel(color.b, intensity, lighting, gamma), 1};
}

const Cookie *cookie_posed(Cookie cookie, const Light *light, Vec3 up, Axes axes, Arena *arena)
{
    Vec3 across[2];
    vec3_basis(light->direction, &across[0], &across[1]);
    cookie.right = vec3_unit_or(vec3_cross(light->direction, up), across[0]);
    cookie.up = vec3_cross(cookie.right, light->direction);
    cookie.right = vec3_scale(cookie.right, axes == AXES_UNITY ? -1 : 1);
    if (cookie.map.channel == CHANNEL_USUAL)
        cookie.map.channel = texture_mean(cookie.map.texture).a < 1 ? CHANNEL_ALPHA : CHANNEL_RED;
    if (light->type == LIGHT_SPOT)
        cookie.map.wrap_u = cookie.map.wrap_v = WRAP_CLAMP;
    return arena_copy(arena, &cookie, 1, sizeof cookie);
}

Hemispheres hemispheres_of(const Light *lights, int count)
{
    Hemispheres sum = {lights, count};
    for (const Light *light = lights; count && light < lights + count; light++) {
        Vec3 sky = {light->color.r, light->color.g, light->color.b};
        Vec3 ground = {light->ground_color.r, light->ground_color.g, light->ground_color.b};
        const float down[3] = {light->direction.x, light->direction.y, light->direction.z};
        sum.mean = vec3_add(sum.mean, vec3_scale(vec3_add(sky, ground), 0.5f));
        for (int axis = 0; axis < 3; axis++)
            sum.slope[axis] = vec3_add(sum.slope[axis], vec3_scale(vec3_sub(ground, sky), 0.5f * down[axis]));
    }
    return sum;
}

static const Param rule_rows[] = {
    {PARAM(ShadowRules, faces), .choices = CHOICES("both", "front", "back"), .fallback = "\"both\"",
     .help = "The faces of a caster that shadow maps hold. A double-sided material casts with both."},
    {PARAM(ShadowRules, fade), .choices = CHOICES("linear", "smooth", "between"), .fallback = "\"linear\"",
     .help = "How a cascade fades into the next: along a line, or by `smoothstep`. `between` is linear, "
             "but the last one does not fade, and a lone map serves at any depth."},
};

const ParamTable shadow_rules_table = {TABLE(ShadowRules, rule_rows), .name = "shadows", .title = "the shadows' rules",
                                       .help = "An engine's conventions for all its shadow maps."};

static const Param shadow_rows[] = {
    {PARAM(Shadow, size), .absent = "2048, or 512 for a point light or a spot wider than 80°",
     .valid = BETWEEN(64, 8192), .unit = "texels", .help = "The side of each map."},
    {PARAM(Shadow, pcf), .fallback = "3", .valid = BETWEEN(1, 7), .constant = true,
     .help = "Filter taps a side: 1, 3, 5 or 7."},
    {PARAM(Shadow, bias), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 4}, .unit = "texels",
     .help = "Moves the point that is looked up toward the light."},
    {PARAM(Shadow, normal_bias), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 4}, .unit = "filter radii",
     .help = "Moves that point off its surface."},
    {PARAM(Shadow, strength), .fallback = "1", .valid = BETWEEN(0, 1),
     .help = "The share of the light that a shadow takes away."},
    {PARAM(Shadow, cascades), .fallback = "4", .valid = BETWEEN(1, MAX_CASCADES), .constant = true, .group = "Cascades",
     .given = FIELD(Shadow, has_cascades),
     .help =
         "How many maps a directional light has. Without this key and `distance`, depths past 200 get up to 4 more."},
    {PARAM(Shadow, distance), .absent = "as far as the camera sees anything", .valid = ABOVE(0), .slider = {1, 200},
     .group = "Cascades", .help = "The depth at which a directional light's shadows end."},
    {PARAM(Shadow, split), .fallback = "0.75", .valid = BETWEEN(0, 1), .group = "Cascades",
     .help = "Spaces the cascades from evenly (0) to logarithmically (1)."},
    {PARAM(Shadow, blend), .fallback = "0.1", .valid = BETWEEN(0, 0.5), .group = "Cascades",
     .help = "The share of each cascade that fades into the next."},
    {PARAM_ARRAY(Shadow, splits, split_count), .valid = ABOVE(0), .slider = {0.1, 200}, .group = "Engine",
     .help = "The depth at which each cascade ends, in place of `cascades`, `distance` and `split`."},
    {PARAM_ARRAY(Shadow, matrices, matrix_count), .group = "Engine",
     .help =
         "World to the light's clip space: one for each of `splits`, or one for a spot. Their depth row is not read."},
    {PARAM(Shadow, constant_bias), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 0.2}, .group = "Engine",
     .help = "Moves casters away from the light by this many scene units."},
    {PARAM(Shadow, slope_bias), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 4}, .group = "Engine",
     .help = "Moves casters away by this many times their steepest change of depth over one texel."},
    {PARAM(Shadow, near), .absent = "0.01 for a lamp, and no limit for a sun", .slider = {0.01, 10}, .group = "Engine",
     .given = FIELD(Shadow, has_near),
     .help = "Casters are clipped at this depth from the light's `position`, along the map's axis."},
    {PARAM(Shadow, far), .absent = "no limit", .slider = {1, 500}, .group = "Engine", .given = FIELD(Shadow, has_far),
     .help = "And at this one."},
    {PARAM(Shadow, custom), .fallback = "[0, 0, 0, 0]", .group = "Engine",
     .help = "Numbers for `ts_shadow`, such as an engine's own biases. Nothing else reads them."},
};

static void finish_shadow(void *target, const Json *json, Reader *reader)
{
    Shadow *shadow = target;
    if (shadow->pcf % 2 == 0)
        json_wrong(reader->report, json_member(json, "pcf"), "1, 3, 5 or 7");
    if (!shadow->split_count)
        return;
    const Json *splits = json_member(json, "splits");
    if (json_member(json, "cascades") && shadow->cascades != shadow->split_count) {
        json_error(reader->report, splits, "has %d depths for %d cascades", shadow->split_count, shadow->cascades);
        report_remedy(reader->report, "list the depth at which each cascade ends, the last one too");
    }
    json_excludes(reader->report, json, "splits", CHOICES("distance", "split"));
    for (int i = 1; i < shadow->split_count; i++)
        if (shadow->splits[i] <= shadow->splits[i - 1])
            json_error(reader->report, splits, "the depths must rise, but %g follows %g", shadow->splits[i],
                       shadow->splits[i - 1]);
    shadow->cascades = shadow->split_count;
}

static const ParamTable shadow_table = {TABLE(Shadow, shadow_rows), .name = "shadow", .title = "a shadow",
                                        .finish = finish_shadow, .help = "A light's shadow maps."};

static const Param rows[] = {
    {PARAM_IN(LightEntry, light, type), .choices = light_type_names, .required = true,
     .help =
         "A `hemisphere` is ambient light: `color` from the sky, against `direction`, and `ground_color` from below."},
    {PARAM_IN(LightEntry, light, name), .help = "For `--set` and for reports."},
    {PARAM_IN(LightEntry, light, color), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 1},
     .help = "With `\"lighting\": \"unity\"`, \"#rrggbb\" means what it does in Unity's inspector."},
    {PARAM_IN(LightEntry, light, ground_color), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 1},
     .help = "Of a hemisphere light: what a surface gets that faces away from the sky."},
    {PARAM_IN(LightEntry, light, intensity), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 10},
     .help = "A white directional light of 1, shining straight on a white matte surface, gives 1."},
    {PARAM_IN(LightEntry, light, position), .fallback = "[0, 0, 0]", .slider = {-10, 10}, .group = "Place",
     .help = "Of a point or spot light."},
    {PARAM_IN(LightEntry, light, direction), .fallback = "[0, -1, 0]", .slider = {-1, 1}, .group = "Place",
     .help = "The way that the light travels. A rotation may stand in its place, and turns -Z (Unity's axes: +Z)."},
    ORIENTATION_ROWS(LightEntry),
    {PARAM_IN(LightEntry, light, parent), .refers = REFERS_OBJECT, .group = "Place",
     .help = "An object that carries the light. Its scale changes neither range nor intensity."},
    {BONE_ROW(LightEntry, bone), .group = "Place"},
    {PARAM_IN(LightEntry, light, range), .absent = "no limit, or 10 if the falloff needs one", .valid = ABOVE(0),
     .slider = {0.1, 50}, .group = "Reach", .help = "There is no light at or past this distance."},
    {PARAM_IN(LightEntry, light, falloff), .choices = falloff_names, .group = "Reach",
     .given = FIELD(LightEntry, has_falloff), .absent = "the scene's `lighting`",
     .help = "How light fades with distance: glTF's inverse square, Unity's curve or Lemma's line."},
    {PARAM_IN(LightEntry, light, inner_angle), .fallback = "0", .valid = BETWEEN(0, 90), .unit = "degrees",
     .group = "Reach", .help = "A spot is at full strength up to this angle from its direction."},
    {PARAM_IN(LightEntry, light, outer_angle), .fallback = "45", .valid = ABOVE_UP_TO(0, 90), .unit = "degrees",
     .group = "Reach", .help = "A spot is dark from this angle on. It is half of Unity's Spot Angle."},
    {PARAM_AS("cookie", LightEntry, cookie.map), .group = "Reach",
     .help = "A picture that the light shines through, as in Unity: its alpha, or its red if it is opaque."},
    {PARAM_AS("cookie_size", LightEntry, cookie.size), .fallback = "10", .valid = ABOVE(0), .slider = {0.5, 50},
     .unit = "units", .group = "Reach", .help = "How wide one repeat of a directional light's cookie is."},
    {PARAM_IN(LightEntry, light, gamma), .choices = CHOICES("unity", "pow22"), .fallback = "\"unity\"",
     .help = "With `\"lighting\": \"unity\"`: Unity's own curve, or TaleSpire's power of 2.2 throughout."},
    {PARAM_IN(LightEntry, light, custom), .fallback = "[0, 0, 0, 0]", .group = "Reach",
     .help = "Numbers for `ts_falloff` and `ts_light`, such as an engine's own exponent. Nothing else reads them."},
    {PARAM_MANY_AS("shadow", LightEntry, light.shadow, HOLDS_POINTER), .table = &shadow_table, .absent = "no shadow",
     .help = "Makes the light cast shadows."},
    {PARAM_MANY_AS("array", LightEntry, repeat.array, HOLDS_POINTER), .table = &array_table, .group = "Copies",
     .help = "Regular copies."},
    {PARAM_MANY_AS("scatter", LightEntry, repeat.scatter, HOLDS_POINTER), .table = &light_scatter_table,
     .group = "Copies", .help = "Random copies."},
};

static void fit_shadow_to_light(const Light *light, const Json *json, Report *report)
{
    Shadow *shadow = (Shadow *)light->shadow;
    LightType type = light->type;
    if (!shadow->size)
        shadow->size = shadow_is_cube(light) ? 512 : 2048;
    if (shadow->has_near && type != LIGHT_DIRECTIONAL && shadow->near <= 0)
        json_wrong(report, json_member(json, "near"), "a depth above 0, since the light is a lamp");
    if (shadow->has_far &&
        (shadow->has_near ? shadow->far <= shadow->near : type != LIGHT_DIRECTIONAL && shadow->far <= 0.01f))
        json_wrong(report, json_member(json, "far"), "a depth beyond \"near\"");
    if (!shadow->matrix_count)
        return;
    int wanted = type == LIGHT_DIRECTIONAL ? max_int(shadow->split_count, 1) : type == LIGHT_SPOT;
    if (shadow->matrix_count != wanted) {
        json_error(report, json_member(json, "matrices"), "this light takes %d, but has %d", wanted,
                   shadow->matrix_count);
        report_remedy(report, "give one for each of a directional light's \"splits\", or one for a spot");
    }
    shadow->cascades = shadow->matrix_count;
}

static void finish(void *target, const Json *json, Reader *reader)
{
    LightEntry *entry = target;
    const Light *light = &entry->light;
    entry->json = json;
    json_excludes(reader->report, json, "rotation", CHOICES("direction", "quaternion"));
    json_excludes(reader->report, json, "quaternion", CHOICES("direction"));
    if (light->type != LIGHT_POINT && vec3_length(light->direction) == 0) {
        json_error(reader->report, json_member(json, "direction"), "a direction cannot be all zeros");
        report_remedy(reader->report, "[0, -1, 0] shines straight down");
    }
    if (light->type == LIGHT_SPOT && light->inner_angle >= light->outer_angle)
        json_error(reader->report, json_member(json, "inner_angle"), "must be below \"outer_angle\" (%g), but is %g",
                   light->outer_angle, light->inner_angle);
    if (entry->cookie.map.texture &&
        (light->type == LIGHT_HEMISPHERE || (light->type == LIGHT_SPOT && light->outer_angle > 89.5f)))
        json_error(reader->report, json_member(json, "cookie"),
                   "a hemisphere light takes no cookie, nor does a spot wider than 89.5°");
    if (light->shadow && light->type == LIGHT_HEMISPHERE) {
        json_error(reader->report, json_member(json, "shadow"), "a hemisphere light casts no shadow");
        report_remedy(reader->report, "remove this key, and add a directional light for the sun");
    } else if (light->shadow)
        fit_shadow_to_light(light, json_member(json, "shadow"), reader->report);
}

const ParamTable light_table = {TABLE(LightEntry, rows),
                                .name = "light",
                                .title = "a light",
                                .finish = finish,
                                .animation = FIELD(LightEntry, animation),
                                .help = "Lights add up in the order given."};
