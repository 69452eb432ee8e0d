// Dropping files on parts of the page.

import { toast } from "./notices.js";
import { droppedFiles } from "./shelf.js";

/** @import { Brought } from "./shelf.js" */

const LINGER_MS = 400; // a browser repeats dragover more often than this
let timer = 0;

/** @param {?HTMLElement} target null once the drag is over */
function showTarget(target) {
    document.body.classList.toggle("receiving", !!target);
    for (const old of document.querySelectorAll(".target")) if (old !== target) old.classList.remove("target");
    target?.classList.add("target");
    clearTimeout(timer);
    if (target) timer = setTimeout(showTarget, LINGER_MS, null);
}

/**
 * The innermost element that accepts drops gets one.
 * @param {HTMLElement} element
 * @param {(files: Brought[]) => Promise<unknown>} take
 */
export function acceptDrops(element, take) {
    element.ondragover = element.ondrop = (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        showTarget(event.type === "drop" ? null : element);
        if (event.type === "drop") droppedFiles(event.dataTransfer).then(take).catch(toast);
    };
}
