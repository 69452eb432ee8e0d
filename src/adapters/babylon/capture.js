// Captures a live Babylon.js scene, and the picture that the engine draws of it, for touchstone to judge.
//
//     import { capture } from "./adapters/babylon/capture.js";
//     (await capture(scene, "level")).download();
//
//     unzip level.zip -d captures && touchstone test captures --pictures captures
//
// What cannot be judged is switched off while the picture is taken, or its pixels are left out. The verdict names both.
// It imports nothing of the engine, so it serves the npm packages and the global BABYLON alike.
import { lightsOf, settleLights } from "./capture/lights.js";
import { materialOf, settleMaterial } from "./capture/materials.js";
import { drawsOf, meshOf } from "./capture/meshes.js";
import { Session, multiply } from "./capture/session.js";

const FOGS = ["none", "exp", "exp2", "linear"], TONE_MAPS = ["none", "aces", "neutral"];

/** @param {any} scene */
function refuseWhatIsUnknown(scene) {
    const engine = scene.getEngine(), camera = scene.activeCameras?.[0] ?? scene.activeCamera, view = camera?.viewport;
    const lack = [
        ["an engine other than WebGL 2", engine.webGLVersion !== 2],
        ["a scene without a camera", !camera],
        ["several cameras", scene.activeCameras?.length > 1 || camera?.rigCameras.length],
        ["a camera that does not fill the canvas", camera?.outputRenderTarget || view?.x || view?.y || view?.width !== 1 || view?.height !== 1],
        ["a reversed depth buffer", engine.useReverseDepthBuffer],
    ].find(([, isAsked]) => isAsked);
    if (lack) throw new Error(`touchstone cannot capture ${lack[0]}`);
    return camera;
}

/** Switches off what draws over the meshes or changes their picture afterwards. @param {Session} session */
function settleScene(session) {
    const { scene, camera } = session, processing = scene.imageProcessingConfiguration;
    // WebGL pairs rows for derivatives from the bottom, and we from the top.
    const { engine } = session, width = engine.getRenderWidth(true), height = engine.getRenderHeight(true);
    if (height % 2) session.change(() => engine.setSize(width, height - 1), () => engine.setSize(width, height));
    /** @type {[string, string, any[] | undefined][]} */
    const kinds = [
        ["postProcessesEnabled", "the post-processes", [...camera._postProcesses, ...scene.postProcesses].filter(Boolean)],
        ["particlesEnabled", "the particles", scene.particleSystems],
        ["spritesEnabled", "the sprites", scene.spriteManagers],
    ];
    for (const [key, what, list] of kinds)
        if (list?.length) session.set(scene, key, false, `${what} ${list.map(({ name }) => name).join(" and ")}`);
    session.set(processing, "applyByPostProcess", false);
    for (const flares of scene.lensFlareSystems ?? []) session.set(flares, "isEnabled", false, `the lens flares ${flares.name}`);
    for (const layer of [...scene.layers ?? [], ...scene.effectLayers ?? []]) session.set(layer, "isEnabled", false, `the layer ${layer.name}`);
    for (const [key, what] of [["colorGradingEnabled", "colour grading"], ["ditheringEnabled", "dithering"], ["whiteBalanceEnabled", "white balance"]])
        session.set(processing, key, false, what);
    session.set(scene, "useOrderIndependentTransparency", false, "order-independent transparency");
    session.set(scene, "forceShowBoundingBoxes", false, "bounding boxes");
    for (const plane of ["", 2, 3, 4, 5, 6]) session.set(scene, `clipPlane${plane}`, null, "clip planes");
    for (const mesh of scene.meshes) {
        for (const key of ["renderOutline", "renderOverlay", "showBoundingBox"]) session.set(mesh, key, false, `the ${key} of ${mesh.name}`);
        if (mesh.edgesRenderer) session.set(mesh.edgesRenderer, "isEnabled", false, `the edges of ${mesh.name}`);
    }
    for (const draw of drawsOf(session)) settleMaterial(session, draw);
    settleLights(session);
}

