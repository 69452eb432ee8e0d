// The preview's requests, without sockets. tests/browser has the page.
#include "image/write.h"
#include "json/writer.h"
#include "preview/edits.h"
#include "preview/routes.h"
#include "render/render.h"
#include "support/test.h"
#include <string.h>
#include <unistd.h>

static const char scene[] = "// Mine.\n"
                            "{\n"
                            "  \"include\": \"parts/stage.json\",\n"
                            "  \"image\": {\"width\": 64, \"height\": 48, \"samples\": 8},\n"
                            "  \"materials\": {\"red\": {\"albedo\": \"#cc2211\", \"roughness\": 0.50}}, // glossy\n"
                            "  \"objects\": [{\"mesh\": \"ball\", \"material\": \"red\"}],\n"
                            "  \"lights\": [{\"type\": \"point\", \"position\": [1, 1, 2]}]\n"
                            "}\n";
static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
static const char stage[] = "{\"meshes\": {\"ball\": {\"shape\": \"sphere\"}}, \"post\": {\"bloom\": {\"knee\": 1}},\n"
                            " \"lights\": [{\"type\": \"directional\", \"shadow\": true}]}\n";

static Session *open_file(const char *path)
{
    Report report = {0};
    Session *session = session_open(path, (Strings){0}, test_arena(), &report);
    if (!session)
        test_fail("%s", report.text);
    return session;
}

static Session *open_scene(void)
{
    scratch_write("parts/stage.json", stage);
    return open_file(scratch_write("scene.json", scene));
}

static Reply send_as_it_is(Session *session, Request request)
{
    Reply reply;
    const Route *route = route_find(session, &request, &reply, test_arena());
    return route ? route_follow(route, session, &request, test_arena()) : reply;
}

static Reply send(Session *session, Request request)
{
    request.path = test_printf("%s%s", session->root, request.path + 1);
    return send_as_it_is(session, request);
}

// For the files as they are now.
static Bytes body_with(Session *session, const char *const *edits)
{
    Writer writer = {.text.arena = test_arena()};
    put_open(&writer, NULL, '{');
    session_saved(session);
    put_string(&writer, "version", session->version);
    put_open(&writer, "overrides", '[');
    for (; *edits; edits++)
        put_string(&writer, NULL, *edits);
    put_close(&writer, ']');
    put_close(&writer, '}');
    return text_bytes(&writer.text);
}

static Reply post(Session *session, const char *path, Bytes body)
{
    return send(session, (Request){"POST", path, "127.0.0.1:80", "http://127.0.0.1:80", "application/json", body});
}

#define POST(session, path, ...) post(session, path, body_with(session, CHOICES(__VA_ARGS__)))

static Reply add_file(Session *session, const char *name, const char *contents)
{
    return send(session, (Request){"POST", test_printf("/api/add-file/%s", name), "localhost", NULL,
                                   "application/octet-stream", bytes_of_string(contents)});
}

static const char *text_of(Reply reply)
{
    return test_printf("%.*s", (int)reply.body.size, reply.body.data);
}

static const char *replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    return test_printf("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

TEST(only_its_own_page_is_answered)
{
    Session *session = open_scene();
    const char *const refused[][2] = {{NULL},
                                      {"example.test"},
                                      {"localhost.example.test:80"},
                                      {"127.0.0.1:80@example.test"},
                                      {"localhost:80", "http://example.test"},
                                      {"localhost:80", "http://localhost:81"},
                                      {"localhost:80", "null"}};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(send(session, (Request){"GET", "/", refused[i][0], refused[i][1]}).status, 403);
        assert_int_equal(
            send(session, (Request){"POST", "/api/save", refused[i][0], refused[i][1], "application/json"}).status,
            403);
    }
    assert_int_equal(send(session, (Request){"GET", "/", "localhost:80"}).status, 200);
    assert_int_equal(send(session, (Request){"POST", "/api/save", "localhost:80", NULL, "text/plain"}).status, 405);
    for (const char *const *path =
             CHOICES("/api/save", "/scene.json", "/../../starter/files/ball.json", "/../../judge/suite/report.js");
         *path; path++)
        assert_int_equal(send(session, (Request){"GET", *path, "localhost:80"}).status, 404);
}

