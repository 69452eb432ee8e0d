#include "image/read.h"

#include "base/guard.h"
#include "image/formats/container.h"
#include "image/texture_file.h"
#include <string.h>

static const struct {
    Bytes signature;
    bool (*decode)(const Decoding *decoding, Image *out);
    bool (*parse)(const Decoding *decoding, StoredTexture *out);
} readers[] = {
    {SIGNATURE("\x89PNG\r\n\x1a\n"), png_decode},
    {SIGNATURE("\xff\xd8\xff"), jpeg_decode},
    {SIGNATURE("PF"), pfm_decode},
    {SIGNATURE("Pf"), pfm_decode},
    {SIGNATURE("v/1\x01"), exr_decode},
    {SIGNATURE("RIFF????WEBP"), webp_decode},
    {SIGNATURE("II*\0"), tiff_decode},
    {SIGNATURE("MM\0*"), tiff_decode},
    {SIGNATURE("II+\0"), tiff_decode},
    {SIGNATURE("MM\0+"), tiff_decode},
    {SIGNATURE("8BPS\0\x01"), psd_decode},
    {SIGNATURE("DDS "), .parse = dds_parse},
    {SIGNATURE("\xabKTX 20\xbb\r\n\x1a\n"), .parse = ktx2_parse},
    {SIGNATURE("\xabKTX 11\xbb\r\n\x1a\n"), .parse = ktx_parse},
    {SIGNATURE("\x13\xab\xa1\x5c"), .parse = astc_file_parse},
    {SIGNATURE(""), stb_decode},
};

bool image_is_file(const char *path)
{
    static const char *const extensions[] = {".png",  ".pfm", ".exr",  ".webp", ".tif",  ".tiff", ".dds",
                                             ".ktx2", ".ktx", ".astc", ".jpg",  ".jpeg", ".tga",  ".bmp",
                                             ".gif",  ".psd", ".hdr",  ".pnm",  ".ppm",  ".pgm"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

static int reader_of(Bytes file)
{
    int i = 0;
    while (!has_signature(file, readers[i].signature))
        i++;
    return i;
}

typedef struct {
    Decoding decoding;
    TextureFile *out;
    bool from_disk, keeps_stored, succeeded;
} Reading;

// A stored texture points into its file, which must then outlast the reading.
static bool read_from_disk(Reading *reading)
{
    Decoding *decoding = &reading->decoding;
    char start[16] = {0};
    if (reading->keeps_stored)
        file_read_start(decoding->name, start, sizeof start);
    bool is_stored = readers[reader_of((Bytes){(uint8_t *)start, sizeof start})].parse;
    reading->keeps_stored = is_stored; // even if the file changes meanwhile
    return file_read(decoding->name, is_stored ? decoding->arena : decoding->scratch, &decoding->file,
                     decoding->report);
}

static bool decode(Reading *reading)
{
    Decoding *decoding = &reading->decoding;
    TextureFile *out = reading->out;
    if (reading->from_disk && !read_from_disk(reading))
        return false;
    if (!decoding->file.size)
        return decoding_failed(decoding, "the file is empty");
    if (pnm_is_likely(decoding->file))
        return pnm_decode(decoding, &out->image);
    if (tga_is_likely(decoding->file))
        return tga_decode(decoding, &out->image);
    int reader = reader_of(decoding->file);
    if (readers[reader].decode)
        return decoding_knows_format(decoding) && readers[reader].decode(decoding, &out->image);

    Decoding parsing = *decoding;
    parsing.arena = reading->keeps_stored ? decoding->arena : decoding->scratch;
    StoredTexture *stored = NEW(parsing.arena, StoredTexture, 1);
    if (!readers[reader].parse(&parsing, stored) || !stored_finish(&parsing, stored))
        return false;
    if (reading->keeps_stored)
        out->stored = stored;
    else
        out->image = stored_picture(stored, 0, decoding->arena);
    return true;
}

static void read_and_decode(void *context)
{
    Reading *reading = context;
    reading->succeeded = decode(reading);
}

static bool read_with_scratch(Reading reading)
{
    Arena scratch = {0};
    reading.decoding.scratch = &scratch;
    bool had_memory = guard_try(read_and_decode, &reading);
    arena_free(&scratch);
    if (!had_memory)
        guard_out_of_memory();
    return reading.succeeded;
}

static bool read_picture(Decoding decoding, bool from_disk, Image *out)
{
    TextureFile file = {0};
    bool succeeded = read_with_scratch((Reading){decoding, &file, from_disk});
    if (succeeded)
        *out = file.image;
    return succeeded;
}

bool image_read(const char *path, Arena *arena, Image *out, Report *report)
{
    return read_picture((Decoding){.name = path, .arena = arena, .report = report}, true, out);
}

bool image_decode(Bytes file, const char *name, Arena *arena, Image *out, Report *report)
{
    return read_picture((Decoding){.file = file, .name = name, .arena = arena, .report = report}, false, out);
}

bool texture_file_read(const char *name, Bytes contents, Arena *arena, Arena *texture_arena, TextureFile *out,
                       Report *report)
{
    *out = (TextureFile){name};
    Decoding decoding = {contents, name, arena, .report = report, .texture_arena = texture_arena};
    return read_with_scratch((Reading){decoding, out, .from_disk = !contents.data, .keeps_stored = true});
}
