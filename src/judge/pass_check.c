#include "judge/pass_check.h"

#include "base/parallel.h"
#include "scene/scene.h"

// A picture may have a few strays, and more the more of its pixels are unsettled. They may not crowd together.
enum {
    FREE_STRAYS = 8,
    PIXELS_PER_FREE_STRAY = 32, // or a tiny picture could be all strays
    PIXELS_PER_STRAY = 20000,
    UNSETTLED_PER_STRAY = 200,
    UNSETTLED_PER_HOPEFUL = 3,
    CROWD_RADIUS = 4,
    LARGEST_CROWD = 12,
    BOLD_CODES = 24
};

PassCheck pass_check_open(const Capture *capture, Pass pass, Tolerance *tolerance, Arena *arena)
{
    const Image *image = &capture->image;
    PassCheck check = {.pass = pass,
                       .tolerance = tolerance,
                       .interval = &tolerance->intervals[pass],
                       .test = image_like(image, PIXEL_FLOAT, arena),
                       .scale = tolerance->intervals[pass].scale,
                       .coarseness = capture->coarseness,
                       .is_clamped = image->format == PIXEL_BYTE || image->holds_codes,
                       .is_rounded = image->format == PIXEL_BYTE,
                       .alpha_margin = INFINITY,
                       .tiles = NEW(arena, TileCounts, tile_count_of(image->width, image->height)),
                       .excess = NEW_UNSET(arena, float, image_pixel_count(image))};
    codes_of_image(image, check.scale, &check.test);
    // Engines leave anything in the alpha of an opaque picture. In rt1 it is an ID, which may not be off by one.
    if (image->has_alpha && check.interval->exact.has_alpha)
        check.alpha_margin = pass == PASS_RT1 ? 0.25f : 1;
    check.coarseness.is_straight = tolerance->straight & PASS_BIT(pass);
    check.coarseness.may_glow = tolerance->pose->scene->particle_count > 0;
    if (pass == PASS_DEPTH) {
        Coarseness buffer = depth_coarseness(&tolerance->pose->eye, 4 * 0x1p-24);
        check.coarseness.constant += buffer.constant;
        check.coarseness.quadratic += buffer.quadratic;
    }
    return check;
}

void pass_check_about(PassCheck *check, const Capture *baseline, Arena *arena)
{
    Interval *interval = check->interval = arena_copy(arena, check->interval, 1, sizeof(Interval));
    interval->below = interval->above = image_like(&interval->below, PIXEL_FLOAT, arena);
    Image codes = image_like(&baseline->image, PIXEL_FLOAT, arena);
    codes_of_image(&baseline->image, check->scale, &codes);
    interval->exact.colors = codes.colors;
    check->has_baseline = true;
    check->alpha_margin = baseline->image.has_alpha ? check->alpha_margin : INFINITY;
}

static void follow_widths(const PassCheck *check, int x0, int y0)
{
    const Interval *ours = &check->tolerance->intervals[check->pass];
    for (int y = y0; y < min_int(y0 + TILE_SIZE, check->test.height); y++)
        for (int x = x0; x < min_int(x0 + TILE_SIZE, check->test.width); x++) {
            size_t at = (size_t)y * check->test.width + x;
            Color below = ours->below.colors[at], above = ours->above.colors[at];
            check->interval->below.colors[at] =
                (Color){below.r + above.r, below.g + above.g, below.b + above.b, below.a + above.a};
        }
}

typedef struct {
    const PassCheck *check;
    const bool *tiles;
} Measuring;

static void measure_job(void *context, int tile, int worker)
{
    (void)worker;
    const Measuring *job = context;
    int columns = divide_up(job->check->test.width, TILE_SIZE);
    int x = tile % columns * TILE_SIZE, y = tile / columns * TILE_SIZE;
    if (job->tiles[tile] && job->check->has_baseline)
        follow_widths(job->check, x, y);
    if (job->tiles[tile])
        job->check->tiles[tile] = ISA_PICK(measure_tile)(job->check, x, y);
}

void pass_check_measure(PassCheck *check, const bool *tiles)
{
    int count = tile_count_of(check->test.width, check->test.height);
    parallel_for(count, measure_job, &(Measuring){check, tiles});
    check->outside = check->unsettled = 0;
    for (int tile = 0; tile < count; tile++) {
        check->outside += check->tiles[tile].outside;
        check->unsettled += check->tiles[tile].unsettled;
    }
}

