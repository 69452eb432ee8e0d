// Messages over the picture.

import { find, make } from "./dom.js";

const TOAST_MS = 4000, FAILURE_MS = 12000;

let toastTimer = 0, folder = "";

/** @param {string} path of the scene's folder, which messages can then leave out */
export const setFolder = (path) => void (folder = path);

/** @param {string} text from the server, which knows the page's edits as --set */
const shortened = (text) => text.replaceAll(" (--set)", "").replace(/^.*$/gm, (line) => (line.startsWith(folder) ? line.slice(folder.length) : line));

/**
 * A line of source, which the server gives as "LINE | text", is set apart.
 * @param {string} text
 */
export function messageLines(text) {
    return shortened(text).trimEnd().split("\n").map((line) => {
        const [, number, source] = /^(\d+) \| (.*)/.exec(line) ?? [];
        return number ? make("code", {}, make("b", {}, number), source, "\n") : `${line}\n`;
    });
}

/**
 * @param {"error" | "warning"} kind
 * @param {string} text none hides it
 */
export function showNotice(kind, text) {
    find("div", kind).hidden = !text;
    const place = find("pre", kind);
    if (place.dataset.text !== text) place.replaceChildren(...messageLines(text));
    place.dataset.text = text;
}

/** @param {string | Error} news */
export function toast(news) {
    const place = find("div", "toast"), isBad = news instanceof Error;
    place.textContent = isBad ? shortened(news.message).trimEnd() : news;
    place.classList.toggle("bad", isBad);
    place.onclick = () => getSelection()?.isCollapsed && place.replaceChildren();
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => place.replaceChildren(), isBad ? FAILURE_MS : TOAST_MS);
}