/** What the engine hands its shaders for image processing, by name. @param {any} processing @param {any} engine */
function boundBy(processing, engine) {
    /** @type {Record<string, number[]>} */
    const bound = {};
    const note = (/** @type {string} */ name, /** @type {number[]} */ ...values) => (bound[name] = values);
    if (processing.isEnabled) processing.bind(new Proxy({}, { get: (_, key) => (key === "getEngine" ? () => engine : note) }));
    return bound;
}

/** @param {Session} session */
function imageProcessingOf({ scene, engine }) {
    const processing = scene.imageProcessingConfiguration, bound = boundBy(processing, engine);
    const toneMap = processing.isEnabled && processing.toneMappingEnabled ? TONE_MAPS[processing.toneMappingType] : undefined;
    const post = { exposure: Math.max(Math.log2(bound.exposureLinear?.[0] ?? 1), -64), tonemap: toneMap, gamma: engine.useExactSrgbConversions ? null : undefined };
    const uniforms = {
        standard_tonemap: toneMap === "none",
        contrast: bound.contrast?.[0],
        curves_neutral: bound.vCameraColorCurveNeutral,
        curves_positive: bound.vCameraColorCurvePositive,
        curves_negative: bound.vCameraColorCurveNegative,
        vignette_frame: bound.vignetteSettings1,
        vignette_color: bound.vignetteSettings2,
        vignette_covers: processing.vignetteBlendMode !== 0,
    };
    return { post, uniforms };
}

/** The frame that has just been drawn, in our keys. @param {Session} session */
function describe(session) {
    const { scene, engine, camera, toOurs } = session, lights = lightsOf(session);
    const objects = drawsOf(session).flatMap((draw) => draw.copies.map((copy) => ({
        name: session.uniqueName("objects", copy.name),
        mesh: meshOf(session, draw, copy),
        material: materialOf(session, draw, copy, lights),
        matrix: multiply(toOurs, copy.matrix),
    })));
    if (!objects.length) throw new Error(`touchstone can judge no mesh of this scene. Left out: ${session.folder.leftOut.join(", ") || "nothing"}`);
    const { post, uniforms } = imageProcessingOf(session), hasFog = scene.fogEnabled && scene.fogMode > 0;
    return {
        engine: {
            preset: "babylon",
            uniforms: { ...uniforms, left_handed: !scene.useRightHandedSystem, exact_srgb: engine.useExactSrgbConversions, generators: lights.generators },
        },
        camera: {
            view: multiply(toOurs, multiply(camera.getViewMatrix().m, toOurs)),
            projection: multiply(camera.getProjectionMatrix().m, toOurs),
            clip_depth: "-1_to_1",
        },
        background: session.toLinear(scene.clearColor),
        ambient: scene.ambientColor.asArray(),
        fog: hasFog ? { type: FOGS[scene.fogMode], color: session.toLinear(scene.fogColor), near: scene.fogStart, far: scene.fogEnd, density: scene.fogDensity } : undefined,
        post,
        lights: lights.list,
        objects,
        materials: session.entries("materials"),
        meshes: session.entries("meshes"),
    };
}

/**
 * Draws the scene once more, and returns its capture: `files` by their paths, `leftOut`, `ignoredMaterials`, `zip()` and `download()`.
 * The scene is left as it was, though its animations move on by a frame.
 * @param {any} scene @param {string} [name]
 */
export async function capture(scene, name = "capture") {
    const session = new Session(scene, refuseWhatIsUnknown(scene), name), { engine } = session;
    let described, observer;
    try {
        await scene.whenReadyAsync(true);
        settleScene(session);
        await scene.whenReadyAsync(true);
        // Before the game's own observers can move anything.
        observer = scene.onAfterCameraRenderObservable.add(() => {
            session.folder.takePicture(engine._gl);
            described = describe(session);
        }, undefined, true);
        engine.beginFrame();
        scene.render();
    } finally {
        scene.onAfterCameraRenderObservable.remove(observer);
        engine.endFrame();
        session.restore();
    }
    return session.folder.finish(described ?? {});
}
