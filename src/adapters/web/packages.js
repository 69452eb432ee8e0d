// Finding the npm packages that an adapter depends on, and the names by which a page imports them.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";

/** @typedef {{name: string, folder: string, manifest: any, label: string}} Package */

/** @param {string} folder */
function manifestOf(folder) {
    const file = join(folder, "package.json");
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;
}

/** The folder and those above it. @param {string} folder @returns {string[]} */
function upwards(folder) {
    return dirname(folder) === folder ? [folder] : [folder, ...upwards(dirname(folder))];
}

/**
 * What the folders' package.json files depend on, in order. A copy that the user names comes first, then their
 * project's, and then the one beside the adapters.
 * @param {string[]} dependents @param {string[]} copies @returns {Package[]}
 */
export function findPackages(dependents, copies) {
    /** @type {Record<string, string>[]} */
    const lists = dependents.map((folder) => manifestOf(folder)?.dependencies ?? {});
    const wanted = new Map(lists.flatMap((list) => Object.entries(list)));
    const engine = Object.keys(lists.at(-1) ?? {})[0];
    const named = new Map(copies.map((folder) => {
        const manifest = manifestOf(folder);
        if (!manifest) throw new Error(`${folder}: has no package.json\n  name the folder of the engine's npm package, already built`);
        return [wanted.has(manifest.name) ? manifest.name : engine, resolve(folder)]; // a fork may have another name
    }));
    const places = [process.cwd(), ...[...dependents].reverse()].flatMap(upwards).map((folder) => join(folder, "node_modules"));

    const packages = [], missing = [];
    for (const [name, version] of wanted) {
        const folder = named.get(name) ?? places.map((place) => join(place, name)).find(manifestOf);
        if (!folder) {
            missing.push(`${name}@${version}`);
            continue;
        }
        const manifest = manifestOf(folder);
        const other = manifest.version === version ? "" : ` (the preset is for ${version})`;
        packages.push({ name, folder, manifest, label: `${name} ${manifest.version}${other}` });
    }
    if (!missing.length) return packages;
    throw new Error(`npm packages are missing\n  in your project or this folder, run: npm install --save-dev ${missing.join(" ")}\n` +
        "  or, in a clone of touchstone: make engines");
}

/** Of a package's `exports`, the file that a browser takes. @param {any} target @returns {string | undefined} */
function browserFile(target) {
    if (!target || typeof target === "string") return target ?? undefined;
    return browserFile(target.browser ?? target.import ?? target.default);
}

/** Its entries in an import map. @param {Package} found @returns {Record<string, string>} */
export function importsOf({ name, manifest }) {
    const url = (/** @type {string} */ file) => `./${posix.join(encodeURIComponent(name), file)}`;
    const imports = { [name]: url(browserFile(manifest.exports) ?? manifest.module ?? manifest.main ?? "index.js"), [`${name}/`]: url("/") };
    for (const [key, target] of Object.entries(manifest.exports ?? {})) {
        const file = browserFile(target);
        if (key.startsWith(".") && file && key.endsWith("/*") === file.endsWith("/*"))
            imports[name + key.slice(1).replace(/\*$/, "")] = url(file.replace(/\*$/, ""));
    }
    return imports;
}
