// Finding and starting Chromium.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, delimiter, join } from "node:path";

const SOFTWARE_GPU = "--use-angle=swiftshader --enable-unsafe-swiftshader";

function findChromium() {
    const named = process.env.CHROMIUM;
    /** @type {string[]} */
    const folders = (process.env.PATH ?? "").split(delimiter);
    const names = named ? [named] : ["chromium", "chromium-browser", "google-chrome"];
    const found = names.flatMap((name) => (name === basename(name) ? folders.map((folder) => join(folder, name)) : name)).find(existsSync);
    if (found) return found;
    throw new Error(named ? `CHROMIUM names ${named}, which does not exist`
        : "Chromium is not on PATH\n  install it (on Debian: sudo apt install chromium), or name a browser in CHROMIUM");
}

/** @param {string} playwright its folder */
export function launch(playwright) {
    const flags = (process.env.TOUCHSTONE_CHROMIUM_FLAGS ?? SOFTWARE_GPU).split(" ").filter(Boolean);
    return createRequire(import.meta.url)(playwright).chromium.launch({
        executablePath: findChromium(),
        args: [...flags, "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        timeout: 0, // touchstone keeps the time
    });
}
