// A scene's meshes as triangles. Skins and morphs are posed here, so that the engine's shaders are judged on them too.
import { multiply } from "./session.js";

/** One place where a draw stands. @typedef {{name: string, owner: any, matrix: number[], tint?: number[], turned?: boolean}} Copy */
/** A part of a mesh with one material. `defines` are those of the engine's shader for it. @typedef {{mesh: any, part: any, material: any, defines: any, copies: Copy[]}} Draw */

/** @param {ArrayLike<number>} m */
function mirrors(m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]) < 0;
}

/** A mesh or an instance, or each of its thin instances. @param {any} owner @returns {Copy[]} */
function copiesOf(owner) {
    const { name } = owner, matrix = Array.from(owner.getWorldMatrix().m);
    if (!owner.hasThinInstances) return [{ name, owner, matrix, tint: (owner.instancedBuffers?.instanceColor ?? owner.instancedBuffers?.color)?.asArray() }];
    const { matrixData } = owner._thinInstanceDataStorage, tints = owner._userThinInstanceBuffersStorage?.data.instanceColor;
    return Array.from({ length: owner.thinInstanceCount }, (_, i) => {
        const own = matrixData.subarray(16 * i, 16 * i + 16);
        return { name, owner, matrix: multiply(matrix, own), tint: tints && Array.from(tints.subarray(4 * i, 4 * i + 4)), turned: mirrors(own) };
    });
}

/** All that the camera may show, with what is blended last, in the engine's order. @param {import("./session.js").Session} session @returns {Draw[]} */
export function drawsOf({ scene, camera }) {
    /** @type {Map<any, Copy[]>} */
    const sources = new Map();
    for (const owner of scene.meshes) {
        const isShown = owner.isEnabled() && owner.isVisible && owner.visibility > 0 && owner.layerMask & camera.layerMask && !owner.isBlocked;
        const level = isShown && owner.getTotalVertices() > 0 && owner.getLOD(camera), mesh = level?.sourceMesh ?? level;
        if (mesh) sources.set(mesh, (sources.get(mesh) ?? []).concat(copiesOf(owner)));
    }
    const draws = [...sources].flatMap(([mesh, copies]) => (mesh.subMeshes ?? []).filter((/** @type {any} */ part) => part.getMaterial()).map((/** @type {any} */ part) => {
        const material = part.getMaterial();
        if (!part.materialDefines) material.isReadyForSubMesh(mesh, part); // a caster that has never been in view
        return { mesh, part, material, defines: part.materialDefines ?? {}, copies };
    }));
    const distanceOf = (/** @type {Draw} */ { part }) => part.getBoundingInfo().boundingSphere.centerWorld.subtract(camera.globalPosition).length();
    const blends = (/** @type {Draw} */ { mesh, material }) => material.needAlphaBlendingForMesh(mesh);
    return [...draws.filter((draw) => !blends(draw)), ...draws.filter(blends).sort((a, b) => a.mesh.alphaIndex - b.mesh.alphaIndex || distanceOf(b) - distanceOf(a))];
}

/** @typedef {Record<string, {values: number[], width: number}>} Attributes by our keys */

/** @param {Attributes} attributes @param {any} manager @param {any} defines */
function morph(attributes, manager, defines) {
    const kinds = [["positions", "Positions", "POSITION"], ["normals", "Normals", "NORMAL"], ["tangents", "Tangents", "TANGENT"], ["uvs", "UVs", "UV"],
        ["uvs2", "UV2s", "UV2"], ["colors", "Colors", "COLOR"]];
    for (const [key, getter] of kinds.filter(([key, , name]) => attributes[key] && (defines[`MORPHTARGETS_${name}`] ?? key === "positions"))) {
        const { values, width } = attributes[key], rest = [...values], given = key === "tangents" ? 3 : width;
        for (let index = 0; index < manager.numTargets; index++) {
            const target = manager.getTarget(index), goal = target[`get${getter}`]();
            for (let i = 0; goal && target.influence && i < goal.length; i++) {
                const at = Math.floor(i / given) * width + (i % given);
                values[at] += (goal[i] - rest[at]) * target.influence;
            }
        }
    }
}

