// The preview, used as an artist would use it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, touchstone } from "./browser.js";
import { openStudio, startServer } from "./studio.js";

const MARKUP = "<img src=x onerror=alert(1)> it's";
const SCENE = `// Two balls.
{
  "image": {"width": 320, "height": 180, "samples": 8},
  "camera": {"position": [0, 0, 6], "fov": 20},
  "ambient": 0.1,
  "meshes": {"ball": {"shape": "sphere"}},
  "materials": {
    "red": {"albedo": "#cc2211", "roughness": 0.50}, // glossy
    "silk": {"package": "silk"},
    "${MARKUP}": {"albedo_map": "paint.png"}
  },
  "objects": [
    {"mesh": "ball", "material": "red", "position": {"keys": [[0, [-1, 0, 0]], [4, [-1, 0.8, 0]]]}},
    {"mesh": "ball", "material": "silk", "position": [1, 0, 0]},
    {"mesh": "ball", "material": "${MARKUP}", "scale": 0.5}
  ],
  "lights": [{"name": "sun", "type": "directional", "direction": [-1, -1, -2]}]
}
`;

const browser = await launchBrowser();
const root = mkdtempSync(join(tmpdir(), "touchstone-"));
after(async () => {
    await browser.close();
    rmSync(root, { recursive: true });
});

const run = (...args) => execFileSync(touchstone, args, { encoding: "utf8" });

function paintTexture(path, color) {
    const blank = join(root, "blank.json");
    writeFileSync(blank, "{}");
    run("render", blank, "--size", "2x2", "--set", `background=${color}`, "-o", path);
}

function writeScene(text = SCENE, name = "balls.json") {
    const file = join(mkdtempSync(join(root, "it's ")), name);
    writeFileSync(file, text);
    paintTexture(join(dirname(file), "paint.png"), "#ffffff");
    return file;
}

/** Runs `body` with the preview open on a fresh scene. */
function inStudio(name, body, { text, fileName, args = [] } = {}) {
    test(name, { timeout: 120000 }, async () => {
        const file = writeScene(text, fileName);
        const studio = await openStudio(browser, [file, ...args], { permissions: ["clipboard-read", "clipboard-write"] });
        const { page } = studio;

        /** Waits until the canvas has every bit of what `render` draws with these arguments. */
        const shows = async (...renderArgs) => {
            const wanted = join(root, "wanted.png");
            run("render", ...renderArgs, "-o", wanted);
            await page.evaluate(async (bytes) => {
                const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]), { colorSpaceConversion: "none" });
                const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
                context.drawImage(bitmap, 0, 0);
                window.wanted = context.getImageData(0, 0, bitmap.width, bitmap.height).data;
            }, [...readFileSync(wanted)]);
            await canvasMatches("picture");
        };
        const canvasMatches = (id) => page.waitForFunction((canvasId) => {
            const canvas = document.getElementById(canvasId);
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return data.length === window.wanted.length && data.every((byte, i) => byte === window.wanted[i]);
        }, id, { polling: 50 });
        const type = async (path, value) => {
            const field = studio.control(path).locator("input[type=number], input[type=text]").first();
            await field.fill(value);
            await field.press("Enter");
        };
        const save = async () => {
            await page.keyboard.press("Control+s");
            await page.locator("#save:disabled").waitFor();
        };
        try {
            await body({ ...studio, file, shows, canvasMatches, type, save, read: () => readFileSync(file, "utf8") });
            assert.deepEqual(studio.problems, []);
        } finally {
            await studio.close();
        }
    });
}

inStudio("a drag refines to render's bits, and is one step to undo", async ({ page, file, control, choose, drag, shows }) => {
    await shows(file);
    await choose("red");
    const roughness = control("materials.red.roughness");
    await drag(roughness.locator("[type=range]"), [0.5], [0.2]);
    const value = await roughness.locator("[type=number]").inputValue();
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
    await shows(file, ...edits.flatMap((edit) => ["--set", edit]));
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
    const { bytes } = JSON.parse(run("probe", file, await page.inputValue("#probe-x"), await page.inputValue("#probe-y"), "--json"));
    assert.equal(await page.textContent("#probe dd:last-child"), `#${Buffer.from(bytes.slice(0, 3)).toString("hex")}`);
    await pick(0.76, 0.5);
    await page.locator("#inspector h3", { hasText: "silk" }).waitFor();
    assert.equal(await page.locator(".control").first().getAttribute("data-path"), "materials.silk.color");
    await pick(0.5, 0.5);
    await page.locator("#inspector h3", { hasText: MARKUP }).waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0);
});

