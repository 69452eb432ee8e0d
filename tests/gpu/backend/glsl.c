#include "glsl.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

static void write_floats(FILE *out, int count, const float *values)
{
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%#.9g", i ? ", " : "", values[i]);
}

static void write_argument(FILE *out, char kind, va_list *arguments)
{
    if (kind == 'd') {
        fprintf(out, "%d", va_arg(*arguments, int));
    } else if (kind == 'f') {
        fprintf(out, "%#.9g", va_arg(*arguments, double));
    } else if (kind == 'b') {
        fputs(va_arg(*arguments, int) ? "true" : "false", out);
    } else if (kind == 'v') {
        Vec3 v = va_arg(*arguments, Vec3);
        fprintf(out, "vec3(%#.9g, %#.9g, %#.9g)", v.x, v.y, v.z);
    } else if (kind == 'n') {
        int count = va_arg(*arguments, int);
        write_floats(out, count, va_arg(*arguments, const float *));
    } else {
        for (const char *letter = va_arg(*arguments, const char *); *letter; letter++)
            fputc(kind == 'S' ? toupper(*letter) : *letter, out);
    }
}

void glsl(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++)
        if (*format == '%')
            write_argument(out, *++format, &arguments);
        else
            fputc(*format, out);
    va_end(arguments);
}

static void write_map(FILE *out, const Material *material, const cJSON *map)
{
    int unit = 0;
    while (material->maps[unit] != map)
        unit++;
    float transform[6];
    json_floats(map, "transform", transform, 6);
    glsl(out, "Map(%d, %d, mat3x2(%n), %S, %b, %b, %b, %b, %b)", unit, json_int(map, "uv"), 6, transform,
         json_string(map, "channel"), json_flag(map, "green_down"), json_flag(map, "two_channel"),
         json_flag(map, "premultiply"), json_is(map, "rules", "unity"), json_flag(map, "signed"));
}

// NULL for a value that has no one GLSL type.
static const char *type_of(const cJSON *value)
{
    static const char *const vectors[] = {NULL, NULL, "vec2", "vec3", "vec4"};
    if (cJSON_IsArray(value))
        return cJSON_IsNumber(value->child) && cJSON_GetArraySize(value) <= 4 ? vectors[cJSON_GetArraySize(value)]
                                                                              : NULL;
    if (cJSON_IsObject(value))
        return cJSON_IsNumber(json_find(value, "texture")) ? "Map" : NULL;
    return cJSON_IsNumber(value) ? "float" : cJSON_IsBool(value) ? "bool" : "Map";
}

void glsl_value(FILE *out, const Material *material, const cJSON *value)
{
    if (!value || cJSON_IsNull(value)) {
        glsl(out, "NO_MAP");
    } else if (cJSON_IsNumber(value)) {
        glsl(out, "%f", value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        glsl(out, "%b", cJSON_IsTrue(value));
    } else if (cJSON_IsString(value)) {
        glsl(out, "%S", value->valuestring);
    } else if (cJSON_IsArray(value)) {
        glsl(out, "vec%d", cJSON_GetArraySize(value));
        FOR_EACH_JSON (item, value)
            glsl(out, "%s%f%s", item == value->child ? "(" : "", item->valuedouble, item->next ? ", " : ")");
    } else if (material) {
        write_map(out, material, value);
    }
}

void glsl_members(FILE *out, const char *prefix, const Material *material, const cJSON *object)
{
    FOR_EACH_JSON (member, object) {
        // A name is the user's text. `heat_start` is a uniform, or every cut would need a program of its own.
        if (strcmp(member->string, "name") == 0 || strcmp(member->string, "heat_start") == 0)
            continue;
        if (!cJSON_IsNull(member))
            glsl(out, "#define GIVEN_%s_%s\n", prefix, member->string);
        if (cJSON_IsString(member)) { // as a macro, so that only the words that shaders use need a meaning
            glsl(out, "#define %s_%s %S\n", prefix, member->string, member->valuestring);
        } else if (type_of(member)) {
            glsl(out, "const %s %s_%s = ", type_of(member), prefix, member->string);
            glsl_value(out, material, member);
            glsl(out, ";\n");
        }
    }
}

char *take_word(const char **text)
{
    const char *start = *text;
    while (isalnum(**text) || **text == '_')
        ++*text;
    *text += *text == start && *start;
    return format_text("%.*s", (int)(*text - start), start);
}

bool is_among(const char *word, const char *words)
{
    char spaced[128];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(words, spaced);
}
