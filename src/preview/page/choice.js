// Which thing is chosen, and the server's description of it and of the scene.

import { showNotice } from "./notices.js";
import { askJson } from "./server.js";
import { announce, draft, file, on, sceneQuery, shown, start, view } from "./state.js";
import { at, member, pathOf, placeOf } from "./tree.js";

/** @import { Place } from "./tree.js" */
/** @import { Description, Json, Panel } from "./types.js" */

const DESCRIBE_AFTER_MS = 70;

/** @type {?Place} */
let chosen = null;
let timer = 0, turn = 0, describedView = "";

/**
 * @param {Json} doc
 * @param {?Place} place of the panel whose controls are wanted
 * @returns {Promise<Description>}
 */
export async function descriptionOf(doc, place) {
    /** @type {Description} */
    const scene = await askJson("describe", { ...sceneQuery(doc), panel: place ? pathOf(doc, place) : undefined });
    for (const panel of scene.panels) {
        panel.place = placeOf(doc, panel.path);
        for (const control of panel.controls ?? []) control.place = placeOf(doc, control.path);
    }
    if (!scene.mistakes) return scene;
    // These are the panels of the last scene that loaded, so the document has the last word on what is there.
    const panels = scene.panels.filter(({ place }) => place.length < 2 || at(doc, place.slice(0, 2)) !== undefined);
    return { ...scene, panels: panels.map((panel) => ({ ...panel, name: panel.place.at(-1)?.startsWith("#") ? (member(at(doc, panel.place), "name") ?? null) : panel.name })) };
}

/**
 * The shader or the material that the scene is most likely about.
 * @param {Panel[]} panels
 */
function firstChoice(panels) {
    const special = [...start.packages, "hair", "fabric", "hot_metal"];
    const likely = panels.find(({ kind, place, detail }) => kind === "material" && (file.isModel ? place[0] === "objects" : special.includes(detail ?? "")));
    return (panels.find((panel) => /\.(glsl|hlsl|spv)$/.test(panel.detail ?? "")) ?? likely ?? panels[0]).place;
}

async function describe() {
    const mine = ++turn, { doc } = draft;
    describedView = `${[view.time, view.pinned, view.size]}`;
    const scene = await descriptionOf(doc, chosen).catch(() => null); // the picture tells of mistakes
    if (!scene || mine !== turn || doc !== draft.doc) return;
    const panel = scene.panels.find((each) => each.controls);
    if (!panel) return choose(firstChoice(scene.panels));
    showNotice("warning", scene.warnings.trimEnd());
    Object.assign(shown, { scene, panel });
    announce("described");
}

/** @param {Place} place */
export function choose(place) {
    chosen = place;
    describe();
}

export function describeSoon() {
    clearTimeout(timer);
    timer = setTimeout(describe, DESCRIBE_AFTER_MS);
}

on(["edit", "files"], describeSoon);
on(["view"], () => `${[view.time, view.pinned, view.size]}` !== describedView && describeSoon());
