// Scenes as a Babylon.js programmer writes them, for ../capture.js.
import * as B from "adapters/babylon/engine.js";
import { capture } from "adapters/babylon/capture.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { ColorCurves } from "@babylonjs/core/Materials/colorCurves.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateLines } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import { PBRMetallicRoughnessMaterial } from "@babylonjs/core/Materials/PBR/pbrMetallicRoughnessMaterial.js";
import { PBRSpecularGlossinessMaterial } from "@babylonjs/core/Materials/PBR/pbrSpecularGlossinessMaterial.js";
import { FxaaPostProcess } from "@babylonjs/core/PostProcesses/fxaaPostProcess.js";

const at = (x, y, z) => new B.Vector3(x, y, z), rgb = (r, g = r, b = r) => new B.Color3(r, g, b);
const made = Object.assign;

function sceneOn(canvas, { antialias = false, useRightHandedSystem = false, height = 150 } = {}) {
    const scene = made(new B.Scene(new B.Engine(made(canvas, { width: 200, height }), antialias)), { useRightHandedSystem });
    new ArcRotateCamera("camera", -1.2, 1.15, 6, at(0, 0.6, 0), scene);
    return scene;
}

// `texelAt` takes u and v, and gives four numbers from 0 to 1.
function painted(name, size, texelAt) {
    const texture = new DynamicTexture(name, size, undefined, true), image = new ImageData(size, size);
    for (let i = 0; i < size * size; i++) image.data.set(texelAt((i % size) / size, Math.floor(i / size) / size).map((value) => 255 * value), 4 * i);
    texture.getContext().putImageData(image, 0, 0);
    texture.update();
    return made(texture, { wrapU: B.Texture.WRAP_ADDRESSMODE, wrapV: B.Texture.WRAP_ADDRESSMODE });
}

const wave = (x) => 0.5 + 0.5 * Math.sin(2 * Math.PI * x);
const tiles = () => painted("tiles", 96, (u, v) => (Math.floor(4 * u) + Math.floor(4 * v)) % 2 ? [0.8, 0.7, 0.5, 1] : [0.3 + 0.3 * u, 0.4, 0.5 * v, 1]);
const ripples = () => painted("ripples", 64, (u, v) => [0.3 + 0.4 * wave(2 * u), 0.35 + 0.3 * wave(3 * v), 0.95, 1]);
const leaf = () => made(painted("leaf", 64, (u, v) => [0.2, 0.7, 0.2, wave(2 * u) * wave(2 * v) > 0.25 ? 1 : 0]), { hasAlpha: true });

function castWith(generator, settings, ...meshes) {
    for (const mesh of meshes) generator.addShadowCaster(mesh);
    return made(generator, settings);
}

// A column that bends at its middle and swells.
function limb(scene) {
    const mesh = CreateCylinder("limb", { height: 2, diameter: 0.4, subdivisions: 8, tessellation: 12 }), positions = mesh.getVerticesData("position");
    const shares = positions.filter((_, i) => i % 3 === 1).map((y) => Math.min(Math.max(y + 0.5, 0), 1));
    mesh.setVerticesData("matricesIndices", [...shares].flatMap(() => [0, 1, 0, 0]));
    mesh.setVerticesData("matricesWeights", [...shares].flatMap((share) => [1 - share, share, 0, 0]));
    mesh.skeleton = new Skeleton("bones", "bones", scene);
    new Bone("tip", mesh.skeleton, new Bone("root", mesh.skeleton)).rotate(at(0, 0, 1), 0.9);
    const swollen = new MorphTarget("swollen", 0.6);
    swollen.setPositions(positions.map((value, i) => (i % 3 === 1 ? value : 1.6 * value)));
    mesh.morphTargetManager = new MorphTargetManager();
    mesh.morphTargetManager.addTarget(swollen);
    return mesh;
}

async function sky(scene) {
    const size = 32, faces = [0.5, 0.3, 1.6, 0.1, 0.8, 0.2].map((level, face) =>
        new Float32Array(4 * size * size).map((_, i) => level * (0.4 + wave((i >> 2) / size + (i % 4) / 5) * wave(i / (4 * size * size) + face / 3))));
    const texture = made(new B.RawCubeTexture(scene, faces, size, B.Constants.TEXTUREFORMAT_RGBA, B.Constants.TEXTURETYPE_FLOAT, true), { gammaSpace: false });
    await new B.HDRFiltering(scene.getEngine(), { quality: 64 }).prefilter(texture);
    texture.sphericalPolynomial = B.CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial(
        { ...Object.fromEntries(["right", "left", "up", "down", "front", "back"].map((name, i) => [name, faces[i]])), size, format: 5, type: 1 });
    return made(texture, { rotationY: 0.7 });
}

