// Where a glTF file's bytes are: URIs, buffers, and buffer views, which EXT_meshopt_compression may have packed.
#include "model/gltf/gltf.h"

#include "base/os.h"
#include "base/text.h"
#include "libraries.h"
#include "params/param.h"
#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

static Bytes decode_base64(Gltf *gltf, const Json *at, const char *text)
{
    Bytes bytes;
    const char *stop = bytes_from_base64(text, gltf->importer->scratch, &bytes);
    if (*stop)
        gltf_refuse(gltf, at, "character %zu of its data is not base64", (size_t)(stop - text) + 1);
    return bytes;
}

static const char *without_escapes(const char *uri, Arena *arena)
{
    char *name = NEW(arena, char, strlen(uri) + 1), *end = name;
    for (; *uri; uri++) {
        bool escaped = uri[0] == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2]);
        *end++ = escaped ? (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri;
        uri += escaped ? 2 : 0;
    }
    return name;
}

const char *gltf_resolve_uri(Gltf *gltf, const Json *owner, Bytes *data)
{
    const Json *at = gltf_required(gltf, owner, "uri");
    const char *uri = gltf_string(gltf, owner, "uri", "");
    Arena *scratch = gltf->importer->scratch;
    if (strncmp(uri, "data:", 5) != 0)
        return path_beside(gltf->importer->path, without_escapes(uri, scratch), scratch);
    static const char marker[] = ";base64,";
    const char *start = strstr(uri, marker);
    if (!start)
        gltf_refuse(gltf, at, "its data must be in base64");
    *data = decode_base64(gltf, at, start + strlen(marker));
    return NULL;
}

static Bytes buffer_bytes(Gltf *gltf, const Json *index)
{
    Importer *importer = gltf->importer;
    const Json *buffer = gltf_item(gltf, index, "buffers");
    Bytes *bytes = &gltf->buffers[gltf_index(gltf, index, "buffers")];
    if (bytes->data)
        return *bytes;
    if (bytes == gltf->buffers && gltf->binary_chunk.data && !json_member(buffer, "uri"))
        return gltf->binary_chunk;
    const char *path = gltf_resolve_uri(gltf, buffer, bytes);
    if (!path)
        return *bytes;
    importer_note_file(importer, path);
    if (!file_read(path, importer->scratch, bytes, importer->report)) {
        report_remedy(importer->report, "%s keeps its geometry there", importer->path);
        gltf_stop(gltf);
    }
    gltf->importer->bytes_read += bytes->size;
    return *bytes;
}

// Of a buffer view, or of its meshopt extension, which has the same keys.
static Bytes slice_of_buffer(Gltf *gltf, const Json *slice)
{
    Bytes buffer = buffer_bytes(gltf, gltf_required(gltf, slice, "buffer"));
    size_t offset = gltf_whole(gltf, slice, "byteOffset", 0), size = gltf_whole(gltf, slice, "byteLength", 0);
    if (offset + size > buffer.size)
        gltf_refuse(gltf, slice, "ends at byte %zu, but its buffer has only %zu", offset + size, buffer.size);
    return (Bytes){buffer.data + offset, size};
}

// clang-format off
#define MESHOPT(X) \
    X(meshopt_decodeVertexBuffer) X(meshopt_decodeIndexBuffer) X(meshopt_decodeIndexSequence) \
    X(meshopt_decodeFilterOct) X(meshopt_decodeFilterQuat) X(meshopt_decodeFilterExp)
// clang-format on
static OS_FUNCTIONS(MESHOPT) meshopt;
static OsLibrary meshopt_library = {LIBRARY_meshoptimizer, &meshopt, MESHOPT(OS_NAME)};

typedef enum { PACKED_ATTRIBUTES, PACKED_TRIANGLES, PACKED_INDICES } PackedMode;
typedef enum { PACKED_PLAIN, PACKED_OCTAHEDRAL, PACKED_QUATERNION, PACKED_EXPONENTIAL } PackedFilter;

// The library asserts all this instead of returning an error.
static bool meshopt_allows(PackedMode mode, PackedFilter filter, size_t count, size_t stride)
{
    if (mode != PACKED_ATTRIBUTES)
        return filter == PACKED_PLAIN && (stride == 2 || stride == 4) && (mode == PACKED_INDICES || count % 3 == 0);
    if (filter == PACKED_OCTAHEDRAL || filter == PACKED_QUATERNION)
        return stride == 8 || (stride == 4 && filter == PACKED_OCTAHEDRAL);
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static Bytes unpack_meshopt(Gltf *gltf, const Json *packing)
{
    Bytes packed = slice_of_buffer(gltf, packing);
    size_t count = gltf_whole(gltf, packing, "count", 0), stride = gltf_whole(gltf, packing, "byteStride", 0);
    PackedMode mode = gltf_choice(gltf, packing, "mode", CHOICES("ATTRIBUTES", "TRIANGLES", "INDICES"), -1);
    PackedFilter filter =
        gltf_choice(gltf, packing, "filter", CHOICES("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"), PACKED_PLAIN);
    if (!meshopt_allows(mode, filter, count, stride))
        gltf_refuse(gltf, packing, "its mode and filter do not allow %zu elements of %zu bytes", count, stride);
    gltf_spend(gltf, packing, count, (stride + 3) / 4);
    if (!os_library(&meshopt_library, gltf->importer->path, gltf->importer->report))
        gltf_stop(gltf);

    __typeof__(meshopt_decodeVertexBuffer) *decoders[] = {
        meshopt.meshopt_decodeVertexBuffer, meshopt.meshopt_decodeIndexBuffer, meshopt.meshopt_decodeIndexSequence};
    __typeof__(meshopt_decodeFilterOct) *filters[] = {
        NULL, meshopt.meshopt_decodeFilterOct, meshopt.meshopt_decodeFilterQuat, meshopt.meshopt_decodeFilterExp};
    void *bytes = arena_take(gltf->importer->scratch, count, stride);
    if (decoders[mode](bytes, count, stride, packed.data, packed.size) != 0)
        gltf_refuse(gltf, packing, "its compressed data is damaged");
    if (filters[filter])
        filters[filter](bytes, count, stride);
    return (Bytes){bytes, count * stride};
}

Bytes gltf_view(Gltf *gltf, const Json *index)
{
    const Json *view = gltf_item(gltf, index, "bufferViews");
    const Json *packing = gltf_extension(gltf, view, "EXT_meshopt_compression");
    Bytes *bytes = &gltf->views[gltf_index(gltf, index, "bufferViews")];
    if (!bytes->data)
        *bytes = packing ? unpack_meshopt(gltf, packing) : slice_of_buffer(gltf, view);
    return *bytes;
}
