#include "light/lights.h"

#include "base/parallel.h"
#include "math/portable.h"

enum { JOB_LIGHTS = 256 };

ReadyLight light_ready(const Light *light)
{
    bool bounded = light->type != LIGHT_DIRECTIONAL && light->range > 0;
    ReadyLight ready = {.light = *light, .range2 = bounded ? light->range * light->range : INFINITY};
    ready.inverse_range2 = 1 / ready.range2;
    if (light->type == LIGHT_SPOT) {
        double inner = cos_degrees(light->inner_angle), outer = cos_degrees(light->outer_angle);
        if (light->cookie) // whose square takes the cone's place
            inner = 0.001, outer = 0;
        ready.cos_inner = (float)inner;
        ready.cos_outer = (float)outer;
        ready.cone_scale = (float)(1 / max_double(inner - outer, 0.001));
    }
    return ready;
}

static double dot_rows(const double a[4], const double b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double apply_row(const double row[4], Vec3 p)
{
    return row[0] * p.x + row[1] * p.y + row[2] * p.z + row[3];
}

// The device coordinates, along one row of the view, between which a sphere appears. False if it cannot be seen.
static bool sphere_span(const View *view, const double row[4], Vec3 center, double radius, double span[2])
{
    double x = apply_row(row, center), w = apply_row(view->depth, center), r2 = radius * radius;
    double xx = dot_rows(row, row), xw = dot_rows(row, view->depth), ww = dot_rows(view->depth, view->depth);
    if (view->orthographic) {
        span[0] = x - radius * sqrt(xx), span[1] = x + radius * sqrt(xx);
        return true;
    }
    for (int side = -1; side <= 1; side += 2)
        if (side * x - w > radius * sqrt(xx - 2 * side * xw + ww))
            return false;
    // The planes x = k·w that touch the sphere:  (x − k·w)² = r²·|row − k·depth|².
    double a = w * w - r2 * ww, b = x * w - r2 * xw, c = x * x - r2 * xx, root = sqrt(max_double(b * b - a * c, 0));
    span[0] = a > 0 ? (b - root) / a : -1;
    span[1] = a > 0 ? (b + root) / a : 1;
    return a <= 0 || w > 0;
}

// The pixels whose samples may lie in the light's range, with room for the rounding of their positions.
static PixelRect pixels_reached(const View *view, Vec3 eye, const ReadyLight *ready, bool no_culling)
{
    PixelRect picture = {0, 0, view->width - 1, view->height - 1};
    if (no_culling || ready->range2 == INFINITY)
        return picture;
    Vec3 center = ready->light.position;
    double radius = ready->light.range * 1.001 + 1e-6 * (vec3_length(center) + vec3_length(eye));
    double across[2], up[2];
    if (!sphere_span(view, view->x, center, radius, across) || !sphere_span(view, view->y, center, radius, up))
        return (PixelRect){0, 0, -1, -1};
    double half_width = 0.5 * view->width, half_height = 0.5 * view->height;
    return (PixelRect){(int)clamp_double((1 + across[0]) * half_width - 1, 0, view->width),
                       (int)clamp_double((1 - up[1]) * half_height - 1, 0, view->height),
                       (int)floor(max_double(min_double((1 + across[1]) * half_width + 1, picture.x1), -1)),
                       (int)floor(max_double(min_double((1 - up[0]) * half_height + 1, picture.y1), -1))};
}

typedef struct {
    const Casters *casters;
    const Eye *camera;
    const View *view;
    const BoundProgram *own_falloff;
    int first_shadowed; // the `shadow` pass shows this light's shadow even out of its range
    ReadyLight *lights;
    PixelRect *rects;
} Preparation;

static void prepare_some(void *context, int first, int end, int worker)
{
    (void)worker;
    const Preparation *work = context;
    const Pose *pose = work->casters->draws->pose;
    Vec3 eye = view_rays(work->view).origin[0];
    for (int i = first; i < end; i++) {
        ReadyLight *ready = &work->lights[i];
        *ready = light_ready(&pose->lights[i]);
        ready->own_falloff = ready->light.type == LIGHT_DIRECTIONAL ? NULL : work->own_falloff;
        work->rects[i] = pixels_reached(work->view, eye, ready, work->casters->no_culling);
        bool everywhere = i == work->first_shadowed;
        if (ready->light.shadow && (everywhere || pixel_rect_area(work->rects[i])))
            ready->shadow = shadow_of_light(work->casters, &ready->light, work->camera, everywhere);
    }
}

Lights lights_prepare(const Casters *casters, const Eye *camera, const View *view, TileGrid grid)
{
    Arena *arena = casters->arena;
    const Pose *pose = casters->draws->pose;
    int count = pose->light_count;
    Preparation work = {.casters = casters,
                        .camera = camera,
                        .view = view,
                        .own_falloff = scene_hook(pose, HOOK_FALLOFF, arena),
                        .lights = NEW_UNSET(arena, ReadyLight, count),
                        .rects = NEW_UNSET(arena, PixelRect, count)};
    while (work.first_shadowed < count && !pose->lights[work.first_shadowed].shadow)
        work.first_shadowed++;
    parallel_ranges(count, JOB_LIGHTS, prepare_some, &work);
    return (Lights){.lights = work.lights,
                    .first_shadowed = work.first_shadowed < count ? &work.lights[work.first_shadowed] : NULL,
                    .bins = bins_build(grid, work.rects, sizeof(PixelRect), count, arena),
                    .casters = *casters};
}
