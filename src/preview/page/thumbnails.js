// Small pictures of textures. They are asked for one at a time and only once in view, so that they never hold up a slider.

import { make, paint } from "./dom.js";
import { askPicture } from "./server.js";

/** @import { Query } from "./types.js" */

/** @type {WeakMap<Element, () => Query>} */
const wanted = new WeakMap();
let queue = Promise.resolve();

/** @param {HTMLCanvasElement} canvas */
async function draw(canvas) {
    const query = wanted.get(canvas);
    if (!query || !canvas.isConnected) return;
    const picture = await askPicture("thumbnail", query()).catch(() => null);
    if (query !== wanted.get(canvas)) return;
    canvas.classList.toggle("drawn", !!picture);
    canvas.classList.toggle("refused", !picture);
    canvas.title = picture ? `${picture.fullWidth} × ${picture.fullHeight}` : "";
    paint(canvas, picture?.pixels ?? new ImageData(1, 1));
}

const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        queue = queue.then(() => draw(/** @type {HTMLCanvasElement} */ (target)));
    }
});

export const thumbnail = () => make("canvas", { className: "thumbnail", width: 1, height: 1 });

/**
 * @param {HTMLCanvasElement} canvas
 * @param {?(() => Query)} query null clears it
 */
export function showThumbnail(canvas, query) {
    observer.unobserve(canvas);
    if (query) {
        wanted.set(canvas, query);
        observer.observe(canvas);
    } else {
        wanted.delete(canvas);
        canvas.classList.remove("drawn");
        paint(canvas, new ImageData(1, 1));
    }
}