// A stray shows what a neighbouring pixel may show, or nearly: the more they vary, the farther off it may be.
static bool is_stray(const PassCheck *check, int x, int y)
{
    const Interval *interval = check->interval;
    int width = check->test.width, height = check->test.height;
    for (int channel = 0; channel < (isfinite(check->alpha_margin) ? 4 : 3); channel++) {
        float test = channel_at(&check->test, (size_t)y * width + x, channel), low = INFINITY, high = -INFINITY;
        for (int j = max_int(y - 1, 0); j <= min_int(y + 1, height - 1); j++)
            for (int i = max_int(x - 1, 0); i <= min_int(x + 1, width - 1); i++) {
                size_t at = (size_t)j * width + i;
                float exact = channel_at(&interval->exact, at, channel);
                low = min_float(low, exact - channel_at(&interval->below, at, channel));
                high = max_float(high, exact + channel_at(&interval->above, at, channel));
            }
        if (check->is_clamped) {
            low = min_float(low, 255);
            high = max_float(high, 0);
        }
        float margin = (channel == 3 ? check->alpha_margin : 1) + (high - low) / 2;
        if (!(test >= low - margin && test <= high + margin))
            return false;
    }
    return true;
}

bool pass_check_is_edges(const PassCheck *check)
{
    int64_t others = 0;
    size_t width = (size_t)check->test.width;
    for (size_t at = 0; at < image_pixel_count(&check->test) && 4 * others <= check->outside; at++)
        others += check->excess[at] > 0 && !is_stray(check, (int)(at % width), (int)(at / width));
    return 4 * others <= check->outside;
}

// A few bold pixels together are a small thing missing, such as a wire.
static int weight_of(float excess)
{
    return excess > BOLD_CODES ? 4 : excess > 0;
}

static int crowd_about(const PassCheck *check, int x, int y)
{
    int crowd = 0, width = check->test.width;
    for (int j = max_int(y - CROWD_RADIUS, 0); j <= min_int(y + CROWD_RADIUS, check->test.height - 1); j++)
        for (int i = max_int(x - CROWD_RADIUS, 0); i <= min_int(x + CROWD_RADIUS, width - 1); i++)
            crowd += weight_of(check->excess[(size_t)j * width + i]);
    return crowd;
}

static int64_t most_strays(const PassCheck *check)
{
    int64_t pixels = (int64_t)image_pixel_count(&check->test);
    int64_t free_strays = min_int(FREE_STRAYS, (int)(pixels / PIXELS_PER_FREE_STRAY));
    return free_strays + pixels / PIXELS_PER_STRAY + check->unsettled / UNSETTLED_PER_STRAY;
}

static bool are_few(const PassCheck *check)
{
    return check->outside <= most_strays(check);
}

bool pass_check_is_far(const PassCheck *check)
{
    return check->outside > 2 * most_strays(check);
}

bool pass_check_is_close(const PassCheck *check)
{
    bool has_more = check->tolerance->next_bend < check->tolerance->bends.within_count;
    return are_few(check) || (has_more && check->outside <= check->unsettled / UNSETTLED_PER_HOPEFUL);
}

static bool has_only_strays(const PassCheck *check, PixelRect rect)
{
    for (int y = rect.y0; y <= rect.y1; y++)
        for (int x = rect.x0; x <= rect.x1; x++)
            if (check->excess[(size_t)y * check->test.width + x] != 0 &&
                (!is_stray(check, x, y) || crowd_about(check, x, y) > LARGEST_CROWD))
                return false;
    return true;
}

bool pass_check_fails_in(const PassCheck *check, int tile)
{
    PixelRect rect = pixels_of_tile(tile, check->test.width, check->test.height);
    return !has_only_strays(check, (PixelRect){rect.x0 + CROWD_RADIUS, rect.y0 + CROWD_RADIUS, rect.x1 - CROWD_RADIUS,
                                               rect.y1 - CROWD_RADIUS});
}

int pass_check_worst_tile(const PassCheck *check)
{
    int worst = 0;
    for (int tile = 1; tile < tile_count_of(check->test.width, check->test.height); tile++)
        worst = check->tiles[tile].outside > check->tiles[worst].outside ? tile : worst;
    return worst;
}

bool pass_check_passes(const PassCheck *check)
{
    int width = check->test.width, height = check->test.height;
    if (check->means_are_wrong || !are_few(check))
        return false;
    for (int tile = 0; tile < tile_count_of(width, height); tile++)
        if (check->tiles[tile].outside && !has_only_strays(check, pixels_of_tile(tile, width, height)))
            return false;
    return true;
}
