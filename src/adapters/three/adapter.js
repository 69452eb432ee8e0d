// Draws an export with three.js. Meshes and materials are what its glTF loader makes of scene.gltf.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { HDRLoader } from "three/addons/loaders/HDRLoader.js";
import { lackOfMaterial, lacksForParticles, lacksOfAnyCanvas, loadLevels } from "../web/export.js";
import { addLights, colorOf, lacksForLights } from "./lights.js";
import { TONE_MAPS } from "./limits.js";
import { addParticles } from "./particles.js";
import { drawPass, lacksForPass } from "./passes.js";
import { textureOf } from "./textures.js";

/** @param {any} frame @returns {import("../web/export.js").Lack[]} */
function lacksForFrame({ post, camera, fog, background, environment }) {
    return [
        [`the ${post.tonemap} tone map`, !(post.tonemap in TONE_MAPS)],
        ["a plain gamma", post.gamma],
        ["exp fog", fog?.type === "exp"],
        ["a colour under a transparent background", background[3] < 1 && Math.max(...background.slice(0, 3)) > 0],
        ["a panorama behind an orthographic camera", camera.orthographic && environment && environment.backdrop !== null],
        ["a mirrored environment", environment?.mirrored],
    ];
}

/** @param {{mesh: any, keys: any}} draw @param {any} frame @returns {import("../web/export.js").Lack[]} */
function lacksForDraw({ mesh, keys }, { image, background }) {
    const isGlass = keys.transmission > 0;
    return [
        ["lit points or lines", !mesh.isMesh && keys.type !== "unlit"],
        ["glass at one sample, since what lies behind it has four", isGlass && image.samples === 1],
        ["glass that is double-sided or blended", isGlass && (keys.double_sided || keys.alpha_mode === "blend")],
        ["glass over a transparent background", isGlass && background[3] < 1],
    ];
}

/** The draws in our order, each with its material's keys. @param {any} gltf @param {any} frame */
function drawsOf(gltf, frame) {
    /** @type {{mesh: any, keys: any, index: number}[]} */
    const draws = [];
    gltf.scene.traverse((/** @type {any} */ mesh) => {
        const index = mesh.material && gltf.parser.associations.get(mesh.material).materials;
        if (mesh.material) draws.push({ mesh, keys: frame.materials[index], index });
    });
    return draws;
}

/** GPUs make different mip levels, so each texture gets ours. @param {any} gltf @param {string} base @param {any} frame */
function loaderWithOurLevels(gltf, base, frame) {
    return gltf.register((/** @type {any} */ parser) => ({
        name: "touchstone",
        async loadTexture(/** @type {number} */ index) {
            const texture = await parser.loadTexture(index), { source, sampler } = parser.json.textures[index];
            const ours = frame.textures[parser.json.images[source].extras?.texture];
            if (parser.json.samplers[sampler].name === "anisotropic") texture.anisotropy = 16;
            if (!ours || !texture.generateMipmaps) return texture;
            const levels = await loadLevels(base, ours);
            texture.mipmaps = levels.map(({ data, width, height }) => new ImageData(new Uint8ClampedArray(data), width, height));
            texture.image = texture.mipmaps[0]; // for a bitmap, the engine would leave an earlier texture's flip in force
            texture.generateMipmaps = false;
            return texture;
        },
    }));
}

/** @param {any} ours */
function cameraOf(ours) {
    const camera = ours.orthographic ? new THREE.OrthographicCamera() : new THREE.PerspectiveCamera();
    camera.matrixAutoUpdate = false;
    camera.matrix.fromArray(ours.view).invert();
    camera.updateMatrixWorld(true);
    camera.projectionMatrix.fromArray(ours.projection);
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
    return camera;
}

