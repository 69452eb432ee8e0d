// The one viewer, which shows the chosen failure: its pictures zoom and move together.

import { clamp, contextOf, make } from "./dom.js";
import { groundOf, pooled } from "./marks.js";

/** @import { Failure, Picture } from "./pictures.js" */
/** @typedef {"side" | "flicker" | "heat"} Mode */
/** @typedef {{ x: number, y: number }} Point */

const FLICKER_MS = 450, GRID_ZOOM = 12, MOST_ZOOM = 96, WORST_ZOOM = 16;
const GAP = 2, RING_ROOM = 11, MARK_COLOR = "#4fe3ff";

export class Viewer {
    /** @type {Mode} as the user chose it, for the failures that have the pictures for it */
    #wanted = "side";
    #showsMarks = true;
    #showsActual = false;
    #timer = 0;
    /** @type {?number} the page's pixels for one of the picture's; null while it fits */
    #zoom = null;
    #center = { x: 0, y: 0 };
    #pointed = { x: 0, y: 0 };
    /** @type {?Failure} */
    #failure = null;
    /** @type {Map<number, HTMLCanvasElement>} the heat by the side of its blocks, and at 0 its ground */
    #layers = new Map();
    #canvas = make("canvas", { role: "img", ariaLabel: "The pictures" });
    #readout = make("p", { className: "readout" });

    /** @type {Record<string, () => void>} */
    keys = {
        1: () => this.#choose("side"),
        2: () => this.#choose("flicker"),
        3: () => this.#choose("heat"),
        m: () => ((this.#showsMarks = !this.#showsMarks), this.#draw()),
        "-": () => this.#zoomBy(0.5),
        "+": () => this.#zoomBy(2),
        "=": () => this.#zoomBy(2),
        0: () => this.#zoomBy(0),
        w: () => this.#goToWorst(),
        "shift+arrowleft": () => this.#pan(-60, 0),
        "shift+arrowright": () => this.#pan(60, 0),
        "shift+arrowup": () => this.#pan(0, -60),
        "shift+arrowdown": () => this.#pan(0, 60),
    };

    #buttons = Object.fromEntries([["side", "Side by side", "1"], ["flicker", "Flicker", "2"], ["heat", "Heat map", "3"], ["marks", "Marks", "M"],
        ["out", "−", "-"], ["in", "+", "+"], ["fit", "Fit", "0"], ["worst", "Worst pixel", "W"]].map(([name, label, key]) =>
        [name, make("button", { className: name, title: `Key: ${key}`, onclick: this.keys[key.toLowerCase()] }, label)]));

