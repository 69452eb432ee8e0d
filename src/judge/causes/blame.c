#include "judge/causes/blame.h"

#include "judge/altered.h"
#include "render/render.h"
#include "scene/world.h"
#include <stdlib.h>

enum { NAMED_CULPRITS = 4 };

const char *pixel_share(int64_t pixels, const Image *of, Arena *arena)
{
    double percent = 100 * (double)pixels / (double)image_pixel_count(of);
    return arena_printf(arena, "%lld pixel%s (%.*g%%)", (long long)pixels, pixels == 1 ? "" : "s", percent < 10 ? 2 : 3,
                        percent);
}

const char *object_label(const Pose *pose, int object, Arena *arena)
{
    const char *name = pose->objects[object].name;
    return name && *name ? name : arena_printf(arena, "objects.%d", object);
}

const char *light_label(const Pose *pose, int light, Arena *arena)
{
    const char *name = pose->lights[light].name;
    return name && *name ? arena_printf(arena, "%s (light %d)", name, light) : arena_printf(arena, "light %d", light);
}

const Draw *draw_of_triangle(const Pose *pose, int triangle_id)
{
    const Draw *draw = pose->draws;
    for (int count = pose->draw_count; count > 1; count -= count / 2)
        draw += draw[count / 2].first_triangle < triangle_id ? count / 2 : 0;
    return draw;
}

static const Model *model_of(const Pose *pose, const Draw *draw)
{
    return pose->scene->world->objects.items[draw->object].entry->model;
}

const ModelPart *part_of_draw(const Pose *pose, const Draw *draw)
{
    const Draw *first = pose->draws;
    for (const Draw *last = draw; first < last;) {
        const Draw *middle = first + (last - first) / 2;
        if (middle->object < draw->object)
            first = middle + 1;
        else
            last = middle;
    }
    return &model_of(pose, draw)->rest.parts[draw - first];
}

bool draws_share_node(const Pose *pose, const Draw *a, const Draw *b)
{
    return a->object == b->object && part_of_draw(pose, a)->node == part_of_draw(pose, b)->node;
}

static bool has_nodes(const Model *model)
{
    return model->rest.parts[0].node != model->rest.parts[model->rest.part_count - 1].node;
}

const char *node_label(const Pose *pose, const Draw *draw, Arena *arena)
{
    const Model *model = model_of(pose, draw);
    if (!has_nodes(model))
        return NULL;
    return arena_printf(arena, "%s/%s", object_label(pose, draw->object, arena),
                        model->nodes.items[part_of_draw(pose, draw)->node].name);
}

static int by_wrong_pixels(const void *left, const void *right)
{
    const Culprit *a = left, *b = right;
    return a->wrong != b->wrong ? (a->wrong < b->wrong ? 1 : -1) : a->id - b->id;
}

// `names` has an entry for each ID, or is NULL.
static Culprits tally(const Image *ids, const char *const *names, int id_count, const float *excess, Arena *arena)
{
    Culprits culprits = {NEW(arena, Culprit, id_count)};
    for (size_t i = 0; i < image_pixel_count(ids); i++) {
        Culprit *owner = &culprits.items[clamp_int((int)ids->colors[i].r, 0, id_count - 1)];
        owner->shown++;
        owner->wrong += excess[i] > 0;
    }
    for (int id = 0; id < id_count; id++) {
        Culprit owner = culprits.items[id];
        if (owner.wrong)
            culprits.items[culprits.count++] = (Culprit){!id     ? "background"
                                                         : names ? names[id]
                                                                 : NULL,
                                                         id, owner.wrong, owner.shown};
    }
    qsort(culprits.items, (size_t)culprits.count, sizeof(Culprit), by_wrong_pixels);
    return culprits;
}

// Turns each triangle's ID into that of its node, or 0.
static Culprits wrong_nodes(const Pose *pose, Image *ids, const float *excess, Arena *scratch, Arena *arena)
{
    int *node_ids = NEW_UNSET(scratch, int, pose->draw_count);
    for (int i = 0; i < pose->draw_count; i++)
        node_ids[i] = !has_nodes(model_of(pose, &pose->draws[i]))                         ? 0
                      : i && draws_share_node(pose, &pose->draws[i - 1], &pose->draws[i]) ? node_ids[i - 1]
                                                                                          : i + 1;
    for (Color *id = ids->colors; id < ids->colors + image_pixel_count(ids); id++)
        id->r = id->r > 0 ? (float)node_ids[draw_of_triangle(pose, (int)id->r) - pose->draws] : 0;
    Culprits all = tally(ids, NULL, pose->draw_count + 1, excess, arena), nodes = {all.items};
    for (Culprit *it = all.items; it < all.items + all.count; it++)
        if (it->id)
            nodes.items[nodes.count++] =
                (Culprit){node_label(pose, &pose->draws[it->id - 1], arena), it->id, it->wrong, it->shown};
    return nodes;
}

