#include "frame.h"

#include "effects.h"
#include "meshes.h"
#include "particles.h"
#include "post.h"
#include "reflections.h"
#include "shadows.h"
#include "sorted.h"
#include "tables.h"
#include "textures.h"
#include "tiles.h"
#include "volumes.h"

// A stage that the plan has no use for is NULL or 0.
struct Frame {
    Renderer renderer;
    Target atlas, gbuffer, depth_copy, velocity, mean;
    Target opaque; // with mip levels
    GLuint sky, add_sample, sample_buffer;
    Tiles *tiles;
    Volumes *volumes;
    Sorted *sorted;
    Particles *particles;
    Effects *effects;
    Post *post;
    void *pixels;
};

// The targets of shaders/gbuffer/, and after them the light buffer, unless the layout is compact.
static Target new_gbuffer(const Renderer *renderer)
{
    static const GLenum formats[][5] = {[LAYOUT_WIDE] = {GL_RGBA32F, GL_RGBA32F, GL_RGBA32F, GL_RGBA32F},
                                        [LAYOUT_PACKED96] = {GL_RGBA8, GL_RGBA8, GL_RG16F},
                                        [LAYOUT_COMPACT] = {GL_RG32UI}};
    Layout layout = renderer->plan->layout;
    Target gbuffer = renderer->light;
    GLuint textures[5];
    int count = 0;
    for (; formats[layout][count]; count++) {
        textures[count] = new_texture(formats[layout][count], gbuffer.width, gbuffer.height, GL_NEAREST);
        bind_texture(GBUFFER_UNIT + count, textures[count]);
    }
    if (layout != LAYOUT_COMPACT)
        textures[count++] = renderer->light.texture;
    gbuffer.framebuffer = new_framebuffer(textures, count, renderer->depth);
    return gbuffer;
}

static void prepare_lighting(Frame *frame)
{
    Renderer *renderer = &frame->renderer;
    const Scene *scene = renderer->scene;
    const Plan *plan = renderer->plan;
    if (plan->layout != LAYOUT_NONE)
        frame->gbuffer = new_gbuffer(renderer);
    if (plan->layout != LAYOUT_NONE && !plan->exact)
        frame->tiles = tiles_new(renderer);
    if (plan->has_volumes)
        frame->volumes = volumes_new(renderer);
    if (json_find(json_find(scene->json, "environment"), "backdrop"))
        frame->sky = screen_program(renderer, "sky.frag");
    frame->sorted = sorted_new(renderer);
    frame->particles = particles_new(renderer);
    if (plan->pass == SHOW_COLOR && !plan->direct)
        frame->post = post_new(renderer);
    if (plan->pass == SHOW_COLOR)
        frame->effects = effects_new(renderer);
    if (plan->pass == SHOW_COLOR && json_find(json_get(scene->json, "post"), "motion_blur"))
        frame->velocity = new_target(GL_RGBA32F, scene->width, scene->height, GL_NEAREST, renderer->depth);

    // A shader may not read the depth buffer while it is being tested against.
    if (frame->volumes || particles_read_depth(scene)) {
        GLuint copy = new_texture(GL_DEPTH_COMPONENT32F, scene->width, scene->height, GL_NEAREST);
        frame->depth_copy = (Target){new_framebuffer(NULL, 0, copy), copy};
    }
    bind_texture(DEPTH_UNIT, frame->depth_copy.texture ? frame->depth_copy.texture : renderer->depth);
}

