// Making and finding elements.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
export const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {ImageData} pixels */
export function canvasOf(pixels) {
    const canvas = make("canvas", { width: pixels.width, height: pixels.height });
    contextOf(canvas).putImageData(pixels, 0, 0);
    return canvas;
}

/** @type {(x: number, least: number, most: number) => number} */
export const clamp = (x, least, most) => Math.min(Math.max(x, least), most);

/**
 * Where a page may not write to the clipboard, the text is left selected.
 * @param {HTMLElement} code
 */
export function copyButton(code) {
    const button = make("button", { className: "copy", onblur: () => (button.textContent = "Copy") }, "Copy");
    button.onclick = async () => {
        getSelection()?.selectAllChildren(code);
        const isCopied = await navigator.clipboard?.writeText(code.textContent ?? "").then(() => true, () => false);
        button.textContent = isCopied ? "Copied" : "Press Ctrl+C";
    };
    return button;
}