// What a first tutorial makes: StandardMaterials, and every setting of the shadows as it comes.
export function ordinary(canvas, name) {
    const scene = sceneOn(canvas, { antialias: true, height: 151 });
    made(scene, { fogMode: B.Scene.FOGMODE_LINEAR, fogStart: 4, fogEnd: 20 });
    made(new B.HemisphericLight("sky", at(0.2, 1, 0)), { intensity: 0.4, groundColor: rgb(0.3, 0.2, 0.1) });
    const sun = made(new B.DirectionalLight("sun", at(-1, -2, 1)), { position: at(4, 8, -4), intensity: 0.5, diffuse: rgb(1, 0.9, 0.7) });
    const spot = made(new B.SpotLight("spot", at(-2, 4, -1), at(0.3, -1, 0.2), 1, 8), { intensity: 0.5, range: 12 });
    const floor = made(new StandardMaterial("floor"), { diffuseTexture: made(tiles(), { uScale: 2, vScale: 2 }), bumpTexture: ripples(), specularColor: rgb(0.2) });
    made(CreateGround("ground", { width: 8, height: 8 }), { material: floor, receiveShadows: true });
    const ball = made(CreateSphere("ball", { segments: 12 }), { position: at(-1.2, 1, 0) });
    const box = made(B.CreateBox("box"), { position: at(1.2, 1, 0), material: made(new StandardMaterial("red"), { diffuseColor: rgb(0.9, 0.2, 0.1), emissiveColor: rgb(0.1) }) });
    const bush = made(CreatePlane("bush"), { position: at(0, 1.2, 1), material: made(new StandardMaterial("leaf"), { diffuseTexture: leaf(), backFaceCulling: false }) });
    made(CreatePlane("pane"), { position: at(0.6, 0.7, -1.5), material: made(new StandardMaterial("glass"), { diffuseColor: rgb(0.2, 0.5, 1), alpha: 0.5 }) });
    castWith(new B.ShadowGenerator(256, sun), {}, ball, box, bush);
    castWith(new B.ShadowGenerator(256, spot), { usePoissonSampling: true, darkness: 0.3 }, ball, box, bush);
    return capture(scene, name);
}

async function showroom(canvas, name, settings) {
    const scene = sceneOn(canvas, settings), pbr = (title, keys) => made(new B.PBRMaterial(title), { metallic: 0, roughness: 0.5, ...keys });
    made(scene, { environmentTexture: await sky(scene), environmentIntensity: 0.5, fogMode: B.Scene.FOGMODE_EXP2, fogDensity: 0.04 });
    made(scene.activeCamera, { minZ: 0.5, maxZ: 40 });
    made(scene.imageProcessingConfiguration, settings.processing);
    made(new B.HemisphericLight("sky", at(0, 1, 0)), { intensity: 0.15 });
    const sun = made(new B.DirectionalLight("sun", at(-1, -2, 1)), { position: at(4, 8, -4), intensity: 2, autoCalcShadowZBounds: true });
    const bulb = made(new B.PointLight("bulb", at(0.5, 2.2, -1.4)), { intensity: 5, diffuse: rgb(1, 0.7, 0.4) });
    const spot = made(new B.SpotLight("spot", at(-2, 4, -1), at(0.3, -1, 0.2), 1.2, 1), { intensity: 25, shadowMinZ: 1, shadowMaxZ: 10 });

    const floor = pbr("floor", { albedoTexture: made(tiles(), { uScale: 2, vScale: 2, wAng: 0.4 }), bumpTexture: ripples(), metallic: 0.3, metallicTexture: tiles() });
    const ground = made(CreateGround("ground", { width: 8, height: 8 }), { material: floor });
    const gold = made(CreateSphere("gold", { segments: 16 }), { position: at(-1.5, 0.5, -0.6), material: pbr("gold", { albedoColor: rgb(1, 0.7, 0.3), metallic: 1, roughness: 0.2 }) });
    const copy = made(gold.createInstance("gold copy"), { position: at(-1.6, 0.4, 1), scaling: at(0.8, 0.8, -0.8) });
    const car = made(CreateSphere("car", { segments: 16 }), { position: at(1.5, 0.4, -0.4), scaling: at(1.3, 0.8, 1), material: pbr("car", { albedoColor: rgb(0.6, 0.02, 0.02) }) });
    made(car.material.clearCoat, { isEnabled: true, roughness: 0.2 });
    const arm = made(limb(scene), { position: at(0.2, 1, 0.3), material: pbr("velvet", { albedoColor: rgb(0.1, 0.1, 0.4), enableSpecularAntiAliasing: true }) });
    made(arm.material.sheen, { isEnabled: true, color: rgb(0.5, 0.6, 1), roughness: 0.5 });
    const pebbles = made(B.CreateBox("pebble", { size: 0.25 }), { material: made(new B.PBRMaterial("stone"), { reflectivityColor: rgb(0.1), microSurface: 0.6 }) });
    pebbles.thinInstanceAdd([0, 1, 2, 3].map((i) => B.Matrix.RotationY(i).multiply(B.Matrix.Translation(0.6 * i - 0.6, 0.13, -1.8))));
    made(CreateSphere("bubble", { segments: 12 }), { position: at(1.4, 1.6, 0.6), material: pbr("bubble", { alpha: 0.3, roughness: 0.2 }) });

    const meshes = [ground, gold, car, arm, pebbles];
    for (const mesh of meshes) mesh.receiveShadows = true;
    castWith(settings.cascades ? new B.CascadedShadowGenerator(256, sun) : new B.ShadowGenerator(256, sun), { usePercentageCloserFiltering: true, bias: 0.02 }, ...meshes, copy);
    castWith(new B.ShadowGenerator(128, bulb), { usePoissonSampling: settings.cascades, bias: 0.005 }, ...meshes, copy);
    castWith(new B.ShadowGenerator(256, spot), { usePercentageCloserFiltering: true, filteringQuality: B.ShadowGenerator.QUALITY_MEDIUM, bias: 0.01 }, ...meshes, copy);
    return capture(scene, name);
}

