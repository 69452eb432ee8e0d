#include "programs.h"

#include "constants.h"
#include "glsl.h"
#include "hooks.h"
#include <stdlib.h>
#include <string.h>

typedef struct CachedProgram {
    char *key;
    GLuint program;
    struct CachedProgram *next;
} CachedProgram;

Programs programs_new(const Scene *scene, const Plan *plan, const char *folder)
{
    Programs programs = {.scene = scene, .plan = plan, .folder = folder};
    FILE *out = open_text(&programs.frame_constants);
    write_frame_constants(out, scene, plan);
    fclose(out);
    return programs;
}

static void define(FILE *out, const char *name, int value)
{
    glsl(out, "#define %s %d\n", name, value);
}

// A program without a material lights all those of the G-buffer.
static void define_types(FILE *out, const Programs *programs, const Material *own)
{
    bool present[TYPE_COUNT] = {false}, plain = !programs->plan->exact;
    for (int i = 0; i < programs->scene->material_count; i++) {
        const Material *material = &programs->scene->materials[i];
        if (own ? material == own : programs->plan->materials[i] == VIA_GBUFFER) {
            present[material->type] = true;
            plain &= is_plain_pbr(material);
        }
    }
    for (int type = 0; type < TYPE_COUNT; type++)
        glsl(out, "#define IS_%S %d\n", material_types[type], present[type]);
    define(out, "TUNED_PBR", plain);
}

static void write_variant(FILE *out, const Programs *programs, Shaders shaders)
{
    const Plan *plan = programs->plan;
    const Material *material = shaders.material;
    int index = material ? (int)(material - programs->scene->materials) : -1;
    bool deferred = !material || plan->materials[index] == VIA_GBUFFER ||
                    (material->shades_itself && plan->materials[index] < VIA_BLENDING && fits_a_gbuffer(material));
    bool shows_targets = shaders.show >= SHOW_RT1 && shaders.show <= SHOW_RT3;
    define_types(out, programs, material);
    define(out, "SHOW", shaders.show);
    define(out, "CASTER", shaders.caster);
    define(out, "AFTER_PREPASS", shaders.after_prepass);
    define(out, "PACKED96", shows_targets || plan->layout == LAYOUT_PACKED96);
    define(out, "COMPACT", !shows_targets && plan->layout == LAYOUT_COMPACT);
    define(out, "FROM_PACKED96", deferred && plan->layout == LAYOUT_PACKED96);
    define(out, "EXTENDED_PBR", material && is_extended_pbr(material));
    define(out, "HAS_AREA", !shaders.mesh || shaders.mesh->mode == MODE_TRIANGLES);
    define(out, "HAS_MATERIAL", material != NULL);
    define(out, "HAS_NORMALS",
           shaders.mesh && (shaders.mesh->attributes[NORMAL].count || (material && material->type == HAIR)));
    define(out, "HAS_TANGENTS", shaders.mesh && shaders.mesh->attributes[TANGENT].count);
    define(out, "HAS_COLORS", shaders.mesh && shaders.mesh->attributes[COLOR].count);
    if (material) {
        define(out, "DITHERED", shaders.caster ? material->alpha_mode >= BLEND : material->alpha_mode == DITHER);
        define(out, "BUMPY",
               json_find(material->json, "normal_map") || cJSON_GetArraySize(json_find(material->json, "layers")));
        define(out, "HAS_HEAT", json_is_nonzero(material->json, "heat_interval"));
        define(out, "HAS_IRIS", json_is_nonzero(material->json, "iris_depth"));
        define(out, "MOVES_VERTICES", material->moves_vertices);
        write_material_constants(out, material);
    }
    if (material && material->shader)
        define(out, "SHADER_OF_MATERIAL", index); // so that no other shares the program
    fputs(shaders.defines ? shaders.defines : "", out);
}

static const cJSON *users_shader(const Programs *programs, const Shaders *shaders)
{
    if (shaders->effect)
        return json_get(shaders->effect, "shader");
    return shaders->material ? shaders->material->shader : shaders->caster ? NULL : programs->plan->gbuffer_shader;
}

// GLSL has no #include of its own. A name in angle brackets is a group of users' hooks (hooks.h).
static void write_source(FILE *out, const Programs *programs, const Shaders *shaders, const char *name)
{
    char *text = read_file(programs->folder, name, NULL), *rest = text, included[64];
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (sscanf(line, "#include \"%63[^\"]", included) == 1)
            write_source(out, programs, shaders, included);
        else if (sscanf(line, "#include <%63[^>]", included) == 1)
            hooks_write(out, programs->scene, included, users_shader(programs, shaders));
        else
            fprintf(out, "%s\n", line);
    free(text);
}

static _Noreturn void fail_with_source(const char *name, const char *log, char *source)
{
    int number = 1;
    for (const char *line; getenv("GL_BACKEND_LISTING") && (line = strsep(&source, "\n"));)
        fprintf(stderr, "%4d %s\n", number++, line);
    fail("%s does not compile; GL_BACKEND_LISTING=1 prints its numbered lines\n%s", name, log);
}

static void attach_shader(GLuint program, GLenum stage, const Programs *programs, const char *variant,
                          const Shaders *shaders)
{
    const char *name = stage == GL_VERTEX_SHADER ? shaders->vertex : shaders->fragment;
    char *source, log[4096];
    FILE *out = open_text(&source);
    fputs("#version 310 es\n"
          "#extension GL_EXT_geometry_shader : enable\n" // for gl_PrimitiveID
          "#extension GL_EXT_gpu_shader5 : enable\n",    // for users' shaders
          out);
    fprintf(out, "#define VARYING %s\n", stage == GL_VERTEX_SHADER ? "out" : "in");
    write_source(out, programs, shaders, "types.glsl");
    write_source(out, programs, shaders, "hooks/interface.glsl");
    fprintf(out, "%s%s\n", programs->frame_constants, variant);
    write_source(out, programs, shaders, "common.glsl");
    write_source(out, programs, shaders, name);
    fclose(out);

    GLuint shader = glCreateShader(stage);
    GLint compiled;
    glShaderSource(shader, 1, (const char *const *)&source, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail_with_source(name, log, source);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    free(source);
}

static GLuint link_program(const Programs *programs, const char *variant, Shaders shaders)
{
    GLuint program = glCreateProgram();
    GLint linked;
    attach_shader(program, GL_VERTEX_SHADER, programs, variant, &shaders);
    attach_shader(program, GL_FRAGMENT_SHADER, programs, variant, &shaders);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[4096];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail("%s and %s do not link\n%s", shaders.vertex, shaders.fragment, log);
    }
    return program;
}

GLuint program_for(Programs *programs, Shaders shaders)
{
    char *variant;
    FILE *out = open_text(&variant);
    fprintf(out, "// %s, %s\n", shaders.vertex, shaders.fragment);
    write_variant(out, programs, shaders);
    fclose(out);
    for (const CachedProgram *cached = programs->cache; cached; cached = cached->next)
        if (strcmp(cached->key, variant) == 0) {
            free(variant);
            return cached->program;
        }
    CachedProgram *added = NEW(CachedProgram, 1);
    *added = (CachedProgram){variant, link_program(programs, variant, shaders), programs->cache};
    programs->cache = added;
    return added->program;
}
