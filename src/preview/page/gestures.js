// The mouse and the keys on the picture. They move the camera, unless the picture is magnified or held against another's:
// then they move the picture.

import { holdsPicture } from "./compare.js";
import { find, followDrag } from "./dom.js";
import { Orbit } from "./orbit.js";
import { pick } from "./probe.js";
import { fitAgain, isMagnified, magnify, slide } from "./stage.js";
import { changeView, draft, on, shown, view } from "./state.js";
import { equal } from "./tree.js";

const KEY_STEP = 1 / 36, KEY_ZOOM = 1.15, WHEEL_ZOOM = 1.0012, WHEEL_LINE = 33;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const stage = find("div", "stage"), frame = find("div", "frame");
const isFlat = () => isMagnified() || holdsPicture();

/** @param {(orbit: Orbit) => void} move */
function look(move) {
    const orbit = view.orbit ?? (shown.picture && shown.scene && new Orbit(shown.picture.eye, draft.doc.camera, shown.scene.focus));
    if (!orbit) return;
    move(orbit);
    changeView({ orbit });
}

/** @type {(pixels: number[], pans: boolean) => void} */
function drag(pixels, pans) {
    const [right, down] = pixels.map((side) => side / frame.clientHeight);
    if (isFlat()) slide(pixels);
    else look((orbit) => (pans ? orbit.pan(right, down) : orbit.turn(right, down)));
}

/** @type {(factor: number, isOfPicture: boolean, point?: number[]) => void} above 1 moves away */
const zoom = (factor, isOfPicture, point) => (isOfPicture ? magnify(1 / factor ** 2, point) : look((orbit) => orbit.zoom(factor)));

export function resetView() {
    if (view.orbit) changeView({ orbit: null });
    fitAgain();
}

function showHints() {
    find("div", "view-bar").hidden = !view.orbit;
    find("p", "hint").hidden = !!view.orbit || isFlat();
    find("p", "flat-hint").hidden = !!view.orbit || !isFlat();
}

export function listenOnStage() {
    stage.oncontextmenu = (event) => event.preventDefault();
    stage.onpointerdown = (down) => {
        let last = down;
        followDrag(stage, down, (event) => {
            stage.classList.add("dragging");
            drag([event.clientX - last.clientX, event.clientY - last.clientY], event.shiftKey || event.buttons > 1);
            last = event;
        }, (hasMoved) => {
            const box = frame.getBoundingClientRect(), place = [(down.clientX - box.left) / box.width, (down.clientY - box.top) / box.height];
            stage.classList.remove("dragging");
            if (!hasMoved && down.button === 0 && place.every((share) => share >= 0 && share < 1)) pick(place);
        });
    };
    stage.addEventListener("wheel", (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
        zoom(WHEEL_ZOOM ** pixels, isFlat() || event.ctrlKey || event.metaKey, [event.clientX, event.clientY]);
    }, { passive: false });
    stage.onkeydown = (event) => {
        if (event.target !== stage || event.ctrlKey || event.metaKey || event.altKey) return;
        if (event.key in ARROWS) drag(ARROWS[event.key].map((step) => step * KEY_STEP * (isFlat() ? -stage.clientHeight : frame.clientHeight)), event.shiftKey);
        else if (["+", "=", "-"].includes(event.key)) zoom(event.key === "-" ? KEY_ZOOM : 1 / KEY_ZOOM, isFlat());
        else if (event.key === "Enter") pick([0.5, 0.5]);
        else return;
        event.preventDefault();
    };
    find("button", "reset-view").onclick = resetView;
    find("button", "keep-view").onclick = () => {
        const doc = view.orbit?.over(draft.doc);
        changeView({ orbit: null });
        if (doc) draft.change(doc);
    };
    // A view that lay over the camera would hide what is being done to it.
    on(["edit"], () => view.orbit && !equal(view.orbit.camera, draft.doc.camera ?? {}) && changeView({ orbit: null }));
    on(["view", "layout"], showHints);
}
