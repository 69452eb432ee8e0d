// What the preview's tests share: a small scene, and a test that has the preview open on a fresh copy of it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser, PATIENCE_MS, touchstone } from "./browser.js";
import { openStudio } from "./studio.js";

export const MARKUP = "<img src=x onerror=alert(1)> it's";
export const TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
export const SCENE = `// Three balls.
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
  "lights": [
    {"name": "sun", "type": "directional", "direction": [-1, -1, -2]} // the key
  ]
}
`;

export const browser = await launchBrowser();
export const root = mkdtempSync(join(tmpdir(), "touchstone-"));
after(async () => {
    await browser.close();
    rmSync(root, { recursive: true });
});

export const run = (...args) => execFileSync(touchstone, args, { encoding: "utf8" });
export const parse = (text) => JSON.parse(text.replace(/\/\/ .*/g, ""));
export const sets = (...overrides) => overrides.flatMap((override) => ["--set", override]);

export function paintTexture(path, color, size = "2x2") {
    const blank = join(root, "blank.json");
    writeFileSync(blank, "{}");
    run("render", blank, "--size", size, "--set", `background=${color}`, "-o", path);
    return path;
}

/** In one step, as editors do. */
export function write(path, text) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
    return path;
}

export function writeScene({ text = SCENE, fileName = "balls.json", files = {} } = {}) {
    const folder = mkdtempSync(join(root, "it's "));
    paintTexture(join(folder, "paint.png"), "#ffffff");
    for (const [name, contents] of Object.entries(files)) write(join(folder, name), contents);
    return write(join(folder, fileName), text);
}

/** Waits until the check stops throwing. */
export async function eventually(check) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > deadline) throw error;
        }
    }
}

function checks(page) {
    const canvasMatches = (id) => page.waitForFunction((canvasId) => {
        const canvas = document.getElementById(canvasId);
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.length === window.wanted.length && data.every((byte, i) => byte === window.wanted[i]);
    }, id, { polling: 50 });

    /** Waits until the canvas has every bit of what `render` draws with these arguments. */
    const shows = async (...renderArgs) => {
        const wanted = join(root, "wanted.png");
        run("render", ...renderArgs, "-o", wanted);
        await page.evaluate(async (base64) => {
            const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]), { colorSpaceConversion: "none" });
            const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
            context.drawImage(bitmap, 0, 0);
            window.wanted = context.getImageData(0, 0, bitmap.width, bitmap.height).data;
        }, readFileSync(wanted, "base64"));
        await canvasMatches("picture");
    };
    const holds = (locator, value) => eventually(async () => assert.equal(await locator.inputValue(), value));
    const says = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    return { canvasMatches, shows, holds, says, press };
}

/** `prepare` gets the scene's file, and may return options for openStudio. */
export function inStudio(name, body, { args = [], prepare, ...scene } = {}) {
    test(name, { timeout: 5 * PATIENCE_MS }, async () => {
        const file = writeScene(scene), studio = await openStudio(browser, [file, ...args], prepare?.(file));
        const read = (path = file) => readFileSync(path, "utf8");
        try {
            await body({ ...studio, ...checks(studio.page), file, folder: dirname(file), read, saved: () => parse(read()) });
            assert.deepEqual(studio.problems, []);
        } catch (error) {
            throw new Error(`${error.stack}\n${studio.problems.join("\n")}\n${await studio.page.locator(".well").innerText()}`);
        } finally {
            await studio.close();
        }
    });
}
