// Slips that lose one thing: an object, a shadow, a light or a texture. The suspects are those with most wrong pixels,
// and whatever reaches the worst pixel.
#include "judge/causes/diagnosis.h"

#include "judge/probe/probe.h"
#include "material/rows.h"
#include "scene/particles/system.h"
#include "scene/scene.h"

enum { MOST_SUSPECTS = 3 }; // of each kind

typedef struct {
    int items[2 * MOST_SUSPECTS], count;
} Suspects;

static void suspect(Suspects *suspects, int item)
{
    for (int i = 0; i < suspects->count; i++)
        if (suspects->items[i] == item)
            return;
    if (suspects->count < COUNT_OF(suspects->items))
        suspects->items[suspects->count++] = item;
}

static void try_loss(Diagnosis *diagnosis, const Pose *pose, const char *name, const char *text)
{
    diagnosis_try_pose(diagnosis, pose, (Guess){.may_be_partial = true}, name, text);
}

static void try_object(Diagnosis *diagnosis, int object)
{
    Altered copy = diagnosis_alter(diagnosis);
    for (Draw *draw = copy.draws; draw < copy.draws + copy.pose.draw_count; draw++)
        if (draw->object == object)
            draw_hide(draw);
    const char *label = object_label(&copy.pose, object, diagnosis->arena);
    Guess guess = {diagnosis_draw(diagnosis, &copy.pose, NULL), .may_be_partial = true, .object_id = object + 1};
    diagnosis_try(diagnosis, guess, "object_missing",
                  arena_printf(diagnosis->arena, "the object %s is missing", label));
}

// One node of a model, where that has several.
static void try_node(Diagnosis *diagnosis, const Culprit *node)
{
    Altered copy = diagnosis_alter(diagnosis);
    const Pose *pose = diagnosis->tolerance->pose;
    const Draw *first = &pose->draws[node->id - 1];
    for (int i = node->id - 1; i < pose->draw_count && draws_share_node(pose, first, &pose->draws[i]); i++)
        draw_hide(&copy.draws[i]);
    try_loss(diagnosis, &copy.pose, "object_missing",
             arena_printf(diagnosis->arena, "the node %s is missing", node->name));
}

static void try_all_particles(Diagnosis *diagnosis)
{
    Altered copy = diagnosis_alter(diagnosis);
    const Scene *scene = copy.pose.scene;
    for (int i = 0; i < scene->particle_count; i++)
        hide_particles(&copy.materials[scene->particles[i].material]);
    if (scene->particle_count > 1 && !diagnosis_is_solved(diagnosis))
        diagnosis_try(diagnosis, (Guess){diagnosis_draw(diagnosis, &copy.pose, NULL)}, "object_missing",
                      "all particles are missing");
}

static void try_particles(Diagnosis *diagnosis, int system)
{
    Altered copy = diagnosis_alter(diagnosis);
    Material *material = &copy.materials[copy.pose.scene->particles[system].material];
    hide_particles(material);
    try_loss(diagnosis, &copy.pose, "object_missing",
             arena_printf(diagnosis->arena, "the particles of the material %s are missing", material->name));
}

// The object that a light's ray to this point meets first, or -1.
static int caster_toward(const Diagnosis *diagnosis, const Light *light, Vec3 point)
{
    const Pose *pose = diagnosis->tolerance->pose;
    Vec3 along = light->type == LIGHT_DIRECTIONAL ? light->direction : vec3_sub(point, light->position), right, up;
    vec3_basis(vec3_unit(along), &right, &up);
    Altered copy = diagnosis_alter(diagnosis);
    for (Draw *draw = copy.draws; draw < copy.draws + pose->draw_count; draw++) {
        copy.materials[draw->material].double_sided = true;
        if (!pose->materials[draw->material].cast_shadow)
            draw_hide(draw);
    }
    copy.pose.eye = (Eye){mat4_view(point, right, up, vec3_unit(along)),
                          true,
                          1,
                          1,
                          .near = light->type == LIGHT_DIRECTIONAL ? -INFINITY : -vec3_length(along),
                          .far = -0.01};
    copy.pose.image = (ImageSettings){1, 1, 1};
    copy.pose.shutter = 0;
    copy.pose.light_count = copy.pose.probe_count = 0;
    RenderRequest request = {.as_floats = PASS_BIT(PASS_OBJECT_ID)};
    return (int)render_pose(&copy.pose, &request, diagnosis->scratch).floats[PASS_OBJECT_ID].colors[0].r - 1;
}

static void try_shadow(Diagnosis *diagnosis, int light, Vec3 point)
{
    const Pose *pose = diagnosis->tolerance->pose;
    Arena *arena = diagnosis->arena;
    const char *label = light_label(pose, light, arena);
    Altered copy = diagnosis_alter(diagnosis);
    copy.lights[light].shadow = NULL;
    const Image *unshadowed = diagnosis_draw(diagnosis, &copy.pose, NULL);
    diagnosis_try(diagnosis, (Guess){unshadowed}, "shadow_missing",
                  arena_printf(arena, "the shadows of %s are missing", label));
    int caster = caster_toward(diagnosis, &pose->lights[light], point);
    const char *whose =
        caster < 0 ? "" : arena_printf(arena, ", such as that of %s", object_label(pose, caster, arena));
    diagnosis_try(diagnosis, (Guess){unshadowed, .may_be_partial = true}, "shadow_missing",
                  arena_printf(arena, "a shadow of %s is missing%s", label, whose));
}

