// Each system of particles is a mesh of squares that face the camera, with an unlit PBRMaterial.
import { lacksForParticles, particleOf } from "../web/export.js";
import { Constants, Mesh, PBRMaterial, VertexData } from "./engine.js";
import { loadMap } from "./textures.js";

/** @type {Record<string, number>} */
const BLENDS = {
    "one,one": Constants.ALPHA_ONEONE,
    "src_alpha,one": Constants.ALPHA_ADD,
    "src_alpha,one_minus_src_alpha": Constants.ALPHA_COMBINE,
};
const CORNERS = [[0, 0], [0, 1], [1, 1], [1, 0]];

/** @param {any} frame @returns {import("../web/export.js").Lack[]} */
export function lacksForSprites(frame) {
    const blends = frame.particles.map((/** @type {any} */ system) => String(frame.materials[system.material].blend));
    return [...lacksForParticles(frame), ...blends.map((/** @type {string} */ blend) => [`the blend ${blend}`, !(blend in BLENDS)])];
}

/** @param {any} frame @param {any} system */
function squaresOf(frame, system) {
    const { view } = frame.camera, { tiling } = frame.materials[system.material];
    /** @type {any} */
    const squares = Object.assign(new VertexData(), { positions: [], uvs: [], colors: [], indices: [] });
    for (let i = 0; i < system.count; i++) {
        const { position, size, radians, tint, offset } = particleOf(frame, system, i), cos = size * Math.cos(radians), sin = size * Math.sin(radians);
        for (const [u, v] of CORNERS) {
            const right = cos * (u - 0.5) - sin * (0.5 - v), up = sin * (u - 0.5) + cos * (0.5 - v);
            squares.positions.push(...position.map((middle, axis) => middle + right * view[4 * axis] + up * view[4 * axis + 1]));
            squares.uvs.push(u * tiling[0] + offset[0], v * tiling[1] + offset[1]);
            squares.colors.push(...tint);
        }
        squares.indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner));
    }
    return squares;
}

/** @param {any} scene @param {string} base @param {any} frame */
export async function addParticles(scene, base, frame) {
    for (const system of frame.particles.filter((/** @type {any} */ { count }) => count > 0)) {
        const keys = frame.materials[system.material];
        const texture = keys.texture && await loadMap(scene, base, frame, keys.texture, { tiling: [1, 1], uv_offset: [0, 0] });
        const material = Object.assign(new PBRMaterial(keys.name, scene), {
            unlit: true, backFaceCulling: false, albedoTexture: texture && Object.assign(texture, { hasAlpha: true }), useAlphaFromAlbedoTexture: true,
            transparencyMode: PBRMaterial.MATERIAL_ALPHABLEND, alphaMode: BLENDS[String(keys.blend)],
        });
        const mesh = new Mesh(keys.name, scene);
        squaresOf(frame, system).applyToMesh(Object.assign(mesh, { material, hasVertexAlpha: true, alphaIndex: mesh.uniqueId }));
    }
}
