// Keeping in step with the scene's files: following them as they change, and saving into them.

import { overridesFor } from "./diff.js";
import { toast } from "./notices.js";
import { ask, askJson, pause } from "./server.js";
import { announce, draft, file, shown } from "./state.js";

const WATCH_MS = 40, GONE_MS = 250;

// Following and saving take turns, so that the page's own save is never taken for someone else's change.
let queue = Promise.resolve();

/** @param {() => Promise<void>} job */
const inTurn = (job) => (queue = queue.then(job).catch(toast));

/** While the file does not parse, the page goes on from the last that did. The picture tells of the mistake. */
async function follow() {
    const fresh = await askJson("document").catch(() => null);
    const isNew = fresh && fresh.version !== file.version;
    Object.assign(file, fresh);
    if (isNew) draft.follow(JSON.parse(fresh.text));
    shown.filesSeen++;
    announce("files");
}

async function write() {
    await follow();
    if (draft.clashes.length) throw new Error("Nothing was saved: first choose between your values and the file's.");
    const { doc, base } = draft, overrides = overridesFor(base, doc);
    if (!overrides.length && file.isWritten) return;
    const { files } = await askJson("save", { version: file.version, overrides }).catch((error) => {
        throw new Error(`Nothing was saved, and your changes are still here.\n${error.message}`);
    });
    file.version = "";
    draft.wasSaved(doc);
    await follow();
    toast(files.length ? `Saved ${files.join(" and ")}` : "The file has these values already");
}

export const save = () => inTurn(write);

export async function watchFiles() {
    // Each start of the preview has a new secret. A page that is opened with it tells the older pages of the same scene.
    const addresses = new BroadcastChannel("address");
    addresses.onmessage = ({ data }) => data.scene === file.path && history.replaceState(null, "", data.address);
    addresses.postMessage({ scene: file.path, address: location.pathname });

    for (let seen; ; await pause(seen === "gone" ? GONE_MS : WATCH_MS)) {
        const stamp = await ask("stamp").then((response) => response.text(), () => "gone");
        if (stamp !== seen) await inTurn(follow);
        seen = stamp;
    }
}
