// A gradient over a particle's life: a bar with stops that can be added, dragged and coloured.

import { brightnessOf, linearOf, swatchOf } from "./color.js";
import { clamp, followDrag, iconButton, make, rounded } from "./dom.js";
import { changedAt, valueAt } from "./keyframes.js";
import { draft, view } from "./state.js";
import { listOf } from "./tree.js";
import { colorWidget, line, numberWidget } from "./widgets.js";

/** @import { Control, Json } from "./types.js" */
/** @import { Change, Widget } from "./widgets.js" */

const BAR_STEPS = 48, COLOR = /** @type {const} */ ({ kind: "color", key: "color" });

/** @type {(stop: Json) => Json} */
const colorOf = (stop) => valueAt(stop.color, view.time, COLOR) ?? 1;

/** @type {(stops: Json[], age: number) => Json} stops mix as keyframes do */
const colorAt = (stops, age) => (stops.length ? valueAt({ keys: stops.map((stop) => [stop.age, colorOf(stop)]) }, age, COLOR) : [1, 1, 1, 1]);

/** @type {(color: Json) => string} With no alpha a particle still adds its light. */
const inCss = (color) => `color-mix(in srgb, ${swatchOf(color)} ${100 * clamp(Math.max(linearOf(color)[3] ?? 1, 4 * brightnessOf(color)), 0, 1)}%, transparent)`;

/**
 * @param {Control} control
 * @param {string} name
 * @param {Change} change
 * @returns {Widget}
 */
export function gradientWidget({ capacity }, name, change) {
    /** @type {Json[]} */
    let stops = [], chosen = 0;
    /** @type {(stop: Json, others?: Json[]) => void} puts it in its place among the others, and chooses it */
    const put = (stop, others = stops.toSpliced(chosen, 1)) => {
        const least = others.filter((other) => other.age < stop.age).length, most = others.filter((other) => other.age <= stop.age).length;
        chosen = clamp(chosen, least, most);
        change(others.toSpliced(chosen, 0, stop));
    };
    const add = (/** @type {number} */ age) => {
        if (!stops.length) change([0, 1].map((end) => ({ age: end, color: [1, 1, 1, 1] })));
        else if (stops.length < capacity) put({ age, color: linearOf(colorAt(stops, age)).map((x) => rounded(x, 4)) }, stops);
    };
    const addInWidestGap = () => {
        const ages = [0, ...stops.map((stop) => stop.age), 1], gaps = ages.slice(1).map((age, i) => age - ages[i]), widest = gaps.indexOf(Math.max(...gaps));
        add(rounded(ages[widest] + gaps[widest] / 2, 3));
    };
    const remove = () => change(stops.length > 1 ? stops.toSpliced(chosen, 1) : undefined);

    const bar = make("div", { className: "gradient", title: "Click to add a stop" });
    const ageAt = (/** @type {PointerEvent} */ { clientX }) => Number(clamp((clientX - bar.getBoundingClientRect().left) / bar.clientWidth, 0, 1).toFixed(2));
    bar.onpointerdown = (down) => {
        const index = [...bar.children].indexOf(/** @type {Element} */ (down.target));
        if (index < 0) add(ageAt(down));
        else show(stops, index);
        followDrag(bar, down, (event) => put({ ...stops[chosen], age: ageAt(event) }), () => draft.endGesture());
    };
    bar.onkeydown = ({ key }) => ["Delete", "Backspace"].includes(key) && (remove(), draft.endGesture());
    const addButton = iconButton("add", "Add a stop", () => (addInWidestGap(), draft.endGesture()));
    const removeButton = iconButton("remove", "Remove this stop", () => (remove(), draft.endGesture()));
    const title = make("span", {});
    const age = numberWidget({ kind: "number", least: 0, most: 1, aboveLeast: false }, `${name} stop's age`, (value) => put({ ...stops[chosen], age: value }), "Age");
    const color = colorWidget({ kind: "color", least: 0, most: null, aboveLeast: false }, `${name} stop's colour`, true,
        (value) => put({ ...stops[chosen], color: changedAt(stops[chosen].color, view.time, value) }));
    const editor = make("div", { className: "lines" }, ...age.lines, ...color.lines);

    /** @param {Json} value */
    function show(value, index = chosen) {
        stops = listOf(value);
        chosen = clamp(index, 0, Math.max(stops.length - 1, 0));
        const colors = Array.from({ length: BAR_STEPS + 1 }, (_, i) => inCss(colorAt(stops, i / BAR_STEPS)));
        bar.style.setProperty("--colors", stops.length ? `linear-gradient(to right, ${colors})` : "none");
        while (bar.children.length > stops.length) bar.lastChild?.remove();
        stops.forEach((stop, i) => {
            const mark = /** @type {HTMLElement} */ (bar.children[i] ?? bar.appendChild(make("button", { onfocus: () => show(stops, i) })));
            Object.assign(mark, { ariaLabel: `Stop at ${stop.age}`, title: `Age ${stop.age}`, ariaPressed: `${i === chosen}` });
            Object.assign(mark.style, { left: `${100 * stop.age}%`, background: swatchOf(colorOf(stop)) });
        });
        title.textContent = stops.length ? `Stop ${chosen + 1} of ${stops.length}` : "No stops";
        editor.hidden = removeButton.hidden = !stops.length;
        addButton.disabled = stops.length >= capacity;
        age.show(stops[chosen]?.age ?? 0);
        color.show(stops[chosen] ? colorOf(stops[chosen]) : 1);
    }
    return { lines: [bar, line(title, addButton, removeButton), editor], show };
}
