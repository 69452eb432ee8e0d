// What hair and fabric ask of their meshes at load: smooth normals, a UV2 for a self-shadow, and the bake itself.
#include "load/loader.h"

#include "bake/bake.h"
#include "bake/layout.h"
#include "bake/smooth.h"
#include "base/hash.h"
#include "image/convert.h"
#include "image/gpu/format.h"
#include "json/edit.h"
#include "material/rows.h"
#include <inttypes.h>
#include <string.h>

enum { LARGEST_SIZE_UNASKED = 1024 };

static uint64_t hash_map(uint64_t hash, const Map *map)
{
    const Texture *texture = map->texture;
    const float settings[] = {map->filter,      map->wrap_u,   map->wrap_v,     map->uv,
                              map->channel,     map->tiling.x, map->tiling.y,   map->uv_offset.x,
                              map->uv_offset.y, map->rotation, texture->format, texture->width[0]};
    if (!map_has_one_filter(map))
        hash = hash_bytes(hash, (Pick[]){map->mag_filter, map->min_filter, map->mip_filter}, sizeof(Pick[3]));
    if (texture_reads_blocks(texture))
        return hash_bytes(hash_string(hash_bytes(hash, settings, sizeof settings), texture->packing->name),
                          texture->blocks,
                          gpu_format_row_size(texture->packing, texture->width[0]) *
                              gpu_format_row_count(texture->packing, texture->height[0]));
    size_t texel_size = texture->format == TEXELS_FLOAT ? sizeof(Color) : 4;
    return hash_bytes(hash_bytes(hash, settings, sizeof settings), texture->texels,
                      texel_size * (size_t)texture->width[0] * (size_t)texture->height[0]);
}

// Of all that gives the materials their alpha and normals, and not of their colours: those can change without a bake.
static uint64_t hash_materials(const BakeSubject *subject)
{
    uint64_t hash = subject->mirrored;
    for (int i = 0; i < subject->model->rest.part_count; i++)
        if (i == 0 || subject->materials[i] != subject->materials[i - 1])
            hash = material_holes_hash(hash + (uint64_t)i, subject->materials[i], SHAPES_HOLES, hash_map);
    return hash;
}

typedef struct {
    const BakeSubject *subject;
    bool may_replace;      // for a layout
    BakeSettings settings; // for a bake
} Recipe;

// These two point into the subject's model, which every load that asks for them keeps alive.
static const void *make_smooth(const void *context, const AssetWork *work)
{
    return smooth_model(((const Recipe *)context)->subject, work->arena, work->scratch);
}

static const void *make_layout(const void *context, const AssetWork *work)
{
    const Recipe *recipe = context;
    Layout layout = layout_for_bake(recipe->subject, recipe->may_replace, work->arena, work->scratch);
    return arena_copy(work->arena, &layout, 1, sizeof layout);
}

// BAKE_GROUPS maps, as a material holds them.
static const void *make_bake(const void *context, const AssetWork *work)
{
    const Recipe *recipe = context;
    Image images[BAKE_GROUPS];
    bake_maps(recipe->subject, recipe->settings, images, work->scratch);
    bake_report_hooks(recipe->subject, work->report);
    Map *maps = NEW(work->arena, Map, BAKE_GROUPS);
    for (int i = 0; i < (recipe->settings.groups ? BAKE_GROUPS : 1); i++) {
        Image bytes = image_to_bytes(&images[i], false, work->scratch);
        maps[i] = map_of(texture_from_image(&bytes, false, false, work->arena));
        maps[i].filter = FILTER_BILINEAR; // smaller levels would mix the cards
        maps[i].wrap_u = maps[i].wrap_v = WRAP_CLAMP;
    }
    return maps;
}

// A material that waits for its bake.
typedef struct {
    int material;
    const Asset *maps;
} Waiting;

typedef struct {
    Loader *loader;
    ARRAY(Waiting) waiting;
    const ObjectEntry *object; // at hand
    const char *model_key;     // of the object at hand, with the layouts that it has been given
    StringMap copies;          // the index of each material with its bake, by the model and the materials of its parts
} Shadower;

