// FBX's animation stacks, which artists call takes. Each becomes a clip.
#include "model/fbx/fbx.h"

typedef struct {
    Fbx *fbx;
    double ticks_per_second;
    int slot_count;

    FbxTake *take;
    double first_key, last_key; // of the curves that we play
    bool goes_on;               // one of them does not hold after its last key
} TakeReader;

// Files since 2019 may count in a finer unit, and say so.
static double ticks_per_second(const Fbx *fbx)
{
    enum { OLD_UNIT = 127 };
    const Record *flags = record_child(record_child(fbx->root, "FBXHeaderExtension"), "OtherFlags");
    double unit = record_number(record_child(flags, "TCDefinition"), 0, fbx->version < 8000 ? OLD_UNIT : 0);
    return unit == OLD_UNIT ? 46186158000 : 141120000;
}

static bool is_played(const Object *object, const char *property)
{
    if (fbx_is(object, "Model", NULL))
        return strncmp(property, "Lcl ", 4) == 0 || strcmp(property, "Visibility") == 0;
    return fbx_is(object, "Deformer", "BlendShapeChannel") || fbx_is(object, "AnimationLayer", NULL) ||
           fbx_is(object, "Geometry", "Mesh"); // whose properties were its blend shapes before version 7.2
}

// A property of one number has a curve of its own name, and others have "d|X", "d|Y" and "d|Z".
static FbxChannel read_channel(TakeReader *reader, const Object *curves, const char *property, const FbxValue *value)
{
    Importer *importer = reader->fbx->importer;
    static const char *const names[3] = {"d|X", "d|Y", "d|Z"};
    FbxChannel channel = {0};
    for (int k = 0; k < 3; k++)
        channel.still[k] = clamp_double(fbx_number(curves, names[k], value->saved[k]), -1e30, 1e30);
    channel.still[0] = fbx_number(curves, arena_printf(importer->scratch, "d|%s", property), channel.still[0]);
    for (int i = 0; i < curves->sources.count; i++) {
        Link link = curves->sources.items[i];
        if (!fbx_is(link.object, "AnimationCurve", NULL))
            continue;
        if (!link.object->made)
            link.object->made =
                (void *)curve_read(importer, link.object->record, reader->fbx->version, reader->ticks_per_second);
        channel.curves[strcmp(link.property, names[1]) == 0   ? 1
                       : strcmp(link.property, names[2]) == 0 ? 2
                                                              : 0] = link.object->made;
    }
    return channel;
}

static bool is_flat(const FbxChannel *channel)
{
    bool flat = true;
    for (int k = 0; k < 3; k++)
        flat &= !channel->curves[k] || channel->curves[k]->is_flat;
    return flat;
}

// Baked files have curves for everything, and most hold the saved value.
static bool changes_nothing(const FbxChannel *channel, const FbxValue *value)
{
    bool same = channel->layer->is_first && is_flat(channel);
    for (int k = 0; k < 3; k++)
        same &=
            (channel->curves[k] ? channel->curves[k]->keys->value : (float)channel->still[k]) == (float)value->saved[k];
    return same;
}

static void note_keys(TakeReader *reader, const FbxCurve *curve)
{
    reader->first_key = fmin(reader->first_key, curve->keys->time);
    reader->last_key = fmax(reader->last_key, curve->keys[curve->count - 1].time);
    reader->goes_on |= curve->after.kind != 'C' && !curve->is_flat;
}

static void add_channel(TakeReader *reader, const FbxLayer *layer, const Object *curves, Link target)
{
    Importer *importer = reader->fbx->importer;
    Object *object = target.object;
    importer_spend(importer, 64 + (size_t)curves->sources.count + object->animated.count, 1);
    bool is_usually_one = strcmp(target.property, "Lcl Scaling") == 0 || strcmp(target.property, "Visibility") == 0;
    FbxValue value = fbx_value(object, target.property, is_usually_one);
    FbxChannel channel = read_channel(reader, curves, target.property, &value);
    channel.layer = layer;
    if (!is_played(object, target.property)) {
        if (!is_flat(&channel) && !fbx_is(object, "Model", NULL) && !fbx_is(object, "Constraint", NULL))
            fbx_warn(reader->fbx, object,
                     "the animated settings of cameras, lights and materials keep their saved values",
                     "give them keyframes in the scene");
        return;
    }
    for (int k = 0; k < 3; k++)
        if (channel.curves[k])
            note_keys(reader, channel.curves[k]);
    if (changes_nothing(&channel, &value))
        return;
    if (value.slot < 0) {
        value.slot = reader->slot_count++;
        ARRAY_PUSH(importer->scratch, &object->animated, (AnimatedProperty){target.property, value.slot});
    }
    FbxTake *take = reader->take;
    importer_spend(importer, max_int(value.slot - take->channels.count, 0), 4);
    while (take->channels.count <= value.slot)
        ARRAY_PUSH(importer->arena, &take->channels, NULL);
    FbxChannel **end = &take->channels.items[value.slot];
    for (; *end; end = &(*end)->next)
        importer_spend(importer, 1, 1);
    *end = arena_copy(importer->arena, &channel, 1, sizeof channel);
}

