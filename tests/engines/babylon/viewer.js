// Other people's models, as a viewer made with Babylon.js shows them, for ../capture.js.
import * as B from "adapters/babylon/engine.js";
import { capture } from "adapters/babylon/capture.js";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import "@babylonjs/core/Helpers/sceneHelpers.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { HDRCubeTexture } from "@babylonjs/core/Materials/Textures/hdrCubeTexture.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";

const made = Object.assign;

const viewer = (file, { sky = false, antialias = true, useRightHandedSystem = false, shadows = { usePercentageCloserFiltering: true } } = {}) => async (canvas, name) => {
    const scene = made(new B.Scene(new B.Engine(made(canvas, { width: 200, height: 150 }), antialias)), { useRightHandedSystem });
    const model = await B.LoadAssetContainerAsync(`data/gltf/${file}`, scene);
    model.addAllToScene();
    model.animationGroups.at(-1)?.start().goToFrame(40).pause();

    const { min, max } = scene.getWorldExtends(), center = B.Vector3.Center(min, max), radius = B.Vector3.Distance(min, max) / 2;
    made(new ArcRotateCamera("camera", 1.2, 1.3, 2.4 * radius, center, scene), { minZ: radius / 20, maxZ: 20 * radius });
    const sun = made(new B.DirectionalLight("sun", new B.Vector3(1, -2, -1.5)), { intensity: 1.5, autoCalcShadowZBounds: true });
    made(new B.ShadowGenerator(512, sun), { bias: 0.01 }, shadows).addShadowCaster(model.meshes[0]);
    CreateGround("floor", { width: 4 * radius, height: 4 * radius }).position.set(center.x, min.y - radius / 100, center.z);
    for (const mesh of scene.meshes) (mesh.sourceMesh ?? mesh).receiveShadows = true;
    if (sky) {
        scene.createDefaultSkybox(new HDRCubeTexture("data/hdr/qwantani_afternoon_puresky_1k.hdr", scene, 64), true, 10 * radius);
        made(scene.imageProcessingConfiguration, { toneMappingEnabled: true, exposure: 0.7 });
    } else {
        new B.HemisphericLight("sky", B.Vector3.Up()).intensity = 0.5;
    }
    return capture(scene, name);
};

export const fox = viewer("Fox.glb");
export const walker = viewer("CesiumMan.glb", { antialias: false, shadows: {} });
export const chair = viewer("WickerChair.glb", { sky: true });
export const sofa = viewer("GlamVelvetSofa.glb", { useRightHandedSystem: true });
export const alpha = viewer("AlphaBlendModeTest.glb", { shadows: { usePoissonSampling: true } });
export const mirrored = viewer("NegativeScaleTest.glb");
export const tangents = viewer("NormalTangentMirrorTest.glb", { antialias: false });
export const morphs = viewer("MorphPrimitivesTest.glb", { shadows: { useContactHardeningShadow: true } });
export const samplers = viewer("TextureSettingsTest.glb");
export const transforms = viewer("TextureTransformTest/TextureTransformTest.gltf");
export const colors = viewer("VertexColorTest.glb");
export const two_uvs = viewer("MultiUVTest.glb", { useRightHandedSystem: true });
export const coats = viewer("extensions/ClearCoatTest.glb");
export const films = viewer("extensions/IridescenceSuzanne.glb");
export const modes = viewer("extensions/MeshPrimitiveModes.gltf");
