// The unsaved changes: their count and their list, and the questions about those where the file has changed too.

import { differences } from "./diff.js";
import { find, iconButton, inWords, make } from "./dom.js";
import { save } from "./saving.js";
import { draft, file, on } from "./state.js";
import { at, isObject, member, pathOf } from "./tree.js";

/** @import { Place } from "./tree.js" */
/** @import { Json } from "./types.js" */

const LONGEST_VALUE = 60, LONGEST_LIST = 200;

/** @param {Place} place such as "lights › rim › intensity" */
function placeInWords(place) {
    return place.map((step, i) => {
        const here = place.slice(0, i + 1), tree = at(draft.doc, here) === undefined ? draft.base : draft.doc, outer = at(tree, place.slice(0, i));
        if (!Array.isArray(outer)) return i === 0 ? inWords(step) : step;
        return member(at(tree, here), "name") ?? (typeof outer[0] === "number" && outer.length <= 4 && !/color|albedo|^\d/.test(place[i - 1]) ? "XYZW"[Number(step)] : pathOf(tree, here).replace(/.*\./, ""));
    }).join(" › ");
}

/** @type {(value: Json, absent: string) => HTMLElement} */
function valueInWords(value, absent) {
    if (value === undefined) return make("em", {}, absent);
    const text = typeof value === "string" ? value : JSON.stringify(value).replace(/"([^"]*)"/g, "$1").replace(/[:,]/g, "$& ");
    return make("code", { title: text }, text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);
}

/** @param {Place} place */
function question(place) {
    const [mine, theirs] = [at(draft.doc, place), at(draft.base, place)], isThing = isObject(mine ?? theirs);
    return make("li", {}, make("b", {}, placeInWords(place)),
        make("button", { onclick: () => draft.keep([place]) }, make("span", {}, "Keep mine"), valueInWords(mine, "removed")),
        make("button", { onclick: () => draft.takeBack([place]) }, make("span", {}, "Take the file's"), valueInWords(theirs, isThing ? "removed or renamed" : "removed")));
}

/** @param {Place} place */
function change(place) {
    const name = placeInWords(place);
    return make("li", {}, make("b", {}, name), make("span", {}, valueInWords(at(draft.base, place), "not there"), " → ", valueInWords(at(draft.doc, place), "removed")),
        iconButton("reset", `Take back ${name}`, () => draft.takeBack([place])));
}

function show() {
    const places = differences(draft.base, draft.doc), count = places.length, { clashes } = draft;
    const list = find("ul", "changes"), counter = find("button", "unsaved");
    find("h1", "scene-name").textContent = file.name;
    document.title = `${count ? "• " : ""}${file.name} – touchstone`;
    counter.hidden = !count;
    counter.replaceChildren(`${count} unsaved`, make("span", {}, ` change${count > 1 ? "s" : ""}`));
    if (!count) list.hidePopover();
    if (list.matches(":popover-open")) list.replaceChildren(...places.slice(0, LONGEST_LIST).map(change));
    Object.assign(find("button", "save"), { textContent: file.isModel ? "Save as scene" : "Save", disabled: !count && file.isWritten });
    find("button", "discard").disabled = !count;
    find("button", "undo").disabled = !draft.canUndo;
    find("button", "redo").disabled = !draft.canRedo;
    find("div", "conflict").hidden = !clashes.length;
    find("div", "for-all").hidden = clashes.length < 2;
    find("ul", "conflict").replaceChildren(...clashes.slice(0, LONGEST_LIST).map(question));
}

export function startChanges() {
    find("button", "save").onclick = save;
    find("button", "undo").onclick = () => draft.undo();
    find("button", "redo").onclick = () => draft.redo();
    find("button", "discard").onclick = () => draft.change(draft.base, null, [[]]);
    find("button", "keep-mine").onclick = () => draft.keep(draft.clashes);
    find("button", "take-theirs").onclick = () => draft.takeBack(draft.clashes);
    find("ul", "changes").addEventListener("toggle", show);
    addEventListener("beforeunload", (event) => draft.isChanged([]) && event.preventDefault());
    on(["edit", "files"], show);
    show();
}
