#include "shade/draws.h"

#include "base/parallel.h"
#include "scene/geometry/crowd.h"

enum { JOB_DRAWS = 256 };

typedef struct {
    const Pose *pose;
    const MaterialTraits *traits;
    int left_out;
    ShadedDraw *shaded;
    Instance *seen, *casting;
} Preparation;

// Whether the rows are perpendicular and equally long, as far as a float can tell.
static bool keeps_angles(const float rows[3][4])
{
    Vec3 x = {rows[0][0], rows[0][1], rows[0][2]}, y = {rows[1][0], rows[1][1], rows[1][2]},
         z = {rows[2][0], rows[2][1], rows[2][2]};
    float size = vec3_dot(x, x);
    float error = fabsf(vec3_dot(y, y) - size) + fabsf(vec3_dot(z, z) - size) + fabsf(vec3_dot(x, y)) +
                  fabsf(vec3_dot(y, z)) + fabsf(vec3_dot(z, x));
    return error <= 0x1p-19f * size;
}

static Vec3 center_of_bend(const Mesh *mesh, const Material *material)
{
    if (!material->type->bends_normals)
        return (Vec3){0, 0, 0};
    if (!material->bend.has_center)
        crowd_make(&mesh, 1);
    return bend_center(&material->bend, mesh->bounds);
}

Vec3 draw_scale(const Draw *draw)
{
    if (draw->mesh->scale_applied)
        return *draw->mesh->scale_applied;
    return (Vec3){vec3_length(mat4_direction(&draw->world, (Vec3){1, 0, 0})),
                  vec3_length(mat4_direction(&draw->world, (Vec3){0, 1, 0})),
                  vec3_length(mat4_direction(&draw->world, (Vec3){0, 0, 1}))};
}

static void shade_draw(const Draw *draw, const Material *material, const Mat4 *object, ShadedDraw *out)
{
    const Mesh *mesh = draw->mesh;
    Mat4 normals = mat4_for_normals(&draw->world);
    Vec3 center = center_of_bend(mesh, material);
    float handedness = mat4_determinant(&draw->world) < 0 ? -1 : 1;
    *out = (ShadedDraw){.mesh = mesh, .object = draw->object, .material = draw->material};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            out->normals[row][column] = (float)normals.m[row][column];
            out->world[row][column] = (float)draw->world.m[row][column];
            out->axes[row][column] = (float)object->m[row][column];
        }
        out->normals[row][3] = row == 0 ? center.x : row == 1 ? center.y : center.z;
        out->world[row][3] = handedness;
    }
    out->keeps_angles = keeps_angles((const float(*)[4])out->normals);
}

static int32_t batch_of(const ShadedDraw *draw)
{
    const Mesh *mesh = draw->mesh;
    return draw->material << BATCH_FLAG_BITS | draw->keeps_angles << 4 | mesh->has_normals << 3 | !!mesh->colors << 2 |
           !!mesh->tangents << 1 | !!mesh->uvs2;
}

static bool descends_from(const Pose *pose, int object, int ancestor)
{
    while (ancestor >= 0 && object >= 0 && object != ancestor)
        object = pose->objects[object].parent;
    return ancestor >= 0 && object == ancestor;
}

static void prepare_some(void *context, int first, int end, int worker)
{
    (void)worker;
    const Preparation *work = context;
    const Pose *pose = work->pose;
    for (int i = first; i < end; i++) {
        const Draw *draw = &pose->draws[i];
        const Material *material = &pose->materials[draw->material];
        const Mesh *mesh = descends_from(pose, draw->object, work->left_out) ? NULL : draw->mesh;
        shade_draw(draw, material, &pose->objects[draw->object].world, &work->shaded[i]);
        work->shaded[i].time_left = timing_left((Timing){draw->start, material->timing.duration}, pose->time);
        if (work->traits[draw->material].transmits)
            work->shaded[i].scale = draw_scale(draw);
        work->seen[i] = work->casting[i] = (Instance){.mesh = mesh,
                                                      .world = &draw->world,
                                                      .first_triangle = draw->first_triangle,
                                                      .tag = batch_of(&work->shaded[i]),
                                                      .faces = material->double_sided ? FACES_BOTH : FACES_FRONT};
        work->casting[i].mesh = material->cast_shadow ? mesh : NULL;
        work->casting[i].faces = material->double_sided ? FACES_BOTH : pose->shadows.faces;
    }
}

static OpaquePicture *black_picture(Arena *arena)
{
    static const Color texels[1 + TEXTURE_PADDING / sizeof(Color)] = {{0, 0, 0, 1}};
    static const Variation exact;
    OpaquePicture *picture = NEW(arena, OpaquePicture, 1);
    picture->variation = &exact;
    picture->texture =
        (Texture){.format = TEXELS_FLOAT, .level_count = 1, .width = {1}, .height = {1}, .texels = texels};
    picture->map = map_of(&picture->texture);
    picture->map.wrap_u = picture->map.wrap_v = WRAP_CLAMP;
    return picture;
}

Draws draws_prepare(const Pose *pose, int left_out, Arena *arena)
{
    OpaquePicture *opaque = black_picture(arena);
    MaterialTraits *traits = NEW_UNSET(arena, MaterialTraits, pose->material_count);
    for (int i = 0; i < pose->material_count; i++)
        traits[i] = material_traits(pose, &pose->materials[i], opaque, arena);
    int count = pose->draw_count;
    Preparation work = {pose,
                        traits,
                        left_out,
                        NEW_UNSET(arena, ShadedDraw, count),
                        NEW_UNSET(arena, Instance, count),
                        NEW_UNSET(arena, Instance, count)};
    parallel_ranges(count, JOB_DRAWS, prepare_some, &work);
    return (Draws){pose, traits, work.shaded, work.seen, work.casting, opaque};
}

void draws_add_motion(Draws *draws, const View *view, const Pose *before, Arena *arena)
{
    View earlier = view_of_eye(&before->eye, view->width, view->height);
    DrawMotion *motion = NEW_UNSET(arena, DrawMotion, before->draw_count);
    // Of a crowd, only those that were made for the view can show.
    ARRAY(const Mesh *) shown = {0};
    for (int i = 0; before->crowd && i < before->draw_count; i++)
        if (crowd_is_made(draws->pose->draws[i].mesh))
            ARRAY_PUSH(arena, &shown, before->draws[i].mesh);
    crowd_make(shown.items, shown.count);
    for (int i = 0; i < before->draw_count; i++)
        motion[i] = (DrawMotion){view_rows(view, &draws->pose->draws[i].world),
                                 view_rows(&earlier, &before->draws[i].world), before->draws[i].mesh->vertices};
    draws->motion = motion;
}
