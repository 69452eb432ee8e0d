// A user's shader as a material, an effect or the scene names it.
#pragma once

#include "params/animation.h"
#include "params/param.h"

typedef struct {
    const char *file; // NULL: it names none
    const Json *uniforms, *defines;

    // From the loader.
    bool is_scenes; // the scene's own, and not a material's or an effect's
    const struct UserShader *shader;
    const void *values; // what the shader's table made of `uniforms`
    const Animation *animation;
    // Its hooks over those of the scene's shader, so a material that names none may have one too. NULL: nothing runs.
    const struct Program *program;
} ShaderUse;

// The rows of the field `use` of a table's struct. The rest of the arguments are for the row of `shader`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names
// clang-format off
#define SHADER_ROWS(Owner, use, ...)                                                                              \
    {PARAM_AS("shader", Owner, use.file), .is_file = true, .group = "Shader", __VA_ARGS__},                       \
    {PARAM_AS("uniforms", Owner, use.uniforms), .group = "Shader", .help = "The shader's uniforms, by name."},    \
    {PARAM_AS("defines", Owner, use.defines), .group = "Shader", .help = "Macros for the shader, by name."}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
