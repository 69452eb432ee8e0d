// Widgets: the elements that show one value and change it.

import { brightnessOf, linearOf, swatchOf, withAlpha, withBrightness, withHue, withSwatch } from "./color.js";
import { inWords, make, rounded, setSlider } from "./dom.js";
import { numberField, textField } from "./field.js";
import { colorIn } from "./typed.js";

/** @import { Control, Json } from "./types.js" */
/** @typedef {{ lines: HTMLElement[], show: (value: Json) => void }} Widget */
/** @typedef {(value: Json) => void} Change undefined leaves the key out */
/** @typedef {Pick<Control, "kind" | "least" | "most" | "aboveLeast" | "slider"> & Partial<Control>} Limits */

const WIDEST_SLIDER = 1e5;

/** @param {(Node | string)[]} children */
export const line = (...children) => make("div", { className: "line" }, ...children);

/** @param {Limits} control */
const mayBeEmpty = ({ fallback, required }) => fallback === null && !required;

/**
 * Takes in the value with room to spare, and has round steps.
 * @param {Limits} limits
 * @param {number} value
 */
function sliderRange({ kind, least, most, aboveLeast, slider }, value) {
    const reach = Math.max(2 * Math.abs(value), kind === "integer" ? 16 : 1);
    const isNarrow = least !== null && most !== null && most - least < WIDEST_SLIDER;
    let [low, high] = slider ?? (isNarrow ? [least, most] : [Math.max(least ?? -reach, -reach), reach]);
    if (value < low) low = Math.max(value - Math.abs(value), least ?? -Infinity);
    if (value > high) high = Math.min(value + Math.abs(value), most ?? Infinity);
    const step = kind === "integer" ? 1 : 10 ** Math.floor(Math.log10((high - low) / 100) + 1e-6);
    const min = Math.ceil(low / step - 1e-3) * step;
    const ends = { min: aboveLeast && min === least ? min + step : min, max: high, step };
    return Object.fromEntries(Object.entries(ends).map(([key, end]) => [key, `${rounded(end, 7)}`]));
}

/**
 * @param {Limits} limits
 * @param {string} name
 * @param {Change} change
 * @param {string | Node} [letter]
 * @returns {Widget}
 */
export function numberWidget(limits, name, change, letter) {
    const slider = make("input", { type: "range", ariaLabel: name, oninput: () => change(slider.valueAsNumber) });
    const empty = mayBeEmpty(limits) ? () => change(undefined) : undefined;
    const field = numberField(`${name} value`, limits, change, { step: () => Number(slider.step), empty });
    /** @param {Json} value */
    const show = (value) => {
        const number = typeof value === "number" ? value : null, at = number ?? limits.slider?.[0] ?? limits.least ?? 0;
        if (!slider.max || at < Number(slider.min) || at > Number(slider.max)) Object.assign(slider, sliderRange(limits, at));
        setSlider(slider, at);
        field.show(number !== null && Math.fround(number) === number && !Number.isInteger(number) ? rounded(number, 7) : number); // a model's floats
    };
    return { lines: [line(letter ? make("small", {}, letter) : "", slider, field.input)], show };
}

/**
 * @param {Json[]} list
 * @param {Change} change
 * @param {(index: number, change: Change) => Widget} itemWidget
 * @returns {Widget}
 */
function listWidget(list, change, itemWidget) {
    const items = list.map((_, i) => itemWidget(i, (item) => change(item === undefined ? item : list.map((old, k) => (k === i ? item : (old ?? 0))))));
    const show = (/** @type {?Json[]} */ value) => {
        list = Array.isArray(value) ? value : list.map(() => null);
        items.forEach((item, i) => item.show(list[i]));
    };
    return { lines: items.flatMap((item) => item.lines), show };
}

/**
 * @param {Limits} control
 * @param {string} name
 * @param {boolean} hasAlpha
 * @param {Change} change
 * @returns {Widget}
 */
