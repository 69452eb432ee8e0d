// What a result shows in the report: its pictures, and the true values where those cannot hold them.
#include "judge/suite/scene_run.h"

#include "image/formats/jpeg.h"
#include "image/formats/png.h"
#include "image/formats/zlib_stream.h"
#include "json/number.h"
#include "judge/illustrate.h"

// A browser must still open the report. Past the first limit, true values are kept only near the worst pixel. Past the
// second, failures get thumbnails like the rest.
enum { MOST_BYTES_WITH_VALUES = 64 << 20, MOST_BYTES = 400 << 20 };
enum { NEAR_SIDE = 96, THUMBNAIL_SIDE = 240, MOST_STOPS = 30 };

static const char *embeddable(SceneRun *run, const char *before, Bytes bytes)
{
    Text text = {.arena = run->scratch};
    text_add(&text, before);
    text_add_base64(&text, bytes);
    *run->picture_bytes += text.length;
    return arena_copy(run->kept, text.data, text.length + 1, 1);
}

static const char *png_of(SceneRun *run, Image picture)
{
    return embeddable(run, "", png_encode(&picture, PNG_FAST, run->scratch));
}

static bool holds_values(const Image *picture)
{
    return picture->format == PIXEL_FLOAT && !picture->holds_codes;
}

// A true value, or a code from 0 to 255.
static float value_at(const Image *picture, int x, int y, int channel)
{
    size_t at = 4 * ((size_t)y * picture->width + x) + channel;
    if (picture->format == PIXEL_BYTE)
        return picture->bytes[at];
    return ((const float *)picture->colors)[at] * (picture->holds_codes ? 255.0f : 1.0f);
}

static int channels_of(const Image *expected, const Image *actual, Pass pass)
{
    PassValues values = holds_values(expected) ? pass_info[pass].values : VALUES_COLOR;
    if (values == VALUES_DEPTH || values == VALUES_ID || values == VALUES_TALLY)
        return 1;
    return values == VALUES_VELOCITY || values == VALUES_HALVES ? 2 : 3 + (expected->has_alpha && actual->has_alpha);
}

// "LEFT TOP WIDTH HEIGHT CHANNELS BASE64". The zlib stream holds the floats' bytes, lowest first, as a plane for each
// byte of each channel of each picture. Those of `actual` are xored with those of `expected`, which leaves many zeros.
static const char *values_of(SceneRun *run, const Result *result, const Image *expected, const Image *actual,
                             int channels)
{
    int side = *run->picture_bytes > MOST_BYTES_WITH_VALUES ? NEAR_SIDE : MAX_IMAGE_SIDE;
    int width = min_int(side, expected->width),
        left = clamp_int(result->worst_x - side / 2, 0, expected->width - width);
    int height = min_int(side, expected->height);
    int top = clamp_int(result->worst_y - side / 2, 0, expected->height - height);
    size_t area = (size_t)width * height, half = 4 * area * channels;
    uint8_t *planes = NEW_UNSET(run->scratch, uint8_t, 2 * half);
    for (int channel = 0; channel < channels; channel++)
        for (size_t at = 0; at < area; at++) {
            int x = left + (int)(at % width), y = top + (int)(at / width);
            float values[2] = {value_at(expected, x, y, channel), value_at(actual, x, y, channel)};
            uint32_t bits[2];
            memcpy(bits, values, sizeof bits);
            for (int byte = 0; byte < 4; byte++) {
                uint8_t *to = planes + (4 * channel + byte) * area + at;
                to[0] = (uint8_t)(bits[0] >> 8 * byte);
                to[half] = (uint8_t)((bits[0] ^ bits[1]) >> 8 * byte);
            }
        }
    return embeddable(run, arena_printf(run->scratch, "%d %d %d %d %d ", left, top, width, height, channels),
                      zlib_stream((Bytes){planes, 2 * half}, ZLIB_FAST, run->scratch));
}

