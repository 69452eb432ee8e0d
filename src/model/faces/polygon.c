#include "model/faces/polygon.h"

typedef struct {
    const Vertex *vertices;
    const uint32_t *corners;
    Vec3 normal;
    uint16_t next[MAX_POLYGON_CORNERS]; // the ring of corners that are left
} Polygon;

static Vec3 position(const Polygon *polygon, int corner)
{
    return polygon->vertices[polygon->corners[corner]].position;
}

// Positive if the path a, b, c turns the way that the polygon does.
static float turn(const Polygon *polygon, int a, int b, int c)
{
    Vec3 origin = position(polygon, a);
    return vec3_dot(polygon->normal,
                    vec3_cross(vec3_sub(position(polygon, b), origin), vec3_sub(position(polygon, c), origin)));
}

// Whether the two corners after `a` make a triangle with it that holds no other corner.
static bool starts_ear(const Polygon *polygon, int a)
{
    int b = polygon->next[a], c = polygon->next[b];
    if (turn(polygon, a, b, c) < 0)
        return false;
    for (int p = polygon->next[c]; p != a; p = polygon->next[p])
        if (turn(polygon, c, a, p) >= 0 && turn(polygon, a, b, p) > 0 && turn(polygon, b, c, p) > 0)
            return false;
    return true;
}

void polygon_triangulate(const Vertex *vertices, const uint32_t *corners, int count, uint32_t *triangles)
{
    Polygon polygon;
    polygon.vertices = vertices, polygon.corners = corners;
    Vec3 area = {0, 0, 0}, origin = position(&polygon, 0);
    for (int i = 0; i < count; i++) {
        int next = polygon.next[i] = i + 1 < count ? i + 1 : 0;
        area = vec3_add(
            area, vec3_cross(vec3_sub(position(&polygon, i), origin), vec3_sub(position(&polygon, next), origin)));
    }
    polygon.normal = vec3_unit(area);

    // A polygon that crosses itself may have no ear. Once a whole lap finds none, the rest is a fan.
    bool tangled = false;
    for (int left = count, a = 0; left >= 3; left--) {
        for (int tries = 0; left > 3 && !tangled && !starts_ear(&polygon, a); a = polygon.next[a])
            tangled = ++tries == left;
        int b = polygon.next[a], c = polygon.next[b];
        *triangles++ = corners[a], *triangles++ = corners[b], *triangles++ = corners[c];
        polygon.next[a] = c;
    }
}
