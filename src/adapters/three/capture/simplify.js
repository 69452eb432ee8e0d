// Refusing what cannot be captured, and switching off what cannot be judged.
import * as THREE from "three";
import { CUBE_BORDER, MOST_HEMISPHERES } from "../limits.js";
import { MAPS } from "./materials.js";
import { isLit, label, materialsOf } from "./session.js";

/** @typedef {import("./session.js").Session} Session */

/** What touchstone lacks of a material, with the value that switches it off. */
const UNJUDGED = {
    displacementMap: null, clippingPlanes: null, shadowSide: null, dithering: false, alphaHash: false,
    alphaToCoverage: false, stencilWrite: false, depthFunc: THREE.LessEqualDepth, diffuseRoughness: 0, retroreflectivity: 0,
};

/** @param {Session} at */
export function refuseOddRenderer({ renderer, scene, camera }) {
    const refuse = (/** @type {string} */ why) => { throw new Error(`touchstone cannot capture this scene: ${why}`); };
    if (!renderer.isWebGLRenderer) refuse("the renderer is not a WebGLRenderer");
    if (!(camera.isPerspectiveCamera || camera.isOrthographicCamera) || camera.isArrayCamera) refuse(`its camera is a ${camera.type}`);
    if (!THREE.ColorManagement.enabled || THREE.ColorManagement.workingColorSpace !== THREE.LinearSRGBColorSpace)
        refuse("ColorManagement is not as it ships");
    if (renderer.getRenderTarget()) refuse("a render target is set. Capture between frames");
    const whole = new THREE.Vector4(0, 0, ...renderer.getSize(new THREE.Vector2()));
    if (renderer.getScissorTest() || !renderer.getViewport(new THREE.Vector4()).equals(whole)) refuse("it is drawn to a part of the canvas");

    // One frame is drawn first, which also settles matrices and levels of detail.
    const { onBeforeRender } = scene;
    let target = null;
    scene.onBeforeRender = (/** @type {any[]} */ ...given) => { target = given[3]; onBeforeRender.apply(scene, given); };
    try {
        renderer.render(scene, camera);
    } finally {
        scene.onBeforeRender = onBeforeRender;
    }
    if (target) refuse("the renderer has an outputBufferType of floats");
}

/** Whether touchstone's scale, turn and move can give its coordinates. @param {any} texture */
function isPlainMap(texture) {
    if (texture.matrixAutoUpdate) texture.updateMatrix();
    const [a, b, , c, d] = texture.matrix.elements;
    return texture.channel < 2 && Math.abs(a * c + b * d) <= 1e-6 * Math.hypot(a, b) * Math.hypot(c, d);
}

/** @param {Session} at @param {any} material */
function simplifyMaterial(at, material) {
    const change = (/** @type {string} */ key, /** @type {any} */ value) => at.change(material, key, value, `${key} of ${label(material)}`);
    for (const [key, value] of Object.entries(UNJUDGED)) change(key, value);
    if (material.transparent && material.opacity >= 1 && !material.map && !material.alphaMap && !material.vertexColors && material.depthWrite)
        at.change(material, "transparent", false);
    change("depthWrite", !material.transparent || material.transmission > 0);
    if (!isLit(material)) for (const key of ["aoMap", "lightMap"]) change(key, null);
    if (!material.isMeshStandardMaterial) change("envMap", null);
    if (material.transmission > 0) change("transparent", false);
    if (material.normalMapType === THREE.ObjectSpaceNormalMap) change("normalMap", null);
    if (isLit(material) && Math.max(...material.color) > 1)
        change("color", new THREE.Color(...[...material.color].map((x) => Math.min(x, 1))));
    for (const key of ["normalScale", "clearcoatNormalScale"])
        if (material[key] && Math.abs(material[key].x) !== Math.abs(material[key].y)) change(key, material[key].clone().setY(material[key].x));
    for (const key of [...Object.keys(MAPS), "bumpMap", "lightMap"])
        if (material[key] && !isPlainMap(material[key])) change(key, null);
}

