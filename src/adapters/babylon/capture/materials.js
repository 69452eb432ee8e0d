// The engine's materials as ours, with their settings as uniforms of the preset's shader.
import { generatorsOf } from "./lights.js";
import { environmentOf, mapOf, placementOf, settleFilter } from "./textures.js";

/** @typedef {import("./session.js").Session} Session @typedef {import("./meshes.js").Draw} Draw */

const PBR = ["PBRMaterial", "PBRMetallicRoughnessMaterial", "PBRSpecularGlossinessMaterial"];
const ALPHA_COMBINE = 2;

/** Macros of the engine's shaders for what the preset lacks. */
const LACKING = new RegExp(`^(${[
    "SUBSURFACE", "ANISOTROPIC", "IRIDESCENCE", "DETAIL", "DECAL", "PARALLAX", "LIGHTMAP", "BENTNORMAL", "OBJECTSPACE_NORMALMAP", "OPACITYRGB", "BASE_WEIGHT",
    "BASE_DIFFUSE_(MODEL|ROUGHNESS)", "(DIELECTRIC|CONDUCTOR)_SPECULAR_MODEL", "CLEARCOAT_(TINT|BUMP)", "SHEEN_LINKWITHALBEDO", "MICROSURFACEAUTOMATIC",
    "FORCENORMALFORWARD", "\\w*FRESNEL", "CLIPPLANE\\d?", "REFRACTION", "LINKEMISSIVEWITHDIFFUSE", "GLOSSINESS", "PREMULTIPLYALPHA", "REALTIME_FILTERING",
    "USEIRRADIANCEMAP", "RGBDREFLECTION", "LINEARSPECULARREFLECTION", "LODINREFLECTIONALPHA", "USE_LOCAL_REFLECTIONMAP_CUBIC", "INVERTCUBICMAP",
    "REFLECTIONMAP_(?!3D|CUBIC|OPPOSITEZ)\\w+", "DEBUGMODE", "TEXTURE_REPETITION_MODE",
].join("|")})$`);
/** And those that the preset's BRDF takes for granted. */
const ASSUMED = ["ENVIRONMENTBRDF", "MS_BRDF_ENERGY_CONSERVATION", "BRDF_V_HEIGHT_CORRELATED", "LEGACY_SPECULAR_ENERGY_CONSERVATION", "MIX_IBL_RADIANCE_WITH_IRRADIANCE"];
const OWN_PLUGINS = /^(PBR\w+Configuration|DetailMapConfiguration|DecalMapConfiguration)$/;

/** Hides a mesh whose very shape we cannot tell. @param {Session} session @param {Draw} draw */
export function settleMaterial(session, { mesh, material, copies }) {
    const kind = material.getClassName();
    const why = [
        [`its ${kind}`, ![...PBR, "StandardMaterial", "BackgroundMaterial"].includes(kind)],
        ["not filled triangles", material.fillMode !== 0 || mesh.overrideRenderingFillMode],
        ["a material plugin", material.pluginManager?._plugins.some((/** @type {any} */ plugin) => !OWN_PLUGINS.test(plugin.getClassName()))],
        ["its rendering group", mesh.renderingGroupId > 0],
        ["baked animation", mesh.bakedVertexAnimationManager],
        ["its depth or stencil settings", material.disableColorWrite || material.depthFunction || material.zOffset || material.zOffsetUnits || material.stencil?.enabled],
    ].find(([, applies]) => applies);
    if (why) for (const { owner } of copies) session.set(owner, "isVisible", false, `the mesh ${mesh.name} (${why[0]})`);
    else for (const texture of material.getActiveTextures()) settleFilter(session, texture);
}

