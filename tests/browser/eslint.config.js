// Run from the top of the repository, so that it covers the pages in src/ too.
import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error", "no-unused-private-class-members": "error" } },
    { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
    { files: ["src/adapters/web/*.js"], languageOptions: { globals: globals.node } },
    // Tests hand functions to the browser.
    { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
