// Calls into libassimp. It reads through our own files, so that we learn which ones a model needs.
#include "model/assimp/assimp.h"

#include "base/guard.h"
#include "libraries.h"
#include <assimp/cfileio.h>
#include <stdio.h>
#include <string.h>

Assimp assimp;

static OsLibrary library = {LIBRARY_assimp, &assimp, ASSIMP(OS_NAME)};

bool assimp_open(Importer *importer)
{
    return os_library(&library, importer->path, importer->report);
}

typedef struct {
    struct aiFile handle;
    Bytes bytes;
    size_t place;
} OpenFile;

static size_t read_file(struct aiFile *handle, char *out, size_t size, size_t count)
{
    OpenFile *file = (OpenFile *)handle;
    size_t left = size > 0 ? (file->bytes.size - file->place) / size : 0;
    count = count < left ? count : left;
    memcpy(out, file->bytes.data + file->place, count * size);
    file->place += count * size;
    return count;
}

static size_t tell_place(struct aiFile *handle)
{
    return ((OpenFile *)handle)->place;
}

static size_t tell_size(struct aiFile *handle)
{
    return ((OpenFile *)handle)->bytes.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    OpenFile *file = (OpenFile *)handle;
    size_t place = offset + (origin == aiOrigin_SET ? 0 : origin == aiOrigin_CUR ? file->place : file->bytes.size);
    if (place > file->bytes.size)
        return aiReturn_FAILURE;
    file->place = place;
    return aiReturn_SUCCESS;
}

typedef struct {
    struct aiFileIO handle;
    Importer *importer;
    StringMap contents; // Bytes by path; assimp opens each file several times
    const char *wanted;
    OpenFile *opened;
    const char *missing_materials;
    bool out_of_memory;
} Folder;

// The name by which assimp knows the model. Its other files then come with the names that it has for them.
static const char *alias_of(const char *path)
{
    return path_has_extension(path, ".obj")   ? "model.obj"
           : path_has_extension(path, ".ply") ? "model.ply"
                                              : "model.fbx";
}

static const Bytes *load(Folder *folder, const char *path)
{
    Importer *importer = folder->importer;
    Bytes *bytes = string_map_get(&folder->contents, path);
    if (bytes)
        return bytes;
    bytes = NEW(importer->scratch, Bytes, 1);
    string_map_put(&folder->contents, path, bytes, importer->scratch);
    if (path != importer->path)
        importer_note_file(importer, path);
    bool needed = path == importer->path || file_exists(path);
    if (!needed && path_has_extension(path, ".mtl") && !folder->missing_materials)
        folder->missing_materials = path;
    if (needed && file_read(path, importer->scratch, bytes, importer->report))
        *bytes = assimp_input(importer, path, *bytes);
    return bytes;
}

static void open_wanted(void *context)
{
    Folder *folder = context;
    Importer *importer = folder->importer;
    const char *name = folder->wanted, *path = importer->path;
    if (strcmp(name, "model.mtl") == 0 && folder->missing_materials) // its second guess: the model's own name
        name = arena_printf(importer->scratch, "%s.mtl", path_stem(path, importer->scratch));
    if (strcmp(name, alias_of(path)) != 0)
        path = path_beside(path, name, importer->scratch);
    const Bytes *bytes = load(folder, path);
    OpenFile file = {{.ReadProc = read_file, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek},
                     *bytes};
    folder->opened = bytes->data ? arena_copy(importer->scratch, &file, 1, sizeof file) : NULL;
}

static struct aiFile *open_file(struct aiFileIO *handle, const char *name, const char *mode)
{
    (void)mode;
    Folder *folder = (Folder *)handle;
    folder->wanted = name, folder->opened = NULL;
    folder->out_of_memory |= !guard_try(open_wanted, folder); // nothing may unwind through assimp
    return folder->opened ? &folder->opened->handle : NULL;
}

static void close_file(struct aiFileIO *handle, struct aiFile *file)
{
    (void)handle, (void)file;
}

static void release(void *scene)
{
    assimp.aiReleaseImport(scene);
}

// assimp keeps its last error in one string for all threads, so imports take turns.
static Lock turn;

// Ends a turn.
static const struct aiScene *conclude(const struct aiScene *scene, Arena *arena, const char **cause)
{
    char error[400];
    (void)snprintf(error, sizeof error, "%s", scene ? "" : assimp.aiGetErrorString());
    lock_release(&turn);
    if (scene)
        arena_adopt(arena, (void *)scene, release);
    else if (strstr(error, "bad_alloc"))
        guard_out_of_memory();
    else
        *cause = arena_printf(arena, "%.*s", (int)strcspn(error, "\r\n"), error);
    return scene;
}

const struct aiScene *assimp_read_file(Importer *importer)
{
    Folder folder = {{open_file, close_file}, importer};
    if (!load(&folder, importer->path)->data || !assimp_open(importer))
        return NULL;
    const char *cause = "";
    lock_take(&turn);
    const struct aiScene *scene = assimp.aiImportFileEx(alias_of(importer->path), 0, &folder.handle);
    scene = conclude(scene, importer->scratch, &cause);
    if (folder.out_of_memory)
        guard_out_of_memory();
    if (scene && folder.missing_materials) {
        report_warning(importer->report, "%s: its materials' file %s is missing", importer->path,
                       folder.missing_materials);
        report_remedy(importer->report, "put it there, or give the object a \"material\"");
    }
    if (!scene) {
        report_error(importer->report, "%s: assimp cannot read it: %s", importer->path, cause);
        report_remedy(importer->report, "export it again, as .glb if you can");
    }
    return scene;
}

const struct aiScene *assimp_read_glb(Bytes file, Arena *arena, const char **cause)
{
    lock_take(&turn);
    return conclude(assimp.aiImportFileFromMemory((const char *)file.data, file.size, 0, "glb"), arena, cause);
}
