// Other people's models, as a viewer made with three.js shows them, for ../capture.js.
import * as THREE from "three";
import { capture } from "adapters/three/capture.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";

const viewer = (file, { sky = false, antialias = true, toneMapping = THREE.ACESFilmicToneMapping } = {}) => async (canvas, name) => {
    const renderer = Object.assign(new THREE.WebGLRenderer({ canvas, antialias }), { toneMapping }), scene = new THREE.Scene();
    const { scene: model, animations } = await new GLTFLoader().loadAsync(`data/gltf/${file}`);
    const mixer = new THREE.AnimationMixer(model);
    if (animations.length) mixer.clipAction(animations.at(-1)).play();
    mixer.update(0.7);
    model.updateMatrixWorld();
    model.traverse((node) => Object.assign(node, { castShadow: node.isMesh, receiveShadow: true }));

    const box = new THREE.Box3().setFromObject(model, true), { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    const about = (...offset) => new THREE.Vector3(...offset).multiplyScalar(radius).add(center);
    const camera = new THREE.PerspectiveCamera(40, 4 / 3, radius / 20, radius * 20), sun = new THREE.DirectionalLight(0xffffff, 2.5);
    camera.position.copy(about(0.9, 0.6, 2.2));
    camera.lookAt(center);
    sun.position.copy(about(-1, 2, 1.5));
    sun.target.position.copy(center);
    sun.castShadow = renderer.shadowMap.enabled = true;
    Object.assign(sun.shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius, near: radius, far: 6 * radius });
    sun.shadow.normalBias = radius / 100;
    const floor = new THREE.Mesh(new THREE.CircleGeometry(2 * radius).rotateX(-Math.PI / 2), new THREE.MeshStandardMaterial({ color: 0x999999 }));
    floor.position.copy(center).setY(box.min.y - radius / 100);
    floor.receiveShadow = true;
    scene.add(model, sun, sun.target, floor);
    if (sky) {
        const panorama = await new HDRLoader().loadAsync("data/hdr/qwantani_afternoon_puresky_1k.hdr");
        scene.background = scene.environment = Object.assign(panorama, { mapping: THREE.EquirectangularReflectionMapping });
        scene.environmentIntensity = 0.3;
    } else {
        scene.add(new THREE.HemisphereLight(0xffffff, 0x444444, 1.5));
    }
    renderer.setSize(200, 150);
    return capture(renderer, scene, camera, name);
};

export const fox = viewer("Fox.glb");
export const walker = viewer("CesiumMan.glb", { antialias: false, toneMapping: THREE.NoToneMapping });
export const chair = viewer("WickerChair.glb", { sky: true, toneMapping: THREE.NeutralToneMapping });
export const sofa = viewer("GlamVelvetSofa.glb");
export const alpha = viewer("AlphaBlendModeTest.glb", { toneMapping: THREE.AgXToneMapping });
export const mirrored = viewer("NegativeScaleTest.glb");
export const tangents = viewer("NormalTangentMirrorTest.glb", { antialias: false });
export const morphs = viewer("MorphPrimitivesTest.glb");
export const samplers = viewer("TextureSettingsTest.glb");
export const transforms = viewer("TextureTransformTest/TextureTransformTest.gltf");
export const colors = viewer("VertexColorTest.glb");
export const two_uvs = viewer("MultiUVTest.glb", { toneMapping: THREE.ReinhardToneMapping });
export const coats = viewer("extensions/ClearCoatTest.glb");
export const films = viewer("extensions/IridescenceSuzanne.glb");
export const modes = viewer("extensions/MeshPrimitiveModes.gltf");
export const brushed = viewer("extensions/AnisotropyStrengthTest.glb");
export const glass = viewer("extensions/AttenuationTest.glb");
