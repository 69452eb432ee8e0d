#include "model/importer.h"

#include "base/parallel.h"
#include "image/texture_file.h"

typedef struct Picture {
    const char *name;
    Bytes encoded;
    Texture *textures[2]; // as data and as colour; NULL if not asked for
    Report *report;       // NULL unless there is something to say
} Picture;

void importer_note_file(Importer *importer, const char *path)
{
    ARRAY_PUSH(importer->arena, importer->files, arena_printf(importer->arena, "%s", path));
}

const Texture *importer_texture(Importer *importer, const char *name, Bytes encoded, bool srgb)
{
    Picture *picture = string_map_get(&importer->picture_named, name);
    if (!picture) {
        picture = arena_copy(importer->scratch, &(Picture){name, encoded}, 1, sizeof(Picture));
        string_map_put(&importer->picture_named, name, picture, importer->scratch);
        ARRAY_PUSH(importer->scratch, &importer->pictures, picture);
        if (!encoded.data)
            importer_note_file(importer, name);
    }
    if (!picture->textures[srgb])
        picture->textures[srgb] = NEW(importer->arena, Texture, 1);
    return picture->textures[srgb];
}

static void decode_job(void *context, int index, int worker)
{
    (void)worker;
    Importer *importer = context;
    Picture *picture = importer->pictures.items[index];
    Arena *pixels = arena_children(importer->scratch, 1);
    Report report = {0};
    TextureFile file;
    Arena *for_one = picture->textures[0] && picture->textures[1] ? NULL : importer->arena;
    bool decoded = texture_file_read(picture->name, picture->encoded, pixels, for_one, &file, &report);
    for (int srgb = 0; decoded && srgb < 2; srgb++) {
        if (!picture->textures[srgb])
            continue;
        const Texture *texture =
            texture_from_file(&file, (TextureUse){srgb, .holds_data = !srgb}, importer->arena, pixels, &report);
        if (texture)
            *picture->textures[srgb] = *texture;
        decoded = texture != NULL;
    }
    if (!decoded && !picture->encoded.data)
        report_remedy(&report, "%s needs it as a texture", importer->path);
    if (report.length > 0)
        picture->report = arena_copy(importer->scratch, &report, 1, sizeof report);
    arena_free(pixels);
}

bool importer_make_textures(Importer *importer)
{
    parallel_open_for(importer->pictures.count, decode_job, importer);
    bool decoded = true;
    for (int i = 0; i < importer->pictures.count; i++) {
        const Report *report = importer->pictures.items[i]->report;
        if (report) {
            report_merge(importer->report, report);
            decoded &= report->status == STATUS_OK;
        }
    }
    return decoded;
}

void importer_add_camera(Importer *importer, const ModelCamera *camera)
{
    bool sees = camera->orthographic ? camera->ortho_height > 0 && isfinite(camera->ortho_height)
                                     : camera->fov > 0 && camera->fov < 180 && camera->near > 0;
    if (sees && camera->far > camera->near)
        ARRAY_PUSH(importer->arena, &importer->model->cameras, *camera);
    else
        report_warning(importer->report, "%s: the camera \"%s\" has an empty view, and is left out", importer->path,
                       camera->name);
}

static float brightness(float x)
{
    return clamp_float(x, 0, 1e12f);
}

void importer_add_light(Importer *importer, Light light)
{
    light.direction = (Vec3){0, 0, -1};
    light.color = (Color){brightness(light.color.r), brightness(light.color.g), brightness(light.color.b), 1};
    light.intensity = brightness(light.intensity);
    light.range = max_float(light.range, 0);
    light.outer_angle = clamp_float(light.outer_angle, 0.01f, 90);
    light.inner_angle = clamp_float(light.inner_angle, 0, light.outer_angle);
    ARRAY_PUSH(importer->arena, &importer->model->lights, light);
}

MorphSlider importer_slider(Importer *importer, const char *name)
{
    Model *model = importer->model;
    importer_spend(importer, 1, 64 + strlen(name));
    const int *morph = string_map_get(&importer->morph_named, name);
    if (!morph) {
        morph = arena_copy(importer->scratch, &model->morphs.count, 1, sizeof *morph);
        ARRAY_PUSH(importer->arena, &model->morphs, name = arena_printf(importer->arena, "%s", name));
        string_map_put(&importer->morph_named, name, morph, importer->scratch);
    }
    MorphSlider slider = {*morph};
    ARRAY_PUSH(importer->arena, &slider.stops, (MorphStop){0, -1});
    return slider;
}

void normalize_influences(int32_t *joints, float *weights, int count, int fallback_joint)
{
    double sum = 0;
    for (int i = 0; i < count; i++) {
        if (!(weights[i] > 0 && isfinite(weights[i])))
            joints[i] = 0, weights[i] = 0; // files leave any number in the joints that do not count
        sum += weights[i];
    }
    if (sum == 0)
        joints[0] = fallback_joint, weights[0] = 1, sum = 1;
    for (int i = 0; i < count; i++)
        weights[i] = (float)(weights[i] / sum);
}
