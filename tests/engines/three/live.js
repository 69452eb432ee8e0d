// Scenes as a game would build them, for ../capture.js. Those named bug_… must fail, and the others pass.
import * as THREE from "three";
import { capture } from "adapters/three/capture.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { SunLight } from "three/addons/lights/SunLight.js";

const standard = (settings) => new THREE.MeshStandardMaterial(settings), physical = (settings) => new THREE.MeshPhysicalMaterial(settings);
const ball = new THREE.SphereGeometry(0.45, 32, 16), box = new THREE.BoxGeometry(0.7, 0.7, 0.7);

function stage(canvas, settings = {}) {
    const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, ...settings }), scene = new THREE.Scene();
    const camera = new THREE.PerspectiveCamera(42, 4 / 3, 0.1, 60);
    renderer.setSize(240, 180);
    renderer.shadowMap.enabled = true;
    camera.position.set(0.6, 2.1, 4.6);
    camera.lookAt(0, 0.5, 0);
    const put = (object, name, ...position) => {
        object.position.set(...position);
        scene.add(Object.assign(object, { name }));
        return object;
    };
    const mesh = (name, geometry, material, ...position) =>
        Object.assign(put(new THREE.Mesh(geometry, material), name, ...position), { castShadow: true, receiveShadow: true });
    const floor = (material) => Object.assign(mesh("floor", new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2), material, 0, 0, 0), { castShadow: false });
    return { renderer, scene, camera, put, mesh, floor };
}

/** `colorAt` takes u and v, and gives RGBA from 0 to 1. */
function painted(width, height, colorAt, settings = {}) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height }), image = new ImageData(width, height);
    for (let i = 0; i < width * height; i++) image.data.set(colorAt((i % width) / width, Math.floor(i / width) / height).map((x) => 255 * x), 4 * i);
    canvas.getContext("2d").putImageData(image, 0, 0);
    return Object.assign(new THREE.CanvasTexture(canvas), { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping }, settings);
}

const SRGB = { colorSpace: THREE.SRGBColorSpace }, wave = (x) => Math.sin(2 * Math.PI * x);
const checks = () => painted(64, 64, (u, v) => (u < 0.5 === v < 0.5 ? [0.75, 0.7, 0.6, 1] : [0.4, 0.45, 0.4 + 0.3 * v, 1]), SRGB);
const ripples = () => painted(60, 44, (u, v) => [0.5 + 0.2 * wave(3 * u), 0.5 + 0.2 * wave(2 * v), 0.95, 1]);
const disc = () => painted(32, 32, (u, v) => [1, 1 - v / 2, 1, Math.max(1 - 2 * Math.hypot(u - 0.5, v - 0.5), 0)], SRGB);

function bentLimb(material) {
    const geometry = new THREE.CylinderGeometry(0.16, 0.2, 1.4, 16, 12).translate(0, 0.7, 0), { position } = geometry.attributes;
    const upper = Array.from({ length: position.count }, (_, i) => THREE.MathUtils.smoothstep(position.getY(i), 0.4, 1));
    geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(upper.flatMap(() => [0, 1, 0, 0]), 4));
    geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(upper.flatMap((share) => [1 - share, share, 0, 0]), 4));
    geometry.morphAttributes.position = [position.clone().applyMatrix4(new THREE.Matrix4().makeScale(1.6, 1, 1))];
    const limb = new THREE.SkinnedMesh(geometry, material), bones = [new THREE.Bone(), new THREE.Bone()];
    bones[1].position.y = 0.7;
    limb.add(bones[0].add(bones[1]));
    limb.bind(new THREE.Skeleton(bones));
    bones[1].rotation.z = -0.9;
    limb.morphTargetInfluences[0] = 0.5;
    return Object.assign(limb, { castShadow: true, receiveShadow: true });
}

