// Colours in the forms that scenes allow: a grey, linear numbers, or sRGB in hex. A change keeps the form where it can.

import { clamp, rounded } from "./dom.js";

/** @typedef {number | number[] | string} Color */

/** @type {(x: number) => number} */
const decoded = (x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
/** @type {(x: number) => number} */
const encoded = (x) => (x <= 0.0031308 ? x * 12.92 : 1.055 * x ** (1 / 2.4) - 0.055);

/**
 * @param {Color} color
 * @returns {number[]} red, green, blue, and alpha if it has one
 */
export function linearOf(color) {
    if (typeof color !== "string") return typeof color === "number" ? [color, color, color] : color;
    const pairs = (color.length <= 5 ? color.replace(/\w/g, "$&$&") : color).match(/\w\w/g) ?? [];
    return pairs.map((pair, i) => (i < 3 ? decoded(parseInt(pair, 16) / 255) : parseInt(pair, 16) / 255));
}

/** @param {number[]} linear */
export function hexOf(linear) {
    const bytes = linear.map((x, i) => Math.round(255 * clamp(i < 3 ? encoded(x) : x, 0, 1)));
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {Color} color */
export const brightnessOf = (color) => Math.max(...linearOf(color).slice(0, 3));

/** @param {Color} color one brighter than white shows its hue */
export const swatchOf = (color) => hexOf(linearOf(color).slice(0, 3).map((x) => x / Math.max(brightnessOf(color), 1)));

/**
 * @param {Color} model
 * @param {number[]} linear
 * @returns {Color}
 */
function inFormOf(model, linear) {
    return Array.isArray(model) || Math.max(...linear) > 1 ? linear.map((x) => rounded(x, 4)) : hexOf(linear);
}

/**
 * A colour whose swatch is this one. If it was brighter than white it stays so, where that does not change the swatch.
 * @param {Color} color
 * @param {string} swatch
 */
export function withSwatch(color, swatch) {
    const boost = brightnessOf(swatch) === 1 ? Math.max(brightnessOf(color), 1) : 1;
    return inFormOf(color, [...linearOf(swatch).map((x) => x * boost), ...linearOf(color).slice(3)]);
}

/**
 * The same, but one that is brighter than white only takes the swatch's hue.
 * @param {Color} color
 * @param {string} swatch
 */
export const withHue = (color, swatch) => withSwatch(color, brightnessOf(color) > 1 ? hexOf(linearOf(swatch).map((x) => x / (brightnessOf(swatch) || 1))) : swatch);

/**
 * @param {Color} color
 * @param {number} brightness
 */
export function withBrightness(color, brightness) {
    if (typeof color === "number") return brightness;
    const old = brightnessOf(color);
    return linearOf(color).map((x, i) => (i === 3 ? x : !old || x === old ? brightness : rounded((x * brightness) / old, 4))); // hex could not hold it
}

/**
 * @param {Color} color
 * @param {number} alpha
 */
export const withAlpha = (color, alpha) => [...linearOf(color).slice(0, 3).map((x) => rounded(x, 6)), alpha];
