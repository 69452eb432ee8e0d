// Draws an export with Babylon.js. Meshes, skins and materials are what its glTF loader makes of scene.gltf.
import { lackOfMaterial, lacksOfAnyCanvas } from "../web/export.js";
import { Color3, Engine, ImageProcessingConfiguration, LoadAssetContainerAsync, Logger, Scene } from "./engine.js";
import { addLights, lacksForLights } from "./lights.js";
import { addParticles, lacksForSprites } from "./particles.js";
import { drawPass, lacksForPass } from "./passes.js";
import { addEnvironment, backdropOf, cameraOf } from "./surroundings.js";
import { giveOurLevels, loadMap } from "./textures.js";

/** @type {Record<string, number>} */
const TONE_MAPS = { aces: ImageProcessingConfiguration.TONEMAPPING_ACES, neutral: ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL };
/** @type {Record<string, number>} */
const FOGS = { linear: Scene.FOGMODE_LINEAR, exp: Scene.FOGMODE_EXP, exp2: Scene.FOGMODE_EXP2 };
const LACKING_KEYS = ["flip_v", "transmission", "iridescence", "anisotropy", "clearcoat_normal_map"];

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

/** @param {any} frame @param {any} gltf @returns {import("../web/export.js").Lack[]} */
function lacksForFrame({ post, background, materials }, gltf) {
    const used = new Set(gltf.meshes?.map((/** @type {any} */ mesh) => mesh.primitives[0].material));
    return [
        [`the ${post.tonemap} tone map`, post.tonemap !== "none" && !(post.tonemap in TONE_MAPS)],
        ["a transparent background", background[3] < 1],
        ["points or lines", gltf.meshes?.some((/** @type {any} */ mesh) => mesh.primitives[0].mode < 4)],
        ...[...used].map((index) => {
            /** @type {string[]} */
            const inexact = gltf.materials[index].extras?.inexact ?? [];
            return lackOfMaterial(materials[index], LACKING_KEYS, inexact.filter((key) => key !== "emission"));
        }),
    ];
}

/** The path to what the loader made this from, in scene.gltf. @param {any} made @returns {string[]} */
function sourceOf(made) {
    return made._internalMetadata?.gltf?.pointers[0].split("/").slice(1) ?? [];
}

/** Loads the meshes, and sets what glTF cannot say. Returns those that cast shadows. @param {any} scene @param {string} base @param {any} frame @param {any} gltf */
async function addMeshes(scene, base, frame, gltf) {
    // Instances are drawn together, and blended meshes must keep our order.
    const createInstances = !frame.materials.some((/** @type {any} */ keys) => keys.alpha_mode === "blend");
    (await LoadAssetContainerAsync(`${base}scene.gltf`, scene, { pluginOptions: { gltf: { createInstances } } })).addAllToScene();
    for (const texture of scene.textures) {
        // The path of an unlit material's texture lacks a step.
        const theirs = gltf.textures?.[sourceOf(texture).reduce((json, key) => json[key] ?? json.pbrMetallicRoughness[key], gltf).index];
        if (theirs) await giveOurLevels(texture, base, frame.textures[gltf.images[theirs.source].extras?.texture], gltf.samplers[theirs.sampler].name);
    }
    const keysOf = (/** @type {any} */ material) => frame.materials[sourceOf(material)[1]];
    for (const material of scene.materials) {
        const keys = keysOf(material);
        material.maxSimultaneousLights = Math.max(frame.lights.length, 1);
        if (!material.unlit) material.ambientColor = Color3.White();
        if (!material.unlit) continue;
        material.emissiveColor = Color3.FromArray(keys.emission);
        material.emissiveTexture = keys.emission_map && await loadMap(scene, base, frame, keys.emission_map, keys);
    }
    const meshes = scene.meshes.filter((/** @type {any} */ mesh) => mesh.material);
    for (const mesh of meshes) {
        (mesh.sourceMesh ?? mesh).receiveShadows = true;
        // The loader takes a skinned mesh out of its node, and so misses a mirror there.
        if (mesh.skeleton && mesh.skeleton.bones[0].getTransformNode().computeWorldMatrix(true).determinant() < 0) mesh.sideOrientation ^= 1;
        mesh.alwaysSelectAsActiveMesh = Boolean(mesh.morphTargetManager); // its box is that of the mesh at rest
        mesh.alphaIndex = keysOf(mesh.material).alpha_mode === "blend" ? mesh.uniqueId : 0; // they are made in our order
    }
    return meshes.filter((/** @type {any} */ mesh) => keysOf(mesh.material).cast_shadow);
}

/** @param {any} scene @param {any} frame */
function setColors(scene, { background, fog, post }) {
    scene.clearColor = Color3.FromArray(background).toGammaSpace().toColor4();
    if (fog && fog.type in FOGS) {
        const fogColor = Color3.FromArray(fog.color).toGammaSpace();
        Object.assign(scene, { fogMode: FOGS[fog.type], fogColor, fogStart: fog.near, fogEnd: fog.far, fogDensity: fog.density });
    }
    scene.imageProcessingConfiguration.exposure = 2 ** post.exposure;
    scene.imageProcessingConfiguration.toneMappingEnabled = post.tonemap in TONE_MAPS;
    scene.imageProcessingConfiguration.toneMappingType = TONE_MAPS[post.tonemap];
}

/** @param {any} engine @param {{base: string, frame: any, pass: string}} request @param {any} gltf */
async function render(engine, { base, frame, pass }, gltf) {
    const scene = Object.assign(new Scene(engine), { useRightHandedSystem: true, ambientColor: Color3.FromArray(frame.ambient) });
    const casters = await addMeshes(scene, base, frame, gltf);
    scene.activeCamera = cameraOf(scene, frame.camera, frame.image.height);
    addLights(scene, frame, casters);
    await addEnvironment(scene, base, frame);
    if (pass !== "color") return { floats: await drawPass(pass, scene) };

    await addParticles(scene, base, frame);
    const backdrop = await backdropOf(engine, base, frame);
    scene.autoClear = !backdrop;
    for (const layer of backdrop ? [backdrop, scene] : [scene]) {
        setColors(layer, frame);
        await layer.whenReadyAsync(true);
    }
    backdrop?.render();
    scene.render();
    return {};
}

/** @param {{canvas: HTMLCanvasElement, base: string, frame: any, pass: string}} request */
export async function draw(request) {
    const { canvas, base, frame, pass } = request, gltf = await (await fetch(`${base}scene.gltf`)).json();
    const lacks = [lacksOfAnyCanvas(frame), lacksForFrame(frame, gltf), lacksForLights(frame), lacksForSprites(frame), lacksForPass(pass, frame)];
    const lack = lacks.flat().find(([, isAsked]) => isAsked);
    if (lack) return { skip: `Babylon.js is not drawn with ${lack[0]}` };

    canvas.height += canvas.height % 2; // the picture is its top rows: see cameraOf
    const engine = new Engine(canvas, frame.image.samples > 1, { doNotHandleContextLost: true });
    engine.getCaps().parallelShaderCompile = undefined; // there is no frame to keep smooth
    // The engine would go on without the features that do not compile, or wait for ever.
    const failure = new Promise((_, fail) =>
        engine.onEffectErrorObservable.add((/** @type {any} */ { errors }) => fail(new Error(`a shader does not compile: ${errors}`))));
    try {
        return await Promise.race([render(engine, request, gltf), failure]);
    } finally {
        engine.dispose();
    }
}
