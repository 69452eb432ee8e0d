#include "load/assets/meshes.h"

#include "generate/shapes/shapes.h"
#include "json/edit.h"
#include "model/import.h"
#include "scene/geometry/smoothing.h"
#include <inttypes.h>

// The entry of every kind of mesh starts with this.
typedef struct {
    bool smooth_normals;
    float crease_angle;
} Smoothing;

static const Param smoothing_rows[] = {
    {PARAM(Smoothing, smooth_normals), .fallback = "false", .group = "Normals",
     .help = "Replaces its normals, or its flat faces, by smooth ones."},
    {PARAM(Smoothing, crease_angle), .fallback = "180", .valid = BETWEEN(0, 180), .unit = "degrees", .group = "Normals",
     .help = "Edges at which the surface turns by more than this stay sharp. Giving it turns `smooth_normals` on."},
};

static void finish_smoothing(void *target, const Json *json, Reader *reader)
{
    (void)reader;
    if (json_member(json, "crease_angle") && !json_member(json, "smooth_normals"))
        ((Smoothing *)target)->smooth_normals = true;
}

static const ParamTable smoothing_table = {
    TABLE(Smoothing, smoothing_rows), .name = "smoothing",
    .title = "a mesh's normals",      .constant = true,
    .finish = finish_smoothing,       .help = "Keys that every kind of mesh takes."};

static const Model *with_smoothing(const Model *model, Smoothing smoothing, const AssetWork *work)
{
    return model && smoothing.smooth_normals ? model_smoothed(model, smoothing.crease_angle, work->arena, work->scratch)
                                             : model;
}

typedef struct {
    Smoothing smoothing;
    const char *file;
    int scene;
} FileEntry;

static const Param file_rows[] = {
    {PARAM(FileEntry, file), .is_file = true, .required = true, .help = "A glTF, GLB, OBJ, FBX, PLY or STL file."},
    {PARAM(FileEntry, scene), .valid = AT_LEAST(0), .constant = true, .absent = "the file's own choice",
     .help = "Which of a glTF file's scenes, from 0."},
};
const ParamTable mesh_file_table = {
    TABLE(FileEntry, file_rows),   .name = "model_file",
    .title = "a mesh from a file", .bases = TABLES(&smoothing_table),
    .shorthand = "file",           .help = "A model with its own materials, clips and lights."};

static const void *import_model(const void *recipe, const AssetWork *work)
{
    const FileEntry *entry = recipe;
    Strings files = {0};
    const Model *model = model_import(entry->file, entry->scene, &files, work->arena, work->report);
    for (int i = 0; i < files.count; i++)
        asset_depends_on(work->asset, files.items[i]);
    return with_smoothing(model, entry->smoothing, work);
}

static Asset *request_model(Assets *assets, FileEntry entry, const Json *at)
{
    const char *key = arena_printf(assets->arena, "model %d %a %s", entry.scene,
                                   entry.smoothing.smooth_normals ? entry.smoothing.crease_angle : -1,
                                   asset_file_key(entry.file, assets->arena));
    const FileEntry *recipe = arena_copy(assets->arena, &entry, 1, sizeof entry);
    return assets_request(assets, &(AssetRequest){key, import_model, recipe, entry.file, at});
}

const Model *model_file_get(Assets *assets, const char *path)
{
    const Asset *asset = request_model(assets, (FileEntry){.file = path, .scene = -1}, NULL);
    assets_make(assets);
    return asset_value(asset);
}

typedef struct {
    Smoothing smoothing;
    int shape;
    VariantSettings settings;
} ShapeEntry;

static const Param shape_rows[] = {
    {PARAM(ShapeEntry, shape), .variants = shape_tables, .variant_at = FIELD(ShapeEntry, settings), .required = true,
     .help = "A built-in shape, with its own keys beside this one."},
};
const ParamTable mesh_shape_table = {TABLE(ShapeEntry, shape_rows), .name = "shape", .title = "a shape",
                                     .bases = TABLES(&smoothing_table),
                                     .help = "A built-in shape, with normals, UVs and tangents."};

static const void *make_shape(const void *json, const AssetWork *work)
{
    ShapeEntry entry;
    if (!params_read_plain(&mesh_shape_table, json, &entry, work->scratch, work->report))
        return NULL;
    return with_smoothing(shape_tables[entry.shape]->make(&entry.settings, work->arena), entry.smoothing, work);
}

