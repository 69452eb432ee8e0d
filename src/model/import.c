#include "model/import.h"

#include "base/parallel.h"
#include "material/rows.h"
#include "model/importer.h"
#include "scene/geometry/tangents.h"

static bool is_gltf(const char *path)
{
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
}

bool model_is_file(const char *path)
{
    return is_gltf(path) || path_has_extension(path, ".obj") || path_has_extension(path, ".fbx") ||
           path_has_extension(path, ".ply");
}

static bool read_model(Importer *importer, int scene)
{
    if (!model_is_file(importer->path)) {
        report_error(importer->report, "%s: not a kind of model file that can be read", importer->path);
        return report_remedy(importer->report, "export it as .glb, .gltf, .obj, .fbx or .ply");
    }
    if (is_gltf(importer->path))
        return gltf_import(importer, scene);
    if (scene > 0)
        return report_error(importer->report, "%s: has no scene %d; only glTF files hold several", importer->path,
                            scene);
    return assimp_import(importer);
}

static bool check_contents(const Importer *importer)
{
    const Model *model = importer->model;
    if (model->primitives.count == 0 && model->lights.count == 0 && model->cameras.count == 0) {
        report_error(importer->report, "%s: has no triangles%s", importer->path,
                     importer->has_points_or_lines ? ", only points or lines, which are not drawn" : "");
        return report_remedy(importer->report, "export it again with its faces");
    }
    if (importer->has_points_or_lines)
        report_warning(importer->report, "%s: its points and lines are not drawn", importer->path);
    return true;
}

static void add_tangents(const Importer *importer, Primitive *primitive)
{
    int uv_set =
        primitive->material < 0 ? 0 : material_wanted_tangents(&importer->model->materials.items[primitive->material]);
    if (uv_set)
        primitive_add_tangents(primitive, uv_set, importer->arena);
}

static void tangents_job(void *context, int index, int worker)
{
    (void)worker;
    const Importer *importer = context;
    add_tangents(importer, &importer->model->primitives.items[index]);
}

const Model *model_import(const char *path, int scene, Strings *files, Arena *arena, Report *report)
{
    Importer importer = {path, NEW(arena, Model, 1), arena, arena_children(arena, 1), report, files};
    importer_note_file(&importer, path);
    bool imported = read_model(&importer, scene) && check_contents(&importer) && importer_make_textures(&importer);
    arena_free(importer.scratch);
    if (!imported)
        return NULL;
    parallel_for(importer.model->primitives.count, tangents_job, &importer);
    for (int i = 0; i < importer.model->variant_shapes.count; i++)
        add_tangents(&importer, importer.model->variant_shapes.items[i].shape);
    model_finish(importer.model, arena);
    return importer.model;
}
