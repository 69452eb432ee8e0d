// Handles in the picture, by which lights, objects and emitters are dragged.

import { choose } from "./choice.js";
import { holdsPicture } from "./compare.js";
import { find, followDrag, rounded, shape } from "./dom.js";
import { changedAt, valueAt } from "./keyframes.js";
import { titleOf } from "./outliner.js";
import { draft, on, shown, view } from "./state.js";
import { at, keyOf } from "./tree.js";
import { cross, dot, plus, roundingFor, unit } from "./vector.js";

/** @import { Place } from "./tree.js" */
/** @import { Eye, Panel, Vector } from "./types.js" */

const AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]], IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const ARM = 64, AIM = 110; // pixels
const DIAL = 0.47; // of the picture's shorter side. A sun at its middle is behind the eye, and at its rim behind the scene.
const MOST_LIGHTS = 24;

const frame = find("div", "frame"), layer = /** @type {SVGElement} */ (document.querySelector("#handles"));
const size = () => [frame.clientWidth, frame.clientHeight];
const eye = () => /** @type {Eye} */ (shown.picture?.eye);
const axesOfEye = () => [eye().right, eye().up, eye().forward].map(unit);

/** @type {(point: Vector) => Vector} pixels right and down, and the depth */
function projected(point) {
    const [x, y, depth] = axesOfEye().map((axis) => dot(plus(point, eye().position, -1), axis)), { lens, orthographic } = eye(), w = orthographic ? 1 : depth;
    return [((1 + (lens[0] * x) / w + lens[2]) * size()[0]) / 2, ((1 - (lens[1] * y) / w - lens[3]) * size()[1]) / 2, w];
}

/** @type {(depth: number) => number} in the world, of one pixel */
const pixelAt = (depth) => (2 * depth) / Math.abs(eye().lens[1]) / size()[1];

/** @type {(event: PointerEvent, normal: Vector, point: Vector) => ?Vector} where the pointer meets a plane */
function met({ clientX, clientY }, normal, point) {
    const box = frame.getBoundingClientRect(), { lens, orthographic, position } = eye(), [right, up, forward] = axesOfEye();
    const x = ((2 * (clientX - box.left)) / box.width - 1 - lens[2]) / lens[0], y = (1 - (2 * (clientY - box.top)) / box.height - lens[3]) / lens[1];
    const aside = plus(right.map((each) => each * x), up, y), [from, way] = orthographic ? [plus(position, aside, 1), forward] : [position, plus(forward, aside, 1)];
    const distance = dot(plus(point, from, -1), normal) / dot(way, normal);
    return Number.isFinite(distance) && (orthographic || distance > 0) ? plus(from, way, distance) : null;
}

/**
 * A thing's position or direction in the world, whatever its parent and its keyframes.
 * @param {Panel} panel
 * @param {Place} place
 * @param {Vector} fallback
 */
function inWorld({ space = IDENTITY }, place, fallback) {
    const columns = [0, 4, 8].map((i) => space.slice(i, i + 3)), origin = place.at(-1) === "position" ? space.slice(12, 15) : [0, 0, 0];
    const rows = columns.map((_, i) => cross(columns[(i + 1) % 3], columns[(i + 2) % 3])), volume = dot(rows[0], columns[0]);
    /** @type {Vector} */
    const local = valueAt(at(draft.doc, place), view.time, { kind: "number", key: "" }) ?? fallback;
    /** @type {(point: Vector, tidy: (x: number) => number) => void} only what moves is rounded */
    const set = (point, tidy) => {
        const value = rows.map((row) => dot(row, plus(point, origin, -1)) / volume).map((x, i) => (Math.abs(x - local[i]) < 1e-9 ? local[i] : tidy(x)));
        if (value.every(Number.isFinite)) draft.set(place, changedAt(at(draft.doc, place), view.time, value), "handle");
    };
    return { value: columns.reduce((sum, column, i) => plus(sum, column, local[i]), origin), set };
}

/** @type {(name: string, panel: Panel, point: Vector, mark: Element[], begin: (down: PointerEvent) => (event: PointerEvent) => void) => Element} */
function handle(name, panel, [x, y], mark, begin) {
    const element = shape("g", { class: `handle ${name}`, transform: `translate(${x} ${y})` }, shape("title", {}, titleOf(panel)), shape("circle", { class: "reach", r: 11 }), ...mark);
    element.onpointerdown = (down) => {
        if (panel.kind === "light") choose(panel.place);
        followDrag(layer, down, begin(down), () => draft.endGesture());
    };
    return element;
}

/** @type {(from: Vector, to: Vector, name: string) => Element} */
const stroke = ([x1, y1], [x2, y2], name) => shape("line", { x1, y1, x2, y2, class: name });
const lamp = () => [shape("circle", { r: 11, class: "disc" }), shape("use", { href: "#i-light", x: -8, y: -8, width: 16, height: 16 })];

