#include "scene/entries/camera.h"

#include "math/portable.h"

// Which way along view-space Z a projection looks. An orthographic one shows it only by how depth runs.
static double looking_sign(const Camera *camera)
{
    const Mat4 *p = &camera->projection;
    if (p->m[3][2] != 0)
        return p->m[3][2] > 0 ? 1 : -1;
    bool reversed = camera->clip_depth == DEPTH_1_TO_0 || camera->clip_depth == DEPTH_1_TO_MINUS_1;
    return (p->m[2][2] * p->m[3][3] > 0) != reversed ? 1 : -1;
}

// All but the view. The scales keep their signs.
static Eye lens_of_projection(const Camera *camera)
{
    static const double depths[][2] = {{0, 1}, {-1, 1}, {1, 0}, {1, -1}};
    const Mat4 *p = &camera->projection;
    double look = looking_sign(camera), up = camera->clip_y == CLIP_Y_DOWN ? -1 : 1;
    Eye eye = {.orthographic = p->m[3][2] == 0};
    double w = eye.orthographic ? p->m[3][3] : look * p->m[3][2];
    eye.scale_x = p->m[0][0] / w;
    eye.scale_y = up * p->m[1][1] / w;
    eye.shift_x = (eye.orthographic ? p->m[0][3] : look * p->m[0][2]) / w;
    eye.shift_y = up * (eye.orthographic ? p->m[1][3] : look * p->m[1][2]) / w;

    // At forward depth d, device depth is a·d + b, or a + b/d in perspective.
    double a = look * p->m[2][2] / w, b = p->m[2][3] / w;
    const double *ends = depths[camera->clip_depth];
    eye.near = eye.orthographic ? (ends[0] - b) / a : b / (ends[0] - a);
    eye.far = eye.orthographic ? (ends[1] - b) / a : b / (ends[1] - a);
    if (!eye.orthographic && (ends[1] == a || eye.far < 0)) // the far end is never reached
        eye.far = INFINITY;
    return eye;
}

static Eye lens_of_keys(const Camera *camera, double aspect)
{
    const ModelCamera *model = camera->from_model;
    bool own = !model || camera->has_lens;
    double ortho_height = own ? camera->ortho_height : model->orthographic ? model->ortho_height : 0;
    Eye eye = {.orthographic = ortho_height > 0};
    eye.scale_y = eye.orthographic ? 2 / ortho_height : 1 / tan_degrees((own ? camera->fov : model->fov) / 2.0);
    eye.scale_x = eye.scale_y / aspect;
    eye.near = !model || camera->has_near ? camera->near : model->near;
    eye.far = !model || camera->has_far ? camera->far : model->far;
    return eye;
}

static void negate_row(Mat4 *m, int row)
{
    for (int column = 0; column < 4; column++)
        m->m[row][column] = -m->m[row][column];
}

static Mat4 view_of_keys(const Camera *camera, const Mat4 *carrier, Axes axes)
{
    Vec3 position = camera->position, forward = vec3_sub(camera->target, position), up = camera->up;
    if (camera->from_model) {
        position = (Vec3){0, 0, 0};
        forward = (Vec3){0, 0, -1};
        up = (Vec3){0, 1, 0};
    } else if (camera->orientation.has_rotation || camera->orientation.has_quaternion) {
        Mat4 turn = orientation_matrix(&camera->orientation, axes);
        forward = mat4_direction(&turn, axes_forward(axes));
        up = mat4_direction(&turn, (Vec3){0, 1, 0});
    }
    if (carrier) {
        position = mat4_point(carrier, position);
        forward = mat4_direction(carrier, forward);
        up = mat4_direction(carrier, up);
    }
    forward = vec3_unit_or(forward, axes_forward(axes));

    // Looking along `up`, the top of the picture is where an unturned camera would look, as on a map.
    const Vec3 ups[] = {vec3_unit_or(up, forward), vec3_scale(axes_forward(axes), forward.y > 0 ? -1 : 1), {0, 1, 0}};
    Vec3 right = {0, 0, 0};
    for (int i = 0; i < COUNT_OF(ups) && vec3_length(right) < 1e-6f; i++)
        right = vec3_cross(forward, ups[i]);
    right = vec3_unit(right);
    Mat4 view = mat4_view(position, right, vec3_cross(right, forward), forward);
    if (axes == AXES_UNITY)
        negate_row(&view, 0);
    return view;
}

