#include "scene/environment/environment.h"

#include "scene/environment/paint.h"

const char *const environment_names[] = {"studio", "sky", "overcast", "dusk", "night", NULL};

// For a camera near +Z: a warm key above its left, a cool fill on its right, a top light, and two rim strips.
static const SoftBox studio_boxes[] = {
    {-42, 34, {0.42f, 0.32f}, {5.2f, 5.0f, 4.7f}},   {68, 12, {0.30f, 0.48f}, {1.7f, 1.8f, 1.95f}},
    {180, 76, {0.50f, 0.28f}, {2.2f, 2.2f, 2.2f}},   {138, 18, {0.09f, 0.55f}, {5.0f, 5.1f, 5.4f}},
    {-128, 14, {0.09f, 0.55f}, {4.0f, 3.95f, 3.8f}},
};

// No sky has a sun's disc: a scene adds its own sun as a light, which casts shadows.
static const Surroundings presets[ENVIRONMENT_PRESET_COUNT] = {
    [ENVIRONMENT_STUDIO] = {.zenith = {0.09f, 0.09f, 0.10f},
                            .horizon = {0.20f, 0.20f, 0.21f},
                            .ground = {0.36f, 0.355f, 0.35f},
                            .sky_falloff = 2.5f,
                            .ground_falloff = 9,
                            .glow = {15, 10, 3, 0, {0.30f, 0.30f, 0.30f}},
                            .boxes = studio_boxes,
                            .box_count = COUNT_OF(studio_boxes)},
    [ENVIRONMENT_SKY] = {.zenith = {0.10f, 0.29f, 0.68f},
                         .horizon = {0.72f, 0.81f, 0.92f},
                         .ground = {0.23f, 0.21f, 0.18f},
                         .sky_falloff = 4.5f,
                         .ground_falloff = 22,
                         .glow = {-40, 45, 7, 0, {1.35f, 1.27f, 0.85f}}},
    [ENVIRONMENT_OVERCAST] = {.zenith = {1.05f, 1.10f, 1.18f},
                              .horizon = {0.42f, 0.45f, 0.50f},
                              .ground = {0.14f, 0.14f, 0.14f},
                              .sky_falloff = 1.2f,
                              .ground_falloff = 14,
                              .glow = {-40, 45, 5, 0, {0.45f, 0.42f, 0.36f}}},
    [ENVIRONMENT_DUSK] = {.zenith = {0.035f, 0.085f, 0.20f},
                          .horizon = {0.36f, 0.25f, 0.32f},
                          .ground = {0.030f, 0.027f, 0.035f},
                          .sky_falloff = 4.5f,
                          .ground_falloff = 30,
                          .glow = {180, 0, 2.6f, 9, {2.2f, 0.72f, 0.06f}}},
    [ENVIRONMENT_NIGHT] = {.zenith = {0.004f, 0.008f, 0.024f},
                           .horizon = {0.030f, 0.042f, 0.075f},
                           .ground = {0.004f, 0.005f, 0.008f},
                           .sky_falloff = 4,
                           .ground_falloff = 22,
                           .glow = {-140, 35, 22, 0, {0.13f, 0.17f, 0.26f}}},
};

// What the camera sees of the studio: a plain sweep of paper, with the lamps out of sight.
static const Surroundings studio_backdrop = {.zenith = {0.42f, 0.44f, 0.48f},
                                             .horizon = {0.62f, 0.63f, 0.66f},
                                             .ground = {0.62f, 0.63f, 0.66f},
                                             .sky_falloff = 1.5f,
                                             .glow = {0, -90, 1.6f, 0, {0.22f, 0.20f, 0.16f}}};

static Image panorama_new(int columns, int rows, PanoramaSource source, Arena *arena)
{
    Image panorama = image_new(columns + 1, rows, PIXEL_FLOAT, arena);
    ISA_PICK(paint_panorama)(&panorama, source);
    return panorama;
}

static FilteredEnvironment *environment_new(Image panorama, Arena *arena)
{
    FilteredEnvironment *environment = NEW(arena, FilteredEnvironment, 1);
    *environment = (FilteredEnvironment){panorama, panorama, ISA_PICK(cube_map_of_panorama)(&panorama, arena)};
    const CubeLevel *diffuse = &environment->cube.levels[CUBE_LEVELS - 1];
    for (int face = 0; face < CUBE_FACES; face++) {
        Color c = *cube_texel(diffuse, face, diffuse->size / 2, diffuse->size / 2);
        environment->mean = vec3_add(environment->mean, vec3_scale((Vec3){c.r, c.g, c.b}, 1.0f / CUBE_FACES));
    }
    return environment;
}

const FilteredEnvironment *environment_built_in(EnvironmentPreset preset, Arena *arena)
{
    enum { ROWS = 256 };
    FilteredEnvironment *environment =
        environment_new(panorama_new(2 * ROWS, ROWS, (PanoramaSource){&presets[preset]}, arena), arena);
    if (preset == ENVIRONMENT_STUDIO)
        environment->backdrop = panorama_new(1, ROWS, (PanoramaSource){&studio_backdrop}, arena);
    return environment;
}

const FilteredEnvironment *environment_from_image(const Image *image, Arena *arena)
{
    return environment_new(panorama_new(image->width, image->height, (PanoramaSource){.picture = image}, arena), arena);
}

// Four columns for each texel of a face are finer than the texels in its middle.
const FilteredEnvironment *environment_from_cube(const CubeLevel *cube, Arena *arena)
{
    enum { FEWEST_ROWS = 256, MOST_ROWS = 4096 };
    int rows = clamp_int(2 * cube->size, FEWEST_ROWS, MOST_ROWS);
    ISA_PICK(cube_fill_borders)(cube);
    return environment_new(panorama_new(2 * rows, rows, (PanoramaSource){.cube = cube}, arena), arena);
}