static Target new_opaque_picture(const Scene *scene)
{
    int levels = 1;
    while (MAX(scene->width, scene->height) >> levels)
        levels++;
    GLuint texture;
    glGenTextures(1, &texture);
    bind_texture(OPAQUE_UNIT, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, GL_RGBA32F, scene->width, scene->height);
    GLuint sampler = new_clamped_sampler(GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glBindSampler(OPAQUE_UNIT, sampler);
    return (Target){new_framebuffer(&texture, 1, 0), texture, scene->width, scene->height};
}

static bool shows_glass(const Scene *scene, Pass pass)
{
    for (int i = 0; i < scene->material_count; i++)
        if (is_glass(&scene->materials[i]))
            return pass <= SHOW_HDR || pass == SHOW_DIFFUSE;
    return false;
}

static int samples_of(const Scene *scene, Pass pass)
{
    return pass < FIRST_PASS_OF_ONE_SAMPLE ? scene->samples : 1;
}

Frame *frame_new(const Scene *scene, const Plan *plan, const char *shader_folder)
{
    bool lit = plan->pass <= SHOW_HDR;
    GLenum format = plan->direct ? GL_SRGB8_ALPHA8 : lit && plan->layout == LAYOUT_PACKED96 ? GL_RGBA16F : GL_RGBA32F;
    GLuint depth = new_texture(GL_DEPTH_COMPONENT32F, scene->width, scene->height, GL_NEAREST);
    Frame *frame = NEW(Frame, 1);
    frame->renderer = (Renderer){.scene = scene,
                                 .plan = plan,
                                 .programs = programs_new(scene, plan, shader_folder),
                                 .textures = textures_new(scene, plan),
                                 .meshes = meshes_new(scene),
                                 .depth = depth,
                                 .light = new_target(format, scene->width, scene->height, GL_NEAREST, depth)};
    tables_upload(scene, plan);
    reflections_upload(scene);
    frame->atlas = shadows_new(&frame->renderer);
    if (shows_glass(scene, plan->pass))
        frame->opaque = new_opaque_picture(scene);
    if (lit || frame->opaque.texture)
        prepare_lighting(frame);
    if (samples_of(scene, plan->pass) > 1)
        frame->mean = new_target(GL_RGBA32F, scene->width, scene->height, GL_NEAREST, 0);
    if (frame->mean.texture || frame->opaque.texture)
        frame->add_sample = screen_program(&frame->renderer, "post/add_sample.frag");
    frame->sample_buffer = new_buffer(GL_UNIFORM_BUFFER, NULL, 0);
    frame->pixels = allocate((size_t)scene->width * scene->height, plan->float_output ? 4 * sizeof(float) : 4);
    return frame;
}

static void choose_sample(const Frame *frame, int index)
{
    const cJSON *positions = json_get(json_get(frame->renderer.scene->json, "image"), "sample_positions");
    struct {
        float x, y;
        int index, padding;
    } sample = {(float)cJSON_GetArrayItem(positions, 2 * index)->valuedouble - 0.5f,
                (float)cJSON_GetArrayItem(positions, 2 * index + 1)->valuedouble - 0.5f, index};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, frame->sample_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof sample, &sample, GL_STREAM_DRAW);
}

static void clear(Target target, const float color[4])
{
    draw_into(target);
    set_depth(GL_LESS, true);
    glClearBufferfv(GL_COLOR, 0, color);
    glClear(GL_DEPTH_BUFFER_BIT);
}

static void draw_opaque(Frame *frame, Target target, Job job)
{
    View view = camera_view(frame->renderer.scene);
    draw_into(target);
    set_blending(GL_ONE, GL_ZERO);
    set_depth(GL_LESS, true);
    meshes_draw(&frame->renderer, job, &view);
}

static void draw_surface_pass(Frame *frame, Target target, Pass pass)
{
    float nothing = pass == SHOW_SHADOW ? 1 : 0;
    clear(target, (const float[]){nothing, nothing, nothing, 0});
    draw_opaque(frame, target, JOB_SHOW + pass);
}

static void copy_depth(const Frame *frame)
{
    Target light = frame->renderer.light;
    if (!frame->depth_copy.framebuffer)
        return;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, light.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame->depth_copy.framebuffer);
    glBlitFramebuffer(0, 0, light.width, light.height, 0, 0, light.width, light.height, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
}

static void draw_forward(Frame *frame)
{
    Renderer *renderer = &frame->renderer;
    View view = camera_view(renderer->scene);
    draw_opaque(frame, renderer->light, JOB_FORWARD);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    meshes_draw(renderer, JOB_PREPASS, &view);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    set_depth(GL_EQUAL, false);
    meshes_draw(renderer, JOB_AFTER_PREPASS, &view);
}

