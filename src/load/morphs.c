#include "load/morphs.h"

#include "load/names.h"
#include <stdlib.h>
#include <string.h>

// A key is a name or, if no morph has that name, an index.
static int find_morph(const Model *model, const Json *member, Reader *reader)
{
    Json wanted = *member;
    bool is_index = *member->key && !member->key[strspn(member->key, "0123456789")];
    for (int i = 0; is_index && i < model->morphs.count; i++)
        is_index = strcmp(model->morphs.items[i], member->key) != 0;
    wanted.type = is_index ? JSON_NUMBER : JSON_STRING;
    if (is_index)
        wanted.number = strtod(member->key, NULL);
    else
        wanted.string = member->key;
    return FIND_NAMED(&wanted, "morph of this model", model->morphs, reader->arena, reader->report);
}

void morphs_read(ObjectEntry *object, Reader *reader)
{
    const Json *morphs = object->morphs;
    if (!morphs)
        return;
    if (morphs->type != JSON_OBJECT) {
        json_wrong(reader->report, morphs, "weights by name or index, such as {\"smile\": 0.5, \"2\": 1}");
        return;
    }
    Animation *animation = NULL;
    for (int i = 0; i < morphs->count && reader->report->error_count < MANY_ERRORS; i++) {
        const Json *member = &morphs->items[i];
        MorphSetting setting = {find_morph(object->model, member, reader)};
        if (setting.morph < 0 || member->type == JSON_NULL)
            continue;
        Spot spot = {&animation, (size_t)object->morph_settings.count * sizeof setting};
        param_read_number(&morph_weight_row, member, &setting, spot, reader);
        ARRAY_PUSH(reader->arena, &object->morph_settings, setting);
    }
    object->morph_animation = animation;
}