TEST(nothing_is_read_or_saved_without_the_secret)
{
    Session *session = open_scene(), *other = open_scene();
    assert_int_equal(strlen(session->root), 2 + 128 / 4);
    Bytes body = body_with(session, CHOICES("materials.red.roughness=1"));
    const char *root = session->root;
    for (const char *const *guess = CHOICES("", "/", "//", other->root, test_printf("%.32s/", root),
                                            test_printf("%.32sx/", root), test_printf("%.33sx/", root));
         *guess; guess++) {
        assert_int_equal(send_as_it_is(session, (Request){"GET", *guess, "localhost"}).status, 403);
        for (const char *const *route = CHOICES("stamp", "start", "describe", "png", "save"); *route; route++) {
            Request request = {"POST", test_printf("%sapi/%s", *guess, *route), "localhost", NULL, "application/json",
                               body};
            assert_int_equal(send_as_it_is(session, request).status, 403);
        }
    }
    assert_string_equal(read_text(scratch_path("scene.json")), scene);
    assert_int_equal(post(session, "/api/save", body).status, 200);
}

// In a folder of its own, with a model, a picture and a scene outside it, and links to them inside.
static Session *open_fenced_scene(void)
{
    scratch_write("in/parts/stage.json", stage);
    scratch_write("in/other.json", "{\"private_word\": 1}");
    scratch_write("out/other.obj", triangle);
    Image pixel = {1, 1, PIXEL_BYTE, .bytes = (uint8_t[4]){0}};
    assert_true(image_write(scratch_path("out/other.png"), &pixel, test_arena(), &(Report){0}));
    assert_int_equal(symlink("../out", scratch_path("in/way")), 0);
    assert_int_equal(symlink("../out/other.png", scratch_path("in/link.png")), 0);
    assert_int_equal(symlink("../out/missing.obj", scratch_path("in/broken.obj")), 0);
    return open_file(scratch_write("in/scene.json", scene));
}

TEST(overrides_cannot_name_a_file_outside_the_folder_or_another_scene)
{
    Session *session = open_fenced_scene();
    const char *const *edits =
        CHOICES("include=other.json", "materials.red.package=other.json", "materials.red.albedo_map=../out/other.png",
                "environment=link.png", "meshes.ball=way/other.obj",
                "materials.red.layers=[{\"map\": \"parts/../../out/other.png\"}]",
                "particles=[{\"material\": \"red\", \"file\": \"other.json\"}]",
                test_printf("environment=%s", scratch_path("out/other.png")));
    for (; *edits; edits++) {
        Reply reply = POST(session, "/api/quick", *edits);
        assert_int_equal(reply.status, 422);
        assert_contains(text_of(reply), "not one of the scene's own files");
        assert_null(strstr(text_of(reply), "private_word"));
    }
    assert_int_equal(post(session, "/api/thumbnail", bytes_of_string("{\"map\": \"link.png\"}")).status, 422);
    assert_null(strstr(text_of(POST(session, "/api/shelf", NULL)), "other"));
}

TEST(an_added_file_replaces_nothing_and_stays_in_the_folder)
{
    Session *session = open_fenced_scene();
    assert_contains(text_of(add_file(session, "sail.obj", triangle)), "\"sail.obj\"");
    assert_contains(text_of(add_file(session, "sail.obj", triangle)), "\"sail.obj\"");
    assert_contains(text_of(add_file(session, "sail.obj", "other")), "\"sail-2.obj\"");
    assert_string_equal(read_text(scratch_path("in/sail.obj")), triangle);
    assert_int_equal(POST(session, "/api/quick", "meshes.ball=sail.obj").status, 200);

    assert_contains(text_of(add_file(session, "broken.obj", triangle)), "\"broken-2.obj\"");
    for (const char *const *name =
             CHOICES("../out/missing.obj", "way/missing.obj", "a/../../out/missing.obj", "..\\out\\missing.obj",
                     ".hidden.obj", "scene.json", "Makefile", "", scratch_path("out/missing.obj"));
         *name; name++)
        assert_int_equal(add_file(session, *name, triangle).status, 422);
    assert_false(file_exists(scratch_path("out/missing.obj")));
}