/** @param {any} scene @param {string} base @param {any} frame */
async function addSurroundings(scene, base, frame) {
    const { environment, fog } = frame;
    if (fog?.type === "linear") scene.fog = new THREE.Fog(colorOf(fog.color), fog.near, fog.far);
    if (fog?.type === "exp2") scene.fog = new THREE.FogExp2(colorOf(fog.color), fog.density);
    if (frame.background[3] >= 1) scene.background = colorOf(frame.background);
    if (!environment) return;
    scene.environment = await new HDRLoader().loadAsync(base + environment.panorama);
    scene.environment.mapping = THREE.EquirectangularReflectionMapping;
    scene.environmentIntensity = scene.backgroundIntensity = environment.intensity;
    scene.environmentRotation.y = scene.backgroundRotation.y = THREE.MathUtils.degToRad(environment.rotation);
    if (environment.backdrop === null) return;
    scene.background = await backdropOf(base, frame.textures[environment.backdrop]);
}

/** Ours has its top row first, and a last column that repeats the first. @param {string} base @param {any} ours */
async function backdropOf(base, ours) {
    const [{ data, width, height }] = await loadLevels(base, ours), floats = new Float32Array(data), row = 4 * (width - 1);
    const halves = new Uint16Array(row * height).map((_, i) =>
        THREE.DataUtils.toHalfFloat(Math.min(floats[4 * width * (height - 1 - Math.floor(i / row)) + (i % row)], 65504)));
    const texture = textureOf([{ data: halves, width: width - 1, height }], { type: THREE.HalfFloatType, wrapS: THREE.RepeatWrapping });
    return Object.assign(texture, { mapping: THREE.EquirectangularReflectionMapping, minFilter: THREE.LinearFilter });
}

/** @param {{canvas: HTMLCanvasElement, base: string, frame: any, pass: string, width: number, height: number}} request */
export async function draw({ canvas, base, frame, pass, width, height }) {
    const gltf = await loaderWithOurLevels(new GLTFLoader(), base, frame).loadAsync(`${base}scene.gltf`);
    const draws = drawsOf(gltf, frame), materials = gltf.parser.json.materials;
    const lack = [
        ...lacksOfAnyCanvas(frame), ...lacksForFrame(frame), ...lacksForLights(frame), ...lacksForParticles(frame), ...lacksForPass(pass, frame),
        ...draws.map(({ keys, index }) => lackOfMaterial(keys, ["flip_v"], materials[index].extras?.inexact)),
        ...draws.flatMap((one) => lacksForDraw(one, frame)),
    ].find(([, isAsked]) => isAsked);
    if (lack) return { skip: `three.js is not drawn with ${lack[0]}` };

    const scene = new THREE.Scene().add(gltf.scene), camera = cameraOf(frame.camera);
    gltf.scene.traverse((/** @type {any} */ node) => { node.visible = !node.isLight; }); // frame.json says more of them
    draws.forEach(({ mesh, keys }, order) => {
        mesh.castShadow = keys.cast_shadow && mesh.isMesh;
        mesh.receiveShadow = true;
        if (keys.alpha_mode !== "blend") return;
        mesh.renderOrder = order;
        mesh.material.forceSinglePass = true;
    });
    const lights = addLights(scene, frame, draws.map(({ mesh }) => mesh));
    await addSurroundings(scene, base, frame);
    if (pass === "color") await addParticles(scene, base, frame, draws.length);

    const renderer = new THREE.WebGLRenderer({ canvas, antialias: frame.image.samples > 1, alpha: frame.background[3] < 1 });
    renderer.setSize(width, height, false);
    renderer.setClearAlpha(frame.background[3]);
    renderer.shadowMap.enabled = true;
    renderer.debug.onShaderError = (/** @type {WebGL2RenderingContext} */ gl, /** @type {any[]} */ ...[, vertex, fragment]) => {
        throw new Error(`a shader does not compile: ${gl.getShaderInfoLog(vertex)}${gl.getShaderInfoLog(fragment)}`);
    };
    const isPlain = frame.post.tonemap === "none" && frame.post.exposure === 0;
    renderer.toneMapping = isPlain ? THREE.NoToneMapping : TONE_MAPS[frame.post.tonemap];
    renderer.toneMappingExposure = 2 ** frame.post.exposure;
    if (pass !== "color") return { floats: drawPass(pass, renderer, scene, camera, lights) };
    renderer.render(scene, camera);
    return {};
}
