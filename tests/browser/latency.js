// Measures, in the browser, the time from a slider's move to the frame that shows its picture; and times a sweep,
// and a saved shader.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser, touchstone } from "./browser.js";
import { openStudio } from "./studio.js";

const MOVES = 60, SWEEPS = 5, SAVES = 20, REST_MS = 400;

const CASES = [
    { scene: "hair", time: "0", panel: "brown", slider: "shine", second: "backlight" },
    { scene: "fabrics", time: "0", panel: "silk", slider: "gloss", second: "slubs" },
    { scene: "blade", time: "3.2", panel: "slag", slider: "emission_boost", second: "heat_map_min" },
];

const share = (times, fraction) => times.toSorted((a, b) => a - b)[Math.floor(times.length * fraction)].toFixed(0);

/** Runs in the page. The clock stops once the browser has drawn the frame that holds the new picture. */
async function timeMoves(slider, { moves, restMs }) {
    const canvas = document.getElementById("picture"), times = [];
    for (let move = 0; move < moves; move++) {
        if (restMs) await new Promise((resolve) => setTimeout(resolve, restMs * Math.random()));
        const painted = new Promise((resolve) => canvas.addEventListener("picture", resolve, { once: true }));
        const began = performance.now();
        slider.value = slider.max * (0.2 + (0.6 * move) / moves);
        slider.dispatchEvent(new Event("input"));
        await painted;
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        times.push({ ms: performance.now() - began, size: `${canvas.width}x${canvas.height}` });
    }
    return times;
}

async function timeSlider(browser, { scene, time, panel, slider }) {
    const studio = await openStudio(browser, [`scenes/${scene}.json`, "--size", "960x540", "--time", time]);
    try {
        await studio.choose(panel);
        const input = studio.page.locator(`.control[data-path$=".${slider}"] [type=range]`).first();
        const result = { path: await input.evaluate((element) => element.closest(".control").dataset.path) };
        // A move from rest may have to cancel a refinement first.
        for (const [name, restMs] of [["dragging", 0], ["from rest", REST_MS]]) {
            const moves = await input.evaluate(timeMoves, { moves: MOVES, restMs }), times = moves.map((move) => move.ms);
            result[name] = `${share(times, 0.5)} ms (90%: ${share(times, 0.9)})`;
            result["quick picture"] ??= moves.at(-1).size;
        }
        return result;
    } finally {
        await studio.close();
    }
}

function timeSweep({ scene, time, second }, path, folder) {
    const varied = [path, path.replace(/[^.]*$/, second)].flatMap((each) => ["--vary", `${each}=0:1:5`]);
    const times = Array.from({ length: SWEEPS }, () => {
        const began = performance.now();
        execFileSync(touchstone, ["sweep", `scenes/${scene}.json`, "--time", time, ...varied, "--size", "256x256", "-o", join(folder, "sheet.png")]);
        return performance.now() - began;
    });
    return `${share(times, 0.5)} ms`;
}

/** Each text is new, so none is found in the cache. */
async function timeReload(browser, folder) {
    const scene = join(folder, "shaded.json"), times = [];
    execFileSync(touchstone, ["new", "pbr_shader", "-o", scene]);
    const { page, exact, close } = await openStudio(browser, [scene, "--size", "960x540"]);
    try {
        for (let save = 0; save < SAVES; save++) {
            await page.evaluate(() => {
                window.painted = new Promise((resolve) => document.getElementById("picture").addEventListener("picture", resolve, { once: true }));
            });
            const began = performance.now();
            appendFileSync(join(folder, "shaded.glsl"), `// ${Math.random()}\n`);
            await page.evaluate(() => window.painted.then(() => new Promise(requestAnimationFrame)));
            times.push(performance.now() - began);
            await exact();
        }
        return `${share(times, 0.5)} ms (90%: ${share(times, 0.9)})`;
    } finally {
        await close();
    }
}

const browser = await launchBrowser(), folder = mkdtempSync(join(tmpdir(), "touchstone-")), rows = {};
try {
    for (const each of CASES) {
        const { path, ...slider } = await timeSlider(browser, each);
        rows[each.scene] = { ...slider, "5x5 sweep": timeSweep(each, path, folder) };
    }
    console.log(`From saving a shader to its picture: ${await timeReload(browser, folder)}`);
} finally {
    await browser.close();
    rmSync(folder, { recursive: true });
}
console.log("Medians. Slider to picture at 960x540; sweep of 256x256 cells, from start to file.");
console.table(rows);
