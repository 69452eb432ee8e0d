// What is drawn, as triangles and lines. Skins and morphs are posed here, so that a fault in the engine's vertex shaders shows.
import * as THREE from "three";
import { addMaterial, presetKeys } from "./materials.js";
import { isLit, label } from "./session.js";
import { addDrawing } from "./textures.js";

/** @typedef {import("./session.js").Session} Session */

/** An attribute with its morph targets, as a flat list. @param {any} object @param {string} name @param {number} [width] @returns {number[] | undefined} */
function valuesOf({ geometry, morphTargetInfluences: weights = [] }, name, width = geometry.attributes[name]?.itemSize) {
    const base = geometry.attributes[name], targets = geometry.morphAttributes[name] ?? [];
    const read = (/** @type {any} */ from, /** @type {number} */ i) => (i % width < from.itemSize ? from.getComponent(Math.floor(i / width), i % width) : 0);
    return base && Array.from({ length: base.count * width }, (_, i) => {
        const rest = read(base, i), from = geometry.morphTargetsRelative ? 0 : rest;
        return targets.reduce((/** @type {number} */ sum, /** @type {any} */ target, /** @type {number} */ t) =>
            (weights[t] ? sum + weights[t] * (read(target, i) - from) : sum), rest);
    });
}

/** @param {any} object a SkinnedMesh @param {Record<string, number[] | undefined>} mesh */
function skin(object, { positions = [], normals, tangents }) {
    const { skinIndex, skinWeight } = object.geometry.attributes, { bones, boneInverses } = object.skeleton;
    const joints = bones.map((/** @type {any} */ bone, /** @type {number} */ i) =>
        object.bindMatrixInverse.clone().multiply(bone.matrixWorld).multiply(boneInverses[i]).multiply(object.bindMatrix).elements);
    const matrix = new THREE.Matrix4(), v = new THREE.Vector3();
    for (let i = 0; i < skinIndex.count; i++) {
        matrix.elements.fill(0);
        for (let k = 0; k < 4; k++) {
            const weight = skinWeight.getComponent(i, k), joint = joints[skinIndex.getComponent(i, k)];
            for (let e = 0; weight && e < 16; e++) matrix.elements[e] += weight * joint[e];
        }
        matrix.elements[15] = 1;
        v.fromArray(positions, 3 * i).applyMatrix4(matrix).toArray(positions, 3 * i);
        if (normals) v.fromArray(normals, 3 * i).transformDirection(matrix).toArray(normals, 3 * i);
        if (tangents) v.fromArray(tangents, 4 * i).transformDirection(matrix).toArray(tangents, 4 * i);
    }
}

/** The vertices that are drawn, in order. @param {any} geometry @param {{start: number, count: number}} group */
function indicesOf({ index, attributes, drawRange }, group = { start: 0, count: Infinity }) {
    const start = Math.max(drawRange.start, group.start);
    const end = Math.min(drawRange.start + drawRange.count, group.start + group.count, (index ?? attributes.position)?.count ?? 0);
    return Array.from({ length: Math.max(end - start, 0) }, (_, i) => (index ? index.getX(start + i) : start + i));
}

/** @param {any} object @param {any} material @param {any} group @param {boolean} isBack whether its back faces are the ones drawn */
function trianglesOf(object, material, group, isBack) {
    const isSmooth = isLit(material) && !material.flatShading, indices = indicesOf(object.geometry, group);
    const mesh = {
        positions: valuesOf(object, "position", 3),
        normals: isSmooth ? valuesOf(object, "normal") : undefined,
        tangents: isSmooth ? valuesOf(object, "tangent") : undefined,
        uvs: valuesOf(object, "uv", 2),
        uvs2: valuesOf(object, "uv1", 2),
        colors: material.vertexColors ? valuesOf(object, "color") : undefined,
        indices: indices.slice(0, indices.length - (indices.length % 3)),
    };
    if (object.isSkinnedMesh) skin(object, mesh);
    if (!isBack) return mesh;
    return {
        ...mesh,
        normals: mesh.normals?.map((x) => -x),
        tangents: mesh.tangents?.map((x, i) => (i % 4 === 3 ? -x : x)),
        indices: mesh.indices.map((_, i) => indices[i + 2 - 2 * (i % 3)]),
    };
}

