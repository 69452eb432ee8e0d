// What must hold for any model file: it is refused with a message, or it gives a model that can be posed, smoothed and
// framed.
#pragma once

#include "json/json.h"
#include "model/import.h"
#include "model/showcase.h"
#include "scene/geometry/smoothing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room); // absent in a replay

// Most changes of bytes only break a text, so three times in four one of its numbers is swapped for another.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char *const numbers[] = {"0",          "1",    "2",     "3",     "4",    "5",     "6",
                                          "7",          "8",    "12",    "-1",    "0.5",  "256",   "5120",
                                          "5121",       "5122", "5123",  "5125",  "5126", "65536", "268435456",
                                          "4294967295", "1e30", "-1e30", "1e-30", "{}",   "[]"};
    const char *number = numbers[seed / 4 % COUNT_OF(numbers)];
    size_t start = size > 0 ? 1 + seed / 128 % size : 1, length = strlen(number);
    while (start < size && !(isdigit(data[start]) && strchr(":,[ /", data[start - 1])))
        start++;
    if (seed % 4 == 0 || start >= size || size + length > room)
        return LLVMFuzzerMutate(data, size, room);
    size_t end = start;
    while (end < size && !strchr(",]} /\n", data[end]))
        end++;
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = number[i];
    return size - (end - start) + length;
}

static inline void check_model(const Model *model, Arena *arena, Report *report)
{
    for (int clip = 0; clip < model->clips.count; clip++)
        if (model_pose(model, clip, 0.3, SKIN_INVERSE_TRANSPOSE, arena).part_count != model->rest.part_count)
            abort();
    MorphSettings morphs = {0};
    for (int morph = 0; morph < model->morphs.count; morph++)
        ARRAY_PUSH(arena, &morphs, (MorphSetting){morph, 0.7f});
    model_pose_in(model_smoothed(model, 60, arena, arena), &(Stance){.clip = -1, .morphs = morphs}, NULL, arena);
    for (int i = 0; i < model->rest.part_count; i++)
        for (int variant = -1; variant < model->variants.count; variant++)
            if ((unsigned)model_part_material(&model->rest.parts[i], variant) >= (unsigned)model->materials.count)
                abort();
    const char *scene = model_showcase(
        "input.glb", &(ObjectEntry){.model = model, .clip_index = model->clips.count ? 0 : -1, .clip_speed = 1}, 1.5,
        arena);
    if (!json_parse((Bytes){(const uint8_t *)scene, strlen(scene)}, "showcase", arena, report))
        abort();
}

// Any `materials` lie beside it, as a.mtl.
static inline void check_import(const char *name, Bytes file, Bytes materials)
{
    Arena arena = {0};
    Report report = {0};
    const char *folder = folder_temporary(&arena, &report);
    if (!folder || !file_write(path_join(folder, name, &arena), &file, 1, &report) ||
        (materials.data && !file_write(path_join(folder, "a.mtl", &arena), &materials, 1, &report)))
        abort();
    const Model *model = model_import(path_join(folder, name, &arena), -1, &(Strings){0}, &arena, &report);
    if (!model == (report.status == STATUS_OK))
        abort();
    if (model)
        check_model(model, &arena, &report);
    arena_free(&arena);
}
