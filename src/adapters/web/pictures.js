// Picture files from what WebGL reads back: RGBA, with the bottom row first. It runs in Node and in a page.

const CRC_TABLE = Array.from({ length: 256 }, (_, value) => {
    for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    return value;
});

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
    let crc = -1;
    for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8);
    return ~crc >>> 0;
}

/** @param {(string | ArrayLike<number>)[]} parts text, or bytes */
export function joined(parts) {
    const lists = parts.map((part) => (typeof part === "string" ? new TextEncoder().encode(part) : part));
    const bytes = new Uint8Array(lists.reduce((size, list) => size + list.length, 0));
    lists.reduce((start, list) => (bytes.set(list, start), start + list.length), 0);
    return bytes;
}

/** @param {number} value */
function bigEndian(value) {
    return [value >>> 24, value >>> 16, value >>> 8, value];
}

/** @param {string} type @param {ArrayLike<number>} data */
function chunk(type, data) {
    const body = joined([type, data]);
    return joined([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

/** @param {Uint8Array} pixels @param {number} width @param {number} height @param {"none" | "straight" | "premultiplied"} alpha */
export async function pngFile(pixels, width, height, alpha) {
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
    const packed = await new Response(new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
    return joined([[0x89], "PNG\r\n\x1a\n", chunk("IHDR", header), chunk("IDAT", new Uint8Array(packed)), chunk("IEND", [])]);
}

/** @param {Uint8Array} pixels the bytes of 32-bit floats @param {number} width @param {number} height */
export function pfmFile(pixels, width, height) {
    return joined([`PF\n${width} ${height}\n-1.0\n`, pixels.filter((_, i) => i % 16 < 12)]);
}