/** Why this material's pixels cannot be judged, if so. @param {Session} session @param {Draw} draw @returns {string | undefined} */
function flawOf({ scene }, { mesh, material, defines }) {
    const isPbr = PBR.includes(material.getClassName()), blends = material.needAlphaBlendingForMesh(mesh);
    const maps = material.getActiveTextures().filter((/** @type {any} */ texture) => !texture.isCube);
    const levelled = isPbr ? [material._ambientTexture, material._metallicTexture, material._reflectivityTexture, material._microSurfaceTexture, material.sheen?.texture] : [];
    /** @type {[string, any][]} */
    const flaws = [
        ["a BackgroundMaterial", material.getClassName() === "BackgroundMaterial"],
        ...Object.keys(defines).filter((name) => LACKING.test(name)).map((name) => /** @type {[string, any]} */ ([name, defines[name]])),
        ...ASSUMED.map((name) => /** @type {[string, any]} */ ([`no ${name}`, isPbr && !defines.UNLIT && defines[name] === false])),
        ["a reflection", defines.REFLECTION && !(isPbr && defines.REFLECTIONMAP_3D)],
        ["its own image processing", material._imageProcessingConfiguration !== scene.imageProcessingConfiguration],
        ["its way of blending", blends && (material.alphaMode !== ALPHA_COMBINE || material.needDepthPrePass || material.separateCullingPass || material.forceDepthWrite)],
        ["a texture's matrix or UV set", maps.some((/** @type {any} */ texture) => texture.coordinatesIndex > 1 || !placementOf(texture))],
        ["a texture's level", [...levelled, material._opacityTexture].some((texture) => texture && texture.level !== 1)],
        ["diffuse roughness", material._baseDiffuseRoughness],
        ["a coat's index of refraction", defines.CLEARCOAT && !defines.CLEARCOAT_DEFAULTIOR],
        ["a sheen with the roughness of a map", defines.SHEEN && !defines.SHEEN_ROUGHNESS && defines.REFLECTIVITY],
        ["two maps of one thing", (defines.MICROSURFACEMAP && defines.REFLECTIVITY) || (defines.AMBIENT && defines.AOSTOREINMETALMAPRED && defines.REFLECTIVITY)],
    ];
    return flaws.find(([, applies]) => applies)?.[0];
}

/** @param {any} color @param {number} gain */
function scaled(color, gain) {
    return color.scale(gain).asArray();
}

