import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bindings", "dist"] },
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error" } },
  { files: ["page/*"], languageOptions: { globals: globals.browser } },
  // A test also has functions that run in the page.
  { files: ["test/*"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
