#include "translate.h"

#include "support.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Both files are in memory, and spirv-cross inherits them.
static char *run_spirv_cross(const Spirv *spirv, const char *const *hooks, const char *name)
{
    int input = memfd_create("spirv", 0), output = memfd_create("glsl", 0), status = -1;
    FILE *module = fdopen(input, "wb");
    if (!module || output < 0)
        fail("cannot make a file in memory");
    spirv_write_for_hooks(spirv, hooks, module);
    fflush(module);
    char *path = format_text("/dev/fd/%d", input);
    pid_t child = fork();
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        execlp("spirv-cross", "spirv-cross", "--es", "--version", "320", "--force-zero-initialized-variables",
               "--combined-samplers-inherit-bindings", path, (char *)NULL);
        _exit(127);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0 || (WIFEXITED(status) && WEXITSTATUS(status) == 127))
        fail("users' shaders need the program spirv-cross; on Debian: sudo apt-get install spirv-cross");
    char *text = read_file("/dev/fd", format_text("%d", output), NULL);
    fclose(module);
    close(output);
    if (status != 0)
        refuse(format_text("%s, which has no translation to OpenGL ES: %s", name, text));
    return text;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// Whether the line opens a struct or a function that the back end has its own of.
static bool opens_ours(const char *line)
{
    static const char *const functions[] = {" ts_base_",       " ts_ambient(",    " ts_reflection(",
                                            " ts_mesh_scale(", " ts_shadow_tap(", " ts_shadow_depth(",
                                            "void main("};
    for (int i = 0; i < COUNT_OF(functions); i++)
        if (*line != ' ' && strstr(line, functions[i]))
            return true;
    return starts_with(line, "struct Ts");
}

char *translate_hooks(const Spirv *spirv, const char *const *hooks, const char *name)
{
    static const char *const lacking[] = {"textureQueryLod", "textureQueryLevels", "textureGatherOffsets",
                                          "ts_shadow_place", "Coarse("};
    char *text = run_spirv_cross(spirv, hooks, name), *rest = text, *kept;
    for (int i = 0; i < COUNT_OF(lacking); i++)
        if (strstr(text, lacking[i]))
            refuse(format_text("%s, in %s", i < 4 ? lacking[i] : "coarse derivatives", name));
    FILE *out = open_text(&kept);
    bool skipping = false;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        skipping |= opens_ours(line);
        if (!skipping && !starts_with(line, "#version") && !starts_with(line, "#extension") &&
            !starts_with(line, "precision "))
            fprintf(out, "%s\n", line);
        skipping &= *line != '}';
    }
    fclose(out);
    free(text);
    return kept;
}
