#include "shade/user/displace.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "scene/binding.h"
#include "scene/extent.h"
#include "scene/geometry/crowd.h"
#include "shade/draws.h"

enum { VERTICES_PER_JOB = 1536, LARGE_MESH = 16 * VERTICES_PER_JOB, STEPS_PER_VERTEX = 32, INSTRUCTIONS_PER_STEP = 4 };

static const Limit hooked_vertices = {1 << 26, "vertices for ts_vertex, in which each copy of a mesh counts",
                                      "use fewer copies or coarser meshes, or give the hook to fewer materials"};

typedef struct {
    const Pose *pose;
    const BoundProgram **programs; // one a material; NULL without the hook
    const Variation *variation;
    Vec3 anchor; // close to what is seen, so that a scene far from the origin keeps its precision
    Draw *draws;
    ARRAY(int) small;
    Arena *arena;
} Displacer;

// NULL without the hook. A draw that is hidden by a scale of 0 stays hidden.
static const Kernel *vertex_kernel(const Pose *pose, const Draw *draw)
{
    const Program *program = pose->materials[draw->material].shader.program;
    for (int i = 0; program && i < 9; i++)
        if (draw->world.m[i / 3][i % 3] != 0)
            return program->kernels[HOOK_VERTEX];
    return NULL;
}

static void copy_rows(float rows[3][4], Mat4 matrix)
{
    for (int i = 0; i < 12; i++)
        rows[i / 4][i % 4] = (float)matrix.m[i / 4][i % 4];
}

static void displace_some(void *work, int first, int end, int worker)
{
    (void)worker;
    ISA_PICK(displace_vertices)(work, first, end);
}

static bool all_have_normals(const Mesh *mesh)
{
    for (const Vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++)
        if (vec3_dot(vertex->normal, vertex->normal) == 0)
            return false;
    return true;
}

// Gives the mesh, a copy of the source, new arrays for what the hook may change.
static void make_room(Displacement *work, Mesh *mesh, const Kernel *kernel, Arena *arena)
{
    int count = mesh->vertex_count;
    bool changes_uv = KERNEL_WRITES(kernel, vertex.uv);
    if (changes_uv || KERNEL_WRITES(kernel, vertex.position) || KERNEL_WRITES(kernel, vertex.normal) ||
        KERNEL_WRITES(kernel, vertex.tangent))
        mesh->vertices = work->vertices = NEW_UNSET(arena, Vertex, count);
    if (work->vertices && mesh->tangents)
        mesh->tangents = work->tangents = NEW_UNSET(arena, Vec4, count);
    if (KERNEL_WRITES(kernel, vertex.uv2) || (changes_uv && !mesh->uvs2))
        mesh->uvs2 = work->uvs2 = NEW_UNSET(arena, Vec4, count);
    if (KERNEL_WRITES(kernel, vertex.color))
        mesh->colors = work->colors = NEW_UNSET(arena, Color, count);
    if (KERNEL_WRITES(kernel, vertex.custom))
        mesh->customs = work->customs = NEW_UNSET(arena, Vec4, count);
}

// Vertices that have moved stay in the world's axes, so those of two draws that come to one place still meet.
static void settle_in_world(const Displacement *work, Mesh *mesh, Draw *draw, Arena *arena)
{
    mesh->scale_applied = arena_copy(arena, (Vec3[]){draw_scale(draw)}, 1, sizeof(Vec3));
    draw->world = mat4_translation(work->anchor);
    draw->world.m[0][0] = work->side;
    mesh->has_normals = mesh->has_normals || all_have_normals(mesh);
    mesh->is_bent = work->bend != NULL;
    mesh->pending = NULL;
    mesh->shares_packets = true;
    mesh_refit(mesh, arena);
}

