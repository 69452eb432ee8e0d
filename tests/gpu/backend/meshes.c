#include "meshes.h"

#include "hooks.h"
#include "textures.h"
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { INSTANCE_BINDING = ATTRIBUTE_COUNT, HAIR_CENTER_LOCATION = 2, HEAT_START_LOCATION = 5 };

// llvmpipe bins on the calling thread and rasterises on the others only after a flush; regular ones overlap the two.
enum { FLUSH_FROM_TRIANGLES = 200000, TRIANGLES_A_FLUSH = 16000 };

// mesh.vert's inputs for each instance: three matrices, by rows.
typedef struct {
    float world[3][4], for_normals[3][4], previous_world[3][4];
} Instance;

typedef struct {
    Instance instance;
    Box bounds; // in the world
    bool mirrored;
} Placed;

typedef struct {
    uint64_t key;
    float depth;
    int draw;
} Item;

typedef struct {
    GLuint vertex_array, programs[JOB_COUNT];
    size_t index_offset;
} DeviceMesh;

struct Meshes {
    DeviceMesh *on_device;
    GLuint instance_buffer;
    Placed *placed;
    Item *items;
    Instance *instances;
    bool flushes;
    long unflushed;
};

static const int sizes[ATTRIBUTE_COUNT] = {3, 3, 4, 2, 2, 4, 3};

static DeviceMesh upload_mesh(const Mesh *mesh, GLuint buffer)
{
    GLuint array = new_vertex_array();
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        Attribute otherwise = i == UV2 ? UV : i == PREVIOUS_POSITION ? POSITION : i;
        Accessor accessor = mesh->attributes[mesh->attributes[i].count ? i : (int)otherwise];
        if (accessor.count) {
            float_attribute(i, sizes[i], 0, i);
            glBindVertexBuffer(i, buffer, (GLintptr)accessor.offset, sizes[i] * (int)sizeof(float));
        }
    }
    for (int i = 0; i < 9; i++)
        float_attribute(ATTRIBUTE_COUNT + i, 4, i * sizeof(float[4]), INSTANCE_BINDING);
    glVertexBindingDivisor(INSTANCE_BINDING, 1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    return (DeviceMesh){.vertex_array = array, .index_offset = mesh->indices.offset};
}

// Hair bends its normals at each vertex. So where a mesh has none, each triangle gets corners of its own, with its
// normal.
static DeviceMesh upload_faceted(const Mesh *mesh, const char *data)
{
    int count = mesh->indices.count;
    const uint32_t *indices = (const void *)(data + mesh->indices.offset);
    uint32_t *in_turn = NEW(uint32_t, (size_t)count * (1 + 4 * ATTRIBUTE_COUNT));
    char *own = (char *)in_turn;
    Mesh faceted = {.indices = {0, count}};
    size_t size = count * sizeof(uint32_t);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        size_t stride = sizes[i] * sizeof(float);
        faceted.attributes[i] = (Accessor){size, i == NORMAL || mesh->attributes[i].count ? count : 0};
        for (int k = 0; mesh->attributes[i].count && k < count; k++)
            memcpy(own + size + k * stride, data + mesh->attributes[i].offset + indices[k] * stride, stride);
        size += count * stride;
    }
    const Vec3 *positions = (const void *)(own + faceted.attributes[POSITION].offset);
    Vec3 *normals = (void *)(own + faceted.attributes[NORMAL].offset);
    for (int k = 0; k < count; k++) {
        const Vec3 *corners = &positions[k - k % 3];
        Vec3 face = cross(add_scaled(corners[1], corners[0], -1), add_scaled(corners[2], corners[0], -1));
        normals[k] = scaled(face, 1 / sqrtf(MAX(dot(face, face), 1e-36f)));
        in_turn[k] = k;
    }
    DeviceMesh uploaded = upload_mesh(&faceted, new_buffer(GL_ARRAY_BUFFER, own, size));
    free(own);
    return uploaded;
}

