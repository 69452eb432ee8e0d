// The host's half in the page: it gives the adapter a canvas, and reads back what the engine drew there.
import { canvasPixels, profileOf } from "./read_back.js";

/** @type {{draw(request: object): Promise<void | {skip?: string, floats?: Float32Array}>}} */
let adapter;

/** @param {string} path from the site's top */
function load(path) {
    return import(new URL(path, location.href).href);
}

/** @param {WebGL2RenderingContext} gl */
function release(gl) {
    gl.getExtension("WEBGL_lose_context")?.loseContext();
}

function deviceProfile() {
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl) throw new Error("Chromium has no WebGL 2 here\n  check TOUCHSTONE_CHROMIUM_FLAGS, or unset it to draw with SwiftShader");
    const profile = profileOf(gl);
    release(gl);
    return profile;
}

/** Runs the user's script before the engine loads, and passes each shader's text through its `editShader`. */
export async function start() {
    const { editShader } = await load("script.js");
    for (const { prototype } of editShader ? [WebGLRenderingContext, WebGL2RenderingContext] : []) {
        const { shaderSource } = prototype;
        /** @this {WebGLRenderingContext} @param {WebGLShader} shader @param {string} text */
        prototype.shaderSource = function (shader, text) {
            const stage = this.getShaderParameter(shader, this.SHADER_TYPE) === this.VERTEX_SHADER ? "vertex" : "fragment";
            shaderSource.call(this, shader, editShader(text, stage));
        };
    }
    adapter = await load("adapter/adapter.js");
    return deviceProfile();
}

/** A canvas that keeps its picture until it is read. @param {number} width @param {number} height */
function keptCanvas(width, height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const getContext = canvas.getContext.bind(canvas);
    /** @type {{canvas: HTMLCanvasElement, gl?: WebGL2RenderingContext}} */
    const kept = { canvas };
    canvas.getContext = (/** @type {string} */ type, /** @type {any} */ options) => {
        const context = /** @type {any} */ (getContext(type, { ...options, preserveDrawingBuffer: true }));
        kept.gl ??= context ?? undefined;
        return context;
    };
    return kept;
}

/** @param {WebGL2RenderingContext | undefined} gl @param {number} width @param {number} height */
function readCanvas(gl, width, height) {
    if (!gl?.readPixels) throw new Error("the adapter made no WebGL context on its canvas");
    const pixels = canvasPixels(gl);
    if (gl.drawingBufferWidth !== width || ![height, height + (height % 2)].includes(gl.drawingBufferHeight))
        throw new Error(`the canvas is ${gl.drawingBufferWidth}x${gl.drawingBufferHeight}, but the picture is ${width}x${height}`);
    return pixels.subarray(-4 * width * height);
}

/** @param {Uint8Array | Float32Array} pixels */
function base64(pixels) {
    const bytes = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
    let text = "";
    for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
    return btoa(text);
}

/** @param {{base: string, pass: string, width: number, height: number}} request */
export async function draw(request) {
    const { base, width, height } = request;
    const frame = await (await fetch(`${base}frame.json`)).json();
    const kept = keptCanvas(width, height);
    try {
        const { skip, floats } = (await adapter.draw({ ...request, canvas: kept.canvas, frame })) ?? {};
        if (skip) return { skip };
        if (floats) return { floats: true, pixels: base64(floats.subarray(-4 * width * height)) };
        const pixels = base64(readCanvas(kept.gl, width, height));
        const premultiplied = kept.gl?.getContextAttributes()?.premultipliedAlpha;
        return { pixels, alpha: frame.background[3] >= 1 ? "none" : premultiplied ? "premultiplied" : "straight" };
    } finally {
        if (kept.gl?.readPixels) release(kept.gl); // a page may hold only a few
    }
}
