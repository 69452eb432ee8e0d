#include "batch.h"

#include "image/write.h"
#include "math/random.h"
#include "rows.h"
#include "scene.h"

enum { MOST_ATTEMPTS = 20 };

const char *batch_path(const Batch *batch, uint32_t seed, const char *suffix, Arena *arena)
{
    return arena_printf(arena, "%s/%u%s.json", batch->folder, seed, suffix);
}

bool batch_write_noise(const Batch *batch)
{
    Arena arena = {0};
    bool ok = true;
    for (uint32_t file = 0; file < NOISE_FILE_COUNT; file++) {
        const NoiseFile *noise = &noise_files[file];
        Image image = image_new(noise->width, noise->height, image_file_pixels(image_file_type(noise->name)), &arena);
        image.has_alpha = image.format == PIXEL_BYTE;
        for (uint32_t i = 0; i < 4 * image_pixel_count(&image); i++)
            if (image.format == PIXEL_BYTE)
                image.bytes[i] = (uint8_t)(256 * RANDOM(file, i));
            else
                ((float *)image.colors)[i] = RANDOM(file, i);
        ok = ok && image_write(path_join(batch->folder, noise->name, &arena), &image, &arena, batch->report);
    }
    arena_free(&arena);
    return ok;
}

Rolled batch_load(const Batch *batch, Draft draft, AssetCache *cache, Arena *arena, Report *report)
{
    draft.features = batch->features;
    const char *text = roll_scene(&draft, arena);
    LoadRequest request = {.path = batch_path(batch, draft.seed, "", arena), .text = text, .cache = cache};
    return (Rolled){draft, text, scene_load(&request, arena, report).scene};
}

Rolled batch_roll(const Batch *batch, uint32_t seed, AssetCache *cache, Arena *arena)
{
    for (uint32_t attempt = 0;; attempt++) {
        Report report = {0};
        Rolled rolled = batch_load(batch, (Draft){seed, attempt}, cache, arena, &report);

        if (!rolled.scene && attempt == MOST_ATTEMPTS)
            report_merge(batch->report, &report);
        if (rolled.scene || attempt == MOST_ATTEMPTS)
            return rolled;
    }
}
