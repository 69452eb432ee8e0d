// Shows one failure at a time beside the list. It starts before the failures' pictures, which follow it in the file.

import { all, byId, copyButton, make } from "./dom.js";
import { applyFilter, filter, matchingRows, showTicks, startList, tickOf, unfold } from "./list.js";
import { failureIn } from "./pictures.js";
import { Viewer } from "./viewer.js";

const main = all("main")[0], links = all("aside a"), viewer = new Viewer();
const KEYS = [["↑ ↓", "next"], ["X", "tick"], ["1 2 3", "views"], ["W", "worst pixel"], ["/", "filter"]];

let chosen = "";

/** @type {(link: ?Element) => string} */
const targetOf = (link) => link?.getAttribute("href")?.slice(1) ?? "rest";
const chosenRow = () => links.find((link) => targetOf(link) === chosen)?.closest("li");

/** A card is whole once something follows it. */
async function showChosen() {
    const card = byId(chosen);
    if (!card || card.classList.contains("chosen") || (chosen !== "rest" && !card.nextElementSibling)) return;
    all(".chosen").forEach((old) => old.classList.remove("chosen"));
    card.classList.add("chosen");
    viewer.element.remove();
    viewer.show(null);
    for (const code of all("footer code:last-child", card)) code.after(copyButton(code));
    const [holder] = all(".pictures", card), failure = holder && (await failureIn(holder));
    if (!failure || card.id !== chosen) return;
    holder.append(viewer.element);
    viewer.show(failure);
}

/** @param {string} id of a card, or "rest" for the pictures that did not fail */
function choose(id) {
    chosen = id;
    for (const link of links) link.ariaCurrent = targetOf(link) === id ? "true" : null;
    const row = chosenRow();
    if (row) unfold(row), row.scrollIntoView({ block: "nearest" });
    if (!byId(id)) all(".chosen").forEach((old) => old.classList.remove("chosen"));
    showChosen();
}

/** @param {string} id which the address then names, so that it can be passed on */
function goTo(id) {
    history.replaceState(null, "", `#${id}`);
    choose(id);
}

/** @param {number} by */
function step(by) {
    const rows = matchingRows(), row = rows[rows.findIndex((each) => each === chosenRow()) + by];
    if (!row) return;
    goTo(targetOf(row.querySelector("a")));
    row.querySelector("a")?.focus({ preventScroll: true });
}

function followFilter() {
    const others = applyFilter(), [first] = matchingRows();
    if (chosenRow()?.hidden || (chosen === "rest" && !others && first)) choose(targetOf(first?.querySelector("a")));
}

function chooseByAddress() {
    const link = links.find((each) => `#${targetOf(each)}` === location.hash) ?? links[0];
    choose(targetOf(link));
}

function tickChosen() {
    const row = chosenRow(), tick = row && tickOf(row);
    if (tick) (tick.checked = !tick.checked), showTicks();
}

/** @type {Record<string, () => void>} */
const keys = { ...viewer.keys, arrowdown: () => step(1), j: () => step(1), arrowup: () => step(-1), k: () => step(-1), x: tickChosen, "/": () => filter.select() };

addEventListener("keydown", (event) => {
    const key = `${event.shiftKey && event.key.startsWith("Arrow") ? "shift+" : ""}${event.key.toLowerCase()}`;
    if (event.target === filter && ["enter", "arrowdown"].includes(key)) return filter.blur();
    if (event.target === filter || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
    if (chosen === "rest" && key.startsWith("arrow")) return; // they scroll
    event.preventDefault();
    keys[key]();
});

document.documentElement.className = matchingRows().length ? "scripted" : "scripted gallery";
startList();
all("aside")[0].append(make("p", { className: "keys" }, ...KEYS.filter(([key]) => key !== "X" || byId("accept"))
    .map(([key, does]) => make("span", {}, make("kbd", {}, key), ` ${does}`))));
for (const link of links) link.onclick = (event) => (event.preventDefault(), goTo(targetOf(link)));
filter.oninput = followFilter;
new MutationObserver(showChosen).observe(main, { childList: true });
addEventListener("DOMContentLoaded", () => filter.value && followFilter());
addEventListener("hashchange", chooseByAddress);
chooseByAddress();