export function colorWidget(control, name, hasAlpha, change) {
    /** @type {Json} */
    let color = 0, hue = color; // which outlasts a drag of the brightness through black
    const recolor = (/** @type {Json} */ value) => change((hue = value));
    const picker = make("input", { type: "color", ariaLabel: name, oninput: () => recolor(withHue(color, picker.value)) });
    const field = textField(`${name} in hex`, (text) => (mayBeEmpty(control) && !text.trim() ? change(undefined) : recolor(withSwatch(color, colorIn(text)))));
    Object.assign(field.input, { className: "hex", placeholder: "auto" });
    const brightness = numberWidget({ ...control, least: 0, slider: control.slider ?? [0, 1], required: true }, `${name} brightness`,
        (value) => change(withBrightness(hue, value)));
    const alpha = numberWidget({ kind: "number", least: 0, most: control.most, aboveLeast: false, slider: [0, 1] }, `${name} alpha`,
        (value) => recolor(withAlpha(color, value)), "A");
    const show = (/** @type {Json} */ value) => {
        if (!brightness.lines[0].contains(document.activeElement)) hue = value ?? 0;
        color = value ?? 0;
        picker.value = swatchOf(color);
        field.show(value === null ? "" : picker.value);
        brightness.show(value === null ? null : rounded(brightnessOf(color), typeof color === "string" ? 3 : 7));
        alpha.show(rounded(linearOf(color)[3] ?? 1, typeof color === "string" ? 3 : 7));
    };
    return { lines: [line(picker, field.input), ...(control.featured ? [] : brightness.lines), ...(hasAlpha ? alpha.lines : [])], show };
}

/**
 * @param {Control} control
 * @param {string} name
 * @param {Change} change
 * @returns {Widget}
 */
function menuWidget(control, name, change) {
    const { choices = [], holdsNames } = control;
    const menu = make("select", { ariaLabel: name });
    /** @type {Json[]} */
    let values = [];
    menu.onchange = () => change(values[menu.selectedIndex] ?? undefined);
    const show = (/** @type {Json} */ value) => {
        if (typeof value === "number" && holdsNames && control.key !== "parent") value = choices[value] ?? value;
        const fresh = [...new Set([...(mayBeEmpty(control) ? [null] : []), ...choices, value])];
        const label = (/** @type {Json} */ each) => (each === null ? (control.key === "material" ? "The mesh's own" : holdsNames || control.absent === "none" ? "None" : "Auto") : holdsNames ? `${each}` : inWords(`${each}`));
        if (`${fresh}` !== `${values}` || !menu.length) menu.replaceChildren(...fresh.map((each) => new Option(label(each), each ?? "")));
        values = fresh;
        menu.selectedIndex = values.indexOf(value);
    };
    return { lines: [line(menu)], show };
}

/**
 * @param {string} name
 * @param {Change} change
 * @returns {Widget}
 */
function switchWidget(name, change) {
    const box = make("input", { type: "checkbox", role: "switch", ariaLabel: name, onchange: () => change(box.checked) });
    return { lines: [line(box)], show: (value) => (box.checked = !!value) };
}

/**
 * Values with the same shape can share a widget.
 * @param {Control} control
 * @param {Json} value
 */
export function shapeOf({ kind, width }, value) {
    if (kind === "color" && !Array.isArray(value?.[0])) return linearOf(value ?? 0).length > 3 ? "alpha" : "";
    return Array.isArray(value) ? value.length : value === null && width > 1 ? width : "";
}

/**
 * For numbers, colours, switches and menus, and lists of them.
 * @param {Control} control
 * @param {string} name
 * @param {Json} value
 * @param {Change} change
 * @returns {Widget}
 */
export function widgetFor(control, name, value, change) {
    const { kind, width } = control;
    if ((kind === "bool" && !Array.isArray(value)) || kind === "switch") return switchWidget(name, change);
    if (Array.isArray(value) && (kind === "choice" || value.some((item) => typeof item !== "number")))
        return listWidget(value, change, (i, changeItem) => widgetFor({ ...control, required: true }, `${name} ${i + 1}`, value[i], changeItem));
    if (value?.keys && !Array.isArray(value)) return { lines: [line(make("span", {}, "Keyframes"))], show: () => {} };
    if (kind === "choice") return menuWidget(control, name, change);
    if (kind === "color") return colorWidget(control, name, linearOf(value ?? 0).length > 3, change);
    if (!Array.isArray(value) && (value !== null || width < 2)) return numberWidget(control, name, change);
    return listWidget(value ?? Array(width).fill(null), change, (i, changeItem) => {
        const letter = control.help?.includes("[least, most]") ? ["min", "max"][i] : width > 1 ? "XYZW"[i] : `${i + 1}`;
        return numberWidget(control, `${name} ${letter}`, changeItem, letter);
    });
}
