// WebP, through libwebp.
#include "base/os.h"
#include "image/formats/formats.h"
#include "libraries.h"
#include <webp/decode.h>

#define WEBP(X) X(WebPGetFeaturesInternal) X(WebPDecodeRGBAInto)
static OS_FUNCTIONS(WEBP) webp;

bool webp_decode(const Decoding *decoding, Image *out)
{
    static OsLibrary library = {LIBRARY_webp, &webp, WEBP(OS_NAME)};
    if (!os_library(&library, decoding->name, decoding->report))
        return false;
    Bytes file = decoding->file;
    WebPBitstreamFeatures features;
    if (webp.WebPGetFeaturesInternal(file.data, file.size, &features, WEBP_DECODER_ABI_VERSION) != VP8_STATUS_OK)
        return decoding_failed(decoding, "its WebP header is damaged");
    if (features.has_animation)
        return decoding_refused(decoding, "an animated WebP file",
                                "take one frame: webpmux -get frame 1 IN.webp -o OUT.webp");
    if (!decoding_accepts_size(decoding, features.width, features.height))
        return false;
    *out = decoding_new_picture(decoding, features.width, features.height);
    out->has_alpha = features.has_alpha;
    return webp.WebPDecodeRGBAInto(file.data, file.size, out->bytes, 4 * image_pixel_count(out), 4 * out->width) ||
           decoding_failed(decoding, "its WebP data is damaged or cut short");
}
