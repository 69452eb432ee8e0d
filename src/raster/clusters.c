#include "raster/clusters.h"

#include "base/parallel.h"
#include "scene/geometry/crowd.h"

enum { JOB_CLUSTERS = 512 };

// Up to JOB_CLUSTERS clusters, counting on from one of an instance's.
typedef struct {
    int instance, cluster;
    const VisibleCluster *found;
    int found_count;
} Job;

typedef struct {
    const View *view;
    const Instance *instances;
    int instance_count;
    bool no_culling;
    Arena *arena, *scratch;
    bool *unseen; // for each instance; NULL without a crowd
    ARRAY(Job) jobs;
} Search;

static int cluster_count(const Search *search, int instance)
{
    const Mesh *mesh = search->instances[instance].mesh;
    return mesh && !(search->unseen && search->unseen[instance]) ? mesh->cluster_count : 0;
}

// Of a crowd, only those that the view may see are skinned.
static void make_pending_meshes(Search *search)
{
    ARRAY(const Mesh *) seen = {0};
    for (int i = 0; i < search->instance_count; i++) {
        const Instance *instance = &search->instances[i];
        if (!instance->mesh || !instance->mesh->pending)
            continue;
        if (!search->unseen)
            search->unseen = NEW(search->scratch, bool, search->instance_count);
        ClipRows rows = view_rows(search->view, instance->world);
        Mesh hull = {.clusters = &(Cluster){crowd_bounds(instance->mesh)}, .packets = instance->mesh->packets};
        search->unseen[i] =
            !ISA_PICK(clusters_bound)(search->view, &rows, &hull, 0, 1, search->no_culling, &(VisibleCluster){0});
        if (!search->unseen[i])
            ARRAY_PUSH(search->scratch, &seen, instance->mesh);
    }
    crowd_make(seen.items, seen.count);
}

static void plan_jobs(Search *search)
{
    int next = 0; // where the next job starts, counted from this instance's first cluster
    for (int i = 0; i < search->instance_count; i++) {
        int count = cluster_count(search, i);
        for (; next < count; next += JOB_CLUSTERS)
            ARRAY_PUSH(search->scratch, &search->jobs, (Job){.instance = i, .cluster = next});
        next -= count;
    }
}

static void run_job(void *context, int index, int worker)
{
    (void)worker;
    const Search *search = context;
    Job *job = &search->jobs.items[index];
    VisibleCluster found[JOB_CLUSTERS];
    Projected seen[JOB_CLUSTERS];
    int ends[JOB_CLUSTERS], seen_count = 0, found_count = 0;
    for (int i = job->instance, first = job->cluster, left = JOB_CLUSTERS; left > 0 && i < search->instance_count;
         i++, first = 0) {
        const Instance *instance = &search->instances[i];
        int count = min_int(cluster_count(search, i) - first, left);
        if (count == 0)
            continue;
        left -= count;
        ClipRows rows = view_rows(search->view, instance->world);
        int visible = ISA_PICK(clusters_bound)(search->view, &rows, instance->mesh, first, count, search->no_culling,
                                               found + found_count);
        if (visible == 0)
            continue;
        bool mirrored = search->view->mirrored != (mat4_determinant(instance->world) < 0);
        seen[seen_count] = (Projected){.rows = rows,
                                       .vertices = instance->mesh->vertices,
                                       .instance = i,
                                       .first_triangle = instance->first_triangle,
                                       .tag = instance->tag,
                                       .topology = instance->mesh->topology,
                                       .mirrored = mirrored,
                                       .faces = instance->faces,
                                       .gathers = instance->mesh->shares_packets};
        ends[seen_count++] = found_count += visible;
    }
    const Projected *kept = arena_copy(search->arena, seen, (size_t)seen_count, sizeof *seen);
    for (int i = 0, owner = 0; i < found_count; i++) {
        owner += i == ends[owner]; // NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult): each has an owner
        found[i].projected = &kept[owner];
    }
    job->found = arena_copy(search->scratch, found, (size_t)found_count, sizeof *found);
    job->found_count = found_count;
}

// The order only has to be rough, since depth ties go by triangle and not by arrival. So one counting sort will do.
static VisibleCluster *near_to_far(const Search *search, int count)
{
    enum { BANDS = 2048 };
    const Job *jobs = search->jobs.items;
    float *depths = NEW_UNSET(search->scratch, float, count), nearest = INFINITY, farthest = -INFINITY;
    for (int job = 0, n = 0; job < search->jobs.count; job++)
        for (int i = 0; i < jobs[job].found_count; i++) {
            float nearness = jobs[job].found[i].nearness;
            float depth = depths[n++] = search->view->orthographic ? -nearness : sqrtf(1 / nearness);
            nearest = min_float(depth, nearest);
            farthest = max_float(depth, farthest);
        }
    int *bands = NEW_UNSET(search->scratch, int, count), starts[BANDS + 1] = {0};
    float bands_per_unit = BANDS / (farthest - nearest);
    for (int n = 0; n < count; n++) {
        bands[n] = (int)clamp_float((depths[n] - nearest) * bands_per_unit, 0, BANDS - 1);
        starts[bands[n] + 1]++;
    }
    for (int band = 0; band < BANDS; band++)
        starts[band + 1] += starts[band];
    VisibleCluster *sorted = NEW_UNSET(search->arena, VisibleCluster, count);
    for (int job = 0, n = 0; job < search->jobs.count; job++)
        for (int i = 0; i < jobs[job].found_count; i++)
            sorted[starts[bands[n++]]++] = jobs[job].found[i];
    return sorted;
}

ViewGeometry clusters_bin(const View *view, TileGrid grid, const Instance *instances, int instance_count,
                          bool no_culling, Arena *arena, Arena *scratch)
{
    Search search = {view, instances, instance_count, no_culling, arena, scratch};
    make_pending_meshes(&search);
    plan_jobs(&search);
    parallel_for(search.jobs.count, run_job, &search);
    int count = 0;
    for (int job = 0; job < search.jobs.count; job++)
        count += search.jobs.items[job].found_count;
    const VisibleCluster *clusters = near_to_far(&search, count);
    return (ViewGeometry){grid, clusters, bins_build(grid, &clusters->rect, sizeof *clusters, count, arena), count};
}