/** @param {Session} session @param {Draw} draw */
function pbrOf(session, { material: m, defines: d }) {
    /** @type {(isOn: any, texture: any, channel?: string) => any} */
    const map = (isOn, texture, channel) => (isOn && texture ? mapOf(session, texture, { channel }) : undefined);
    const { scene } = session, { sheen, clearCoat } = m, packed = d.REFLECTIVITY && m._metallicTexture, reflection = d.REFLECTION && m._getReflectionTexture();
    const gain = (d.ALBEDO ? m._albedoTexture.level : 1) * (m._baseWeight ?? 1), ambient = scene.ambientColor.multiply(m._ambientColor).asArray();
    const roughness = Math.min(Math.max(d.METALLICWORKFLOW ? m._roughness ?? 1 : 1 - m._microSurface, 0), 1);
    const surface = {
        type: d.UNLIT ? "unlit" : "pbr",
        albedo: scaled(m._albedoColor, gain).map((/** @type {number} */ value, /** @type {number} */ i) => value * (d.UNLIT ? m._directIntensity + ambient[i] : 1)),
        emission: scaled(m._emissiveColor, m._emissiveIntensity * (d.EMISSIVE ? m._emissiveTexture.level : 1)),
        emission_map: map(d.EMISSIVE, m._emissiveTexture),
    };
    const tint = d.REFLECTANCE ? m._reflectanceTexture : d.METALLIC_REFLECTANCE && !d.METALLIC_REFLECTANCE_USE_ALPHA_ONLY && m._metallicReflectanceTexture;
    const workflow = d.METALLICWORKFLOW ? {
        metallic: m._metallic ?? 1,
        metallic_map: map(packed, packed, d.METALLNESSSTOREINMETALMAPBLUE ? "blue" : "red"),
        roughness_map: map(d.MICROSURFACEMAP, m._microSurfaceTexture, "red")
            ?? map(d.ROUGHNESSSTOREINMETALMAPALPHA || d.ROUGHNESSSTOREINMETALMAPGREEN, packed, d.ROUGHNESSSTOREINMETALMAPALPHA ? "alpha" : "green"),
        specular: m._metallicF0Factor,
        specular_map: map(d.METALLIC_REFLECTANCE, m._metallicReflectanceTexture),
        specular_color: scaled(m._metallicReflectanceColor, ((m.subSurface.indexOfRefraction - 1) / (m.subSurface.indexOfRefraction + 1)) ** 2 / 0.04),
        specular_color_map: map(tint, tint),
    } : {
        specular_color: m._reflectivityColor.asArray(),
        specular_color_map: map(d.REFLECTIVITY, m._reflectivityTexture),
        specular_map: map(d.REFLECTIVITY && d.MICROSURFACEFROMREFLECTIVITYMAP, m._reflectivityTexture),
    };
    const lit = {
        ...workflow,
        roughness,
        occlusion_map: map(d.AMBIENT, m._ambientTexture) ?? map(d.AOSTOREINMETALMAPRED, packed),
        occlusion_strength: m._ambientTextureStrength,
        ...(d.SHEEN && {
            sheen_color: sheen.color.asArray(),
            sheen_color_map: map(d.SHEEN_TEXTURE, sheen.texture),
            sheen_roughness: sheen.roughness ?? roughness,
            sheen_roughness_map: d.SHEEN_USE_ROUGHNESS_FROM_MAINTEXTURE ? map(d.SHEEN_TEXTURE, sheen.texture) : map(d.SHEEN_TEXTURE_ROUGHNESS, sheen.textureRoughness),
        }),
        ...(d.CLEARCOAT && {
            clearcoat: clearCoat.intensity,
            clearcoat_map: map(d.CLEARCOAT_TEXTURE, clearCoat.texture),
            clearcoat_roughness: clearCoat.roughness,
            clearcoat_roughness_map: d.CLEARCOAT_USE_ROUGHNESS_FROM_MAINTEXTURE ? map(d.CLEARCOAT_TEXTURE, clearCoat.texture) : map(d.CLEARCOAT_TEXTURE_ROUGHNESS, clearCoat.textureRoughness),
        }),
    };
    const uniforms = {
        specular_workflow: !d.METALLICWORKFLOW,
        specular_antialiasing: d.SPECULARAA,
        sheen_scales_albedo: d.SHEEN_ALBEDOSCALING,
        sheen_intensity: sheen.intensity,
        coat_remaps_f0: d.CLEARCOAT_REMAP_F0,
        irradiance_per_pixel: Number(!d.USESPHERICALINVERTEX),
        over_alpha: [d.RADIANCEOVERALPHA, d.SPECULAROVERALPHA].map(Boolean),
        occludes: [d.RADIANCEOCCLUSION, d.HORIZONOCCLUSION].map(Boolean),
        occlusion_on_lights: d.AMBIENT ? m._ambientTextureImpactOnAnalyticalLights : 1,
        gamma_maps: [d.ALBEDO && d.GAMMAALBEDO, d.EMISSIVE && d.GAMMAEMISSIVE,
            !d.METALLICWORKFLOW ? d.REFLECTIVITY_GAMMA : d.REFLECTANCE ? d.REFLECTANCE_GAMMA : d.METALLIC_REFLECTANCE_GAMMA, d.SHEEN_GAMMATEXTURE].map(Boolean),
        ambient_color: m._ambientColor.asArray(),
        direct_intensity: m._directIntensity,
        specular_intensity: m._specularIntensity,
        ...(reflection && {
            ...environmentOf(session, reflection, d),
            environment_color: scaled(m._reflectionColor, reflection.level * (scene.iblIntensity ?? 1) * scene.environmentIntensity * m._environmentIntensity),
        }),
    };
    return { keys: d.UNLIT ? surface : { ...surface, ...lit }, uniforms, defines: reflection ? { OWN_ENVIRONMENT: true } : undefined, texture: d.ALBEDO && m._albedoTexture };
}

/** @param {Session} session @param {Draw} draw */
function standardOf(session, { material: m, defines: d }) {
    const used = [d.DIFFUSE && m.diffuseTexture, d.EMISSIVE && m.emissiveTexture, d.AMBIENT && m.ambientTexture, d.SPECULAR && m.specularTexture];
    const [emission_map, occlusion_map, specular_color_map] = used.slice(1).map((texture) => (texture ? mapOf(session, texture) : undefined));
    const uniforms = {
        diffuse_color: m.diffuseColor.asArray(),
        specular_color: m.specularColor.asArray(),
        emissive_color: m.emissiveColor.asArray(),
        ambient_color: session.scene.ambientColor.multiply(m.ambientColor).asArray(),
        specular_power: m.specularPower,
        map_levels: used.slice(0, 3).map((texture) => (texture ? texture.level : 1)),
        emissive_adds: d.EMISSIVEASILLUMINATION,
        specular_over_alpha: d.SPECULAROVERALPHA,
    };
    return { keys: { type: "pbr", albedo: [1, 1, 1], emission: 1, emission_map, occlusion_map, specular_color_map }, uniforms, defines: { STANDARD_MATERIAL: true }, texture: used[0] };
}