/** @param {any} object @param {any} material */
function whyUnjudged(object, material) {
    const isKnown = isLit(material) || material.isMeshBasicMaterial || material.isLineBasicMaterial || material.isPointsMaterial || material.isSpriteMaterial;
    const blends = material.blending === THREE.NormalBlending || (material.blending === THREE.NoBlending && !material.transparent);
    return [
        [material.type, !isKnown || material.isLineDashedMaterial],
        ["onBeforeCompile", material.onBeforeCompile !== THREE.Material.prototype.onBeforeCompile],
        ["its blending", !blends],
        ["depthTest", !material.depthTest],
        ["depthWrite", !material.depthWrite && !material.transparent],
        ["colorWrite", !material.colorWrite],
        ["polygonOffset", material.polygonOffset],
        ["wireframe", material.wireframe],
        ["BatchedMesh", object.isBatchedMesh],
        ["InstancedBufferGeometry", object.geometry.isInstancedBufferGeometry],
        ["morphTexture", object.morphTexture],
        ["onBeforeRender", object.onBeforeRender !== THREE.Object3D.prototype.onBeforeRender],
        ["a custom depth material", object.castShadow && (object.customDepthMaterial || object.customDistanceMaterial)],
    ].find(([, isSo]) => isSo)?.[0];
}

/** @param {Session} at @param {any} light @param {number} hemispheres how many came before it */
function simplifyLight(at, light, hemispheres) {
    const isKnown = ["Ambient", "Hemisphere", "Directional", "Sun", "Point", "Spot"].some((type) => light[`is${type}Light`]);
    if (!isKnown || (light.isHemisphereLight && hemispheres >= MOST_HEMISPHERES)) return at.hide(light, light.type);
    if (light.intensity < 0) return at.hide(light, "a negative intensity");
    at.change(light, "map", null, `map of ${label(light)}`);
    if (!light.castShadow || !light.shadow) return;
    const { x, y } = light.shadow.mapSize;
    if (x !== y || x < 128 || x + (light.isPointLight ? CUBE_BORDER : 0) > 8192) at.change(light, "castShadow", false, `the ${x} x ${y} shadow of ${label(light)}`);
    if (light.isSunLight) at.change(light.shadow, "bias", 0, `shadow.bias of ${label(light)}`);
    at.change(light.shadow, "autoUpdate", true);
}

/** @param {Session} at */
export function simplify(at) {
    const { renderer, scene } = at;
    const change = (/** @type {any} */ owner, /** @type {string} */ key, /** @type {any} */ value) => at.change(owner, key, value, key);
    for (const key of ["autoClear", "autoClearColor", "autoClearDepth"]) at.change(renderer, key, true);
    at.change(renderer.shadowMap, "autoUpdate", true);
    change(renderer, "outputColorSpace", THREE.SRGBColorSpace);
    change(scene, "overrideMaterial", null);
    if (renderer.clippingPlanes.length) change(renderer, "clippingPlanes", []);
    if (renderer.toneMapping === THREE.CustomToneMapping) change(renderer, "toneMapping", THREE.NoToneMapping);
    if (renderer.shadowMap.enabled && renderer.shadowMap.type === THREE.VSMShadowMap)
        at.change(renderer.shadowMap, "type", THREE.PCFShadowMap, "VSMShadowMap");
    if (!scene.background)
        at.change(scene, "background", renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha() < 1 ? "the canvas's alpha" : "");

    // The GPU pairs rows for its derivatives from the bottom, and touchstone from the top.
    const size = renderer.getSize(new THREE.Vector2()), ratio = renderer.getPixelRatio(), { width, height } = renderer.domElement;
    if (height % 2 || !renderer.getCurrentViewport(new THREE.Vector4()).equals(new THREE.Vector4(0, 0, width, height))) {
        renderer.setDrawingBufferSize((width + 0.01) / ratio, (height - (height % 2) + 0.01) / ratio, ratio);
        at.undo.push(() => renderer.setDrawingBufferSize(size.x, size.y, ratio));
    }

    let hemispheres = 0;
    for (const object of at.shown()) {
        if (object.isLight) simplifyLight(at, object, object.isHemisphereLight ? hemispheres++ : 0);
        const why = materialsOf(object).map((material) => whyUnjudged(object, material)).find(Boolean);
        if (why) at.hide(object, why);
        if (why || !object.material) continue;
        if (!object.isMesh) at.change(object, "castShadow", false, `castShadow of ${label(object)}`);
        for (const material of materialsOf(object)) simplifyMaterial(at, material);
    }
}
