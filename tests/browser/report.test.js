// The HTML report of a failed run, as a team goes through it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openPage, otherShell, paste, touchstone } from "./browser.js";
import { browser, eventually, MARKUP, root, sets, write } from "./fixture.js";

const BALL = {
    image: { width: 96, height: 54 },
    camera: { position: [0, 0, 3] },
    meshes: { ball: { shape: "sphere" } },
    materials: { clay: { albedo: "#cc8855" } },
    objects: [{ name: "ball", mesh: "ball", material: "clay", scale: 1.5 }],
    lights: [{ name: "sun", type: "directional", direction: [-1, -1, -2] }, { name: "rim", type: "directional", direction: [1, 0, 0] }],
};
const WITHOUT_RIM = { lights: BALL.lights.slice(0, 1) };

/** `body` gets a folder to keep scenes in, a way to run `test` there, and a page on which to open its report. */
function inReport(name, body, options) {
    test(name, async () => {
        const folder = mkdtempSync(join(root, "suite ")), { context, page, problems } = await openPage(browser, options);
        page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
        const scene = (stem, changes) => write(join(folder, "scenes", `${stem}.json`), JSON.stringify({ ...BALL, ...changes }));
        const suite = (...args) => spawnSync(touchstone, ["test", ...args], { cwd: folder, encoding: "utf8" }).stdout;
        const open = (hash = "") => page.goto(pathToFileURL(join(folder, "report/index.html")).href + hash);
        const report = (...args) => (suite(...args, "--report", "report"), open());
        const lists = (selector, wanted) => eventually(async () => assert.deepEqual(await page.locator(`${selector}:visible`).allTextContents(), wanted));
        const reads = (pattern) => eventually(async () => assert.match(await page.locator(".readout").textContent(), pattern));
        const choose = (picture) => page.locator("li strong").getByText(picture, { exact: true }).click().then(() => lists(".card h3", [picture]));
        try {
            await body({ page, folder, scene, suite, open, report, lists, reads, choose });
            assert.deepEqual(problems, []);
        } finally {
            await context.close();
        }
    });
}

inReport("it opens on the failures by their causes, and a filter finds names, files and patterns", async ({ page, scene, suite, open, report, lists, choose }) => {
    const times = { test: { times: Array.from({ length: 50 }, (_, i) => i) } }, tinted = (albedo) => ({ materials: { clay: { albedo } } });
    for (const [stem, changes] of [["rooftop", times], ["room"], ["cellar"], ["attic"], ["hall"], ["stair"]]) scene(stem, changes);
    suite("--update");
    scene("rooftop", { ...times, ...WITHOUT_RIM });
    scene("room", WITHOUT_RIM);
    scene("cellar", tinted("#ff0000"));
    scene("attic", tinted("#00ff00"));
    scene("stair", { ambiant: 1 });
    await report();
    await lists(".group h2", ["the scene has a mistake", 'the light "rim" was removed', "materials changed"]);
    await lists(".group .count", ["1", "51", "2"]);
    await lists("li strong", ["stair", "rooftop", "rooftop@1", "rooftop@2", "attic", "cellar"]);
    await lists(".card h3", ["stair"]);
    assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    await choose("rooftop@2");
    await page.keyboard.press("ArrowDown");
    await lists(".card h3", ["rooftop@3"]);
    const { hash } = new URL(await page.evaluate(() => location.href));
    await page.goto("about:blank");
    await open(hash);
    await lists(".card h3", ["rooftop@3"]);

    for (const [text, found] of [["room.json", ["room"]], ["ro?f*@4", ["rooftop@4"]], ["roof* @17", ["rooftop@17"]], ["materials", ["attic", "cellar"]]]) {
        await page.getByLabel("Filter", { exact: true }).fill(text);
        await lists("li strong", found);
        await lists(".card h3", found.slice(0, 1));
    }
    await page.getByLabel("Filter", { exact: true }).fill("hall");
    await lists(".tile h3", ["hall"]);
    await page.getByLabel("Filter", { exact: true }).fill("porch");
    await lists("#nothing", ["No picture matches “porch”."]);
});

inReport("ticks make one command, which accepts those alone whatever their names", async ({ page, folder, scene, suite, report, lists, choose }) => {
    const names = ["-a $(exit 1) `b`", otherShell ? "&amp; %OS% ^it's" : MARKUP, "kept", "tinted"];
    names.forEach((stem) => scene(stem));
    suite("--update", "--golden", "it's golden");
    names.forEach((stem) => scene(stem, stem === "tinted" ? { ambient: 0.3 } : WITHOUT_RIM));
    await report("--golden", "it's golden");
    await page.getByLabel(/^Accept all: the light/).check();
    await page.getByLabel("Accept kept").uncheck();
    await choose("tinted");
    await page.keyboard.press("x");
    await lists("#accept strong", ["Accept 3 pictures"]);
    assert.equal(await page.locator("img[src=x]").count(), 0);
    paste(await page.textContent("#accept code"), folder);
    assert.match(suite("--golden", "it's golden"), /^failed +kept:[^]*1 failed, 3 passed/m);
});