// Flat varyings come from a triangle's last corner in OpenGL ES, and the shadow dither wants the first.
static void put_first_corners_last(const Scene *scene, char *data)
{
    size_t done = 0; // meshes share indices, which lie in the order of their first use
    for (const Mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count; mesh++) {
        uint32_t(*triangles)[3] = (void *)(data + mesh->indices.offset);
        for (int i = 0; i < mesh->indices.count / 3 && mesh->indices.offset >= done && mesh->mode == MODE_TRIANGLES;
             i++) {
            const uint32_t turned[3] = {triangles[i][1], triangles[i][2], triangles[i][0]};
            memcpy(triangles[i], turned, sizeof turned);
        }
        done = MAX(done, mesh->indices.offset + 1);
    }
}

Meshes *meshes_new(const Scene *scene)
{
    Meshes *meshes = NEW(Meshes, 1);
    *meshes = (Meshes){.on_device = NEW(DeviceMesh, scene->mesh_count),
                       .instance_buffer = new_buffer(GL_ARRAY_BUFFER, NULL, 0),
                       .placed = NEW(Placed, scene->draw_count),
                       .items = NEW(Item, scene->draw_count),
                       .instances = NEW(Instance, scene->draw_count)};
    if (scene->mesh_count == 0)
        return meshes;
    size_t size;
    void *data = read_file(scene->folder, "scene.bin", &size);
    put_first_corners_last(scene, data);
    GLuint buffer = new_buffer(GL_ARRAY_BUFFER, data, size);
    for (int i = 0; i < scene->mesh_count; i++) {
        const Mesh *mesh = &scene->meshes[i];
        bool is_faceted = scene->materials[mesh->material].type == HAIR && !mesh->attributes[NORMAL].count;
        meshes->on_device[i] = is_faceted ? upload_faceted(mesh, data) : upload_mesh(mesh, buffer);
    }
    free(data);
    meshes->flushes = scene->triangle_count > FLUSH_FROM_TRIANGLES;
    return meshes;
}

static Placed place(const Draw *draw, const Mesh *mesh)
{
    const Mat4 *world = &draw->world;
    Placed placed = {.bounds = transform_box(world, mesh->bounds), .mirrored = determinant(world) < 0};
    float handedness = placed.mirrored ? -1 : 1;
    float spare[3] = {(float)draw->object, (float)draw->first_triangle, handedness};
    for (int i = 0; i < 3; i++) {
        // The cofactors are the inverse transpose times the determinant.
        Vec3 cofactors = scaled(cross(row(world, (i + 1) % 3), row(world, (i + 2) % 3)), handedness);
        float for_normals[4] = {cofactors.x, cofactors.y, cofactors.z, spare[i]};
        for (int j = 0; j < 4; j++) {
            placed.instance.world[i][j] = world->at[j][i];
            placed.instance.for_normals[i][j] = for_normals[j];
            placed.instance.previous_world[i][j] = draw->previous_world.at[j][i];
        }
    }
    return placed;
}

void meshes_place(Renderer *renderer)
{
    const Scene *scene = renderer->scene;
    for (int i = 0; i < scene->draw_count; i++)
        renderer->meshes->placed[i] = place(&scene->draws[i], &scene->meshes[scene->draws[i].mesh]);
}

View camera_view(const Scene *scene)
{
    // A little wider than the picture, for samples off the pixels' centres.
    return (View){scene->camera.view_projection, {{-1.1f, -1.1f, -1}, {1.1f, 1.1f, 1}}, scene->camera.mirrored};
}

static const struct {
    const char *shader;
    MaterialRoute first, last; // that it takes
} jobs[JOB_SHOW + 1] = {
    [JOB_SHADOW] = {"caster.frag", VIA_GBUFFER, VIA_SORTING},
    [JOB_GBUFFER] = {"gbuffer/write.frag", VIA_GBUFFER, VIA_GBUFFER},
    [JOB_FORWARD] = {"forward.frag", VIA_FORWARD, VIA_FORWARD},
    [JOB_PREPASS] = {"prepass.frag", VIA_PREPASS, VIA_PREPASS},
    [JOB_AFTER_PREPASS] = {"forward.frag", VIA_PREPASS, VIA_PREPASS},
    [JOB_BLEND] = {"forward.frag", VIA_BLENDING, VIA_BLENDING},
    [JOB_SORT] = {"sorted_collect.frag", VIA_SORTING, VIA_SORTING},
    [JOB_SHOW] = {"show.frag", VIA_GBUFFER, VIA_PREPASS},
};