TEST(a_compressed_texture_is_on_the_shelf_and_has_a_thumbnail)
{
    // One BC1 block, all of its first colour, which is red.
    const uint32_t dds[34] = {0x20534444, 124, 0x1007, 4, 4, [19] = 32, 4, 0x31545844, [27] = 0x1000, [32] = 0xf800};
    assert_true(file_write(scratch_path("red.dds"), &(Bytes){(const uint8_t *)dds, sizeof dds}, 1, &(Report){0}));
    Session *session = open_scene();
    assert_contains(text_of(POST(session, "/api/shelf", NULL)), "red.dds");
    Reply reply = post(session, "/api/thumbnail", bytes_of_string("{\"map\": \"red.dds\"}"));
    assert_int_equal(reply.body.size, 4 * 4 * 4);
    assert_memory_equal(reply.body.data, "\xff\0\0\xff", 4);
}

TEST(pictures_go_from_quick_to_the_bits_of_a_render)
{
    Session *session = open_scene();
    const char *edit = "materials.red.roughness=0.2";
    Loaded loaded = scene_load(&(LoadRequest){session->path, NULL, &edit, 1}, test_arena(), &(Report){0});
    Image wanted =
        render_scene(loaded.scene, &(RenderRequest){.as_bytes = PASS_BIT(PASS_COLOR)}, test_arena()).bytes[PASS_COLOR];

    session->quick_pixels = 32 * 24;
    assert_int_equal(POST(session, "/api/quick", edit).body.size, 32 * 24 * 4);
    assert_contains(POST(session, "/api/sharp", edit).facts, "\"sharp\"");
    Reply exact = POST(session, "/api/exact", edit);
    assert_contains(exact.facts, "\"exact\"");
    assert_int_equal(exact.body.size, 64 * 48 * 4);
    assert_memory_equal(exact.body.data, wanted.bytes, exact.body.size);

    session->cancel = true;
    assert_int_equal(POST(session, "/api/exact", edit).status, 204);
}

TEST(the_saved_scene_outlives_a_long_drag)
{
    Session *session = open_scene();
    Reply before = POST(session, "/api/exact", NULL);
    for (int i = 1; i <= 40; i++)
        assert_int_equal(POST(session, "/api/quick", test_printf("meshes.ball.radius=%d", i)).status, 200);
    assert_memory_equal(POST(session, "/api/exact", NULL).body.data, before.body.data, before.body.size);
}

TEST(a_value_is_saved_in_the_file_that_states_it)
{
    Session *session = open_scene();
    Reply reply = POST(session, "/api/save", "materials.red.roughness=0.25", "lights.1.position=[1, 3, 2]",
                       "lights.0.shadow.pcf=5", "post.bloom.knee=2", "post.exposure=1");
    assert_int_equal(reply.status, 200);
    const char *wanted = replaced(replaced(scene, "0.50", "0.25"), "[1, 1, 2]}]\n",
                                  "[1, 3, 2]}],\n  \"post\": {\"bloom\": {\"knee\": 2}, \"exposure\": 1}\n");
    assert_string_equal(read_text(scratch_path("scene.json")), wanted);
    assert_string_equal(read_text(scratch_path("parts/stage.json")), replaced(stage, "true", "{\"pcf\": 5}"));
}

TEST(edits_for_an_earlier_document_are_neither_drawn_nor_saved)
{
    const char *const changes[][2] = {
        {"[{\"type\": \"point\"", "[{\"type\": \"spot\"}, {\"type\": \"point\""}, {"0.50", "0.9"}, {"0.50}", "0.50"}};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        Session *session = open_scene();
        Bytes body = body_with(session, CHOICES("lights.0.intensity=2", "lights.1.intensity=3"));
        const char *theirs = replaced(scene, changes[i][0], changes[i][1]);
        scratch_write("scene.json", theirs);
        assert_int_equal(post(session, "/api/quick", body).status, i < 2 ? 409 : 422);
        assert_int_equal(post(session, "/api/save", body).status, i < 2 ? 409 : 422);
        assert_string_equal(read_text(scratch_path("scene.json")), theirs);
        assert_string_equal(read_text(scratch_path("parts/stage.json")), stage);
    }
}

TEST(a_key_is_removed_and_an_entry_inserted)
{
    Session *session = open_scene();
    assert_int_equal(
        POST(session, "/api/save", "materials.red.roughness=-", "lights.+1={\"type\": \"spot\"}", "post.bloom=-")
            .status,
        200);
    const char *wanted = replaced(replaced(scene, ", \"roughness\": 0.50", ""), "[{\"type\": \"point\"",
                                  "[{\"type\": \"spot\"}, {\"type\": \"point\"");
    assert_string_equal(read_text(scratch_path("scene.json")),
                        replaced(wanted, "2]}]\n", "2]}],\n  \"post\": {\"bloom\": null}\n"));
    assert_string_equal(read_text(scratch_path("parts/stage.json")), stage);
}

