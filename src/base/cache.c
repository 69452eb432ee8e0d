#include "base/cache.h"

#include "base/hash.h"
#include "base/os_file.h"
#include <inttypes.h>

enum { KEPT_SECONDS = 30 * 24 * 3600, NAME_LENGTH = 16 };

static const char *entry_path(const char *folder, const char *key, Arena *arena)
{
    return arena_printf(arena, "%s/%0*" PRIx64, folder, NAME_LENGTH, hash_string(0, key));
}

// An entry is the value's checksum, the key with its zero byte, and the value.
bool cache_get(const char *key, Arena *arena, Bytes *value)
{
    const char *folder = os_cache_folder(false, arena);
    uint64_t checksum;
    size_t key_size = strlen(key) + 1, head = sizeof checksum + key_size;
    Bytes entry;
    if (!folder || !file_read(entry_path(folder, key, arena), arena, &entry, NEW(arena, Report, 1)) ||
        entry.size < head)
        return false;
    *value = (Bytes){entry.data + head, entry.size - head};
    memcpy(&checksum, entry.data, sizeof checksum);
    return memcmp(entry.data + sizeof checksum, key, key_size) == 0 &&
           checksum == hash_bytes(0, value->data, value->size);
}

void cache_put(const char *key, Bytes value, Arena *scratch)
{
    const char *folder = os_cache_folder(true, scratch);
    Report *unread = NEW(scratch, Report, 1);
    Strings names = {0};
    if (!folder || !folder_list(folder, scratch, &names, unread))
        return;
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = path_join(folder, name, scratch);
        if (strspn(name, "0123456789abcdef") == NAME_LENGTH && !name[NAME_LENGTH] && file_age(path) > KEPT_SECONDS)
            file_remove(path, unread);
    }
    uint64_t checksum = hash_bytes(0, value.data, value.size);
    const Bytes pieces[] = {
        {(const uint8_t *)&checksum, sizeof checksum}, {(const uint8_t *)key, strlen(key) + 1}, value};
    file_write(entry_path(folder, key, scratch), pieces, COUNT_OF(pieces), unread);
}
