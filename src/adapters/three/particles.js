// Each particle is a Sprite.
import * as THREE from "three";
import { particleOf } from "../web/export.js";
import { colorOf } from "./lights.js";
import { loadMap } from "./textures.js";

/** @type {Record<string, number>} */
const FACTORS = {
    zero: THREE.ZeroFactor,
    one: THREE.OneFactor,
    src_alpha: THREE.SrcAlphaFactor,
    one_minus_src_alpha: THREE.OneMinusSrcAlphaFactor,
    dst_alpha: THREE.DstAlphaFactor,
    one_minus_dst_alpha: THREE.OneMinusDstAlphaFactor,
};

/** A sprite's v rises upward, and ours downward. @param {any} texture @param {any} keys @param {number[]} offset */
function moved(texture, keys, [u, v]) {
    const [a, b, c, d, e, f] = keys.texture.transform, [across, down] = keys.tiling;
    const copy = Object.assign(texture.clone(), { matrixAutoUpdate: false });
    copy.matrix.set(a, c, e, b, d, f, 0, 0, 1).multiply(new THREE.Matrix3(across, 0, u, 0, -down, v + down, 0, 0, 1));
    return copy;
}

/** @param {any} scene @param {string} base @param {any} frame @param {number} order the first free `renderOrder` */
export async function addParticles(scene, base, frame, order) {
    for (const system of frame.particles) {
        const keys = frame.materials[system.material], texture = keys.texture && await loadMap(base, frame, keys.texture);
        for (let i = 0; i < system.count; i++) {
            const { position, size, radians, tint, offset } = particleOf(frame, system, i);
            const sprite = new THREE.Sprite(new THREE.SpriteMaterial({
                color: colorOf(tint),
                opacity: tint[3],
                map: texture && moved(texture, keys, offset),
                rotation: radians,
                depthWrite: false,
                blending: THREE.CustomBlending,
                blendSrc: FACTORS[keys.blend[0]],
                blendDst: FACTORS[keys.blend[1]],
            }));
            sprite.position.fromArray(position);
            sprite.scale.setScalar(size);
            sprite.renderOrder = order++;
            scene.add(sprite);
        }
    }
}
