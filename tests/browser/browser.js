// The browser that the tests drive: Chromium, or with BROWSER=firefox Debian's own Firefox.
//
// Firefox is driven through WebDriver BiDi. playwright-core 1.66 sends it a command that Firefox 153 lacks, so
// package.json holds an earlier one.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { chromium, firefox } from "playwright-core";

export const touchstone = process.env.TOUCHSTONE ?? resolve("build/touchstone");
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
