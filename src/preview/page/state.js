// All that the parts of the page share, and the news that they give each other. The server keeps none of it: each
// request carries the whole.

import { overridesFor } from "./diff.js";
import { Draft } from "./draft.js";
import { showNotice } from "./notices.js";
import { askJson, pause } from "./server.js";
import { shorthands } from "./tree.js";

/** @import { Orbit } from "./orbit.js" */
/** @import { Place } from "./tree.js" */
/** @import { Description, Json, Panel, Picture, Query, SceneFile, Start } from "./types.js" */

const RETRY_MS = 250;

/**
 * @typedef {"edit" | "view" | "files" | "described" | "picture" | "layout"} News that the draft has changed; or how it is
 * looked at; or a file on disk; that `shown` has a new description, or a new picture; or that the picture has moved
 */

const news = new EventTarget();

/** @type {(kinds: News[], listener: () => void) => void} */
export const on = (kinds, listener) => kinds.forEach((kind) => news.addEventListener(kind, listener));

/** @param {News} kind */
export const announce = (kind) => void news.dispatchEvent(new Event(kind));

/** @type {(route: string, query?: Query) => Promise<Json>} */
async function patiently(route, query) {
    for (; ; await pause(RETRY_MS)) {
        const answer = await askJson(route, query).catch((error) => showNotice("error", error.message));
        if (answer) return answer;
    }
}

/** @type {Start} */
export const start = await patiently("start");
Object.entries(start.shorthands).forEach((entry) => shorthands.set(...entry));

/** @type {SceneFile} */
export const file = await patiently("document");

const isOfImage = (/** @type {string} */ override) => /^image[.=]/.test(override);
const given = start.overrides.filter((override) => !isOfImage(override));

export const draft = new Draft(JSON.parse(file.text), JSON.parse((given.length ? await patiently("document", { overrides: given }) : file).text), () => announce("edit"));

/** How the scene is looked at. None of it is saved. */
export const view = {
    time: start.time,
    pass: "color",
    /** the command line's size and samples */
    pinned: start.overrides.filter(isOfImage),
    /** @type {string[]} overrides for a size that the window or another picture decides */
    size: [],
    /** @type {?string} */
    profile: null,
    /** @type {?Orbit} */
    orbit: null,
};

/** @param {Partial<typeof view>} changes */
export function changeView(changes) {
    Object.assign(view, changes);
    announce("view");
}

/** @type {(override: string, path: string) => boolean} */
const sets = (override, path) => override.startsWith(`${path}=`) || override.startsWith("image=");

/** @param {string} path in `image` */
export const isPinned = (path) => [...view.pinned, ...view.size].some((override) => sets(override, path));

/** @param {string} path in `image`, which the user sets: the document's value holds again */
export function unpin(path) {
    const others = (/** @type {string[]} */ overrides) => overrides.filter((override) => !sets(override, path));
    if (isPinned(path)) changeView({ pinned: others(view.pinned), size: others(view.size).length === view.size.length ? view.size : [] });
}

/** What the server last gave. */
export const shown = {
    /** @type {?Description} */
    scene: null,
    /** @type {?Panel} the chosen one, with its controls */
    panel: null,
    /** @type {?Picture} */
    picture: null,
    /** whether the picture is exact, and of things as they are now */
    isFinal: false,
    /** how often the files have changed */
    filesSeen: 0,
    /** @type {?Place} of the object that was last clicked */
    clicked: null,
};

/** @type {(doc: Json) => Query} the document, at the size that is drawn */
export const sceneQuery = (doc) => ({ version: file.version, overrides: [...overridesFor(draft.base, doc), ...view.pinned, ...view.size], time: view.time });

/** @type {(doc?: Json) => Query} the document as it is looked at */
export function query(doc = draft.doc) {
    const plain = sceneQuery(view.orbit?.over(doc) ?? doc);
    return { ...plain, overrides: [...(plain.overrides ?? []), ...(view.profile ? [`test.profile=${view.profile}`] : [])], pass: view.pass };
}

/**
 * For work that costs a frame or more: it waits until the picture has been exact for a while.
 * @param {number} ms
 * @param {(isCurrent: () => boolean) => void} work
 * @param {() => void} [onStale] called as soon as its last result no longer holds
 * @returns {() => void} has it done again
 */
export function whenStill(ms, work, onStale) {
    let timer = 0, turn = 0;
    const again = () => {
        const mine = ++turn;
        clearTimeout(timer);
        onStale?.();
        if (shown.isFinal) timer = setTimeout(() => work(() => mine === turn), ms);
    };
    on(["picture"], again);
    return again;
}
