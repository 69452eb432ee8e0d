#include "model/fbx/curve.h"

#include "model/binary.h"

// A key's flags, as the FBX SDK's FbxAnimCurveDef names them.
enum {
    CONSTANT = 0x2,
    CUBIC = 0x8,
    CONSTANT_NEXT = 0x100,
    TANGENT_TCB = 0x200,
    TANGENT_USER = 0x400,
    CLAMP = 0x1000,
    TIME_INDEPENDENT = 0x2000,
    CLAMP_PROGRESSIVE = 0x4000,
    WEIGHTED_RIGHT = 0x1000000,
    WEIGHTED_NEXT_LEFT = 0x2000000
};

static const float USUAL_REACH = 1.0f / 3;

// What a run of keys shares: the slopes that leave a key and arrive at the next, and their two reaches in
// ten-thousandths. With TANGENT_TCB they are tension, continuity and bias.
typedef struct {
    uint32_t flags;
    float data[3];
} KeyStyle;

// The slopes of the chords on both sides of a key, and their lengths in time, which are 0 where the curve ends.
typedef struct {
    double before, after, time_before, time_after;
} Chords;

static Chords chords_at(const CurveKey *key, bool is_first, bool is_last)
{
    Chords c = {.time_before = is_first ? 0 : key->time - key[-1].time,
                .time_after = is_last ? 0 : key[1].time - key->time};
    c.before = c.time_before > 0 ? ((double)key->value - key[-1].value) / c.time_before : 0;
    c.after = c.time_after > 0 ? ((double)key[1].value - key->value) / c.time_after : 0;
    return c;
}

// The slope that a key without tangents of its own gets. `bias` leans it toward one chord, by percent.
static float automatic_slope(Chords c, uint32_t flags, double bias)
{
    bool has_before = c.time_before > 0, has_after = c.time_after > 0;
    if ((flags & CLAMP) && ((has_before && c.before == 0) || (has_after && c.after == 0)))
        return 0;
    if (!has_before || !has_after)
        return flags & CLAMP_PROGRESSIVE ? 0 : (float)(c.before + c.after);
    double share = c.time_before / (c.time_before + c.time_after), slope = c.before * share + c.after * (1 - share);
    if (!(flags & TIME_INDEPENDENT)) {
        slope = (c.before + c.after) / 2;
        slope += ((bias > 0 ? c.after : c.before) - slope) * fabs(bias) / 100;
    }
    if (!(flags & CLAMP_PROGRESSIVE))
        return (float)slope;
    // No handle of the usual reach may overshoot its neighbouring key.
    double sign = slope < 0 ? -1 : 1;
    double most = 3 * fmin(sign * c.before, sign * c.after);
    return (float)(sign * fmin(fabs(slope), most > 0 ? most : 0));
}

// Kochanek and Bartels 1984.
static void set_tcb_slopes(CurveKey *key, Chords c, const float data[3])
{
    double slack = (1 - data[0]) * (c.time_before > 0 && c.time_after > 0 ? 0.5 : 1), continuity = data[1];
    double before = slack * (1 + data[2]) * c.before, after = slack * (1 - data[2]) * c.after;
    key->arriving.slope = (float)(before * (1 - continuity) + after * (1 + continuity));
    key->leaving.slope = (float)(before * (1 + continuity) + after * (1 - continuity));
}

static bool is_automatic(uint32_t flags)
{
    return (flags & (CUBIC | TANGENT_TCB | TANGENT_USER)) == CUBIC;
}

static bool is_tcb(uint32_t flags)
{
    return (flags & CUBIC) && (flags & TANGENT_TCB);
}

// Sets the key's handles, and returns the one that arrives at the next key.
static Handle shape_key(CurveKey *key, Chords chords, KeyStyle style, uint32_t flags_before)
{
    uint32_t flags = style.flags, reaches;
    if (!(flags & CUBIC) && is_automatic(flags_before))
        key->arriving.slope = automatic_slope(chords, flags_before, -key->arriving.slope);
    key->span = flags & CONSTANT ? (flags & CONSTANT_NEXT ? SPAN_HELD_AT_NEXT : SPAN_HELD)
                : flags & CUBIC  ? SPAN_CUBIC
                                 : SPAN_STRAIGHT;
    if (key->span != SPAN_CUBIC)
        return key->leaving = (Handle){key->span == SPAN_STRAIGHT ? (float)chords.after : 0, USUAL_REACH};
    if (flags & TANGENT_TCB) {
        set_tcb_slopes(key, chords, style.data);
        return (Handle){0, USUAL_REACH};
    }
    memcpy(&reaches, &style.data[2], sizeof reaches);
    key->leaving = (Handle){style.data[0], flags & WEIGHTED_RIGHT ? (float)(reaches & 0xFFFF) / 1e4f : USUAL_REACH};
    if (is_automatic(flags)) {
        key->arriving.slope = automatic_slope(chords, flags, -key->arriving.slope);
        key->leaving.slope = automatic_slope(chords, flags, key->leaving.slope);
    }
    return (Handle){style.data[1], flags & WEIGHTED_NEXT_LEFT ? (float)(reaches >> 16) / 1e4f : USUAL_REACH};
}

