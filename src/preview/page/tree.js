// A scene's document as a tree that never changes: an edit makes a new one, which shares the rest with the old.
//
// Each object in a list has an identity, which it keeps through edits. A Place leads to a value by keys and identities,
// so it still means the same light when others come before it. A path, as --set takes it, counts entries instead.

/** @import { Json } from "./types.js" */
/** @typedef {readonly string[]} Place */

export const ID = Symbol("identity");
let lastId = 0;

/** @type {Map<string, string>} the key for which a lone name stands, by the key that holds it. The server has them. */
export const shorthands = new Map();

/** @type {(value: Json) => boolean} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: Json) => boolean} whether it is a list of things that have identities */
export const isEntries = (value) => Array.isArray(value) && value.every(isObject);

/** @type {(object: Json, key: string) => Json} */
export const member = (object, key) => (isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined);

/** @type {(a: Json, b: Json) => string[]} */
export const keysOf = (a, b) => [...new Set([...Object.keys(a), ...Object.keys(b)])];

/** @type {(entries: Json[]) => Map<string, Json>} */
export const byId = (entries) => new Map(entries.map((entry) => [entry[ID], entry]));

/** @type {(a: Json, b: Json) => boolean} of their contents */
export function equal(a, b) {
    if (a === b) return true;
    if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
    return isObject(a) && isObject(b) && keysOf(a, b).every((key) => equal(member(a, key), member(b, key)));
}

/** @type {(value: Json) => Json} gives identities to the entries that have none */
export function identified(value) {
    if (Array.isArray(value)) return value.map((item) => (isObject(item) ? { [ID]: `#${++lastId}`, ...identified(item) } : identified(item)));
    return isObject(value) ? { ...value, ...Object.fromEntries(Object.entries(value).map(([key, item]) => [key, identified(item)])) } : value;
}

/** @type {(value: Json) => Json} with no identities */
export const copyOf = (value) => JSON.parse(JSON.stringify(value));

/** @type {(list: Json[], step: string) => number} */
const indexIn = (list, step) => (step.startsWith("#") ? list.findIndex((item) => item?.[ID] === step) : Number(step));

/** @type {(value: Json, step: string) => Json} */
const inside = (value, step) => (Array.isArray(value) ? value[indexIn(value, step)] : member(value, step));

/** @type {(tree: Json, place: Place) => Json} undefined if there is nothing */
export const at = (tree, place) => place.reduce(inside, tree);

/** @type {(place: Place, outer: Place) => boolean} */
export const isWithin = (place, outer) => outer.every((step, i) => step === place[i]);

/** @type {(place: Place) => string} for a Map */
export const keyOf = (place) => JSON.stringify(place);

/** @type {(step: string) => boolean} */
const isIndex = (step) => /^#?\d+$/.test(step);

/** @type {(value: Json, place: Place) => boolean} a file's name, or a list of them such as a cube's faces */
const isShort = (value, place) => typeof value === "string" || (shorthands.has(place.at(-1) ?? "") && Array.isArray(value) && typeof value[0] === "string");

/**
 * What a short form stands for: `true` for a table with no keys, and a name for its file.
 * @param {Json} value
 * @param {Place} place of the value
 */
export function spelledOut(value, place) {
    if (isObject(value)) return value;
    return isShort(value, place) ? { [(place[0] !== "meshes" && shorthands.get(place.findLast((step) => !isIndex(step)) ?? "")) || "file"]: value } : {};
}

/**
 * A tree with this value at the place. Undefined removes what is there. If an entry on the way has gone, nothing changes.
 * @param {Json} tree
 * @param {Place} place
 * @param {Json} value
 * @param {number} [depth]
 * @returns {Json}
 */
export function withValue(tree, place, value, depth = 0) {
    if (depth === place.length) return identified(value);
    const step = place[depth], old = inside(tree, step), item = withValue(old, place, value, depth + 1);
    if (item === old) return tree;
    if (Array.isArray(tree) && (isIndex(step) || !isShort(tree, place.slice(0, depth)))) {
        const index = indexIn(tree, step);
        if (index < 0) return tree;
        return item === undefined ? tree.toSpliced(index, 1) : tree.toSpliced(index, 1, isObject(item) ? { ...item, [ID]: old?.[ID] ?? `#${++lastId}` } : item);
    }
    if (/^#\d+$/.test(step) && !isObject(tree)) return tree;
    // One value may stand for a whole list of uniforms, which is then written as its changes.
    const isForAll = /^\d+$/.test(step) && place.includes("uniforms") && tree != null && !isObject(tree);
    const object = { ...(isForAll ? { "*": tree } : spelledOut(tree, place.slice(0, depth))), [step]: item };
    if (item === undefined) delete object[step];
    return object;
}

/** @type {(value: Json) => Json[]} a lone value counts as a list of one */
export const listOf = (value) => (Array.isArray(value) ? value : value == null ? [] : [value]);

/** @type {(path: string, step: string | number) => string} */
export const pathInto = (path, step) => `${path}${path && "."}${`${step}`.replace(/[.=\\]/g, "\\$&")}`;

/** @type {(tree: Json, path: string) => Place} */
export function placeOf(tree, path) {
    return (path.match(/(\\.|[^.])+/gs) ?? []).map((escaped) => {
        const step = escaped.replace(/\\(.)/gs, "$1"), isList = Array.isArray(tree);
        tree = inside(tree, step);
        return (isList && tree?.[ID]) || step;
    });
}

/** @type {(tree: Json, place: Place) => string} */
export function pathOf(tree, place) {
    return place.reduce((path, step) => {
        const next = pathInto(path, Array.isArray(tree) ? indexIn(tree, step) : step);
        tree = inside(tree, step);
        return next;
    }, "");
}
