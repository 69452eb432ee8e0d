#include "load/assets/environment.h"

#include "base/text.h"
#include "image/cube_faces.h"
#include "image/texture_file.h"
#include "params/reader.h"
#include "scene/environment/environment.h"
#include <string.h>

static const void *make_built_in(const void *name, const AssetWork *work)
{
    return environment_built_in((EnvironmentPreset)((const char *const *)name - environment_names), work->arena);
}

static Image picture_of(const TextureFile *file, int layer, Arena *arena)
{
    return file->stored ? stored_light(file->stored, layer, arena) : file->image;
}

static const void *make_from_file(const void *path, const AssetWork *work)
{
    TextureFile file;
    if (!texture_file_read(path, (Bytes){0}, work->scratch, NULL, &file, work->report))
        return NULL;
    const StoredTexture *stored = file.stored;
    if (stored && (stored->depth > 1 || stored->layer_count > (stored->is_cube ? CUBE_FACES : 1))) {
        report_error(work->report, "%s: an environment is one picture or one cube, but this is %s", file.name,
                     stored->depth > 1 ? "a volume" : "an array");
        return NULL;
    }
    CubeLevel cube;
    if (stored && stored->is_cube) {
        cube = cube_level_new(stored->width, work->scratch);
        Arena *room = arena_children(work->scratch, 1);
        for (int face = 0; face < CUBE_FACES; face++, arena_reset(room)) {
            Image picture = picture_of(&file, face, room);
            cube_set_face(&cube, face, &picture, room);
        }
        return environment_from_cube(&cube, work->arena);
    }
    Image picture = picture_of(&file, 0, work->scratch);
    Unfolded unfolded = cube_of_unfolded(&picture, work->scratch, &cube);
    if (unfolded == UNFOLDED_DOUBTFUL) {
        report_warning(work->report,
                       "%s: this has the shape of a cube's cross, but its corners are not empty, so it is read as a "
                       "latitude-longitude picture",
                       file.name);
        report_remedy(work->report,
                      "such a picture is twice as wide as it is high; a cross needs corners of one colour");
    }
    return unfolded == UNFOLDED_CUBE ? environment_from_cube(&cube, work->arena)
                                     : environment_from_image(&picture, work->arena);
}

static const void *make_from_faces(const void *recipe, const AssetWork *work)
{
    const char *const *paths = recipe;
    CubeLevel cube = {0};
    Arena *room = arena_children(work->scratch, 1);
    for (int face = 0; face < CUBE_FACES; face++)
        asset_depends_on(work->asset, paths[face]);
    for (int face = 0; face < CUBE_FACES; face++, arena_reset(room)) {
        TextureFile file;
        if (!texture_file_read(paths[face], (Bytes){0}, room, NULL, &file, work->report))
            return NULL;
        Image picture = picture_of(&file, 0, room);
        if (picture.width != picture.height || (face > 0 && picture.width != cube.size)) {
            report_error(work->report, "%s: this face of the environment is %d × %d", file.name, picture.width,
                         picture.height);
            report_remedy(work->report, "make all six square, and of one size");
            return NULL;
        }
        if (face == 0)
            cube = cube_level_new(picture.width, work->scratch);
        cube_set_face(&cube, face, &picture, room);
    }
    return environment_from_cube(&cube, work->arena);
}

static const FilteredEnvironment *request_faces(Assets *assets, const Json *list)
{
    if (list->count != CUBE_FACES) {
        json_error(assets->report, list, "a cube takes six pictures, but this has %d", list->count);
        report_remedy(assets->report, "list its faces in the order +X, -X, +Y, -Y, +Z, -Z");
        return NULL;
    }
    const char **paths = NEW(assets->arena, const char *, CUBE_FACES);
    Text key = {assets->arena};
    for (int face = 0; face < CUBE_FACES; face++) {
        paths[face] = param_read_path(&list->items[face], assets->arena, assets->report);
        if (!paths[face] || !assets_may_read(assets, paths[face]))
            return NULL;
        text_printf(&key, "face %s\n", paths[face]);
    }
    AssetRequest request = {text_string(&key), make_from_faces, paths, .room = sizeof(FilteredEnvironment)};
    return asset_value(assets_request(assets, &request));
}

const FilteredEnvironment *environment_request_built_in(Assets *assets, EnvironmentPreset preset)
{
    const char *const *name = &environment_names[preset];
    return asset_value(
        assets_request(assets, &(AssetRequest){*name, make_built_in, name, .room = sizeof(FilteredEnvironment)}));
}

const FilteredEnvironment *environment_request(Assets *assets, const Json *name)
{
    if (name->type == JSON_LIST)
        return request_faces(assets, name);
    const char *path = param_read_path(name, assets->arena, assets->report);
    if (!path)
        return NULL;
    for (EnvironmentPreset preset = 0; preset < ENVIRONMENT_PRESET_COUNT; preset++)
        if (strcmp(environment_names[preset], name->string) == 0)
            return environment_request_built_in(assets, preset);
    if (!strchr(name->string, '.') && !file_exists(path)) {
        json_error(assets->report, name, "there is no file or built-in environment \"%s\"", name->string);
        json_suggest(assets->report, name->string, environment_names, ENVIRONMENT_PRESET_COUNT);
        return NULL;
    }
    const char *key = arena_printf(assets->arena, "environment %s", path);
    return asset_value(assets_request(
        assets, &(AssetRequest){key, make_from_file, path, path, name, .room = sizeof(FilteredEnvironment)}));
}
