// Formats without compression.
#include "image/gpu/codecs.h"

float small_float_value(uint32_t bits, int mantissa_bits)
{
    uint32_t mantissa = bits & ((1u << mantissa_bits) - 1), exponent = bits >> mantissa_bits & 31;
    uint32_t wide = (exponent == 31 ? 255 : exponent + 112) << 23 | mantissa << (23 - mantissa_bits);
    float size = (float)mantissa * 0x1p-14f / (float)(1 << mantissa_bits);
    if (exponent)
        memcpy(&size, &wide, sizeof size);
    return bits >> (mantissa_bits + 5) ? -size : size;
}

bool plain_holds_bytes(const GpuFormat *format)
{
    bool bytes = format->numbers == NUMBERS_UNORM;
    for (int c = 0; c < 4; c++)
        bytes &= format->fields[c].bits == 0 || format->fields[c].bits == 8;
    return bytes;
}

static uint32_t field_of(const uint8_t *texel, BitField field)
{
    uint64_t word = 0;
    for (int byte = (field.shift + field.bits + 7) / 8 - 1; byte >= field.shift / 8; byte--)
        word = word << 8 | texel[byte];
    return (uint32_t)(word >> field.shift % 8 & ((1ull << field.bits) - 1));
}

static float channel_of(const GpuFormat *format, const uint8_t *texel, int channel)
{
    BitField field = format->fields[channel], exponent = format->fields[FIELD_EXPONENT];
    if (!field.bits)
        return channel == 3;
    uint32_t code = field_of(texel, field);
    int64_t half = 1ll << (field.bits - 1);
    if (format->numbers == NUMBERS_UNORM)
        return (float)code / (float)(2 * half - 1);
    if (format->numbers == NUMBERS_SNORM)
        return max_float((float)((code ^ half) - half) / (float)(half - 1), -1);
    if (exponent.bits)
        return (float)code * (float)(1u << field_of(texel, exponent)) * 0x1p-24f;
    if (field.bits < 32)
        return small_float_value(code, min_int(field.bits - 5, 10));
    float value;
    memcpy(&value, &code, sizeof value);
    return value;
}

void plain_decode_row(const GpuFormat *format, const uint8_t *row, const Image *out, int y)
{
    static const BitField rgba8[4] = {{0, 8}, {8, 8}, {16, 8}, {24, 8}};
    size_t first = 4 * (size_t)y * out->width;
    if (out->format == PIXEL_BYTE && format->size == 4 && memcmp(format->fields, rgba8, sizeof rgba8) == 0) {
        memcpy(out->bytes + first, row, 4 * (size_t)out->width);
        return;
    }
    for (int c = 0; c < 4; c++) {
        BitField field = format->fields[c];
        for (size_t x = 0; x < (size_t)out->width; x++) {
            const uint8_t *texel = row + x * format->size;
            if (out->format == PIXEL_FLOAT)
                ((float *)out->colors)[first + 4 * x + c] = channel_of(format, texel, c);
            else
                out->bytes[first + 4 * x + c] = field.bits ? (uint8_t)field_of(texel, field) : c == 3 ? 255 : 0;
        }
    }
}
