// Taking the picture elsewhere: as a file, or as the command that renders it.

import { find, make } from "./dom.js";
import { toast } from "./notices.js";
import { ask } from "./server.js";
import { file, query, view } from "./state.js";

const LINK_LIFE_MS = 60000;

async function download() {
    const href = URL.createObjectURL(await (await ask("png", query())).blob());
    const stem = file.name.replace(/\.[^.]*$/, "");
    make("a", { href, download: `${stem}${view.pass === "color" ? "" : `_${view.pass}`}.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

async function copyCommand() {
    const command = await (await ask("command", query())).text();
    const lead = await navigator.clipboard.writeText(command).then(() => "Copied", () => "The browser would not copy this");
    toast(`${lead}: ${command}`);
}

export function listenForSharing() {
    find("button", "download").onclick = () => download().catch(toast);
    find("button", "copy").onclick = () => copyCommand().catch(toast);
}