static bool job_takes(Job job, const Material *material, MaterialRoute route)
{
    job = MIN(job, JOB_SHOW);
    return route >= jobs[job].first && route <= jobs[job].last && (job != JOB_SHADOW || material->cast_shadow);
}

static bool is_in_view(const View *view, Box bounds)
{
    const Mat4 *m = &view->view_projection;
    const float limits[6] = {view->window.low.x,  view->window.low.y,  view->window.low.z,
                             view->window.high.x, view->window.high.y, view->window.high.z};
    for (int side = 0; side < 6; side++) {
        float sign = side < 3 ? 1 : -1, limit = limits[side];
        Vec3 inward = scaled(add_scaled(row(m, side % 3), row(m, 3), -limit), sign);
        if (box_reach(bounds, inward) + sign * (m->at[3][side % 3] - limit * m->at[3][3]) < -1e-3f)
            return false;
    }
    return true;
}

static int by_key(const void *a, const void *b)
{
    const Item *p = a, *q = b;
    return p->key != q->key ? (p->key < q->key ? -1 : 1) : p->draw - q->draw;
}

// Near to far in 64 bands, so that hidden fragments fail the depth test early, and by state within a band.
static void sort_for_speed(const Renderer *renderer, int count, bool by_root)
{
    Item *items = renderer->meshes->items;
    float nearest = INFINITY, farthest = -INFINITY;
    for (int i = 0; i < count; i++) {
        nearest = MIN(nearest, items[i].depth);
        farthest = MAX(farthest, items[i].depth);
    }
    for (int i = 0; i < count; i++) {
        int mesh = renderer->scene->draws[items[i].draw].mesh;
        float share = (items[i].depth - nearest) / (farthest - nearest + 1e-20f);
        uint64_t depth = (uint64_t)((by_root ? sqrtf(share) : share) * 65535);
        uint64_t state = (uint64_t)renderer->scene->meshes[mesh].material << 21 | mesh << 1 |
                         renderer->meshes->placed[items[i].draw].mirrored;
        items[i].key = depth >> 10 << 56 | state << 16 | depth;
    }
    qsort(items, count, sizeof *items, by_key);
}

static int list_draws(const Renderer *renderer, Job job, const View *view)
{
    const Scene *scene = renderer->scene;
    Vec3 away = row(&view->view_projection, 2);
    int count = 0;
    for (int i = view->skip_first; i < scene->draw_count - view->skip_last; i++) {
        int material = scene->meshes[scene->draws[i].mesh].material;
        Box bounds = renderer->meshes->placed[i].bounds;
        if (renderer->opaque_only && is_glass(&scene->materials[material]))
            continue;
        if (!job_takes(job, &scene->materials[material], renderer->plan->materials[material]) ||
            !(is_in_view(view, bounds) || scene->materials[material].moves_vertices))
            continue;
        // For the camera by the far side, so that floors come after what stands on them.
        float depth = job == JOB_SHADOW ? -box_reach(bounds, scaled(away, -1)) : box_reach(bounds, away);
        renderer->meshes->items[count++] = (Item){.depth = depth, .draw = i};
    }
    if (!renderer->plan->exact && job != JOB_BLEND)
        sort_for_speed(renderer, count, job != JOB_SHADOW);
    return count;
}