/** Fog, a hemisphere light, AgX, clearcoat, glass, lines, and a light of a model's that casts shadows. */
export function ordinary(canvas, name) {
    const { renderer, scene, camera, put, mesh, floor } = stage(canvas), tiles = checks();
    renderer.toneMapping = THREE.AgXToneMapping;
    scene.background = new THREE.Color(0xa0b8d0);
    scene.fog = new THREE.Fog(0xa0b8d0, 4, 16);
    put(new THREE.HemisphereLight(0xcfe4ff, 0x604830, 1.2), "sky", 0, 1, 0);
    const sun = put(new THREE.DirectionalLight(0xfff0dc, 3), "sun", 3, 6, 3);
    sun.castShadow = true;
    Object.assign(sun.shadow, { bias: -0.0001, normalBias: 0.02, radius: 2 });
    tiles.repeat.set(15, 15);
    floor(standard({ map: tiles, roughness: 0.8 }));
    mesh("paint", ball, physical({ color: 0xb01818, roughness: 0.5, clearcoat: 1, clearcoatRoughness: 0.1 }), -1.3, 0.45, 0.4);
    mesh("glass", ball, physical({ roughness: 0.1, transmission: 1, thickness: 0.5 }), 0.2, 0.45, 1.2).castShadow = false;
    mesh("knot", new THREE.TorusKnotGeometry(0.3, 0.1), standard({ color: 0xffc356, metalness: 1, roughness: 0.35 }), 1.4, 0.6, 0);
    put(bentLimb(standard({ color: 0x3f8fd0, normalMap: ripples() })), "limb", -0.3, 0, -0.6);
    const posts = put(new THREE.InstancedMesh(box, standard({ roughness: 0.6 }), 5), "posts", 0, 0.35, -3);
    for (let i = 0; i < 5; i++) {
        posts.setMatrixAt(i, new THREE.Matrix4().makeRotationY(i).setPosition(1.5 * i - 4, 0, 0));
        posts.setColorAt(i, new THREE.Color().setHSL(i / 5, 0.5, 0.5));
    }
    posts.castShadow = true;
    put(new THREE.GridHelper(4, 4, 0xffffff, 0x202020), "grid", 0, 0.02, 0);
    return capture(renderer, scene, camera, name);
}

/** The older materials under lamps, with no anti-aliasing, and an odd height after the pixel ratio. */
export function lamps(canvas, name) {
    const { renderer, scene, camera, put, mesh, floor } = stage(canvas, { antialias: false });
    renderer.setPixelRatio(1.25);
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    renderer.toneMappingExposure = 1.3;
    scene.fog = new THREE.FogExp2(0x101828, 0.08);
    scene.add(new THREE.AmbientLight(0x405070, 1));
    Object.assign(put(new THREE.PointLight(0xffd0a0, 9, 12, 1.5), "bulb", -0.4, 1.7, 1), { castShadow: true }).shadow.bias = -0.002;
    Object.assign(put(new THREE.SpotLight(0xa0c0ff, 40, 0, 0.5, 0.4), "spot", 2.5, 3.5, 1), { castShadow: true }).shadow.intensity = 0.8;
    mesh("shade", new THREE.SphereGeometry(0.08), new THREE.MeshBasicMaterial({ color: 0xffe0b0, toneMapped: false, fog: false }), -0.4, 1.7, 1);
    floor(new THREE.MeshLambertMaterial({ color: 0x909090, lightMap: checks(), lightMapIntensity: 0.3 }));
    mesh("bubble", ball, physical({ roughness: 0.2, transmission: 1, thickness: 0.2, side: THREE.DoubleSide }), 1.5, 0.45, 1.3);
    mesh("phong", ball, new THREE.MeshPhongMaterial({ color: 0x2f7fd0, specular: 0x404040, shininess: 40, bumpMap: ripples() }), -1.3, 0.45, 0);
    mesh("facets", new THREE.IcosahedronGeometry(0.5, 1), standard({ color: 0xd08030, flatShading: true }), 1.2, 0.5, 0).receiveShadow = false;
    mesh("die", box, [0, 1, 2, 3, 4, 5].map((i) => standard({ color: 0x203040 * (i + 1), map: i % 2 ? checks() : null })), 0, 0.36, -0.6).rotateY(0.5);
    mesh("pane", box, standard({ color: 0x60e0a0, transparent: true, opacity: 0.4, side: THREE.DoubleSide, depthWrite: false }), 0.5, 0.36, 1.4);
    mesh("leaf", new THREE.PlaneGeometry(), standard({ map: disc(), alphaTest: 0.3, side: THREE.DoubleSide }), -1, 0.6, 1.4).rotateX(-0.6);
    put(new THREE.Sprite(new THREE.SpriteMaterial({ map: disc(), rotation: 0.4, depthWrite: false })), "glow", 1.5, 1.5, 0).scale.set(1, 0.5, 1);
    const dust = new THREE.BufferGeometry().setFromPoints(Array.from({ length: 40 }, (_, i) => new THREE.Vector3(wave(i / 7), wave(i / 11) / 3, wave(i / 13))));
    put(new THREE.Points(dust, new THREE.PointsMaterial({ color: 0xffffa0, size: 0.12 })), "dust", 0, 1.6, -1);
    return capture(renderer, scene, camera, name);
}

