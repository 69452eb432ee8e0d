// frame.json, and the order in which an export is written.
#include "export/export.h"

#include "base/overwrite.h"
#include "export/gltf_images.h"
#include "export/gltf_materials.h"
#include "load/format.h"
#include "raster/tile.h"
#include "scene/entries/light.h"
#include "scene/particles/pose.h"
#include "shade/user/displace.h"
#include <string.h>

enum { EXPORT_VERSION = 1 };

// An orthographic camera may see without end, which no projection matrix can say.
static Eye with_finite_planes(const Pose *pose, const PosedParticles *systems)
{
    Eye eye = pose->eye;
    if (!eye.orthographic || (isfinite(eye.near) && isfinite(eye.far)))
        return eye;
    Vec2 range = depth_range(pose, &eye.view);
    for (int system = 0; system < pose->scene->particle_count; system++)
        for (int i = 0; i < systems[system].count; i++) {
            float depth = -mat4_point(&eye.view, systems[system].particles[i].position).z;
            range = (Vec2){min_float(depth - 1, range.x), max_float(depth + 1, range.y)};
        }
    if (!isfinite(eye.near))
        eye.near = min_double(range.x, eye.far - 1);
    if (!isfinite(eye.far))
        eye.far = max_double(range.y, eye.near + 1);
    return eye;
}

static bool anything_moves(const Pose *pose, const Pose *previous)
{
    for (int i = 0; i < pose->draw_count; i++)
        if (!matrices_equal(&pose->draws[i].world, &previous->draws[i].world) ||
            pose->draws[i].mesh != previous->draws[i].mesh)
            return true;
    Mat4 now = eye_view_projection(&pose->eye), before = eye_view_projection(&previous->eye);
    return !matrices_equal(&now, &before);
}

static void put_image(Exporter *exporter)
{
    const ImageSettings *image = &exporter->pose->image;
    float *positions = NEW_UNSET(exporter->arena, float, 2 * image->samples);
    for (int i = 0; i < image->samples; i++) {
        SamplePoint point = image_sample(image, i);
        positions[2 * i] = (float)point.x / SUBPIXELS;
        positions[2 * i + 1] = (float)point.y / SUBPIXELS;
    }
    put_open(&exporter->frame, "image", '{');
    export_parameters(exporter, &image_table, -1, image);
    put_floats(&exporter->frame, "sample_positions", positions, 2 * image->samples);
    put_close(&exporter->frame, '}');
}

static void put_settings(Exporter *exporter)
{
    const Pose *pose = exporter->pose;
    Writer *writer = &exporter->frame;
    Color background = pose->background;
    put_double(writer, "version", EXPORT_VERSION);
    put_double(writer, "time", pose->time);
    put_bool(writer, "moving", anything_moves(pose, exporter->previous));
    put_string(writer, "gbuffer", gbuffer_names[pose->gbuffer]);
    put_floats(writer, "background", (const float[]){background.r, background.g, background.b, background.a}, 4);
    put_rgb(writer, "ambient", pose->ambient);
    put_string(writer, "engine", pose->engine.preset);
    if (pose->fog.type == FOG_NONE) {
        put_null(writer, "fog");
    } else {
        put_open(writer, "fog", '{');
        export_parameters(exporter, &fog_table, -1, &pose->fog);
        put_close(writer, '}');
    }
    export_shader_use(exporter, &pose->shader, NULL);
    put_open(writer, "shadows", '{');
    export_parameters(exporter, &shadow_rules_table, -1, &pose->shadows);
    put_close(writer, '}');
    put_image(exporter);
    put_open(writer, "post", '{');
    export_parameters(exporter, &post_table, -1, &pose->post);
    export_color_table(exporter);
    put_close(writer, '}');
}

static void put_materials(Exporter *exporter)
{
    Writer *writer = &exporter->frame;
    put_open(writer, "materials", '[');
    for (int i = 0; i < exporter->pose->material_count; i++) {
        const Material *material = &exporter->pose->materials[i];
        put_open(writer, NULL, '{');
        put_string(writer, "name", material->name);
        put_double(writer, "id", material->id);
        export_parameters(exporter, &material_table, material->variant, material);
        put_close(writer, '}');
    }
    put_close(writer, ']');
}

// One list for each field, or a single value where all particles agree.
static void put_particles(Exporter *exporter, PosedParticles posed)
{
#define COLUMN(field) #field, offsetof(Particle, field), sizeof(((Particle *)0)->field)
    static const struct {
        const char *key;
        size_t offset, size;
    } columns[] = {{COLUMN(position)}, {COLUMN(size)},  {COLUMN(rotation)}, {COLUMN(age)},     {COLUMN(speed)},
                   {COLUMN(offset)},   {COLUMN(color)}, {COLUMN(velocity)}, {COLUMN(seconds)}, {COLUMN(frame)}};
    Writer *writer = &exporter->frame;
    char *values = (char *)NEW_UNSET(exporter->arena, Color, posed.count);
    put_open(writer, NULL, '{');
    put_string(writer, "name", posed.system->name);
    put_double(writer, "material", posed.system->material);
    put_double(writer, "count", posed.count);
    put_bool(writer, "quantize", posed.system->emitter && posed.system->emitter->quantize);
    for (int c = 0; c < COUNT_OF(columns); c++) {
        size_t size = columns[c].size;
        bool varies = false;
        for (int i = 0; i < posed.count; i++) {
            memcpy(values + i * size, (const char *)&posed.particles[i] + columns[c].offset, size);
            varies |= memcmp(values + i * size, values, size) != 0;
        }
        put_floats(writer, columns[c].key, (const float *)values,
                   (varies ? posed.count : posed.count > 0) * size / sizeof(float));
    }
    put_close(writer, '}');
}

