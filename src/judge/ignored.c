#include "judge/ignored.h"

#include "base/text.h"
#include "judge/altered.h"
#include "material/particle.h"
#include "math/portable.h"
#include "program/program.h"
#include "scene/world.h"

// A half, and a little for rounding.
static const float MOST_OF_A_PIXEL = 0.501f;

Strings ignored_materials(const Pose *pose, Strings more, Arena *arena)
{
    const SceneTest *test = &pose->scene->test;
    Strings own = {(const char **)test->ignore_materials, test->ignore_material_count}, found = {0};
    for (int i = 0; i < pose->material_count; i++) {
        const char *name = pose->materials[i].name;
        if ((strings_have(own, name) || strings_have(more, name)) && !strings_have(found, name))
            ARRAY_PUSH(arena, &found, name);
    }
    return found;
}

void add_material_names(const Scene *scene, Strings *names, Arena *arena)
{
    for (int i = 0; i < scene->world->materials.count; i++) {
        const char *name = scene->world->materials.items[i].name;
        if (name)
            ARRAY_PUSH(arena, names, arena_printf(arena, "%s", name));
    }
}

const char *first_unknown_material(Strings ignored, Strings known)
{
    for (int i = 0; i < ignored.count; i++)
        if (!strings_have(known, ignored.items[i]))
            return ignored.items[i];
    return NULL;
}

bool materials_are_known(Strings ignored, Strings known, const char *lacks, Report *report)
{
    const char *name = first_unknown_material(ignored, known);
    if (!name)
        return true;
    report_error(report, "--ignore-material: %s material named \"%s\"", lacks, name);
    json_suggest(report, name, known.items, known.count);
    return false;
}

// A pane is a blended mesh that is left out: what lies behind it still shows.
enum { ROLE_JUDGED = 1, ROLE_PANE = 2, ROLE_HIDING = 4 };

static int role_of(const Material *material, Strings ignored)
{
    if (!strings_have(ignored, material->name))
        return ROLE_JUDGED;
    return material_blends(material) && !material->type->for_particles ? ROLE_PANE : ROLE_HIDING;
}

// The pose with the materials of those roles giving off nothing but one grey, or with their particles gone.
static Pose painted(const Pose *pose, Strings ignored, int roles, float grey, Arena *arena)
{
    Altered copy = altered_from(pose, arena);
    for (Material *material = copy.materials; material < copy.materials + pose->material_count; material++) {
        if (!(role_of(material, ignored) & roles))
            continue;
        if (material->type->for_particles) {
            OWN(ParticleMaterial, material)->blend[0] = BLEND_ZERO;
            OWN(ParticleMaterial, material)->blend[1] = grey > 0 ? BLEND_ZERO : BLEND_ONE;
            continue;
        }
        // Another dither may keep any sample that has some alpha.
        material->alpha_mode = material->alpha_mode == ALPHA_DITHER ? ALPHA_BLEND : material->alpha_mode;
        if (material->shader.program) { // whose hooks may shape it by any of its keys, and may give it any colour
            Program *program = arena_copy(arena, material->shader.program, 1, sizeof *program);
            program->paint = arena_copy(arena, &(Color){grey, grey, grey, 1}, 1, sizeof(Color));
            material->shader.program = program;
            continue;
        }
        material_drop_lighting(material);
        material->albedo = (Color){0, 0, 0, material->albedo.a};
        material->emission = (Color){grey, grey, grey, 1};
        material->emission_map.texture = NULL;
    }
    return copy.pose;
}

// A GPU's edge may fall in the next pixel.
static void mark_with_neighbours(bool *marks, const ImageSettings *image, size_t at)
{
    int x = (int)(at % image->width), y = (int)(at / image->width);
    for (int j = max_int(y - 1, 0); j <= min_int(y + 1, image->height - 1); j++)
        for (int i = max_int(x - 1, 0); i <= min_int(x + 1, image->width - 1); i++)
            marks[(size_t)j * image->width + i] = true;
}

static bool has_role(const Pose *pose, Strings ignored, int role)
{
    for (int i = 0; i < pose->material_count; i++)
        if (role_of(&pose->materials[i], ignored) == role)
            return true;
    return false;
}

// How much of each pixel the materials of a role give: the difference between black and white ones, with no
// reflections about.
static const float *shares_of(const Tolerance *tolerance, Strings ignored, int role, Arena *arena)
{
    Pose bare = *tolerance->pose;
    size_t count = (size_t)bare.image.width * (size_t)bare.image.height;
    float *shares = NEW(arena, float, count);
    if (!has_role(&bare, ignored, role))
        return shares;
    bare.probe_count = 0;
    bare.light_count = 0;
    bare.fog.type = FOG_NONE;
    bare.ambient = (Color){1, 1, 1, 1};
    const Color *drawn[2];
    arena_reset(tolerance->scratch);
    for (int grey = 0; grey < 2; grey++) {
        Pose pose = painted(&bare, ignored, role, (float)grey, arena);
        RenderRequest request = {.as_floats = PASS_BIT(PASS_HDR)};
        drawn[grey] = render_pose(&pose, &request, tolerance->scratch).floats[PASS_HDR].colors;
    }
    for (size_t at = 0; at < count; at++) {
        Color a = drawn[0][at], b = drawn[1][at];
        shares[at] =
            max_float(max_float(fabsf(a.r - b.r), fabsf(a.g - b.g)), max_float(fabsf(a.b - b.b), fabsf(a.a - b.a)));
    }
    return shares;
}

LeftOut ignored_pixels(Tolerance *tolerance, Strings names, Arena *arena)
{
    const Pose *pose = tolerance->pose;
    const float *hiding = shares_of(tolerance, names, ROLE_HIDING, arena),
                *panes = shares_of(tolerance, names, ROLE_PANE, arena),
                *judged = shares_of(tolerance, names, ROLE_JUDGED, arena);
    size_t count = (size_t)pose->image.width * (size_t)pose->image.height;
    bool *pixels = NEW(arena, bool, count), any_ignored = false, any_judged = false;
    for (size_t at = 0; at < count; at++)
        if (hiding[at] > 0 || panes[at] > MOST_OF_A_PIXEL)
            mark_with_neighbours(pixels, &pose->image, at);
    LeftOut left_out = {pixels};
    for (size_t at = 0; at < count; at++) {
        left_out.count += pixels[at];
        any_ignored |= pixels[at] || panes[at] > 0;
        any_judged |= !pixels[at] && judged[at] > 0;
    }
    left_out.is_every_object = any_ignored && !any_judged;

    Pose black = painted(pose, names, ROLE_HIDING | ROLE_PANE, 0, arena);
    tolerance_allow(tolerance, &black);
    if (has_role(pose, names, ROLE_PANE)) {
        Pose white = painted(pose, names, ROLE_PANE, (float)portable_pow(2, -pose->post.exposure), arena);
        tolerance_allow(tolerance, &white);
    }
    return left_out;
}