inReport("float passes give their true values", async ({ page, scene, suite, report, reads, choose }) => {
    const wall = (emission, distance) => ({
        camera: { position: [0, 0, distance], ortho_height: 1 }, meshes: { ball: { shape: "box" } }, lights: [],
        materials: { clay: { albedo: 0, metallic: 1, emission } }, objects: [{ mesh: "ball", material: "clay", scale: 4 }], test: { passes: ["hdr", "emission", "depth"] },
    });
    scene("wall", wall([5.5, 3, 1.25], 5));
    suite("--update");
    scene("wall", wall([7.1, 3, 1.25], 6));
    await report();
    for (const picture of ["wall.hdr", "wall.emission"]) {
        await choose(picture);
        await reads(/expected 5\.5 3 1\.25 actual 7\.1 3 1\.25 $/);
    }
    await choose("wall.depth");
    await page.locator("canvas").hover({ position: { x: 200, y: (await page.locator("canvas").boundingBox()).height / 4 + 100 } });
    await reads(/expected (3|3\.0000\d+|2\.9999\d+) actual (4|4\.0000\d+|3\.9999\d+) $/);
});

/** Runs in the page: how many of the canvas's pixels have the marks' colour, and how many glow as heat does. */
function countColors(canvas) {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height), counts = { marks: 0, heat: 0 };
    for (let at = 0; at < data.length; at += 4) {
        counts.marks += data[at] < 100 && data[at + 1] > 200 && data[at + 2] > 230;
        counts.heat += data[at] > 150 && data[at] - data[at + 2] > 20;
    }
    return counts;
}

inReport("one wrong pixel of a large picture can be seen, and the keys work wherever the focus is", async ({ page, scene, suite, report, reads }) => {
    const [width, height] = [2400, 1200], plain = { image: { width, height }, camera: { position: [0, 0, 3], ortho_height: height }, meshes: { ball: { shape: "box" } }, materials: { clay: { type: "unlit" } } };
    const colors = (check) => eventually(async () => check(await page.locator("canvas").evaluate(countColors)));
    scene("speck", { ...plain, objects: [] });
    suite("--update");
    scene("speck", { ...plain, objects: [{ mesh: "ball", material: "clay", position: [300.5, 100.5, 0] }] });
    await report();
    await reads(/pixel 1500, 499 expected 0 0 0 actual 255 255 255/);
    await colors(({ marks, heat }) => assert.ok(marks > 60 && !heat));
    await page.getByLabel("Accept speck").check();
    await page.keyboard.press("3");
    await colors(({ marks, heat }) => assert.ok(marks > 30 && heat >= 1));
    await page.keyboard.press("m");
    await colors(({ marks, heat }) => assert.ok(!marks && heat >= 1));
    await page.keyboard.press("w");
    await reads(/^1600% pixel 1500, 499/);
    await colors(({ heat }) => assert.ok(heat > 200));
    await page.keyboard.press("2");
    const first = await page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    await page.waitForFunction((before) => document.querySelector("canvas").toDataURL() !== before, first);
    await page.keyboard.press("0");
    await reads(/^\d\d% /);
});

inReport("a change of size shows the golden too", async ({ page, scene, suite, report, lists, reads }) => {
    scene("ball", { background: "#ff0000" });
    suite("--update");
    await report(...sets("image.width=48", "background=#0000ff"));
    await lists(".group h2", ["the size has changed"]);
    await reads(/expected 255 0 0 actual 0 0 255/);
    const areas = await page.locator("canvas").evaluate((canvas) => {
        const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        return [0xff0000ff, 0xffff0000].map((color) => pixels.filter((pixel) => pixel === color).length);
    });
    assert.ok(areas[1] > 1000 && areas[0] > 2 * areas[1], `${areas}`);
});

inReport("a missing shard is said at the top, and a back end's slips are grouped through a merge", async ({ page, scene, suite, open, lists }) => {
    for (const stem of ["a", "b", "c", "d", "e"]) scene(stem);
    for (const shard of ["1/3", "3/3"])
        suite("--shard", shard, "--report", "report", "--backend", `${otherShell ? "touchstone" : JSON.stringify(touchstone)} render {scene} --set lights.rim.intensity=0 -o {out}`);
    suite("--merge", "report");
    await open();
    await lists("h1", ["1 shard missing, 3 failed"]);
    assert.match(await page.textContent(".banner [role=alert]"), /shard-2-of-3 left no results/);
    await lists(".group h2", ["rim (light 1) is missing"]);
    assert.equal(await page.locator("[type=checkbox]:visible").count(), 0);
});

inReport("a run that passes shows its pictures, and a narrow window cuts nothing off", async ({ page, scene, suite, report, lists, reads }) => {
    const fits = () => eventually(async () => assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)));
    scene("ball");
    suite("--update");
    await report();
    await lists(".tile h3", ["ball"]);
    await page.waitForFunction(() => document.querySelector(".tile img").naturalWidth === 96);
    await fits();
    await report(...sets("lights.rim=null"));
    await reads(/expected/);
    await fits();
}, { viewport: { width: 420, height: 800 } });
