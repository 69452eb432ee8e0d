// One capture on its way: the settings that it has changed, and the named entries of its scene.
import { CaptureFolder } from "../../web/capture_folder.js";

/** Of two matrices that are listed column by column, as the engine's are in memory. @param {ArrayLike<number>} a @param {ArrayLike<number>} b */
export function multiply(a, b) {
    return Array.from({ length: 16 }, (_, i) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (i % 4)] * b[i - (i % 4) + k], 0));
}

export class Session {
    /** @type {(() => void)[]} */
    #undoings = [];
    /** @type {Record<string, Map<string, object | null>>} */
    #entries = { objects: new Map(), lights: new Map(), materials: new Map(), meshes: new Map() };
    /** @type {Map<string, any>} */
    #made = new Map();

    /** @param {any} scene @param {any} camera @param {string} name */
    constructor(scene, camera, name) {
        this.scene = scene;
        this.camera = camera;
        this.engine = scene.getEngine();
        this.folder = new CaptureFolder(name);
        /** From the engine's world to ours, which is right-handed, and back. */
        this.toOurs = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, scene.useRightHandedSystem ? 1 : -1, 0, 0, 0, 0, 1];
    }

    /** Changes a setting until the capture ends. @param {any} owner @param {string} key @param {any} value @param {string} [what] is thereby left out */
    set(owner, key, value, what) {
        const before = owner[key];
        if (before === value || (!before && !value)) return;
        this.change(() => (owner[key] = value), () => (owner[key] = before), what);
    }

    /** @param {() => void} act @param {() => void} undo @param {string} [what] is thereby left out */
    change(act, undo, what) {
        act();
        this.#undoings.push(undo);
        if (what) this.folder.leaveOut(what);
    }

    restore() {
        for (const undo of this.#undoings.reverse()) undo();
        this.engine.wipeCaches(true);
    }

    /** @template T @param {any[]} key @param {() => T} make @returns {T} */
    once(key, make) {
        const text = JSON.stringify(key);
        if (!this.#made.has(text)) this.#made.set(text, make());
        return this.#made.get(text);
    }

    /** Returns the name under which it stands. @param {string} list @param {string} wanted @param {object | null} [entry] */
    uniqueName(list, wanted, entry = null) {
        const stem = String(wanted || "unnamed"), tally = this.once(["tally", list, stem], () => ({ count: 0 }));
        let name;
        do name = ++tally.count === 1 ? stem : `${stem} ${tally.count}`;
        while (this.#entries[list].has(name));
        this.#entries[list].set(name, entry);
        return name;
    }

    /** @param {string} list */
    entries(list) {
        return Object.fromEntries(this.#entries[list]);
    }

    /** @param {{r: number, g: number, b: number}} color as the engine encodes it */
    toLinear({ r, g, b }) {
        const exact = (/** @type {number} */ code) => (code <= 0.04045 ? code / 12.92 : ((code + 0.055) / 1.055) ** 2.4);
        return [r, g, b].map((code) => (this.engine.useExactSrgbConversions ? exact(code) : code ** 2.2));
    }

    /** @param {{x: number, y: number, z: number}} vector */
    vectorOf({ x, y, z }) {
        return [x, y, z * this.toOurs[10]];
    }
}
