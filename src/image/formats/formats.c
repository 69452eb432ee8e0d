#include "image/formats/formats.h"

#include "image/texture.h"
#include <inttypes.h>

Image decoding_new_picture(const Decoding *decoding, int width, int height)
{
    return decoding->texture_arena ? texture_top_level(width, height, decoding->texture_arena)
                                   : image_new(width, height, PIXEL_BYTE, decoding->arena);
}

bool decoding_accepts_size(const Decoding *decoding, int64_t width, int64_t height)
{
    if (width < 1 || height < 1)
        return decoding_failed(decoding, "it has no pixels");
    if (width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE)
        return true;
    report_error(decoding->report, "%s: the picture is %" PRId64 " x %" PRId64 " pixels, and the limit is %d a side",
                 decoding->name, width, height, MAX_IMAGE_SIDE);
    return report_remedy(decoding->report, "scale it down");
}

bool decoding_failed(const Decoding *decoding, const char *cause)
{
    report_error(decoding->report, "%s: cannot read the picture: %s", decoding->name, cause);
    return report_remedy(decoding->report,
                         "copy it again, or save it anew as PNG, JPEG, TIFF, WebP, EXR, HDR, DDS or KTX2");
}

bool decoding_holds(const Decoding *decoding, uint64_t start, uint64_t size)
{
    return (start <= decoding->file.size && size <= decoding->file.size - start) ||
           decoding_failed(decoding, "the file ends too early");
}

bool decoding_refused(const Decoding *decoding, const char *what, const char *remedy)
{
    report_error(decoding->report, "%s: cannot read %s", decoding->name, what);
    return report_remedy(decoding->report, "%s", remedy);
}

bool has_signature(Bytes file, Bytes signature)
{
    for (size_t i = 0; i < signature.size; i++)
        if (i == file.size || (signature.data[i] != '?' && signature.data[i] != file.data[i]))
            return false;
    return true;
}
