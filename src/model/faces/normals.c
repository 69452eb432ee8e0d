// Normals for faces that bring none.
#include "model/faces/faces.h"

#include "math/portable.h"

// A point that more groups than this meet at gives the rest a normal for each face.
enum { MOST_GROUPS_AT_A_POINT = 64 };

static Vec3 edge_between(const FaceMesh *faces, int from, int to)
{
    const double *a = faces->points.items + 3 * (size_t)faces->corners.items[from];
    const double *b = faces->points.items + 3 * (size_t)faces->corners.items[to];
    return (Vec3){(float)(b[0] - a[0]), (float)(b[1] - a[1]), (float)(b[2] - a[2])};
}

Vec3 face_normal(const FaceMesh *faces, int face)
{
    int first = face_start(faces, face);
    Vec3 area = {0, 0, 0};
    for (int corner = first + 2; corner < faces->ends.items[face]; corner++)
        area = vec3_add(area, vec3_cross(edge_between(faces, first, corner - 1), edge_between(faces, first, corner)));
    return isfinite(area.x + area.y + area.z) ? vec3_unit(area) : (Vec3){0, 0, 0};
}

static float angle_at(const FaceMesh *faces, int corner, int first, int end)
{
    Vec3 a = vec3_unit(edge_between(faces, corner, corner + 1 < end ? corner + 1 : first));
    Vec3 b = vec3_unit(edge_between(faces, corner, corner > first ? corner - 1 : end - 1));
    return (float)portable_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

// The faces of one group at one point.
typedef struct {
    int group, earlier; // the point's sum before this one, + 1
} Sum;

void faces_smooth(FaceMesh *faces, const int *groups, Arena *arena)
{
    CornerValues *old = &faces->values[OF_NORMALS];
    ARRAY(Vec3) normals = {0};
    ARRAY(Sum) sums = {0};
    int *of_corner = NULL, *latest = NULL;
    for (int face = 0; face < faces->ends.count; face++) {
        int first = face_start(faces, face), end = faces->ends.items[face];
        if (groups[face] == 0 || end - first < 3 || corner_value(faces, OF_NORMALS, first))
            continue;
        if (!of_corner) {
            of_corner = NEW_UNSET(arena, int, faces->corners.count);
            for (int i = 0; i < faces->corners.count; i++)
                of_corner[i] = !corner_value(faces, OF_NORMALS, i) ? -1
                               : old->of_corner                    ? old->of_corner[i]
                                                                   : faces->corners.items[i];
            normals.items = arena_copy(arena, old->items, normals.count = normals.capacity = old->count, sizeof(Vec3));
            latest = NEW(arena, int, faces->points.count / 3);
        }
        Vec3 normal = face_normal(faces, face);
        for (int corner = first; corner < end; corner++) {
            int *head = &latest[faces->corners.items[corner]], sum = *head;
            for (int tries = 1; sum && sums.items && sums.items[sum - 1].group != groups[face]; tries++)
                sum = tries < MOST_GROUPS_AT_A_POINT ? sums.items[sum - 1].earlier : 0;
            if (!sum) {
                ARRAY_PUSH(arena, &sums, (Sum){groups[face], *head});
                ARRAY_PUSH(arena, &normals, (Vec3){0, 0, 0});
                sum = *head = sums.count;
            }
            Vec3 *total = &normals.items[of_corner[corner] = old->count + sum - 1];
            *total = vec3_add(*total, vec3_scale(normal, angle_at(faces, corner, first, end)));
        }
    }
    if (of_corner)
        *old = (CornerValues){(const float *)normals.items, normals.count, of_corner};
}
