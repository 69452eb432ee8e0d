// The export's own textures, with our mip levels.
import * as THREE from "three";
import { loadLevels } from "../web/export.js";

/** @param {{data: ArrayBufferView, width: number, height: number}[]} levels @param {object} settings */
export function textureOf(levels, settings) {
    const texture = new THREE.DataTexture(levels[0].data, levels[0].width, levels[0].height);
    const mipmaps = levels.length > 1 ? levels : [];
    return Object.assign(texture, { mipmaps, magFilter: THREE.LinearFilter, needsUpdate: true }, settings);
}

/** One of frame.json's maps, but for its transform. @param {string} base @param {any} frame @param {any} map */
export async function loadMap(base, frame, map) {
    /** @type {Record<string, number>} */
    const wraps = { repeat: THREE.RepeatWrapping, clamp: THREE.ClampToEdgeWrapping, mirror: THREE.MirroredRepeatWrapping };
    const ours = frame.textures[map.texture], isFloat = ours.format === "rgba32f";
    const levels = await loadLevels(base, ours), filter = map.filter === "nearest" ? THREE.NearestFilter : THREE.LinearFilter;
    return textureOf(levels.map((level) => ({ ...level, data: isFloat ? new Float32Array(level.data) : new Uint8Array(level.data) })), {
        type: isFloat ? THREE.FloatType : THREE.UnsignedByteType,
        colorSpace: ours.format === "srgb8_alpha8" ? THREE.SRGBColorSpace : THREE.NoColorSpace,
        wrapS: wraps[map.wrap_u],
        wrapT: wraps[map.wrap_v],
        magFilter: filter,
        minFilter: map.filter === "nearest" || map.filter === "bilinear" ? filter : THREE.LinearMipmapLinearFilter,
        anisotropy: map.filter === "anisotropic" ? 16 : 1,
    });
}
