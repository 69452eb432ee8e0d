// frame.json's lights as three.js's, with their shadow cameras where ours are.
import * as THREE from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import { CUBE_BORDER, MOST_HEMISPHERES } from "./limits.js";

const { degToRad } = THREE.MathUtils;

/** @param {number[]} linear */
export function colorOf(linear) {
    return new THREE.Color().fromArray(linear);
}

/** @param {any} frame @returns {[string, any][]} */
export function lacksForLights({ lights }) {
    return [
        ["so many hemisphere lights", lights.filter((/** @type {any} */ { type }) => type === "hemisphere").length > MOST_HEMISPHERES],
        ...lights.flatMap((/** @type {any} */ { type, shadow, falloff }) => [
            [`the ${falloff} falloff`, falloff && falloff !== "physical"],
            ["the shadow of a spot that is wider than 80°", type === "spot" && shadow?.maps.length > 1],
            ["a shadow's matrix that is mirrored or off centre", shadow?.maps.some((/** @type {any} */ map) =>
                map.mirrored || (!map.orthographic && Math.hypot(map.projection[8], map.projection[9]) > 1e-4))],
        ]),
    ];
}

/** @param {any} shadow three.js's @param {any} ours @param {number} size */
function setFilter(shadow, ours, size) {
    const [bias, normalBias] = ours.custom, radius = ours.custom[2] > 0 ? ours.custom[2] : (ours.pcf - 1) / 2;
    Object.assign(shadow, { bias: ours.near !== null && ours.far !== null ? bias : 0, normalBias, radius, intensity: ours.strength });
    shadow.mapSize.set(size, size);
}

/** Turns and frames a shadow camera as one of our maps is. @param {any} camera @param {any} map @param {any} ours the shadow */
function aim(camera, map, ours) {
    const { projection: p, view } = map, margin = 0.01 * (map.far - map.near); // so that no caster lies on a clipping plane
    camera.up.set(view[1], view[5], view[9]);
    camera.far = map.far + (ours.far === null ? margin : 0);
    camera.near = map.near - (ours.near === null && map.orthographic ? margin : 0);
    if (map.orthographic)
        Object.assign(camera, { left: (-1 - p[12]) / p[0], right: (1 - p[12]) / p[0], bottom: (-1 - p[13]) / p[5], top: (1 - p[13]) / p[5] });
    camera.position.fromArray(map.position);
    camera.lookAt(new THREE.Vector3().fromArray(map.axis).add(camera.position));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
}

/** @param {any} light @param {number[]} position @param {number[]} direction */
function place(light, position, direction) {
    light.position.fromArray(position);
    light.target?.position.fromArray(direction).add(light.position);
    light.target?.updateMatrixWorld();
    return light;
}

/** @param {any} ours @param {any[]} boxes about the meshes */
function lampOf(ours, boxes) {
    const isSpot = ours.type === "spot", { shadow } = ours;
    const light = place(new (isSpot ? THREE.SpotLight : THREE.PointLight)(colorOf(ours.color), Math.PI), ours.position, ours.direction);
    Object.assign(light, { distance: ours.range ?? 0, decay: 2 + ours.custom[0], castShadow: !!shadow });
    if (isSpot) Object.assign(light, { angle: degToRad(ours.outer_angle), penumbra: 1 - ours.inner_angle / ours.outer_angle });
    if (!shadow) return light;

    const [map] = shadow.maps, { camera } = light.shadow;
    setFilter(light.shadow, shadow, isSpot ? shadow.size : shadow.size - CUBE_BORDER);
    aim(camera, { ...map, far: Math.max(...shadow.maps.map((/** @type {any} */ { far }) => far)) }, shadow);
    if (isSpot) {
        place(light, ours.position, ours.direction);
        light.shadow.focus = Math.atan(1 / map.projection[5]) / light.angle;
        light.shadow.aspect = map.projection[5] / map.projection[0];
    }
    // A depth buffer is the finer the farther its near plane is, so that goes as far as it can without clipping a mesh.
    const clear = Math.min(light.distance || camera.far, ...boxes.map((box) => box.distanceToPoint(light.position)));
    if (shadow.near === null) camera.near = Math.max(camera.near, 0.9 * clear * Math.cos(isSpot ? Math.atan(Math.SQRT2 / map.projection[5]) : 1));
    return light;
}

