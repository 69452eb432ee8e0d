// What read.c and write.c share with the file of each format.
#pragma once

#include "base/file.h"
#include "image/image.h"

// A file on its way to becoming a picture.
typedef struct {
    Bytes file;
    const char *name;
    Arena *arena;   // for the picture
    Arena *scratch; // freed when it is done
    Report *report;
    Arena *texture_arena; // if the picture is wanted as a texture, where that will lie
} Decoding;

// Of bytes. If a texture is wanted, the picture is made as its top level.
Image decoding_new_picture(const Decoding *decoding, int width, int height);

// Refuses a size past the limits. Decoders ask before they allocate.
bool decoding_accepts_size(const Decoding *decoding, int64_t width, int64_t height);

// Says that the file is damaged, and returns false.
bool decoding_failed(const Decoding *decoding, const char *cause);

// Says so unless the file has `size` bytes from `start` on.
bool decoding_holds(const Decoding *decoding, uint64_t start, uint64_t size);

// Says that the file is `what`, which is sound but not ours to read, and returns false.
bool decoding_refused(const Decoding *decoding, const char *what, const char *remedy);

// Refuses, by name, the formats that we know and do not read.
bool decoding_knows_format(const Decoding *decoding);

// How a file starts. A `?` stands for any byte.
// clang-format off
#define SIGNATURE(text) {(const uint8_t *)(text), sizeof(text) - 1}
// clang-format on
bool has_signature(Bytes file, Bytes signature);

bool pnm_is_likely(Bytes file);
bool tga_is_likely(Bytes file);

bool pnm_decode(const Decoding *decoding, Image *out);
bool psd_decode(const Decoding *decoding, Image *out);
bool tga_decode(const Decoding *decoding, Image *out);
bool tiff_decode(const Decoding *decoding, Image *out);
bool webp_decode(const Decoding *decoding, Image *out);
bool stb_decode(const Decoding *decoding, Image *out);
bool jpeg_decode(const Decoding *decoding, Image *out);
bool png_decode(const Decoding *decoding, Image *out);
bool pfm_decode(const Decoding *decoding, Image *out);
bool exr_decode(const Decoding *decoding, Image *out);

Bytes pfm_encode(const Image *image, Arena *arena);
bool exr_encode(const Image *image, const char *name, Arena *arena, Bytes *out, Report *report);
