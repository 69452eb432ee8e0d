// The picture on the page: how large it is shown, and what the toolbar says of it.

import { clamp, find, paint } from "./dom.js";
import { showNotice } from "./notices.js";
import { Refiner } from "./refiner.js";
import { announce, changeView, on, query, shown, view } from "./state.js";

/** @import { Picture } from "./types.js" */

const MARGIN = 16, FOOT = 56; // pixels of the page round a picture that fits, and for the hints below it
const MOST_ZOOM = 64;

const stage = find("div", "stage"), frame = find("div", "frame"), menu = find("select", "size");

/** @type {?number} the screen's pixels for one of the picture's; null while it fits */
let zoom = null;
let middle = [0.5, 0.5]; // the place that is in the middle of the stage, as shares of the picture
let hasStopped = false, otherIsFinal = true;

const room = () => [Math.max(stage.clientWidth - 2 * MARGIN, 1), Math.max(stage.clientHeight - MARGIN - FOOT, 1)];
const fullSize = () => [shown.picture?.fullWidth ?? 16, shown.picture?.fullHeight ?? 9];
const fittingZoom = () => Math.min(...room().map((side, i) => side / fullSize()[i])) * devicePixelRatio;

export const isMagnified = () => zoom !== null;

function layOut() {
    const scale = (zoom ?? fittingZoom()) / devicePixelRatio, sides = fullSize().map((side) => side * scale);
    // It stays in the middle while it fits, and else leaves no gap at an edge.
    middle = middle.map((share, i) => clamp(share, Math.min(room()[i] / 2 / sides[i], 0.5), Math.max(1 - room()[i] / 2 / sides[i], 0.5)));
    const [left, top] = sides.map((side, i) => Math.round((MARGIN + room()[i] / 2 - middle[i] * side) * devicePixelRatio) / devicePixelRatio);
    Object.assign(frame.style, { left: `${left}px`, top: `${top}px`, width: `${sides[0]}px`, height: `${sides[1]}px` });
    frame.classList.toggle("blocky", scale * devicePixelRatio >= 2 && zoom !== null);
    menu.options[menu.length - 1].text = `${Math.round(100 * (zoom ?? 1))}%`;
    menu.value = zoom === null ? (menu.value === "window" && view.size.length ? "window" : "fit") : zoom === 1 ? "actual" : "zoomed";
    announce("layout");
}

/**
 * Magnifies the picture about a point of the page. All that lies over it goes along.
 * @param {number} factor
 * @param {number[]} [point]
 */
export function magnify(factor, point) {
    const box = frame.getBoundingClientRect(), old = zoom ?? fittingZoom(), fresh = Math.min(old * factor, MOST_ZOOM);
    const fixed = point ? [(point[0] - box.left) / box.width, (point[1] - box.top) / box.height] : middle;
    middle = middle.map((share, i) => fixed[i] + ((share - fixed[i]) * old) / fresh);
    zoom = fresh > fittingZoom() || (fresh >= 1 && zoom !== null && old <= fittingZoom()) ? fresh : null;
    layOut();
}

/** @param {number[]} pixels of the page, right and down */
export function slide(pixels) {
    middle = [middle[0] - pixels[0] / frame.clientWidth, middle[1] - pixels[1] / frame.clientHeight];
    layOut();
}

/**
 * @param {number} x of a pixel, to be shown large
 * @param {number} y
 */
export function closeIn(x, y) {
    zoom = Math.max(zoom ?? 0, 8);
    middle = [x, y].map((at, i) => (at + 0.5) / fullSize()[i]);
    layOut();
}

export function fitAgain() {
    zoom = null;
    layOut();
}

function showState() {
    const state = hasStopped ? "stopped" : shown.isFinal && otherIsFinal ? "exact" : "refining", place = find("span", "quality");
    place.dataset.state = state;
    place.textContent = { exact: "Exact", refining: "Refining", stopped: "Stopped" }[state];
}

/** @param {boolean} isFinal of the other half of a wipe, without which the whole is not exact */
export function setOtherFinal(isFinal) {
    otherIsFinal = isFinal;
    showState();
}

/**
 * @param {Picture} picture
 * @param {boolean} isCurrent
 */
function showPicture(picture, isCurrent) {
    const canvas = find("canvas", "picture"), { fullWidth, fullHeight, samples } = picture, isResized = `${fullSize()}` !== `${[fullWidth, fullHeight]}`;
    Object.assign(shown, { picture, isFinal: isCurrent && picture.quality === "exact" });
    hasStopped = false;
    paint(canvas, picture.pixels);
    if (isResized) layOut();
    showNotice("error", "");
    showState();
    find("span", "picture-size").textContent = `${fullWidth} × ${fullHeight} · ${samples} sample${samples > 1 ? "s" : ""}`;
    canvas.dispatchEvent(new Event("picture"));
    announce("picture");
}

function renderToFit() {
    const fit = fittingZoom(), [width, height] = fullSize().map((side) => Math.max(Math.round(side * fit), 1));
    changeView({ size: [`image.width=${width}`, `image.height=${height}`] });
}

export function startStage() {
    const refiner = new Refiner(query, showPicture, (error) => {
        hasStopped = true;
        showNotice("error", error.message);
        showState();
    });
    on(["edit", "view", "files"], () => {
        const wasFinal = shown.isFinal;
        shown.isFinal = false;
        refiner.update();
        showState();
        if (wasFinal) announce("picture");
    });
    menu.onchange = () => {
        zoom = menu.value === "actual" ? 1 : null;
        if (menu.value === "window") renderToFit();
        else if (menu.dataset.last === "window") changeView({ size: [] });
        menu.dataset.last = menu.value;
        layOut();
    };
    new ResizeObserver(() => (menu.value === "window" && renderToFit(), layOut())).observe(stage);
}