inStudio("a mistake shows over the last good picture until it is mended", async ({ page, file, shows, canvasMatches }) => {
    await shows(file);
    writeFileSync(file, SCENE.replace("roughness", "roughnes"));
    await page.locator("#error", { hasText: 'did you mean "roughness"' }).waitFor();
    await canvasMatches("picture");
    writeFileSync(file, SCENE.replace("#cc2211", "#11cc22"));
    await shows(file);
    assert.ok(await page.isHidden("#error"));
    paintTexture(join(dirname(file), "paint.png"), "#ff00ff");
    await shows(file);
});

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

inStudio("a value that the file changed too is not saved unasked", async ({ page, file, choose, type, save, shows, read }) => {
    await choose("red");
    await type("materials.red.roughness", "0.3");
    await page.locator("#outliner .edited").waitFor();
    const theirs = SCENE.replace("0.50", "0.9");
    writeFileSync(file, theirs);
    await page.click("#save");
    await page.locator("#toast", { hasText: "changed on disk" }).waitFor();
    assert.equal(read(), theirs);
    await page.click("#keep-mine");
    await save();
    assert.equal(read(), SCENE.replace("0.50", "0.3"));

    await type("materials.red.roughness", "0.1");
    await page.locator("#outliner .edited").waitFor();
    writeFileSync(file, theirs);
    await page.click("#take-theirs");
    await shows(file);
});

inStudio("the wipe shows the saved scene, or a picture", async ({ page, file, choose, type, drag, shows, canvasMatches }) => {
    await shows(file);
    await choose("sun");
    await type("lights.0.intensity", "3");
    await page.selectOption("#compare", "saved");
    await canvasMatches("other");
    await drag(page.locator("#picture"), [0.5], [0.25]);
    assert.ok(Math.abs((await page.getAttribute("#wipe", "aria-valuenow")) - 25) < 1);
    await shows(file, "--set", "lights.0.intensity=3");
    await page.setInputFiles("#compare-file", join(root, "wanted.png"));
    await canvasMatches("other");
});

inStudio("the download and the copied command give the same file", async ({ page, choose, type, drag }) => {
    await choose(MARKUP);
    await type(`materials.${MARKUP.replaceAll("=", "\\=")}.albedo`, "#88ff00");
    await drag(page.locator("#picture"), [0.5, 0.5], [0.6, 0.5]);
    await page.click("#copy");
    await page.locator("#toast", { hasText: "Copied" }).waitFor();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    execFileSync("sh", ["-c", command], { cwd: root, env: { ...process.env, PATH: `${dirname(touchstone)}:${process.env.PATH}` } });
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    assert.equal(download.suggestedFilename(), "balls.png");
    assert.ok(readFileSync(await download.path()).equals(readFileSync(join(root, "picture.png"))));
}, { args: ["--time", "1.5"] });

inStudio("a bare model's material becomes cloth, and is saved as a scene", async ({ page, file, save, shows }) => {
    await page.getByLabel("Material type or package").selectOption("package:velvet");
    await page.locator(".featured [type=color]").fill("#2233aa");
    await save();
    const scene = file.replace(/obj$/, "json");
    assert.match(readFileSync(scene, "utf8"), /\{"package": "velvet", "color": "#2233aa"\}/);
    await shows(scene);
    await page.locator("h1", { hasText: "sail.json" }).waitFor();
}, { text: "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", fileName: "sail.obj", args: ["--size", "160x90"] });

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
    assert.equal(await page.inputValue("#time"), "0.10");
});

test("every panel of the shipped scenes opens", { timeout: 300000 }, async () => {
    for (const name of ["lava", "room"]) {
        const { page, problems, close } = await openStudio(browser, [`scenes/${name}.json`, "--size", "32x18"]);
        try {
            for (const button of await page.locator("#outliner button").all()) {
                await button.dispatchEvent("click");
                await button.and(page.locator("[aria-current=true]")).waitFor();
            }
            assert.deepEqual(problems, []);
        } finally {
            await close();
        }
    }
});

inStudio("a page goes on when the preview is started again and its new address is opened", async ({ page, url, stop, exact, file }) => {
    await stop();
    const again = await startServer(file, "--port", new URL(url).port);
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
    const file = writeScene(), { url, stop } = await startServer(file), { port, pathname } = new URL(url);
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
        assert.equal(await status({ method: "POST", path: "/api/quick", headers: { "Content-Length": 1 << 21 } }), 413);
        const second = spawnSync(touchstone, ["preview", file, "--port", port], { encoding: "utf8", timeout: 30000 });
        assert.equal(second.status, 2);
        assert.match(second.stderr, /in use/);
    } finally {
        await stop();
    }
});