function showroom({ mesh, floor }) {
    floor(standard({ color: 0x808080, roughness: 0.7 }));
    [0.05, 0.3, 0.7].forEach((roughness, i) => mesh(`metal ${i}`, ball, standard({ color: 0xe0d0b0, metalness: 1, roughness }), 1.2 * i - 1.2, 0.45, -0.4));
    mesh("velvet", ball, physical({ color: 0x401020, sheen: 1, sheenColor: 0xff90b0, sheenRoughness: 0.5 }), -0.6, 0.45, 0.9);
    mesh("plastic", box, standard({ color: 0x2f7fd0, roughness: 0.3, aoMap: checks() }), 0.9, 0.36, 1).rotateY(0.4);
}

/** The room that most viewers light their models with. */
export function room(canvas, name) {
    const made = stage(canvas), { renderer, scene, camera } = made;
    renderer.toneMapping = THREE.NeutralToneMapping;
    scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
    showroom(made);
    return capture(renderer, scene, camera, name);
}

/** A panorama as light and as background, and a sun with cascades. Two things are left out. */
export async function outdoors(canvas, name) {
    const made = stage(canvas), { renderer, scene, camera, put, mesh } = made;
    const sky = painted(256, 128, (u, v) => (v < 0.5 ? [0.3 + v + 0.1 * wave(u), 0.5 + 0.7 * v, 0.9, 1] : [0.4, 0.35, 0.3, 1]), SRGB);
    scene.background = scene.environment = Object.assign(sky, { mapping: THREE.EquirectangularReflectionMapping });
    scene.environmentRotation.y = 1;
    renderer.toneMapping = THREE.CineonToneMapping;
    camera.lookAt(0, 1.2, 0);
    put(new SunLight(0xfff0dc, 2), "sun", 1, 2, 1).castShadow = true;
    showroom(made);
    mesh("mirror", ball, standard({ metalness: 1, roughness: 0.1, envMap: sky, envMapIntensity: 0.5 }), 1.5, 1.6, 0).material.envMapRotation.x = 1;
    mesh("portal", box, new THREE.ShaderMaterial(), 0, 2, 0);
    const captured = await capture(renderer, scene, camera, name);
    if (captured.leftOut.join() !== "portal (ShaderMaterial),the background's picture" || scene.getObjectByName("portal").layers.mask !== 1)
        throw new Error(`left out: ${captured.leftOut}`);
    return captured;
}

/** The ordinary scene, drawn by an engine whose skinning has lost a bone. */
export async function bug_skinning(canvas, name) {
    const sound = THREE.ShaderChunk.skinning_vertex;
    THREE.ShaderChunk.skinning_vertex = sound.replace("boneMatY", "boneMatX");
    try {
        return await ordinary(canvas, name);
    } finally {
        THREE.ShaderChunk.skinning_vertex = sound;
    }
}

/** A ball or a box for each of many settings that games use, so that a failure names the setting. */
function shelf({ mesh, put }, only = /./) {
    const plain = (geometry, ...names) => names.reduce((left, key) => left.deleteAttribute(key), geometry.clone());
    const fading = box.clone().setAttribute("color", new THREE.Uint8BufferAttribute(Array.from({ length: 96 }, (_, i) => (53 * i) % 256), 4, true));
    const data = Object.assign(new THREE.DataTexture(Uint8Array.from({ length: 16 }, (_, i) => 16 * i), 4, 4, THREE.RedFormat), { needsUpdate: true });
    const things = {
        "no normals": [plain(ball, "normal"), standard()],
        "no uvs": [plain(box, "uv"), standard({ map: checks() })],
        "inside out": [ball, standard({ side: THREE.BackSide, normalMap: ripples() })],
        "mirrored": [box, standard({ normalMap: ripples(), side: THREE.DoubleSide }), (made) => made.scale.set(-0.6, 0.4, 0.7)],
        "squashed flat": [ball, standard(), (made) => made.scale.setScalar(0)],
        "vertex alpha": [fading, standard({ vertexColors: true, transparent: true })],
        "alpha map": [box, new THREE.MeshBasicMaterial({ alphaMap: checks(), transparent: true, premultipliedAlpha: true })],
        "data": [box, new THREE.MeshLambertMaterial({ map: data, emissive: 0x204080, emissiveMap: checks(), emissiveIntensity: 3 })],
        "not loaded": [box, standard({ map: new THREE.Texture() })],
        "turned map": [box, standard({ map: Object.assign(checks(), { rotation: 0.5, center: new THREE.Vector2(0.5, 0.5), anisotropy: 8 }) })],
        "pixel art": [box, new THREE.MeshPhongMaterial({ map: Object.assign(ripples(), { magFilter: THREE.NearestFilter }), specularMap: checks() })],
        "bumps": [ball, standard({ bumpMap: ripples(), bumpScale: 3, roughnessMap: checks(), metalnessMap: checks(), metalness: 1 })],
        "mirror": [ball, standard({ roughness: 0, metalness: 1 })],
        "phong": [ball, new THREE.MeshPhongMaterial({ color: 0x44aa88, flatShading: true })],
        "toon": [ball, new THREE.MeshToonMaterial()],
        "adds": [box, new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending, transparent: true })],
        "wire": [box, new THREE.MeshBasicMaterial({ wireframe: true })],
        "catcher": [box, new THREE.ShadowMaterial()],
    };
    Object.entries(things).forEach(([title, [geometry, material, then]], i) => {
        if (!only.test(title)) return;
        const made = mesh(title, geometry, Object.assign(material, { name: title }), 0.75 * (i % 6) - 1.9, 0.3, 1.4 - 1.1 * Math.floor(i / 6));
        made.scale.setScalar(0.6);
        then?.(made);
    });
    put(new THREE.AxesHelper(1), "axes", 0, 1, 0);
}

