// Joining the page's changes to a document with those that its file has had meanwhile.

import { areInStep } from "./diff.js";
import { byId, equal, ID, isEntries, isObject, keysOf, member, spelledOut } from "./tree.js";

/** @import { Place } from "./tree.js" */
/** @import { Json } from "./types.js" */

const LONGEST_VECTOR = 4;

/** @type {(lists: Json[], place: Place) => boolean} whether an index means the same in each: an axis, or a keyframe's time */
function lineUp(lists, place) {
    if (!lists.every((list) => Array.isArray(list) && list.length === lists[0].length)) return false;
    if (place.at(-1) === "keys") return lists.every((list) => list.every((/** @type {Json} */ key, /** @type {number} */ i) => key?.[0] === lists[0][i]?.[0]));
    return place.at(-2) === "keys" || (lists[0].length <= LONGEST_VECTOR && lists.flat().every((x) => typeof x === "number"));
}

/**
 * Puts an entry that only `from` has into the list: after the one that it follows there, or last if it is among the last.
 * @param {Json[]} list
 * @param {Json} entry
 * @param {Json[]} from
 */
export function withEntryOf(list, entry, from) {
    const present = byId(list), index = from.findIndex((other) => other[ID] === entry[ID]);
    if (!from.slice(index + 1).some((other) => present.has(other[ID]))) return [...list, entry];
    const before = from.slice(0, index).findLast((other) => present.has(other[ID]));
    return list.toSpliced(list.indexOf(present.get(before?.[ID])) + 1, 0, entry);
}

/**
 * Where both have changed one value, mine stays and its place joins the clashes. Undefined stands for no value.
 * @param {Json} base from which both started
 * @param {Json} mine
 * @param {Json} theirs
 * @param {Place[]} clashes
 * @param {Place} [place]
 * @returns {Json}
 */
export function merged(base, mine, theirs, clashes, place = []) {
    if (equal(mine, base) || equal(mine, theirs)) return theirs;
    if (equal(theirs, base)) return mine;
    /** @type {(step: string, ...values: Json[]) => Json} */
    const inner = (step, old, my, their) => merged(old, my, their, clashes, [...place, step]);

    const areTwoThings = base === undefined && place.length === 2 && ["materials", "meshes"].includes(place[0]);
    if (isObject(mine) && isObject(theirs) && !areTwoThings) {
        const versions = [spelledOut(base, place), mine, theirs];
        const members = keysOf(theirs, mine).map((key) => [key, inner(key, ...versions.map((version) => member(version, key)))]);
        const object = Object.fromEntries(members.filter(([, value]) => value !== undefined));
        return mine[ID] ? { ...object, [ID]: mine[ID] } : object;
    }
    if (areInStep(base ?? [], mine) && isEntries(theirs)) {
        const versions = [base ?? [], mine, theirs].map(byId);
        const entryOf = (/** @type {Json} */ { [ID]: id }) => inner(id, ...versions.map((version) => version.get(id)));
        let list = theirs.map(entryOf).filter(Boolean);
        for (const entry of mine) if (!versions[2].has(entry[ID]) && entryOf(entry)) list = withEntryOf(list, entry, mine);
        return list;
    }
    if (lineUp([base, mine, theirs], place)) return mine.map((/** @type {Json} */ item, /** @type {number} */ i) => inner(`${i}`, base[i], item, theirs[i]));
    clashes.push(place);
    return mine;
}
