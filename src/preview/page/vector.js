// Vectors of three numbers.

/** @import { Vector } from "./types.js" */

/** @type {(a: Vector, b: Vector, times: number) => Vector} */
export const plus = (a, b, times) => a.map((x, i) => x + b[i] * times);
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector) => Vector} */
export const unit = (a) => a.map((x) => x / Math.hypot(...a));

/** @type {(size: number) => (x: number) => number} rounds to about a ten-thousandth of the size */
export const roundingFor = (size) => (x) => Number(x.toFixed(Math.min(Math.max(4 - Math.floor(Math.log10(size) + 0.5), 0), 12))) + 0;
