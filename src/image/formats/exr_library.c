#include "image/formats/exr_library.h"

Exr exr;

bool exr_open(const char *needed_by, Report *report)
{
    static OsLibrary library = {LIBRARY_OpenEXRCore, &exr, EXR_FUNCTIONS(OS_NAME)};
    return os_library(&library, needed_by, report);
}

static void stay_silent(exr_const_context_t file, exr_result_t code, const char *message)
{
    (void)file, (void)code, (void)message;
}

exr_context_initializer_t exr_settings(void *user_data)
{
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = stay_silent;
    settings.user_data = user_data;
    return settings;
}
