// Adding, copying, renaming and removing the things of a scene.

import { choose, descriptionOf } from "./choice.js";
import { chooseFile } from "./chooser.js";
import { rounded } from "./dom.js";
import { toast } from "./notices.js";
import { askJson } from "./server.js";
import { stemOf, unusedName } from "./shelf.js";
import { draft, query, shown } from "./state.js";
import { at, copyOf, ID, isObject, listOf, placeOf, pathOf, withValue } from "./tree.js";
import { plus, roundingFor, unit } from "./vector.js";

/** @import { Place } from "./tree.js" */
/** @import { Json, Vector } from "./types.js" */
/** @typedef {(doc: Json) => [Json, Place?]} Action gives the new document, and the thing to choose in it */

const CARRIED = ["objects", "lights", "probes", "particles", "camera"];
const SHARE_OF_VIEW = 0.8; // of its height, that a new model takes up

/**
 * Carries it out, unless that would break a scene that loads.
 * @param {Action} action
 */
async function attempt(action) {
    const { mistakes } = await descriptionOf(action(draft.doc)[0], null).catch((error) => ({ mistakes: error.message }));
    if (mistakes && !shown.scene?.mistakes) return toast(new Error(`Nothing was changed, since the scene would not load:\n${mistakes}`));
    const [doc, place] = action(draft.doc);
    draft.change(doc);
    if (place) choose(place);
}

/** @type {(doc: Json, list: Place, entry: Json, index?: number) => [Json, Place]} */
function withEntry(doc, list, entry, index = listOf(at(doc, list)).length) {
    doc = withValue(doc, list, listOf(at(doc, list)).toSpliced(index, 0, entry));
    return [doc, placeOf(doc, `${pathOf(doc, list)}.${index}`)];
}

/** @type {(doc: Json, section: string) => string[]} */
const namesIn = (doc, section) => (CARRIED.includes(section) ? listOf(doc[section]).map((entry) => entry.name) : Object.keys(doc[section] ?? {}));

/** @type {(doc: Json, change: (parent: Json) => Json) => Json} */
function withParents(doc, change) {
    for (const section of CARRIED)
        for (const { parent, [ID]: id } of listOf(doc[section]))
            if (parent != null && change(parent) !== parent) doc = withValue(doc, [section, ...listOf(id), "parent"], change(parent));
    return doc;
}

/** The middle of the view, how much it spans there, and its axes. */
function stage() {
    const { position = [0, 0, 5], forward = [0, 0, -1], right = [1, 0, 0], lens = [2, 2], orthographic = false } = shown.picture?.eye ?? {};
    const distance = shown.scene?.focus || 1, size = (2 / Math.abs(lens[1])) * (orthographic ? 1 : distance);
    return { middle: plus(position, unit(forward), distance), size, forward: unit(forward), right: unit(right), tidy: roundingFor(10 * size) };
}

/** @param {string} type */
export function addLight(type) {
    const { middle, size, forward, right, tidy } = stage();
    const way = unit(plus(plus([0, 0.35, 0], right, 0.7), forward, -0.55)), distance = 0.75 * size;
    const direction = way.map((x) => -rounded(x, 2)), position = plus(middle, way, distance).map(tidy);
    const strength = draft.doc.lighting === "unity" ? { range: tidy(3 * size) } : { intensity: rounded(0.7 * distance ** 2, 2) };
    /** @type {Record<string, Json>} */
    const keys = { directional: { direction, intensity: 0.7, shadow: true }, point: { position, ...strength }, spot: { position, direction, ...strength, inner_angle: 20, outer_angle: 35, shadow: true } };
    attempt((doc) => withEntry(doc, ["lights"], { name: unusedName(type, namesIn(doc, "lights")), type, ...keys[type] }));
}

/** How far to the right of the middle, in heights of the view, there is bare ground or nothing; 0 if there is no such place. */
async function freeSide() {
    const { fullWidth = 1, fullHeight = 1 } = shown.picture ?? {};
    for (const side of [0, 0.3, -0.3]) {
        const answer = await askJson("probe", { ...query(), pass: "color", x: Math.floor((0.5 + side) * fullWidth), y: fullHeight >> 1 }).catch(() => null);
        const surface = answer && JSON.parse(answer.probe).samples[0].fragments?.[0];
        if (!surface?.position || Math.abs(surface.position[1]) < 0.02 * stage().size) return (side * fullWidth) / fullHeight;
    }
    return 0;
}

/**
 * It stands on the ground if that is in sight, and is scaled if it would not fit or not show.
 * @param {Vector[]} bounds
 * @param {number} side
 */
function placing([low, high], side) {
    const { middle, size, right, tidy } = stage(), extent = Math.max(...plus(high, low, -1)), fit = ((side ? 0.6 : 1) * SHARE_OF_VIEW * size) / extent;
    const scale = Number.isFinite(fit) && (fit < 0.75 || fit > 2) ? rounded(fit, 2) : 1;
    const position = plus(middle, right, side * size).map((x, i) => (i === 1 && Math.abs(x) < size ? -low[1] * scale : x - ((low[i] + high[i]) / 2) * scale)).map(tidy);
    return scale === 1 ? { position } : { position, scale };
}

