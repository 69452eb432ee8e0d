// The materials' formulas against vectors that were computed apart.
#include "generate/details/relief.h"
#include "material/types/hair.h"
#include "material/types/hot_metal.h"
#include "shade/gbuffer.h"
#include "shade/materials/layers.h"
#include "support/surfaces.h"
#include "support/vectors.h"

static const Vec3 up = {0, 0, 1};

static int index_of(const char *name, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    test_fail("no choice is called %s", name);
}

// Inputs are named as keys are, so the parameter tables read them.
static void read_keys(const VectorCase *c, const ParamTable *table, void *target)
{
    for (const ParamTable *const *base = table->bases; base && *base; base++)
        read_keys(c, *base, target);
    for (const Param *row = table->rows; row < table->rows + table->row_count; row++) {
        char *field = (char *)target + row->offset;
        if (!vector_input(c, row->key))
            continue;
        if (row->given)
            *((bool *)target + row->given - 1) = true;
        if (row->kind == PARAM_FLOAT)
            *(float *)field = (float)vector_number(c, row->key, 0);
        else if (row->kind == PARAM_COLOR)
            *(Color *)field = vector_color(c, row->key, (Color){0});
        else if (row->kind == PARAM_VEC2)
            *(Vec2 *)field = vector_vec2(c, row->key, (Vec2){0});
        else if (row->kind == PARAM_BOOL)
            *(bool *)field = vector_flag(c, row->key, false);
        else if (row->choices)
            *(int *)field = index_of(vector_string(c, row->key, ""), row->choices);
    }
}

static Map map_input(const VectorCase *c, const char *key)
{
    return vector_input(c, key) ? constant_map(vector_color(c, key, (Color){0})) : (Map){0};
}

static Material material_of(const VectorCase *c, const char *type)
{
    Material material = material_default(type);
    read_keys(c, &material.type->table, &material);
    if (vector_input(c, "heat"))
        material.heat.heat_map = map_input(c, "heat");
    if (vector_input(c, "variation"))
        OWN(Hair, &material)->variation_map = map_input(c, "variation");
    material.self_shadow.maps[0] = map_input(c, "baked");
    material.self_shadow.count = vector_input(c, "baked") != NULL;
    return material;
}

static void check_responses(const char *formula, const char *type)
{
    for (VectorCase c = vector_first(formula); c.in; vector_next(&c)) {
        Material material = material_of(&c, type);
        Fragments fragments = fragments_of(&material, vector_vec3(&c, "v", up));
        fragments.normal = splat3(vec3_unit(vector_vec3(&c, "n", up)));
        if (vector_input(&c, "x")) {
            fragments.tangent = splat3(vec3_unit(vector_vec3(&c, "x", up)));
            fragments.bitangent = cross(fragments.normal, fragments.tangent);
            if (strcmp(type, "hair") == 0)
                OWN(Hair, &material)->strand_axis = STRAND_U;
        }
        Surface surface = surface_of(&fragments);
        Reflected f = reflected_from(&surface, vector_vec3(&c, "l", up), vector_flag(&c, "directional", false));
        vector_expect_vec3(&c, NULL, total_of(f));
    }
}

TEST(responses)
{
    check_responses("pbr", "pbr");
    check_responses("standard", "standard");
    check_responses("blinn_phong", "blinn_phong");
    check_responses("fabric", "fabric");
    check_responses("hair", "hair");
}

static void check_indirect(const char *formula, const char *type)
{
    for (VectorCase c = vector_first(formula); c.in; vector_next(&c)) {
        Material material = material_of(&c, type);
        float nv = (float)vector_number(&c, "nv", 1);
        Fragments fragments = fragments_of(&material, (Vec3){sqrtf(1 - nv * nv), 0, nv});
        Surface surface = surface_of(&fragments);
        vec3v ambient = splat3(vector_vec3(&c, "ambient", (Vec3){0})), probe = splat3(vector_vec3(&c, "probe", up));
        maskv has_probe = first_lanes(vector_input(&c, "probe") ? LANES : 0);
        vector_expect_vec3(&c, NULL, total_of(indirect_of(&surface, ambient, &probe, has_probe)));
    }
}

TEST(indirect_light)
{
    check_indirect("pbr_indirect", "pbr");
    check_indirect("standard_indirect", "standard");
}

TEST(hot_metal_glow)
{
    for (VectorCase c = vector_first("hot_metal_emission"); c.in; vector_next(&c)) {
        Material material = material_of(&c, "hot_metal");
        Fragments fragments = fragments_of(&material, up);
        Vec2 uv = vector_vec2(&c, "uv", (Vec2){0, 0});
        fragments.uv = (TexCoords){splat(uv.x), splat(uv.y)};
        fragments.time_left = splat(timing_left(material.timing, vector_number(&c, "time", 0)));
        vector_expect_vec3(&c, NULL, first_lane(surface_of(&fragments).emission));
    }
}

