// The back end of the web engines: one headless Chromium draws every picture of a suite (docs/real-engines.md).
//
//     node host.js ADAPTER [--package FOLDER]... [--script FILE]
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { launch } from "./browser.js";
import { findPackages, importsOf } from "./packages.js";
import { pfmFile, pngFile } from "./pictures.js";
import { startSite } from "./site.js";

const here = dirname(fileURLToPath(import.meta.url));

/** @param {string} word @param {string} [text] */
function answer(word, text = "") {
    console.log(`@touchstone ${word} ${text.replace(/\s+/g, " ")}`.trim());
}

/** A shipped adapter's name, or the folder of any other. @param {string} name */
function findAdapter(name) {
    const folder = [join(here, "..", name), resolve(name)].find((place) => existsSync(join(place, "adapter.js")));
    if (!folder) throw new Error(`${name}: is neither an adapter that we ship nor a folder with an adapter.js`);
    return folder;
}

/** Calls a function of page.js. @param {any} page @param {string} name @param {object} argument */
function callPage(page, name, argument) {
    return page.evaluate(`import("./web/page.js").then((page) => page.${name}(${JSON.stringify(argument)}))`);
}

/** @param {any} page @param {import("./site.js").Site} site @param {any} request @param {number} serial */
async function draw(page, site, request, serial) {
    // A new address each time, since an engine may remember what it has loaded.
    const place = `export-${serial}`;
    site.folders.set(place, request.export);
    try {
        const { pass, width, height } = request;
        const drawn = await callPage(page, "draw", { base: `${site.url}${place}/`, pass, width, height });
        if (drawn.skip) return answer("skip", drawn.skip);
        const pixels = Buffer.from(drawn.pixels, "base64");
        writeFileSync(request.out, drawn.floats ? pfmFile(pixels, width, height) : await pngFile(pixels, width, height, drawn.alpha));
        answer("done");
    } finally {
        site.folders.delete(place);
    }
}

async function main() {
    const { values, positionals } = parseArgs({
        allowPositionals: true,
        options: { package: { type: "string", multiple: true }, script: { type: "string" } },
    });
    if (positionals.length !== 1) throw new Error("usage: node host.js ADAPTER [--package FOLDER]... [--script FILE]");
    const adapter = findAdapter(positionals[0]);
    const [playwright, ...packages] = findPackages([here, adapter], values.package ?? []);
    const script = values.script ?? process.env.TOUCHSTONE_PAGE_SCRIPT;

    // The end of the input means that touchstone has gone or given up, even in the middle of a picture.
    // Playwright then kills the browser.
    const input = createInterface({ input: process.stdin }).on("close", () => process.exit());
    const requests = input[Symbol.asyncIterator]();

    const site = await startSite(Object.assign({}, ...packages.map(importsOf)), script ? readFileSync(script, "utf8") : "");
    site.folders.set("web", here).set("adapter", adapter);
    for (const { name, folder } of packages) site.folders.set(encodeURIComponent(name), folder);

    const page = await (await launch(playwright.folder)).newPage();
    page.on("console", (/** @type {any} */ message) => console.error(message.text()));
    page.on("pageerror", (/** @type {Error} */ error) => fail(error));
    await page.goto(site.url, { timeout: 0 });
    const profile = await callPage(page, "start", {});
    const engine = packages[0]?.label ?? basename(adapter);
    answer("ready unposed", JSON.stringify({ ...profile, device: `${engine} on ${profile.device}` }));

    let serial = 0;
    for await (const line of requests) await draw(page, site, JSON.parse(line), serial++);
}

/** After an error the engine's state is unknown, so touchstone starts afresh. @param {Error} error */
function fail(error) {
    const lines = error.message.replace(/^page\.evaluate: (Error: )?/, "").replace(/http:\/\/127\.0\.0\.1:\d+\/[\w-]+\//g, "").split("\n");
    console.error(lines.slice(0, 6).join("\n"));
    process.exit(1);
}

main().catch(fail);
