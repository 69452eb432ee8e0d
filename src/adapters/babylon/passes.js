// Passes other than colour, read from the variables of the engine's own PBR shader, so that they show its faults.
import { Color4, Constants, MaterialPluginBase, RenderTargetTexture } from "./engine.js";

const DIFFUSE = "finalDiffuse + finalAmbient + IRRADIANCE";

/** Each pass's value on a lit surface, and on an unlit one. @type {Record<string, [string, string]>} */
const VALUES = {
    depth: ["-(view * vec4(vPositionW, 1.0)).z", "-(view * vec4(vPositionW, 1.0)).z"],
    normal: ["normalW", "normalW"],
    albedo: ["baseColor", "surfaceAlbedo"],
    emission: ["finalEmissive", "finalEmissive"],
    roughness: ["roughness", "0.0"],
    metallic: ["reflectivityOut.metallic", "0.0"],
    shadow: ["1.0 - (1.0 - aggShadow) * numLights", "1.0"],
    diffuse: [DIFFUSE, "surfaceAlbedo"],
    specular: [`beforeFog - finalEmissive - (${DIFFUSE})`, "0.0"],
};

/** @param {string} pass @param {any} frame @returns {import("../web/export.js").Lack[]} */
export function lacksForPass(pass, { image, lights }) {
    const shadowed = lights.filter((/** @type {any} */ light) => light.shadow);
    return pass === "color" ? [] : [
        [`a ${pass} pass`, !(pass in VALUES)],
        [`several samples in the ${pass} pass`, image.samples > 1],
        ["a shadow pass of other than one sun", pass === "shadow" && (shadowed.length !== 1 || shadowed[0].type !== "directional")],
    ];
}

class PassPlugin extends MaterialPluginBase {
    /** @param {any} material @param {string} value */
    constructor(material, value) {
        super(material, "Pass", 1000, {}, false);
        this.value = value;
        this._pluginManager._addPlugin(this);
        this._enable(true);
    }

    /** @param {string} stage */
    getCustomCode(stage) {
        return stage !== "fragment" ? null : {
            CUSTOM_FRAGMENT_BEFORE_FOG: "vec3 beforeFog = finalColor.rgb;",
            CUSTOM_FRAGMENT_MAIN_END: `
                #ifdef REFLECTION
                #define IRRADIANCE finalIrradiance
                #else
                #define IRRADIANCE 0.0
                #endif
                gl_FragColor = vec4(vec3(${this.value}), 1.0);`,
        };
    }
}

/** @param {string} pass @param {any} scene @returns {Promise<Float32Array>} */
export async function drawPass(pass, scene) {
    for (const material of scene.materials) new PassPlugin(material, VALUES[pass][Number(material.unlit)]);
    for (const mesh of scene.meshes) mesh.isVisible = !mesh.material?.needAlphaBlendingForMesh(mesh);
    const empty = pass === "shadow" ? 1 : 0;
    const { width, height } = scene.getEngine().getRenderingCanvas();
    const target = new RenderTargetTexture(pass, { width, height }, scene, { type: Constants.TEXTURETYPE_FLOAT });
    scene.clearColor = new Color4(empty, empty, empty, 1);
    scene.activeCamera.outputRenderTarget = target;
    await scene.whenReadyAsync(true);
    scene.render();
    return /** @type {Promise<Float32Array>} */ (target.readPixels());
}
