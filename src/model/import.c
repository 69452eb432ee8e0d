#include "model/import.h"

#include "base/parallel.h"
#include "material/rows.h"
#include "model/importer.h"
#include "scene/geometry/tangents.h"

typedef struct {
    const char *extensions;
    void (*import)(Importer *importer, Bytes file); // NULL for glTF, which has scenes, and for what is not read
    const char *name, *remedy;                      // of what is not read
} Format;

#define IN_BLENDER "import it into Blender, and export it as glTF Binary (.glb)"
#define IN_ITS_PROGRAM "open it there, and export it as .glb or .fbx"

static const Format formats[] = {
    {".gltf .glb"},
    {".obj", obj_import},
    {".fbx", fbx_import},
    {".ply", ply_import},
    {".stl", stl_import},
    {".usd .usda .usdc .usdz", NULL, "USD", IN_BLENDER},
    {".dae .zae", NULL, "Collada", "convert it with `assimp export FILE model.glb`, from the package assimp-utils"},
    {".3ds .3mf .x .x3d .wrl .off .lwo .dxf .md2 .md3 .md5mesh .smd .ms3d", NULL, "a model in an older or rarer format",
     "convert it with `assimp export FILE model.glb`, from the package assimp-utils"},
    {".abc", NULL, "Alembic", IN_BLENDER},
    {".blend", NULL, "a file of Blender's own", IN_ITS_PROGRAM},
    {".ma .mb", NULL, "a file of Maya's own", IN_ITS_PROGRAM},
    {".max", NULL, "a file of 3ds Max's own", IN_ITS_PROGRAM},
    {".c4d", NULL, "a file of Cinema 4D's own", IN_ITS_PROGRAM},
    {".skp", NULL, "a file of SketchUp's own", IN_ITS_PROGRAM},
    {".3dm", NULL, "a file of Rhino's own", IN_ITS_PROGRAM},
    {".ztl .zpr", NULL, "a file of ZBrush's own", IN_ITS_PROGRAM},
    {".step .stp .iges .igs", NULL, "a CAD model", "open it in FreeCAD, and export it as .glb or .stl"},
    {".drc", NULL, "a bare Draco mesh", "convert it with `draco_decoder -i FILE -o model.obj`"},
    {".vrm", NULL, "VRM", "rename it to .glb, which it is apart from its toon materials"},
    {".mtl", NULL, "the materials of an OBJ file", "name the .obj, which finds them"},
};

static const Format *format_of(const char *path)
{
    for (int i = 0; i < COUNT_OF(formats); i++)
        for (const char *next = formats[i].extensions; *next; next += strspn(next, " ")) {
            char extension[16] = "";
            size_t length = strcspn(next, " ");
            if (path_has_extension(path, memcpy(extension, next, length)))
                return &formats[i];
            next += length;
        }
    return NULL;
}

bool model_is_file(const char *path)
{
    return format_of(path);
}

static bool read_model(Importer *importer, int scene)
{
    const Format *format = format_of(importer->path);
    if (!format) {
        report_error(importer->report, "%s: not a kind of model file that can be read", importer->path);
        return report_remedy(importer->report, "export it as .glb, .gltf, .obj, .fbx, .ply or .stl");
    }
    if (format->name) {
        report_error(importer->report, "%s: is %s, not a kind of model file that can be read", importer->path,
                     format->name);
        return report_remedy(importer->report, "%s", format->remedy);
    }
    if (format->import && scene > 0)
        return report_error(importer->report, "%s: has no scene %d; only glTF files hold several", importer->path,
                            scene);
    if (setjmp(importer->escape))
        return false;
    Bytes file = importer_read(importer, importer->path);
    if (format->import)
        format->import(importer, file);
    else
        gltf_import(importer, file, scene);
    return true;
}

static bool check_contents(const Importer *importer)
{
    const Model *model = importer->model;
    if (model->primitives.count > 0 || model->lights.count > 0 || model->cameras.count > 0)
        return true;
    report_error(importer->report, "%s: has no triangles, lines or points that show", importer->path);
    return report_remedy(importer->report, "export it again with its meshes, and with none of them hidden");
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

typedef struct {
    Importer *importer;
    bool has_textures;
} Finishing;

// Pictures and meshes have nothing to do with each other.
static void finish_job(void *context, int index, int worker)
{
    (void)worker;
    Finishing *finishing = context;
    Importer *importer = finishing->importer;
    if (index == 0) {
        finishing->has_textures = importer_make_textures(importer);
        return;
    }
    parallel_open_for(importer->model->primitives.count, tangents_job, importer);
    for (int i = 0; i < importer->model->variant_shapes.count; i++)
        add_tangents(importer, importer->model->variant_shapes.items[i].shape);
    model_finish(importer->model, importer->arena);
}

const Model *model_import(const char *path, int scene, Strings *files, Arena *arena, Report *report)
{
    Importer importer = {path, NEW(arena, Model, 1), arena, arena_children(arena, 1), report, files};
    importer_note_file(&importer, path);
    Finishing finishing = {&importer};
    if (read_model(&importer, scene) && check_contents(&importer))
        parallel_open_for(2, finish_job, &finishing);
    arena_free(importer.scratch);
    return finishing.has_textures ? importer.model : NULL;
}
