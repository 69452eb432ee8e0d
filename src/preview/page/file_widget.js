// The widget for a texture, an environment or a shader: what it is now, and a place to choose or drop another.

import { chooseFile } from "./chooser.js";
import { iconButton, inWords, make } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { shelve } from "./shelf.js";
import { draft, sceneQuery, shown, start } from "./state.js";
import { showThumbnail, thumbnail } from "./thumbnails.js";
import { at, isObject, pathOf } from "./tree.js";
import { line } from "./widgets.js";

/** @import { Wanted } from "./chooser.js" */
/** @import { Control, Json } from "./types.js" */
/** @import { Change, Widget } from "./widgets.js" */

/** @type {(value: Json) => string} */
const nameOf = (value) => (typeof value === "string" ? value : Array.isArray(value) ? `${value.length} maps` : (value.file ?? inWords(`${value.pattern}`)));

/** @type {(old: Json, value: Json) => Json} another picture is read as the old one was */
export const withPicture = (old, value) => (isObject(old) && old.file && typeof value === "string" ? { ...old, file: value } : value);

/** @type {(key: string, help: ?string) => (name: string) => boolean} A file's help names the extensions that it takes. */
export const fitsKey = (key, help) => (name) => (key === "shader" ? /\.(glsl|hlsl|spv)$/i.test(name) : !!help?.includes(name.slice(name.lastIndexOf("."))));

/** @type {(control: Control, title: string) => Wanted} */
function wantedFor({ kind, key, help }, title) {
    if (kind === "file") return { title, kind: "text", fits: fitsKey(key, help) };
    if (kind === "environment") return { title: "Environment", kind: "picture", builtIn: start.environments.map((name) => [name, name]) };
    return { title, key, kind: "picture", builtIn: start.patterns.map((pattern) => [pattern, { pattern }]) };
}

/**
 * @param {() => Control} current
 * @param {string} name
 * @param {Change} change
 * @returns {Widget}
 */
export function fileWidget(current, name, change) {
    const { kind, place, required } = current(), wanted = wantedFor(current(), inWords(current().key)), canvas = thumbnail(), text = make("span");
    const take = (/** @type {Json} */ value) => (change(withPicture(at(draft.doc, place), value)), draft.endGesture());
    const slot = make("button", { className: "slot", ariaLabel: `Choose ${name}`, onclick: () => chooseFile(wanted, take) }, kind === "file" ? "" : canvas, text);
    // Null takes away what a package or a model brings.
    const clear = iconButton("close", `Remove ${name}`, () => draft.set(kind === "environment" ? place.slice(0, -1) : place, at(draft.doc, place) === undefined && kind !== "environment" ? null : undefined));
    acceptDrops(slot, async (files) => take(await shelve(files, wanted.kind)));

    let drawn = "";
    const show = (/** @type {Json} */ value) => {
        const isThere = value != null || current().fromModel;
        text.textContent = slot.title = value != null ? nameOf(value) : isThere ? "The model's" : "Choose or drop";
        slot.classList.toggle("empty", !isThere);
        clear.hidden = !isThere || (required && kind !== "environment");
        const key = JSON.stringify([value, isThere, current().value, shown.filesSeen]);
        const ofControl = () => ({ ...sceneQuery(draft.doc), panel: pathOf(draft.doc, shown.panel?.place ?? []), control: pathOf(draft.doc, place) });
        if (key !== drawn && kind === "texture") showThumbnail(canvas, isThere ? ofControl : null);
        if (key !== drawn && kind === "environment") showThumbnail(canvas, isThere && !start.environments.includes(value) ? () => ({ map: value }) : null);
        drawn = key;
    };
    return { lines: [line(slot, clear)], show };
}