/** Every light's shadow as it ships, with no bias, on a floor that shadows itself. */
export function defaults(canvas, name) {
    const made = stage(canvas, { alpha: true }), { renderer, scene, camera, put, floor } = made;
    put(new THREE.DirectionalLight(), "sun", 2, 4, 1).castShadow = true;
    put(new THREE.SpotLight(0xffc080, 20), "spot", -2, 3, 2).castShadow = true;
    put(new THREE.PointLight(0x80c0ff, 3), "bulb", 1, 1.5, 1).castShadow = true;
    floor(standard({ color: 0x808080, side: THREE.DoubleSide })).castShadow = true;
    shelf(made);
    return capture(renderer, scene, camera, name);
}

/** An orthographic camera, a cube of six pictures, and a crowd. */
export function isometric(canvas, name) {
    const made = stage(canvas, { antialias: false }), { renderer, scene, put } = made;
    const camera = put(new THREE.OrthographicCamera(-4, 4, 3, -3, -10, 30), "camera", 3, 3, 3);
    Object.assign(camera, { zoom: 1.4 }).updateProjectionMatrix();
    camera.lookAt(0, 0, 0);
    renderer.shadowMap.type = THREE.BasicShadowMap;
    renderer.toneMapping = THREE.LinearToneMapping;
    renderer.setClearColor(0x334455);
    const faces = [0, 1, 2, 3, 4, 5].map((i) => painted(64, 64, (u, v) => [i / 5, u, v, 1]).image);
    scene.environment = Object.assign(new THREE.CubeTexture(faces), SRGB, { needsUpdate: true });
    Object.assign(put(new THREE.SpotLight(0xffffff, 8, 9, Math.PI / 2.1, 1), "flood", 0, 2, 0), { castShadow: true }).shadow.bias = -0.001;
    const crowd = put(new THREE.InstancedMesh(box, new THREE.MeshLambertMaterial(), 2500), "crowd", -2.5, -0.05, -2.5);
    for (let i = 0; i < crowd.count; i++) {
        crowd.setMatrixAt(i, new THREE.Matrix4().makeScale(0.13, 0.1, 0.13).setPosition((i % 50) / 10, 0, Math.floor(i / 50) / 10));
        crowd.setColorAt(i, new THREE.Color().setHSL(i / 997, 0.4, 0.5));
    }
    crowd.receiveShadow = true;
    shelf(made, /phong|mirror|inside|bumps/);
    return capture(renderer, scene, camera, name);
}

/** Depth that runs backward, and one tile of a larger view. */
export function reversed(canvas, name) {
    const made = stage(canvas, { reversedDepthBuffer: true }), { renderer, scene, camera, put, floor } = made;
    camera.setViewOffset(300, 225, 10, 40, 240, 180);
    scene.background = checks();
    for (const light of [new THREE.DirectionalLight(), new THREE.SpotLight(0xffc080, 20), new THREE.PointLight(0x80c0ff, 9)])
        Object.assign(put(light, light.type, scene.children.length - 1, 3, 1), { castShadow: true }).shadow.bias = -0.002;
    floor(new THREE.MeshPhongMaterial({ color: 0x808080 }));
    shelf(made, /phong|data/);
    return capture(renderer, scene, camera, name);
}
