// The HTML report of a failed run, as a user goes through it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, touchstone } from "./browser.js";

test("a failure can be flickered, heat-mapped and zoomed to its worst pixel", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "report-"));
    const browser = await launchBrowser();
    t.after(() => browser.close().finally(() => rmSync(folder, { recursive: true })));
    const suite = ["test", "tests/data/trial.json", "--golden", folder, "--pass", "color,normal"];
    execFileSync(touchstone, [...suite, "--update"]);
    const run = spawnSync(touchstone, [...suite, "--set", "lights.lamp=null", "--report", folder]);
    const [, x, y] = /worst pixel: (\d+) (\d+)/.exec(run.stdout);

    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
    await page.goto(pathToFileURL(join(folder, "index.html")).href);
    const shown = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    const press = (name) => page.getByRole("button", { name }).click();

    const views = [await shown()];
    await press("Heat map");
    views.push(await shown());
    await press("Worst pixel");
    views.push(await shown());
    assert.match(await page.locator(".readout").textContent(), new RegExp(`^1600% +pixel ${x}, ${y} +expected +\\d+`));
    await page.locator("canvas").press("2");
    views.push(await shown());
    await page.waitForFunction((first) => document.querySelector("canvas").toDataURL() !== first, views.at(-1));
    assert.equal(new Set(views).size, 4);

    await page.getByLabel("Filter by name").fill("normal");
    assert.deepEqual(await page.locator(".result:visible h3").allTextContents(), ["trial.normal"]);
    assert.deepEqual(problems, []);
});