// Roughly, and before its keys are checked.
static double shape_quads(const Json *json)
{
    enum { USUAL_SEGMENTS = 32, MOST_SEGMENTS = 2048, QUADS_PER_CARD = 64, MOST_CARDS = 5000, RINGS_PER_POINT = 6 };
    const Json *profile = json_member(json, "profile");
    double segments = json_number_within(json_member(json, "segments"), USUAL_SEGMENTS, MOST_SEGMENTS);
    return segments * (profile && json_is_list(profile) ? RINGS_PER_POINT * (double)profile->count : segments) +
           QUADS_PER_CARD * json_number_within(json_member(json, "cards"), 0, MOST_CARDS);
}

typedef struct {
    const float *values;
    int count;
} Floats;

typedef struct {
    Smoothing smoothing;
    Floats positions, normals, uvs, uvs2, colors, tangents;
    const int *indices;
    int index_count;
    Topology topology;
} Triangles;

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name
#define FLOATS_ROW(field) PARAM_LIST_AS(#field, Triangles, field.values, field.count)

static const Param triangles_rows[] = {
    {FLOATS_ROW(positions), .required = true, .help = "x, y and z of each vertex, in one flat list."},
    {FLOATS_ROW(normals), .absent = "each triangle is flat", .help = "Three numbers a vertex."},
    {FLOATS_ROW(uvs), .help = "Two numbers a vertex; (0, 0) is a texture's top left."},
    {FLOATS_ROW(uvs2), .absent = "the same as `uvs`", .help = "The second UV set."},
    {FLOATS_ROW(colors), .valid = AT_LEAST(0), .help = "Three or four numbers a vertex, which multiply the albedo."},
    {FLOATS_ROW(tangents), .absent = "from the UVs", .help = "Four numbers a vertex, as in glTF."},
    {PARAM(Triangles, topology), .choices = CHOICES("triangles", "lines", "points"), .fallback = "\"triangles\"",
     .help = "What its vertices make. Lines and points are one pixel wide, and unlit unless they have normals."},
    {PARAM_LIST(Triangles, indices, index_count), .valid = AT_LEAST(0), .absent = "the vertices in turn",
     .help =
         "Three vertices a triangle, counted from 0, counter-clockwise from the front; or two a line, or one a point."},
};

static void check_attribute(const Json *json, const char *key, Floats floats, int width, int vertex_count,
                            Report *report)
{
    if (floats.count && floats.count != (int64_t)width * vertex_count) {
        json_error(report, json_member(json, key), "has %d numbers, but %d vertices need %" PRId64, floats.count,
                   vertex_count, (int64_t)width * vertex_count);
        report_remedy(report, "give %d for each vertex, in one flat list", width);
    }
}

static int color_width(const Triangles *triangles)
{
    return triangles->colors.count > triangles->positions.count ? 4 : 3;
}

static void finish_triangles(void *target, const Json *json, Reader *reader)
{
    const Triangles *t = target;
    Report *report = reader->report;
    int vertex_count = t->positions.count / 3;
    int corners = corners_of(t->topology);
    const char *kind = (const char *[]){"triangle", "line", "point"}[t->topology];
    if (t->positions.count % (t->indices ? 3 : 3 * corners)) {
        json_error(report, json_member(json, "positions"), "has %d numbers, which is no whole number of %s",
                   t->positions.count, t->indices ? "vertices" : arena_printf(reader->arena, "%ss", kind));
        report_remedy(report, "a vertex has 3 numbers; without \"indices\", each %d vertices are a %s", corners, kind);
        return;
    }
    check_attribute(json, "normals", t->normals, 3, vertex_count, report);
    check_attribute(json, "uvs", t->uvs, 2, vertex_count, report);
    check_attribute(json, "uvs2", t->uvs2, 2, vertex_count, report);
    check_attribute(json, "colors", t->colors, color_width(t), vertex_count, report);
    check_attribute(json, "tangents", t->tangents, 4, vertex_count, report);
    const Json *indices = json_member(json, "indices");
    if (t->index_count % corners) {
        json_error(report, indices, "has %d numbers, but each %s takes %d", t->index_count, kind, corners);
        return;
    }
    for (int i = 0; t->indices && i < t->index_count; i++) {
        if (t->indices[i] >= vertex_count) {
            Json index = json_item(indices, i);
            json_error(report, &index, "there is no vertex %d among %d", t->indices[i], vertex_count);
            report_remedy(report, "vertices count from 0");
            return;
        }
    }
}

