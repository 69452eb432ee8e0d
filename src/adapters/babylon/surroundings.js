// The camera, the environment that the engine filters for itself, and the sky behind the scene.
import { loadLevels } from "../web/export.js";
import {
    BackgroundMaterial, Color3, Constants, CreateBox, CubeMapToSphericalPolynomialTools, HDRFiltering, Matrix, RawCubeTexture, RawTexture, Scene,
    TargetCamera, Texture, Vector3,
} from "./engine.js";

const FACES = ["right", "left", "up", "down", "front", "back"];
const FILTER_SAMPLES = 1024; // the engine's 4,096 take a software GPU many seconds, and 256 leave rough metal too bright

/**
 * WebGL pairs rows for derivatives from the bottom, and we from the top. So an odd `height` has a spare row below it.
 * @param {any} scene @param {{view: number[], projection: number[], near: number, far: number | null}} ours @param {number} height
 */
export function cameraOf(scene, { view, projection, near, far }, height) {
    const camera = new TargetCamera("camera", Vector3.Zero(), scene);
    if (height % 2) Object.assign(camera.viewport, { y: 1.01 / (height + 1), height: (height + 0.01) / (height + 1) }); // rounded down to rows
    camera._getViewMatrix = () => Matrix.FromArray(view);
    camera.freezeProjectionMatrix(Matrix.FromArray(projection));
    return Object.assign(camera, { minZ: near, maxZ: far ?? 0 });
}

/** From a direction in the world to one in the environment. @param {any} environment */
function turnOf({ rotation, mirrored }) {
    return Matrix.RotationY(-rotation * Math.PI / 180).multiply(Matrix.Scaling(mirrored ? -1 : 1, 1, 1));
}

/** The faces of our cube's first level, which is not blurred, without their borders. @param {string} base @param {any} frame */
async function facesOf(base, { environment: { cube }, textures }) {
    const [{ data, width }] = await loadLevels(base, textures[cube.texture]), texels = new Float32Array(data), [size] = cube.sizes;
    return FACES.map((_, face) => {
        const rows = new Float32Array(4 * size * size);
        for (let y = 0; y < size; y++) {
            const start = 4 * ((face * (size + 2) + y + 1) * width + 1);
            rows.set(texels.subarray(start, start + 4 * size), 4 * size * y);
        }
        return rows;
    });
}

/** @param {any} scene @param {string} base @param {any} frame */
export async function addEnvironment(scene, base, frame) {
    if (!frame.environment) return;
    const faces = await facesOf(base, frame), [size] = frame.environment.cube.sizes;
    const format = Constants.TEXTUREFORMAT_RGBA, type = Constants.TEXTURETYPE_FLOAT;
    const texture = Object.assign(new RawCubeTexture(scene, faces, size, format, type, true), { gammaSpace: false });
    await new HDRFiltering(scene.getEngine(), { quality: FILTER_SAMPLES }).prefilter(texture);
    texture.sphericalPolynomial = CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial(
        /** @type {any} */ ({ ...Object.fromEntries(FACES.map((name, i) => [name, faces[i]])), size, format, type, gammaSpace: false }));
    // In a right-handed scene the engine negates z afterwards.
    const matrix = turnOf(frame.environment).multiply(Matrix.Scaling(1, 1, -1));
    scene.environmentTexture = Object.assign(texture, { getReflectionTextureMatrix: () => matrix });
    scene.environmentIntensity = frame.environment.intensity;
}

/** A scene of its own with a sky box, which thus needs no room in the camera's range; or null. @param {any} engine @param {string} base @param {any} frame */
export async function backdropOf(engine, base, { environment, textures, camera, image }) {
    if (!environment || environment.backdrop === null) return null;
    const scene = Object.assign(new Scene(engine), { useRightHandedSystem: true });
    const view = Matrix.Invert(turnOf(environment)).multiply(Matrix.FromArray(camera.view).getRotationMatrix());
    const lens = camera.orthographic ? [1e4, 0, 0, 0, 0, 1e4, 0, 0, 0, 0] : camera.projection.slice(0, 10);
    cameraOf(scene, { view: view.asArray(), projection: [...lens, -1, -1, 0, 0, -0.002, 0], near: 0.001, far: null }, image.height);

    // Our last column repeats the first, and the engine's top row is the last.
    const [{ data, width, height }] = await loadLevels(base, textures[environment.backdrop]), ours = new Float32Array(data), row = 4 * (width - 1);
    const texels = new Float32Array(row * height).map((_, i) => environment.intensity * ours[4 * width * (height - 1 - Math.floor(i / row)) + (i % row)]);
    const texture = RawTexture.CreateRGBATexture(texels, width - 1, height, scene, false, false, Texture.LINEAR_LINEAR, Constants.TEXTURETYPE_FLOAT);
    Object.assign(texture, { gammaSpace: false, wrapU: Texture.WRAP_ADDRESSMODE, coordinatesMode: Texture.FIXED_EQUIRECTANGULAR_MODE });
    const material = Object.assign(new BackgroundMaterial("sky", scene),
        { reflectionTexture: texture, useRGBColor: false, primaryColor: Color3.White(), backFaceCulling: false });
    Object.assign(CreateBox("sky", {}, scene), { material, applyFog: false, alwaysSelectAsActiveMesh: true });
    return scene;
}
