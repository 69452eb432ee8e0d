#include "judge/probe/probe.h"

#include "judge/causes/blame.h"
#include "judge/probe/shaders.h"

static void add_vec3(Outline *outline, const char *key, Vec3 v)
{
    OUTLINE_FLOATS(outline, key, v.x, v.y, v.z);
}

static void add_color(Outline *outline, const char *key, Color c)
{
    OUTLINE_FLOATS(outline, key, c.r, c.g, c.b, c.a);
}

static void add_maps(Outline *outline, const FragmentRecord *fragment)
{
    outline_open(outline, "maps", OUTLINE_LIST);
    for (int i = 0; i < fragment->maps.count; i++) {
        const MapRecord *read = &fragment->maps.items[i];
        outline_open(outline, read->key, OUTLINE_ROW);
        if (outline->is_json)
            outline_string(outline, "key", read->key);
        OUTLINE_FLOATS(outline, "uv", read->uv.x, read->uv.y);
        OUTLINE_FLOATS(outline, "mip_level", read->lod);
        outline_int(outline, "taps", read->taps);
        add_color(outline, "value", read->value);
        outline_close(outline);
    }
    outline_close(outline);
}

static void add_lights(Outline *outline, const Pose *pose, const FragmentRecord *fragment)
{
    outline_open(outline, "lights", OUTLINE_LIST);
    for (int i = 0; i < fragment->lights.count; i++) {
        const LightRecord *light = &fragment->lights.items[i];
        if (vec3_length(light->arriving) == 0)
            continue;
        const char *label = light_label(pose, light->light, outline->writer.text.arena);
        outline_open(outline, label, OUTLINE_ROW);
        if (outline->is_json) {
            outline_int(outline, "light", light->light);
            outline_string(outline, "name", label);
        }
        add_vec3(outline, "term", vec3_add(light->diffuse, light->specular));
        add_vec3(outline, "specular", light->specular);
        add_vec3(outline, "arriving", light->arriving);
        if (outline->is_json || pose->lights[light->light].shadow) {
            OUTLINE_FLOATS(outline, "visibility", light->shadow);
            outline_int(outline, "cascade", light->cascade);
        }
        outline_close(outline);
    }
    outline_close(outline);
}

static void add_surface(Outline *outline, const Pose *pose, const FragmentRecord *fragment)
{
    int object = draw_of_triangle(pose, fragment->triangle_id)->object;
    outline_string(outline, "object", object_label(pose, object, outline->writer.text.arena));
    const char *node = node_label(pose, draw_of_triangle(pose, fragment->triangle_id), outline->writer.text.arena);
    if (node)
        outline_string(outline, "node", node);
    outline_int(outline, "object_id", object + 1);
    outline_int(outline, "triangle_id", fragment->triangle_id);
    add_vec3(outline, "barycentrics", fragment->barycentrics);
    add_vec3(outline, "position", fragment->position);
    OUTLINE_FLOATS(outline, "depth", fragment->depth);
    OUTLINE_FLOATS(outline, "uv", fragment->uv.x, fragment->uv.y);
    if (outline->is_json || fragment->maps.count)
        add_maps(outline, fragment);
    add_vec3(outline, "albedo", fragment->albedo);
    add_vec3(outline, "normal", fragment->normal);
    OUTLINE_FLOATS(outline, "roughness", fragment->roughness);
    OUTLINE_FLOATS(outline, "metallic", fragment->metallic);
    OUTLINE_FLOATS(outline, "occlusion", fragment->occlusion);
    add_vec3(outline, "emission", fragment->emission);
    add_vec3(outline, "indirect", fragment->indirect);
    if (outline->is_json || fragment->lights.count)
        add_lights(outline, pose, fragment);
}

static void add_fragment(Outline *outline, const Pose *pose, const FragmentRecord *fragment)
{
    const char *kind = !fragment->triangle_id ? "particle" : fragment->is_blended ? "blended" : "opaque";
    outline_open(outline, kind, fragment->triangle_id || fragment->hooks.count ? OUTLINE_OBJECT : OUTLINE_ROW);
    if (outline->is_json) {
        outline_string(outline, "kind", kind);
        outline_int(outline, "material_id", material_of_fragment(pose, fragment)->id);
    }
    outline_string(outline, "material", material_of_fragment(pose, fragment)->name);
    if (fragment->triangle_id) {
        add_surface(outline, pose, fragment);
    } else {
        outline_int(outline, "system", fragment->system);
        OUTLINE_FLOATS(outline, "depth", fragment->depth);
    }
    outline_hooks(outline, pose, &fragment->hooks);
    add_color(outline, "color", fragment->color);
    if (outline->is_json || fragment->is_blended)
        add_color(outline, "after", fragment->after);
    outline_close(outline);
}

static void add_sample(Outline *outline, const PixelProbe *probe, int sample, bool in_full)
{
    const PixelRecord *record = &probe->record;
    const FragmentRecord *fragments = record->fragments.items;
    int first = 0, end = 0;
    for (; end < record->fragments.count && fragments[end].sample <= sample; end++)
        first += fragments[end].sample < sample;
    const char *title = arena_printf(outline->writer.text.arena, "sample %d", sample);
    outline_open(outline, title, in_full ? OUTLINE_OBJECT : OUTLINE_ROW);
    if (in_full) {
        if (first == end || fragments[first].is_blended)
            add_color(outline, "background", record->grounds.items[sample]);
        if (outline->is_json)
            outline_open(outline, "fragments", OUTLINE_LIST);
        for (int i = first; i < end; i++)
            add_fragment(outline, probe->pose, &fragments[i]);
        if (outline->is_json)
            outline_close(outline);
    }
    add_color(outline, "value", first < end ? fragments[end - 1].after : record->grounds.items[sample]);
    outline_close(outline);
}

void probe_print(Text *text, const PixelProbe *probe, bool as_json, int sample)
{
    Outline outline = {{*text}, as_json};
    outline_open(&outline, "", OUTLINE_OBJECT);
    OUTLINE_FLOATS(&outline, "pixel", (float)probe->record.x, (float)probe->record.y);
    OUTLINE_FLOATS(&outline, "time", (float)probe->pose->time);
    outline_open(&outline, "samples", OUTLINE_LIST);
    for (int i = 0; i < probe->record.grounds.count; i++)
        add_sample(&outline, probe, i, sample < 0 || i == sample);
    outline_close(&outline);
    outline_hooks(&outline, probe->pose, &probe->hooks);
    outline_open(&outline, "post", OUTLINE_OBJECT);
    for (int i = 0; i < probe->step_count; i++)
        add_color(&outline, probe->steps[i].name, probe->steps[i].after);
    outline_close(&outline);
    add_color(&outline, "color", probe->steps[probe->step_count - 1].after);
    OUTLINE_FLOATS(&outline, "bytes", probe->bytes[0], probe->bytes[1], probe->bytes[2], probe->bytes[3]);
    outline_close(&outline);
    *text = outline.writer.text;
}
