// three.js's lights as touchstone's, with the engine's own shadow cameras.
import * as THREE from "three";
import { CUBE_BORDER } from "../limits.js";
import { label } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {any} light */
function shadowOf(light) {
    const { shadow } = light, { camera, mapSize } = shadow;
    const filter = { custom: [shadow.bias, shadow.normalBias, shadow.radius, 0], pcf: 1, strength: Math.min(shadow.intensity, 1) };
    const range = { near: camera.near, far: camera.far };
    const matrixOf = (/** @type {any} */ from) => from.projectionMatrix.clone().multiply(from.matrixWorldInverse).toArray();
    if (light.isPointLight) return { ...filter, ...range, size: mapSize.x + CUBE_BORDER };
    if (!light.isSunLight)
        return { ...filter, ...range, size: mapSize.x, matrices: [matrixOf(camera)], ...(light.isDirectionalLight && { splits: [1e30], blend: 0 }) };
    const cascades = [0, 1];
    return {
        ...filter,
        size: Math.round(mapSize.x * shadow.getViewport(0).z),
        matrices: cascades.map((i) => matrixOf(shadow.getCamera(i))),
        splits: cascades.map((i) => shadow._cascadeData[i].y),
        blend: 0.1,
    };
}

/** @param {Session} at @param {any} light */
export function lightOf(at, light) {
    const position = light.getWorldPosition(new THREE.Vector3());
    const direction = (light.target ? new THREE.Vector3().setFromMatrixPosition(light.target.matrixWorld) : new THREE.Vector3()).sub(position);
    const casts = at.renderer.shadowMap.enabled && light.castShadow && light.shadow?.intensity > 0, outer = Math.min(THREE.MathUtils.radToDeg(light.angle), 90);
    return {
        type: light.isHemisphereLight ? "hemisphere" : light.isSpotLight ? "spot" : light.isPointLight ? "point" : "directional",
        name: at.uniqueName(label(light)),
        color: light.color.toArray(),
        ground_color: light.groundColor?.toArray(),
        intensity: light.intensity / Math.PI,
        position: position.toArray(),
        direction: light.isPointLight ? undefined : direction.toArray(),
        range: light.distance || undefined,
        custom: light.decay === undefined ? undefined : [light.decay - 2, 0, 0, 0],
        ...(light.isSpotLight && { outer_angle: outer, inner_angle: outer * THREE.MathUtils.clamp(1 - light.penumbra, 0, 0.9999) }),
        shadow: casts ? shadowOf(light) : undefined,
    };
}