// A triangle takes about as long as a texel.
static double bake_amount(const BakeSubject *subject, int size)
{
    double amount = (double)size * size;
    for (int i = 0; i < subject->model->rest.part_count; i++)
        amount += subject->model->rest.parts[i].mesh->triangle_count;
    return amount;
}

// A bake belongs to one mesh, so it goes into a copy of the material, which keeps the id.
static int material_with_bake(Shadower *shadower, int index, const BakeSubject *subject, int least_size)
{
    Loader *loader = shadower->loader;
    World *world = loader->world;
    Material material = world->materials.items[index];
    SelfShadow *self = &material.self_shadow;
    int size = self->bake_size ? self->bake_size : clamp_int(least_size, USUAL_BAKE_SIZE, LARGEST_SIZE_UNASKED);
    Recipe recipe = {subject, .settings = {size, size, self->bake == BAKE_FIVE_GROUPS, self->bake_floor}};
    uint64_t parts = 0;
    for (int i = 0; i < subject->model->rest.part_count; i++)
        parts = hash_bytes(parts, &subject->materials[i]->id, sizeof material.id);
    const char *copy_key =
        arena_printf(loader->arena, "%d %d %" PRIx64 " %s", index, subject->mirrored, parts, shadower->model_key);
    const int *known = string_map_get(&shadower->copies, copy_key);
    if (known)
        return *known;
    if (size < least_size)
        report_warning(loader->report,
                       "%s: the cards of \"%s\" run together in a bake of %d texels: set \"bake_size\": %d",
                       loader->scene->path, material.name, size, min_int(least_size, MAX_BAKE_SIZE));

    BakeSubject *hooked = arena_copy(loader->arena, subject, 1, sizeof *subject);
    uint64_t shaping = object_add_hooks(loader->scene, shadower->object, hooked, loader->arena);
    const char *key = arena_printf(loader->arena, "bake %d %d %a %" PRIx64 " %" PRIx64 " %s", size, self->bake,
                                   self->bake_floor, hash_materials(subject), shaping, shadower->model_key);
    // All are asked for before any is made, so that too many are refused at once.
    recipe.subject = hooked;
    AssetRequest request = {key,
                            make_bake,
                            arena_copy(loader->arena, &recipe, 1, sizeof recipe),
                            .at = shadower->object->json,
                            .kind = MADE_BAKE_TEXELS,
                            .amount = bake_amount(subject, size)};
    ARRAY_PUSH(loader->arena, &shadower->waiting,
               (Waiting){world->materials.count, assets_request(&loader->assets, &request)});
    self->count = recipe.settings.groups ? BAKE_GROUPS : 1;
    const Animation *animation = world->material_animations.items[index];
    int copy = world->materials.count;
    ARRAY_PUSH(loader->arena, &world->materials, material);
    ARRAY_PUSH(loader->arena, &world->material_animations, animation);
    string_map_put(&shadower->copies, copy_key, arena_copy(loader->arena, &copy, 1, sizeof copy), loader->arena);
    return copy;
}

// The next step in the making of the object's model.
static const void *model_step(Shadower *shadower, const char *step, AssetMake *make, Recipe recipe)
{
    uint64_t parts = hash_bytes(0, recipe.subject->receives, (size_t)recipe.subject->model->rest.part_count);
    shadower->model_key = arena_printf(shadower->loader->arena, "%s %d %" PRIx64, step, recipe.may_replace,
                                       hash_string(parts, shadower->model_key));
    return assets_get(&shadower->loader->assets, &(AssetRequest){shadower->model_key, make, &recipe});
}

BakeSubject object_subject(const World *world, const ObjectEntry *object, int material, Arena *arena)
{
    int count = object->model->rest.part_count;
    const Material **materials = NEW_UNSET(arena, const Material *, count);
    bool *receives = NEW_UNSET(arena, bool, count);
    for (int i = 0; i < count; i++) {
        int own = object->part_materials ? object->part_materials[i] : material;
        materials[i] = &world->materials.items[own];
        receives[i] = own == material;
    }
    return (BakeSubject){object->model, materials, receives, object->mirrored};
}

