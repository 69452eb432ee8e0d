// No change is lost or misplaced: not in typing, not to the file's own changes, and not in saving.

import assert from "node:assert/strict";
import { chmodSync, copyFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { command, touchstone } from "./browser.js";
import { eventually, inStudio, MARKUP, paintTexture, parse, root, SCENE, sets, write, writeScene } from "./fixture.js";
import { startServer } from "./studio.js";

const NOBODY = 65534;

for (const locale of ["en-US", "de-DE"]) {
    inStudio(`what is typed is taken as meant, or refused with a reason, in ${locale}`, async ({ page, choose, type, field, control, holds, save, saved }) => {
        const refuses = async (path, text, reason) => {
            const before = await field(path).inputValue();
            await type(path, text);
            assert.match(await control(path).locator(".problem").textContent(), reason);
            await field(path).blur();
            await holds(field(path), before);
        };
        await choose("sun");
        await type("lights.0.intensity", "1,5");
        await refuses("lights.0.intensity", "abc", /a number of 0 or more/);
        if (locale === "en-US") await refuses("lights.0.intensity", "1,000", /1000 or 1.000/);
        await type("lights.0.color", "red");
        await holds(field("lights.0.color"), "#ff0000");
        await type("lights.0.color", "255,128,0");
        await refuses("lights.0.color", "300,0,0", /#ff8000/);
        await choose("Camera");
        await refuses("camera.fov", "0", /from 0.001 to 179/);
        await type("camera.ortho_height", "7.25");
        await type("camera.ortho_height", "");
        await choose("red");
        await refuses("materials.red.roughness", "70", /from 0 to 1/);
        await type("materials.red.roughness", "0.2");
        await page.keyboard.press("ArrowUp");
        await type("materials.red.emission", "5", 1);
        await type("materials.red.emission", "#004000");
        await holds(field("materials.red.emission"), "#004000");
        await save();
        assert.deepEqual(saved().lights[0], { name: "sun", type: "directional", direction: [-1, -1, -2], intensity: 1.5, color: "#ff8000" });
        assert.deepEqual([saved().materials.red.roughness, saved().camera], [0.21, parse(SCENE).camera]);
    }, { prepare: () => ({ locale }) });
}

inStudio("a change stays with its light, with a name or without, when others come before it", async ({ page, file, choose, type, says, save, read }) => {
    await choose("sun");
    await type("lights.0.intensity", "3");
    await choose("Object 1");
    await type("objects.1.scale", "0.8");
    const theirs = SCENE.replace('{"name": "sun"', '{"name": "fill", "type": "directional"},\n    $&').replace('"objects": [', '$&{"mesh": "ball", "scale": 0.1},');
    write(file, theirs);
    await says("#inspector h3", "Object 2");
    assert.ok(await page.isHidden("#conflict"));
    await save();
    assert.equal(read(), theirs.replace("-2]", '-2], "intensity": 3').replace("[1, 0, 0]", '[1, 0, 0], "scale": 0.8'));
});

inStudio("each clash is a question of its own, with both values", async ({ page, file, choose, type, says, save, read, saved }) => {
    const answer = (about, choice) => page.locator("#conflict li", { hasText: about }).getByText(choice).click();
    await choose("sun");
    await type("lights.0.intensity", "3");
    await choose("red");
    await type("materials.red.roughness", "0.3");
    await choose("Camera");
    await type("camera.position", "0.5");
    await type("camera.fov", "25");
    const theirs = SCENE.replace(/\{"name": "sun".*/, "").replace("0.50", "0.9").replace("[0, 0, 6]", "[0, 0, 7]").replace('"fov": 20', '"fov": 30');
    write(file, theirs);
    await says("#conflict li", /roughness.*0\.3.*0\.9/);
    assert.equal(await page.locator("#conflict li").count(), 3);
    await page.click("#save");
    await says("#toast", "Nothing was saved");
    assert.equal(read(), theirs);
    await answer("sun", "Take the file's");
    await answer("roughness", "Keep mine");
    await answer("fov", "Take the file's");
    await save();
    assert.deepEqual([saved().lights, saved().materials.red.roughness, saved().camera], [[], 0.3, { position: [0.5, 0, 7], fov: 30 }]);
});

inStudio("a value that an editor changed in a broken file is not lost unasked", async ({ page, file, choose, type, says, shows }) => {
    const theirs = SCENE.replace("0.50", "0.9");
    await choose("red");
    write(file, theirs.replace('"ambient":', '"ambient"'));
    await page.locator("#error").waitFor();
    await type("materials.red.roughness", "0.3");
    write(file, theirs);
    await says("#conflict li", /roughness.*0\.3.*0\.9/);
    await page.getByText("Take the file's", { exact: true }).click();
    await shows(file);
});

inStudio("a slider that another key overrules says so, and Reset removes a key", async ({ file, choose, type, control, page, press, says, save, shows, saved }) => {
    await choose("silk");
    await page.fill("#parameter-filter", "albedo");
    await type("materials.silk.albedo", "#00ff00");
    await save();
    await page.fill("#parameter-filter", "");
    await type("materials.silk.color", "#0000ff");
    await says(".overruled .note", "Albedo is set below");
    await press("Reset Albedo");
    await choose("red");
    await control("materials.red.roughness").hover();
    await press("Reset Roughness");
    await save();
    assert.deepEqual([saved().materials.silk, saved().materials.red], [{ package: "silk", color: "#0000ff" }, { albedo: "#cc2211" }]);
    await shows(file);
});

inStudio("what is switched away comes back as it was, and undo goes past a save", async ({ page, choose, control, save, read }) => {
    const before = read();
    const turnInto = async (look, slider) => {
        await page.getByLabel("Material type or package").selectOption(look);
        await control(`materials.silk.${slider}`).waitFor();
    };
    await choose("silk");
    await turnInto("package:velvet", "crush");
    await save();
    await turnInto("package:silk", "slubs");
    await choose("sun");
    await control("lights.0.shadow").locator("input").uncheck();
    await save();
    await control("lights.0.shadow").locator("input").check();
    await save();
    assert.deepEqual(parse(read()), parse(before));
    for (let step = 0; step < 3; step++) await page.click("#undo");
    await save();
    assert.deepEqual(parse(read()).materials.silk, { package: "velvet" });
}, { text: SCENE.replace('{"package": "silk"}', '{"package": "silk", "color": "#2233aa"}').replace("-2]", '-2], "shadow": {"pcf": 5}') });

inStudio("unsaved changes stay with their scene when another takes the port", async ({ page, url, stop, choose, type, says, read }) => {
    await choose("red");
    await type("materials.red.roughness", "0.3");
    await stop();
    const other = writeScene(), again = await startServer([other, "--port", new URL(url).port]);
    try {
        const tab = await page.context().newPage();
        await tab.goto(again.url);
        await tab.waitForSelector(".control");
        await tab.close();
        await page.click("#save");
        await says("#toast", "has stopped");
        assert.deepEqual([page.url(), read(other)], [url, SCENE]);
    } finally {
        await again.stop();
    }
});

inStudio("a panel names the file that Save changes, and files are named from there", async ({ page, file, folder, choose, type, control, drop, says, save, shows, read, saved }) => {
    const part = join(folder, "parts/balls.json");
    await choose("Camera");
    await says("#home", "Saves to stage.json.");
    await type("camera.fov", "25");
    await choose(MARKUP);
    await says("#home", "Saves to parts/balls.json");
    await page.fill("#parameter-filter", "srgb");
    const srgb = page.getByLabel("Albedo map: sRGB");
    assert.ok(await srgb.isChecked());
    await srgb.uncheck();
    await page.fill("#parameter-filter", "");
    await choose("red");
    await drop(control("materials.red.albedo_map").locator(".slot"), paintTexture(join(root, "grey.png"), "#808080"));
    await says(".slot", "grey.png");
    await save();
    assert.deepEqual(saved(), { include: "parts/balls.json", camera: { fov: 25 } });
    assert.deepEqual(parse(read(part)).materials[MARKUP].albedo_map, { file: "../paint.png", srgb: false });
    assert.equal(parse(read(part)).materials.red.albedo_map, "../grey.png");
    await shows(file);
}, { text: '{"include": "parts/balls.json"}', fileName: "stage.json", files: { "parts/balls.json": SCENE.replace("paint.png", "../paint.png") } });

const DARK_CLOTH = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ name: "cloth", pbrMetallicRoughness: { baseColorFactor: [0.01, 0.01, 0.01, 1] }, extensions: { KHR_materials_sheen: { sheenColorFactor: [0, 0, 1] } } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer).toString("base64")}` }],
});

inStudio("a model's cloth keeps its colour as velvet, although that was in its sheen", async ({ page, file, shows }) => {
    await page.getByLabel("Material type or package").selectOption("package:velvet");
    await shows(file, "--size", "64x36", ...sets('objects.0.materials.cloth={"package": "velvet", "color": "#0000ff"}'));
}, { text: DARK_CLOTH, fileName: "cloth.gltf", args: ["--size", "64x36"] });

/** Root may write anything, so it lets another user run the preview. */
function asOrdinaryUser(file) {
    chmodSync(file, 0o444);
    if (process.getuid() !== 0 || command) return {};
    const program = join(root, "bin/touchstone");
    mkdirSync(dirname(program));
    copyFileSync(touchstone, program);
    chmodSync(root, 0o755);
    chmodSync(dirname(file), 0o777);
    return { server: { program, uid: NOBODY, gid: NOBODY, cwd: root } };
}

inStudio("a read-only file is left alone, and the changes wait until it can be written", async ({ page, file, choose, type, says, save, read, saved }) => {
    await choose("red");
    await type("materials.red.roughness", "0.3");
    await page.click("#save");
    await says("#toast", /your changes are still here[^]*balls\.json: cannot write/);
    assert.equal(read(), SCENE);
    chmodSync(file, 0o666);
    await save();
    await eventually(() => assert.equal(saved().materials.red.roughness, 0.3));
}, { prepare: asOrdinaryUser });
