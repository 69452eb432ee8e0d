#include "scene/particles/emitter.h"
#include "lanes/functions.h"
#include "lanes/vec3v.h"

// Particle i draws rand(seed, i, k) for each of these k. Stored scenes depend on the numbers.
enum {
    DRAW_LIFE,
    DRAW_SPEED,
    DRAW_SIZE,
    DRAW_ROTATION,
    DRAW_SPIN,
    DRAW_CONE_HEIGHT,
    DRAW_CONE_ANGLE,
    DRAW_BOX_X,
    DRAW_BOX_Y,
    DRAW_BOX_Z,
    DRAW_OFFSET_U,
    DRAW_OFFSET_V,
    DRAW_SPLINE,
    DRAW_FRAME,
    DRAW_CHANCE
};

// Particles side by side.
typedef struct {
    double birth[LANES];
    uintv hash;
    floatv seconds, life, age;
    maskv alive;

    Launch launch[LANES]; // only the first, unless they differ
    bool launches_differ;
    floatv along;           // its curve of the spline, 0..1
    Vec3 control[LANES][4]; // that curve's points
} Brood;

LANES_INLINE floatv draw(const Brood *brood, int k)
{
    return random_value(random_key(brood->hash, splat_int(k)));
}

LANES_INLINE floatv launch_number(const Brood *brood, const float *first)
{
    return brood->launches_differ ? gather(first, lane_index() * (int)(sizeof(Launch) / sizeof(float))) : splat(*first);
}

static vec3v launch_vector(const Brood *brood, const Vec3 *first)
{
    return (vec3v){launch_number(brood, &first->x), launch_number(brood, &first->y), launch_number(brood, &first->z)};
}

static floatv launch_range(const Brood *brood, const Vec2 *first, int k)
{
    return mixv(launch_number(brood, &first->x), launch_number(brood, &first->y), draw(brood, k));
}

// Spare lanes repeat the last particle, and are not alive.
static void find_ages(const EmitterRun *run, int64_t first, int count, Brood *brood)
{
    const Emitter *emitter = run->system->emitter;
    uint32_t keys[LANES];
    float seconds[LANES], chance[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        int64_t number = first + min_int(lane, count - 1);
        keys[lane] = (uint32_t)(emitter->same_each_period ? number % run->emission.per_period : number);
        brood->birth[lane] = emission_birth(&run->emission, number);
        seconds[lane] = (float)(run->time - brood->birth[lane]);
        chance[lane] = emitter->chance;
        if (run->chance)
            track_apply(run->chance, brood->birth[lane], &chance[lane]);
    }
    brood->hash = random_key(random_key((uintv){0}, splat_int(emitter->seed)), load_int(keys));
    brood->seconds = load(seconds);
    brood->life = mixv(emitter->life.x, emitter->life.y, draw(brood, DRAW_LIFE));
    brood->age = saturate(brood->seconds / brood->life);
    brood->alive =
        first_lanes(count) & less(brood->seconds, brood->life) & less(draw(brood, DRAW_CHANCE), load(chance));
}

// The last launch that was worked out: a burst shares one.
typedef struct {
    double birth;
    Launch launch;
    const Vec3 *spline;
} LastLaunch;

static void find_launches(const EmitterRun *run, Brood *brood, LastLaunch *last, Arena *scratch)
{
    const Emitter *emitter = run->system->emitter;
    int curves = emitter->spline_count / 3;
    floatv x = (float)curves * (emitter->spline_mode == SPLINE_FOLLOW ? brood->age : draw(brood, DRAW_SPLINE));
    intv curve = minv(to_int(x), curves - 1);
    brood->along = x - to_float(curve);
    brood->launches_differ = run->launch_varies;
    brood->launch[0] = last->launch;
    for (int lane = 0; lane < LANES; lane++) {
        if (run->launch_varies) {
            if (brood->birth[lane] != last->birth && mask_bits(brood->alive) >> lane & 1) {
                last->birth = brood->birth[lane];
                last->launch = emitter_launch(run, last->birth, &last->spline, scratch);
            }
            brood->launch[lane] = last->launch;
        }
        if (curves)
            memcpy(brood->control[lane], last->spline + 3 * curve[lane], sizeof brood->control[lane]);
    }
}

// De Casteljau's construction.
static vec3v bezier(const Brood *brood, vec3v *slope)
{
    vec3v points[4];
    intv lanes = lane_index() * (4 * 3);
    for (int i = 0; i < 4; i++) {
        const Vec3 *first = &brood->control[0][i];
        points[i] = (vec3v){gather(&first->x, lanes), gather(&first->y, lanes), gather(&first->z, lanes)};
    }
    for (int count = 3; count > 1; count--)
        for (int i = 0; i < count; i++)
            points[i] = mix3(points[i], points[i + 1], brood->along);
    *slope = scale(sub(points[1], points[0]), splat(3));
    return mix3(points[0], points[1], brood->along);
}

static vec3v parent_to_world(const Brood *brood, vec3v v)
{
    const Vec3 *axes = brood->launch->axes;
    vec3v sum = scale(launch_vector(brood, &axes[0]), v.x);
    sum = add_scaled(sum, launch_vector(brood, &axes[1]), v.y);
    return add_scaled(sum, launch_vector(brood, &axes[2]), v.z);
}

