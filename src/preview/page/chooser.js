// The dialog that chooses a file from the scene's folder or from the computer, or something built in.

import { find, icon, inWords, make } from "./dom.js";
import { toast } from "./notices.js";
import { brought, listShelf, shelve } from "./shelf.js";
import { showThumbnail, thumbnail } from "./thumbnails.js";

/** @import { Json } from "./types.js" */
/**
 * @typedef {object} Wanted
 * @property {string} title
 * @property {string} kind as the shelf has them
 * @property {string} [key] that a texture is for
 * @property {(name: string) => boolean} [fits]
 * @property {[string, Json][]} [builtIn] names and values
 */

/**
 * @param {Wanted} wanted
 * @param {(value: Json) => void} take gets a file's name, or a built-in value
 */
export async function chooseFile({ title, kind, key, fits = () => true, builtIn = [] }, take) {
    const dialog = find("dialog", "chooser"), filter = find("input", "chooser-filter"), input = find("input", "chooser-file");
    const done = (/** @type {Json} */ value) => (dialog.close(), take(value));
    /** @type {(label: string, value: Json, isTexture: boolean) => HTMLElement} */
    const tile = (label, value, isTexture) => {
        const canvas = thumbnail();
        if (isTexture) showThumbnail(canvas, () => ({ map: value, control: key }));
        const face = isTexture ? canvas : make("i", { className: "thumbnail" }, icon(kind === "picture" ? "light" : kind));
        return make("button", { title: label, onclick: () => done(value) }, face, make("span", {}, label.replace(/^.*\//, "")));
    };
    /** @type {(heading: string, tiles: HTMLElement[]) => HTMLElement} */
    const section = (heading, tiles) => make("section", {}, make("h2", {}, heading), tiles.length ? make("div", {}, ...tiles) : make("p", {}, "None yet. What you bring from the computer is copied here."));

    const files = (await listShelf().catch((error) => (toast(error), []))).filter((each) => each.kind === kind && fits(each.name));
    find("h3", "chooser-title").textContent = title;
    find("div", "chooser-tiles").replaceChildren(
        section("In the scene's folder", files.map(({ name }) => tile(name, name, kind === "picture"))),
        builtIn.length ? section("Built in", builtIn.map(([name, value]) => tile(inWords(name), value, typeof value !== "string"))) : "");
    filter.value = input.value = "";
    filter.oninput = () => dialog.querySelectorAll("section button").forEach((/** @type {any} */ each) => (each.hidden = !each.title.toLowerCase().includes(filter.value.toLowerCase())));
    input.multiple = kind === "model";
    input.onchange = () => Promise.all([...(input.files ?? [])].map((each) => brought(each))).then((all) => shelve(all, kind)).then(done, (error) => (dialog.close(), toast(error)));
    find("button", "chooser-browse").onclick = () => input.click();
    dialog.showModal();
}
