// What a WebGL 2 context holds: the traits of its device, the canvas's picture, and textures as their GPU samples them.
import { joined } from "./pictures.js";

/** What the device says of itself, as a profile. The engine has no part in it, so its bugs cannot widen the tolerance. @param {WebGL2RenderingContext} gl */
export function profileOf(gl) {
    const renderer = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    return { device: renderer.includes("SwiftShader") ? "SwiftShader" : renderer, subpixel_bits: Math.min(gl.getParameter(gl.SUBPIXEL_BITS), 8) };
}

/** The canvas's pixels. A page must read them before the task that drew them ends. @param {WebGL2RenderingContext} gl */
export function canvasPixels(gl) {
    if (gl.isContextLost()) throw new Error("the WebGL context was lost");
    const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
}

const COVER = `#version 300 es
    out vec2 at;
    void main() { gl_Position = vec4(at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); }`;

/** @param {boolean} cube */
const copyOf = (cube) => `#version 300 es
    precision highp float;
    uniform highp ${cube ? "samplerCube" : "sampler2D"} source;
    uniform ivec2 part; // the face and the level
    in vec2 at;
    out vec4 texel;
    void main() {
        vec3 faces[6] = vec3[](vec3(1, -at.yx), vec3(-1, -at.y, at.x), vec3(at.x, 1, at.y), vec3(at.x, -1, -at.y), vec3(at.x, -at.y, 1), vec3(-at, -1));
        texel = textureLod(source, ${cube ? "faces[part.x]" : "0.5 * at + 0.5"}, float(part.y));
    }`;

/** @typedef {{handle: WebGLTexture, width: number, height: number, mipmapped: boolean, cube: boolean}} GpuTexture */

/** Each face's levels in turn, as floats. They are drawn, since a compressed texture cannot be read. @param {WebGL2RenderingContext} gl @param {GpuTexture} texture */
function levelsOf(gl, { handle, width, height, mipmapped, cube }) {
    if (!gl.getExtension("EXT_color_buffer_float")) throw new Error("this GPU cannot draw floats, which reading its textures needs");
    const program = gl.createProgram(), sampler = gl.createSampler(), target = gl.createRenderbuffer(), framebuffer = gl.createFramebuffer();
    for (const [stage, text] of /** @type {[number, string][]} */ ([[gl.VERTEX_SHADER, COVER], [gl.FRAGMENT_SHADER, copyOf(cube)]])) {
        const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    const vertices = gl.createVertexArray();
    gl.bindVertexArray(vertices);
    gl.bindRenderbuffer(gl.RENDERBUFFER, target);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(cube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D, handle);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, mipmapped ? gl.NEAREST_MIPMAP_NEAREST : gl.NEAREST);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.bindSampler(0, sampler);
    for (const test of [gl.BLEND, gl.CULL_FACE, gl.SCISSOR_TEST]) gl.disable(test);

    const count = mipmapped ? 32 - Math.clz32(Math.max(width, height)) : 1;
    const levels = Array.from({ length: cube ? 6 * count : count }, (_, i) => {
        const level = i % count, across = Math.max(width >> level, 1), down = Math.max(height >> level, 1), texels = new Float32Array(4 * across * down);
        gl.viewport(0, 0, across, down);
        gl.uniform2i(gl.getUniformLocation(program, "part"), Math.floor(i / count), level);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        gl.readPixels(0, 0, across, down, gl.RGBA, gl.FLOAT, texels);
        return texels;
    });
    gl.deleteVertexArray(vertices);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(target);
    gl.deleteSampler(sampler);
    gl.deleteProgram(program);
    return levels;
}

const DXGI_FORMATS = { float: 2, bytes: 28, srgb: 29 };

/** @param {number} value */
function srgbCode(value) {
    return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

/**
 * A texture with its own mip levels, as a DDS file whose top row is at v = 0. The engine must then forget what it knew of the context's state.
 * @param {WebGL2RenderingContext} gl @param {GpuTexture} texture @param {keyof DXGI_FORMATS} format @param {boolean} [opaque] whether alpha is to be 1
 */
export function ddsFile(gl, texture, format, opaque = false) {
    const levels = levelsOf(gl, texture).map((texels) => {
        for (let i = 3; opaque && i < texels.length; i += 4) texels[i] = 1;
        if (format === "float") return new Uint8Array(texels.buffer);
        const bytes = new Uint8ClampedArray(texels.length);
        for (let i = 0; i < texels.length; i++) bytes[i] = 255 * (format === "srgb" && i % 4 < 3 ? srgbCode(texels[i]) : texels[i]);
        return bytes;
    });
    const { width, height, cube } = texture, header = new Uint32Array(36);
    header.set([124, 0x21007, height, width, 0, 0, levels.length / (cube ? 6 : 1)]); // its size, and the fields that it has
    header.set([32, 4, 0x30315844], 18); // the format is given by "DX10"
    header.set([0x401008, cube ? 0xfe00 : 0], 26); // mip levels, and a cube's six faces
    header.set([DXGI_FORMATS[format], 3, cube ? 4 : 0, 1], 31); // one 2D texture or cube
    return joined(["DDS ", new Uint8Array(header.buffer), ...levels]);
}
