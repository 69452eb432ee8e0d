#include "scene/particles/system.h"
#include "scene/entries/transform.h"
#include "scene/particles/emission.h"
#include <string.h>

static const Param particle_rows[] = {
    {PARAM(Particle, position), .required = true, .unit = "units", .help = "The centre of the square."},
    {PARAM(Particle, size), .fallback = "0.1", .valid = AT_LEAST(0), .unit = "units", .help = "Its width."},
    {PARAM(Particle, rotation), .unit = "degrees", .absent = "0", .help = "Counter-clockwise on the screen."},
    {PARAM(Particle, age), .valid = BETWEEN(0, 1), .absent = "0", .help = "0 at birth, 1 at death."},
    {PARAM(Particle, offset), .absent = "[0, 0]", .help = "Added to the texture's UV."},
    {PARAM(Particle, color), .fallback = "[1, 1, 1, 1]", .valid = AT_LEAST(0), .help = "Its own RGBA tint."},
    {PARAM(Particle, velocity), .unit = "units a second", .absent = "[0, 0, 0]", .help = "For `stretch`."},
    {PARAM(Particle, speed), .valid = AT_LEAST(0), .unit = "units a second", .absent = "the velocity's length",
     .help = "For the colour by speed."},
    {PARAM(Particle, seconds), .valid = AT_LEAST(0), .unit = "seconds", .absent = "0",
     .help = "The time since birth, for a flipbook with `fps`."},
    {PARAM(Particle, frame), .valid = BETWEEN(0, 1e6), .absent = "0",
     .help = "The flipbook's frame at birth. With `cycles` 0 it is the frame shown."},
};

static void finish_particle(void *target, const Json *json, Reader *reader)
{
    (void)reader;
    Particle *particle = target;
    if (!json_member(json, "speed"))
        particle->speed = vec3_length(particle->velocity);
}

static const ParamTable particle_table = {TABLE(Particle, particle_rows),
                                          .name = "listed_particle",
                                          .title = "a particle",
                                          .help = "One particle of a list, as an engine dumps it.",
                                          .constant = true,
                                          .finish = finish_particle};

#define BIRTHS(field) PARAM(Emitter, field), .constant = true, .group = "Births"
#define RANGE(field) PARAM(Emitter, field), .uniform = true

