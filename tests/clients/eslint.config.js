// Run from the project's root, so that it reaches the review's page and the site too.

import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["web/dist", "web/engine"] },
    js.configs.recommended,
    // The type checker knows which of these each file may use.
    { languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } } },
];