static void displace_draw(const Displacer *displacer, Draw *draw)
{
    const Material *material = &displacer->pose->materials[draw->material];
    Displacement work = {.program = displacer->programs[draw->material],
                         .variation = displacer->variation,
                         .from = draw->mesh,
                         .bend = material->type->bends_normals ? &material->bend : NULL,
                         .anchor = displacer->anchor,
                         .side = mat4_determinant(&draw->world) < 0 ? -1 : 1};
    Mat4 to_anchor = mat4_translation(vec3_scale(work.anchor, -1));
    copy_rows(work.points, mat4_multiply(&to_anchor, &draw->world));
    copy_rows(work.normals, mat4_for_normals(&draw->world));

    Mesh *mesh = arena_copy(displacer->arena, draw->mesh, 1, sizeof *mesh);
    make_room(&work, mesh, vertex_kernel(displacer->pose, draw), displacer->arena);
    parallel_ranges(mesh->vertex_count, VERTICES_PER_JOB, displace_some, &work);
    // The same inputs make the same mesh, whose shadows may then be kept.
    uint64_t inputs = hash_bytes(mesh_hash(0, work.from), &draw->world, sizeof draw->world);
    inputs = hash_bytes(inputs, &material->bend, sizeof material->bend);
    mesh->serial = bound_hash(hash_bytes(inputs, work.variation, sizeof *work.variation), work.program, HOOK_VERTEX);
    if (work.vertices)
        settle_in_world(&work, mesh, draw, displacer->arena);
    draw->mesh = mesh;
}

static void displace_small(void *context, int index, int worker)
{
    (void)worker;
    const Displacer *displacer = context;
    displace_draw(displacer, &displacer->draws[displacer->small.items[index]]);
}

// Pays for all before any is done. False if no draw has the hook.
static bool pay_for_vertices(const Pose *pose, Budget *work)
{
    Budget vertices = {hooked_vertices};
    for (const Draw *draw = pose->draws; draw < pose->draws + pose->draw_count; draw++) {
        const Kernel *kernel = vertex_kernel(pose, draw);
        if (!kernel)
            continue;
        double count = draw->mesh->vertex_count;
        budget_spend(&vertices, count);
        if (work)
            budget_spend(work, count * (STEPS_PER_VERTEX + (double)kernel->code.count / INSTRUCTIONS_PER_STEP));
    }
    return vertices.spent > 0;
}

static const Light *lights_over_scenery(const Pose *pose, Arena *arena)
{
    Light *lights = arena_copy(arena, pose->lights, (size_t)pose->light_count, sizeof *lights);
    const Box *scenery = arena_copy(arena, (Box[]){pose_bounds(pose)}, 1, sizeof *scenery);
    for (Light *light = lights; light < lights + pose->light_count; light++) {
        if (!light->shadow || !light->shadow->scenery)
            continue;
        Shadow *shadow = arena_copy(arena, light->shadow, 1, sizeof *shadow);
        shadow->scenery = scenery;
        light->shadow = shadow;
    }
    return lights;
}

const Pose *pose_displace(const Pose *pose, const Variation *variation, Budget *work, Arena *arena)
{
    static const Variation exact;
    if (!pose->faults || !pay_for_vertices(pose, work))
        return pose;
    Displacer displacer = {.pose = pose,
                           .programs = NEW(arena, const BoundProgram *, pose->material_count),
                           .variation = variation ? variation : &exact,
                           .anchor = pose_near_origin(pose, arena)->origin,
                           .draws = arena_copy(arena, pose->draws, (size_t)pose->draw_count, sizeof(Draw)),
                           .arena = arena};
    // The hook may bring any of a crowd into view.
    ARRAY(const Mesh *) sources = {0};
    ARRAY(int) large = {0};
    for (int i = 0; i < pose->draw_count; i++) {
        const Draw *draw = &pose->draws[i];
        const Material *material = &pose->materials[draw->material];
        if (!vertex_kernel(pose, draw))
            continue;
        if (!displacer.programs[draw->material])
            displacer.programs[draw->material] = pose_bind(pose, &material->shader, (Suppliers){material}, arena);
        ARRAY_PUSH(arena, &sources, draw->mesh);
        if (draw->mesh->vertex_count > LARGE_MESH)
            ARRAY_PUSH(arena, &large, i);
        else
            ARRAY_PUSH(arena, &displacer.small, i);
    }
    crowd_make(sources.items, sources.count);
    // The threads share out the small meshes, and the vertices of each large one.
    parallel_for(displacer.small.count, displace_small, &displacer);
    for (int i = 0; i < large.count; i++)
        displace_draw(&displacer, &displacer.draws[large.items[i]]);

    Pose *displaced = arena_copy(arena, pose, 1, sizeof *pose);
    displaced->draws = displacer.draws;
    displaced->lights = lights_over_scenery(displaced, arena);
    return displaced;
}
