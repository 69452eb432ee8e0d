#include "base/os_file.h"

#include <errno.h>

// NULL where the user is not to blame.
static const char *remedy_of_mistake(int error)
{
    switch (error) {
    case ENOENT:
    case ENAMETOOLONG:
    case EINVAL:
    case ELOOP:
    case ENXIO:
        return "check the path";
    case ENOTDIR:
    case EEXIST:
        return "a file stands where the path needs a folder";
    case EISDIR:
        return "name a file, not a folder";
    case EACCES:
    case EPERM:
    case EROFS:
    case ENOEXEC:
        return "check its permissions and those of its folder";
    default:
        return NULL;
    }
}

bool os_report(Report *report, const char *path, const char *verb, int error)
{
    const char *remedy = remedy_of_mistake(error);
    (remedy ? report_error : report_failure)(report, "%s: cannot %s: %s", path, verb, os_error_text(error));
    if (error == ENOSPC || error == EDQUOT || error == EFBIG)
        remedy = "free some space or write somewhere else; the old file, if any, is unharmed";
    if (error == EBUSY)
        remedy = "close the program that has it open; the old file, if any, is unharmed";
    return remedy && report_remedy(report, "%s", remedy);
}
