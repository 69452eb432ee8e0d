// What a capture module hands back: a scene, its picture and its files, for `touchstone test FOLDER --pictures FOLDER`.
import { crc32, joined, pngFile } from "./pictures.js";
import { canvasPixels, profileOf } from "./read_back.js";

/** @param {number} size in bytes @param {number[]} values */
function littleEndian(size, ...values) {
    return values.flatMap((value) => Array.from({ length: size }, (_, i) => (value >>> (8 * i)) & 255));
}

export class CaptureFolder {
    /** By their paths in the folder. @type {Map<string, Uint8Array>} */
    files = new Map();
    /** What the picture was drawn without, since it cannot be judged. @type {string[]} */
    leftOut = [];
    /** Materials that are in the picture, and whose pixels are not judged. @type {string[]} */
    ignoredMaterials = [];
    /** @type {{pixels: Uint8Array, width: number, height: number, samples: number, profile: object} | undefined} */
    #picture;

    /** @param {string} name of the scene and its picture */
    constructor(name) {
        if (!/^\w[\w-]*$/.test(name)) throw new Error(`"${name}" cannot name a capture: use letters, digits, _ and -`);
        this.name = name;
    }

    /** Returns the path by which the scene names it. @param {string} extension @param {Uint8Array} bytes */
    addFile(extension, bytes) {
        const path = `${this.name}/${this.files.size}.${extension}`;
        this.files.set(path, bytes);
        return path;
    }

    /** @param {string} what */
    leaveOut(what) {
        if (!this.leftOut.includes(what)) this.leftOut.push(what);
    }

    /** Call it as soon as the frame is drawn. @param {WebGL2RenderingContext} gl */
    takePicture(gl) {
        const pixels = canvasPixels(gl), samples = Math.max(gl.getParameter(gl.SAMPLES), 1);
        this.#picture = { pixels, width: gl.drawingBufferWidth, height: gl.drawingBufferHeight, samples, profile: profileOf(gl) };
    }

    /** Adds the picture and the scene. @param {Record<string, any>} scene our keys, but for `image` and `test` */
    async finish(scene) {
        if (!this.#picture) throw new Error("the engine drew no frame");
        const { pixels, width, height, samples, profile } = this.#picture;
        // A verdict names the materials that it ignores, so each thing that was left out gets one, which nothing uses.
        const materials = { ...Object.fromEntries(this.leftOut.map((what) => [what, {}])), ...scene.materials };
        const ignored = [...this.ignoredMaterials, ...this.leftOut];
        const test = { profile: this.addFile("json", joined([JSON.stringify(profile)])), ignore_materials: ignored };
        const members = Object.entries({ image: { width, height, samples }, test, ...scene, materials }).filter(([, value]) => value !== undefined);
        this.files.set(`${this.name}.json`, joined([`{\n${members.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")}\n}\n`]));
        this.files.set(`${this.name}.png`, await pngFile(pixels, width, height, "none"));
        for (const what of this.leftOut) console.warn(`touchstone: ${this.name} is drawn without ${what}`);
        for (const what of this.ignoredMaterials) console.warn(`touchstone: ${this.name} leaves out the material ${what}`);
        return this;
    }

    /** The files as a ZIP archive, uncompressed. */
    zip() {
        /** @type {Uint8Array[]} */
        const entries = [], index = [];
        let start = 0;
        for (const [path, bytes] of this.files) {
            const fields = [...littleEndian(2, 10, 0, 0, 0, 33), ...littleEndian(4, crc32(bytes), bytes.length, bytes.length), ...littleEndian(2, path.length, 0)];
            index.push(joined(["PK\x01\x02\x0a\0", fields, new Uint8Array(10), littleEndian(4, start), path]));
            entries.push(joined(["PK\x03\x04", fields, path, bytes]));
            start += entries[entries.length - 1].length;
        }
        const list = joined(index);
        return joined([...entries, list, "PK\x05\x06", littleEndian(2, 0, 0, index.length, index.length), littleEndian(4, list.length, start), "\0\0"]);
    }

    /** Has the browser save that archive. */
    download() {
        const href = URL.createObjectURL(new Blob([this.zip()], { type: "application/zip" }));
        Object.assign(document.createElement("a"), { href, download: `${this.name}.zip` }).click();
    }
}
