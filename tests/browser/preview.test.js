// The preview, used as an artist would use it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { paste, PATIENCE_MS, touchstone } from "./browser.js";
import { browser, eventually, inStudio, MARKUP, paintTexture, root, run, SCENE, sets, TRIANGLE, writeScene } from "./fixture.js";
import { openStudio, startServer } from "./studio.js";

inStudio("a drag refines to render's bits, and is one step to undo", async ({ page, file, control, choose, drag, shows }) => {
    await shows(file);
    await choose("red");
    const roughness = control("materials.red.roughness");
    await drag(roughness.locator("[type=range]"), [0.5], [0.2]);
    const value = await roughness.locator("[type=text]").inputValue();
    assert.ok(value > 0.1 && value < 0.25, value);
    await shows(file, "--set", `materials.red.roughness=${value}`);
    await page.keyboard.press("Control+z");
    await shows(file);
    await page.click("#redo");
    await shows(file, "--set", `materials.red.roughness=${value}`);
    await roughness.locator(".reset").click();
    await shows(file);
    assert.ok(await page.isDisabled("#save"));
});

inStudio("colours, switches, menus and keyframes change the picture", async ({ page, file, control, choose, type, shows }) => {
    await choose("red");
    await control("materials.red.albedo").locator("[type=color]").fill("#2244cc");
    await choose("Post");
    await control("post.bloom").locator("input").check();
    await type("post.bloom.threshold", "0.1");
    await control("post.tonemap").locator("select").selectOption("aces");
    await choose("Object 0");
    await type("objects.0.position", "-1.2");
    const edits = ["materials.red.albedo=#2244cc", "post.bloom.threshold=0.1", "post.tonemap=aces", "objects.0.position.keys.0.1.0=-1.2"];
    await shows(file, ...sets(...edits));
    await page.click("#discard");
    await shows(file);
});

inStudio("the timeline scrubs and plays, in any pass", async ({ page, file, drag, shows }) => {
    await drag(page.locator("#scrub"), [0.01], [0.5]);
    const time = await page.inputValue("#time");
    assert.ok(Math.abs(time - 2) < 0.05, time);
    await page.selectOption("#pass", "normal");
    await shows(file, "--time", time, "--pass", "normal");
    await page.click("#play");
    await page.waitForFunction((from) => document.getElementById("time").value !== from, time);
});

inStudio("looking around leaves the camera alone until it is kept", async ({ page, file, drag, shows, save, read }) => {
    const camera = () => JSON.parse(/"camera": (.*),\n/.exec(read())[1]);
    const keep = async () => {
        await page.click("#keep-view");
        await save();
        await shows(file);
    };
    await drag(page.locator("#picture"), [0.5, 0.5], [0.6, 0.6]);
    assert.ok(await page.isDisabled("#save"));
    await keep();
    const { position } = camera();
    assert.ok(position[0] < -1 && position[1] > 1, "dragging right and down shows the left and the top");
    assert.ok(Math.abs(Math.hypot(...position) - 6) < 0.01);

    await page.locator("#picture").hover();
    await page.mouse.wheel(0, -300);
    await page.keyboard.down("Shift");
    await drag(page.locator("#picture"), [0.5, 0.5], [0.5, 0.7]);
    await page.keyboard.up("Shift");
    await keep();
    const { position: moved, target } = camera();
    assert.ok(target[1] > 0.1, "dragging down raises the target");
    assert.ok(Math.hypot(...moved.map((x, i) => x - target[i])) < 5);
});

inStudio("a click picks a material and probes the pixel; names stay text", async ({ page, file, pick }) => {
    await pick(0.24, 0.5);
    await page.locator("#inspector h3", { hasText: "red" }).waitFor();
    await page.locator("#probe:not(.stale) dd").first().waitFor();
    const { bytes } = JSON.parse(run("probe", file, await page.inputValue("#probe-x"), await page.inputValue("#probe-y"), "--json"));
    assert.equal(await page.textContent("#probe dd:last-child"), `#${Buffer.from(bytes.slice(0, 3)).toString("hex")}`);
    await pick(0.76, 0.5);
    await page.locator("#inspector h3", { hasText: "silk" }).waitFor();
    assert.equal(await page.locator(".control").first().getAttribute("data-path"), "materials.silk.color");
    await pick(0.5, 0.5);
    await page.locator("#inspector h3", { hasText: MARKUP }).waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0);
});

inStudio("a mistake shows over the last good picture until it is mended, and the panels go on", async ({ page, file, shows, canvasMatches, choose, type, field, holds }) => {
    await shows(file);
    writeFileSync(file, SCENE.replace("roughness", "roughnes"));
    await page.locator("#error", { hasText: 'did you mean "roughness"' }).waitFor();
    await canvasMatches("picture");
    await choose("sun");
    await type("lights.0.intensity", "2");
    await choose("silk");
    await choose("sun");
    await holds(field("lights.0.intensity"), "2");
    writeFileSync(file, SCENE.replace("#cc2211", "#11cc22"));
    await shows(file, ...sets("lights.sun.intensity=2"));
    assert.ok(await page.isHidden("#error"));
});

