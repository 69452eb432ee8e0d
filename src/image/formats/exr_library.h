// OpenEXRCore, opened when the first EXR file needs it.
#pragma once

#include "base/os.h"
#include "libraries.h"
#include <OpenEXR/openexr.h>

// clang-format off
#define EXR_FUNCTIONS(X) \
    X(exr_start_read) X(exr_start_write) X(exr_finish) X(exr_get_default_error_message) X(exr_get_storage) \
    X(exr_get_compression) X(exr_get_channels) X(exr_get_data_window) X(exr_get_display_window) \
    X(exr_get_scanlines_per_chunk) X(exr_get_tile_sizes) X(exr_read_scanline_chunk_info) X(exr_read_tile_chunk_info) \
    X(exr_decoding_initialize) X(exr_decoding_choose_default_routines) X(exr_decoding_run) X(exr_decoding_destroy) \
    X(exr_add_part) X(exr_initialize_required_attr_simple) X(exr_add_channel) X(exr_write_header) \
    X(exr_write_scanline_chunk) X(exr_attr_set_string)
// clang-format on

typedef OS_FUNCTIONS(EXR_FUNCTIONS) Exr;
extern Exr exr;

// Fills in `exr`. If the library is not installed, the message begins with `needed_by`.
bool exr_open(const char *needed_by, Report *report);

// Settings under which the library prints nothing.
exr_context_initializer_t exr_settings(void *user_data);
