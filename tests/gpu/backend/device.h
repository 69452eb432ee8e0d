// The OpenGL ES 3.1 context, and the objects that every stage makes.
#pragma once

#include <GLES3/gl31.h>
#include <stdbool.h>
#include <stddef.h>

// Texture units past those of a material's maps. Their textures stay bound.
enum {
    OPAQUE_UNIT = 31,
    SHADOW_UNIT,
    DEPTH_UNIT,
    SKY_UNIT,
    STRIP_UNIT,
    GBUFFER_UNIT,
    CUBE_UNIT = GBUFFER_UNIT + 4,
    SCRATCH_UNIT = 47
};

// On the first device that works, which is a GPU if there is one. It needs no window system.
// `software` passes over all but Mesa's software renderer.
void device_open(bool software);

// Fails if any call so far has.
void device_check(void);

// Prints the median time of so many frames, and the driver's name, as JSON.
void device_time_frames(void (*draw)(void *context), void *context, int count);

typedef struct {
    GLuint framebuffer, texture;
    int width, height;
} Target;

// Edge-clamped, with one level. It is left bound for further calls.
GLuint new_texture(GLenum format, int width, int height, GLint filter);
void bind_texture(int unit, GLuint texture);
GLuint new_clamped_sampler(GLint filter);

// `depth` may be 0.
GLuint new_framebuffer(const GLuint *colors, int color_count, GLuint depth);
Target new_target(GLenum format, int width, int height, GLint filter, GLuint depth);
void draw_into(Target target);

// Left bound.
GLuint new_buffer(GLenum binding, const void *data, size_t size);
GLuint new_vertex_array(void);
void float_attribute(int location, int size, size_t offset, int binding);

void set_blending(GLenum source, GLenum destination); // (GL_ONE, GL_ZERO) turns it off
void set_depth(GLenum test, bool write);              // GL_ALWAYS turns it off
void set_faces(bool cull, bool mirrored);

// With screen.vert.
void draw_screen(void);