inStudio("textures and models reload, and what is half typed stays", async ({ page, file, folder, shows, choose, field }) => {
    await choose("red");
    await field("materials.red.albedo").fill("#12");
    paintTexture(join(folder, "paint.png"), "#ff00ff");
    await shows(file);
    writeFileSync(join(folder, "sail.obj"), TRIANGLE.replace("v 1 0 0", "v 0.5 0 0"));
    await shows(file);
    writeFileSync(file, readFileSync(file, "utf8").replace("0.50", '0.7, "albedo_map": "paint.png"'));
    await page.locator(".slot", { hasText: "paint.png" }).waitFor();
    await page.keyboard.type("3456");
    await page.keyboard.press("Enter");
    await shows(file, ...sets("materials.red.albedo=#123456"));
}, { text: SCENE.replace('{"shape": "sphere"}', '"sail.obj"'), files: { "sail.obj": TRIANGLE } });

inStudio("a save changes only its values, and keeps an edit made meanwhile", async ({ file, choose, type, save, shows, read }) => {
    await choose("red");
    await type("materials.red.roughness", "0.3");
    await type("materials.red.metallic", "1");
    const theirs = SCENE.replace('"ambient": 0.1,', '"ambient": 0.2, // brighter');
    writeFileSync(file, theirs);
    await save();
    assert.equal(read(), theirs.replace("0.50", '0.3, "metallic": 1'));
    await shows(file, "--samples", "2");
}, { args: ["--samples", "2"] });

inStudio("the download and the copied command give the same file", async ({ page, choose, type, drag }) => {
    await choose(MARKUP);
    await type(`materials.${MARKUP.replaceAll("=", "\\=")}.albedo`, "#88ff00");
    await drag(page.locator("#picture"), [0.5, 0.5], [0.6, 0.5]);
    await page.evaluate(() => {
        navigator.clipboard.writeText = async (text) => (window.copied = text);
        HTMLAnchorElement.prototype.click = function () { window.downloaded = this.download; };
        URL.createObjectURL = (blob) => (window.blob = blob, "");
    });
    await page.click("#copy");
    await page.locator("#toast", { hasText: "Copied" }).waitFor();
    paste(await page.evaluate(() => window.copied), root);
    await page.click("#download");
    await eventually(async () => assert.equal(await page.evaluate(() => window.downloaded), "balls.png"));
    const bytes = await page.evaluate(async () => [...new Uint8Array(await window.blob.arrayBuffer())]);
    assert.ok(Buffer.from(bytes).equals(readFileSync(join(root, "picture.png"))));
}, { args: ["--time", "1.5"] });

inStudio("a bare model's material becomes cloth, and is saved as a scene", async ({ page, file, save, shows }) => {
    await page.getByLabel("Material type or package").selectOption("package:velvet");
    await page.locator(".featured [type=color]").fill("#2233aa");
    await save();
    const scene = file.replace(/obj$/, "json");
    assert.match(readFileSync(scene, "utf8"), /\{"package": "velvet", "color": "#2233aa"\}/);
    assert.match(readFileSync(scene, "utf8"), /"samples": 2/);
    await shows(scene);
    await page.locator("h1", { hasText: "sail.json" }).waitFor();
}, { text: TRIANGLE, fileName: "sail.obj", args: ["--size", "120x90", "--samples", "2"] });

inStudio("the keyboard alone picks, tunes, orbits and saves", async ({ page, save, read }) => {
    const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
    };
    await press("/", "s", "u", "n", "ArrowDown");
    await page.locator("#inspector h3", { hasText: "sun" }).waitFor();
    for (let tabs = 0; !(await page.evaluate(() => /Intensity$/.test(document.activeElement.ariaLabel))); tabs++) {
        assert.ok(tabs < 60, "Tab reaches the slider");
        await press("Tab");
    }
    await press("Home");
    await save();
    assert.match(read(), /"intensity": 0\}/);
    await press("p", "Enter");
    await page.locator("#inspector h3", { hasText: MARKUP }).waitFor();
    await press("ArrowLeft");
    assert.ok(await page.isVisible("#view-bar"));
    await press("r", ".", ".", ".");
    assert.ok(await page.isHidden("#view-bar"));
    assert.equal(await page.inputValue("#time"), "0.1");
});

test("every panel of the shipped scenes opens", { timeout: 5 * PATIENCE_MS }, async () => {
    for (const name of ["lava", "room"]) {
        const { page, problems, close } = await openStudio(browser, [`scenes/${name}.json`, "--size", "32x18"]);
        try {
            await page.evaluate(async () => {
                for (const button of document.querySelectorAll("#outliner button"))
                    for (button.click(); button.ariaCurrent !== "true"; ) await new Promise((resolve) => setTimeout(resolve, 5));
            });
            assert.deepEqual(problems, []);
        } finally {
            await close();
        }
    }
});

