// A capture on its way: its folder, and what is to be put back in the user's scene.
import { CaptureFolder } from "../../web/capture_folder.js";

/** @param {any} thing */
export const label = (thing) => thing.name || `${thing.type} ${thing.id}`;
/** @param {any} object @returns {any[]} */
export const materialsOf = (object) => [object.material ?? []].flat().filter((material) => material?.visible);
/** @param {any} material */
export const isLit = (material) => material.isMeshStandardMaterial || material.isMeshLambertMaterial || material.isMeshPhongMaterial;
/** @param {any} color @param {number} factor */
export const times = (color, factor) => color.toArray().map((/** @type {number} */ x) => x * factor);

export class Session {
    /** @param {any} renderer @param {any} scene @param {any} camera @param {string} name */
    constructor(renderer, scene, camera, name) {
        this.renderer = renderer, this.scene = scene, this.camera = camera;
        this.folder = new CaptureFolder(name);
        /** @type {(() => void)[]} */ this.undo = [];
        /** @type {Map<any, any>} */ this.made = new Map();
        /** @type {Record<string, any>} */ this.meshes = {};
        /** @type {Record<string, any>} */ this.materials = {};
        /** @type {Set<string>} */ this.names = new Set();
    }

    /** Changes a setting until the capture ends. @param {any} owner @param {string} key @param {any} value @param {string} [what] is thereby left out */
    change(owner, key, value, what) {
        const before = owner[key];
        if (before === undefined || before === value || (value === null && before.length === 0)) return;
        const set = (/** @type {any} */ now) => Object.assign(owner, { [key]: now }, owner.isMaterial && { needsUpdate: true });
        set(value);
        this.undo.push(() => set(before));
        if (what) this.folder.leaveOut(what);
    }

    /** Its children stay. @param {any} object @param {string} why */
    hide(object, why) {
        this.change(object.layers, "mask", 0, `${label(object)} (${why})`);
    }

    /** @template T @param {any} key @param {() => T} make @returns {T} */
    once(key, make) {
        if (!this.made.has(key)) this.made.set(key, make());
        return this.made.get(key);
    }

    /** @param {string} wanted */
    uniqueName(wanted) {
        let name = wanted;
        for (let n = this.names.size; this.names.has(name); n++) name = `${wanted} (${n})`;
        this.names.add(name);
        return name;
    }

    /** All that the camera's layers show. @returns {any[]} */
    shown() {
        /** @type {any[]} */
        const objects = [];
        this.scene.traverseVisible((/** @type {any} */ object) => object.layers.test(this.camera.layers) && objects.push(object));
        return objects;
    }
}
