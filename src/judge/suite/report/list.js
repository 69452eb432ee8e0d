// The list of failures: its filter, its long groups, and the ticks that make one command.

import { all, byId, copyButton, make } from "./dom.js";

const SHORT_LIST = 12, SHORT_GROUP = 3; // rows; past the first, a group shows the second until it is opened

export const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const rows = all(".group li");

/** @type {(row: HTMLElement) => ?HTMLInputElement} */
export const tickOf = (row) => row.querySelector("input");

/** @type {(within?: ParentNode) => HTMLElement[]} the rows that pass the filter, folded away or not */
export const matchingRows = (within) => all(".group li:not([hidden])", within);

/** @type {(within: ParentNode) => HTMLInputElement[]} */
const ticksIn = (within) => matchingRows(within).map(tickOf).filter((tick) => !!tick);

/** @type {(name: string, pattern: string) => boolean} of the whole, with `*` and `?` as `--filter` has them */
function fits(name, pattern) {
    let ends = [0];
    for (const letter of pattern)
        ends = letter !== "*" ? ends.filter((end) => end < name.length && (letter === "?" || name[end] === letter)).map((end) => end + 1)
            : Array.from({ length: ends.length && name.length + 1 - ends[0] }, (_, i) => ends[0] + i);
    return ends.includes(name.length);
}

/** @type {(item: HTMLElement, word: string) => boolean} */
function matches(item, word) {
    const scene = (item.dataset.scene ?? "").toLowerCase(), name = (item.querySelector("strong, h3")?.textContent ?? "").toLowerCase();
    const fileName = scene.replace(/.*[\\/]/, ""), cause = item.closest(".group")?.querySelector("h2")?.textContent ?? "";
    if (/[*?]/.test(word)) return [name, scene, fileName, fileName.replace(/\.[^.]*$/, "")].some((text) => fits(text, word));
    return `${name}\n${scene}\n${cause}\n${item.querySelector("span")?.textContent ?? ""}`.toLowerCase().includes(word);
}

/** @param {HTMLElement} group */
function showGroup(group) {
    const shown = matchingRows(group), ticks = ticksIn(group), ticked = ticks.filter((tick) => tick.checked).length;
    const isFolded = !group.dataset.open && matchingRows().length > SHORT_LIST && shown.length > SHORT_GROUP + 1;
    shown.forEach((row, i) => row.classList.toggle("folded", isFolded && i >= SHORT_GROUP));
    group.hidden = !shown.length;
    all(".count", group)[0].textContent = `${shown.length}`;
    Object.assign(all(".more", group)[0], { hidden: !isFolded, textContent: `and ${shown.length - SHORT_GROUP} more` });
    Object.assign(all("header input", group)[0], { disabled: !ticks.length, checked: ticked > 0 && ticked === ticks.length, indeterminate: ticked > 0 && ticked < ticks.length });
}

/** @param {HTMLElement} row */
export function unfold(row) {
    const group = /** @type {HTMLElement} */ (row.closest(".group"));
    if (row.classList.contains("folded")) (group.dataset.open = "true"), showGroup(group);
}

/** @returns {number} how many of the pictures that did not fail it lets through */
export function applyFilter() {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean), tiles = all(".tile");
    for (const item of [...rows, ...tiles]) item.hidden = !words.every((word) => matches(item, word));
    all(".group").forEach(showGroup);
    const others = tiles.filter((tile) => !tile.hidden).length;
    if (document.readyState !== "loading") all("#to-rest .count").forEach((count) => (count.textContent = `${others}`));
    const isEmpty = words.length && !matchingRows().length && (rows.length || !others);
    byId("nothing").textContent = isEmpty ? `No ${others ? "failure" : "picture"} matches “${filter.value.trim()}”.` : "";
    return others;
}

/** The names were quoted for the shell when the page was written. */
export function showTicks() {
    const bar = byId("accept"), ticked = /** @type {HTMLInputElement[]} */ (all("li input:checked"));
    all(".group").forEach(showGroup);
    if (!bar) return;
    const code = make("code", {}, [bar.dataset.command, ...ticked.map((tick) => `--accept ${tick.value}`)].join(" "));
    const clear = () => {
        for (const tick of ticked) tick.checked = false;
        showTicks();
    };
    bar.hidden = !ticked.length;
    bar.replaceChildren(make("strong", {}, `Accept ${ticked.length} picture${ticked.length > 1 ? "s" : ""}`), code, copyButton(code), make("button", { onclick: clear }, "Clear"));
}

export function startList() {
    filter.hidden = false;
    document.body.classList.toggle("has-ticks", !!byId("accept"));
    for (const group of all(".group")) {
        const whole = make("input", { type: "checkbox", ariaLabel: `Accept all: ${all("h2", group)[0].textContent}` });
        whole.oninput = () => ticksIn(group).forEach((tick) => (tick.checked = whole.checked));
        group.firstElementChild?.prepend(whole);
        group.append(make("button", { className: "more", onclick: () => ((group.dataset.open = "true"), showGroup(group)) }));
        group.onchange = showTicks;
    }
    showTicks();
}
