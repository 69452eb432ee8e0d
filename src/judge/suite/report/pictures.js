// A failure's pictures and true values, read from the text that the page holds them as.

import { contextOf, make } from "./dom.js";
import { spotsOf } from "./marks.js";

/** @import { Box } from "./marks.js" */
/** @typedef {{ name: string, image: ImageBitmap, pixels: ImageData }} Picture */
/** @typedef {(x: number, y: number) => ?string[][]} Values of each picture there; null where they were not kept */
/** @typedef {{ expected: ?Picture, actual: Picture, heat: ?Picture, spots: Box[], worst: { x: number, y: number }, valuesAt: Values }} Failure */

/** @param {string} base64 */
function blobOf(base64) {
    const text = atob(base64), bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Blob([bytes]);
}

/** @type {(root: HTMLElement, name: string) => Promise<?Picture>} */
async function pictureIn(root, name) {
    const markup = root.querySelector(`.${name}`)?.textContent;
    if (!markup) return null;
    const image = await createImageBitmap(blobOf(markup.slice(markup.indexOf(",") + 1, markup.lastIndexOf('"'))), { colorSpaceConversion: "none" });
    const context = contextOf(make("canvas", { width: image.width, height: image.height }));
    context.drawImage(image, 0, 0);
    return { name, image, pixels: context.getImageData(0, 0, image.width, image.height) };
}

/** @param {number} value told in as few digits as give the same float */
function floatText(value) {
    let digits = 1;
    while (digits < 9 && Number.isFinite(value) && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
    return `${Number(value.toPrecision(digits))}`;
}

/** @type {(text: string) => Promise<Values>} result_pictures.c has the layout */
async function trueValues(text) {
    const words = text.split(" "), [left, top, width, height, channels] = words.slice(0, 5).map(Number), area = width * height;
    const planes = new Uint8Array(await new Response(blobOf(words[5]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
    return (x, y) => x < left || y < top || x >= left + width || y >= top + height ? null : [0, 1].map((side) => Array.from({ length: channels }, (_, channel) => {
        const bytes = Uint8Array.from([0, 1, 2, 3], (byte) => {
            const at = (4 * channel + byte) * area + (y - top) * width + x - left;
            return planes[at] ^ (side && planes[at + planes.length / 2]);
        });
        return floatText(new DataView(bytes.buffer).getFloat32(0, true));
    }));
}

/** @type {(pictures: Picture[]) => Values} */
const codesOf = (pictures) => (x, y) => pictures.map(({ pixels: { data, width, height } }) =>
    (x < width && y < height ? Array.from(data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3), String) : ["none"]));

/** @type {(root: HTMLElement) => Promise<?Failure>} null if it has no picture */
export async function failureIn(root) {
    const [expected, actual, heat] = await Promise.all(["expected", "actual", "heat"].map((name) => pictureIn(root, name)));
    const values = root.querySelector(".values")?.textContent, worst = { x: Number(root.dataset.x), y: Number(root.dataset.y) };
    if (!actual) return null;
    const valuesAt = values ? await trueValues(values) : codesOf(expected ? [expected, actual] : [actual]);
    return { expected, actual, heat, worst, valuesAt, spots: heat ? spotsOf(heat.pixels) : [] };
}
