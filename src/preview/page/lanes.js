// Under the timeline, a lane of keyframes for each value of the chosen thing that has them.

import { find, followDrag, inWords, make, setChildren } from "./dom.js";
import { isKeyed, keyAt, valueAt, withKey, withKeyMoved, withoutKey } from "./keyframes.js";
import { draft, on, shown, view } from "./state.js";
import { framesOn, goTo, shareOfTime, timeAtShare } from "./timeline.js";
import { at, keyOf } from "./tree.js";

/** @import { Keyed } from "./keyframes.js" */
/** @import { Control } from "./types.js" */
/** @typedef {{ element: HTMLElement, show: () => void }} Lane */

const MOST_KEYS = 500, EASES = ["linear", "smooth", "step"];

/** @type {Map<string, Lane>} */
let lanes = new Map();

/**
 * @param {Control} control
 * @returns {Lane}
 */
function newLane(control) {
    const { place } = control, name = inWords(control.key), track = make("div", { className: "keys", title: "Double-click to add a keyframe" });
    /** @type {() => Keyed} */
    const keyed = () => at(draft.doc, place);
    const timeAt = (/** @type {MouseEvent} */ { clientX }) => timeAtShare((clientX - track.getBoundingClientRect().left) / track.clientWidth);
    const indexOf = (/** @type {Event} */ { target }) => [...track.children].indexOf(/** @type {Element} */ (target));
    const focusAt = (/** @type {number} */ time) => /** @type {?HTMLElement} */ (track.children[keyAt(keyed(), time)])?.focus();
    /** @type {(from: Keyed, index: number, time: number) => void} a key passes over another, and does not land on it */
    const move = (from, index, time) => {
        if ([-1, index].includes(keyAt(from, time))) draft.set(place, withKeyMoved(from, index, time), "key");
        focusAt(time);
    };

    track.onpointerdown = (down) => {
        const index = indexOf(down), from = keyed();
        if (index < 0 && timeAt(down) !== view.time) return goTo(timeAt(down));
        if (index < 0) return draft.set(place, withKey(from, view.time, valueAt(from, view.time, control))); // a second click at one place
        followDrag(track, down, (event) => move(from, index, timeAt(event)), (hasMoved) => (hasMoved ? draft.endGesture() : goTo(from.keys[index][0])));
    };
    track.onkeydown = (event) => {
        const index = indexOf(event), frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key], [time] = keyed().keys[index];
        if (frames) move(keyed(), index, framesOn(time, frames));
        if (event.key === "Enter") goTo(time);
        if (["Delete", "Backspace"].includes(event.key)) draft.set(place, withoutKey(keyed(), index));
        draft.endGesture();
    };
    const ease = make("select", { ariaLabel: `${name}: between keyframes` }, ...EASES.map((each) => new Option(inWords(each), each)));
    ease.onchange = () => draft.set([...place, "ease"], ease.value === EASES[0] ? undefined : ease.value);
    const loop = make("input", { type: "checkbox", role: "switch", ariaLabel: `${name}: loop`, onchange: () => draft.set([...place, "loop"], loop.checked || undefined) });

    const show = () => {
        const { keys } = keyed(), current = keyAt(keyed(), view.time);
        while (track.children.length > keys.length) track.lastChild?.remove();
        keys.slice(0, MOST_KEYS).forEach(([time], i) => {
            const key = /** @type {HTMLElement} */ (track.children[i] ?? track.appendChild(make("button")));
            Object.assign(key, { ariaLabel: `${name} at ${time} s`, title: `${time} s. Drag to move it; Delete removes it`, ariaCurrent: `${i === current}`, hidden: time < 0 || shareOfTime(time) > 1.0001 });
            key.style.left = `${100 * shareOfTime(time)}%`;
        });
        ease.value = keyed().ease ?? EASES[0];
        loop.checked = !!keyed().loop;
    };
    return { element: make("div", { className: "lane" }, make("span", { title: control.path }, name), track, make("div", {}, ease, make("label", {}, "Loop", loop))), show };
}

function show() {
    const animated = (shown.panel?.controls ?? []).filter(({ place }) => isKeyed(at(draft.doc, place)));
    lanes = new Map(animated.map((control) => [keyOf(control.place), lanes.get(keyOf(control.place)) ?? newLane(control)]));
    lanes.forEach((lane) => lane.show());
    setChildren(find("div", "lanes"), [...lanes.values()].map((lane) => lane.element));
}

export function startLanes() {
    on(["described", "edit", "view"], show);
    find("input", "scrub").addEventListener("rescale", show);
}
