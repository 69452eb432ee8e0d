// The toolbar's switches for a scene with shaders: a phone's precision, and what `lint` finds, marked in the picture.

import { find, make, paint } from "./dom.js";
import { messageLines } from "./notices.js";
import { pick } from "./probe.js";
import { askJson, bitmapOf } from "./server.js";
import { changeView, on, query, shown, view, whenStill } from "./state.js";

/** @import { Json } from "./types.js" */

const STILL_MS = 300;

const card = find("section", "lint"), marks = find("canvas", "marks"), lints = find("input", "show-lint"), phone = find("input", "phone");

/** @type {(state: string, title: string, ...lines: HTMLElement[]) => void} */
function show(state, title, ...lines) {
    card.hidden = !lints.checked;
    card.dataset.state = state;
    marks.hidden = state !== "failed" || !lines.length;
    find("strong", "lint-title").textContent = title;
    find("div", "findings").replaceChildren(...lines);
}

/** @param {Json} finding a click on it probes one of its pixels */
function findingLines({ kind, text, pixels, x, y }) {
    const probe = () => pick([(x + 0.5) / marks.width, (y + 0.5) / marks.height]);
    return make("div", { className: `finding ${kind}` }, make("pre", {}, ...messageLines(text)), make("button", { onclick: probe }, `Probe one of ${pixels} pixel${pixels > 1 ? "s" : ""}`));
}

/** @param {() => boolean} isCurrent */
async function lint(isCurrent) {
    const answer = lints.checked && (await askJson("lint", query()).catch(() => null)); // the picture tells of mistakes
    const bitmap = answer?.png && (await bitmapOf(answer.png));
    if (!answer || !isCurrent()) return;
    if (!bitmap) return show("passed", "No line draws differently on other GPUs");
    const count = answer.findings.length;
    paint(marks, bitmap);
    show("failed", `${count} line${count > 1 ? "s draw" : " draws"} differently on other GPUs`, ...answer.findings.map(findingLines));
}

export function startShaderTools() {
    lints.onchange = whenStill(STILL_MS, lint, () => (lints.checked || !card.hidden) && show("waiting", "Trying other GPUs' arithmetic…"));
    phone.onchange = () => changeView({ profile: phone.checked === shown.scene?.isPhone ? null : phone.checked ? "mobile" : "desktop" });
    on(["described"], () => {
        find("span", "shader-tools").hidden = !shown.scene?.hasShaders && !lints.checked;
        if (!view.profile) phone.checked = !!shown.scene?.isPhone;
    });
}