static const Param emitter_rows[] = {
    {BIRTHS(seed), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 100}, .help = "Picks the random numbers."},
    {BIRTHS(start), .fallback = "0", .slider = {-10, 30}, .unit = "seconds",
     .help = "When the first particle is born. Start before 0 to be in full flow at 0."},
    {BIRTHS(burst), .fallback = "0", .valid = BETWEEN(0, MAX_LIVE_PARTICLES), .slider = {0, 1000},
     .help = "How many are born at once, at the start."},
    {BIRTHS(rate), .fallback = "10", .valid = BETWEEN(0, 1e9), .slider = {0, 2000}, .unit = "a second",
     .help = "How many follow."},
    {BIRTHS(duration), .absent = "for ever", .valid = AT_LEAST(0), .slider = {0, 30}, .unit = "seconds",
     .help = "How long they keep coming."},
    {BIRTHS(period), .absent = "once only", .valid = AT_LEAST(0.0001), .slider = {0.1, 30}, .unit = "seconds",
     .help = "Start again, with another burst, this often."},
    {BIRTHS(same_each_period), .fallback = "false",
     .help = "Each period gives the same particles, so that an animation loops without a seam."},
    {PARAM(Emitter, chance), .fallback = "1", .valid = BETWEEN(0, 1), .group = "Births",
     .help = "The share of the particles that appear. Give it keyframes to vary the flow."},
    {BIRTHS(life), .uniform = true, .fallback = "1", .valid = ABOVE(0), .slider = {0.05, 10}, .unit = "seconds",
     .help = "How long a particle lives: a number, or [least, most]."},

    {PARAM(Emitter, position), .fallback = "[0, 0, 0]", .slider = {-10, 10}, .unit = "units", .group = "Motion",
     .help = "Where particles are born."},
    {PARAM(Emitter, box), .fallback = "[0, 0, 0]", .uniform = true, .valid = AT_LEAST(0), .slider = {0, 10},
     .unit = "units", .group = "Motion", .help = "The size of a box about that point, which the births fill."},
    {PARAM(Emitter, direction), .fallback = "[0, 1, 0]", .slider = {-1, 1}, .group = "Motion",
     .help = "The axis of the cone in which they leave."},
    {PARAM(Emitter, spread), .fallback = "0", .valid = BETWEEN(0, 180), .unit = "degrees", .group = "Motion",
     .help = "The cone's half angle; 180 is every way."},
    {RANGE(speed), .fallback = "1", .slider = {0, 20}, .unit = "units a second", .group = "Motion",
     .help = "At birth: a number, or [least, most]."},
    {PARAM(Emitter, gravity), .fallback = "[0, 0, 0]", .slider = {-20, 20}, .unit = "units a second²",
     .group = "Motion", .help = "Acceleration, in world space."},
    {PARAM(Emitter, drag), .fallback = "0", .valid = AT_LEAST(0), .slider = {0, 10}, .unit = "a second",
     .group = "Motion", .help = "The rate at which velocity decays."},
    {PARAM_LIST(Emitter, spline, spline_count), .capacity = MAX_SPLINE_POINTS, .slider = {-10, 10}, .unit = "units",
     .group = "Motion", .help = "The 3n + 1 points of n cubic Bézier curves, measured from `position`."},
    {PARAM(Emitter, spline_mode), .choices = CHOICES("follow", "spawn"), .fallback = "\"follow\"", .group = "Motion",
     .help = "Whether particles run the spline's length in their life, or are born anywhere along it."},

    {RANGE(size), .fallback = "0.1", .valid = AT_LEAST(0), .slider = {0, 2}, .unit = "units", .group = "Look",
     .help = "The width at birth: a number, or [least, most]."},
    {PARAM(Emitter, growth), .fallback = "1", .valid = AT_LEAST(0), .slider = {0, 8}, .group = "Look",
     .help = "The width at death, over that at birth."},
    {PARAM_LIST(Emitter, size_over_life, size_over_life_count), .capacity = 64, .constant = true, .valid = AT_LEAST(0),
     .slider = {0, 2}, .group = "Look",
     .help = "A curve of [age, factor] points, with ages from 0 to 1, that multiplies the width."},
    {RANGE(rotation), .fallback = "0", .slider = {-360, 360}, .unit = "degrees", .group = "Look",
     .help = "The angle at birth: a number, or [least, most]."},
    {RANGE(spin), .fallback = "0", .slider = {-360, 360}, .unit = "degrees a second", .group = "Look",
     .help = "How fast it turns: a number, or [least, most]."},
    {PARAM(Emitter, color), .fallback = "[1, 1, 1, 1]", .valid = AT_LEAST(0), .group = "Look",
     .help = "An RGBA tint that a particle keeps for life."},
    {PARAM(Emitter, random_offset), .given = FIELD(Emitter, has_random_offset),
     .absent = "true, unless the texture's file is a sprite", .group = "Look",
     .help = "Give each particle a random UV offset, as suits a tiling texture."},
    {PARAM(Emitter, quantize), .fallback = "true", .group = "Look",
     .help = "Round age, speed and UV offset to the 8 bits of a vertex colour."},
};

static void finish_emitter(void *target, const Json *json, Reader *reader)
{
    Emitter *emitter = target;
    if (!json_member(json, "duration"))
        emitter->duration = INFINITY;
    if (!json_member(json, "period"))
        emitter->period = INFINITY;

    if (vec3_length(emitter->direction) == 0) {
        json_error(reader->report, json_member(json, "direction"), "has no length");
        report_remedy(reader->report, "for particles that start at rest, give \"speed\": 0");
    }
    if (emitter->spline_count && (emitter->spline_count < 4 || emitter->spline_count % 3 != 1)) {
        json_error(reader->report, json_member(json, "spline"), "needs 4, 7, 10, … points, but has %d",
                   emitter->spline_count);
        report_remedy(reader->report, "give a first point, then two handles and an end point for each curve");
    }

    for (int i = 0; i < emitter->size_over_life_count; i++) {
        float age = emitter->size_over_life[i].x;
        if (age > 1 || (i && age < emitter->size_over_life[i - 1].x)) {
            json_error(reader->report, json_member(json, "size_over_life"), "ages must rise from 0 to 1, but one is %g",
                       age);
            report_remedy(reader->report, "write it as in [[0, 0], [0.2, 1], [1, 0]]");
            break;
        }
    }

    // No span of one life holds more births than the first.
    Emission emission = emission_of(emitter);
    emission.start = 0;
    int64_t most = emission_count(&emission, max_float(emitter->life.x, emitter->life.y));
    if (most > MAX_LIVE_PARTICLES + 1) {
        json_error(reader->report, json, "%lld particles would be alive at once, and the limit is %d", (long long)most,
                   MAX_LIVE_PARTICLES);
        report_remedy(reader->report, "lower \"rate\", \"burst\" or \"life\"");
    }
}

