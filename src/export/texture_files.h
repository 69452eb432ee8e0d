// Textures as files. Every engine reads DDS, and so does a plain fread past the header.
#pragma once

#include "base/file.h"
#include "image/gpu/format.h"
#include "image/texture.h"

enum { DDS_HEADER_SIZE = 148 };

// The texture's own format. But the fractions of BC1 to BC5 are rounded to bytes, unless they have a sign.
TexelFormat written_format(const Texture *texture);

// As DDS, uncompressed.
bool write_texels(const char *path, const Texture *texture, Arena *scratch, Report *report);

// If not, they are written as KTX2.
bool blocks_suit_dds(const GpuFormat *format);

typedef struct {
    size_t offset, size;
} LevelPlace;

// The blocks of a compressed texture, as its file had them.
bool write_blocks(const char *path, const Texture *texture, LevelPlace *places, Report *report);
