// The picked pixel, and why it has its value. docs/probe.md has the keys of the server's answer.

import { choose } from "./choice.js";
import { hexOf, swatchOf } from "./color.js";
import { clamp, find, inWords, make, rounded } from "./dom.js";
import { numberField } from "./field.js";
import { askJson } from "./server.js";
import { announce, query, shown, view, whenStill } from "./state.js";
import { traceOf } from "./trace.js";

/** @import { Json } from "./types.js" */

// A blended fragment that changes the pixel by less than this share is not what the user clicked on.
const NOTICEABLE = 0.25;
const STILL_MS = 250;

/** @param {number[]} numbers */
const figures = (numbers) => numbers.slice(0, 3).map((x) => x?.toFixed(Math.abs(x) < 10 ? 2 : 0).replace(/^-(?=[0.]*$)/, "") ?? "∞").join(" ");

/**
 * @param {string} name
 * @param {string} text
 * @param {string} [color]
 */
function fact(name, text, color) {
    const swatch = make("i", { hidden: !color });
    swatch.style.background = color ?? "";
    return [make("dt", { title: name }, name), make("dd", { title: text }, text, swatch)];
}

/** @type {(name: string, color: number[]) => HTMLElement[]} */
const colorFact = (name, color) => fact(name, figures(color), swatchOf(color));

/** @param {Json[]} fragments in the order in which they were laid on */
function mostVisible(fragments) {
    const change = (/** @type {number} */ i) => {
        const [before, after] = [fragments[i - 1].after, fragments[i].after].map((color) => color[0] + color[1] + color[2]);
        return Math.max(Math.abs(after - before) / Math.max(after, before, 1e-6), fragments[i].color[3]);
    };
    return fragments.findLast((_, i) => i === 0 || change(i) > NOTICEABLE);
}

/** @param {Json} fragment */
function factsOf(fragment) {
    if (!fragment) return fact("Surface", "none");
    if (!fragment.albedo) return [...fact("Material", fragment.material), ...colorFact("Source", fragment.color)];
    return [
        ...fact("Material", fragment.material),
        ...fact("Object", fragment.object),
        ...fact("Depth", figures([fragment.depth])),
        ...fact("UV", figures(fragment.uv)),
        ...fact("Normal", figures(fragment.normal)),
        ...fact("Roughness", figures([fragment.roughness])),
        ...colorFact("Albedo", fragment.albedo),
        ...(Math.max(...fragment.emission) > 0 ? colorFact("Emission", fragment.emission) : []),
        ...colorFact("Indirect", fragment.indirect),
        ...(fragment.lights ?? []).flatMap((/** @type {Json} */ light) => colorFact(light.name.replace(/ \(light \d+\)$/, ""), light.term)),
    ];
}

/** @type {?number[]} as shares of the picture, which may change its size */
let place = null;

const size = () => [shown.picture?.fullWidth ?? 1, shown.picture?.fullHeight ?? 1];
const pixel = () => (place ?? []).map((share, i) => clamp(Math.floor(share * size()[i]), 0, size()[i] - 1));
const fields = ["X", "Y"].map((axis, i) => numberField(`Pixel ${axis}`, { kind: "integer", least: 0, get most() { return size()[i] - 1; } },
    (value) => pick(pixel().with(i, value).map((at, k) => (at + 0.5) / size()[k]))));

/** @type {(id: number) => import("./types.js").Panel | undefined} copies are numbered on from their entry's first */
const objectOf = (id) => shown.scene?.panels.findLast((panel) => panel.kind === "object" && panel.id > 0 && panel.id <= id);

/**
 * @param {() => boolean} isCurrent
 * @returns {Promise<Json>} the fragment that shows there in this pass
 */
async function update(isCurrent) {
    if (!place) return null;
    const [x, y] = pixel(), { pass } = view;
    fields.forEach((field, i) => field.show([x, y][i]));
    Object.assign(find("div", "crosshair").style, { left: `${(100 * (x + 0.5)) / size()[0]}%`, top: `${(100 * (y + 0.5)) / size()[1]}%` });
    const answer = await askJson("probe", { ...query(), x, y }).catch(() => null); // the picture tells of mistakes
    if (!answer) return null;
    const probe = JSON.parse(answer.probe), fragments = probe.samples[0].fragments ?? [], hex = hexOf(probe.color.slice(0, 3));
    const fragment = answer.showsBlended ? mostVisible(fragments) : fragments.find((/** @type {Json} */ each) => each.kind === "opaque");
    const numbers = answer.value?.map((/** @type {?number} */ each) => (each === null ? "∞" : Number.isInteger(each) ? each : rounded(each, 3)));
    const result = numbers ? fact(`${inWords(pass)} pass`, (new Set(numbers).size > 1 ? numbers : [numbers[0]]).join(" ")) : [...colorFact("All light", probe.post.hdr), ...fact("Result", hex, hex)];
    if (!isCurrent()) return fragment;
    find("section", "probe").classList.remove("stale");
    find("dl", "probe-facts").replaceChildren(...factsOf(fragment), ...result);
    find("div", "trace").replaceChildren(...traceOf([...(fragment?.hooks ?? []), ...(probe.hooks ?? [])]));
    return fragment;
}

/** @param {?number[]} shares of the picture. Its material is chosen, and its object gets handles. */
export async function pick(shares) {
    place = shares;
    find("section", "probe").hidden = find("div", "crosshair").hidden = !place;
    const fragment = await update(() => place === shares);
    if (place !== shares) return;
    const material = shown.scene?.panels.find((panel) => panel.kind === "material" && panel.id === fragment?.material_id);
    shown.clicked = objectOf(fragment?.object_id)?.place ?? null;
    if (material) choose(material.place);
    announce("layout");
}

export function startProbe() {
    fields.forEach((field, i) => (field.input.id = `probe-${"xy"[i]}`));
    find("button", "probe-close").before(...fields.map((field) => field.input));
    find("button", "probe-close").onclick = () => pick(null);
    whenStill(STILL_MS, update, () => find("section", "probe").classList.add("stale"));
}
