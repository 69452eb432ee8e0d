// Any bytes as a Draco mesh, after one each for its counts of points and triangles: it is refused, or all its indices
// are in range.
#include "model/draco/draco.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void decode(Importer *importer, const uint8_t *data, size_t size)
{
    if (setjmp(importer->escape))
        return;
    DracoMesh mesh = draco_decode(importer, "mesh", (Bytes){data + 2, size - 2}, data[0], data[1]);
    for (int corner = 0; corner < 3 * data[1]; corner++)
        if (mesh.indices[corner] >= data[0])
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    if (size >= 2)
        decode(&(Importer){"input", .arena = &arena, .scratch = &arena, .report = &(Report){0}}, data, size);
    arena_free(&arena);
    return 0;
}
