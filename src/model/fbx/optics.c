// FBX's cameras, which look along their +X, and its lights, which shine along their -Y.
#include "math/portable.h"
#include "model/fbx/fbx.h"

// A node that looks down its -Z, as our cameras and lights do.
static int add_aimed_node(Fbx *fbx, const Object *object, const Mat4 *turn)
{
    const PlacedNode *placed = object->made;
    const Object *target = fbx_linked_to(object, "LookAtProperty", "Model");
    if (!target || !target->made)
        return fbx_add_node(fbx, placed->place, turn);
    FbxAim aim = {placed->node, placed_node(target)->node, fbx->axes};
    int place = fbx_add_node(fbx, -1, NULL);
    fbx_add_motion(fbx, (Track){place, TRACK_PLACEMENT, .width = PLACEMENT_WIDTH}, motion_aim,
                   arena_copy(fbx->importer->arena, &aim, 1, sizeof aim), true,
                   &fbx->importer->model->nodes.items[place].placement);
    return place;
}

// Width over height. With a fixed width or height, the other number is a ratio.
static double aspect_of(const Object *lens, double film_aspect)
{
    enum { FIXED_WIDTH = 3, FIXED_HEIGHT };
    double width = fbx_number(lens, "AspectWidth", 0), height = fbx_number(lens, "AspectHeight", 0);
    double mode = fbx_number(lens, "AspectRatioMode", 0);
    return !(width > 0 && height > 0) ? film_aspect
           : mode == FIXED_WIDTH      ? 1 / height
           : mode == FIXED_HEIGHT     ? width
                                      : width / height;
}

// Whether the picture's width matches the film's, and not its height.
static bool fits_width(const Object *lens, double aspect, double film_aspect)
{
    enum { HORIZONTAL = 2, FILL, OVERSCAN };
    double fit = fbx_number(lens, "GateFit", 0);
    return fit == HORIZONTAL || (fit == FILL && aspect > film_aspect) || (fit == OVERSCAN && aspect < film_aspect);
}

static double half_tangent(const Object *lens, const char *angle)
{
    return tan_degrees(clamp_double(fbx_number(lens, angle, 40), 0, 179.99) / 2);
}

static void add_camera(Fbx *fbx, const Object *object, const Object *lens)
{
    enum { BOTH_ANGLES, HORIZONTAL_ANGLE, VERTICAL_ANGLE, FOCAL_LENGTH };
    static const Mat4 turn = {{{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}}};
    double film_width = fbx_number(lens, "FilmWidth", 1); // inches
    double film_height = fbx_number(lens, "FilmHeight", 1) * fbx_number(lens, "FilmSqueezeRatio", 1);
    double aspect = clamp_double(aspect_of(lens, film_width / film_height), 1e-6, 1e6);
    bool by_width = fits_width(lens, aspect, film_width / film_height);
    double mode = fbx_number(lens, "ApertureMode", HORIZONTAL_ANGLE);
    double tangent = mode == BOTH_ANGLES      ? half_tangent(lens, "FieldOfViewY")
                     : mode == VERTICAL_ANGLE ? half_tangent(lens, "FieldOfView")
                     : mode == FOCAL_LENGTH
                         ? (by_width ? film_width / aspect : film_height) * 12.7 / fbx_number(lens, "FocalLength", 35)
                         : half_tangent(lens, "FieldOfView") / aspect;
    // Blender gives an orthographic camera's size in metres, and the others in steps of 30 units.
    double unit = fbx->by_blender ? 100 / fbx_number(&fbx->settings, "UnitScaleFactor", 1) : 30;
    ModelCamera camera = {arena_printf(fbx->importer->arena, "%s", object->name),
                          add_aimed_node(fbx, object, &turn),
                          .orthographic = fbx_number(lens, "CameraProjectionType", 0) == 1,
                          .fov = isfinite(tangent) ? (float)(portable_atan2(tangent, 1) * 360 / PI) : 0,
                          .ortho_height = (float)(fbx_number(lens, "OrthoZoom", 1) * unit / (by_width ? aspect : 1)),
                          .aspect = (float)aspect,
                          .near = (float)fbx_number(lens, "NearPlane", 0.1),
                          .far = (float)fbx_number(lens, "FarPlane", 100)};
    importer_add_camera(fbx->importer, &camera);
}

static void add_light(Fbx *fbx, const Object *object, const Object *lamp)
{
    enum { QUADRATIC_DECAY = 2 };
    static const LightType types[] = {LIGHT_POINT, LIGHT_DIRECTIONAL, LIGHT_SPOT};
    static const Mat4 turn = {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}};
    int type = index_below(fbx_number(lamp, "LightType", 0), COUNT_OF(types));
    if (type < 0) {
        fbx_warn(fbx, object, "area and volume lights are left out", "put a light of the scene's own in its place");
        return;
    }
    if (types[type] != LIGHT_DIRECTIONAL && fbx_number(lamp, "DecayType", 0) != QUADRATIC_DECAY)
        fbx_warn(fbx, object, "its light falls off with the square of the distance here, and not as the file says",
                 "give it quadratic decay, or put a light of the scene's own in its place");
    FbxValue color = fbx_value(lamp, "Color", 1);
    double strength = fbx_number(lamp, "Intensity", 100) / 100;
    bool is_spot = types[type] == LIGHT_SPOT;
    importer_add_light(
        fbx->importer,
        (Light){.name = arena_printf(fbx->importer->arena, "%s", object->name),
                .type = types[type],
                .parent = add_aimed_node(fbx, object, &turn),
                .color = {color.saved[0] * strength, color.saved[1] * strength, color.saved[2] * strength, 1},
                .intensity = 1,
                .inner_angle = is_spot ? (float)fbx_number(lamp, "InnerAngle", 0) / 2 : 90,
                .outer_angle = is_spot ? (float)fbx_number(lamp, "OuterAngle", 45) / 2 : 90});
}

// A hidden camera can still be looked through.
void fbx_add_cameras_and_lights(Fbx *fbx, const Object *node)
{
    const Object *lens = fbx_source(node, "NodeAttribute", "Camera"),
                 *lamp = fbx_source(node, "NodeAttribute", "Light");
    if (lens)
        add_camera(fbx, node, lens);
    if (lamp && !placed_node(node)->is_hidden && fbx_number(lamp, "CastLightOnObject", 1) != 0)
        add_light(fbx, node, lamp);
}
