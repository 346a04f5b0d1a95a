// Run from the project's root, so that it reaches the scripts and the review's page too.

import js from "@eslint/js";
import globals from "globals";

const PAGE = "src/cli/review/page/*.js";

export default [
    js.configs.recommended,
    { ignores: [PAGE], languageOptions: { globals: globals.nodeBuiltin } },
    {
        files: [PAGE],
        languageOptions: { sourceType: "script" },
        // The page joins these files into one script, whose names the type checker follows.
        rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
    },
];
