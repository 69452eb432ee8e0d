// What `compare --scene` says of another renderer's picture: whether a conforming GPU could have drawn it, and if not, why.

import { find, make, paint } from "./dom.js";
import { pick } from "./probe.js";
import { askJson, bitmapOf, STALE } from "./server.js";
import { closeIn } from "./stage.js";
import { changeView, query, shown, view, whenStill } from "./state.js";

/** @import { Json } from "./types.js" */
/** @typedef {{ name: string, width: number, height: number, withPicture: (request: () => Promise<Json>) => Promise<Json> }} Theirs */

const STILL_MS = 300;

const card = find("section", "verdict"), heat = find("canvas", "heat"), showsHeat = find("input", "show-heat");

/** @type {?Theirs} */
let theirs = null;
let hasHeat = false, setSize = view.size;

/**
 * @param {"waiting" | "passed" | "failed"} state
 * @param {string} title
 * @param {string} text
 * @param {(Node | string)[]} more
 */
function show(state, title, text, ...more) {
    card.hidden = !theirs;
    card.dataset.state = state;
    find("strong", "verdict-title").textContent = title;
    find("div", "verdict-text").replaceChildren(make("p", {}, text), ...more);
    showsHeat.disabled = !hasHeat;
    heat.hidden = !hasHeat || !showsHeat.checked;
}

/** @param {Theirs} picture */
function showSizes({ name, width, height }) {
    const resize = () => changeView({ size: (setSize = [`image.width=${width}`, `image.height=${height}`]) });
    show("failed", "Sizes differ", `${name} is ${width} × ${height}, and the scene is drawn at ${shown.picture?.fullWidth} × ${shown.picture?.fullHeight}.`,
        make("button", { onclick: resize }, `Draw at ${width} × ${height}`));
}

/** @param {() => boolean} isCurrent */
async function judge(isCurrent) {
    const { fullWidth = 1, fullHeight = 1 } = shown.picture ?? {};
    if (!theirs) return;
    if (theirs.width !== fullWidth || theirs.height !== fullHeight) return showSizes(theirs);
    try {
        const { passed, summary, details, worst, png } = await theirs.withPicture(() => askJson("verdict", query()));
        const bitmap = await bitmapOf(png);
        if (!isCurrent()) return;
        paint(heat, bitmap);
        hasHeat = true;
        const goToWorst = () => (closeIn(worst.x, worst.y), pick([(worst.x + 0.5) / fullWidth, (worst.y + 0.5) / fullHeight]));
        show(passed ? "passed" : "failed", passed ? "Passes" : "Fails", summary.replace(/^./, (/** @type {string} */ first) => first.toUpperCase()),
            details ? make("pre", {}, details.trimEnd()) : "", worst ? make("button", { onclick: goToWorst }, "Go to the worst pixel") : "");
    } catch (/** @type {any} */ error) {
        if (isCurrent() && error.status !== STALE) show("failed", "Cannot be judged", error.message);
    }
}

const judgeAgain = whenStill(STILL_MS, judge, () => {
    hasHeat = false;
    if (theirs || !card.hidden) show("waiting", "Judging…", "Could a conforming GPU have drawn this picture of the scene?");
});

showsHeat.onchange = () => (heat.hidden = !showsHeat.checked);

/** @param {?Theirs} picture null puts the verdict away, and the size that was taken from its picture */
export function showVerdictOf(picture) {
    theirs = picture;
    if (!picture && view.size === setSize && setSize.length) changeView({ size: [] });
    judgeAgain();
}