TEST(layers)
{
    for (VectorCase c = vector_first("layer"); c.in; vector_next(&c)) {
        Layer layer;
        params_default(&layer_table, 0, &layer);
        read_keys(&c, &layer_table, &layer);
        layer.map = map_input(&c, "texel");
        layer.mask_map = map_input(&c, "mask");
        Material material = material_default("pbr");
        material.albedo = vector_color(&c, "albedo", material.albedo);
        material.layers = &layer;
        material.layer_count = 1;

        Fragments fragments = fragments_of(&material, up);
        float y = (float)vector_number(&c, "normal_y", 1);
        fragments.normal = splat3((Vec3){0, y, sqrtf(1 - y * y)});
        Surface surface = surface_of(&fragments);
        MapBundle bundle;
        maps_begin(&bundle, &fragments, 1);
        MapReader maps = maps_of(&bundle, 0);
        vector_expect_vec3(&c, "albedo", first_lane(surface.albedo));
        vector_expect(&c, "roughness", surface.roughness[0]);
        vector_expect(&c, "k", layer_coverage(&layer, &maps, splat(y))[0]);
        vector_expect(&c, "hole", material_has_holes(&material, false) && !any(kept_at(&fragments)));
    }
}

TEST(weave_texels)
{
    for (VectorCase c = vector_first("weave_texel"); c.in; vector_next(&c)) {
        Detail detail = {0};
        read_keys(&c, &detail_tables[DETAIL_WEAVE], &detail);
        vec2v uv = {splat(((float)vector_number(&c, "x", 0) + 0.5f) / WEAVE_SIZE),
                    splat(((float)vector_number(&c, "y", 0) + 0.5f) / WEAVE_SIZE)};
        vec4v texel = weave_texel(&detail, uv);
        vector_expect(&c, "grey", texel.z[0]);
        vector_expect_floats(&c, "slope", (float[]){2 * texel.x[0] - 1, 2 * texel.y[0] - 1}, 2);
    }
}

TEST(hair_alpha)
{
    for (VectorCase c = vector_first("hair_alpha"); c.in; vector_next(&c)) {
        Material material = material_of(&c, "hair");
        material.albedo.a = (float)vector_number(&c, "alpha", 1);
        material.alpha_mode = ALPHA_DITHER;
        Fragments fragments = fragments_of(&material, up);
        fragments.x = splat_int((int)vector_number(&c, "x", 0));
        fragments.y = splat_int((int)vector_number(&c, "y", 0));
        fragments.sample = splat_int((int)vector_number(&c, "sample", 0));
        vector_expect(&c, "alpha", alpha_at(&fragments)[0]);
        vector_expect(&c, "alpha", surface_of(&fragments).alpha[0]);
        vector_expect(&c, "kept", all(kept_at(&fragments)));
    }
}

static void expect_word(const VectorCase *c, const char *key, intv word, int bits)
{
    double parts[4];
    for (int i = 0; i < 32 / bits; i++)
        parts[i] = (uint32_t)word[0] >> bits * i & ((1u << bits) - 1);
    vector_expect_doubles(c, key, parts, 32 / bits);
}

static intv word_input(const VectorCase *c, const char *key)
{
    double parts[4];
    uint32_t word = 0;
    for (int i = 0, count = vector_flatten(vector_input(c, key), parts, 4); i < count; i++)
        word |= (uint32_t)parts[i] << 32 / count * i;
    return splat_int((int32_t)word);
}

TEST(gbuffer_packing)
{
    for (VectorCase c = vector_first("pack96"); c.in; vector_next(&c)) {
        Vec2 velocity = vector_vec2(&c, "velocity", (Vec2){0, 0});
        GBufferSample sample = {splat3(vector_vec3(&c, "albedo", up)),
                                splat3(vector_vec3(&c, "normal", up)),
                                {splat(velocity.x), splat(velocity.y)},
                                splat((float)vector_number(&c, "distance", 0)),
                                splat_int((int)vector_number(&c, "material_id", 0))};
        GBufferBits bits = gbuffer_pack(&sample, &(Variation){0});
        expect_word(&c, "rt1", bits.rt1, 8);
        expect_word(&c, "rt2", bits.rt2, 8);
        expect_word(&c, "rt3", bits.rt3, 16);
    }
}

TEST(gbuffer_decoding)
{
    for (VectorCase c = vector_first("unpack96"); c.in; vector_next(&c)) {
        GBufferSample sample =
            gbuffer_unpack((GBufferBits){word_input(&c, "rt1"), word_input(&c, "rt2"), word_input(&c, "rt3")});
        vector_expect_vec3(&c, "albedo", first_lane(sample.albedo));
        vector_expect_vec3(&c, "normal", first_lane(sample.normal));
        vector_expect_floats(&c, "velocity", (float[]){sample.velocity.x[0], sample.velocity.y[0]}, 2);
        vector_expect(&c, "distance", sample.distance[0]);
        vector_expect(&c, "material_id", sample.material_id[0]);
    }
}