static KeyStyle style_at(Numbers flags, Numbers data, int index, bool as_bits)
{
    KeyStyle style = {index < flags.count && fabs(flags.items[index]) < 0x1p32 ? (uint32_t)(int64_t)flags.items[index]
                                                                               : 0};
    for (int k = 0; k < 3 && index < data.count / 4; k++) {
        double number = data.items[4 * index + k];
        bool is_whole = fabs(number) < 0x1p32 && number == floor(number);
        style.data[k] = as_bits && is_whole ? float_of_bits((uint32_t)(int64_t)number) : (float)number;
        style.data[k] = isfinite(style.data[k]) ? style.data[k] : 0;
    }
    return style;
}

static Beyond read_beyond(const Record *record)
{
    double repeats = record_number(record_child(record, "Repetition"), 0, -1);
    return (Beyond){(char)max_int(index_below(record_number(record_child(record, "Type"), 0, 'C'), 128), 0),
                    repeats < 0 ? INFINITY : repeats};
}

// As the file lists them, with a style for each.
typedef struct {
    Numbers times, values;
    KeyStyle *styles;
} ListedKeys;

static ListedKeys read_keys(Importer *importer, const Record *record, int version, Arena *arena)
{
    ListedKeys keys = {record_numbers_of(importer, record, "KeyTime", arena),
                       record_numbers_of(importer, record, "KeyValueFloat", arena)};
    if (keys.times.count != keys.values.count)
        importer_refuse(importer, "an animation curve has %d times but %d values", keys.times.count, keys.values.count);
    Numbers flags = record_numbers_of(importer, record, "KeyAttrFlags", arena);
    Numbers data = record_numbers_of(importer, record, "KeyAttrDataFloat", arena);
    Numbers runs = record_numbers_of(importer, record, "KeyAttrRefCount", arena);
    // Since version 7.2, text gives these floats as the integers that have the same bits.
    bool as_bits =
        data.count > 0 && record_child(record, "KeyAttrDataFloat")->fields->kind != FIELD_ARRAY && version >= 7200;
    keys.styles = NEW_UNSET(arena, KeyStyle, keys.times.count);
    KeyStyle style = style_at(flags, data, 0, as_bits);
    double run_end = 0;
    for (int i = 0, run = 0; i < keys.times.count; i++) {
        for (; i >= run_end && run < runs.count; run++) {
            style = style_at(flags, data, run, as_bits);
            run_end += runs.items[run];
        }
        keys.styles[i] = style;
    }
    return keys;
}

static uint32_t packed_reach(double reach)
{
    return (uint32_t)(clamp_double(reach, 0, 0.9999) * 1e4 + 0.5);
}

// Version 6 spells a style in letters. C is held and L straight. U is cubic: a letter for its tangents follows, then
// their numbers, and then perhaps the reaches of the right handle (r), the next left one (l) or both (a). A last c
// clamps it.
static KeyStyle style_of_letters(const Record *list, int at)
{
    char span = record_letter(list, at++), tangents = record_letter(list, at++);
    if (span != 'U')
        return (KeyStyle){span != 'C' ? 0 : tangents == 'n' ? CONSTANT | CONSTANT_NEXT : CONSTANT};
    KeyStyle style = {CUBIC | (tangents == 't' ? TANGENT_TCB : tangents == 's' || tangents == 'b' ? TANGENT_USER : 0)};
    for (int k = 0; k < (tangents == 't' ? 3 : tangents == 'a' ? 0 : 2); k++)
        style.data[k] = (float)clamp_double(record_number(list, at++, 0), -1e30, 1e30);
    if (tangents == 't')
        return style;
    char reaches = tangents == 'a' ? 'n' : record_letter(list, at++);
    style.flags |= (reaches == 'a' || reaches == 'r' ? WEIGHTED_RIGHT : 0) |
                   (reaches == 'a' || reaches == 'l' ? WEIGHTED_NEXT_LEFT : 0);
    style.data[2] = float_of_bits(packed_reach(record_number(list, at, 0)) |
                                  packed_reach(record_number(list, at + (reaches == 'a'), 0)) << 16);
    at += reaches == 'a' ? 2 : reaches == 'r' || reaches == 'l';
    style.flags |= record_letter(list, at) == 'c' ? CLAMP : 0;
    return style;
}

// One list has them all: a time, a value and a capital start each.
static ListedKeys read_keys_of_version_6(const Record *list, Arena *arena)
{
    int most = list->field_count / 3, count = 0;
    ListedKeys keys = {{NEW(arena, double, most)}, {NEW(arena, double, most)}, NEW(arena, KeyStyle, most)};
    for (int at = 2; at < list->field_count && count < most; at++)
        if (record_letter(list, at) >= 'A' && record_letter(list, at) <= 'Z') {
            keys.times.items[count] = record_number(list, at - 2, 0);
            keys.values.items[count] = record_number(list, at - 1, 0);
            keys.styles[count++] = style_of_letters(list, at);
        }
    keys.times.count = keys.values.count = count;
    return keys;
}

