#include "model/showcase.h"

#include "base/text.h"
#include "image/survey.h"
#include "json/json.h"
#include "json/number.h"
#include "math/portable.h"

enum { REMOTE = 1024 }; // radii from the origin
enum { FOV = 28, CLIP_STEPS = 8 };

// The share of the picture's width or height that the model fills.
static const double FILL = 0.84;

// The camera follows a model whose clip takes in so many times its own size.
static const double ROAMING = 1.6;

// The model as it stands throughout the clip that the scene plays, or else throughout its morphs' keyframes.
typedef struct {
    ModelPose poses[CLIP_STEPS + 1];
    double times[CLIP_STEPS + 1]; // the scene's, rising
    Vec3 shifts[CLIP_STEPS + 1];  // how far the camera has followed it by then
    int pose_count;
    double scale;
    Vec3 origin; // the point that is moved to the scene's, after scaling
} Subject;

// Each axis of the box is the range of one row of `measure`.
static Box extent(const Subject *subject, const Vec3 measure[3])
{
    Mat4 frame = MAT4_IDENTITY;
    for (int row = 0; row < 3; row++) {
        frame.m[row][0] = subject->scale * measure[row].x;
        frame.m[row][1] = subject->scale * measure[row].y;
        frame.m[row][2] = subject->scale * measure[row].z;
    }
    Box box = EMPTY_BOX;
    for (int i = 0; i < subject->pose_count; i++) {
        for (int row = 0; row < 3; row++) {
            Vec3 m = measure[row], o = subject->origin;
            frame.m[row][3] =
                -vec3_dot(m, subject->shifts[i]) - ((double)m.x * o.x + (double)m.y * o.y + (double)m.z * o.z);
        }
        Box one = model_bounds(&subject->poses[i], &frame);
        box = box_with_point(box_with_point(box, one.min), one.max);
    }
    float size = vec3_length(vec3_sub(box.max, box.min));
    return size > 0 && isfinite(size) ? box : (Box){{-1, -1, -1}, {1, 1, 1}};
}

