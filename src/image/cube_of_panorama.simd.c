// An environment's filter. Sampling would scatter a sun into fireflies, so each texel sums the whole sphere instead:
//
//     mean of L(l), weighted by D(h)·max(n·l, 0)        D: GGX;  h = unit(n + l)
//
// which is what Karis's sampling converges to. To make that quick, light from far off the lobe's peak is gathered into
// larger and larger patches, each placed at the centre of its light, as in a Barnes–Hut tree.
#include "base/parallel.h"
#include "image/cube_paint.h"
#include "image/panorama_lanes.h"

enum { COARSEST = 8, TREE_DEPTHS = 5, FINEST = COARSEST << (TREE_DEPTHS - 1), LARGEST_CUBE = 512 };

// A patch is split unless its radius is below this share of its distance from the block, plus α.
#define OPENING 0.4f

typedef struct {
    const Image *panorama;
    int reads; // a side of a texel
} Resampling;

static void paint_resampled(const void *context, const CubeBlock *block, vec3v *colors)
{
    const Resampling *job = context;
    float step = 1.0f / (float)job->reads;
    for (int i = 0; i < block->packet_count; i++) {
        vec3v sum = {0};
        for (int row = 0; row < job->reads; row++) {
            for (int column = 0; column < job->reads; column++) {
                floatv x = to_float(block->x[i]) + ((float)column + 0.5f) * step;
                floatv y = to_float(block->y[i]) + ((float)row + 0.5f) * step;
                sum = add(sum, panorama_read(job->panorama, cube_direction(block->face, block->size, x, y)));
            }
        }
        colors[i] = scale(sum, splat(step * step));
    }
}

typedef struct {
    Vec3 direction; // unit
    float solid_angle;
    Vec3 power;   // light times solid angle
    float weight; // in its parent's direction
} Patch;

// At each depth, the patches of each face in turn, row by row, COARSEST << depth a side.
typedef struct {
    CubeLevel leaves;
    int leaf_depth;
    Patch *patches[TREE_DEPTHS];
} Tree;

static Patch *patch_at(const Tree *tree, int depth, int face, int x, int y)
{
    int size = COARSEST << depth;
    return tree->patches[depth] + (face * size + y) * size + x;
}

static void plant_leaves(const Tree *tree, int face)
{
    int size = tree->leaves.size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x += LANES) {
            vec3v d = cube_direction(face, size, to_float(x + lane_index()) + 0.5f, splat((float)y + 0.5f));
            floatv nearness = 1 / sqrtv(length_squared(d));
            floatv solid_angle = nearness * square(nearness * (2.0f / (float)size));
            vec3v power = scale(xyz(load_quads(&cube_texel(&tree->leaves, face, x, y)->r, LANES)), solid_angle);
            Patch *patches = patch_at(tree, tree->leaf_depth, face, x, y);
            STORE_QUADS(lane, &patches[lane].direction.x, with_w(scale(d, nearness), solid_angle));
            STORE_QUADS(lane, &patches[lane].power.x, with_w(power, power.x + power.y + power.z + 1e-9f * solid_angle));
        }
    }
}

static void grow_face(void *context, int face, int worker)
{
    (void)worker;
    const Tree *tree = context;
    plant_leaves(tree, face);
    for (int depth = tree->leaf_depth - 1; depth >= 0; depth--) {
        for (int y = 0; y < COARSEST << depth; y++) {
            for (int x = 0; x < COARSEST << depth; x++) {
                Patch sum = {0};
                for (int i = 0; i < 4; i++) {
                    const Patch *part = patch_at(tree, depth + 1, face, 2 * x + i % 2, 2 * y + i / 2);
                    sum = (Patch){vec3_add(sum.direction, vec3_scale(part->direction, part->weight)),
                                  sum.solid_angle + part->solid_angle, vec3_add(sum.power, part->power),
                                  sum.weight + part->weight};
                }
                sum.direction = vec3_unit(sum.direction);
                *patch_at(tree, depth, face, x, y) = sum;
            }
        }
    }
}

