// A scene's lights and shadow generators. A light's falloff and colour depend on the material that it shines on, so one
// of the engine's may become several of ours, and each material says which it takes.
import { multiply } from "./session.js";

const TYPES = ["point", "directional", "spot", "hemisphere"];
const CUBE_BORDER = 24; // texels of our cubes' faces that lie outside their 90°
const MOST_LIGHTS = 28, MOST_HEMISPHERES = 4, MOST_GENERATORS = 16;

// The engine's numbers for falloffs and filters, and babylon.glsl's for them.
const GLTF = 0, PHYSICAL = 1, STANDARD = 2;
const LIGHTS_FALLOFFS = [undefined, PHYSICAL, GLTF, STANDARD], MATERIALS_FALLOFFS = [PHYSICAL, GLTF, STANDARD];
const NO_FILTER = 0, POISSON = 2, PCF = 6, FILTERS = [NO_FILTER, POISSON, PCF];

/** @param {import("./session.js").Session} session @param {any} light */
function generatorOf({ scene, camera }, light) {
    const generator = scene.shadowsEnabled && light.shadowEnabled && light.isEnabled() && (light.getShadowGenerator(camera) ?? light.getShadowGenerator());
    return generator && generator.getShadowMap()?.renderList?.length !== 0 ? generator : null;
}

/** @param {import("./session.js").Session} session @returns {any[]} */
export function generatorsOf(session) {
    return session.scene.lights.map((/** @type {any} */ light) => generatorOf(session, light)).filter(Boolean);
}

/** Switches off or replaces what we cannot follow. @param {import("./session.js").Session} session */
export function settleLights(session) {
    for (const light of session.scene.lights.filter((/** @type {any} */ light) => light.isEnabled())) {
        const generator = generatorOf(session, light), of = `of the light ${light.name}`, type = TYPES[light.getTypeID()];
        if (!type) session.change(() => light.setEnabled(false), () => light.setEnabled(true), `the light ${light.name}`);
        for (const key of ["projectionTexture", "iesProfileTexture"]) session.set(light, key, null, `the ${key} ${of}`);
        if (!generator) continue;
        const map = generator.getShadowMap(), size = map.getSize().width;
        if ((type === "point" && !light.needCube()) || (type === "spot" && light.angle > 2.79) || size < 64 || size > 8192 - (type === "point" ? CUBE_BORDER : 0))
            session.set(light, "shadowEnabled", false, `the shadows ${of}`);
        if (!FILTERS.includes(generator.filter)) session.set(generator, "filter", PCF, `the shadow filter ${of}`);
        for (const [key, value] of Object.entries({ normalBias: 0, forceBackFacesOnly: false, enableSoftTransparentShadow: false, debug: false }))
            session.set(generator, key, value, `the ${key} ${of}`);
        if (generator.cascadeBlendPercentage > 0.5) session.set(generator, "cascadeBlendPercentage", 0.5, `the cascadeBlendPercentage ${of}`);
        map.resetRefreshCounter();
    }
    // Our casters are the same for all lights.
    const generators = generatorsOf(session), casters = new Set(generators.flatMap((generator) => generator.getShadowMap().renderList ?? session.scene.meshes));
    for (const generator of generators) {
        const map = generator.getShadowMap(), what = `the choice of casters of the light ${generator.getLight().name}`;
        if (new Set(map.renderList ?? casters).size < casters.size) session.set(map, "renderList", [...casters], what);
        session.set(generator, "transparencyShadow", generators[0].transparencyShadow, what);
    }
}

/** A shadow's keys, and its entry of babylon.glsl's `generators`. @param {import("./session.js").Session} session @param {any} light @param {any} generator */
function shadowOf({ camera, toOurs }, light, generator) {
    const type = TYPES[light.getTypeID()], count = generator.numCascades, isPcf = generator.filter === PCF, map = generator.getShadowMap();
    /** @type {number[][]} */
    const matrices = type === "point" ? [] : count ? Array.from({ length: count }, (_, i) => generator.getCascadeTransformMatrix(i).m) : [generator.getTransformMatrix().m];
    /** @type {Record<string, any>} */
    const keys = { size: map.getSize().width + (type === "point" ? CUBE_BORDER : 0), pcf: isPcf ? [5, 3, 1][generator.filteringQuality] : 1 };
    if (matrices.length) keys.matrices = matrices.map((matrix) => multiply(matrix, toOurs));

    // What a bias of 1 comes to, for each map.
    let scales = matrices.map((m) => 2 / Math.hypot(m[2], m[6], m[10]) * (!isPcf ? 1 : generator.depthClamp ? 1.5 : 0.5));
    if (count) {
        Object.assign(keys, { splits: [...generator._viewSpaceFrustumsZ], blend: generator.cascadeBlendPercentage });
    } else if (type === "directional") {
        const [m] = matrices, { x, y, z } = light.getAbsolutePosition(), start = m[2] * x + m[6] * y + m[10] * z + m[14], slope = Math.hypot(m[2], m[6], m[10]);
        Object.assign(keys, { near: (-1 - start) / slope, far: (1 - start) / slope });
    } else {
        const near = Math.max(light.getDepthMinZ(camera), 1e-6), far = light.getDepthMaxZ(camera);
        Object.assign(keys, { near, far });
        scales = [type === "point" ? far + near : isPcf ? (far - near) / (2 * far * near) : far - near];
    }
    const entry = {
        kind: FILTERS.indexOf(generator.filter),
        biases: [0, 1, 2, 3].map((i) => generator.bias * (scales[i] ?? scales[0])),
        spread: generator.blurScale,
        darkness: generator.getDarkness(),
        edge_falloff: generator.frustumEdgeFalloff,
        cascaded: Boolean(count),
        half_floats: !count && map.textureType === 2,
    };
    return { keys, entry };
}