static Box bounds_of(const Subject *subject)
{
    return extent(subject, (Vec3[]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
}

static float radius_of(Box box)
{
    return vec3_length(vec3_sub(box.max, box.min)) / 2;
}

// From the model outward. Yaw runs from the front, +Z, toward +X.
static Vec3 bearing(double yaw, double pitch)
{
    return (Vec3){sin_degrees(yaw) * cos_degrees(pitch), sin_degrees(pitch), cos_degrees(yaw) * cos_degrees(pitch)};
}

typedef struct {
    double yaw, pitch;
    bool has_floor;
} Viewpoint;

// Three-quarters from a little above, except that a flat thing is seen nearly square on.
static Viewpoint viewpoint_for(Vec3 size)
{
    if (size.y < 0.1f * min_float(size.x, size.z))
        return (Viewpoint){15, 55, size.y > 0.01f * min_float(size.x, size.z)};
    if (size.z < 0.2f * min_float(size.x, size.y))
        return (Viewpoint){12, 7, true};
    if (size.x < 0.2f * min_float(size.y, size.z))
        return (Viewpoint){78, 7, true};
    bool deep = size.z > 2 * size.x, wide = size.x > 2 * size.z, low = size.y < 0.35f * min_float(size.x, size.z);
    return (Viewpoint){deep ? 55 : wide ? 20 : 32, low ? 32 : 18, true};
}

// Where an eye must be, along `axis` and `back`, for two planes through it, at this slope to either side of its line
// of sight, to touch the subject: no point may have more of axis + slope · back, or less of axis − slope · back.
static Vec2 wedge_tip(const Subject *subject, Vec3 axis, Vec3 back, double slope)
{
    Vec3 lean = vec3_scale(back, slope);
    Box box = extent(subject, (Vec3[]){vec3_add(axis, lean), vec3_sub(axis, lean), back});
    double distance = ((double)box.max.x - box.min.y) / (2 * slope);
    return (Vec2){(box.max.x + box.min.y) / 2, max_double(distance, box.max.z + 0.1 * (box.max.z - box.min.z))};
}

// The nearest eye, looking against `back`, that has the whole subject in the middle of its picture.
static Vec3 eye_for(const Subject *subject, Vec3 center, Vec3 back, double aspect)
{
    Vec3 axes[2];
    vec3_basis(vec3_scale(back, -1), &axes[0], &axes[1]);
    double slopes[2] = {FILL * tan_degrees(FOV / 2.0) * aspect, FILL * tan_degrees(FOV / 2.0)};
    Vec2 tips[2] = {wedge_tip(subject, axes[0], back, slopes[0]), wedge_tip(subject, axes[1], back, slopes[1])};

    // One way has room to spare. It is centred in the narrower wedge that the subject fills from where the eye is.
    int loose = tips[0].y > tips[1].y;
    double distance = tips[!loose].y, middle = vec3_dot(center, back);
    double narrowing = clamp_double((tips[loose].y - middle) / (distance - middle), 0.01, 1);
    tips[loose] = wedge_tip(subject, axes[loose], back, slopes[loose] * narrowing);
    return vec3_add(vec3_add(vec3_scale(axes[0], tips[0].x), vec3_scale(axes[1], tips[1].x)),
                    vec3_scale(back, distance));
}

// Rounded to about a ten-thousandth of `size`, so that a saved scene is fit to read.
static NumberText number(double value, double size)
{
    double steps = 1;
    for (int digit = 0; digit < 22 && steps * size < 3000; digit++)
        steps *= 10;
    return json_number_text(rint(value * steps) / steps + 0.0);
}

static const char *point(Vec3 p, double size, Arena *arena)
{
    return arena_printf(arena, "[%s, %s, %s]", number(p.x, size).text, number(p.y, size).text, number(p.z, size).text);
}

static double last_key_time(const Animation *animation)
{
    double last = 0;
    for (int i = 0; animation && i < animation->tracks.count; i++)
        last = max_double(last, animation->tracks.items[i].times[animation->tracks.items[i].key_count - 1]);
    return last;
}

static Subject subject_of(const ObjectEntry *object, Arena *arena)
{
    const Model *model = object->model;
    double duration = object->clip_index >= 0 ? model->clips.items[object->clip_index].duration : 0;
    bool plays = duration > 0 && fabs(object->clip_speed) > 1e-6;
    double keyed = last_key_time(object->morph_animation);
    Subject subject = {.pose_count = plays || keyed > 0 ? CLIP_STEPS + 1 : 1, .scale = 1};
    for (int i = 0; i < subject.pose_count; i++) {
        double seconds = plays ? duration * (object->clip_speed > 0 ? i : CLIP_STEPS - i) / CLIP_STEPS
                               : object_clip_seconds(object, 0);
        subject.times[i] = plays ? (seconds - object->clip_offset) / object->clip_speed : keyed * i / CLIP_STEPS;
        Stance stance = {object->clip_index, seconds, .morphs = object_morphs(object, subject.times[i], arena)};
        subject.poses[i] = object_is_posed(object) ? model_pose_in(model, &stance, NULL, arena) : model->rest;
    }
    // It keeps its own units, unless they are past what a camera's planes can follow; and its own place, unless that
    // is too far out for a camera's floats, as a map's coordinates are.
    const ModelPart *first = subject.poses->part_count ? subject.poses->parts : NULL;
    if (first && first->mesh->vertex_count)
        subject.origin = mat4_point(&first->transform, first->mesh->vertices->position);
    if (!(vec3_length(subject.origin) > REMOTE * radius_of(bounds_of(&subject))) || isinf(vec3_length(subject.origin)))
        subject.origin = (Vec3){0, 0, 0};
    float radius = radius_of(bounds_of(&subject));
    subject.scale = radius < 1e-3f || radius > 1e6f ? 1 / (double)radius : 1;
    subject.origin = vec3_scale(subject.origin, (float)subject.scale);
    return subject;
}

// Returns whether it is worth following, and then sets its shifts.
static bool follow(Subject *subject)
{
    Subject followed = *subject;
    Vec3 start = {0};
    for (int i = 0; subject->pose_count > 1 && i < subject->pose_count; i++) {
        Vec3 center = box_center(bounds_of(
            &(Subject){{subject->poses[i]}, .pose_count = 1, .scale = subject->scale, .origin = subject->origin}));
        start = i ? start : center;
        followed.shifts[i] = vec3_sub(center, start);
    }
    if (subject->pose_count == 1 || !(radius_of(bounds_of(subject)) > ROAMING * radius_of(bounds_of(&followed))))
        return false;
    *subject = followed;
    return true;
}

// A point of the camera's, with keyframes if that follows.
static const char *camera_point(const Subject *subject, bool follows, bool loops, Vec3 p, double size, Arena *arena)
{
    if (!follows)
        return point(p, size, arena);
    Text text = {arena};
    for (int i = 0; i < subject->pose_count; i++)
        text_printf(&text, "%s[%s, %s]", i ? ", " : "{\"keys\": [", json_number_text(subject->times[i]).text,
                    point(vec3_add(p, subject->shifts[i]), size, arena));
    text_printf(&text, "], \"loop\": %s}", loops ? "true" : "false");
    return text_string(&text);
}

// A pale grey would be lost against the usual backdrop. This tries some triangles of each part, by their areas.
static bool needs_dark_backdrop(const Model *model)
{
    enum { TRIANGLES_TRIED = 64 };
    double pale = 0, whole = 0;
    for (int index = 0; index < model->rest.part_count; index++) {
        const ModelPart *part = &model->rest.parts[index];
        const Mesh *mesh = part->mesh;
        const Material *material =
            part->primitive->material >= 0 ? &model->materials.items[part->primitive->material] : NULL;
        Color albedo = material ? material->albedo : (Color){1, 1, 1, 1};
        Color texel =
            material && material->albedo_map.texture ? texture_mean(material->albedo_map.texture) : (Color){1, 1, 1, 1};
        int step = 1 + mesh->triangle_count / TRIANGLES_TRIED;
        for (int i = 0; i < mesh->triangle_count; i += step) {
            const uint32_t *corners = &mesh->indices[3 * (size_t)i];
            Vec3 p[3];
            for (int k = 0; k < 3; k++)
                p[k] = mat4_point(&part->transform, mesh->vertices[corners[k]].position);
            double area = (double)step * vec3_length(vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0])));
            if (mesh->topology != TOPOLOGY_TRIANGLES) // they count only where there is no surface
                area = 1e-30 * step;
            Color tint = mesh->colors ? mesh->colors[corners[0]] : (Color){1, 1, 1, 1};
            if (!(area > 0) || isinf(area))
                continue;
            whole += area;
            Vec3 own = {albedo.r * texel.r * tint.r, albedo.g * texel.g * tint.g, albedo.b * texel.b * tint.b};
            float most = max_float(max_float(own.x, own.y), own.z), least = min_float(min_float(own.x, own.y), own.z);
            pale += least > 0.24f && least > 0.6f * most ? area : 0;
        }
    }
    return pale > 0.4 * whole;
}

