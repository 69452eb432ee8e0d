// Lights, and shadow generators that look where our maps do. babylon.glsl's usual_generator has the same biases.
import { CascadedShadowGenerator, Color3, DirectionalLight, HemisphericLight, Light, Matrix, PointLight, ShadowGenerator, SpotLight, Vector3 } from "./engine.js";

const CUBE_BORDER = 24; // texels of our cubes' faces that lie outside their 90°
const QUALITIES = [ShadowGenerator.QUALITY_LOW, ShadowGenerator.QUALITY_MEDIUM, ShadowGenerator.QUALITY_HIGH];
CascadedShadowGenerator.MAX_CASCADES_COUNT = 8;

/** @param {any} frame @returns {import("../web/export.js").Lack[]} */
export function lacksForLights({ lights }) {
    return [
        ["more than four hemisphere lights", lights.filter((/** @type {any} */ light) => light.type === "hemisphere").length > 4],
        ...lights.flatMap((/** @type {any} */ { type, falloff, shadow }) => [
            [`the ${falloff} falloff`, falloff && falloff !== "physical"],
            ["a shadow filter of 7 taps a side", shadow?.pcf > 5],
            ["the strength of a point light's filtered shadow", type === "point" && shadow?.pcf > 1 && shadow.strength < 1],
            ["the shadow of a spot wider than 80°", type === "spot" && shadow?.maps.length > 1],
        ]),
    ];
}

/** @param {any} scene @param {any} ours @returns {any} */
function lightOf(scene, ours) {
    const direction = Vector3.FromArray(ours.direction), radians = Math.PI / 180;
    if (ours.type === "hemisphere") // the engine does not divide this one by π
        return Object.assign(new HemisphericLight(ours.name, direction.negate(), scene), { groundColor: Color3.FromArray(ours.ground_color) });
    const light = ours.type === "directional" ? new DirectionalLight(ours.name, direction, scene)
        : ours.type === "point" ? new PointLight(ours.name, Vector3.FromArray(ours.position), scene)
        : new SpotLight(ours.name, Vector3.FromArray(ours.position), direction, 2 * radians * ours.outer_angle, 1, scene);
    if (light instanceof SpotLight) light.innerAngle = 2 * radians * ours.inner_angle;
    return Object.assign(light, { intensity: Math.PI, falloffType: Light.FALLOFF_GLTF, range: ours.range ?? Number.MAX_VALUE });
}

/** A map's projection over other depths, and mirrored, since the engine's light cameras are left-handed. @param {any} map @param {number} near @param {number} far */
function projectionOf(map, near, far) {
    const depthRow = map.orthographic ? [0, 0, 2, far + near] : [0, 0, far + near, 2 * far * near];
    return Matrix.FromArray(map.projection.map((/** @type {number} */ value, /** @type {number} */ i) =>
        (i % 4 === 2 ? depthRow[i >> 2] / (near - far) : i % 4 === 0 && !map.mirrored ? -value : value)));
}

/** The engine fits its own cascades, whose texels would lie elsewhere than ours. It has no setting for that. @param {any} light @param {any} shadow @param {number} reach */
function cascadesOf(light, { size, maps }, reach) {
    const generator = /** @type {any} */ (new CascadedShadowGenerator(size, light));
    const starts = [light.getScene().activeCamera.minZ, ...maps.map((/** @type {any} */ map) => map.end)];
    generator.numCascades = maps.length;
    generator.shadowMaxZ = starts.at(-1);
    generator.cascadeBlendPercentage = (maps[0].end - maps[0].fade_start) / (maps[0].end - maps[0].start);
    const depthInTexels = 2 * reach / maps[0].texel_size; // so that one bias suits all
    generator._computeMatrices = () => maps.forEach((/** @type {any} */ map, /** @type {number} */ i) => {
        generator._viewSpaceFrustumsZ[i] = map.end;
        generator._frustumLengths[i] = map.end - (i ? starts[i] : map.start);
        generator.getCascadeViewMatrix(i).copyFrom(Matrix.FromArray(map.view));
        generator.getCascadeProjectionMatrix(i).copyFrom(projectionOf(map, -reach / 2, depthInTexels * map.texel_size - reach / 2));
        generator.getCascadeViewMatrix(i).multiplyToRef(generator.getCascadeProjectionMatrix(i), generator.getCascadeTransformMatrix(i));
        generator.getCascadeTransformMatrix(i).copyToArray(generator._transformMatricesAsArray, 16 * i);
    });
    return { generator, biasOfTexel: 1 / (1.5 * depthInTexels) }; // it adds the bias at the vertex, and again at the fragment
}

/** @param {any} light @param {any} shadow @param {number} reach past all meshes @param {number} middle the depth at which a lamp's bias is right */
function generatorOf(light, shadow, reach, middle) {
    const [map] = shadow.maps, near = map.orthographic ? -reach : Math.max(map.near, reach / 1e4);
    if (map.orthographic && shadow.maps.length > 1) return cascadesOf(light, shadow, reach);
    if (shadow.maps.length > 1) {
        Object.assign(light, { shadowMinZ: near, shadowMaxZ: 1e4 * reach });
        return { generator: new ShadowGenerator(shadow.size - CUBE_BORDER, light, true), biasOfTexel: map.texel_size * middle / light.shadowMaxZ };
    }
    const matrix = Matrix.FromArray(map.view).multiply(projectionOf(map, near, reach));
    Object.assign(light, { shadowMinZ: near, shadowMaxZ: reach });
    light.customProjectionMatrixBuilder = (/** @type {any} */ view, /** @type {any} */ _, /** @type {any} */ result) =>
        Matrix.Invert(view).multiplyToRef(matrix, result);
    return { generator: new ShadowGenerator(shadow.size, light), biasOfTexel: 2 * map.texel_size / (reach - near) * (map.orthographic ? 1 : near * reach / middle) };
}

/** @param {any} scene @param {any} frame @param {any[]} casters */
export function addLights(scene, frame, casters) {
    const { min, max } = scene.getWorldExtends(), near = frame.camera.near, far = frame.camera.far ?? Infinity;
    const middle = near > 0 ? Math.min(Math.sqrt(near * far), 45 * near) : far / 45;
    for (const ours of frame.lights) {
        const light = Object.assign(lightOf(scene, ours), { diffuse: Color3.FromArray(ours.color) }), { shadow } = ours;
        if (!shadow || !casters.length) continue;
        const reach = 2 * Math.max(...shadow.maps.map((/** @type {any} */ map) =>
            Vector3.Distance(min, max) + Vector3.Distance(min, Vector3.FromArray(map.position))));
        const { generator, biasOfTexel } = generatorOf(light, shadow, reach, middle);
        generator.bias = 2 * (shadow.pcf + 1) * biasOfTexel;
        generator.filter = !light.needCube() ? ShadowGenerator.FILTER_PCF : shadow.pcf > 1 ? ShadowGenerator.FILTER_POISSONSAMPLING : ShadowGenerator.FILTER_NONE;
        generator.darkness = 1 - shadow.strength;
        generator.filteringQuality = QUALITIES[shadow.pcf >> 1];
        generator.getShadowMap().renderList.push(...casters);
    }
}
