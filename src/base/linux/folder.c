#include "base/os_file.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int os_folder_make(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int os_folder_list(const char *path, Arena *arena, Strings *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (struct dirent *entry; errno = 0, (entry = readdir(folder));)
        ARRAY_PUSH(arena, names, arena_printf(arena, "%s", entry->d_name));
    int error = errno;
    closedir(folder);
    return error;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place)
{
    (void)info, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_tree(void *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

const char *folder_temporary(Arena *arena, Report *report)
{
    const char *parent = getenv("TMPDIR");
    char *path = arena_printf(arena, "%s/touchstone-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(path)) {
        os_report(report, path, "make the folder", errno);
        return NULL;
    }
    arena_adopt(arena, path, remove_tree);
    return path;
}

// Whoever may rename what is in a folder could put machine code of their own in the cache's place.
static bool shelters(const char *folder)
{
    struct stat info;
    return stat(folder, &info) == 0 && (info.st_uid == geteuid() || info.st_uid == 0) &&
           (!(info.st_mode & S_IWOTH) || info.st_mode & S_ISVTX);
}

const char *os_cache_folder(bool make, Arena *arena)
{
    const char *base = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!base || *base != '/')
        base = home && *home == '/' ? path_join(home, ".cache", arena) : NULL;
    if (!base)
        return NULL;
    const char *folder = path_join(base, "touchstone", arena);
    if (make)
        mkdir(base, S_IRWXU);
    if (!shelters(base))
        return NULL;
    if (make)
        mkdir(folder, S_IRWXU);
    struct stat info;
    bool own = lstat(folder, &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid();
    return own && !(info.st_mode & (S_IRWXG | S_IRWXO)) ? folder : NULL;
}
