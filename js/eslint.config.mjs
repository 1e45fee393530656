import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
    { ignores: ["build", "dist", "*.mjs", "native", "src/wasm/boundary.ts"] },
    js.configs.recommended,
    ts.configs.strictTypeChecked,
    {
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            curly: "error",
            eqeqeq: "error",
            "max-lines": ["error", 500],
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            // Matter's modules are plain objects whose functions never use `this`.
            "@typescript-eslint/unbound-method": "off",
            // Programs put strings and partial objects in fields, whatever the types say.
            "@typescript-eslint/no-unnecessary-type-conversion": "off",
            "@typescript-eslint/no-useless-default-assignment": "off",
            // Flags and record layouts are const enums, so that they are inlined, and are compared with plain numbers.
            "@typescript-eslint/no-unsafe-enum-comparison": "off",
            "@typescript-eslint/no-floating-promises": [
                "error",
                { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: ["test", "describe"] }] },
            ],
        },
    },
);