static const ParamTable emitter_table = {
    TABLE(Emitter, emitter_rows),
    .name = "emitter",
    .title = "an emitter",
    .help = "Makes particles as a closed form of time. Keyframes are read at each particle's birth.",
    .animation = FIELD(Emitter, animation),
    .finish = finish_emitter};

#define LIST_ROW                                                                                            \
    PARAM_LIST(ParticleSystem, list, list_count), .table = &particle_table, .capacity = MAX_LIVE_PARTICLES, \
                                                  .help = "Particles taken from an engine."

static const Param system_rows[] = {
    {PARAM(ParticleSystem, name), .help = "For reports."},
    {PARAM(ParticleSystem, material), .refers = REFERS_MATERIAL, .required = true,
     .help = "A material of type `particle`."},
    {PARAM(ParticleSystem, parent), .refers = REFERS_OBJECT,
     .help = "An object that carries the list, or the emitter until each particle is born."},
    {BONE_ROW(ParticleSystem, bone)},
    {PARAM(ParticleSystem, sort), .fallback = "false", .help = "Draw the farthest first, not in order of birth."},
    {PARAM_POINTER(ParticleSystem, emitter), .table = &emitter_table, .help = "Makes the particles."},
    {LIST_ROW},
    {PARAM(ParticleSystem, file), .is_file = true,
     .help = "A JSON file that holds such a list. A run of # in its name stands for the frame's number."},
    {PARAM(ParticleSystem, fps), .fallback = "30", .valid = ABOVE_UP_TO(0, 1e6), .constant = true,
     .unit = "frames a second", .help = "The rate of the numbered files: file k is the one for time k / fps."},
};

const char *particle_frame_file(const ParticleSystem *system, double time, Arena *arena)
{
    if (!system->file)
        return NULL;
    const char *name = path_name(system->file); // only this is numbered: a folder may well be called C#
    int frame = (int)clamp_double(floor(time * system->fps + 0.5), 0, INT32_MAX);
    return arena_printf(arena, "%.*s%s", (int)(name - system->file), system->file, path_numbered(name, frame, arena));
}

bool particle_list_read(const char *path, const Particle **list, int *count, Arena *arena, Report *report)
{
    static const Param rows[] = {{LIST_ROW}};
    static const ParamTable table = {TABLE(ParticleSystem, rows), .name = "particle_file", .title = "a particle file"};

    const Json *json = json_read(path, arena, report);
    if (!json)
        return false;
    Json member = *json;
    member.key = "list";
    Json wrapper = {.type = JSON_OBJECT, .count = 1, .items = &member, .source = json->source};
    ParticleSystem system = {0};
    bool read = params_read_plain(&table, json_member(json, "list") ? json : &wrapper, &system, arena, report);
    *list = system.list;
    *count = system.list_count;
    return read;
}

static void finish_system(void *target, const Json *json, Reader *reader)
{
    ParticleSystem *system = target;
    if (!!system->emitter + !!json_member(json, "list") + !!system->file != 1) {
        json_error(reader->report, json, "needs exactly one of \"emitter\", \"list\" and \"file\"");
        report_remedy(reader->report, "\"emitter\": {} is a start; use a system for each source of particles");
    } else if (system->file && !strchr(path_name(system->file), '#')) {
        particle_list_read(system->file, &system->list, &system->list_count, reader->arena, reader->report);
        system->file = NULL;
    }
}

const ParamTable particle_system_table = {
    TABLE(ParticleSystem, system_rows), .name = "particle_system", .title = "a particle system",
    .help = "Particles that share a material. Systems draw in scene order.", .finish = finish_system};
