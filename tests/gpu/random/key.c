#include "key.h"

#include "base/hash.h"
#include "math/random.h"
#include <stdio.h>
#include <stdlib.h>

Arena *key_arena(const Key *key)
{
    return key->draft->writer.text.arena;
}

Key key_in(const Key *parent, const char *name)
{
    return (Key){parent->draft, name,
                 *parent->path ? arena_printf(key_arena(parent), "%s.%s", parent->path, name) : name};
}

Key key_at(const Key *list, int index)
{
    return (Key){list->draft, NULL, arena_printf(key_arena(list), "%s.%d", list->path, index)};
}

float roll(Key *key, float low, float high)
{
    Draft *draft = key->draft;
    if (key->rolls == 0)
        ARRAY_PUSH(key_arena(key), &draft->paths, key->path);
    uint32_t place = (uint32_t)hash_bytes(0, key->path, strlen(key->path));
    bool is_changed = draft->changed && strcmp(draft->changed, key->path) == 0;
    uint32_t count = key->rolls++;
    return low + (high - low) * RANDOM(draft->seed, draft->attempt, place, is_changed, count);
}

float roll_by_ratio(Key *key, float low, float high)
{
    return expf(roll(key, logf(low), logf(high)));
}

int roll_below(Key *key, int count)
{
    return min_int((int)roll(key, 0, (float)count), count - 1);
}

bool roll_chance(Key *key, float chance)
{
    return roll(key, 0, 1) < chance;
}

Vec3 roll_in_cube(Key *key, float half_side)
{
    float x = roll(key, -half_side, half_side), y = roll(key, -half_side, half_side);
    return (Vec3){x, y, roll(key, -half_side, half_side)};
}

void key_open(const Key *key, char bracket)
{
    put_open(&key->draft->writer, key->name, bracket);
}

void key_close(const Key *key, char bracket)
{
    put_close(&key->draft->writer, bracket);
}

static float shortened(float number)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.4g", number);
    return strtof(digits, NULL);
}

void key_put_number(const Key *key, float number)
{
    put_float(&key->draft->writer, key->name, shortened(number));
}

void key_put_numbers(const Key *key, const float *numbers, int count)
{
    float *shorter = NEW(key_arena(key), float, count);
    for (int i = 0; i < count; i++)
        shorter[i] = shortened(numbers[i]);
    put_floats(&key->draft->writer, key->name, shorter, (size_t)count);
}

void key_put_vec3(const Key *key, Vec3 v)
{
    key_put_numbers(key, (float[]){v.x, v.y, v.z}, 3);
}

void key_put_string(const Key *key, const char *string)
{
    put_string(&key->draft->writer, key->name, string);
}

void key_put_bool(const Key *key, bool value)
{
    put_bool(&key->draft->writer, key->name, value);
}

void key_roll_number(Key *key, float low, float high)
{
    key_put_number(key, roll_by_ratio(key, low, high));
}
