// Any bytes as a glTF or GLB file.
#include "fuzz/model_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Keeps the reader away from files other than the input.
static bool names_a_file(const uint8_t *data, size_t size)
{
    static const char inline_data[] = "\"uri\":\"data:";
    for (const uint8_t *at = data; (at = memmem(at, size - (at - data), "\"uri\"", 5)); at++)
        if (size - (at - data) < strlen(inline_data) || memcmp(at, inline_data, strlen(inline_data)) != 0)
            return true;
    return memmem(data, size, "\\u", 2) != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && !names_a_file(data, size))
        check_import("input.glb", (Bytes){data, size}, (Bytes){0});
    return 0;
}
