#include "image/texture_file.h"

#include "image/gpu/upload.h"

static bool suits(const TextureFile *file, TextureUse use, Report *report)
{
    const StoredTexture *stored = file->stored;
    int layer_count = stored ? stored->layer_count : 1;
    if (use.layer >= layer_count)
        return report_error(report, "%s: there is no layer %d: it has %d, counted from 0", file->name, use.layer,
                            layer_count);
    if (!stored)
        return true;
    if (stored->depth > 1 && !use.is_whole) {
        report_error(report, "%s: this %s file is a volume of %d slices, where one picture is wanted", file->name,
                     stored->container, stored->depth);
        return report_remedy(report, "give it to a shader's sampler3D");
    }
    if (layer_count > 1 && !use.is_whole && !use.has_layer) {
        report_warning(report, "%s: this %s file has %d %s, and only the first is used", file->name, stored->container,
                       layer_count, stored->is_cube ? "faces" : "layers");
        report_remedy(report, "choose one with \"layer\", or give the file to a shader's sampler");
    }
    if (stored_is_srgb(stored, false) && use.holds_data && !use.srgb_is_given) {
        report_warning(report, "%s: this map holds data, but its file says sRGB, and is decoded as a GPU would",
                       file->name);
        report_remedy(report, "save it in a linear format, or give the map \"srgb\": false");
    }
    return true;
}

const Texture *texture_from_file(const TextureFile *file, TextureUse use, Arena *arena, Arena *scratch, Report *report)
{
    const StoredTexture *stored = file->stored;
    if (!suits(file, use, report))
        return NULL;
    if (!stored)
        return texture_from_image(&file->image, use.srgb, use.premultiply, arena);

    bool srgb =
        use.srgb_is_given ? use.srgb && gpu_format_takes_srgb(&stored->format) : stored_is_srgb(stored, use.srgb);
    Unpacker unpacker = unpacker_new(stored, srgb, scratch);
    int count = use.is_whole && !use.has_layer ? stored->layer_count : 1;
    const Texture **layers = NEW(arena, const Texture *, count);
    Arena *room = arena_children(scratch, 1);
    for (int i = 0; i < count; i++) {
        arena_reset(room);
        layers[i] = texture_from_stored(&unpacker, use.layer + i, srgb, use.premultiply, arena, room);
    }
    if (count == 1)
        return layers[0];
    Texture *whole = arena_copy(arena, layers[0], 1, sizeof *whole);
    whole->layers = layers, whole->layer_count = count;
    return whole;
}