Eye camera_eye(const Camera *camera, const Mat4 *carrier, Axes axes, ImageSettings image)
{
    Eye eye =
        camera->has_projection ? lens_of_projection(camera) : lens_of_keys(camera, (double)image.width / image.height);
    if (camera->has_view) {
        Mat4 to_carrier = carrier ? mat4_inverse(carrier) : MAT4_IDENTITY;
        eye.view = mat4_multiply(&camera->view, &to_carrier);
        if (camera->has_projection && looking_sign(camera) > 0)
            negate_row(&eye.view, 2);
    } else {
        eye.view = view_of_keys(camera, carrier, axes);
    }
    if (eye.scale_x < 0)
        negate_row(&eye.view, 0);
    if (eye.scale_y < 0)
        negate_row(&eye.view, 1);
    eye.scale_x = fabs(eye.scale_x);
    eye.scale_y = fabs(eye.scale_y);
    eye.shift_x += 2.0 * camera->jitter.x / image.width;
    eye.shift_y -= 2.0 * camera->jitter.y / image.height;

    // Only the first keyframes were checked against each other.
    if (!eye.orthographic && !(eye.near > 0))
        eye.near = 1e-6;
    if (!(eye.far > eye.near))
        eye.far = eye.near + 1e-6 * (1 + fabs(eye.near));
    return eye;
}

static const Param rows[] = {
    {PARAM(Camera, position), .fallback = "[0, 0, 5]", .slider = {-20, 20}, .group = "Place", .help = "Of the eye."},
    {PARAM(Camera, target), .fallback = "[0, 0, 0]", .slider = {-20, 20}, .group = "Place",
     .help = "The point in the middle of the picture."},
    {PARAM(Camera, up), .fallback = "[0, 1, 0]", .slider = {-1, 1}, .group = "Place",
     .help = "Points toward the top of the picture."},
    ORIENTATION_ROWS(Camera),
    {PARAM(Camera, parent), .refers = REFERS_OBJECT, .group = "Place",
     .help = "An object that carries the camera. Its place and target are then in that object's space."},
    {BONE_ROW(Camera, bone), .group = "Place"},
    {PARAM(Camera, model_camera), .group = "Place",
     .help = "The name or index of a camera in the model of `parent`. Lens keys given here replace its own."},
    {PARAM(Camera, fov), .fallback = "50", .valid = BETWEEN(0.001, 179), .slider = {5, 120}, .unit = "degrees",
     .group = "Lens", .help = "From the bottom of the picture to its top."},
    {PARAM(Camera, ortho_height), .absent = "perspective", .valid = AT_LEAST(1e-6), .slider = {0.1, 50},
     .group = "Lens",
     .help = "In place of `fov`: an orthographic camera that sees this many units from bottom to top."},
    {PARAM(Camera, near), .given = FIELD(Camera, has_near), .fallback = "0.1", .slider = {0.01, 10}, .group = "Lens",
     .help = "Nothing nearer is drawn. Above 0, unless the camera is orthographic."},
    {PARAM(Camera, far), .given = FIELD(Camera, has_far), .fallback = "200", .slider = {1, 1000}, .group = "Lens",
     .help = "Nothing farther is drawn."},
    {PARAM(Camera, jitter), .fallback = "[0, 0]", .valid = BETWEEN(-16384, 16384), .slider = {-1, 1}, .unit = "pixels",
     .group = "Lens", .help = "Moves the picture right and down, as temporal anti-aliasing does."},
    {PARAM(Camera, shutter), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 0.1}, .unit = "seconds",
     .group = "Lens", .help = "Spreads the samples over this much time before the frame's, for true motion blur."},
    {PARAM(Camera, view), .given = FIELD(Camera, has_view), .group = "Matrices",
     .help = "World to view space, in place of position and target. It looks down -Z unless `projection` says +Z."},
    {PARAM(Camera, projection), .given = FIELD(Camera, has_projection), .group = "Matrices",
     .help = "View to clip space, in place of the lens keys. It may be reversed, infinite, off-centre or jittered."},
    {PARAM(Camera, clip_depth), .choices = CHOICES("0_to_1", "-1_to_1", "1_to_0", "1_to_-1"), .group = "Matrices",
     .absent = "needed with `projection`",
     .help = "The projection's device depth, from the near plane to the far one."},
    {PARAM(Camera, clip_y), .choices = CHOICES("up", "down"), .fallback = "\"up\"", .group = "Matrices",
     .help = "Where the projection's +Y points in the picture: `down` in Vulkan. Needed if its Y scale is negative."},
};