TEST(a_file_that_changes_during_a_save_is_left_alone)
{
    Session *session = open_scene();
    FileChanges changes = {0};
    Report report = {0};
    Strings edits = {(const char *[]){"post.exposure=1"}, 1};
    const KeptLoad *saved = session_saved(session);
    assert_true(edits_plan(&(Saving){saved->stated, .edits = edits, .result = &saved->loaded}, &changes, test_arena(),
                           &report));
    scratch_write("scene.json", "{}");
    assert_false(edits_write(&changes, test_arena(), &report));
    assert_string_equal(read_text(scratch_path("scene.json")), "{}");
}

TEST(any_edits_draw_the_same_once_saved)
{
    static const char *const edits[] = {"materials.red.albedo=\"#11cc55\"",
                                        "materials.red={\"type\": \"unlit\"}",
                                        "materials.red.emission=0.1",
                                        "lights.0.intensity=0.3",
                                        "lights.0.shadow=false",
                                        "lights.1.color=[0, 1, 0]",
                                        "lights.1.position.0=-1",
                                        "post.bloom=false",
                                        "post.bloom=null",
                                        "post.bloom.threshold=0.1",
                                        "post.exposure=1",
                                        "background=0.2",
                                        "meshes.ball.radius=0.9",
                                        "meshes.ball={\"shape\": \"box\"}",
                                        "objects.0.scale=1.5",
                                        "camera.fov=20",
                                        "post=-",
                                        "post.bloom=-",
                                        "lights.0=-",
                                        "lights.1=-",
                                        "lights.0.shadow=-",
                                        "lights.+0={\"type\": \"point\"}",
                                        "lights.+1={\"type\": \"directional\"}",
                                        "lights.1={\"type\": \"spot\"}",
                                        "materials.red.albedo=-",
                                        "objects.1={\"mesh\": \"ball\", \"scale\": [2, 0.1, 2]}"};
    uint32_t random = 7;
    for (int round = 0; round < 100; round++) {
        Session *session = open_scene();
        const char *chosen[6] = {0};
        for (int i = 0; i < 5; i++)
            chosen[i] = edits[((random = random * 1664525 + 1013904223) >> 16) % COUNT_OF(edits)];
        Reply edited = post(session, "/api/png", body_with(session, chosen));
        assert_int_equal(post(session, "/api/save", body_with(session, chosen)).status, edited.status);
        if (edited.status == 200)
            assert_memory_equal(POST(session, "/api/png", NULL).body.data, edited.body.data, edited.body.size);
        assert_contains(read_text(scratch_path("scene.json")), "// glossy");
    }
}

TEST(a_bare_model_is_saved_as_a_new_scene)
{
    const char *model = triangle, *size[] = {"image.width=32", "image.height=40"};
    Session *session = open_file(scratch_write("sail.obj", model));
    scratch_write("sail.json", "not mine");
    Bytes body = body_with(session, CHOICES(size[0], size[1], "objects.0.materials.*={\"package\": \"silk\"}"));
    Reply edited = post(session, "/api/png", body);
    assert_contains(text_of(post(session, "/api/save", body)), "sail-2.json");
    assert_string_equal(read_text(scratch_path("sail.json")), "not mine");
    assert_string_equal(read_text(scratch_path("sail.obj")), model);
    assert_memory_equal(POST(session, "/api/png", NULL).body.data, edited.body.data, edited.body.size);
}

TEST(the_last_good_scene_describes_one_with_a_mistake)
{
    Session *session = open_scene();
    assert_int_equal(POST(session, "/api/quick", "materials.blue={}").status, 200);
    scratch_write("scene.json", "{");
    for (int i = 0; i < 3; i++) {
        const char *described =
            text_of(post(session, "/api/describe", bytes_of_string("{\"panel\": \"materials.red\"}")));
        assert_contains(described, "materials.red.roughness");
        assert_contains(described, "\"mistakes\": \"");
        scratch_write("scene.json", test_printf("{\"ambient\": -%d}", i + 1));
    }
}
