// Making and finding elements. Strings only ever become text nodes, so a name from a scene cannot be markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} id of the element, or of one that holds it
 */
export function find(tag, id) {
    return /** @type {HTMLElementTagNameMap[Tag]} */ (document.querySelector(`${tag}#${id}, #${id} > ${tag}`));
}

/**
 * @param {string} tag of SVG
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    element.append(...children);
    return element;
}

/** @param {string} name of a symbol in index.html */
export const icon = (name) => shape("svg", {}, shape("use", { href: `#i-${name}` }));

/** @type {(name: string, label: string, onclick: () => void) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) => make("button", { className: `plain small ${name}`, ariaLabel: label, title: label, onclick }, icon(name));

/**
 * Like replaceChildren, but those that stay are not touched, and so keep the focus and what is typed in them.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
    const kept = new Set(children);
    for (const old of [...parent.children]) if (!kept.has(old)) old.remove();
    children.forEach((child, i) => parent.children[i] !== child && parent.insertBefore(child, parent.children[i] ?? null));
}

/**
 * Follows a drag that begins with this event.
 * @param {Element} holder which outlasts the drag
 * @param {PointerEvent} down
 * @param {(event: PointerEvent) => void} move not called until the pointer has clearly moved
 * @param {(hasMoved: boolean) => void} [end]
 */
export function followDrag(holder, down, move, end) {
    const SLOP = 4, done = new AbortController(), { signal } = done;
    let hasMoved = false;
    down.stopPropagation();
    holder.setPointerCapture(down.pointerId);
    holder.addEventListener("pointermove", (/** @type {any} */ event) => {
        hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= SLOP;
        if (hasMoved) move(event);
    }, { signal });
    for (const type of ["pointerup", "pointercancel"])
        holder.addEventListener(type, () => (done.abort(), end?.(hasMoved || type === "pointercancel")), { signal });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData | ImageBitmap} pixels
 */
export function paint(canvas, pixels) {
    if (canvas.width !== pixels.width || canvas.height !== pixels.height || pixels instanceof ImageBitmap) {
        canvas.width = pixels.width;
        canvas.height = pixels.height;
    }
    const context = canvas.getContext("2d");
    if (pixels instanceof ImageData) context?.putImageData(pixels, 0, 0);
    else context?.drawImage(pixels, 0, 0);
}

/**
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function setSlider(slider, value) {
    const low = Number(slider.min), high = Number(slider.max);
    slider.valueAsNumber = value;
    slider.style.setProperty("--share", `${(100 * (value - low)) / (high - low)}%`);
}

/** @param {string} key such as "heat_start" */
export function inWords(key) {
    const words = key.replaceAll("_", " ").replace(/\b(uv|id|hdr|fov|pcf|pbr|ggx|aces|lut|ior|rt\d)\b/g, (word) => word.toUpperCase());
    return key === "srgb" ? "sRGB" : words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * @param {number} value
 * @param {number} digits that are significant
 */
export const rounded = (value, digits) => Number(value.toPrecision(digits));
