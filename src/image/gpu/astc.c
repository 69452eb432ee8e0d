// ASTC, through astcenc.
#include "base/guard.h"
#include "base/os.h"
#include "base/parallel.h"
#include "image/gpu/codecs.h"
#include "libraries.h"
#include <astcenc_in_c.h>

// clang-format off
#define ASTCENC(X) \
    X(astcenc_config_init) X(astcenc_context_alloc) X(astcenc_context_free) X(astcenc_decompress_image) \
    X(astcenc_decompress_reset) X(astcenc_get_block_info)
// clang-format on
static OS_FUNCTIONS(ASTCENC) astc;

struct AstcDecoder {
    const GpuFormat *format;
    astcenc_context *context;
    int workers;
    const uint8_t *blocks; // those in hand,
    const Image *out;      // and where they go
};

static astcenc_error configure(const GpuFormat *format, bool srgb, astcenc_config *config)
{
    return astc.astcenc_config_init(srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_HDR, (unsigned)format->block_width,
                                    (unsigned)format->block_height, 1, 0, ASTCENC_FLG_DECOMPRESS_ONLY, config);
}

bool astc_open(const char *needed_by, Report *report)
{
    static OsLibrary library = {LIBRARY_astcenc, &astc, ASTCENC(OS_NAME)};
    astcenc_config config;
    return os_library(&library, needed_by, report) &&
           (configure(&(GpuFormat){.block_width = 4, .block_height = 4}, false, &config) == ASTCENC_SUCCESS ||
            report_failure(report, "%s: %s cannot run on this processor", needed_by, library.file));
}

static void release(void *context)
{
    astc.astcenc_context_free(context);
}

AstcDecoder *astc_decoder_new(const GpuFormat *format, bool srgb, Arena *arena)
{
    AstcDecoder *decoder = NEW(arena, AstcDecoder, 1);
    *decoder = (AstcDecoder){format, .workers = parallel_workers()};
    astcenc_config config;
    if (configure(format, srgb, &config) != ASTCENC_SUCCESS ||
        astc.astcenc_context_alloc(&config, (unsigned)decoder->workers, &decoder->context) != ASTCENC_SUCCESS)
        guard_out_of_memory();
    arena_adopt(arena, decoder->context, release);
    return decoder;
}

// The library shares out the blocks among those who call it.
static void decode_share(void *context, int index, int worker)
{
    (void)worker;
    static const astcenc_swizzle rgba = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
    const AstcDecoder *decoder = context;
    const Image *out = decoder->out;
    void *pixels = out->bytes;
    astcenc_image image = {(unsigned)out->width, (unsigned)out->height, 1,
                           out->format == PIXEL_BYTE ? ASTCENC_TYPE_U8 : ASTCENC_TYPE_F32, &pixels};
    size_t size = gpu_format_row_size(decoder->format, out->width) * gpu_format_row_count(decoder->format, out->height);
    astc.astcenc_decompress_image(decoder->context, decoder->blocks, size, &image, &rgba, (unsigned)index);
}

void astc_decode(AstcDecoder *decoder, const uint8_t *blocks, const Image *out)
{
    decoder->blocks = blocks, decoder->out = out;
    parallel_for(decoder->workers, decode_share, decoder);
    astc.astcenc_decompress_reset(decoder->context);
    // An illegal block may give NaN or magenta. A texture holds no NaN.
    for (size_t i = 0; out->format == PIXEL_FLOAT && i < image_pixel_count(out); i++)
        if (isnan(out->colors[i].r))
            out->colors[i] = (Color){1, 0, 1, 1};
}

bool astc_has_hdr_blocks(const GpuFormat *format, const uint8_t *blocks, size_t size, Arena *scratch)
{
    enum { CONSTANT_HDR = 0x3fc };
    const AstcDecoder *decoder = astc_decoder_new(format, false, scratch);
    astcenc_block_info info;
    for (const uint8_t *block = blocks; block < blocks + size; block += format->size) {
        bool described = astc.astcenc_get_block_info(decoder->context, block, &info) == ASTCENC_SUCCESS;
        if (described && !info.is_error_block &&
            (info.is_hdr_block || (block[0] | (block[1] & 3) << 8) == CONSTANT_HDR))
            return true;
    }
    return false;
}
