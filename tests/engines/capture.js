// Builds an engine's own scenes in a page, downloads their captures as a user would, and judges them.
//
//     node capture.js PROGRAM ENGINE/MODULE FOLDER [NAME...]
//
// Each export of the module takes a canvas and a name, and returns a capture. Those named bug_… must fail, and the others pass.
// The page finds ../shared/data under data/.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "../../src/adapters/web/browser.js";
import { findPackages, importsOf } from "../../src/adapters/web/packages.js";
import { startSite } from "../../src/adapters/web/site.js";

const [program, module, folder, ...wanted] = process.argv.slice(2), engine = dirname(module);
const here = dirname(fileURLToPath(import.meta.url)), adapters = join(here, "../../src/adapters");
const [playwright, ...packages] = findPackages([join(adapters, "web"), join(adapters, engine)], []);
const site = await startSite({ ...Object.assign({}, ...packages.map(importsOf)), "adapters/": "./adapters/" }, "");
site.folders.set("adapters", adapters).set("live", here).set("data", join(here, "../../../shared/data"));
for (const { name, folder } of packages) site.folders.set(encodeURIComponent(name), folder);

const browser = await launch(playwright.folder), page = await browser.newPage(), live = `${site.url}live/${module}`;
page.on("console", (message) => message.type() === "error" && console.error(message.text()));
await page.goto(site.url, { timeout: 0 });
const names = wanted.length ? wanted : await page.evaluate(async (url) => Object.keys(await import(url)), live);
mkdirSync(folder, { recursive: true });
for (const name of names) {
    const [download] = await Promise.all([
        page.waitForEvent("download", { timeout: 0 }),
        page.evaluate(async ([url, name]) => (await (await import(url))[name](document.createElement("canvas"), name)).download(), [live, name]),
    ]);
    execFileSync("unzip", ["-q", "-o", await download.path(), "-d", folder]);
}
await browser.close();

const surprises = names.filter((name) => {
    const { status } = spawnSync(program, ["test", join(folder, `${name}.json`), "--pictures", folder], { stdio: "inherit" });
    return status !== (name.startsWith("bug_") ? 1 : 0);
});
if (surprises.length) console.error(`the wrong verdict on: ${surprises.join(", ")}`);
process.exit(surprises.length ? 1 : 0);
