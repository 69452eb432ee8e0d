#include "raster/view.h"

#include <string.h>

// World to (x, y, depth).
static Mat4 as_matrix(const View *view)
{
    Mat4 matrix = MAT4_IDENTITY;
    memcpy(matrix.m[0], view->x, sizeof view->x);
    memcpy(matrix.m[1], view->y, sizeof view->y);
    memcpy(matrix.m[2], view->depth, sizeof view->depth);
    return matrix;
}

void view_find_mirroring(View *view)
{
    Mat4 matrix = as_matrix(view);
    view->mirrored = mat4_determinant(&matrix) > 0;
}

View view_of_eye(const Eye *eye, int width, int height)
{
    View view = {.width = width,
                 .height = height,
                 .orthographic = eye->orthographic,
                 .near = (float)eye->near,
                 .far = (float)eye->far,
                 .reach = (float)eye->far};
    for (int i = 0; i < 4; i++) {
        view.depth[i] = -eye->view.m[2][i];
        double w = eye->orthographic ? i == 3 : view.depth[i];
        view.x[i] = eye->scale_x * eye->view.m[0][i] + eye->shift_x * w;
        view.y[i] = eye->scale_y * eye->view.m[1][i] + eye->shift_y * w;
    }
    view_find_mirroring(&view);
    return view;
}

static void join_row(const double row[4], const Mat4 *world, float out[4])
{
    for (int i = 0; i < 4; i++)
        out[i] = (float)(row[0] * world->m[0][i] + row[1] * world->m[1][i] + row[2] * world->m[2][i] +
                         (i == 3 ? row[3] : 0));
}

ClipRows view_rows(const View *view, const Mat4 *world)
{
    ClipRows rows;
    join_row(view->x, world, rows.x);
    join_row(view->y, world, rows.y);
    join_row(view->depth, world, rows.depth);
    return rows;
}

Rays view_rays(const View *view)
{
    Mat4 matrix = as_matrix(view), back = mat4_inverse(&matrix);
    Rays rays = {.origin = {mat4_point(&back, (Vec3){0, 0, 0})}, .direction = {mat4_direction(&back, (Vec3){0, 0, 1})}};
    Vec3 *varying = view->orthographic ? rays.origin : rays.direction;
    varying[1] = mat4_direction(&back, (Vec3){2.0f / (float)view->width, 0, 0});
    varying[2] = mat4_direction(&back, (Vec3){0, -2.0f / (float)view->height, 0});
    return rays;
}
