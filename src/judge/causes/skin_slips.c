// Slips in skinning and morphing, which move a mesh and so have no part of the light to be known by.
#include "judge/causes/diagnosis.h"

#include "scene/geometry/model.h"

// Of a difference that no mistake in shading is taken to make at an outline.
static const float bold_codes = 12;

static const Mesh *undeformed(const Pose *pose, int draw)
{
    return &part_of_draw(pose, &pose->draws[draw])->primitive->mesh;
}

const bool *deformed_objects(const Diagnosis *diagnosis)
{
    const Pose *pose = diagnosis->tolerance->pose;
    bool *deformed = NEW(diagnosis->arena, bool, pose->object_count + 1), any = false;
    for (int i = 0; i < pose->draw_count; i++)
        if (pose->draws[i].mesh != undeformed(pose, i))
            any = deformed[pose->draws[i].object + 1] = true;
    return any ? deformed : NULL;
}

static const Mesh *with_normals_of(const Mesh *mesh, const Mesh *source, Arena *arena)
{
    Mesh *copy = arena_copy(arena, mesh, 1, sizeof *mesh);
    copy->vertices = arena_copy(arena, mesh->vertices, (size_t)mesh->vertex_count, sizeof(Vertex));
    for (int i = 0; i < mesh->vertex_count; i++)
        copy->vertices[i].normal = source->vertices[i].normal;
    return copy;
}

void try_skin_slips(Diagnosis *diagnosis)
{
    const Pose *exact = diagnosis->tolerance->pose;
    for (int only_normals = 0; only_normals < 2 && !exact->crowd && !diagnosis_is_solved(diagnosis); only_normals++) {
        Altered copy = diagnosis_alter(diagnosis);
        for (int i = 0; i < exact->draw_count; i++)
            if (copy.draws[i].mesh != undeformed(exact, i))
                copy.draws[i].mesh = only_normals
                                         ? with_normals_of(copy.draws[i].mesh, undeformed(exact, i), diagnosis->scratch)
                                         : undeformed(exact, i);
        diagnosis_try(diagnosis, (Guess){diagnosis_draw(diagnosis, &copy.pose, NULL)}, "skinning_missing",
                      only_normals ? "skinning and morphing leave the normals as they were"
                                   : "skinning and morphing are not done");
    }
}

static float distance_between(const float a[3], const float b[3])
{
    return max_float(max_float(fabsf(a[0] - b[0]), fabsf(a[1] - b[1])), fabsf(a[2] - b[2]));
}

bool outlines_are_deformed(Diagnosis *diagnosis, const bool *deformed)
{
    Altered copy = diagnosis_alter(diagnosis);
    for (Draw *draw = copy.draws; draw < copy.draws + copy.pose.draw_count; draw++)
        if (deformed[draw->object + 1])
            draw_hide(draw);
    const Image *behind = diagnosis_draw(diagnosis, &copy.pose, NULL);
    double wrong[2] = {0}, all[2] = {0}, uncovered = 0, covered = 0; // on other things, and on such meshes
    for (int i = 0; i < diagnosis->pixels.count; i++) {
        const SampledPixel *pixel = &diagnosis->pixels.items[i];
        bool is_own = deformed[pixel->object_id];
        all[is_own] += pixel->weight;
        wrong[is_own] += pixel->is_wrong ? pixel->weight : 0;
        if (!pixel->is_wrong || distance_between(pixel->test, pixel->exact) < bold_codes)
            continue;
        const float *there = (const float *)&behind->colors[(size_t)pixel->y * behind->width + pixel->x];
        uncovered += is_own && distance_between(pixel->test, there) < 2 ? pixel->weight : 0;
        covered += pixel->object_id == 0 ? pixel->weight : 0;
    }
    double total = wrong[0] + wrong[1];
    bool others_are_right = wrong[0] * all[1] < 0.5 * wrong[1] * all[0];
    return others_are_right && (uncovered > 0.03 * total || (covered > 0.1 * total && covered > 0.8 * wrong[0]));
}
