// The passes other than colour: the engine's own shaders run, and one of their values is written in place of the colour.
import * as THREE from "three";

/** For a lit material, and for an unlit one. @type {Record<string, [string, string]>} */
const VALUES = {
    albedo: ["diffuseColor.rgb", "diffuseColor.rgb"],
    emission: ["totalEmissiveRadiance * passUnderCoat", "0.0"],
    normal: ["vec4( normal, 0.0 ) * viewMatrix", "0.0"],
    roughness: ["roughnessFactor", "0.0"],
    metallic: ["metalnessFactor", "0.0"],
    diffuse: ["totalDiffuse * passUnderCoat", "diffuseColor.rgb"],
    specular: ["outgoingLight - ( totalDiffuse + totalEmissiveRadiance ) * passUnderCoat", "0.0"],
    depth: ["-vPassPosition.z", "-vPassPosition.z"],
    shadow: ["getShadowMask()", "1.0"],
};

const DECLARATIONS = `
#ifdef STANDARD
    #include <shadowmask_pars_fragment>
#endif
#ifdef USE_CLEARCOAT
    #define passUnderCoat ( 1.0 - material.clearcoat * Fcc )
#else
    #define passUnderCoat 1.0
#endif
varying vec3 vPassPosition;
`;

/** @param {string} pass @param {any} frame @returns {[string, any][]} */
export function lacksForPass(pass, { image, materials, lights }) {
    if (pass === "color") return [];
    const shadow = lights.find((/** @type {any} */ light) => light.shadow)?.shadow;
    const hasUnlit = materials.some((/** @type {any} */ { type }) => type === "unlit");
    return [
        [`the ${pass} pass`, !(pass in VALUES)],
        [`the ${pass} pass at several samples`, image.samples > 1],
        [`the ${pass} pass of an unlit material`, hasUnlit && (pass === "normal" || pass === "shadow")],
        ["the shadow pass of more than two cascades", pass === "shadow" && shadow?.maps[0].orthographic && shadow.maps.length > 2],
    ];
}

/** @param {any} material @param {string} pass */
function show(material, pass) {
    const value = VALUES[pass][material.isMeshStandardMaterial ? 0 : 1];
    material.colorWrite = !material.transparent; // a pass shows the opaque surface, but the others still cast shadows
    material.onBeforeCompile = (/** @type {any} */ shader) => {
        shader.vertexShader = `varying vec3 vPassPosition;\n${shader.vertexShader.replace(/}\s*$/, "vPassPosition = mvPosition.xyz;\n}")}`;
        shader.fragmentShader = shader.fragmentShader.replace("void main()", `${DECLARATIONS}void main()`)
            .replace(/}\s*$/, `gl_FragColor = vec4( vec3( ${value} ), 1.0 );\n}`);
    };
}

/** @param {string} pass @param {any} renderer @param {any} scene @param {any} camera @param {any[][]} lights those for each of ours */
export function drawPass(pass, renderer, scene, camera, lights) {
    scene.traverse((/** @type {any} */ { material }) => material && show(material, pass));
    if (pass === "shadow")
        for (const light of lights.filter(([first]) => first.castShadow).slice(1).flat()) light.visible = false;
    scene.background = new THREE.Color().setScalar(pass === "shadow" ? 1 : 0);
    const { width, height } = renderer.domElement, floats = new Float32Array(4 * width * height);
    const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType });
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.readRenderTargetPixels(target, 0, 0, width, height, floats);
    return floats;
}
