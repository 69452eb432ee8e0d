// A JPEG's Huffman tables (T.81, annex C).
#include "image/jpeg/jpeg.h"
#include <string.h>

bool jpeg_codes_make(const uint8_t *table, JpegCodes *codes)
{
    const uint8_t *symbols = table + 16;
    memset(codes->quick, 0, sizeof codes->quick);
    for (int length = 1, code = 0, place = 0; length <= 16; length++, code *= 2) {
        codes->offsets[length] = place - code;
        codes->ends[length] = code + table[length - 1];
        if (codes->ends[length] > 1 << length)
            return false;
        for (int spare = JPEG_QUICK_BITS - length; code < codes->ends[length]; code++, place++) {
            codes->symbols[place] = symbols[place];
            for (int i = 0; spare >= 0 && i < 1 << spare; i++)
                codes->quick[code << spare | i] = jpeg_symbol(symbols[place], length);
        }
    }
    return true;
}
