// The page shows no value, time or size other than the one drawn, and keeps out of the way.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, inStudio, paintTexture, root, run, SCENE, sets, TRIANGLE, write } from "./fixture.js";

const pixelOf = (page, id, x, y) => page.evaluate((at) => [...document.getElementById(at[0]).getContext("2d").getImageData(at[1], at[2], 1, 1).data], [id, x, y]);

inStudio("the time shown is the time drawn, and steps are render's frames", async ({ page, file, choose, shows, holds }) => {
    await page.selectOption("#pass", "normal");
    await page.locator("#pass").focus();
    await page.keyboard.press(" ");
    await page.waitForFunction(() => document.getElementById("time").value > 0.2);
    await choose("red");
    await page.keyboard.press(" ");
    await page.getByLabel("Play", { exact: true }).waitFor();
    const frame = Number(await page.inputValue("#frame-number"));
    await shows(file, "--pass", "normal", "--time", await page.inputValue("#time"));
    await page.keyboard.press(".");
    await holds(page.locator("#time"), `${(frame + 1) / 30}`);
    await shows(file, "--pass", "normal", "--time", `${(frame + 1) / 30}`);
});

inStudio("a wipe is exact only once both halves are", async ({ page, file, choose, type, exact, shows, canvasMatches }) => {
    await shows(file, "--samples", "64");
    await choose("sun");
    await type("lights.0.intensity", "3");
    await exact();
    await page.evaluate(() => {
        const other = document.getElementById("other"), quality = document.getElementById("quality");
        const pixels = () => other.getContext("2d").getImageData(0, 0, other.width, other.height).data.join();
        new MutationObserver(() => quality.dataset.state === "exact" && !other.hidden && (window.atExact ??= pixels())).observe(quality, { attributes: true });
        window.pixels = pixels;
    });
    await page.selectOption("#compare", "saved");
    await canvasMatches("other");
    await exact();
    assert.ok(await page.evaluate(() => window.atExact === window.pixels()));
}, { args: ["--samples", "64"] });

inStudio("the wipe shows the saved scene, and can be dragged", async ({ page, file, choose, type, drag, shows, canvasMatches }) => {
    await shows(file);
    await choose("sun");
    await type("lights.0.intensity", "3");
    await page.selectOption("#compare", "saved");
    await canvasMatches("other");
    await drag(page.locator("#picture"), [0.5, 0.9], [0.25, 0.9]);
    assert.ok(Math.abs((await page.getAttribute("#wipe", "aria-valuenow")) - 25) < 1);
});

inStudio("an engine's picture gets its own shape, a verdict, a cause and a heat map", async ({ page, file, drop, says, press, exact }) => {
    const rendered = (name, ...args) => (run("render", file, ...args, "-o", join(root, name)), join(root, name));
    await drop(page.locator("#stage"), rendered("square.exr", "--size", "120x120"));
    await says("#verdict", "square.exr is 120 × 120, and the scene is drawn at 320 × 180");
    assert.equal(await page.locator("#other").evaluate((canvas) => `${getComputedStyle(canvas).objectFit} ${canvas.width}`), "contain 120");
    await press("Draw at 120 × 120");
    await says("#verdict-title", "Passes");

    await page.setInputFiles("#compare-file", rendered("dark.pfm", ...sets("lights.sun.intensity=0")));
    await says("#verdict", /Fails[^]*sun/);
    await page.keyboard.press("b");
    await page.locator("#verdict").waitFor({ state: "hidden" });
    await page.keyboard.press("b");
    await says("#verdict-title", "Fails");
    await page.check("#show-heat");
    assert.ok((await pixelOf(page, "heat", 70, 80))[0] > 150 && (await pixelOf(page, "heat", 2, 2))[0] < 30);

    await page.setInputFiles("#compare-file", paintTexture(join(root, "clear.png"), "[0, 0, 0, 0]", "320x180"));
    await says("#other-name", "clear.png");
    await exact();
    assert.equal((await pixelOf(page, "other", 5, 5))[3], 255);
});

