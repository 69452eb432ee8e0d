// Requests to the server. Each rejects with the server's own message.

/** @import { Json, Picture, Query } from "./types.js" */

export const STALE = 409, GONE = 410;
const FORBIDDEN = 403;
const STOPPED = "The preview of this scene has stopped. Start it again on the same --port and open its new address in another tab: " +
    "this page then goes on, with your changes.";

export class Refusal extends Error {
    /**
     * @param {string} message
     * @param {number} status
     */
    constructor(message, status) {
        super(message);
        this.status = status;
    }
}

/**
 * @param {string} route
 * @param {Query | Blob} [query]
 */
export async function ask(route, query = {}) {
    const [type, body] = query instanceof Blob ? ["application/octet-stream", query] : ["application/json", JSON.stringify(query)];
    const response = await fetch(`api/${route}`, { method: "POST", headers: { "Content-Type": type }, body }).catch(() => null);
    if (!response || response.status === FORBIDDEN) throw new Refusal(STOPPED, FORBIDDEN);
    if (!response.ok) throw new Refusal((await response.text()).trimEnd(), response.status);
    return response;
}

/** @type {(route: string, query?: Query | Blob) => Promise<Json>} */
export const askJson = async (route, query) => (await ask(route, query)).json();

/**
 * @param {string} route
 * @param {Query} query
 * @returns {Promise<?Picture>} null if a more urgent request cancelled it
 */
export async function askPicture(route, query) {
    const response = await ask(route, query);
    const facts = JSON.parse(response.headers.get("Picture-Facts") ?? "null");
    const bytes = new Uint8ClampedArray(await response.arrayBuffer());
    return facts && { ...facts, pixels: new ImageData(bytes, facts.width, facts.height) };
}

/** @param {string} png in base64 */
export const bitmapOf = (png) => createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]), { colorSpaceConversion: "none" });

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
