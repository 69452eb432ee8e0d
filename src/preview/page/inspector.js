// The controls of the chosen thing, in groups.

import { describeSoon } from "./choice.js";
import { controlRow, valueOf } from "./control.js";
import { find, iconButton, inWords, make, setChildren } from "./dom.js";
import { valueAt } from "./keyframes.js";
import { lookMenu } from "./look.js";
import { titleOf } from "./outliner.js";
import { draft, file, on, shown, view } from "./state.js";
import { duplicate, remove } from "./things.js";
import { at, keyOf, pathOf } from "./tree.js";
import { shapeOf } from "./widgets.js";

/** @import { Row } from "./control.js" */
/** @import { Place } from "./tree.js" */
/** @import { Control, Panel } from "./types.js" */

const FEATURED = "Package", UNIFORMS = "Uniforms", TEXTURES = "Textures", LAYERS = "Layers", GENERAL = "General";

// What sets a type of material apart comes first. What is seldom tuned comes last, and starts folded.
const FIRST = [FEATURED, UNIFORMS, "Gradient", TEXTURES, "Colour", "Highlights", "Reflection"];
const SELDOM = ["Heat", "Weather", "Detail", "Alpha", "Self-shadow", "Eye", "UV", "Geometry", "Matrices", "Engine", "Copies", "Shader"];

const groupsPlace = find("div", "groups"), filter = find("input", "parameter-filter");

/** @type {Map<string, boolean>} as the user left each kind of group */
const isOpen = new Map();
/** @type {Map<string, Row>} by place and shape, so that a row stays while it fits, and a drag or typing in it goes on */
let rows = new Map();
/** @type {Map<string, HTMLDetailsElement>} */
let groups = new Map();
let head = "";

/** @type {(control: Control, panel: Panel) => Place} the table inside the panel's thing that it belongs to */
const ownerOf = ({ place, kind }, panel) => place.slice(panel.place.length, kind === "switch" ? undefined : -1);

/**
 * A material's maps that are in use come together at its top, as does the one that it most likely needs.
 * @param {Control} control
 * @param {Panel} panel
 */
function titleFor(control, panel) {
    const owner = ownerOf(control, panel), isInUse = control.fromModel || valueOf(control) !== null;
    if (control.featured) return FEATURED;
    if (["list", "gradient"].includes(control.kind)) return control.key.endsWith("layers") ? LAYERS : inWords(control.key);
    if (!owner.length) return panel.kind === "material" && control.kind === "texture" && (isInUse || /^(albedo_map|normal_map|texture)$/.test(control.key)) ? TEXTURES : (control.group ?? GENERAL);
    const steps = (control.kind === "switch" ? control.path : control.owner).slice(panel.path.length).split(".").filter(Boolean);
    const nested = steps.map((step) => (/^\d+$/.test(step) ? `${Number(step) + 1}` : inWords(step.replace(/^(add_)?layers$/, "layer")))).join(" ");
    return owner[0] === "emitter" && control.group ? control.group : nested;
}

/**
 * Groups come in this order. Those above 0 start folded, and so do those of a material at 0 in which nothing is set.
 * @param {string} title
 * @param {Control} control its first
 * @param {Panel} panel
 */
function rankOf(title, control, panel) {
    const first = FIRST.indexOf(title.startsWith(UNIFORMS) || (title === "Heat" && panel.detail === "hot_metal") ? UNIFORMS : title);
    const isOfMap = panel.controls?.some(({ kind, path }) => kind === "texture" && `${control.owner}.`.startsWith(`${path}.`));
    if (isOfMap) return SELDOM.length + 1;
    return first >= 0 ? first - FIRST.length : /^Layer/.test(title) ? -0.5 + (title === LAYERS ? 0.1 : 0) : SELDOM.indexOf(title) + 1;
}

/** @type {(place: Place, name: string) => HTMLElement[]} */
const thingButtons = (place, name) => [iconButton("duplicate", `Duplicate ${name}`, () => duplicate(place)), iconButton("remove", `Remove ${name}`, () => remove(place))];

/**
 * @param {string} title
 * @param {Control} control its first
 * @param {Panel} panel
 */
