// A glTF or GLB file as a whole: its container, version and extensions.
#include "model/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

static const char *const honoured_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "KHR_xmp", // these two hold only credits and the like
    "KHR_xmp_json_ld",
    "MSFT_texture_dds",
};

static const char *way_round(const char *extension)
{
    if (strcmp(extension, "KHR_texture_basisu") == 0)
        return "unpack its Basis Universal textures: gltf-transform ktxdecompress IN.glb OUT.glb";
    if (strcmp(extension, "EXT_texture_avif") == 0)
        return "convert its AVIF textures: gltf-transform png --formats avif IN.glb OUT.glb";
    return "export the model without it";
}

static bool is_honoured(Gltf *gltf, const Json *name)
{
    if (name->type != JSON_STRING)
        gltf_refuse(gltf, name, "must be a string");
    for (int i = 0; i < COUNT_OF(honoured_extensions); i++)
        if (strcmp(name->string, honoured_extensions[i]) == 0)
            return true;
    return false;
}

static void check_version_and_extensions(Gltf *gltf)
{
    Importer *importer = gltf->importer;
    const Json *asset = gltf_required(gltf, gltf->root, "asset");
    const char *version = gltf_string(gltf, asset, "version", "1.0"),
               *least = gltf_string(gltf, asset, "minVersion", "2.0");
    if (version[0] != '2') {
        report_error(importer->report, "%s: is glTF %s, but only version 2 can be read", importer->path, version);
        report_remedy(importer->report, "export it again as glTF 2.0");
        gltf_stop(gltf);
    }
    char *point;
    long major = strtol(least, &point, 10), minor = *point == '.' ? strtol(point + 1, NULL, 10) : 0;
    if (major > 2 || (major == 2 && minor > 0)) {
        report_error(importer->report, "%s: its minVersion asks for glTF %s, but only 2.0 can be read", importer->path,
                     least);
        report_remedy(importer->report, "export it again as glTF 2.0");
        gltf_stop(gltf);
    }
    const Json *required = gltf_list(gltf, gltf->root, "extensionsRequired");
    bool refused = false;
    for (int i = 0; i < required->count; i++)
        if (!is_honoured(gltf, &required->items[i])) {
            json_error(importer->report, required, "%s is not supported", required->items[i].string);
            report_remedy(importer->report, "%s", way_round(required->items[i].string));
            refused = true;
        }
    if (refused)
        gltf_stop(gltf);
    const Json *used = gltf_list(gltf, gltf->root, "extensionsUsed");
    for (int i = 0; i < used->count; i++)
        if (!is_honoured(gltf, &used->items[i]))
            report_warning(importer->report, "%s: %s is not supported, and the model is drawn without it",
                           importer->path, used->items[i].string);
}

static uint32_t word_at(Bytes file, size_t offset)
{
    uint32_t word = 0;
    if (offset + sizeof word <= file.size)
        memcpy(&word, file.data + offset, sizeof word);
    return word;
}

// A GLB is a header of three words, then chunks that each start with their length and type: JSON, then perhaps BIN.
static bool split_container(Gltf *gltf, Bytes file, Bytes *text)
{
    Importer *importer = gltf->importer;
    *text = file;
    if (word_at(file, 0) != word_at((Bytes){(const uint8_t *)"glTF", 4}, 0))
        return true;
    if (file.size >= 8 && word_at(file, 4) != 2) {
        report_error(importer->report, "%s: is GLB version %u, but only 2 can be read", importer->path,
                     word_at(file, 4));
        return report_remedy(importer->report, "export it again as glTF 2.0");
    }
    size_t text_end = 20 + (size_t)word_at(file, 12), binary_size = word_at(file, text_end);
    bool has_binary = text_end + 8 <= file.size && memcmp(file.data + text_end + 4, "BIN", 4) == 0;
    size_t end = has_binary ? text_end + 8 + binary_size : text_end;
    if (end > file.size) {
        report_error(importer->report, "%s: is cut short: it has %zu bytes, but its chunks need %zu", importer->path,
                     file.size, end);
        return report_remedy(importer->report, "copy or export it again");
    }
    *text = (Bytes){file.data + 20, text_end - 20};
    while (text->size > 0 && text->data[text->size - 1] == 0) // some exporters pad with zeros, not spaces
        text->size--;
    if (has_binary)
        gltf->binary_chunk = (Bytes){file.data + text_end + 8, binary_size};
    return true;
}

static void read_document(Gltf *gltf, int scene)
{
    Arena *scratch = gltf->importer->scratch;
    check_version_and_extensions(gltf);
    gltf->buffers = NEW(scratch, Bytes, gltf_list(gltf, gltf->root, "buffers")->count);
    gltf->views = NEW(scratch, Bytes, gltf_list(gltf, gltf->root, "bufferViews")->count);
    gltf->images = NEW(scratch, Bytes, gltf_list(gltf, gltf->root, "images")->count);
    gltf->meshes = NEW(scratch, GltfMesh, gltf_list(gltf, gltf->root, "meshes")->count);
    gltf->skins = NEW(gltf->importer->arena, Skin, gltf_list(gltf, gltf->root, "skins")->count);
    gltf_read_materials(gltf);
    gltf_read_nodes(gltf, scene);
    gltf_read_clips(gltf);
}

void gltf_import(Importer *importer, Bytes file, int scene)
{
    Gltf gltf = {importer};
    Bytes text;
    if (split_container(&gltf, file, &text))
        gltf.root = json_parse(text, importer->path, importer->scratch, importer->report);
    if (!gltf.root)
        importer_stop(importer);
    importer->model->metres_per_unit = 1;
    read_document(&gltf, scene);
}
