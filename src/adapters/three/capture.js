// Captures a live three.js scene, and the picture that the renderer draws of it, for touchstone to judge.
//
//     (await capture(renderer, scene, camera, "level")).download();
//
//     unzip level.zip -d level && touchstone test level --pictures level
//
// What touchstone cannot draw is switched off while the picture is taken, and the verdict names it.
import * as THREE from "three";
import { lightOf } from "./capture/lights.js";
import { backdropOf, objectsOf } from "./capture/objects.js";
import { Session } from "./capture/session.js";
import { refuseOddRenderer, simplify } from "./capture/simplify.js";
import { TONE_MAPS } from "./limits.js";

/** @param {Session} at */
function settingsOf(at) {
    const { renderer, scene, camera } = at, { fog, background } = scene, { toneMapping } = renderer;
    const ambient = new THREE.Color(0, 0, 0);
    for (const light of at.shown()) if (light.isAmbientLight) ambient.add(light.color.clone().multiplyScalar(light.intensity / Math.PI));
    const uniforms = {
        linear: toneMapping === THREE.LinearToneMapping,
        cineon: toneMapping === THREE.CineonToneMapping,
        basic_shadows: renderer.shadowMap.type === THREE.BasicShadowMap,
    };
    return {
        engine: { preset: "three", uniforms },
        camera: { view: camera.matrixWorldInverse.toArray(), projection: camera.projectionMatrix.toArray(), clip_depth: camera.reversedDepth ? "1_to_0" : "-1_to_1" },
        background: background.isColor ? background.toArray() : 0,
        ambient: ambient.toArray(),
        fog: fog ? { type: fog.isFogExp2 ? "exp2" : "linear", color: fog.color.toArray(), near: fog.near, far: fog.far, density: fog.density } : undefined,
        post: {
            tonemap: Object.keys(TONE_MAPS).find((name) => TONE_MAPS[name] === toneMapping) ?? "none",
            exposure: toneMapping === THREE.NoToneMapping ? 0 : Math.max(Math.log2(renderer.toneMappingExposure), -64),
        },
    };
}

/** Takes the picture, and returns the scene that it shows. @param {Session} at */
function describe(at) {
    const { renderer, scene, camera, folder } = at;
    renderer.render(scene, camera);
    folder.takePicture(renderer.getContext());
    const lights = at.shown().filter((light) => light.isLight && !light.isAmbientLight).map((light) => lightOf(at, light));
    const objects = objectsOf(at, renderer.renderLists.get(scene, 0).transparent);
    if (!objects.length) throw new Error(`touchstone can judge nothing in this scene. Left out: ${folder.leftOut.join(", ") || "nothing"}`);
    objects.push(...backdropOf(at));
    return { ...settingsOf(at), lights, objects, materials: at.materials, meshes: at.meshes };
}

/**
 * Draws the scene straight to the renderer's canvas, and returns its capture: `files` by their paths, `leftOut`, `zip()` and `download()`.
 * The scene is left as it was.
 * @param {any} renderer @param {any} scene @param {any} camera @param {string} [name]
 */
export async function capture(renderer, scene, camera, name = "capture") {
    if (THREE.REVISION !== "188") console.warn(`touchstone's preset is for three.js r188, and this is r${THREE.REVISION}`);
    const at = new Session(renderer, scene, camera, name);
    refuseOddRenderer(at);
    let described;
    try {
        simplify(at);
        described = describe(at);
    } finally {
        for (const undo of at.undo.reverse()) undo();
        renderer.setRenderTarget(null);
        renderer.render(scene, camera);
    }
    return at.folder.finish(described);
}
