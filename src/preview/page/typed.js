// Reading what the user types. Every field goes through here: it gives the value, or throws a message that says what would do.

/** @typedef {{ least?: ?number, most?: ?number, aboveLeast?: boolean, kind?: string }} Limits */

const HUGE = 1e9; // a limit from here on only keeps arithmetic finite, and is not worth telling
const writesCommas = (0.5).toLocaleString(navigator.language).includes(",");

/** @param {Limits} limits */
function inWords({ least, most, aboveLeast, kind }, value = 0) {
    const noun = kind === "integer" ? "a whole number" : "a number";
    const hasLeast = least != null && (least > -HUGE || value < least), hasMost = most != null && (most < HUGE || value > most);
    if (hasLeast && hasMost) return aboveLeast ? `${noun} above ${least} and up to ${most}` : `${noun} from ${least} to ${most}`;
    return hasLeast ? `${noun} ${aboveLeast ? `above ${least}` : `of ${least} or more`}` : hasMost ? `${noun} up to ${most}` : noun;
}

/** @type {(value: number, limits: Limits) => boolean} */
export const isAllowed = (value, { least, most, aboveLeast, kind }) =>
    Number.isFinite(Math.fround(value)) && (least == null || (aboveLeast ? value > least : value >= least)) && value <= (most ?? Infinity) && (kind !== "integer" || Number.isInteger(value));

/**
 * With a decimal point or a decimal comma, in any locale.
 * @param {string} text
 * @param {Limits} limits
 */
export function numberIn(text, limits) {
    const plain = text.trim().replace("−", "-").replace(",", ".");
    if (!writesCommas && /^-?[1-9]\d{0,2},\d{3}$/.test(text.trim())) throw new Error(`“${text}” could be ${plain.replace(".", "")} or ${plain}. Type the one that you mean.`);
    const value = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
    if (!isAllowed(value, limits)) throw new Error(`${text.trim() ? `“${text}” will not do. ` : ""}Type ${inWords(limits, value)}.`);
    return value;
}

/** @param {string} name one of CSS's */
function namedColor(name) {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    if (!context) return "";
    const tries = ["#000001", "#000002"].map((other) => Object.assign(Object.assign(context, { fillStyle: other }), { fillStyle: name }).fillStyle);
    return tries[0] === tries[1] && name.toLowerCase() !== "currentcolor" ? `${tries[0]}` : "";
}

/**
 * Hex, a name, or three bytes, all in sRGB.
 * @param {string} text
 * @returns {string} as #rrggbb
 */
export function colorIn(text) {
    const plain = text.trim().replace(/^rgb\((.*)\)$/i, "$1");
    const digits = /^#?([0-9a-f]{6}|[0-9a-f]{3})$/i.exec(plain)?.[1].toLowerCase();
    if (digits) return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
    const bytes = /^\d+([\s,;]+\d+){2}$/.test(plain) ? plain.split(/\D+/).map(Number) : [];
    // 1,0,0 is far likelier to mean red than nearly black.
    if (bytes.length && Math.max(...bytes) <= 255 && Math.max(...bytes) !== 1) return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    const named = /^[a-z]+$/i.test(plain) ? namedColor(plain) : "";
    if (named.startsWith("#")) return named;
    throw new Error(`${plain ? `“${text}” will not do. ` : ""}Type a colour as #ff8000, as orange, or as 255, 128, 0.`);
}
