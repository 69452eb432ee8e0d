// PNG's filters, which predict each byte of a row from its neighbours.
#pragma once

#include "image/image.h"
#include "lanes/isa.h"

typedef enum { PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVERAGE, PNG_FILTER_PAETH } PngFilter;

enum { PNG_ROW_SLACK = 128 }; // bytes that may be touched before and after filtered rows

// Writes row `y` as a file holds it, by Paeth's filter, and returns its end.
typedef uint8_t *PngRowFilter(const Image *image, int y, uint8_t *to);
ISA_DECLARE(PngRowFilter, png_filter_row);

// Rows of one to four bytes a pixel, with sound filters.
typedef struct {
    const uint8_t *bytes;
    int pixel_size;
    const int32_t *palette; // 256 pixels, or NULL
} PngRows;

typedef void PngUnfilter(PngRows rows, const Image *image, Arena *scratch);
ISA_DECLARE(PngUnfilter, png_unfilter);
