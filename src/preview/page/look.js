// The menu that turns a material into another type or package. It keeps its maps.

import { brightnessOf, hexOf, linearOf } from "./color.js";
import { inWords, make } from "./dom.js";
import { draft, shown, start } from "./state.js";
import { at, isObject } from "./tree.js";

/** @import { Json, Panel } from "./types.js" */

// Each type and package has a better one of its own.
const LEFT_BEHIND = ["type", "package", "alpha_mode", "double_sided"];

/** @type {(panel: Panel, key: string) => Json} */
const valueIn = (panel, key) => JSON.parse(panel.controls?.find((control) => control.owner === panel.path && control.key === key)?.value ?? "null");

/** @type {(material: Json, panel: Panel) => string} */
const lookOf = (material, panel) => (material?.package ? `package:${material.package}` : `type:${material?.type ?? valueIn(panel, "type")}`);

/**
 * A model's cloth may be black, with all its colour in its sheen. A package dyes both from one colour.
 * @param {Panel} panel
 */
function dyeOf(panel) {
    const [albedo, sheen] = ["albedo", "sheen_color"].map((key) => valueIn(panel, key));
    const hasMap = panel.controls?.some(({ key, fromModel, value }) => key === "albedo_map" && (fromModel || value !== "null"));
    if (panel.place[0] !== "objects" || hasMap || [albedo, sheen].some((color) => color === null || isObject(color))) return {};
    return brightnessOf(sheen) > 4 * brightnessOf(albedo) ? { color: hexOf(linearOf(sheen).slice(0, 3)) } : {};
}

/**
 * What it had when it last looked like this comes back.
 * @param {Panel} panel
 * @param {string} look
 */
function converted(panel, look) {
    const [key, name] = look.split(/:(.*)/s), old = at(draft.doc, panel.place) ?? {};
    const leftBehind = [...LEFT_BEHIND, ...(old.shader ? [] : ["uniforms", "defines"]), ...(key === "package" || old.package ? ["albedo", "layers"] : [])];
    const isCarried = (/** @type {string} */ own) => start.sharedKeys.includes(own) && !leftBehind.includes(own);
    const earlier = draft.recall(panel.place, (material) => isObject(material) && (material.package ? `package:${material.package}` : `type:${material.type ?? "pbr"}`) === look);
    const own = Object.entries(earlier ?? { [key]: name, ...(key === "package" && dyeOf(panel)) }).filter(([each]) => !isCarried(each));
    return Object.fromEntries([...own, ...Object.entries(old).filter(([each]) => isCarried(each))]);
}

/**
 * @param {Panel} panel
 * @returns {?HTMLSelectElement} null for what cannot be turned into anything else
 */
export function lookMenu(panel) {
    const type = panel.controls?.find((control) => control.path === `${panel.path}.type`);
    if (panel.kind !== "material" || !type?.choices || type.value === '"particle"') return null;
    const material = at(draft.doc, panel.place), own = material?.package;
    /** @type {(label: string, key: string, names: string[]) => HTMLElement} */
    const group = (label, key, names) => make("optgroup", { label }, ...names.map((name) => new Option(inWords(name), `${key}:${name}`)));
    const menu = make("select", { ariaLabel: "Material type or package" },
        group("Packages", "package", !own || start.packages.includes(own) ? start.packages : [own, ...start.packages]),
        group("Types", "type", type.choices.filter((name) => name !== "particle")));
    menu.value = lookOf(material, panel);
    menu.onchange = () => draft.set(panel.place, converted(shown.panel ?? panel, menu.value));
    return menu;
}
