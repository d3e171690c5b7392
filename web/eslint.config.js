// For all the JavaScript in the repository, so it is run from the root: see "lint" in package.json.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import html from "eslint-plugin-html";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["**/target", "web/dist", "web/generated"]),
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.html"], plugins: { html }, languageOptions: { globals: globals.browser } },
  {
    files: ["web/src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    // JavaScript callers are bound by no types, so what the types rule out is still checked.
    rules: { "@typescript-eslint/no-unnecessary-condition": "off" },
  },
);