function newGroup(title, control, panel) {
    const hasPackage = !!panel.controls?.some((each) => each.featured), kind = `${hasPackage} ${panel.kind} ${title}`;
    const rank = rankOf(title, control, panel), isLayer = /^Layer( \d+)?$/.test(title);
    const summary = make("summary", {}, make("span", {}, title), ...(isLayer ? thingButtons([...panel.place, ...ownerOf(control, panel)], title.toLowerCase()) : []));
    const group = make("details", {}, summary);
    const isTuned = panel.kind !== "material" || panel.controls?.some((each) => each.given && each.group === title);
    const usually = hasPackage ? [FEATURED, TEXTURES, LAYERS].includes(title) || isLayer : rank < 0 || (rank === 0 && isTuned);
    summary.onclick = ({ target }) => void (!(/** @type {Element} */ (target).closest("button")) && isOpen.set(kind, !group.open));
    Object.assign(group.dataset, { kind, rank, usually });
    return group;
}

/** @param {Panel} panel */
function showHead(panel) {
    const { place } = panel, name = titleOf(panel), isThing = place.length > 1 && !(place[0] === "objects" && place.length > 2);
    const path = pathOf(draft.base, place.slice(0, 2)), home = file.homes.find(([thing]) => thing === path)?.[1], material = at(draft.doc, place);
    const note = home ? `Saves to ${home}, which other scenes may include too.` : draft.doc.include ? `Saves to ${file.name}.` : "";
    const fresh = JSON.stringify([place, name, panel.detail, material?.package, material?.type, note]);
    if (fresh === head) return;
    const title = find("div", "title"), hadFocus = title.contains(document.activeElement), menu = lookMenu(panel);
    title.replaceChildren(make("h3", { title: name }, name), menu ?? "", ...(isThing ? thingButtons(place, name) : []));
    if (hadFocus) menu?.focus();
    Object.assign(find("p", "home"), { textContent: note, hidden: !note });
    if (!head.startsWith(`[${keyOf(place)},`)) {
        groupsPlace.scrollTop = 0;
        find("code", "help").textContent = "";
        find("p", "help").textContent = "Point at a control to read what it does.";
    }
    head = fresh;
}

function show() {
    const { panel } = shown, words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (!panel || groupsPlace.querySelector("[type=range]:active")) return; // until it is let go
    showHead(panel);
    const oldRows = rows, oldGroups = groups;
    /** @type {Map<HTMLDetailsElement, HTMLElement[]>} */
    const contents = new Map();
    rows = new Map();
    groups = new Map();
    for (const control of panel.controls ?? []) {
        const title = titleFor(control, panel), text = `${title} ${inWords(control.key)} ${control.key} ${control.help ?? ""}`.toLowerCase();
        if ((panel.kind === "material" && control.path === `${panel.path}.type`) || !words.every((word) => text.includes(word))) continue;
        const shape = ["number", "integer", "color", "bool", "choice"].includes(control.kind) && shapeOf(control, valueAt(valueOf(control), view.time, control));
        const rowKey = JSON.stringify([control.place, control.kind, control.choices, control.most, control.slider, control.featured && control.help, shape]);
        const groupKey = JSON.stringify([panel.place, panel.detail, title, /^Layer /.test(title) && ownerOf(control, panel)]);
        const row = oldRows.get(rowKey) ?? controlRow(control, title);
        const group = groups.get(groupKey) ?? oldGroups.get(groupKey) ?? newGroup(title, control, panel);
        rows.set(rowKey, row);
        groups.set(groupKey, group);
        contents.set(group, [...(contents.get(group) ?? []), row.element]);
        row.update(control);
    }
    for (const [group, elements] of contents) {
        setChildren(group, [group.children[0], ...elements]);
        group.open = words.length > 0 || (isOpen.get(group.dataset.kind ?? "") ?? group.dataset.usually === "true");
    }
    const sorted = [...contents.keys()].sort((a, b) => Number(a.dataset.rank) - Number(b.dataset.rank));
    setChildren(groupsPlace, sorted.length ? sorted : [make("p", { className: "nothing" }, `No parameter of ${titleOf(panel)} has those words.`)]);
}

export function startInspector() {
    let time = view.time;
    filter.oninput = show;
    groupsPlace.addEventListener("change", describeSoon);
    groupsPlace.addEventListener("pointerup", describeSoon);
    on(["described"], show);
    on(["view"], () => {
        if (view.time !== time) rows.forEach((row) => row.update());
        time = view.time;
    });
}