uint64_t object_add_hooks(const Scene *scene, const ObjectEntry *object, BakeSubject *subject, Arena *arena)
{
    const World *world = scene->world;
    for (int i = 0; world->has_shaders && i < world->objects.count; i++)
        if (world->objects.items[i].entry == object)
            return bake_add_hooks(subject, scene, i, arena);
    return 0;
}

static bool asks_of_its_mesh(const Material *material)
{
    return material->bend.smooth_normals || material->self_shadow.count > 0 || material->self_shadow.bake != BAKE_NONE;
}

// Returns the material that the object's parts are to use in place of `index`.
static int shadowed(Shadower *shadower, ObjectEntry *object, int index)
{
    Loader *loader = shadower->loader;
    const Material *material = &loader->world->materials.items[index];
    if (!asks_of_its_mesh(material))
        return index;
    BakeSubject subject = object_subject(loader->world, object, index, loader->arena);
    if (material->bend.smooth_normals)
        subject.model = object->model = model_step(shadower, "smooth", make_smooth, (Recipe){&subject});
    bool has_maps = material->self_shadow.count > 0;
    if (loader->without_self_shadows || (!has_maps && material->self_shadow.bake == BAKE_NONE))
        return index;
    const Layout *layout = model_step(shadower, reads_uv2_otherwise(material, loader->arena) ? "kept layout" : "layout",
                                      make_layout, (Recipe){&subject, !has_maps});
    subject.model = object->model = layout->model;
    if (has_maps)
        return index;
    if (!layout->fault)
        return material_with_bake(shadower, index, &subject, layout->least_size);
    report_warning(loader->report, "%s: objects.%d: \"%s\" gets no self-shadow: %s", loader->scene->path,
                   (int)(object - loader->file.objects), material->name, layout->fault);
    report_remedy(loader->report, "%s; or set \"bake\": \"none\"", LAYOUT_REMEDY);
    return index;
}

// `materials` are those of the object's parts, or those among which its copies choose.
static const int *all_shadowed(Shadower *shadower, ObjectEntry *object, const int *materials, int count)
{
    Loader *loader = shadower->loader;
    shadower->model_key = asset_identity(loader->meshes[object->mesh], loader->arena);
    if (object->variant && object->model->variant_shapes.count)
        shadower->model_key =
            arena_printf(loader->arena, "%s %" PRIx64, shadower->model_key, json_hash(0, object->variant));
    int *now = NEW_UNSET(loader->arena, int, count);
    for (int i = 0; i < count; i++) {
        int first = i;
        while (first > 0 && materials[first - 1] != materials[i])
            first--;
        now[i] = first > 0 ? now[first - 1] : shadowed(shadower, object, materials[i]);
    }
    return now;
}

void add_self_shadows(Loader *loader)
{
    Shadower shadower = {loader};
    bool wanted = false;
    for (int i = 0; i < loader->world->materials.count; i++)
        wanted |= asks_of_its_mesh(&loader->world->materials.items[i]);
    for (int i = 0; wanted && i < loader->file.object_count && !loader->assets.past_limit; i++) {
        ObjectEntry *object = &loader->file.objects[i];
        shadower.object = object;
        if (object->part_materials) {
            object->part_materials =
                all_shadowed(&shadower, object, object->part_materials, object->model->rest.part_count);
        } else if (object->model) {
            Scatter *scatter = arena_copy(loader->arena, object->repeat.scatter, 1, sizeof *scatter);
            scatter->materials = all_shadowed(&shadower, object, scatter->materials, scatter->material_count);
            object->repeat.scatter = scatter;
        }
    }
    assets_make_in_turn(&loader->assets);
    for (int i = 0; i < shadower.waiting.count && !loader->assets.past_limit; i++) {
        SelfShadow *self = &loader->world->materials.items[shadower.waiting.items[i].material].self_shadow;
        memcpy(self->maps, asset_value(shadower.waiting.items[i].maps), sizeof self->maps);
    }
}