static vec3v first_velocity(const Brood *brood)
{
    const Launch *launch = brood->launch;
    floatv z = mixv(1, launch_number(brood, &launch->cos_spread), draw(brood, DRAW_CONE_HEIGHT));
    floatv radius = sqrtv(maxv(1 - z * z, 0)), turns = draw(brood, DRAW_CONE_ANGLE);
    vec3v way = scale(launch_vector(brood, &launch->direction), z);
    way = add_scaled(way, launch_vector(brood, &launch->across[0]), radius * cos_turns(turns));
    way = add_scaled(way, launch_vector(brood, &launch->across[1]), radius * sin_turns(turns));
    return scale(way, launch_range(brood, &launch->speed, DRAW_SPEED));
}

// p = p0 + v0·a + g·b, with a = (1 − e^(−kτ))/k and b = (τ − a)/k.
static vec3v fly(const Emitter *emitter, const Brood *brood, vec3v *velocity)
{
    const Launch *launch = brood->launch;
    floatv k = launch_number(brood, &launch->drag), tau = brood->seconds, x = k * tau, decay = expv(-x);
    // Both cancel badly while kτ is small, where the series takes over.
    floatv series = POLYNOMIAL(-x, 1 / 2.f, 1 / 6.f, 1 / 24.f, 1 / 120.f, 1 / 720.f, 1 / 5040.f, 1 / 40320.f);
    floatv a = choose(less(x, 0.5f), tau * (1 - x * series), (1 - decay) / k);
    floatv b = choose(less(x, 0.5f), tau * tau * series, (tau - a) / k);

    vec3v v0 = first_velocity(brood), g = launch_vector(brood, &launch->gravity);
    *velocity = add_scaled(scale(v0, decay), g, a);

    vec3v in_box = {draw(brood, DRAW_BOX_X) - 0.5f, draw(brood, DRAW_BOX_Y) - 0.5f, draw(brood, DRAW_BOX_Z) - 0.5f};
    vec3v local = add(launch_vector(brood, &launch->position), mul(launch_vector(brood, &launch->box), in_box));
    if (emitter->spline_count) {
        vec3v slope;
        local = add(local, bezier(brood, &slope));
        int curves = emitter->spline_count / 3;
        if (emitter->spline_mode == SPLINE_FOLLOW)
            *velocity = add_scaled(*velocity, parent_to_world(brood, slope), (float)curves / brood->life);
    }
    vec3v p0 = add(launch_vector(brood, &launch->origin), parent_to_world(brood, local));
    return add_scaled(add_scaled(p0, v0, a), g, b);
}

static floatv uv_offset(const EmitterRun *run, const Brood *brood, int k)
{
    if (!run->random_offset)
        return splat(0);
    return run->system->emitter->quantize ? floorv(254 * draw(brood, k)) / 255 : draw(brood, k);
}

// Straight lines join the points, and the ends hold.
static floatv on_curve(const Vec2 *points, int count, floatv x)
{
    floatv y = splat(points[0].y);
    for (const Vec2 *to = points + 1; to < points + count; to++) {
        floatv between = mixv(to[-1].y, to->y, (x - to[-1].x) / (to->x - to[-1].x));
        y = choose(less(x, to[-1].x), y, choose(less(x, to->x), between, to->y));
    }
    return y;
}

static void write_particles(const EmitterRun *run, const Brood *brood, Particle *out)
{
    const Emitter *emitter = run->system->emitter;
    const Launch *launch = brood->launch;
    vec3v velocity, p = fly(emitter, brood, &velocity);
    floatv size =
        launch_range(brood, &launch->size, DRAW_SIZE) * mixv(1, launch_number(brood, &launch->growth), brood->age);
    if (emitter->size_over_life_count)
        size *= on_curve(emitter->size_over_life, emitter->size_over_life_count, brood->age);
    floatv rotation = launch_range(brood, &launch->rotation, DRAW_ROTATION) +
                      launch_range(brood, &launch->spin, DRAW_SPIN) * brood->seconds;
    floatv age = emitter->quantize ? floorv(255 * brood->age) / 255 : brood->age;
    floatv speed = sqrtv(length_squared(velocity)), frame = floorv((float)run->start_frames * draw(brood, DRAW_FRAME));
    floatv u = uv_offset(run, brood, DRAW_OFFSET_U), v = uv_offset(run, brood, DRAW_OFFSET_V);
    FOR_EACH_BIT (i, mask_bits(brood->alive))
        *out++ = (Particle){.position = {p.x[i], p.y[i], p.z[i]},
                            .velocity = {velocity.x[i], velocity.y[i], velocity.z[i]},
                            .size = size[i],
                            .rotation = rotation[i],
                            .age = age[i],
                            .seconds = brood->seconds[i],
                            .speed = speed[i],
                            .frame = frame[i],
                            .offset = {u[i], v[i]},
                            .color = launch[brood->launches_differ ? i : 0].color};
}

int ISA_NAME(emit_particles)(const EmitterRun *run, int64_t first, int count, Particle *out, Arena *scratch)
{
    LastLaunch last = {.birth = run->time};
    if (out)
        last.launch = emitter_launch(run, last.birth, &last.spline, scratch);
    int living = 0;
    for (int done = 0; done < count; done += LANES) {
        Brood brood;
        find_ages(run, first + done, count - done, &brood);
        if (out && any(brood.alive)) {
            find_launches(run, &brood, &last, scratch);
            write_particles(run, &brood, out + living);
        }
        living += __builtin_popcount(mask_bits(brood.alive));
    }
    return living;
}
