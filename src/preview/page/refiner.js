// Keeps one picture up to date: a quick one at once and, while nothing moves, better ones until it is exact.

import { askPicture, pause, STALE } from "./server.js";

/** @import { Picture, Query } from "./types.js" */

const STILL_MS = 120;

export class Refiner {
    #version = 0;
    #isBusy = false;
    #isWanted = true;
    #query;
    #show;
    #fail;

    /**
     * @param {() => Query} query
     * @param {(picture: Picture, isCurrent: boolean) => void} show
     * @param {(error: Error) => void} fail
     */
    constructor(query, show, fail) {
        this.#query = query;
        this.#show = show;
        // A request that the file has overtaken is made again once the page has followed it.
        this.#fail = (/** @type {Error & { status?: number }} */ error) => void (error.status !== STALE && fail(error));
    }

    /** Whatever is being drawn is no longer wanted. */
    stop() {
        this.#isWanted = false;
    }

    /** One quick picture is asked for at a time, so the states that pass meanwhile are never drawn. */
    async update() {
        this.#version++;
        this.#isWanted = true;
        if (this.#isBusy) return;
        this.#isBusy = true;
        let version, picture;
        do {
            version = this.#version;
            picture = await askPicture("quick", this.#query()).catch(this.#fail);
            if (picture && this.#isWanted) this.#show(picture, version === this.#version);
        } while (version !== this.#version);
        this.#isBusy = false;
        if (picture) await this.#refine(version, picture.quality).catch(this.#fail);
    }

    /**
     * @param {number} version
     * @param {Picture["quality"]} quality
     */
    async #refine(version, quality) {
        await pause(STILL_MS);
        while (quality !== "exact" && this.#isWanted && version === this.#version) {
            const picture = await askPicture(quality === "quick" ? "sharp" : "exact", this.#query());
            if (picture && this.#isWanted && version === this.#version) {
                this.#show(picture, true);
                quality = picture.quality;
            }
        }
    }
}
