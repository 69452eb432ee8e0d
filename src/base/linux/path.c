#include "base/file.h"

const char path_separator = '/';

size_t path_root_length(const char *path)
{
    return *path == '/';
}
