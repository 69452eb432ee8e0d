// What the readers of DDS, KTX and ASTC files share.
#pragma once

#include "image/formats/byte_order.h"
#include "image/formats/formats.h"
#include "image/gpu/stored.h"

// As a header gives them. A 0 stands for 1.
typedef struct {
    uint32_t width, height, depth, layers, faces, levels;
} StoredShape;

// Sets the texture's shape, if it makes sense and is within the limits.
bool stored_accepts_shape(const Decoding *decoding, StoredShape shape, StoredTexture *out);

// Says that the file's format, which `what` describes, is not one of ours. Returns false.
bool stored_refuses_format(const Decoding *decoding, const StoredTexture *stored, const char *what);

// Once a file is parsed: opens what decoding needs, so that it cannot fail.
bool stored_finish(const Decoding *decoding, StoredTexture *stored);

// `out` starts as zeros. Its levels point into the file, or into the decoding's arena.
bool dds_parse(const Decoding *decoding, StoredTexture *out);
bool ktx_parse(const Decoding *decoding, StoredTexture *out);
bool ktx2_parse(const Decoding *decoding, StoredTexture *out);
bool astc_file_parse(const Decoding *decoding, StoredTexture *out);
