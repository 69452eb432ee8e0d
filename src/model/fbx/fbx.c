// An FBX file from its header to the model.
#include "model/fbx/fbx.h"

enum { OLDEST_VERSION = 6000 };

static void read_header(Fbx *fbx, Bytes file)
{
    Importer *importer = fbx->importer;
    fbx->root = fbx_is_binary(file) ? fbx_parse_binary(importer, file, &fbx->version) : fbx_parse_text(importer, file);
    const Record *header = record_child(fbx->root, "FBXHeaderExtension");
    if (!fbx->version)
        fbx->version = index_below(record_number(record_child(header, "FBXVersion"), 0, 0), INT32_MAX);
    // Text from before version 6 has no header.
    bool is_old = fbx->version > 0 ? fbx->version < OLDEST_VERSION : record_child(fbx->root, "Model") != NULL;
    if (is_old) {
        report_error(importer->report, "%s: is FBX of version %s, and only 6 and later are read", importer->path,
                     fbx->version > 0 ? arena_printf(importer->scratch, "%.1f", fbx->version / 1000.0) : "5 or less");
        report_remedy(importer->report,
                      "open it in Maya, 3ds Max or Autodesk's FBX Converter, and save it as FBX 2013 or later");
        importer_stop(importer);
    }
    if (!record_child(fbx->root, "Objects") || !record_child(fbx->root, "Connections"))
        importer_refuse(importer, "is cut short, or is no FBX file: it lacks its objects or their connections");

    fbx->by_blender = strstr(record_string_of(header, "Creator"), "Blender");
    if (record_child(record_child(fbx->root, "Connections"), "Connect")) {
        fbx->root = fbx_from_version_6(importer, fbx->root);
        header = record_child(fbx->root, "FBXHeaderExtension");
    }
    Object about = {.properties = record_child(record_child(header, "SceneInfo"), "Properties70")};
    fbx->by_maya = strstr(record_string(fbx_property(&about, "LastSaved|ApplicationName"), FIRST_VALUE), "Maya");
}

void fbx_import(Importer *importer, Bytes file)
{
    Fbx fbx = {importer};
    read_header(&fbx, file);
    fbx_read_objects(&fbx);
    fbx_read_takes(&fbx);
    fbx_read_nodes(&fbx);
    for (int i = 0; i < fbx.nodes.count; i++) {
        fbx_add_meshes(&fbx, fbx.nodes.items[i]);
        fbx_add_cameras_and_lights(&fbx, fbx.nodes.items[i]);
    }
    for (int i = 0; i < fbx.objects.count; i++) {
        const Object *object = &fbx.objects.items[i];
        if (fbx_is(object, "Constraint", NULL) && !fbx_is(object, "Constraint", "Character") &&
            fbx_number(object, "Active", 1) != 0)
            fbx_warn(&fbx, object, "constraints are not followed", "bake the animation when you export it");
    }
}