static void tell_worst_values(SceneRun *run, Result *result, const Image *expected, const Image *actual, int channels)
{
    Text details = {.arena = run->kept};
    text_add(&details, result->details ? result->details : "");
    for (int side = 0; side < 2; side++) {
        text_add(&details, side ? ", actual" : "values there: expected");
        for (int c = 0; c < channels; c++)
            text_printf(&details, " %s",
                        json_float_text(value_at(side ? actual : expected, result->worst_x, result->worst_y, c)).text);
    }
    text_add(&details, "\n");
    result->details = details.data;
}

// How much light must be dimmed for the worst pixel not to be white in both pictures.
static int stops_to_show(const Result *result, const Image *expected, const Image *actual)
{
    float peak = 0;
    for (int channel = 0; channel < 3; channel++) {
        float a = value_at(expected, result->worst_x, result->worst_y, channel);
        float b = value_at(actual, result->worst_x, result->worst_y, channel);
        peak = a > 1 && b > 1 && isfinite(a + b) ? max_float(max_float(a, b), peak) : peak;
    }
    int stops = 0;
    while (stops < MOST_STOPS && peak > (float)(1 << stops))
        stops++;
    return stops;
}

static Image dimmed(const Image *picture, int stops, Arena *arena)
{
    Image copy = stops ? image_copy(*picture, arena) : *picture;
    float gain = 1 / (float)(1 << stops);
    for (size_t at = 0; stops && at < image_pixel_count(&copy); at++) {
        Color *c = &copy.colors[at];
        *c = (Color){gain * c->r, gain * c->g, gain * c->b, c->a};
    }
    return copy;
}

static void add_pictures(SceneRun *run, Result *result, Pass pass, const Image *expected, const Image *actual,
                         const float *excess)
{
    Arena *arena = run->scratch;
    bool is_light = excess && holds_values(expected) && holds_values(actual) && pass_info[pass].values == VALUES_COLOR;
    int stops = is_light ? stops_to_show(result, expected, actual) : 0;
    Image range = dimmed(expected, stops, arena), other = dimmed(actual, stops, arena);
    Image ours = picture_to_look_at(&range, &range, pass, arena);
    Image theirs = actual == expected ? ours : picture_to_look_at(&other, &range, pass, arena);
    theirs.has_alpha &= ours.has_alpha;
    if (pass_info[pass].traits & DATA_IN_ALPHA) // their alpha is data, and would hide the rest
        ours.has_alpha = theirs.has_alpha = false;
    Image small = picture_thumbnail(&theirs, THUMBNAIL_SIDE, arena);
    result->thumbnail = embeddable(run, "", jpeg_encode(&small, arena));
    if (result->outcome == OUTCOME_PASSED || *run->picture_bytes > MOST_BYTES)
        return;
    result->actual = png_of(run, theirs);
    if (excess || !images_match_in_size(expected, actual))
        result->expected = png_of(run, ours);
    if (!excess)
        return;
    if (stops)
        result->figures =
            arena_printf(run->kept, "%s; shown %d stop%s darker", result->figures, stops, stops > 1 ? "s" : "");
    Image black = {ours.width, ours.height, .bytes = NEW(arena, uint8_t, 4 * image_pixel_count(&ours))};
    result->heat = png_of(run, picture_of_excess(excess, &black, arena));
    // A page cannot read colours back from under an alpha.
    if (actual->format == PIXEL_FLOAT || expected->has_alpha)
        result->values = values_of(run, result, expected, actual, channels_of(expected, actual, pass));
}

void result_illustrate(SceneRun *run, Result *result, Pass pass, const Image *expected, const Image *actual,
                       const float *excess)
{
    if (actual && images_match_in_size(expected, actual) && (excess || run->suite->keeps_pictures)) {
        Difference difference = excess ? compare_images(expected, actual, DEFAULT_PIXELS_PER_DEGREE, run->scratch)
                                       : compare_values(expected, actual, run->scratch);
        result->figures = difference_text(&difference, run->kept);
    }
    if (excess && actual && holds_values(expected))
        tell_worst_values(run, result, expected, actual, channels_of(expected, actual, pass));
    if (run->suite->keeps_pictures)
        add_pictures(run, result, pass, expected, actual ? actual : expected, actual ? excess : NULL);
}
