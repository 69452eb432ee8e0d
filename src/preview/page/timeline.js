// The timeline. It stops only at the times of `render`'s frames, unless another is typed. It plays by the clock, and so
// skips frames that cannot be drawn in time.

import { find, icon, make, rounded, setSlider } from "./dom.js";
import { numberField } from "./field.js";
import { changeView, on, shown, view } from "./state.js";

const USUAL_LENGTH = 15; // heat and particles change with time even where there are no keyframes
const MOST_TICKS = 10, LONGEST = 1e6;

const scrub = find("input", "scrub");
let length = 0, duration = 0, fps = 30, animation = 0;

const timeField = numberField("Time in seconds", { least: -1e9, most: 1e9 }, goTo, { step: () => 0.1 });
const frameField = numberField("Frame", { kind: "integer", least: 0, most: 1e9 }, (frame) => goTo(frame / fps));
const lengthField = numberField("Length of the timeline in seconds", { least: 0.1, most: LONGEST }, setLength);
const fpsField = numberField("Frames a second", { least: 1, most: 1000 }, (value) => ((fps = value), setLength(length)));

/** @type {(share: number) => number} the time of the frame that is nearest to this share of the timeline */
export const timeAtShare = (share) => Math.round(Math.min(Math.max(share, 0), 1) * length * fps) / fps;

/** @type {(time: number) => number} */
export const shareOfTime = (time) => time / length;

/** @type {(time: number, frames: number) => number} from between two frames, the first step reaches the next */
export const framesOn = (time, frames) => Math.max((frames > 0 ? Math.floor(time * fps + 1e-3) : Math.ceil(time * fps - 1e-3)) + frames, 0) / fps;

/** In full, since a rounded time would be another picture. While it plays, that is the time of the picture on show. */
function showTime() {
    const time = animation && shown.picture ? shown.picture.time : view.time, frame = Math.round(time * fps);
    setSlider(scrub, time * fps);
    timeField.show(time);
    frameField.show(frame / fps === time && frame >= 0 ? frame : null);
}

/** @param {number} seconds */
function setLength(seconds) {
    length = seconds;
    scrub.max = `${length * fps}`;
    lengthField.show(rounded(length, 6));
    fpsField.show(fps);
    const decade = 10 ** Math.floor(Math.log10(length / MOST_TICKS));
    const step = decade * ([1, 2, 5].find((times) => length / (decade * times) <= MOST_TICKS) ?? 10);
    const ticks = Array.from({ length: Math.ceil(length / step - 0.3) }, (_, i) => {
        const tick = make("span", {}, `${rounded(i * step, 6)}`);
        tick.style.left = `${(100 * i * step) / length}%`;
        return tick;
    });
    find("div", "ticks").replaceChildren(...ticks);
    showTime();
    scrub.dispatchEvent(new Event("rescale"));
}

/** @param {boolean} plays */
function setPlaying(plays) {
    cancelAnimationFrame(animation);
    const began = performance.now(), from = view.time;
    const advance = () => {
        const time = Math.floor(((from + (performance.now() - began) / 1000) % length) * fps + 1e-6) / fps;
        animation = requestAnimationFrame(advance);
        if (time !== view.time) changeView({ time });
    };
    animation = plays ? requestAnimationFrame(advance) : 0;
    const button = find("button", "play");
    button.ariaLabel = plays ? "Pause" : "Play";
    button.replaceChildren(icon(plays ? "pause" : "play"));
    showTime();
}

/** @param {number} time */
export function goTo(time) {
    setPlaying(false);
    changeView({ time });
}

export const togglePlay = () => setPlaying(!animation);

/** @param {number} frames */
export const stepFrames = (frames) => goTo(framesOn(view.time, frames));

export function startTimeline() {
    for (const [id, { input }] of Object.entries({ time: timeField, "frame-number": frameField, length: lengthField, fps: fpsField }))
        find("input", id).replaceWith(Object.assign(input, { id }));
    scrub.oninput = () => goTo(scrub.valueAsNumber / fps);
    find("button", "play").onclick = togglePlay;
    on(["view", "picture"], showTime);
    // It never shrinks by itself, or the last keyframe could not be followed by another.
    on(["described"], () => {
        const fresh = shown.scene?.duration ?? 0;
        if (!length) setLength(Math.max(fresh || USUAL_LENGTH, view.time));
        else if (fresh > length && fresh !== duration) setLength(fresh);
        duration = fresh;
    });
}
