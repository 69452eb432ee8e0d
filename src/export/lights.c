// frame.json's lights: their colours as they reach the shader, their volumes and their shadow maps.
#include "export/exporter.h"

#include "light/shadow_fit.h"
#include "math/portable.h"
#include "scene/entries/light.h"

// Past this half-angle a cone is larger than the sphere.
#define WIDEST_CONE 60
// The mesh that an engine draws around a volume may be this much larger than it.
#define VOLUME_SLACK 1.2f

Mat4 light_placement(const Light *light, Vec3 scale)
{
    Vec3 forward = light->type == LIGHT_POINT ? (Vec3){0, 0, -1} : light->direction, right, up, at = light->position;
    vec3_basis(forward, &right, &up);
    right = vec3_scale(right, scale.x);
    up = vec3_scale(up, scale.y);
    Vec3 back = vec3_scale(forward, -scale.z);
    return (Mat4){
        {{right.x, up.x, back.x, at.x}, {right.y, up.y, back.y, at.y}, {right.z, up.z, back.z, at.z}, {0, 0, 0, 1}}};
}

// A sphere about the eye that holds the near plane's window. A volume that it touches may lose its front faces.
static float eye_radius(const Eye *eye)
{
    double spread = eye->orthographic ? 1 : eye->near;
    double x = (1 + fabs(eye->shift_x)) / eye->scale_x * spread, y = (1 + fabs(eye->shift_y)) / eye->scale_y * spread;
    return (float)sqrt(x * x + y * y + eye->near * eye->near);
}

static bool cone_touches(const Light *light, float tangent, Vec3 offset, float radius)
{
    float along = vec3_dot(offset, light->direction), across = vec3_length(vec3_cross(offset, light->direction));
    return along > -radius && along < light->range * VOLUME_SLACK + radius &&
           across - along * tangent < radius * sqrtf(1 + tangent * tangent);
}

static void put_volume(Exporter *exporter, const Light *light)
{
    Writer *writer = &exporter->frame;
    if (light->type == LIGHT_DIRECTIONAL || light->type == LIGHT_HEMISPHERE || light->range == 0) {
        put_null(writer, "volume");
        return;
    }
    bool cone = light->type == LIGHT_SPOT && light->outer_angle <= WIDEST_CONE && !light->cookie;
    float tangent = cone ? (float)tan_degrees(light->outer_angle) : 1, radius = eye_radius(&exporter->eye);
    Mat4 matrix = light_placement(light, vec3_scale((Vec3){tangent, tangent, 1}, light->range));
    Vec3 offset = vec3_sub(eye_position(&exporter->eye), light->position);
    put_open(writer, "volume", '{');
    put_string(writer, "shape", cone ? "cone" : "sphere");
    put_matrix(writer, "matrix", &matrix);
    put_bool(writer, "camera_inside",
             cone ? cone_touches(light, tangent * VOLUME_SLACK, offset, radius + light->range * (VOLUME_SLACK - 1) / 10)
                  : vec3_length(offset) < light->range * VOLUME_SLACK + radius);
    put_close(writer, '}');
}

// A map's rows hold its scale too. An engine's shadow camera wants a view that only turns and moves, and a projection.
static void put_light_camera(Writer *writer, const Eye *rows, const Mat4 *view_projection)
{
    const double(*m)[4] = rows->view.m;
    Mat4 to_world = mat4_inverse(&rows->view);
    Vec3 forward = vec3_unit((Vec3){(float)-m[2][0], (float)-m[2][1], (float)-m[2][2]});
    Vec3 up = vec3_unit(vec3_cross((Vec3){(float)m[0][0], (float)m[0][1], (float)m[0][2]}, forward));
    double start = rows->orthographic ? rows->near - 1 : 0; // engines want the near plane in front of the camera
    Vec3 position = mat4_point(&to_world, (Vec3){0, 0, (float)-start});
    Mat4 view = mat4_view(position, vec3_cross(forward, up), up, forward), placement = mat4_inverse(&view);
    Mat4 projection = mat4_multiply(view_projection, &placement);
    put_bool(writer, "orthographic", rows->orthographic);
    put_vec3(writer, "position", position);
    put_float(writer, "near", (float)(rows->near - start));
    put_float(writer, "far", (float)(rows->far - start));
    put_matrix(writer, "view", &view);
    put_matrix(writer, "projection", &projection);
}

