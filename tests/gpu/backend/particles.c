#include "particles.h"

#include "glsl.h"
#include "mip_strip.h"
#include "textures.h"
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { MAX_SPRITE_PIXELS = 255, SPRITE_MARGIN = 128 };

// particle.vert's inputs, four floats each.
typedef struct {
    Vec3 position;
    float size;
    Vec3 velocity;
    float rotation;
    float age, seconds, speed, frame;
    float color[4];
    float offset[2], unused[2];
} Particle;

typedef struct {
    const Material *material;
    int count;
    bool sprites;     // one point each, in place of four corners
    bool holds_alpha; // the stored alpha has to be clamped after each particle
    Particle *vertices;
    GLuint program, strip;
    GLenum source, destination;
} System;

struct Particles {
    System *systems;
    int count;
    GLuint vertex_array, buffer;
};

bool particles_read_depth(const Scene *scene)
{
    for (int i = 0; i < scene->material_count; i++)
        if (json_is_nonzero(scene->materials[i].json, "soft") ||
            (scene->materials[i].type == PARTICLE && scene->materials[i].shader))
            return true;
    return false;
}

// A field's list holds a value for each particle, or one for all.
static Particle *read_list(const cJSON *json, int count)
{
#define FIELD(name, width) #name, offsetof(Particle, name), width
    static const struct {
        const char *key;
        size_t offset;
        int width;
    } fields[] = {{FIELD(position, 3)}, {FIELD(size, 1)},    {FIELD(velocity, 3)}, {FIELD(rotation, 1)},
                  {FIELD(age, 1)},      {FIELD(seconds, 1)}, {FIELD(speed, 1)},    {FIELD(frame, 1)},
                  {FIELD(color, 4)},    {FIELD(offset, 2)}};
    Particle *list = NEW(Particle, count);
    for (int f = 0; f < COUNT_OF(fields); f++) {
        const cJSON *first = json_get(json, fields[f].key)->child, *number = first;
        for (int i = 0; i < count && first; i++)
            for (int k = 0; k < fields[f].width; k++) {
                ((float *)((char *)&list[i] + fields[f].offset))[k] = (float)number->valuedouble;
                number = number->next ? number->next : first;
            }
    }
    return list;
}

// Point sprites are upright squares of a limited size.
static bool can_be_sprites(const Particle *list, int count, const Material *material, const Camera *camera)
{
    for (int i = 0; i < count; i++) {
        float depth = -transform(&camera->view, list[i].position).z;
        float pixels = list[i].size / camera->step[0] / (camera->orthographic ? 1 : depth);
        if (list[i].rotation != 0 || (depth >= camera->near && (pixels < 1 || pixels > MAX_SPRITE_PIXELS)))
            return false;
    }
    return !json_is_nonzero(material->json, "stretch") && !json_flag(material->json, "lit");
}

static GLenum blend_factor(const Material *material, int index)
{
    static const GLenum factors[] = {
        GL_ZERO, GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA};
    return factors[JSON_CHOICE(cJSON_GetArrayItem(json_get(material->json, "blend"), index), "zero", "one", "src_alpha",
                               "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha")];
}

static bool anything_reads_stored_alpha(const Scene *scene)
{
    for (int i = 0; i < scene->material_count; i++)
        for (int side = 0; side < 2 && scene->materials[i].type == PARTICLE; side++) {
            GLenum factor = blend_factor(&scene->materials[i], side);
            if (factor == GL_DST_ALPHA || factor == GL_ONE_MINUS_DST_ALPHA)
                return true;
        }
    return false;
}

// After an hour a float has too few bits left for a panned UV, so whole periods of the texture are taken off first.
static double panned(const Scene *scene, const cJSON *material, int axis)
{
    const cJSON *map = json_find(material, "texture"), *flipbook = json_find(material, "flipbook");
    float pan[2], transform[6];
    json_floats(material, "pan", pan, 2);
    double distance = json_number(scene->json, "time") * pan[axis] * (float)json_number(material, "pan_speed");
    if (!map || json_is(map, axis ? "wrap_v" : "wrap_u", "clamp"))
        return distance;
    json_floats(map, "transform", transform, 6);
    double cells = flipbook ? json_number(flipbook, axis ? "rows" : "columns") : 1, tiling = transform[3 * axis];
    return transform[1] == 0 && tiling != 0 ? fmod(distance, 2 * cells / tiling) : distance;
}

