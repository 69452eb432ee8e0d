// A field for typing. What is half typed stays until it is entered, and what is refused is explained.

import { make, rounded } from "./dom.js";
import { toast } from "./notices.js";
import { isAllowed, numberIn } from "./typed.js";

/** @import { Limits } from "./typed.js" */
/** @typedef {{ input: HTMLInputElement, show: (text: string) => void }} Field */

/**
 * @param {string} name
 * @param {(text: string) => void} enter throws if the text will not do
 * @returns {Field}
 */
export function textField(name, enter) {
    const input = make("input", { type: "text", ariaLabel: name, spellcheck: false, autocomplete: "off" });
    const problem = make("p", { className: "problem", role: "alert" });
    let shown = "", isTyped = false;
    const restore = () => {
        isTyped = false;
        input.value = input.title = shown;
        input.ariaInvalid = null;
    };
    const take = () => {
        try {
            const text = input.value, wasTyped = isTyped;
            isTyped = false;
            if (wasTyped) enter(text);
            restore();
        } catch (error) {
            const row = input.closest(".control"), { message } = /** @type {Error} */ (error);
            isTyped = true;
            input.ariaInvalid = "true";
            problem.textContent = message;
            if (row) row.appendChild(problem).scrollIntoView({ block: "nearest" });
            else toast(new Error(message));
        }
    };
    input.oninput = () => {
        isTyped = true;
        input.ariaInvalid = null;
        problem.remove();
    };
    input.onblur = () => {
        if (document.activeElement === input) return; // the user has gone to another window, and will be back
        take();
        restore();
    };
    input.addEventListener("keydown", ({ key }) => {
        if (key === "Enter") take();
        if (key === "Escape") (restore(), problem.remove());
    });
    const show = (/** @type {string} */ text) => {
        if (text !== shown) problem.remove();
        shown = text;
        if (!isTyped && input.value !== text) restore();
    };
    return { input, show };
}

/**
 * The arrows go a step up or down, and ten with Shift.
 * @param {string} name
 * @param {Limits} limits
 * @param {(value: number) => void} change
 * @param {{ step?: () => number, empty?: () => void }} [options] without `empty`, it must hold a number
 * @returns {{ input: HTMLInputElement, show: (value: ?number) => void }}
 */
export function numberField(name, limits, change, { step = () => 1, empty } = {}) {
    const { input, show } = textField(name, (text) => (empty && !text.trim() ? empty() : change(numberIn(text, limits))));
    Object.assign(input, { className: "number", inputMode: "decimal", placeholder: empty ? "auto" : "" });
    input.addEventListener("keydown", (event) => {
        const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!sign) return;
        event.preventDefault();
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        const value = rounded(Number(input.value) + sign * step() * (event.shiftKey ? 10 : 1), 12), end = sign > 0 ? limits.most : limits.least;
        const allowed = [value, end ?? NaN].find((each) => isAllowed(each, limits));
        if (allowed !== undefined && !input.ariaInvalid) change(allowed);
    });
    return { input, show: (value) => show(`${value ?? ""}`) };
}