/** Squares that face the camera, in its space. @param {{center: any, axes: any[], color?: number[], uv?: number[]}[]} squares @param {boolean} isUpright whether v rises upward */
function squaresOf(squares, isUpright) {
    const corners = [[0, 0], [1, 0], [1, 1], [0, 1]], each = (/** @type {(square: any, x: number, y: number) => any} */ make) =>
        squares.flatMap((square) => corners.flatMap(([x, y]) => [...make(square, x, y)]));
    return {
        positions: each(({ center, axes }, x, y) => center.clone().addScaledVector(axes[0], x - 0.5).addScaledVector(axes[1], y - 0.5)),
        uvs: each(({ uv }, x, y) => uv ?? [x, isUpright ? y : 1 - y]),
        colors: squares[0]?.color && each(({ color }) => color),
        indices: squares.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * i + corner)),
    };
}

/** @param {Session} at @param {any} object Points @param {any} material @param {any} group */
function pointsOf({ renderer, camera }, object, material, group) {
    const positions = valuesOf(object, "position", 3), colors = material.vertexColors ? valuesOf(object, "color") : undefined;
    const uvs = valuesOf(object, "uv", 2), channels = object.geometry.attributes.color?.itemSize, gl = renderer.getContext();
    const toView = camera.matrixWorldInverse.clone().multiply(object.matrixWorld), [least, most] = gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE);
    const { width, height } = renderer.domElement, scale = camera.projectionMatrix.elements;
    return squaresOf(indicesOf(object.geometry, group).map((i) => {
        const center = new THREE.Vector3().fromArray(positions, 3 * i).applyMatrix4(toView), w = camera.isPerspectiveCamera ? -center.z : 1;
        const gain = material.sizeAttenuation && camera.isPerspectiveCamera ? renderer.getSize(new THREE.Vector2()).y / 2 / w : 1;
        const across = 2 * w * THREE.MathUtils.clamp(material.size * renderer.getPixelRatio() * gain, least, most);
        const axes = [new THREE.Vector3(across / width / scale[0], 0, 0), new THREE.Vector3(0, across / height / scale[5], 0)];
        return { center, axes, color: colors?.slice(channels * i, channels * (i + 1)), uv: uvs?.slice(2 * i, 2 * i + 2) };
    }), true);
}

/** @param {Session} at @param {any} object a Sprite @param {any} material */
function spriteOf({ camera }, object, material) {
    const center = object.getWorldPosition(new THREE.Vector3()).applyMatrix4(camera.matrixWorldInverse);
    const gain = !material.sizeAttenuation && camera.isPerspectiveCamera ? -center.z : 1;
    const axes = [0, 1].map((axis) => new THREE.Vector3()
        .setComponent(axis, gain * new THREE.Vector3().setFromMatrixColumn(object.matrixWorld, axis).length())
        .applyAxisAngle(new THREE.Vector3(0, 0, 1), material.rotation));
    center.addScaledVector(axes[0], 0.5 - object.center.x).addScaledVector(axes[1], 0.5 - object.center.y);
    return squaresOf([{ center, axes }], true);
}

/** @param {any} object a Line of any kind @param {any} material @param {any} group */
function linesOf(object, material, group) {
    const run = indicesOf(object.geometry, group), ends = object.isLineLoop ? [...run.slice(1), run[0]] : run.slice(1);
    const indices = object.isLineSegments ? run.slice(0, run.length & ~1) : ends.flatMap((end, i) => [run[i], end]);
    return { ...trianglesOf(object, material, group, false), indices, topology: "lines" };
}

/** Returns its name, or nothing if it is empty. @param {Session} at @param {string} wanted @param {{indices: number[]}} mesh */
function addMesh(at, wanted, mesh) {
    if (!mesh.indices.length) return undefined;
    const name = at.uniqueName(`${wanted} mesh`), short = (/** @type {number} */ x) => Number(x.toPrecision(9)) || 0;
    at.meshes[name] = Object.fromEntries(Object.entries(mesh).map(([key, list]) => [key, Array.isArray(list) ? list.map(short) : list]));
    return name;
}