// The reference stores unbounded depths; a GPU needs a range, and gets one that holds every caster.
static void put_map_view(Exporter *exporter, const ShadowView *map)
{
    Writer *writer = &exporter->frame;
    Eye eye = {MAT4_IDENTITY, map->view.orthographic, .scale_x = 1, .scale_y = 1};
    for (int i = 0; i < 4; i++) {
        eye.view.m[0][i] = map->view.x[i];
        eye.view.m[1][i] = map->view.y[i];
        eye.view.m[2][i] = -map->view.depth[i];
    }
    Vec2 range = depth_range(exporter->pose, &eye.view);
    eye.near = isfinite(map->view.near) ? map->view.near : min_double(range.x, map->view.far - 1);
    eye.far = isfinite(map->view.far) ? map->view.far : max_double(range.y, eye.near + 1);
    float plane[4];
    for (int i = 0; i < 4; i++)
        plane[i] = (float)((map->view.depth[i] - (i == 3 ? eye.near : 0)) / (eye.far - eye.near));
    Mat4 view_projection = eye_view_projection(&eye);
    put_matrix(writer, "view_projection", &view_projection);
    put_light_camera(writer, &eye, &view_projection);
    put_bool(writer, "mirrored", eye_is_mirrored(&eye));
    put_floats(writer, "depth_plane", plane, 4);
    put_vec3(writer, "axis", map->axis);
    put_float(writer, "texel_size", map->texel);
}

static void put_shadow(Exporter *exporter, const Light *light)
{
    Writer *writer = &exporter->frame;
    const Shadow *shadow = light->shadow;
    if (!shadow) {
        put_null(writer, "shadow");
        return;
    }
    ShadowFit fit = shadow_fit(light, &exporter->pose->eye);
    put_open(writer, "shadow", '{');
    put_double(writer, "size", shadow->size);
    put_double(writer, "pcf", shadow->pcf);
    put_float(writer, "bias", shadow->bias);
    put_float(writer, "strength", shadow->strength);
    put_float(writer, "normal_bias", shadow->normal_bias);
    put_float(writer, "constant_bias", shadow->constant_bias);
    put_float(writer, "slope_bias", shadow->slope_bias);
    put_float(writer, "near", shadow->has_near ? shadow->near : INFINITY);
    put_float(writer, "far", shadow->has_far ? shadow->far : INFINITY);
    put_floats(writer, "custom", &shadow->custom.x, 4);
    put_open(writer, "maps", '[');
    float fade_start = fit.splits[0];
    for (int i = 0; i < fit.count; i++) {
        put_open(writer, NULL, '{');
        put_map_view(exporter, &fit.maps[i]);
        if (light->type == LIGHT_DIRECTIONAL) {
            put_float(writer, "start", fade_start);
            fade_start = mix_float(fit.splits[i + 1], fit.splits[i], shadow->blend);
            put_float(writer, "fade_start", fade_start);
            put_float(writer, "end", fit.splits[i + 1]);
        }
        put_close(writer, '}');
    }
    put_close(writer, ']');
    put_close(writer, '}');
}

static void put_cookie(Exporter *exporter, const Cookie *cookie)
{
    Writer *writer = &exporter->frame;
    if (!cookie)
        return put_null(writer, "cookie");
    put_open(writer, "cookie", '{');
    export_map(exporter, "map", &cookie->map);
    put_float(writer, "size", cookie->size);
    put_vec3(writer, "right", cookie->right);
    put_vec3(writer, "up", cookie->up);
    put_close(writer, '}');
}

static void put_light(Exporter *exporter, const Light *light)
{
    Writer *writer = &exporter->frame;
    put_open(writer, NULL, '{');
    put_string(writer, "name", light->name);
    put_string(writer, "type", light_type_names[light->type]);
    put_rgb(writer, "color", light->color);
    put_vec3(writer, "direction", light->direction);
    if (light->type == LIGHT_HEMISPHERE)
        put_rgb(writer, "ground_color", light->ground_color);
    if (light->type == LIGHT_POINT || light->type == LIGHT_SPOT) {
        put_vec3(writer, "position", light->position);
        put_float(writer, "range", light->range > 0 ? light->range : INFINITY);
        put_string(writer, "falloff", falloff_names[light->falloff]);
        put_floats(writer, "custom", &light->custom.x, 4);
    }
    if (light->type == LIGHT_SPOT) {
        put_float(writer, "inner_angle", light->inner_angle);
        put_float(writer, "outer_angle", light->outer_angle);
    }
    put_cookie(exporter, light->cookie);
    put_volume(exporter, light);
    put_shadow(exporter, light);
    put_close(writer, '}');
}

void export_lights(Exporter *exporter)
{
    const Pose *pose = exporter->pose;
    put_open(&exporter->frame, "lights", '[');
    for (int i = 0; i < pose->light_count; i++)
        put_light(exporter, &pose->lights[i]);
    for (int i = 0; i < pose->hemispheres.count; i++)
        put_light(exporter, &pose->hemispheres.lights[i]);
    put_close(&exporter->frame, ']');
}