static Tree tree_of(CubeLevel leaves, Arena *arena)
{
    Tree tree = {leaves, __builtin_ctz(leaves.size / COARSEST)};
    for (int depth = 0; depth <= tree.leaf_depth; depth++)
        tree.patches[depth] = NEW_UNSET(arena, Patch, CUBE_FACES * COARSEST * COARSEST << 2 * depth);
    parallel_for(CUBE_FACES, grow_face, &tree);
    return tree;
}

typedef struct {
    const Tree *tree;
    float alpha;
} Convolution;

enum { BATCH = 128 };

// The sums of one block. Patches wait in a batch, so that a packet's sums stay in registers through many.
typedef struct {
    Convolution job;
    const CubeBlock *block;
    const Patch *batch[BATCH];
    int waiting;
    vec4v sums[CUBE_BLOCK_PACKETS]; // weighted power, and weighted solid angle
} Gathering;

static void add_batch(Gathering *gathering)
{
    // With c = n·l, D is proportional to 1/(a − b·c)².
    float alpha2 = gathering->job.alpha * gathering->job.alpha, a = 1 + alpha2, b = 1 - alpha2;
    for (int i = 0; i < gathering->block->packet_count; i++) {
        vec3v n = gathering->block->direction[i];
        vec4v sum = gathering->sums[i];
        for (int j = 0; j < gathering->waiting; j++) {
            const Patch *patch = gathering->batch[j];
            floatv c = dot(n, splat3(patch->direction)), weight = maxv(c, 0) / square(a - b * c);
            sum = with_w(add_scaled(xyz(sum), splat3(patch->power), weight), sum.w + patch->solid_angle * weight);
        }
        gathering->sums[i] = sum;
    }
    gathering->waiting = 0;
}

// A square of patches, `side` a side from (left, top) on, row by row, and each one's parts in its place.
static void gather_patches(Gathering *gathering, int depth, int face, int left, int top, int side)
{
    const Tree *tree = gathering->job.tree;
    const Vec3 center = gathering->block->center;
    const float radius = (float)M_SQRT2 / (float)(COARSEST << depth), horizon = -gathering->block->radius - radius;
    const float gap_needed = radius / OPENING - gathering->job.alpha, reach = gathering->block->radius + gap_needed;
    const float opened = depth < tree->leaf_depth && gap_needed > 0 ? reach * reach : -INFINITY;
    for (int y = top; y < top + side; y++) {
        const Patch *patch = patch_at(tree, depth, face, left, y);
        for (int x = left; x < left + side; x++, patch++) {
            float c = vec3_dot(patch->direction, center);
            if (c < horizon)
                continue;
            if (2 - 2 * c < opened) {
                gather_patches(gathering, depth + 1, face, 2 * x, 2 * y, 2);
                continue;
            }
            gathering->batch[gathering->waiting++] = patch;
            if (gathering->waiting == BATCH)
                add_batch(gathering);
        }
    }
}

static void paint_convolved(const void *context, const CubeBlock *block, vec3v *colors)
{
    Gathering gathering = {*(const Convolution *)context, block};
    for (int face = 0; face < CUBE_FACES; face++)
        gather_patches(&gathering, 0, face, 0, 0, COARSEST);
    add_batch(&gathering);
    for (int i = 0; i < block->packet_count; i++)
        colors[i] = scale(xyz(gathering.sums[i]), 1 / gathering.sums[i].w);
}

CubeMap ISA_NAME(cube_map_of_panorama)(const Image *panorama, Arena *arena)
{
    int columns = panorama->width - 1, size = FINEST;
    while (size < LARGEST_CUBE && 4 * size < columns)
        size *= 2;
    // Rough levels stay large enough that no bilinear facets show.
    CubeMap cube = cube_map_new((int[]){size, min_int(size / 2, FINEST), 64, 32, 16, 16, 16}, arena);
    Resampling resampling = {panorama, divide_up(3 * columns, 8 * size)}; // closer than the panorama's pixels
    cube_paint(&cube.levels[0], paint_resampled, &resampling);

    CubeLevel leaves = cube.levels[0];
    while (leaves.size > cube.levels[1].size)
        leaves = cube_halve(&leaves, arena);
    Tree tree = tree_of(leaves, arena);
    for (int level = 1; level < CUBE_LEVELS; level++)
        cube_paint(&cube.levels[level], paint_convolved, &(Convolution){&tree, (float)cube_level_alpha(level)});
    return cube;
}