/** One part of an object, as entries of `objects`. @param {Session} at @param {any} object @param {any} material @param {any} group @param {number} side */
function drawsOf(at, object, material, group, side) {
    const { geometry } = object, isPosed = object.isSkinnedMesh || object.morphTargetInfluences || !object.isMesh;
    const facesCamera = object.isPoints || object.isSprite;
    const key = [(isPosed ? object : geometry).uuid, group?.start, group?.count, side, isLit(material), material.flatShading, material.vertexColors];
    const mesh = at.once(key.join(), () => addMesh(at, label(geometry),
        object.isMesh ? trianglesOf(object, material, group, side === THREE.BackSide)
        : object.isLine ? linesOf(object, material, group)
        : object.isPoints ? pointsOf(at, object, material, group) : spriteOf(at, object, material)));
    if (!mesh) return [];
    return Array.from({ length: object.isInstancedMesh ? object.count : 1 }, (_, i) => {
        const matrix = facesCamera ? at.camera.matrixWorldInverse.clone().invert() : object.matrixWorld.clone();
        if (object.isInstancedMesh) matrix.multiply(new THREE.Matrix4().fromArray(object.instanceMatrix.array, 16 * i));
        const tint = object.instanceColor && new THREE.Color().fromBufferAttribute(object.instanceColor, i);
        return {
            name: at.uniqueName(object.isInstancedMesh ? `${label(object)} [${i}]` : label(object)),
            mesh,
            material: addMaterial(at, material, object, { tint, hasTangents: !!at.meshes[mesh].tangents, side }),
            matrix: matrix.toArray(),
        };
    });
}

/** @param {Session} at @param {any[]} blended the renderer's list of transparent things, in the order drawn */
export function objectsOf(at, blended) {
    const order = new Map(blended.map(({ object }, i) => [object, i]));
    const objects = at.shown().filter((object) => object.material).sort((a, b) => (order.get(a) ?? -1) - (order.get(b) ?? -1));
    return objects.flatMap((object) => (Array.isArray(object.material) ? object.geometry.groups : [undefined]).flatMap((/** @type {any} */ group) => {
        const material = group ? object.material[group.materialIndex] : object.material;
        if (!material?.visible) return [];
        const backsFirst = object.isMesh && material.transparent && material.side === THREE.DoubleSide && !material.forceSinglePass;
        return (backsFirst ? [THREE.BackSide, THREE.FrontSide] : [material.side]).flatMap((side) => drawsOf(at, object, material, group, side));
    }));
}

/** A textured background, as the engine draws it, on a sheet just before the far plane. @param {Session} at */
export function backdropOf(at) {
    const { scene, camera, renderer } = at, { background, backgroundIntensity, backgroundBlurriness } = scene;
    if (background.isColor) return [];
    const alone = Object.assign(new THREE.Scene(), { background, backgroundIntensity, backgroundBlurriness });
    alone.backgroundRotation.copy(scene.backgroundRotation);
    const file = addDrawing(at, renderer.domElement, alone, camera);
    at.folder.leaveOut("the background's picture");

    const far = new THREE.Vector3(0, 0, -0.999 * camera.far).applyMatrix4(camera.projectionMatrix).z;
    const point = (/** @type {number} */ x, /** @type {number} */ y) => new THREE.Vector3(x, y, far).applyMatrix4(camera.projectionMatrixInverse);
    const mesh = addMesh(at, "background", squaresOf([{ center: point(0, 0), axes: [point(2, 0), point(0, 2)].map((end) => end.sub(point(0, 0))) }], false));
    const look = { fog: false, toneMapped: THREE.ColorManagement.getTransfer(background.colorSpace) !== THREE.SRGBTransfer };
    const name = at.uniqueName("background");
    at.materials[name] = { type: "unlit", albedo_map: { file, filter: "nearest", wrap: "clamp" }, cast_shadow: false, ...presetKeys(at, look, {}) };
    return [{ name, mesh, material: name, matrix: camera.matrixWorldInverse.clone().invert().toArray() }];
}
