#include "base/file.h"

#include <ctype.h>

const char path_separator = '\\';

size_t path_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2 + (size_t)path_is_separator(path[2]);
    if (!path_is_separator(path[0]) || !path_is_separator(path[1]))
        return path_is_separator(path[0]);
    // A server and its share, or ? and a drive, or ?, UNC, a server and its share.
    size_t length = 2;
    for (int parts = path[2] == '?' && path[3] && _strnicmp(path + 4, "UNC", 3) == 0 ? 4 : 2; parts > 0; parts--) {
        length += strcspn(path + length, "/\\");
        length += path[length] != 0;
    }
    return length;
}