inStudio("magnifying and sliding move both halves, and neither the camera nor the choice", async ({ page, file, drop, says, within, dragBetween }) => {
    await drop(page.locator("#stage"), (run("render", file, "-o", join(root, "same.png")), join(root, "same.png")));
    await says("#verdict-title", "Passes");
    const boxes = () => Promise.all(["#picture", "#other"].map((id) => page.locator(id).boundingBox())), [first] = await boxes();
    const point = await within(page.locator("#stage"), 0.3, 0.4);
    await page.mouse.move(...point);
    await page.mouse.wheel(0, -500);
    await eventually(async () => assert.ok((await boxes())[0].width > 2 * first.width));
    const [large] = await boxes();
    assert.ok(Math.abs((point[0] - large.x) / large.width - (point[0] - first.x) / first.width) < 0.01, "the place under the pointer stays");
    await dragBetween(point, [point[0] - 40, point[1]]);
    const [ours, theirs] = await boxes();
    assert.deepEqual([ours, Math.round(large.x - ours.x)], [theirs, 40]);
    assert.ok((await page.isHidden("#view-bar")) && (await page.isHidden("#probe")));
});

const VEILED = SCENE.replace('"silk": {', '"veil": {"type": "particle"},\n$&').replace('"lights"', '"particles": [{"material": "veil", "list": [{"position": [0, 0, 2], "size": 9}]}],\n$&');

inStudio("a click finds what the pass shows, and its value", async ({ page, pick, titled, says }) => {
    await pick(0.5, 0.5);
    await titled("veil");
    await page.selectOption("#pass", "normal");
    await pick(0.76, 0.5);
    await titled("silk");
    await says("#probe dl", /Normal pass.*(0\.9\d+|1)$/);
}, { text: VEILED });

inStudio("a bare model keeps its shadow when one zooms out", async ({ page, file, save, shows }) => {
    await page.locator("#stage").focus();
    for (let step = 0; step < 8; step++) await page.keyboard.press("-");
    await page.click("#keep-view");
    await save();
    const scene = file.replace(/obj$/, "json"), [lit, shadowed] = ["lit.png", "wanted.png"].map((name) => join(root, name));
    await shows(scene);
    run("render", scene, ...sets("lights.key.shadow=false"), "-o", lit);
    assert.ok(!readFileSync(lit).equals(readFileSync(shadowed)));
}, { text: TRIANGLE, fileName: "sail.obj", args: ["--size", "320x180", "--samples", "1"] });

inStudio("the command line's samples show until the user sets their own", async ({ file, choose, field, holds, type, shows }) => {
    await choose("Image");
    await holds(field("image.samples"), "2");
    await type("image.samples", "8");
    await shows(file);
}, { args: ["--samples", "2"] });

inStudio("in a narrow window nothing is cut off", async ({ page, pick, says, choose, type }) => {
    await choose("sun");
    await type("lights.0.intensity", "30");
    await pick(0.26, 0.5);
    await says("#probe dt", "Result");
    for (const width of [950, 640, 420]) {
        await page.setViewportSize({ width, height: 800 });
        const cut = () => page.evaluate(() => [...document.querySelectorAll("#save, .toolbar select, #quality, #picture-size, #picture, #probe dd, #add, #play")].filter((element) => {
            const box = element.getBoundingClientRect();
            return box.left < 0 || box.right > innerWidth || box.width < (element.matches("select") ? 55 : 25) || (element.matches("dd") && element.scrollWidth > element.clientWidth);
        }).map((element) => element.id || element.textContent));
        await eventually(async () => assert.deepEqual(await cut(), [], `at ${width}`));
    }
});

const RISKY = `vec3 ts_finish(TsFragment f, TsSurface s, vec3 color) {
    mediump float far = 4096.0 + f.uv.x;
    return color * (far - 4096.0) + pow(s.normal.x, 1.5);
}
`;

inStudio("lint marks a shader's line, and a switch gives a phone's precision", async ({ page, file, folder, says, shows }) => {
    await page.check("#show-lint");
    await says(".finding.undefined", /risky\.glsl:3: [^]*pow\(s\.normal\.x/);
    assert.ok(await page.isVisible("#marks"));
    write(join(folder, "risky.glsl"), RISKY.replace("s.normal.x", "abs(s.normal.x)"));
    await says("#lint-title", "No line");
    await page.check("#phone");
    await shows(file, "--profile", "mobile");
    await says(".finding.half", "risky.glsl:");
    assert.ok(await page.isDisabled("#save"));
}, { text: SCENE.replace('"ambient"', '"shader": "risky.glsl", $&').replace('"samples": 8', '"samples": 1'), files: { "risky.glsl": RISKY } });