export const left_handed = (canvas, name) =>
    showroom(canvas, name, { cascades: true, antialias: true, processing: { toneMappingEnabled: true, toneMappingType: 1, exposure: 1.4, contrast: 1.2 } });

export const right_handed = (canvas, name) => showroom(canvas, name, {
    cascades: false, useRightHandedSystem: true,
    processing: { toneMappingEnabled: true, vignetteEnabled: true, colorCurvesEnabled: true, colorCurves: made(new ColorCurves(), { globalSaturation: -30, shadowsExposure: 20 }) },
});

// What cannot be judged must be named, and put back afterwards.
export async function unjudged(canvas, name) {
    const scene = sceneOn(canvas), sun = made(new B.DirectionalLight("sun", at(-1, -2, 1)), { position: at(4, 8, -4) });
    made(CreateGround("ground", { width: 8, height: 8 }), { receiveShadows: true });
    const pearl = made(CreateSphere("pearl"), { position: at(0, 1.5, 0), material: new B.PBRMaterial("nacre") });
    pearl.material.iridescence.isEnabled = true;
    const wire = CreateLines("wire", { points: [at(-2, 0, 0), at(2, 2, 0)] });
    new FxaaPostProcess("fxaa", 1, scene.activeCamera);
    const generator = castWith(new B.ShadowGenerator(256, sun), { useBlurExponentialShadowMap: true }, pearl);
    const captured = await capture(scene, name), named = [...captured.leftOut, ...captured.ignoredMaterials].join();
    for (const word of ["fxaa", "wire", "shadow filter", "nacre"]) if (!named.includes(word)) throw new Error(`"${word}" is not among: ${named}`);
    if (!wire.isVisible || !scene.postProcessesEnabled || !generator.useBlurExponentialShadowMap) throw new Error("the scene was not put back");
    return captured;
}

