// How one document differs from another: as places for the user, and as overrides for the server.

import { byId, equal, ID, isEntries, isObject, keysOf, member, pathInto } from "./tree.js";

/** @import { Place } from "./tree.js" */
/** @import { Json } from "./types.js" */

/** @type {(old: Json, now: Json) => boolean} whether the entries that two lists share are in one order */
export function areInStep(old, now) {
    if (!isEntries(old) || !isEntries(now)) return false;
    /** @type {(list: Json[], others: Map<string, Json>) => string} */
    const shared = (list, others) => list.map((entry) => entry[ID]).filter((id) => others.has(id)).join();
    return shared(old, byId(now)) === shared(now, byId(old));
}

/**
 * @param {Json} old
 * @param {Json} now
 * @param {Place} [place]
 * @returns {Place[]}
 */
export function differences(old, now, place = []) {
    if (equal(old, now)) return [];
    const isNewSection = old === undefined && place.length === 1;
    if (isObject(now) && (isObject(old) || isNewSection) && !("keys" in now))
        return keysOf(old ?? {}, now).flatMap((key) => differences(member(old, key), member(now, key), [...place, key]));
    if (!areInStep(isNewSection ? [] : old, now)) return [place];
    const olds = byId(old ?? []), nows = byId(now);
    return [...new Set([...olds.keys(), ...nows.keys()])].flatMap((id) => differences(olds.get(id), nows.get(id), [...place, id]));
}

/**
 * @param {Json[]} old
 * @param {Json[]} now
 * @param {string} path
 */
function listOverrides(old, now, path) {
    const olds = byId(old), nows = byId(now);
    const changed = old.flatMap((entry, i) => (nows.has(entry[ID]) ? overridesFor(entry, nows.get(entry[ID]), pathInto(path, i)) : []));
    const removed = old.flatMap((entry, i) => (nows.has(entry[ID]) ? [] : [`${path}.${i}=-`])).reverse();
    const lastOld = now.findLastIndex((entry) => olds.has(entry[ID]));
    const added = now.flatMap((entry, i) => (olds.has(entry[ID]) ? [] : [`${path}.${i < lastOld ? "+" : ""}${i}=${JSON.stringify(entry)}`]));
    return [...changed, ...removed, ...added];
}

/**
 * Each PATH=VALUE that turns the one into the other, in order.
 * @param {Json} old
 * @param {Json} now
 * @returns {string[]}
 */
export function overridesFor(old, now, path = "") {
    if (equal(old, now)) return [];
    if (areInStep(old, now)) return listOverrides(old, now, path);
    const keys = isObject(old) && isObject(now) ? keysOf(old, now).filter((key) => !equal(member(old, key), member(now, key))) : null;
    if (!keys || keys.includes("")) return [`${path}=${JSON.stringify(now) ?? "-"}`];
    return keys.flatMap((key) => overridesFor(member(old, key), member(now, key), pathInto(path, key)));
}