static int64_t wrong_under_blends(const Pose *pose, const float *excess, Arena *scratch)
{
    bool blends = false;
    for (int i = 0; i < pose->material_count; i++)
        blends |= pose->materials[i].type->for_particles || material_blends(&pose->materials[i]);
    if (!blends)
        return 0;
    Image counts =
        render_pose(pose, &(RenderRequest){.as_floats = PASS_BIT(PASS_OVERDRAW)}, scratch).floats[PASS_OVERDRAW];
    int64_t wrong = 0;
    for (size_t i = 0; i < image_pixel_count(&counts); i++)
        wrong += excess[i] > 0 && counts.colors[i].r > 0;
    return wrong;
}

// The ID passes leave out blended meshes, but one that gives a pixel most of its colour, as hair does, owns it.
static Rendering draw_owners(const Pose *pose, Pass pass, Arena *scratch)
{
    Altered copy = altered_from(pose, scratch);
    for (Material *material = copy.materials; material < copy.materials + pose->material_count; material++)
        if (pass_info[pass].traits & IS_BLENDED && !material->type->for_particles && material_blends(material)) {
            material->alpha_mode = ALPHA_MASK;
            material->alpha_cutoff = 0.5f;
        }
    RenderRequest request = {.as_floats = PASS_BIT(PASS_OBJECT_ID) | PASS_BIT(PASS_MATERIAL_ID)};
    for (int i = 0; i < pose->draw_count; i++)
        request.as_floats |= has_nodes(model_of(pose, &pose->draws[i])) ? PASS_BIT(PASS_TRIANGLE_ID) : 0;
    return render_pose(&copy.pose, &request, scratch);
}

Blame blame_pixels(const Pose *pose, Pass pass, const float *excess, Arena *scratch, Arena *arena)
{
    Rendering seen = draw_owners(pose, pass, scratch);
    const Image *objects = &seen.floats[PASS_OBJECT_ID];
    int32_t *object_ids = NEW_UNSET(arena, int32_t, image_pixel_count(objects));
    for (size_t i = 0; i < image_pixel_count(objects); i++)
        object_ids[i] = (int32_t)objects->colors[i].r;
    Blame blame = {.object_ids = object_ids,
                   .blended = pass_info[pass].traits & IS_BLENDED ? wrong_under_blends(pose, excess, scratch) : 0};

    const char **names = NEW(arena, const char *, pose->object_count + 1);
    for (int i = 0; i < pose->object_count; i++)
        names[i + 1] = object_label(pose, i, arena);
    blame.objects = tally(objects, names, pose->object_count + 1, excess, arena);

    if (seen.floats[PASS_TRIANGLE_ID].colors)
        blame.nodes = wrong_nodes(pose, &seen.floats[PASS_TRIANGLE_ID], excess, scratch, arena);

    int id_count = 1;
    for (int i = 0; i < pose->material_count; i++)
        id_count = max_int(id_count, pose->materials[i].id + 1);
    names = NEW(arena, const char *, id_count);
    for (int i = 0; i < pose->material_count; i++)
        names[pose->materials[i].id] = pose->materials[i].name ? pose->materials[i].name : "unnamed";
    blame.materials = tally(&seen.floats[PASS_MATERIAL_ID], names, id_count, excess, arena);
    return blame;
}

static void print_culprits(Text *text, const char *title, Culprits culprits)
{
    text_add(text, title);
    for (int i = 0; i < min_int(culprits.count, NAMED_CULPRITS); i++) {
        const Culprit *culprit = &culprits.items[i];
        text_printf(text, "%s %s (%lld%s, %.0f%% of it)", i ? "," : "", culprit->name, (long long)culprit->wrong,
                    i                     ? ""
                    : culprit->wrong == 1 ? " pixel"
                                          : " pixels",
                    ceil(100 * (double)culprit->wrong / (double)culprit->shown));
    }
    if (culprits.count > NAMED_CULPRITS)
        text_printf(text, ", and %d more", culprits.count - NAMED_CULPRITS);
    text_add(text, "\n");
}

void blame_print(Text *text, const Blame *blame)
{
    print_culprits(text, "objects:", blame->objects);
    if (blame->nodes.count)
        print_culprits(text, "nodes:", blame->nodes);
    print_culprits(text, "materials:", blame->materials);
    if (blame->blended)
        text_printf(text, "under particles or blended meshes: %lld\n", (long long)blame->blended);
}
