// The list of the scene's things, and the menu that adds one.

import { choose } from "./choice.js";
import { find, inWords, make } from "./dom.js";
import { draft, on, shown, start } from "./state.js";
import { addLight, addMaterial, addModel, addObject, addParticles } from "./things.js";
import { keyOf } from "./tree.js";

/** @import { Panel } from "./types.js" */

const LONGEST_SECTION = 100;

/** @type {Record<string, string>} by a panel's kind; the others go under "Scene" */
const SECTIONS = { material: "Materials", effect: "Effects", light: "Lights", object: "Objects", particle_system: "Particles", scene: "Scene", shape: "Meshes", model_file: "Meshes", probe: "Probes" };

const list = find("div", "outliner"), filter = find("input", "filter");
let drawn = "", chosen = "";

/** @param {Pick<Panel, "name" | "kind" | "path">} panel */
export function titleOf({ name, kind, path }) {
    return name || (kind === "scene" ? "World" : `${inWords(kind.replace("_system", "s"))} ${/\d*$/.exec(path)?.[0]}`.trim());
}

/**
 * @param {string} title
 * @param {Panel[]} panels
 */
function section(title, panels) {
    const buttons = panels.slice(0, LONGEST_SECTION).map((panel) => {
        const name = titleOf(panel), detail = panel.detail?.replace(/^.*\/|\.json$/g, "") ?? "";
        return make("button", { value: keyOf(panel.place), onclick: () => ((shown.clicked = null), choose(panel.place)) },
            make("span", { title: name }, name), make("small", {}, detail === name ? "" : detail));
    });
    const more = panels.length - buttons.length;
    return buttons.length ? [make("h2", {}, title), ...buttons, more ? make("p", {}, `${more} more: find them by name`) : ""] : [];
}

function show() {
    const wanted = filter.value.trim().toLowerCase();
    const found = (shown.scene?.panels ?? []).filter((panel) => `${titleOf(panel)} ${panel.detail ?? ""}`.toLowerCase().includes(wanted));
    const fresh = JSON.stringify(found.map((panel) => [panel.place, titleOf(panel), panel.detail]));
    if (fresh !== drawn) {
        const sections = [...new Set(Object.values(SECTIONS))].flatMap((title) => section(title, found.filter((panel) => (SECTIONS[panel.kind] ?? SECTIONS.scene) === title)));
        list.replaceChildren(...(found.length ? sections : [make("p", {}, "Nothing has that name.")]));
    }
    drawn = fresh;

    // The list is one stop for Tab, and the arrows move within it.
    const buttons = [...list.querySelectorAll("button")], now = keyOf(shown.panel?.place ?? []);
    const current = buttons.find((button) => button.value === now);
    for (const button of buttons) {
        button.ariaCurrent = `${button === current}`;
        button.tabIndex = button === (current ?? buttons[0]) ? 0 : -1;
        button.classList.toggle("edited", button.value !== "[]" && draft.isChanged(JSON.parse(button.value)));
    }
    if (now !== chosen) current?.scrollIntoView({ block: "nearest" });
    chosen = now;
}

function startAddMenu() {
    const menu = find("select", "add");
    /** @type {Record<string, Record<string, () => void>>} */
    const groups = {
        Add: { "Model…": addModel, Material: addMaterial, Particles: addParticles },
        Lights: Object.fromEntries(start.lights.map((type) => [`${inWords(type)} light`, () => addLight(type)])),
        Shapes: Object.fromEntries(start.shapes.map((shape) => [inWords(shape), () => addObject({ shape })])),
    };
    menu.append(...Object.entries(groups).map(([label, actions]) => make("optgroup", { label }, ...Object.keys(actions).map((name) => new Option(name)))));
    menu.onchange = () => {
        Object.assign({}, ...Object.values(groups))[menu.value]();
        menu.selectedIndex = 0;
    };
}

export function startOutliner() {
    filter.oninput = show;
    list.onkeydown = filter.onkeydown = (event) => {
        const buttons = [...list.querySelectorAll("button")], step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (!step) return;
        event.preventDefault();
        const next = buttons[buttons.findIndex((button) => button === document.activeElement) + step];
        next?.focus();
        next?.click();
    };
    on(["described"], show);
    startAddMenu();
}
