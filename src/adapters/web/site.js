// The page's server. It listens on loopback, under a secret path, and serves only the folders that it is given.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @typedef {{url: string, folders: Map<string, string>}} Site  Each folder is served below `url`, under its key. */

/** @type {Record<string, string>} */
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".json": "application/json", ".png": "image/png", ".wasm": "application/wasm" };

// An engine that fetched a decoder or a table from the internet would make the verdict depend on that.
const POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'";

/** The import map's entries, and the text of script.js. @param {Record<string, string>} imports @param {string} script @returns {Promise<Site>} */
export async function startSite(imports, script) {
    const secret = randomUUID();
    const folders = new Map();
    const map = JSON.stringify({ imports }).replaceAll("<", "\\u003c");

    /** @param {string} url @returns {Promise<[string, string | Uint8Array]>} */
    async function contentOf(url) {
        const [, key, place, ...parts] = url.split("?")[0].split("/");
        if (key === secret && place === "") return ["text/html", `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${map}</script>`];
        if (key === secret && place === "script.js") return [TYPES[".js"], script];
        const names = parts.map(decodeURIComponent);
        if (key !== secret || !folders.has(place) || names.some((name) => /^\.|[/\\]/.test(name))) throw new Error("not served");
        const file = join(folders.get(place), ...names);
        return [TYPES[extname(file)] ?? "application/octet-stream", await readFile(file)];
    }

    const server = createServer((/** @type {any} */ request, /** @type {any} */ response) => {
        contentOf(request.url).then(
            ([type, body]) => response.writeHead(200, { "Content-Type": type, "Content-Security-Policy": POLICY }).end(body),
            () => {
                console.error(`not found: ${request.url.replace(`/${secret}/`, "")}`);
                response.writeHead(404).end();
            });
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    return { url: `http://127.0.0.1:${server.address().port}/${secret}/`, folders };
}
