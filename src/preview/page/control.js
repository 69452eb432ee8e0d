// One row of the inspector: a parameter's name, its widget, and its buttons for keyframes and for going back.

import { find, icon, iconButton, inWords, make } from "./dom.js";
import { textField } from "./field.js";
import { fileWidget } from "./file_widget.js";
import { gradientWidget } from "./gradient.js";
import { changedAt, isKeyed, keyAt, valueAt, withKey, withoutKey } from "./keyframes.js";
import { draft, isPinned, shown, unpin, view } from "./state.js";
import { addTo, rename } from "./things.js";
import { at, keyOf, placeOf } from "./tree.js";
import { line, widgetFor } from "./widgets.js";

/** @import { Control, Json } from "./types.js" */
/** @import { Change, Widget } from "./widgets.js" */
/** @typedef {{ element: HTMLElement, update: (control?: Control) => void }} Row */

/** @type {Record<string, string>} */
const SHORT_UNITS = { seconds: "s", degrees: "°", pixels: "px" };

/** @type {(control: Control, value: Json) => string[]} the keys beside it that would be mistakes once it has this value */
const outdatedBy = ({ key, kind }, value) => (kind !== "choice" ? [] : key === "parent" ? ["keep_place", "bone"] : key === "bone" && value === undefined ? ["keep_place"] : []);

/** @type {(key: string) => string} such as "layer" for "add_layers" */
const entryName = (key) => key.replace(/^add_|s$/g, "");

/** @param {Control} control */
function showHelp({ path, help, unit, fallback, absent }) {
    const usual = fallback ?? absent;
    find("code", "help").textContent = path;
    find("p", "help").textContent = [help, unit && `In ${unit}.`, usual && `Default: ${usual}.`].filter(Boolean).join(" ").replace(/[`"]/g, "");
}

/**
 * What the document says, or else what the scene has from elsewhere. Only the server can spell out a list of uniforms.
 * @param {Control} control
 * @returns {Json}
 */
export function valueOf({ place, value, given, fallback }) {
    const own = at(draft.doc, place), told = JSON.parse(value);
    if (own == null) return given && shown.scene?.mistakes ? JSON.parse(fallback ?? "null") : told;
    return place.includes("uniforms") && Array.isArray(told) && !(Array.isArray(own) && own.length === told.length) ? told : own;
}

/**
 * @param {() => Control} current
 * @param {string} name
 * @param {Change} change
 * @returns {Widget}
 */
function widgetOf(current, name, change) {
    const control = current(), { kind, place, key } = control;
    if (["texture", "environment", "file"].includes(kind)) return fileWidget(current, name);
    if (kind === "gradient") return gradientWidget(control, name, change);
    if (kind === "list") return { lines: [line(make("button", { onclick: () => addTo(place) }, icon("add"), `Add ${entryName(key)}`))], show: () => {} };
    if (kind !== "name") return widgetFor(control, name, valueAt(valueOf(control), view.time, control), change);
    const field = textField(name, (text) => rename(place.slice(0, -1), text.trim()));
    return { lines: [line(field.input)], show: (value) => field.show(value ?? "") };
}

/**
 * Says why a package's slider does less than it should, and offers the remedy.
 * @param {string} path of the key that takes its place
 */
function overruledNote(path) {
    const place = placeOf(draft.doc, path), name = inWords(place.at(-1) ?? "");
    return [`${name} is set below, and wins over this. `, make("button", { className: "link", onclick: () => draft.set(place, undefined) }, `Reset ${name}`)];
}

/**
 * @param {Control} control
 * @param {string} group its title, which tells it from others of its name
 * @returns {Row}
 */
export function controlRow(control, group) {
    const { place, kind, unit, featured } = control, name = inWords(control.key);
    const valueNow = () => valueAt(valueOf(control), view.time, control);

    /** @type {Change} */
    const change = (value) => {
        // What is switched off and on again comes back with its settings.
        if (kind === "switch" && value) value = draft.recall(place, Boolean) ?? true;
        if (place[0] === "image") unpin(control.path);
        const isSwitchedBack = value === false && kind === "switch" && at(draft.base, place) === undefined;
        for (const key of outdatedBy(control, value)) draft.set(place.with(-1, key), undefined, keyOf(place));
        draft.set(place, isSwitchedBack ? undefined : changedAt(valueOf(control), view.time, value), keyOf(place));
        if (value !== undefined) update();
    };
    const widget = widgetOf(() => control, featured || group === name ? name : `${group}: ${name}`, change);
    const lines = make("div", { className: "lines" }, ...widget.lines);
    const focus = () => /** @type {?HTMLElement} */ (lines.querySelector("input, select, button"))?.focus();
    const label = make("label", { onclick: focus }, kind === "switch" ? "On" : kind === "list" ? "" : kind === "gradient" ? "From birth to death" : name);
    if (unit) label.append(" ", make("small", {}, SHORT_UNITS[unit] ?? unit));
    const note = make("p", { className: "note" });

    const reset = iconButton("reset", `Reset ${name}`, () => {
        if (draft.isChanged(place)) draft.takeBack([place]);
        else draft.set(place, undefined);
        focus();
    });
    const keyButton = iconButton("key", `Keyframe ${name}`, () => {
        const value = valueOf(control), index = isKeyed(value) ? keyAt(value, view.time) : -1;
        draft.set(place, index < 0 ? withKey(value, view.time, valueNow()) : withoutKey(value, index));
        update();
    });
    const element = make("div", { className: `control is-${kind}${featured ? " featured" : ""}` }, label, lines, keyButton, reset, note);
    element.onchange = () => draft.endGesture();
    element.addEventListener("focusout", () => draft.endGesture());
    element.addEventListener("keyup", ({ key }) => key === "Enter" && draft.endGesture());
    element.onpointerenter = () => showHelp(control);
    element.addEventListener("focusin", () => showHelp(control));

    /** @param {Control} [fresh] the same control, as the server has it now */
    function update(fresh) {
        if (fresh && (fresh.overruledBy !== control.overruledBy || !element.dataset.path))
            note.replaceChildren(...(fresh.overruledBy ? overruledNote(fresh.overruledBy) : featured && fresh.help ? [fresh.help] : []));
        control = fresh ?? control;
        const value = valueOf(control), isEdited = draft.isChanged(place), hasKeyHere = isKeyed(value) && keyAt(value, view.time) >= 0;
        widget.show(place[0] === "image" && isPinned(control.path) ? JSON.parse(control.value) : valueNow());
        element.dataset.path = control.path;
        element.classList.toggle("edited", isEdited);
        element.classList.toggle("overruled", !!control.overruledBy);
        reset.disabled = !isEdited && (at(draft.doc, place) === undefined || control.required || !["number", "integer", "color", "bool", "choice", "texture"].includes(kind));
        reset.title = isEdited ? "Back to the saved value" : "Leave this out of the file, and so back to the default";
        keyButton.disabled = !control.takesKeys || value === null || kind === "choice";
        keyButton.dataset.state = hasKeyHere ? "here" : isKeyed(value) ? "elsewhere" : "none";
        keyButton.title = hasKeyHere ? "Remove this keyframe" : "Add a keyframe at this time";
    }
    return { element, update };
}
