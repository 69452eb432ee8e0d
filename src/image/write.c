#include "image/write.h"

#include "image/formats/formats.h"
#include "image/formats/png.h"
#include <assert.h>

ImageFileType image_file_type(const char *path)
{
    static const char *const extensions[] = {
        [IMAGE_FILE_PNG] = ".png", [IMAGE_FILE_APNG] = ".apng", [IMAGE_FILE_EXR] = ".exr", [IMAGE_FILE_PFM] = ".pfm"};
    for (int type = IMAGE_FILE_PNG; type < COUNT_OF(extensions); type++)
        if (path_has_extension(path, extensions[type]))
            return type;
    return IMAGE_FILE_UNKNOWN;
}

bool image_write(const char *path, const Image *image, Arena *scratch, Report *report)
{
    ImageFileType type = image_file_type(path);
    assert(type == IMAGE_FILE_UNKNOWN || image->format == image_file_pixels(type));
    Bytes file = {0};
    switch (type) {
    case IMAGE_FILE_PNG: {
        Pieces pieces = png_pieces(image, PNG_FAST, scratch);
        return file_write(path, pieces.items, pieces.count, report);
    }
    case IMAGE_FILE_APNG:
        file = apng_encode_frame(image, 0, 1, 1, scratch);
        break;
    case IMAGE_FILE_PFM:
        file = pfm_encode(image, scratch);
        break;
    case IMAGE_FILE_EXR:
        if (!exr_encode(image, path, scratch, &file, report))
            return false;
        break;
    case IMAGE_FILE_UNKNOWN:
        report_error(report, "%s: the extension names no picture format", path);
        return report_remedy(report, "end the name in .png, .apng, .exr or .pfm");
    }
    return file_write(path, &file, 1, report);
}
