// Textures, the environment and the picture behind glass, as the GPU holds them.
import * as THREE from "three";
import { pfmFile } from "../../web/pictures.js";
import { ddsFile } from "../../web/read_back.js";

/** @typedef {import("./session.js").Session} Session */

const { radToDeg } = THREE.MathUtils;
const WRAPS = new Map([[THREE.RepeatWrapping, "repeat"], [THREE.ClampToEdgeWrapping, "clamp"], [THREE.MirroredRepeatWrapping, "mirror"]]);

/** Returns the file of its linear light. @param {Session} at @param {{width: number, height: number}} size @param {any} scene @param {any} camera */
export function addDrawing({ renderer, folder }, { width, height }, scene, camera) {
    const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType }), pixels = new Float32Array(4 * width * height);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, width, height, pixels);
    renderer.setRenderTarget(null);
    target.dispose();
    return folder.addFile("pfm", pfmFile(new Uint8Array(pixels.buffer), width, height));
}

/** @param {any} texture @returns {{width: number, height: number}} */
function sizeOf({ image }) {
    const first = image?.[0]?.image ?? image?.[0] ?? image ?? {}; // a cube has six
    return { width: first.videoWidth || first.naturalWidth || first.displayWidth || first.width || 1,
             height: first.videoHeight || first.naturalHeight || first.displayHeight || first.height || 1 };
}

/** @param {Session} at @param {any} texture @param {boolean} mipmapped @param {"float" | "srgb" | "bytes"} format */
function fileOf(at, texture, mipmapped, format) {
    return at.once([texture.source.uuid, mipmapped, texture.flipY, texture.premultiplyAlpha, format].join(), () => {
        const { renderer } = at, cube = !!texture.isCubeTexture;
        renderer.initTexture(texture);
        const bytes = ddsFile(renderer.getContext(), { handle: renderer.properties.get(texture).__webglTexture, ...sizeOf(texture), mipmapped, cube }, format);
        renderer.resetState();
        return at.folder.addFile("dds", bytes);
    });
}

/** @param {Session} at @param {any} texture */
export function mapOf(at, texture) {
    const { minFilter, magFilter, type } = texture,
        hasLevels = minFilter !== THREE.NearestFilter && minFilter !== THREE.LinearFilter && (texture.generateMipmaps || texture.mipmaps?.length > 1);
    const floats = type === THREE.FloatType || type === THREE.HalfFloatType, srgb = !floats && texture.colorSpace === THREE.SRGBColorSpace;
    // A video is decoded from sRGB in the shader, so it is read as it stands.
    const file = fileOf(at, texture, hasLevels, floats ? "float" : srgb && !texture.isVideoTexture ? "srgb" : "bytes");
    const pick = (/** @type {number[]} */ ...nearest) => (nearest.includes(minFilter) ? "nearest" : "linear");
    const [a, b, , c, d, , u, v] = texture.matrix.elements, turn = a || b ? Math.atan2(-b, a) : Math.atan2(c, d);
    return {
        file, srgb,
        filter: !hasLevels ? "bilinear" : texture.anisotropy > 1 && magFilter === THREE.LinearFilter ? "anisotropic" : "trilinear",
        mag_filter: magFilter === THREE.NearestFilter ? "nearest" : "linear",
        min_filter: pick(THREE.NearestFilter, THREE.NearestMipmapNearestFilter, THREE.NearestMipmapLinearFilter),
        mip_filter: hasLevels ? pick(THREE.NearestMipmapNearestFilter, THREE.LinearMipmapNearestFilter) : undefined,
        wrap: [WRAPS.get(texture.wrapS), WRAPS.get(texture.wrapT)],
        uv: texture.channel + 1,
        tiling: [Math.hypot(a, b), c * Math.sin(turn) + d * Math.cos(turn)],
        rotation: radToDeg(turn),
        uv_offset: [u, v],
    };
}

/** The preset's uniforms for the cube that the engine has prefiltered for a material, if any. @param {Session} at @param {any} material */
export function environmentOf(at, material) {
    const cube = at.renderer.properties.get(material).envMap, { scene } = at;
    if (!cube?.isPMREMTexture) return undefined;
    const turn = new THREE.Matrix4().makeRotationFromEuler(material.envMap ? material.envMapRotation : scene.environmentRotation).transpose();
    if (!cube.isRenderTargetTexture) turn.premultiply(new THREE.Matrix4().makeScale(-1, 1, 1));
    return {
        environment: { file: fileOf(at, cube, true, "float") },
        to_environment: new THREE.Matrix3().setFromMatrix4(turn).toArray(),
        environment_intensity: material.envMap ? material.envMapIntensity : scene.environmentIntensity,
        last_level: (cube.isCompressedCubeTexture ? cube.image[0] : cube).mipmaps.length - 1,
    };
}

/** The picture that the engine has just drawn for its glass to refract, if this glass is in view. @param {Session} at @param {any} material */
export function behindGlassOf(at, material) {
    const picture = at.renderer.properties.get(material).uniforms?.transmissionSamplerMap?.value;
    return picture ? { file: fileOf(at, picture, true, "float"), wrap: "clamp" } : undefined;
}
