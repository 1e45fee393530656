// Builds dist/: the script-tag and CommonJS file, the ES modules and the types. Also builds the playground's script.
import { buildSync, type BuildOptions } from "esbuild";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { deflateRawSync, gzipSync } from "node:zlib";
import { buildTarget, PACKAGE_ROOT, run, WASM_FOLDER } from "./wasm";

const load = createRequire(__filename);
const inDist = (name: string): string => path.join(PACKAGE_ROOT, "dist", name);

const FFLATE_LICENSE = readFileSync(path.join(PACKAGE_ROOT, "node_modules", "fflate", "LICENSE"), "utf8");
const NOTICE = `/*! carom, under the MIT License. It includes the inflater of fflate:\n${FFLATE_LICENSE} */\n`;

function bundle(contents: string, outfile: string, options: BuildOptions): void {
    buildSync({
        stdin: { contents, resolveDir: PACKAGE_ROOT },
        outfile,
        bundle: true,
        target: "es2020",
        // Names stay, so that stack traces and profiles can be read.
        minifySyntax: true,
        minifyWhitespace: true,
        ...options,
    });
}

function packedModule(): string {
    const bytes = readFileSync(path.join(WASM_FOLDER, "binding.wasm"));
    // The linker lets undefined functions through, for the sake of the one that JavaScript supplies.
    const missing = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ name }) =>
        name.startsWith("_Z"),
    );
    if (missing.length > 0) {
        throw new Error(`The engine lacks ${missing.map(({ name }) => name).join(", ")}`);
    }
    return deflateRawSync(bytes, { level: 9, memLevel: 9 }).toString("base64");
}

function buildLibrary(): void {
    const define = { CAROM_WASM: JSON.stringify(packedModule()) };
    const entry = 'import Matter from "./src/entry";\n';
    const publish =
        'if (typeof hostModule === "object" && hostModule) hostModule.exports = Matter; else globalThis.Matter = Matter;';
    bundle(entry + publish, inDist("matter.js"), {
        define,
        format: "esm",
        banner: { js: `${NOTICE}(function (hostModule) {"use strict";` },
        footer: { js: '})(typeof module === "object" && module && module.exports ? module : null);' },
    });

    const names = Object.keys(load(inDist("matter.js")) as object).join(", ");
    const exports = `export default Matter;\nexport const { ${names} } = Matter;\n`;
    bundle(entry + exports, inDist("matter.mjs"), { define, format: "esm", banner: { js: NOTICE } });
    // In Node, `import` and `require` must share one copy, or each would refuse the other's bodies.
    writeFileSync(inDist("matter.node.mjs"), `import Matter from "./matter.js";\n${exports}`);
}

function buildTypes(): void {
    run(process.execPath, load.resolve("typescript/bin/tsc"), "--project", "tsconfig.types.json");
    const header = '/// <reference lib="dom" />\n/// <reference lib="es2020" />\n';
    const source = '"./types/matter.js"';
    const declarations = `${header}export * from ${source};\nexport * as default from ${source};\n`;
    writeFileSync(inDist("matter.d.mts"), declarations);
    writeFileSync(
        inDist("matter.d.ts"),
        `${header}import * as Matter from ${source};\nexport = Matter;\nexport as namespace Matter;\n`,
    );
}

buildTarget("binding");
rmSync(inDist(""), { recursive: true, force: true });
buildLibrary();
buildTypes();
bundle('import "./playground/main";', path.join(PACKAGE_ROOT, "build", "playground.js"), { format: "iife" });
console.error(`dist/matter.js is ${Math.round(gzipSync(readFileSync(inDist("matter.js"))).length / 1000)} KB gzipped`);