/** @param {Attributes} attributes @param {any} mesh */
function skin({ positions, normals, tangents }, mesh) {
    const bones = mesh.skeleton.getTransformMatrices(mesh);
    const [joints, weights] = ["matricesIndices", "matricesWeights"].map((kind) => [mesh.getVerticesData(kind), mesh.getVerticesData(`${kind}Extra`)]);
    for (let vertex = 0; vertex < positions.values.length / 3; vertex++) {
        const m = new Float64Array(16);
        for (let k = 0; k < mesh.numBoneInfluencers; k++) {
            const at = 4 * vertex + (k % 4), joint = joints[k >> 2]?.[at] ?? 0, weight = weights[k >> 2]?.[at] ?? 0;
            for (let i = 0; weight && i < 16; i++) m[i] += weight * bones[16 * joint + i];
        }
        for (const attribute of [positions, normals, tangents].filter(Boolean)) {
            const at = vertex * attribute.width, [x, y, z] = attribute.values.slice(at, at + 3), w = attribute === positions ? 1 : 0;
            for (let i = 0; i < 3; i++) attribute.values[at + i] = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w;
        }
    }
}

/** @param {Draw} draw @returns {Attributes} */
function posedAttributes({ mesh, defines }) {
    const kinds = { positions: "position", normals: "normal", tangents: "tangent", uvs: "uv", uvs2: "uv2", colors: defines.VERTEXCOLOR && "color" };
    const attributes = Object.fromEntries(Object.entries(kinds).flatMap(([key, kind]) => {
        const buffer = kind && mesh.getVertexBuffer(kind);
        return buffer && !buffer.getIsInstanced() ? [[key, { values: Array.from(mesh.getVerticesData(kind)), width: buffer.getSize() }]] : [];
    }));
    if (mesh.morphTargetManager) morph(attributes, mesh.morphTargetManager, defines);
    if (mesh.skeleton && mesh.useBones && mesh.computeBonesUsingShaders) skin(attributes, mesh);
    return attributes;
}

/** Returns the name of this part's triangles. @param {import("./session.js").Session} session @param {Draw} draw @param {Copy} copy */
export function meshOf(session, draw, copy) {
    const { mesh, part, material, defines } = draw;
    // Our fronts are counter-clockwise, and turn round with each mirror in an object's matrix. The engine's miss two of those mirrors.
    // Where it neither culls nor lights both sides, it misses the mesh's own too, and keeps an earlier orientation.
    const isAware = material.backFaceCulling || material.sideOrientation !== null || material._twoSidedLighting;
    const orientation = isAware ? material._getEffectiveOrientation(mesh) : mesh._internalMeshDataInfo._effectiveSideOrientation;
    const turns = [orientation === 0, !isAware && mirrors(copy.owner.getWorldMatrix().m),
        !session.scene.useRightHandedSystem, copy.turned, material.backFaceCulling && !material.cullBackFaces];
    const isTurned = turns.filter(Boolean).length % 2 === 1;
    return session.once(["mesh", mesh.uniqueId, part._id, isTurned], () => {
        const attributes = session.once(["attributes", mesh.uniqueId, defines.VERTEXCOLOR], () => posedAttributes(draw));
        /** @type {number[]} */
        const corners = mesh.isUnIndexed ? Array.from({ length: part.verticesCount }, (_, i) => part.verticesStart + i)
            : Array.from(mesh.getIndices().slice(part.indexStart, part.indexStart + part.indexCount));
        const used = [...new Set(corners)], places = new Map(used.map((vertex, place) => [vertex, place]));
        const lists = Object.entries(attributes).map(([key, { values, width }]) => {
            const kept = key === "colors" && !defines.VERTEXALPHA ? 3 : width;
            return [key, used.flatMap((vertex) => values.slice(vertex * width, vertex * width + kept).map((value) => Number(value.toPrecision(9)) || 0))];
        });
        const indices = corners.map((_, i) => places.get(corners[isTurned ? i + [0, 1, -1][i % 3] : i]));
        return session.uniqueName("meshes", mesh.name, { ...Object.fromEntries(lists), indices });
    });
}
