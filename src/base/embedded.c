#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_find(const char *path)
{
    path += path_is_built_in(path) ? strlen(BUILT_IN) : 0;
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}
