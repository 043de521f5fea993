import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// The scripts of version 0.1.0, which are neither linted nor typed. Add none to that list.
/** @type {string[]} */
const untyped = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8")).exclude;

export default [
  { ignores: [".venv/", "build/", ...untyped] },
  js.configs.recommended,
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/**"], languageOptions: { globals: globals.node } },
];
