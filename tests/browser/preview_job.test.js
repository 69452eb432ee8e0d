// The whole job is done on the page: files, things, keyframes and gradients.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, inStudio, paintTexture, root, run, SCENE, sets, TRIANGLE, write } from "./fixture.js";

const UNTINTED = "materials.red.albedo=1";

const startAfresh = (file) => void run("new", "velvet", "-o", file.replace("balls", "velvet"));

inStudio("from a new scene, a model is dressed, lit and animated", async ({ page, folder, file, choose, titled, press, drop, control, field, type, holds, says, save, shows, saved }) => {
    const outside = (name, text) => write(join(root, "outside", name), text);
    await choose("cloth");
    await press("Remove cloth");
    await drop(page.locator("#stage"), outside("sail.obj", `mtllib sail.mtl\nusemtl canvas\n${TRIANGLE}`), outside("sail.mtl", "newmtl canvas\nKd 1 1 1\n"), outside("licence.txt", "free"));
    await titled("sail");
    assert.deepEqual(readdirSync(join(folder, "sail")), ["sail.mtl", "sail.obj"]);

    await choose("canvas");
    const white = readFileSync(join(folder, "paint.png"));
    await drop(control("objects.1.materials.canvas.albedo_map").locator(".slot"), paintTexture(join(root, "outside", "paint.png"), "#2060c0"));
    await says(".slot", "paint-2.png");
    assert.ok(white.equals(readFileSync(join(folder, "paint.png"))));
    await eventually(async () => assert.deepEqual(await page.locator(".slot .drawn").evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data]), [0x20, 0x60, 0xc0, 255]));

    await choose("Environment");
    await page.locator(".slot").click();
    await press("Dusk");
    await page.selectOption("#add", "Point light");
    await titled("point");
    await type("lights.2.intensity", "1");
    await press("Keyframe Intensity");
    await page.fill("#time", "2");
    await page.keyboard.press("Enter");
    await type("lights.2.intensity", "3");
    await page.fill("#time", "0.5");
    await page.keyboard.press("Enter");
    await holds(field("lights.2.intensity"), "1.5");
    await save();
    assert.deepEqual([saved().lights[2].intensity, saved().meshes.sail, saved().objects[1].materials, saved().environment.file],
        [{ keys: [[0, 1], [2, 3]] }, "sail/sail.obj", { canvas: { albedo_map: "paint-2.png" } }, "dusk"]);
    await shows(file, "--size", "160x90", "--time", "0.5");
}, { args: ["--size", "160x90"], prepare: (file) => void write(file, (startAfresh(file), readFileSync(file.replace("balls", "velvet")))) });

inStudio("a texture is chosen from the folder, from the computer or from the patterns", async ({ page, file, choose, press, shows, says }) => {
    const open = () => press("Choose Textures: Albedo map");
    await choose("red");
    await open();
    await press("paint.png");
    await shows(file, ...sets(UNTINTED, "materials.red.albedo_map=paint.png"));
    await open();
    await press("Bricks");
    await shows(file, ...sets(UNTINTED, "materials.red.albedo_map.pattern=bricks"));
    await open();
    await page.locator("#chooser[open]").waitFor();
    await page.setInputFiles("#chooser-file", paintTexture(join(root, "grün #1.png"), "#00ff00"));
    await says(".slot", "grün #1.png");
    await shows(file, ...sets(UNTINTED, "materials.red.albedo_map=grün #1.png"));
    await press("Remove Textures: Albedo map");
    await shows(file, ...sets(UNTINTED));
});