static void try_all_shadows(Diagnosis *diagnosis)
{
    Altered copy = diagnosis_alter(diagnosis);
    int shadowed = 0;
    for (Light *light = copy.lights; light < copy.lights + copy.pose.light_count; light++) {
        shadowed += light->shadow != NULL;
        light->shadow = NULL;
    }
    if (shadowed > 1)
        try_loss(diagnosis, &copy.pose, "shadow_missing", "shadows of several lights are missing");
}

static void try_light(Diagnosis *diagnosis, int light)
{
    Altered copy = diagnosis_alter(diagnosis);
    copy.lights[light].color = (Color){0};
    const Image *unlit = diagnosis_draw(diagnosis, &copy.pose, NULL);
    const char *label = light_label(&copy.pose, light, diagnosis->arena);
    diagnosis_try(diagnosis, (Guess){unlit}, "light_missing", arena_printf(diagnosis->arena, "%s is missing", label));
    diagnosis_try(diagnosis, (Guess){unlit, .may_be_partial = true}, "light_blocked",
                  arena_printf(diagnosis->arena, "%s is %s where it should shine", label,
                               copy.lights[light].shadow ? "shadowed or culled" : "culled"));
}

static float strength_of(const LightRecord *light)
{
    Vec3 term = vec3_add(light->diffuse, light->specular);
    return term.x + term.y + term.z;
}

// Those that give most, and those whose shadow takes most away.
static void try_lights(Diagnosis *diagnosis, const FragmentRecord *fragment)
{
    const LightRecord *lights = fragment->lights.items;
    int count = fragment->lights.count;
    for (int i = 0; i < count && !diagnosis_is_solved(diagnosis); i++) {
        int stronger = 0, darker = 0;
        for (int other = 0; other < count; other++) {
            stronger += strength_of(&lights[other]) > strength_of(&lights[i]);
            darker += (1 - lights[other].shadow) * vec3_length(lights[other].arriving) >
                      (1 - lights[i].shadow) * vec3_length(lights[i].arriving);
        }
        if (lights[i].shadow < 1 && darker < MOST_SUSPECTS)
            try_shadow(diagnosis, lights[i].light, fragment->position);
        if (!diagnosis_is_solved(diagnosis) && strength_of(&lights[i]) > 0 && stronger < MOST_SUSPECTS)
            try_light(diagnosis, lights[i].light);
    }
}

static void try_maps(Diagnosis *diagnosis, const Material *material)
{
    const Pose *pose = diagnosis->tolerance->pose;
    Arena *arena = diagnosis->arena;
    MaterialMaps maps = material_maps(material, arena);
    for (int i = 0; i < maps.count && !maps.items[i].is_of_layer; i++) {
        Altered copy = diagnosis_alter(diagnosis);
        ptrdiff_t offset = (const char *)maps.items[i].map - (const char *)material;
        Material *changed = &copy.materials[material - pose->materials];
        Map *map = (Map *)((char *)changed + offset);
        if (map == &changed->normal_map) {
            map->green_down = !map->green_down;
            try_loss(diagnosis, &copy.pose, "green_flipped",
                     arena_printf(arena, "the green of the normal_map of %s is flipped", material->name));
        }
        map->texture = NULL;
        try_loss(diagnosis, &copy.pose, "texture_missing",
                 arena_printf(arena, "the %s of the material %s is missing", maps.items[i].key, material->name));
    }
    for (int i = 0; i < material->layer_count; i++) {
        Altered copy = diagnosis_alter(diagnosis);
        Layer *layers = arena_copy(arena, material->layers, (size_t)material->layer_count, sizeof(Layer));
        layers[i].strength = 0;
        copy.materials[material - pose->materials].layers = layers;
        try_loss(diagnosis, &copy.pose, "layer_missing",
                 arena_printf(arena, "layer %d of the material %s is missing", i, material->name));
    }
}

void try_suspects(Diagnosis *diagnosis)
{
    const Pose *pose = diagnosis->tolerance->pose;
    const Verdict *verdict = diagnosis->verdict;
    Pose unprobed = *pose; // probes take long, and add no suspect
    unprobed.probe_count = 0;
    PixelRecord record = probe_record(&unprobed, verdict->worst_x, verdict->worst_y, diagnosis->arena);
    Suspects objects = {0}, systems = {0}, materials = {0};
    for (int i = 0; i < min_int(verdict->blame.objects.count, MOST_SUSPECTS); i++)
        if (verdict->blame.objects.items[i].id)
            suspect(&objects, verdict->blame.objects.items[i].id - 1);
    for (int i = record.fragments.count - 1; i >= 0; i--) {
        const FragmentRecord *fragment = &record.fragments.items[i];
        if (fragment->triangle_id)
            suspect(&objects, draw_of_triangle(pose, fragment->triangle_id)->object);
        else
            suspect(&systems, fragment->system);
        suspect(&materials, (int)(material_of_fragment(pose, fragment) - pose->materials));
    }
    for (int i = 0; i < objects.count && !diagnosis_is_solved(diagnosis); i++)
        try_object(diagnosis, objects.items[i]);
    for (int i = 0; i < min_int(verdict->blame.nodes.count, MOST_SUSPECTS - 1); i++)
        try_node(diagnosis, &verdict->blame.nodes.items[i]);
    for (int i = 0; i < systems.count; i++)
        try_particles(diagnosis, systems.items[i]);
    try_all_particles(diagnosis);
    if (record.fragments.count)
        try_lights(diagnosis, &record.fragments.items[0]);
    if (!diagnosis_is_solved(diagnosis))
        try_all_shadows(diagnosis);
    for (int i = 0; i < min_int(materials.count, MOST_SUSPECTS); i++)
        try_maps(diagnosis, &pose->materials[materials.items[i]]);
}
