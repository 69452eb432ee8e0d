// Times the opening of a report of 2,000 pictures with 200 failures. A few scenes are drawn, and their results repeated.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser, openPage, touchstone } from "./browser.js";

const PICTURES = 2000, FAILURES = 200, OPENINGS = 5;
const SCENES = ["fabrics", "garment", "room", "toon", "water"].map((name) => `scenes/${name}.json`);

function writeReport(folder, size) {
    const shard = join(folder, "shard-1-of-1.json");
    const drawn = (...args) => {
        spawnSync(touchstone, ["test", ...SCENES, "--size", size, "--samples", "1", "--golden", join(folder, "golden"), "--shard", "1/1", "--report", folder, ...args]);
        return JSON.parse(readFileSync(shard, "utf8"));
    };
    const [, passing, failing] = [drawn("--update"), drawn(), drawn("--set", "post.exposure=0.4")];
    const results = Array.from({ length: PICTURES }, (_, i) => {
        const { results: kinds } = i < FAILURES ? failing : passing, result = kinds[i % kinds.length];
        return { ...result, name: `${result.name}@${i}` };
    });
    writeFileSync(shard, JSON.stringify({ ...failing, results }));
    spawnSync(touchstone, ["test", "--merge", folder], { stdio: "ignore" });
    return join(folder, "index.html");
}

/** Runs in the page from its start. The clock stops once the browser has drawn the frame that holds the first failure. */
function watchOpening() {
    window.opened = new Promise((resolve) => {
        const look = () => (document.querySelector(".readout span") ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
        look();
    });
    window.read = new Promise((resolve) => addEventListener("DOMContentLoaded", () => resolve(performance.now())));
}

async function timeOpening(browser, path) {
    const { context, page } = await openPage(browser);
    await page.addInitScript(watchOpening);
    await page.goto(pathToFileURL(path).href);
    return page.evaluate(() => Promise.all([window.opened, window.read])).finally(() => context.close());
}

const browser = await launchBrowser(), folder = mkdtempSync(join(tmpdir(), "touchstone-")), rows = {};
try {
    for (const size of ["320x180", "960x540"]) {
        const path = writeReport(folder, size), times = [];
        while (times.length < OPENINGS) times.push(await timeOpening(browser, path));
        const median = (which) => `${times.map((each) => each[which]).sort((a, b) => a - b)[OPENINGS >> 1].toFixed(0)} ms`;
        rows[size] = { file: `${(statSync(path).size / 1e6).toFixed(0)} MB`, "list and first failure": median(0), "all read": median(1) };
    }
} finally {
    await browser.close();
    rmSync(folder, { recursive: true });
}
console.log(`Medians. Opening a report of ${PICTURES} pictures with ${FAILURES} failures.`);
console.table(rows);
