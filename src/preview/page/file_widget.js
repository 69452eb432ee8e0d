// The widget for a texture, an environment or a shader: what it is now, and a place to choose or drop another.

import { chooseFile } from "./chooser.js";
import { swatchOf, withSwatch } from "./color.js";
import { iconButton, inWords, make } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { toast } from "./notices.js";
import { shelve } from "./shelf.js";
import { draft, sceneQuery, shown, start } from "./state.js";
import { showThumbnail, thumbnail } from "./thumbnails.js";
import { at, isObject, listOf, pathOf, withValue } from "./tree.js";
import { line } from "./widgets.js";

/** @import { Wanted } from "./chooser.js" */
/** @import { Control, Json } from "./types.js" */
/** @import { Widget } from "./widgets.js" */

/** @type {(value: Json) => string} */
const nameOf = (value) => (typeof value === "string" ? value : Array.isArray(value) ? `${value.length} pictures` : (value.file ?? inWords(`${value.pattern}`)));

/**
 * A map multiplies its colour, so a first picture would be lost under a dark one. It starts untinted.
 * @param {Json} doc
 * @param {Control} map
 */
function untinted(doc, { owner, key }) {
    const beside = shown.panel?.controls?.filter((each) => each.owner === owner) ?? [], find = (/** @type {string} */ name) => beside.find((each) => each.key === name);
    const tint = key === "albedo_map" && [find("albedo"), find("color")].find((each, i) => each && (i ? each.featured : each.given || !find("color")));
    const color = tint && JSON.parse(tint.value);
    if (!tint || isObject(color) || swatchOf(color) === "#ffffff") return doc;
    toast(`${inWords(tint.key)} is now white, so that the picture shows its own colours`);
    return withValue(doc, tint.place, withSwatch(color, "#ffffff"));
}

/**
 * Another picture is read as the old one was.
 * @param {Control} control
 * @param {Json} value
 */
export function setFile(control, value) {
    const { place } = control, old = at(draft.doc, place), isPicture = typeof value === "string";
    const doc = withValue(draft.doc, place, isPicture && old?.file ? { ...old, file: value } : value);
    draft.change(isPicture && old == null ? untinted(doc, control) : doc);
}

/** @type {(key: string, help: ?string) => (name: string) => boolean} A file's help names the extensions that it takes. */
export const fitsKey = (key, help) => (name) => (key === "shader" ? /\.(glsl|hlsl|spv)$/i.test(name) : !!help?.includes(name.slice(name.lastIndexOf("."))));

/** @type {(control: Control, title: string) => Wanted} */
function wantedFor({ kind, key, help, place }, title) {
    if (place[0] === "meshes" && kind === "file") return { title: "Model", kind: "model" };
    if (kind === "file") return { title, kind: "text", fits: fitsKey(key, help) };
    if (kind === "environment") return { title: "Environment", kind: "picture", builtIn: start.environments.map((name) => [name, name]) };
    return { title, key, kind: "picture", builtIn: start.patterns.map((pattern) => [pattern, { pattern }]) };
}

/**
 * @param {() => Control} current
 * @param {string} name
 * @returns {Widget}
 */
export function fileWidget(current, name) {
    const { kind, place, required } = current(), wanted = wantedFor(current(), inWords(current().key)), canvas = thumbnail(), text = make("span");
    const take = (/** @type {Json} */ value) => setFile(current(), value);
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
        if (kind === "environment") canvas.hidden = !isThere || start.environments.includes(value);
        if (key !== drawn && kind === "environment") showThumbnail(canvas, canvas.hidden ? null : () => ({ map: listOf(value)[0] }));
        drawn = key;
    };
    return { lines: [line(slot, clear)], show };
}
