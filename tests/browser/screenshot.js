// The manual's screenshot: screenshot.js SCENE PICTURE, of the scene that `new velvet` writes. The cloth is given a
// texture and a light, and the light keyframes, all on the page.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { launchBrowser, touchstone } from "./browser.js";
import { openStudio } from "./studio.js";

const SIDE = 512, REPEAT = 128;
const STRIPES = [[36, [18, 38, 70]], [50, [24, 96, 88]], [54, [232, 186, 88]], [74, [24, 96, 88]], [86, [176, 52, 44]], [89, [236, 228, 210]], [101, [176, 52, 44]], [128, [24, 96, 88]]];

/** Stripes of warp and weft, woven as a twill. */
function tartan(folder) {
    const texels = Array.from({ length: SIDE * SIDE }, (_, i) => {
        const [x, y] = [i % SIDE, Math.floor(i / SIDE)], along = (x + y) % 2 ? x : y;
        return STRIPES.find(([end]) => along % REPEAT < end)[1];
    });
    const [plain, scene, picture] = ["tartan.ppm", "tartan.json", "tartan.png"].map((name) => join(folder, name));
    writeFileSync(plain, Buffer.concat([Buffer.from(`P6 ${SIDE} ${SIDE} 255\n`), Buffer.from(texels.flat())]));
    writeFileSync(scene, JSON.stringify({
        image: { width: SIDE, height: SIDE },
        camera: { ortho_height: 1 },
        meshes: { square: { shape: "plane", size: 1 } },
        materials: { flat: { type: "unlit", albedo_map: "tartan.ppm" } },
        objects: [{ mesh: "square", material: "flat", rotation: [90, 0, 0] }],
    }));
    execFileSync(touchstone, ["render", scene, "-o", picture]);
    return picture;
}

const [scene, path] = process.argv.slice(2);
const browser = await launchBrowser();
const { page, control, choose, titled, type, drop, pick, exact, close } = await openStudio(browser, [scene], { viewport: { width: 1440, height: 860 } });
const goTo = (time) => page.fill("#time", time).then(() => page.keyboard.press("Enter"));
try {
    await page.selectOption("#add", "Spot light");
    await titled("spot");
    await type("lights.2.color", "#ffd9a8");
    await choose("velvet");
    await drop(control("materials.velvet.albedo_map").locator(".slot"), tartan(dirname(scene)));
    await page.locator(".slot .drawn").waitFor();
    await page.getByLabel("Keyframe Rim").click();
    for (const [time, rim] of [["4", "0.7"], ["9", "0.3"]]) await goTo(time).then(() => type("materials.velvet.rim", rim));
    await goTo("4");
    await exact();
    await pick(0.6, 0.33);
    await page.waitForSelector("#probe:not(.stale) dd");
    await page.locator("#toast").waitFor({ state: "hidden" });
    await page.mouse.move(700, 120);
    await page.waitForTimeout(1000);
    await page.screenshot({ path });
} finally {
    await close();
    await browser.close();
}
