// The document as the page has it, beside the file's; its history; and the places where both have changed.

import { merged, withEntryOf } from "./merge.js";
import { recognized } from "./recognize.js";
import { at, equal, identified, isEntries, isObject, isWithin, keyOf, spelledOut, withValue } from "./tree.js";

/** @import { Place } from "./tree.js" */
/** @import { Json } from "./types.js" */
/** @typedef {{ doc: Json, clashes: Place[] }} Step of the history. Going back to one asks its questions again. */

const LONGEST_HISTORY = 1000;

export class Draft {
    /** @type {Json} what the file has */
    base;
    /** @type {Step[]} */
    #steps;
    #now = 0;
    /** @type {?string} */
    #gesture = null;
    /** @type {Set<string>} the objects that were made only to hold a key, and go with their last one */
    #holders = new Set();
    #onChange;

    /**
     * @param {Json} saved
     * @param {Json} edited
     * @param {() => void} onChange
     */
    constructor(saved, edited, onChange) {
        this.base = identified(saved);
        this.#steps = [{ doc: recognized(this.base, edited), clashes: [] }];
        this.#onChange = onChange;
    }

    get doc() {
        return this.#steps[this.#now].doc;
    }

    /** The places about which the user has yet to say whose value stays. */
    get clashes() {
        const open = this.#steps[this.#now].clashes.filter((place) => !equal(at(this.doc, place), at(this.base, place)));
        return open.filter((place, i) => !open.some((outer, k) => isWithin(place, outer) && (outer.length < place.length || k < i)));
    }

    get canUndo() {
        return this.#now > 0;
    }

    get canRedo() {
        return this.#now < this.#steps.length - 1;
    }

    /** @param {Place} place */
    isChanged(place) {
        return !equal(at(this.doc, place), at(this.base, place));
    }

    /**
     * @param {Json} doc
     * @param {?string} [gesture] changes with the same one are undone together, until `endGesture`
     * @param {Place[]} [answered] clashes that this settles
     */
    change(doc, gesture = null, answered = []) {
        if (equal(doc, this.doc) && !answered.length) return;
        const clashes = this.clashes.filter((place) => !answered.some((outer) => isWithin(place, outer)));
        const kept = this.#steps.slice(0, gesture !== null && gesture === this.#gesture ? this.#now : this.#now + 1);
        this.#steps = [...kept.slice(-LONGEST_HISTORY), { doc, clashes }];
        this.#goTo(this.#steps.length - 1, gesture);
    }

    /**
     * @param {Place} place
     * @param {Json} value undefined removes the key
     * @param {?string} [gesture]
     */
    set(place, value, gesture = null) {
        this.change(this.#tidied(withValue(this.doc, place, value), place), gesture);
    }

    /** @param {Place[]} places that get the file's values back */
    takeBack(places) {
        const doc = places.reduce((tree, place) => {
            const outer = place.slice(0, -1), saved = at(this.base, place), list = at(tree, outer);
            const hasGone = saved && at(tree, place) === undefined && isEntries(list) && isEntries(at(this.base, outer));
            return hasGone ? withValue(tree, outer, withEntryOf(list, saved, at(this.base, outer))) : this.#tidied(withValue(tree, place, saved), place);
        }, this.doc);
        this.change(doc, null, places);
    }

    /** @param {Place[]} places at which the page's values stay, whatever the file has */
    keep(places) {
        this.change(this.doc, null, places);
    }

    endGesture() {
        this.#gesture = null;
    }

    undo() {
        if (this.canUndo) this.#goTo(this.#now - 1);
    }

    redo() {
        if (this.canRedo) this.#goTo(this.#now + 1);
    }

    /**
     * The latest value at the place that passes the test, so that what is switched away comes back as it was.
     * @param {Place} place
     * @param {(value: Json) => boolean} test
     */
    recall(place, test) {
        return [this.base, ...this.#steps.slice(0, this.#now + 1).map((step) => step.doc)].map((doc) => at(doc, place)).findLast(test);
    }

    /** @param {Json} doc one of the history's, which the file has become */
    wasSaved(doc) {
        this.base = doc;
        this.#holders.clear();
        this.#goTo(this.#now);
    }

    /** @param {Json} fresh what the file has now. Its changes go into every step, so that no undo takes them back unasked. */
    follow(fresh) {
        const theirs = recognized(this.base, fresh);
        if (theirs === this.base) return;
        this.#steps = this.#steps.map((step) => {
            const clashes = step.clashes.filter((place) => !equal(at(step.doc, place), at(this.base, place)));
            return { doc: merged(this.base, step.doc, theirs, clashes), clashes };
        });
        this.base = theirs;
        this.#goTo(this.#now, this.#gesture);
    }

    /**
     * What was opened only to take a key closes again without it.
     * @param {Json} doc
     * @param {Place} place that has just changed
     */
    #tidied(doc, place) {
        for (let depth = place.length - 1; depth > 0; depth--) {
            const outer = place.slice(0, depth), value = at(doc, outer), saved = at(this.base, outer);
            if (at(this.doc, outer) === undefined) this.#holders.add(keyOf(outer));
            const wasShort = saved === undefined ? this.#holders.has(keyOf(outer)) : saved && !isObject(saved);
            if (wasShort && equal(value, spelledOut(saved, outer))) doc = withValue(doc, outer, saved);
        }
        if (at(doc, place) !== undefined) this.#holders.delete(keyOf(place));
        return doc;
    }

    /**
     * @param {number} step
     * @param {?string} [gesture]
     */
    #goTo(step, gesture = null) {
        this.#now = step;
        this.#gesture = gesture;
        this.#onChange();
    }
}