// A ball or a box for each of many settings that games use, so that a failure names the setting.
function shelf(only = /./) {
    const standard = (keys) => made(new StandardMaterial(""), keys), pbr = (keys) => made(new B.PBRMaterial(""), { metallic: 0, roughness: 0.5, ...keys });
    const ball = (keys) => CreateSphere("", { segments: 8, ...keys }), box = (keys) => B.CreateBox("", { size: 0.8, ...keys });
    const faceColors = [0, 1, 2, 3, 4, 5].map((i) => new B.Color4(i / 5, 0.5, 1 - i / 5, 0.6));
    const without = (mesh, kind) => (mesh.removeVerticesData(kind), mesh);
    const things = {
        "no normals": () => [without(ball(), "normal"), pbr()],
        "no uvs": () => [without(box(), "uv"), standard({ diffuseTexture: tiles() })],
        "facets": () => [ball({ segments: 3 }).convertToFlatShadedMesh(), standard({ specularPower: 8 })],
        "inside out": () => [ball({ sideOrientation: B.Mesh.BACKSIDE }), standard()],
        "mirrored": () => [made(box(), { scaling: at(-1, 0.6, 1) }), standard({ bumpTexture: ripples(), backFaceCulling: false })],
        "squashed flat": () => [made(ball(), { scaling: at(0, 0, 0) }), standard()],
        "vertex alpha": () => [made(box({ faceColors }), { hasVertexAlpha: true }), standard()],
        "fading": () => [made(ball(), { visibility: 0.5 }), pbr()],
        "unlit": () => [box(), standard({ disableLighting: true, emissiveColor: rgb(0.2, 0.6, 0.3), emissiveTexture: tiles() })],
        "maps": () => [box(), standard({ ambientTexture: tiles(), specularTexture: ripples(), opacityTexture: leaf() })],
        "pixel art": () => [box(), standard({ diffuseTexture: B.RawTexture.CreateRGBTexture(new Uint8Array(48).map((_, i) => 37 * i), 4, 4, null, false, false, 1) })],
        "billboard": () => [made(CreatePlane(""), { billboardMode: B.Mesh.BILLBOARDMODE_ALL }), pbr({ unlit: true, albedoTexture: leaf() })],
        "as it ships": () => [ball(), new B.PBRMaterial("")],
        "metal": () => [ball(), made(new PBRMetallicRoughnessMaterial(""), { baseColor: rgb(1, 0.7, 0.3), roughness: 0.4 })],
        "gloss": () => [ball(), made(new PBRSpecularGlossinessMaterial(""), { specularColor: rgb(0.3), glossiness: 0.6 })],
        "bright": () => [ball(), standard({ diffuseColor: rgb(2, 0.5, 0.2), ambientColor: rgb(1) })],
        "plain lamps": () => [ball(), pbr({ usePhysicalLightFalloff: false, emissiveColor: rgb(0.1, 0, 0.2), directIntensity: 0.5 })],
        "wire": () => [box(), standard({ wireframe: true })],
    };
    return Object.entries(things).flatMap(([name, make], i) => {
        if (!only.test(name)) return [];
        const [mesh, material] = make();
        mesh.scaling.scaleInPlace(0.7);
        return made(mesh, { name, material: made(material, { name }), receiveShadows: true, position: at(0.85 * (i % 6) - 2.1, 0.4, 1.2 * Math.floor(i / 6) - 1.2) });
    });
}

// Lamps and their shadows as they ship.
export function defaults(canvas, name) {
    const scene = made(sceneOn(canvas, { antialias: true }), { ambientColor: rgb(0.1) }), meshes = shelf(/^(?!mirrored)/);
    made(CreateGround("ground", { width: 8, height: 8 }), { receiveShadows: true });
    made(new B.HemisphericLight("sky", at(0, 1, 0)), { intensity: 0.3, excludedMeshes: meshes.slice(2, 3) });
    castWith(new B.ShadowGenerator(256, made(new B.PointLight("bulb", at(1, 3, -1)), { intensity: 0.5, specular: rgb(1, 0, 0) })), {}, ...meshes);
    castWith(new B.ShadowGenerator(512, new B.SpotLight("spot", at(-2, 4, -1), at(0.3, -1, 0.2), 1.2, 2)), { usePercentageCloserFiltering: true }, ...meshes);
    return capture(scene, name);
}

// An orthographic camera, cascades as they ship, and a crowd.
export function isometric(canvas, name) {
    const scene = sceneOn(canvas), meshes = shelf(/metal|facets|mirrored/);
    made(scene.activeCamera, { mode: 1, orthoLeft: -4, orthoRight: 4, orthoBottom: -3, orthoTop: 3, maxZ: 30 });
    scene.clearColor = new B.Color4(0, 0, 0, 0);
    const crowd = made(B.CreateBox("crowd", { size: 0.09 }), { receiveShadows: true }), places = Array.from({ length: 2500 }, (_, i) => i);
    crowd.thinInstanceAdd(places.map((i) => B.Matrix.Translation((i % 50) / 10 - 2.5, 0, Math.floor(i / 50) / 10 - 2.5)));
    crowd.thinInstanceSetBuffer("color", new Float32Array(places.flatMap((i) => [wave(i / 997), wave(i / 313), 0.5, 1])), 4);
    castWith(new B.CascadedShadowGenerator(256, new B.DirectionalLight("sun", at(-1, -2, 1))), {}, ...meshes);
    return capture(scene, name);
}
