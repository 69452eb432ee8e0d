#include "allowed.h"

bool features_ask_for(const Key *key, const char *list, const char *item)
{
    const Json *items = json_member(key->draft->features, list);
    for (int i = 0; items && json_is_list(items) && i < items->count; i++) {
        Json listed = json_item(items, i);
        if (strcmp(item, listed.type == JSON_STRING ? listed.string : json_text(&listed, key_arena(key))) == 0)
            return true;
    }
    return false;
}

bool features_allow(const Key *key, const char *list, const char *item)
{
    return !json_member(key->draft->features, list) || features_ask_for(key, list, item);
}

const char *roll_allowed(Key *key, const char *list, const char *const *choices)
{
    Strings allowed = {0};
    for (const char *const *choice = choices; *choice; choice++)
        if (features_allow(key, list, *choice))
            ARRAY_PUSH(key_arena(key), &allowed, *choice);
    return allowed.count ? allowed.items[roll_below(key, (int)allowed.count)] : choices[0];
}
