// Picture files from what WebGL reads back: RGBA, with the bottom row first.
import { deflateSync } from "node:zlib";

const CRC_TABLE = Array.from({ length: 256 }, (_, value) => {
    for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    return value;
});

/** @param {number} value */
function bigEndian(value) {
    return [value >>> 24, value >>> 16, value >>> 8, value];
}

/** @param {string} type @param {Iterable<number>} data */
function chunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
    let crc = -1;
    for (const byte of body) crc = CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8);
    return Buffer.concat([Buffer.from(bigEndian(body.length - 4)), body, Buffer.from(bigEndian(~crc))]);
}

/** @param {Uint8Array} pixels @param {number} width @param {number} height @param {"none" | "straight" | "premultiplied"} alpha */
export function pngFile(pixels, width, height, alpha) {
    const channels = alpha === "none" ? 3 : 4;
    const rows = new Uint8ClampedArray(height * (1 + width * channels));
    for (let y = height - 1, to = 0; y >= 0; y--) {
        to++; // the row's filter: none
        for (let from = 4 * y * width; from < 4 * (y + 1) * width; from += 4) {
            const gain = alpha === "premultiplied" && pixels[from + 3] ? 255 / pixels[from + 3] : 1;
            for (let i = 0; i < channels; i++) rows[to++] = pixels[from + i] * (i < 3 ? gain : 1);
        }
    }
    const header = [...bigEndian(width), ...bigEndian(height), 8, channels === 3 ? 2 : 6, 0, 0, 0];
    return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), chunk("IHDR", header), chunk("IDAT", deflateSync(rows, { level: 1 })), chunk("IEND", [])]);
}

/** @param {Uint8Array} pixels the bytes of 32-bit floats @param {number} width @param {number} height */
export function pfmFile(pixels, width, height) {
    return Buffer.concat([Buffer.from(`PF\n${width} ${height}\n-1.0\n`), pixels.filter((_, i) => i % 16 < 12)]);
}
