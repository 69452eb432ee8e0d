// Looking around. The view lies over the scene's camera without changing it, so that inspecting a scene never moves its
// golden image.

import { clamp } from "./dom.js";
import { ID, listOf, withValue } from "./tree.js";
import { cross, dot, plus, roundingFor, unit } from "./vector.js";

/** @import { Eye, Json, Vector } from "./types.js" */

const STEEPEST = 1.55; // radians
const PLACING_KEYS = ["parent", "bone", "rotation", "quaternion", "view", "model_camera"];

/** @type {(a: Vector, b: Vector, angle: number) => Vector} from a toward b, which is square to it */
const turned = (a, b, angle) => a.map((x, i) => x * Math.cos(angle) + b[i] * Math.sin(angle));

export class Orbit {
    /**
     * @param {Eye} eye where it starts
     * @param {Json} camera the scene's
     * @param {number} focus the distance to its centre
     */
    constructor(eye, camera, focus) {
        this.camera = camera ?? {};
        this.eye = eye;
        this.distance = this.firstDistance = focus || 1;
        this.target = plus(eye.position, unit(eye.forward), this.distance);
        this.up = unit(Array.isArray(this.camera.up) && Math.hypot(...this.camera.up) ? this.camera.up : [0, 1, 0]);
        this.pitch = clamp(Math.asin(clamp(dot(unit(eye.forward), this.up), -1, 1)), -STEEPEST, STEEPEST);
        // Both are level. Taken from the eye, they hold for left-handed axes too.
        const level = plus(eye.forward, this.up, -dot(eye.forward, this.up));
        this.ahead = unit(Math.hypot(...level) > 1e-4 ? level : cross(this.up, eye.right));
        const side = cross(this.ahead, this.up);
        this.right = dot(side, eye.right) < 0 ? side.map((x) => -x) : side;
    }

    /**
     * As if the scene were dragged, by these shares of the picture's height.
     * @param {number} right
     * @param {number} down
     */
    turn(right, down) {
        const yaw = Math.PI * right;
        [this.ahead, this.right] = [turned(this.ahead, this.right, yaw), turned(this.right, this.ahead, -yaw)];
        this.pitch = clamp(this.pitch - Math.PI * down, -STEEPEST, STEEPEST);
    }

    /**
     * @param {number} right
     * @param {number} down
     */
    pan(right, down) {
        const height = this.#height();
        this.target = plus(plus(this.target, this.right, -right * height), turned(this.up, this.ahead, -this.pitch), down * height);
    }

    /** @param {number} factor above 1 moves away */
    zoom(factor) {
        this.distance = clamp(this.distance * factor, this.firstDistance / 200, this.firstDistance * 200);
    }

    /** How much the picture spans at the target. */
    #height() {
        return (2 / this.eye.lens[1]) * (this.eye.orthographic ? this.distance / this.firstDistance : this.distance);
    }

    /** @type {(doc: Json) => Json} the document with this view as its camera */
    over(doc) {
        const { camera, eye } = this, tidy = roundingFor(this.distance);
        const back = eye.orthographic ? this.firstDistance : this.distance;
        /** @type {Record<string, Json>} */
        const keys = Object.fromEntries(PLACING_KEYS.filter((key) => camera[key] != null).map((key) => [key, undefined]));
        keys.position = plus(this.target, turned(this.ahead, this.up, this.pitch), -back).map(tidy);
        keys.target = this.target.map(tidy);
        if (!camera.projection) {
            if (eye.orthographic) keys.ortho_height = tidy(this.#height());
            else if (camera.model_camera != null) keys.fov = (360 / Math.PI) * Math.atan(1 / eye.lens[1]);
            // Planes that were fitted to one view would cut into another.
            if (eye.near > back / 20) keys.near = Math.max(tidy(back / 20), 1e-6);
            if (eye.far !== null && (back > this.firstDistance || camera.model_camera != null))
                keys.far = tidy(eye.far + Math.max(back - this.firstDistance, 0));
        }
        for (const [key, value] of Object.entries(keys)) doc = withValue(doc, ["camera", key], value);
        // So would the end of a sun's shadows.
        for (const light of back > 1.001 * this.firstDistance ? listOf(doc.lights) : [])
            if (typeof light.shadow?.distance === "number" && !light.shadow.matrices)
                doc = withValue(doc, ["lights", ...listOf(light[ID]), "shadow", "distance"], tidy(light.shadow.distance + back - this.firstDistance));
        return doc;
    }
}