/** A SunLight's shadow with our cameras. Either map may be null, and then shadows nothing. @param {any} light @param {any} ours @param {any[]} maps */
function useCascades(light, ours, maps) {
    const { shadow } = light, size = ours.size;
    setFilter(shadow, ours, size);
    shadow.updateMatrices = () => maps.forEach(({ map, start, end, fade_start }, i) => {
        const camera = shadow.getCamera(i), viewport = shadow.getViewport(i).set(i, 0, 1, 1);
        aim(camera, map ?? maps[1 - i].map, ours);
        if (!map) camera.translateX(1e4 * (camera.right - camera.left)).updateMatrixWorld();
        shadow._updateMatrix(camera, shadow.getMatrix(i), shadow.getFrustum(i), viewport);
        shadow._cascadeData[i].set(start, end, Math.min(fade_start, end * (1 - 1e-6)), 0);
    });
    light.castShadow = true;
    return light;
}

/** @param {any} ours @param {number} deepest that the camera sees of any mesh @returns {any[]} */
function sunsOf(ours, deepest) {
    const color = colorOf(ours.color), maps = ours.shadow?.maps ?? [];
    const plain = place(new THREE.DirectionalLight(color, Math.PI), maps[0]?.position ?? [0, 0, 0], ours.direction);
    if (!ours.shadow) return [plain];
    if (deepest < maps[0].fade_start) {
        setFilter(plain.shadow, ours.shadow, ours.shadow.size);
        aim(plain.shadow.camera, maps[0], ours.shadow);
        return [Object.assign(plain, { castShadow: true })];
    }
    // A SunLight has two cascades. Each further one takes a SunLight of its own, whose light the plain one takes away again.
    const cascades = maps.map((/** @type {any} */ map, /** @type {number} */ i) => ({ ...map, map, start: i ? map.start : -1e10 }));
    const pairs = [[cascades[0], cascades[1] ?? { start: 0, end: 0, fade_start: 0 }]];
    for (let i = 2; i < cascades.length; i++) pairs.push([{ ...cascades[i - 1], map: null }, cascades[i]]);
    const suns = pairs.map((pair) => place(useCascades(new SunLight(color, Math.PI), ours.shadow, pair), ours.direction.map((/** @type {number} */ x) => -x), []));
    plain.intensity *= 1 - suns.length;
    return suns.length > 1 ? [...suns, plain] : suns;
}

/** Returns the lights that stand for each of ours. @param {any} scene @param {any} frame @param {any[]} meshes @returns {any[][]} */
export function addLights(scene, frame, meshes) {
    scene.updateMatrixWorld();
    const boxes = meshes.map((mesh) => new THREE.Box3().setFromObject(mesh)), view = new THREE.Matrix4().fromArray(frame.camera.view);
    const deepest = Math.max(...boxes.map((box) => -box.clone().applyMatrix4(view).min.z));
    const lights = frame.lights.map((/** @type {any} */ ours) => {
        if (ours.type === "directional") return sunsOf(ours, Math.min(deepest, frame.camera.far ?? Infinity));
        if (ours.type !== "hemisphere") return [lampOf(ours, boxes)];
        const light = new THREE.HemisphereLight(colorOf(ours.color), colorOf(ours.ground_color), Math.PI);
        return [place(light, ours.direction.map((/** @type {number} */ x) => -x), [])];
    });
    scene.add(new THREE.AmbientLight(colorOf(frame.ambient), Math.PI), ...lights.flat());
    return lights;
}