const FbxCurve *curve_read(Importer *importer, const Record *record, int version, double ticks_per_second)
{
    Arena *arena = arena_children(importer->scratch, 1);
    ListedKeys listed = record_child(record, "Key") ? read_keys_of_version_6(record_child(record, "Key"), arena)
                                                    : read_keys(importer, record, version, arena);
    int count = listed.times.count;
    importer_spend(importer, count, sizeof(CurveKey) / sizeof(float));
    CurveKey *keys = NEW(importer->arena, CurveKey, count);
    for (int i = 0; i < count; i++) {
        double value = listed.values.items[i];
        keys[i].time = clamp_double(listed.times.items[i] / ticks_per_second, i > 0 ? keys[i - 1].time : -1e9, 1e9);
        keys[i].value = isnan(value) ? 0 : (float)clamp_double(value, -1e30, 1e30);
    }
    FbxCurve curve = {keys, count, read_beyond(record_child(record, "Pre-Extrapolation")),
                      read_beyond(record_child(record, "Post-Extrapolation")), .is_flat = true};
    Handle arriving = {0, USUAL_REACH};
    for (int i = 0; i < count; i++) {
        keys[i].arriving = arriving;
        arriving = shape_key(&keys[i], chords_at(&keys[i], i == 0, i == count - 1), listed.styles[i],
                             i > 0 ? listed.styles[i - 1].flags : 0);
        if (i > 0 && i < count - 1 && is_tcb(listed.styles[i - 1].flags) && !is_tcb(listed.styles[i].flags))
            keys[i].arriving.slope = keys[i].leaving.slope;
        curve.is_flat &= keys[i].value == keys->value && keys[i].arriving.slope == 0 && keys[i].leaving.slope == 0;
    }
    arena_free(arena);
    return count > 0 ? arena_copy(importer->arena, &curve, 1, sizeof curve) : NULL;
}

// A cubic Bézier curve from 0 to `d`.
static double bezier(double b, double c, double d, double t)
{
    return t * (3 * (1 - t) * ((1 - t) * b + t * c) + t * t * d);
}

static double within_span(const CurveKey *key, double time)
{
    double span = key[1].time - key->time, rise = (double)key[1].value - key->value, t = (time - key->time) / span;
    if (key->span != SPAN_CUBIC)
        return key->span == SPAN_HELD ? key->value : key->span == SPAN_STRAIGHT ? key->value + rise * t : key[1].value;
    double out = 1.0 / 3, in = 1.0 / 3;
    if (key->leaving.reach != USUAL_REACH || key[1].arriving.reach != USUAL_REACH) {
        // Time is then a curve too, which never falls.
        out = fmin(key->leaving.reach, 1), in = fmin(key[1].arriving.reach, 1);
        double wanted = t;
        t = 0.5;
        for (int halvings = 2; halvings < 32; halvings++)
            t += (bezier(out, 1 - in, 1, t) < wanted ? 1.0 : -1.0) / (1u << halvings);
    }
    return key->value + bezier(out * span * key->leaving.slope, rise - in * span * key[1].arriving.slope, rise, t);
}

// A time that is given as a float, or as a frame over a rate, may fall just short of the key that it means.
static const double TIME_ERROR = 1e-6;

static double within_keys(const FbxCurve *curve, double time)
{
    int low = 0, high = curve->count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        *(curve->keys[middle].time <= time + TIME_ERROR ? &low : &high) = middle;
    }
    const CurveKey *key = &curve->keys[low];
    return low == curve->count - 1 || time <= key->time + TIME_ERROR ? key->value : within_span(key, time);
}

double curve_value(const FbxCurve *curve, double time)
{
    const CurveKey *first = curve->keys, *last = first + curve->count - 1;
    if (curve->is_flat)
        return first->value;
    bool is_before = time < first->time;
    Beyond beyond = is_before ? curve->before : curve->after;
    double period = last->time - first->time, past = is_before ? first->time - time : time - last->time;
    if (past > 0 && beyond.kind == 'K')
        return is_before ? first->value - past * first->leaving.slope : last->value + past * last->arriving.slope;
    if (past <= TIME_ERROR || period <= 0 || !(beyond.kind == 'R' || beyond.kind == 'M' || beyond.kind == 'A'))
        return within_keys(curve, time);
    double laps = fmin(past / period, beyond.repeats), begun = ceil(laps), share = laps - begun + 1;
    bool runs_back = is_before != (beyond.kind == 'M' && fmod(begun, 2) == 1);
    double gained = beyond.kind == 'A' ? (is_before ? -begun : begun) * ((double)last->value - first->value) : 0;
    return within_keys(curve, first->time + period * (runs_back ? 1 - share : share)) + gained;
}
