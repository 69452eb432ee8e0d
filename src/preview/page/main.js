// Starts the parts of the page. state.js has what they share, and draft.js how edits are kept.

import { startChanges } from "./changes.js";
import { compareWith, startCompare, toggleCompare } from "./compare.js";
import { find, inWords } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { withPicture } from "./file_widget.js";
import { listenOnStage, resetView } from "./gestures.js";
import { startHandles } from "./handles.js";
import { startInspector } from "./inspector.js";
import { listenForKeys } from "./keys.js";
import { startLanes } from "./lanes.js";
import { setFolder } from "./notices.js";
import { startOutliner, titleOf } from "./outliner.js";
import { pick, startProbe } from "./probe.js";
import { save, watchFiles } from "./saving.js";
import { startShaderTools } from "./shaders.js";
import { listenForSharing } from "./share.js";
import { shelve } from "./shelf.js";
import { startStage } from "./stage.js";
import { changeView, draft, on, shown, start } from "./state.js";
import { addObject } from "./things.js";
import { startTimeline, stepFrames, togglePlay } from "./timeline.js";
import { at } from "./tree.js";

/** A file that is dropped on no control: a model is added, and a picture compared with, unless it lands on another target. */
function listenForDrops() {
    const asTexture = find("div", "drop-texture");
    const mainMap = () => shown.panel?.controls?.find(({ key, kind }) => kind === "texture" && ["albedo_map", "texture"].includes(key))?.place;
    acceptDrops(document.documentElement, async (files) =>
        files.some(({ kind }) => kind === "model") ? addObject(await shelve(files, "model")) : files.length && compareWith(files[0].file));
    acceptDrops(find("div", "drop-environment"), async (files) => draft.set(["environment", "file"], await shelve(files, "picture")));
    acceptDrops(asTexture, async (files) => {
        const place = mainMap(), name = await shelve(files, "picture");
        if (place) draft.set(place, withPicture(at(draft.doc, place), name));
    });
    on(["described"], () => {
        asTexture.hidden = !mainMap();
        find("span", "drop-texture").textContent = `for ${shown.panel && titleOf(shown.panel)}`;
    });
}

const pass = find("select", "pass"), showKeys = () => find("dialog", "keys").showModal(), redo = () => draft.redo();
pass.append(...start.passes.map((name) => new Option(inWords(name), name)));
pass.onchange = () => changeView({ pass: pass.value });
find("button", "show-keys").onclick = showKeys;
setFolder(start.folder);

startStage();
startChanges();
startOutliner();
startInspector();
startTimeline();
startLanes();
startCompare();
startProbe();
startHandles();
startShaderTools();
listenOnStage();
listenForSharing();
listenForDrops();
listenForKeys(
    {
        " ": togglePlay,
        ",": () => stepFrames(-1),
        ".": () => stepFrames(1),
        "/": () => find("input", "filter").focus(),
        "?": showKeys,
        b: toggleCompare,
        f: () => find("input", "parameter-filter").select(),
        p: () => find("div", "stage").focus(),
        r: resetView,
        escape: () => pick(null),
    },
    { s: save, z: () => draft.undo(), Z: redo, y: redo },
);
watchFiles();
