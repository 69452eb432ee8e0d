#include "export/gltf_images.h"

#include "base/parallel.h"
#include "image/write.h"

const Map *gltf_image_leader(const GltfImage *image)
{
    const Map *leader = image->whole;
    for (int c = 0; c < 4 && !leader; c++)
        leader = image->factors[c];
    return leader;
}

static bool holds_codes(const Texture *texture, bool srgb)
{
    return texture->format == (srgb ? TEXELS_SRGB8 : TEXELS_LINEAR8);
}

// Whether it is a texture's first level, byte for byte.
static bool is_plain(const GltfImage *image)
{
    const Map *map = image->whole;
    for (int c = 0; c < 4; c++)
        if (image->factors[c])
            return false;
    return holds_codes(map->texture, image->srgb) && !image->straightens && !image->rebuilds_blue &&
           !(image->is_normal_map && map->green_down);
}

bool gltf_image_is_exact(const GltfImage *image)
{
    const Texture *leader = gltf_image_leader(image)->texture;
    bool is_exact = !image->straightens && !image->rebuilds_blue && (!image->whole || holds_codes(leader, image->srgb));
    for (int c = 0; c < 4; c++) {
        const Texture *factor = image->factors[c] ? image->factors[c]->texture : NULL;
        is_exact &=
            !factor || (holds_codes(factor, false) && factor->width[0] == leader->width[0] &&
                        factor->height[0] == leader->height[0] && (!image->whole || (c == 3 && leader->is_opaque)));
    }
    return is_exact;
}

int gltf_image_number(Exporter *exporter, const GltfImage *image)
{
    Text key = {exporter->arena};
    text_printf(&key, "%p %d %d %d %d", image->whole ? (const void *)image->whole->texture : NULL, image->srgb,
                image->is_normal_map && image->whole && image->whole->green_down, image->rebuilds_blue,
                image->straightens);
    for (int c = 0; c < 4; c++)
        if (image->factors[c])
            text_printf(&key, " %d %p %d", c, (const void *)image->factors[c]->texture, image->reads[c]);
    int number;
    if (number_named(&exporter->image_numbers, text_string(&key), exporter->arena, &number))
        ARRAY_PUSH(exporter->arena, &exporter->images, *image);
    return number;
}

const char *gltf_image_name(const Exporter *exporter, int number)
{
    return arena_printf(exporter->arena, "images/%d.png", number);
}

// The linear values of the texel that lies under a pixel of `picture`.
static void read_texel(const Texture *texture, const Image *picture, size_t x, size_t y, float out[4])
{
    Color texel = texture_texel(texture, 0, (int)(x * texture->width[0] / picture->width),
                                (int)(y * texture->height[0] / picture->height));
    memcpy(out, &texel, sizeof texel);
}

static void make_pixel(const GltfImage *image, const Image *picture, int x, int y)
{
    float value[4] = {1, 1, 1, 1}, factor[4];
    if (image->whole)
        read_texel(image->whole->texture, picture, x, y, value);
    for (int c = 0; c < 3 && image->is_normal_map && image->whole && image->whole->texture->is_signed; c++)
        value[c] = 0.5f + 0.5f * value[c];
    for (int c = 0; c < 3 && image->straightens && value[3] > 0; c++)
        value[c] /= value[3];
    if (image->is_normal_map && image->whole && image->whole->green_down)
        value[1] = 1 - value[1];
    if (image->rebuilds_blue) {
        float nx = 2 * value[0] - 1, ny = 2 * value[1] - 1;
        value[2] = 0.5f + 0.5f * sqrtf(max_float(1 - nx * nx - ny * ny, 0));
    }
    for (int c = 0; c < 4; c++) {
        if (image->factors[c]) {
            read_texel(image->factors[c]->texture, picture, x, y, factor);
            value[c] *= factor[image->reads[c] - CHANNEL_RED];
        }
        picture->bytes[4 * ((size_t)y * picture->width + x) + c] =
            byte_of_fraction(image->srgb && c < 3 ? srgb_from_linear(value[c]) : value[c]);
    }
}

static Image make_picture(const GltfImage *image, Arena *arena)
{
    const Texture *leader = gltf_image_leader(image)->texture;
    Image picture = {leader->width[0], leader->height[0], PIXEL_BYTE, .bytes = (uint8_t *)leader->texels,
                     .has_alpha = image->factors[3] || (image->whole && !leader->is_opaque)};
    if (is_plain(image))
        return picture;
    for (int c = 0; c < 4; c++)
        if (image->factors[c]) {
            picture.width = max_int(picture.width, image->factors[c]->texture->width[0]);
            picture.height = max_int(picture.height, image->factors[c]->texture->height[0]);
        }
    picture = image_like(&picture, PIXEL_BYTE, arena);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            make_pixel(image, &picture, x, y);
    return picture;
}

typedef struct {
    const Exporter *exporter;
    Arena *scratch;  // one a worker
    Report *reports; // likewise
} Writing;

static void write_image(void *context, int index, int worker)
{
    const Writing *writing = context;
    const Exporter *exporter = writing->exporter;
    Arena *scratch = &writing->scratch[worker];
    Image picture = make_picture(&exporter->images.items[index], scratch);
    image_write(path_join(exporter->folder, gltf_image_name(exporter, index), scratch), &picture, scratch,
                &writing->reports[worker]);
    arena_reset(scratch);
}

bool gltf_write_images(Exporter *exporter, Writer *writer)
{
    if (exporter->images.count == 0)
        return true;
    int workers = parallel_workers();
    Writing writing = {exporter, arena_children(exporter->arena, workers), NEW(exporter->arena, Report, workers)};
    parallel_for(exporter->images.count, write_image, &writing);
    for (int i = 0; i < workers; i++)
        if (writing.reports[i].status != STATUS_OK) {
            report_merge(exporter->report, &writing.reports[i]);
            return false;
        }
    put_open(writer, "images", '[');
    for (int i = 0; i < exporter->images.count; i++) {
        const GltfImage *image = &exporter->images.items[i];
        put_open(writer, NULL, '{');
        put_string(writer, "uri", gltf_image_name(exporter, i));
        if (is_plain(image)) {
            put_open(writer, "extras", '{');
            put_double(writer, "texture", export_texture_number(exporter, image->whole->texture));
            put_close(writer, '}');
        }
        put_close(writer, '}');
    }
    put_close(writer, ']');
    return true;
}