inStudio("a page goes on when the preview is started again and its new address is opened", async ({ page, url, stop, exact, file }) => {
    await stop();
    const again = await startServer([file, "--port", new URL(url).port]);
    try {
        assert.notEqual(again.url, url);
        await page.waitForSelector("#quality[data-state=stopped]");
        await (await page.context().newPage()).goto(again.url);
        await exact();
        assert.equal(page.url(), again.url);
    } finally {
        await again.stop();
    }
});

const BANDS = `uniform float bands = 3.0; // [1, 8] How many steps of light
float banded(float x) { return ceil(x * bands) / bands; }
`;
const TOON = `#include "bands.glsl"
uniform vec3 tint = vec3(1.0, 0.5, 0.2); // [color]
uniform bool lit[2] = bool[](true, true);
void ts_light(TsFragment f, TsSurface s, TsLight l, inout TsReflected r) {
    bool shines = lit[0] && lit[1] && 1 < 2; // <img src=x onerror=alert(1)>
    if (shines) r.diffuse += tint * banded(max(dot(s.normal, l.direction), 0.0));
}
`;

inStudio("a shader has sliders, reloads when it is saved, and can be probed", async ({ page, file, control, choose, pick, shows, type, save, read }) => {
    const write = (name, text) => writeFileSync(join(dirname(file), name), text);
    write("bands.glsl", BANDS);
    write("toon.glsl", TOON);
    writeFileSync(file, SCENE.replace('"roughness": 0.50', '"shader": "toon.glsl"'));
    await choose("red");
    const slider = control("materials.red.uniforms.bands").locator("[type=range]");
    assert.deepEqual([await slider.getAttribute("min"), await slider.getAttribute("max")], ["1", "8"]);
    await slider.hover();
    assert.match(await page.locator("#help").textContent(), /How many steps of light/);
    await type("materials.red.uniforms.bands", "5");
    await control("materials.red.uniforms.tint").locator("[type=color]").fill("#00ff00");
    const edits = ["--set", "materials.red.uniforms.bands=5", "--set", "materials.red.uniforms.tint=[0, 1, 0]"];
    await shows(file, ...edits);

    write("bands.glsl", BANDS.replace("ceil", "cell"));
    await page.locator("#error").getByText(/bands\.glsl:2: .*cell/).waitFor();
    assert.equal(await page.textContent("#error code"), "2float banded(float x) { return cell(x * bands) / bands; }\n");
    await page.waitForFunction(() => document.getElementById("picture").getContext("2d").getImageData(0, 0, 320, 180).data.every((byte, i) => byte === window.wanted[i]));
    write("bands.glsl", BANDS.replace("ceil", "floor").replace("8]", "12]"));
    await shows(file, ...edits);
    await page.locator("#error").waitFor({ state: "hidden" });
    await slider.and(page.locator('[max="12"]')).waitFor();

    await pick(0.26, 0.5);
    await page.locator("#trace summary").getByText("ts_light · sun").waitFor();
    assert.match(await page.locator("#trace").textContent(), /<img src=x onerror=alert\(1\)>shinestrue/);

    await control("materials.red.uniforms.lit").locator("input").last().click();
    await save();
    assert.match(read(), /"uniforms": \{"bands": 5, "tint": \[0, 1, 0\], "lit": \[true, false\]\}/);
    await shows(file);
});

test("the server listens on loopback alone, and refuses other sites", async () => {
    const file = writeScene(), { url, stop } = await startServer([file]), { port, pathname } = new URL(url);
    const status = (options, body) => new Promise((resolve, reject) =>
        request(url, { agent: false, ...options }, (response) => resolve(response.resume().statusCode)).on("error", reject).end(body));
    try {
        const hexPort = Number(port).toString(16).toUpperCase().padStart(4, "0");
        assert.match(readFileSync("/proc/net/tcp", "utf8"), new RegExp(` 0100007F:${hexPort} 0{8}:0000 0A `));
        assert.equal(await status({}), 200);
        assert.equal(await status({ headers: { Host: `example.test:${port}` } }), 403);
        assert.equal(await status({ headers: { Origin: "http://example.test" } }), 403);
        assert.equal(await status({ path: "/" }), 403);
        assert.equal(await status({ path: `${pathname}../../..${encodeURI(file)}` }), 403);
        assert.equal(await status({ path: `${pathname}scene.json` }), 404);
        assert.equal(await status({ method: "POST", path: `${pathname}api/quick`, headers: { "Content-Type": "application/json", "Content-Length": 1 << 21 } }), 413);
        const second = spawnSync(touchstone, ["preview", file, "--port", port], { encoding: "utf8", timeout: PATIENCE_MS });
        assert.equal(second.status, 2);
        assert.match(second.stderr, /in use/);
    } finally {
        await stop();
    }
});