    element = make("div", { className: "viewer" }, make("div", { className: "tools" }, ...Object.values(this.#buttons)),
        make("div", { className: "screen" }, this.#canvas), this.#readout);

    constructor() {
        const canvas = this.#canvas;
        let last = { x: 0, y: 0 };
        new ResizeObserver(() => this.#draw()).observe(canvas);
        canvas.onpointerdown = (event) => (canvas.setPointerCapture(event.pointerId), (last = event));
        canvas.onpointermove = (event) => {
            const { x, y } = this.#pointAt(event), { width, height } = this.#size;
            if (canvas.hasPointerCapture(event.pointerId)) this.#pan(last.x - event.x, last.y - event.y);
            else if (x >= 0 && y >= 0 && x < width && y < height) ((this.#pointed = { x: Math.floor(x), y: Math.floor(y) }), this.#draw());
            last = event;
        };
        canvas.ondblclick = (event) => this.#zoomBy(4, this.#pointAt(event));
        canvas.onwheel = (event) => (event.preventDefault(), this.#zoomBy(2 ** (-event.deltaY / 240), this.#pointAt(event)));
    }

    /** @param {?Failure} failure */
    show(failure) {
        this.#failure = failure;
        this.#layers.clear();
        this.#pointed = failure?.worst ?? this.#pointed;
        this.#zoom = null;
        this.#choose(this.#wanted);
    }

    /** @returns {Mode} */
    get #mode() {
        return !this.#failure?.expected || (this.#wanted === "heat" && !this.#failure.heat) ? "side" : this.#wanted;
    }

    /** @returns {Picture[]} */
    get #pictures() {
        return [this.#failure?.expected, this.#failure?.actual].filter((picture) => !!picture);
    }

    /** Of a frame that holds both, each at its own size. */
    get #size() {
        const longest = (/** @type {"width" | "height"} */ side) => Math.max(1, ...this.#pictures.map(({ image }) => image[side]));
        return { width: longest("width"), height: longest("height") };
    }

    /** The panes lie side by side or one above the other, whichever shows them larger. */
    get #layout() {
        const { clientWidth, clientHeight } = this.#canvas, pictures = this.#pictures, size = this.#size;
        const panes = this.#mode === "side" ? pictures : [this.#mode === "heat" ? /** @type {Picture} */ (this.#failure?.heat) : pictures[Number(this.#showsActual)]];
        const [across, down] = [[panes.length, 1], [1, panes.length]].map(([columns, rows]) => {
            const width = clientWidth / columns, height = clientHeight / rows;
            return { panes, columns, width, height, fit: Math.min(width / size.width, height / size.height) };
        });
        const best = down.fit > 1.1 * across.fit ? down : across;
        return { ...best, zoom: Math.max(this.#zoom ?? 0, best.fit), center: this.#zoom ? this.#center : { x: size.width / 2, y: size.height / 2 } };
    }

    /** @param {MouseEvent} event */
    #pointAt({ offsetX, offsetY }) {
        const { width, height, zoom, center } = this.#layout;
        return { x: center.x + ((offsetX % width) - width / 2) / zoom, y: center.y + ((offsetY % height) - height / 2) / zoom };
    }

    /** @param {Mode} mode */
    #choose(mode) {
        this.#wanted = mode;
        clearInterval(this.#timer);
        if (this.#mode === "flicker") this.#timer = setInterval(() => ((this.#showsActual = !this.#showsActual), this.#draw()), FLICKER_MS);
        this.#draw();
    }

    #goToWorst() {
        if (!this.#failure?.heat) return;
        const { x, y } = (this.#pointed = this.#failure.worst);
        this.#center = { x: x + 0.5, y: y + 0.5 };
        this.#zoom = Math.max(WORST_ZOOM, this.#layout.zoom);
        this.#draw();
    }

    /**
     * @param {number} factor
     * @param {Point} [anchor] which stays where it is
     */
    #zoomBy(factor, anchor) {
        const { zoom, fit, center } = this.#layout, fresh = Math.min(zoom * factor, MOST_ZOOM), { x, y } = anchor ?? center;
        this.#zoom = fresh > fit ? fresh : null;
        this.#center = center;
        this.#pan((x - center.x) * (fresh - zoom), (y - center.y) * (fresh - zoom));
    }

    /**
     * @param {number} x in the page's pixels
     * @param {number} y
     */
    #pan(x, y) {
        const { zoom, center } = this.#layout, { width, height } = this.#size;
        this.#center = { x: clamp(center.x + x / zoom, 0, width), y: clamp(center.y + y / zoom, 0, height) };
        this.#draw();
    }

    #draw() {
        const failure = this.#failure, canvas = this.#canvas, context = contextOf(canvas), buttons = this.#buttons;
        if (!failure || !canvas.clientWidth || !canvas.clientHeight) return;
        for (const mode of ["side", "flicker", "heat"]) Object.assign(buttons[mode], { ariaPressed: `${mode === this.#mode}`, hidden: !(mode === "heat" ? failure.heat : failure.expected) });
        Object.assign(buttons.marks, { ariaPressed: `${this.#showsMarks}`, hidden: !failure.spots.length });
        buttons.worst.hidden = !failure.heat;
        Object.assign(canvas, { width: Math.round(canvas.clientWidth * devicePixelRatio), height: Math.round(canvas.clientHeight * devicePixelRatio) });
        const { panes, columns, width, height, zoom } = this.#layout;
        panes.forEach((pane, index) => {
            const [column, row] = columns > 1 ? [index, 0] : [0, index];
            context.save();
            context.scale(devicePixelRatio, devicePixelRatio);
            context.translate(Math.round(column * width), Math.round(row * height));
            context.beginPath();
            context.rect(column * GAP, row * GAP, width, height);
            context.clip();
            this.#drawPane(context, failure, pane);
            context.restore();
        });
        const { x, y } = this.#pointed, values = failure.valuesAt(x, y);
        const told = values?.map((channels, i) => `${this.#pictures[i].name} ${channels.join(" ")}`) ?? ["true values were kept only near the worst pixel"];
        this.#readout.replaceChildren(...[`${Math.round(zoom * 100)}%`, `pixel ${x}, ${y}`, ...told].map((text) => make("span", {}, `${text} `)));
        this.#readout.classList.toggle("differs", !!values?.[1] && `${values[0]}` !== `${values[1]}`);
    }

    /**
     * @param {number} key
     * @param {() => HTMLCanvasElement} draw
     */
    #layer(key, draw) {
        const layer = this.#layers.get(key) ?? draw();
        this.#layers.set(key, layer);
        return layer;
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Failure} failure
     * @param {Picture} picture
     */
    #drawPane(context, failure, picture) {
        const { width, height, zoom, center } = this.#layout, { image, pixels } = picture, isHeat = picture === failure.heat;
        const left = Math.round(width / 2 - center.x * zoom), top = Math.round(height / 2 - center.y * zoom);
        const put = (/** @type {ImageBitmap | HTMLCanvasElement} */ layer, block = 1) => context.drawImage(layer, left, top, layer.width * block * zoom, layer.height * block * zoom);
        Object.assign(context, { imageSmoothingEnabled: zoom * devicePixelRatio < 2, imageSmoothingQuality: "high" });
        put(isHeat ? this.#layer(0, () => groundOf(failure.actual.pixels)) : image);
        context.imageSmoothingEnabled = false;
        const block = Math.ceil(1 / zoom);
        if (isHeat) put(this.#layer(block, () => pooled(pixels, block)), block);

        if (zoom >= GRID_ZOOM) {
            context.fillStyle = "#0003";
            for (let x = left % zoom; x < width; x += zoom) context.fillRect(Math.round(x), 0, 1, height);
            for (let y = top % zoom; y < height; y += zoom) context.fillRect(0, Math.round(y), width, 1);
        }
        /** @type {(color: string, lineWidth: number) => void} over a dark edge, so that it shows on any ground */
        const stroke = (color, lineWidth) => {
            Object.assign(context, { strokeStyle: "#000a", lineWidth: lineWidth + 2 }).stroke();
            Object.assign(context, { strokeStyle: color, lineWidth }).stroke();
            context.beginPath();
        };
        context.beginPath();
        for (const spot of this.#showsMarks ? failure.spots : [])
            context.roundRect(left + spot.left * zoom - RING_ROOM, top + spot.top * zoom - RING_ROOM,
                (spot.right - spot.left) * zoom + 2 * RING_ROOM, (spot.bottom - spot.top) * zoom + 2 * RING_ROOM, 1.2 * RING_ROOM);
        stroke(MARK_COLOR, 2);
        if (zoom >= GRID_ZOOM) context.rect(left + this.#pointed.x * zoom - 1.5, top + this.#pointed.y * zoom - 1.5, zoom + 4, zoom + 4);
        stroke("#fff", 1);

        const sizes = new Set(this.#pictures.map((each) => `${each.image.width} ${each.image.height}`));
        const label = isHeat ? "wrong pixels, by how far" : sizes.size > 1 ? `${picture.name}, ${image.width} × ${image.height}` : picture.name;
        const [x, y] = [Math.max(left, GAP), Math.max(top - 26, GAP + 4)];
        context.font = "600 12px Inter, system-ui, sans-serif";
        context.roundRect(x + 4, y, context.measureText(label).width + 16, 22, 5);
        Object.assign(context, { fillStyle: "#101011cc" }).fill();
        Object.assign(context, { fillStyle: "#e6e6e9" }).fillText(label, x + 12, y + 15);
    }
}
