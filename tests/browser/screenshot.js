// The manual's screenshot: screenshot.js SCENE SOFA PICTURE, of the scene that `new velvet` writes. On the page alone,
// Khronos's GlamVelvetSofa.glb takes the cloth's place, and is given a texture, a light and keyframes.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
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

const [scene, model, path] = process.argv.slice(2), name = basename(model, ".glb");
const browser = await launchBrowser();
const { page, choose, titled, type, drop, pick, exact, close } = await openStudio(browser, [scene], { viewport: { width: 1440, height: 860 } });
const goTo = (time) => page.fill("#time", time).then(() => page.keyboard.press("Enter"));
try {
    await choose("cloth");
    await page.getByLabel("Remove cloth").click();
    await page.waitForSelector("#unsaved");
    await exact();
    await drop(page.locator("#stage"), model);
    await titled(name);
    await type("objects.1.scale", "0.85");
    await type("objects.1.rotation", "-18", 1);
    await exact();

    await page.selectOption("#add", "Spot light");
    await titled("spot");
    await type("lights.2.color", "#ffd9a8");

    await choose(`${name}_fabric_navy`);
    await page.getByLabel("Material type or package").selectOption("package:velvet");
    await page.waitForSelector(".featured");
    await drop(page.getByLabel("Choose Textures: Albedo map"), tartan(dirname(scene)));
    await page.locator(".slot:has-text('tartan.png') .drawn").waitFor();
    await page.getByLabel("Keyframe Rim").click();
    for (const [time, rim] of [["4", "0.7"], ["9", "0.3"]]) await goTo(time).then(() => type(`objects.1.materials.${name}_fabric_navy.rim`, rim));
    await goTo("4");
    await exact();
    await pick(0.565, 0.485);
    await page.waitForSelector("#probe:not(.stale) dd");
    await page.locator("#toast").waitFor({ state: "hidden" });
    await page.mouse.move(700, 120);
    await page.waitForTimeout(1000);
    await page.screenshot({ path });
} finally {
    await close();
    await browser.close();
}