static bool check_view(const Mat4 *view, const Json *at, Report *report)
{
    if (!check_affine(view, at, report))
        return false;
    for (int i = 0; i < 9; i++) {
        const double *a = view->m[i / 3], *b = view->m[i % 3];
        if (fabs(a[0] * b[0] + a[1] * b[1] + a[2] * b[2] - (a == b)) > 2e-3) {
            json_error(report, at, "a view matrix may turn, move and mirror, but this one scales or shears");
            return report_remedy(report, "give the projection apart, as \"projection\", and at least 4 decimals");
        }
    }
    return true;
}

static bool has_depth_range(const Camera *camera)
{
    Eye eye = lens_of_projection(camera);
    return isfinite(eye.near) && eye.near < eye.far && (eye.orthographic || eye.near > 0);
}

static bool check_projection(const Camera *camera, const Json *json, Report *report)
{
    const Json *at = json_member(json, "projection");
    const double(*p)[4] = camera->projection.m;
    bool plain = p[0][0] != 0 && p[1][1] != 0 && p[0][1] == 0 && p[1][0] == 0 && p[2][0] == 0 && p[2][1] == 0 &&
                 p[3][0] == 0 && p[3][1] == 0;
    bool perspective = p[3][2] != 0 && p[3][3] == 0 && p[0][3] == 0 && p[1][3] == 0 && p[2][3] != 0;
    bool orthographic = p[3][2] == 0 && p[3][3] != 0 && p[0][2] == 0 && p[1][2] == 0 && p[2][2] != 0;
    // A centred perspective matrix keeps its shape when transposed; only the place of its ±1 tells.
    bool transposed = perspective && fabs(p[3][2]) != 1 && fabs(p[2][3]) == 1;
    if (!plain || !(perspective || orthographic) || transposed) {
        json_error(report, at, "this is no plain projection: it may be transposed, oblique, or joined with the view");
        return report_remedy(report,
                             "in a list of 16, a perspective matrix has its -1 or 1 at 11; in four rows, in the last");
    }
    if (!json_member(json, "clip_depth")) {
        json_error(report, at, "a projection matrix needs \"clip_depth\" beside it, which the matrix cannot tell");
        return report_remedy(report, "\"0_to_1\" for Direct3D, Vulkan and Metal, \"-1_to_1\" for OpenGL and Unity's "
                                     "Camera.projectionMatrix, \"1_to_0\" for reversed depth");
    }
    if (!has_depth_range(camera)) {
        json_error(report, json_member(json, "clip_depth"), "this projection's depth does not run that way");
        return report_remedy(report, "it reads from the near plane to the far one: reversed depth is \"1_to_0\"");
    }
    if (p[1][1] < 0 && !json_member(json, "clip_y")) {
        json_error(report, at, "this projection turns Y over, so it needs \"clip_y\" beside it");
        return report_remedy(report, "\"down\" for Vulkan's clip space, or \"up\" for a picture that is upside down");
    }
    return true;
}

static void finish(void *target, const Json *json, Reader *reader)
{
    Camera *camera = target;
    Report *report = reader->report;
    camera->has_lens = json_member(json, "fov") || json_member(json, "ortho_height");
    const char *const *place = CHOICES("position", "target", "up", "rotation", "quaternion");
    if (!json_excludes(report, json, "view", place) || !json_excludes(report, json, "model_camera", place) ||
        !json_excludes(report, json, "view", CHOICES("model_camera")) ||
        !json_excludes(report, json, "rotation", CHOICES("target", "up", "quaternion")) ||
        !json_excludes(report, json, "quaternion", CHOICES("target", "up")) ||
        !json_excludes(report, json, "projection", CHOICES("fov", "ortho_height", "near", "far")))
        return;
    if (camera->has_view)
        check_view(&camera->view, json_member(json, "view"), report);
    if (camera->has_projection)
        check_projection(camera, json, report);

    bool aimed = !camera->has_view && !camera->orientation.has_rotation && !camera->orientation.has_quaternion;
    if (aimed && vec3_length(vec3_sub(camera->target, camera->position)) == 0) {
        json_error(report, json, "its target is at its own position, so it looks nowhere");
        report_remedy(report, "give a \"target\" in front of it, or a \"rotation\"");
    }
    if (!camera->ortho_height && camera->near < 1e-6)
        json_wrong(report, json_member(json, "near"), "at least 0.000001 for a perspective camera");
    else if (camera->far <= camera->near && (!camera->model_camera || (camera->has_near && camera->has_far)))
        json_error(report, json, "\"far\" (%g) must be beyond \"near\" (%g)", camera->far, camera->near);
}

const ParamTable camera_table = {TABLE(Camera, rows), .name = "camera", .title = "the camera", .finish = finish,
                                 .help =
                                     "By position and target, by rotation, by an engine's matrices, or from a model."};