const ParamTable mesh_triangles_table = {TABLE(Triangles, triangles_rows),
                                         .name = "triangles",
                                         .constant = true,
                                         .title = "a mesh",
                                         .bases = TABLES(&smoothing_table),
                                         .finish = finish_triangles,
                                         .help = "A mesh written out in the scene."};

// Four floats a vertex, the missing ones 1; or NULL.
static void *widened(Floats floats, int width, Arena *arena)
{
    if (!floats.count)
        return NULL;
    size_t count = (size_t)(floats.count / width);
    float *wide = NEW_UNSET(arena, float, 4 * count);
    for (size_t i = 0; i < 4 * count; i++)
        wide[i] = (int)(i % 4) < width ? floats.values[i / 4 * (size_t)width + i % 4] : 1;
    return wide;
}

static const void *make_triangles(const void *json, const AssetWork *work)
{
    Triangles t;
    if (!params_read_plain(&mesh_triangles_table, json, &t, work->scratch, work->report))
        return NULL;
    Mesh mesh = {.vertex_count = t.positions.count / 3,
                 .triangle_count = (t.indices ? t.index_count : t.positions.count / 3) / corners_of(t.topology),
                 .topology = t.topology,
                 .has_normals = t.normals.count,
                 .has_uvs = t.uvs.count,
                 .colors = widened(t.colors, color_width(&t), work->arena),
                 .tangents = widened(t.tangents, 4, work->arena),
                 .uvs2 = widened(t.uvs2, 2, work->arena)};
    mesh.vertices = NEW(work->arena, Vertex, mesh.vertex_count);
    for (int i = 0; i < mesh.vertex_count; i++) {
        Vertex *vertex = &mesh.vertices[i];
        vertex->position = ((const Vec3 *)t.positions.values)[i];
        if (mesh.has_normals)
            vertex->normal = ((const Vec3 *)t.normals.values)[i];
        if (mesh.has_uvs) {
            vertex->u = t.uvs.values[2 * i];
            vertex->v = t.uvs.values[2 * i + 1];
        }
    }
    mesh.indices = NEW_UNSET(work->arena, uint32_t, 3 * mesh.triangle_count);
    for (int i = 0; i < 3 * mesh.triangle_count; i++) {
        int place = corner_in_list(t.topology, i);
        mesh.indices[i] = (uint32_t)(t.indices ? t.indices[place] : place);
    }
    return with_smoothing(model_of_mesh(&mesh, work->arena), t.smoothing, work);
}

const ParamTable *mesh_table_of(const Json *json)
{
    if (json_member(json, "shape"))
        return &mesh_shape_table;
    return json->type == JSON_OBJECT && !json_member(json, "file") ? &mesh_triangles_table : &mesh_file_table;
}

Asset *mesh_request(Assets *assets, const Json *json, Reader *reader)
{
    const ParamTable *table = mesh_table_of(json);
    if (table == &mesh_file_table) {
        FileEntry entry;
        if (!params_read(table, json, &entry, reader))
            return NULL;
        entry.scene = json_member(json, "scene") ? entry.scene : -1;
        return request_model(assets, entry, json);
    }
    if (table == &mesh_triangles_table && !json_member(json, "positions")) {
        json_error(reader->report, json, "a mesh needs a \"file\", a \"shape\" or \"positions\"");
        report_remedy(reader->report, "such as {\"shape\": \"sphere\"} or {\"file\": \"Fox.glb\"}");
        return NULL;
    }
    // Long lists are worth hashing only to find them again in a later load.
    bool by_content = assets->cache || table == &mesh_shape_table;
    const char *key = arena_printf(assets->arena, "mesh %" PRIx64, by_content ? json_hash(0, json) : (uintptr_t)json);
    if (table == &mesh_triangles_table)
        return assets_request(assets, &(AssetRequest){key, make_triangles, json});
    return assets_request(assets, &(AssetRequest){key, make_shape, json, .at = json, .kind = MADE_SHAPE_QUADS,
                                                  .amount = shape_quads(json)});
}