inStudio("lights, objects and layers are added, duplicated and removed, and the file keeps its layout", async ({ page, file, choose, titled, press, type, says, save, shows, read, saved }) => {
    await choose("sun");
    await press("Duplicate sun");
    await titled("sun-2");
    await choose("Object 0");
    await press("Remove Object 0");
    await says("#unsaved", "2 unsaved");
    await choose("silk");
    await press("Add layer");
    await type("materials.silk.add_layers.0.strength", "0.5");
    await press("Duplicate layer 1");
    await type("materials.silk.add_layers.1.strength", "0.25");
    await press("Remove layer 1");
    await eventually(async () => assert.equal(await page.getByRole("button", { name: /Remove layer/ }).count(), 1));
    await save();
    assert.equal(read(), SCENE.replace(/ {4}\{"mesh": "ball", "material": "red".*\n/, "").replace('"silk"}', '"silk", "add_layers": [{"strength": 0.25}]}')
        .replace("} // the key", '}, // the key\n    {"name": "sun-2", "type": "directional", "direction": [-1, -1, -2]}'));
    await shows(file);

    await press("Remove silk");
    await says("#toast", 'no material named "silk"');
    while (await page.isEnabled("#undo")) await page.click("#undo");
    await save();
    assert.equal(read(), SCENE);
    await page.selectOption("#add", "Torus");
    await titled("torus");
    await save();
    assert.deepEqual(saved().meshes.torus, { shape: "torus" });
    await shows(file);
});

const CARRIED = `{"image": {"width": 320, "height": 180}, "camera": {"position": [0, 0, 6], "ortho_height": 4}, "meshes": {"ball": {"shape": "sphere"}},
  "objects": [{"name": "rig", "scale": 2, "rotation": [0, 0, 90]}, {"name": "ball", "mesh": "ball", "parent": "rig"}],
  "lights": [{"name": "lamp", "type": "point", "position": [-2, 1, 1]}, {"name": "sun", "type": "directional", "direction": [0, 0, -1]}]}`;

inStudio("a light or an object follows the pointer", async ({ page, choose, exact, dragBetween, save, saved }) => {
    const { x, y, width, height } = await page.locator("#picture").boundingBox(), unit = height / 4;
    const at = (right, up) => [x + width / 2 + right * unit, y + height / 2 - up * unit];
    const isNear = (found, wanted) => assert.ok(found.every((each, i) => Math.abs(each - wanted[i]) < 0.03), `${found}`);
    await dragBetween(at(-2, 1), at(-1, 1.5));
    await choose("ball");
    await exact();
    await dragBetween([at(0, 0)[0] + 64, at(0, 0)[1]], [at(1, 0)[0] + 64, at(0, 1)[1]]);
    await choose("sun");
    await dragBetween(at(0, 0), at(0, 0.47 * 2));
    await save();
    isNear(saved().lights[0].position, [-1, 1.5, 1]);
    isNear(saved().objects[1].position, [0, -0.5, 0]); // along the world's X alone, in the rig's turned and doubled space
    isNear(saved().lights[1].direction, [0, -1, 0]);
}, { text: CARRIED });

inStudio("keyframes are added, moved and removed on the timeline", async ({ page, choose, drag, within, save, saved }) => {
    const lane = page.locator(".lane .keys"), keys = () => saved().objects[0].position.keys;
    await choose("Object 0");
    await page.mouse.dblclick(...(await within(lane, 0.5)));
    await drag(lane, [0.5], [0.25]);
    await save();
    assert.deepEqual(keys(), [[0, [-1, 0, 0]], [1, [-1, 0.4, 0]], [4, [-1, 0.8, 0]]]);
    await lane.locator("button").first().press("Delete");
    await page.getByLabel("Position: between keyframes").selectOption("smooth");
    await save();
    assert.deepEqual(saved().objects[0].position, { keys: [[1, [-1, 0.4, 0]], [4, [-1, 0.8, 0]]], ease: "smooth" });
});

inStudio("particles are added, and their gradient's stops moved, added and coloured", async ({ page, file, titled, choose, drag, within, type, press, save, shows, saved }) => {
    const bar = page.locator(".gradient");
    await page.selectOption("#add", "Particles");
    await titled("sparks");
    await choose("sparks");
    await page.mouse.click(...(await within(bar, 0.25, 0.3)));
    await type("materials.sparks.gradient", "#0000ff", 1);
    await drag(bar, [0.25, 1], [0.75, 1]);
    await bar.locator("button").first().click();
    await press("Remove this stop");
    await save();
    assert.deepEqual(saved().materials.sparks.gradient.map(({ age, color }) => [age, color[2]]), [[0.5, 0.05], [0.75, 3], [1, 0]]);
    await shows(file);
});

inStudio("the tables' newest keys have controls, and an engine's preset stays out of the file", async ({ page, file, choose, control, type, holds, save, shows, saved }) => {
    await choose("Fog");
    await type("fog.density", "0.1");
    await choose("Engine");
    await control("engine.preset").locator("select").selectOption("godot3");
    await choose("Image");
    const shading = control("image.shading").locator("select");
    await holds(shading, "center");
    await shading.selectOption("centroid");
    await save();
    await page.click("#undo");
    await save();
    assert.deepEqual([saved().fog, saved().engine, saved().image], [{ density: 0.1 }, { preset: "godot3" }, { width: 320, height: 180, samples: 8 }]);
    await shows(file);
});

const RIGGED = `{"image": {"width": 160, "height": 160}, "camera": {"position": [0, 1, 6], "target": [0, 1, 0], "ortho_height": 2.4, "parent": "hero", "bone": 0},
  "meshes": {"figure": {"shape": "figure"}, "ball": {"shape": "sphere"}}, "materials": {"green": {"type": "unlit", "albedo": "#00ff00"}},
  "objects": [{"name": "hero", "mesh": "figure"}, {"name": "ball", "mesh": "ball", "material": "green", "position": [0.5, 0, 1], "scale": 0.1}]}`;

inStudio("a thing is hung from a bone, where its handle then is, and taken off again", async ({ page, file, choose, control, shows, drag, save, saved }) => {
    const menu = (key) => control(`objects.1.${key}`).locator("select");
    await choose("ball");
    assert.deepEqual(await menu("parent").locator("option").allTextContents(), ["None", "hero"]);
    await menu("parent").selectOption("hero");
    await menu("bone").selectOption("head");
    await shows(file, ...sets("objects.1.parent=hero", "objects.1.bone=head"));
    await eventually(async () => assert.deepEqual(await page.locator("#picture").evaluate((canvas) => {
        const box = canvas.getBoundingClientRect(), { e, f } = document.querySelector(".chosen .grip").transform.baseVal[0].matrix;
        return [...canvas.getContext("2d").getImageData((e * canvas.width) / box.width, (f * canvas.height) / box.height, 1, 1).data];
    }), [0, 255, 0, 255]));
    await control("objects.1.keep_place").locator("input").check();
    await menu("parent").selectOption("");
    await shows(file);

    await drag(page.locator("#picture"), [0.1, 0.1], [0.2, 0.1]);
    await page.click("#keep-view");
    await save();
    assert.deepEqual(Object.keys(saved().camera).filter((key) => ["parent", "bone"].includes(key)), []);
    await shows(file);
}, { text: RIGGED });

const FACES = Array(6).fill("paint.png");

inStudio("a model is smoothed and exchanged, and a cube of six faces dimmed", async ({ page, file, choose, control, type, press, save, shows, saved }) => {
    await choose("Environment");
    await page.locator(".slot:has-text('6 pictures') .drawn").waitFor();
    await type("environment.intensity", "0.5");
    await choose("ball");
    await control("meshes.ball.smooth_normals").locator("input").check();
    await press("Choose General: File");
    await press("jib.obj");
    await save();
    assert.deepEqual([saved().environment, saved().meshes.ball], [{ file: FACES, intensity: 0.5 }, { file: "jib.obj", smooth_normals: true }]);
    await shows(file);
}, {
    text: SCENE.replace('{"shape": "sphere"}', '"sail.obj"').replace('"ambient": 0.1', `"environment": ${JSON.stringify(FACES)}`),
    files: { "sail.obj": TRIANGLE, "jib.obj": TRIANGLE.replace("v 1 0 0", "v 0.5 0 0") },
});
