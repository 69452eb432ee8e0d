// From a JPEG's coefficients to its pixels.
#pragma once

#include "image/jpeg/jpeg.h"

// Rows of units come in order. It clears their coefficients for the next.
void jpeg_paint(const Jpeg *jpeg, int unit_row);
