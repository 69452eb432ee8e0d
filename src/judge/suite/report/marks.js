// Making wrong pixels visible, however few they are and however small the picture is shown.

import { canvasOf } from "./dom.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box in pixels, with its far sides left out */

const CELLS = 32; // along the picture's longer side: wrong pixels in cells that touch are one patch
const WIDEST_SPOT = 2; // cells

/** @type {(heat: ImageData, visit: (x: number, y: number, at: number) => void) => void} a heat map is black where all is well */
function eachWrongPixel({ data, width }, visit) {
    for (let at = 0; at < data.length; at += 4)
        if (data[at] | data[at + 1] | data[at + 2]) visit((at / 4) % width, Math.floor(at / 4 / width), at);
}

/** @type {(box: Box, other: Box) => void} */
function grow(box, other) {
    box.left = Math.min(box.left, other.left);
    box.top = Math.min(box.top, other.top);
    box.right = Math.max(box.right, other.right);
    box.bottom = Math.max(box.bottom, other.bottom);
}

/**
 * The patches that are small enough to be overlooked.
 * @param {ImageData} heat
 */
export function spotsOf(heat) {
    const side = Math.ceil(Math.max(heat.width, heat.height) / CELLS), row = CELLS + 1;
    /** @type {Map<number, Box>} */
    const cells = new Map(), spots = [];
    eachWrongPixel(heat, (x, y) => {
        const cell = Math.floor(y / side) * row + Math.floor(x / side), pixel = { left: x, top: y, right: x + 1, bottom: y + 1 }, box = cells.get(cell);
        if (box) grow(box, pixel);
        else cells.set(cell, pixel);
    });
    for (const [first, patch] of cells) {
        for (const queue = [first]; queue.length; ) {
            const cell = /** @type {number} */ (queue.pop()), box = cells.get(cell);
            if (!box) continue;
            cells.delete(cell);
            grow(patch, box);
            queue.push(...[-row, 0, row].flatMap((down) => [cell + down - 1, cell + down, cell + down + 1]));
        }
        if (Math.max(patch.right - patch.left, patch.bottom - patch.top) <= WIDEST_SPOT * side) spots.push(patch);
    }
    return spots;
}

/**
 * The wrong pixels over nothing, with the hottest of each block standing for it, so that shrinking loses none.
 * @param {ImageData} heat
 * @param {number} block its side
 */
export function pooled(heat, block) {
    const small = new ImageData(Math.ceil(heat.width / block), Math.ceil(heat.height / block)), from = heat.data, to = small.data;
    eachWrongPixel(heat, (x, y, at) => {
        const place = 4 * (Math.floor(y / block) * small.width + Math.floor(x / block));
        if (from[at] + from[at + 1] <= to[place] + to[place + 1]) return;
        for (let channel = 0; channel < 4; channel++) to[place + channel] = from[at + channel];
    });
    return canvasOf(small);
}

/** @param {ImageData} picture to lie under the heat, in dim grey */
export function groundOf({ data, width, height }) {
    const ground = new ImageData(width, height);
    for (let at = 0; at < data.length; at += 4) {
        ground.data[at] = ground.data[at + 1] = ground.data[at + 2] = (data[at] + 2 * data[at + 1] + data[at + 2]) / 12;
        ground.data[at + 3] = 255;
    }
    return canvasOf(ground);
}