static System new_system(Renderer *renderer, const cJSON *json)
{
    const Scene *scene = renderer->scene;
    const Material *material = &scene->materials[json_int(json, "material")];
    System system = {material, json_int(json, "count"), .source = blend_factor(material, 0),
                     .destination = blend_factor(material, 1)};
    system.holds_alpha = json_flag(material->json, "clamp_alpha") && system.destination != GL_ONE_MINUS_SRC_ALPHA &&
                         anything_reads_stored_alpha(scene);
    Particle *list = system.vertices = read_list(json, system.count);
    system.sprites =
        !renderer->plan->exact && !system.holds_alpha && can_be_sprites(list, system.count, material, &scene->camera);
    if (!system.sprites) {
        system.vertices = NEW(Particle, 4 * (size_t)system.count);
        for (size_t i = 0; i < 4 * (size_t)system.count; i++)
            system.vertices[i] = list[i / 4];
        free(list);
    }
    char *defines;
    FILE *out = open_text(&defines);
    system.strip = system.sprites ? mip_strip_new(scene, material, out) : 0;
    glsl(out, "#define SPRITE %d\n#define SPRITE_MARGIN %d\n", system.sprites, SPRITE_MARGIN);
    glsl(out, "#define STRIP %d\n#define HOLDS_ALPHA %d\n", system.strip != 0, system.holds_alpha);
    glsl(out, "const bool quantize_speed = %b, alpha_is_source_factor = %b;\n", json_flag(json, "quantize"),
         system.source == GL_SRC_ALPHA);
    if (json_find(scene->json, "fog") &&
        ((system.source != GL_ONE && system.source != GL_SRC_ALPHA) ||
         (system.destination != GL_ONE && system.destination != GL_ONE_MINUS_SRC_ALPHA)))
        refuse("fog on particles with an unusual blend");
    glsl(out, "const bool adds_only = %b;\n", system.destination == GL_ONE);
    glsl(out, "const vec2 panned = vec2(%f, %f);\n", panned(scene, material->json, 0),
         panned(scene, material->json, 1));
    fclose(out);
    system.program =
        program_for(&renderer->programs, (Shaders){"particle.vert", "particle.frag", material, .defines = defines});
    free(defines);
    return system;
}

Particles *particles_new(Renderer *renderer)
{
    const cJSON *systems = json_get(renderer->scene->json, "particles");
    Particles *particles = NEW(Particles, 1);
    particles->systems = NEW(System, cJSON_GetArraySize(systems));
    size_t most = 0;
    FOR_EACH_JSON (json, systems) {
        particles->systems[particles->count++] = new_system(renderer, json);
        most = MAX(most, (size_t)json_int(json, "count"));
    }
    uint32_t *indices = NEW(uint32_t, 6 * most);
    for (size_t i = 0; i < 6 * most; i++)
        indices[i] = (uint32_t)(i / 6 * 4) + (uint32_t[]){0, 1, 2, 2, 1, 3}[i % 6];
    particles->vertex_array = new_vertex_array();
    particles->buffer = new_buffer(GL_ARRAY_BUFFER, NULL, 0);
    for (int i = 0; i < 5; i++)
        float_attribute(i, 4, i * sizeof(float[4]), 0);
    glBindVertexBuffer(0, particles->buffer, 0, sizeof(Particle));
    new_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, 6 * most * sizeof *indices);
    free(indices);
    return particles;
}

static void draw_quads(int first, int count)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glDrawElements(GL_TRIANGLES, 6 * count, GL_UNSIGNED_INT, (void *)(first * sizeof(uint32_t[6])));
}

// A float target clamps nothing, so each particle is drawn a second time, to take the lesser of 1 and the stored alpha.
static void draw_holding_alpha(const System *system)
{
    for (int i = 0; i < system->count; i++) {
        draw_quads(i, 1);
        glUniform1i(0, GL_TRUE);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
        glBlendEquation(GL_MIN);
        draw_quads(i, 1);
        glUniform1i(0, GL_FALSE);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glBlendEquation(GL_FUNC_ADD);
    }
}

// The viewport is wider than the target, because a driver may drop a point whose centre is outside it.
static void draw_sprites(const System *system, Target target)
{
    glViewport(-SPRITE_MARGIN, -SPRITE_MARGIN, target.width + 2 * SPRITE_MARGIN, target.height + 2 * SPRITE_MARGIN);
    glDrawArrays(GL_POINTS, 0, system->count);
    draw_into(target);
}

void particles_draw(const Particles *particles, const Renderer *renderer)
{
    set_depth(GL_LESS, false);
    set_faces(false, false);
    glBindVertexArray(particles->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, particles->buffer);
    for (const System *system = particles->systems; system < particles->systems + particles->count; system++) {
        glFlush();
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(Particle) * system->count * (system->sprites ? 1 : 4),
                     system->vertices, GL_STREAM_DRAW);
        glUseProgram(system->program);
        textures_bind(renderer->textures, (int)(system->material - renderer->scene->materials), false);
        if (system->strip)
            bind_texture(STRIP_UNIT, system->strip);
        set_blending(system->source, system->destination);
        if (system->sprites)
            draw_sprites(system, renderer->light);
        else if (system->holds_alpha)
            draw_holding_alpha(system);
        else
            draw_quads(0, system->count);
    }
}
