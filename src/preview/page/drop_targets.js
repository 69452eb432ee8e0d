// What becomes of a file that is dropped on no control: a model is added, and a picture is compared with, unless it
// lands on one of the two other targets that show during the drag.

import { compareWith } from "./compare.js";
import { find } from "./dom.js";
import { acceptDrops } from "./drops.js";
import { setFile } from "./file_widget.js";
import { titleOf } from "./outliner.js";
import { shelve } from "./shelf.js";
import { draft, on, shown } from "./state.js";
import { addObject } from "./things.js";

const mainMap = () => shown.panel?.controls?.find(({ key, kind }) => kind === "texture" && ["albedo_map", "texture"].includes(key));

export function listenForDrops() {
    const asTexture = find("div", "drop-texture");
    acceptDrops(document.documentElement, async (files) =>
        files.some(({ kind }) => kind === "model") ? addObject(await shelve(files, "model")) : files.length && compareWith(files[0].file));
    acceptDrops(find("div", "drop-environment"), async (files) => draft.set(["environment", "file"], await shelve(files, "picture")));
    acceptDrops(asTexture, async (files) => {
        const map = mainMap();
        if (map) setFile(map, await shelve(files, "picture"));
    });
    on(["described"], () => {
        asTexture.hidden = !mainMap();
        find("span", "drop-texture").textContent = `for ${shown.panel && titleOf(shown.panel)}`;
    });
}
