// Textures as the GPU holds them, mip levels and all.
import { ddsFile } from "../../web/read_back.js";
import { multiply } from "./session.js";

const WRAPS = ["clamp", "repeat", "mirror"];

// The engine's sampling modes.
const TRILINEAR = 3, NEAREST = 7, BILINEAR = 12, NEAREST_WHEN_ENLARGED = [1, 4, 5, 6, NEAREST, 8];

/** @param {any} texture */
function isMipmapped(texture) {
    const internal = texture.getInternalTexture();
    return Boolean(internal.useMipMaps ?? internal.generateMipMaps);
}

/** Gives a texture the nearest filter that we have. @param {import("./session.js").Session} session @param {any} texture */
export function settleFilter(session, texture) {
    const mode = texture.samplingMode;
    if (texture.isCube || !texture.getInternalTexture() || !isMipmapped(texture) || [TRILINEAR, NEAREST, BILINEAR].includes(mode)) return;
    session.change(() => texture.updateSamplingMode(NEAREST_WHEN_ENLARGED.includes(mode) ? NEAREST : TRILINEAR), () => texture.updateSamplingMode(mode),
        `the sampling mode of the texture ${String(texture.name).slice(0, 60)}`);
}

/** @param {import("./session.js").Session} session @param {any} texture @param {boolean} [opaque] */
function fileOf(session, texture, opaque = false) {
    const internal = texture.getInternalTexture(), srgb = Boolean(internal._useSRGBBuffer), cube = Boolean(texture.isCube);
    const isFloat = internal.type !== 0 && internal.type !== -1;
    return session.once(["texture", internal.uniqueId, opaque], () => {
        const held = { handle: internal._hardwareTexture.underlyingResource, width: internal.width, height: internal.height, cube,
            mipmapped: cube ? internal.samplingMode === TRILINEAR && (isMipmapped(texture) || texture._prefiltered) : isMipmapped(texture) };
        return { file: session.folder.addFile("dds", ddsFile(session.engine._gl, held, isFloat ? "float" : srgb ? "srgb" : "bytes", opaque)), srgb };
    });
}

/** A texture's matrix as our keys, or null if it shears. @param {any} texture */
export function placementOf(texture) {
    const m = texture.getTextureMatrix().m, angle = Math.atan2(-m[1], m[0]), cos = Math.cos(angle), sin = Math.sin(angle);
    const tiling = [Math.hypot(m[0], m[1]), m[4] * sin + m[5] * cos];
    return Math.abs(m[4] * cos - m[5] * sin) > 1e-5 * Math.abs(tiling[1]) ? null : { tiling, rotation: angle * 180 / Math.PI, uv_offset: [m[8], m[9]] };
}

/** @param {import("./session.js").Session} session @param {any} texture @param {{channel?: string, opaque?: boolean}} [reading] */
export function mapOf(session, texture, { channel, opaque } = {}) {
    const mode = texture.samplingMode, isTrilinear = mode === TRILINEAR && isMipmapped(texture);
    const filter = NEAREST_WHEN_ENLARGED.includes(mode) ? "nearest" : !isTrilinear ? "bilinear" : texture.anisotropicFilteringLevel > 1 ? "anisotropic" : "trilinear";
    return { ...fileOf(session, texture, opaque), filter, wrap: [WRAPS[texture.wrapU], WRAPS[texture.wrapV]], uv: texture.coordinatesIndex + 1, ...placementOf(texture), channel };
}

/** babylon_pbr.glsl's uniforms for an environment that the engine has filtered. @param {import("./session.js").Session} session @param {any} texture @param {any} defines */
export function environmentOf(session, texture, defines) {
    const harmonics = defines.USESPHERICALFROMREFLECTIONMAP && texture.sphericalPolynomial?.preScaledHarmonics;
    const turn = multiply(texture.getReflectionTextureMatrix().m, session.toOurs);
    return {
        environment: fileOf(session, texture),
        gamma_environment: Boolean(defines.GAMMAREFLECTION),
        to_environment: [0, 1, 2, 4, 5, 6, 8, 9, 10].map((i) => (i % 4 === 2 && defines.REFLECTIONMAP_OPPOSITEZ ? -turn[i] : turn[i])),
        environment_levels: [texture.lodGenerationScale, texture.lodGenerationOffset],
        harmonics: harmonics ? ["00", "1_1", "10", "11", "2_2", "2_1", "20", "21", "22"].map((band) => harmonics[`l${band}`].asArray()) : undefined,
    };
}