static void read_layer(TakeReader *reader, const Object *object, bool is_first)
{
    FbxLayer *layer = NEW(reader->fbx->importer->arena, FbxLayer, 1);
    *layer = (FbxLayer){is_first, .mode = max_int(index_below(fbx_number(object, "BlendMode", 0), BLEND_MODES), 0),
                        .turns = fbx_number(object, "RotationAccumulationMode", 0) == 0,
                        .multiplies = fbx_number(object, "ScaleAccumulationMode", 0) == 0};
    for (Object **curves = fbx_sources(reader->fbx, object, "AnimationCurveNode", NULL); *curves; curves++)
        for (int i = 0; i < (*curves)->owners.count; i++)
            if (*(*curves)->owners.items[i].property)
                add_channel(reader, layer, *curves, (*curves)->owners.items[i]);
    layer->weight = fbx_value(object, "Weight", 100);
}

static void read_layers(TakeReader *reader, const Object *stack)
{
    bool has_solo = false, is_first = true;
    for (Object **layer = fbx_sources(reader->fbx, stack, "AnimationLayer", NULL); *layer; layer++)
        has_solo |= fbx_number(*layer, "Solo", 0) != 0;
    for (Object **layer = fbx_sources(reader->fbx, stack, "AnimationLayer", NULL); *layer; layer++) {
        if (fbx_number(*layer, "Mute", 0) == 0 && (is_first || !has_solo || fbx_number(*layer, "Solo", 0) != 0))
            read_layer(reader, *layer, is_first);
        is_first = false;
    }
}

// A clip starts where its take does, and ends with the take or when the last curve comes to rest, whichever is first.
static void read_take(TakeReader *reader, const Object *stack)
{
    Importer *importer = reader->fbx->importer;
    reader->take = NEW(importer->arena, FbxTake, 1);
    reader->first_key = INFINITY, reader->last_key = -INFINITY, reader->goes_on = false;
    read_layers(reader, stack);
    if (reader->first_key == INFINITY)
        return;
    double start = clamp_double(fbx_number(stack, "LocalStart", 0) / reader->ticks_per_second, -1e9, 1e9);
    double stop = clamp_double(fbx_number(stack, "LocalStop", 0) / reader->ticks_per_second, -1e9, 1e9);
    if (start == 0 && stop == 0)
        start = reader->first_key, stop = reader->last_key;
    reader->take->start = start;
    Model *model = importer->model;
    const char *name = *stack->name ? arena_printf(importer->arena, "%s", stack->name)
                                    : arena_printf(importer->arena, "clip%d", model->clips.count);
    // Rounded up, so that the time of its last frame is still within it.
    double duration = fmax((reader->goes_on ? stop : fmin(stop, reader->last_key)) - start, 0);
    ARRAY_PUSH(
        importer->arena, &model->clips,
        (Clip){name, .duration = (float)duration < duration ? (float)(duration * (1 + 0x1p-23)) : (float)duration});
    ARRAY_PUSH(importer->scratch, &reader->fbx->takes, reader->take);
}

void fbx_read_takes(Fbx *fbx)
{
    TakeReader reader = {fbx, ticks_per_second(fbx)};
    for (int i = 0; i < fbx->objects.count; i++)
        if (fbx_is(&fbx->objects.items[i], "AnimationStack", NULL))
            read_take(&reader, &fbx->objects.items[i]);
}

typedef struct {
    Motion *motion;
    const void *subject;
    const FbxTake *take;
    double duration;
} Playing;

static void play(const void *source, double seconds, float *out)
{
    const Playing *playing = source;
    const FbxTake *take = playing->take;
    playing->motion(playing->subject, (Moment){take, take->start + clamp_double(seconds, 0, playing->duration)}, out);
}

void fbx_add_motion(Fbx *fbx, Track track, Motion *motion, const void *subject, bool changes, void *saved)
{
    Importer *importer = fbx->importer;
    motion(subject, (Moment){0}, saved);
    for (int i = 0; changes && i < fbx->takes.count; i++) {
        importer_spend(importer, 64 + (size_t)track.width, 1);
        Clip *clip = &importer->model->clips.items[i];
        Playing playing = {motion, subject, fbx->takes.items[i], clip->duration};
        track.formula = play, track.source = arena_copy(importer->arena, &playing, 1, sizeof playing);
        ARRAY_PUSH(importer->arena, &clip->tracks, track);
    }
}