// A pool of floor that fades into the background and takes the shadow.
static const char *floor_material(bool dark, Arena *arena)
{
    return arena_printf(
        arena,
        "  \"materials\": {\n"
        "    \"floor\": {\"albedo\": %s, \"specular\": 0, \"cast_shadow\": false, \"alpha_mode\": \"sorted\",\n"
        "              \"opacity_map\": {\"pattern\": \"spot\", \"size\": 256, \"power\": 3, \"wrap\": \"clamp\"}}\n"
        "  },\n",
        dark ? "[0.075, 0.082, 0.096]" : "0.3");
}

const char *model_showcase(const char *file, const ObjectEntry *object, double aspect, Arena *arena)
{
    const Model *model = object->model;
    Subject subject = subject_of(object, arena);
    Box range = bounds_of(&subject);
    bool follows = object->clip_index >= 0 && follow(&subject), dark = needs_dark_backdrop(model);
    Box box = follows ? bounds_of(&subject) : range;
    Vec3 center = box_center(box);
    double r = radius_of(box);
    Viewpoint view = viewpoint_for(vec3_sub(box.max, box.min));
    Vec3 back = bearing(view.yaw, view.pitch), eye = eye_for(&subject, center, back, aspect);
    double distance = vec3_dot(vec3_sub(eye, center), back);

    Text text = {arena};
    text_add(&text, "{\n  \"version\": 1,\n  \"image\": {\"samples\": 8},\n");
    text_printf(&text, "  \"camera\": {\"position\": %s, \"target\": %s, \"fov\": %d, \"near\": %s, \"far\": %s},\n",
                camera_point(&subject, follows, object->clip_loop, eye, r, arena),
                camera_point(&subject, follows, object->clip_loop, vec3_sub(eye, vec3_scale(back, distance)), r, arena),
                FOV, number(r / 100, r).text, number(10 * distance + 50 * r, r / 100).text);
    text_printf(&text, "  \"background\": %s,\n  \"environment\": {\"file\": \"studio\", \"intensity\": 0.7},\n",
                dark ? "[0.07, 0.076, 0.088]" : "0.52");
    text_add(&text, "  \"meshes\": {\n    \"model\": {\"file\": ");
    json_print_string(&text, file);
    text_printf(&text, "}%s\n  },\n%s", view.has_floor ? ",\n    \"floor\": {\"shape\": \"plane\"}" : "",
                view.has_floor ? floor_material(dark, arena) : "");

    text_add(&text, "  \"objects\": [\n    {\"name\": \"model\", \"mesh\": \"model\"");
    if (vec3_length(subject.origin) > 0)
        text_printf(&text, ", \"position\": [%s, %s, %s]", json_float_text(0 - subject.origin.x).text,
                    json_float_text(0 - subject.origin.y).text, json_float_text(0 - subject.origin.z).text);
    if (subject.scale != 1)
        text_printf(&text, ", \"scale\": %s", json_number_text(subject.scale).text);
    text_printf(&text, "%s%s}", model->clips.count > 0 ? ", \"clip\": 0" : "",
                model->lights.count > 0 ? ", \"lights\": false" : "");
    if (view.has_floor)
        text_printf(&text,
                    ",\n    {\"name\": \"floor\", \"mesh\": \"floor\", \"material\": \"floor\", \"position\": %s, "
                    "\"scale\": %s}",
                    point((Vec3){box_center(range).x, range.min.y - r / 1000, box_center(range).z}, r, arena),
                    number(5 * (double)radius_of(range), r).text);

    text_printf(&text,
                "\n  ],\n  \"lights\": [\n"
                "    {\"name\": \"key\", \"type\": \"directional\", \"direction\": %s, \"intensity\": 0.8,\n"
                "     \"shadow\": {\"cascades\": 1, \"size\": 2048, \"pcf\": 7, \"blend\": 0, \"distance\": %s}}\n"
                "  ],\n  \"post\": {\"tonemap\": \"neutral\"}\n}\n",
                point(vec3_scale(bearing(view.yaw - 34, 48), -1), 30, arena), number(distance + 2.5 * r, r).text);
    return text_string(&text);
}
