// A cache in the scratch folder.
#pragma once

#include "base/cache.h"
#include "support/test.h"

// Returns the cache's folder, which does not exist yet.
static inline const char *empty_cache(void)
{
    use_cache_in(scratch_path("cache"));
    return scratch_path("cache/touchstone");
}

static inline Strings entries(const char *folder)
{
    Strings names = {0};
    folder_list(folder, test_arena(), &names, &(Report){0});
    for (int i = 0; i < names.count; i++)
        names.items[i] = path_join(folder, names.items[i], test_arena());
    return names;
}

static inline void put(const char *key, const char *value)
{
    cache_put(key, bytes_of_string(value), test_arena());
}

static inline const char *get(const char *key)
{
    Bytes value;
    return cache_get(key, test_arena(), &value) ? test_printf("%.*s", (int)value.size, value.data) : "nothing";
}