/** @param {Json} mesh a shape, which gets a material of its own, or a model's file */
export async function addObject(mesh) {
    /** @type {(doc: Json, keys: Json) => [Json, Place]} */
    const added = (doc, keys) => {
        const name = unusedName(mesh.shape ?? stemOf(mesh), ["objects", "meshes", "materials"].flatMap((section) => namesIn(doc, section)));
        doc = withValue(doc, ["meshes", name], mesh);
        if (mesh.shape) doc = withValue(doc, ["materials", name], { albedo: "#b8b8bc" });
        return withEntry(doc, ["objects"], { name, mesh: name, ...(mesh.shape && { material: name }), ...keys });
    };
    const trial = await descriptionOf(...added(draft.doc, {})).catch(() => null);
    const bounds = trial?.mistakes ? undefined : trial?.panels.find((panel) => panel.bounds)?.bounds;
    const side = await freeSide();
    await attempt((doc) => added(doc, bounds && placing(bounds, side)));
}

export const addModel = () => chooseFile({ title: "Add a model", kind: "model" }, addObject);

export function addParticles() {
    const { middle, size, tidy } = stage(), sized = (/** @type {number[]} */ ...shares) => shares.map((share) => rounded(share * size, 2));
    const gradient = [{ age: 0, color: [4, 2, 0.5, 0] }, { age: 0.5, color: [2, 0.4, 0.05, 0] }, { age: 1, color: [0, 0, 0, 0] }];
    const emitter = { start: -2, rate: 300, life: [0.8, 1.6], position: middle.map(tidy), spread: 40, speed: sized(0.3, 0.6), size: sized(0.015, 0.035), random_offset: false };
    attempt((doc) => {
        const name = unusedName("sparks", [...namesIn(doc, "particles"), ...namesIn(doc, "materials")]);
        return withEntry(withValue(doc, ["materials", name], { type: "particle", texture: { pattern: "spot" }, gradient }), ["particles"], { name, material: name, emitter });
    });
}

export function addMaterial() {
    attempt((doc) => {
        const place = ["materials", unusedName("material", namesIn(doc, "materials"))];
        return [withValue(doc, place, {}), place];
    });
}

/** @param {Place} list inside a thing, such as a material's layers */
export function addTo(list) {
    if (list.at(-1) === "effects") chooseFile({ title: "Add an effect", kind: "text" }, (shader) => attempt((doc) => withEntry(doc, list, { shader })));
    else attempt((doc) => [withEntry(doc, list, {})[0]]);
}

/**
 * A copy of a light or an object goes last, so that the others keep their numbers. One of a layer goes beside it.
 * @param {Place} place
 */
export function duplicate(place) {
    attempt((doc) => {
        const copy = copyOf(at(doc, place)), [section, step] = place, list = Array.isArray(at(doc, place.slice(0, -1))) ? place.slice(0, -1) : place;
        if (list.length > 1 && (place.length > 2 || !["materials", "meshes"].includes(section)))
            return [withEntry(doc, list, copy, listOf(at(doc, list)).indexOf(at(doc, place)) + 1)[0]];
        const name = CARRIED.includes(section) ? copy.name : step, unused = name && unusedName(name, namesIn(doc, section));
        return CARRIED.includes(section) ? withEntry(doc, list, { ...copy, ...(name && { name: unused }) }) : [withValue(doc, [section, unused], copy), [section, unused]];
    });
}

/**
 * A mesh or a material goes with the last thing that uses it, unless it has been saved.
 * @param {Place} place
 */
export function remove(place) {
    attempt((old) => {
        const thing = at(old, place), index = place[0] === "objects" && place.length === 2 ? listOf(old.objects).indexOf(thing) : Infinity;
        let doc = withValue(old, place, undefined);
        if (listOf(at(doc, place.slice(0, -1))).length === 0 && at(draft.base, place.slice(0, -1)) === undefined) doc = withValue(doc, place.slice(0, -1), undefined);
        for (const [key, section] of isObject(thing) ? [["mesh", "meshes"], ["material", "materials"]] : []) {
            const name = thing[key], isUsed = JSON.stringify([doc.objects, doc.particles]).includes(JSON.stringify(name));
            if (typeof name === "string" && !isUsed && at(draft.base, [section, name]) === undefined) doc = withValue(doc, [section, name], undefined);
        }
        // What it carried is left without a parent that exists, which the attempt then refuses.
        return [withParents(doc, (parent) => (parent === index ? `object ${index}` : typeof parent === "number" && parent > index ? parent - 1 : parent))];
    });
}

/**
 * @param {Place} place of an entry
 * @param {string} name
 */
export function rename(place, name) {
    const old = at(draft.doc, [...place, "name"]), doc = withValue(draft.doc, [...place, "name"], name || undefined);
    if (name !== old && name && namesIn(draft.doc, place[0]).includes(name)) throw new Error(`Another is called “${name}” already.`);
    const reference = name || listOf(draft.doc.objects).indexOf(at(draft.doc, place));
    draft.change(place[0] === "objects" ? withParents(doc, (parent) => (parent === old ? reference : parent)) : doc);
}
