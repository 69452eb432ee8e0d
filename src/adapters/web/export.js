// Reading an export (docs/export.md), for the adapters of all web engines.

/** Something that a scene may ask for and an engine cannot draw, with whether this scene does. @typedef {[string, any]} Lack */

/** What no engine's own canvas offers. @param {any} frame @returns {Lack[]} */
export function lacksOfAnyCanvas({ image, post, camera, probes, gbuffer, lights }) {
    return [
        [`${image.samples} samples on its canvas`, image.samples !== 1 && image.samples !== 4],
        ["shading at each sample", image.samples > 1 && image.shading !== "center"],
        ...["bloom", "motion_blur", "lut"].map((key) => /** @type {Lack} */ ([`post.${key}`, post[key]])),
        ["post.effects", post.effects?.length],
        ["a camera's shutter", camera.shutter],
        ["a light's cookie", lights.some((/** @type {any} */ light) => light.cookie)],
        ["a mirrored camera", camera.mirrored],
        ["reflection probes", probes.length],
        ["the packed G-buffer", gbuffer !== "float"],
    ];
}

/** @param {any} keys a material of frame.json @param {string[]} lacking @param {string[]} [inexact] as its glTF material lists @returns {Lack} */
export function lackOfMaterial(keys, lacking, inexact = []) {
    const asked = [...inexact, ...lacking.filter((key) => (Array.isArray(keys[key]) ? keys[key].length : keys[key]))];
    if (keys.shader?.length > 1) asked.push("shader");
    return [`the ${asked.join(", ")} of the material ${keys.name}`, asked.length];
}

/** @param {any} frame @returns {Lack[]} */
export function lacksForParticles({ particles, materials }) {
    return particles.map((/** @type {any} */ { material }) =>
        lackOfMaterial(materials[material], ["soft", "lit", "mask_map", "flipbook", "stretch", "flip_v", "gradient"]));
}

/** A texture's mip levels. @param {string} base @param {any} ours an item of frame.json's `textures` */
export async function loadLevels(base, ours) {
    const file = await (await fetch(base + ours.file)).arrayBuffer();
    let end = ours.offset;
    return Array.from({ length: ours.levels }, (_, level) => {
        const width = Math.max(ours.width >> level, 1), height = Math.max(ours.height >> level, 1), start = end;
        end += width * height * (ours.format === "rgba32f" ? 16 : 4);
        return { data: file.slice(start, end), width, height };
    });
}

/** One particle, with its tint and the shift of its UVs worked out as a game's own code would. @param {any} frame @param {any} system @param {number} i */
export function particleOf(frame, system, i) {
    const keys = frame.materials[system.material];
    // A field that is the same for all holds one value.
    const field = (/** @type {string} */ name, width = 1) =>
        /** @type {number[]} */ (system[name].length === width ? system[name] : system[name].slice(width * i, width * (i + 1)));
    const mix = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ t) => a + (b - a) * t;
    const [slow, fast] = keys.speed_range, [age] = field("age");
    const share = Math.min(Math.max((field("speed")[0] - slow) / (fast - slow), 0), 1) || 0;
    const haste = system.quantize ? Math.floor(255 * share) / 255 : share;
    return {
        position: field("position", 3),
        size: field("size")[0],
        radians: field("rotation")[0] * Math.PI / 180,
        tint: field("color", 4).map((own, c) => own * mix(keys.gradient_a[c], keys.gradient_b[c], age) * mix(keys.speed_a[c], keys.speed_b[c], haste)),
        offset: field("offset", 2).map((own, c) => own + keys.uv_offset[c] + frame.time * keys.pan[c] * keys.pan_speed),
    };
}
