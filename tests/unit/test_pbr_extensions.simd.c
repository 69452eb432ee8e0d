// Clearcoat, anisotropy and iridescence against their extensions' formulas, written out again in doubles.
#include "material/types/pbr.h"
#include "math/portable.h"
#include "support/frames.h"
#include "support/surfaces.h"

typedef struct {
    double x, y, z;
} Direction;

static double inner(Direction a, Direction b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Direction normalized(double x, double y, double z)
{
    double length = sqrt(x * x + y * y + z * z);
    return (Direction){x / length, y / length, z / length};
}

static double lerp(double a, double b, double t)
{
    return a + (b - a) * t;
}

static double schlick(double f0, double cosine)
{
    return f0 + (1 - f0) * pow(1 - cosine, 5);
}

static double channel(Color color, int c)
{
    return c == 0 ? color.r : c == 1 ? color.g : color.b;
}

static double largest(const double rgb[3])
{
    return fmax(rgb[0], fmax(rgb[1], rgb[2]));
}

// π·nl·D·V on the axes t, b and n, as KHR_materials_anisotropy prints it.
static double lobe(const Direction axes[3], double at, double ab, Direction l, Direction v)
{
    Direction h = normalized(l.x + v.x, l.y + v.y, l.z + v.z), t = axes[0], b = axes[1], n = axes[2];
    double nl = inner(n, l), nv = fabs(inner(n, v));
    if (nl <= 0 || inner(n, h) <= 0)
        return 0;
    Direction f = {ab * inner(t, h), at * inner(b, h), at * ab * inner(n, h)};
    double D = at * ab * pow(at * ab / inner(f, f), 2);
    Direction sv = {at * inner(t, v), ab * inner(b, v), nv}, sl = {at * inner(t, l), ab * inner(b, l), nl};
    return nl * D * 0.5 / (nl * sqrt(inner(sv, sv)) + nv * sqrt(inner(sl, sl)));
}

static double sensitivity(int c, double nanometres, const double shift[3])
{
    static const double lobes[4][3] = {{5.4856e-13, 1.6810e6, 4.3278e9},
                                       {4.4201e-13, 1.7953e6, 9.3046e9},
                                       {5.2481e-13, 2.2084e6, 6.6121e9},
                                       {9.7470e-14, 2.2399e6, 4.5282e9}};
    static const double to_rgb[3][3] = {
        {3.2404542, -1.5371385, -0.4985314}, {-0.9692660, 1.8760108, 0.0415560}, {0.0556434, -0.2040259, 1.0572252}};
    double phase = 2 * PI * nanometres * 1e-9, sum = 0;
    for (int i = 0; i < 4; i++)
        sum += to_rgb[c][i % 3] * lobes[i][0] * sqrt(2 * PI * lobes[i][2]) * cos(lobes[i][1] * phase + shift[i % 3]) *
               exp(-phase * phase * lobes[i][2]);
    return sum / 1.0685e-7;
}

static void film(double n, double thickness, const double f0[3], double cos1, double out[3])
{
    double cos2 = sqrt(1 - (1 - cos1 * cos1) / (n * n)), R12 = schlick(pow((n - 1) / (n + 1), 2), cos1), base[3],
           phi[3];
    for (int c = 0; c < 3; c++) {
        base[c] = (1 + sqrt(f0[c])) / (1 - sqrt(f0[c]));
        phi[c] = base[c] < n ? 2 * PI : PI;
    }
    for (int c = 0; c < 3; c++) {
        double R23 = schlick(pow((base[c] - n) / (base[c] + n), 2), cos2), R123 = fmax(R12 * R23, 1e-5);
        double Rs = pow(1 - R12, 2) * R23 / (1 - R123), sum = R12 + Rs;
        for (int m = 1; m <= 2; m++)
            sum += (Rs - (1 - R12)) * pow(R123, m / 2.0) * 2 *
                   sensitivity(c, m * 2 * n * thickness * cos2, (double[]){m * phi[0], m * phi[1], m * phi[2]});
        out[c] = fmax(sum, 0);
    }
}

// A material's keys with its maps multiplied in.
typedef struct {
    Material material;
    double clearcoat, clearcoat_roughness, anisotropy, angle, iridescence, thickness;
    Direction coat_normal;
} Case;

static float share(Dice *dice)
{
    return (float)roll(dice, 0.05, 0.95);
}

// `features` has a bit for each of the three, and one for their maps.
static Case random_case(Dice *dice, int features)
{
    Material material = material_default("pbr");
    Pbr *pbr = OWN(Pbr, &material);
    material.albedo = (Color){share(dice), share(dice), share(dice), 1};
    material.emission = (Color){1, 1, 1, 1};
    pbr->specular_color = (Color){share(dice), share(dice), share(dice), 1};
    pbr->metallic = share(dice), pbr->roughness = share(dice), pbr->specular = share(dice);
    pbr->ior = 1 + share(dice);
    pbr->clearcoat = features & 1 ? share(dice) : 0;
    pbr->clearcoat_roughness = share(dice), pbr->clearcoat_normal_scale = share(dice);
    pbr->anisotropy = features & 2 ? share(dice) : 0;
    pbr->anisotropy_rotation = (float)roll(dice, -400, 400);
    pbr->iridescence = features & 4 ? share(dice) : 0;
    pbr->iridescence_ior = 1 + share(dice);
    pbr->iridescence_thickness = (Vec2){300 * share(dice), 300 + 900 * share(dice)};
    Color t = {1, 1, 1, 1};
    double angle = pbr->anisotropy_rotation * PI / 180, k = 0;
    if (features & 8) {
        t = (Color){share(dice), share(dice), 0.8f + 0.2f * share(dice), 1};
        pbr->clearcoat_map = pbr->clearcoat_roughness_map = pbr->clearcoat_normal_map = pbr->anisotropy_map =
            pbr->iridescence_map = pbr->iridescence_thickness_map = constant_map(t);
        angle += atan2(2.0 * t.g - 1, 2.0 * t.r - 1);
        k = pbr->clearcoat_normal_scale;
    }
    return (Case){material,
                  pbr->clearcoat * t.r,
                  pbr->clearcoat_roughness * t.g,
                  pbr->anisotropy * t.b,
                  angle,
                  pbr->iridescence * t.r,
                  lerp(pbr->iridescence_thickness.x, pbr->iridescence_thickness.y, t.g),
                  normalized(k * (2 * t.r - 1), k * (2 * t.g - 1), 2 * t.b - 1)};
}

static double alpha_of_roughness(double roughness)
{
    return pow(fmax(roughness, 0.045), 2);
}

// What each base reflects at normal incidence, and what the film makes of that.
typedef struct {
    double dielectric[3], metal[3], filmed_dielectric[3], filmed_metal[3];
} Bases;

static Bases bases_of(const Case *c, double nv)
{
    const Pbr *pbr = OWN(Pbr, &c->material);
    Bases bases;
    double weighted[3];
    for (int i = 0; i < 3; i++) {
        bases.dielectric[i] = pow((pbr->ior - 1.0) / (pbr->ior + 1.0), 2) * channel(pbr->specular_color, i);
        bases.metal[i] = channel(c->material.albedo, i);
        weighted[i] = pbr->specular * bases.dielectric[i];
    }
    film(pbr->iridescence_ior, c->thickness, weighted, nv, bases.filmed_dielectric);
    film(pbr->iridescence_ior, c->thickness, bases.metal, nv, bases.filmed_metal);
    return bases;
}

static double coat_weight(const Case *c, Direction v)
{
    return c->clearcoat * schlick(0.04, fabs(inner(c->coat_normal, v)));
}

static double expected_response(const Case *c, Direction l, Direction v, int i)
{
    const Pbr *pbr = OWN(Pbr, &c->material);
    Bases bases = bases_of(c, v.z);
    double vh = inner(v, normalized(l.x + v.x, l.y + v.y, l.z + v.z)), alpha = alpha_of_roughness(pbr->roughness), F[3];
    const Direction axes[3] = {{cos(c->angle), sin(c->angle), 0}, {-sin(c->angle), cos(c->angle), 0}, {0, 0, 1}};
    double S = lobe(axes, lerp(alpha, 1, c->anisotropy * c->anisotropy), alpha, l, v),
           lambert = fmax(l.z, 0) * bases.metal[i];
    for (int k = 0; k < 3; k++)
        F[k] = pbr->specular * schlick(bases.dielectric[k], vh);
    double dielectric =
        lerp((1 - largest(F)) * lambert + F[i] * S,
             fmax(1 - largest(bases.filmed_dielectric), 0) * lambert + bases.filmed_dielectric[i] * S, c->iridescence);
    double metal = S * lerp(schlick(bases.metal[i], vh), bases.filmed_metal[i], c->iridescence);

    Direction n = c->coat_normal, t = normalized(n.z, 0, -n.x);
    const Direction coat_axes[3] = {t, {n.y * t.z, n.z * t.x - n.x * t.z, -n.y * t.x}, n};
    double coat_alpha = alpha_of_roughness(c->clearcoat_roughness);
    return lerp(lerp(dielectric, metal, pbr->metallic), lobe(coat_axes, coat_alpha, coat_alpha, l, v),
                coat_weight(c, v));
}

static double expected_indirect(const Case *c, Direction v, double ambient, double probe, int i)
{
    const Pbr *pbr = OWN(Pbr, &c->material);
    Bases bases = bases_of(c, v.z);
    double r = pbr->roughness, k = fmin(pow(1 - r, 2), pow(2, -9.28 * v.z)) * (1 - r) + 0.0425 - 0.0275 * r;
    double a = 1.04 - 0.572 * r - 1.04 * k, b = 1.04 * k + 0.022 * r - 0.04, F[3];
    for (int n = 0; n < 3; n++)
        F[n] = lerp(pbr->specular * clamp_double(bases.dielectric[n] * a + b, 0, 1),
                    fmin(bases.filmed_dielectric[n], 1), c->iridescence);
    double metal = lerp(clamp_double(bases.metal[i] * a + b, 0, 1), fmin(bases.filmed_metal[i], 1), c->iridescence);
    double base = lerp(ambient * bases.metal[i] * (1 - largest(F)) + probe * F[i], probe * metal, pbr->metallic);
    return lerp(base, probe, coat_weight(c, v));
}

static Vec3 as_floats(Direction d)
{
    return (Vec3){(float)d.x, (float)d.y, (float)d.z};
}

static Direction random_direction(Dice *dice, double least_z)
{
    double z = roll(dice, least_z, 1), turn = roll(dice, 0, 2 * PI), across = sqrt(1 - z * z);
    return (Direction){across * cos(turn), across * sin(turn), z};
}

TEST(every_mix_of_the_extensions_follows_the_formulas)
{
    Dice dice = {18};
    for (int trial = 0; trial < 1600; trial++) {
        const Case c = random_case(&dice, trial % 16);
        Direction v = random_direction(&dice, 0.02), l = random_direction(&dice, -0.3);
        Fragments fragments = fragments_of(&c.material, as_floats(v));
        Surface surface = surface_of(&fragments);
        Vec3 f = total_of(reflected_from(&surface, as_floats(l), false));
        Vec3 indirect =
            total_of(indirect_of(&surface, grey(splat(0.3f)), &(vec3v[]){grey(splat(2))}[0], first_lanes(LANES)));
        for (int i = 0; i < 3; i++) {
            double expected = expected_response(&c, l, v, i);
            assert_near(((const float *)&f)[i], expected, 2e-6 + 1e-4 * expected);
            assert_near(((const float *)&indirect)[i], expected_indirect(&c, v, 0.3, 2, i), 5e-5);
        }
        assert_near(surface.emission.x[0], 1 - coat_weight(&c, v), 1e-6);
        assert_true(!surface.lit_if_faced || l.z > 0 || f.x == 0);
    }
}

// A film of index 1.3 on glass reflects least where it is a quarter of a wave thick, and most at half a wave.
TEST(a_quarter_wave_film_dims_green_and_a_half_wave_film_does_not)
{
    Material material = material_default("pbr");
    Pbr *pbr = OWN(Pbr, &material);
    material.albedo = (Color){0, 0, 0, 1};
    pbr->iridescence = 1;
    const double quarter = pow((1.5 - 1.3 * 1.3) / (1.5 + 1.3 * 1.3), 2), expected[] = {quarter, 0.04};
    for (int i = 0; i < 2; i++) {
        pbr->iridescence_thickness.y = (float)(i + 1) * 540 / 4 / 1.3f;
        Fragments fragments = fragments_of(&material, (Vec3){0, 0, 1});
        Surface surface = surface_of(&fragments);
        assert_near(
            total_of(indirect_of(&surface, grey(splat(0)), &(vec3v[]){grey(splat(1))}[0], first_lanes(LANES))).y,
            expected[i], 0.002);
    }
}