static GLuint program_of(Renderer *renderer, Job job, int mesh_index)
{
    GLuint *program = &renderer->meshes->on_device[mesh_index].programs[job];
    if (*program)
        return *program;
    const Mesh *mesh = &renderer->scene->meshes[mesh_index];
    Shaders shaders = {.vertex = "mesh.vert",
                       .fragment = jobs[MIN(job, JOB_SHOW)].shader,
                       .material = &renderer->scene->materials[mesh->material],
                       .mesh = mesh,
                       .caster = job == JOB_SHADOW,
                       .after_prepass = job == JOB_AFTER_PREPASS,
                       .show = job >= JOB_SHOW ? (Pass)(job - JOB_SHOW) : SHOW_COLOR};
    if ((shaders.show == SHOW_VELOCITY || shaders.show == SHOW_RT2) && mesh->attributes[PREVIOUS_POSITION].count &&
        hooks_touch(renderer->scene, shaders.material->shader, "TsVertex", "normal tangent"))
        refuse("the velocity of a skinned or morphed mesh whose ts_vertex uses its normals");
    if (shaders.caster && !shaders.material->perforated && !shaders.material->moves_vertices) {
        shaders.material = NULL;
        shaders.mesh = NULL;
    }
    return *program = program_for(&renderer->programs, shaders);
}

static void use_material(const Renderer *renderer, const Mesh *mesh, Job job)
{
    const Material *material = &renderer->scene->materials[mesh->material];
    textures_bind(renderer->textures, mesh->material, job == JOB_SHADOW);
    if (json_is_nonzero(material->json, "heat_interval"))
        glUniform1f(HEAT_START_LOCATION, (float)json_number(material->json, "heat_start"));
    if (material->type == HAIR) {
        Vec3 center =
            json_find(material->json, "center") ? json_vec3(material->json, "center") : box_center(mesh->bounds);
        glUniform3f(HAIR_CENTER_LOCATION, center.x, center.y, center.z);
    }
}

static void draw_instances(Meshes *meshes, int mesh_index, const Mesh *mesh, int first, int count)
{
    const DeviceMesh *uploaded = &meshes->on_device[mesh_index];
    glBindVertexArray(uploaded->vertex_array);
    glBindVertexBuffer(INSTANCE_BINDING, meshes->instance_buffer, first * (GLintptr)sizeof(Instance), sizeof(Instance));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glDrawElementsInstanced(mesh->mode, mesh->indices.count, GL_UNSIGNED_INT, (void *)uploaded->index_offset, count);
    meshes->unflushed += (long)mesh->indices.count / 3 * count;
    if (meshes->flushes && meshes->unflushed > TRIANGLES_A_FLUSH) {
        glFlush();
        meshes->unflushed = 0;
    }
}

void meshes_draw(Renderer *renderer, Job job, const View *view)
{
    const Scene *scene = renderer->scene;
    Meshes *meshes = renderer->meshes;
    int count = list_draws(renderer, job, view);
    for (int i = 0; i < count; i++)
        meshes->instances[i] = meshes->placed[meshes->items[i].draw].instance;
    glBindBuffer(GL_ARRAY_BUFFER, meshes->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(Instance), meshes->instances, GL_STREAM_DRAW);

    GLuint current = 0;
    for (int first = 0, end; first < count; first = end) {
        int mesh_index = scene->draws[meshes->items[first].draw].mesh;
        bool mirrored = meshes->placed[meshes->items[first].draw].mirrored;
        for (end = first + 1; end < count; end++) {
            int next = meshes->items[end].draw;
            if (scene->draws[next].mesh != mesh_index || meshes->placed[next].mirrored != mirrored)
                break;
        }
        const Mesh *mesh = &scene->meshes[mesh_index];
        const Material *material = &scene->materials[mesh->material];
        GLuint program = program_of(renderer, job, mesh_index);
        if (program != current) {
            glUseProgram(current = program);
            if (view->set_uniforms)
                view->set_uniforms(view->context);
        }
        if (job != JOB_SHADOW || material->perforated || material->moves_vertices)
            use_material(renderer, mesh, job);
        // Both faces cast shadows, but the tuned mode makes do with the front.
        set_faces(!material->double_sided && !(job == JOB_SHADOW && renderer->plan->exact), mirrored != view->mirrored);
        draw_instances(meshes, mesh_index, mesh, first, end - first);
    }
}
