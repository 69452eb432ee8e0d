#include "light/shadow_fit.h"

#include "math/portable.h"

// Texels of a map that lie outside what it must cover: room for the filter, the bias and the snapping.
enum { BORDER = 24 };

#define SHADOW_NEAR 0.01

// Half the picture's width or height at depth 1. A shift as small as a jitter is left to the border, since it would
// change the texels' size from frame to frame.
static double half_extent(double scale, double shift)
{
    return (1 + (fabs(shift) < 0.01 ? 0 : fabs(shift))) / fabs(scale);
}

CascadeSphere cascade_fit(const Eye *camera, Vec3 direction, double from, double to, int size)
{
    double x = half_extent(camera->scale_x, camera->shift_x), y = half_extent(camera->scale_y, camera->shift_y);
    double k2 = x * x + y * y;
    CascadeSphere fit;
    fit.center_depth = camera->orthographic ? (from + to) / 2 : min_double(to, (from + to) * (1 + k2) / 2);
    double behind = to - fit.center_depth;
    fit.radius = sqrt(behind * behind + (camera->orthographic ? k2 : k2 * to * to));
    fit.texel = 2 * fit.radius / (size - BORDER);

    Mat4 to_world = mat4_inverse(&camera->view);
    double center[3];
    for (int i = 0; i < 3; i++)
        center[i] = to_world.m[i][3] - fit.center_depth * to_world.m[i][2];
    Vec3 across[2];
    vec3_basis(direction, &across[0], &across[1]);
    for (int i = 0; i < 2; i++)
        fit.origin[i] =
            fit.texel *
            floor((center[0] * across[i].x + center[1] * across[i].y + center[2] * across[i].z) / fit.texel);
    return fit;
}

static Mat4 looking_along(Vec3 position, Vec3 axis)
{
    Vec3 right, up;
    vec3_basis(axis, &right, &up);
    return mat4_view(position, right, up, axis);
}

// No caster is clipped for being near the light. The fit is in the world, and the map counts from `origin`.
static ShadowView parallel_map(Vec3 direction, const CascadeSphere *fit, int size, Vec3 origin)
{
    double scale = 2 / (fit->texel * size);
    Eye eye = {.view = looking_along(vec3_sub((Vec3){0, 0, 0}, origin), direction),
               .orthographic = true,
               .scale_x = scale,
               .scale_y = scale,
               .shift_x = -fit->origin[0] * scale,
               .shift_y = -fit->origin[1] * scale,
               .near = -INFINITY,
               .far = INFINITY};
    eye.view.m[2][3] = 0;
    return (ShadowView){view_of_eye(&eye, size, size), direction, (float)fit->texel};
}

static ShadowView cone_map(Vec3 position, Vec3 axis, double half_angle, int size)
{
    double tangent = tan_degrees(half_angle) * size / (size - BORDER);
    Eye eye = {.view = looking_along(position, axis),
               .scale_x = 1 / tangent,
               .scale_y = 1 / tangent,
               .near = SHADOW_NEAR,
               .far = INFINITY};
    return (ShadowView){view_of_eye(&eye, size, size), axis, (float)(2 * tangent / size)};
}

static Vec3 row_direction(const double row[4])
{
    return (Vec3){(float)row[0], (float)row[1], (float)row[2]};
}

// Replaces a fitted map's x and y by those of the engine's matrix, and in perspective its axis too.
static void use_matrix(ShadowView *map, const Mat4 *matrix)
{
    View *view = &map->view;
    double w = view->orthographic ? matrix->m[3][3] : vec3_length(row_direction(matrix->m[3]));
    for (int i = 0; i < 4; i++) {
        view->x[i] = matrix->m[0][i] / w;
        view->y[i] = matrix->m[1][i] / w;
        view->depth[i] = view->orthographic ? view->depth[i] : matrix->m[3][i] / w;
    }
    view_find_mirroring(view);
    map->axis = row_direction(view->depth);
    float coarser = min_float(vec3_length(vec3_cross(row_direction(view->x), map->axis)),
                              vec3_length(vec3_cross(row_direction(view->y), map->axis)));
    map->texel = 2 / (coarser * (float)view->width);
}

// The depths of the shadow's `near` and `far` count from the light, and those of a sun's map from the world's origin.
static void clip_casters(View *view, const Light *light)
{
    const Shadow *shadow = light->shadow;
    double start = view->orthographic ? vec3_dot(row_direction(view->depth), light->position) + view->depth[3] : 0;
    if (shadow->has_near)
        view->near = (float)(start + shadow->near);
    if (shadow->has_far)
        view->reach = view->far = (float)(start + shadow->far);
}

ShadowFit shadow_fit(const Light *light, const Eye *camera)
{
    static const Vec3 faces[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const Shadow *shadow = light->shadow;
    ShadowFit fit = {0};
    if (shadow_is_cube(light)) {
        for (; fit.count < 6; fit.count++)
            fit.maps[fit.count] = cone_map(light->position, faces[fit.count], 45, shadow->size);
    } else if (light->type == LIGHT_SPOT) {
        fit.maps[fit.count++] =
            cone_map(light->position, light->direction, min_double(light->outer_angle, WIDEST_SPOT), shadow->size);
    } else {
        Eye in_world = *camera;
        Mat4 from_world = mat4_translation(vec3_scale(shadow->origin, -1));
        in_world.view = mat4_multiply(&camera->view, &from_world);
        for (int i = 0, count = cascade_splits(shadow, &in_world, fit.splits); i < count; i++) {
            const float *z = &fit.splits[i];
            double from = i == 0 ? z[0] : z[0] - (double)shadow->blend * (z[0] - z[-1]);
            CascadeSphere sphere = cascade_fit(&in_world, light->direction, from, z[1], shadow->size);
            fit.maps[fit.count++] = parallel_map(light->direction, &sphere, shadow->size, shadow->origin);
        }
    }
    for (int i = 0; i < min_int(shadow->matrix_count, fit.count); i++)
        use_matrix(&fit.maps[i], &shadow->matrices[i]);
    for (int i = 0; i < fit.count; i++)
        clip_casters(&fit.maps[i].view, light);
    return fit;
}
