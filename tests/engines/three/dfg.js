// Prints src/load/engines/three_dfg.glsl: the split sum's two integrals (Karis 2013) for GGX with correlated masking.
const SIZE = 16, SAMPLES = 4096;

/** Van der Corput's sequence, which with i / SAMPLES makes Hammersley's points. */
function radicalInverse(i) {
    return i ? (i % 2 + radicalInverse(i >> 1)) / 2 : 0;
}

function scaleAndBias(roughness, nv) {
    const a2 = roughness ** 4, masking = (c) => Math.sqrt(a2 + (1 - a2) * c * c);
    let scale = 0, bias = 0;
    for (let i = 0; i < SAMPLES; i++) {
        const nh = Math.sqrt((1 - i / SAMPLES) / (1 + (a2 - 1) * i / SAMPLES));
        const vh = nv * nh + Math.sqrt((1 - nv * nv) * (1 - nh * nh)) * Math.cos(2 * Math.PI * radicalInverse(i));
        const nl = 2 * vh * nh - nv, fresnel = (1 - vh) ** 5;
        const weight = nl > 0 ? 2 * nl * vh / nh / (nl * masking(nv) + nv * masking(nl)) / SAMPLES : 0;
        scale += weight * (1 - fresnel);
        bias += weight * fresnel;
    }
    return `{${scale.toFixed(4)}, ${bias.toFixed(4)}}`;
}

const cells = Array.from({ length: SIZE * SIZE }, (_, i) => scaleAndBias((i % SIZE + 0.5) / SIZE, (Math.floor(i / SIZE) + 0.5) / SIZE));
const lines = Array.from({ length: cells.length / 8 }, (_, i) => `    ${cells.slice(8 * i, 8 * i + 8).join(", ")}`);
console.log(`// The scale and bias of f0 in the split sum, at the centres of ${SIZE} x ${SIZE} cells. Roughness rises first, and then N.V.
// Written by tests/engines/three/dfg.js.
const vec2 dfg_table[${cells.length}] = {
${lines.join(",\n")}
};`);
