// Telling which entry is which in a file that someone else has changed. In doubt an entry counts as a new one: that leads
// to a question at worst, while a wrong guess would move a change to another thing.

import { equal, ID, identified, isEntries, isObject, keysOf, member } from "./tree.js";

/** @import { Json } from "./types.js" */

const MOST_COMPARED = 40000; // pairs

/** @type {(entries: Json[], keyOf: (entry: Json) => Json) => Map<Json, Json[]>} */
function grouped(entries, keyOf) {
    const groups = new Map();
    for (const entry of entries) {
        const key = keyOf(entry);
        if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key)).push(entry);
    }
    return groups;
}

/** @type {(a: Json, b: Json) => number} how many keys differ; infinite unless they are mostly alike */
function distance(a, b) {
    const keys = keysOf(a, b), differing = keys.filter((key) => !equal(member(a, key), member(b, key))).length;
    return (a.name && b.name && a.name !== b.name) || 2 * differing > keys.length ? Infinity : differing;
}

/** @type {(entry: Json, others: Json[]) => Json} undefined if none is nearer than all the rest */
function nearest(entry, others) {
    const distances = others.map((other) => distance(entry, other)), least = Math.min(...distances);
    return least < Infinity && distances.indexOf(least) === distances.lastIndexOf(least) ? others[distances.indexOf(least)] : undefined;
}

/**
 * @param {Json[]} olds
 * @param {Json[]} nows
 * @returns {Map<Json, Json>} the old entry for each that is recognized
 */
function pairsOf(olds, nows) {
    const pairs = new Map(), taken = new Set();
    /** @type {(old: Json, now: Json) => void} */
    const pair = (old, now) => void (pairs.set(now, old), taken.add(old));
    const rest = () => [olds.filter((old) => !taken.has(old)), nows.filter((now) => !pairs.has(now))];
    /** @type {(keyOf: (entry: Json) => Json, most: number) => void} */
    const pairBy = (keyOf, most) => {
        const [oldGroups, nowGroups] = rest().map((entries) => grouped(entries, keyOf));
        for (const [key, group] of nowGroups)
            if (oldGroups.get(key)?.length === group.length && group.length <= most) group.forEach((now, i) => pair(oldGroups.get(key)?.[i], now));
    };
    pairBy((entry) => entry.name, 1);
    // Twins are told apart by where they stand.
    for (const [oldRun, nowRun] of [rest(), rest().map((entries) => entries.reverse())])
        for (let i = 0; nowRun[i] && equal(oldRun[i], nowRun[i]) && !taken.has(oldRun[i]) && !pairs.has(nowRun[i]); i++) pair(oldRun[i], nowRun[i]);
    pairBy(JSON.stringify, Infinity);
    const [oldRest, nowRest] = rest();
    for (const now of oldRest.length * nowRest.length <= MOST_COMPARED ? nowRest : []) {
        const old = nearest(now, oldRest);
        if (old && nearest(old, nowRest) === now) pair(old, now);
    }
    return pairs;
}

/**
 * `now` with the identities that its entries had in `old`, and sharing with it whatever has not changed.
 * @param {Json} old
 * @param {Json} now
 * @returns {Json}
 */
export function recognized(old, now) {
    if (equal(old, now)) return old;
    if (isObject(old) && isObject(now)) {
        const object = Object.fromEntries(Object.entries(now).map(([key, value]) => [key, recognized(member(old, key), value)]));
        return old[ID] ? { ...object, [ID]: old[ID] } : object;
    }
    if (!isEntries(old) || !isEntries(now)) return identified(now);
    const pairs = pairsOf(old, now);
    return now.map((/** @type {Json} */ entry) => (pairs.has(entry) ? recognized(pairs.get(entry), entry) : identified([entry])[0]));
}
