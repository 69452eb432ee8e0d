// Any bytes as an FBX, PLY, STL or OBJ file, by the first one. After a form feed, an OBJ's MTL file follows.
#include "fuzz/model_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Keeps the reader away from files other than the input.
static bool names_a_folder(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i + 2 < size; i++)
        if ((data[i] == '/' || data[i] == '\\') && islower(data[i + 1]) && islower(data[i + 2]))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || names_a_folder(data, size))
        return 0;
    const char *name = *data == ';' || *data == 'K' ? "a.fbx" : *data == 'p' ? "a.ply" : *data == 's' ? "a.stl" : NULL;
    const uint8_t *feed = name ? NULL : memchr(data, '\f', size);
    size_t own = feed ? (size_t)(feed - data) : size;
    check_import(name ? name : "a.obj", (Bytes){data, own}, (Bytes){feed, size - own});
    return 0;
}