// All sorted fragments take their turn together, at the first draw that has any.
static void draw_blended(Frame *frame)
{
    Renderer *renderer = &frame->renderer;
    const Scene *scene = renderer->scene;
    int turn = 0;
    while (turn < scene->draw_count &&
           renderer->plan->materials[scene->meshes[scene->draws[turn].mesh].material] != VIA_SORTING)
        turn++;
    View before = camera_view(scene), after = before;
    before.skip_last = scene->draw_count - turn;
    after.skip_first = turn;
    draw_into(renderer->light);
    set_depth(GL_LESS, false);
    set_blending(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    meshes_draw(renderer, JOB_BLEND, &before);
    if (!frame->sorted)
        return;
    sorted_draw(frame->sorted, renderer);
    set_depth(GL_LESS, false);
    meshes_draw(renderer, JOB_BLEND, &after);
}

static void draw_lit(Frame *frame)
{
    Renderer *renderer = &frame->renderer;
    float background[4];
    json_floats(renderer->scene->json, "background", background, 4);
    clear(renderer->light, background);
    if (frame->sky) {
        set_blending(GL_ONE, GL_ZERO);
        glUseProgram(frame->sky);
        draw_screen();
    }

    if (frame->gbuffer.framebuffer) {
        draw_opaque(frame, frame->gbuffer, JOB_GBUFFER);
        copy_depth(frame);
        if (frame->tiles)
            tiles_draw(frame->tiles, renderer);
        if (frame->volumes)
            volumes_draw(frame->volumes, renderer);
    }
    draw_forward(frame);
    if (renderer->opaque_only)
        return;
    if (particles_read_depth(renderer->scene))
        copy_depth(frame);

    draw_blended(frame);
    particles_draw(frame->particles, renderer);
}

static void add_to_mean(const Frame *frame, Target mean, bool first)
{
    draw_into(mean);
    set_blending(GL_ONE, first ? GL_ZERO : GL_ONE);
    bind_texture(0, frame->renderer.light.texture);
    glBindSampler(0, 0);
    glUseProgram(frame->add_sample);
    draw_screen();
}

// Several samples go to `result` by way of the light buffer.
static void draw_pass(Frame *frame, Pass pass, Target result)
{
    int samples = samples_of(frame->renderer.scene, pass);
    for (int sample = 0; sample < samples; sample++) {
        choose_sample(frame, sample);
        if (pass <= SHOW_HDR)
            draw_lit(frame);
        else
            draw_surface_pass(frame, samples > 1 ? frame->renderer.light : result, pass);
        if (samples > 1)
            add_to_mean(frame, result, sample == 0);
    }
}

// Not glGenerateMipmap: at some sizes, such as 112 and 120, NVIDIA's moves the picture by three pixels.
static void blit_levels(Target picture)
{
    GLuint ends[2];
    glGenFramebuffers(2, ends);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, ends[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, ends[1]);
    for (int level = 0, width = picture.width, height = picture.height; width > 1 || height > 1; level++) {
        int next_width = MAX(width / 2, 1), next_height = MAX(height / 2, 1);
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.texture, level);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.texture, level + 1);
        glBlitFramebuffer(0, 0, width, height, 0, 0, next_width, next_height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        width = next_width, height = next_height;
    }
    glDeleteFramebuffers(2, ends);
}

static void draw_opaque_picture(Frame *frame)
{
    Renderer *renderer = &frame->renderer;
    renderer->opaque_only = true;
    for (int sample = 0; sample < renderer->scene->samples; sample++) {
        choose_sample(frame, sample);
        draw_lit(frame);
        add_to_mean(frame, frame->opaque, sample == 0);
    }
    renderer->opaque_only = false;
    bind_texture(OPAQUE_UNIT, frame->opaque.texture);
    blit_levels(frame->opaque);
}

const void *frame_draw(Frame *frame)
{
    Renderer *renderer = &frame->renderer;
    const Plan *plan = renderer->plan;
    meshes_place(renderer);
    shadows_draw(renderer, frame->atlas);
    if (frame->opaque.texture)
        draw_opaque_picture(frame);
    if (frame->velocity.framebuffer)
        draw_pass(frame, SHOW_VELOCITY, frame->velocity);
    for (Pass pass = 0; frame->effects && pass < SHOW_COUNT; pass++)
        if (effects_source(frame->effects, pass).framebuffer)
            draw_pass(frame, pass, effects_source(frame->effects, pass));
    Target result = frame->mean.framebuffer ? frame->mean : renderer->light;
    draw_pass(frame, plan->pass, result);
    draw_into(result);
    if (frame->effects)
        result.texture = effects_draw(frame->effects, result.texture);
    if (frame->post)
        post_draw(frame->post, result.texture, frame->velocity.texture);
    glReadPixels(0, 0, result.width, result.height, GL_RGBA, plan->float_output ? GL_FLOAT : GL_UNSIGNED_BYTE,
                 frame->pixels);
    device_check();
    return frame->pixels;
}
