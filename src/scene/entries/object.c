#include "scene/entries/object.h"

Mat4 object_transform(const ObjectEntry *object, Axes axes)
{
    if (object->has_matrix)
        return object->matrix;
    const double scale[3] = {object->scale.x, object->scale.y, object->scale.z};
    const double position[3] = {object->position.x, object->position.y, object->position.z};
    Mat4 m = orientation_matrix(&object->orientation, axes);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            m.m[row][column] *= scale[column];
        m.m[row][3] = position[row];
    }
    return m;
}

double object_clip_seconds(const ObjectEntry *object, double time)
{
    if (object->clip_index < 0)
        return 0;
    double seconds = time * object->clip_speed + object->clip_offset;
    double duration = object->model->clips.items[object->clip_index].duration;
    if (object->clip_loop && duration > 0 && (seconds < 0 || seconds > duration))
        return fmod(seconds, duration) + (seconds < 0 ? duration : 0);
    return seconds;
}

MorphSettings object_morphs(const ObjectEntry *object, double time, Arena *arena)
{
    MorphSettings morphs = object->morph_settings;
    if (object->morph_animation) {
        morphs.items = arena_copy(arena, morphs.items, (size_t)morphs.count, sizeof *morphs.items);
        animation_apply(object->morph_animation, time, morphs.items, arena);
    }
    return morphs;
}

const Param morph_weight_row = {PARAM(MorphSetting, weight),
                                .valid = BETWEEN(-1000, 1000),
                                .slider = {0, 1},
                                .absent = "the clip's, or the file's",
                                .group = "Morphs",
                                .help = "At 1, the model has this morph in full."};

static const Param rows[] = {
    {PARAM(ObjectEntry, name), .help = "For `parent`, for `--set` and for reports."},
    {PARAM(ObjectEntry, mesh), .refers = REFERS_MESH, .absent = "nothing is drawn, but it can be a parent",
     .help = "One of the scene's `meshes`."},
    {PARAM(ObjectEntry, material), .refers = REFERS_MATERIAL, .absent = "the model's own, or white `pbr`",
     .help = "One of the scene's `materials`, for the whole mesh."},
    {PARAM(ObjectEntry, position), .fallback = "[0, 0, 0]", .slider = {-10, 10}, .group = "Place",
     .help = "Applies last, after scale and rotation."},
    ORIENTATION_ROWS(ObjectEntry),
    {PARAM(ObjectEntry, scale), .fallback = "1", .uniform = true, .slider = {0, 5}, .group = "Place",
     .help = "Along each of its own axes. A negative one mirrors, and 0 hides the object."},
    {PARAM(ObjectEntry, matrix), .given = FIELD(ObjectEntry, has_matrix), .group = "Place",
     .help = "In place of position, rotation and scale."},
    {PARAM(ObjectEntry, parent), .refers = REFERS_OBJECT, .group = "Place",
     .help = "The name or index of the object in whose space it stands."},
    {BONE_ROW(ObjectEntry, bone), .group = "Place"},
    {PARAM(ObjectEntry, keep_place), .fallback = "false", .group = "Place",
     .help = "It stands in the space of the parent's model at rest, and takes only the movement of its `bone`."},
    {PARAM(ObjectEntry, heat_start), .given = FIELD(ObjectEntry, has_heat_start), .absent = "the material's",
     .slider = {-15, 15}, .unit = "seconds", .help = "When the heat of this object's material starts."},
    {PARAM(ObjectEntry, materials), .group = "Model",
     .help = "For names of the model's materials (`*` is all the others): keys to lay over that material, which "
             "keeps its maps, or the name of a scene's material to replace it."},
    {PARAM(ObjectEntry, variant), .group = "Model",
     .help = "The name or index of one of the model's material variants."},
    {PARAM(ObjectEntry, lights), .fallback = "true", .group = "Model", .help = "Whether the model's own lights shine."},
    {PARAM(ObjectEntry, shadows), .absent = "they cast none", .group = "Model",
     .help =
         "For names of the model's lights (`*` is all the others): true, false, or the keys of a light's `shadow`."},
    {PARAM(ObjectEntry, clip), .absent = "the rest pose", .group = "Model",
     .help = "The name or index of the model's animation to play."},
    {PARAM(ObjectEntry, clip_speed), .fallback = "1", .slider = {-2, 2}, .group = "Model",
     .help = "The clip is at time × clip_speed + clip_offset."},
    {PARAM(ObjectEntry, clip_offset), .fallback = "0", .slider = {0, 5}, .unit = "seconds", .group = "Model",
     .help = "Where the clip is at time 0."},
    {PARAM(ObjectEntry, clip_loop), .fallback = "true", .group = "Model",
     .help = "Repeats the clip. Otherwise its ends hold."},
    {PARAM(ObjectEntry, morphs), .absent = "the clip's weights, or the file's", .group = "Model",
     .help = "For names or indices of the model's morphs (blend shapes): a weight, where 1 is whole, or keyframes."},
    {PARAM_MANY_AS("array", ObjectEntry, repeat.array, HOLDS_POINTER), .table = &array_table, .group = "Copies",
     .help = "Regular copies."},
    {PARAM_MANY_AS("scatter", ObjectEntry, repeat.scatter, HOLDS_POINTER), .table = &object_scatter_table,
     .group = "Copies", .help = "Random copies."},
};

static void finish(void *target, const Json *json, Reader *reader)
{
    ObjectEntry *object = target;
    object->json = json;
    json_excludes(reader->report, json, "quaternion", CHOICES("rotation"));
    if (object->has_matrix &&
        json_excludes(reader->report, json, "matrix", CHOICES("position", "rotation", "quaternion", "scale")))
        check_affine(&object->matrix, json_member(json, "matrix"), reader->report);
}

const ParamTable object_table = {TABLE(ObjectEntry, rows),
                                 .name = "object",
                                 .title = "an object",
                                 .finish = finish,
                                 .animation = FIELD(ObjectEntry, animation),
                                 .help = "A mesh in its place. Objects are drawn in the order given."};