/** @param {Session} session @param {Draw} draw @param {import("./meshes.js").Copy} copy @param {ReturnType<typeof import("./lights.js").lightsOf>} lights */
function keysOf(session, draw, { owner, tint }, lights) {
    const { mesh, material, defines: d } = draw, isStandard = material.getClassName() === "StandardMaterial", generators = generatorsOf(session);
    const { keys, uniforms, defines, texture } = (isStandard ? standardOf : pbrOf)(session, draw);
    const blends = material.needAlphaBlendingForMesh(mesh), cutoff = material.alphaCutOff ?? material._alphaCutOff, side = session.toOurs[10];
    const alpha = blends || !isStandard || d.ALPHATEST_AFTERALLALPHACOMPUTATIONS ? material.alpha : 1;
    return {
        ...keys,
        albedo: [...keys.albedo, alpha].map((value, i) => value * (d.INSTANCESCOLOR ? tint?.[i] ?? 1 : 1)),
        albedo_map: texture ? mapOf(session, texture, { opaque: blends && !d.ALPHATEST && !d.ALPHAFROMALBEDO && !d.ALPHAFROMDIFFUSE }) : undefined,
        opacity_map: d.OPACITY ? mapOf(session, material._opacityTexture, { channel: "alpha" }) : undefined,
        normal_map: d.BUMP ? mapOf(session, material._bumpTexture) : undefined,
        normal_scale: d.BUMP && !(isStandard && d.TANGENT) ? material._bumpTexture.level : undefined,
        alpha_mode: blends ? "blend" : d.ALPHATEST ? "mask" : "opaque",
        alpha_cutoff: cutoff,
        double_sided: !material.backFaceCulling,
        cast_shadow: generators.length > 0 && (generators[0].getShadowMap().renderList?.includes(owner) ?? true),
        defines,
        uniforms: {
            ...uniforms,
            ...lights.uniformsFor(draw, isStandard),
            normal_map_signs: [material._invertNormalMapX, material._invertNormalMapY].map((inverts) => (inverts ? -side : side)),
            two_sided_lighting: d.TWOSIDEDLIGHTING || !d.NORMAL,
            receives_shadows: mesh.receiveShadows,
            blended_casts: generators[0]?.transparencyShadow,
            blend_cutoff: blends && d.ALPHATEST ? cutoff : 0,
            visibility: mesh.visibility,
            takes_fog: d.FOG,
        },
    };
}

/** Returns the name of this copy's material. @param {Session} session @param {Draw} draw @param {import("./meshes.js").Copy} copy @param {ReturnType<typeof import("./lights.js").lightsOf>} lights */
export function materialOf(session, draw, copy, lights) {
    const { mesh, material, part } = draw;
    return session.once(["material of", copy.owner.uniqueId, part._id, copy.tint], () => {
        let flaw = flawOf(session, draw);
        /** @type {any} */
        let keys = material.getClassName() === "BackgroundMaterial" ? { type: "unlit", double_sided: !material.backFaceCulling, cast_shadow: false }
            : keysOf(session, draw, copy, lights);
        const numbers = [keys.albedo, keys.sheen_color, keys.metallic, keys.specular, keys.occlusion_strength, keys.clearcoat].flat();
        if (keys.type === "pbr" && numbers.some((value) => value > 1)) flaw ??= "a factor above 1";
        if (flaw) { // only its holes and its shadow still matter
            const blends = material.needAlphaBlendingForMesh(mesh), { albedo_map, alpha_mode, alpha_cutoff, double_sided, cast_shadow, uniforms } = keys;
            keys = { type: "unlit", double_sided, cast_shadow: cast_shadow && (!blends || Boolean(uniforms.blended_casts)), ...(!blends && { albedo_map, alpha_mode, alpha_cutoff }) };
        }
        return session.once(["material", material.uniqueId, keys], () => {
            const name = session.uniqueName("materials", flaw ? `${material.name} (${flaw})` : material.name, keys);
            if (flaw) session.folder.ignoredMaterials.push(name);
            return name;
        });
    });
}