/** @type {(panel: Panel, isChosen: boolean) => Element[]} */
function sunHandles(panel, isChosen) {
    const direction = inWorld(panel, [...panel.place, "direction"], [0, -1, 0]), axes = axesOfEye(), middle = size().map((side) => side / 2);
    const [x, y, z] = axes.map((axis) => -dot(unit(direction.value), axis)), radius = DIAL * Math.min(...size());
    const out = (radius * Math.acos(Math.max(Math.min(-z, 1), -1))) / Math.PI / (Math.hypot(x, y) || 1), point = [middle[0] + x * out, middle[1] - y * out];
    const sun = handle("light", panel, point, lamp(), (down) => (event) => {
        const right = point[0] + event.clientX - down.clientX - middle[0], up = middle[1] - point[1] - event.clientY + down.clientY;
        const reach = Math.hypot(right, up) || 1e-6, angle = Math.PI * Math.min(reach / radius, 1);
        const weights = [(-Math.sin(angle) * right) / reach, (-Math.sin(angle) * up) / reach, Math.cos(angle)];
        direction.set(axes.reduce((sum, axis, i) => plus(sum, axis, weights[i]), [0, 0, 0]), (each) => Number(rounded(each, 3).toFixed(6)));
    });
    return isChosen ? [shape("circle", { cx: middle[0], cy: middle[1], r: radius / 2, class: "guide" }), stroke(middle, point, "guide"), sun] : [sun];
}

/** @type {(panel: Panel, place: Place, isChosen: boolean) => Element[]} */
function placeHandles(panel, place, isChosen) {
    const position = inWorld(panel, place, [0, 0, 0]), origin = position.value, middle = projected(origin), pixel = pixelAt(middle[2]), forward = axesOfEye()[2];
    if (!(middle[2] > 0)) return [];
    /** @type {(normal: Vector, axis?: Vector) => (down: PointerEvent) => (event: PointerEvent) => void} */
    const moving = (normal, axis) => (down) => {
        const grabbed = met(down, normal, origin);
        return (event) => {
            const now = met(event, normal, origin), way = now && grabbed && plus(now, grabbed, -1);
            if (way) position.set(axis ? plus(origin, axis, dot(way, axis)) : plus(origin, way, 1), roundingFor(5000 * pixel));
        };
    };
    // An object slides over the ground, unless that is seen too nearly edge on.
    const slides = panel.kind === "object" && Math.abs(forward[1]) > 0.15;
    const grip = handle(panel.kind === "light" ? "light" : "grip", panel, middle, panel.kind === "light" ? lamp() : [shape("circle", { r: 6 })], moving(slides ? AXES[1] : forward));
    if (!isChosen) return [grip];

    const arms = AXES.flatMap((axis, i) => {
        const tip = projected(plus(origin, axis, ARM * pixel)), name = `axis-${"xyz"[i]}`;
        if (Math.hypot(tip[0] - middle[0], tip[1] - middle[1]) < ARM / 4) return [];
        return [stroke(middle, tip, name), handle(name, panel, tip, [shape("circle", { r: 5 })], moving(plus(forward, axis, -dot(forward, axis)), axis))];
    });
    const { type, rotation, quaternion } = at(draft.doc, panel.place);
    if (type !== "spot" || rotation || quaternion) return [...arms, grip];
    const direction = inWorld(panel, [...panel.place, "direction"], [0, -1, 0]), target = plus(origin, unit(direction.value), AIM * pixel);
    const aim = handle("aim", panel, projected(target), [shape("circle", { r: 5 })], () => (event) => {
        const now = met(event, forward, target);
        if (now) direction.set(unit(plus(now, origin, -1)), (each) => Number(each.toFixed(3)));
    });
    return [stroke(middle, projected(target), "guide"), ...arms, aim, grip];
}

/** @param {Panel} panel */
const hasPlace = ({ kind, place }) => kind === "object" || ["point", "spot"].includes(at(draft.doc, place)?.type);

/** @type {(panel: Panel, isChosen: boolean) => Element[]} */
function handlesOf(panel, isChosen) {
    const thing = at(draft.doc, panel.place);
    if (!thing || thing.matrix) return [];
    if (panel.kind === "particle_system") return thing.emitter ? placeHandles(panel, [...panel.place, "emitter", "position"], true) : [];
    if (hasPlace(panel)) return placeHandles(panel, [...panel.place, "position"], isChosen);
    return thing.rotation || thing.quaternion ? [] : sunHandles(panel, isChosen);
}

function show() {
    const panels = shown.picture && !holdsPicture() && !shown.scene?.mistakes ? (shown.scene?.panels ?? []) : [];
    const movable = panels.filter(({ kind }) => ["light", "object", "particle_system"].includes(kind)), lights = movable.filter(({ kind }) => kind === "light");
    const chosen = [shown.panel?.place, shown.clicked].flatMap((place) => movable.filter((panel) => place && keyOf(panel.place) === keyOf(place)))[0];
    // A sun has no place of its own, and would only lie over the subject while one is not busy with lights.
    const others = lights.length > MOST_LIGHTS ? [] : lights.filter((panel) => panel !== chosen && (chosen?.kind === "light" || hasPlace(panel)));
    layer.replaceChildren(shape("g", { class: "others" }, ...others.flatMap((panel) => handlesOf(panel, false))), shape("g", { class: "chosen" }, ...(chosen ? handlesOf(chosen, true) : [])));
}

export const startHandles = () => on(["picture", "described", "layout"], show);
