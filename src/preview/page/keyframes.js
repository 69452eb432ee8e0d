// Values with keyframes, as params/animation.c plays them.

import { linearOf } from "./color.js";
import { rounded } from "./dom.js";

/** @import { Control, Json } from "./types.js" */
/** @typedef {{ keys: [number, Json][], ease?: string, loop?: boolean }} Keyed */

const SAME_TIME = 1e-4; // seconds: far less than a frame, and more than a key's time is rounded by

/** @type {(value: Json) => value is Keyed} */
export const isKeyed = (value) => Array.isArray(value?.keys) && value.keys.length > 0 && value.keys.every(Array.isArray);

/** @type {(keyed: Keyed, time: number) => number} within the keys, if they loop */
function timeIn({ keys, loop }, time) {
    const first = keys[0][0], period = keys[keys.length - 1][0] - first;
    return loop && period > 0 ? first + ((((time - first) % period) + period) % period) : time;
}

/** @type {(keyed: Keyed, time: number) => number} -1 if no key is there */
export const keyAt = (keyed, time) => keyed.keys.findLastIndex(([at]) => Math.abs(at - time) < SAME_TIME);

/** @type {(a: Json, b: Json, wa: number, wb: number) => Json} one number may stand for a whole vector */
function mixed(a, b, wa, wb) {
    const longer = [a, b].find(Array.isArray);
    return longer ? longer.map((_, i) => mixed(a[i] ?? a, b[i] ?? b, wa, wb)) : rounded(a * wa + b * wb, 6);
}

/** @type {(a: number[], b: number[], t: number) => number[]} */
function slerp(a, b, t) {
    [a, b] = [a, b].map((q) => q.map((x) => x / Math.hypot(...q)));
    const cos = a.reduce((sum, x, i) => sum + x * b[i], 0), angle = Math.max(Math.acos(Math.min(Math.abs(cos), 1)), 1e-6);
    return mixed(a, b, Math.sin((1 - t) * angle) / Math.sin(angle), ((cos < 0 ? -1 : 1) * Math.sin(t * angle)) / Math.sin(angle));
}

/**
 * @param {Json} value with keyframes or not
 * @param {number} time
 * @param {Pick<Control, "kind" | "key">} control
 */
export function valueAt(value, time, { kind, key }) {
    if (!isKeyed(value)) return value;
    time = timeIn(value, time);
    const index = Math.max(value.keys.findLastIndex(([at]) => at <= time), 0), [from, a] = value.keys[index], [to, b] = value.keys[index + 1] ?? [];
    if (to === undefined || time <= from || value.ease === "step" || kind === "integer") return a;
    const share = (time - from) / (to - from), t = value.ease === "smooth" ? share * share * (3 - 2 * share) : share;
    if (kind !== "color") return key === "quaternion" ? slerp(a, b, t) : mixed(a, b, 1 - t, t);
    const ends = [a, b].map(linearOf), length = Math.max(ends[0].length, ends[1].length);
    return mixed([...ends[0], 1].slice(0, length), [...ends[1], 1].slice(0, length), 1 - t, t);
}

/** @type {(keyed: Keyed, keys: Keyed["keys"]) => Keyed} */
const withKeys = (keyed, keys) => ({ ...keyed, keys: keys.toSorted((a, b) => a[0] - b[0]) });

/** @type {(time: number) => number} */
const tidy = (time) => Number(time.toFixed(6));

/** @type {(old: Json, time: number, value: Json) => Keyed} the key at this time gets the value, and is added if need be */
export function withKey(old, time, value) {
    if (!isKeyed(old)) return { keys: [[tidy(time), value]] };
    if (keyAt(old, time) < 0) time = timeIn(old, time);
    const index = keyAt(old, time);
    return withKeys(old, index < 0 ? [...old.keys, [tidy(time), value]] : old.keys.with(index, [old.keys[index][0], value]));
}

/** @type {(old: Json, time: number, value: Json) => Json} a key if it has keyframes, and else the plain value */
export const changedAt = (old, time, value) => (isKeyed(old) && value !== undefined ? withKey(old, time, value) : value);

/** @type {(keyed: Keyed, index: number) => Json} the last key leaves its value */
export const withoutKey = (keyed, index) => (keyed.keys.length > 1 ? withKeys(keyed, keyed.keys.toSpliced(index, 1)) : keyed.keys[0][1]);

/** @type {(keyed: Keyed, index: number, time: number) => Keyed} */
export const withKeyMoved = (keyed, index, time) => withKeys(keyed, keyed.keys.with(index, [tidy(time), keyed.keys[index][1]]));
