// The environment and the reflection probes, already filtered for roughness.
#include "export/exporter.h"

#include "image/formats/radiance.h"
#include "render/render.h"
#include "shade/reflections.h"
#include <string.h>

static int float_texture(Exporter *exporter, const Color *texels, int width, int height)
{
    Texture *texture = NEW(exporter->arena, Texture, 1);
    *texture = (Texture){TEXELS_FLOAT, .level_count = 1, .width = {width}, .height = {height}, .texels = texels};
    return export_texture_number(exporter, texture);
}

// The levels need not halve as mip levels do, so they stand side by side in one picture, each with its six faces and
// their borders one below the other.
static void put_cube(Exporter *exporter, const CubeMap *cube)
{
    float sizes[CUBE_LEVELS];
    int width = 0, height = 0;
    for (int m = 0; m < CUBE_LEVELS; m++) {
        sizes[m] = (float)cube->levels[m].size;
        width += cube->levels[m].size + 2;
        height = max_int(height, CUBE_FACES * (cube->levels[m].size + 2));
    }
    Color *texels = NEW(exporter->arena, Color, (size_t)width * height), *corner = texels;
    for (int m = 0; m < CUBE_LEVELS; m++) {
        size_t side = cube->levels[m].size + 2;
        for (size_t y = 0; y < CUBE_FACES * side; y++)
            memcpy(corner + y * width, cube->levels[m].texels + y * side, side * sizeof(Color));
        corner += side;
    }
    put_open(&exporter->frame, "cube", '{');
    put_double(&exporter->frame, "texture", float_texture(exporter, texels, width, height));
    put_floats(&exporter->frame, "sizes", sizes, CUBE_LEVELS);
    put_close(&exporter->frame, '}');
}

static void put_environment(Exporter *exporter, const Environment *environment)
{
    Writer *writer = &exporter->frame;
    const Image *backdrop = &environment->filtered->backdrop;
    put_open(writer, "environment", '{');
    put_float(writer, "intensity", environment->intensity);
    put_float(writer, "rotation", environment->rotation);
    put_bool(writer, "mirrored", environment->mirrored);
    put_vec3(writer, "mean", environment->filtered->mean);
    put_string(writer, "panorama", PANORAMA_FILE);
    put_cube(exporter, &environment->filtered->cube);
    if (environment->is_background)
        put_double(writer, "backdrop", float_texture(exporter, backdrop->colors, backdrop->width, backdrop->height));
    else
        put_null(writer, "backdrop");
    put_close(writer, '}');
}

void export_reflections(Exporter *exporter)
{
    const Pose *pose = exporter->pose;
    Writer *writer = &exporter->frame;
    if (pose->environment.filtered)
        put_environment(exporter, &pose->environment);
    else
        put_null(writer, "environment");

    const CubeMap *cubes =
        pose->probe_count
            ? render_probes(pose, &(RenderRequest){.time = pose->time, .report = exporter->report}, exporter->arena)
            : NULL;
    Reflections ready = reflections_of(pose, cubes, exporter->arena);
    put_open(writer, "probes", '[');
    for (int i = 0; i < ready.probe_count; i++) {
        const Probe *probe = &ready.probes[i].probe;
        put_open(writer, NULL, '{');
        put_vec3(writer, "position", probe->position);
        put_vec3(writer, "box_min", probe->box_min);
        put_vec3(writer, "box_max", probe->box_max);
        put_float(writer, "intensity", probe->intensity);
        put_bool(writer, "box_projection", probe->box_projection);
        put_cube(exporter, &ready.probes[i].cube);
        put_close(writer, '}');
    }
    put_close(writer, ']');
}

bool export_panorama(const Exporter *exporter)
{
    const FilteredEnvironment *filtered = exporter->pose->environment.filtered;
    if (!filtered)
        return true;
    Bytes file = radiance_encode(&filtered->panorama, filtered->panorama.width - 1, exporter->arena);
    return file_write(path_join(exporter->folder, PANORAMA_FILE, exporter->arena), &file, 1, exporter->report);
}