/** @param {import("./session.js").Session} session @param {any} light @param {number[]} color @param {number} falloff */
function keysOf(session, light, color, falloff) {
    const type = TYPES[light.getTypeID()], degrees = 90 / Math.PI, intensity = light.getScaledIntensity();
    if (type === "hemisphere")
        return { type, color, intensity, ground_color: light.groundColor.asArray(), direction: session.vectorOf(light.direction.scale(-1)) };
    const direction = light.computeTransformedInformation() ? light.transformedDirection : light.direction;
    return {
        type, color, intensity: intensity / Math.PI,
        position: session.vectorOf(light.getAbsolutePosition()),
        ...(type !== "point" && { direction: session.vectorOf(direction) }),
        ...(type !== "directional" && falloff !== PHYSICAL && light.range < 1e15 && { range: light.range }),
        ...(type === "spot" && { outer_angle: Math.min(light.angle * degrees, 90), inner_angle: Math.min(light.innerAngle * degrees, light.angle * degrees, 90) }),
    };
}

/** `list` and `generators` grow as `uniformsFor` is asked which lights a draw takes. @param {import("./session.js").Session} session */
export function lightsOf(session) {
    /** @type {any[]} */
    const list = [];
    /** @type {Record<number, object>} */
    const generators = {};

    /** @param {any} light @param {any} color @param {number} falloff @param {boolean} hasSize */
    function bitOf(light, color, falloff, hasSize) {
        const type = TYPES[light.getTypeID()], isLamp = type === "point" || type === "spot";
        const radius = hasSize && light.radius > 1e-4 ? light.radius / (type === "directional" ? light.direction.length() : 1) : 0;
        return session.once(["light", light.uniqueId, color.asArray(), isLamp && falloff, radius], () => {
            const isSky = type === "hemisphere", alike = list.filter((keys) => (keys.type === "hemisphere") === isSky).length;
            const name = session.uniqueName("lights", light.name), custom = [alike, falloff, light.exponent ?? 0, radius];
            const generator = generatorOf(session, light), shadow = generator && session.once(["shadow", light.uniqueId], () => {
                const { keys, entry } = shadowOf(session, light, generator), number = Object.keys(generators).length;
                generators[number] = entry;
                return { ...keys, custom: [number + 1, 0, 0, 0] };
            });
            list.push({ name, ...keysOf(session, light, color.asArray(), falloff), custom, shadow: shadow || undefined });
            if (alike === (isSky ? MOST_HEMISPHERES : MOST_LIGHTS) || generators[MOST_GENERATORS])
                throw new Error(`touchstone cannot capture more than ${MOST_LIGHTS} lights, ${MOST_GENERATORS} of them with shadows, and ${MOST_HEMISPHERES} hemispheric ones`);
            return 1 << (isSky ? MOST_LIGHTS + alike : alike);
        });
    }

    /** @param {import("./meshes.js").Draw} draw @param {boolean} isStandard */
    function uniformsFor({ mesh, material, defines }, isStandard) {
        const isLit = session.scene.lightsEnabled && !material._disableLighting, own = isStandard ? STANDARD : MATERIALS_FALLOFFS[material._lightFalloff];
        let diffuse = 0, specular = 0;
        for (const light of isLit ? mesh.lightSources.slice(0, material._maxSimultaneousLights) : []) {
            const falloff = (isStandard ? undefined : LIGHTS_FALLOFFS[light.falloffType]) ?? own;
            diffuse |= bitOf(light, light.diffuse, falloff, own !== STANDARD);
            if (defines.SPECULARTERM) specular |= bitOf(light, isStandard ? light.specular : light.diffuse, falloff, own !== STANDARD);
        }
        return { no_diffuse_from: ~diffuse >>> 0, no_specular_from: ~specular >>> 0 };
    }

    return { list, generators, uniformsFor };
}
