// The manual's screenshot: screenshot.js SCENE PICTURE, of the scene that `new velvet` writes.

import { launchBrowser } from "./browser.js";
import { openStudio } from "./studio.js";

const [scene, path] = process.argv.slice(2);
const browser = await launchBrowser();
const { page, control, pick, close } = await openStudio(browser, [scene], { viewport: { width: 1400, height: 800 } });
try {
    await control("materials.velvet.color").locator("[type=color]").fill("#24408e");
    await page.getByText("Scatter", { exact: true }).click();
    await page.selectOption("#compare", "saved");
    await pick(0.58, 0.42);
    await page.waitForSelector("#probe dd");
    await control("materials.velvet.rim").hover();
    await page.waitForFunction(() => ["picture", "other"].every((id) => document.getElementById(id).width === 960));
    await page.waitForTimeout(2000);
    await page.screenshot({ path });
} finally {
    await close();
    await browser.close();
}
