// What the adapter and the capture both know of touchstone's side.
import * as THREE from "three";

export const CUBE_BORDER = 24; // texels that each face of our shadow cubes has beyond its 90°
export const MOST_HEMISPHERES = 4; // that the preset reflects

/** By `post.tonemap`. @type {Record<string, number>} */
export const TONE_MAPS = {
    none: THREE.LinearToneMapping,
    reinhard: THREE.ReinhardToneMapping,
    aces: THREE.ACESFilmicToneMapping,
    neutral: THREE.NeutralToneMapping,
    agx: THREE.AgXToneMapping,
};
