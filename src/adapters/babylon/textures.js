// The export's own textures, with our mip levels, since drivers build different ones.
import { loadLevels } from "../web/export.js";
import { Constants, RawTexture, Texture } from "./engine.js";

/** @type {Record<string, number>} */
const WRAPS = { repeat: Texture.WRAP_ADDRESSMODE, clamp: Texture.CLAMP_ADDRESSMODE, mirror: Texture.MIRROR_ADDRESSMODE };
/** @type {Record<string, number>} */
const UNMIPPED = { nearest: Texture.NEAREST_NEAREST, bilinear: Texture.LINEAR_LINEAR };

/** @param {any} ours @param {ArrayBuffer} data */
function texelsOf(ours, data) {
    return ours.format === "rgba32f" ? new Float32Array(data) : new Uint8Array(data);
}

/** @param {any} texture @param {string} base @param {any} ours an item of frame.json's `textures`, if it has one @param {string} filter */
export async function giveOurLevels(texture, base, ours, filter) {
    texture.anisotropicFilteringLevel = filter === "anisotropic" ? 16 : 1;
    if (!ours || filter in UNMIPPED) return;
    const internal = texture.getInternalTexture();
    (await loadLevels(base, ours)).forEach(({ data, width, height }, level) =>
        level > 0 && internal.getEngine().updateTextureData(internal, texelsOf(ours, data), 0, 0, width, height, 0, level));
}

/** One of frame.json's maps, which scene.gltf lacks. @param {any} scene @param {string} base @param {any} frame @param {any} map @param {any} keys its material's */
export async function loadMap(scene, base, frame, map, { tiling, uv_offset: [u, v] }) {
    const ours = frame.textures[map.texture], [{ data }] = await loadLevels(base, ours);
    const type = ours.format === "rgba32f" ? Constants.TEXTURETYPE_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE;
    const texture = RawTexture.CreateRGBATexture(texelsOf(ours, data), ours.width, ours.height, scene, !(map.filter in UNMIPPED), false,
        UNMIPPED[map.filter] ?? Texture.TRILINEAR_SAMPLINGMODE, type, 0, ours.format === "srgb8_alpha8");
    const [a, b, c, d, e, f] = map.transform, matrix = texture.getTextureMatrix().clone();
    matrix.setRowFromFloats(0, a * tiling[0], b * tiling[0], 0, 0).setRowFromFloats(1, c * tiling[1], d * tiling[1], 0, 0);
    matrix.setRowFromFloats(2, a * u + c * v + e, b * u + d * v + f, 1, 0);
    await giveOurLevels(texture, base, ours, map.filter);
    return Object.assign(texture, {
        gammaSpace: false, wrapU: WRAPS[map.wrap_u], wrapV: WRAPS[map.wrap_v], coordinatesIndex: map.uv - 1, getTextureMatrix: () => matrix,
    });
}
