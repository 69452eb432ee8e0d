// A scene's keys, as they are rolled and written. Each key has random numbers of its own, which follow from the seed
// and its path. So one key can be rolled anew while all the others stay, and a new row in a table disturbs no other.
#pragma once

#include "json/json.h"
#include "json/writer.h"

typedef struct {
    uint32_t seed, attempt;
    const char *changed;  // the path of the key that is rolled anew, or NULL
    const Json *features; // as allowed.h describes them, or NULL for all that the GL back end draws
    float scale;          // of every length in the scene
    Writer writer;
    Strings paths; // of the keys that rolled something
} Draft;

typedef struct {
    Draft *draft;
    const char *name; // NULL in a list
    const char *path; // as --set takes it
    uint32_t rolls;
} Key;

Arena *key_arena(const Key *key);
Key key_in(const Key *parent, const char *name);
Key key_at(const Key *list, int index);

// For a key that is used once: roll(KEY(&camera, "fov"), 10, 90).
#define KEY(parent, name) ((Key[]){key_in(parent, name)})

float roll(Key *key, float low, float high);
float roll_by_ratio(Key *key, float low, float high); // as likely to be doubled as halved
int roll_below(Key *key, int count);
bool roll_chance(Key *key, float chance);
Vec3 roll_in_cube(Key *key, float half_side);

#define ROLL_AMONG(key, Type, ...) \
    ((Type[]){__VA_ARGS__})[roll_below(key, (int)(sizeof((Type[]){__VA_ARGS__}) / sizeof(Type)))]

// Writing the key's value. Numbers keep four digits, so that people can read the scene.
void key_open(const Key *key, char bracket);
void key_close(const Key *key, char bracket);
void key_put_number(const Key *key, float number);
void key_put_numbers(const Key *key, const float *numbers, int count);
void key_put_vec3(const Key *key, Vec3 v);
void key_put_string(const Key *key, const char *string);
void key_put_bool(const Key *key, bool value);

// Rolls by ratio, and writes.
void key_roll_number(Key *key, float low, float high);
