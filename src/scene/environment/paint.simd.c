#include "scene/environment/paint.h"

#include "base/parallel.h"
#include "image/cube_lanes.h"
#include "image/panorama_lanes.h"

enum { MAX_SOFT_BOXES = 8 };

typedef struct {
    Vec3 forward, right, up;
} Bearing;

typedef struct {
    Image panorama;
    PanoramaSource source;
    Bearing glow, boxes[MAX_SOFT_BOXES];
} Painting;

static Bearing bearing_of(float azimuth, float elevation)
{
    double level = cos_degrees(elevation);
    Bearing bearing = {{level * sin_degrees(azimuth), sin_degrees(elevation), level * cos_degrees(azimuth)}};
    vec3_basis(bearing.forward, &bearing.right, &bearing.up);
    return bearing;
}

// A rectangle with soft edges, a little brighter in the middle, as a real diffuser is.
LANES_INLINE floatv soft_box_share(const SoftBox *box, const Bearing *bearing, vec3v d)
{
    floatv depth = maxv(dot(d, splat3(bearing->forward)), 0.001f);
    floatv x = absv(dot(d, splat3(bearing->right))) / depth, y = absv(dot(d, splat3(bearing->up))) / depth;
    floatv inside = smoothstepv(-0.03f, 0.03f, box->half_size.x - x) * smoothstepv(-0.03f, 0.03f, box->half_size.y - y);
    return inside * maxv(1.15f - 0.22f * (square(x / box->half_size.x) + square(y / box->half_size.y)), 0);
}

LANES_INLINE vec3v light_from(const Painting *job, vec3v d)
{
    const Surroundings *around = job->source.surroundings;
    maskv above = greater(d.y, 0);
    floatv rounded_height = sqrtv(square(d.y) + 0.0004f) - 0.02f; // so that the horizon has no crease
    floatv haze = expv(-choose(above, around->sky_falloff, around->ground_falloff) * rounded_height);
    vec3v light = mix3(choose3(above, splat3(around->zenith), splat3(around->ground)), splat3(around->horizon), haze);

    floatv off_glow = 1 - dot(d, splat3(job->glow.forward));
    floatv glow = expv(-around->glow.falloff * off_glow - around->glow.flatness * rounded_height);
    light = add_scaled(light, splat3(around->glow.light), choose(above, glow, glow * haze));
    for (int i = 0; i < around->box_count; i++)
        light = add_scaled(light, splat3(around->boxes[i].light), soft_box_share(&around->boxes[i], &job->boxes[i], d));
    return light;
}

LANES_INLINE vec3v light_in_picture(const Image *picture, int x, int y)
{
    bool bytes = picture->format == PIXEL_BYTE;
    vec3v c =
        xyz(load_pixels(picture, (size_t)y * picture->width + x, picture->width - x, bytes || picture->holds_codes));
    // Half-float files hold too bright a sun as infinity.
    c = choose3(less(largest_channel(c), INFINITY), c, (vec3v){minv(65504, c.x), minv(65504, c.y), minv(65504, c.z)});
    return EACH_CHANNEL(finite_light, c);
}

LANES_INLINE vec3v light_at(const Painting *job, int x, int y)
{
    if (job->source.picture)
        return light_in_picture(job->source.picture, x, y);
    vec3v direction = panorama_direction(&job->panorama, x + lane_index(), y);
    if (job->source.surroundings)
        return light_from(job, direction);
    BilinearRead read = cube_find(job->source.cube, direction);
    return cube_fetch(job->source.cube, &read);
}

static void paint_row(void *context, int y, int worker)
{
    (void)worker;
    const Painting *job = context;
    int columns = job->panorama.width - 1;
    Color *row = job->panorama.colors + (size_t)y * job->panorama.width;
    for (int x = 0; x < columns; x += LANES)
        store_quads(&row[x].r, columns - x, with_w(light_at(job, x, y), splat(1)));
    row[columns] = row[0];
}

void ISA_NAME(paint_panorama)(const Image *panorama, PanoramaSource source)
{
    Painting job = {*panorama, source};
    const Surroundings *surroundings = source.surroundings;
    if (surroundings) {
        job.glow = bearing_of(surroundings->glow.azimuth, surroundings->glow.elevation);
        for (int i = 0; i < surroundings->box_count; i++)
            job.boxes[i] = bearing_of(surroundings->boxes[i].azimuth, surroundings->boxes[i].elevation);
    }
    parallel_for(panorama->height, paint_row, &job);
}