static const FileKind frame_kind = {"an export", "\"moving\": "};

// Many downloaded models are a scene.gltf and a scene.bin too, so only those of an export may be replaced.
static bool may_write_to(const Exporter *exporter)
{
    static const FileKind gltf_kind = {"an export", "\"generator\": \"touchstone "};
    Arena *arena = exporter->arena;
    Report *report = exporter->report;
    Strings others = split_list("scene.bin frame.json", ' ', arena);
    for (int i = 0; i < exporter->textures.count; i++)
        ARRAY_PUSH(arena, &others, export_texture_name(exporter, i));
    for (int i = 0; i < exporter->textures.count; i++)
        if (export_blocks_name(exporter, i))
            ARRAY_PUSH(arena, &others, export_blocks_name(exporter, i));
    for (int i = 0; i < exporter->images.count; i++)
        ARRAY_PUSH(arena, &others, gltf_image_name(exporter, i));
    if (exporter->pose->environment.filtered)
        ARRAY_PUSH(arena, &others, PANORAMA_FILE);
    if (exporter->pose->post.lut)
        ARRAY_PUSH(arena, &others, COLOR_TABLE_FILE);
    for (int i = 0; i < 2 * exporter->shaders.count; i++)
        ARRAY_PUSH(arena, &others, export_shader_name(exporter, i / 2, i % 2));
    const char *gltf = path_join(exporter->folder, "scene.gltf", arena);
    ExistingFile file;
    bool holds_export = file_find_existing(gltf, &file) && !file.is_empty;
    if (!file_may_write(gltf, &gltf_kind, report))
        return false;
    for (int i = 0; i < others.count; i++) {
        const char *path = path_join(exporter->folder, others.items[i], arena);
        if (!holds_export && file_find_existing(path, &file)) {
            report_error(report, "%s: an export would replace this file, which is not from an earlier one", path);
            return report_remedy(report, "export to another folder, or move the file");
        }
        if (!file_may_write(path, NULL, report))
            return false;
    }
    return true;
}

// In an export, a draw that starts its material at a time of its own has a copy of it, with the same id.
static const Pose *with_started_materials(const Pose *pose, Arena *arena)
{
    ARRAY(Material) materials = {0};
    for (int i = 0; i < pose->material_count; i++)
        ARRAY_PUSH(arena, &materials, pose->materials[i]);
    Draw *draws = arena_copy(arena, pose->draws, (size_t)pose->draw_count, sizeof *draws);
    for (Draw *draw = draws; draw < draws + pose->draw_count; draw++) {
        const Material *shared = &pose->materials[draw->material];
        if (shared->timing.duration == 0 || shared->timing.start == draw->start)
            continue;
        draw->material = materials.count;
        ARRAY_PUSH(arena, &materials, *shared);
        materials.items[draw->material].timing.start = draw->start;
    }
    Pose *copy = arena_copy(arena, pose, 1, sizeof *pose);
    copy->draws = draws;
    copy->materials = materials.items;
    copy->material_count = materials.count;
    return copy;
}

static bool write_export(const Scene *scene, double time, bool is_unposed, const char *folder, Arena *arena,
                         Report *report)
{
    const Pose *pose = with_started_materials(scene_pose(scene, time, arena), arena);
    pose_make_meshes(pose, arena);
    const PosedParticles *systems = particles_pose(pose, arena, report);
    if (!systems)
        return false;
    const Pose *displaced = pose_displace(pose, NULL, NULL, arena);
    if (pose->faults && pose->faults->failed) {
        report_merge(report, &pose->faults->report);
        return false;
    }
    Exporter exporter = {
        .pose = displaced,
        .unhooked = pose,
        .previous = with_started_materials(scene_pose(scene, time - pose->post.motion_blur.frame_time, arena), arena),
        .eye = with_finite_planes(displaced, systems),
        .is_unposed = is_unposed,
        .folder = folder,
        .arena = arena,
        .report = report,
        .frame.text.arena = arena};
    pose_make_meshes(exporter.previous, arena);
    put_open(&exporter.frame, NULL, '{');
    put_settings(&exporter);
    export_camera(&exporter);
    put_materials(&exporter);
    export_lights(&exporter);
    export_reflections(&exporter);
    const double *back = pose->eye.view.m[2];
    Vec3 forward = {(float)-back[0], (float)-back[1], (float)-back[2]};
    put_open(&exporter.frame, "particles", '[');
    for (int i = 0; i < scene->particle_count; i++)
        put_particles(&exporter, particles_ordered(systems[i], forward, arena));
    put_close(&exporter.frame, ']');
    GltfMaterials materials = gltf_materials_of(&exporter);
    // frame.json goes first and comes last, so that what a failure leaves of two exports cannot pass for one.
    if (!may_write_to(&exporter) || !folder_make(folder, report) ||
        !file_discard(path_join(folder, "frame.json", arena), &frame_kind, report) ||
        !export_gltf(&exporter, &materials) || !export_panorama(&exporter) || !export_color_entries(&exporter) ||
        !export_shaders(&exporter) || !export_textures(&exporter))
        return false;
    put_close(&exporter.frame, '}');
    return writer_save(&exporter.frame, folder, "frame.json", report);
}

bool export_scene(const Scene *scene, double time, const char *folder, Arena *arena, Report *report)
{
    return write_export(scene, time, false, folder, arena, report);
}

bool export_scene_unposed(const Scene *scene, double time, const char *folder, Arena *arena, Report *report)
{
    return write_export(scene, time, true, folder, arena, report);
}
