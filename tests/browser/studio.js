// A running preview with a browser page on it, and what a user does there.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { touchstone } from "./browser.js";

export async function startServer(...args) {
    const child = spawn(touchstone, ["preview", ...args], { stdio: ["ignore", "pipe", "inherit"] });
    const ended = once(child, "exit");
    const [line] = await Promise.race([once(child.stdout, "data"), ended.then(() => Promise.reject(new Error("the preview did not start")))]);
    const stop = () => {
        child.kill();
        return ended;
    };
    return { url: `${line}`.trim(), stop };
}

export async function openStudio(browser, args, options = {}) {
    const server = await startServer(...args);
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    const page = await context.newPage(), problems = [];
    page.on("pageerror", (error) => problems.push(error.stack));
    const exact = () => page.waitForSelector("#quality[data-state=exact]");
    const control = (path) => page.locator(`.control[data-path=${JSON.stringify(path)}]`);

    /** The place on the screen at these shares of an element. */
    const within = async (locator, across, down = 0.5) => {
        await locator.scrollIntoViewIfNeeded();
        const box = await locator.boundingBox();
        return [box.x + across * box.width, box.y + down * box.height];
    };
    const drag = async (locator, from, to) => {
        await page.mouse.move(...(await within(locator, ...from)));
        await page.mouse.down();
        await page.mouse.move(...(await within(locator, ...to)), { steps: 6 });
        await page.mouse.up();
    };
    const pick = async (across, down) => page.mouse.click(...(await within(page.locator("#picture"), across, down)));
    const choose = async (name) => {
        await page.locator("#outliner button span").getByText(name, { exact: true }).first().click();
        await page.locator("#inspector h3").getByText(name, { exact: true }).waitFor();
    };
    const close = async () => {
        await context.close();
        await server.stop();
    };

    try {
        await page.goto(server.url);
        await page.waitForSelector(".control");
        await exact();
    } catch (error) {
        await close();
        throw new Error(problems.join("\n"), { cause: error });
    }
    return { page, url: server.url, stop: server.stop, problems, exact, control, drag, pick, choose, close };
}
