// Reading pictures, each in its file's own depth. The contents tell the format, not the name.
//
// 8-bit files give bytes. Deeper integers give floats with `holds_codes` set. Floats come as they are stored, NaN
// included. Grey fills red, green and blue; missing alpha is 1. A DDS or KTX file gives its first picture.
// Any thread may read.
#pragma once

#include "base/file.h"
#include "image/image.h"

// By its extension, for listing the pictures in a folder.
bool image_is_file(const char *path);

bool image_read(const char *path, Arena *arena, Image *out, Report *report);

// `name` is what messages call it. The picture keeps nothing of `file`.
bool image_decode(Bytes file, const char *name, Arena *arena, Image *out, Report *report);
