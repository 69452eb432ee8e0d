// Adds the glow, tone-maps and encodes in one pass, so that the picture goes through memory once.
#include "base/parallel.h"
#include "post/bloom.h"
#include "post/finish.h"
#include "post/kernels.h"
#include "raster/tile_list.h"

enum { ROWS_PER_JOB = 8 };

typedef struct {
    const Image *hdr;
    LastPass pass;
    const Glow *glow;
    Finish finish;
} Job;

static void finish_rows(void *context, int first, int end, int worker)
{
    const Job job = *(const Job *)context;
    const Glow *glow = job.glow;
    int width = job.hdr->width;
    for (int y = first; y < end; y++) {
        GlowRow row = glow ? glow_row(glow, y, worker) : (GlowRow){0};
        for (int x = 0; x < width; x += LANES) {
            if (!tiles_have(job.pass.tiles, x, y, width))
                continue;
            size_t at = (size_t)y * width + x;
            prefetch_ahead_of(&job.hdr->colors[at]);
            vec4v c = load_quads(&job.hdr->colors[at].r, width - x);
            if (glow)
                c = with_w(add_scaled(xyz(c), glow_at(&row, x), splat(job.pass.bloom->intensity)), c.w);
            Color *floats = job.pass.floats ? &job.pass.floats->colors[at] : NULL;
            if (job.pass.tonemap)
                finish_pixels(&job.finish, c, floats, job.pass.bytes ? job.pass.bytes->bytes + 4 * at : NULL,
                              width - x);
            else if (floats)
                store_quads(&floats->r, width - x, c);
        }
    }
}

void ISA_NAME(run_last_pass)(const Image *hdr, LastPass pass, Arena *arena)
{
    Job job = {hdr, pass};
    if (pass.bloom)
        job.glow = glow_new(hdr, pass.bloom, arena);
    if (pass.tonemap)
        job.finish = finish_of(pass.tonemap);
    job.finish.straight = pass.straight;
    job.finish.own = pass.own;
    if (pass.floats && pass.floats != hdr)
        *pass.floats = image_like(hdr, PIXEL_FLOAT, arena);
    if (pass.bytes)
        *pass.bytes = image_like(hdr, PIXEL_BYTE, arena);
    parallel_ranges(hdr->height, ROWS_PER_JOB, finish_rows, &job);
}
