#include "load/hints.h"

#include "math/portable.h"
#include "scene/extent.h"
#include "scene/world.h"

// Light this many times as bright as white leaves nothing of any colour, under any tone map.
#define BLINDING 32

static double peak_of(Color color)
{
    return max_double(max_double(color.r, color.g), color.b);
}

// What a light brings to the scene at large. It may well blind what is close to it, so this takes the farther of two
// places.
static double light_at_large(const Light *light, Vec3 eye, Vec3 middle)
{
    if (light->type == LIGHT_DIRECTIONAL)
        return peak_of(light->color);
    double distance =
        max_double(vec3_length(vec3_sub(light->position, eye)), vec3_length(vec3_sub(light->position, middle)));
    bool reaches = light->falloff == FALLOFF_PHYSICAL && (light->range == 0 || distance < light->range);
    return reaches ? peak_of(light->color) / max_double(distance * distance, 1) : 0;
}

static void hint_at_exposure(const Pose *pose, Box scenery, Report *report)
{
    Mat4 to_world = mat4_inverse(&pose->eye.view);
    Vec3 eye = mat4_point(&to_world, (Vec3){0, 0, 0});
    double environment = pose->environment.filtered ? pose->environment.intensity : 0;
    double brightest = max_double(peak_of(pose->ambient), environment);
    const char *kind = brightest > environment ? "the ambient light" : "the environment", *name = NULL;
    for (const Light *light = pose->lights; light < pose->lights + pose->light_count; light++) {
        double arriving = light_at_large(light, eye, box_center(scenery));
        if (arriving > brightest)
            brightest = arriving, name = light->name, kind = name ? "the light " : "a light";
    }
    double exposed = brightest * portable_pow(2, pose->post.exposure);
    if (!(exposed > BLINDING))
        return;
    report_warning(report, "%s: %s%s is %.0f times as bright as white, so what it lights is burnt out",
                   pose->scene->path, kind, name ? name : "", exposed);
    report_remedy(report, "light in lux or candela needs an exposure: try --set post.exposure=%.0f",
                  0 - rint(portable_log(brightest) / portable_log(2)));
}

static void hint_at_far_plane(const Pose *pose, Box scenery, Report *report)
{
    Vec2 depths = depths_in_view(&pose->eye, scenery);
    if (pose->scene->duration > 0 || !(depths.x <= depths.y && depths.x > pose->eye.far))
        return;
    report_warning(report, "%s: every mesh in view lies beyond the camera's far plane, which is at %g",
                   pose->scene->path, pose->eye.far);
    report_remedy(report, "try --set camera.far=%.3g", 2.0 * depths.y);
}

void hint_at_aspect(const Pose *pose, Report *report)
{
    const Camera *camera = &pose->scene->world->globals.camera;
    if (!camera->from_model || camera->has_lens || camera->has_projection || !(camera->from_model->aspect > 0))
        return;
    double aspect = camera->from_model->aspect, width = rint(aspect * pose->image.height);
    if (fabs(width - pose->image.width) <= 0.01 * width)
        return;
    report_warning(report,
                   "%s: the model's camera \"%s\" has an aspect ratio of %.4g, so this picture shows %s at its sides",
                   pose->scene->path, camera->from_model->name, aspect, width > pose->image.width ? "less" : "more");
    report_remedy(report, "for the camera's own frame, use --size %.0fx%d", width, pose->image.height);
}

void pose_hints(const Pose *pose, Report *report)
{
    Box scenery = pose_bounds(pose);
    if (scenery.min.x <= scenery.max.x) {
        hint_at_exposure(pose, scenery, report);
        hint_at_far_plane(pose, scenery, report);
    }
    hint_at_aspect(pose, report);
}
