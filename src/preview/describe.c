// The scene as the page's list, panels and handles need it.
#include "preview/query.h"

#include "judge/probe/probe.h"
#include "load/assets/meshes.h"
#include "load/loader.h"
#include "preview/offered.h"
#include "scene/world.h"
#include <string.h>

// A word that tells it from the others of its kind.
static const char *detail_of(const Panel *panel, const Loaded *loaded)
{
    if (panel->shader && panel->shader->file && !json_member(panel->json, "package"))
        return path_name(panel->shader->file);
    for (const char *const *key = CHOICES("package", "mesh", "type", "shape", "material"); *panel->path && *key;
         key++) {
        const Json *json = json_member(panel->json, *key);
        if (json && json->type == JSON_STRING)
            return json->string;
    }
    if (panel->table == &mesh_file_table)
        return "model";
    if (!panel->material_id)
        return NULL;
    const Material *material = &loaded->scene->world->materials.items[panel->material_id - 1];
    return material->type->table.name;
}

// How far ahead of the camera an orbit's centre lies: at its target or, if it has none, on what it looks at.
static double focus_distance(const Answering *answering)
{
    const Scene *scene = answering->edited->loaded.scene;
    const Camera *camera = &scene->world->globals.camera;
    if (camera->has_view || camera->from_model || camera->orientation.has_rotation ||
        camera->orientation.has_quaternion) {
        Arena *arena = answering->session->scratch;
        const Pose *pose = scene_pose(scene, answering->query->time, arena);
        PixelRecord record = probe_record(pose, scene->image.width / 2, scene->image.height / 2, arena);
        if (record.fragments.count && record.fragments.items[0].depth > 0)
            return record.fragments.items[0].depth;
    }
    return vec3_length(vec3_sub(camera->target, camera->position));
}

// For each entry of `objects`, the ID of its first copy; 0 if it has none.
static const int *first_ids(const Loader *loader, Arena *arena)
{
    int *ids = NEW(arena, int, loader->file.object_count + 1);
    for (int i = loader->world->objects.count - 1; i >= 0; i--)
        ids[loader->world->objects.items[i].entry - loader->file.objects] = i + 1;
    return ids;
}

// The space in which the panel's position counts, if that is not the world.
static void put_space(Writer *writer, const Panel *panel, const Answering *answering, const int *ids)
{
    const Loaded *loaded = &answering->edited->loaded;
    const SceneFile *file = &loaded->loader->file;
    int entry = parent_of(loaded, panel);
    const Json *bone = entry >= 0 ? json_member(panel->json, "bone") : NULL;
    for (int i = 0; bone && i < file->object_count; i++) // the object itself, or the empty one that carries a light
        entry = file->objects[i].bone == bone ? i : entry;
    if (entry >= 0 && ids[entry]) {
        Mat4 space =
            (bone ? scene_object_space : scene_object_world)(loaded->scene, ids[entry] - 1, answering->query->time);
        put_matrix(writer, "space", &space);
    }
}

static void put_bounds(Writer *writer, const ObjectEntry *object)
{
    Mat4 frame = MAT4_IDENTITY;
    frame.m[0][0] = object->mirrored ? -1 : 1;
    Box box = model_bounds(&object->model->rest, &frame);
    put_open(writer, "bounds", '[');
    put_vec3(writer, NULL, box.min);
    put_vec3(writer, NULL, box.max);
    put_close(writer, ']');
}

static void put_panels(Writer *writer, const Answering *answering)
{
    const Loaded *loaded = &answering->edited->loaded;
    const char *wanted = answering->query->panel;
    const int *ids = first_ids(loaded->loader, answering->arena);
    Panels panels = panels_of(loaded, answering->arena);
    int objects = 0;
    put_open(writer, "panels", '[');
    for (const Panel *panel = panels.items; panel < panels.items + panels.count; panel++) {
        if (strcmp(panel->path, "test") == 0) // which changes no picture, but for the page's own switch for phones
            continue;
        const ObjectEntry *object = panel->table == &object_table ? &loaded->loader->file.objects[objects++] : NULL;
        put_open(writer, NULL, '{');
        put_string(writer, "path", panel->path);
        put_string(writer, "name", panel->name);
        put_string(writer, "kind", panel->material_id ? "material" : panel->table->name);
        put_string(writer, "detail", detail_of(panel, loaded));
        put_double(writer, "id", object ? ids[objects - 1] : panel->material_id);
        put_space(writer, panel, answering, ids);
        if (wanted && strcmp(panel->path, wanted) == 0) {
            put_controls(writer, loaded, panel, object ? object->model : NULL);
            if (object && object->model)
                put_bounds(writer, object);
        }
        put_close(writer, '}');
    }
    put_close(writer, ']');
}

Reply answer_describe(const Answering *answering)
{
    const Scene *scene = answering->edited->loaded.scene;
    Writer writer = open_answer(answering);
    put_string(&writer, "mistakes", answering->mistakes);
    put_string(&writer, "warnings", answering->mistakes ? "" : answering->edited->report.text);
    put_double(&writer, "duration", scene->duration);
    put_bool(&writer, "hasShaders", scene->world->has_shaders);
    put_bool(&writer, "isPhone", scene->test.profile.half_precision);
    put_double(&writer, "focus", focus_distance(answering));
    put_panels(&writer, answering);
    return close_answer(&writer);
}
