// The program that is tested, and the browser that the tests drive: Chromium, or with BROWSER=firefox Debian's own Firefox.
//
// Firefox is driven through WebDriver BiDi. playwright-core 1.66 sends it a command that Firefox 153 lacks, so
// package.json holds an earlier one.

import { execSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { chromium, firefox } from "playwright-core";

/** A program named touchstone that runs this shell command, such as "wine /games/touchstone.exe". */
function standIn(command) {
    const folder = mkdtempSync(join(tmpdir(), "touchstone-")), path = join(folder, "touchstone");
    writeFileSync(path, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
    process.on("exit", () => rmSync(folder, { recursive: true }));
    return path;
}

export const command = process.env.TOUCHSTONE_COMMAND;
export const touchstone = command ? standIn(command) : process.env.TOUCHSTONE ?? resolve("build/touchstone");

/** Names the shell of another system, such as "wine cmd", which must find touchstone itself. */
export const otherShell = process.env.TOUCHSTONE_SHELL;

/** As if the line were pasted into a terminal. */
export function paste(line, cwd) {
    execSync(otherShell ?? "sh", { input: `${line}\nexit\n`, cwd, env: { ...process.env, PATH: `${dirname(touchstone)}:${process.env.PATH}` } });
}

/** How long any one thing is waited for. Only a test that fails, or a very slow machine, waits so long. */
export const PATIENCE_MS = 1000 * Number(process.env.PATIENCE ?? 120);
export const isFirefox = process.env.BROWSER === "firefox";

function find(program, variable) {
    const path = process.env[variable] ?? process.env.PATH.split(delimiter).map((folder) => join(folder, program)).find(existsSync);
    if (!path) throw new Error(`${program} is not on PATH: install it, or name a browser in ${variable}`);
    return path;
}

export function launchBrowser() {
    if (isFirefox) return firefox.launch({ channel: "moz-firefox", executablePath: find("firefox-esr", "FIREFOX") });
    return chromium.launch({ executablePath: find("chromium", "CHROMIUM"), args: ["--disable-gpu", "--disable-quic"] });
}

/** A page in a context of its own. `problems` gathers its scripts' errors. */
export async function openPage(browser, options) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options }), problems = [];
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on("pageerror", (error) => problems.push(error.stack));
    return { context, page, problems };
}
