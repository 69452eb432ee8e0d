// A running preview with a browser page on it, and what a user does there.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { openPage, touchstone } from "./browser.js";

/** `program` and the rest of the options say how it is run, such as by which user. */
export async function startServer(args, { program = touchstone, ...options } = {}) {
    const child = spawn(program, ["preview", ...args], { stdio: ["ignore", "pipe", "inherit"], ...options });
    const ended = once(child, "exit");
    const [line] = await Promise.race([once(child.stdout, "data"), ended.then(() => Promise.reject(new Error("the preview did not start")))]);
    const stop = () => {
        child.kill();
        return ended;
    };
    return { url: `${line}`.trim(), stop };
}

function gestures(page) {
    const control = (path) => page.locator(`.control[data-path=${JSON.stringify(path)}]`);
    const field = (path, index = 0) => control(path).locator("input[type=text]").nth(index);

    /** The place on the screen at these shares of an element. */
    const within = async (locator, across = 0.5, down = 0.5) => {
        await locator.scrollIntoViewIfNeeded();
        const box = await locator.boundingBox();
        return [box.x + across * box.width, box.y + down * box.height];
    };
    const dragBetween = async (from, to) => {
        await page.mouse.move(...from);
        await page.mouse.down();
        await page.mouse.move(...to, { steps: 4 });
        await page.mouse.up();
    };
    const drag = async (locator, from, to) => dragBetween(await within(locator, ...from), await within(locator, ...to));
    const pick = async (across, down) => page.mouse.click(...(await within(page.locator("#picture"), across, down)));
    const titled = (name) => page.locator("#inspector h3").getByText(name, { exact: true }).waitFor();
    const choose = async (name, which = 0) => {
        const button = page.locator("#outliner button").filter({ has: page.getByTitle(name, { exact: true }) }).nth(which);
        await button.click();
        await button.and(page.locator("[aria-current=true]")).waitFor();
    };
    const type = async (path, text, index) => {
        await field(path, index).fill(text);
        await field(path, index).press("Enter");
    };
    const save = async () => {
        await page.keyboard.press("Control+s");
        await page.locator("#save:disabled").waitFor();
    };
    const drop = (locator, ...paths) => locator.evaluate((element, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
        element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, paths.map((path) => [basename(path), readFileSync(path, "base64")]));
    const exact = () => page.waitForSelector("#quality[data-state=exact]");
    return { control, field, within, dragBetween, drag, pick, titled, choose, type, save, drop, exact };
}

export async function openStudio(browser, args, { server: how, ...options } = {}) {
    const server = await startServer(args, how);
    const { context, page, problems } = await openPage(browser, options), studio = gestures(page);
    const close = async () => {
        await context.close();
        await server.stop();
    };
    try {
        await page.goto(server.url);
        await page.waitForSelector(".control");
        await studio.exact();
    } catch (error) {
        await close();
        throw new Error(problems.join("\n"), { cause: error });
    }
    return { ...studio, page, url: server.url, stop: server.stop, problems, close };
}
