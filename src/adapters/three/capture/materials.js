// three.js's materials as touchstone's.
import * as THREE from "three";
import { isLit, label, times } from "./session.js";
import { behindGlassOf, environmentOf, mapOf } from "./textures.js";

/** @typedef {import("./session.js").Session} Session */

/** A material's maps: touchstone's key, and the channel where that is not the key's usual one. @type {Record<string, string[]>} */
export const MAPS = {
    map: ["albedo_map"], alphaMap: ["opacity_map", "green"], emissiveMap: ["emission_map"], aoMap: ["occlusion_map"],
    normalMap: ["normal_map"], roughnessMap: ["roughness_map", "green"], metalnessMap: ["metallic_map", "blue"],
    specularIntensityMap: ["specular_map"], specularColorMap: ["specular_color_map"], sheenColorMap: ["sheen_color_map"],
    sheenRoughnessMap: ["sheen_roughness_map"], clearcoatMap: ["clearcoat_map"], clearcoatNormalMap: ["clearcoat_normal_map"],
    clearcoatRoughnessMap: ["clearcoat_roughness_map"], transmissionMap: ["transmission_map"], thicknessMap: ["thickness_map"],
    anisotropyMap: ["anisotropy_map"], iridescenceMap: ["iridescence_map"], iridescenceThicknessMap: ["iridescence_thickness_map"],
    specularMap: ["specular_map"],
};
/** Numbers and colours that keep their meaning. */
const KEYS = {
    roughness: "roughness", metalness: "metallic", aoMapIntensity: "occlusion_strength", specularIntensity: "specular",
    specularColor: "specular_color", ior: "ior", sheenRoughness: "sheen_roughness", clearcoat: "clearcoat",
    clearcoatRoughness: "clearcoat_roughness", transmission: "transmission", thickness: "thickness", dispersion: "dispersion",
    attenuationColor: "attenuation_color", anisotropy: "anisotropy", iridescence: "iridescence", iridescenceIOR: "iridescence_ior",
    iridescenceThicknessRange: "iridescence_thickness",
};

/** @param {any} material */
function litKeys(material) {
    /** @type {Record<string, any>} */
    const keys = { type: "pbr", emission: times(material.emissive, material.emissiveIntensity) };
    for (const [theirs, ours] of Object.entries(KEYS)) keys[ours] = material[theirs]?.toArray?.() ?? material[theirs];
    for (const key of ["roughness", "metallic", "clearcoat", "clearcoat_roughness", "sheen_roughness", "anisotropy", "iridescence"])
        keys[key] &&= THREE.MathUtils.clamp(keys[key], 0, 1);
    if (!material.isMeshStandardMaterial) return { ...keys, ior: undefined, specular: undefined };
    if (!material.isMeshPhysicalMaterial) return keys;
    const { sheen, sheenColor, anisotropyRotation, attenuationDistance } = material;
    return { ...keys, sheen_color: times(sheenColor, sheen), anisotropy_rotation: THREE.MathUtils.radToDeg(anisotropyRotation),
             attenuation_distance: Number.isFinite(attenuationDistance) ? attenuationDistance : 0 };
}

/** What touchstone has no key for, as the preset's macros and uniforms. @param {Session} at @param {any} material @param {any} object */
export function presetKeys(at, material, object) {
    const lit = isLit(material), { lightMap } = material, bumpMap = !material.normalMap && material.bumpMap;
    const environment = lit && environmentOf(at, material), behind = material.transmission > 0 && behindGlassOf(at, material);
    const defines = {
        CLASSIC_MATERIAL: !!lit && !material.isMeshStandardMaterial,
        ALPHA_TEST: !!material.transparent && material.alphaTest > 0 && material.alphaTest,
        BUMP_MAP: !!bumpMap && bumpMap.channel + 1,
        LIGHT_MAP: !!lightMap && lightMap.channel + 1,
        OWN_ENVIRONMENT: !!environment,
        OWN_OPAQUE: !!behind,
    };
    const uniforms = {
        ...(lit && { receives_shadow: !!object.receiveShadow }),
        fogged: material.fog === true,
        tone_mapped: material.toneMapped || at.renderer.toneMapping === THREE.NoToneMapping,
        ...(bumpMap && { bump_map: mapOf(at, bumpMap), bump_scale: material.bumpScale * (material.side === THREE.BackSide ? -1 : 1) }),
        ...(lightMap && { light_map: mapOf(at, lightMap), light_map_intensity: material.lightMapIntensity }),
        ...(material.isMeshPhongMaterial && { highlight: material.specular.toArray(), shininess: Math.max(material.shininess, 1e-4) }),
        ...environment,
        ...(behind && { behind }),
    };
    return { defines: Object.fromEntries(Object.entries(defines).filter(([, value]) => value)), uniforms };
}

/**
 * Returns its name in the scene. One material of three.js may need several of touchstone's, which hold more.
 * @param {Session} at @param {any} material @param {any} object @param {{tint?: any, hasTangents?: boolean, side?: number}} use
 */
export function addMaterial(at, material, object, { tint, hasTangents = false, side = material.side }) {
    const color = tint ? material.color.clone().multiply(tint) : material.color;
    /** @type {Record<string, any>} */
    const keys = {
        ...(isLit(material) ? litKeys(material) : { type: "unlit" }),
        albedo: [...color, THREE.MathUtils.clamp(material.opacity, 0, 1)],
        alpha_mode: material.transparent ? "blend" : material.alphaTest > 0 ? "mask" : "opaque",
        alpha_cutoff: Math.min(material.alphaTest, 1),
        double_sided: side === THREE.DoubleSide || !!object.isPoints || !!object.isSprite,
        cast_shadow: !!object.castShadow,
        ...presetKeys(at, material, object),
    };
    for (const [theirs, [ours, channel]] of Object.entries(MAPS))
        if (material[theirs] && (isLit(material) || theirs !== "specularMap")) keys[ours] = { ...mapOf(at, material[theirs]), channel };
    for (const [layer, map, scale] of [["normal", material.normalMap, material.normalScale], ["clearcoat_normal", material.clearcoatNormalMap, material.clearcoatNormalScale]]) {
        if (!map) continue;
        // Without tangents three.js's green follows v, and touchstone's runs against it.
        Object.assign(keys[`${layer}_map`], { green_down: (scale.x * scale.y < 0) === hasTangents, two_channel: map.format === THREE.RGFormat });
        keys[`${layer}_scale`] = scale.x * (side === THREE.BackSide ? -1 : 1);
    }
    return at.once(material.uuid + JSON.stringify(keys), () => {
        const name = at.uniqueName(label(material));
        at.materials[name] = keys;
        return name;
    });
}
