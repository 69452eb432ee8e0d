// Keys that work anywhere on the page. index.html lists them for the user.

/**
 * @param {Record<string, () => void>} plain by key
 * @param {Record<string, () => void>} withControl by letter, a capital if Shift is down too
 */
export function listenForKeys(plain, withControl) {
    // What was clicked keeps the focus, but only one who came to it with the keyboard means to press it with Space.
    let cameByKeyboard = false;
    addEventListener("pointerdown", () => (cameByKeyboard = false), true);

    addEventListener("keydown", (event) => {
        cameByKeyboard ||= event.key === "Tab";
        const target = /** @type {HTMLElement} */ (event.target), hasControl = event.ctrlKey || event.metaKey;
        const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
        const isTyping = target.matches("input:is([type=text], [type=search]), dialog *") || (cameByKeyboard && target.matches("select"));
        const isPressable = event.key === " " && target.matches("button, summary, select, input:not([type=range])");
        const action = hasControl ? withControl[letter] : isTyping || (isPressable && cameByKeyboard) ? null : plain[event.key.toLowerCase()];
        if (!action || event.altKey) return;
        event.preventDefault();
        if (isTyping || isPressable || target.matches("select")) target.blur(); // which also takes in what is half typed
        if (isTyping) target.focus();
        action();
    });
}
