// Starts the parts of the page. state.js has what they share, and draft.js how edits are kept.

import { startChanges } from "./changes.js";
import { startCompare, toggleCompare } from "./compare.js";
import { find, inWords } from "./dom.js";
import { listenForDrops } from "./drop_targets.js";
import { listenOnStage, resetView } from "./gestures.js";
import { startHandles } from "./handles.js";
import { startInspector } from "./inspector.js";
import { listenForKeys } from "./keys.js";
import { startLanes } from "./lanes.js";
import { setFolder } from "./notices.js";
import { startOutliner } from "./outliner.js";
import { pick, startProbe } from "./probe.js";
import { save, watchFiles } from "./saving.js";
import { startShaderTools } from "./shaders.js";
import { listenForSharing } from "./share.js";
import { startStage } from "./stage.js";
import { changeView, draft, start } from "./state.js";
import { startTimeline, stepFrames, togglePlay } from "./timeline.js";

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
