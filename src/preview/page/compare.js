// The wipe, against the saved scene or another renderer's picture, which also gets a verdict.

import { clamp, find, followDrag, paint } from "./dom.js";
import { toast } from "./notices.js";
import { Refiner } from "./refiner.js";
import { ask, askPicture, GONE } from "./server.js";
import { setOtherFinal } from "./stage.js";
import { announce, changeView, draft, on, query, view } from "./state.js";
import { showVerdictOf } from "./verdict.js";

const menu = find("select", "compare"), canvas = find("canvas", "other"), handle = find("div", "wipe"), chooser = find("input", "compare-file");

let mode = "off", lastMode = "saved", drawn = "";
/** @type {?File} */
let picture = null;

const refiner = new Refiner(() => query(draft.base), ({ pixels, quality }, isCurrent) => {
    paint(canvas, pixels);
    setOtherFinal(isCurrent && quality === "exact");
}, (error) => toast(new Error(`The saved scene cannot be drawn:\n${error.message}`)));

export const holdsPicture = () => mode === "picture";

/** @param {File} file */
const send = (file) => ask(`keep-capture/${encodeURIComponent(file.name)}`, file);

/**
 * A preview that has started anew must be sent the picture again.
 * @template T
 * @param {() => Promise<T>} request
 */
const withPicture = (request) => request().catch((error) => (error.status === GONE && picture ? send(picture).then(request) : Promise.reject(error)));

async function showPicture() {
    const wanted = (drawn = `${view.pass} ${picture?.name} ${picture?.lastModified}`);
    setOtherFinal(false);
    const theirs = await withPicture(() => askPicture("capture", { ...query(), version: undefined })).catch(toast);
    if (!theirs || !picture || wanted !== drawn || !holdsPicture()) return;
    paint(canvas, theirs.pixels);
    setOtherFinal(true);
    showVerdictOf({ name: picture.name, width: canvas.width, height: canvas.height, withPicture });
}

function update() {
    if (mode === "saved") (setOtherFinal(false), refiner.update());
    else if (holdsPicture() && !drawn.startsWith(`${view.pass} `)) showPicture();
}

/** @param {string} fresh */
function become(fresh) {
    mode = menu.value = fresh;
    lastMode = mode === "off" ? lastMode : mode;
    drawn = "";
    refiner.stop();
    setOtherFinal(true);
    showVerdictOf(null);
    canvas.classList.toggle("own-shape", holdsPicture());
    canvas.hidden = handle.hidden = mode === "off";
    find("span", "other-name").textContent = holdsPicture() ? (picture?.name ?? "") : "Saved";
    if (holdsPicture() && view.orbit) changeView({ orbit: null });
    update();
    announce("layout");
}

export const toggleCompare = () => become(mode === "off" ? lastMode : "off");

/** @param {File} file in any format that touchstone reads. It is not copied to the scene's folder. */
export async function compareWith(file) {
    await send(file);
    picture = file;
    Object.assign(find("option", "compare-picture"), { text: file.name, hidden: false });
    become("picture");
}

/** @param {number} percent */
function moveWipe(percent) {
    handle.ariaValueNow = clamp(percent, 0, 100).toFixed(2);
    find("div", "frame").style.setProperty("--wipe", `${handle.ariaValueNow}%`);
}

/** When the picture is magnified, the wipe and its labels stay in sight. */
function keepWipeInSight() {
    const box = find("div", "frame").getBoundingClientRect(), stage = find("div", "stage").getBoundingClientRect(), inset = 40;
    const [least, most] = [stage.left + inset, stage.right - inset].map((x) => (100 * (x - box.left)) / box.width);
    if (box.width > stage.width) moveWipe(clamp(Number(handle.ariaValueNow), least, most));
    Object.assign(handle.style, { top: `${Math.max(stage.top - box.top, 0)}px`, bottom: `${Math.max(box.bottom - stage.bottom, 0)}px` });
}

export function startCompare() {
    menu.onchange = () => {
        if (menu.value !== "choose") return become(menu.value);
        menu.value = mode;
        chooser.value = "";
        chooser.click();
    };
    chooser.onchange = () => chooser.files?.[0] && compareWith(chooser.files[0]).catch(toast);
    handle.onpointerdown = (down) => followDrag(handle, down, ({ clientX }) => {
        const box = canvas.getBoundingClientRect();
        moveWipe((100 * (clientX - box.left)) / box.width);
    });
    handle.onkeydown = ({ key }) => moveWipe(Number(handle.ariaValueNow) + ({ ArrowLeft: -2, ArrowRight: 2 }[key] ?? 0));
    moveWipe(50);
    on(["view", "files"], update);
    on(["layout"], keepWipeInSight);
}
